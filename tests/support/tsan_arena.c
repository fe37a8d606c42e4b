/*
 * Criterion maps memory for its workers at 0x200000000000 + (rand_r() << 24), and aborts after a few misses. On x86-64
 * ThreadSanitizer reserves all of that range but the part from 0x550000000000, so here rand_r() always points there.
 */
#include <stdlib.h>

int rand_r(unsigned *seed) {
    const unsigned first_free = (0x550000000000 - 0x200000000000) >> 24;
    const unsigned below_the_program = 0x5000;
    *seed = *seed * 1103515245 + 12345;
    return (int)(first_free + (*seed >> 16) % below_the_program);
}
