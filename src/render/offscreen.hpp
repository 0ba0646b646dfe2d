#pragma once

#include "base/bytes.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// A framebuffer that belongs to no window. It is bound for as long as it lives.
class Offscreen {
public:
    static Result<Offscreen> create(glm::ivec2 size);

    /// RGB, row by row from the top.
    Bytes read_pixels() const;

private:
    glm::ivec2 size_{0};
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    gl::Object<gl::Kind::renderbuffer> colour_;
    gl::Object<gl::Kind::renderbuffer> depth_;
};

}  // namespace unmoor
