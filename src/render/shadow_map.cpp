#include "render/shadow_map.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

struct ShadowGrade {
    int cascades;
    /// Texels a side.
    int side;
    /// Half the side (m) of the part of the smallest cube that is read.
    float first_reach;
};
constexpr std::array<ShadowGrade, ShadowMap::max_quality> shadow_grades{
    {{2, 1024, 24.0F}, {3, 2048, 16.0F}, {4, 3072, 12.0F}}};

/// The eye may be this share of a cascade's reach from its middle. `common.glsl` reads no further than that leaves.
constexpr float cascade_margin = 1.0F / 16.0F;
/// The light may turn until a shadow that falls this far (m) from its caster is a texel out.
constexpr float typical_throw = 32.0F;
/// Changes are joined into at most this many parts of a cascade.
constexpr size_t max_shadow_parts = 3;

/// From `low` up to `high`.
struct TexelRect {
    glm::ivec2 low;
    glm::ivec2 high;

    int area() const { return (high.x - low.x) * (high.y - low.y); }
    TexelRect joined(const TexelRect& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
};

/// Joins a rectangle to the part that grows least by it, unless it is cheaper on its own and there is room.
void add_part(std::vector<TexelRect>& parts, const TexelRect& rect) {
    const auto growth = [&](const TexelRect& part) { return part.joined(rect).area() - part.area(); };
    const auto nearest = std::ranges::min_element(parts, {}, growth);
    if (nearest != parts.end() && (growth(*nearest) <= rect.area() || parts.size() == max_shadow_parts)) {
        *nearest = nearest->joined(rect);
    } else {
        parts.push_back(rect);
    }
}

void make_depth_layers(const gl::Texture& texture, unsigned framebuffer, int side, int layers) {
    glActiveTexture(GL_TEXTURE0 + gl::shadow_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, side, side, layers, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    gl::set_filter(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    glActiveTexture(GL_TEXTURE0);

    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, picture);
}

void bind_depth_layer(unsigned framebuffer, const gl::Texture& texture, int layer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0, layer);
}

}  // namespace

ShadowMap::ShadowMap(int quality) : quality_(quality), side_(shadow_grades[quality - 1].side) {
    const int count = shadow_grades[quality - 1].cascades;
    make_depth_layers(still_depths_, still_framebuffer_, side_, count - 1);
    make_depth_layers(depths_, framebuffer_, side_, count);
}

SceneView ShadowMap::Cascade::view_from(SceneView view, WorldPos origin) const {
    view.eye = origin;
    view.view_projection =
        glm::translate(glm::ortho(-reach, reach, -reach, reach, -reach, reach), axes * glm::vec3(origin - middle)) *
        glm::mat4(axes);
    return view;
}

float ShadowMap::staleness(const Cascade& cascade, WorldPos eye, glm::vec3 light) const {
    const float texel = 2.0F * cascade.reach / static_cast<float>(side_);
    return std::max(glm::distance(light, cascade.toward_light()) * typical_throw / texel,
                    static_cast<float>(glm::length(eye - cascade.middle)) / (cascade_margin * cascade.reach));
}

void ShadowMap::place(Cascade& cascade, WorldPos eye, glm::vec3 light, float reach) const {
    // The sun never stands straight overhead.
    const glm::vec3 across = glm::normalize(glm::cross(glm::vec3(0, 1, 0), light));
    cascade.axes = glm::transpose(glm::mat3(across, glm::cross(light, across), light));
    if (cascade.reach != reach || glm::length(eye - cascade.middle) > reach) cascade.middle = eye;
    cascade.reach = reach;
    const double texel = 2.0 * reach / side_;
    const Mat3 axes(cascade.axes);
    cascade.middle = cascade.middle + glm::round(axes * (eye - cascade.middle) / texel) * texel * axes;
}

