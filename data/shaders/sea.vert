#include "water.glsl"
#include "sea.glsl"

// See SeaPatch in src/render/sea_patches.hpp.
layout(location = 0) in vec4 a_corner_side;

uniform vec2 u_grid;  // quads along a patch's side, and the patches' `splitting`

invariant gl_Position;
out vec3 v_position;
#ifndef DEPTH
flat out vec3 v_colour;
// The exposure, the strength of the surf, and how much of the waves is left toward the end of the view.
out vec3 v_exposure;
#ifndef REFRACTION
// At the lowest quality, all that changes slowly is worked out here.
out vec4 v_slope_foam_opacity;
out vec3 v_light;
out vec3 v_body;
out vec4 v_horizon_fog;
#endif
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

#ifndef DEPTH
    v_colour = textureLod(u_textures, vec3(0.5, 0.5, u_sea_layer), 16.0).rgb;
    v_exposure = vec3(exposure, left);
#ifndef REFRACTION
    float distance = max(length(v_position), 0.01);
    vec3 view = v_position / distance;
    vec3 direct;
    v_light = lighting(vec3(0, 1, 0), sea_light_at(place), false, direct);
    float murk = 1.0 - exp(-(shore.w + 0.3) * (0.13 + 0.05 / (abs(view.y) + 0.1)));
    v_body = body_colour(v_colour, swell, view, exp(-0.2 * shore.w), left) * v_light;
    float opacity = mix(0.25 + 0.75 * murk, 1.0, clamp(2.1 * distance / u_sight - 0.3, 0.0, 1.0));
    v_slope_foam_opacity = vec4(swell.slope * left, whitecap(swell, exposure.x, left), opacity);
    v_horizon_fog = vec4(horizon_toward(view), fog_amount(distance));
#endif
#endif
}
