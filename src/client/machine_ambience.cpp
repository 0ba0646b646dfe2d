#include "client/machine_ambience.hpp"

#include "client/smoke.hpp"
#include "model/firebox_glow.hpp"

namespace unmoor {
namespace {

/// The m/s at which a wheel is at its loudest and highest.
constexpr double loudest_rolling = 24.0;
/// Puffs in each tick from an engine that idles, and from one at full load. Only so many engines smoke.
constexpr double idle_smoke = 0.12;
constexpr double full_smoke = 0.5;
constexpr size_t most_smoking = 24;

void add_firebox_hums(std::vector<Hum>& hums, VolumeId id, const Volume& volume, WorldPos ear) {
    const GridPos middle = volume.pose().to_grid(ear);
    const CellBox box = cells_of(GridBounds{middle, middle}.grown(Hum::far_distance)).clipped(volume.bounds());
    if (box.empty()) return;
    for (const Cell cell : volume.cells_with_data(box)) {
        for (const SavedComponent& each : volume.data(cell)->components) {
            if (each.name != FireboxGlow::component_name) continue;
            FireboxGlow glow;
            ByteReader in(each.bytes);
            read_tagged(in, glow);
            if (!in.ok() || glow.load == 0) continue;
            const double load = std::min(1.0, (glow.load - 1.0) / (FireboxGlow::full - 1.0));
            hums.push_back(
                {glow.is_burner ? Hum::Kind::burner : Hum::Kind::engine, id, cell, center_of(cell), load, load});
        }
    }
}

/// A quick test, which passes over a heap of rubble.
bool may_hum(const GroupCopy& group) {
    for (size_t slot = 0; slot < group.grid.brick_count(); ++slot) {
        if (!group.grid.brick(slot).data.empty()) return true;
    }
    return group.gear.size() > 0;
}

std::optional<Hum::Kind> hum_of_part(PartKind part) {
    if (part == vehicle_part::wheel || part == PartKind("bogie")) return Hum::Kind::wheel;
    if (part == vehicle_part::thruster) return Hum::Kind::thruster;
    if (part == PartKind("propeller")) return Hum::Kind::propeller;
    if (part == PartKind("air_propeller")) return Hum::Kind::air_propeller;
    return std::nullopt;
}

void add_gear_hums(std::vector<Hum>& hums, VolumeId id, const GroupCopy& group) {
    std::array<Hum, Hum::kind_count> sums;
    sums.fill({.count = 0});
    for (size_t index = 0; index < group.gear.size(); ++index) {
        const GearCopy::Part part = group.gear.at(index, 1.0);
        const auto kind = hum_of_part(group.grid.content()[group.grid.block(part.cell)].type->vehicle_part);
        if (!kind) continue;
        const double load = std::min(1.0, std::abs(part.power));
        const double rolled = std::abs(part.turned - group.gear.at(index, 0.0).turned) * tyre_radius / tick_seconds;
        // A bogie has no reach, and its power says how fast it rolls.
        const double pace = part.reach > 0.0 ? std::min(1.0, rolled / loudest_rolling) : load;
        if (std::max(load, pace) < 0.02) continue;
        Hum& sum = sums[raw(*kind)];
        sum.kind = *kind;
        sum.at.xyz += center_of(part.cell).xyz;
        sum.load += load;
        sum.pace += pace;
        ++sum.count;
    }
    for (const Hum& sum : sums) {
        if (sum.count == 0) continue;
        const double count = sum.count;
        hums.push_back({sum.kind, id, {}, GridPos(sum.at.xyz / count), sum.load / count, sum.pace / count, sum.count});
    }
}

}  // namespace

std::vector<Hum> hums_near(const Replica& replica, WorldPos ear) {
    std::vector<Hum> hums;
    add_firebox_hums(hums, VolumeId::world, replica.world(), ear);
    for (const auto& [id, group] : replica.groups()) {
        if (!may_hum(group) || group.grid.world_bounds().distance_to(ear) > Hum::far_distance) continue;
        add_firebox_hums(hums, id, group.grid, ear);
        add_gear_hums(hums, id, group);
    }
    return hums;
}

std::vector<ParticleCloud> firebox_smoke(const Replica& replica, WorldPos eye, int ticks, Random& random) {
    std::vector<ParticleCloud> clouds;
    for (const Hum& hum : hums_near(replica, eye)) {
        if (hum.kind > Hum::Kind::burner || clouds.size() == most_smoking) continue;
        std::vector<Particle> particles;
        for (int tick = 0; tick < ticks; ++tick) {
            if (!random.chance(std::lerp(idle_smoke, full_smoke, hum.load))) continue;
            if (hum.kind == Hum::Kind::burner) {
                particles.push_back(make_spark(replica.content(), random));
                continue;
            }
            Particle& puff = particles.emplace_back(make_smoke(false, random));
            puff.offset *= 0.3F;
            puff.velocity.y += static_cast<float>(1.5 * hum.load);
            puff.tint += static_cast<float>(0.4 * (1.0 - hum.load));
            puff.growth *= 1.5F;
            puff.life *= 2;
        }
        if (particles.empty()) continue;
        const WorldPos top = replica.find_volume(hum.volume)->pose().to_world(hum.at + Vec3(0.0, 0.8, 0.0));
        clouds.push_back({VolumeId::world, GridPos(top.xyz), {}, std::move(particles)});
    }
    return clouds;
}

}  // namespace unmoor
