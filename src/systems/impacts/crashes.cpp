#include "systems/impacts/crashes.hpp"

#include "systems/impacts/movers.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"

namespace unmoor {
namespace {

struct CrashRules {
    /// A change of velocity of up to this many m/s does no harm, and each m/s more costs so many health points.
    double safe_change = 8.0;
    double points_per_speed = 1.0;
    /// The changes of so many ticks add up.
    u64 ticks = 10;
    /// With its rebound, an impact changes a velocity by at most this many times its closing speed. Any more is the
    /// doing of something else, such as a joint to a group that a script drives.
    double most_change = 1.2;
    /// A group may be stopped through whatever lies between it and an impact, such as its own wreckage. So an impact
    /// counts for a group that is this near (m), if the step has changed that group's velocity by this much (m/s).
    double passing_reach = 4.0;
    double passed_change = 2.0;
};
constexpr CrashRules crash_rules;

/// The fastest impact that a group has felt, and the group that it met there, if any.
struct Jolted {
    double speed = 0.0;
    VolumeId other{};
};

std::map<VolumeId, Jolted> jolted_groups(const World& world, std::span<const physics::Impact* const> impacts) {
    std::map<VolumeId, Jolted> jolted;
    std::vector<VolumeId> open;
    for (const physics::Impact* impact : impacts) {
        for (size_t side = 0; side < 2; ++side) {
            if (world.find_group(impact->sides[side].owner)) open.push_back(impact->sides[side].owner);
            while (!open.empty()) {
                const VolumeId id = open.back();
                open.pop_back();
                Jolted& known = jolted[id];
                if (known.speed >= impact->speed) continue;
                known = {impact->speed, impact->sides[1 - side].owner};
                std::ranges::copy(groups_joined_to(world, id), std::back_inserter(open));
            }
        }
    }
    VolumeId last = VolumeId::world;
    for (const auto& [id, rider] : world.riders) {
        const Group* group = std::exchange(last, id) == id ? nullptr : world.find_group(id);
        if (!group || group->moved_at != world.record.tick ||
            glm::length(group->record.velocity.linear - group->earlier_velocity.linear) < crash_rules.passed_change) {
            continue;
        }
        const WorldBounds near = group->grid.world_bounds().grown(crash_rules.passing_reach);
        for (const physics::Impact* impact : impacts) {
            if (near.contains(impact->point)) jolted[id].speed = std::max(jolted[id].speed, impact->speed);
        }
    }
    return jolted;
}

/// The seat of a rider, or the block under its feet.
Cell support_of(const Actor& rider, const Group& group) {
    constexpr double under_feet = 0.05;
    const Vec3 down = glm::conjugate(group.record.pose.rotation) * Vec3(0, -under_feet, 0);
    return rider.record.seat.value_or(cell_of(rider.record.footing.feet + down));
}

/// Whoever handles the other group answers for a crash, or else whoever handles this one, or else the other's owner.
Harm crash_harm(const World& world, const Group& group, const Group* other, double points) {
    Harm harm{points, HarmKind::crash, other ? handler_of(world, *other) : ""};
    harm.agent.player = harm.by.empty() ? handler_of(world, group) : harm.by;
    if (harm.agent.player.empty() && other) harm.agent.player = other->record.ownership.owner;
    return harm;
}

void jolt_rider(World& world, Actor& rider, const Group& group, const Jolted& jolted, const Damage& damage) {
    const CrashRules& rules = crash_rules;
    const GridPos feet = rider.record.footing.feet;
    const Vec3 arm = group.earlier.rotation * (feet - group.mass.center);
    const Vec3 before = group.earlier_velocity.linear + glm::cross(group.earlier_velocity.spin, arm);
    // The same arm for both, or a steady spin would count as a change.
    Vec3 after = group.record.velocity.linear + glm::cross(group.record.velocity.spin, arm);
    if (const StruckBlock* support = damage.find_broken(group.record.id, support_of(rider, group))) {
        after += support->stop;
    }
    const double change = glm::length(after - before);
    if (change == 0.0) return;

    auto& crash = rider.get<Crash>();
    if (world.record.tick >= crash.ends_at) crash = {world.record.tick + rules.ticks, before};
    crash.change += (after - before) * std::min(1.0, rules.most_change * jolted.speed / change);
    // What is pushed at a wall again and again has still been stopped only once.
    const double stopped = std::min(glm::length(crash.change), glm::length(after - crash.first_velocity));
    const double points = (stopped - rules.safe_change) * rules.points_per_speed - crash.points;
    if (points <= 0.0) return;
    // The beginning of a crash gives no immunity from the rest of it.
    if (crash.points > 0.0) rider.record.health.immune_ticks = 0;
    if (hurt(world, rider, crash_harm(world, group, std::as_const(world).find_group(jolted.other), points))) {
        crash.points += points;
    }
}

}  // namespace

void hurt_riders(World& world, std::span<const physics::Impact* const> impacts, const Damage& damage) {
    if (world.riders.empty()) return;
    for (const auto& [id, jolted] : jolted_groups(world, impacts)) {
        const Group& group = std::as_const(world.groups).at(id);
        if (group.record.driven || group.moved_at != world.record.tick) continue;
        for (const ActorId each : riders_of(world, id)) {
            Actor* rider = world.find_actor(each);
            if (rider && rider->active() && role_of(world, *rider) == EntityRole::creature) {
                jolt_rider(world, *rider, group, jolted, damage);
            }
        }
    }
}

}  // namespace unmoor
