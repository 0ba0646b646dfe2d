#include "systems/structure/structure.hpp"

#include "systems/structure/break_hinges.hpp"
#include "systems/structure/cushion.hpp"
#include "systems/structure/falling_builds.hpp"
#include "systems/structure/load.hpp"
#include "systems/structure/moving_loads.hpp"
#include "systems/structure/state.hpp"
#include "systems/structure/stress_gauge.hpp"
#include "systems/structure/toppling.hpp"
#include "systems/structure/world_load.hpp"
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

}  // namespace

void install_structure(Registry& registry) {
    registry.add_component<LoadState>();
    registry.group_kinds.push_back(make_tree_kind());
    registry.every_tick(Phase::control, "judge_loads", judge_loads);
    registry.every_tick(Phase::after_physics, "snap_propping_branches", snap_propping_branches);
    registry.listen<ForceRequest>(add_tree_forces);

    registry.listen<PartCutOff>(complete_world_part);
    registry.listen<PartSetLoose>(topple_felled_tree);
    registry.listen<WorldCut>(fell_leaning_trees);

    install_load_checks(registry);
    install_break_hinges(registry);
    install_moving_loads(registry);
    install_world_load(registry);
    install_stress_gauge(registry);
}

}  // namespace unmoor
