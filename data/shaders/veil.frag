// Something thin that is seen through: smoke, rain or lightning. It is the part of a disc that its texture coordinates
// cover, and the layer is its opacity.
in vec3 v_position;
in vec2 v_uv;
in vec3 v_light;
flat in float v_layer;
out vec4 colour;

void main() {
    vec2 from_middle = (floor(v_uv * 10.0) + 0.5) / 5.0 - 1.0;
    float body = clamp(2.2 * (1.0 - dot(from_middle, from_middle)), 0.0, 1.0);
    if (body == 0.0) discard;
    colour = vec4(fogged(v_light * (1.0 - 0.12 * from_middle.y), v_position), v_layer * body);
}
