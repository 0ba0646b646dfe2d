#include "motion/trajectory.hpp"

#include "motion/fluid_sample.hpp"

namespace unmoor {
namespace {

/// Whether a group stays clear of the upright plane that the flight lies in.
bool is_beside_flight(const TrajectoryStart& start, const TrajectoryObstacle& group) {
    const Vec3 across = glm::cross(start.velocity, Vec3(0, 1, 0));
    if (glm::length(across) < 1e-6) return false;
    const Vec3 side = glm::normalize(across);
    const double drift = std::abs(glm::dot(group.velocity, side)) * longest_flight_ticks * tick_seconds;
    return std::abs(glm::dot(group.bounds.center() - start.from, side)) > glm::length(group.bounds.half_size()) + drift;
}

}  // namespace

WorldPos fluid_entry(const Volume& terrain, WorldPos dry, WorldPos wet) {
    const std::array volumes{NamedVolume{VolumeId::world, &terrain}};
    for (int halving = 0; halving < 8; ++halving) {
        const WorldPos middle = dry + (wet - dry) * 0.5;
        (sample_fluid_at(std::span<const NamedVolume>(volumes), middle).fluid ? wet : dry) = middle;
    }
    return dry;
}

Trajectory trace_trajectory(const TrajectoryStart& start, const Volume& terrain,
                            std::vector<TrajectoryObstacle> groups) {
    std::erase_if(groups, [&](const TrajectoryObstacle& group) { return is_beside_flight(start, group); });
    const Vec3 fall(0.0, -start.gravity * tick_seconds, 0.0);
    Trajectory flight{.points = {start.from}};
    Vec3 velocity = start.velocity;
    for (int tick = 0; tick < longest_flight_ticks; ++tick) {
        const WorldPos from = flight.points.back();
        // The line sinks to the underside over the first metres, so that it still begins at the muzzle.
        constexpr int sinking_ticks = 5;
        const Vec3 sink(0.0, tick < sinking_ticks ? -start.underside / sinking_ticks : 0.0, 0.0);
        const Vec3 by = (velocity + fall / 2.0) * tick_seconds + sink;
        double share = 1.0;
        std::vector<NamedVolume> near;
        const auto cast = [&](const NamedVolume& named, WorldPos begin, Vec3 way) {
            near.push_back(named);
            const double length = glm::length(way);
            if (length < 1e-9) return;
            if (const auto hit = cast_ray({&named, 1}, begin, way / length, length * share, &Geometry::collision)) {
                flight.hit = hit;
                share = hit->distance / length;
            }
        };
        cast({VolumeId::world, &terrain}, from, by);
        for (const TrajectoryObstacle& group : groups) {
            const WorldPos begin = from - group.velocity * (tick * tick_seconds);
            const Vec3 way = by - group.velocity * tick_seconds;
            if (WorldBounds{begin, begin}.swept(way).overlaps(group.bounds)) cast(group.named, begin, way);
        }
        const WorldPos to = from + by * share;
        flight.ends_in_fluid = !flight.hit && sample_fluid_at(std::span<const NamedVolume>(near), to).fluid != nullptr;
        flight.points.push_back(flight.ends_in_fluid ? fluid_entry(terrain, from, to) : to);
        if (flight.hit || flight.ends_in_fluid) break;
        velocity = (velocity + fall) * (1.0 - start.drag * tick_seconds);
    }
    return flight;
}

}  // namespace unmoor
