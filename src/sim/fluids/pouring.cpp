#include "sim/fluids/pouring.hpp"

#include "sim/blocks/edit.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/fluids/close_fluid.hpp"
#include "sim/fluids/flow.hpp"
#include "sim/fluids/holds.hpp"
#include "sim/fluids/hull_survey.hpp"

namespace unmoor {
namespace {

Result<i64> set_ashore(World& world, const CellBox& box, Fluid fluid) {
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
    UNMOOR_TRY(react_around(world, VolumeId::world, {&box, 1}));
    return count;
}

std::optional<u32> compartment_at(World& world, Group& group, Cell cell) {
    survey_now(world, group);
    return group.hull->shape ? group.hull->shape->compartment_at(cell) : std::nullopt;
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

/// Calls `visit(compartment, cell, room)` for every cell inside a hull.
template <class Visit>
void for_each_inside(const Hull& hull, Visit visit) {
    for (u32 index = 0; index < hull.compartments.size(); ++index) {
        for (const Bay& bay : hull.compartments[index].bays) {
            for (const Span& span : bay.spans) {
                for (int rise = 0; rise < span.length; ++rise) visit(index, span.base + Int3(0, rise, 0), span.room);
            }
        }
    }
}

/// Whether there is a source on the ring of cells around one layer of a box.
bool is_in_sea(const WorldVolume& terrain, const CellBox& box, int y) {
    const auto is_source = [&](int x, int z) { return terrain.content()[terrain.fluid({x, y, z}).id()].is_source(); };
    for (int x = box.min.x; x <= box.max.x; ++x) {
        if (is_source(x, box.min.z - 1) || is_source(x, box.max.z + 1)) return true;
    }
    for (int z = box.min.z; z <= box.max.z; ++z) {
        if (is_source(box.min.x - 1, z) || is_source(box.max.x + 1, z)) return true;
    }
    return false;
}

}  // namespace

Result<i64> set_fluid(World& world, VolumeId id, const CellBox& box, Fluid fluid) {
    UNMOOR_TRY(check_box_size(box));
    if (box.count() > max_fluid_cells) return fail("fluid is set in at most {} cells at once", max_fluid_cells);
    if (id == VolumeId::world) return set_ashore(world, box, fluid);
    Group* group = world.find_group(id);
    if (!group) return fail("the group is gone");
    return set_aboard(world, *group, box, fluid);
}

Result<> pour_fluid(const Site& site, FluidId fluid) {
    World& world = site.world;
    Group* group = world.find_group(site.volume);
    if (!group) {
        UNMOOR_LET(count,
                   set_fluid(world, site.volume, CellBox::at(site.cell), {fluid, site.content()[fluid].max_level}));
        if (count == 0) return fail("there is no room");
        return {};
    }
    const std::optional<u32> index = compartment_at(world, *group, site.cell);
    if (!index) return fail("it would run off: there are no walls to hold it");
    const Pool& pool = group->grid.hold.pools[*index];
    UNMOOR_TRY(check_mixable(site.content(), pool, fluid));
    if (pool.volume > group->hull->compartments[*index].capacity - least_pool) return fail("there is no room");
    set_pool(*group, *index, fluid, pool.volume + 1.0);
    stirred(world, *group);
    return {};
}

Result<double> draw_fluid(const Site& site) {
    World& world = site.world;
    Group* group = world.find_group(site.volume);
    if (!group) {
        if (!site.content()[site.value().fluid.id()].is_source()) return 0.0;
        UNMOOR_TRY(set_fluid(world, site.volume, CellBox::at(site.cell), {}));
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

void take_fluid_aboard(World& world, Group& group) {
    const Int3 origin = cell_of(group.record.pose.origin) - Cell{};
    const CellBox box{group.grid.bounds().min + origin, group.grid.bounds().max + origin};
    if (!may_be_wet(world.terrain, box.grown(1))) return;
    const Hull hull = survey_hull(group.grid);
    std::map<int, bool> seas;
    std::map<u32, Pool> taken;
    for_each_inside(hull, [&](u32 index, Cell cell, float room) {
        const CellValue there = world.terrain.value(cell + origin);
        if (!(*world.content)[there.fluid.id()].is_source()) return;
        const auto [sea, added] = seas.try_emplace(cell.y);
        if (added) sea->second = is_in_sea(world.terrain, box, cell.y + origin.y);
        if (sea->second) return;
        taken[index] = {there.fluid.id(), taken[index].volume + room};
        world.terrain.set(cell + origin, {there.state});
    });
    close_fluid(world.terrain, box);

    take_on_hull(world, group, hull);
    for (const auto& [index, pool] : taken) {
        set_pool(group, index, pool.fluid, group.grid.hold.pools[index].volume + pool.volume);
    }
    if (!taken.empty()) pools_changed(world, group);
}

void put_fluid_ashore(World& world, const Group& group, const Pose& berth) {
    const Hull& hull = *group.hull;
    const std::vector<Pool>& pools = group.grid.hold.pools;
    std::vector<double> levels;
    levels.reserve(pools.size());
    for (size_t index = 0; index < pools.size(); ++index) {
        levels.push_back(pools[index] ? level_of(hull.compartments[index], {0, 1, 0}, pools[index].volume, 0.0) : 0.0);
    }
    for_each_inside(hull, [&](u32 index, Cell cell, float /*room*/) {
        const Pool& pool = pools[index];
        if (pool.awash) return;
        const Cell to = cell_of(berth.to_world(center_of(cell)));
        const int level = cell.y + 0.5 <= levels[index] ? (*world.content)[pool.fluid].max_level : 0;
        world.terrain.set(to, {world.terrain.block(to), Fluid(pool.fluid, level)});
    });
}

}  // namespace unmoor
