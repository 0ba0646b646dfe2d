// See Vertex in src/mesh/mesh.hpp.
layout(location = 0) in vec4 a_position_layer;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_light;
layout(location = 3) in vec4 a_normal_openness_flags_outward;

uniform mat4 u_model;
uniform float u_sky_cap;

out vec3 v_position;
out vec2 v_uv;
out vec3 v_light;
flat out float v_layer;
#ifdef FLUID
flat out int v_flags;
flat out vec3 v_drift;
flat out vec3 v_normal;
#endif

const vec3 normals[7] = vec3[7](vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 1, 0), vec3(0, 0, -1),
                                vec3(0, 0, 1), vec3(0, 1, 0));

void main() {
    ivec4 bits = ivec4(a_normal_openness_flags_outward);
    v_position = (u_model * vec4(a_position_layer.xyz / 256.0, 1.0)).xyz;
#ifndef FLUID
    vec3 outward = vec3(bits.w & 3, (bits.w >> 2) & 3, (bits.w >> 4) & 3) - 1.0;
    v_position += mat3(u_model) * outward * (0.00005 * length(v_position));
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
    v_uv = a_uv / 256.0;
    v_layer = a_position_layer.w;

    vec3 normal = mat3(u_model) * normals[bits.x];
    vec3 light = lighting(normal, vec4(a_light.zyx, min(a_light.w, u_sky_cap)), (bits.z & 2) != 0);
#ifdef FLUID
    float heading = 6.2832 * float(bits.y) / 16.0;
    v_drift = normal.y == 0.0 ? vec3(0, -1, 0) : bits.y == 255 ? vec3(0.0) : vec3(cos(heading), 0.0, sin(heading));
    v_flags = bits.z;
    v_normal = normal;
    v_light = light;
#else
    v_light = (bits.z & 1) != 0 ? vec3(1.0) : light * (0.52 + 0.48 * float(bits.y) / 255.0);
#endif
}
