in vec2 v_place;
flat in vec4 v_colour;
flat in vec2 v_seed_density;

out vec4 colour;

// Square drops in a mist.
void main() {
    vec2 texel = floor(v_place * 6.0) + 0.5;
    float dice = fract(sin(dot(texel, vec2(12.99, 78.23)) + 97.0 * v_seed_density.x) * 437.5);
    float drop = step(dice, v_seed_density.y * (1.0 - dot(texel, texel) / 36.0));
    float mist = max(0.0, 1.0 - dot(v_place, v_place));
    colour = vec4(v_colour.rgb, v_colour.a * max(0.9 * drop, 0.12 * mist * mist));
}
