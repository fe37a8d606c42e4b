// An oc_particle, passed on with three random numbers that stay the same all its life.
layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_life;
out Particle {
    vec3 position;
    vec3 velocity;
    vec3 random;
    float spent; // From 0 at birth; 1 or more when dead.
} particle;

void main() {
    uint bits = uint(gl_VertexID) * 0x9e3779b1u ^ floatBitsToUint(velocity_life.w);
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    particle.position = position_age.xyz;
    particle.velocity = velocity_life.xyz;
    particle.random = vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
    particle.spent = position_age.w < velocity_life.w ? position_age.w / velocity_life.w : 1.0;
}
