#include "systems/vehicles/autopilot.hpp"

#include <numbers>
#include "systems/hulls/state.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/lookout.hpp"
#include "systems/vehicles/thrust.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor {

namespace {

struct AutopilotRules {
    /// The steering for each radian off course. A hull or a wing answers late, so it steers for where its turn will
    /// have brought it in `heading_lead` seconds. Wheels answer at once.
    double heading_gain = 3.0;
    double heading_lead = 2.0;
    double wheeled_heading_gain = 1.5;
    /// The same for each metre off its height.
    double height_gain = 0.3;
    double height_lead = 1.0;
    /// A driver's key moves the set throttle by this much in a tick.
    float throttle_step = 0.025F;
    /// A jump may take a player out of the ship's frame for a moment, so they count as aboard for this many ticks more.
    u32 grace_ticks = 20;
    u64 lookout_ticks = 5;
    /// Under this speed (m/s) it has stopped.
    double stopped_speed = 0.4;
    /// Having braked for land, it goes on only with so many metres to spare.
    double spare_range = 12.0;
    /// The slope at which a plane can be counted on to climb.
    double climb_slope = 0.2;
    /// It also looks the way that it drifts, if the cosine of the angle between that and its course is less than this.
    double drift_cosine = 0.995;
};
constexpr AutopilotRules autopilot_rules;
constexpr double whole_turn = 2.0 * std::numbers::pi;

Result<Group*> craft_driven_by(World& world, const Actor& driver) {
    Group* group = world.find_group(driver.record.footing.frame);
    if (!group || !group->find<Craft>() || !driver.seating.value_or(Seating()).drives) {
        return fail("take a helm or a driver's seat first");
    }
    return group;
}

/// Whether a player of its crew stands on it, or on something that lies within its bounds.
bool has_player_aboard(World& world, const Group& group) {
    return std::ranges::any_of(actors_near(world, group.grid.world_bounds().grown(2.0)), [&](const Actor* actor) {
        return actor->is_player() && actor->active() && actor->record.footing.frame != VolumeId::world &&
               is_crew_of(world, group, *actor);
    });
}

/// Whether a setting that needs a player aboard has one. It is dropped once the last has gone overboard or ashore, and
/// only paused while one is offline aboard.
bool is_attended(World& world, Group& group, HelmSetting& setting) {
    if (setting.setter.empty()) return true;
    if (has_player_aboard(world, group)) {
        setting.ticks_unattended = 0;
        return true;
    }
    const bool will_return = std::ranges::any_of(std::as_const(world.players), [&](const auto& entry) {
        return !entry.second.online() && entry.second.record.footing.frame == group.record.id &&
               is_crew_of(world, group, entry.second);
    });
    if (will_return) return false;
    if (++setting.ticks_unattended <= autopilot_rules.grace_ticks) return true;
    if (const Actor* setter = world.find_player(setting.setter); setter && setter->online()) {
        tell(world, *setter, "Nobody is aboard, so the helm lets go");
    }
    setting = {};
    return false;
}

void adjust_setting(const Handling& handling, const DriverInput& input, HelmSetting& setting) {
    const Group& group = handling.group;
    float& throttle = setting.controls.forward;
    throttle = std::clamp(throttle + input.forward * autopilot_rules.throttle_step, -1.0F, 1.0F);
    if (input.right != 0.0F) setting.heading = compass_heading(group, handling.craft) - group.record.velocity.spin.y;
    if (input.up != 0.0F && can_climb(handling.world, handling.craft)) {
        setting.height = group.center().xyz.y + handling.velocity.y;
    }
    setting.halt_range = 0.0;
    setting.evasion = Evasion::none;
}

DriverInput follow_setting(const Handling& handling, const HelmSetting& setting) {
    const AutopilotRules& rules = autopilot_rules;
    const auto limited = [](double order) { return static_cast<float>(std::clamp(order, -1.0, 1.0)); };
    DriverInput orders = setting.controls;
    if (setting.heading) {
        const double off =
            std::remainder(*setting.heading - compass_heading(handling.group, handling.craft), whole_turn);
        orders.right =
            limited(handling.on_wheels
                        ? rules.wheeled_heading_gain * (handling.speed < 0.0 ? -off : off)
                        : rules.heading_gain * (off + rules.heading_lead * handling.group.record.velocity.spin.y));
    }
    if (setting.height && can_climb(handling.world, handling.craft)) {
        orders.up = limited(rules.height_gain * (*setting.height - handling.group.center().xyz.y -
                                                 rules.height_lead * handling.velocity.y));
    }
    return orders;
}

bool is_flying(const Handling& handling) {
    return handling.craft.has(vehicle_part::wing) && !handling.hovers && !handling.on_wheels && !handling.afloat;
}

/// Along its course, or the way that it drifts if that is less.
std::optional<double> clear_way_of(const Handling& handling, Vec3 course, double range) {
    const std::optional<double> ahead = distance_to_land(handling, course, range);
    const Vec3 drift = handling.velocity * Vec3(1, 0, 1);
    const double speed = glm::length(drift);
    if (handling.on_wheels || speed < autopilot_rules.stopped_speed ||
        glm::dot(drift, course) > autopilot_rules.drift_cosine * speed * glm::length(course)) {
        return ahead;
    }
    const std::optional<double> aside = distance_to_land(handling, drift, ahead.value_or(range));
    return aside ? aside : ahead;
}

void keep_lookout(World& world, const Handling& handling, HelmSetting& setting) {
    const AutopilotRules& rules = autopilot_rules;
    if (world.record.tick % rules.lookout_ticks != 0) return;
    const double needed = stopping_range(handling) + (setting.evasion == Evasion::none ? 0.0 : rules.spare_range);
    const double range = std::max(setting.halt_range, needed);
    const Vec3 course = handling.ahead * Vec3(1, 0, 1) * double{glm::sign(setting.controls.forward)};
    const std::optional<double> clear =
        setting.controls.forward != 0.0F ? clear_way_of(handling, course, range) : std::nullopt;
    setting.evasion = clear && *clear <= needed ? Evasion::brake_or_climb : Evasion::none;
    if (clear && is_flying(handling) && distance_to_land(handling, course + Vec3(0, rules.climb_slope, 0), range)) {
        setting.evasion = Evasion::turn;
    }
    if (std::exchange(setting.halt_range, clear ? range : 0.0) > 0.0 || !clear) return;
    for (const ActorId id : riders_of(world, handling.group.record.id)) {
        if (const Actor& rider = *world.find_actor(id); rider.is_player()) tell(world, rider, "Land ahead!");
    }
}

/// What it does about land ahead. None if it has stopped, and may as well park.
std::optional<DriverInput> avoid_land(const Handling& handling, const HelmSetting& setting, DriverInput orders) {
    if (is_flying(handling)) {
        return DriverInput{orders.forward, setting.evasion == Evasion::turn ? 1.0F : orders.right, 1.0F};
    }
    const float way = orders.forward > 0.0F ? 1.0F : -1.0F;
    orders.forward = handling.speed * way > autopilot_rules.stopped_speed ? -way : 0.0F;
    const bool is_done =
        orders.forward == 0.0F && std::abs(orders.right) < 0.1F && !setting.height && orders.up == 0.0F;
    return is_done ? std::nullopt : std::optional(orders);
}

}  // namespace

