// See SmokeLayer in src/render/smoke_layer.hpp. It has the layout of a FigureVertex.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_uv_layer;
layout(location = 2) in vec3 a_turn_opacity;
layout(location = 3) in vec4 a_light;
layout(location = 4) in vec3 a_tint;

// The axes of the picture.
uniform vec3 u_right;
uniform vec3 u_up;

out vec2 v_uv;
out vec3 v_layer_opacity_cover;
// The colour is the first of these, plus the others by the x and y of a billow's normal and by its height.
out vec3 v_colour;
flat out vec3 v_by_x;
flat out vec3 v_by_y;
out vec3 v_by_height;

// A direction in the plane of the puff's own picture.
vec2 in_puff(vec3 direction) {
    vec2 seen = vec2(dot(direction, u_right), dot(direction, u_up));
    return vec2(dot(seen, a_turn_opacity.xy), dot(seen, vec2(-a_turn_opacity.y, a_turn_opacity.x)));
}

void main() {
    gl_Position = u_view_projection * vec4(a_position, 1.0);
    v_uv = a_uv_layer.xy;
    float distance = length(a_position);
    float fog = fog_amount(distance);
    bool glows = a_light.r > 1.5;
    // Fire adds its light to what is behind it, and smoke covers that.
    v_layer_opacity_cover = vec3(a_uv_layer.z, a_turn_opacity.z * (1.0 - fog), glows ? 0.9 : 1.0);
    if (glows) {
        v_colour = a_tint * vec3(0.62, 0.08, 0.0);
        v_by_x = v_by_y = vec3(0.0);
        v_by_height = a_tint * vec3(0.6, 0.8, 0.75) + vec3(0.05, 0.08, 0.04);
        return;
    }

    // The sky lights it from above, the sun or the moon from its side, and flames from below.
    vec3 toward_light = u_sun.y < 0.0 ? -u_sun : u_sun;
    vec3 daylight = a_tint * u_daylight * (a_light.w / (2.6 - 1.6 * a_light.w));
    vec3 sky = daylight * vec3(0.74, 0.78, 0.86);
    vec3 sun = daylight * (vec3(0.62, 0.54, 0.4) + u_glow) * (0.25 + 0.75 * u_clearness);
    vec3 lamps = (0.22 + 0.7 * a_tint) * a_light.rgb * a_light.rgb * vec3(1.3, 0.85, 0.6) * (1.0 - 0.6 * u_daylight.g * a_light.w);
    vec2 up = in_puff(vec3(0.0, 1.0, 0.0));
    vec2 sunward = in_puff(toward_light);
    // Against the sun its thin rim is bright, and its heart is dark.
    float facing = -dot(toward_light, a_position) / distance;
    v_colour = 0.8 * sky + sun * (0.5 - 0.1 * facing) + 0.8 * lamps + a_tint * 0.07;
    v_by_x = (0.3 * sky - 0.7 * lamps) * up.x + 0.9 * sun * sunward.x;
    v_by_y = (0.3 * sky - 0.7 * lamps) * up.y + 0.9 * sun * sunward.y;
    v_by_height = 0.25 * sky + 0.55 * sun * facing;
}
