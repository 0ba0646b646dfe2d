#pragma once

#include "render/gpu_mesh.hpp"

namespace unmoor {

/// Holds the meshes of all groups in one buffer, with their poses in a texture, so that a pass over any number of them
/// can be one draw call.
class GroupBatch {
public:
    /// The most tiles whose poses are sure to fit in one texture. Further tiles get no slot, and are drawn
    /// singly.
    static constexpr int max_slots = 16'384;

    GroupBatch();

    /// Uploads a tile's mesh. A tile that was put before must have been erased.
    std::unique_ptr<GpuMesh> put(const TileKey& key, TileMesh& mesh, bool with_shapes);
    void erase(const TileKey& key);

    /// Sets where the mesh with that slot is drawn, and its light. They are as `u_model` and `u_outside` of
    /// `block.vert`.
    void place(int slot, const glm::mat4& model);
    void light(int slot, glm::vec4 outside);
    /// Binds the meshes, and their places to `gl::spare_unit`. The places are uploaded if any has changed.
    void bind();

private:
    std::shared_ptr<QuadStore> store_;
    std::map<TileKey, int> slots_;
    std::vector<int> free_slots_;
    /// Four entries for each slot: three rows of its matrix, and the light outside it.
    std::vector<glm::vec4> places_;
    bool places_changed_ = false;
    gl::Texture place_texture_;
};

}  // namespace unmoor
