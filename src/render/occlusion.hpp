#pragma once

#include <vector>

#include "mesh/tile.hpp"

namespace unmoor {

/// A coarse depth buffer, which is filled from near to far to find what is hidden before it is drawn. It looks at one
/// point in each of its cells, so what would show only through a gap that is narrower than a cell is missed.
class Occlusion {
public:
    /// Metres. Dense blocks hide from this far, and are then drawn without their holes.
    static constexpr float dense_distance = 16.0F;
    Occlusion() : depths_(size_t{width} * height) {}

    void clear();
    /// Whether any of a quad that faces the eye shows. If so, it hides what comes later. `to_clip` is for the units of
    /// the quad.
    bool shows(const glm::mat4& to_clip, const QuadShape& quad);
    /// `to_clip` takes the box to clip space.
    bool hides(const glm::mat4& to_clip, glm::vec3 low, glm::vec3 high) const;

private:
    static constexpr int width = 320;
    static constexpr int height = 180;

    /// Four points in clip space, and what they span.
    struct Corners;
    bool shows(const Corners& corners) const;
    void fill(const Corners& corners);

    /// Along the view, from the bottom row up.
    std::vector<float> depths_;
};

}  // namespace unmoor
