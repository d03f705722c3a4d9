/* A character mover: it walks a shape through the world by sliding along what it meets.
 *
 * The character is a box, capsule or circle on a kinematic body that is given no velocity. Through that
 * shape it has a filter, triggers sensors and stops what falls on it. The game owns its gravity, walking
 * and jumping: each frame, step the world, change `velocity`, then call clack_mover_move. */
#ifndef CLACK_MOVER_H
#define CLACK_MOVER_H

#include "handles.h"
#include "status.h"

CLACK_BEGIN_C_

enum {
    /* Written by each move: */
    CLACK_MOVER_GROUND = 1,
    CLACK_MOVER_WALL = 2, /* it ran into something too steep to walk on */
    CLACK_MOVER_CEILING = 4,
    CLACK_MOVER_CRUSHED = 8, /* something overlaps it, and there was no way out */
    /* Set by the game, and cleared by the next move: leave the one-way platform underfoot. */
    CLACK_MOVER_DROP = 16
};

/* Seen from above: there is no ground, and it slides alike along whatever it meets, which is all wall. */
enum { CLACK_MOVER_TOP_DOWN = 1 };

/* Plain data: copy it beside a snapshot to roll it back. The game sets the fields up to `velocity`, and
 * `options`. Start with the rest zero. */
typedef struct clack_mover {
    clack_shape shape;
    clack_vec2 up;            /* zero means (0, 1) */
    clack_real max_slope;     /* the steepest ground, from 0 to 1.5 radians */
    clack_real step_height;   /* units, up to 10 m; it walks up ledges this high */
    clack_real snap_distance; /* units, up to 10 m; while walking, it keeps to ground that drops this far */
    clack_real push_force;    /* N, on dynamic bodies that it walks into; it lifts what weighs no more */
    clack_real weight;        /* N, on a dynamic body that it stands on */

    /* units/s, relative to the ground while on it, and held to 80 m/s on each axis. A move takes out the part
     * that was blocked. On the ground, the part across `up` is kept whatever the slope, and the part along it
     * becomes 0. */
    clack_vec2 velocity;

    uint32_t flags;       /* CLACK_MOVER_ */
    clack_shape ground;   /* what it stands on, or zero */
    uint32_t ground_cell; /* for terrain */
    clack_vec2 ground_normal;
    clack_vec2 wall_normal;   /* with CLACK_MOVER_WALL */
    clack_vec2 foothold_;     /* where it stands, in the ground's space */
    clack_vec2 foothold_was_; /* and where that was in the world */
    clack_vec2 left_at_;      /* where the last move put the body */

    uint32_t options; /* CLACK_MOVER_TOP_DOWN */

    /* What gave each of those flags, or zero, with its cell if it is terrain. Of several ceilings, it is the
     * one over the character's middle. */
    clack_shape wall, ceiling, crusher;
    uint32_t wall_cell, ceiling_cell, crusher_cell;
    clack_vec2 crusher_normal_;
    uint32_t ground_jumps_; /* how often its ground had been put somewhere else */
} clack_mover;

/* Moves the character by velocity * dt, and by however far its ground has moved since the last call.
 * It keeps 1 cm from what it meets, where there is room. A dt of 0 or over CLACK_MAX_STEP is treated as by
 * clack_step. CLACK_ERR_KIND unless the shape is a solid box, capsule or circle on an enabled kinematic body.
 */
clack_status clack_mover_move(clack_world *world, clack_mover *mover, clack_real dt);

CLACK_END_C_
#endif
