/* The world: setting it up, stepping it and tuning it. */
#ifndef CLACK_WORLD_H
#define CLACK_WORLD_H

#include "storage.h"

CLACK_BEGIN_C_

/* The supported range of speeds, in m/s on each axis, and of time steps, in seconds. */
#define CLACK_MAX_SPEED CLACK_REAL(400)
#define CLACK_MAX_STEP CLACK_REAL(0.1)

enum {
    CLACK_WORLD_NO_SLEEP = 1,
    CLACK_WORLD_NO_WARM_START = 2,
    CLACK_WORLD_NO_CONTINUOUS = 4,
    CLACK_WORLD_KEEP_FORCES = 8 /* forces and torques stay until clack_world_clear_forces */
};

typedef struct clack_world_def {
    clack_vec2 gravity;              /* units/s^2, at most 1,000 m/s^2 on each axis */
    clack_pools pools;               /* CLACK_POOLS(storage) */
    clack_real units_per_meter;      /* 1/16 to 256; 0 means 1 */
    uint32_t flags;                  /* CLACK_WORLD_ */
    clack_event_pool events;         /* CLACK_POOL(array of clack_event); without it there are no events */
    clack_tile_edit_pool tile_edits; /* CLACK_POOL(array of clack_tile_edit), for clack_tile_set */
    clack_error_fn *on_error;
    void *context; /* the first argument of every callback */
} clack_world_def;

/* Makes an empty world, which borrows the definition's arrays for as long as it is used. There is nothing
 * to free: to start again, call this again. */
clack_status clack_world_init(clack_world *world, const clack_world_def *def);

/* Advances the world by dt seconds. dt may differ from one step to the next, though a steady one is
 * quicker. Steps shorter than 1/2048 s are saved up until they come to that. Returns the step's losses
 * (see status.h), or CLACK_ERR_INVALID if dt is negative or not finite. */
clack_status clack_step(clack_world *world, clack_real dt);

/* Wakes every body. */
clack_status clack_world_set_gravity(clack_world *world, clack_vec2 gravity);

/* Sets or clears CLACK_WORLD_ flags. Setting CLACK_WORLD_NO_SLEEP wakes every body. */
clack_status clack_world_set_flags(clack_world *world, uint32_t flags, bool on);

/* 1 to 16, for every island that has a contact or joint. With 0, as at first, each island takes what it
 * needs: 1, or up to 8 for a tower, the heavy on the light, a whirling joint or a step of over 1/48 s. While
 * the time step varies, a longer step than usual takes more, in proportion. */
clack_status clack_world_set_substeps(clack_world *world, int32_t substeps);

/* 1 to 64; 2 at first. It multiplies each island's iteration budget for a sub-step: 1.5 solves for each
 * contact and joint, but at least 64. No pass begins once it is spent, or once all has settled. */
clack_status clack_world_set_iterations(clack_world *world, int32_t iterations);

/* An island sleeps once all its bodies have been slower than `speed` (units/s, up to 15 m/s; 0.05 m/s
 * at first) for `delay` seconds (up to 15; 0.5 at first). */
clack_status clack_world_set_sleep(clack_world *world, clack_real speed, clack_real delay);

/* Shapes bounce only if they approach faster than this along the normal: units/s; 1 m/s at first. */
clack_status clack_world_set_restitution_threshold(clack_world *world, clack_real speed);

/* Shapes give a hit event only if they approach faster than this: units/s; 1 m/s at first. */
clack_status clack_world_set_hit_threshold(clack_world *world, clack_real speed);

enum { CLACK_MIX_GEOMETRIC, CLACK_MIX_AVERAGE, CLACK_MIX_PRODUCT, CLACK_MIX_LEAST, CLACK_MIX_GREATEST };

/* How a pair's friction and restitution follow from its two materials: at first GEOMETRIC, which is
 * sqrt(a * b), and GREATEST. A product is held to a material's range. Wakes every body. */
clack_status clack_world_set_mixing(clack_world *world, int32_t friction, int32_t restitution);

/* Chooses the contact and hit events of the shapes in any of `categories`: they give them only for contacts
 * with shapes in one of `heard`, which at first is all. A shape still needs the flags for such events. */
clack_status clack_world_set_event_categories(clack_world *world, uint16_t categories, uint16_t heard);

/* What a shape in these categories hears. */
uint16_t clack_world_event_categories(const clack_world *world, uint16_t categories);

/* Caps the solves of one step (see clack_stats); 0, as at first, is no cap. Islands share it by their size.
 * One that would do more drops extra passes and then sub-steps, and the step returns CLACK_WORK_CAPPED. It
 * may always make two passes over the contacts and joints. */
clack_status clack_world_set_work_limit(clack_world *world, int32_t solves);

typedef struct clack_settings {
    clack_vec2 gravity;
    clack_real units_per_meter;
    uint32_t flags;
    int32_t substeps, iterations, work_limit;
    clack_real sleep_speed, sleep_delay, restitution_threshold, hit_threshold;
    int32_t friction_mixing, restitution_mixing;
} clack_settings;

clack_settings clack_world_settings(const clack_world *world);

clack_status clack_world_clear_forces(clack_world *world);

/* Makes `origin` the new (0, 0): it is taken from every position. Wakes nothing.
 * CLACK_ERR_RANGE if that would put anything out of range. */
clack_status clack_world_shift_origin(clack_world *world, clack_vec2 origin);

/* Rebuilds the broadphase for quicker queries. It is never needed, and changes no result. */
clack_status clack_world_optimize(clack_world *world);

enum {
    CLACK_STAGE_SLEEP,
    CLACK_STAGE_COLLIDE,
    CLACK_STAGE_SOLVE,
    CLACK_STAGE_SWEEP, /* impacts, and keeping bodies out of walls */
    CLACK_STAGE_MOVE,
    CLACK_STAGE_COUNT
};

typedef struct clack_stats {
    clack_counts used, peak, capacity; /* peak is the high-water mark: size the pools by it */
    uint32_t awake;                    /* bodies */
    /* Of the last step: */
    uint32_t pairs;   /* pairs of shapes whose manifold was computed */
    uint32_t solves;  /* times that a pass solved a contact or joint; impacts are not counted */
    uint32_t sweeps;  /* times of impact computed */
    uint32_t time[8]; /* ticks in each CLACK_STAGE_, with room for more; 0 without a clock */
} clack_stats;

clack_stats clack_world_stats(const clack_world *world);

/* Times each stage with `clock`, which counts up and may wrap. NULL turns timing off. */
clack_status clack_world_set_clock(clack_world *world, clack_clock_fn *clock);

/* Counts the awake islands: groups of dynamic bodies linked by contacts and joints. It uses the world's
 * scratch space and changes no result. */
int32_t clack_world_count_islands(clack_world *world);

/* Tests all of clack's own invariants, slowly. Returns NULL, or a description of one that is broken. */
const char *clack_world_check(const clack_world *world);

CLACK_END_C_
#endif
