#include "systems/claims/permissions.hpp"

#include "systems/claims/people.hpp"
#include "systems/claims/places.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

Result<> check_land(const World& world, const Agent& by, const Claim& claim) {
    return permits(world, claim.owner, by.player) ? Result<>() : fail("that is {}'s", claim.owner);
}

/// For a ship that is afloat or moored at `place`. Unlike land, a ship can come to harm while its players are there.
Result<> check_ship(const World& world, const Agent& by, const std::string& owner, const WorldBounds& place,
                    Access access) {
    const std::string& actor = by.player;
    if (permits(world, owner, actor)) return {};
    if (actor.empty()) {
        const Company company = company_near(world, owner, place);
        if (by.is_creature ? company.crew : company.allows_accidents()) return {};
    } else if (access == Access::harm && are_fighting(world, owner, actor)) {
        return {};
    }
    return fail("that is {}'s", owner);
}

Result<> check_spawn(const World& world, const Agent& by, const CellBox& box, Access access) {
    if (access == Access::use || !world.get<Claims>().protects_spawn || !protected_spawn(world).overlaps(box)) {
        return {};
    }
    const bool is_allowed =
        by.player.empty() ? access != Access::harm && !by.is_creature : permits(world, "", by.player);
    return is_allowed ? Result<>() : fail("the land around the spawn is protected");
}

Result<> check_ashore(const World& world, const Agent& by, Cell cell, Access access) {
    if (const Claim* claim = claim_at(world, cell)) return check_land(world, by, *claim);
    if (const Mooring* mooring = mooring_at(world, cell)) {
        return check_ship(world, by, mooring->owner, in_world(bounds_of(mooring->box)), access);
    }
    return check_spawn(world, by, CellBox::at(cell), access);
}

/// A stranger may neither dig away the ground under a ship, nor build or pour against it.
Result<> check_beside_ships(const World& world, const Agent& by, Cell cell, Access access) {
    for (const Group* ship : claimed_groups_near(world, CellBox::at(cell))) {
        if (!touches(*ship, cell)) continue;
        const std::string& owner = ship->record.ownership.owner;
        // A tree beside an empty ship may still burn, and a creature may still blow up the beach.
        if (by.player.empty() && access == Access::harm) continue;
        if (!check_ship(world, by, owner, ship->grid.world_bounds(), access)) {
            return fail("that is too near {}'s ship", owner);
        }
    }
    return {};
}

bool holds_items(const Grid& grid, Cell cell) {
    const BlockData* data = grid.data(cell);
    return data && !data->slots.empty();
}

Result<> check_aboard(const World& world, const Agent& by, const Group& group, Cell cell, Access access) {
    const std::string& actor = by.player;
    const Ownership& ownership = group.record.ownership;
    const Cell ashore = cell_of(group.record.pose.to_world(center_of(cell)));
    const Claim* land = claim_at(world, ashore);
    if (access == Access::build && !actor.empty()) UNMOOR_TRY(check_ashore(world, by, ashore, access));
    if (!ownership.claimed) {
        return !actor.empty() && ownership.owner == actor ? Result<>() : check_ashore(world, by, ashore, access);
    }
    Result<> allowed = check_ship(world, by, ownership.owner, group.grid.world_bounds(), access);
    // A ship in its own harbour is as safe as the land.
    if (allowed && land && !permits(world, ownership.owner, actor) && trusts(world, land->owner, ownership.owner)) {
        return check_land(world, by, *land);
    }
    if (allowed || access != Access::dig || !handler_of(world, group).empty()) return allowed;
    // What has been left on a player's land or ship is theirs to clear away, though not to rob.
    const std::string* host = host_of(world, group, ashore);
    if (!host || !trusts(world, *host, actor)) return allowed;
    return holds_items(group.grid, cell) ? fail("that holds {}'s things", ownership.owner) : Result<>();
}

Result<> check_cell(const World& world, const Agent& by, VolumeId volume, Cell cell, Access access) {
    if (const auto group = world.groups.find(volume); group != world.groups.end()) {
        return check_aboard(world, by, group->second, cell, access);
    }
    UNMOOR_TRY(check_ashore(world, by, cell, access));
    return access == Access::use || keeper_at(world, cell) ? Result<>() : check_beside_ships(world, by, cell, access);
}

/// The console and scripts may move any box.
Result<> check_box(const World& world, const Agent& by, const CellBox& box) {
    if (by.is_nobody()) return {};
    bool is_on_own_land = false;
    for (const Claim& claim : world.get<Claims>().land) {
        if (!cells_of(claim).overlaps(box)) continue;
        UNMOOR_TRY(check_land(world, by, claim));
        is_on_own_land |= cells_of(claim).contains(box);
    }
    if (is_on_own_land) return {};
    bool is_in_own_mooring = false;
    for (const Mooring& mooring : world.get<Claims>().moorings) {
        if (!cells_of(mooring).overlaps(box)) continue;
        UNMOOR_TRY(check_ship(world, by, mooring.owner, {}, Access::use));
        is_in_own_mooring |= cells_of(mooring).contains(box);
    }
    return is_in_own_mooring ? Result<>() : check_spawn(world, by, box, Access::build);
}

}  // namespace

Result<> check_claims(const World& world, const Agent& by, VolumeId volume, const CellBox& box, Access access) {
    if (access == Access::rule || world.players.empty()) return {};
    if (access == Access::move) return check_box(world, by, box);
    for (const Cell cell : box) UNMOOR_TRY(check_cell(world, by, volume, cell, access));
    return {};
}

std::string find_keeper(const World& world, VolumeId volume, Cell cell) {
    if (const auto group = world.groups.find(volume); group != world.groups.end()) {
        // Anyone may light one that is not claimed.
        const Ownership& ownership = group->second.record.ownership;
        return ownership.claimed ? ownership.owner : "";
    }
    const std::string* keeper = volume == VolumeId::world ? keeper_at(world, cell) : nullptr;
    return keeper ? *keeper : "";
}

bool crosses_claim(const World& world, const Agent& by, Cell from, Cell to) {
    const std::string* keeper = keeper_at(world, to);
    if (!keeper) {
        const CellBox spawn = protected_spawn(world);
        return spawn.contains(to) && !spawn.contains(from) && !permits(world, "", by.player);
    }
    const std::string* neighbour = keeper_at(world, from);
    return !(neighbour && trusts(world, *keeper, *neighbour)) && !check_ashore(world, by, to, Access::use);
}

}  // namespace unmoor
