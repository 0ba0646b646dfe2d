// See Vertex in src/mesh/mesh.hpp.
layout(location = 0) in vec4 a_position_layer;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_light;
layout(location = 3) in vec4 a_normal_openness_flags_outward;

#ifdef BATCH
// See GroupBatch in src/render/group_batch.hpp.
layout(location = 4) in float a_slot;
uniform samplerBuffer u_places;
#else
uniform mat4 u_model;
// The world's light around a group: lamps that reach it wherever the sky does, and the most sky light that it gets.
uniform vec4 u_outside;
#endif

uniform float u_tinted_layer;

out vec3 v_position;
CENTROID out vec2 v_uv;
out vec2 v_middle_uv;
CENTROID out vec3 v_light;
CENTROID out vec3 v_direct;
flat out float v_layer;
flat out vec3 v_normal;
#ifdef CUTOUT
uniform vec2 u_detail;  // see `dense_distance` in src/render/scene_view.hpp
flat out float v_least_alpha;
#endif
#ifdef HAZE
CENTROID out vec3 v_haze;
#endif
#ifdef FLUID
flat out int v_flags;
flat out vec3 v_drift;
flat out vec3 v_colour;
#endif

void main() {
#ifdef BATCH
    int first = 4 * int(a_slot);
    mat4 model = transpose(mat4(texelFetch(u_places, first), texelFetch(u_places, first + 1), texelFetch(u_places, first + 2),
                                vec4(0, 0, 0, 1)));
    vec4 outside = texelFetch(u_places, first + 3);
#else
    mat4 model = u_model;
    vec4 outside = u_outside;
#endif
    ivec4 bits = ivec4(a_normal_openness_flags_outward);
    v_position = (model * vec4(a_position_layer.xyz / 256.0, 1.0)).xyz;
#ifndef FLUID
    vec3 outward = vec3(bits.w & 3, (bits.w >> 2) & 3, (bits.w >> 4) & 3) - 1.0;
    v_position += mat3(model) * outward * (0.00005 * length(v_position));
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
    v_uv = v_middle_uv = a_uv / 256.0;
    // See `Vertex::first_tint`.
    int tint = int(a_position_layer.w) - 4096;
    v_layer = tint < 0 ? a_position_layer.w : u_tinted_layer;
#ifdef CUTOUT
    float away = length(v_position);
    v_least_alpha = bits.x == 6 ? max(0.4, 2.0 * away / u_detail.y - 1.0) : (bits.z & 32) != 0 && away >= u_detail.x ? -1.0 : 0.4;
#endif

    // As `normals`, which would have to be read from memory.
    vec3 axis = vec3(equal(ivec3(bits.x == 6 ? 1 : bits.x >> 1), ivec3(0, 1, 2)));
    v_normal = mat3(model) * ((bits.x & 1) != 0 || bits.x == 6 ? axis : -axis);
    vec4 levels = vec4(max(a_light.zyx, min(outside.rgb, a_light.w)), min(a_light.w, outside.w));
    v_light = lighting(v_normal, levels, (bits.z & 2) != 0, v_direct);
#ifdef FLUID
    float heading = 6.2832 * float(bits.y) / 16.0;
    v_drift = v_normal.y == 0.0 ? vec3(0, -1, 0) : bits.y == 255 ? vec3(0.0) : vec3(cos(heading), 0.0, sin(heading));
    v_flags = bits.z;
    v_colour = textureLod(u_textures, vec3(0.5, 0.5, v_layer), 16.0).rgb;
#else
    bool glows = (bits.z & 1) != 0;
    float openness = 0.52 + 0.48 * float(bits.y) / 255.0;
    v_light = glows ? vec3(1.0) : v_light * openness;
    v_direct *= glows ? 0.0 : openness;
    vec3 paint = tint < 0 ? vec3(1.0) : vec3(tint >> 8, (tint >> 4) & 15, tint & 15) / 15.0;
    v_light *= paint;
    v_direct *= paint;
#endif
#ifdef HAZE
    float distance = max(length(v_position), 0.01);
    float fog = fog_amount(distance);
    v_haze = sky_colour(v_position / distance) * fog;
    v_light *= 1.0 - fog;
    v_direct *= 1.0 - fog;
#endif
}
