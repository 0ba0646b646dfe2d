#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/handling.hpp"
#include "world/moments.hpp"
#include "world/world.hpp"

namespace unmoor {
namespace {

/// Angles in radians.
struct FlightRules {
    double climb = 0.3;
    double dive = 0.2;
    /// With nobody at the controls.
    double glide = 0.12;
    double bank = 0.6;
    /// A wing gives all that it has at this angle to the air.
    double stall = 0.25;
    /// It keeps this many times the speed at which its wings just bear it.
    double margin = 1.15;
    double most_load = 4.0;
    /// Of the lift.
    double drag = 0.06;
    /// Metres that the tail and the ailerons add to the leverage of the wings.
    double leverage = 1.5;
};
constexpr FlightRules flight_rules;

/// Metres and seconds.
struct HoverRules {
    double rise = 4.0;
    double sink = 3.0;
    /// The height that it wants is never further off.
    double lead = 2.0;
    double ceiling = 740.0;
    double stiffness = 1.5;
    double damping = 2.2;
    double learning = 0.4;
    /// For each second, of a fall under balloons that would just bear it.
    double parachute = 0.8;
};
constexpr HoverRules hover_rules;

}  // namespace

Moments lift_of(const World& world, const Craft& craft, bool engines) {
    Moments lift;
    lift.add(craft.sum(vehicle_part::balloon), world.gravity());
    for (const PartKind kind : {vehicle_part::air_propeller, vehicle_part::thruster}) {
        for (const VehiclePart& part : craft.of(kind)) {
            if (engines && is_lifting_engine(part)) lift.add_point(part.strength, center_of(part.cell).xyz);
        }
    }
    return lift;
}

double take_off_speed(const Handling& handling) {
    const double unborne = std::max(0.0, handling.weight - lift_of(handling.world, handling.craft, false).total);
    return flight_rules.margin * std::sqrt(unborne / handling.craft.sum(vehicle_part::wing).total);
}

void fly(Handling& handling) {
    const FlightRules& rules = flight_rules;
    const Moments& wings = handling.craft.sum(vehicle_part::wing);
    const double speed = handling.speed;
    if (wings.total <= 0.0 || speed < 1.0 || handling.hovers) return;
    const Vec3 path = glm::normalize(handling.velocity);
    const double most =
        std::min(wings.total * speed * speed, rules.most_load * handling.mass * physics::standard_gravity);
    const double slope = std::asin(std::clamp(path.y, -1.0, 1.0));
    const double order = handling.controls.up;
    const double asked = !handling.manned ? -rules.glide : order * (order > 0.0 ? rules.climb : rules.dive);
    const double wanted = std::min(
        asked,
        std::clamp(rules.margin * (speed / std::max(take_off_speed(handling), 1.0) - 1.0), -rules.climb, rules.climb));
    const bool is_down = handling.on_wheels || handling.afloat;
    const double needed = is_down && order < 0.1 ? 0.0
                                                 : handling.weight * std::cos(slope) / std::max(handling.up.y, 0.5) +
                                                       handling.mass * speed * 1.2 * (wanted - slope);
    // Its flaps can add or take away as much again as its angle to the air gives.
    const double angle = std::atan2(-glm::dot(handling.velocity, handling.up), speed) / rules.stall;
    const double lift =
        std::clamp(needed, most * std::clamp(angle - 1.0, -1.0, 1.0), most * std::clamp(angle + 1.0, -1.0, 1.0));
    handling.push(
        glm::normalize(handling.up - path * glm::dot(handling.up, path)) * lift - path * (rules.drag * std::abs(lift)),
        GridPos(wings.center()));

    const double slip = glm::dot(handling.velocity, handling.right);
    const double bank = is_down ? 0.0 : handling.controls.right * rules.bank;
    const double pitch = is_down ? 0.0 : (slope + wanted) / 2.0 + 0.05;
    const Vec3 side = glm::normalize(glm::cross(handling.ahead, Vec3(0, 1, 0)) + handling.right * 1e-3);
    const Vec3 heading = glm::cross(Vec3(0, 1, 0), side);
    const double arm = handling.spread_of(wings, handling.ahead) + rules.leverage;
    handling.level(
        (Vec3(0, 1, 0) * std::cos(pitch) - heading * std::sin(pitch)) * std::cos(bank) + side * std::sin(bank),
        most * (handling.spread_of(wings, handling.right) / 2.0 + rules.leverage), most * arm);
    if (is_down) return;
    handling.load.force -= handling.right * std::clamp(2.0 * slip * handling.mass, -most / 2.0, most / 2.0);
    const double turn = handling.world.gravity() * handling.right.y / speed - 1.5 * std::atan2(slip, speed);
    const double most_turn = most * arm + handling.craft.sum(vehicle_part::rudder).total * speed;
    handling.load.torque += handling.up * std::clamp(handling.torque_to_turn(turn), -most_turn, most_turn);
}

void hover(Handling& handling, Steering& steering, Craft& craft) {
    const HoverRules& rules = hover_rules;
    const Moments lifters = lift_of(handling.world, craft, steering.under_way);
    craft.lift_share = 0.0;
    if (lifters.total <= 0.0) {
        steering.height.reset();
        steering.extra_lift = 0.0;
        return;
    }
    const double balloons = craft.sum(vehicle_part::balloon).total * handling.world.gravity();
    const double order = handling.manned || balloons >= handling.weight ? handling.controls.up : -0.6;
    const double height = handling.group.center().xyz.y;
    const double rate = height > rules.ceiling && order > 0.0 ? 0.0 : order * (order > 0.0 ? rules.rise : rules.sink);
    const double off =
        std::clamp(steering.height.value_or(height) + rate * tick_seconds - height, -rules.lead, rules.lead);
    steering.height = height + off;
    const double gravity = physics::standard_gravity;
    steering.extra_lift = std::clamp(steering.extra_lift + rules.learning * off * tick_seconds,
                                     order > 0.0 ? 0.0 : -gravity / 2.0, 3.0 * gravity);
    const double asked =
        handling.weight - handling.load.force.y +
        handling.mass * (rules.stiffness * off + rules.damping * (rate - handling.velocity.y) + steering.extra_lift);
    const double lift = std::clamp(asked, 0.0, lifters.total);
    if (asked > lift) {
        steering.extra_lift = std::max(0.0, steering.extra_lift - rules.learning * rules.lead * tick_seconds);
    }
    craft.lift_share = steering.under_way ? lift / lifters.total : 0.0;
    handling.push(glm::mix(handling.up, Vec3(0, 1, 0), balloons / lifters.total) * lift, GridPos(lifters.center()));
    if (!handling.hovers) handling.load.force.y -= handling.velocity.y * rules.parachute * balloons / gravity;
    handling.level({0, 1, 0}, lift * handling.spread_of(lifters, handling.right),
                   lift * handling.spread_of(lifters, handling.ahead));
}

std::string trouble_with_flight(const Handling& handling) {
    const Craft& craft = handling.craft;
    const Moments lift = lift_of(handling.world, craft, true);
    if (craft.has(vehicle_part::wing) && lift.total < handling.weight) {
        const double top = top_air_speed(handling);
        if (top == 0.0) return "Its wings need an air propeller or a thruster that pushes ahead, or more of them";
        if (take_off_speed(handling) < 0.9 * top) {
            return craft.has(vehicle_part::wheel) || handling.afloat || handling.speed > 2.0
                       ? ""
                       : "It needs wheels or water to take off from";
        }
        return text("Too heavy to fly: it needs {:.0f} m/s, and makes {:.0f}. Add wings or engines",
                    take_off_speed(handling), top);
    }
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
    return handling.up.y < 0.97 ? "It tilts: move what lifts it over its weight" : "";
}

}  // namespace unmoor
