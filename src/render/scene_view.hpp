#pragma once

#include "base/pose.hpp"
#include "render/atmosphere.hpp"
#include "render/gl.hpp"
#include "render/gl_counts.hpp"

namespace unmoor {

/// The four side planes of a camera's view, relative to the eye. It has no near or far plane.
class Frustum {
public:
    explicit Frustum(const glm::mat4& view_projection) {
        const glm::mat4 rows = glm::transpose(view_projection);
        planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    }

    /// Whether any part of a box may be inside.
    bool meets(glm::vec3 middle, glm::vec3 half_size) const {
        return std::ranges::all_of(planes_, [&](glm::vec4 plane) {
            return glm::dot(plane, glm::vec4(middle, 1.0F)) + glm::dot(glm::abs(glm::vec3(plane)), half_size) >= 0.0F;
        });
    }

private:
    std::array<glm::vec4, 4> planes_{};
};

/// The placement of the shadow cascades, as `common.glsl` reads it.
struct ShadowFrame {
    static constexpr int max_cascades = 4;

    /// For each cascade, the turn from the world's axes into the light's, in which z points at the light.
    std::array<glm::mat3, max_cascades> axes{};
    /// For each cascade, the middle of its cube in the light's axes, relative to the eye, and half its side.
    std::array<glm::vec4, max_cascades> cascades{};
    int count = 0;
    /// The size of a texel, as a fraction of a cascade's side.
    float texel = 0.0F;
};

/// Counts of what a frame has drawn.
struct DrawCounts : gl::Counts {
    int tiles = 0;
};

/// The uniforms that all shaders of one picture share.
struct SceneView {
    /// The water's ripples repeat over this many blocks and seconds, which keeps the shader's numbers small.
    static constexpr double ripple_period = 256.0;

    WorldPos eye;
    /// Takes positions relative to the eye.
    glm::mat4 view_projection{1.0F};
    Atmosphere atmosphere;
    /// The distances (m) at which the fog begins, and at which it hides everything.
    glm::vec2 fog{0.0F};
    /// How much the air alone would hide at the fog's end.
    float haze = 0.3F;
    /// The distance (m) up to which there is real terrain.
    float sight = 0.0F;
    bool submerged = false;
    /// As `Waves::roughness`.
    float sea_roughness = 0.0F;
    /// From 0 to 1: the least sky light on all that a diver sees.
    float diver_light = 0.0F;
    /// Distances (m) from which dense blocks have no holes, and by which plants have thinned away.
    float dense_distance = 1e6F;
    float plant_distance = 1e6F;
    float seconds = 0.0F;
    /// What plants and banners sway in, in m/s. It is set only once the shadows are drawn.
    glm::vec3 wind{0.0F};
    /// The fraction of the client's latest tick that has passed.
    double alpha = 1.0;
    ShadowFrame shadows;
    /// The texture layer that tinted blocks are drawn with.
    float tinted_layer = 0.0F;

    /// Puts a program in use, and sets its uniforms from this view.
    void begin(const gl::Program& program) const;
};

}  // namespace unmoor
