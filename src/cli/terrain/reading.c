#include "terrain/reading.h"

#include "terrain/values.h"

/* The words are in the order of their enums. */
bool take_reading_option(const command *self, int option, oc_heightmap_load_desc *desc) {
    switch (option) {
    case READ_SIZE: size_value(self, "--size", optarg, &desc->columns, &desc->rows); break;
    case READ_SAMPLE: desc->sample = word_value(self, "--sample", optarg, "uint8, uint16, int16, float32"); break;
    case READ_BYTE_ORDER: desc->byte_order = word_value(self, "--byte-order", optarg, "little, big"); break;
    case READ_RANGE: range_value(self, "--range", optarg, &desc->low, &desc->high); break;
    case READ_CELL: cell_value(self, "--cell", optarg, &desc->cell_x, &desc->cell_z); break;
    case READ_CELL_UNIT: desc->cell_unit = word_value(self, "--cell-unit", optarg, "m, ft, us-ft, degrees"); break;
    case READ_HEIGHT_UNIT: desc->height_unit = word_value(self, "--height-unit", optarg, "m, ft, us-ft"); break;
    case READ_NODATA:
        desc->nodata = number_value(self, "--nodata", optarg);
        desc->has_nodata = true;
        break;
    default: return false;
    }
    return true;
}
