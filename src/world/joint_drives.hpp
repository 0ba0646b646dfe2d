#pragma once

#include "world/world.hpp"

// Sliders and hinges that go to a target. Travel is in metres for a slider and in radians for a hinge.
namespace unmoor {

/// Metres either way.
constexpr double max_slider_travel = 256.0;
/// The m/s² at which a slider gathers speed and stops. Under gravity's, so that it throws no load off.
constexpr double slider_acceleration = 4.0;

/// An event: a motor or a winch is about to run for a tick. Listeners may slow it.
struct JointDriveRequest {
    const JointRecord& joint;
    /// Of its speed, from 0 to 1.
    double share = 1.0;
};

/// How far the first end has slid or turned against the second. For a rope or a spring, how far they are apart.
double travel_of(const World& world, const JointRecord& joint);
/// Has it go to a target, which is kept within its limits, and hold there. With a speed of 0 it stops where it is.
/// `settings.torque` is the most that it pushes with. Pass the joint to `change_joint` afterwards.
void aim_joint(const World& world, JointRecord& joint, double target, double speed);
/// Takes its drive off, so that it moves freely.
void release_joint(JointRecord& joint);
/// The force or torque that moves the group on a joint with ease, however it is turned.
double ample_force(const World& world, const JointRecord& joint);

/// Whether its drive has somewhere to go, be it with no power.
bool is_seeking(const JointRecord& joint);
/// Whether its motor or winch has pushed for half a second and got nowhere.
bool is_stalled(const JointRecord& joint);

/// Sets the speed of a joint with a target for the coming tick.
void steer_joint(const World& world, JointRecord& joint);
/// Notes what the running joints have done in the latest step.
void measure_joints(World& world);

}  // namespace unmoor
