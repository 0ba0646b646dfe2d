#include "render/shadow_map.hpp"

#include <epoxy/gl.h>
#include <glm/gtc/matrix_transform.hpp>

namespace unmoor {
namespace {

struct ShadowGrade {
    int cascades;
    /// Texels a side.
    int side;
    /// Half the side (m) of the smallest cube.
    float first_reach;
};
constexpr std::array<ShadowGrade, ShadowMap::max_quality> shadow_grades{
    {{2, 1024, 24.0F}, {3, 2048, 16.0F}, {4, 3072, 12.0F}}};

}  // namespace

ShadowMap::ShadowMap(int quality) : quality_(quality) {
    const ShadowGrade& grade = shadow_grades[quality - 1];
    glActiveTexture(GL_TEXTURE0 + gl::shadow_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, depths_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, grade.side, grade.side, grade.cascades, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    gl::set_filter(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    glActiveTexture(GL_TEXTURE0);
}

ShadowFrame ShadowMap::draw(const SceneView& view, float distance,
                            const std::function<void(const SceneView&, glm::vec3)>& draw_casters) {
    const ShadowGrade& grade = shadow_grades[quality_ - 1];
    const glm::vec3 light = view.atmosphere.sun * (view.atmosphere.sun.y < 0.0F ? -1.0F : 1.0F);
    // The sun never stands straight overhead.
    const glm::vec3 across = glm::normalize(glm::cross(glm::vec3(0, 1, 0), light));
    ShadowFrame frame{.axes = glm::transpose(glm::mat3(across, glm::cross(light, across), light)),
                      .count = grade.cascades,
                      .texel = 1.0F / static_cast<float>(grade.side)};

    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, grade.side, grade.side);
    // What lies between a cube and the light is pressed onto its near side.
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.0F, 2.0F);
    const float first = std::min(grade.first_reach, distance / 2.0F);
    for (int index = 0; index < grade.cascades; ++index) {
        const float reach =
            first * std::pow(distance / first, static_cast<float>(index) / static_cast<float>(grade.cascades - 1));
        const double texel = 2.0 * reach * frame.texel;
        const Mat3 axes(frame.axes);
        WorldPos middle = middles_[index].value_or(view.eye);
        if (glm::length(view.eye - middle) > distance) middle = view.eye;
        middles_[index] = middle = middle + glm::round(axes * (view.eye - middle) / texel) * texel * axes;
        frame.cascades[index] = {axes * (middle - view.eye), reach};

        SceneView lit = view;
        lit.view_projection =
            glm::translate(glm::ortho(-reach, reach, -reach, reach, -reach, reach), -glm::vec3(frame.cascades[index])) *
            glm::mat4(frame.axes);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths_, 0, index);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_casters(lit, light);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glBindFramebuffer(GL_FRAMEBUFFER, picture);
    gl::bind_texture(gl::shadow_unit, GL_TEXTURE_2D_ARRAY, depths_);
    return frame;
}

}  // namespace unmoor
