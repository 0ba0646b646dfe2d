#include "systems/fire/heat.hpp"

#include <set>
#include "systems/fire/burning.hpp"
#include "systems/fire/flames.hpp"
#include "systems/fire/state.hpp"
#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/state.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

/// Ticks and metres.
struct HeatRules {
    u64 awake_ticks = 10;
    u64 asleep_ticks = 40;
    /// From the middle of a hot cell to that of a block that it lights: next to it, and not across an edge.
    double reach = 1.3;
    double between_groups = 1.0 / 3.0;
};
constexpr HeatRules heat_rules;

bool is_lit_campfire(const BlockState& block) {
    return block.hot && block.type->has(behaviour::campfire);
}

bool is_lava(const Content& content, FluidId fluid) {
    return content[fluid].touch == FluidTouch::ignite;
}

bool may_hold_lava(const Content& content, const Section& section) {
    return std::ranges::any_of(section.fluids.ids.palette(),
                               [&](u16 id) { return is_lava(content, static_cast<FluidId>(id)); });
}

/// Other than fire, which keeps the groups around it warm by itself.
bool may_hold_heat(const Content& content, const Section& section) {
    return may_hold_lava(content, section) || may_hold(content, section.blocks, is_lit_campfire);
}

/// The cells of the world that hold lava or a lit campfire.
std::vector<Cell> embers_in(const WorldVolume& terrain, const CellBox& box) {
    const Content& content = terrain.content();
    std::vector<Cell> cells;
    for (const SectionPos pos : sections_touching(box)) {
        const Section* section = terrain.find(pos);
        if (!section || !may_hold_heat(content, *section)) continue;
        for (const Cell cell : box.clipped(cells_of(pos))) {
            const CellValue value = section->value(index_in<Sections>(cell));
            if (is_lava(content, value.fluid.id()) || is_lit_campfire(content[value.state])) cells.push_back(cell);
        }
    }
    return cells;
}

bool may_burn(const Group& group) {
    if (!group.kind->burns) return false;
    for (size_t slot = 0; slot < group.grid.brick_count(); ++slot) {
        if (may_hold(group.grid.content(), group.grid.brick(slot).states, group.kind->flammable)) return true;
    }
    return false;
}

/// The places near a group from which it catches in this check. `warm` is set if it could in a later one.
std::vector<WorldPos> heat_around(World& world, const Group& group, bool& warm) {
    const Grid& grid = group.grid;
    const WorldBounds near = grid.world_bounds().grown(heat_rules.reach);
    std::vector<Cell> cells = embers_in(world.terrain, cells_of(near));
    std::ranges::copy(world.terrain.flames_in(cells_of(near)), std::back_inserter(cells));
    std::vector<WorldPos> places;
    for (const Cell cell : cells) {
        // Lava is not where a hull has pushed it aside.
        const Cell aboard = cell_of(grid.pose().to_grid(in_world(center_of(cell))));
        const BlockState& there = grid.content()[grid.block(aboard)];
        const bool displaced =
            grid.pool_at(aboard) || (there.geometry->seal != Seal::none && !group.kind->flammable(there));
        if (!displaced) places.push_back(in_world(center_of(cell)));
    }
    warm |= !places.empty();

    Random random(keyed(world.random_key(), ~raw(group.record.id)));
    const bool leaps = random.chance(heat_rules.between_groups);
    for (const VolumeId id : world.group_index.near(near)) {
        const Grid& other = world.groups.at(id).grid;
        if (id == group.record.id || other.flames.empty()) continue;
        for (const Cell cell : other.flames_in(cells_of(other.pose().to_grid(near)).grown(1))) {
            warm = true;
            if (!leaps) break;
            places.push_back(other.pose().to_world(center_of(cell)));
            // The blocks that burn are hot too, since no flame fits between two groups that lie flush.
            for (const Face face : all_faces) {
                const Cell fuel = cell + offset_of(face);
                if (fuel_in({world, id, fuel})) places.push_back(other.pose().to_world(center_of(fuel)));
            }
        }
    }

    const auto holds_lava = [&](const Pool& pool) { return pool && is_lava(grid.content(), pool.fluid); };
    if (std::ranges::none_of(grid.hold.pools, holds_lava)) return places;
    warm = true;
    for (u32 index = 0; index < grid.hold.pools.size(); ++index) {
        if (!holds_lava(grid.hold.pools[index])) continue;
        for (const Cell cell : group.get<HullState>().hull->compartments[index].bounds) {
            if (is_lava(grid.content(), grid.fluid(cell).id())) places.push_back(grid.pose().to_world(center_of(cell)));
        }
    }
    return places;
}

