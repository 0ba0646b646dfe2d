#include <numbers>
#include "systems/devices/wires.hpp"
#include "systems/hulls/state.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/cranes.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/hauling.hpp"
#include "systems/vehicles/part_queries.hpp"
#include "systems/vehicles/sails.hpp"
#include "systems/vehicles/steerage.hpp"
#include "systems/vehicles/thrust.hpp"
#include "systems/vehicles/vehicles.hpp"
#include "systems/vehicles/wired_parts.hpp"
#include "systems/weather/weather.hpp"
#include "world/joints.hpp"
#include "world/moments.hpp"
#include "world/world.hpp"

namespace unmoor {
namespace {

/// It has not answered its controls for so many ticks.
constexpr int stalling_ticks = 30;
constexpr const char* aground_advice = "It is aground: open the helm and choose Launch. To go by land it needs wheels";

/// Each of these is empty if it finds nothing wrong.
std::string trouble_with_joints(const Handling& handling) {
    for (const JointId id : joints_of(handling.world, handling.group.record.id)) {
        const JointRecord& joint = handling.world.joints.all.at(id).record;
        if (joint.role == JointRole::anchor) return "The anchor is down: right-click it";
        if (joint.ends[0].volume == VolumeId::world || joint.ends[1].volume == VolumeId::world) {
            return "A joint holds it to the ground";
        }
    }
    return "";
}

std::string trouble_with_wheels(const Handling& handling) {
    const Craft& craft = handling.craft;
    if (!craft.has(vehicle_part::wheel) || handling.afloat || handling.hovers || glm::length(handling.velocity) > 1.0) {
        return "";
    }
    if (handling.up.y < 0.5) return "It has turned over: steer to rock it back";
    // Two wheels in line balance on their wide tyres.
    if (craft.of(vehicle_part::wheel).size() < (handling.up.y > 0.99 ? 2U : 3U)) {
        return "It needs three wheels at least";
    }
    if (!handling.on_wheels && !handling.group.record.asleep) return "Its wheels do not reach the ground";
    const Moments& wheels = craft.sum(vehicle_part::wheel);
    const Vec3 off = handling.group.record.pose.rotation * (handling.group.mass.center.xyz - wheels.center());
    for (const Vec3 along : {handling.ahead, handling.right}) {
        if (std::abs(glm::dot(off, along)) > handling.spread_of(wheels, along) - 0.5) {
            return "Its weight is not between its wheels";
        }
    }
    return wheels.total < 0.2 * handling.weight ? "It is too heavy for so few wheels" : "";
}

bool is_joined_to_means(const Handling& handling) {
    const World& world = handling.world;
    return std::ranges::any_of(joints_of(world, handling.group.record.id), [&](JointId joint) {
        return std::ranges::any_of(world.joints.all.at(joint).record.ends, [&](const JointEnd& end) {
            const auto group = world.groups.find(end.volume);
            return group != world.groups.end() && group->second.find<Craft>() &&
                   group->second.find<Craft>()->bears_itself();
        });
    });
}

/// Such a group may be a console, which is not meant to go anywhere.
bool has_wired_controls(const Handling& handling) {
    const auto is_wired = [&](const VehiclePart& part) {
        return !wired_outputs_of(handling.group.grid, part.cell).empty();
    };
    return std::ranges::any_of(handling.craft.of(vehicle_part::helm), is_wired) ||
           std::ranges::any_of(handling.craft.of(vehicle_part::seat), is_wired);
}

/// m³.
double fluid_aboard(const Group& group) {
    double volume = 0.0;
    for (const Pool& pool : group.grid.hold.pools) volume += pool ? pool.volume : 0.0;
    return volume;
}

bool has_sunk(const Handling& handling) {
    const WorldBounds bounds = handling.group.grid.world_bounds();
    const Cell over = cell_of(bounds.center() + Vec3(0.0, bounds.half_size().y + 0.5, 0.0));
    return !handling.afloat && is_in_fluid(handling.group) && handling.world.terrain.fluid(over);
}

std::string trouble_at_sea(const Handling& handling) {
    const Craft& craft = handling.craft;
    if (has_sunk(handling) && !craft.bears_itself()) return "It has sunk: it weighs more than its hull can float";
    if (handling.afloat && handling.up.y < 0.5) return "It has capsized: make it wider, or its top lighter";
    if (craft.has(vehicle_part::wired_engine)) return "";
    if (!handling.afloat) {
        const bool has_means = craft.bears_itself() || lift_of(handling.world, craft, true).total > 0.0 ||
                               handling.speed > 1.0 || air_thrust_of(handling).newtons > 0.0 ||
                               has_upright_thrust(craft);
        if (has_means || has_wired_controls(handling)) return "";
        if (is_joined_to_means(handling)) {
            return "Wheels, wings and balloons on a joined build do not answer here: build them on";
        }
        return is_aground(handling.world, handling.group) ? aground_advice
                                                          : "It is aground: it needs water, wheels, wings or balloons";
    }
    if (is_aground(handling.world, handling.group)) return aground_advice;
    if (std::string trouble = trouble_with_tanks(handling); !trouble.empty()) return trouble;
    const auto is_wet = [&](const VehiclePart& part) { return handling.is_wet(part.cell); };
    if (craft.has(vehicle_part::propeller)) {
        return std::ranges::any_of(craft.of(vehicle_part::propeller), is_wet) ? ""
                                                                              : "Its propellers are out of the water";
    }
    if (craft.has(vehicle_part::air_propeller) || craft.has(vehicle_part::thruster)) return "";
    if (craft.has(vehicle_part::thrust) && !has_sails(handling)) return trouble_with_thrust(handling);
    if (!has_sails(handling)) return "With only a helm it is slow: add sails or a propeller";
    return trouble_with_sails(handling);
}

std::string readings_of(const Handling& handling) {
    const Craft& craft = handling.craft;
    const Steering& steering = handling.group.get<Steering>();
    std::string lines;
    if (handling.on_wheels) lines += handling.speed < -0.5 ? "Reverse\n" : text("Gear {}\n", steering.gear + 1);
    if (craft.has(vehicle_part::wing) && (handling.on_wheels || handling.afloat)) {
        lines += text("Takes off at {:.0f} m/s\n", std::ceil(take_off_speed(handling)));
    }
    lines += flight_readings(handling);
    lines += power_readings(handling);
    if (craft.has(vehicle_part::balloon)) {
        lines += text("Lift {:.0f} t for {:.0f} t\n", balloon_lift(handling.group) / 1000.0, handling.mass / 1000.0);
    }
    if (craft.has(vehicle_part::ballast) && handling.group.get<HullState>().afloat) {
        lines += text("Tanks {:.0f}% full\n", steering.flooded * 100.0);
    }
    if (const double aboard = fluid_aboard(handling.group); handling.afloat && aboard >= 1.0) {
        lines += text("Flooded with {:.0f} m³\n", aboard);
    }
    if (has_sails(handling)) {
        constexpr std::array sides{"ahead",  "ahead, right", "the right", "behind, right",
                                   "behind", "behind, left", "the left",  "ahead, left"};
        const Vec3 wind = wind_of(handling.world);
        const double bearing = std::atan2(-glm::dot(wind, handling.right), -glm::dot(wind, handling.ahead));
        lines += text("Wind {:.0f} m/s from {}\n", glm::length(wind),
                      sides[std::lround(bearing * 4.0 / std::numbers::pi + 8.0) % 8]);
    }
    if (!steering.is_assisted) lines += "Pilot's help off\n";
    lines += describe_setting(handling.group);
    return std::string(trimmed(lines));
}

}  // namespace

Gauges gauges_of(const World& world, const Group& group) {
    Gauges gauges{static_cast<float>(std::round(glm::length(group.record.velocity.linear) * 10.0) / 10.0),
                  static_cast<float>(std::round(group.center().xyz.y))};
    if (!group.find<Craft>() || world.ask(GaugesQuery{group, gauges}).is_answered) return gauges;
    const Craft& craft = *group.find<Craft>();
    const Handling handling(world, group, craft);
    gauges.readings = readings_of(handling);
    if (!craft.bears_itself() && !group.get<HullState>().afloat && has_machinery(world, group)) {
        gauges.keys = craft.has(vehicle_part::winch)
                          ? "{left} {right} turn; {forward} {back} winch; {jump} takes hold or lets go"
                          : "{left} {right} turn";
        gauges.trouble = trouble_with_power(handling);
        return gauges;
    }
    const bool climbs = can_climb(world, craft);
    gauges.keys = text("{{forward}} {{back}} drive; {{left}} {{right}} steer{}", climbs ? "; {jump} up; {sprint} down"
                                                                                 : craft.has(vehicle_part::wheel)
                                                                                     ? "; {jump} brakes"
                                                                                     : "");
    gauges.keys += group.get<HelmSetting>().is_set ? "; {hold} lets go" : "; {hold} holds";
    if (craft.haul) gauges.trouble = "It is being hauled to the water";
    if (group.record.driven || group.held) gauges.trouble = "Something else is moving it";
    if (const HelmSetting& helm = group.get<HelmSetting>(); helm.is_set && helm.evasion != Evasion::none) {
        gauges.trouble = "Land ahead: steer away from it";
    }
    for (const auto find : {trouble_with_joints, trouble_with_power, trouble_with_wheels, trouble_with_flight}) {
        if (gauges.trouble.empty()) gauges.trouble = find(handling);
    }
    if (gauges.trouble.empty() && craft.stalled > stalling_ticks && (handling.afloat || craft.bears_itself()) &&
        !is_aground(world, group)) {
        gauges.trouble = "Something is in its way, or under it";
    }
    // One that has slept since it was loaded has yet to find out whether it floats.
    if (gauges.trouble.empty() && (group.get<HullState>().afloat || !is_in_fluid(group))) {
        gauges.trouble = trouble_at_sea(handling);
    }
    return gauges;
}

}  // namespace unmoor
