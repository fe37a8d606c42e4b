/* The exports that show the shape: the mesh, the normal map and the hill-shade. */
#include "terrain_io/support.h"

#include <cJSON.h>
#include <png.h>

HEIGHTMAP_SUITE(heightmap_relief);

enum {
    COLUMNS = 9,
    ROWS = 5,
    VERTEX_FLOATS = 8
};

/* It rises by 1/2 to the east and by 1 to the south, so its normal is (-1, 2, -2) / 3. */
static oc_heightmap slope(void) {
    static float heights[ROWS][COLUMNS];
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) heights[y][x] = 1.25F * (float)x + 4 * (float)y - 0.5F;
    return (oc_heightmap){ .heights = heights[0], .columns = COLUMNS, .rows = ROWS, .cell_x = 2.5F, .cell_z = 4 };
}

static void assert_every_pixel(oc_heightmap_format format, const unsigned char expected[3]) {
    const oc_heightmap map = slope();
    assert_ok(oc_heightmap_save("a.png", &map, SAVE(.format = format)));
    png_image image = { .version = PNG_IMAGE_VERSION };
    cr_assert(png_image_begin_read_from_file(&image, "a.png") && image.width == COLUMNS && image.height == ROWS);
    unsigned char pixels[COLUMNS * ROWS * 3];
    image.format = PNG_FORMAT_RGB;
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    for (size_t i = 0; i < sizeof pixels; i++)
        cr_assert_leq(abs(pixels[i] - expected[i % 3]), 1, "byte %zu is %d", i, pixels[i]);
}

Test(heightmap_relief, pictures_face_the_right_way) {
    assert_every_pixel(OC_HEIGHTMAP_NORMALS, (unsigned char[]){ 85, 212, 212 });
    assert_every_pixel(OC_HEIGHTMAP_HILLSHADE, (unsigned char[]){ 248, 248, 248 });
}

static const cJSON *accessor_field(const cJSON *root, int accessor, const char *name) {
    return cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(root, "accessors"), accessor), name);
}

static void assert_mesh(size_t mesh_side, size_t columns, size_t rows) {
    const oc_heightmap map = slope();
    assert_ok(oc_heightmap_save("a.glb", &map, SAVE(.mesh_side = mesh_side)));
    size_t length = 0;
    const uint32_t *words = (const uint32_t *)read_bytes("a.glb", &length);
    cr_assert(memcmp(words, "glTF", 4) == 0 && words[2] == length && words[3] % 4 == 0);
    cJSON *root = cJSON_ParseWithLength((const char *)(words + 5), words[3]);
    const size_t vertex_count = columns * rows, index_count = 6 * (columns - 1) * (rows - 1);
    cr_assert(root && accessor_field(root, 0, "count")->valueint == (int)vertex_count &&
              accessor_field(root, 3, "count")->valueint == (int)index_count);
    const double bounds[2][3] = { { 0, -0.5, 0 }, { 20, 25.5, 16 } };
    for (int i = 0; i < 6; i++)
        cr_assert_eq(cJSON_GetArrayItem(accessor_field(root, 0, i < 3 ? "min" : "max"), i % 3)->valuedouble,
                     bounds[i / 3][i % 3]);
    cJSON_Delete(root);

    float(*vertices)[VERTEX_FLOATS] = (void *)(words + 7 + words[3] / 4);
    const uint32_t *indices = (const void *)(vertices + vertex_count);
    cr_assert_eq(indices + index_count, words + length / 4);
    for (size_t i = 0; i < vertex_count; i++) {
        const float *vertex = vertices[i];
        cr_assert_eq(vertex[1], vertex[0] / 2 + vertex[2] - 0.5F);
        cr_assert_lt(fabsf(3 * vertex[3] + 1) + fabsf(3 * vertex[4] - 2) + fabsf(3 * vertex[5] + 2), 1e-5);
    }
    /* Seen from above, a triangle that faced down would count against the area. */
    float area = 0;
    for (size_t i = 0; i < index_count; i += 3) {
        const float *a = vertices[indices[i]], *b = vertices[indices[i + 1]], *c = vertices[indices[i + 2]];
        area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
    }
    cr_assert_eq(area, 20 * 16);
}

Test(heightmap_relief, a_mesh_covers_the_map_at_any_size_and_in_any_locale) {
    assert_mesh(0, COLUMNS, ROWS);
    assert_mesh(4, 4, 3);
    use_decimal_comma();
    assert_mesh(2, 2, 2);
}
