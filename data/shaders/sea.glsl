// The sea's waves and maps. See SeaLayer in src/render/sea_layer.hpp. Places are x and z from the eye.

// As `WaveTrain` in src/model/waves.hpp: the wave vector, the phase and the amplitude; the sharpness and the wave number.
uniform vec4 u_trains[6];
uniform vec4 u_train_shapes[6];
uniform float u_sea_level;
uniform float u_sea_layer;
uniform float u_sight;

// Each map has an offset and a scale that take a place to its coordinates.
uniform sampler2D u_exposure;
uniform vec3 u_exposure_place;
uniform sampler2D u_shores;
uniform sampler2D u_sea_lights;
uniform vec3 u_map_place;
// Foam, the bubbles under it, and the height of bow waves.
uniform sampler2D u_wakes;
uniform vec3 u_wake_place;

// Metres at which a bow wave is drawn in full.
const float bow_wave_height = 0.45;

struct Swell {
    float rise;
    vec2 slope;
    // How steep a crest is here, and how steep the one was that has just passed.
    float crest;
    float trail;
};

Swell swell_at(vec2 place, float exposure) {
    Swell swell = Swell(0.0, vec2(0.0), 0.0, 0.0);
    for (int index = 0; index < 6; ++index) {
        vec4 train = u_trains[index];
        float sharpness = u_train_shapes[index].x;
        float amplitude = train.w * exposure;
        float phase = dot(train.xy, place) + train.z;
        float sine = sin(phase);
        float cosine = cos(phase);
        swell.rise += amplitude * (sine - sharpness * (1.0 - 2.0 * sine * sine));
        swell.slope += train.xy * (amplitude * cosine * (1.0 + 4.0 * sharpness * sine));
        float steepness = amplitude * u_train_shapes[index].y;
        swell.crest += steepness * sine;
        swell.trail += steepness * (0.6 * sine + 0.8 * cosine);
    }
    return swell;
}

// See ShoreCell in src/mesh/shores.hpp: whether sea is drawn, the distance to a shore, the depth and its mean.
vec4 shore_at(vec2 place) {
    return textureLod(u_shores, u_map_place.xy + place * u_map_place.z, 0.0) * vec4(1.0, 16.0, 32.0, 32.0) - vec4(0, 4, 0, 0);
}

// The lowest quality saves a reading of the map, and so rounds off the corners of a hollow.
bool is_sea(vec2 place, vec4 shore) {
#ifdef REFRACTION
    vec2 side = vec2(textureSize(u_shores, 0));
    shore = textureLod(u_shores, (floor((u_map_place.xy + place * u_map_place.z) * side) + 0.5) / side, 0.0);
#endif
    return shore.x > 0.5;
}

vec4 sea_light_at(vec2 place) {
    return textureLod(u_sea_lights, u_map_place.xy + place * u_map_place.z, 0.0);
}

vec3 wake_at(vec2 place) {
    return textureLod(u_wakes, u_wake_place.xy + place * u_wake_place.z, 0.0).rgb;
}

// The water's own colour: dark in a trough, and clear in the shallows and where light comes through a crest.
vec3 body_colour(vec3 mean, Swell swell, vec3 view, float shallowness, float left) {
    float backlit = 0.5 + 0.5 * dot(view.xz, toward_light().xz);
    float high = smoothstep(-0.3, 1.5, swell.rise + 3.0 * swell.crest);
    float through = high * (0.3 + 0.4 * backlit + 2.5 * max(0.0, dot(swell.slope, view.xz))) * left;
    vec3 deep = deep_colour(mean) * (1.0 + 0.16 * clamp(swell.rise, -1.5, 0.0) * left);
    return mix(deep, thin_colour(mean), clamp(through + 0.8 * shallowness, 0.0, 1.0));
}

// From 0 to 1: how thick the foam is that breaking crests make and leave behind.
float whitecap(Swell swell, float exposure, float left) {
    float breaking = max(smoothstep(0.035, 0.16, swell.crest), 0.55 * smoothstep(0.0, 0.14, swell.trail));
    return mix(0.2 * u_sea.x * exposure, 0.1 * u_sea.x * exposure + 0.68 * breaking, left);
}

// How thick the foam is along a shore: a rim, and over a shelving bed breakers that roll in and spread.
float surf(vec4 shore, float strength, float patches) {
    float rim = (0.4 + 0.4 * strength) * clamp(1.0 - shore.y / (0.5 + 1.3 * patches), 0.0, 1.0);
    // A breaker comes every 256 / 44 seconds. Its front is sharp, and faces the land.
    float behind = fract(0.2 * shore.y + 0.08 * shore.w + u_seconds * (44.0 / 256.0) + 0.55 * patches);
    float breaker = min(behind * 16.0, 1.0) * (1.0 - behind) * (1.0 - 0.6 * behind);
    float shelf = clamp(1.7 - 0.5 * shore.w, 0.0, 1.0) * clamp((7.0 - shore.y) * 0.4, 0.0, 1.0);
    return max(rim, (0.12 + breaker) * shelf * strength);
}

// How much of a pixel foam of that thickness covers. Thin foam is only the walls of its lace.
float foam_cover(float thickness, float lace, float nearness) {
    float softness = 1.0 + 8.0 * min(1.0, 22.0 * nearness);
    float level = lace + 1.1 * thickness - 1.0;
    return clamp(level * softness + 0.2, 0.0, 1.0) * min(1.0, 4.0 * thickness) * clamp(0.45 + 1.3 * level, 0.0, 1.0);
}

// Foam stays bright in a poor light.
vec3 foam_colour(vec3 light) {
    return vec3(0.93, 0.97, 0.98) * light * (1.5 - 0.5 * min(light.g, 1.1));
}

// How steep ripples are: low in a harbour, and choppy in a gale.
float chop(float exposure) {
    return 0.13 + exposure * (0.08 + 0.2 * u_sea.x);
}

// `nearby` is the most exposure round a place.
float surf_strength(float nearby) {
    return clamp(3.0 * nearby, 0.0, 1.0) * (0.85 + 0.35 * u_sea.x);
}
