#pragma once

#include "mesh/figures.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// Uploads triangles that are rebuilt each frame, and draws them with the program in use.
class FigureBuffer {
public:
    void draw(std::span<const FigureVertex> vertices) {
        send(vertices);
        draw_sent(vertices.size());
    }
    void send(std::span<const FigureVertex> vertices);
    /// Draws the first `count` vertices of the latest `send`.
    void draw_sent(size_t count) const;

private:
    gl::VertexArray vertex_array_;
    gl::Buffer buffer_;
};

}  // namespace unmoor
