// With CALM, it is only for the level surface of a still, clear fluid that ripples, and gives the same picture.
#include "water.glsl"

uniform float u_murk;  // opacity for each metre

in vec3 v_position;
CENTROID in vec2 v_uv;
CENTROID in vec3 v_light;
flat in float v_layer;
flat in int v_flags;   // see Vertex in src/mesh/mesh.hpp
flat in vec3 v_drift;  // which way it runs, or zero
flat in vec3 v_normal;
flat in vec3 v_colour;  // the mean of its texture
#ifdef SHADOWS
CENTROID in vec3 v_direct;
#endif

out vec4 colour;

// Its texture, carried along by the flow. A fall draws it out into streaks.
vec3 carried(vec3 place, bool churns) {
    float gone = u_seconds * (churns ? 0.125 : 1.25);
    vec2 uv = v_drift.y < 0.0 ? vec2(0.25 * (place.y + 2.0 * gone), place.x + place.z) : place.xz - v_drift.xz * gone;
    if (churns) uv += 0.1 * sin(6.2832 * (uv.yx * 0.25 + u_seconds * 0.0625));
    return texel_at(uv, uv, v_layer).rgb;
}

void main() {
    float squared = dot(v_position, v_position);
    float nearness = inversesqrt(squared);
    float distance = squared * nearness;
    vec3 view = v_position * nearness;
    vec3 place = v_position + u_eye;
    vec3 light = v_light;
    float sunlit = 1.0;
#ifdef SHADOWS
    float shadow = shadow_at(v_position, v_normal);
    light -= 0.6 * v_direct * shadow;
    sunlit -= shadow;
#endif
#ifdef CALM
    const bool level = true;
    const bool runs = false;
    const bool clear = true;
    vec3 surface = v_colour;
    float grazing;
#else
    bool ripples = (v_flags & 4) != 0;
    bool level = ripples && v_drift.y == 0.0;
    bool runs = v_drift != vec3(0.0);
    bool clear = (v_flags & 16) != 0;
    if ((v_flags & 1) != 0) light = vec3(1.0);
    vec3 surface = runs || !ripples ? carried(place, (v_flags & 8) != 0) : v_colour;
    float grazing = 1.0 - abs(dot(view, v_normal));
#endif

    vec3 horizon = horizon_toward(view);
#ifdef REFRACTION
    vec4 marks;
    vec2 ripples_here = ripple_slope(place.xz, marks);
#else
    vec2 ripples_here = 2.6 * (texture(u_ripples, ripple_uv(place.xz, vec2(13.0, 3.0), vec2(-9.0, 2.0))).xy - 0.5);
#endif
    if (level) {
        vec2 slope = 0.1 * ripples_here;
        float tilt = dot(view.xz, slope);
        vec3 mirrored = view + 2.0 * (tilt - view.y) * vec3(-slope.x, 1.0 - dot(slope, slope), -slope.y);
        grazing = 1.0 - abs(tilt - view.y);
        surface = mix(surface * (1.0 + 1.5 * tilt), mirrored_sky(horizon, mirrored.y), fresnel(1.0 - grazing));
        surface += glint_colour() * glint(mirrored, toward_light(), nearness) * sunlit;
        // From below, the surface is a bright ceiling.
        surface = mix(surface, vec3(0.55, 0.78, 0.92) * (1.0 + 3.0 * slope.x), u_submerged);
    }

    // It turns opaque before the fog begins, or the sea bed would show through in the colour of the sky.
    float opacity = mix((runs ? 0.7 : 0.58) + 0.3 * grazing * grazing, 1.0, clamp(distance * u_murk - 0.17, 0.0, 1.0));
    colour = vec4(mix(surface * light, sky_over(horizon, view.y), fog_amount(distance)), clear ? opacity : 1.0);
}
