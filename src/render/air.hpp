#pragma once

#include "client/client.hpp"
#include "render/scene_view.hpp"

namespace unmoor {

/// What the weather, a cave or a fluid does to the view. The eye takes a moment to follow each but the last.
class Air {
public:
    /// Gives a view its sky and its fog, so many seconds after the last. Returns the effect of the fluid that the eye
    /// is in, if any.
    const FluidEffect* fill(Client& client, SceneView& view, float seconds);

    /// As for `Atmosphere::overcast`, and how hard it rains or snows.
    float gloom() const { return gloom_; }
    float downpour() const { return downpour_; }

private:
    /// How open to the sky the eye is, from 0 to 1.
    float exposure_ = 1.0F;
    float gloom_ = 0.0F;
    float downpour_ = 0.0F;
};

}  // namespace unmoor
