uniform sampler2DArray u_textures;

in vec3 v_position;
in vec2 v_uv;
in vec3 v_light;
flat in float v_layer;

out vec4 colour;

void main() {
    vec4 texel = texture(u_textures, vec3(v_uv, v_layer));
#ifdef CUTOUT
    if (texel.a < 0.4) discard;
#endif
    colour = vec4(fogged(texel.rgb * v_light, v_position), texel.a);
}
