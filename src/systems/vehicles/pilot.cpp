#include "systems/vehicles/pilot.hpp"

#include "systems/hulls/state.hpp"
#include "systems/vehicles/airframe.hpp"
#include "systems/vehicles/craft_power.hpp"

namespace unmoor {
namespace {

/// Angles in radians.
struct PlaneRules {
    double climb = 0.3;
    double dive = 0.2;
    /// With nobody at the controls.
    double glide = 0.12;
    double bank = 0.6;
    /// The most that it banks to keep a straight course.
    double lean = 0.25;
    /// rad/s by which it bends its path for each radian that it is off, and likewise turns into a sideslip.
    double path_gain = 1.2;
    double slip_gain = 1.5;
    /// It keeps its nose this far over its path, where the flaps have nearly all of their travel both ways.
    double nose_up = 0.02;
    /// Its path steepens by this much for each time that its speed for taking off is to spare.
    double climb_by_speed = 1.15;
};
constexpr PlaneRules plane_rules;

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
    /// Shares of its weight: the least lift in the air, since it is steered by its lift; and what the balloons of a
    /// parked airship bear.
    double least_lift = 0.25;
    double parked_lift = 0.25;
    /// A helicopter's speeds ahead and back, the rate at which it makes up speed, and the tangent of its tilt.
    double cruise = 25.0;
    double reverse = 8.0;
    double speed_gain = 0.8;
    double least_tilt = 0.08;
    double most_tilt = 0.4;
    /// rad/s of a helicopter and of an airship, and the most m/s² that a turn may ask for.
    double rotor_turn = 0.9;
    double airship_turn = 0.4;
    double cornering = 3.5;
};
constexpr HoverRules hover_rules;

/// Of a helm alone, in m/s, m/s², rad/s and rad/s².
struct NudgeRules {
    double speed = 2.0;
    double most = 1.0;
    /// For each second, of a drift that nobody asks for.
    double braking = 0.8;
    double turn = 0.15;
    double turning = 0.25;
    /// The ends of a long airship swing no faster.
    double swing_speed = 1.5;
};
constexpr NudgeRules nudge_rules;

constexpr Vec3 skyward(0.0, 1.0, 0.0);
/// A control that is moved less counts as let go.
constexpr float slack = 0.1F;

/// The level directions ahead and to the right.
std::pair<Vec3, Vec3> level_axes(const Handling& handling) {
    const Vec3 side = glm::normalize(glm::cross(handling.ahead, skyward) + handling.right * 1e-3);
    return {glm::cross(skyward, side), side};
}

/// The N·m that bring it to that up, while that itself turns at `wanted_spin`. It settles in about a second.
Vec3 torque_to_tilt(const Handling& handling, Vec3 wanted_up, Vec3 wanted_spin = Vec3(0.0)) {
    constexpr double gain = 9.0;
    constexpr double damping = 6.0;
    const Vec3 tumble = handling.group.record.velocity.spin * Vec3(1, 0, 1) - wanted_spin;
    const Vec3 wanted = glm::cross(handling.up, wanted_up) * gain - tumble * damping;
    return handling.inertia * (wanted - handling.up * glm::dot(wanted, handling.up));
}

double slow_turn_of(const Handling& handling) {
    return std::min(nudge_rules.turn, 2.0 * nudge_rules.swing_speed / handling.length);
}

/// Returns the m/s² upward that keep it at its height, or move that as the controls ask.
double hold_height(const Handling& handling, Steering& steering, double order, double most_lift) {
    const HoverRules& rules = hover_rules;
    const double height = handling.group.center().xyz.y;
    const double rate = height > rules.ceiling && order > 0.0 ? 0.0 : order * (order > 0.0 ? rules.rise : rules.sink);
    const double off =
        std::clamp(steering.height.value_or(height) + rate * tick_seconds - height, -rules.lead, rules.lead);
    steering.height = height + off;
    const double gravity = physics::standard_gravity;
    steering.extra_lift = std::clamp(steering.extra_lift + rules.learning * off * tick_seconds,
                                     order > 0.0 ? 0.0 : -gravity / 2.0, 3.0 * gravity);
    const double asked = rules.stiffness * off + rules.damping * (rate - handling.velocity.y) + steering.extra_lift;
    if (handling.weight + handling.mass * asked > most_lift + handling.load.force.y) {
        steering.extra_lift = std::max(0.0, steering.extra_lift - rules.learning * rules.lead * tick_seconds);
    }
    return asked;
}

/// Where a helicopter's up must point for its lift to take it where the controls ask.
Vec3 lean_of(const Handling& handling, double most_lift) {
    const HoverRules& rules = hover_rules;
    const auto [heading, side] = level_axes(handling);
    // One that is slow to tilt is flown more gently, or it would swing to and fro. A nimble one has 3 rad/s².
    const double heaviest = std::max(glm::dot(handling.right, handling.inertia * handling.right),
                                     glm::dot(handling.ahead, handling.inertia * handling.ahead));
    const Moments lifters = lift_of(handling.world, handling.craft, true);
    const double lever = std::min(handling.spread_of(lifters, heading), handling.spread_of(lifters, side));
    const double agility = std::clamp(std::sqrt(std::abs(handling.weight) * lever / heaviest / 3.0), 0.25, 1.0);

    const double throttle = handling.controls.forward;
    const double speed = glm::dot(handling.velocity, heading);
    const double gain = rules.speed_gain * agility;
    const bool is_pushed = std::abs(throttle) > slack && thrust_toward(handling, glm::sign(throttle)) > 0.0;
    const double lacking = throttle * (throttle > 0.0 ? rules.cruise : rules.reverse) - speed;
    const double into_turn = -speed * handling.group.record.velocity.spin.y;
    const Vec3 lean =
        (heading * (is_pushed ? 0.0 : gain * lacking) + side * (into_turn - gain * glm::dot(handling.velocity, side))) /
        physics::standard_gravity;
    // It tilts no further than leaves it the lift to keep its height. Rotors also lose thrust as they lean into the
    // airflow, which takes the share `inflow` for each radian.
    const double spare = 0.98 * most_lift / std::max(handling.weight, 1.0);
    const double inflow =
        std::max(0.0, glm::dot(handling.velocity, lean)) / std::max(glm::length(lean), 1e-9) / air_propeller_top_speed;
    const double most = std::clamp(std::sqrt(std::max(0.0, inflow * inflow + spare * spare - 1.0)) - inflow,
                                   rules.least_tilt, rules.most_tilt * agility);
    return glm::normalize(skyward + lean * (most / std::max(glm::length(lean), most)));
}

}  // namespace

