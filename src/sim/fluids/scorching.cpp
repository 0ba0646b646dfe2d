#include "sim/fluids/scorching.hpp"

#include "sim/fluids/sounder.hpp"
#include "sim/groups/removal.hpp"

namespace unmoor {
namespace {

/// A block burns as if a fire beside it had its turn this often.
constexpr u64 turn_ticks = 10;
constexpr double burn_odds_scale = 300.0;
constexpr double flare_force = 0.25;

void scorch(World& world, Group& group) {
    const Content& content = *world.content;
    const VolumeId id = group.record.id;
    Sounder sounder(world.terrain);
    std::vector<CellId> burnt;
    group.grid.for_each_block([&](Cell cell, StateId state) {
        if (!group.kind->flammable(content[state])) return;
        const WorldPos at = group.record.pose.to_world(center_of(cell));
        const Sounder::Sounding sounding = sounder.sound(at, 1.0);
        if (sounding.wet <= 0.0 || content[sounding.fluid].touch != FluidTouch::ignite) return;
        group.record.calm_ticks = 0;
        Random random(keyed(keyed(world.random_key(), raw(id)), cell));
        if (!random.chance(std::max<int>(content[state].type->burn_odds, 1) / burn_odds_scale)) return;
        burnt.push_back(*group.grid.id_at(cell));
        world.events.emplace_back(
            EffectMade{splash_effect(content, sounding.fluid, VolumeId::world, GridPos(at.xyz), flare_force), at});
    });
    if (!burnt.empty()) remove_cells(world, id, burnt, RemovalCause::fire, false);
}

}  // namespace

void scorch_groups(World& world) {
    if (world.record.tick % turn_ticks != 0) return;
    for (const VolumeId id : world.moved) {
        Group* group = world.find_group(id);
        if (group && group->afloat && group->afloat->hot && group->kind->burns) scorch(world, *group);
    }
}

}  // namespace unmoor
