#include "render/figure_buffer.hpp"

#include <epoxy/gl.h>

namespace unmoor {

void FigureBuffer::draw(std::span<const FigureVertex> vertices) {
    if (vertices.empty()) return;
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices) * GLsizeiptr{sizeof(FigureVertex)}, vertices.data(),
                 GL_STREAM_DRAW);
    gl::attribute(0, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, position));
    gl::attribute(1, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, uv_layer));
    gl::attribute(2, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, normal));
    gl::attribute(3, 4, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, light));
    gl::attribute(4, 3, GL_FLOAT, false, sizeof(FigureVertex), offsetof(FigureVertex, tint));
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
}

}  // namespace unmoor
