#include "render/scene_view.hpp"

#include "render/water_textures.hpp"

namespace unmoor {

void SceneView::begin(const gl::Program& program) const {
    program.use();
    program.set("u_view_projection", view_projection);
    program.set("u_sun", atmosphere.sun);
    program.set("u_zenith", atmosphere.zenith);
    program.set("u_horizon", atmosphere.horizon);
    program.set("u_daylight", atmosphere.daylight);
    program.set("u_glow", atmosphere.glow);
    program.set("u_stars", atmosphere.stars);
    program.set("u_clearness", atmosphere.clearness);
    // No quad under the player's feet reaches into the haze.
    const glm::vec2 slopes(1.0F / (fog.y - fog.x), haze / fog.y);
    program.set("u_fog", glm::vec4(slopes.x, -fog.x * slopes.x, slopes.y, -std::min(0.25F * fog.y, 32.0F) * slopes.y));
    program.set("u_detail", glm::vec2(dense_distance, plant_distance));
    program.set("u_murk", 2.1F / std::min(sight, fog.y));
    program.set("u_submerged", submerged ? 1.0F : 0.0F);
    program.set("u_sea", glm::vec2(sea_roughness, diver_light));
    program.set("u_ripples", water_unit::ripples);
    program.set("u_seconds", seconds);
    program.set("u_sway_wind", glm::vec2(wind.x, wind.z));
    program.set("u_sway_origin", glm::vec4(glm::mod(eye.xyz, ripple_period), seconds));
    program.set("u_tinted_layer", tinted_layer);
    program.set("u_eye", glm::vec3(glm::mod(eye.xyz, ripple_period)));
    program.set("u_slanted_textures", gl::slant_unit);
    if (shadows.count == 0) return;
    program.set("u_shadow_map", gl::shadow_unit);
    program.set("u_shadow_axes", std::span<const glm::mat3>(shadows.axes));
    program.set("u_cascades", std::span<const glm::vec4>(shadows.cascades));
    program.set("u_cascade_count", shadows.count);
    program.set("u_shadow_texel", shadows.texel);
}

}  // namespace unmoor
