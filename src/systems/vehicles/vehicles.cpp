#include "systems/vehicles/vehicles.hpp"

#include "model/helm_marks.hpp"
#include "systems/hulls/state.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/centres.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/cranes.hpp"
#include "systems/vehicles/flight.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/hauling.hpp"
#include "systems/vehicles/helm_signals.hpp"
#include "systems/vehicles/part_rules.hpp"
#include "systems/vehicles/parts.hpp"
#include "systems/vehicles/seats.hpp"
#include "systems/vehicles/thrust.hpp"
#include "systems/vehicles/untended_sails.hpp"
#include "systems/vehicles/wired_parts.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/joints.hpp"
#include "world/moments.hpp"

namespace unmoor {
namespace {

/// How far the controls move in a tick.
constexpr float control_step = 0.15F;
/// A driver's orders lapse after so many ticks with none.
constexpr u64 order_ticks = 20;
/// Under this speed (m/s) an empty vehicle has parked.
constexpr double parked_speed = 0.2;

void follow(float& control, float order) {
    control += std::clamp(order - control, -control_step, control_step);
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
                if (auto* craft = world.groups.at(end.volume).find<Craft>()) {
                    craft->towed_toward = {ahead.center(), ahead.record.velocity.linear};
                }
            }
        }
    }
}

/// Gives a vehicle the orders of an actor who is at its controls, and keeps it awake while anyone is seated.
void take_orders_of(World& world, Actor& actor) {
    if (!actor.active() || !review_seat(world, actor)) return;
    Group& group = world.groups.at(actor.record.footing.frame);
    world.space.wake(group.body);
    auto* craft = group.find<Craft>();
    if (!craft || craft->orders || !actor.seating.value_or(Seating()).drives) return;
    craft->orders = world.record.tick <= actor.ordered_at + order_ticks ? actor.orders : DriverInput();
    group.holder = actor.agent().player;
    group.held_at = world.record.tick;
    if (craft->has(vehicle_part::wheel)) tow_behind(world, group);
    const bool is_crane = !craft->bears_itself() && !group.get<HullState>().afloat;
    if (is_crane && actor.orders.up > 0.0F && group.get<Steering>().controls.up <= 0.0F) {
        toggle_winches(world, group, actor);
    }
}

void take_orders(World& world) {
    for (Actor& player : world.online_players()) {
        take_orders_of(world, player);
        // A helm that paused while its crew was offline takes up its course again.
        const Group* deck = std::as_const(world).find_group(player.record.footing.frame);
        if (!deck || !deck->record.asleep) continue;
        if (const auto& setting = deck->get<HelmSetting>();
            setting.is_set && setting.evasion == Evasion::none && is_crew_of(world, *deck, player)) {
            world.space.wake(deck->body);
        }
    }
    std::vector<ActorId> crew;
    for (const auto& [frame, id] : world.riders) {
        if (raw(id) < player_id_base && std::as_const(world.entities).at(id).record.seat) crew.push_back(id);
    }
    for (const ActorId id : crew) take_orders_of(world, world.entities.at(id));
}

/// One tick of an awake group's parts. Returns what they do to it.
physics::Load run_craft(World& world, Group& group) {
    if (!group.find<Craft>()) return {};
    Craft& craft = *group.find<Craft>();
    craft.power_share = 1.0;
    if (craft.haul) {
        craft.orders.reset();
        return run_haul(world, group);
    }
    const bool has_driver = craft.orders.has_value();
    craft.orders = orders_for(world, group, craft);
    if (craft.orders && !has_driver && craft.has(vehicle_part::wheel)) tow_behind(world, group);
    Steering& steering = group.get<Steering>();
    const DriverInput orders = craft.orders.value_or(DriverInput());
    follow(steering.controls.forward, orders.forward);
    follow(steering.controls.right, orders.right);
    follow(steering.controls.up, orders.up);
    steering.under_way |= craft.orders || craft.towed_toward;

    Handling handling(world, group, craft);
    if (group.held || group.record.driven) {
        steering.height.reset();
    } else {
        power_engines(world, handling, craft);
        for (const PartRule& part : world.registry.get<PartRules>().all) {
            if (part.act) part.act(world, handling, steering, craft);
        }
        settle_craft_power(world, handling, group);
    }
    const bool is_still = glm::length(handling.velocity) < parked_speed;
    craft.stalled = is_still && orders.forward != 0.0F ? craft.stalled + 1 : 0;
    // Engines that hold it up go on until it is down.
    const bool is_busy = steering.flooded > 0.0 || (steering.stance > 0.0 && craft.has(vehicle_part::wheel)) ||
                         (craft.lift_share > 0.0 && steering.extra_lift > -1.0 && balloon_lift(group) < handling.mass);
    const DriverInput& controls = steering.controls;
    if (!craft.orders && !craft.towed_toward && is_still && !is_busy && controls.forward == 0.0F &&
        controls.right == 0.0F && controls.up == 0.0F) {
        steering.under_way = false;
    }
    if (steering.under_way) group.record.calm_ticks = 0;
    craft.orders.reset();
    craft.towed_toward.reset();
    return handling.load;
}

