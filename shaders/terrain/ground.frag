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

void main() {
    vec2 cells = world.xz / grid.xy, place = (cells + 0.5) * pattern.zw;
    vec2 top = texture(tops, place, -0.7).xy;
    vec4 shade = texture(shades, place, -0.7);
    vec3 to_eye = eye.xyz - world * eye.w;
    float far = length(to_eye) * eye.w, cell = sqrt(grid.x * grid.y), relief = max(levels.y - levels.x, cell);
    // Fine noise fades before it would shimmer.
    float fine = noise_at(cells, 2) * clamp(2.0 - length(fwidth(cells)), 0.0, 1.0);
    to_eye = normalize(to_eye);
#if SEA
    float outside = length((cells - clamp(cells, vec2(0), grid.zw)) * grid.xy);
    float depth = max(levels.x - top.x + top.y, 0.0) + 0.3 * outside, clarity = exp(-depth * 25.0 / relief);
    // The light was worked out for the bed.
    float sunny = mix(step(0.0, sun.y), shade.z, clarity);
    vec3 bed = SHORE * vec3(0.45, 0.8, 0.8) * (0.3 + sunny * max(sun.y, 0.0));
    vec3 colour = water_over(bed, clarity, normalize(vec3(0.05 * fine, 1, 0.04 * fine)), to_eye, sunny);
#else
    vec3 normal = (shade.xxy * 255.0 - 127.0) / 127.0;
    normal.y = sqrt(max(1.0 - dot(normal.xz, normal.xz), 0.0));
    float patches = noise_at(cells, 32) + 0.4 * fine, height = (top.x - top.y - levels.x) / relief;
    float growth = smoothstep(0.72, 0.86, normal.y + 0.06 * patches) * (1.0 - smoothstep(0.5, 0.9, height + 0.25 * patches));
    vec3 colour = mix(ROCK, GRASS * vec3(1.0 + 0.5 * patches + height, 1, 1), growth) * (1.0 + 0.3 * fine);
    colour = mix(colour, SHORE, levels.z * (1.0 - smoothstep(0.004, 0.014, height)) * growth);
    colour = mix(colour, SNOW, smoothstep(0.96, 1.04, height + 0.2 * patches + 0.6 * (normal.y - 0.85)) * smoothstep(0.5, 0.68, normal.y));
    float open = shade.w * shade.w;
    colour *= sunlight * shade.z * max(dot(normal, sun.xyz), 0.0) + HAZE * open * (0.2 + 0.3 * normal.y);

    float depth = top.y / cell;
    vec3 water = water_over(colour, exp(-12.0 * depth) * 0.5, normalize(mix(normal, vec3(0, 1, 0), min(10.0 * depth, 1.0))), to_eye, shade.z);
    colour = mix(colour, water, smoothstep(0.006, 0.02, depth));
#endif
    far = min(far / levels.w, 1.0);
    colour = mix(colour, HAZE, mix(0.3 * far, 1.0, far * far * far * (4.0 - 3.0 * far)));
    pixel = vec4(pow(max(colour, 0.0), vec3(sun.w)), 1);
}
