// The halo of a lamp. Its texture coordinates run from -1 to 1, and it is blended so that it only brightens.
in vec3 v_position;
CENTROID in vec2 v_uv;
CENTROID in vec3 v_light;

out vec4 colour;

void main() {
    float squared = dot(v_uv, v_uv);
    float veil = max(1.0 - squared, 0.0);
    float heart = 1.0 / (1.0 + 45.0 * squared);
    // A lamp's own colour is stronger in the faint outer part than in the heart.
    vec3 hue = v_light / max(max(v_light.r, v_light.g), max(v_light.b, 1e-3));
    vec3 light = v_light * (0.24 * veil * hue * hue + 0.62 * heart * sqrt(hue)) * veil;
    colour = vec4(light * (1.0 - fog_amount(length(v_position))), 0.0);
}