void describe_vehicle(const World& /*world*/, GroupFacts& facts) {
    // On its springs, a vehicle may stand this far (m) over the ground.
    constexpr double wheel_clearance = 0.9;
    const auto* craft = facts.group.find<Craft>();
    if (!craft) return;
    facts.is_vehicle = true;
    facts.has_helm = craft->has(vehicle_part::helm);
    facts.has_seat = craft->has(vehicle_part::seat);
    facts.bears_itself = craft->bears_itself();
    if (craft->has(vehicle_part::wheel)) facts.clearance = wheel_clearance;
}

void empty_seats(World& world, const MooringBegun& event) {
    const VolumeId id = event.group.record.id;
    for (const auto& [name, away] : std::as_const(world).players) {
        if (away.record.footing.frame == id && away.record.seat) leave_seat(world, world.players.at(name));
    }
    for (const ActorId rider : riders_of(world, id)) {
        if (Actor& actor = *world.find_actor(rider); actor.record.seat) leave_seat(world, actor);
    }
}

}  // namespace

double balloon_lift(const Group& group) {
    return group.find<Craft>() ? group.find<Craft>()->sum(vehicle_part::balloon).total : 0.0;
}

void install_vehicles(Registry& registry) {
    registry.add_component<Steering>();
    registry.add_component<HelmSetting>();
    registry.add_component<HelmMarks>();
    registry.every_tick(Phase::players, "mark_centres", mark_centres);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<HelmMarks>(); });
    registry.add_component<FlightState>();
    registry.add_component<CraftPower>();
    std::vector<PartRule>& parts = registry.get<PartRules>().all;
    std::ranges::copy(base_part_rules(), std::inserter(parts, parts.begin()));
    registry.behaviours[Behaviour("seat")] = {.use = take_seat};
    add_helm_device(registry, Behaviour("seat"));
    install_helm_signals(registry);
    install_wired_parts(registry);
    registry.behaviours[behaviour::gear] = {.arrival = stow_gear};
    registry.every_tick(Phase::control, "take_orders", take_orders);
    registry.every_tick(Phase::control, "update_crafts", update_crafts);
    registry.every_tick(Phase::players, "review_seats", [](World& world) {
        for (Actor& player : world.online_players()) {
            if (player.active()) review_seat(world, player);
        }
    });
    registry.listen<ForceRequest>([](World& world, ForceRequest& request) {
        const physics::Load load = run_craft(world, request.group);
        request.load.force += load.force;
        request.load.torque += load.torque;
    });
    registry.listen<GroupStepped>([](World& world, GroupStepped& event) { show_gear(world, event.group); });
    registry.listen<GroupFacts>(describe_vehicle);

    registry.listen<GroupRestoring>(
        [](World& world, GroupRestoring& event) { find_parts(world, event.group, event.group.grid.bounds()); });
    registry.listen<CellsChanged>([](World& world, CellsChanged& event) {
        if (Group* group = world.find_group(event.volume)) find_parts(world, *group, event.box);
    });
    registry.listen<GroupReshaped>([](World& world, GroupReshaped& event) { find_parts(world, event.group, {}); });
    registry.listen<GroupTeleported>([](World& world, GroupTeleported& event) {
        if (event.group.find<Craft>()) world.get<ChangedCrafts>().groups.insert(event.group.record.id);
    });
    registry.listen<JointChanged>(
        [](World& world, JointChanged& event) { review_wheel_loads(world, event.volumes[1]); });
    registry.listen<GroupReshaped>([](World& world, GroupReshaped& event) {
        for (const JointId id : joints_of(world, event.group.record.id)) {
            review_wheel_loads(world, std::as_const(world.joints.all).at(id).record.ends[1].volume);
        }
    });
    registry.listen<MooringBegun>(empty_seats);
    registry.listen<ActorDied>([](World& world, ActorDied& event) {
        if (event.actor.record.seat) leave_seat(world, event.actor);
    });
    install_sails(registry);
    install_thrust(registry);
}

}  // namespace unmoor
