#pragma once

#include "mesh/tile.hpp"
#include "render/occlusion.hpp"
#include "render/quad_drawer.hpp"

namespace unmoor {

/// Uploads vertices to the bound buffer, and points attributes 0 to 3 of the bound vertex array at them.
void upload_block_vertices(std::span<const Vertex> vertices);

/// A tile's quads, on the GPU.
class GpuMesh {
public:
    /// The camera or light that a mesh is drawn for, in the tile's grid and relative to the tile's corner.
    struct Viewer {
        Frustum frustum;
        /// The eye's position, or with a `w` of 0 the direction of a light that is infinitely far.
        glm::vec4 eye;
        /// The drawing distance (m) of all quads, and of the crossed sheets of plants.
        float reach;
        float plant_reach;
        Pockets::Set pockets;
    };

    explicit GpuMesh(TileMesh& mesh);

    bool is_calm() const { return is_calm_; }
    const std::vector<QuadCluster>& clusters() const { return clusters_; }
    /// Returns the distance (m) to a cluster, or nothing if the viewer cannot see it.
    std::optional<float> distance_of(size_t cluster, const Viewer& viewer) const;
    /// Appends the indices of a cluster's quads that `occlusion` does not hide. `to_clip` takes the tile's grid to clip
    /// space.
    void append_unoccluded(size_t cluster, float distance, const Viewer& viewer, const glm::mat4& to_clip,
                           Occlusion& occlusion, std::vector<u32>& indices) const;
    void draw_unoccluded(std::span<const u32> indices, QuadDrawer& drawer) const;

    bool shows(Pass pass, const Viewer& viewer) const;
    /// Draws only the quads that face the viewer, roughly from near to far.
    void draw(Pass pass, const Viewer& viewer, QuadDrawer& drawer) const;
    /// Draws all quads of a see-through pass, from the furthest to the nearest. They are sorted again whenever the eye
    /// has moved enough. `eye` is relative to the tile's corner.
    void draw_sorted(Pass pass, glm::vec3 eye, QuadDrawer& drawer);

private:
    struct Sorted {
        /// The middle and the number of each quad, in the order last drawn.
        std::vector<std::pair<glm::vec3, u32>> quads;
        /// The eye position of the latest sort, and how far (m) the eye may move before the next.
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
