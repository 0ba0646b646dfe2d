#include "render/water_textures.hpp"

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Surf comes from open water within so many nodes.
constexpr int surf_nodes = 3;

}  // namespace

void TextureTarget::begin(int side) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &outer_framebuffer_);
    glGetIntegerv(GL_VIEWPORT, outer_viewport_.data());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    if (std::exchange(side_, side) != side) {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        gl::set_filter(GL_TEXTURE_2D, GL_LINEAR);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    }
    glViewport(0, 0, side, side);
    constexpr std::array<float, 4> nothing{};
    glClearBufferfv(GL_COLOR, 0, nothing.data());
}

void TextureTarget::end(int unit) const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, outer_framebuffer_);
    glViewport(outer_viewport_[0], outer_viewport_[1], outer_viewport_[2], outer_viewport_[3]);
    gl::bind_texture(unit, GL_TEXTURE_2D, texture_);
}

void SceneCopy::take(glm::ivec2 size) {
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    if (std::exchange(size_, size) != size) {
        // A blit needs the formats that the picture has.
        glBindTexture(GL_TEXTURE_2D, colour_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.x, size.y, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
        gl::set_filter(GL_TEXTURE_2D, GL_LINEAR);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_, 0);
        glBindTexture(GL_TEXTURE_2D, depth_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, size.x, size.y, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                     nullptr);
        gl::set_filter(GL_TEXTURE_2D, GL_NEAREST);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
    }
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    gl::bind_texture(water_unit::scene_colour, GL_TEXTURE_2D, colour_);
    gl::bind_texture(water_unit::scene_depth, GL_TEXTURE_2D, depth_);
}

void ExposureTexture::bind(const ExposureGrid& grid) {
    gl::bind_texture(water_unit::exposure, GL_TEXTURE_2D, texture_);
    if (grid_ == grid) return;
    grid_ = grid;
    std::vector<glm::u8vec4> texels;
    for (const Cell node : CellBox{{}, {ExposureGrid::side - 1, 0, ExposureGrid::side - 1}}) {
        u8 most = 0;
        for (const Cell near :
             CellBox{node - Int3(surf_nodes, 0, surf_nodes), node + Int3(surf_nodes, 0, surf_nodes)}) {
            most = std::max(most, grid.node(near.x, near.z));
        }
        texels.emplace_back(grid.node(node.x, node.z), most, 0, 0);
    }
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ExposureGrid::side, ExposureGrid::side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels.data());
    gl::set_filter(GL_TEXTURE_2D, GL_LINEAR);
}

}  // namespace unmoor
