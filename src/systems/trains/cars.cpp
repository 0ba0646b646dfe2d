#include "systems/trains/cars.hpp"

#include "systems/trains/couplers.hpp"
#include "systems/trains/driving.hpp"
#include "world/actors.hpp"
#include "world/effects.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr size_t most_guiding_bogies = 8;
/// A bogie takes to rails that are within so many metres, and within the angle of that cosine. That lets one be
/// assembled on a slope or a corner, and leaves out one that has dropped to the ground.
constexpr double railing_reach = 0.65;
constexpr double railing_cosine = 0.6;
/// It leaves them when it has been forced so many metres from its line, or has run so far past their end.
constexpr double derailing_gap = 0.8;
constexpr double end_overrun = 0.25;
/// A car that has derailed does not take to rails by itself for so many ticks.
constexpr u64 derailed_ticks = 40;
/// Metres between the points of a guide's line, and that it reaches beyond two ticks of travel.
constexpr double guide_spacing = 0.25;
constexpr double guide_margin = 0.5;
/// The cornering limit, in g, is this many metres over the height of the centre of mass above the rails, within
/// bounds.
constexpr double tipping_arm = 2.4;
constexpr double least_cornering = 0.4;
constexpr double most_cornering = 1.2;

void derail_car(World& world, Group& group, Derailment why) {
    auto& car = group.get<RailCar>();
    for (GuidingBogie& bogie : car.bogies) bogie = {bogie.cell};
    car.derailment = why;
    car.derailed_at = world.record.tick;
    make_block_effect({world, group.record.id, car.bogies.front().cell}, Sound::What::broken);
    for (const ActorId rider : riders_of(world, group.record.id)) {
        tell(world, *world.find_actor(rider), why_off_the_rails(car));
    }
    release_couplers(world, group);
    world.space.wake(group.body);
}

std::optional<RailRoute> route_under_bogie(const World& world, const Group& group, Cell cell, double least_cosine) {
    const Pose& pose = group.record.pose;
    return route_near(world, pose.to_world(contact_of_bogie(cell)), railing_reach,
                      pose.rotation * Vec3(offset_of(group.get<RailCar>().ahead)), least_cosine, group.record.id);
}

bool take_to_rails(const World& world, Group& group) {
    auto& car = group.get<RailCar>();
    const bool is_upright = (group.record.pose.rotation * Vec3(0, 1, 0)).y > railing_cosine;
    if (!is_upright || (car.derailment != Derailment::none && world.record.tick < car.derailed_at + derailed_ticks)) {
        return false;
    }
    std::vector<GuidingBogie> railed;
    for (const GuidingBogie& bogie : car.bogies) {
        std::optional<RailRoute> route = route_under_bogie(world, group, bogie.cell, railing_cosine);
        if (!route) return false;
        railed.push_back({bogie.cell, *std::move(route)});
    }
    car.bogies = std::move(railed);
    car.derailment = Derailment::none;
    return true;
}

/// The ground that physics waits for may end just under the rails, and so lack those that lead down.
void request_track_terrain(World& world, WorldPos point) {
    const CellBox near = CellBox::at(cell_of(point)).grown(4).clipped(world_limits);
    if (near.empty() || world.terrain.loaded(near)) return;
    for (const SectionPos pos : sections_touching(near)) {
        if (!world.terrain.find(pos)) world.loader.request(pos, 0);
    }
}

/// Moves a bogie's place to where it has rolled, and fills in its guide.
Derailment follow_with_bogie(const World& world, const Group& group, GuidingBogie& bogie, physics::RailGuide& guide) {
    const Pose& pose = group.record.pose;
    const WorldPos point = pose.to_world(guide.point);
    const double fastest = std::max(std::abs(bogie.speed), glm::length(group.velocity_at(point)));
    const double stride = guide_margin + 2.0 * fastest * tick_seconds;
    const double reach = stride + RailLine::rounding + RailLine::bend_reach;
    bogie.route.along += bogie.speed * tick_seconds;
    std::optional<RailLine> line = RailLine::around(world, bogie.route, reach, group.record.id);
    if (!line) {
        // Its rails may have passed to another volume, as those of a bridge do when it falls.
        const std::optional<RailRoute> route = route_under_bogie(world, group, bogie.cell, 0.1);
        if (route) line = RailLine::around(world, *route, reach, group.record.id);
    }
    if (!line) return Derailment::end_of_line;
    const double distance = line->distance_of(point);
    bogie.route = line->route_at(distance);
    const VolumeId carrier = bogie.route.step().volume;
    const Pose& bed = world.pose_of(carrier);
    if (glm::length(point - line->at(distance)) > derailing_gap || (bed.rotation * Vec3(0, 1, 0)).y < 0.5) {
        return Derailment::forced;
    }
    if (std::abs(distance - std::clamp(distance, 0.0, line->length())) > end_overrun) return Derailment::end_of_line;
    double speed = glm::length(velocity_over(world, group, group.center(), carrier));
    // A car that swings through a sharp corner jerks the next, which its driver cannot help.
    if (const auto& train = group.get<TrainReadings>(); train.cars > 1) speed = std::min(speed, train.speed);
    if (speed * speed * line->bend_at(distance) > cornering_limit_of(group)) return Derailment::too_fast;

    const Vec3 way = line->way_at(distance);
    bogie.speed = glm::dot(velocity_over(world, group, point, carrier), way);
    const Vec3 own_way = glm::conjugate(pose.rotation) * way;
    bogie.swivel = std::atan2(glm::cross(guide.ahead, own_way).y, glm::dot(guide.ahead, own_way));
    if (const Group* bearer = world.find_group(carrier)) guide.carrier = bearer->body;
    const auto count = static_cast<int>(std::ceil(stride / guide_spacing));
    for (int index = -count; index <= count; ++index) {
        const double there = distance + index * guide_spacing;
        guide.line.push_back({bed.to_grid(line->at(there)).xyz, glm::conjugate(bed.rotation) * line->way_at(there)});
    }
    return Derailment::none;
}

}  // namespace

