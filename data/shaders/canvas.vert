// See Canvas::Point in src/ui/canvas.hpp.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec3 a_uv_layer;
layout(location = 2) in vec4 a_colour;

uniform mat4 u_transform;

out vec3 v_uv_layer;
out vec4 v_colour;

void main() {
    gl_Position = u_transform * vec4(a_position, 0.0, 1.0);
    v_uv_layer = a_uv_layer;
    v_colour = a_colour;
}
