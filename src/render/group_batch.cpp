#include "render/group_batch.hpp"

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Of the texture of places, as `block.vert` reads it.
constexpr int slots_in_row = 16;

struct BatchVertex {
    Vertex vertex;
    u32 slot;
};

void describe_batch_vertices() {
    describe_block_vertices(sizeof(BatchVertex));
    gl::attribute(4, 1, GL_UNSIGNED_SHORT, false, sizeof(BatchVertex), offsetof(BatchVertex, slot));
}

}  // namespace

GroupBatch::GroupBatch() : store_(std::make_shared<QuadStore>(sizeof(BatchVertex), describe_batch_vertices)) {}

std::unique_ptr<GpuMesh> GroupBatch::put(const TileKey& key, TileMesh& mesh, bool with_shapes) {
    if (free_slots_.empty() && std::ssize(slots_) < max_slots) {
        free_slots_.push_back(static_cast<int>(slots_.size()));
        places_.resize((slots_.size() / slots_in_row + 1) * slots_in_row * 4);
        places_changed_ = true;
    }
    GpuMesh::Home home{.store = store_};
    if (!free_slots_.empty()) {
        home.slot = slots_[key] = free_slots_.back();
        free_slots_.pop_back();
    }
    std::vector<BatchVertex> vertices;
    vertices.reserve(mesh.vertices.size());
    for (const Vertex& vertex : solid_vertices(mesh)) {
        vertices.push_back({vertex, static_cast<u32>(home.slot.value_or(0))});
    }
    return std::make_unique<GpuMesh>(mesh, home, std::as_bytes(std::span(vertices)), with_shapes);
}

void GroupBatch::erase(const TileKey& key) {
    if (const auto entry = slots_.extract(key)) free_slots_.push_back(entry.mapped());
}

void GroupBatch::place(int slot, const glm::mat4& model) {
    const glm::mat4 rows = glm::transpose(model);
    for (int row = 0; row < 3; ++row) places_changed_ |= std::exchange(places_[slot * 4 + row], rows[row]) != rows[row];
}

void GroupBatch::light(int slot, glm::vec4 outside) {
    places_changed_ |= std::exchange(places_[slot * 4 + 3], outside) != outside;
}

void GroupBatch::bind() {
    glActiveTexture(GL_TEXTURE0 + gl::spare_unit);
    glBindTexture(GL_TEXTURE_2D, place_texture_);
    if (std::exchange(places_changed_, false)) {
        constexpr int width = 4 * slots_in_row;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, static_cast<int>(places_.size()) / width, 0, GL_RGBA,
                     GL_FLOAT, places_.data());
        gl::set_filter(GL_TEXTURE_2D, GL_NEAREST);
    }
    glActiveTexture(GL_TEXTURE0);
    store_->bind();
}

}  // namespace unmoor
