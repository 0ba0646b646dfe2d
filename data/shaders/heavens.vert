// A square for the sun, one for the moon, and one for each star.
uniform vec3 u_pole;
uniform float u_stars;

out vec2 v_place;
out float v_rise;
flat out vec4 v_colour;
flat out int v_body;

float drawn(int body, uint purpose) {
    uint mixed = (uint(body) * 73856093u) ^ (purpose * 19349663u);
    mixed = (mixed ^ (mixed >> 15)) * 2246822519u;
    mixed = (mixed ^ (mixed >> 13)) * 3266489917u;
    return float(mixed >> 8) / 16777216.0;
}

void main() {
    v_body = gl_VertexID / 6;
    v_place = 2.0 * square_corner(gl_VertexID) - 1.0;
    // Toward the pole, and round it from the sun.
    float height = v_body < 2 ? 0.0 : 1.99 * drawn(v_body, 1u) - 0.995;
    float angle = 6.2832 * (v_body < 2 ? 0.5 * float(v_body) : drawn(v_body, 2u));
    vec3 direction = u_pole * height + (u_sun * cos(angle) + cross(u_pole, u_sun) * sin(angle)) * sqrt(1.0 - height * height);
    float bright = drawn(v_body, 3u);
    bright *= bright;
    float size = v_body == 0 ? 0.13 : v_body == 1 ? 0.1 : 0.0018 + 0.0018 * bright;
    v_colour = v_body == 0   ? vec4(mix(vec3(1.0, 0.8, 0.5), vec3(1.0, 0.98, 0.88), smoothstep(0.0, 0.3, u_sun.y)), 1.0)
               : v_body == 1 ? vec4(0.88, 0.91, 1.0, 0.25 + 0.75 * u_stars)
                             : vec4(mix(vec3(0.8, 0.88, 1.0), vec3(1.0, 0.92, 0.8), drawn(v_body, 4u)), (0.35 + 0.65 * bright) * u_stars);
    // No star shines through the moon.
    if (v_body > 1 && dot(direction, u_sun) < -0.998) v_colour.a = 0.0;
    v_colour.a *= (1.0 - 0.6 * u_submerged) * u_clearness;

    vec3 across = normalize(cross(direction, u_pole));
    vec3 point = direction + (across * v_place.x + cross(across, direction) * v_place.y) * size;
    v_rise = point.y;
    gl_Position = (u_view_projection * vec4(point, 0.0)).xyww;
}
