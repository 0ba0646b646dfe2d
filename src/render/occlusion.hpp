#pragma once

#include <vector>

#include "mesh/tile.hpp"

namespace unmoor {

/// A coarse depth buffer on the CPU, which is filled from near to far to find hidden quads before they are drawn. It is
/// used only with a software renderer, where a triangle costs far more than testing it.
///
/// It samples one point in each of its cells, so what shows only through a gap narrower than a cell is lost: about one
/// pixel in 8,000 in a forest.
class Occlusion {
public:
    /// From this distance (m) on, `Vertex::dense` blocks such as leaves occlude, and are drawn without their holes.
    static constexpr float dense_distance = 16.0F;
    Occlusion() : depths_(size_t{width} * height) {}

    void clear();
    /// Returns whether any part of a front-facing quad is visible, and if so adds it as an occluder. `to_clip` takes
    /// the quad's units to clip space.
    bool shows(const glm::mat4& to_clip, const QuadShape& quad);
    /// Returns whether a box is wholly hidden. `to_clip` takes the box to clip space.
    bool hides(const glm::mat4& to_clip, glm::vec3 low, glm::vec3 high) const;

private:
    static constexpr int width = 320;
    static constexpr int height = 180;

    /// Four points in clip space, and what they span.
    struct Corners;
    bool shows(const Corners& corners) const;
    void fill(const Corners& corners);

    /// The depth along the view of each cell, from the bottom row up.
    std::vector<float> depths_;
};

}  // namespace unmoor
