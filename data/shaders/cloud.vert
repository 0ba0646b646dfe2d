// In cells of cloud, and the `Face`.
layout(location = 0) in vec4 a_position_face;

uniform vec3 u_cell;
uniform vec3 u_corner;
uniform vec4 u_colour;

out vec3 v_position;
flat out vec3 v_colour;

void main() {
    v_position = u_corner + a_position_face.xyz * u_cell;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
    vec3 normal = normals[int(a_position_face.w)];
    float lit = clamp(0.7 + 0.35 * normal.y + 0.3 * dot(normal.xz, u_sun.xz), 0.0, 1.0);
    v_colour = u_colour.rgb * mix(vec3(0.82, 0.85, 0.92), vec3(1.0), lit);
}
