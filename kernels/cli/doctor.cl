/* Reads and writes 4 bytes an item. The result depends on the old value, the place and the round, so none can be stale.
 */
kernel void scramble(global uint *values, uint round) {
    uint i = get_global_id(0);
    values[i] = values[i] * 1664525u + i + round;
}
