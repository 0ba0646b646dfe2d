uniform sampler2D u_picture;
uniform float u_exponent;

out vec4 colour;

void main() {
    colour = vec4(pow(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb, vec3(u_exponent)), 1.0);
}
