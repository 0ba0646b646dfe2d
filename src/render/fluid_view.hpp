#pragma once

#include "content/fluid.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// A post-process pass that distorts and tints the frame while the eye is in a fluid.
class FluidView {
public:
    explicit FluidView(gl::Program program) : program_(std::move(program)) {}

    /// Reads and overwrites the bound framebuffer.
    void draw(const FluidEffect& effect, glm::ivec2 size, float seconds);

private:
    gl::Program program_;
    gl::Texture picture_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    glm::ivec2 size_{0};
    gl::VertexArray no_vertices_;
};

}  // namespace unmoor
