in vec2 v_place;
in float v_rise;
flat in vec4 v_colour;
flat in int v_body;

out vec4 colour;

// The sun and the moon are discs of coarse pixels, in a halo. The moon has seas.
void main() {
    vec2 pixel = floor(v_place * 20.0) + 0.5;
    float disc = step(length(pixel), 8.2);
    float halo = max(1.0 - length(v_place), 0.0);
    float seas = step(length(pixel - vec2(-2.5, 3.0)), 2.8) + step(length(pixel - vec2(3.5, 1.0)), 1.9) +
                 step(length(pixel - vec2(-0.5, -4.0)), 1.6) + step(length(pixel - vec2(4.0, -4.0)), 1.1);
    float cover = v_body > 1 ? min(2.0 * halo, 1.0) : max(disc, halo * halo * (v_body == 0 ? 1.5 : 0.5));
    colour = vec4(v_colour.rgb * (v_body == 1 ? 1.0 - 0.2 * seas : 1.0), v_colour.a * cover * smoothstep(-0.01, 0.04, v_rise));
}
