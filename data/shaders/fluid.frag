// With CALM, it is only for the level surface of a still, clear fluid that ripples, and gives the same picture.
uniform vec3 u_eye;  // wrapped to 256 blocks
uniform float u_seconds;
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

// Four waves as near-sines. Each has a whole number of crests in 256 blocks and in 256 seconds.
vec2 ripple_slope(vec2 p) {
    const vec4 along_x = vec4(61.0, -103.0, 167.0, -47.0) / 256.0;
    const vec4 along_z = vec4(29.0, 79.0, -113.0, -233.0) / 256.0;
    const vec4 pace = vec4(61.0, 83.0, 107.0, 131.0) / 256.0;
    vec4 phase = along_x * p.x + along_z * p.y + pace * u_seconds;
    // Each bends the crests of another, which hides the pattern.
    phase += 0.3 * abs(fract(phase.yzwx) - 0.5) + (0.5 * abs(fract(p.yx * (vec2(13.0, 11.0) / 256.0)) - 0.5)).xyyx;
    vec4 wave = fract(phase) * 2.0 - 1.0;
    wave *= 4.0 * (1.0 - abs(wave));
    return vec2(dot(wave, vec4(0.9, -0.7, 0.6, -0.1)), dot(wave, vec4(0.4, 0.6, -0.4, -0.6)));
}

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
    float glint = 0.5 * u_clearness;
#ifdef SHADOWS
    float shadow = shadow_at(v_position, v_normal);
    light -= 0.6 * v_direct * shadow;
    glint -= 0.5 * shadow;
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
    if (level) {
        // Close up, ripples fall on the same grid as every other texture's pixels.
        vec2 slope = ripple_slope(floor(place.xz * 16.0) * 0.0625) * min(0.055, 1.1 * nearness);
        float facing = view.y + dot(view.xz, slope);
        vec3 mirrored = view - 2.0 * facing * vec3(slope.x, 1.0 - dot(slope, slope), slope.y);
        grazing = 1.0 - abs(facing);
        surface = mirroring(surface * (1.0 + 1.2 * slope.x), horizon, abs(mirrored.y), grazing);
        surface += clamp((abs(dot(mirrored, u_sun)) - 0.993) * 170.0, 0.0, 1.0) * glint;
        // From below, the surface is a bright ceiling.
        surface = mix(surface, vec3(0.55, 0.78, 0.92) * (1.0 + 3.0 * slope.x), u_submerged);
    }

    // It turns opaque before the fog begins, or the sea bed would show through in the colour of the sky.
    float opacity = mix((runs ? 0.7 : 0.58) + 0.3 * grazing * grazing, 1.0, clamp(distance * u_murk - 0.17, 0.0, 1.0));
    colour = vec4(mix(surface * light, sky_over(horizon, view.y), fog_amount(distance)), clear ? opacity : 1.0);
}
