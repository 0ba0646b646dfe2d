// What has been drawn before the water. See SceneCopy in src/render/water_textures.hpp.

uniform sampler2D u_scene_colour;
uniform sampler2D u_scene_depth;
uniform vec2 u_size;

// Metres along the line of sight to what is drawn at a place on the screen.
float scene_depth(vec2 uv) {
    mat4 rows = transpose(u_view_projection);
    float depth = 2.0 * textureLod(u_scene_depth, uv, 0.0).r - 1.0;
    return rows[2].w / min(depth - dot(rows[2].xyz, rows[3].xyz), -1e-7);
}

vec3 scene_colour(vec2 uv) {
    return textureLod(u_scene_colour, uv, 0.0).rgb;
}

// The place on the screen of a point, and its depth as `scene_depth` measures it.
vec3 on_screen(vec3 position) {
    vec4 clip = u_view_projection * vec4(position, 1.0);
    return vec3(0.5 + 0.5 * clip.xy / clip.w, clip.w);
}

// Follows a mirrored ray over the picture. Returns the colour that it meets, and how sure that is.
vec4 mirrored_scene(vec3 from, vec3 direction) {
    float stride = 0.25 + 0.012 * length(from);
    float before = 0.0;
    for (int step = 0; step < 26; ++step) {
        float gone = before + stride;
        vec3 at = on_screen(from + direction * gone);
        if (at.z < 0.1 || any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return vec4(0.0);
        if (at.z > scene_depth(at.xy)) {
            vec2 span = vec2(before, gone);
            for (int half_step = 0; half_step < 5; ++half_step) {
                float middle = 0.5 * (span.x + span.y);
                vec3 tried = on_screen(from + direction * middle);
                bool is_behind = tried.z > scene_depth(tried.xy);
                span = is_behind ? vec2(span.x, middle) : vec2(middle, span.y);
                if (is_behind) at = tried;
            }
            // A ray that passes far behind something has not met it.
            if (at.z - scene_depth(at.xy) < 1.0 + 0.6 * stride) {
                vec2 margin = smoothstep(vec2(0.0), vec2(0.02, 0.12), 0.5 - abs(at.xy - 0.5));
                return vec4(scene_colour(at.xy), margin.x * margin.y);
            }
        }
        before = gone;
        stride *= 1.24;
    }
    return vec4(0.0);
}
