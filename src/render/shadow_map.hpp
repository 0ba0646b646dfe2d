#pragma once

#include <functional>

#include "render/scene_view.hpp"

namespace unmoor {

/// What casts shadows. Each function draws depth for `lit`, the light's view.
struct ShadowCasters {
    /// What stays as it is until its bounds are listed as changed. It need only draw what `window` sees, which is the
    /// view-projection of a part of `lit`.
    std::function<void(const SceneView& lit, const glm::mat4& window, glm::vec3 toward_light)> still;
    std::function<void(const SceneView& lit, glm::vec3 toward_light)> moving;
};

/// Cascaded shadow maps for the sun, or by night the moon. Each cascade is a cube around the eye, several times as
/// large as the last, so turning the view does not change them.
///
/// The smallest is drawn in every frame. Each of the others keeps a picture of what is still, with the direction that
/// the light had then, and what moves is drawn over a copy of that. The picture is drawn again before a shadow is a
/// texel out or the eye nears its margin, and in part where something has changed.
class ShadowMap {
public:
    static constexpr int max_quality = 3;

    /// `quality` runs from 1 to `max_quality`.
    explicit ShadowMap(int quality);

    int quality() const { return quality_; }
    /// Shadows reach `distance` metres. `changed` holds the bounds of the still casters that have come, gone or changed
    /// since the last call. It leaves the map bound to `gl::shadow_unit`, and the viewport changed.
    ShadowFrame draw(const SceneView& view, float distance, std::span<const WorldBounds> changed,
                     const ShadowCasters& casters);

private:
    struct Cascade {
        /// Turns the world's axes into the light's.
        glm::mat3 axes{1.0F};
        /// It follows the eye in whole texels, so that shadow edges do not crawl.
        WorldPos middle;
        /// Half its side (m).
        float reach = 0.0F;
        /// Whether its layer of `still_depths_` holds a picture with those values.
        bool is_kept = false;

        glm::vec3 toward_light() const { return glm::transpose(axes)[2]; }
        /// The light's view, for positions that are relative to `origin`.
        SceneView view_from(SceneView view, WorldPos origin) const;
    };

    /// From 0 for a picture that is new, to 1 for one that must be drawn again.
    float staleness(const Cascade& cascade, WorldPos eye, glm::vec3 light) const;
    void place(Cascade& cascade, WorldPos eye, glm::vec3 light, float reach) const;
    /// Draws the still casters into the bound layer: all, or where `changed` may show.
    void draw_still(const Cascade& cascade, const SceneView& view, std::optional<std::span<const WorldBounds>> changed,
                    const ShadowCasters& casters) const;

    int quality_;
    /// Texels.
    int side_;
    gl::Texture depths_;
    /// A layer for each cascade but the first.
    gl::Texture still_depths_;
    gl::Object<gl::Kind::framebuffer> framebuffer_;
    gl::Object<gl::Kind::framebuffer> still_framebuffer_;
    std::array<Cascade, ShadowFrame::max_cascades> cascades_;
};

}  // namespace unmoor
