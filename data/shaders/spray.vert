// See SprayDrop in src/client/wakes.hpp. The age runs from 0 to 1.
layout(location = 0) in vec4 a_position_age;
layout(location = 1) in vec4 a_velocity_seed;

out vec2 v_place;
flat out vec4 v_colour;
flat out vec2 v_seed_density;

// A square that faces the eye, and holds a cloud of drops that spreads and thins.
void main() {
    float age = a_position_age.w;
    float seed = a_velocity_seed.w;
    vec3 middle = a_position_age.xyz;
    vec3 right = normalize(vec3(-middle.z, 0.0, middle.x) + 1e-4);
    vec3 up = normalize(cross(right, middle));
    v_place = 2.0 * square_corner(gl_VertexID) - 1.0;
    float radius = (0.22 + 0.3 * seed) * (1.0 + 2.2 * age);
    gl_Position = u_view_projection * vec4(middle + (right * v_place.x + up * v_place.y) * radius, 1.0);
    vec3 direct;
    vec3 light = lighting(vec3(0, 1, 0), vec4(0, 0, 0, 1), false, direct);
    // Each drop has a life of its own, and none is seen from under water.
    float opacity = (1.0 - u_submerged) * (1.0 - smoothstep(0.2, 1.0, age * (1.0 + fract(7.0 * seed)))) * clamp(length(middle) / 2.0 - 0.4, 0.0, 1.0);
    v_colour = vec4(fogged(vec3(0.93, 0.97, 0.98) * light * (1.5 - 0.5 * min(light.g, 1.1)), middle), opacity);
    v_seed_density = vec2(seed, 0.4 * (1.0 - age) * (1.0 - age) * (1.0 - age) + 0.04);
}
