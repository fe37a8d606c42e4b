/* The structs that the host and the kernels share. Both compile this file. */
#ifndef OC_PARTICLE_RECORDS_H
#define OC_PARTICLE_RECORDS_H

#ifdef __OPENCL_VERSION__
typedef float4 oc__vec;
typedef ulong oc__total;
#else
#include <stdint.h>

typedef struct oc__vec {
    _Alignas(16) float x;
    float y, z, w;
} oc__vec;
typedef uint64_t oc__total;
#endif

/* As oc_force_kind, oc_collider_shape and oc_emitter_shape count. */
enum {
    OC__ATTRACTOR = 1,
    OC__VORTEX,
    OC__CURL_NOISE
};
enum {
    OC__PLANE = 1,
    OC__BALL,
    OC__BLOCK,
    OC__HEIGHTFIELD
};
enum {
    OC__POINT,
    OC__SPHERE,
    OC__BOX,
    OC__RING,
    OC__CONE,
    OC__MESH,
    OC__POINTS
};

/* What a step must do besides moving particles. It reads and writes only the streams that these need. */
enum {
    OC__KINDS = 1,
    OC__CURVES = 2,
    OC__SOLID = 4,
    OC__HITS = 8,
    OC__CHILDREN = 16
};

enum {
    OC__ABSENT,
    OC__FLOATS_3,
    OC__FLOATS_4,
    OC__BYTES_3,
    OC__BYTES_4,
    OC__WORD,
    OC__SHORT
};

enum {
    OC__FORCES = 32,
    OC__COLLIDERS = 64,
    OC__PARAMETERS = 16,
    OC__SEGMENTS = 16
};

/* Pixels that share one flag for having carries, and the side of a square that shares one for being in use. */
enum {
    OC__SPLAT_RUN = 64,
    OC__SPLAT_TILE = 64
};

typedef struct oc__force {
    oc__vec position; /* w: the strength. */
    oc__vec axis;     /* Or the drift. w: the radius. */
    float pull;
    unsigned kind;
} oc__force;

typedef struct oc__collider {
    oc__vec position;
    oc__vec axes[3]; /* A plane's normal is the second. */
    oc__vec extent;  /* w: a ball's radius. For a heightfield: cells a unit in x and z, then columns and rows. */
    oc__vec velocity;
    float bounce;
    float friction;
    unsigned char shape;
    unsigned char is_deadly;
    unsigned index;
} oc__collider;

typedef struct oc__world {
    oc__vec gravity; /* w: the drag. */
    oc__vec wind;
    float parameters[OC__PARAMETERS];
    unsigned force_count;
    unsigned collider_count;
    oc__collider colliders[OC__COLLIDERS];
    oc__force forces[OC__FORCES];
} oc__world;

/* Some births from one emitter. */
typedef struct oc__batch {
    oc__vec axes[3];
    oc__vec position; /* At the start of the step. */
    oc__vec velocity; /* The emitter's. w: the share that particles inherit. */
    oc__vec extent;   /* w: 1 - cos(spread). */
    oc__vec radii_and_sizes;
    oc__vec speeds; /* Along the direction, then outward. */
    oc__vec times;  /* The range of lives; then how far into the step the first is born, and the time to the next. */
    oc__vec colours[2];
    unsigned first; /* Among the launch's births. */
    unsigned first_point;
    unsigned emitter;
    unsigned char shape;
    unsigned char inherits_colour;
} oc__batch;

/* What an emitter's particles have in common. Both curves are cut into the same straight segments. */
typedef struct oc__kind {
    oc__vec acceleration;    /* w: the drag. */
    unsigned child_kinds[2]; /* On collision, then on death. */
    unsigned child_counts[2];
    unsigned is_fragile;
    float starts[OC__SEGMENTS];
    float sizes[OC__SEGMENTS][2]; /* The value at the start, and the slope. */
    oc__vec colours[OC__SEGMENTS][2];
    oc__batch as_child;
} oc__kind;

/* A kernel that changes it reads one copy and writes another, so that all its items see the same. */
typedef struct oc__state {
    unsigned count;
    unsigned marked; /* The count when the step began, without the children born since. */
    unsigned words;  /* That hold a bit for each of those. */
    unsigned events;
    oc__total born;
    oc__total died;
    oc__total dropped;
    oc__total lost_events;
} oc__state;

#endif