FlightDemand pilot_plane(const Handling& handling, Vec3 wind, double most_lift, bool is_borne) {
    const PlaneRules& rules = plane_rules;
    const bool is_down = is_borne || handling.on_wheels || handling.afloat;
    const double order = handling.controls.up;
    const Vec3 velocity = handling.velocity - wind;
    const double airspeed = std::max(glm::length(velocity), 1.0);
    const double speed = glm::dot(velocity, handling.ahead);
    const Vec3 path = velocity / airspeed;
    const Vec3 lift_axis = glm::normalize(handling.up - path * (0.999 * glm::dot(handling.up, path)));
    if (is_down && order < slack) return {.lift_axis = lift_axis, .is_parked = true};

    const double slope = std::asin(std::clamp(path.y, -1.0, 1.0));
    const double asked = !handling.manned ? -rules.glide : order * (order > 0.0 ? rules.climb : rules.dive);
    const double spare = speed / std::max(take_off_speed(handling), 1.0) - 1.0;
    // Short of speed it dives, but on water it lifts all that it can, which frees its hull.
    const double steepest_dive = handling.group.get<HullState>().afloat ? 0.0 : -rules.climb;
    const double wanted = std::min(asked, std::clamp(rules.climb_by_speed * spare, steepest_dive, rules.climb));
    const double sag = handling.weight * std::cos(slope);
    const auto [heading, side] = level_axes(handling);
    // The cosine of its bank. Past 60° it pulls ever less, and upside down it pushes, while it rolls back.
    const double upright = glm::dot(handling.right, side);
    const double needed = (sag + handling.mass * airspeed * rules.path_gain * (wanted - slope)) * upright /
                          std::max(upright * upright, 0.25);
    // It asks for less than the wings have, so that some is left to hold its attitude.
    const double most = 0.9 * most_lift * airframe_of(handling.group, handling.craft).trimmed_share +
                        lift_of(handling.world, handling.craft, handling.manned).total;
    FlightDemand demand{.lift = std::clamp(needed, -0.5 * most, most), .lift_axis = lift_axis};
    if (is_down) {
        demand.torque = torque_to_tilt(handling, skyward);
        return demand;
    }
    // It leans against a steady push from the side, as of a rudder that holds an engine on one wing.
    const double slip = glm::dot(velocity, handling.right);
    const double lean = std::clamp(-rules.slip_gain * slip / physics::standard_gravity, -rules.lean, rules.lean);
    const double steer = handling.controls.right;
    const double bank = steer * rules.bank + (1.0 - std::abs(steer)) * lean;
    const double pitch = std::clamp(slope, -1.0, 1.0) + rules.nose_up;
    const double bending = std::clamp((demand.lift * upright - sag) / (handling.mass * airspeed), -0.5, 0.5);
    const Vec3 wanted_up =
        (skyward * std::cos(pitch) - heading * std::sin(pitch)) * std::cos(bank) + side * std::sin(bank);
    demand.torque = torque_to_tilt(handling, wanted_up, side * bending);
    demand.turn = handling.world.gravity() * handling.right.y / std::max(airspeed, 5.0) -
                  rules.slip_gain * std::atan2(slip, std::max(speed, 5.0));
    return demand;
}

