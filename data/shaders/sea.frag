// Without REFRACTION, shores and wakes are drawn only with SHORE and WAKE.
#include "water.glsl"
#include "sea.glsl"

in vec3 v_position;

out vec4 colour;

#ifdef REFRACTION
#include "scene_copy.glsl"

flat in vec3 v_colour;
in vec3 v_exposure;

void main() {
    float distance = length(v_position);
    float nearness = 1.0 / distance;
    vec3 view = v_position * nearness;
    vec2 place = v_position.xz + u_eye.xz;
    float left = v_exposure.z;
    Swell swell = swell_at(v_position.xz, v_exposure.x);
    vec4 shore = shore_at(v_position.xz);
    vec3 wake = wake_at(v_position.xz);
    vec2 heap = vec2(wake_at(v_position.xz + vec2(0.3, 0.0)).b, wake_at(v_position.xz + vec2(0.0, 0.3)).b) - wake.b;

    vec4 marks;
    vec2 ripples = ripple_slope(place, marks);
    const vec2 finest_turn = vec2(31.0, 47.0);
    ripples += 0.6 * ripple_layer(texture(u_ripples, ripple_uv(place, finest_turn, vec2(19.0, 8.0))), finest_turn);
    vec4 broad = texture(u_ripples, ripple_uv(place, vec2(1.0, 2.0), vec2(-2.0, 1.0)));
    ripples += ripple_layer(broad, vec2(1.0, 2.0)) * 0.6 * (1.0 - min(1.0, 40.0 * nearness));
    vec2 slope = 1.7 * swell.slope * left + ripples * chop(v_exposure.x) * (0.6 + 0.8 * broad.w) + heap * (bow_wave_height / 0.3);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));

    vec3 direct;
    vec4 levels = sea_light_at(v_position.xz);
    vec3 light = lighting(normalize(normal + vec3(0, 1, 0)), levels, false, direct);
    float sunlit = levels.w * levels.w;
#ifdef SHADOWS
    float shadow = shadow_at(v_position + vec3(slope.x, 0.0, slope.y), vec3(0, 1, 0));
    light -= 0.6 * direct * shadow;
    sunlit *= 1.0 - shadow;
#endif

    // What lies under the surface, bent by it. Nothing that is in front of the water may be bent into it.
    vec2 uv = gl_FragCoord.xy / u_size;
    float depth = 1.0 / gl_FragCoord.w;
    float straight = max(scene_depth(uv) - depth, 0.0) * distance / depth;
    vec2 bent = uv + slope * vec2(0.5, 0.8) * min(straight, 2.0) * 0.45 / max(distance, 4.0);
    if (scene_depth(bent) < depth) bent = uv;
    float through = max(scene_depth(bent) - depth, 0.0) * distance / depth;
    vec3 bed = v_position + view * through;
    float sunk = through * abs(view.y);
    vec3 under = scene_colour(bent);
    vec3 seen = under * (1.0 + 0.55 * caustics(bed.xz + u_eye.xz) * sunlit * u_clearness * min(sunk, 1.0));

    // Foam lies on the grid of the blocks' texels, and is left behind by the waves that pass under it.
    vec2 texel = (floor(place * 12.0) + 0.5) / 12.0;
    vec2 foam_uv = ripple_uv(place, vec2(21.0, 8.0), vec2(1.0, 0.0));
    float lace = textureGrad(u_ripples, ripple_uv(texel, vec2(21.0, 8.0), vec2(1.0, 0.0)), 0.5 * dFdx(foam_uv), 0.5 * dFdy(foam_uv)).z;
    lace = 0.78 * lace + 0.22 * marks.z;
    float caps = whitecap(swell, v_exposure.x, left) * (0.1 + 0.5 * broad.w + 0.65 * marks.w + 0.5 * marks.y);
    float contact = clamp(1.0 - straight * (0.35 + abs(view.y)) * 2.2, 0.0, 1.0) * (0.4 + 0.5 * marks.y);
    float thickness = max(max(caps, contact), max(surf(shore, v_exposure.y, marks.w), wake.r * (0.7 + 0.6 * marks.y)));
    float foam = foam_cover(thickness, lace, nearness);
    if (!is_sea(v_position.xz, shore)) discard;

    vec3 surface;
    if (gl_FrontFacing) {
        // Red is lost first, so that sand turns the shallows turquoise.
        vec3 kept = exp(-(0.6 * through + 0.9 * sunk + 0.25) * vec3(0.42, 0.15, 0.13));
        kept *= 1.0 - smoothstep(0.3, 0.55, distance / u_sight);
        float shallowness = exp(-0.2 * shore.w) * 0.8 + 0.55 * wake.g + 0.4 * thickness * thickness +
                            max(0.0, 0.9 * dot(slope, view.xz)) * left;
        vec3 body = body_colour(v_colour, swell, view, shallowness, left) * (1.0 + 0.4 * dot(slope, view.xz) * left);
        surface = mix(body * light, seen, kept * (1.0 - 0.6 * wake.g));

        vec3 mirrored = reflect(view, normal);
        vec3 horizon = horizon_toward(normalize(mix(view, mirrored, 0.5)));
        vec3 sky = mirrored_sky(horizon, mirrored.y) * mix(0.15, 1.0, levels.w);
        float share = fresnel(dot(-view, normal));
#ifdef REFLECTION
        // A calmer surface than the one that glints keeps a ship's image whole.
        vec3 ray = reflect(view, normalize(vec3(-0.3 * slope.x, 1.0, -0.3 * slope.y)));
        ray.y = max(ray.y, 0.01);
        vec4 met = mirrored_scene(v_position, ray);
        sky = mix(sky, met.rgb, met.a);
        share = mix(share, 0.2 + 0.85 * share, met.a);
        sunlit *= 1.0 - 0.85 * met.a;
#endif
        surface = mix(surface, sky, share) + glint_colour() * glint(mirrored, toward_light(), nearness) * sunlit;
        surface = mix(surface, foam_colour(light), foam);
    } else {
        surface = ceiling_colour(view, normal);
        // What stands over the water shows in the window.
        if (through < 60.0) surface = mix(surface, under, 0.7 * smoothstep(0.45, 0.7, dot(view, normal)));
        surface = mix(surface, vec3(0.7, 0.88, 0.92) * light, 0.6 * foam);
    }
    colour = vec4(fogged(surface, v_position), 1.0);
}

