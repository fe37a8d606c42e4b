// A puff that faces the eye, and thins as it ages.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in Particle {
    vec3 position;
    vec3 random;
    float size;
    float spent;
} particle[];
out vec2 within;
out vec2 on_noise;
out vec3 colour;
flat out float opacity;

void main() {
    float spent = particle[0].spent;
    if (particle[0].size == 0.0) return;
    vec3 random = particle[0].random;
    float radius = particle[0].size / 2.0;
    float turn = 6.283 * random.y + 2.0 * spent * (random.z - 0.5);
    mat2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));

    for (int i = 0; i < 4; i++) {
        within = vec2(i % 2, i / 2) * 2.0 - 1.0;
        on_noise = turned * within * 0.22 + random.yz;
        vec3 outwards = normalize(right.xyz) * within.x + normalize(up.xyz) * within.y;
        vec3 position = particle[0].position + outwards * radius;
        vec3 to_glow;
        vec3 glow = glow_at(particle[0].position, to_glow);
        colour = (0.05 + 0.09 * spent) * (0.6 + 0.8 * random.z) *
                 (sky_light * (1.0 + 0.5 * outwards.y) + 0.4 * sun_colour * (0.25 + 0.9 * dot(outwards, sun.xyz)) +
                  glow * (0.55 + 0.55 * dot(outwards, to_glow)));
        opacity = 0.8 * smoothstep(0.0, 0.06, spent) * pow(1.0 - spent, 1.6);
        gl_Position = to_clip * vec4(position, 1);
        EmitVertex();
    }
}
