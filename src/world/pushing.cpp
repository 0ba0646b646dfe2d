#include "world/pushing.hpp"

#include "world/events.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

void push(World& world, Group& group, WorldPos feet, Vec3 direction, double share) {
    const double impulse = group.kind->push_impulse(group, share);
    if (impulse > 0.0) apply_impulse(world, group, direction * impulse, feet);
}

}  // namespace

double mass_of(const CreatureType& type) {
    constexpr double player_volume = player_rules.width * player_rules.width * player_rules.height;
    return std::clamp(push_rules.player_mass * type.width * type.width * type.height / player_volume,
                      push_rules.least_mass, push_rules.most_mass);
}

void push_group(World& world, Actor& player, VolumeId id, GridPos feet, Vec3 direction) {
    Group* group = world.find_group(id);
    if (!group || !player.active() || player.record.footing.frame == id || player.pushed_at == world.record.tick) {
        return;
    }
    player.pushed_at = world.record.tick;
    if (!world.emit(PushRequest{player, *group, direction}).is_refused) {
        push(world, *group, group->record.pose.to_world(feet), direction, 1.0);
    }
}

void land_on_group(World& world, const Footing& footing, double mass, double speed) {
    Group* group = speed > push_rules.least_landing_speed ? world.find_group(footing.frame) : nullptr;
    if (!group || group->kind->landing_share <= 0.0) return;
    const double impulse = mass * std::min(speed, push_rules.most_landing_speed) * group->kind->landing_share;
    apply_impulse(world, *group, {0.0, -impulse, 0.0}, world.position_of(footing));
}

void pass_on_footfall(World& world, const Actor& entity, const WalkerEvents& footfall) {
    const Footing& footing = entity.record.footing;
    const double mass = mass_of((*world.content)[entity.record.kind]);
    land_on_group(world, footing, mass, footfall.landing_speed);
    if (!footfall.push) return;
    Group* group = world.find_group(footfall.push->solid);
    if (group && !world.emit(PushRequest{entity, *group, footfall.push->direction}).is_refused) {
        push(world, *group, world.position_of(footing), footfall.push->direction,
             push_rules.creature_share * mass / push_rules.player_mass);
    }
}

}  // namespace unmoor
