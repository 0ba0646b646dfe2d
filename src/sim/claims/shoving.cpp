#include "sim/claims/shoving.hpp"

#include "sim/claims/people.hpp"

namespace unmoor {
namespace {

/// Metres from where it was left.
constexpr double nudge_reach = 2.0;
/// m/s by which a group must be the faster, or fall, to have come aboard another by its own motion.
constexpr double boarding_speed = 1.0;

/// Who a group is kept for, and whose land it is on. Either may be null.
struct Keeping {
    const std::string* keeper = nullptr;
    const std::string* landowner = nullptr;
};

Keeping keeping_of(const World& world, const Group& group) {
    const Ownership& ownership = group.record.ownership;
    const Claim* land = claim_at(world, cell_of(group.center()));
    const std::string* landowner = land ? &land->owner : nullptr;
    if (ownership.claimed) return {&ownership.owner, landowner};
    const bool belongs = land && (ownership.owner.empty() || trusts(world, land->owner, ownership.owner));
    return {belongs ? landowner : nullptr, landowner};
}

/// Whether that player may move it as they like: they share it, or it is in the way on their land.
bool yields_to(const World& world, const Keeping& keeping, const std::string& name) {
    return trusts(world, *keeping.keeper, name) || (keeping.landowner && trusts(world, *keeping.landowner, name) &&
                                                    !trusts(world, *keeping.landowner, *keeping.keeper));
}

bool is_inside(const Group& group, const Group& host) {
    return bounds_of(host.grid.bounds()).grown(2.0).contains(host.record.pose.to_grid(group.center()));
}

/// Two claimed groups cannot push each other. One that is dropped into the other's hold would then pin it for good.
void watch_stowaway(World& world, Group& group) {
    if (const Group* host = world.find_group(group.stowed_on); host && is_inside(group, *host)) return;
    group.stowed_on = {};
    const Vec3 velocity = group.record.velocity.linear;
    for (const VolumeId id : world.group_index.near({group.center(), group.center()})) {
        const Group& host = world.groups.at(id);
        if (host.mass.mass <= group.mass.mass || !is_inside(group, host)) continue;
        const bool came_aboard = velocity.y < -boarding_speed ||
                                 glm::length(velocity) > glm::length(host.record.velocity.linear) + boarding_speed;
        if (came_aboard) group.stowed_on = id;
    }
}

}  // namespace

bool resists(const World& world, VolumeId group, VolumeId pusher) {
    const Group& pushed = world.groups.at(group);
    const Group& other = world.groups.at(pusher);
    const Keeping keeping = keeping_of(world, pushed);
    if (!keeping.keeper || pushed.stowed_on == pusher) return false;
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

bool may_nudge(const World& world, const Player* player, Group& group, Vec3 direction) {
    const Keeping keeping = keeping_of(world, group);
    if (!keeping.keeper || (player && (player->overrules || yields_to(world, keeping, player->record.name)))) {
        group.nudged_from.reset();
        return true;
    }
    if (!group.nudged_from) group.nudged_from = group.center();
    // Where it would be in a few seconds counts, since a hull glides on.
    constexpr double gliding_seconds = 2.0;
    const Vec3 gone =
        (group.center() - *group.nudged_from + group.record.velocity.linear * gliding_seconds) * Vec3(1.0, 0.0, 1.0);
    return glm::length(gone) < nudge_reach || glm::dot(gone, direction) < -0.5 * glm::length(gone);
}

void prepare_shoving(World& world) {
    if (world.players.empty()) return;
    note_present_players(world);
    for (const VolumeId id : world.moved) {
        Group* group = world.find_group(id);
        if (!group || !group->record.ownership.claimed || group->record.debris) continue;
        if (group->held_at + 1 >= world.record.tick) group->nudged_from.reset();
        watch_stowaway(world, *group);
    }
    world.space.set_contact_rule([&world](VolumeId group, VolumeId pusher) { return resists(world, group, pusher); });
}

}  // namespace unmoor
