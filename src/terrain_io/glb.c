/* Writes a binary glTF 2.0 mesh, in metres, with the north-west sample over the origin. */
#include "relief.h"
#include "samples.h"
#include "target.h"
#include "units.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAGIC = 0x46546c67,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942,
    HEADINGS_BYTES = 12 + 8 + 8,
    JSON_ROOM = 2048,
    CELL_INDICES = 6
};

typedef struct vertex {
    oc__direction position, normal;
    float u, v;
} vertex;

typedef struct mesh {
    oc_heightmap relief;
    float metres; /* In one of the map's units. */
    size_t columns, rows;
    uint64_t vertex_bytes, index_bytes;
} mesh;

/* Both edges are kept, and the cells stay about as square as they were. */
static size_t thinned(size_t samples, size_t longest, size_t limit) {
    if (!limit || longest <= limit) return samples;
    const size_t cells = ((samples - 1) * (limit - 1) + (longest - 1) / 2) / (longest - 1);
    return cells ? cells + 1 : 2;
}

static size_t nearest_sample(size_t index, size_t vertices, size_t samples) {
    return vertices == samples ? index : (index * (samples - 1) + (vertices - 1) / 2) / (vertices - 1);
}

static vertex vertex_at(const mesh *self, size_t column, size_t row) {
    const oc_heightmap *map = &self->relief;
    const size_t x = nearest_sample(column, self->columns, map->columns),
                 y = nearest_sample(row, self->rows, map->rows);
    return (vertex){ { (float)x * map->cell_x * self->metres, map->heights[y * map->columns + x] * self->metres,
                       (float)y * map->cell_z * self->metres },
                     oc__relief_normal(map, x, y),
                     /* The middle of the sample's pixel in an exported picture. */
                     ((float)x + 0.5F) / (float)map->columns,
                     ((float)y + 0.5F) / (float)map->rows };
}

/* glTF wants the exact bounds, and a thinned mesh may miss the map's extremes. */
static void find_bounds(const mesh *self, float *lowest, oc__direction *highest) {
    const oc_heightmap *map = &self->relief;
    *highest = vertex_at(self, self->columns - 1, self->rows - 1).position;
    *lowest = highest->y;
    for (size_t row = 0; row < self->rows; row++) {
        const float *heights = map->heights + nearest_sample(row, self->rows, map->rows) * map->columns;
        for (size_t column = 0; column < self->columns; column++) {
            const float height = heights[nearest_sample(column, self->columns, map->columns)] * self->metres;
            if (height < *lowest) *lowest = height;
            if (height > highest->y) highest->y = height;
        }
    }
}

/* Returns the length, which spaces bring up to a multiple of four. */
static size_t describe(const mesh *self, char json[JSON_ROOM]) {
    float lowest;
    oc__direction highest;
    find_bounds(self, &lowest, &highest);
    const size_t vertices = self->columns * self->rows;
    const uintmax_t vertex_bytes = self->vertex_bytes, index_bytes = self->index_bytes;
    const int length = snprintf(
        json, JSON_ROOM,
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Ocius " OC_VERSION "\"},"
        "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"terrain\",\"mesh\":0}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.5,0.5,0.5,1],\"metallicFactor\":0}}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2},"
        "\"indices\":3,\"material\":0}]}],"
        "\"buffers\":[{\"byteLength\":%ju}],\"bufferViews\":["
        "{\"buffer\":0,\"byteLength\":%ju,\"byteStride\":%zu,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%ju,\"byteLength\":%ju,\"target\":34963}],\"accessors\":["
        "{\"bufferView\":0,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC3\","
        "\"min\":[0,%.17g,0],\"max\":[%.17g,%.17g,%.17g]},"
        "{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC2\"},"
        "{\"bufferView\":1,\"componentType\":5125,\"count\":%ju,\"type\":\"SCALAR\"}]}   ",
        vertex_bytes + index_bytes, vertex_bytes, sizeof(vertex), vertex_bytes, index_bytes, vertices, (double)lowest,
        (double)highest.x, (double)highest.y, (double)highest.z, offsetof(vertex, normal), vertices,
        offsetof(vertex, u), vertices, index_bytes / sizeof(uint32_t));
    return (size_t)length / 4 * 4;
}

static void write_words(FILE *file, void *words, size_t bytes) {
    oc__words_reorder(words, bytes / sizeof(uint32_t), sizeof(uint32_t), false);
    fwrite(words, 1, bytes, file);
}

static void write_vertices(FILE *file, const mesh *self, vertex *line) {
    for (size_t row = 0; row < self->rows && !ferror(file); row++) {
        for (size_t column = 0; column < self->columns; column++) line[column] = vertex_at(self, column, row);
        write_words(file, line, self->columns * sizeof *line);
    }
}

/* Anticlockwise from above. */
static void write_triangles(FILE *file, const mesh *self, uint32_t *line) {
    for (size_t row = 0; row + 1 < self->rows && !ferror(file); row++) {
        for (size_t column = 0; column + 1 < self->columns; column++) {
            const uint32_t north = (uint32_t)(row * self->columns + column), south = north + (uint32_t)self->columns;
            const uint32_t cell[CELL_INDICES] = { north, south, north + 1, north + 1, south, south + 1 };
            memcpy(line + CELL_INDICES * column, cell, sizeof cell);
        }
        write_words(file, line, (self->columns - 1) * CELL_INDICES * sizeof *line);
    }
}

oc_status oc__write_glb(const oc__target *out) {
    const oc_heightmap *map = &out->map;
    if (map->columns < 2 || map->rows < 2)
        return oc__save_fail(OC_ERROR_INVALID, out->path, "a mesh needs at least 2 x 2 samples");
    const size_t longest = map->columns > map->rows ? map->columns : map->rows;
    mesh self = { .relief = oc__relief_of(map),
                  .metres = (float)oc__unit_facts(map->unit)->metres,
                  .columns = thinned(map->columns, longest, out->desc.mesh_side),
                  .rows = thinned(map->rows, longest, out->desc.mesh_side) };
    self.vertex_bytes = (uint64_t)self.columns * self.rows * sizeof(vertex);
    self.index_bytes = (uint64_t)(self.columns - 1) * (self.rows - 1) * CELL_INDICES * sizeof(uint32_t);
    if (self.vertex_bytes + self.index_bytes > UINT32_MAX - JSON_ROOM - HEADINGS_BYTES)
        return oc__save_fail(OC_ERROR_INVALID, out->path,
                             "%zu x %zu vertices are past glTF's limit of 4 GiB. Give --mesh-side (.mesh_side).",
                             self.columns, self.rows);
    void *line = calloc(self.columns, sizeof(vertex));
    if (!line) return oc__save_no_memory(out);

    char json[JSON_ROOM];
    const uint32_t json_bytes = (uint32_t)describe(&self, json);
    const uint32_t binary_bytes = (uint32_t)(self.vertex_bytes + self.index_bytes);
    uint32_t opening[] = { MAGIC, 2, HEADINGS_BYTES + json_bytes + binary_bytes, json_bytes, JSON_CHUNK };
    uint32_t binary_heading[] = { binary_bytes, BINARY_CHUNK };
    write_words(out->file, opening, sizeof opening);
    fwrite(json, 1, json_bytes, out->file);
    write_words(out->file, binary_heading, sizeof binary_heading);
    write_vertices(out->file, &self, line);
    write_triangles(out->file, &self, line);
    free(line);
    return OC_OK;
}
