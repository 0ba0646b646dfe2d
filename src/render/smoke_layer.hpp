#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"
#include "render/scene_view.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws the particles that are puffs, of smoke, steam or fire, from the furthest to the nearest. Each is a picture of
/// billows with their normals, so the sun lights one side of it, and it turns as it ages.
class SmokeLayer {
public:
    SmokeLayer();

    /// It leaves its own texture bound.
    void draw(Client& client, const TileMeshes& tiles, const SceneView& view, const Look& look,
              const gl::Program& program);

private:
    gl::Texture billows_;
    FigureBuffer buffer_;
    /// How many times over the puffs may cover the picture. Beyond that some are left out, and the rest are denser.
    float most_overdraw_ = gl::is_software_renderer() ? 1.5F : 40.0F;
};

}  // namespace unmoor
