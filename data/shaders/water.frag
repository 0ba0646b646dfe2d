uniform sampler2DArray u_textures;
uniform vec3 u_eye;  // wrapped to 256 blocks
uniform float u_seconds;

in vec3 v_position;
in vec2 v_uv;
in vec3 v_light;
flat in float v_layer;

out vec4 colour;

// Four waves as near-sines. Each has a whole number of crests in 256 blocks and in 256 seconds.
vec2 ripple_slope(vec2 p) {
    const vec4 along_x = vec4(61.0, -103.0, 167.0, -47.0) / 256.0;
    const vec4 along_z = vec4(29.0, 79.0, -113.0, -233.0) / 256.0;
    const vec4 pace = vec4(61.0, 83.0, 107.0, 131.0) / 256.0;
    vec4 phase = along_x * p.x + along_z * p.y + pace * u_seconds;
    // Each bends the crests of another, which hides the pattern.
    phase += 0.3 * abs(fract(phase.yzwx) - 0.5) + 0.5 * abs(fract(p.yxyx * vec4(7.0, 11.0, 13.0, 5.0) / 256.0) - 0.5);
    vec4 wave = fract(phase) * 2.0 - 1.0;
    wave *= 4.0 * (1.0 - abs(wave));
    return vec2(dot(wave, vec4(0.9, -0.7, 0.6, -0.1)), dot(wave, vec4(0.4, 0.6, -0.4, -0.6)));
}

void main() {
    float distance = length(v_position);
    vec3 view = v_position / distance;
    // Close up, ripples fall on the same grid as every other texture's pixels.
    vec2 place = floor((v_position.xz + u_eye.xz) * 16.0) / 16.0;
    vec2 slope = ripple_slope(place) * (0.06 / (1.0 + distance * 0.03));
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    vec3 mirrored = reflect(view, normal);

    float grazing = 1.0 - abs(dot(view, normal));
    float fresnel = 0.05 + 0.6 * grazing * grazing * grazing * grazing * grazing;
    vec3 body = texelFetch(u_textures, ivec3(0, 0, int(v_layer)), 0).rgb * (1.0 + 1.2 * slope.x);
    vec3 surface = mix(body, sky_colour(abs(mirrored.y) + 0.12), fresnel) * v_light;
    surface += smoothstep(0.993, 0.999, dot(mirrored, u_sun)) * 0.5 * v_light;
    // From below, the surface is a bright ceiling.
    surface = mix(surface, vec3(0.55, 0.78, 0.92) * (1.0 + 3.0 * slope.x), u_submerged);

    float fog = min(fog_amount(distance), 1.0);
    // It turns opaque before the fog begins, or the sea bed would show through in the colour of the sky.
    float opacity = mix(0.58 + 0.36 * grazing * grazing, 1.0, smoothstep(0.08 * u_fog.y, 0.55 * u_fog.y, distance));
    colour = vec4(mix(surface, sky_colour(view.y), fog), opacity);
}
