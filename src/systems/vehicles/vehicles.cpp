#include "sim/vehicles/vehicles.hpp"

#include "sim/joints/joints.hpp"
#include "sim/joints/machines.hpp"
#include "sim/vehicles/handling.hpp"
#include "sim/vehicles/hauling.hpp"
#include "sim/vehicles/seats.hpp"

namespace unmoor {
namespace {

/// For each tick: how far the controls move, and how far ballast tanks fill.
constexpr float control_step = 0.15F;
constexpr double flooding_step = 0.0125;
/// A driver's orders lapse after so many ticks with none.
constexpr u64 order_ticks = 20;
/// Under this speed (m/s) an empty vehicle has parked.
constexpr double parked_speed = 0.2;

void follow(float& control, float order) {
    control += std::clamp(order - control, -control_step, control_step);
}

void flood_tanks(Handling& handling, Steering& steering) {
    const Moments& tanks = handling.craft.sum(PartKind::ballast);
    const double order = handling.manned && handling.group.afloat ? -handling.controls.up : -1.0;
    steering.flooded = std::clamp(steering.flooded + order * flooding_step, 0.0, tanks.total > 0.0 ? 1.0 : 0.0);
    if (steering.flooded > 0.0) {
        handling.push({0.0, -tanks.total * steering.flooded * handling.world.gravity(), 0.0}, GridPos(tanks.center()));
    }
}

/// Tells all that is joined to a driven craft, however indirectly, that it is being towed.
void tow_behind(World& world, const Group& leader) {
    std::vector<VolumeId> train{leader.record.id};
    std::set<VolumeId> reached{leader.record.id, VolumeId::world};
    for (size_t next = 0; next < train.size(); ++next) {
        const Group& ahead = world.groups.at(train[next]);
        for (const JointId joint : joints_of(world, train[next])) {
            for (const JointEnd& end : world.joints.all.at(joint).record.ends) {
                if (!reached.insert(end.volume).second) continue;
                train.push_back(end.volume);
                if (std::optional<Craft>& craft = world.groups.at(end.volume).craft) {
                    craft->towed_toward = {ahead.center(), ahead.record.velocity.linear};
                }
            }
        }
    }
}

}  // namespace

void take_orders(World& world) {
    for (auto& [name, player] : world.players) {
        if (!player.active() || !review_seat(world, player)) continue;
        Group& group = world.groups.at(player.record.footing.frame);
        world.space.wake(group.body);
        if (!group.craft || group.craft->orders || !player.seating.value_or(Seating()).drives) continue;
        group.craft->orders = world.record.tick <= player.ordered_at + order_ticks ? player.orders : Orders();
        group.holder = name;
        group.held_at = world.record.tick;
        if (group.craft->has(PartKind::wheel)) tow_behind(world, group);
        const bool is_crane = !group.craft->bears_itself() && !group.afloat;
        if (is_crane && player.orders.up > 0.0F && group.record.steering.controls.up <= 0.0F) {
            toggle_winches(world, group, player);
        }
    }
}

physics::Load run_craft(World& world, Group& group) {
    if (!group.craft) return {};
    Craft& craft = *group.craft;
    if (craft.haul) {
        craft.orders.reset();
        return run_haul(world, group);
    }
    Steering& steering = group.record.steering;
    const Orders orders = craft.orders.value_or(Orders());
    follow(steering.controls.forward, orders.forward);
    follow(steering.controls.right, orders.right);
    follow(steering.controls.up, orders.up);
    steering.under_way |= craft.orders || craft.towed_toward;

    Handling handling(world, group, craft);
    if (group.held || group.record.driven) {
        steering.height.reset();
    } else {
        if (!craft.wheels.wheels.empty()) drive_wheels(world, handling, steering, craft);
        run_engines(handling);
        fill_sails(handling);
        flood_tanks(handling, steering);
        fly(handling);
        hover(handling, steering, craft);
        if (handling.afloat || handling.hovers) make_way(handling);
        if (steering.under_way && !craft.bears_itself() && !group.afloat) {
            work_machinery(world, group, steering.controls);
        }
    }
    const bool is_still = glm::length(handling.velocity) < parked_speed;
    craft.stalled = is_still && orders.forward != 0.0F ? craft.stalled + 1 : 0;
    // Engines that hold it up go on until it is down.
    const bool is_busy = steering.flooded > 0.0 || (steering.stance > 0.0 && craft.has(PartKind::wheel)) ||
                         (craft.lift_share > 0.0 && steering.extra_lift > -1.0 && balloon_lift(group) < handling.mass);
    const Orders& controls = steering.controls;
    if (!craft.orders && !craft.towed_toward && is_still && !is_busy && controls.forward == 0.0F &&
        controls.right == 0.0F && controls.up == 0.0F) {
        steering.under_way = false;
    }
    if (steering.under_way) group.record.calm_ticks = 0;
    craft.orders.reset();
    craft.towed_toward.reset();
    return handling.load;
}

double balloon_lift(const Group& group) {
    return group.craft ? group.craft->sum(PartKind::balloon).total : 0.0;
}

}  // namespace unmoor
