#pragma once

#include "sim/blocks/site.hpp"

namespace unmoor {

// The blocks that make and work joints: bearings, winches and anchors.

/// Sets what is built before its face loose, on a hinge with a motor that stands still.
Result<JointId> mount_rotor(const Site& bearing);

// What a right click does.
bool use_bearing(Site& site, Player& player);
bool use_winch(Site& site, Player& player);
bool use_anchor(Site& site, Player& player);
/// An anchor whose cable has parted is shown up again.
void watch_anchor(Site& site);

/// Whether a group turns on a bearing or has a winch.
bool has_machinery(const World& world, const Group& group);
/// Turns it, and reels its winches in for `forward` and out for back.
void work_machinery(World& world, const Group& group, const Orders& controls);
/// Has each of its winches let go, or else take hold of the group below it.
void toggle_winches(World& world, const Group& group, const Player& driver);

}  // namespace unmoor
