#pragma once

#include "content/fluid.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// Bends and tints the finished picture, for an eye that is in a fluid.
class FluidView {
public:
    explicit FluidView(gl::Program program) : program_(std::move(program)) {}

    /// On the bound framebuffer.
    void draw(const FluidEffect& effect, glm::ivec2 size, float seconds);

private:
    gl::Program program_;
    gl::Texture picture_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    glm::ivec2 size_{0};
    gl::VertexArray no_vertices_;
};

}  // namespace unmoor
