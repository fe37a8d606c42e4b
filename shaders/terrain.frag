uniform vec4 grid; // The cell's size, then the columns and rows.
uniform sampler2D normals, light, lava;
in vec3 world;
out vec4 pixel;

// Forest on the gentle, low ground; then scree, bare rock where it is steep, and ash near the vent.
vec3 ground_colour(vec3 normal, vec2 patches, float from_vent) {
    vec3 rock = mix(vec3(0.11, 0.085, 0.07), vec3(0.22, 0.17, 0.13), patches.x);
    vec3 forest = mix(vec3(0.022, 0.06, 0.022), vec3(0.11, 0.14, 0.04), patches.y);
    float growth = (1.0 - smoothstep(450.0, 900.0, world.y + 700.0 * (patches.x - 0.5))) * smoothstep(0.6, 0.82, normal.y);
    vec3 colour = mix(rock, forest, growth);
    colour = mix(colour, vec3(0.3, 0.24, 0.17), sun.w * (1.0 - smoothstep(2.0, 14.0, world.y)));
    return mix(vec3(0.06, 0.052, 0.052), colour, smoothstep(200.0, 1300.0, from_vent + 900.0 * (patches.y - 0.5)));
}

void main() {
    vec2 place = (world.xz / grid.xy + 0.5) / grid.zw;
    vec3 ray = normalize(world - eye.xyz);
    // Ground under the sea shows as the water in front of it.
    float depth = sun.w > 0.0 ? 0.5 - world.y : -1.0;
    vec3 surface = depth > 0.0 ? eye.xyz - ray * eye.y / ray.y : world;

    vec3 normal = normalize(texture(normals, place, -1.0).xyz);
    vec2 seen = texture(light, place, -1.0).xy;
    vec2 patches = texture(noise, world.xz / 1700.0).xy;
    float heat = texture(lava, place, -1.0).x;
    float warmth = textureLod(lava, place, 2.5).x;
    float from_vent = distance(world.xz, vent.xz);

    vec3 colour;
    if (depth > 0.0) {
        colour = sea_colour(ray, surface) + vec3(0.008, 0.035, 0.04) * exp(-depth / 45.0) * smoothstep(0.5, 3.0, depth);
    } else {
        vec3 to_glow;
        vec3 glow = glow_at(world, to_glow);
        float open = seen.y * seen.y * seen.y;
        vec3 arriving = sun_colour * seen.x * max(dot(normal, sun.xyz), 0.0) + sky_light * open * (0.4 + 0.9 * normal.y) +
                        glow * open * max(dot(normal, to_glow) + 0.12, 0.0) + glow_colour * warmth * 6.0;
        float pool = 1.0 - smoothstep(70.0, 150.0, from_vent);
        float flicker = 0.85 + 0.15 * sin(from_vent / 35.0 - 1.5 * eye.w + 14.0 * patches.x);
        colour = ground_colour(normal, patches, from_vent) * arriving + 5.0 * incandescence(max(0.68 * sqrt(heat) * flicker, pool));
    }
    colour = hazed(colour, ray, distance(surface, eye.xyz), surface.y);

    // With no sea to end in, the map's edge fades into the haze.
    vec2 edge = min(place, 1.0 - place);
    pixel = vec4(mix(haze_colour(ray), colour, max(smoothstep(0.0, 0.04, min(edge.x, edge.y)), sun.w)), 1);
}
