#pragma once

#include <numbers>
#include <vector>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor::physics {

// What can be fitted to bodies: joints and wheels.

/// Never reused within a space.
enum class LinkId : u64 {};

enum class JointKind : u8 { weld, ball, hinge, rope, spring };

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
    /// Metres: the most for a rope, and what a spring comes back to.
    double length = 0.0;
    /// Of a spring: Hz, and a share of critical damping.
    double frequency = 1.5;
    double damping = 0.2;
    /// Of a hinge, in radians that the first end is turned against the second. A whole turn is no limit.
    double least_angle = -std::numbers::pi;
    double most_angle = std::numbers::pi;
    /// Its motor works toward so many rad/s, with so many N·m at most.
    double speed = 0.0;
    double torque = 0.0;

    UNMOOR_FIELDS(kind, length, frequency, damping, least_angle, most_angle, speed, torque)
};

/// Metres, from the mount of a wheel.
struct WheelRules {
    /// Down to the ground: the least, and the most at which a wheel can ride.
    double shortest = 0.6;
    double longest = 1.7;
    /// By how much its own load compresses its spring.
    double sag = 0.35;
    /// It begins to climb a step of one block from this far off, and so many seconds sooner.
    double run_up = 1.4;
    double foresight = 0.3;
    /// A share of critical damping, and a tyre's friction on usual ground.
    double damping = 0.7;
    double grip = 1.6;
};
constexpr WheelRules wheel_rules;

struct WheelDef {
    GridPos mount;
    /// kg: its share of the body.
    double load = 0.0;
};

/// The wheels of a body. They hang down its grid's y, and roll along `ahead`.
struct Undercarriage {
    Vec3 ahead{0.0, 0.0, -1.0};
    std::vector<WheelDef> wheels;
};

struct WheelOrder {
    /// Metres from the mount to the ground, at rest.
    double height = wheel_rules.longest;
    /// Radians to the left.
    double steer = 0.0;
    /// Newtons: forward, or else against any rolling.
    double drive = 0.0;
    double brake = 0.0;
};

struct WheelState {
    /// Metres from the mount to the bottom of the tyre.
    double reach = 0.0;
    bool grounded = false;
    /// m/s forward, over what it stands on.
    double speed = 0.0;
};

}  // namespace unmoor::physics
