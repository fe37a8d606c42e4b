/*
 * A step of erosion, in two passes that move 60 bytes a cell. In the first, each cell works out how much water it sends
 * down the water's surface to its eight neighbours. In the second, each gathers its share of theirs, so nothing races,
 * and what one cell loses another gains. Running water cuts by the root of its volume times the slope, and the larger
 * the stream, the further it carries its load.
 */
#include "lanes.h"

/* Of the drop to the lowest neighbour: more in one step would overshoot. */
#define OC_MOST_OF_A_DROP 0.25f
#define OC_CRUMBLING 0.06f
#define OC_SETTLING 0.05f
#define OC_FADING 0.1f

#define OC_EACH_NEIGHBOUR(i) _Pragma("unroll") for (int i = 0; i < 9; i++) if (i != 4)
#define oc_beside(grid, i) oc_get(grid, size, x + i % 3 - 1, y + i / 3 - 1)
/* Of a float3 that has a value for x, for z and for the diagonals. */
#define oc_towards(values, i) (i / 3 == 1 ? (values).x : i % 3 == 1 ? (values).y : (values).z)

/* A high power gathers water into streams. */
OC_INLINE floatn oc_pull(floatn slope) {
    slope = oc_between(slope, 0, 1e4f);
    slope *= slope;
    return slope * slope;
}

/* `shares` get the water that leaves for each unit of pull, and `loads` the sediment in a unit of water. */
kernel void measure_flow(global const float *restrict heights, global const float *restrict water,
                         global const float *restrict sediment, global float *restrict grounds,
                         global float *restrict depths, global float *restrict shares, global float *restrict loads,
                         int2 size, float3 nearness) {
    OC_EACH_SAMPLE(x, y, (int4)(0, 0, size)) {
        floatn ground = oc_get(heights, size, x, y), depth = oc_get(water, size, x, y), pull = 0, steepest = 0;
        OC_EACH_NEIGHBOUR(i) {
            /* Apart, or thin water would be lost in the rounding of high ground. */
            floatn drop = (ground - oc_beside(heights, i)) + (depth - oc_beside(water, i));
            pull += oc_pull(drop * oc_towards(nearness, i));
            steepest = oc_most(steepest, drop);
        }
        oc_put(grounds, size, x, y, ground);
        oc_put(depths, size, x, y, depth);
        oc_put(shares, size, x, y,
               pull > 1e-24f ? oc_least(depth, OC_MOST_OF_A_DROP * steepest) / oc_most(pull, 1e-24f) : 0);
        oc_put(loads, size, x, y, depth > 1e-20f ? oc_get(sediment, size, x, y) / oc_most(depth, 1e-20f) : 0);
    }
}

/*
 * `rates` are the rain, the share of water that stays, the cut for the root of a unit of water at a slope of 1, and the
 * flow that drops all its load. `talus` are the greatest differences of height that hold, then the share of any
 * difference that rain washes down.
 */
kernel void move_material(global float *restrict heights, global float *restrict water, global float *restrict sediment,
                          global const float *restrict grounds, global const float *restrict depths,
                          global const float *restrict shares, global const float *restrict loads, int2 size,
                          float3 nearness, float4 rates, float4 talus, float sea_level, int has_open_edges) {
    OC_EACH_SAMPLE(x, y, (int4)(0, 0, size)) {
        floatn ground = oc_get(grounds, size, x, y), depth = oc_get(depths, size, x, y);
        floatn pull = 0, water_in = 0, sediment_in = 0, crumbled = 0, steepest = 0, lowest = 0;
        OC_EACH_NEIGHBOUR(i) {
            floatn step = ground - oc_beside(grounds, i);
            floatn slope = (step + (depth - oc_beside(depths, i))) * oc_towards(nearness, i);
            floatn arriving = oc_beside(shares, i) * oc_pull(-slope);
            pull += oc_pull(slope);
            water_in += arriving;
            sediment_in += arriving * oc_beside(loads, i);
            crumbled += step - (1 - talus.w) * oc_between(step, -oc_towards(talus, i), oc_towards(talus, i));
            steepest = oc_most(steepest, slope);
            lowest = oc_most(lowest, step);
        }
        floatn flow = oc_get(shares, size, x, y) * pull;
        floatn carried = oc_get(sediment, size, x, y) - flow * oc_get(loads, size, x, y) + sediment_in;
        floatn cut = oc_least(rates.z * sqrt(flow) * steepest, OC_MOST_OF_A_DROP * lowest);
        floatn stillness = 1 - flow / oc_most(depth, 1e-20f);
        floatn dropped = oc_least(rates.w / oc_most(flow + water_in, 1e-20f) + OC_SETTLING * oc_most(stillness, 0), 1);
        depth = oc_most(depth - flow + water_in, 0) * rates.y + rates.x;

        /* In the sea a river runs on as it fades, or all its load would pile up on one cell. */
        depth = ground < sea_level ? depth * (1 - OC_FADING) : depth;
        floatn laid = ground < sea_level ? carried * oc_most(dropped, OC_FADING) : carried * dropped - cut;
        /* Surveys give the open sea as just its level, so ground that is exactly there takes all, and none other gets
         * there. */
        intn column = x + OC_LANE, is_open_sea = ground == sea_level, drains = is_open_sea;
        if (has_open_edges) drains |= (column == 0) | (column == size.x - 1) | ((intn)(y % (size.y - 1)) == 0);
        depth = drains ? 0 : depth, carried = drains ? 0 : carried, laid = drains ? 0 : laid;
        crumbled = is_open_sea ? 0 : crumbled * OC_CRUMBLING;
        floatn height = ground + (laid - crumbled);
        height = height == sea_level ? ground : height;
        oc_put(heights, size, x, y, height);
        oc_put(water, size, x, y, depth);
        /* What the height could not take, for rounding, stays in the water. */
        oc_put(sediment, size, x, y, carried - ((height - ground) + crumbled));
    }
}

/* A stream may carry far more than its bed could take without becoming a ridge. */
kernel void spread_sediment(global const float *restrict from, global float *restrict to, int2 size) {
    OC_EACH_SAMPLE(x, y, (int4)(0, 0, size)) {
        floatn own = oc_get(from, size, x, y), inflow = 0;
        OC_EACH_NEIGHBOUR(i) inflow += oc_beside(from, i) - own;
        oc_put(to, size, x, y, own + inflow * 0.11f);
    }
}

kernel void settle_sediment(global float *heights, global const float *sediment, int2 size, float sea_level) {
    OC_EACH_SAMPLE(x, y, (int4)(0, 0, size)) {
        floatn ground = oc_get(heights, size, x, y);
        oc_put(heights, size, x, y, ground == sea_level ? ground : ground + oc_get(sediment, size, x, y));
    }
}
