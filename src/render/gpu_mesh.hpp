#pragma once

#include "mesh/tile.hpp"
#include "render/occlusion.hpp"
#include "render/quad_drawer.hpp"
#include "render/quad_store.hpp"

namespace unmoor {

/// Uploads vertices to the bound buffer, and points attributes 0 to 3 of the bound vertex array at them.
void upload_block_vertices(std::span<const Vertex> vertices);

/// Points those attributes at a bound buffer whose vertices lie `stride` bytes apart.
void describe_block_vertices(size_t stride);
/// The vertices of a mesh's opaque and cutout passes.
std::span<const Vertex> solid_vertices(const TileMesh& mesh);

/// A tile's quads, on the GPU. Its opaque and cutout quads lie in a store with those of other tiles.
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

    /// Where the opaque and cutout quads go.
    struct Home {
        std::shared_ptr<QuadStore> store;
        /// The tile's corner in the store's grid, in blocks.
        Int3 corner{0};
        /// Its slot in the `GroupBatch`, if it has one.
        std::optional<int> slot;
    };

    /// `solids` are the mesh's `solid_vertices`, in the layout and the grid of the store. Without its shapes, a mesh
    /// takes a fifth less memory, and `append_unoccluded` tests only whole clusters.
    GpuMesh(TileMesh& mesh, const Home& home, std::span<const std::byte> solids, bool with_shapes);

    /// Null if all its quads are see-through.
    const QuadStore* store() const { return solids_ ? &solids_->store() : nullptr; }
    Int3 corner_in_store() const { return corner_in_store_; }
    std::optional<int> slot() const { return slot_; }
    bool has_see_through() const { return see_through_.has_value(); }
    bool is_calm() const { return is_calm_; }
    const std::vector<QuadCluster>& clusters() const { return clusters_; }
    /// Returns the distance (m) to a cluster, or nothing if the viewer cannot see it.
    std::optional<float> distance_of(size_t cluster, const Viewer& viewer) const;
    /// Appends the indices of a cluster's quads that `occlusion` does not hide. `to_clip` takes the tile's grid to clip
    /// space.
    void append_unoccluded(size_t cluster, float distance, const Viewer& viewer, const glm::mat4& to_clip,
                           Occlusion& occlusion, std::vector<u32>& indices) const;

    bool shows(Pass pass, const Viewer& viewer) const;
    /// Adds the opaque or cutout quads that face the viewer to a draw of the store, roughly from near to far.
    void add_facing(Pass pass, const Viewer& viewer, QuadDrawer& drawer) const;
    void add_all(Pass pass, QuadDrawer& drawer) const;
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

    std::optional<QuadStore::Lease> solids_;
    /// In a store of their own, and in the tile's grid.
    std::optional<QuadStore::Lease> see_through_;
    Int3 corner_in_store_;
    std::optional<int> slot_;
    /// The `QuadShape::plane` of each opaque or cutout quad.
    std::vector<i16> planes_;
    std::vector<QuadShape> shapes_;
    std::vector<QuadCluster> clusters_;
    bool is_calm_;
    std::map<Pass, Sorted> sorted_;
};

}  // namespace unmoor
