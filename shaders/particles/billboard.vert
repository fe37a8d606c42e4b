// A corner of a particle's quad, which faces the eye. Slots past the live ones have no size, and give no area.
uniform samplerBuffer positions, velocities, colours, sizes;
uniform usamplerBuffer tags, order;
uniform mat4 view, projection;
uniform vec4 viewport;
uniform vec4 motion; // The lag, the stretch, the spin and the brightness.
uniform vec4 frames, light;
out vec2 within;
flat out vec4 tint;
#if TEXTURED
out vec2 on_sprite;
#endif
#if LIT
flat out vec3 to_light;
#endif
#if SOFT
flat out float eye_z;
#endif

void main() {
    int slot = gl_VertexID / 6, corner = gl_VertexID % 6;
#if SORTED
    slot = int(texelFetch(order, slot).x);
#endif
    vec4 position = texelFetch(positions, slot), velocity = texelFetch(velocities, slot);
    float radius = texelFetch(sizes, slot).x * length(view[0].xyz) / 2.0;
    vec3 centre = (view * vec4(position.xyz + velocity.xyz * motion.x, 1)).xyz;
    within = vec2(0x32 >> corner & 1, 0x2c >> corner & 1) * 2.0 - 1.0;
    tint = texelFetch(colours, slot) * vec4(motion.www, 1);

    // One that would fall between pixels is drawn larger and fainter.
    float w = abs(projection[2][3] * centre.z + projection[3][3]);
    float scale = max(length(vec2(projection[0][1], projection[1][1])) * viewport.w, 1e-20);
    float drawn = radius > 0.0 ? max(radius, (OPAQUE == 1 ? 1.5 : 3.0) * w / scale) : 0.0;
#if !OPAQUE
    tint.a *= radius > 0.0 ? (radius / drawn) * (radius / drawn) : 0.0;
#endif

    vec2 upward = vec2(0, 1);
    float trail = 0.0;
    if (motion.y > 0.0) {
        // Its velocity as the eye sees it.
        vec3 moving = mat3(view) * velocity.xyz;
        vec2 across = moving.xy - centre.xy * (projection[2][3] * moving.z / max(w, 1e-20));
        if (dot(across, across) > 1e-20) upward = normalize(across);
        trail = radius > 0.0 ? length(across) * min(motion.y, position.w + motion.x) / 2.0 : 0.0;
    } else if (motion.z != 0.0) {
        uint bits = texelFetch(tags, slot).x * 0x9e3779b1u;
        bits = (bits ^ bits >> 15) * 0x85ebca6bu;
        vec2 random = vec2(bits >> 16, bits & 0xffffu) / 32768.0 - 1.0;
        float angle = 3.14159 * random.x + motion.z * random.y * (position.w + motion.x);
        upward = vec2(-sin(angle), cos(angle));
    }
    vec2 rightward = vec2(upward.y, -upward.x);
    centre.xy += rightward * within.x * drawn + upward * (within.y * (drawn + trail) - trail);
    gl_Position = projection * vec4(centre, 1);

#if TEXTURED
    float count = frames.x * frames.y;
    int frame = int(min(position.w / velocity.w * count, count - 1.0));
    on_sprite = (vec2(frame % int(frames.x), frame / int(frames.x)) + 0.5 + 0.5 * within) / frames.xy;
#endif
#if LIT
    vec3 towards = normalize(mat3(view) * light.xyz);
    to_light = vec3(dot(towards.xy, rightward), dot(towards.xy, upward), towards.z);
#endif
#if SOFT
    eye_z = centre.z;
#endif
}
