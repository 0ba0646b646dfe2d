#include "render/fog_and_weather.hpp"

#include "model/daytime.hpp"
#include "model/deep_view.hpp"
#include "render/chase_camera.hpp"
#include "render/sea_layer.hpp"

namespace unmoor {
namespace {

/// From a dry hull under the surface, the fog begins no nearer (m) than this.
constexpr float cabin_sight = 12.0F;
/// The change in gloom each second: rain sets in over five seconds.
constexpr float weather_rate = 0.2F;
/// Metres that the far view reaches in rain.
constexpr float rainy_sight = 560.0F;

/// Gives the view the fog of the fluid that the eye is in, or looks out on from a hull. Null if it is in none.
const FluidEffect* immerse(const Client& client, SceneView& view) {
    const Replica& replica = *client.replica();
    const FluidSample fluid_sample = client.sample_fluid_at(view.eye, view.alpha);
    const std::optional<Fluid> sea = sea_at_eye(replica, view.eye, view.alpha);
    const Fluid outside = sea.value_or(replica.world().fluid(cell_of(view.eye)));
    const bool in_cabin = !fluid_sample.fluid && fluid_sample.holder != VolumeId::world && outside;
    const FluidType* fluid = in_cabin ? &replica.content()[outside.id()] : fluid_sample.fluid;
    if (sea && fluid_sample.holder == VolumeId::world) fluid = *sea ? &replica.content()[sea->id()] : nullptr;
    if (!fluid) return nullptr;
    const FluidEffect& effect = replica.content().effect_of(*fluid);
    const float daylight = 0.3F + 0.04F * static_cast<float>(replica.world().light(cell_of(view.eye)).sky());
    const glm::vec3 light = effect.fog == FluidEffect::Fog::lit   ? view.atmosphere.daylight * daylight
                            : effect.fog == FluidEffect::Fog::sky ? view.atmosphere.horizon
                                                                  : glm::vec3(1.0F);
    view.atmosphere.horizon = effect.fog_colour * light;
    view.submerged = !in_cabin;
    if (in_cabin) {
        // The ports look out on the fluid, and a hatch still on the sky, unless the whole hull is under.
        const WorldBounds hull = replica.groups().at(fluid_sample.holder).grid.world_bounds();
        if (!replica.world().fluid(cell_of(WorldPos(view.eye.xyz.x, hull.max.xyz.y, view.eye.xyz.z)))) return nullptr;
    }
    view.atmosphere.zenith = view.atmosphere.horizon;
    view.atmosphere.glow = {};
    view.atmosphere.openness = 0.0F;
    view.fog = glm::vec2(effect.fog_start, effect.fog_end) +
               (in_cabin ? std::max(0.0F, cabin_sight - effect.fog_start) : 0.0F);
    return in_cabin ? nullptr : &effect;
}

}  // namespace

const FluidEffect* FogAndWeather::fill(Client& client, SceneView& view, float seconds) {
    const Replica& replica = *client.replica();
    const auto approach = [&](float& value, float goal, float rate) {
        value += std::clamp(goal - value, -rate * seconds, rate * seconds);
    };
    const auto gloom = static_cast<float>(raw(replica.weather()));
    approach(gloom_, gloom, weather_rate);
    approach(downpour_, replica.precipitation() == Precipitation::none ? 0.0F : gloom, weather_rate);
    view.atmosphere = Atmosphere::at(time_of_day(replica.day_tick()));
    view.atmosphere.overcast(gloom_);
    for (const Bolt& bolt : client.effects().bolts()) {
        view.atmosphere.flash(bolt.age % 4 < 2 ? 1.0F - static_cast<float>(bolt.age) / Bolt::life : 0.0F);
    }
    // Where no daylight reaches, the distance is dark.
    approach(exposure_, std::min(1.0F, static_cast<float>(replica.world().light(cell_of(view.eye)).sky()) / 4.0F),
             2.0F);
    view.atmosphere.enclose(1.0F - exposure_);

    const int layer = containing<Sections>(cell_of(view.eye)).y;
    view.sight = static_cast<float>(drawn_distance(layer, layer, client.view_distance()));
    view.fog = view.sight * glm::vec2(0.55F, 1.0F);
    if (client.far_view()) {
        view.fog = std::lerp(float{far_view_distance}, rainy_sight, std::min(downpour_, 1.0F)) * glm::vec2(0.4F, 1.0F);
    }
    if (client.far_view()) view.haze = 0.9F;
    view.fog.x *= 1.0F - 0.4F * downpour_;
    keep_fog_off_own_ship(client, view);
    return immerse(client, view);
}

}  // namespace unmoor
