#pragma once

#include "client/charts.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws the land beyond the real terrain from charts, which get coarser with distance. A coarser chart stands in until
/// a finer one arrives. Far land is discarded, pixel by pixel, in every section that has real terrain.
class FarLayer {
public:
    FarLayer(Charts& charts, const TileMeshes& tiles, QuadDrawer& drawer);

    /// Returns the finest charts that are ready and not too fine, nearest first, and requests those that are missing.
    /// Real terrain reaches `sight` metres. With `finish`, it meshes every chart that has arrived, however long that
    /// takes.
    std::vector<ChartKey> choose(WorldPos eye, double sight, bool finish);
    void draw(const SceneView& view, const gl::Program& program, bool finish);

private:
    struct Patch {
        std::shared_ptr<const Chart> chart;
        /// Empty if the chart has no land at all.
        std::optional<QuadStore::Lease> quads;
        int lowest = 0;
        int highest = 0;
        u64 wanted_in = 0;
    };

    /// Asks for a chart, and meshes it if there is time. Returns whether it can be drawn.
    bool prepare(ChartKey key);
    /// Tells the shader which sections have real terrain.
    void send_coverage(const SceneView& view, const gl::Program& program);

    Charts& charts_;
    const TileMeshes& tiles_;
    QuadDrawer& drawer_;
    /// The charts of a region are drawn in one call.
    RegionStores<ChartKey> regions_;
    std::map<ChartKey, Patch> patches_;
    u64 frame_ = 0;
    int meshes_left_ = 0;
    gl::Texture covered_;
    std::optional<u64> coverage_;
};

}  // namespace unmoor
