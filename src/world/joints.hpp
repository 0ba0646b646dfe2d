#pragma once

#include "world/actors.hpp"
#include "world/world.hpp"

namespace unmoor {

// Making, changing and ending joints.

/// Metres.
constexpr double max_joint_length = 256.0;
constexpr size_t max_joints_per_group = 256;
/// Of the link tool's motor: rad/s, and N·m for each kg that it turns.
constexpr double motor_speed = 4.0;
constexpr double motor_torque = 2.5;

/// An end at a point, with an axis of length 1 in the world's axes. On a group it belongs to the nearest block, unless
/// one is given.
JointEnd joint_end(const World& world, VolumeId volume, WorldPos point, Vec3 axis = {0.0, 1.0, 0.0},
                   std::optional<Cell> block = std::nullopt);
WorldPos position_of(const World& world, const JointEnd& end);
/// Radians that the first end is turned about the axis, against the second.
double angle_of(const World& world, const JointRecord& joint);
JointView view_of(const JointRecord& joint);

/// A rope or a spring with no length is as long as its ends are apart. The id is given here.
Result<JointId> add_joint(World& world, JointRecord joint);
/// Brings back a saved one, whose groups are in memory.
void restore_joint(World& world, const JointRecord& joint);
/// Its settings, and how it runs. The ends and the kind stay.
void change_joint(World& world, const JointRecord& changed);
void remove_joint(World& world, JointId id);

/// Takes it out of memory without ending it.
void unload_joint(World& world, JointId id);

/// Those that are in memory, in order of creation.
std::vector<JointId> joints_of(const World& world, VolumeId volume);
/// Those that belong to a block in the box.
std::vector<JointId> joints_in(const World& world, VolumeId volume, const CellBox& box);
/// Ends those whose block in the box is gone.
void review_joints(World& world, VolumeId volume, const CellBox& box);
/// Their part of `relocate`. One that comes to have both ends on one volume ends.
void relocate_joints(World& world, const Relocation& move, const std::function<bool(Cell)>& takes);
/// Has the two groups of a joint that is about to be added collide, except near its pivot and where they overlap now.
void let_ends_collide(const World& world, JointRecord& joint);
/// Ends the joints that were overloaded in the latest step.
void break_overloaded_joints(World& world);
/// Reels winches, steers what has a target, and keeps what a motor turns awake.
void run_joints(World& world);

}  // namespace unmoor
