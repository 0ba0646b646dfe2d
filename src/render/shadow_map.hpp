#pragma once

#include <functional>

#include "render/scene_view.hpp"

namespace unmoor {

/// What the sun, or by night the moon, sees of the cubes around the eye. Each is several times as large as the last.
class ShadowMap {
public:
    static constexpr int max_quality = 3;

    /// From 1.
    explicit ShadowMap(int quality);

    int quality() const { return quality_; }
    /// Calls `draw_casters` with the light's view for each cascade, and the way to the light. Shadows reach as far as
    /// `distance`. It leaves the map bound to its unit, and the viewport changed.
    ShadowFrame draw(const SceneView& view, float distance,
                     const std::function<void(const SceneView&, glm::vec3)>& draw_casters);

private:
    int quality_;
    gl::Texture depths_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    /// They follow the eye in whole texels, so that edges do not crawl.
    std::array<std::optional<WorldPos>, ShadowFrame::max_cascades> middles_;
};

}  // namespace unmoor
