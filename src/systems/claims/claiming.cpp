#include "systems/claims/claiming.hpp"

#include "systems/claims/people.hpp"
#include "systems/claims/places.hpp"
#include "world/access.hpp"
#include "world/circuit_events.hpp"
#include "world/islands.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// Of each, in the whole world.
constexpr size_t max_claims = 8192;
constexpr size_t max_trusts = 8192;
/// For each player who is no operator: how many moored ships, and how many square metres under them.
constexpr i64 max_moorings = 64;
constexpr i64 max_moored_area = 65'536;
/// Blocks between new land and another player's ship, which is further than they could nudge it.
constexpr int ship_clearance = 4;

Result<> check_holder(const Actor& player, const std::string& owner) {
    return owner == player.record.name || player.is_operator ? Result<>() : fail("that is {}'s", owner);
}

i64 area_of(const CellBox& box) {
    return i64{box.size().x} * box.size().z;
}

i64 count_groups(const World& world, const std::string& owner) {
    const auto stored = world.stored.counted.find(owner);
    return (stored == world.stored.counted.end() ? 0 : stored->second) +
           std::ranges::count_if(world.groups, [&](const auto& entry) {
               const Ownership& ownership = entry.second.record.ownership;
               return ownership.counts && ownership.owner == owner;
           });
}

/// Undoes the joints by which a stranger's group could tow a claimed one.
void cut_foreign_joints(World& world, const Group& ship) {
    const std::string& owner = ship.record.ownership.owner;
    for (const JointId id : joints_of(world, ship.record.id)) {
        const auto is_foreign = [&](const JointEnd& end) {
            const Group* other = world.find_group(end.volume);
            const std::string& name = other ? other->record.ownership.owner : owner;
            return !name.empty() && !permits(world, owner, name) && !trusts(world, name, owner);
        };
        if (std::ranges::any_of(world.joints.all.at(id).record.ends, is_foreign)) remove_joint(world, id);
    }
}

void set_claimed(World& world, Group& group, const std::string& owner) {
    group.record.ownership = {owner, true, true};
    group.record.stray = false;
    cut_foreign_joints(world, group);
}

/// The mooring that a ship which fills this box has lain in. A part of a moored ship, such as its boat, has none.
const Mooring* mooring_of(const World& world, const CellBox& ship) {
    const Mooring* best = nullptr;
    double best_likeness = 0.0;
    for (const Mooring& mooring : world.get<Claims>().moorings) {
        const CellBox shared = mooring.box.clipped(ship);
        if (shared.empty() || 2 * shared.count() <= mooring.box.count()) continue;
        const double likeness =
            static_cast<double>(shared.count()) / static_cast<double>(mooring.box.joined(ship).count());
        if (likeness > best_likeness) std::tie(best, best_likeness) = std::pair(&mooring, likeness);
    }
    return best;
}

/// On its owner's own land a ship needs no more.
bool needs_mooring(const World& world, const Group& group, const CellBox& box) {
    const Claim* land = claim_at(world, box.min);
    const Ownership& ownership = group.record.ownership;
    return ownership.claimed && !(land && land->owner == ownership.owner && cells_of(*land).contains(box));
}

}  // namespace

