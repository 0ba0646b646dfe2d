#include "render/offscreen.hpp"

#include <epoxy/gl.h>

namespace unmoor {

Result<Offscreen> Offscreen::create(glm::ivec2 size, int samples) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    Offscreen target;
    target.size_ = size;
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer_);
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? std::min(samples, most) : 0, format, size.x,
                                         size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(target.colour_, GL_RGB8, GL_COLOR_ATTACHMENT0);
    attach(target.depth_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail("OpenGL cannot draw a picture of {} x {}{}", size.x, size.y,
                    samples > 1 ? text(" with {} samples", samples) : "");
    }
    return target;
}

void Offscreen::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
}

void Offscreen::bind_window() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Offscreen::show() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    bind_window();
}

Result<Offscreen> Offscreen::resolved() const {
    Result<Offscreen> copy = create(size_);
    if (!copy) return copy;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return copy;
}

Bytes Offscreen::read_pixels() const {
    bind();
    return read_bound_pixels(size_);
}

Bytes read_bound_pixels(glm::ivec2 size) {
    const ptrdiff_t row = ptrdiff_t{size.x} * 3;
    Bytes pixels(row * size.y);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    for (int y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(pixels.begin() + y * row, pixels.begin() + (y + 1) * row, pixels.end() - (y + 1) * row);
    }
    return pixels;
}

}  // namespace unmoor
