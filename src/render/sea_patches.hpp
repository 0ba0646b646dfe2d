#pragma once

#include "render/sea_map.hpp"

namespace unmoor {

/// A square of the sea that is drawn as one grid of quads. Squares double in side with their distance from the eye,
/// and each grid slides into the next coarser one before they meet, so no crack opens between them.
struct SeaPatch {
    /// Its lowest x and z, from the eye.
    glm::vec2 corner;
    float side;
    bool is_coastal;
    bool has_hollow;

    /// Whether it overlaps a rectangle, given by its lowest x and z and then its highest.
    bool overlaps(glm::vec4 area) const {
        return area.x <= corner.x + side && area.y <= corner.y + side && area.z >= corner.x && area.w >= corner.y;
    }
};

/// Returns the patches in view, nearest first. A patch is quartered if the eye is within `splitting` times its side.
/// No wave is higher or lower than `wave_reach` metres.
std::vector<SeaPatch> choose_sea_patches(const SeaMap& map, const SceneView& view, float splitting, float wave_reach);

}  // namespace unmoor
