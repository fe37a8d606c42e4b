uniform sampler2D image, bloom;
in vec2 place;
out vec4 pixel;

void main() {
    vec3 light = mix(texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb, texture(bloom, place).rgb, 0.09);
    vec2 off_centre = place - 0.5;
    light *= 1.7 * (1.0 - 0.7 * dot(off_centre, off_centre));
    // A toe for contrast, a shoulder for the lava, and a little grain against banding in the sky.
    light *= (light + 0.006) / (light + 0.025);
    vec3 shown = pow(1.0 - exp(-light), vec3(1.0 / 2.2));
    pixel = vec4(shown + (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0, 1);
}
