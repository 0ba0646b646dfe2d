#pragma once

#include "systems/vehicles/craft.hpp"
#include "world/moments.hpp"
#include "world/world.hpp"

namespace unmoor {

// For the files of this folder alone: what each kind of part does in a tick.

/// A force that acts so far from the centre of mass.
inline physics::Load load_at(Vec3 force, Vec3 arm) {
    return {force, glm::cross(arm, force)};
}

inline void add_load(physics::Load& sum, const physics::Load& load, double factor) {
    sum.force += load.force * factor;
    sum.torque += load.torque * factor;
}

/// What more a part could do to turn a craft: `load` times anything from `least` to `most`.
struct Control {
    physics::Load load;
    double least = 0.0;
    double most = 0.0;
};
/// A part with less leverage (m) is not steered with.
constexpr double least_steering_arm = 0.3;

/// One tick of one vehicle. Vectors are in the world's axes.
struct Handling {
    Handling(const World& in, const Group& body, const Craft& parts);

    /// Newtons at a place in the grid.
    void push(Vec3 force, GridPos at);
    void accelerate(Vec3 by) { load.force += by * mass; }
    /// From the centre of mass to a place in the grid.
    Vec3 arm_to(GridPos at) const { return group.record.pose.rotation * (at - group.mass.center); }
    Vec3 velocity_at_arm(Vec3 arm) const { return velocity + glm::cross(group.record.velocity.spin, arm); }
    void push_at_arm(Vec3 force, Vec3 arm) { add_load(load, load_at(force, arm), 1.0); }
    /// The N·m about its up that would bring it to that many rad/s to the left, against all else so far.
    double torque_to_turn(double rate) const;
    /// Metres from the middle of some parts to their edge, along a direction of the world.
    double spread_of(const Moments& parts, Vec3 along) const;
    bool is_wet(Cell cell) const;

    const World& world;
    const Group& group;
    const Craft& craft;
    const DriverInput& controls;
    bool manned;
    Vec3 ahead;
    Vec3 up;
    Vec3 right;
    Vec3 velocity;
    /// m/s ahead.
    double speed;
    double mass;
    /// Newtons.
    double weight;
    Mat3 inertia;
    double length;
    std::vector<physics::WheelState> wheels;
    bool on_wheels = false;
    bool afloat;
    /// Its balloons and lifting engines can bear it.
    bool hovers = false;
    /// Newtons.
    double balloon_lift_asked = 0.0;
    physics::Load load;
};

// wheels.cpp
/// Fills in `wheel_orders`, and hands them to physics.
void drive_wheels(World& world, Handling& handling, Steering& steering, Craft& craft);
void park_wheels(World& world, const Group& group, Craft& craft);
/// m/s in the highest gear.
constexpr double top_wheel_speed = 24.0;

// propulsion.cpp
/// The m/s at which it gives nothing more.
constexpr double air_propeller_top_speed = 70.0;
/// Of a propeller or a thruster, from -1 to 1.
double power_of(const Group& group, const Craft& craft, const VehiclePart& part);
bool is_lifting_engine(const VehiclePart& part);
/// The share of their strength that the engines of one kind can give, unless they lift.
double governed_share_of(const Handling& handling, PartKind kind);
/// The newtons that an engine can give while it moves at so many m/s the way that it pushes.
double thrust_at(const VehiclePart& part, double speed);
void run_water_propellers(Handling& handling);
struct EngineControls {
    std::vector<Control> sideways;
    std::vector<Control> lengthwise;
};
/// Runs the air propellers and thrusters that do not lift. With `is_steered` those that point sideways are left to the
/// caller, who is told what more each engine could do.
EngineControls run_air_engines(Handling& handling, Vec3 wind, bool is_steered);
/// The newtons that those have at rest: ahead for a `way` of 1, and back for -1.
double thrust_toward(const Handling& handling, double way);
/// The N·m by which they turn it at full throttle, if all are on one side and none points sideways. Otherwise 0.
double lopsided_torque(const Handling& handling);
/// The m/s at which its engines can just keep it flying level.
double top_air_speed(const Handling& handling);

// flight.cpp
/// Newtons at their places: of its balloons, and with `engines` of those that lift.
Moments lift_of(const World& world, const Craft& craft, bool engines);
/// Engines that lift bear most of it, or are meant to.
bool is_helicopter(const Handling& handling);
/// The newtons that those engines lift without tipping it, up to a little over its weight.
double level_rotor_lift(const Handling& handling);
/// The m/s that it needs with that share of its wings' strength, and with the share that it can use.
double flying_speed(const Handling& handling, double share);
double take_off_speed(const Handling& handling);

// flight_trouble.cpp
/// Why it does not fly. Empty if nothing is wrong.
std::string trouble_with_flight(const Handling& handling);
/// Whole lines for the gauges.
std::string flight_readings(const Handling& handling);

}  // namespace unmoor
