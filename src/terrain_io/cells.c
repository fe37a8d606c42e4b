/* Works out the size of a cell on the ground, in the unit of the heights, so that slopes are true. */
#include "source.h"
#include "units.h"

#include <math.h>
#include <stdlib.h>

#define METRES_PER_DEGREE 111195.0 /* On a sphere of the earth's mean radius. */
#define MERCATOR_RADIUS 6378137.0
/* A little over an arc-minute: coarse for a terrain in degrees, and finer than any in metres. */
#define LARGEST_CELL_IN_DEGREES 0.02

#define GIVE_CELL_UNIT "Give --cell-unit (.cell_unit) or --cell (.cell_x)."

/* The point that lies this share of the way along the grid's diagonal. */
static oc__map_point along_diagonal(const oc_heightmap *map, double share) {
    const oc_heightmap_place *place = map->place;
    const double columns = share * (double)map->columns, rows = share * (double)map->rows;
    return (oc__map_point){ place->corner.x + columns * place->column_step.x + rows * place->row_step.x,
                            place->corner.y + columns * place->column_step.y + rows * place->row_step.y };
}

static bool could_be_degrees(oc__map_point point) {
    return point.x >= -181 && point.x <= 361 && fabs(point.y) <= 91;
}

static oc_status guess_cell_unit(oc__source *in) {
    const oc__map_point first = along_diagonal(in->map, 0), last = along_diagonal(in->map, 1);
    const double cell = fabs(in->map->place->row_step.y);
    /* Simulations start their grids at the origin, where the earth has only sea. */
    const bool at_origin = fabs(first.x) <= cell && fmin(fabs(first.y), fabs(last.y)) <= cell;
    if (!could_be_degrees(first) || !could_be_degrees(last) || cell >= 1 ||
        (at_origin && cell > LARGEST_CELL_IN_DEGREES))
        in->cell_unit = in->height_unit ? in->height_unit : OC_UNIT_METRES;
    else if (cell <= LARGEST_CELL_IN_DEGREES)
        in->cell_unit = OC_UNIT_DEGREES;
    else
        return oc__refuse(in, "its cell size, %g, could be in degrees or in metres. " GIVE_CELL_UNIT, cell);
    return OC_OK;
}

/* Leaves the cell's sides in the source, in a unit of length. */
static oc_status measure_place(oc__source *in) {
    if (in->cell_unit_is_foreign && !in->desc.cell_unit)
        return oc__refuse(in, "its coordinates are in a unit other than metres, feet or degrees. " GIVE_CELL_UNIT);
    oc_status status = in->cell_unit ? OC_OK : guess_cell_unit(in);
    if (status) return status;
    oc_heightmap_place *place = in->map->place;
    if (!place->keys.word_count) oc__geokeys_from_unit(&place->keys, in->cell_unit);

    const double middle = along_diagonal(in->map, 0.5).y;
    oc__map_point stretch = { 1, 1 };
    if (in->cell_unit == OC_UNIT_DEGREES) {
        if (!(fabs(middle) < 90)) return oc__refuse(in, "it lies at latitude %g. " GIVE_CELL_UNIT, middle);
        stretch = (oc__map_point){ METRES_PER_DEGREE * cos(middle * M_PI / 180), METRES_PER_DEGREE };
        in->cell_unit = OC_UNIT_METRES;
    } else if (in->is_mercator) {
        stretch.x = stretch.y = 1 / cosh(middle / MERCATOR_RADIUS);
    }
    in->cell_x = hypot(place->column_step.x * stretch.x, place->column_step.y * stretch.y);
    in->cell_z = hypot(place->row_step.x * stretch.x, place->row_step.y * stretch.y);
    return OC_OK;
}

static bool is_sensible(double cell) {
    return cell > 1e-15 && cell < 1e15;
}

oc_status oc__settle_cells(oc__source *in) {
    oc_heightmap *map = in->map;
    /* Keys that name another unit would bring it back in a saved TIFF. */
    if (map->place && in->desc.cell_unit && in->desc.cell_unit != in->cell_unit) map->place->keys.word_count = 0;
    if (in->desc.cell_unit) in->cell_unit = in->desc.cell_unit;
    if (in->desc.height_unit) in->height_unit = in->desc.height_unit;
    map->unit = in->height_unit;
    if (in->desc.cell_x > 0) {
        map->cell_x = in->desc.cell_x;
        map->cell_z = in->desc.cell_z > 0 ? in->desc.cell_z : in->desc.cell_x;
        free(map->place);
        map->place = NULL;
        return OC_OK;
    }
    if (!map->place && in->cell_x == 0 && in->cell_z == 0) return OC_OK;
    if (!map->place && in->cell_unit == OC_UNIT_DEGREES)
        return oc__refuse(in, "cells in degrees need a latitude, which it lacks. Give --cell (.cell_x).");
    oc_status status = map->place ? measure_place(in) : OC_OK;
    if (status) return status;

    /* As in any GIS, heights that name no unit have the grid's. */
    if (!map->unit) map->unit = in->cell_unit;
    const double ratio = oc__unit_facts(in->cell_unit)->metres / oc__unit_facts(map->unit)->metres;
    if (!is_sensible(in->cell_x) || !is_sensible(in->cell_z))
        return oc__refuse(in, "its cell size, %g x %g, makes no sense. Give --cell (.cell_x).", in->cell_x, in->cell_z);
    map->cell_x = (float)(in->cell_x * ratio);
    map->cell_z = (float)(in->cell_z * ratio);
    if (map->place) {
        map->place->columns = map->columns;
        map->place->rows = map->rows;
        map->place->cell_x = map->cell_x;
        map->place->cell_z = map->cell_z;
    }
    return OC_OK;
}