double compass_heading(const Group& group, const Craft& craft) {
    const Vec3 ahead = group.record.pose.rotation * Vec3(offset_of(craft.ahead));
    return std::fmod(std::atan2(ahead.x, -ahead.z) + whole_turn, whole_turn);
}

bool can_climb(const World& world, const Craft& craft) {
    return craft.has(vehicle_part::wing) || craft.has(vehicle_part::ballast) ||
           lift_of(world, craft, true).total > 0.0 || has_upright_thrust(craft);
}

bool is_crew_of(const World& world, const Group& group, const Actor& player) {
    return may_change(world, player.agent(), group.record.id, group.grid.bounds().min);
}

void set_helm(World& world, Group& group, HelmSetting setting) {
    setting.ticks_unattended = 0;
    // A script may set the helm again and again, and the land that has been seen is still there.
    const HelmSetting& old = group.get<HelmSetting>();
    const bool goes_on = setting.controls.forward * old.controls.forward > 0.0F;
    setting.halt_range = goes_on ? old.halt_range : 0.0;
    setting.evasion = goes_on ? old.evasion : Evasion::none;
    group.get<HelmSetting>() = std::move(setting);
    world.space.wake(group.body);
}

Result<std::string> toggle_helm_hold(World& world, const Actor& driver) {
    UNMOOR_LET(group, craft_driven_by(world, driver));
    if (std::as_const(*group).get<HelmSetting>().is_set) {
        set_helm(world, *group, {});
        return std::string("The helm lets go");
    }
    const Craft& craft = *group->find<Craft>();
    const Handling handling(world, *group, craft);
    HelmSetting setting{.is_set = true,
                        .controls = {driver.orders.forward},
                        .heading = compass_heading(*group, craft),
                        .setter = driver.agent().player};
    if (can_climb(world, craft) && !handling.on_wheels && (!handling.afloat || craft.has(vehicle_part::ballast))) {
        setting.height = group->center().xyz.y;
    }
    set_helm(world, *group, std::move(setting));
    return std::string(driver.orders.forward == 0.0F ? "The helm holds, with no throttle yet: drive to set that"
                                                     : "The helm holds: you can get up and walk about");
}

