#include "systems/structure/structure.hpp"

#include "systems/structure/cushion.hpp"
#include "systems/structure/falling_builds.hpp"
#include "systems/structure/load.hpp"
#include "systems/structure/state.hpp"
#include "systems/structure/toppling.hpp"
#include "world/events.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace {

GroupKind make_tree_kind() {
    GroupKind tree{std::string(tree_kind)};
    tree.buoyancy = water_displaced;
    tree.floats_on_air = true;
    tree.body.passes_leaves = true;
    tree.cell_kind = [usual = tree.cell_kind](const BlockState& state) {
        return state.type->has(behaviour::leaves) ? CellKind::soft : usual(state);
    };
    return tree;
}

void add_tree_forces(World& world, ForceRequest& request) {
    for (const physics::Load& load : {cushion_of(world, request.group), toppling_of(world, request.group)}) {
        request.load.force += load.force;
        request.load.torque += load.torque;
    }
}

void judge_piece(World& world, const PartSetLoose& event) {
    if (!event.parent) return;
    const auto& parent = std::as_const(*event.parent).get<LoadState>();
    event.piece.get<LoadState>() = {parent.proof, false, parent.shock};
    queue_load_check(world, event.piece);
}

}  // namespace

void install_structure(Registry& registry) {
    registry.add_component<LoadState>();
    registry.group_kinds.push_back(make_tree_kind());
    registry.every_tick(Phase::control, "judge_loads", judge_loads);
    registry.every_tick(Phase::after_physics, "snap_propping_branches", snap_propping_branches);
    registry.listen<ForceRequest>(add_tree_forces);

    registry.listen<PartCutOff>(complete_world_part);
    registry.listen<PartSetLoose>(judge_piece);
    registry.listen<PartSetLoose>(topple_felled_tree);
    registry.listen<WorldCut>(fell_leaning_trees);

    registry.listen<GroupAdded>([](World& world, GroupAdded& event) {
        if (std::as_const(world.groups).at(event.group).get<LoadState>().needs_load_check)
            world.get<LoadChecks>().queue.insert(event.group);
    });
    registry.listen<GroupRemoved>([](World& world, GroupRemoved& event) {
        world.get<LoadChecks>().running.erase(event.group);
        world.get<LoadChecks>().queue.erase(event.group);
    });
    registry.listen<GroupEdited>([](World& world, GroupEdited& event) {
        if (event.is_weakened) queue_load_check(world, event.group);
    });
    registry.listen<GroupRestChanged>([](World& world, GroupRestChanged& event) {
        if (event.fell_asleep) queue_load_check(world, event.group);
    });
}

}  // namespace unmoor
