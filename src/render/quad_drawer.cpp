#include "render/quad_drawer.hpp"

#include "render/gl_api.hpp"

namespace unmoor {

void QuadDrawer::add(int first, int count) {
    if (count == 0) return;
    if (!lengths_.empty() && end_ == first) {
        lengths_.back() += count * 6;
    } else {
        offsets_.push_back(std::bit_cast<const void*>(sizeof(u32) * 6 * first));
        lengths_.push_back(count * 6);
    }
    end_ = first + count;
    wanted_quads_ = std::max(wanted_quads_, end_);
}

void QuadDrawer::flush() {
    if (lengths_.empty()) return;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    if (wanted_quads_ > indexed_quads_) {
        indexed_quads_ = wanted_quads_ + wanted_quads_ / 4;
        std::vector<u32> indices;
        indices.reserve(size_t{6} * indexed_quads_);
        for (int quad = 0; quad < indexed_quads_; ++quad) append_indices(indices, quad);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
    }
    gl::draw_runs(lengths_, offsets_);
    lengths_.clear();
    offsets_.clear();
}

void QuadDrawer::draw_indexed(const gl::Buffer& indices, int quads) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glDrawElements(GL_TRIANGLES, quads * 6, GL_UNSIGNED_INT, nullptr);
}

void QuadDrawer::draw_listed(std::span<const u32> indices) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, list_);
    gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STREAM_DRAW);
    draw_indexed(list_, static_cast<int>(indices.size() / 6));
}

}  // namespace unmoor
