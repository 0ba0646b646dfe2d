// See DryBox in src/render/sea_layer.hpp.
layout(location = 0) in vec4 a_corner;
layout(location = 1) in vec4 a_edge_x;
layout(location = 2) in vec4 a_edge_y;
layout(location = 3) in vec4 a_edge_z;

// Six squares, which all face outward or all inward.
void main() {
    int face = gl_VertexID / 6;
    vec2 across = square_corner(gl_VertexID);
    vec3 part = face % 2 == 1 ? vec3(1.0, across) : vec3(0.0, across.yx);
    part = face < 2 ? part : face < 4 ? part.zxy : part.yzx;
    gl_Position = u_view_projection * vec4(a_corner.xyz + mat3(a_edge_x.xyz, a_edge_y.xyz, a_edge_z.xyz) * part, 1.0);
}
