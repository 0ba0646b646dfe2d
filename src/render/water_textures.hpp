#pragma once

#include "model/waves.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// The texture units that water's shaders read.
namespace water_unit {
constexpr int ripples = 9;
constexpr int exposure = 10;
constexpr int shores = 11;
constexpr int lights = 12;
constexpr int wakes = 13;
constexpr int scene_colour = 14;
constexpr int scene_depth = 15;
}  // namespace water_unit

/// A square texture that is drawn into.
class TextureTarget {
public:
    /// Binds it for drawing, cleared to 0, with no depth test.
    void begin(int side);
    /// Goes back to the framebuffer and the viewport from before `begin`, and binds the texture to a unit.
    void end(int unit) const;
    const gl::Texture& texture() const { return texture_; }

private:
    gl::Texture texture_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    int side_ = 0;
    int outer_framebuffer_ = 0;
    std::array<int, 4> outer_viewport_{};
};

/// A copy of what has been drawn so far, which water bends and mirrors.
class SceneCopy {
public:
    /// Copies the bound framebuffer's colour and depth, and binds them to their units.
    void take(glm::ivec2 size);

private:
    gl::Texture colour_;
    gl::Texture depth_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    glm::ivec2 size_{0};
};

/// An `ExposureGrid` in red. Green is the most exposure nearby, which is the strength of the surf.
class ExposureTexture {
public:
    /// Uploads the grid if it has changed, and binds the texture to its unit.
    void bind(const ExposureGrid& grid);

private:
    gl::Texture texture_;
    std::optional<ExposureGrid> grid_;
};

}  // namespace unmoor
