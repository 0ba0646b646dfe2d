#pragma once

#include <vector>

#include "voxel/volume.hpp"

namespace unmoor {

/// Metres.
struct PathRules {
    double height = 1.8;
    double max_rise = 1.2;
    int max_drop = 3;
    /// A metre of swimming counts as this many of walking.
    double swim_cost = 6.0;
    /// The search gives up after this many places.
    int max_places = 400;
    /// Other volumes, whose blocks are walked on and round as if they filled the cells that their middles are in.
    std::span<const NamedVolume> others;
};

/// The height at which a walker that fits in a cell would stand or swim there. None if it cannot, or would be hurt.
std::optional<double> standing_height(const Volume& volume, Cell cell, double height);

/// Where to put the feet, step by step, to get from one place in a volume to another. If there is no way, it leads as
/// near as it can. The start is left out.
std::vector<GridPos> find_path(const Volume& volume, GridPos from, GridPos to, const PathRules& rules);

}  // namespace unmoor
