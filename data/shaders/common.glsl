// Comes before every shader. Positions and directions are in the world's axes, measured from the eye.

uniform mat4 u_view_projection;
uniform vec3 u_sun;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_glow;
uniform vec3 u_daylight;
uniform float u_clearness;
uniform vec2 u_fog;         // where it begins, and where it hides all
uniform float u_submerged;  // 1 when the eye is in fluid

// By `Face`, and then for what has no side of its own.
const vec3 normals[7] = vec3[7](vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 1, 0), vec3(0, 0, -1),
                                vec3(0, 0, 1), vec3(0, 1, 0));

// `direction` has length 1.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    low *= low;
    float sunward = 0.5 + 0.5 * dot(direction.xz, u_sun.xz);
    return mix(u_zenith, u_horizon + u_glow * (sunward * sunward), low * low);
}

float fog_amount(float distance) {
    return min(max(smoothstep(u_fog.x, u_fog.y, distance), distance * (0.22 / u_fog.y)), 1.0);
}

// What lies far off fades into the very sky that is behind it.
vec3 fogged(vec3 colour, vec3 position) {
    float squared = dot(position, position);
    float nearness = inversesqrt(squared);
    return mix(colour, sky_colour(position * nearness), fog_amount(squared * nearness));
}

// Water of that colour, which mirrors more of the sky the lower the eye looks along it.
vec3 mirroring(vec3 colour, vec3 mirrored, float grazing) {
    float fresnel = 0.05 + 0.6 * grazing * grazing * grazing * grazing * grazing;
    return mix(colour, sky_colour(vec3(mirrored.x, abs(mirrored.y) + 0.12, mirrored.z)), fresnel);
}

// What a surface's colour is multiplied by. `levels` are red, green, blue and sky, from 0 to 1. `direct` is the part
// that a shadow takes away.
vec3 lighting(vec3 normal, vec4 levels, bool submerged, out vec3 direct) {
    float sky = levels.w / (2.6 - 1.6 * levels.w);
    // By night the moon lights from where the sun is not.
    float facing = max(dot(normal, u_sun) * clamp(u_sun.y * 6.0, -1.0, 1.0), 0.0);
    vec3 ambient = vec3(0.64, 0.67, 0.73) + 0.1 * normal.y + 0.04 * (abs(normal.z) - abs(normal.x));
    direct = vec3(0.38, 0.34, 0.24) * facing;
#ifdef SHADOWS
    // More of the day comes straight from the sun, so that its shadows stand out.
    ambient -= vec3(0.15, 0.14, 0.11) * u_clearness;
    direct += vec3(0.22, 0.2, 0.15) * sqrt(facing) * u_clearness;
#endif
    vec3 daylight = u_daylight * sky;
    if (submerged) daylight *= mix(vec3(0.25, 0.6, 0.8), vec3(0.85, 0.97, 1.0), levels.w * levels.w);
    direct *= daylight;
    vec3 lamps = 1.15 * levels.rgb / (1.9 - 0.9 * levels.rgb) * (0.92 + 0.08 * normal.y) * (1.0 - 0.85 * sky * u_daylight.g);
    return ambient * daylight + direct + lamps + vec3(0.07, 0.075, 0.09) * (1.0 - sky);
}

#ifdef SHADOWS
// See ShadowFrame in src/render/scene_view.hpp.
uniform sampler2DArrayShadow u_shadow_map;
uniform mat3 u_shadow_axes;
uniform vec4 u_cascades[4];
uniform int u_cascade_count;
uniform float u_shadow_texel;

// From 0 in the sun to 1. It reads the smallest cascade that holds the place, a little off the surface.
float shadow_at(vec3 position, vec3 normal) {
    vec3 place = u_shadow_axes * position;
    int index = u_cascade_count - 1;
    vec4 cascade = u_cascades[index];
    for (int smaller = index - 1; smaller >= 0; --smaller) {
        vec3 away = abs(place - u_cascades[smaller].xyz);
        if (max(away.x, max(away.y, away.z)) < 0.97 * u_cascades[smaller].w) {
            index = smaller;
            cascade = u_cascades[smaller];
        }
    }
    vec3 inside = (place - cascade.xyz) / cascade.w + u_shadow_axes * normal * (3.6 * u_shadow_texel);
    vec4 at = vec4(0.5 + 0.5 * inside.xy, index, 0.5 - 0.5 * inside.z);
    vec4 step = vec4(0.6, 0.25, 0.0, 0.0) * u_shadow_texel;
    vec4 turned = vec4(-step.y, step.x, 0.0, 0.0);
    float lit = texture(u_shadow_map, at + step) + texture(u_shadow_map, at - step) + texture(u_shadow_map, at + turned) +
                texture(u_shadow_map, at - turned);
    float fade = 1.0 - smoothstep(0.8, 0.97, length(position) / u_cascades[u_cascade_count - 1].w);
    return (1.0 - 0.25 * lit) * fade * u_clearness;
}
#endif