FlightDemand pilot_hovering(const Handling& handling, Steering& steering, bool is_borne) {
    const HoverRules& rules = hover_rules;
    const DriverInput& controls = handling.controls;
    const double most_lift = lift_of(handling.world, handling.craft, steering.under_way).total;
    const bool floats = lift_of(handling.world, handling.craft, false).total >= handling.weight;
    const double order = handling.manned || floats ? controls.up : -0.6;
    // A new airship lets its weight down for a tick, to find out whether it stands on anything.
    const bool is_idle = std::abs(controls.forward) < slack && std::abs(controls.right) < slack;
    const bool is_down =
        floats ? (is_borne || !steering.height) && is_idle && !handling.group.get<HullState>().afloat : is_borne;
    if (is_down && order <= 0.0) {
        steering.height = handling.group.center().xyz.y;
        steering.extra_lift = steering.extra_lift > 0.01 ? 0.95 * steering.extra_lift : 0.0;
        return {.lift = floats ? rules.parked_lift * handling.weight : 0.0, .is_parked = true};
    }
    const double climbing = hold_height(handling, steering, order, most_lift);
    FlightDemand demand{.lift =
                            std::max(handling.weight + handling.mass * climbing, rules.least_lift * handling.weight)};
    if (!handling.hovers && is_borne) return demand;
    const bool leans = handling.hovers && is_helicopter(handling);
    demand.torque = torque_to_tilt(handling, leans && !is_borne ? lean_of(handling, most_lift) : skyward);
    const double fastest = leans ? rules.rotor_turn : rules.airship_turn;
    const double rate = std::min(fastest, rules.cornering / std::max(std::abs(handling.speed), 1.0));
    demand.turn = -controls.right * std::max(rate, slow_turn_of(handling));
    return demand;
}

FlightDemand raw_hovering(const Handling& handling, Steering& steering) {
    // What the keys are worth: a share of its weight, and rad/s².
    constexpr double collective = 0.4;
    constexpr double cyclic = 0.5;
    steering.height.reset();
    steering.extra_lift = 0.0;
    const bool floats = lift_of(handling.world, handling.craft, false).total >= handling.weight;
    const double order = handling.manned || floats ? handling.controls.up : -0.5;
    return {.lift = handling.weight * (1.0 + collective * order),
            .lift_axis = is_helicopter(handling) ? handling.up : skyward,
            .torque = handling.inertia * handling.right * (-cyclic * handling.controls.forward)};
}

double most_nudging_torque(const Handling& handling) {
    return glm::dot(handling.up, handling.inertia * handling.up) * nudge_rules.turning;
}

void nudge_airship(Handling& handling) {
    const NudgeRules& rules = nudge_rules;
    const bool is_assisted = handling.group.get<Steering>().is_assisted;
    const auto [heading, side] = level_axes(handling);
    const double throttle = handling.controls.forward;
    const double speed = glm::dot(handling.velocity, heading);
    const double lacking = 2.0 * (throttle * rules.speed - speed);
    Vec3 push = heading * (lacking * throttle > 0.0 ? lacking : 0.0);
    if (is_assisted) {
        push -= side * (rules.braking * glm::dot(handling.velocity, side));
        if (throttle == 0.0) push -= heading * (rules.braking * speed);
    }
    const double strongest = rowing_acceleration(handling, rules.most);
    handling.accelerate(push * (strongest / std::max(glm::length(push), strongest)));
    const double steer = handling.controls.right;
    const double torque = handling.torque_to_turn(-steer * slow_turn_of(handling));
    // It does not hold back a turn that rudders or engines make.
    if (torque * steer > 0.0 || (steer == 0.0 && !is_assisted)) return;
    const double most = most_nudging_torque(handling);
    handling.load.torque += handling.up * std::clamp(torque, -most, most);
}

}  // namespace unmoor
