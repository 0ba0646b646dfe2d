// What a diver sees of the sun: shafts through the water, and the net of light on the bed. The picture is multiplied
// by the alpha, and the colour is added.
#include "water.glsl"
#include "scene_copy.glsl"

uniform mat4 u_unproject;
uniform float u_diver_depth;

out vec4 colour;

void main() {
    vec2 uv = gl_FragCoord.xy / u_size;
    vec3 view = normalize((u_unproject * vec4(2.0 * uv - 1.0, 0.0, 1.0)).xyz);
    // Water bends the light toward the upright.
    vec3 sun = normalize(toward_light() + vec3(0.0, 0.9, 0.0));
    vec2 slant = sun.xz / sun.y;
    vec3 sunlight = u_daylight * u_sea.y * u_sea.y * (0.3 + 0.7 * u_clearness);
    vec3 added = vec3(0.0);
#ifdef REFRACTION
    const int steps = 12;
    float reach = scene_depth(uv) / on_screen(view).z;
    vec3 bed = view * reach;
    float upward = abs(normalize(cross(dFdx(bed), dFdy(bed))).y);
    float net = caustics(bed.xz + u_eye.xz - slant * bed.y) * (0.25 + 0.75 * upward) * smoothstep(0.3, 1.5, u_diver_depth - bed.y);
    added = scene_colour(uv) * sunlight * (0.7 * net * (1.0 - fog_amount(reach)));
#else
    const int steps = 3;
    float reach = view.y > 0.0 ? u_diver_depth / view.y : 30.0;
#endif
    float shafts = 0.0;
    for (int index = 0; index < steps; ++index) {
        float gone = 2.0 + 22.0 * (float(index) + 0.5) / float(steps);
        vec3 at = view * gone;
        vec2 entry = at.xz + u_eye.xz + slant * (u_diver_depth - at.y);
        float beam = smoothstep(0.55, 0.85, textureLod(u_ripples, ripple_uv(entry, vec2(9.0, 4.0), vec2(2.0, 1.0)), 0.0).w);
        shafts += beam * clamp(0.3 * (reach - gone), 0.0, 1.0) * exp(0.07 * (at.y - u_diver_depth) - 0.04 * gone);
    }
    float forward = 0.5 + 0.5 * dot(view, sun);
    added += sunlight * vec3(0.6, 0.95, 0.9) * (shafts * (0.35 + forward) * 2.2 / sqrt(float(steps) * 12.0));
    // The deep under the diver is darker than the water round them.
    colour = vec4(added, 1.0 + 0.25 * min(view.y, 0.0));
}
