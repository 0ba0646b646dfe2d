#pragma once

#include "base/bytes.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// A framebuffer that belongs to no window. It is bound when it is made.
class Offscreen {
public:
    /// With more than one sample, it is antialiased as far as the device can.
    static Result<Offscreen> create(glm::ivec2 size, int samples = 1);

    void bind() const;
    static void bind_window();
    /// Copies the picture to the window, which must have the same size, and binds the window.
    void show() const;
    /// Copies the picture to another of the same size and with one sample to a pixel, and binds that.
    void copy_to(const Offscreen& other) const;

    /// Returns a copy with one sample to a pixel.
    Result<Offscreen> resolved() const;
    /// Returns RGB bytes, row by row from the top. The picture must have one sample to a pixel.
    Bytes read_pixels() const;

private:
    glm::ivec2 size_{0};
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    gl::Object<gl::Kind::renderbuffer> colour_;
    gl::Object<gl::Kind::renderbuffer> depth_;
};

/// Like `Offscreen::read_pixels`, from whichever framebuffer is bound.
Bytes read_bound_pixels(glm::ivec2 size);

}  // namespace unmoor
