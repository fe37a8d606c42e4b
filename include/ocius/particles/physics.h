/* What acts on a system's particles. Every number must lie within 1e9 of 0. */
#ifndef OCIUS_PARTICLES_PHYSICS_H
#define OCIUS_PARTICLES_PHYSICS_H

#include <ocius/heightfield.h>

enum {
    OC_MAX_FORCES = 32,
    OC_MAX_COLLIDERS = 64,
    OC_PARTICLE_PARAMETERS = 16
};

/** Each gives an acceleration. `d` is the way from the particle to the force's position, or to its axis. */
typedef enum oc_force_kind {
    OC_FORCE_NONE = 0,
    OC_FORCE_ATTRACTOR, /**< strength * d / (|d|^2 + radius^2)^1.5. A negative strength repels. */
    OC_FORCE_VORTEX,    /**< Anticlockwise round the axis: strength * 2 * radius * |d| / (|d|^2 + radius^2). */
    OC_FORCE_CURL_NOISE /**< Swirls about `radius` wide and `strength` strong, with no sources or sinks. */
} oc_force_kind;

typedef struct oc_force {
    oc_force_kind kind;
    float position[3];
    float strength;
    float radius;   /**< Default: 1. */
    float axis[3];  /**< Of a vortex. Default: up (+y). */
    float pull;     /**< Of a vortex, towards the axis. It falls off as `strength` does. */
    float drift[3]; /**< Of noise: the velocity at which the pattern moves. */
} oc_force;

typedef enum oc_collider_shape {
    OC_COLLIDER_NONE = 0,
    OC_COLLIDER_PLANE, /**< Through `position`. All that lies behind it is solid. */
    OC_COLLIDER_SPHERE,
    OC_COLLIDER_BOX,
    OC_COLLIDER_HEIGHTFIELD /**< Moved by `position`. Past its edges the nearest height holds. One to a system. */
} oc_collider_shape;

typedef struct oc_collider {
    oc_collider_shape shape;
    float position[3];
    float normal[3];   /**< Of a plane. Default: up (+y). */
    float radius;      /**< Of a sphere. */
    float extent[3];   /**< Of a box: half its size. */
    float rotation[4]; /**< Of a box: a quaternion (x, y, z, w). */
    /** Each step reads the heights as they then are. The system keeps their memory alive. */
    oc_heightfield heightfield;
    /** Of the surface, which it passes on to particles. Moving the collider is up to you. */
    float velocity[3];
    float bounce;   /**< 0 to 1: the share of the speed into the surface that comes back. */
    float friction; /**< Coulomb's coefficient. */
    bool deadly;
} oc_collider;

/** Collisions between particles, as soft balls of their size and of one density. */
typedef struct oc_contacts {
    bool enabled;
    float bounce;
    float friction;
} oc_contacts;

/** A plain value. Entries of the two arrays may be left empty anywhere. */
typedef struct oc_physics {
    float gravity[3];
    /** Each second, a particle's velocity relative to `wind` shrinks by the factor exp(-drag). */
    float drag;
    float wind[3];
    oc_force forces[OC_MAX_FORCES];
    oc_collider colliders[OC_MAX_COLLIDERS];
    /** Colliders stop a particle half its size away, not at its centre. `contacts` implies it. */
    bool solid;
    oc_contacts contacts;
    /** For oc_particles_desc.code, which reads them under these names. `data` is an optional buffer of floats. */
    float parameters[OC_PARTICLE_PARAMETERS];
    oc_buffer *data;
} oc_physics;

#endif
