// Passes a particle on with three random numbers that stay the same all its life.
layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_life;
layout(location = 2) in float size;
layout(location = 3) in uvec2 tag;
uniform float lag;
out Particle {
    vec3 position;
    vec3 random;
    float size;
    float spent;
} particle;

void main() {
    uint bits = tag.x * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    particle.position = position_age.xyz + velocity_life.xyz * lag;
    particle.random = vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
    particle.size = size;
    particle.spent = min((position_age.w + lag) / velocity_life.w, 1.0);
}
