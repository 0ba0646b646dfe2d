#pragma once

#include "mesh/figures.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// Sends triangles that are made afresh for each frame, and draws them with the program in use.
class FigureBuffer {
public:
    void draw(std::span<const FigureVertex> vertices);

private:
    gl::VertexArray vertex_array_;
    gl::Buffer buffer_;
};

}  // namespace unmoor
