// The sand's floor and ball, traced, with their depths.
uniform vec4 ball;
in vec2 place;
out vec4 pixel;

// How far along the ray it meets the ball, and how far from its centre it passes.
vec2 meet_ball(vec3 from, vec3 ray) {
    float nearest = dot(ball.xyz - from, ray), passing = distance(from + ray * max(nearest, 0.0), ball.xyz);
    return vec2(nearest - sqrt(max(ball.w * ball.w - passing * passing, 0.0)), passing);
}

void main() {
    const vec3 backdrop = vec3(0.02, 0.026, 0.04);
    vec3 ray = normalize(forward.xyz + right.xyz * (place.x * 2.0 - 1.0) + up.xyz * (place.y * 2.0 - 1.0));
    vec2 met = meet_ball(eye.xyz, ray);
    float far = met.y < ball.w ? met.x : eye.y / max(-ray.y, 0.02);
    vec3 at = eye.xyz + ray * far, colour;
    if (met.y < ball.w) {
        vec3 normal = (at - ball.xyz) / ball.w;
        colour = vec3(0.03, 0.16, 0.3) * (0.3 + 0.2 * normal.y + max(dot(normal, sun.xyz), 0.0)) +
                 pow(max(dot(reflect(ray, normal), sun.xyz), 0.0), 60.0);
    } else {
        float shade = smoothstep(0.7 * ball.w, 1.2 * ball.w, meet_ball(at, sun.xyz).y);
        colour = mix(backdrop, vec3(0.075, 0.08, 0.095) * (0.4 + 0.6 * shade), exp(-dot(at, at) / 30.0));
    }
    vec4 clip = to_clip * vec4(at, 1);
    gl_FragDepth = clamp(0.5 + 0.5 * clip.z / clip.w, 0.0, 1.0);
    pixel = vec4(colour, 1);
}
