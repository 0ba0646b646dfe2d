#pragma once

#include "base/pose.hpp"
#include "render/atmosphere.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// The space that a camera sees, less its near and far ends. It is measured from the eye.
class Frustum {
public:
    explicit Frustum(const glm::mat4& view_projection) {
        const glm::mat4 rows = glm::transpose(view_projection);
        planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    }

    /// Whether any of a box may be in it.
    bool meets(glm::vec3 middle, glm::vec3 half_size) const {
        return std::ranges::all_of(planes_, [&](glm::vec4 plane) {
            return glm::dot(plane, glm::vec4(middle, 1.0F)) + glm::dot(glm::abs(glm::vec3(plane)), half_size) >= 0.0F;
        });
    }

private:
    std::array<glm::vec4, 4> planes_{};
};

/// Where the sun's shadows lie, as `common.glsl` reads it.
struct ShadowFrame {
    static constexpr int max_cascades = 4;

    /// From the world's axes to the light's, in which z points at it.
    glm::mat3 axes{1.0F};
    /// The middle of each cube along those axes, from the eye, and half its side.
    std::array<glm::vec4, max_cascades> cascades{};
    int count = 0;
    /// Of a cascade's side.
    float texel = 0.0F;
};

/// What a frame draws: counted as it goes.
struct DrawCounts {
    int calls = 0;
    int quads = 0;
    int tiles = 0;
};

/// All that the shaders of one picture share.
struct SceneView {
    /// The water's ripples repeat over this many blocks and seconds, which keeps the shader's numbers small.
    static constexpr double ripple_period = 256.0;

    WorldPos eye;
    /// For positions measured from the eye.
    glm::mat4 view_projection{1.0F};
    Atmosphere atmosphere;
    /// Where the fog begins, and where it hides all.
    glm::vec2 fog{0.0F};
    /// How much the air would hide by then, without the fog.
    float haze = 0.3F;
    /// How far there is real terrain.
    float sight = 0.0F;
    bool submerged = false;
    /// Metres. From the first, dense blocks have no holes; by the second, plants have thinned away.
    float dense_distance = 1e6F;
    float plant_distance = 1e6F;
    float seconds = 0.0F;
    /// How far through the client's latest tick.
    double alpha = 1.0;
    ShadowFrame shadows;
    /// The texture that blocks with a tint show in it.
    float tinted_layer = 0.0F;

    /// Puts a program in use, and tells it all this.
    void begin(const gl::Program& program) const;
};

}  // namespace unmoor
