uniform sampler2D u_glyphs;
uniform sampler2D u_picture;

in vec3 v_uv_layer;
in vec4 v_colour;

out vec4 colour;

// Layer -1 is plain colour, -2 is the glyph atlas, and -3 is a picture.
void main() {
    vec4 texel = vec4(1.0);
    if (v_uv_layer.z > -0.5) {
        texel = textureLod(u_textures, v_uv_layer, 0.0);
    } else if (v_uv_layer.z < -2.5) {
        texel = texelFetch(u_picture, ivec2(v_uv_layer.xy), 0);
    } else if (v_uv_layer.z < -1.5) {
        texel.a = textureLod(u_glyphs, v_uv_layer.xy / vec2(textureSize(u_glyphs, 0)), 0.0).r;
    }
    colour = texel * v_colour;
}
