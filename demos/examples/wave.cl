kernel void wave(global float4 *vertices, float seconds) {
    size_t i = get_global_id(0);
    float x = 2.0f * i / get_global_size(0) - 1;
    vertices[i] = (float4)(x, 0.5f * sin(12 * x + 3 * seconds), 0, 1);
}
