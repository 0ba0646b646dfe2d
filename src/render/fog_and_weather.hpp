#pragma once

#include "client/client.hpp"
#include "render/scene_view.hpp"

namespace unmoor {

/// Sets a view's sky and fog from the weather, caves and fluids. Weather and caves fade in over time; a fluid takes
/// effect at once.
class FogAndWeather {
public:
    /// Fills in the sky and fog of `view`. `seconds` is the time since the last call. Returns the effect of the fluid
    /// that the eye is in, or null.
    const FluidEffect* fill(Client& client, SceneView& view, float seconds);

    /// `gloom` is as for `Atmosphere::overcast`, and `downpour` is how hard it rains or snows.
    float gloom() const { return gloom_; }
    float downpour() const { return downpour_; }

private:
    /// How open to the sky the eye is, from 0 to 1.
    float exposure_ = 1.0F;
    float gloom_ = 0.0F;
    float downpour_ = 0.0F;
};

}  // namespace unmoor
