#pragma once

#include "render/quad_drawer.hpp"

namespace unmoor {

/// Draws many copies of a shape that the vertex shader makes from `gl_VertexID`. Each copy has a few vectors of its
/// own, as the attributes from 0 on.
class Instances {
public:
    explicit Instances(int vectors_each);

    /// Gives the shape indices. Without them, each quad is six vertices.
    void set_indices(std::span<const u16> indices);
    void draw(std::span<const glm::vec4> vectors, int quads_each);

private:
    int vectors_each_;
    bool is_indexed_ = false;
    gl::VertexArray vertex_array_;
    gl::Buffer vectors_;
    gl::Buffer indices_;
};

}  // namespace unmoor
