// Comes before every shader. Positions and directions are in the world's axes, measured from the eye.

uniform mat4 u_view_projection;
uniform vec3 u_sun;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_glow;
uniform vec3 u_daylight;
uniform float u_clearness;
uniform vec4 u_fog;         // a slope and an offset that take a distance to the fog, and the same to the haze before it
uniform float u_submerged;  // 1 when the eye is in fluid
uniform vec2 u_sea;         // how rough the open sea is, and the least sky light that a diver sees

// With several samples to a pixel, the middle of the pixel may lie outside the triangle. What is interpolated to there
// would come from the far side of a texture, so it is taken at a place that the triangle covers.
#ifdef MULTISAMPLED
#define CENTROID centroid
#else
#define CENTROID
#endif

// See BlockTextures in src/render/block_textures.hpp.
uniform sampler2DArray u_textures;

#ifdef FRAGMENT
#if defined(ANISOTROPIC) && defined(SEAMLESS)
uniform sampler2DArray u_slanted_textures;
#endif

// A texture's colour, from its coordinates at the centroid and at the middle of the pixel.
vec4 texel_at(vec2 centroid_uv, vec2 middle_uv, float layer) {
#ifdef MULTISAMPLED
    // The centroid only says which repeat of the texture is meant. Sampling there would show the seams of triangles.
    // It lies inside the pixel, though Mesa's software renderer puts it further off on a large quad.
    vec2 reach = 0.5 * fwidth(middle_uv);
    vec2 repeat = floor(clamp(centroid_uv, middle_uv - reach, middle_uv + reach));
    vec2 uv = clamp(middle_uv, repeat, repeat + 0.999);
#else
    vec2 uv = middle_uv;
#endif
#if defined(ANISOTROPIC) && defined(SEAMLESS)
    vec2 across = dFdx(middle_uv);
    vec2 up = dFdy(middle_uv);
    float side = float(textureSize(u_textures, 0).x);
    // Texels to a pixel, along each axis of the texture.
    vec2 footprint = max(sqrt(across * across + up * up) * side, 1e-6);
    float filtered = smoothstep(0.7, 1.4, max(footprint.x, footprint.y));
    vec4 nearest = textureLod(u_textures, vec3(uv, layer), 0.0);
    if (filtered == 0.0) return nearest;
    // Along an axis on which texels are larger than pixels, they blend only within a pixel of their edges.
    vec2 edge = floor(uv * side + 0.5);
    vec2 sharp = edge + clamp((uv * side - edge) / min(footprint, 1.0), -0.5, 0.5);
    return mix(nearest, textureGrad(u_slanted_textures, vec3(sharp / side, layer), across, up), filtered);
#elif defined(MULTISAMPLED)
    return textureGrad(u_textures, vec3(uv, layer), dFdx(middle_uv), dFdy(middle_uv));
#else
    return texture(u_textures, vec3(uv, layer));
#endif
}
#endif

// By `Face`, and then for what has no side of its own.
const vec3 normals[7] = vec3[7](vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 1, 0), vec3(0, 0, -1),
                                vec3(0, 0, 1), vec3(0, 1, 0));

// From 0 to 1, for each six vertices that make a square.
vec2 square_corner(int vertex) {
    return vec2((0x16 >> vertex % 6) & 1, (0x34 >> vertex % 6) & 1);
}

// `direction` has length 1.
vec3 horizon_toward(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction.xz, u_sun.xz);
    return u_horizon + u_glow * (sunward * sunward);
}

// `rise` is the y of a direction.
vec3 sky_over(vec3 horizon, float rise) {
    float low = 1.0 - clamp(rise, 0.0, 1.0);
    low *= low;
    return mix(u_zenith, horizon, low * low);
}

vec3 sky_colour(vec3 direction) {
    return sky_over(horizon_toward(direction), direction.y);
}

float fog_amount(float distance) {
    vec2 both = clamp(distance * u_fog.xz + u_fog.yw, 0.0, 1.0);
    return max(both.x * both.x * (3.0 - 2.0 * both.x), both.y);
}

// What lies far off fades into the very sky that is behind it.
vec3 fogged(vec3 colour, vec3 position) {
    float squared = dot(position, position);
    float nearness = inversesqrt(squared);
    return mix(colour, sky_colour(position * nearness), fog_amount(squared * nearness));
}

// What a surface's colour is multiplied by. `levels` are red, green, blue and sky, from 0 to 1. `direct` is the part
// that a shadow takes away.
vec3 lighting(vec3 normal, vec4 levels, bool submerged, out vec3 direct) {
    levels.w = max(levels.w, u_sea.y * (2.0 - u_sea.y));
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
uniform mat3 u_shadow_axes[4];
uniform vec4 u_cascades[4];
uniform int u_cascade_count;
uniform float u_shadow_texel;

// From 0 in the sun to 1. It reads the smallest cascade that holds the place, a little off the surface.
float shadow_at(vec3 position, vec3 normal) {
    // A cascade's middle may lag a sixteenth of its reach behind the eye, from which this is measured.
    const float usable = 0.91;
    int index = u_cascade_count - 1;
    for (int smaller = index - 1; smaller >= 0; --smaller) {
        vec3 away = abs(u_shadow_axes[smaller] * position);
        if (max(away.x, max(away.y, away.z)) < usable * u_cascades[smaller].w) index = smaller;
    }
    vec4 cascade = u_cascades[index];
    vec3 inside = (u_shadow_axes[index] * (position + normal * (3.6 * u_shadow_texel * cascade.w)) - cascade.xyz) / cascade.w;
    vec4 at = vec4(0.5 + 0.5 * inside.xy, index, 0.5 - 0.5 * inside.z);
    vec4 apart = vec4(0.6, 0.25, 0.0, 0.0) * u_shadow_texel;
    vec4 turned = vec4(-apart.y, apart.x, 0.0, 0.0);
    float lit = texture(u_shadow_map, at + apart) + texture(u_shadow_map, at - apart) + texture(u_shadow_map, at + turned) +
                texture(u_shadow_map, at - turned);
    float fade = 1.0 - smoothstep(0.75, usable, length(position) / u_cascades[u_cascade_count - 1].w);
    return (1.0 - 0.25 * lit) * fade * u_clearness;
}
#endif
