// See FigureVertex in src/mesh/figures.hpp.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_uv_layer;
layout(location = 2) in vec3 a_normal;
layout(location = 3) in vec4 a_light;
layout(location = 4) in vec3 a_tint;

out vec3 v_position;
CENTROID out vec2 v_uv;
out vec2 v_middle_uv;
CENTROID out vec3 v_light;
CENTROID out vec3 v_direct;
flat out float v_layer;
flat out float v_least_alpha;
flat out vec3 v_normal;
#ifdef FLUID
uniform int u_flags;
flat out int v_flags;
flat out vec3 v_drift;
flat out vec3 v_colour;
#endif

void main() {
    v_position = a_position;
    gl_Position = u_view_projection * vec4(a_position, 1.0);
    v_uv = v_middle_uv = a_uv_layer.xy;
    v_layer = a_uv_layer.z;
    v_least_alpha = 0.4;
    // See `thin_normal`.
    bool is_thin = dot(a_normal, a_normal) > 2.0;
    v_normal = is_thin ? 0.5 * a_normal : a_normal;
    vec3 light = lighting(v_normal, a_light, false, v_direct);
    if (is_thin) {
        vec3 behind;
        lighting(-v_normal, a_light, false, behind);
        light += behind * vec3(0.85, 0.78, 0.66);
    }
    v_light = a_light.r > 1.5 ? a_tint : light * a_tint;
    v_direct *= a_light.r > 1.5 ? vec3(0.0) : a_tint;
#ifdef FLUID
    v_flags = u_flags;
    v_drift = vec3(0.0);
    v_colour = textureLod(u_textures, vec3(0.5, 0.5, v_layer), 16.0).rgb;
#endif
}
