#pragma once

#include "mesh/tile.hpp"
#include "render/occlusion.hpp"
#include "render/quad_drawer.hpp"

namespace unmoor {

/// Fills the bound vertex array's attributes 0 to 3 from the bound buffer.
void upload_block_vertices(std::span<const Vertex> vertices);

/// A tile's quads, on the GPU.
class GpuMesh {
public:
    /// Who looks at it, in its own grid and from its own corner.
    struct Viewer {
        Frustum frustum;
        /// With a `w` of 0, it is the way to a light that is infinitely far.
        glm::vec4 eye;
        /// How far the eye sees, and how far it sees crossed sheets.
        float reach;
        float plant_reach;
        Pockets::Set pockets;
    };

    explicit GpuMesh(TileMesh& mesh);

    bool is_calm() const { return is_calm_; }
    const std::vector<QuadCluster>& clusters() const { return clusters_; }
    /// Metres; none if the viewer cannot see it.
    std::optional<float> distance_of(size_t cluster, const Viewer& viewer) const;
    /// Appends the indices of the quads of a cluster that are not hidden. `to_clip` is for the tile's grid.
    void sift(size_t cluster, float distance, const Viewer& viewer, const glm::mat4& to_clip, Occlusion& occlusion,
              std::vector<u32>& indices) const;
    void draw_sifted(std::span<const u32> indices, QuadDrawer& drawer) const;

    bool shows(Pass pass, const Viewer& viewer) const;
    /// Only the quads that face the viewer, and roughly from near to far.
    void draw(Pass pass, const Viewer& viewer, QuadDrawer& drawer) const;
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

    /// Calls `visit(first, end)` for each run of a cluster's quads that the viewer may see.
    template <class Visit>
    void visit_facing(const QuadCluster& cluster, float distance, const Viewer& viewer, Visit visit) const;

    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
    std::vector<QuadShape> shapes_;
    std::vector<QuadCluster> clusters_;
    bool is_calm_;
    std::map<Pass, Sorted> sorted_;
};

}  // namespace unmoor
