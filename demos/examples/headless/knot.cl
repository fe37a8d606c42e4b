/* A tube tied in a trefoil knot, and its glaze. */

float3 trefoil(float turns) {
    float t = 2 * M_PI_F * turns;
    return (float3)(sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t) + 0.4f, -sin(3 * t));
}

/* One triangle strip that winds round the tube as a bandage does. A vertex is the position and u, the normal and v. */
kernel void tie(global float8 *vertices, uint sides, uint rings) {
    uint i = get_global_id(0);
    float around = (float)(i / 2) / sides;
    float along = (around + i % 2) / rings;
    float3 forward = normalize(trefoil(along + 0.002f) - trefoil(along - 0.002f));
    float3 side = normalize(cross(forward, (float3)(0, 0, 1)));
    float3 normal = cospi(2 * around) * side + sinpi(2 * around) * cross(forward, side);
    vertices[i] = (float8)(trefoil(along) + 0.55f * normal, 9 * along, normal, around);
}

/* Gold veins in turquoise: stripes, bent by ever finer waves. It tiles both ways. */
kernel void marble(write_only image2d_t glaze) {
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 at = convert_float2(pixel) / convert_float2(get_image_dim(glaze));
    for (int waves = 1; waves <= 5; waves++) at += 0.05f / waves * sinpi(2 * waves * at.yx + 0.7f * waves);
    float stripe = sinpi(4 * at.x + 4 * at.y);
    float3 stone =
        mix((float3)(0.02f, 0.25f, 0.38f), (float3)(0.1f, 0.72f, 0.7f), 0.5f + 0.5f * sinpi(2 * at.x - 4 * at.y));
    write_imagef(glaze, pixel, (float4)(mix(stone, (float3)(1, 0.74f, 0.25f), smoothstep(0.72f, 0.8f, stripe)), 1));
}
