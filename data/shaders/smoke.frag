// The textures are those of SmokeLayer: a normal's x and y, a height and a density. The colour is premultiplied.
in vec2 v_uv;
in vec3 v_layer_opacity_cover;
in vec3 v_colour;
flat in vec3 v_by_x;
flat in vec3 v_by_y;
in vec3 v_by_height;

out vec4 colour;

void main() {
    vec4 billow = textureLod(u_textures, vec3(v_uv, v_layer_opacity_cover.x), 0.0);
    // The same picture, smaller and sliding as the puff thins, frays its rim and roughens its billows.
    float opacity = v_layer_opacity_cover.y;
    vec2 folded = abs(fract(v_uv * 1.7 + 0.3 * opacity) * 2.0 - 1.0);
    vec4 detail = textureLod(u_textures, vec3(0.22 + 0.56 * folded, v_layer_opacity_cover.x), 0.0);
    billow.z += 0.45 * (detail.z - 0.65);
    float density = billow.a * (0.55 + 0.65 * detail.z);
    float body = smoothstep(0.2 * (1.0 - opacity), 1.0, density) * opacity;
    vec2 normal = billow.xy * 2.0 - 1.0;
    vec3 lit = max(v_colour + v_by_x * normal.x + v_by_y * normal.y + v_by_height * billow.z, 0.0);
    colour = vec4(lit, v_layer_opacity_cover.z) * body;
}
