// The textures are those of SmokeLayer: a normal's x and y, a height and a density. The colour is premultiplied.
in vec2 v_uv;
flat in vec3 v_layer_opacity_cover;
flat in vec3 v_colour;
flat in vec3 v_by_x;
flat in vec3 v_by_y;
flat in vec3 v_by_height;

out vec4 colour;

void main() {
    vec4 billow = textureLod(u_textures, vec3(v_uv, v_layer_opacity_cover.x), 0.0);
    // As it thins, its rim goes first.
    float opacity = v_layer_opacity_cover.y;
    float body = smoothstep(0.15 * (1.0 - opacity), 0.75, billow.a) * opacity;
    vec2 normal = billow.xy * 2.0 - 1.0;
    vec3 lit = max(v_colour + v_by_x * normal.x + v_by_y * normal.y + v_by_height * billow.z, 0.0);
    colour = vec4(lit, v_layer_opacity_cover.z) * body;
}
