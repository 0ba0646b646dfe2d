// A sheet of flame, in texels like those of a block. The layer is a seed.
uniform float u_seconds;
in vec3 v_position;
CENTROID in vec2 v_uv;
flat in float v_layer;
out vec4 colour;

// It repeats after 64 steps, so that the clock may start over.
float lattice(vec2 at) {
    uvec2 bits = uvec2(ivec2(at) & 63);
    uint mixed = (bits.x * 73856093u) ^ (bits.y * 19349663u);
    mixed = (mixed ^ (mixed >> 13)) * 2246822519u;
    return float(mixed >> 24) / 255.0;
}

float noise(vec2 at) {
    vec2 corner = floor(at);
    vec2 part = at - corner;
    return mix(mix(lattice(corner), lattice(corner + vec2(1, 0)), part.x),
               mix(lattice(corner + vec2(0, 1)), lattice(corner + vec2(1, 1)), part.x), part.y);
}

void main() {
    vec2 texel = (floor(v_uv * vec2(16.0, 22.0)) + 0.5) / vec2(16.0, 22.0);
    float time = floor(u_seconds * 16.0) / 16.0;
    float tongue = noise(vec2(texel.x * 5.0 + v_layer, texel.y * 3.0 - time * 5.0 + v_layer * 7.0));
    float edge = abs(texel.x - 0.5) * 2.0;
    float heat = 0.5 + 0.75 * tongue - 1.15 * texel.y - 0.5 * edge * edge;
    if (heat < 0.12) discard;
    vec3 flame = heat > 0.8 ? vec3(1.0, 0.95, 0.62) : heat > 0.55 ? vec3(1.0, 0.76, 0.2)
               : heat > 0.28 ? vec3(0.98, 0.48, 0.09) : vec3(0.82, 0.22, 0.06);
    colour = vec4(fogged(flame, v_position), 1.0);
}
