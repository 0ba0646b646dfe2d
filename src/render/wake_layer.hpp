#pragma once

#include "client/replica.hpp"
#include "client/wakes.hpp"
#include "render/instances.hpp"
#include "render/water_textures.hpp"

namespace unmoor {

/// Paints the foam and the bow waves of hulls into a map that the sea reads, and draws their spray.
class WakeLayer {
public:
    /// Paints a map of so many texels and metres a side round the eye, and binds it to its unit.
    void paint(const Replica& replica, const Wakes& wakes, const SceneView& view, const gl::Program& program,
               int texels, float metres);
    /// What takes x and z from the eye to the map: an offset, and then a scale.
    glm::vec3 placement() const { return placement_; }
    /// The discs that were painted, as x and z from the eye and a radius.
    const std::vector<glm::vec3>& discs() const { return discs_; }

    void draw_spray(const Wakes& wakes, const SceneView& view, const gl::Program& program);

private:
    TextureTarget map_;
    Instances quads_{2};
    glm::vec3 placement_{0.0F};
    std::vector<glm::vec3> discs_;
    /// The side of the map when it was last left empty, or else 0.
    int empty_side_ = 0;
};

}  // namespace unmoor
