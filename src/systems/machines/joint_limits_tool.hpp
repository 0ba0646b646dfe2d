#pragma once

#include "world/site.hpp"

// The link tool's mode for limits: a click on a hinge, a slider or a spring that it made opens a panel for that joint.
namespace unmoor {

Result<> pick_for_limits(const Site& site, Actor& player, Face face);

void install_joint_limits_tool(Registry& registry);

}  // namespace unmoor
