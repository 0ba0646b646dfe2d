#pragma once

#include <vector>

#include "voxel/volume.hpp"

namespace unmoor {

/// The size and abilities of a walker for `find_path`. Lengths are in metres.
struct PathRules {
    double height = 1.8;
    double width = 0.6;
    double max_rise = 1.2;
    int max_drop = 3;
    /// A metre of swimming counts as this many of walking.
    double swim_cost = 6.0;
    /// The search gives up after expanding this many cells.
    int max_places = 400;
    /// It ends at a cell that is this near to the goal's.
    double near_enough = 0.0;
    /// Other volumes to walk on and around. A cell counts as filled if one of them is solid at its middle.
    std::span<const NamedVolume> others;
};

/// Returns the y at which a walker `height` metres tall would stand or swim in a cell, or nothing if it cannot or would
/// be hurt.
std::optional<double> standing_height(const Volume& volume, Cell cell, double height);

/// Whether a walker could go straight from one foot position to another, over a level floor and out of fluid.
bool is_level_line(const Volume& volume, GridPos from, GridPos to, const PathRules& rules);

/// Returns the successive foot positions on a path through a volume, without the start. If `to` cannot be reached, the
/// path leads as near as it can.
std::vector<GridPos> find_path(const Volume& volume, GridPos from, GridPos to, const PathRules& rules);

}  // namespace unmoor
