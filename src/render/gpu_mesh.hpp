#pragma once

#include "mesh/tile.hpp"
#include "render/quad_drawer.hpp"

namespace unmoor {

/// Fills the bound vertex array's attributes 0 to 3 from the bound buffer.
void upload_block_vertices(std::span<const Vertex> vertices);

/// A tile's quads, on the GPU.
class GpuMesh {
public:
    /// The quads that are to be drawn.
    struct Choice {
        /// A bit for each `QuadRun::facing`.
        u8 facings = 0xff;
        Pockets::Set pockets = Pockets::all;
    };

    explicit GpuMesh(const TileMesh& mesh);

    /// Whether any are chosen.
    bool has(Pass pass, Choice choice) const;
    void draw(Pass pass, Choice choice, QuadDrawer& drawer) const;
    /// All of a pass that is seen through, from the furthest to the nearest. `eye` is measured from the tile's corner.
    void draw_sorted(Pass pass, glm::vec3 eye, QuadDrawer& drawer);

private:
    struct Sorted {
        /// The middle and the number of each quad, in the order last drawn.
        std::vector<std::pair<glm::vec3, u32>> quads;
        /// What that was sorted for, and how far (m) the eye may move before it is sorted again.
        glm::vec3 eye{0.0F};
        float leeway = -1.0F;
        gl::Buffer indices;
    };

    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
    std::vector<QuadRun> runs_;
    std::map<Pass, Sorted> sorted_;
};

}  // namespace unmoor
