#include "sim/claims.hpp"

namespace unmoor {
namespace {

/// Of each, in the whole world.
constexpr size_t max_claims = 8192;
constexpr size_t max_trusts = 8192;

bool trusts(const World& world, const std::string& owner, const std::string& name) {
    return owner == name || std::ranges::any_of(world.record.trusts, [&](const Trust& each) {
               return each.owner == owner && each.trusted == name;
           });
}

Result<> check_holder(const Player& player, const std::string& owner) {
    return owner == player.record.name || player.overrules ? Result<>() : fail("that is {}'s", owner);
}

}  // namespace

const Claim* claim_at(const World& world, Cell cell) {
    const auto found = std::ranges::find_if(
        world.record.claims, [&](const Claim& claim) { return claim.lines.contains(Cell{cell.x, 0, cell.z}); });
    return found == world.record.claims.end() ? nullptr : &*found;
}

std::string source_of(const World& world, VolumeId volume, Cell cell) {
    if (const auto group = world.groups.find(volume); group != world.groups.end()) {
        // Anyone may light one that is not claimed.
        const Ownership& ownership = group->second.record.ownership;
        return ownership.claimed ? ownership.owner : "";
    }
    const Claim* claim = volume == VolumeId::world ? claim_at(world, cell) : nullptr;
    return claim ? claim->owner : "";
}

std::string handler_of(const World& world, const Group& group) {
    return world.record.tick - group.held_at <= crush_rules.credit_ticks ? group.holder : "";
}

Result<> check_leave(const World& world, VolumeId volume, Cell cell) {
    const std::string* keeper = nullptr;
    if (const auto group = world.groups.find(volume); group != world.groups.end()) {
        const Ownership& ownership = group->second.record.ownership;
        if (!ownership.owner.empty() && ownership.owner == world.acting_for) return {};
        if (ownership.claimed) keeper = &ownership.owner;
        cell = cell_of(group->second.record.pose.to_world(center_of(cell)));
    }
    if (const Claim* claim = keeper ? nullptr : claim_at(world, cell)) keeper = &claim->owner;
    if (!keeper || trusts(world, *keeper, world.acting_for)) return {};
    const auto player = world.players.find(world.acting_for);
    return player != world.players.end() && player->second.overrules ? Result<>() : fail("that is {}'s", *keeper);
}

bool keeps_fluid_out(const World& world, Cell cell, FluidId fluid) {
    const auto burns = [&](FluidId id) { return (*world.content)[id].touch == FluidTouch::ignite; };
    const Claim* claim = burns(fluid) && !burns(world.terrain.fluid(cell).id()) ? claim_at(world, cell) : nullptr;
    return claim && std::ranges::none_of(all_faces, [&](Face face) {
               const Cell next = cell + offset_of(face);
               const Claim* other =
                   face != Face::down && burns(world.terrain.fluid(next).id()) ? claim_at(world, next) : nullptr;
               return other && trusts(world, claim->owner, other->owner);
           });
}

Result<> claim_land(World& world, const Player& player, const CellBox& lines) {
    i64 area = lines.count();
    for (const Claim& claim : world.record.claims) {
        if (claim.lines.overlaps(lines)) return fail("some of that is {}'s already", claim.owner);
        area += claim.owner == player.record.name ? claim.lines.count() : 0;
    }
    const i32 most = world.record.rules[Rule::max_claimed_area];
    if (area > most && !player.overrules) return fail("you would have {} square metres, and may have {}", area, most);
    if (world.record.claims.size() >= max_claims) return fail("a world has at most {} claims", max_claims);
    world.record.claims.push_back({player.record.name, lines});
    return {};
}

Result<> claim_group(World& world, const Player& player, Group& group) {
    Ownership& ownership = group.record.ownership;
    const OnBehalf doing(world, player.record.name);
    if (ownership.claimed || ownership.counts) UNMOOR_TRY(check_holder(player, ownership.owner));
    UNMOOR_TRY(check_leave(world, group.record.id, cell_of(group.mass.center)));
    if (!ownership.counts) UNMOOR_TRY(check_room_to_assemble(world, player));
    ownership = {player.record.name, true, true};
    world.unsaved.groups.try_emplace(group.record.id);
    return {};
}

Result<> give_up_land(World& world, const Player& player, Cell cell) {
    const Claim* claim = claim_at(world, cell);
    if (!claim) return fail("this land is nobody's");
    UNMOOR_TRY(check_holder(player, claim->owner));
    world.record.claims.erase(world.record.claims.begin() + (claim - world.record.claims.data()));
    return {};
}

Result<> give_up_group(World& world, const Player& player, Group& group) {
    if (group.record.ownership.owner.empty()) return fail("that is nobody's");
    UNMOOR_TRY(check_holder(player, group.record.ownership.owner));
    group.record.ownership.claimed = false;
    world.unsaved.groups.try_emplace(group.record.id);
    return {};
}

Result<> set_trust(World& world, const Trust& trust, bool holds) {
    if (!world.players.contains(trust.trusted)) return fail("{} has never been here", trust.trusted);
    std::erase(world.record.trusts, trust);
    if (holds && world.record.trusts.size() >= max_trusts) return fail("a world has at most {} shares", max_trusts);
    if (holds) world.record.trusts.push_back(trust);
    return {};
}

Result<> check_room_to_assemble(const World& world, const Player& player) {
    if (player.overrules) return {};
    const WorldRules& rules = world.record.rules;
    if (std::ssize(world.moved) >= rules[Rule::max_awake_groups]) {
        return fail("{} groups are moving already", world.moved.size());
    }
    const auto owned = std::ranges::count_if(world.groups, [&](const auto& entry) {
        const Ownership& ownership = entry.second.record.ownership;
        return ownership.counts && ownership.owner == player.record.name;
    });
    if (owned >= rules[Rule::max_groups_per_player]) return fail("you have {} groups already; moor one first", owned);
    return {};
}

void note_assembled(World& world, Player& player, Group& group) {
    player.assembled = group.record.id;
    const Claim* claim = claim_at(world, cell_of(group.center()));
    group.record.ownership = {claim ? claim->owner : player.record.name, claim != nullptr, true};
}

}  // namespace unmoor
