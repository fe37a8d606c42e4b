#include "terrain/support.h"

oc_terrain *terrain;

static void *copies[512];
static size_t copy_count;

void open_terrain(const oc_terrain_desc *desc) {
    oc_terrain_destroy(terrain);
    terrain = oc_terrain_create(env, desc);
    cr_assert(terrain, "%s", oc_last_error());
}

void close_terrain(void) {
    oc_terrain_destroy(terrain);
    terrain = NULL;
    while (copy_count) free(copies[--copy_count]);
    close_particles();
}

void *copy_of(oc_buffer *buffer) {
    cr_assert_lt(copy_count, LENGTH(copies));
    void *copy = copies[copy_count++] = malloc(oc_buffer_bytes(buffer));
    assert_ok(oc_read(buffer, copy));
    return copy;
}

float *heights_now(void) {
    return copy_of(oc_terrain_heightfield(terrain).heights);
}
