#pragma once

#include "render/quad_drawer.hpp"

namespace unmoor {

/// Draws slabs of cloud that drift east, high over the land. They grow as the weather darkens.
class CloudLayer {
public:
    explicit CloudLayer(QuadDrawer& drawer);

    /// Blending must be on. `seconds` is the world's clock, and `gloom` is as for `Atmosphere::overcast`.
    void draw(const SceneView& view, const gl::Program& program, double seconds, float gloom);

private:
    /// Builds only the faces that can be seen from `around`. Its `y` tells above from below the clouds, and is 0 among
    /// them.
    void build(Cell around, int threshold);

    QuadDrawer& drawer_;
    /// The thickness at each cell of the pattern. There is cloud where it is over a threshold.
    std::vector<u8> thickness_;
    /// The arguments of the latest `build`.
    std::optional<std::pair<Cell, int>> built_;
    int quads_ = 0;
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
};

}  // namespace unmoor
