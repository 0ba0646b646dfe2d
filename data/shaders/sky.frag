uniform float u_stars;

in vec3 v_direction;

out vec4 colour;

// One star in a few hundred of the small cubes that a large sphere passes through.
float star(vec3 direction) {
    vec3 place = direction * 150.0;
    uvec3 cube = uvec3(ivec3(floor(place)) + 512);
    uint mixed = (cube.x * 73856093u) ^ (cube.y * 19349663u) ^ (cube.z * 83492791u);
    mixed = (mixed ^ (mixed >> 15)) * 2246822519u;
    float spot = 1.0 - smoothstep(0.12, 0.42, length(fract(place) - 0.5));
    return (mixed >> 25) == 0u ? spot * (0.35 + float(mixed & 255u) / 300.0) : 0.0;
}

void main() {
    vec3 direction = normalize(v_direction);
    float toward_sun = dot(direction, u_sun);
    float halo = smoothstep(0.9, 1.0, toward_sun);
    float sun = smoothstep(0.9982, 0.9988, toward_sun) + 0.3 * halo * halo * halo;
    float clear = smoothstep(-0.02, 0.06, direction.y) * (1.0 - 0.6 * u_submerged) * u_clearness;
    vec3 sky = mix(sky_colour(direction), vec3(1.0, 0.98, 0.9), min(sun, 1.0) * clear);
    if (u_stars > 0.0) {
        float moon = smoothstep(0.9988, 0.9991, -toward_sun);
        sky = mix(sky, vec3(0.86, 0.9, 1.0), max(moon, star(direction)) * u_stars * clear);
    }
    colour = vec4(sky, 1.0);
}
