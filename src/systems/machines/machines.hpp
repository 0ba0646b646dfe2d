#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// The blocks that make and work joints: bearings, winches and anchors.

namespace behaviour {
constexpr Behaviour bearing{"bearing"};
constexpr Behaviour winch{"winch"};
constexpr Behaviour anchor{"anchor"};
}  // namespace behaviour

namespace vehicle_part {
inline constexpr PartKind wing{"wing"};
}  // namespace vehicle_part

/// m/s.
constexpr double winch_speed = 1.5;

/// Adds a joint as players make them: its groups collide, it has the strength of the weaker of its two blocks, and a
/// winch pulls with its block's `strength`.
Result<JointId> add_built_joint(World& world, JointRecord joint);
/// The joint that a block works in that role.
std::optional<JointRecord> joint_at(const Site& site, JointRole role);
/// The N·m that spin the wings of a group about a hub at `motor_speed`. It is 0 if there are none.
double torque_for_wings(const Group& rotor, const physics::Anchor& hub);
/// Runs a bearing at a share of its speed, from -1 to 1.
void set_turning(World& world, JointRecord joint, double share);
/// Ties a winch to the group straight below it.
Result<> hook_load(const Site& winch);

/// Sets what is built before its face loose, on a hinge with a motor that stands still.
Result<JointId> mount_rotor(const Site& bearing);
/// The same for a player, among whose groups the rotor then counts.
Result<JointId> mount_own_rotor(const Site& bearing, const Actor& player);

// What a right click does.
bool use_bearing(Site& site, Actor& player);
bool use_winch(Site& site, Actor& player);
bool use_anchor(Site& site, Actor& player);
/// An anchor whose cable has parted is shown up again.
void watch_anchor(Site& site);

void install_machines(Registry& registry);

}  // namespace unmoor
