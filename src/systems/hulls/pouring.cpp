#include "systems/hulls/pouring.hpp"

#include "systems/fluids/flow.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/state.hpp"
#include "world/access.hpp"
#include "world/edit.hpp"
#include "world/reactions.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

Result<i64> set_ashore(World& world, const CellBox& box, Fluid fluid, const Agent& by) {
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    i64 count = 0;
    for (const SectionPos pos : sections_touching(box)) {
        const Section& section = *world.terrain.find(pos);
        std::vector<FluidEdit> edits;
        for (const Cell cell : box.clipped(cells_of(pos))) {
            const int index = index_in<Sections>(cell);
            if ((*world.content)[section.block(index)].geometry->collision_is_cube) continue;
            ++count;
            if (section.fluids.get(index) != fluid) edits.push_back({static_cast<u16>(index), fluid});
        }
        change_fluids(world, pos, edits);
    }
    UNMOOR_TRY(react_around(world, VolumeId::world, {&box, 1}, by));
    return count;
}

std::optional<u32> compartment_at(World& world, Group& group, Cell cell) {
    survey_now(world, group);
    return group.get<HullState>().hull->shape ? group.get<HullState>().hull->shape->compartment_at(cell) : std::nullopt;
}

Result<> check_mixable(const Content& content, const Pool& pool, FluidId fluid) {
    if (!pool || pool.fluid == fluid || pool.fluid == content[fluid].ticker.supported_by) return {};
    return fail("there is {} in there already", content[pool.fluid].name);
}

void stirred(World& world, Group& group) {
    pools_changed(world, group);
    world.space.wake(group.body);
}

Result<i64> set_aboard(World& world, Group& group, const CellBox& box, Fluid fluid) {
    const Content& content = *world.content;
    const auto share_of = [&](Fluid some) { return some.level() / static_cast<double>(content[some.id()].max_level); };
    std::map<u32, double> added;
    i64 count = 0;
    for (const Cell cell : box.clipped(group.grid.bounds())) {
        const std::optional<u32> index = compartment_at(world, group, cell);
        if (!index) continue;
        const Pool& pool = group.grid.hold.pools[*index];
        if (fluid) UNMOOR_TRY(check_mixable(content, pool, fluid.id()));
        Wetted now;
        if (pool) now.add(Span{cell, 1}, up_in(group), glm::dot(pool.surface.xyz, up_in(group)));
        added[*index] +=
            (share_of(fluid) - now.volume.total) * (1.0 - content[group.grid.block(cell)].geometry->volume);
        ++count;
    }
    for (const auto& [index, volume] : added) {
        const Pool& pool = group.grid.hold.pools[index];
        set_pool(group, index, pool ? pool.fluid : fluid.id(), pool.volume + volume);
    }
    if (count > 0) stirred(world, group);
    return count;
}

}  // namespace

Result<i64> set_fluid(World& world, VolumeId id, const CellBox& box, Fluid fluid, const Agent& by) {
    UNMOOR_TRY(check_box_size(box));
    if (box.count() > max_fluid_cells) return fail("fluid is set in at most {} cells at once", max_fluid_cells);
    UNMOOR_TRY(check_access(world, by, id, box, Access::rule));
    if (id == VolumeId::world) return set_ashore(world, box, fluid, by);
    Group* group = world.find_group(id);
    if (!group) return fail("the group is gone");
    return set_aboard(world, *group, box, fluid);
}

Result<> pour_fluid(const Site& site, FluidId fluid) {
    World& world = site.world;
    Group* group = world.find_group(site.volume);
    if (!group) {
        UNMOOR_LET(count, set_fluid(world, site.volume, CellBox::at(site.cell),
                                    {fluid, site.content()[fluid].max_level}, site.by));
        if (count == 0) return fail("there is no room");
        return {};
    }
    const std::optional<u32> index = compartment_at(world, *group, site.cell);
    if (!index) return fail("it would run off: there are no walls to hold it");
    const Pool& pool = group->grid.hold.pools[*index];
    UNMOOR_TRY(check_mixable(site.content(), pool, fluid));
    if (pool.volume + 1.0 > group->get<HullState>().hull->compartments[*index].capacity + least_pool) {
        return fail("there is no room");
    }
    set_pool(*group, *index, fluid, pool.volume + 1.0);
    stirred(world, *group);
    return {};
}

Result<double> draw_fluid(const Site& site) {
    World& world = site.world;
    Group* group = world.find_group(site.volume);
    if (!group) {
        if (!site.content()[site.value().fluid.id()].is_source()) return 0.0;
        UNMOOR_TRY(set_fluid(world, site.volume, CellBox::at(site.cell), {}, site.by));
        return 1.0;
    }
    const Hold& hold = group->grid.hold;
    const std::optional<u32> index = hold.shape ? hold.shape->compartment_at(site.cell) : std::nullopt;
    if (!index || !hold.pools[*index]) return 0.0;
    const double taken = std::min(1.0, hold.pools[*index].volume);
    set_pool(*group, *index, hold.pools[*index].fluid, hold.pools[*index].volume - taken);
    stirred(world, *group);
    return taken;
}

}  // namespace unmoor
