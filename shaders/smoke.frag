in vec2 within;
in vec2 on_noise;
in vec3 colour;
flat in float opacity;
out vec4 pixel;

void main() {
    vec2 billows = texture(noise, on_noise).xy;
    float inside = max(1.0 - dot(within, within), 0.0);
    float cover = opacity * smoothstep(0.12, 0.5, inside * (2.0 * billows.x - 0.35));
    pixel = vec4(max(colour, vec3(0.004, 0.005, 0.008)) * (0.2 + 1.6 * billows.y), 1) * cover;
}
