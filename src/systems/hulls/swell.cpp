#include "systems/hulls/swell.hpp"

#include <numbers>
#include "systems/fluids/fluid_probe.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/state.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

struct Wave {
    Vec3 heading;
    /// Metres and seconds.
    double length;
    double period;
};
constexpr std::array<Wave, 2> waves{{{{0.94, 0.0, 0.34}, 19.0, 4.1}, {{-0.42, 0.0, 0.91}, 31.0, 6.3}}};

constexpr u64 waking_ticks = 20;
/// Metres. Where terrain unloads nothing sways further than this from a player, since it would keep its ground loaded.
constexpr double longest_range = 128.0;
constexpr double current_range = 64.0;

bool is_watched(const World& world, const WorldBounds& bounds, double range) {
    return std::ranges::any_of(world.online_players(), [&](const Actor& player) {
        return bounds.distance_to(position_of(world, player)) <= range;
    });
}

bool lies_in_current(const World& world, const Group& group) {
    const WorldBounds bounds = group.grid.world_bounds();
    if (group.kind->current_speed == 0.0 || !is_watched(world, bounds, current_range)) return false;
    const WorldPos keel(bounds.center().xyz.x, bounds.min.xyz.y + 0.1, bounds.center().xyz.z);
    return FluidProbe(world.terrain).flow(cell_of(keel)) != Vec3(0.0);
}

}  // namespace

Swell::Motion Swell::at(WorldPos place) const {
    Motion motion;
    if (amplitude == 0.0) return motion;
    constexpr double turn = 2.0 * std::numbers::pi;
    for (const Wave& wave : waves) {
        const double phase = turn * (glm::dot(place.xyz, wave.heading) / wave.length - seconds / wave.period);
        const double height = amplitude / waves.size();
        const double sine = std::sin(phase);
        motion.rise += height * sine;
        motion.velocity += (wave.heading * sine - Vec3(0.0, std::cos(phase), 0.0)) * (height * turn / wave.period);
    }
    return motion;
}

Swell swell_for(const World& world, const Group& group) {
    const GroupKind& kind = *group.kind;
    if (kind.sway == 0.0 || group.record.debris || !is_in_fluid(group)) return {};
    const WorldBounds bounds = group.grid.world_bounds();
    const double range = world.options.unload ? std::min(kind.sway_range, longest_range) : kind.sway_range;
    if (std::isfinite(range) && !is_watched(world, bounds, range)) return {};
    const std::optional<Waterline> sea = sea_around(world, group);
    if (!sea || sea->height >= bounds.max.xyz.y || !(*world.content)[sea->fluid].swells) return {};
    return {kind.sway, static_cast<double>(world.record.tick) * tick_seconds};
}

void wake_floating_groups(World& world) {
    if (world.record.tick % waking_ticks != 0) return;
    for (const Actor& player : world.online_players()) {
        const WorldPos feet = position_of(world, player);
        for (const VolumeId id : world.group_index.near(WorldBounds{feet, feet}.grown(longest_range))) {
            const Group& group = std::as_const(world.groups).at(id);
            if (!group.record.asleep || !is_in_fluid(group)) continue;
            if (swell_for(world, group).amplitude > 0.0 || lies_in_current(world, group)) world.space.wake(group.body);
        }
    }
}

}  // namespace unmoor
