#include "render/figure_buffer.hpp"

#include "render/gl_api.hpp"

namespace unmoor {

void FigureBuffer::send(std::span<const FigureVertex> vertices) {
    if (vertices.empty()) return;
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl::upload(GL_ARRAY_BUFFER, vertices, GL_STREAM_DRAW);
    gl::attribute(0, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, position));
    gl::attribute(1, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, uv_layer));
    gl::attribute(2, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, normal));
    gl::attribute(3, 4, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, light));
    gl::attribute(4, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, tint));
}

void FigureBuffer::draw_sent(size_t count) const {
    if (count == 0) return;
    glBindVertexArray(vertex_array_);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
}

}  // namespace unmoor
