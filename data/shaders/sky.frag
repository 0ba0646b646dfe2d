in vec3 v_direction;

out vec4 colour;

void main() {
    vec3 direction = normalize(v_direction);
    float toward_sun = dot(direction, u_sun);
    float halo = smoothstep(0.9, 1.0, toward_sun);
    float sun = smoothstep(0.9982, 0.9988, toward_sun) + 0.3 * halo * halo * halo;
    colour = vec4(mix(sky_colour(direction.y), vec3(1.0, 0.98, 0.9), min(sun, 1.0) * (1.0 - 0.6 * u_submerged)), 1.0);
}
