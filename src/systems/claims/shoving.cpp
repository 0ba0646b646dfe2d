#include "systems/claims/shoving.hpp"

#include "systems/claims/people.hpp"
#include "systems/claims/places.hpp"
#include "systems/claims/state.hpp"
#include "world/cargo.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres from where it was left.
constexpr double nudge_reach = 2.0;
/// A group counts as arriving for so many ticks after it was made, fell faster than this (m/s), or was driven.
constexpr u64 arrival_ticks = 20;
constexpr double falling_speed = 1.0;

/// Who a group is kept for, and whose land it is on. Each may be null.
struct Keeping {
    const std::string* keeper = nullptr;
    const std::string* landowner = nullptr;
    /// As `host_of`.
    const std::string* host = nullptr;
};

Keeping keeping_of(const World& world, const Group& group) {
    const Ownership& ownership = group.record.ownership;
    const Claim* land = claim_at(world, cell_of(group.center()));
    const std::string* landowner = land ? &land->owner : nullptr;
    if (ownership.claimed) return {&ownership.owner, landowner, host_of(world, group, cell_of(group.center()))};
    const bool belongs = land && (ownership.owner.empty() || trusts(world, land->owner, ownership.owner));
    return {belongs ? landowner : nullptr, landowner};
}

/// Whether that player may move it as they like: they share it, or it is in the way on their land or ship.
bool yields_to(const World& world, const Keeping& keeping, const std::string& name) {
    return trusts(world, *keeping.keeper, name) || (keeping.host && trusts(world, *keeping.host, name));
}

bool is_carried_by(const World& world, const Group& group, const Group& host) {
    return !facts_of(world, group).floats && lies_on(world, group, host);
}

/// A claimed group that is put aboard another is its cargo, or it would pin that one where it is. One under which
/// another is merely slid is not, or it could be carried off.
void watch_stowage(World& world, Group& group) {
    const u64 now = world.record.tick;
    const Vec3 velocity = group.record.velocity.linear;
    const bool is_driven = !handler_of(world, group).empty() && group.held_at + 1 >= now;
    if (is_driven) group.get<Stowage>().nudged_from.reset();
    if ((velocity.y < -falling_speed && !group.get<Stowage>().nudged_from) ||
        (is_driven && glm::length(velocity) > falling_speed)) {
        group.get<Stowage>().arriving_at = now;
    }
    VolumeId& stowed_on = group.get<Stowage>().stowed_on;
    if (const Group* host = world.find_group(stowed_on); host && is_carried_by(world, group, *host)) return;
    // Cargo that has only bounced is stowed again when it lands.
    if (std::exchange(stowed_on, {}) != VolumeId()) group.get<Stowage>().arriving_at = now;
    const bool is_arriving =
        std::max(group.get<Stowage>().arriving_at.value_or(0), group.record.born) + arrival_ticks >= now;
    for (const VolumeId id : world.group_index.near(group.grid.world_bounds().grown(1.0))) {
        const Group& host = world.groups.at(id);
        const bool is_new_piece = host.record.parent != VolumeId();
        const bool was_built_under = host.record.born + arrival_ticks >= now && !is_new_piece && !host.record.stray;
        if (&host == &group || host.record.debris || !(is_arriving || was_built_under)) continue;
        if (host.get<Stowage>().stowed_on != group.record.id && is_carried_by(world, group, host)) {
            stowed_on = id;
            return;
        }
    }
}

}  // namespace

bool resists(const World& world, VolumeId group, VolumeId pusher) {
    const Group& pushed = world.groups.at(group);
    const Group& other = world.groups.at(pusher);
    const Keeping keeping = keeping_of(world, pushed);
    if (!keeping.keeper || pushed.get<Stowage>().stowed_on == pusher) return false;
    if (pushed.record.debris && !other.record.debris) return false;
    const std::string& keeper = *keeping.keeper;
    const bool is_in_harbour = keeping.landowner && trusts(world, *keeping.landowner, keeper);
    const auto stands_against = [&](const std::string& name) {
        return !yields_to(world, keeping, name) && (is_in_harbour || !are_fighting(world, keeper, name));
    };
    if (const std::string handler = handler_of(world, other); !handler.empty()) {
        return !permits(world, keeper, handler) && stands_against(handler);
    }
    if (const std::string* other_keeper = keeping_of(world, other).keeper) return stands_against(*other_keeper);

    // Anyone can push what is not kept, so it counts only where nobody would do that to get at this one.
    const std::string& owner = other.record.ownership.owner;
    if (!owner.empty() && stands_against(owner)) return true;
    const Company company = company_near(world, keeper, pushed.grid.world_bounds());
    return company.strangers || (owner.empty() && !company.crew);
}

bool may_nudge(const World& world, const Actor* player, Group& group, Vec3 direction) {
    const Keeping keeping = keeping_of(world, group);
    if (!keeping.keeper || (player && (player->is_operator || yields_to(world, keeping, player->record.name)))) {
        group.get<Stowage>().nudged_from.reset();
        return true;
    }
    if (!group.get<Stowage>().nudged_from) group.get<Stowage>().nudged_from = group.center();
    // Where it would be in a few seconds counts, since a hull glides on.
    constexpr double gliding_seconds = 2.0;
    const Vec3 gone =
        (group.center() - *group.get<Stowage>().nudged_from + group.record.velocity.linear * gliding_seconds) *
        Vec3(1.0, 0.0, 1.0);
    return glm::length(gone) < nudge_reach || glm::dot(gone, direction) < -0.5 * glm::length(gone);
}

void prepare_shoving(World& world) {
    if (world.players.empty()) return;
    note_present_players(world);
    for (const VolumeId id : world.moved) {
        Group* group = world.find_group(id);
        if (group && group->record.ownership.claimed && !group->record.debris) watch_stowage(world, *group);
    }
    world.space.set_contact_rule([&world](VolumeId group, VolumeId pusher) { return resists(world, group, pusher); });
}

}  // namespace unmoor
