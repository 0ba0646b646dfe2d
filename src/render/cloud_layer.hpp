#pragma once

#include "render/quad_drawer.hpp"

namespace unmoor {

/// Draws slabs of cloud that drift east, high over the land. They grow as the weather darkens.
class CloudLayer {
public:
    explicit CloudLayer(QuadDrawer& drawer);

    /// With blending on. `seconds` is the world's clock, and `gloom` is as for `Atmosphere::overcast`.
    void draw(const SceneView& view, const gl::Program& program, double seconds, float gloom);

private:
    /// Only the faces that can be seen from over or under that cell, or from among the clouds with a `y` of 0.
    void build(Cell around, int threshold);

    QuadDrawer& drawer_;
    /// By cell of the pattern. There is cloud where it is over a threshold.
    std::vector<u8> thickness_;
    /// What the quads were built for.
    std::optional<std::pair<Cell, int>> built_;
    int quads_ = 0;
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
};

}  // namespace unmoor
