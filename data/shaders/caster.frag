// Only depth is written.
#ifdef CUTOUT
in vec2 v_uv;
flat in float v_layer;
#endif

void main() {
#ifdef CUTOUT
    if (texture(u_textures, vec3(v_uv, v_layer)).a < 0.4) discard;
#endif
}