/// Whether it is to be looked at again, even if it sleeps.
bool check_heat(World& world, const Group& group) {
    const VolumeId id = group.record.id;
    if (!group.grid.flames.empty() &&
        (group.grid.hold.is_wet() || may_be_wet(world.terrain, cells_of(group.grid.world_bounds()).grown(1)))) {
        for (const auto& [cell, flame] : std::map(group.grid.flames)) {
            if (const Site spot(world, id, cell); is_wet(spot)) douse(spot);
        }
    }
    bool warm = !group.grid.flames.empty();
    if (!may_burn(group)) return warm;
    const std::vector<WorldPos> places = heat_around(world, group, warm);
    if (world.record.rules[rule::fire_spread] == 0) return warm;
    for (const WorldPos place : places) ignite_near(world, id, place, heat_rules.reach);
    return warm;
}

void heat_stirred_cells(World& world) {
    for (const auto& [pos, box] : std::exchange(world.get<HeatLists>().stirred, {})) {
        const std::vector<Cell> embers = embers_in(world.terrain, box);
        if (!embers.empty()) warm_groups_near(world, in_world(bounds_of(box)));
        if (world.record.rules[rule::fire_spread] == 0) continue;
        for (const Cell cell : embers) {
            if (!is_lava(*world.content, world.terrain.fluid(cell).id())) continue;
            ignite_near(world, VolumeId::world, in_world(center_of(cell)), heat_rules.reach);
        }
    }
}

}  // namespace

void stir_heat(World& world, const CellBox& box) {
    const CellBox reach = box.grown(1);
    for (const SectionPos pos : sections_touching(reach)) {
        const Section* section = world.terrain.find(pos);
        if (!section || !may_hold_heat(*world.content, *section)) continue;
        CellBox& waiting = world.get<HeatLists>().stirred[pos];
        waiting = waiting.joined(reach.clipped(cells_of(pos)));
    }
}

void warm_groups_near(World& world, const WorldBounds& hot) {
    const WorldBounds near = hot.grown(heat_rules.reach);
    for (const VolumeId id : world.group_index.near(near)) {
        if (world.groups.at(id).grid.world_bounds().overlaps(near)) world.get<HeatLists>().warm.insert(id);
    }
}

void spread_heat(World& world) {
    for (const Cell cell : std::exchange(world.get<HeatLists>().flooded, {})) {
        const Site spot(world, VolumeId::world, cell);
        is_wet(spot) ? douse(spot) : put_out(spot);
    }
    if (world.record.tick % heat_rules.awake_ticks == 0) heat_stirred_cells(world);

    // Each group has a phase of its own.
    const auto is_due = [&](VolumeId id, u64 ticks) { return (world.record.tick + raw(id)) % ticks == 0; };
    std::set<VolumeId> due;
    for (const VolumeId id : world.moved) {
        if (is_due(id, heat_rules.awake_ticks)) due.insert(id);
    }
    for (const VolumeId id : world.get<HeatLists>().warm) {
        if (is_due(id, heat_rules.asleep_ticks)) due.insert(id);
    }
    for (const VolumeId id : due) {
        const Group* group = world.find_group(id);
        if (group && check_heat(world, *group)) {
            world.get<HeatLists>().warm.insert(id);
        } else {
            world.get<HeatLists>().warm.erase(id);
        }
    }
}

}  // namespace unmoor
