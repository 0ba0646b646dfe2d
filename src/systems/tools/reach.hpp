#pragma once

#include "world/site.hpp"

// Which blocks a drill, a saw or a harvester meets.
namespace unmoor {

/// The blocks in its reach that are of a kind that it cuts and no part of its own machine, nearest first.
std::vector<Site> blocks_met_by(const Site& tool);

/// The way that it faces, in the world.
Vec3 direction_of_tool(const Site& tool);

}  // namespace unmoor
