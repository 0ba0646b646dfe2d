#include "systems/claims/claims.hpp"

#include "systems/claims/claiming.hpp"
#include "systems/claims/fluid_borders.hpp"
#include "systems/claims/permissions.hpp"
#include "systems/claims/places.hpp"
#include "systems/claims/shoving.hpp"
#include "systems/claims/state.hpp"
#include "systems/fluids/state.hpp"
#include "world/behaviours.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace {

/// Gives a part that comes loose its owner, and keeps mining from being a way to make any number of groups.
void own_part(World& world, PartCutOff& part) {
    if (part.fate != PartCutOff::Fate::comes_loose) return;
    Ownership& ownership = part.def.ownership;
    const Agent& by = part.cause.by;
    if (part.volume != VolumeId::world) {
        const bool adds_one = part.cause.reason == Reason::mining && part.has_body && ownership.counts;
        if (adds_one && is_at_limit(world, by, ownership.owner)) part.fate = PartCutOff::Fate::stays;
        return;
    }
    // One with a helm or a container may never go back into the world, so it counts as a player's own group.
    ownership.counts = !by.player.empty() && std::ranges::any_of(part.cells, [&](Cell cell) {
        const BlockType& type = *(*world.content)[world.terrain.block(cell)].type;
        return has_any(world, type, &BlockBehaviour::marks_vehicle) || slot_count(world, type) > 0;
    });
    if (ownership.counts && is_at_limit(world, by, by.player)) part.fate = PartCutOff::Fate::stays;
    for (const Cell cell : part.cells) {
        const std::string* keeper = keeper_at(world, cell);
        if (!keeper) continue;
        ownership = {*keeper, true, ownership.counts};
        break;
    }
}

void find_flow_borders(const World& world, FlowBorderQuery& query) {
    if (const FluidBorders borders(world, query.section); borders) {
        query.closed_faces = [borders](Cell cell) { return borders.closed_faces(cell); };
    }
}

}  // namespace

void install_claims(Registry& registry) {
    registry.rules.insert(registry.rules.end(), {rule::max_awake_groups, rule::max_groups_per_player,
                                                 rule::max_claimed_area, rule::spawn_protection});
    registry.add_component<Claims>();
    registry.add_component<Stowage>();
    registry.every_tick(Phase::before_physics, "prepare_shoving", prepare_shoving);
    registry.listen<WorldOpened>([](World& world, WorldOpened&) { index_claims(world); });

    registry.listen<AccessQuery>([](const World& world, AccessQuery& query) {
        if (query.answer) query.answer = check_claims(world, query.by, query.volume, query.box, query.access);
    });
    registry.listen<BorderQuery>([](const World& world, BorderQuery& query) {
        query.is_closed |= crosses_claim(world, query.by, query.from, query.to);
    });
    registry.listen<KeeperQuery>(
        [](const World& world, KeeperQuery& query) { query.keeper = find_keeper(world, query.volume, query.cell); });
    registry.listen<FlowBorderQuery>(find_flow_borders);
    registry.listen<PushRequest>([](World& world, PushRequest& request) {
        request.is_refused |=
            !may_nudge(world, request.pusher.is_player() ? &request.pusher : nullptr, request.group, request.direction);
    });
    registry.listen<PartCutOff>(own_part);
    registry.listen<MooringQuery>([](const World& world, MooringQuery& query) {
        if (query.answer) query.answer = check_mooring(world, query.by, query.group, query.box);
    });
    registry.listen<MooringBegun>(
        [](World& world, MooringBegun& event) { note_moored(world, event.group, event.box); });
}

}  // namespace unmoor