#else
// Each step here costs a software renderer frames. See sea.vert for what these hold.
in vec4 v_uv_tilt_chop;
in vec4 v_body_opacity;
in vec4 v_sky_foam;
in vec4 v_glint;
flat in vec3 v_glint_colour;
flat in vec3 v_foam_colour;
#ifdef SHORE
in float v_surf;
#endif

void main() {
    vec4 texel = texture(u_ripples, v_uv_tilt_chop.xy);
    float nearness = inversesqrt(dot(v_position, v_position));
    vec2 slope = (texel.xy - 0.5) * v_uv_tilt_chop.w;
    float tilt = dot(v_position.xz, slope) * nearness + v_uv_tilt_chop.z;
    float facing = abs(tilt - v_position.y * nearness);
    float thickness = v_sky_foam.w * (0.35 + texel.w);
    vec3 body = v_body_opacity.rgb;
    body.gb *= 1.0 + tilt * vec2(0.95, 0.7);
#ifdef SHORE
    vec4 shore = shore_at(v_position.xz);
#ifdef WAKE
    // A shader that may discard is run even behind land, so only the fullest one is used beside a hollow.
    if (!is_sea(v_position.xz, shore)) discard;
#endif
    thickness = max(thickness, surf(shore, v_surf, texel.w));
#endif
#ifdef WAKE
    vec2 wake = wake_at(v_position.xz).rg;
    thickness = max(thickness, wake.r * (0.7 + 0.6 * texel.w));
    body += v_foam_colour * vec3(0.03, 0.17, 0.1) * wake.g;
#endif
    float level = texel.z + 1.1 * thickness - 1.0;
    float foam = clamp(min(7.0 * level, 0.45 + 1.3 * level), 0.0, 1.0) * min(4.0 * thickness, v_glint.w);
    vec2 off = slope - v_glint.xy;
    float sheen = max(0.0, 1.0 - dot(off, off) * v_glint.z);
    sheen *= sheen;
    float spark = (0.25 * sheen * sheen + clamp(22.0 * sheen - 20.4, 0.0, 0.8)) * v_glint.w;
    float share = fresnel(facing);
    colour = vec4(mix(mix(body, v_sky_foam.rgb, share) + v_glint_colour * spark, v_foam_colour, foam),
                  min(1.0, v_body_opacity.a + foam));
}
#endif
