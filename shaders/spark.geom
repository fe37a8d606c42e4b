// A streak along the particle's motion. Most are fine sparks, and a few are bombs.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
uniform float count;
in Particle {
    vec3 position;
    vec3 velocity;
    vec3 random;
    float spent;
} particle[];
out vec2 within;
flat out vec3 colour;

void main() {
    if (particle[0].spent >= 1.0) return;
    vec3 to_eye = eye.xyz - particle[0].position;
    float pixel = length(to_eye) * up.w;
    to_eye = normalize(to_eye);
    // Brought forward, since the mesh is coarser than the heights that it lies on.
    vec3 centre = particle[0].position + to_eye * 30.0;

    // However many there are, the eruption gives the same light; and none is drawn thinner than a pixel.
    float bomb = pow(particle[0].random.x, 2.0 + count / 3500.0);
    float size = 1.9 * min(pow(2e4 / count, 0.42), 3.0) + 5.0 * bomb;
    float width = max(size, 1.1 * pixel);
    vec3 motion = 0.035 * (particle[0].velocity - to_eye * dot(particle[0].velocity, to_eye)) + 1e-3 * up.xyz;
    vec3 along = normalize(motion) * (width + length(motion));
    vec3 across = normalize(cross(motion, to_eye)) * width;
    float heat = pow(1.0 - particle[0].spent, 0.36) * (0.62 + 0.38 * particle[0].random.y);
    vec3 light = 7.0 * incandescence(heat) * size * size / (width * mix(width, length(along), 0.4));

    for (int i = 0; i < 4; i++) {
        within = vec2(i % 2, i / 2) * 2.0 - 1.0;
        colour = light;
        gl_Position = to_clip * vec4(centre + across * within.x + along * within.y, 1);
        EmitVertex();
    }
}
