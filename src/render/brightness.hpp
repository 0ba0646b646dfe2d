#pragma once

#include "render/gl.hpp"

namespace unmoor {

/// A post-process pass that lifts or lowers the dark and middle tones, and leaves black and white as they are.
class Brightness {
public:
    static Result<Brightness> create();

    /// Reads and overwrites the bound framebuffer, which has one sample to a pixel. A `gamma` over 1 brightens.
    void draw(float gamma, glm::ivec2 size);

private:
    explicit Brightness(gl::Program program) : program_(std::move(program)) {}

    gl::Program program_;
    gl::Texture picture_;
    glm::ivec2 size_{0};
    gl::VertexArray no_vertices_;
};

}  // namespace unmoor
