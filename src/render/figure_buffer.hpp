#pragma once

#include "mesh/figures.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// Sends triangles that are made afresh for each frame, and draws them with the program in use.
class FigureBuffer {
public:
    void draw(std::span<const FigureVertex> vertices) {
        send(vertices);
        draw_sent(vertices.size());
    }
    void send(std::span<const FigureVertex> vertices);
    /// The first so many.
    void draw_sent(size_t count) const;

private:
    gl::VertexArray vertex_array_;
    gl::Buffer buffer_;
};

}  // namespace unmoor
