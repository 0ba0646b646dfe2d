#include "render/quad_drawer.hpp"

#include <epoxy/gl.h>

namespace unmoor {

void QuadDrawer::add(int first, int count) {
    if (count == 0) return;
    if (!firsts_.empty() && firsts_.back() / 4 + lengths_.back() / 6 == first) {
        lengths_.back() += count * 6;
    } else {
        firsts_.push_back(first * 4);
        lengths_.push_back(count * 6);
    }
}

void QuadDrawer::flush() {
    if (lengths_.empty()) return;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    if (const int longest = std::ranges::max(lengths_) / 6; longest > indexed_quads_) {
        indexed_quads_ = 2 * longest;
        std::vector<u32> indices;
        for (int quad = 0; quad < indexed_quads_; ++quad) append_indices(indices, quad);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
    }
    no_offsets_.resize(lengths_.size());
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, lengths_.data(), GL_UNSIGNED_INT, no_offsets_.data(),
                                  static_cast<GLsizei>(lengths_.size()), firsts_.data());
    lengths_.clear();
    firsts_.clear();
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
