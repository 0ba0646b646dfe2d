#pragma once

#include <vector>

#include "voxel/volume.hpp"

namespace unmoor {

/// The size of a swimmer or a flier for `find_open_path`. Lengths are in metres.
struct OpenPathRules {
    double width = 0.6;
    double height = 0.6;
    /// It keeps to cells that hold fluid. Otherwise it keeps to dry ones.
    bool swims = false;
    /// The search gives up after expanding this many cells.
    int max_places = 400;
    /// Other volumes to go around. A cell counts as filled if one of them is solid at its middle.
    std::span<const NamedVolume> others;
};

/// Whether a body could swim or fly straight from one foot position of a volume to another.
bool is_open_line(const Volume& volume, GridPos from, GridPos to, const OpenPathRules& rules);

/// Returns the foot positions at which a path in three dimensions turns and ends. If `to` cannot be reached, the path
/// leads as near as it can.
std::vector<GridPos> find_open_path(const Volume& volume, GridPos from, GridPos to, const OpenPathRules& rules);

}  // namespace unmoor
