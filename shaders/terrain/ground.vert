// A vertex of a patch of ground, or of the sea.
uniform sampler2D tops;
uniform mat4 to_clip;
uniform vec4 grid;   // The cell's size, then the last column and row.
uniform vec4 eye;    // w: 0 without perspective, and then xyz is the way towards it.
uniform vec4 detail; // The reach of the finest level, and the eye's height over the terrain.
uniform vec4 levels; // The sea's or the lowest ground's, the snow line, whether there is a sea, and the haze's distance.
uniform vec4 patches[PATCHES]; // The first sample, and the cells to a quad.
out vec3 world;

vec3 ground_at(ivec2 at) {
    return vec3(vec2(at) * grid.xy, texelFetch(tops, at, 0).x).xzy;
}

void main() {
    ivec2 within = ivec2(gl_VertexID % (QUADS + 1), gl_VertexID / (QUADS + 1));
#if SEA
    // Finer towards the middle, where the eye would see the rounding of large triangles.
    vec2 place = vec2(within) * 2.0 / float(QUADS) - 1.0;
    world = vec3(mix(grid.xy * grid.zw / 2.0, eye.xz, eye.w) + place * abs(place) * levels.w, levels.x).xzy;
#else
    int stride = int(patches[gl_InstanceID].z);
    ivec2 last = ivec2(grid.zw), at = ivec2(patches[gl_InstanceID].xy) + within * stride;
    vec3 own = ground_at(min(at, last)), parents = ground_at(min(at - (at & stride), last));
    float far = length(vec3((own.xz - eye.xz) * eye.w, detail.y)) / (detail.x * float(stride));
    float folded = clamp((far - 0.85) / 0.14, 0.0, 1.0);
    world = folded < 1.0 ? own + (parents - own) * folded : parents;
#endif
    gl_Position = to_clip * vec4(world, 1);
}