void ShadowMap::draw_still(const Cascade& cascade, const SceneView& view,
                           std::optional<std::span<const WorldBounds>> changed, const ShadowCasters& casters) const {
    const SceneView lit = cascade.view_from(view, cascade.middle);
    const auto side = static_cast<float>(side_);
    const glm::mat3 to_clip(lit.view_projection);
    const glm::mat3 spread(glm::abs(to_clip[0]), glm::abs(to_clip[1]), glm::abs(to_clip[2]));
    std::vector<TexelRect> parts;
    int area = 0;
    for (const WorldBounds& box : changed.value_or(std::span<const WorldBounds>())) {
        const glm::vec2 middle(to_clip * glm::vec3(box.center() - cascade.middle));
        const glm::vec2 half(spread * glm::vec3(box.half_size()));
        const auto texel_of = [&](glm::vec2 clip) { return glm::clamp((clip + 1.0F) * 0.5F * side, 0.0F, side); };
        const TexelRect rect{glm::floor(texel_of(middle - half)), glm::ceil(texel_of(middle + half))};
        if (rect.area() > 0) add_part(parts, rect);
    }
    for (const TexelRect& part : parts) area += part.area();
    if (!changed || area > side_ * side_ / 2) parts = {{{0, 0}, {side_, side_}}};

    glEnable(GL_SCISSOR_TEST);
    for (const auto& [low, high] : parts) {
        glScissor(low.x, low.y, high.x - low.x, high.y - low.y);
        glClear(GL_DEPTH_BUFFER_BIT);
        const glm::vec2 from = glm::vec2(low) * 2.0F / side - 1.0F;
        const glm::vec2 to = glm::vec2(high) * 2.0F / side - 1.0F;
        casters.still(lit, glm::ortho(from.x, to.x, from.y, to.y) * lit.view_projection, cascade.toward_light());
    }
    glDisable(GL_SCISSOR_TEST);
}

ShadowFrame ShadowMap::draw(const SceneView& view, float distance, std::span<const WorldBounds> changed,
                            const ShadowCasters& casters) {
    const ShadowGrade& grade = shadow_grades[quality_ - 1];
    const glm::vec3 light = view.atmosphere.sun * (view.atmosphere.sun.y < 0.0F ? -1.0F : 1.0F);
    ShadowFrame frame{.count = grade.cascades, .texel = 1.0F / static_cast<float>(side_)};

    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    glViewport(0, 0, side_, side_);
    // What lies between a cube and the light is pressed onto its near side.
    gl::set_depth_clamp(true);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.0F, 2.0F);
    const float first = std::min(grade.first_reach, distance / 2.0F);
    // One picture in a frame may be renewed early, so that they seldom fall due together.
    float renewal_staleness = 0.5F;
    for (int index = 0; index < grade.cascades; ++index) {
        Cascade& cascade = cascades_[index];
        const float share = static_cast<float>(index) / static_cast<float>(grade.cascades - 1);
        const float reach = first * std::pow(distance / first, share) / (1.0F - cascade_margin);
        const bool holds =
            cascade.is_kept && cascade.reach == reach && staleness(cascade, view.eye, light) < renewal_staleness;
        if (!holds) place(cascade, view.eye, light, reach);
        frame.axes[index] = cascade.axes;
        frame.cascades[index] = {cascade.axes * glm::vec3(cascade.middle - view.eye), reach};
        // Under a closed sky there are no shadows to see.
        cascade.is_kept = index > 0 && view.atmosphere.clearness > 0.0F;
        if (view.atmosphere.clearness <= 0.0F) continue;

        if (cascade.is_kept) {
            if (!holds) renewal_staleness = 1.0F;
            bind_depth_layer(still_framebuffer_, still_depths_, index - 1);
            draw_still(cascade, view, holds ? std::optional(changed) : std::nullopt, casters);
        }
        bind_depth_layer(framebuffer_, depths_, index);
        if (cascade.is_kept) {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, still_framebuffer_);
            glBlitFramebuffer(0, 0, side_, side_, 0, 0, side_, side_, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
        } else {
            draw_still(cascade, view, std::nullopt, casters);
        }
        casters.moving(cascade.view_from(view, view.eye), cascade.toward_light());
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    gl::set_depth_clamp(false);
    glBindFramebuffer(GL_FRAMEBUFFER, picture);
    gl::bind_texture(gl::shadow_unit, GL_TEXTURE_2D_ARRAY, depths_);
    return frame;
}

}  // namespace unmoor
