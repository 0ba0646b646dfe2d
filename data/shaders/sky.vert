uniform mat4 u_unproject;
uniform int u_side;

out vec3 v_colour;

// A grid over the whole view, at the far plane.
void main() {
    int square = gl_VertexID / 6;
    vec2 place = (vec2(square % u_side, square / u_side) + square_corner(gl_VertexID)) * (2.0 / float(u_side)) - 1.0;
    gl_Position = vec4(place, 1.0, 1.0);
    vec3 direction = normalize((u_unproject * vec4(place, 0.0, 1.0)).xyz);
    float halo = smoothstep(0.85, 1.0, dot(direction, u_sun));
    v_colour = mix(sky_colour(direction), vec3(1.0, 0.98, 0.9), 0.28 * halo * halo * smoothstep(0.0, 0.15, direction.y) * u_clearness);
}