Result<> claim_land(World& world, const Actor& player, const CellBox& lines) {
    const Claim wanted{player.record.name, lines};
    i64 area = area_of(lines);
    for (const Claim& claim : world.get<Claims>().land) {
        if (claim.lines.overlaps(lines)) return fail("some of that is {}'s already", claim.owner);
        area += claim.owner == wanted.owner ? area_of(claim.lines) : 0;
    }
    const i32 most = world.record.rules[rule::max_claimed_area];
    if (area > most && !player.is_operator) return fail("you would have {} square metres, and may have {}", area, most);
    if (world.get<Claims>().land.size() >= max_claims) return fail("a world has at most {} claims", max_claims);
    if (!player.is_operator && protected_spawn(world).overlaps(lines)) return fail("some of that is the spawn's");
    for (const Mooring& mooring : world.get<Claims>().moorings) {
        if (cells_of(mooring).overlaps(cells_of(wanted)) && !permits(world, mooring.owner, wanted.owner)) {
            return fail("{}'s ship is moored there", mooring.owner);
        }
    }
    // A place that a mod protects, such as a port, is everybody's.
    if (!player.is_operator) {
        UNMOOR_TRY(check_access(world, player.agent(), VolumeId::world, cells_of(wanted), Access::move));
    }
    const WorldBounds around = in_world(bounds_of(cells_of(wanted).grown(ship_clearance)));
    UNMOOR_TRY(load_islands_over(world, around));
    for (const auto& [id, group] : world.groups) {
        const Ownership& ownership = group.record.ownership;
        const std::string* host = host_of(world, group, cell_of(group.center()));
        if (ownership.claimed && !group.record.debris && !(host && *host == wanted.owner) &&
            group.grid.world_bounds().overlaps(around) && !permits(world, ownership.owner, wanted.owner)) {
            return fail("{}'s ship lies there", ownership.owner);
        }
    }
    world.get<Claims>().land.push_back(wanted);
    index_claims(world);
    world.emit(BorderChanged{cells_of(wanted)});
    return {};
}

Result<> claim_group(World& world, const Actor& player, Group& group) {
    const Ownership& ownership = group.record.ownership;
    if (ownership.claimed || ownership.counts) UNMOOR_TRY(check_holder(player, ownership.owner));
    UNMOOR_TRY(check_access(world, player.agent(), group.record.id, cell_of(group.mass.center)));
    if (!ownership.counts) UNMOOR_TRY(check_room_to_assemble(world, player));
    set_claimed(world, group, player.record.name);
    return {};
}

void hand_over_group(World& world, Group& group, const std::string& owner) {
    group.record.ownership = {};
    if (!owner.empty()) set_claimed(world, group, owner);
}

Result<> give_up_place(World& world, const Actor& player, Cell cell) {
    const auto give_up = [&](auto& list, const auto* found) -> Result<> {
        UNMOOR_TRY(check_holder(player, found->owner));
        world.emit(BorderChanged{cells_of(*found)});
        list.erase(list.begin() + (found - list.data()));
        index_claims(world);
        return {};
    };
    const Mooring* mooring = mooring_at(world, cell);
    const Claim* claim = claim_at(world, cell);
    if (mooring && (!claim || check_holder(player, mooring->owner))) {
        return give_up(world.get<Claims>().moorings, mooring);
    }
    return claim ? give_up(world.get<Claims>().land, claim) : fail("this land is nobody's");
}

Result<> give_up_group(const Actor& player, Group& group) {
    if (group.record.ownership.owner.empty()) return fail("that is nobody's");
    UNMOOR_TRY(check_holder(player, group.record.ownership.owner));
    group.record.ownership.claimed = false;
    return {};
}

Result<> set_trust(World& world, const Trust& trust, bool holds) {
    if (!world.players.contains(trust.trusted)) return fail("{} has never been here", trust.trusted);
    std::erase(world.get<Claims>().trusts, trust);
    if (holds && world.get<Claims>().trusts.size() >= max_trusts) {
        return fail("a world has at most {} shares", max_trusts);
    }
    if (holds) world.get<Claims>().trusts.push_back(trust);
    for (const Claim& claim : world.get<Claims>().land) {
        if (claim.owner == trust.owner) world.emit(BorderChanged{cells_of(claim)});
    }
    for (const Mooring& mooring : world.get<Claims>().moorings) {
        if (mooring.owner == trust.owner) world.emit(BorderChanged{cells_of(mooring)});
    }
    if (holds) return {};
    std::set<VolumeId> jointed;
    for (const auto& [group, joint] : world.stored.joint_ends) jointed.insert(group);
    for (const auto& [volume, x, joint] : world.joints.ends) jointed.insert(volume);
    for (const VolumeId id : jointed) {
        const std::optional<GroupSummary> summary = summary_of(world, id);
        if (!summary || !summary->ownership.claimed || summary->ownership.owner != trust.owner) continue;
        UNMOOR_LET(group, load_group(world, id));
        if (group) cut_foreign_joints(world, *group);
    }
    return {};
}

