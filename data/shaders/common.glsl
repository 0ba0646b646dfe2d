// Comes before every shader. Positions and directions are in the world's axes, measured from the eye.

uniform mat4 u_view_projection;
uniform vec3 u_sun;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_daylight;
uniform vec2 u_fog;         // where it begins, and where it hides all
uniform float u_submerged;  // 1 when the eye is in fluid

// The sky in a direction that rises by `rise`, the y of its unit vector.
vec3 sky_colour(float rise) {
    float low = 1.0 - clamp(rise, 0.0, 1.0);
    low *= low;
    return mix(u_zenith, u_horizon, low * low);
}

float fog_amount(float distance) {
    return max(smoothstep(u_fog.x, u_fog.y, distance), 0.22 * distance / u_fog.y);
}

// What lies far off fades into the very sky that is behind it.
vec3 fogged(vec3 colour, vec3 position) {
    float distance = length(position);
    return mix(colour, sky_colour(position.y / distance), min(fog_amount(distance), 1.0));
}

// What a surface's colour is multiplied by. `levels` are red, green, blue and sky, from 0 to 1.
vec3 lighting(vec3 normal, vec4 levels, bool submerged) {
    vec4 level = levels / (2.6 - 1.6 * levels);
    // By night the moon lights from where the sun is not.
    float direct = max(dot(normal, u_sun) * clamp(u_sun.y * 6.0, -1.0, 1.0), 0.0);
    vec3 daylight = vec3(0.64, 0.67, 0.73) + 0.1 * normal.y + vec3(0.38, 0.34, 0.24) * direct;
    daylight = (daylight + 0.04 * (abs(normal.z) - abs(normal.x))) * u_daylight;
    if (submerged) daylight *= mix(vec3(0.25, 0.6, 0.8), vec3(0.85, 0.97, 1.0), levels.w * levels.w);
    vec3 lamps = 1.15 * levels.rgb / (1.9 - 0.9 * levels.rgb) * (0.92 + 0.08 * normal.y) * (1.0 - 0.85 * level.w * u_daylight.g);
    return daylight * level.w + lamps + vec3(0.07, 0.075, 0.09) * (1.0 - level.w);
}
