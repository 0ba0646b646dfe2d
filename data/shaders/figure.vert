// See FigureVertex in src/mesh/figures.hpp.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_uv_layer;
layout(location = 2) in vec3 a_normal;
layout(location = 3) in vec4 a_light;
layout(location = 4) in vec3 a_tint;

out vec3 v_position;
out vec2 v_uv;
out vec3 v_light;
flat out float v_layer;
#ifdef FLUID
uniform int u_flags;
flat out int v_flags;
flat out vec3 v_drift;
flat out vec3 v_normal;
#endif

void main() {
    v_position = a_position;
    gl_Position = u_view_projection * vec4(a_position, 1.0);
    v_uv = a_uv_layer.xy;
    v_layer = a_uv_layer.z;
    v_light = (a_light.r > 1.5 ? vec3(1.0) : lighting(a_normal, a_light, false)) * a_tint;
#ifdef FLUID
    v_flags = u_flags;
    v_drift = vec3(0.0);
    v_normal = a_normal;
#endif
}
