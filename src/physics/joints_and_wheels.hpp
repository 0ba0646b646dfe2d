#pragma once

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor::physics {

// The descriptions of joints and wheels that callers pass to `Space`.

/// Identifies a joint. It is never reused within a space.
enum class JointHandle : u64 {};

/// A `slider` moves along the axis of its ends. A `gear` couples the hinges that its two bodies have at its anchors.
enum class JointKind : u8 { weld, ball, hinge, rope, spring, slider, gear };

/// Whether a joint has a length, and holds nothing else.
constexpr bool is_line(JointKind kind) {
    return kind == JointKind::rope || kind == JointKind::spring;
}

/// One end of a joint, in the grid of its body or of the world. A hinge turns about the axes of its two ends, and is at
/// angle 0 where their normals agree. A weld keeps both in line.
struct Anchor {
    GridPos point;
    Vec3 axis{0.0, 1.0, 0.0};
    Vec3 normal{1.0, 0.0, 0.0};

    UNMOOR_FIELDS(point, axis, normal)
};

struct JointSettings {
    JointKind kind = JointKind::ball;
    /// Metres: a rope's greatest length, or a spring's rest length.
    double length = 0.0;
    /// A spring's frequency in Hz, and its damping as a fraction of critical damping.
    double frequency = 1.5;
    double damping = 0.2;
    /// A hinge's limits, in radians that the first end is turned against the second. A range of a whole turn means no
    /// limit.
    double least_angle = -std::numbers::pi;
    double most_angle = std::numbers::pi;
    /// A hinge motor's target speed (rad/s) and greatest torque (N·m). A torque of 0 turns the motor off. For a rope
    /// they are the m/s at which a winch lets it out, and the winch's greatest pull in N.
    double speed = 0.0;
    double torque = 0.0;
    /// If true, the two bodies collide, except within `clearance` metres of the first anchor.
    bool collides = false;
    double clearance = 0.0;
    /// The load in N past which `Space::overloaded_joints` lists it. With 0 it bears any load.
    double strength = 0.0;

    /// It is solved exactly, together with the joints around it, and its body may brush what it is joined to. A slider
    /// and gears always are, and a hinge that `locks`. A slider's `speed` and `torque` are in m/s and N.
    bool is_guided = false;
    /// A slider's limits, in metres that the first end has moved against the second.
    double least_travel = 0.0;
    double most_travel = 0.0;
    /// Its motor is a worm drive: no load turns it back or runs ahead of it. With no speed it holds at `rest`.
    bool locks = false;
    /// Metres or radians of travel.
    double rest = 0.0;
    /// The N/m with which a slider that does not lock springs toward `rest`.
    double stiffness = 0.0;
    /// For gears: the turns of the second body for each of the first.
    double ratio = 1.0;
    /// The first body is a leaf that reaches out along its anchor's normal, and whose end may fit flush in a frame.
    bool clears_frame = false;

    std::pair<double, double> limits() const {
        return kind == JointKind::slider ? std::pair(least_travel, most_travel) : std::pair(least_angle, most_angle);
    }
    bool has_limits() const { return kind == JointKind::slider || most_angle - least_angle < whole_turn - 1e-6; }
    /// The same angle, within half a turn of the middle of a hinge's limits.
    double unwrapped(double angle) const {
        const double middle = (least_angle + most_angle) / 2.0;
        return middle + std::remainder(angle - middle, whole_turn);
    }
    /// The travel from one place to another. A hinge without limits goes the shorter way round.
    double way_between(double from, double to) const {
        return kind == JointKind::hinge && !has_limits() ? std::remainder(to - from, whole_turn) : to - from;
    }

    static constexpr double whole_turn = 2.0 * std::numbers::pi;
};

/// Tuning shared by all wheels. Lengths are in metres, measured from the wheel's mount.
struct WheelRules {
    /// The least and the greatest ride height.
    double shortest = 0.6;
    double longest = 1.7;
    /// How far a wheel's own load compresses its spring.
    double sag = 0.35;
    /// A wheel begins to climb a step of one block `run_up` metres before it, plus the distance that it covers in
    /// `foresight` seconds.
    double run_up = 1.4;
    double foresight = 0.3;
    /// Suspension damping as a fraction of critical damping, and a tyre's friction coefficient on ordinary ground.
    double damping = 0.7;
    double grip = 1.6;
};
constexpr WheelRules wheel_rules;

struct WheelDef {
    GridPos mount;
    /// The part of the body's mass that this wheel carries, in kg.
    double load = 0.0;
};

/// The wheels of a body. They hang along the grid's -y, and roll along `ahead`.
struct WheelSet {
    Vec3 ahead{0.0, 0.0, -1.0};
    std::vector<WheelDef> wheels;
};

struct WheelInput {
    /// Metres from the mount to the ground, at rest.
    double height = wheel_rules.longest;
    /// The steering angle, in radians to the left.
    double steer = 0.0;
    /// Newtons. `drive` pushes forward, and `brake` opposes rolling in either direction.
    double drive = 0.0;
    double brake = 0.0;
};

struct WheelState {
    /// Metres from the mount to the bottom of the tyre.
    double reach = 0.0;
    bool grounded = false;
    /// Forward speed relative to the surface under the wheel, in m/s.
    double speed = 0.0;
};

}  // namespace unmoor::physics
