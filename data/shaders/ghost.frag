CENTROID in vec2 v_uv;
in vec2 v_middle_uv;
CENTROID in vec3 v_light;
flat in float v_layer;

out vec4 colour;

void main() {
    vec4 texel = texel_at(v_uv, v_middle_uv, v_layer);
    if (texel.a < 0.2) discard;
    // The blue keeps it in sight at night.
    colour = vec4(texel.rgb * v_light * 0.85 + vec3(0.06, 0.16, 0.24), 0.72);
}
