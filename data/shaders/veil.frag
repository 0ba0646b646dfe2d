// Something thin that is seen through: smoke, rain or lightning. It is the part of a disc that its texture coordinates
// cover. Their whole part mottles it, and the layer is its opacity.
in vec3 v_position;
CENTROID in vec2 v_uv;
CENTROID in vec3 v_light;
flat in float v_layer;
out vec4 colour;

void main() {
    uvec2 texel = uvec2(v_uv * 10.0);
    uint mixed = (texel.x * 73856093u) ^ (texel.y * 19349663u);
    float mottle = float(((mixed ^ (mixed >> 13)) * 2246822519u) >> 24) / 255.0 - 0.5;
    vec2 from_middle = (vec2(texel % 10u) + 0.5) / 5.0 - 1.0;
    float rim = dot(from_middle, from_middle) * (1.1 + 0.7 * mottle);
    float body = clamp(2.4 * (1.0 - rim), 0.0, 1.0);
    if (body == 0.0) discard;
    // Toward the rim smoke is darker, and fire redder.
    vec3 shade = 1.0 - (0.12 * mottle + 0.25 * rim) * vec3(1.0 - 0.9 * step(0.05, v_light.r - v_light.b), 1.0, 1.0);
    colour = vec4(fogged(v_light * shade, v_position), v_layer * body);
}
