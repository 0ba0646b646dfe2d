#include "render/brightness.hpp"

#include "render/gl_api.hpp"

namespace unmoor {

Result<Brightness> Brightness::create() {
    UNMOOR_LET(program, gl::Program::load("screen.vert", "brightness.frag"));
    return Brightness(std::move(program));
}

void Brightness::draw(float gamma, glm::ivec2 size) {
    glBindTexture(GL_TEXTURE_2D, picture_);
    if (std::exchange(size_, size) != size) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.x, size.y, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
        gl::set_filter(GL_TEXTURE_2D, GL_NEAREST);
    }
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y);
    program_.use();
    program_.set("u_exponent", 1.0F / gamma);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

}  // namespace unmoor