void share_with_guest(World& world, const std::string& host, const std::string& guest, bool is_new) {
    const Trust trust{host, guest};
    if (std::ranges::count(world.get<Claims>().invitations, trust) > 0) return;
    // A guest who has been here before, while the host had claims, was left out of them on purpose.
    const bool was_left_out = !is_new && std::ranges::count(world.get<Claims>().land, host, &Claim::owner) > 0;
    if (was_left_out || set_trust(world, trust, true)) world.get<Claims>().invitations.push_back(trust);
}

void set_fighting(World& world, const Actor& player, bool fights) {
    std::erase(world.get<Claims>().fighters, player.record.name);
    if (fights) world.get<Claims>().fighters.push_back(player.record.name);
}

Result<> check_room_to_assemble(const World& world, const Actor& player) {
    if (player.is_operator) return {};
    const WorldRules& rules = world.record.rules;
    if (std::ssize(world.moved) >= rules[rule::max_awake_groups]) {
        return fail("{} builds are moving already", world.moved.size());
    }
    const i64 owned = count_groups(world, player.agent().player);
    if (owned < rules[rule::max_groups_per_player]) return {};
    return fail("you have {} builds already; moor one first. /claims lists them", owned);
}

bool is_at_limit(const World& world, const Agent& by, const std::string& owner) {
    const auto actor = world.players.find(by.player);
    return !(actor != world.players.end() && actor->second.is_operator) &&
           count_groups(world, owner) >= world.record.rules[rule::max_groups_per_player];
}

void note_assembled(World& world, Actor& player, Group& group) {
    player.assembled = group.record.id;
    const Cell middle = cell_of(group.center());
    const Mooring* own = mooring_of(world, cells_of(group.grid.world_bounds().grown(-0.01)));
    const Mooring* mooring = own ? own : mooring_at(world, middle);
    const Claim* land = claim_at(world, middle);
    const std::string owner = mooring ? mooring->owner : land ? land->owner : player.agent().player;
    if (!owner.empty()) set_claimed(world, group, owner);
    if (!own) return;
    world.emit(BorderChanged{cells_of(*own)});
    world.get<Claims>().moorings.erase(world.get<Claims>().moorings.begin() +
                                       (own - world.get<Claims>().moorings.data()));
    index_claims(world);
}

Result<> adopt_stray(World& world, const Actor& player, VolumeId id) {
    Group* group = world.find_group(id);
    if (!group || group->record.ownership.counts || !(group->record.stray || group->record.debris)) return {};
    Ownership& ownership = group->record.ownership;
    const std::string owner = ownership.claimed ? ownership.owner : player.agent().player;
    if (is_at_limit(world, player.agent(), owner)) return fail("that would be one build more than {} may have", owner);
    ownership = {owner, ownership.claimed, true};
    return {};
}

Result<> check_mooring(const World& world, const Agent& by, const Group& group, const CellBox& box) {
    const auto actor = world.players.find(by.player);
    if (actor == world.players.end() || actor->second.is_operator || !needs_mooring(world, group, box)) return {};
    i64 count = 1;
    i64 area = area_of(box);
    for (const Mooring& mooring : world.get<Claims>().moorings) {
        if (mooring.owner != group.record.ownership.owner) continue;
        ++count;
        area += area_of(mooring.box);
    }
    if (count <= max_moorings && area <= max_moored_area) return {};
    return fail("a player keeps at most {} moored ships, on {} square metres; /unclaim one, or this one", max_moorings,
                max_moored_area);
}

void note_moored(World& world, const Group& group, const CellBox& box) {
    if (!needs_mooring(world, group, box)) return;
    world.get<Claims>().moorings.push_back({group.record.ownership.owner, box});
    index_claims(world);
    world.emit(BorderChanged{cells_of(world.get<Claims>().moorings.back())});
}

}  // namespace unmoor
