#include "systems/fire/fire.hpp"

#include "systems/fire/burning.hpp"
#include "systems/fire/flames.hpp"
#include "systems/fire/heat.hpp"
#include "systems/fire/state.hpp"
#include "systems/fluids/state.hpp"
#include "world/block_ticks.hpp"
#include "world/events.hpp"
#include "world/grid_placement.hpp"
#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace {

void take_flame_turn(World& world, ScheduledTickRequest& request) {
    Site& site = request.site;
    const std::optional<Flame> flame = site.flame();
    if (!flame) return;
    request.is_taken = true;
    if (flame->due != request.due) return;
    is_ready_to_tick(site) ? burn(site, *flame) : store_flame(site, {flame->age, world.record.tick + 1});
}

void resume_flames(World& world, const GroupAdded& event) {
    const Group& group = std::as_const(world.groups).at(event.group);
    for (const auto& [cell, flame] : group.grid.flames) world.ticks.scheduled.insert({flame.due, event.group, cell});
    if (group.record.asleep) world.get<HeatLists>().warm.insert(event.group);
}

void take_flames_aboard(World& world, const AssemblyDone& event) {
    const Int3 origin = cell_of(event.group.record.pose.origin) - Cell{};
    const CellBox vacated{event.group.grid.bounds().min + origin, event.group.grid.bounds().max + origin};
    pass_on_flames(world, event.move, vacated, event.by);
    for (const Cell cell : world.terrain.flames_in(vacated.grown(1))) starve({world, VolumeId::world, cell});
}

/// A block of fire that was pasted or generated has no turn yet.
bool give_first_turn(Site& site) {
    tend_flame(site);
    return false;
}

}  // namespace

void install_fire(Registry& registry) {
    registry.rules.push_back(rule::fire_spread);
    registry.behaviours[behaviour::fire] = {.random_tick = give_first_turn,
                                            .restless = [](const Site& site) { return site.data().due == 0; },
                                            .arrival = tend_flame};
    registry.every_tick(Phase::after_physics, "spread_heat", spread_heat);
    registry.listen<ScheduledTickRequest>(take_flame_turn);
    registry.listen<GroupAdded>(resume_flames);

    registry.listen<CellsChanged>([](World& world, CellsChanged& event) {
        if (event.volume == VolumeId::world) stir_heat(world, event.box);
    });
    registry.listen<FluidStirred>([](World& world, FluidStirred& event) { stir_heat(world, event.box); });
    registry.listen<BlockSoaked>([](World& world, BlockSoaked& event) {
        if (is_fire((*world.content)[event.block])) world.get<HeatLists>().flooded.push_back(event.cell);
    });
    registry.listen<CellsOverwritten>(
        [](World& world, CellsOverwritten& event) { smother_flames(world, event.group, event.box); });
    registry.listen<BlocksRemoved>(
        [](World& world, BlocksRemoved& event) { starve_flames_around(world, event.volume, event.holes); });

    registry.listen<PartSetLoose>([](World& world, PartSetLoose& event) {
        if (event.parent) {
            pass_on_flames(world, {event.parent->record.id, event.piece.record.id}, event.piece.grid.bounds(),
                           event.cause.by);
        }
    });
    registry.listen<AssemblyDone>(take_flames_aboard);
    registry.listen<MooringDone>([](World& world, MooringDone& event) {
        for (const auto& [cell, flame] : event.grid.flames) {
            kindle({world, VolumeId::world, event.ashore(cell), event.by}, flame.age);
        }
    });
}

}  // namespace unmoor
