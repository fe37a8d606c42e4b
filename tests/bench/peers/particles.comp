// The effect of particles_step as it is usually written: a pool, a list of its dead, and two lists of its living.
layout(local_size_x = 512) in;
struct Particle {
    vec4 position_age;
    vec4 velocity_life;
};
layout(std430, binding = 0) buffer Pool { Particle pool[]; };
layout(std430, binding = 1) buffer Dead { uint dead[]; };
layout(std430, binding = 2) buffer Living { uint living[]; };
layout(std430, binding = 3) buffer Survivors { uint survivors[]; };
layout(std430, binding = 4) buffer Counts { uint living_count, survivor_count; int dead_count; };
layout(location = 0) uniform uint births;
layout(location = 1) uniform uint seed;

const float dt = 1.0 / 60.0;

float random(inout uint state) {
    state = (state ^ state >> 16) * 0x85ebca6bu + 1u;
    state = (state ^ state >> 13) * 0xc2b2ae35u;
    return float(state >> 8) / 16777216.0;
}

void emit(uint i) {
    if (i >= births) return;
    int left = atomicAdd(dead_count, -1);
    if (left <= 0) {
        atomicAdd(dead_count, 1);
        return;
    }
    uint slot = dead[left - 1], state = i * 0x9e3779b1u + seed;
    vec3 position = (vec3(random(state), random(state), random(state)) * 2.0 - 1.0) * vec3(16, 9, 4) + vec3(0, 9, 0);
    float up = mix(1.0, cos(0.5), random(state)), angle = 6.2831853 * random(state);
    vec3 direction = vec3(cos(angle), 0, sin(angle)) * sqrt(1.0 - up * up) + vec3(0, up, 0);
    pool[slot] = Particle(vec4(position, 0), vec4(direction * 4.0 * random(state), 1.0 + 2.0 * random(state)));
    living[atomicAdd(living_count, 1u)] = slot;
}

void simulate(uint i) {
    if (i >= living_count) return;
    uint slot = living[i];
    Particle p = pool[slot];
    p.position_age.w += dt;
    if (p.position_age.w >= p.velocity_life.w) {
        dead[atomicAdd(dead_count, 1)] = slot;
        return;
    }
    p.velocity_life.xyz = (p.velocity_life.xyz + vec3(0, -4, 0) * dt) * exp(-0.3 * dt);
    p.position_age.xyz += p.velocity_life.xyz * dt;
    if (p.position_age.y < 0.0) {
        p.position_age.y = 0.0;
        p.velocity_life.xyz *= vec3(0.9, -0.6, 0.9);
    }
    pool[slot] = p;
    survivors[atomicAdd(survivor_count, 1u)] = slot;
}

void main() {
#if STAGE == 0
    emit(gl_GlobalInvocationID.x);
#elif STAGE == 1
    simulate(gl_GlobalInvocationID.x);
#else
    if (gl_GlobalInvocationID.x == 0u) living_count = survivor_count, survivor_count = 0u;
#endif
}
