#include "water.glsl"
#include "sea.glsl"

// See SeaPatch in src/render/sea_patches.hpp.
layout(location = 0) in vec4 a_corner_side;

uniform vec2 u_grid;  // quads along a patch's side, and the patches' `splitting`

invariant gl_Position;
out vec3 v_position;
#if defined(REFRACTION) && !defined(DEPTH)
flat out vec3 v_colour;
// The exposure, the strength of the surf, and how much of the waves is left toward the end of the view.
out vec3 v_exposure;
#elif !defined(DEPTH)
// At the lowest quality, all that changes slowly is worked out here, and the colours are already fogged.
out vec4 v_uv_tilt_chop;
out vec4 v_body_opacity;
out vec4 v_sky_foam;
// The slope of a ripple that would mirror the sun, how quickly the glint falls off from that, and what the fog leaves.
out vec4 v_glint;
flat out vec3 v_glint_colour;
flat out vec3 v_foam_colour;
out float v_surf;

void shade_vertex(vec3 position, vec3 mean, Swell swell, vec4 shore, vec2 exposure, float left) {
    float distance = max(length(position), 0.01);
    vec3 view = position / distance;
    vec2 place = position.xz + u_eye.xz;
    vec2 slope = 1.7 * swell.slope * left;
    // One layer of ripples has to do, so it is bent to and fro, which also hides its repeats.
    vec2 bend = sin(6.2832 * ripple_uv(place, vec2(9.0, 7.0), vec2(37.0, -29.0))) * 0.022 +
                sin(6.2832 * ripple_uv(place, vec2(2.0, -3.0), vec2(3.0, 4.0))).yx * 0.16;
    v_uv_tilt_chop = vec4(ripple_uv(place, vec2(13.0, 3.0), vec2(-9.0, 2.0)) + bend, dot(view.xz, slope), 2.7 * chop(exposure.x));

    vec3 direct;
    vec4 levels = sea_light_at(position.xz);
    vec3 light = lighting(vec3(0, 1, 0), levels, false, direct);
    vec3 horizon = horizon_toward(view);
    vec3 body = body_colour(mean, swell, view, exp(-0.2 * shore.w), left) * light;
    vec3 sky = mirrored_sky(horizon, abs(view.y) + 0.04) * mix(0.15, 1.0, levels.w);
    float murk = 1.0 - exp(-(shore.w + 0.3) * (0.13 + 0.05 / (abs(view.y) + 0.1)));
    // Close by, it stays clear enough to show a swimmer or a keel.
    float opacity = mix(0.3 + 0.7 * murk * min(1.0, 0.6 + 0.016 * distance), 1.0, clamp(2.1 * distance / u_sight - 0.3, 0.0, 1.0));
    vec3 halfway = toward_light() - view;
    v_glint.xy = -halfway.xz / max(halfway.y, 0.1) - slope;
    v_glint.z = 14.0;
    v_glint_colour = glint_colour() * levels.w * levels.w * (1.0 - u_submerged);
    if (u_submerged > 0.0) {
        body = ceiling_colour(view, normalize(vec3(-slope.x, 1.0, -slope.y)));
        sky = 0.8 * u_horizon;
        opacity = 0.9;
    }
    float fog = fog_amount(distance);
    vec3 haze = sky_over(horizon, view.y);
    v_glint.w = 1.0 - fog;
    // Ripples must not show in the fog either.
    v_uv_tilt_chop.zw *= 1.0 - fog;
    v_body_opacity = vec4(mix(body, haze, fog), opacity);
    v_sky_foam = vec4(mix(sky, haze, fog), whitecap(swell, exposure.x, left));
    v_foam_colour = foam_colour(light);
    v_surf = surf_strength(exposure.y);
}
#endif

void main() {
    int row = int(u_grid.x) + 1;
    vec2 node = vec2(gl_VertexID % row, gl_VertexID / row);
    float side = a_corner_side.z;
    vec2 place = a_corner_side.xy + node * (side / u_grid.x);
    // Odd nodes slide onto even ones, and have arrived where a coarser patch may begin. The coarsest is a whole tile.
    float away = max(max(abs(place.x), abs(place.y)), abs(u_sea_level)) / side;
    float slide = side < 32.0 ? clamp((away - u_grid.y - 1.0) / (0.98 * u_grid.y - 1.0), 0.0, 1.0) : 0.0;
    place -= mod(node, 2.0) * (slide * side / u_grid.x);

    // The waves flatten before the far view's level sea begins.
    float left = 1.0 - smoothstep(0.62, 0.9, length(place) / max(u_sight, 48.0));
    vec2 exposure = textureLod(u_exposure, u_exposure_place.xy + place * u_exposure_place.z, 0.0).rg;
    Swell swell = swell_at(place, exposure.x);
    vec4 shore = shore_at(place);
    // A crest that washes over a bank sinks into it.
    float rise = swell.rise * left * clamp(1.5 + shore.y, 0.0, 1.0);
#ifdef REFRACTION
    rise += bow_wave_height * wake_at(place).b;
#endif
    v_position = vec3(place.x, u_sea_level + rise, place.y);
    gl_Position = u_view_projection * vec4(v_position, 1.0);

    vec3 mean = textureLod(u_textures, vec3(0.5, 0.5, u_sea_layer), 16.0).rgb;
#if defined(REFRACTION) && !defined(DEPTH)
    v_colour = mean;
    v_exposure = vec3(exposure.x, surf_strength(exposure.y), left);
#elif !defined(DEPTH)
    shade_vertex(v_position, mean, swell, shore, exposure, left);
#endif
}
