#include "render/group_batch.hpp"

#include <epoxy/gl.h>

namespace unmoor {

bool GroupBatch::has_room_for(const TileMesh& mesh) const {
    return members_.size() < max_tiles && mesh.clusters.back().pass <= Pass::cutout;
}

void GroupBatch::put(const TileKey& key, TileMesh& mesh) {
    Member& member = members_[key] = {std::move(mesh.vertices)};
    for (const QuadCluster& cluster : mesh.clusters) {
        if (cluster.pass == Pass::opaque) member.opaque_quads = cluster.firsts.back();
    }
    changed_ = true;
}

void GroupBatch::erase(const TileKey& key) {
    changed_ |= members_.erase(key) > 0;
}

void GroupBatch::rebuild() {
    std::vector<Vertex> vertices;
    std::vector<u16> slots;
    int slot = 0;
    for (auto& [key, member] : members_) {
        member.first_quad = static_cast<int>(vertices.size() / 4);
        member.slot = slot++;
        vertices.insert(vertices.end(), member.vertices.begin(), member.vertices.end());
        slots.resize(vertices.size(), static_cast<u16>(member.slot));
    }
    places_.resize(members_.size() * 4);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    upload_block_vertices(vertices);
    glBindBuffer(GL_ARRAY_BUFFER, slots_);
    gl::upload(GL_ARRAY_BUFFER, slots, GL_STATIC_DRAW);
    gl::attribute(4, 1, GL_UNSIGNED_SHORT, false, sizeof(u16), 0);
}

void GroupBatch::begin() {
    if (std::exchange(changed_, false)) rebuild();
    shown_.clear();
    places_sent_ = false;
}

void GroupBatch::show(const TileKey& key, const glm::mat4& model, glm::vec4 outside) {
    const Member& member = *shown_.emplace_back(&members_.at(key));
    const glm::mat4 rows = glm::transpose(model);
    std::ranges::copy(std::array{rows[0], rows[1], rows[2], outside}, &places_[member.slot * 4]);
}

void GroupBatch::draw(Pass pass, QuadDrawer& drawer) {
    if (shown_.empty()) return;
    glActiveTexture(GL_TEXTURE0 + gl::spare_unit);
    glBindTexture(GL_TEXTURE_BUFFER, place_texture_);
    if (!std::exchange(places_sent_, true)) {
        glBindBuffer(GL_TEXTURE_BUFFER, place_buffer_);
        gl::upload(GL_TEXTURE_BUFFER, places_, GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, place_buffer_);
    }
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(vertex_array_);
    for (const Member* member : shown_) {
        const int rest = static_cast<int>(member->vertices.size() / 4) - member->opaque_quads;
        pass == Pass::opaque ? drawer.add(member->first_quad, member->opaque_quads)
                             : drawer.add(member->first_quad + member->opaque_quads, rest);
    }
    drawer.flush();
}

}  // namespace unmoor
