#pragma once

#include <vector>

#include "voxel/chart.hpp"

namespace unmoor {

/// `data/shaders/far.vert` reads this layout.
struct FarVertex {
    /// The `kind` of a water surface. Any other `kind` is a `Face`.
    static constexpr u8 water = 6;

    /// In blocks: x and z from the chart's corner, and the height.
    std::array<i16, 3> position;
    i16 kind;
    std::array<u8, 4> colour;
};

struct FarMesh {
    /// Quads, as four vertices each, counter-clockwise.
    std::vector<FarVertex> vertices;
    int lowest = 0;
    int highest = 0;
};

/// Meshes each sample of a chart as a pillar. Wherever it may border on real terrain or another chart, a skirt hangs
/// down to close the gap.
FarMesh mesh_chart(ChartKey key, const Chart& chart);

}  // namespace unmoor
