// Comes before every shader. Positions and directions are in the world's axes, measured from the eye.

uniform mat4 u_view_projection;
uniform vec3 u_sun;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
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
