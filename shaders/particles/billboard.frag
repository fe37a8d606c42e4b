uniform sampler2D sprite, depths;
uniform mat4 projection;
uniform vec4 viewport;
uniform vec4 softening; // The scale and the offset from a stored depth to the clip volume's, and the distance.
in vec2 within;
flat in vec4 tint;
#if TEXTURED
in vec2 on_sprite;
#endif
#if LIT
flat in vec3 to_light;
#endif
#if SOFT
flat in float eye_z;
#endif
layout(location = 0) out vec4 pixel;

void main() {
    float inside = max(1.0 - dot(within, within), 0.0);
#if TEXTURED
    vec4 colour = tint * texture(sprite, on_sprite);
#elif OPAQUE
    vec4 colour = inside > 0.0 ? tint : vec4(0);
#else
    vec4 colour = vec4(tint.rgb, tint.a * inside * inside);
#endif
#if LIT
    float facing = dot(vec3(within, sqrt(inside)), to_light);
    colour.rgb *= 0.2 + 0.1 * facing + 0.7 * max(facing, 0.0);
#endif
#if SOFT
    float z = texelFetch(depths, ivec2(gl_FragCoord.xy - viewport.xy), 0).x * softening.x + softening.y;
    // An infinite projection divides by 0 where nothing was drawn.
    float divisor = z * projection[2][3] - projection[2][2];
    float gap = abs(divisor) > 1e-12 ? abs(eye_z - (projection[3][2] - z * projection[3][3]) / divisor) : softening.z;
    colour.a *= min(gap / softening.z, 1.0);
#endif
#if OPAQUE
    if (colour.a < 0.5) discard;
    pixel = vec4(colour.rgb, 1);
#else
    pixel = vec4(colour.rgb * colour.a, SORTED == 1 ? colour.a : 0.0);
#endif
}
