// The uniforms that are not described here are in ground.vert.
uniform sampler2D tops, shades;
uniform vec4 grid, eye, levels;
uniform vec4 sun;     // w: the power that encodes the colour.
uniform vec4 pattern; // Where the first sample lies in the noise, and the size of a texel.
uniform vec4 palette[6];
in vec3 world;
layout(location = 0) out vec4 pixel;

#define SHORE palette[0].rgb
#define GRASS palette[1].rgb
#define ROCK palette[2].rgb
#define SNOW palette[3].rgb
#define WATER palette[4].rgb
#define HAZE palette[5].rgb
#define CELL sqrt(grid.x * grid.y)
#define RELIEF max(levels.y - levels.x, 1e-6)

const vec3 sunlight = vec3(1.25, 1.14, 0.98);

// Smooth, from -0.5 to 0.5. It repeats with the pattern's place.
float noise_at(vec2 cells, int size) {
    vec2 at = (cells + pattern.xy) / float(size), t = fract(at);
    uvec4 corners = uvec4(ivec2(floor(at)).xyxy + ivec4(0, 0, 1, 1) & 65536 / size - 1) * uvec2(0x9e3779b1u, 0x7feb352du).xyxy;
    uvec4 bits = corners.xzxz + corners.yyww;
    vec4 values = vec4(ivec4((bits ^ bits >> 15) * 0x85ebca6bu)) / 4294967296.0;
    t = t * t * (3.0 - 2.0 * t);
    vec2 rows = mix(values.xz, values.yw, t.x);
    return mix(rows.x, rows.y, t.y);
}

vec3 water_over(vec3 bed, float clarity, vec3 normal, vec3 to_eye, float sunny) {
    float grazing = 1.0 - max(dot(normal, to_eye), 0.0), glint = max(dot(reflect(-to_eye, normal), sun.xyz), 0.0);
    vec3 body = mix(WATER * (0.5 + sunny * max(sun.y, 0.0)), bed, clarity);
    grazing *= grazing;
    return mix(body, HAZE, 0.04 + 0.7 * grazing * grazing) + sunlight * sunny * pow(glint, 200.0);
}

vec3 land_at(vec2 cells, vec2 top, vec4 shade, float fine, vec3 to_eye) {
    vec3 normal = (shade.xxy * 255.0 - 127.0) / 127.0;
    normal.y = sqrt(max(1.0 - dot(normal.xz, normal.xz), 0.0));
    float patches = noise_at(cells, 32) + 0.4 * fine, height = (top.x - top.y - levels.x) / RELIEF;
    float growth = smoothstep(0.72, 0.86, normal.y + 0.06 * patches) * (1.0 - smoothstep(0.55, 0.95, height + 0.25 * patches));
    vec3 colour = mix(ROCK, GRASS * vec3(1.0 + 0.5 * patches + height, 1, 1), growth) * (1.0 + 0.3 * fine);
    colour = mix(colour, SHORE, levels.z * (1.0 - smoothstep(0.002, 0.008, height)) * growth);
    colour = mix(colour, SNOW, smoothstep(0.96, 1.04, height + 0.2 * patches + 0.6 * (normal.y - 0.9)) * smoothstep(0.5, 0.68, normal.y));
    colour *= sunlight * shade.z * max(dot(normal, sun.xyz), 0.0) + HAZE * shade.w * shade.w * (0.2 + 0.3 * normal.y);

    float depth = top.y / CELL;
    normal = normalize(mix(normal, vec3(0, 1, 0), min(10.0 * depth, 1.0)));
    return mix(colour, water_over(colour, exp(-12.0 * depth) * 0.5, normal, to_eye, shade.z), smoothstep(0.006, 0.02, depth));
}

vec3 sea_at(float depth, vec4 shade, float fine, vec3 to_eye) {
    // Surveys give the open sea as just its level. The light was worked out for the bed.
    float clarity = depth > 0.0 ? exp(-depth * 25.0 / RELIEF) : 0.0, sunny = mix(step(0.0, sun.y), shade.z, clarity);
    vec3 bed = SHORE * vec3(0.45, 0.8, 0.8) * (0.3 + sunny * max(sun.y, 0.0));
    return water_over(bed, clarity, normalize(vec3(0.05 * fine, 1, 0.04 * fine)), to_eye, sunny);
}

// The textures say where the shore is, so it does not matter which of the two surfaces wins a pixel.
void main() {
    vec2 cells = world.xz / grid.xy, place = (cells + 0.5) * pattern.zw;
    vec2 top = texture(tops, place, -0.7).xy;
    vec4 shade = texture(shades, place, -0.7);
    vec3 to_eye = eye.xyz - world * eye.w;
    float far = min(length(to_eye) * eye.w / levels.w, 1.0), depth = levels.x - (top.x - top.y);
    // Fine noise fades before it would shimmer.
    float fine = noise_at(cells, 2) * clamp(2.0 - length(fwidth(cells)), 0.0, 1.0);
#if SEA
    float outside = length((cells - clamp(cells, vec2(0), grid.zw)) * grid.xy);
    // Coarse ground may dip under the sea at a shore. Under high ground the sea goes on, to be seen from the side.
    if (depth < 0.0 && depth > -0.05 * RELIEF && outside == 0.0) discard;
    vec3 colour = sea_at(depth > 0.0 ? depth + 0.3 * outside : 0.0, shade, fine, normalize(to_eye));
#else
    vec3 colour = levels.z > 0.0 && depth >= 0.0 ? sea_at(depth, shade, fine, normalize(to_eye)) : land_at(cells, top, shade, fine, normalize(to_eye));
#endif
    colour = mix(colour, HAZE, mix(0.3 * far, 1.0, far * far * far * (4.0 - 3.0 * far)));
    pixel = vec4(pow(max(colour, 0.0), vec3(sun.w)), 1);
}