Result<std::string> toggle_pilots_help(World& world, const Actor& driver) {
    UNMOOR_LET(group, craft_driven_by(world, driver));
    bool& is_on = group->get<Steering>().is_assisted;
    is_on = !is_on;
    return std::string(is_on ? "The pilot's help is on" : "The pilot's help is off: it will loop and roll");
}

std::optional<DriverInput> orders_for(World& world, Group& group, const Craft& craft) {
    auto* setting = group.find<HelmSetting>();
    if (!setting || !setting->is_set) return craft.orders;
    if (!setting->setter.empty() && !craft.has(vehicle_part::helm) && !craft.has(vehicle_part::seat)) *setting = {};
    if (!setting->is_set || !is_attended(world, group, *setting)) return craft.orders;

    const Handling handling(world, group, craft);
    if (const DriverInput input = craft.orders.value_or(DriverInput());
        input.forward != 0.0F || input.right != 0.0F || input.up != 0.0F) {
        adjust_setting(handling, input, *setting);
        const DriverInput held = follow_setting(handling, *setting);
        return DriverInput{held.forward, input.right != 0.0F ? input.right : held.right,
                           input.up != 0.0F ? input.up : held.up};
    }
    // Whoever set it answers for what it runs into.
    if (!setting->setter.empty() && !craft.orders) {
        std::tie(group.holder, group.held_at) = std::pair(setting->setter, world.record.tick);
    }
    keep_lookout(world, handling, *setting);
    const DriverInput orders = follow_setting(handling, *setting);
    return setting->evasion != Evasion::none ? avoid_land(handling, *setting, orders) : orders;
}

DriverInput orders_toward(const World& world, const Group& group, const Craft& craft, WorldPos goal, double throttle) {
    const Vec3 line = goal - group.center();
    const double bearing = std::atan2(line.x, -line.z);
    const Handling handling(world, group, craft);
    // Any faster than this, it would circle the place. A helm alone turns a hull at a little over 0.12 rad/s. Wheels
    // need some way to turn at all, and wings to fly.
    const double off = std::clamp(std::remainder(bearing - compass_heading(group, craft), whole_turn), -1.5, 1.5);
    const double radius = std::hypot(line.x, line.z) / (2.0 * std::abs(std::sin(off)) + 1e-3);
    const double fastest = handling.on_wheels ? std::max(3.0, 0.5 * radius) : 0.12 * radius;
    if (!craft.has(vehicle_part::wing)) throttle = std::clamp(fastest - handling.speed, -throttle, throttle);
    return follow_setting(handling,
                          {.controls = {static_cast<float>(throttle)}, .heading = bearing, .height = goal.xyz.y});
}

std::string describe_setting(const Group& group) {
    const auto& setting = group.get<HelmSetting>();
    if (!setting.is_set) return "";
    std::string line = text("Holds {}%", std::lround(setting.controls.forward * 100.0F));
    if (setting.heading) line += text(", {:03}°", (std::lround(glm::degrees(*setting.heading)) % 360 + 360) % 360);
    if (setting.height) line += text(", {} m", std::lround(*setting.height));
    return line;
}

}  // namespace unmoor
