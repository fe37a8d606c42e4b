in vec2 place;
out vec4 pixel;

void main() {
    vec3 ray = normalize(forward.xyz + right.xyz * (place.x * 2.0 - 1.0) + up.xyz * (place.y * 2.0 - 1.0));
    float far = eye.y / max(-ray.y, 1e-4);
    vec2 on_clouds = ray.xz / (max(ray.y, 0.0) + 0.09) * 0.11 + eye.w * 0.0006;
    vec2 pattern = texture(noise, on_clouds).xy;

    vec3 colour = haze_colour(ray);
    if (ray.y >= 0.0) {
        float cloud = smoothstep(0.5, 0.8, pattern.x) * smoothstep(0.0, 0.08, ray.y);
        vec3 lit = mix(colour * vec3(1.25, 0.95, 0.9), vec3(0.035, 0.035, 0.06), smoothstep(0.35, 0.75, pattern.y) * cloud);
        colour = mix(clear_sky(ray), lit, cloud * 0.85) + sun_colour * 30.0 * smoothstep(0.99994, 0.99997, towards_sun(ray));
    } else if (sun.w > 0.0) {
        colour = hazed(sea_colour(ray, eye.xyz + ray * far), ray, far, 0.0);
    }
    pixel = vec4(colour, 1);
}
