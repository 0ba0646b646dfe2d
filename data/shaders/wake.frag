in vec2 v_from_middle;
flat in vec3 v_amounts;

out vec4 colour;

void main() {
    float body = max(0.0, 1.0 - dot(v_from_middle, v_from_middle));
    colour = vec4(v_amounts * (body * body), 0.0);
}
