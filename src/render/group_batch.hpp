#pragma once

#include "render/gpu_mesh.hpp"

namespace unmoor {

/// The meshes of small groups in one buffer, so that each pass over all of them is one call.
class GroupBatch {
public:
    /// What one texture buffer is sure to hold.
    static constexpr size_t max_tiles = 16'384;

    /// Whether a mesh can be among them: it has nothing that must be sorted.
    bool has_room_for(const TileMesh& mesh) const;
    void put(const TileKey& key, TileMesh& mesh);
    void erase(const TileKey& key);

    /// Begins a list of those that are to be drawn.
    void begin();
    /// `model` and `outside` are as the uniforms of `block.vert`.
    void show(const TileKey& key, const glm::mat4& model, glm::vec4 outside);
    /// With a program for batches in use.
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
    /// Four for each slot: the rows of its matrix, and the light outside it.
    std::vector<glm::vec4> places_;
    bool places_sent_ = false;
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
    gl::Buffer slots_;
    gl::Buffer place_buffer_;
    gl::Texture place_texture_;
};

}  // namespace unmoor
