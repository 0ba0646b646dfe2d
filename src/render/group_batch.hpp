#pragma once

#include "render/gpu_mesh.hpp"

namespace unmoor {

/// Holds the meshes of all small groups (see `is_small`) in one buffer, with their poses in a texture, so that each
/// pass over them is one draw call.
class GroupBatch {
public:
    /// The most tiles whose poses are sure to fit in one texture buffer.
    static constexpr size_t max_tiles = 16'384;

    /// Whether the batch has room, and the mesh has no quads that must be sorted.
    bool has_room_for(const TileMesh& mesh) const;
    void put(const TileKey& key, TileMesh& mesh);
    void erase(const TileKey& key);

    /// Starts a new list of tiles to draw.
    void begin();
    /// Adds a tile to the list. `model` and `outside` are as the uniforms of `block.vert`.
    void show(const TileKey& key, const glm::mat4& model, glm::vec4 outside);
    /// Draws the list. A batch program must be in use.
    void draw(Pass pass, QuadDrawer& drawer);

private:
    struct Member {
        std::vector<Vertex> vertices;
        /// The quads that are not opaque come last.
        int opaque_quads = 0;
        int first_quad = 0;
        int slot = 0;
    };

    void rebuild();

    std::map<TileKey, Member> members_;
    bool changed_ = false;
    std::vector<const Member*> shown_;
    /// Four entries for each slot: three rows of its matrix, and the light outside it.
    std::vector<glm::vec4> places_;
    bool places_sent_ = false;
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
    gl::Buffer slots_;
    gl::Buffer place_buffer_;
    gl::Texture place_texture_;
};

}  // namespace unmoor
