// The look that all rippling water shares: the sea, the far view's, lakes, rivers and the pools in holds.

uniform vec3 u_eye;  // wrapped to 256 blocks
uniform float u_seconds;
// See ripples.frag.
uniform sampler2D u_ripples;

// Where to read `u_ripples` for a place. `turn` is the repeats in 256 blocks, and `pace` those in 256 seconds. They
// must be whole numbers, so that nothing jumps when the eye's place or the time wraps round.
vec2 ripple_uv(vec2 place, vec2 turn, vec2 pace) {
    return (vec2(dot(place, turn), dot(place, vec2(-turn.y, turn.x))) + pace * u_seconds) / 256.0;
}

// Toward the sun, or by night the moon.
vec3 toward_light() {
    return u_sun.y < -0.04 ? -u_sun : u_sun;
}

// The colour of the glint of the sun or the moon.
vec3 glint_colour() {
    vec3 sun = mix(vec3(1.0, 0.52, 0.1), vec3(1.0, 0.97, 0.86), clamp(u_sun.y * 2.2 - 0.15, 0.0, 1.0));
    return (u_sun.y < -0.04 ? vec3(0.55, 0.62, 0.78) : sun) * u_clearness * clamp(abs(u_sun.y + 0.04) * 18.0, 0.0, 1.0);
}

// Deep water of a fluid whose texture has that mean colour. Under a closed sky it turns grey and green.
vec3 deep_colour(vec3 mean) {
    return mean * mix(vec3(0.62, 0.72, 0.62), vec3(0.2, 0.64, 0.72), u_clearness);
}

// The same where light has come through it, as in a crest or over sand.
vec3 thin_colour(vec3 mean) {
    return mean * mix(vec3(1.3, 1.55, 1.08), vec3(0.6, 1.62, 1.16), u_clearness);
}

// The share of the light that is mirrored. `facing` is the cosine of the angle at which the eye meets the surface.
float fresnel(float facing) {
    float grazing = clamp(1.0 - facing, 0.0, 1.0);
    float cubed = grazing * grazing * grazing;
    return 0.03 + cubed * (0.42 + 0.36 * cubed);
}

// The sky in a mirrored direction. Waves hide its lowest part.
vec3 mirrored_sky(vec3 horizon, float rise) {
    return sky_over(horizon, abs(rise) + 0.07);
}

// Sparks in a sheen. `nearness` is one over the distance: far off, ripples are too small to see and widen the sheen.
float glint(vec3 mirrored, vec3 light, float nearness) {
    vec3 off = mirrored - light;
    float sharp = min(1.0, 45.0 * nearness);
    float miss = dot(off.xz, off.xz) + off.y * off.y * (0.15 + 0.85 * sharp);
    float sheen = max(0.0, 1.0 - 6.0 * miss);
    sheen *= sheen;
    return clamp(1.8 - 330.0 * miss, 0.0, 1.0) * (0.25 + 0.65 * sharp) + sheen * sheen * (0.42 - 0.3 * abs(light.y));
}

// The surface seen from under it: the sky in a round window overhead, and outside that a mirror of the deep.
vec3 ceiling_colour(vec3 view, vec3 normal) {
    float window = smoothstep(0.5, 0.72, dot(view, normal));
    vec3 sun = normalize(toward_light() + vec3(0.0, 0.45, 0.0));
    float blaze = max(0.0, dot(normalize(view + vec3(normal.x, 0.0, normal.z)), sun));
    blaze *= blaze;
    blaze *= blaze;
    blaze *= blaze;
    vec3 mirror = u_horizon * (1.25 + 2.2 * dot(normal.xz, view.xz));
    return mix(mirror, u_daylight * vec3(0.55, 0.86, 0.98), window) + glint_colour() * (0.15 * blaze + 0.7 * pow(blaze, 8.0));
}

#ifdef FRAGMENT
// The slope of one layer of ripples, in the world's axes.
vec2 ripple_layer(vec4 texel, vec2 turn) {
    vec2 slope = texel.xy * 2.0 - 1.0;
    turn = normalize(turn);
    return slope.x * turn + slope.y * vec2(-turn.y, turn.x);
}

// Two layers that slide across each other, at sizes and angles that hide their repeats. `marks` are the lace and the
// patches of the finer one, and the same of the coarser.
vec2 ripple_slope(vec2 place, out vec4 marks) {
    const vec2 coarse_turn = vec2(6.0, 1.0);
    const vec2 fine_turn = vec2(13.0, -14.0);
    vec4 coarse = texture(u_ripples, ripple_uv(place, coarse_turn, vec2(-7.0, 1.0)), -0.7);
    vec4 fine = texture(u_ripples, ripple_uv(place, fine_turn, vec2(-5.0, -9.0)), -0.7);
    marks = vec4(fine.zw, coarse.zw);
    return 0.8 * ripple_layer(coarse, coarse_turn) + ripple_layer(fine, fine_turn) * (0.35 + coarse.w);
}

// Water too far off to have waves.
vec3 far_water(vec3 mean, vec3 light, vec3 position, vec3 view) {
    const vec2 turn = vec2(1.0, 2.0);
    float nearness = inversesqrt(dot(position, position));
    vec4 broad = textureLod(u_ripples, ripple_uv(position.xz + u_eye.xz, turn, vec2(-2.0, 1.0)), log2(0.012 / nearness));
    vec2 slope = ripple_layer(broad, turn) * (0.1 + 0.15 * u_sea.x);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 mirrored = reflect(view, normal);
    vec3 surface = mix(deep_colour(mean) * light, mirrored_sky(horizon_toward(view), mirrored.y), fresnel(dot(-view, normal)));
    return surface + glint_colour() * glint(mirrored, toward_light(), nearness);
}

// The bright net that ripples throw on a bed, from 0 to 1.
float caustics(vec2 place) {
    float one = texture(u_ripples, ripple_uv(place, vec2(15.0, 4.0), vec2(5.0, 3.0))).z;
    float other = texture(u_ripples, ripple_uv(place, vec2(-7.0, 16.0), vec2(4.0, -6.0))).z;
    return smoothstep(0.45, 0.95, 0.5 * (one + other));
}
#endif
