#pragma once

#include "client/build_placer.hpp"
#include "render/quad_drawer.hpp"

namespace unmoor {

/// Draws the ghost: the translucent preview of the build that is about to be placed.
class GhostLayer {
public:
    /// Unless `complete`, only a few tiles are meshed in each frame.
    void draw(const BuildPlacer& placer, const Content& content, const SceneView& view, const gl::Program& program,
              QuadDrawer& drawer, bool complete);

private:
    struct Tile {
        Cell corner;
        int quads = 0;
        gl::VertexArray vertex_array;
        gl::Buffer vertices;
    };

    void mesh_tile(SectionPos pos, const Content& content);

    std::shared_ptr<const BuildPlacer::Ghost> ghost_;
    std::vector<SectionPos> unmeshed_;
    std::vector<Tile> tiles_;
};

}  // namespace unmoor
