#include "water.glsl"

// A texel for each section around the player, which is 1 where there is real terrain; and the corner and side of all.
uniform sampler3D u_covered;
uniform vec4 u_covered_box;
uniform vec3 u_corner;

in vec3 v_position;
flat in vec3 v_colour;
flat in vec3 v_light;
flat in vec4 v_normal_wet;

out vec4 colour;

// A wall would be one flat colour, so it is given courses of rock and earth. They fade before they get thinner than
// a pixel.
float mottle(vec3 place, float distance) {
    vec3 course = mod(floor(place * vec3(0.125, 0.25, 0.125) + 0.001), 128.0);
    float strength = 0.2 * clamp(2.0 - distance / 1500.0, 0.0, 1.0);
    return 1.0 + strength * (fract(sin(dot(course, vec3(12.99, 78.23, 37.72))) * 437.5) - 0.5);
}

void main() {
    vec3 within = v_position - 0.5 * v_normal_wet.xyz;
    float distance = length(v_position);
    if (distance < 24.0 || textureLod(u_covered, (within - u_covered_box.xyz) / u_covered_box.w, 0.0).r > 0.5) discard;
    vec3 view = v_position / distance;
    vec3 surface = v_normal_wet.w > 0.0 ? far_water(v_colour, v_light, v_position, view)
                                        : v_colour * mottle(within - u_corner, distance) * v_light;
    colour = vec4(fogged(surface, v_position), 1.0);
}
