#include "systems/vehicles/flight.hpp"

#include "systems/vehicles/aerodynamics.hpp"
#include "systems/vehicles/allocation.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/pilot.hpp"

namespace unmoor {
namespace {

struct FlightRules {
    /// It takes off at this many times the speed at which its wings just bear it.
    double margin = 1.15;
    /// It stands on something that bears this share of its weight.
    double borne_share = 0.3;
    /// Balloons share their gas, so that one may lift this many times its strength while others lift less.
    double most_gas = 4.0;
    /// Metres from its middle at which the thrust of a rotor can act, which is the length of its blades, and that of a
    /// thruster.
    double rotor_reach = 1.1;
    double nozzle_reach = 0.5;
    /// Of an engine that lifts: the share of that reach by which it twists, and of its thrust that it can turn aside.
    double twist = 0.4;
    double deflection = 0.15;
    /// How much an error in lift, roll and pitch counts. Wings and engines give up lift to stay upright, while
    /// balloons keep their lift and let a craft hang askew.
    Vec3 attitude_first{30.0, 3000.0, 3000.0};
    Vec3 lift_first{10000.0, 1000.0, 1000.0};
    /// With the help off, how far the keys move the flaps: of all wings, of those more than `tail_arm` metres from the
    /// centre of mass, against each other, and of each side. Last, the rudders of a plane and the twist of rotors.
    double raw_flaps = 0.25;
    double raw_elevator = 0.3;
    double raw_pitch = 0.3;
    double raw_ailerons = 0.4;
    double raw_rudder = 0.1;
    double raw_twist = 0.3;
    double tail_arm = 2.0;
};
constexpr FlightRules flight_rules;

/// An engine that lifts, in one tick.
struct Rotor {
    Vec3 arm{0.0};
    /// Newtons, at its airspeed.
    double most = 0.0;
    double reach = 0.0;
};

std::vector<Rotor> rotors_of(const Handling& handling, std::optional<Vec3> wind) {
    std::vector<Rotor> rotors;
    for (const PartKind kind : {vehicle_part::air_propeller, vehicle_part::thruster}) {
        for (const VehiclePart& part : handling.craft.of(kind)) {
            if (!is_lifting_engine(part)) continue;
            const Vec3 arm = handling.arm_to(center_of(part.cell));
            const double inflow = wind ? glm::dot(handling.velocity_at_arm(arm) - *wind, handling.up) : 0.0;
            rotors.push_back({arm, handling.craft.power_share * thrust_at(part, inflow),
                              kind == vehicle_part::thruster ? flight_rules.nozzle_reach : flight_rules.rotor_reach});
        }
    }
    return rotors;
}

double most_thrust_of(std::span<const Rotor> rotors) {
    double total = 0.0;
    for (const Rotor& rotor : rotors) total += rotor.most;
    return total;
}

/// A load as the allocation counts it: lift, roll and pitch.
Vec3 effect_of(const Handling& handling, const FlightDemand& demand, const physics::Load& load) {
    return {glm::dot(load.force, demand.lift_axis), glm::dot(load.torque, handling.ahead),
            glm::dot(load.torque, handling.right)};
}

/// What the parts have still to give, after all that acts already.
Vec3 still_lacking(const Handling& handling, const FlightDemand& demand) {
    return effect_of(handling, demand, {demand.lift_axis * demand.lift, demand.torque}) -
           effect_of(handling, demand, handling.load);
}

/// Errors count by the accelerations that they cause, so that craft of every size behave alike.
Vec3 error_weights(const Handling& handling, Vec3 priorities) {
    return priorities / Vec3(handling.mass, glm::dot(handling.ahead, handling.inertia * handling.ahead),
                             glm::dot(handling.right, handling.inertia * handling.right));
}

/// Moves all the controls by one share of their travel, to bring it toward that many rad/s to the left.
void turn_with(Handling& handling, std::span<const Control> controls, double rate) {
    const double lacking = handling.torque_to_turn(rate);
    physics::Load whole;
    for (const Control& control : controls) {
        const double turning = glm::dot(control.load.torque, handling.up);
        // One that has next to no leverage would only push it about.
        if (std::abs(turning) <= least_steering_arm * glm::length(control.load.force)) continue;
        add_load(whole, control.load, turning * lacking > 0.0 ? control.most : control.least);
    }
    const double most = glm::dot(whole.torque, handling.up);
    if (most * lacking > 0.0) add_load(handling.load, whole, std::min(1.0, lacking / most));
}

/// How rotors that give that share of their thrust can turn it: each twists, and those far out lean their thrust.
void add_rotor_controls(const Handling& handling, std::span<const Rotor> rotors, double share,
                        std::vector<Control>& controls) {
    for (const Rotor& rotor : rotors) {
        const double thrust = rotor.most * share;
        controls.push_back({{Vec3(0.0), handling.up * (thrust * rotor.reach * flight_rules.twist)}, -1.0, 1.0});
        const Vec3 round = glm::cross(handling.up, rotor.arm);
        if (glm::length(round) <= rotor.reach) continue;
        controls.push_back({load_at(glm::normalize(round) * (thrust * flight_rules.deflection), rotor.arm), -1.0, 1.0});
    }
}

/// Has the balloons lift so many newtons. With `shifts_gas`, they also give the torque that is asked for.
void fill_balloons(Handling& handling, const FlightDemand& demand, double lift, bool shifts_gas) {
    const Moments& all = handling.craft.sum(vehicle_part::balloon);
    if (lift <= 0.0) return;
    const Vec3 sky(0, 1, 0);
    if (!shifts_gas) {
        handling.push(sky * lift, GridPos(all.center()));
        return;
    }
    const std::vector<Moments>& bags = envelope_of(handling.craft).bags;
    std::vector<Actuator> shares;
    shares.reserve(bags.size());
    for (const Moments& bag : bags) {
        shares.push_back({effect_of(handling, demand, load_at(sky, handling.arm_to(GridPos(bag.center())))), 0.0,
                          flight_rules.most_gas * bag.total * handling.world.gravity(), lift * bag.total / all.total});
    }
    const Vec3 lacking = still_lacking(handling, demand);
    allocate_controls(shares, {lift, lacking.y, lacking.z}, error_weights(handling, flight_rules.lift_first));
    double given = 1e-9;
    for (const Actuator& share : shares) given += share.setting;
    for (size_t index = 0; index < bags.size(); ++index) {
        handling.push(sky * (shares[index].setting * lift / given), GridPos(bags[index].center()));
    }
}

/// One actuator for the thrust of each rotor, and then two for all of them shifting it, to roll and to pitch.
void add_rotor_actuators(const Handling& handling, const FlightDemand& demand, std::span<const Rotor> rotors,
                         double share, std::vector<Actuator>& actuators) {
    double most_torque = 0.0;
    for (const Rotor& rotor : rotors) {
        actuators.push_back(
            {effect_of(handling, demand, load_at(handling.up, rotor.arm)), 0.0, rotor.most, rotor.most * share});
        most_torque += rotor.most * share * rotor.reach;
    }
    actuators.push_back({{0.0, 1.0, 0.0}, -most_torque, most_torque});
    actuators.push_back({{0.0, 0.0, 1.0}, -most_torque, most_torque});
}

/// Sets the rotors, which begin at `share` of their thrust, and the flaps of `wings` if given. Returns the rotors' N.
double meet_demand(Handling& handling, const FlightDemand& demand, std::span<const Rotor> rotors, double share,
                   const Wings* wings) {
    std::vector<Actuator> actuators;
    add_rotor_actuators(handling, demand, rotors, share, actuators);
    const size_t first_panel = actuators.size();
    if (wings) {
        for (const Wings::Panel& panel : wings->panels()) {
            actuators.push_back({effect_of(handling, demand, panel.lift) / std::max(panel.most, 1e-9),
                                 panel.most * std::clamp(panel.angle - 1.0, -1.0, 1.0),
                                 panel.most * std::clamp(panel.angle + 1.0, -1.0, 1.0)});
        }
        const double most = wings->most_pitch() / wing_rules.half_chord;
        actuators.push_back({{0.0, 0.0, wing_rules.half_chord}, -most, most});
    }
    // On the ground it only keeps its wings from lifting, and does not fight what else pushes it.
    const Vec3 wanted = demand.is_parked ? Vec3(0.0) : still_lacking(handling, demand);
    allocate_controls(actuators, wanted, error_weights(handling, flight_rules.attitude_first));

    double thrust = 0.0;
    for (size_t index = 0; index < rotors.size(); ++index) {
        handling.push_at_arm(handling.up * actuators[index].setting, rotors[index].arm);
        thrust += actuators[index].setting;
    }
    handling.load.torque +=
        handling.ahead * actuators[first_panel - 2].setting + handling.right * actuators[first_panel - 1].setting;
    if (!wings) return thrust;
    std::vector<double> flaps;
    for (const Wings::Panel& panel : wings->panels()) {
        flaps.push_back(actuators[first_panel + flaps.size()].setting / std::max(panel.most, 1e-9) - panel.angle);
    }
    wings->lift(handling, flaps, actuators.back().setting / std::max(actuators.back().most, 1e-9));
    return thrust;
}

/// With `is_rigged` the keys move the flaps directly, and otherwise nothing does.
void lift_without_help(Handling& handling, const Wings& wings, bool is_rigged) {
    const FlightRules& rules = flight_rules;
    if (wings.panels().empty()) return;
    const Airframe& frame = airframe_of(handling.group, handling.craft);
    const DriverInput& stick = handling.controls;
    std::vector<double> flaps(frame.panels.size(), wing_rules.camber);
    for (size_t index = 0; is_rigged && index < flaps.size(); ++index) {
        const Airframe::Panel& panel = frame.panels[index];
        const double elevator = std::abs(panel.ahead) > rules.tail_arm ? glm::sign(panel.ahead) : 0.0;
        flaps[index] = panel.rigging + stick.up * (rules.raw_flaps + rules.raw_elevator * elevator) -
                       stick.right * rules.raw_ailerons * std::clamp(panel.right, -1.0, 1.0);
    }
    wings.lift(handling, flaps, is_rigged ? frame.pitch_rigging + stick.up * rules.raw_pitch : 0.0);
}

/// Splits the flaps as far as the throttle is pulled back. Returns what more they could do, each panel by itself.
std::vector<Control> brake_wings(Handling& handling, const Wings& wings) {
    const double out = std::max(0.0F, -handling.controls.forward);
    std::vector<Control> controls;
    for (const Wings::Panel& panel : wings.panels()) {
        add_load(handling.load, panel.brake, out);
        controls.push_back({panel.brake, -out, 1.0 - out});
    }
    return controls;
}

bool has_controls(const Handling& handling) {
    return handling.manned || handling.craft.has(vehicle_part::helm) || handling.craft.has(vehicle_part::seat);
}

/// A group that has wings, balloons or rotors. Returns the share of their thrust that its rotors give.
double fly_aircraft(Handling& handling, Steering& steering, bool is_borne) {
    const Vec3 wind = wind_felt_by(handling);
    const double balloons = lift_of(handling.world, handling.craft, false).total;
    const std::vector<Rotor> rotors = steering.under_way ? rotors_of(handling, wind) : std::vector<Rotor>();
    const double most_thrust = std::max(most_thrust_of(rotors), 1e-9);
    const Wings wings(handling, wind);
    const std::vector<Control> brakes = brake_wings(handling, wings);

    const bool is_plane = !wings.panels().empty() && !handling.hovers;
    const bool is_helped = steering.is_assisted && (has_controls(handling) || !is_plane);
    const bool has_way = glm::length(handling.velocity - wind) > 1.0;
    FlightDemand demand{.is_parked = true};
    if (is_plane || (balloons <= 0.0 && rotors.empty())) {
        steering.height.reset();
        steering.extra_lift = 0.0;
        if (is_plane && is_helped) demand = pilot_plane(handling, wind, wings.most_lift(), is_borne);
    } else {
        demand = is_helped ? pilot_hovering(handling, steering, is_borne) : raw_hovering(handling, steering);
    }
    const bool has_landed = demand.is_parked && is_borne && handling.hovers;
    drag_balloons(handling, wind, has_landed);
    const bool steers = demand.turn && has_controls(handling);
    const double raw_helm = handling.controls.right * (is_plane && !is_borne ? flight_rules.raw_rudder : 1.0);
    // The rudders of a craft that has landed swing free.
    std::vector<Control> controls;
    if (!has_landed) controls = blow_on_rudders(handling, wind, steers ? 0.0 : raw_helm);
    const EngineControls engines = run_air_engines(handling, wind, steers && steering.under_way);
    std::ranges::copy(engines.sideways, std::back_inserter(controls));

    // Balloons take what they can of the lift, and rotors the rest. A plane's lift fully once it is under way.
    const double lift = demand.is_parked || !is_helped ? demand.lift : still_lacking(handling, demand).x;
    const double gas = hot_air_lift(handling, is_plane ? (has_way && steering.under_way ? balloons : 0.0)
                                                       : std::clamp(lift, 0.0, std::max(balloons, 0.0)));
    const double share = demand.is_parked ? 0.0 : std::clamp((lift - gas) / most_thrust, 0.0, 1.0);
    const double turn = demand.turn.value_or(0.0);
    if (!steers) controls.clear();
    add_rotor_controls(handling, rotors, share, controls);
    if (steers) {
        turn_with(handling, controls, turn);
    } else {
        for (const Control& each : controls) add_load(handling.load, each.load, -raw_helm * flight_rules.raw_twist);
    }
    if (handling.hovers && !is_helicopter(handling) && !handling.afloat && !demand.is_parked &&
        has_controls(handling)) {
        nudge_airship(handling);
    }
    if (steers) {
        turn_with(handling, brakes, turn);
        turn_with(handling, engines.lengthwise, turn);
    }
    fill_balloons(handling, demand, gas, is_helped && !is_plane);
    const bool works_flaps = is_helped && has_controls(handling) && has_way && !wings.panels().empty();
    const bool works_rotors = !rotors.empty() && !demand.is_parked;
    double thrust = 0.0;
    if (works_flaps || works_rotors) {
        thrust = meet_demand(handling, demand, works_rotors ? std::span<const Rotor>(rotors) : std::span<const Rotor>(),
                             share, works_flaps ? &wings : nullptr);
    }
    if (!works_flaps) lift_without_help(handling, wings, !steering.is_assisted && has_controls(handling));
    return thrust / most_thrust;
}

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

bool is_helicopter(const Handling& handling) {
    const double balloons = lift_of(handling.world, handling.craft, false).total;
    const double all = lift_of(handling.world, handling.craft, true).total;
    return all > balloons && balloons < handling.weight / 2.0 &&
           (all >= handling.weight || !handling.craft.has(vehicle_part::wing));
}

double level_rotor_lift(const Handling& handling) {
    const std::vector<Rotor> rotors = rotors_of(handling, std::nullopt);
    const double most = most_thrust_of(rotors);
    if (most <= 0.0) return 0.0;
    // Rotors shift only the thrust that they give, which in a hover is its weight.
    const double share = std::clamp(handling.weight / most, 0.0, 1.0);
    std::vector<Actuator> actuators;
    add_rotor_actuators(handling, {.lift_axis = handling.up}, rotors, share, actuators);
    allocate_controls(actuators, {1.1 * handling.weight, 0.0, 0.0},
                      error_weights(handling, flight_rules.attitude_first));
    double lift = 0.0;
    for (const Actuator& each : actuators) lift += each.effect.x * each.setting;
    return lift;
}

double flying_speed(const Handling& handling, double share) {
    const double unborne = std::max(0.0, handling.weight - lift_of(handling.world, handling.craft, false).total);
    const double strength = std::max(share, 0.01) * handling.craft.sum(vehicle_part::wing).total;
    return flight_rules.margin * std::sqrt(unborne / std::max(strength, 1e-9));
}

double take_off_speed(const Handling& handling) {
    return flying_speed(handling, airframe_of(handling.group, handling.craft).trimmed_share);
}

void fly(World& world, Handling& handling, Steering& steering, Craft& craft) {
    craft.lift_share = 0.0;
    if (!craft.has(vehicle_part::wing) && lift_of(handling.world, craft, true).total <= 0.0) {
        steering.height.reset();
        steering.extra_lift = 0.0;
        const bool has_engines = craft.has(vehicle_part::air_propeller) || craft.has(vehicle_part::thruster);
        if (!has_engines && !craft.has(vehicle_part::rudder)) return;
        const Vec3 wind = wind_felt_by(handling);
        run_air_engines(handling, wind, false);
        blow_on_rudders(handling, wind, handling.controls.right);
        return;
    }
    std::optional<double>& expected = world.groups.at(handling.group.record.id).get<FlightState>().expected_climb;
    const double climb = handling.velocity.y;
    const double gravity = handling.weight / handling.mass;
    const bool is_borne =
        (climb - expected.value_or(climb)) / tick_seconds > flight_rules.borne_share * std::max(gravity, 1.0);
    craft.lift_share = fly_aircraft(handling, steering, is_borne);
    const double slowing = climb * handling.group.kind->body.linear_damping;
    expected = climb + (handling.load.force.y / handling.mass - gravity - slowing) * tick_seconds;
}

}  // namespace unmoor
