// See Vertex in src/mesh/mesh.hpp.
layout(location = 0) in vec4 a_position_layer;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_light;
layout(location = 3) in vec4 a_normal_openness_flags_outward;

#ifdef BATCH
// See GroupBatch in src/render/group_batch.hpp.
layout(location = 4) in float a_slot;
uniform sampler2D u_places;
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

#ifdef CUTOUT
uniform vec2 u_sway_wind;    // m/s along x and z
uniform vec4 u_sway_origin;  // the eye and the seconds, both wrapped to 256

// How far the wind moves a vertex of a plant, of leaves or of a banner: see src/mesh/sway.hpp. `openness` is its sky
// light. Each wave has a whole number of crests in 256 blocks and in 256 seconds.
vec3 swayed(vec3 position, int flags, int amount, float openness) {
    vec4 place = vec4(position, 0.0) + u_sway_origin;
    bool is_cloth = (flags & 128) != 0;
    // The waves in leaves are long, and do not follow the light, or their large quads would part at the seams.
    vec4 slow = amount == 0 ? vec4(4.0, 0.0, 3.0, -75.0) : vec4(13.0, 5.0, 9.0, -75.0);
    vec4 quick = amount == 0 ? vec4(-3.0, 2.0, 5.0, 190.0)
                 : is_cloth  ? vec4(120.0, 170.0, 130.0, 410.0)
                             : vec4(-41.0, 23.0, 53.0, 230.0);
    vec2 wave = fract(vec2(dot(place, slow), dot(place, quick)) / 256.0);
    wave = wave * 2.0 - 1.0;
    wave *= 4.0 * (1.0 - abs(wave));
    // Under water only the slow wave is felt.
    if ((flags & 2) != 0) return vec3(0.04, 0.0, 0.025) * (wave.x * float(amount) * length(u_sway_wind) / 9.0);
    vec2 wind = u_sway_wind * ((amount == 0 ? 1.0 : openness * openness) / max(length(u_sway_wind), 14.0));
    float reach = float(amount) * (is_cloth ? 0.1 : 0.085);
    vec2 lean = wind * (0.9 + 0.6 * wave.x + 0.35 * wave.y) + vec2(-wind.y, wind.x) * (0.35 * wave.y);
    if (amount == 0) return (flags & 32) != 0 ? vec3(wind * (0.05 * wave.x + 0.025 * wave.y), 0.02 * wave.y * wind.x).xzy : vec3(0.0);
    // What leans gets lower, and what hangs gets higher.
    return vec3(lean * reach, dot(lean, lean) * reach * (is_cloth ? 0.2 : -0.15)).xzy;
}
#endif

void main() {
#ifdef BATCH
    ivec2 first = ivec2(int(a_slot) % 16 * 4, int(a_slot) / 16);
    mat4 model = transpose(mat4(texelFetch(u_places, first, 0), texelFetch(u_places, first + ivec2(1, 0), 0),
                                texelFetch(u_places, first + ivec2(2, 0), 0), vec4(0, 0, 0, 1)));
    vec4 outside = texelFetch(u_places, first + ivec2(3, 0), 0);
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
#ifdef CUTOUT
    // Shadows are cast and received where things stand at rest. From afar nothing is seen to move.
    float stirring = clamp(4.0 - length(v_position) / 16.0, 0.0, 1.0);
    if (stirring > 0.0) {
        gl_Position += u_view_projection * vec4(swayed(v_position, bits.z, bits.w >> 6, a_light.w) * stirring, 0.0);
    }
#endif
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