bool RailCar::is_plausible() const {
    const auto is_sound = [&](const GuidingBogie& bogie) {
        const RailRoute& route = bogie.route;
        const auto is_near = [](const TrackStep& step) { return is_in_range(corner_of(step.cell).xyz); };
        return Grid::limits.contains(bogie.cell) && std::abs(bogie.speed) < 1000.0 && std::abs(bogie.swivel) < 4.0 &&
               std::abs(route.along) < 100.0 && std::ranges::all_of(route.steps, is_near) &&
               (is_on_rails() ? route.current < route.steps.size() : route.steps.empty());
    };
    return raw(ahead) < all_faces.size() && axis_of(ahead) != 1 && derailment <= Derailment::forced &&
           bogies.size() <= most_guiding_bogies && std::ranges::all_of(bogies, is_sound);
}

bool runs_only_on_rails(const Group& group) {
    const auto has = [&](PartKind kind) { return !rail_parts_of(group, kind).empty(); };
    return has(vehicle_part::bogie) && !has(vehicle_part::wheel) && !has(vehicle_part::wing) &&
           !has(vehicle_part::balloon);
}

Vec3 velocity_over(const World& world, const Group& group, WorldPos point, VolumeId volume) {
    const Group* under = world.find_group(volume);
    return group.velocity_at(point) - (under ? under->velocity_at(point) : Vec3(0.0));
}

double speed_on_rails(const World& world, const Group& group) {
    const auto& car = group.get<RailCar>();
    const Vec3 velocity = velocity_over(world, group, group.center(), car.bogies.front().route.step().volume);
    return std::copysign(glm::length(velocity),
                         glm::dot(velocity, group.record.pose.rotation * Vec3(offset_of(car.ahead))));
}

double cornering_limit_of(const Group& group) {
    const double height = (group.mass.center - contact_of_bogie(group.get<RailCar>().bogies.front().cell)).y;
    return physics::standard_gravity * std::clamp(tipping_arm / std::max(height, 1.0), least_cornering, most_cornering);
}

std::string why_off_the_rails(const RailCar& car) {
    switch (car.derailment) {
    case Derailment::too_fast: return "Derailed: it was too fast for the curve";
    case Derailment::end_of_line: return "Derailed: the rails ended";
    case Derailment::forced: return "Derailed: it was forced off the rails";
    case Derailment::none: break;
    }
    return "It is off the rails: each bogie needs a rail just under it, and must face along it";
}

void review_bogies(Group& group) {
    const std::span<const VehiclePart> parts = rail_parts_of(group, vehicle_part::bogie);
    if (parts.empty()) return group.erase<RailCar>();
    const Face ahead = axis_of(parts.front().facing) == 1 ? Face::north : parts.front().facing;
    const int axis = axis_of(ahead);
    // The first and the last of each row, by its place across the car.
    std::map<int, std::pair<Cell, Cell>> rows;
    for (const VehiclePart& part : parts) {
        auto& [first, last] = rows.try_emplace(part.cell[2 - axis], part.cell, part.cell).first->second;
        if (part.cell[axis] < first[axis]) first = part.cell;
        if (part.cell[axis] > last[axis]) last = part.cell;
    }
    std::vector<GuidingBogie> guiding;
    for (const auto& [first, last] : rows | std::views::values | std::views::take(most_guiding_bogies / 2)) {
        guiding.push_back({first});
        if (last != first) guiding.push_back({last});
    }
    auto& car = group.get<RailCar>();
    if (car.ahead == ahead && std::ranges::equal(car.bogies, guiding, {}, &GuidingBogie::cell, &GuidingBogie::cell)) {
        return;
    }
    car.ahead = ahead;
    car.bogies = std::move(guiding);
}

std::optional<std::vector<physics::RailGuide>> follow_rails(World& world, Group& group) {
    std::vector<physics::RailGuide> guides;
    auto* car = group.find<RailCar>();
    if (!car) return guides;
    if (group.held || group.record.driven) {
        for (GuidingBogie& bogie : car->bogies) bogie = {bogie.cell};
        return guides;
    }
    bool is_loaded = true;
    for (const GuidingBogie& bogie : car->bogies) {
        request_track_terrain(world, group.record.pose.to_world(contact_of_bogie(bogie.cell)));
        if (!car->is_on_rails() || bogie.route.step().volume != VolumeId::world) continue;
        is_loaded &= world.terrain.loaded(CellBox::at(bogie.route.step().cell));
    }
    if (!is_loaded) return std::nullopt;
    if (!car->is_on_rails() && !take_to_rails(world, group)) return guides;
    const int axis = axis_of(car->ahead);
    const bool has_wheelbase = std::ranges::any_of(
        car->bogies, [&](const GuidingBogie& bogie) { return bogie.cell[axis] != car->bogies.front().cell[axis]; });
    for (GuidingBogie& bogie : car->bogies) {
        physics::RailGuide guide{.point = contact_of_bogie(bogie.cell),
                                 .ahead = Vec3(offset_of(car->ahead)),
                                 .holds_roll = guides.empty(),
                                 .holds_heading = guides.empty() && !has_wheelbase};
        if (const Derailment why = follow_with_bogie(world, group, bogie, guide); why != Derailment::none) {
            derail_car(world, group, why);
            return std::vector<physics::RailGuide>();
        }
        guides.push_back(std::move(guide));
    }
    return guides;
}

}  // namespace unmoor
