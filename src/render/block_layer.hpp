#pragma once

#include "render/tile_meshes.hpp"

namespace unmoor {

/// Chooses the tiles of the world and of groups that a picture needs, and draws their passes.
class BlockLayer {
public:
    BlockLayer(const Replica& replica, TileMeshes& tiles, QuadDrawer& drawer)
        : replica_(replica), tiles_(tiles), drawer_(drawer) {}

    /// Those that the eye may see.
    void choose_seen(const SceneView& view);
    /// Leaves out the parts of those that nearer ones hide.
    void drop_hidden(const SceneView& view);
    /// Those that may cast a shadow into the view of a light, which lies that way.
    void choose_casters(const SceneView& view, glm::vec3 toward_light);

    /// One of the first two passes, from near to far, so that hidden pixels are not shaded. Only the tiles whose
    /// distance (m) is from `from` up to `to` are drawn.
    void draw(const SceneView& view, const gl::Program& program, Pass pass, float from = 0.0F,
              float to = std::numeric_limits<float>::max());
    /// One of the others, from far to near. `for_calm` is for the tiles that are.
    void draw_sorted(const SceneView& view, const gl::Program& program, const gl::Program& for_calm, Pass pass);
    /// The small groups, which have only the first two passes.
    void draw_batch(const SceneView& view, const gl::Program& program, Pass pass);

private:
    struct Chosen {
        GpuMesh* mesh;
        /// From the tile's grid to the world's axes around the eye.
        glm::mat4 model;
        /// As `u_outside`.
        glm::vec4 outside;
        GpuMesh::Viewer viewer;
        float distance;
        /// After `drop_hidden`, the indices of what is left of the first two passes.
        std::array<std::vector<u32>, 2> sifted;
    };
    /// Which way a light lies, if the picture is that light's.
    using Lookout = std::optional<glm::vec3>;

    void choose_groups(const SceneView& view, const Frustum& frustum, Lookout light);
    void consider(const SceneView& view, const Frustum& frustum, Lookout light, const TileKey& key, const Tile& tile,
                  Pockets::Set pockets);
    glm::vec4 light_outside(VolumeId group) const;

    const Replica& replica_;
    TileMeshes& tiles_;
    QuadDrawer& drawer_;
    std::vector<Chosen> chosen_;
    bool has_batch_ = false;
    bool is_sifted_ = false;
    Occlusion occlusion_;
};

}  // namespace unmoor
