/* Reading an oc_heightfield. Past an edge, the nearest height holds. */
#ifndef OC_HEIGHTFIELD_H
#define OC_HEIGHTFIELD_H

float oc_height_of(global const float *heights, int2 size, int2 sample) {
    sample = clamp(sample, (int2)0, size - 1);
    return heights[sample.y * size.x + sample.x];
}

/* The bilinear surface at `at`, which is in cells: its height, and its slopes for each cell in x and z. */
float3 oc_surface_at(global const float *heights, int2 size, float2 at) {
    float2 inside = clamp(at, (float2)0, convert_float2(size - 1));
    int2 corner = min(convert_int2(inside), size - 2);
    float2 t = inside - convert_float2(corner);
    global const float *near = heights + corner.y * size.x + corner.x;
    global const float *far = near + size.x;
    float2 rows = mix((float2)(near[0], far[0]), (float2)(near[1], far[1]), t.x);
    float2 slope = (float2)(mix(near[1] - near[0], far[1] - far[0], t.y), rows.y - rows.x);
    return (float3)(mix(rows.x, rows.y, t.y), select((float2)0, slope, inside == at));
}

#endif
