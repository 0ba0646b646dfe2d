#include "render/fluid_view.hpp"

#include "render/gl_api.hpp"

namespace unmoor {

void FluidView::draw(const FluidEffect& effect, glm::ivec2 size, float seconds) {
    if (effect.colour_filter == glm::vec3(1.0F) && effect.saturation == 1.0F && effect.distortion_amplitude == 0.0F) {
        return;
    }
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glBindTexture(GL_TEXTURE_2D, picture_);
    if (std::exchange(size_, size) != size) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.x, size.y, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
        gl::set_filter(GL_TEXTURE_2D, GL_LINEAR);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_, 0);
    }
    // Only a blit can read a picture that has several samples.
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);

    program_.use();
    program_.set("u_filter", effect.colour_filter);
    program_.set("u_saturation", effect.saturation);
    program_.set("u_distortion", glm::vec2(effect.distortion_amplitude, effect.distortion_frequency));
    program_.set("u_size", glm::vec2(size));
    program_.set("u_seconds", seconds);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

}  // namespace unmoor
