/* An oc_view lists its parts with each one after its children. */
#ifndef OCIUS_ALGO_PARTS_H
#define OCIUS_ALGO_PARTS_H

typedef enum oc__part_kind {
    OC__PART_NONE,
    OC__PART_TOO_MANY,
    OC__PART_VALUE,
    OC__PART_HOST,
    OC__PART_COUNTING,
    OC__PART_CONSTANT,
    OC__PART_STRIDED,
    OC__PART_MEMBER,
    OC__PART_TRANSFORMED, /* Its children are the view, then a value for each capture. */
    OC__PART_ZIP,
    OC__PART_PERMUTED,
    OC__PART_REVERSED,
    OC__PART_FIRST
} oc__part_kind;

#endif
