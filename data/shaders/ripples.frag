// Paints, once, the repeating texture that gives water its detail. Red and green are the slope of ripples, blue is the
// lace of foam, and alpha is soft patches.
const float side = 256.0;

out vec4 colour;

vec3 chance(ivec2 at, uint salt) {
    uvec3 mixed = uvec3(at, salt) * 1664525u + 1013904223u;
    for (int turn = 0; turn < 2; ++turn) {
        mixed += mixed.yzx * mixed.zxy;
        mixed ^= mixed >> 16u;
    }
    return vec3(mixed >> 8u) / 16777216.0;
}

// 1 on the walls between bubbles, of which `count` lie along a side, and 0 in the middle of the largest.
float lace(vec2 uv, int count) {
    vec2 place = fract(uv) * float(count);
    float nearest = 9.0;
    float second = 9.0;
    for (int index = 0; index < 9; ++index) {
        ivec2 cell = ivec2(place) + ivec2(index % 3, index / 3) - 1;
        float away = distance(place, vec2(cell) + chance((cell + count) % count, uint(count)).xy);
        second = min(second, max(nearest, away));
        nearest = min(nearest, away);
    }
    return clamp(0.75 * nearest + 0.6 * max(0.0, 1.0 - 2.6 * (second - nearest)), 0.0, 1.0);
}

// The sum of waves with from `least` to `most` crests along a side: its slope, and its height.
vec3 spectrum(vec2 uv, int count, float least, float most, float spread, uint salt) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < count; ++index) {
        vec3 dice = chance(ivec2(index, 0), salt);
        float way = (dice.x - 0.5) * spread;
        vec2 crests = round(vec2(cos(way), sin(way)) * least * pow(most / least, (float(index) + dice.y) / float(count)));
        float phase = 6.2832 * (dot(crests, uv) + dice.z);
        sum += vec3(normalize(crests) * cos(phase) * (1.0 + 0.6 * sin(phase)), sin(phase));
    }
    return sum * inversesqrt(float(count));
}

void main() {
    vec2 uv = gl_FragCoord.xy / side;
    vec2 slope = spectrum(uv, 80, 4.0, 46.0, 3.4, 1u).xy;
    vec3 patches = spectrum(uv, 28, 1.6, 9.0, 6.3, 2u);
    vec2 bent = uv + 0.011 * spectrum(uv, 20, 5.0, 20.0, 6.3, 3u).xy;
    float foam = 0.6 * lace(bent, 9) + 0.4 * lace(bent, 23);
    colour = vec4(0.5 + 0.3 * slope, 1.25 * foam - 0.15, 0.5 + 0.27 * patches.z);
}
