#pragma once

#include "mesh/sea_tile.hpp"

namespace unmoor {

struct SeaNeighbour {
    /// Null if the tile has no sea. It then counts as land if it is known, and else as more of the sea.
    const SeaTile* sea = nullptr;
    bool is_known = false;
};

/// A tile and the eight round it, along x first.
using SeaSurroundings = std::array<SeaNeighbour, 9>;

/// What the sea's shaders know of one block of its level.
struct ShoreCell {
    /// Metres to which `distance` is measured on each side of a shore.
    static constexpr float inland = 4.0F;
    static constexpr float offshore = 12.0F;

    /// The surface is drawn over the sea's own cells, and a little way into its banks.
    bool is_drawn = false;
    /// Whether no solid block would hide a surface that was drawn here wrongly.
    bool is_hollow = false;
    /// Metres from the middle of the cell to the nearest shore. It is negative on land.
    float distance = 0.0F;
    /// Metres of water here, and their mean over some blocks each way.
    float depth = 0.0F;
    float mean_depth = 0.0F;
    /// Land has the light of the sea beside it.
    Light light;
};

/// Returns the cells of the middle tile, along x first.
std::vector<ShoreCell> survey_shores(const SeaSurroundings& around);

}  // namespace unmoor
