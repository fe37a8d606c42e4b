/*
 * A sheet on five pegs, in the wind: a grid of masses, each on springs to its eight neighbours. A mass is a float8,
 * with the position in s012 and the velocity in s456. A step reads one grid and writes another, so it is deterministic.
 */
#define SPACING 0.04f
#define STIFFNESS 2e5f
#define DAMPING 40.0f

typedef struct Vertex {
    float position[3];
    float normal[3];
    float uv[2];
} Vertex;

#define HERE (int2)(get_global_id(0), get_global_id(1))
#define GRID (int2)(get_global_size(0), get_global_size(1))

int index_of(int2 at, int2 grid) {
    at = clamp(at, (int2)0, grid - 1);
    return at.y * grid.x + at.x;
}

float3 span(global const float8 *masses, int2 at, int2 way, int2 grid) {
    return masses[index_of(at + way, grid)].s012 - masses[index_of(at - way, grid)].s012;
}

float3 normal_at(global const float8 *masses, int2 at, int2 grid) {
    return normalize(cross(span(masses, at, (int2)(0, 1), grid), span(masses, at, (int2)(1, 0), grid)));
}

/* It starts in pleats, so that there is slack between the pegs. */
kernel void hang(global float8 *masses) {
    float2 at = convert_float2(HERE) * SPACING;
    float across = (float)HERE.x / (GRID.x - 1);
    float3 position = (float3)(0.9f * (at.x - SPACING * (GRID.x - 1) / 2), 0.85f - at.y, 0.065f * cospi(8 * across));
    masses[index_of(HERE, GRID)] = (float8)(position, 0, (float4)0);
}

kernel void advance(global const float8 *before, global float8 *after, float seconds, float step) {
    float8 mass = before[index_of(HERE, GRID)];
    float3 normal = normal_at(before, HERE, GRID);
    float3 wind = (float3)(1.2f, 0, 1.3f + 1.1f * native_sin(2.3f * seconds - 2.5f * mass.s0 + 1.5f * mass.s1));
    float3 force = (float3)(0, -9.8f, 0) + 3 * dot(wind - mass.s456, normal) * normal;
    for (int i = 0; i < 9; i++) {
        int2 way = (int2)(i % 3 - 1, i / 3 - 1);
        if (i == 4 || any(HERE + way < 0) || any(HERE + way >= GRID)) continue;
        float8 apart = before[index_of(HERE + way, GRID)] - mass;
        float gap = fast_length(apart.s012);
        bool diagonal = way.x && way.y; /* Woven cloth shears easily. */
        float pull = diagonal ? 0.03f * (gap - M_SQRT2_F * SPACING) : gap - SPACING;
        force += STIFFNESS * pull * apart.s012 / gap + DAMPING * apart.s456;
    }
    bool pegged = HERE.y == 0 && HERE.x % (GRID.x / 4) == 0;
    if (!pegged) mass.s456 += step * force;
    mass.s012 += step * mass.s456;
    after[index_of(HERE, GRID)] = mass;
}

/* Leaves `uv` as the application set it. */
kernel void shape(global const float8 *masses, global Vertex *vertices) {
    int i = index_of(HERE, GRID);
    vstore3(masses[i].s012, 0, vertices[i].position);
    vstore3(normal_at(masses, HERE, GRID), 0, vertices[i].normal);
}

float strain_at(global const float8 *masses, int2 at, int2 grid) {
    int2 above = (int2)(at.x, min(at.y, grid.y - 2));
    return fast_distance(masses[index_of(above, grid)].s012, masses[index_of(above + (int2)(0, 1), grid)].s012) /
               SPACING -
           1;
}

/* Blue gingham, which turns orange where it is stretched. */
kernel void dye(global const float8 *masses, int columns, int rows, write_only image2d_t fabric) {
    int2 grid = (int2)(columns, rows);
    float2 at = (convert_float2(HERE) + 0.5f) / convert_float2(GRID) * convert_float2(grid - 1);
    int2 cell = convert_int2(at);
    float2 within = at - convert_float2(cell);
    float2 left = (float2)(strain_at(masses, cell, grid), strain_at(masses, cell + (int2)(0, 1), grid));
    float2 right = (float2)(strain_at(masses, cell + (int2)(1, 0), grid), strain_at(masses, cell + 1, grid));
    float2 strain = mix(left, right, within.x);
    float heat = smoothstep(0.02f, 0.1f, mix(strain.x, strain.y, within.y));
    float3 ink = mix((float3)(0.08f, 0.3f, 0.75f), (float3)(1, 0.3f, 0.03f), heat);
    float threads = 0.2f + 0.4f * (cell.x / 2 % 2 + cell.y / 2 % 2);
    write_imagef(fabric, HERE, (float4)(mix((float3)(1, 0.97f, 0.9f), ink, max(threads, 0.7f * heat)), 1));
}
