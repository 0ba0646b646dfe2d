// See WakeLayer in src/render/wake_layer.hpp. The kinds are the foam of a bow, a stern and a side, and a waterline.
layout(location = 0) in vec4 a_place_radius_kind;
layout(location = 1) in vec4 a_age_speed_push_width;

uniform vec3 u_wake_place;

out vec2 v_from_middle;
flat out vec3 v_amounts;  // foam, bubbles and height

void main() {
    v_from_middle = 2.0 * square_corner(gl_VertexID) - 1.0;
    vec2 middle = a_place_radius_kind.xy * u_wake_place.z;
    float radius = a_place_radius_kind.z * u_wake_place.z;
    gl_Position = vec4(2.0 * (u_wake_place.xy + middle + v_from_middle * radius) - 1.0, 0.0, 1.0);

    int kind = int(a_place_radius_kind.w);
    float young = 1.0 - a_age_speed_push_width.x;
    float force = smoothstep(0.3, 4.0, a_age_speed_push_width.y);
    float push = a_age_speed_push_width.z;
    float fresh = young * young * young * young;
    if (kind == 0) {
        v_amounts = vec3(0.24 * young + 0.2 * fresh, 0.14 * young, 0.2 * young * young) * force;
    } else if (kind == 1) {
        v_amounts = vec3(0.11 * young + 0.22 * fresh * fresh, 0.2 * young, 0.0) * force;
    } else if (kind == 2) {
        v_amounts = vec3(0.3 * young * young, 0.2 * young, 0.0) * force;
    } else {
        float bow = smoothstep(0.3, 5.0, push);
        v_amounts = vec3(0.33 + 0.2 * force + 0.3 * bow, 0.1 + 0.25 * force, 0.4 * bow);
    }
    // All fades out before the edge of the map, whose last texels are read for everything beyond.
    v_amounts *= 1.0 - smoothstep(0.38, 0.49, max(abs(middle.x), abs(middle.y)) + radius);
}
