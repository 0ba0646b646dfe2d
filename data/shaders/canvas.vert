// See Canvas::Point in src/ui/canvas.hpp.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec3 a_uv_layer;
layout(location = 2) in vec4 a_colour;

uniform vec2 u_size;

out vec3 v_uv_layer;
out vec4 v_colour;

void main() {
    gl_Position = vec4(a_position / u_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    v_uv_layer = a_uv_layer;
    v_colour = a_colour;
}
