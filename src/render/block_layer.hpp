#pragma once

#include "render/tile_meshes.hpp"

namespace unmoor {

/// Chooses the tiles of the world and of groups that a frame needs, and draws their passes. Four steps cull:
/// 1. `find_visible_sections` follows lines of sight through the openings between `Pockets`.
/// 2. Each `QuadCluster` is tested against the frustum and the fog.
/// 3. Quads that face away are skipped; see `TileMesh::shapes`.
/// 4. On a software renderer only, `drop_hidden` tests quads against an `Occlusion` buffer.
///
/// An opaque or cutout pass takes one call for each region of the world, and one for all groups that are in the batch.
class BlockLayer {
public:
    BlockLayer(const Replica& replica, TileMeshes& tiles, QuadDrawer& drawer)
        : replica_(replica), tiles_(tiles), drawer_(drawer) {}

    /// Chooses the tiles that the eye may see.
    void choose_seen(const SceneView& view);
    /// Drops the parts of the chosen tiles that nearer quads hide.
    void drop_hidden(const SceneView& view);
    /// Leaves the opaque and cutout quads of all chosen groups to `draw_batch`, and not only those of the small ones.
    void batch_groups();
    /// Choose the tiles of the world, or of groups, that may cast a shadow. `view` is the light's view, and `window`
    /// the view-projection of the part of it that is wanted.
    void choose_still_casters(SceneView view, const glm::mat4& window, glm::vec3 toward_light);
    void choose_moving_casters(const SceneView& view, glm::vec3 toward_light);
    /// How many tiles `choose_seen` last chose.
    int seen_tiles() const { return seen_tiles_; }

    /// Draws the opaque or the cutout pass from near to far, so that hidden pixels are not shaded. Only tiles whose
    /// distance (m) is from `from` up to `to` are drawn.
    void draw(const SceneView& view, const gl::Program& program, Pass pass, float from = 0.0F,
              float to = std::numeric_limits<float>::max());
    /// Draws the translucent or the fluid pass from far to near. Tiles with `TileMesh::is_calm` use `for_calm`.
    void draw_sorted(const SceneView& view, const gl::Program& program, const gl::Program& for_calm, Pass pass);
    /// Draws the opaque or the cutout pass of the groups that `draw` leaves out.
    void draw_batch(const SceneView& view, const gl::Program& program, Pass pass);

private:
    struct Chosen {
        GpuMesh* mesh;
        bool is_terrain;
        /// Transforms the tile's grid to the world's axes, relative to the eye.
        glm::mat4 model;
        /// The value of the uniform `u_outside`.
        glm::vec4 outside;
        GpuMesh::Viewer viewer;
        float distance;
        /// As `model`, for the grid of the mesh's store.
        glm::mat4 store_model;
        bool is_batched = false;
        /// The indices that `drop_hidden` left in the opaque and cutout passes.
        std::array<std::vector<u32>, 2> unoccluded;
    };
    /// The direction toward the light when a shadow map is drawn, and empty for the eye's view.
    using LightDirection = std::optional<glm::vec3>;

    void forget_chosen();
    void choose_groups(const SceneView& view, const Frustum& frustum, LightDirection light);
    void consider(const SceneView& view, const Frustum& frustum, LightDirection light, const TileKey& key,
                  const Tile& tile, Pockets::Set pockets);
    glm::vec4 light_outside(VolumeId group) const;
    /// Fills `calls_` from `chosen_`.
    void gather_calls();

    const Replica& replica_;
    TileMeshes& tiles_;
    QuadDrawer& drawer_;
    std::vector<Chosen> chosen_;
    /// The indices into `chosen_` of the tiles that one call can draw, with the nearest first.
    std::vector<std::vector<size_t>> calls_;
    std::vector<const GpuMesh*> small_groups_;
    std::vector<u32> indices_;
    int seen_tiles_ = 0;
    bool has_batch_ = false;
    bool is_occlusion_culled_ = false;
    Occlusion occlusion_;
};

}  // namespace unmoor
