in vec3 v_position;
CENTROID in vec2 v_uv;
in vec2 v_middle_uv;
CENTROID in vec3 v_light;
flat in float v_layer;
#ifdef CUTOUT
flat in float v_least_alpha;
#endif
#ifdef HAZE
CENTROID in vec3 v_haze;
#endif
#ifdef SHADOWS
CENTROID in vec3 v_direct;
flat in vec3 v_normal;
#endif

out vec4 colour;

void main() {
    vec4 texel = texel_at(v_uv, v_middle_uv, v_layer);
#ifdef CUTOUT
    if (texel.a < v_least_alpha) discard;
#endif
    vec3 light = v_light;
#ifdef SHADOWS
    light -= v_direct * shadow_at(v_position, v_normal);
#endif
#ifdef HAZE
    colour = vec4(texel.rgb * light + v_haze, texel.a);
#else
    colour = vec4(fogged(texel.rgb * light, v_position), texel.a);
#endif
}
