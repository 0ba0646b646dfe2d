uniform vec4 u_colour;
uniform float u_range;

in vec3 v_position;
flat in vec3 v_colour;

out vec4 colour;

void main() {
    colour = vec4(v_colour, 0.9 * u_colour.a * (1.0 - smoothstep(0.3 * u_range, u_range, length(v_position.xz))));
}
