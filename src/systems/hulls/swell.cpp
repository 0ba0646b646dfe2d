#include "systems/hulls/swell.hpp"

#include "systems/fluids/fluid_probe.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/state.hpp"
#include "world/actors.hpp"
#include "world/sea_query.hpp"

namespace unmoor {
namespace {

constexpr u64 waking_ticks = 20;
/// Metres. Where terrain unloads nothing sways further than this from a player, since it would keep its ground loaded.
/// Nor does anything feel the wind's waves there.
constexpr double longest_range = 128.0;
constexpr double current_range = 64.0;
constexpr double attended_range = 32.0;

/// In each tick: how much more or less of the waves a group feels, and how far its mean waterline follows them.
constexpr double seaway_step = 1.0 / 64.0;
constexpr double seaway_averaging = 1.0 / 160.0;
/// Metres under the still surface. The waves move the water in full down to the first, and not at all at the second.
constexpr double fully_stirred = 4.0;
constexpr double unstirred = 20.0;

constexpr int most_lattice_nodes = 1024;
constexpr i64 most_gently_blended_blocks = 512;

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

/// Metres. It is 0 unless the group's kind sways, it lies at the surface, and a player is in the kind's range.
double sway_of(const World& world, const Group& group) {
    const GroupKind& kind = *group.kind;
    if (kind.sway == 0.0 || group.record.debris || !is_in_fluid(group)) return 0.0;
    const WorldBounds bounds = group.grid.world_bounds();
    const double range = world.options.unload ? std::min(kind.sway_range, longest_range) : kind.sway_range;
    if (std::isfinite(range) && !is_watched(world, bounds, range)) return 0.0;
    const std::optional<Waterline> sea = sea_around(world, group);
    return sea && sea->height < bounds.max.xyz.y && (*world.content)[sea->fluid].swells ? kind.sway : 0.0;
}

bool meets_wind_waves(const World& world, const Group& group) {
    if (!is_sea_rough_near(world, still_sea_height, 0.0) || group.record.driven) return false;
    const WorldBounds bounds = group.grid.world_bounds();
    const WorldPos middle = bounds.center();
    return std::abs(middle.xyz.y - still_sea_height) < bounds.half_size().y + max_wave_height &&
           is_watched(world, bounds, longest_range) && has_sea_surface(world.terrain, middle) &&
           exposure_at(world, middle.xyz.x, middle.xyz.z) > 0.0;
}

Waves waves_now(const World& world) {
    return Waves::at_tick(world.get<SeaState>(), static_cast<double>(world.record.tick));
}

glm::dvec2 from_above(WorldPos place) {
    return {place.xyz.x, place.xyz.z};
}

Swell::Motion blend_motion(const Swell::Motion& a, const Swell::Motion& b, double share) {
    return {a.rise + (b.rise - a.rise) * share, a.velocity + (b.velocity - a.velocity) * share};
}

}  // namespace

Swell::Swell(const World& world, const Group& group) : sway_(sway_of(world, group)) {
    const double share = group.get<Seaway>().share;
    if (sway_ == 0.0 && share == 0.0) return;
    const Waves waves = waves_now(world);
    gentle_ = waves.scaled(sway_ / gentle_swell, 0.0);
    const WorldBounds bounds = group.grid.world_bounds();
    low_ = from_above(bounds.min);
    high_ = from_above(bounds.max);
    if (share > 0.0) {
        wind_ = waves.scaled(0.0, share);
        exposures_ = {exposure_at(world, low_.x, low_.y), exposure_at(world, high_.x, low_.y),
                      exposure_at(world, low_.x, high_.y), exposure_at(world, high_.x, high_.y)};
        wind_reach_ = wind_.reach() * std::ranges::max(exposures_);
    }
    first_node_ = glm::floor(low_ / pitch);
    const glm::dvec2 nodes = glm::floor(high_ / pitch) - first_node_ + 2.0;
    const bool is_worth_it = wind_reach_ > 0.0 || group.grid.block_count() <= most_gently_blended_blocks;
    if (!is_worth_it || nodes.x * nodes.y > most_lattice_nodes) return;
    nodes_ = glm::ivec2(nodes);
    lattice_.resize(static_cast<size_t>(nodes_.x) * nodes_.y);
}

Swell::Motion Swell::exactly_at(glm::dvec2 place) const {
    const WaveMotion gentle = gentle_.motion(place.x, place.y);
    if (wind_reach_ == 0.0) return {gentle.rise, gentle.velocity};
    const glm::dvec2 share = glm::clamp((place - low_) / glm::max(high_ - low_, 1e-9), 0.0, 1.0);
    const double exposure = glm::mix(glm::mix(exposures_[0], exposures_[1], share.x),
                                     glm::mix(exposures_[2], exposures_[3], share.x), share.y);
    // These only lift and lower, as they are drawn. Their surge would roll a hull that it does not also carry along.
    const WaveMotion wind = wind_.motion(place.x, place.y);
    return {gentle.rise + exposure * wind.rise, gentle.velocity + Vec3(0.0, exposure * wind.velocity.y, 0.0)};
}

Swell::Motion Swell::at(WorldPos place) const {
    if (reach() == 0.0) return {};
    const glm::dvec2 within = from_above(place) / pitch - first_node_;
    Motion motion;
    if (within.x >= 0.0 && within.y >= 0.0 && within.x < nodes_.x - 1 && within.y < nodes_.y - 1) {
        const glm::ivec2 low(within);
        const auto node = [&](int i, int j) -> const Motion& {
            std::optional<Motion>& known = lattice_[i + j * nodes_.x];
            return known ? *known : known.emplace(exactly_at((first_node_ + glm::dvec2(i, j)) * pitch));
        };
        const auto row = [&](int j) { return blend_motion(node(low.x, j), node(low.x + 1, j), within.x - low.x); };
        motion = blend_motion(row(low.y), row(low.y + 1), within.y - low.y);
    } else {
        motion = exactly_at(from_above(place));
    }
    if (const double depth = still_sea_height - place.xyz.y; wind_reach_ > 0.0 && depth > fully_stirred) {
        motion.velocity *= std::max(0.0, (unstirred - depth) / (unstirred - fully_stirred));
    }
    return motion;
}

WaterPlane Swell::over(const Pose& pose, const CellBox& box, double surface) const {
    const Quat to_grid = glm::conjugate(pose.rotation);
    if (wind_reach_ == 0.0) {
        const double rise = reach() == 0.0 ? 0.0 : at(pose.to_world(bounds_of(box).center())).rise;
        return {to_grid * Vec3(0, 1, 0), surface + rise - pose.origin.xyz.y};
    }
    const WorldBounds bounds = pose.to_world(bounds_of(box));
    const WorldPos middle = bounds.center();
    const Vec3 arm = bounds.half_size() / 2.0;
    double rise = 0.0;
    Vec3 slope(0.0);
    for (const double x : {-1.0, 1.0}) {
        for (const double z : {-1.0, 1.0}) {
            const double part = at(middle + arm * Vec3(x, 0.0, z)).rise / 4.0;
            rise += part;
            slope += Vec3(x / arm.x, 0.0, z / arm.z) * part;
        }
    }
    return {to_grid * (Vec3(0, 1, 0) - slope),
            surface + rise - pose.origin.xyz.y - glm::dot(slope, middle - pose.origin)};
}

void follow_seaway(World& world, Group& group) {
    auto* seaway = group.find<Seaway>();
    const bool meets = meets_wind_waves(world, group);
    if (!seaway && !meets) return;
    if (!seaway) {
        seaway = &group.get<Seaway>();
        seaway->mean = Swell().over(group.record.pose, group.grid.bounds(), still_sea_height);
    }
    seaway->share = std::clamp(seaway->share + (meets ? seaway_step : -seaway_step), 0.0, 1.0);
    if (seaway->share == 0.0) group.erase<Seaway>();
}

void average_seaway(Group& group, const Swell& swell) {
    auto* seaway = group.find<Seaway>();
    if (!seaway) return;
    const WaterPlane now = swell.over(group.record.pose, group.grid.bounds(), still_sea_height);
    seaway->reach = std::min(swell.reach() * swell.roughness(), max_wave_height);
    seaway->mean = {glm::mix(seaway->mean.up, now.up, seaway_averaging),
                    glm::mix(seaway->mean.level, now.level, seaway_averaging)};
}

double wave_rise_at(const World& world, const Group& group, WorldPos place) {
    const double share = group.get<Seaway>().share;
    if (share == 0.0) return 0.0;
    return waves_now(world).scaled(0.0, share).rise(place.xyz.x, place.xyz.z) *
           exposure_at(world, place.xyz.x, place.xyz.z);
}

bool is_in_sea(const World& world, const Group& group, WorldPos place) {
    const bool is_in_reach = Sea::may_reach(place.xyz.y, 0.0);
    const double rise = is_in_reach ? wave_rise_at(world, group, place) : 0.0;
    return static_cast<bool>(world.terrain.fluid(cell_of(place - Vec3(0.0, rise, 0.0))));
}

bool is_attended(const World& world, const Group& group) {
    return is_watched(world, group.grid.world_bounds(), attended_range);
}

void wake_floating_groups(World& world) {
    if (world.record.tick % waking_ticks != 0) return;
    for (const Actor& player : world.online_players()) {
        const WorldPos feet = position_of(world, player);
        for (const VolumeId id : world.group_index.near(WorldBounds{feet, feet}.grown(longest_range))) {
            const Group& group = std::as_const(world.groups).at(id);
            if (!group.record.asleep || !is_in_fluid(group)) continue;
            if (sway_of(world, group) > 0.0 || meets_wind_waves(world, group) || lies_in_current(world, group)) {
                world.space.wake(group.body);
            }
        }
    }
}

}  // namespace unmoor
