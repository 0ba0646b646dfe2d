// See FarVertex in src/mesh/far_land.hpp.
layout(location = 0) in vec4 a_position_kind;
layout(location = 1) in vec4 a_colour;

uniform vec3 u_corner;

out vec3 v_position;
flat out vec3 v_colour;
flat out vec3 v_light;
flat out vec4 v_normal_wet;

void main() {
    int kind = int(a_position_kind.w);
    v_normal_wet = vec4(normals[kind], kind == 6 ? 1.0 : 0.0);
    // A sea's surface lies a ninth of a block under the top of its cells.
    v_position = u_corner + a_position_kind.xyz - vec3(0.0, v_normal_wet.w / 9.0, 0.0);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
    vec3 direct;
    v_light = lighting(v_normal_wet.xyz, vec4(0, 0, 0, 1), false, direct);
    // Real land is darker than its colour, for all the corners and shadows in it.
    v_colour = a_colour.rgb * (kind == 6 ? 1.0 : kind == 3 ? 0.92 : 0.78);
}
