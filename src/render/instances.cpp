#include "render/instances.hpp"

#include "render/gl_api.hpp"

namespace unmoor {

Instances::Instances(int vectors_each) : vectors_each_(vectors_each) {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vectors_);
    for (int index = 0; index < vectors_each; ++index) {
        gl::attribute(index, 4, GL_FLOAT, false, vectors_each * sizeof(glm::vec4), index * sizeof(glm::vec4));
        glVertexAttribDivisor(index, 1);
    }
}

void Instances::set_indices(std::span<const u16> indices) {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
    is_indexed_ = true;
}

void Instances::draw(std::span<const glm::vec4> vectors, int quads_each) {
    const int copies = static_cast<int>(vectors.size()) / vectors_each_;
    if (copies == 0) return;
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vectors_);
    gl::upload(GL_ARRAY_BUFFER, vectors, GL_STREAM_DRAW);
    if (is_indexed_) {
        glDrawElementsInstanced(GL_TRIANGLES, 6 * quads_each, GL_UNSIGNED_SHORT, nullptr, copies);
    } else {
        glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quads_each, copies);
    }
}

}  // namespace unmoor
