#include "systems/hulls/state.hpp"
#include "systems/vehicles/airframe.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/pilot.hpp"

namespace unmoor {
namespace {

/// A plane needs so much more than its speed for taking off, to get there in good time and to climb.
constexpr double spare_speed = 1.0 / 0.9;

/// Such as "2.5 m ahead of": where the middle of some parts lies from the centre of mass, across it or along it.
std::string offset_in_words(const Handling& handling, const Moments& parts, bool across) {
    const double off = glm::dot(handling.arm_to(GridPos(parts.center())), across ? handling.right : handling.ahead);
    const char* way = across ? (off > 0.0 ? "right of" : "left of") : (off > 0.0 ? "ahead of" : "behind");
    return text("{:.1f} m {}", std::abs(off), way);
}

/// The same, whichever way it is further.
std::string offset_in_words(const Handling& handling, const Moments& parts) {
    const Vec3 arm = handling.arm_to(GridPos(parts.center()));
    return offset_in_words(handling, parts,
                           std::abs(glm::dot(arm, handling.right)) > std::abs(glm::dot(arm, handling.ahead)));
}

std::string trouble_with_wings(const Handling& handling) {
    const Craft& craft = handling.craft;
    const Airframe& frame = airframe_of(handling.group, craft);
    const double top = top_air_speed(handling);
    if (top == 0.0) return "Its wings need an air propeller or a thruster that pushes ahead, or more of them";
    if (spare_speed * flying_speed(handling, 1.0) >= top) {
        return text("Too heavy to fly: it needs {:.0f} m/s, and makes {:.0f}. Add wings or engines",
                    spare_speed * take_off_speed(handling), top);
    }
    // Wings spill past their greatest load, so no speed makes up for too small a share.
    const double unborne = handling.weight - lift_of(handling.world, craft, false).total;
    const auto is_enough = [&](double share) {
        const double most = share * wing_rules.most_load * physics::standard_gravity * handling.mass;
        return most > 1.2 * unborne && spare_speed * flying_speed(handling, share) < top;
    };
    const Moments& wings = craft.sum(vehicle_part::wing);
    if (!is_enough(frame.share_without_roll)) {
        return text("Its wings are one-sided: they lift {} its weight", offset_in_words(handling, wings, true));
    }
    if (!is_enough(frame.trimmed_share)) {
        return text("Its wings lift {} its weight: move them, or add wings at the other end",
                    offset_in_words(handling, wings, false));
    }
    if (handling.group.get<HullState>().afloat) {
        const auto is_wet = [&](const VehiclePart& part) { return handling.is_wet(part.cell); };
        if (!craft.has(vehicle_part::thruster) && !craft.has(vehicle_part::thrust) &&
            std::ranges::all_of(craft.of(vehicle_part::air_propeller), is_wet)) {
            return "Its air propellers are in the water: mount them higher";
        }
        // The sine of 17°.
        constexpr double dug_in = 0.3;
        if (handling.ahead.y < -dug_in) {
            return "Its nose digs into the water: mount its engines lower, or add floats ahead";
        }
        // Under this m/s² it has all the speed that it will get.
        constexpr double spent = 0.05;
        const double gain = handling.speed - glm::dot(handling.group.earlier_velocity.linear, handling.ahead);
        const bool is_held = handling.controls.forward == 1.0F && handling.controls.up == 1.0F &&
                             handling.speed > 1.0 && handling.speed < take_off_speed(handling) &&
                             std::abs(gain) < spent * tick_seconds;
        return is_held ? text("The water holds it to {:.0f} m/s: add engines or wings, or make its hull slimmer",
                              handling.speed)
                       : "";
    }
    return craft.has(vehicle_part::wheel) || handling.speed > 2.0 ? "" : "It needs wheels or water to take off from";
}

}  // namespace

std::string trouble_with_flight(const Handling& handling) {
    const Craft& craft = handling.craft;
    const Moments lift = lift_of(handling.world, craft, true);
    if (craft.has(vehicle_part::wing) && lift.total < handling.weight) return trouble_with_wings(handling);
    if (lift.total <= 0.0) return "";
    if (lift.total <= handling.weight) {
        const double each = craft.has(vehicle_part::balloon)
                                ? craft.of(vehicle_part::balloon)[0].strength * handling.world.gravity()
                                : 0.0;
        return text("Too heavy to rise: it weighs {:.1f} t, and can lift {:.1f} t{}", handling.mass / 1000.0,
                    lift.total / handling.weight * handling.mass / 1000.0,
                    each > 0.0 ? text(". Balloons to add: {}",
                                      static_cast<int>((1.1 * handling.weight - lift.total) / each) + 1)
                               : "");
    }
    if (is_helicopter(handling)) {
        const double level = level_rotor_lift(handling) + lift_of(handling.world, craft, false).total;
        return level >= handling.weight ? ""
                                        : text("Its lift is off centre, {} its weight: move what lifts it over that",
                                               offset_in_words(handling, lift));
    }
    if (handling.up.y < 0.97) return "It tilts: move what lifts it over its weight";
    const bool is_lopsided =
        !craft.has(vehicle_part::rudder) && lopsided_torque(handling) > 2.0 * most_nudging_torque(handling);
    return is_lopsided ? "Its engines are all on one side, and are held back: add one opposite, or a rudder" : "";
}

std::string flight_readings(const Handling& handling) {
    std::string lines;
    if (is_helicopter(handling)) {
        const double lift = lift_of(handling.world, handling.craft, true).total;
        lines += text("Helicopter: lift {:.1f} t for {:.1f} t\n", lift / handling.weight * handling.mass / 1000.0,
                      handling.mass / 1000.0);
    }
    return lines;
}

}  // namespace unmoor
