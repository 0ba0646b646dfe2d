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

const vec3 normals[7] = vec3[7](vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 1, 0), vec3(0, 0, -1),
                                vec3(0, 0, 1), vec3(0, 1, 0));

// From a level of 0 to 1 to how bright it looks.
vec4 brightness(vec4 level) {
    return level / (2.6 - 1.6 * level);
}

void main() {
    ivec4 bits = ivec4(a_normal_openness_flags_outward);
    v_position = (u_model * vec4(a_position_layer.xyz / 256.0, 1.0)).xyz;
#ifndef WATER
    vec3 outward = vec3(bits.w & 3, (bits.w >> 2) & 3, (bits.w >> 4) & 3) - 1.0;
    v_position += mat3(u_model) * outward * (0.00005 * length(v_position));
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
    v_uv = a_uv / 256.0;
    v_layer = a_position_layer.w;

    vec3 normal = mat3(u_model) * normals[bits.x];
    float sky = min(a_light.w, u_sky_cap);
    vec4 level = brightness(vec4(a_light.zyx, sky));
    vec3 daylight = vec3(0.64, 0.67, 0.73) + 0.1 * normal.y + vec3(0.38, 0.34, 0.24) * max(dot(normal, u_sun), 0.0);
    daylight += 0.04 * (abs(normal.z) - abs(normal.x));
    if ((bits.z & 2) != 0) daylight *= mix(vec3(0.25, 0.6, 0.8), vec3(0.85, 0.97, 1.0), sky * sky);
    vec3 light = daylight * level.w;
    light += level.rgb * (0.92 + 0.08 * normal.y) * (1.0 - 0.85 * level.w) + vec3(0.07, 0.075, 0.09) * (1.0 - level.w);
    v_light = (bits.z & 1) != 0 ? vec3(1.0) : light * (0.52 + 0.48 * float(bits.y) / 255.0);
}
