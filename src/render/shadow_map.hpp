#pragma once

#include <functional>

#include "render/scene_view.hpp"

namespace unmoor {

/// Cascaded shadow maps for the sun, or by night the moon. Each cascade is a cube around the eye, several times as
/// large as the last, so turning the view does not change them.
class ShadowMap {
public:
    static constexpr int max_quality = 3;

    /// `quality` runs from 1 to `max_quality`.
    explicit ShadowMap(int quality);

    int quality() const { return quality_; }
    /// Calls `draw_casters` for each cascade, with the light's view and the direction toward the light. Shadows reach
    /// `distance` metres. It leaves the map bound to `gl::shadow_unit`, and the viewport changed.
    ShadowFrame draw(const SceneView& view, float distance,
                     const std::function<void(const SceneView&, glm::vec3)>& draw_casters);

private:
    int quality_;
    gl::Texture depths_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    /// The cascades' centres. They follow the eye in whole texels, so that shadow edges do not crawl.
    std::array<std::optional<WorldPos>, ShadowFrame::max_cascades> middles_;
};

}  // namespace unmoor
