uniform sampler2D u_picture;
uniform vec2 u_size;
uniform vec3 u_filter;
uniform float u_saturation;
uniform vec2 u_distortion;  // amplitude and frequency
uniform float u_seconds;

out vec4 colour;

void main() {
    vec2 place = gl_FragCoord.xy / u_size;
    vec2 phase = gl_FragCoord.yx / u_size.y * u_distortion.y + u_seconds * vec2(0.375, 0.25);
    vec2 shift = sin(6.2832 * phase) * u_distortion.x * vec2(u_size.y / u_size.x, 1.0);
    vec3 seen = texture(u_picture, place + shift).rgb;
    float grey = dot(seen, vec3(0.2126, 0.7152, 0.0722));
    colour = vec4(mix(vec3(grey), seen, u_saturation) * u_filter, 1.0);
}
