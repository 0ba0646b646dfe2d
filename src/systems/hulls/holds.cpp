#include "systems/hulls/holds.hpp"

#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/hull_survey.hpp"
#include "systems/hulls/soaking.hpp"
#include "systems/hulls/spilling.hpp"
#include "systems/hulls/swell.hpp"
#include "world/moments.hpp"

namespace unmoor {
namespace {

/// A survey is given a tick for so many cells of the group's bounds. One that needs no more is made on the spot.
constexpr i64 surveyed_cells_per_tick = 65'536;
constexpr i64 max_survey_ticks = 40;

/// Takes on a hull, with every compartment dry.
void install(World& world, Group& group, Hull hull) {
    Hold& hold = group.grid.hold;
    // Clients are sent a shape only when it is another.
    if (hull.shape && hold.shape && *hull.shape == *hold.shape) hull.shape = hold.shape;
    hold = {hull.shape, std::vector<Pool>(hull.compartments.size())};
    group.get<HullState>().hull = std::make_shared<const Hull>(std::move(hull));
    world.get<HullLists>().surveys.erase(group.record.id);
}

/// Moves fluid, cell by cell, into the compartments that a group has there now. What is outside them is spilt, unless
/// a block has taken its place.
void carry_over(const Hull& hull, std::span<const Pool> pools, Group& group) {
    const Hold& hold = group.grid.hold;
    if (!hold.shape) return;
    const Content& content = group.grid.content();
    const Vec3 up = up_in(group);
    for (size_t index = 0; index < pools.size(); ++index) {
        const Pool& pool = pools[index];
        if (!pool) continue;
        const double level = glm::dot(pool.surface.xyz, up);
        std::map<u32, double> shares;
        double all = 0.0;
        double spilt = 0.0;
        for (const Bay& bay : hull.compartments[index].bays) {
            if (heights_of(bay.bounds, up).low >= level) continue;
            for (const Span& span : bay.spans) {
                for (Cell cell = span.base; cell.y < span.base.y + span.length; ++cell.y) {
                    Wetted wet;
                    wet.add(Span{cell, 1, span.room}, up, level);
                    if (wet.volume.total == 0.0) continue;
                    all += wet.volume.total;
                    if (const std::optional<u32> now = hold.shape->compartment_at(cell)) {
                        shares[*now] += wet.volume.total;
                    } else if (content[group.grid.block(cell)].geometry->seal == Seal::none) {
                        spilt += wet.volume.total;
                    }
                }
            }
        }
        double kept = 0.0;
        for (const auto& [now, share] : shares) kept += share;
        for (const auto& [now, share] : shares) {
            const Pool& there = hold.pools[now];
            const bool meets = there && there.fluid != pool.fluid;
            // Where two fluids meet, one that is limited is quenched.
            if (meets && !renews(content, pool.fluid)) continue;
            const bool joins = there && (!meets || renews(content, there.fluid));
            set_pool(group, now, joins ? there.fluid : pool.fluid,
                     (joins ? there.volume : 0.0) + pool.volume * (1.0 - spilt / all) * share / kept);
            group.grid.hold.pools[now].awash = pool.awash;
        }
    }
}

/// Takes from a group's pools of a fluid what they hold over a whole number of m³, and returns that number.
double round_down_pools(Group& group, FluidId fluid) {
    const std::vector<Pool>& pools = group.grid.hold.pools;
    double all = 0.0;
    for (const Pool& pool : pools) all += pool.fluid == fluid ? pool.volume : 0.0;
    const double whole = std::floor(all + least_pool);
    for (u32 index = 0; index < pools.size() && all > whole; ++index) {
        if (pools[index].fluid == fluid) set_pool(group, index, fluid, pools[index].volume * whole / all);
    }
    return whole;
}

/// Spills the whole buckets of limited fluid that a group had in `pools`, and that are not aboard it or a piece now.
void spill_what_is_left(World& world, Group& group, std::span<const Pool> pools) {
    std::map<FluidId, Pool> left;
    for (const Pool& pool : pools) {
        if (!pool || renews(*world.content, pool.fluid)) continue;
        Pool& sum = left[pool.fluid];
        sum = {pool.fluid, sum.volume + pool.volume, pool.surface};
    }
    for (auto& [fluid, sum] : left) {
        sum.volume -= group.get<HullState>().shared_fluid[fluid];
        double kept = 0.0;
        for (const Pool& pool : group.grid.hold.pools) kept += pool.fluid == fluid ? pool.volume : 0.0;
        if (kept > sum.volume - least_pool) continue;
        for (auto buckets = static_cast<int>(sum.volume - round_down_pools(group, fluid) + least_pool); buckets > 0;
             --buckets) {
            const std::optional<Cell> place = spill_place(world, group, group.record.pose.to_world(sum.surface), fluid);
            if (!place) break;
            spill_source(world, *place, fluid);
        }
    }
    group.get<HullState>().shared_fluid.clear();
}

void flood_what_is_open(const World& world, Group& group) {
    const std::optional<Waterline> sea = group.get<HullState>().hull->shape ? sea_around(world, group) : std::nullopt;
    if (!sea || !renews(*world.content, sea->fluid)) return;
    const Vec3 up = up_in(group);
    const double level = sea->height - group.record.pose.origin.xyz.y;
    const std::vector<double> spills = spill_heights(*group.get<HullState>().hull, group.grid, up);
    for (u32 index = 0; index < spills.size(); ++index) {
        if (spills[index] >= level) continue;
        set_pool(group, index, sea->fluid,
                 wetted(group.get<HullState>().hull->compartments[index], up, level).volume.total);
    }
}

}  // namespace

std::optional<Waterline> sea_around(const World& world, const Group& group) {
    const WorldBounds bounds = group.grid.world_bounds();
    WorldPos top = bounds.center();
    const double rise = wave_rise_at(world, group, top);
    top.xyz.y = bounds.max.xyz.y - rise;
    std::optional<Waterline> sea = FluidProbe(world.terrain).surface(top, bounds.min.xyz.y - rise);
    if (sea) sea->height += rise;
    return sea;
}

void take_on_hull(World& world, Group& group, Hull hull) {
    note_sound_hull(group);
    const std::shared_ptr<const Hull> old = group.get<HullState>().hull;
    const std::vector<Pool> pools = std::move(group.grid.hold.pools);
    install(world, group, std::move(hull));
    if (old) {
        carry_over(*old, pools, group);
        spill_what_is_left(world, group, pools);
    } else {
        flood_what_is_open(world, group);
    }
    if (group.get<HullState>().hull->shape || !pools.empty()) pools_changed(world, group);
}

void survey_now(World& world, Group& group) {
    if (is_surveyed(world, group)) return;
    group.get<HullState>().hull_stale = false;
    take_on_hull(world, group, survey_hull(group.grid));
}

void tend_hull(World& world, Group& group) {
    // Until the next survey, a group and its pieces both hold the fluid that it has shared with them.
    if (!group.get<HullState>().shared_fluid.empty()) survey_now(world, group);
    const VolumeId id = group.record.id;
    if (const auto running = world.get<HullLists>().surveys.find(id); running != world.get<HullLists>().surveys.end()) {
        group.record.calm_ticks = 0;
        if (world.record.tick >= running->second.due) take_on_hull(world, group, running->second.job.take());
        return;
    }
    if (group.get<HullState>().hull && !group.get<HullState>().hull_stale) return;
    if (!group.grid.hold.is_wet() && !group.find<Seaway>() &&
        !may_be_wet(world.terrain, cells_of(group.grid.world_bounds()))) {
        group.get<HullState>().hull = nullptr;
        if (std::exchange(group.grid.hold, {}).shape) pools_changed(world, group);
        return;
    }
    const i64 ticks = std::min(group.grid.bounds().count() / surveyed_cells_per_tick, max_survey_ticks);
    if (!group.get<HullState>().hull || ticks == 0) return survey_now(world, group);
    group.get<HullState>().hull_stale = false;
    const auto survey = [blocks = std::make_shared<const Grid>(group.grid)] { return survey_hull(*blocks); };
    world.get<HullLists>().surveys.emplace(id,
                                           HullSurvey{world.record.tick + ticks, Job<Hull>(world.workers, 0, survey)});
}

void set_pool(Group& group, u32 compartment, FluidId fluid, double volume) {
    Pool& pool = group.grid.hold.pools[compartment];
    if (volume < least_pool) {
        pool = {};
        return;
    }
    const Compartment& space = group.get<HullState>().hull->compartments[compartment];
    const Vec3 up = up_in(group);
    pool.fluid = source_for(group.grid.content(), fluid);
    pool.volume = std::min(volume, space.capacity);
    const double level = level_of(space, up, pool.volume, glm::dot(pool.surface.xyz, up));
    const Moments surface = wetted(space, up, level).surface;
    const Vec3 middle = surface.total > 0.0 ? surface.center() : bounds_of(space.bounds).center().xyz;
    pool.surface = GridPos(middle + up * (level - glm::dot(middle, up)));
}

void pools_changed(World& world, Group& group) {
    group.get<HullState>().floods.clear();
    const std::vector<Pool>& pools = group.grid.hold.pools;
    for (size_t index = 0; index < pools.size(); ++index) {
        const Pool& pool = pools[index];
        if (!pool) continue;
        const std::vector<Bay>& bays = group.get<HullState>().hull->compartments[index].bays;
        group.get<HullState>().floods.push_back({bays.front().spans.front().base, bays.back().spans.back().base,
                                                 (*world.content)[pool.fluid].name, pool.volume, pool.surface,
                                                 pool.awash});
    }
    world.emit(HoldChanged{group.record.id});
}

void share_pools(World& world, Group& parent, Group& piece) {
    if (!std::as_const(parent).get<HullState>().hull || !parent.get<HullState>().hull->shape) return;
    install(world, piece, survey_hull(piece.grid));
    if (!piece.get<HullState>().hull->shape) return;
    carry_over(*parent.get<HullState>().hull, parent.grid.hold.pools, piece);
    std::set<FluidId> limited;
    for (const Pool& pool : piece.grid.hold.pools) {
        if (pool && !renews(*world.content, pool.fluid)) limited.insert(pool.fluid);
    }
    for (const FluidId fluid : limited) parent.get<HullState>().shared_fluid[fluid] += round_down_pools(piece, fluid);
    pools_changed(world, piece);
}

Result<> restore_pools(World& world, Group& group) {
    if (std::as_const(group).get<HullState>().floods.empty() && !is_in_fluid(group)) return {};
    install(world, group, survey_hull(group.grid));
    Hold& hold = group.grid.hold;
    for (const Flood& flood : group.get<HullState>().floods) {
        const std::optional<FluidId> fluid = world.content->find_fluid(flood.fluid);
        if (!fluid) return fail("it holds {}, which is not defined", flood.fluid);
        if (flood.volume <= 0.0) return fail("it holds less than no fluid");
        if (!hold.shape) continue;
        const std::optional<u32> first = hold.shape->compartment_at(flood.first_cell);
        const std::optional<u32> index = first ? first : hold.shape->compartment_at(flood.last_cell);
        if (!index) continue;
        const double volume = std::min(hold.pools[*index].volume + flood.volume,
                                       group.get<HullState>().hull->compartments[*index].capacity);
        hold.pools[*index] = {*fluid, volume, flood.surface, flood.awash};
    }
    return {};
}

}  // namespace unmoor
