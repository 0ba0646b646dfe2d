#pragma once

#include "systems/vehicles/craft.hpp"
#include "world/moments.hpp"
#include "world/world.hpp"

namespace unmoor {

// For the files of this folder alone: what each kind of part does in a tick.

/// One tick of one vehicle. Vectors are in the world's axes.
struct Handling {
    Handling(const World& in, const Group& body, const Craft& parts);

    /// Newtons at a place in the grid.
    void push(Vec3 force, GridPos at);
    void accelerate(Vec3 by) { load.force += by * mass; }
    /// Works toward that up, with so many N·m at most about its length and about its width. It is a controller, capped
    /// by the leverage of the parts, since plain aerodynamics would crash nearly every first build.
    void level(Vec3 wanted_up, double most_roll, double most_pitch);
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
    physics::Load load;
};

// wheels.cpp
/// Fills in `wheel_orders`, and hands them to physics.
void drive_wheels(World& world, Handling& handling, Steering& steering, Craft& craft);
void park_wheels(World& world, const Group& group, Craft& craft);
/// m/s in the highest gear.
constexpr double top_wheel_speed = 24.0;

// propulsion.cpp
/// Of a propeller or a thruster, from -1 to 1.
double power_of(const Group& group, const Craft& craft, const VehiclePart& part);
bool is_lifting_engine(const VehiclePart& part);
/// For one of the three kinds of engine.
void run_engines(Handling& handling, PartKind kind);
/// The m/s at which its engines can just keep it flying level.
double top_air_speed(const Handling& handling);

// flight.cpp
/// Newtons at their places: of its balloons, and with `engines` of those that lift.
Moments lift_of(const World& world, const Craft& craft, bool engines);
/// m/s. It has wings.
double take_off_speed(const Handling& handling);
void fly(Handling& handling);
/// Why it does not fly. Empty if nothing is wrong.
std::string trouble_with_flight(const Handling& handling);
void hover(Handling& handling, Steering& steering, Craft& craft);

}  // namespace unmoor
