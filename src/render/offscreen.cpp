#include "render/offscreen.hpp"

#include "render/gl_api.hpp"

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

void Offscreen::copy_to(const Offscreen& other) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.framebuffer_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    other.bind();
}

Result<Offscreen> Offscreen::resolved() const {
    Result<Offscreen> copy = create(size_);
    if (copy) copy_to(*copy);
    return copy;
}

Bytes Offscreen::read_pixels() const {
    bind();
    return read_bound_pixels(size_);
}

Bytes read_bound_pixels(glm::ivec2 size) {
    std::vector<std::array<u8, 4>> from_bottom(static_cast<size_t>(size.x) * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, from_bottom.data());
    Bytes pixels;
    pixels.reserve(3 * from_bottom.size());
    for (int y = size.y - 1; y >= 0; --y) {
        for (const auto& pixel : std::span(from_bottom).subspan(static_cast<size_t>(y) * size.x, size.x)) {
            pixels.insert(pixels.end(), pixel.begin(), pixel.end() - 1);
        }
    }
    return pixels;
}

}  // namespace unmoor
