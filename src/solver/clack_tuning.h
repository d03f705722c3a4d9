/* Every constant that tunes the step, with its unit and its reason. docs/solver.md says where each acts.
 * Lengths are in slops of 4 mm, so that they follow `units_per_meter`. */
#ifndef CLACK_TUNING_H
#define CLACK_TUNING_H

#include "../numbers/clack_number.h"

#define CK_METERS_PER_SECOND(x) FINE((x) / 64.0)

/* Collision */

enum {
    CK_SLOPS_PER_METER = 250, /* contacts rest about half a slop deep, so that they do not flicker */
    CK_MARGIN_SLOPS = 5,      /* shapes this near have a contact where they stand */
    CK_SKIN_SLOPS = 2,        /* round a moving segment, which would be through another if it sank at all */
    CK_ONE_WAY_SLOPS = 3,     /* a one-way shape lifts nothing that is further into it */
    CK_DRIFT_LIMIT =
        1 << 15, /* half a slop, as `drift` counts it: a body's contacts are then measured again */
    /* Spin counts this many times toward that. Rows that lag behind a rolling body would keep it rocking. */
    CK_SPIN_DRIFT = 8,
    CK_MOST_LOOKS = 40 /* manifolds for one time of impact; the last still gives a safe plane */
};

/* Impacts */

/* Slower impacts are left to the passes, whatever the restitution threshold: they are the solver's noise. */
#define CK_LEAST_BOUNCE CK_METERS_PER_SECOND(0.02)

/* A fast body that meets a surface more gently than this only grazes it, and the passes see to that too. */
#define CK_LEAST_IMPACT CK_METERS_PER_SECOND(0.25)

/* A contact that opens faster than this no longer supports anything. */
#define CK_OPENING CK_METERS_PER_SECOND(0.2)

/* The most by which the point of least energy may multiply a trial impulse. It is large only in a jam. */
#define CK_MOST_GAIN ck_wide_shift(WIDE(1), 8)

enum {
    CK_IMPACT_ALLOWANCE =
        48, /* for a body in a step, which ends the endless series of an inelastic collapse */
    CK_PAIR_IMPACT_COST = 4, /* of that, for one with a dynamic body; one with a wall costs 1 */
    CK_SUPPORT_PASSES = 4,   /* to find how a struck body's supports answer */
    CK_MOST_SUPPORTS = 16    /* bodies that an impact reaches through contacts; the passes tell the rest */
};

/* Passes */

/* A warm start may add the kinetic energy of this speed. With none, towers fall. */
#define CK_WARM_START_ALLOWANCE CK_METERS_PER_SECOND(0.3)

/* An impulse sends the next pass to its neighbours if it changes a speed by more than this. */
#define CK_SETTLED CK_METERS_PER_SECOND(0.002)

/* Between bodies that tumble, the change must also be an eighth of their speed beyond this. A slower pair
 * gets no such leeway, which would keep it rocking. */
#define CK_TUMBLING CK_METERS_PER_SECOND(0.5)

enum {
    CK_LEAST_BUDGET = 64, /* solves in a sub-step for each iteration: a small island can afford to converge */
    CK_MOST_PASSES = 250
};

/* The sub-step policy */

enum {
    CK_LONG_SPAN = 11000, /* about 1/48 s, in 2^-19 s: no sub-step is much longer */
    CK_SPAN_FALL = 4,     /* the usual time step goes one part in so many towards a shorter step, */
    CK_SPAN_RISE = 32,    /* and towards a longer one; */
    CK_SPAN_RANGE = 6,    /* but is never less than one part in so many of the step, which bounds the cost */
    CK_MOST_SUBSTEPS = 16,
    CK_MOST_SUBSTEPS_LOG2 = 3, /* in a step of the usual length */
    CK_HOLD_STEPS = 32,        /* an island keeps its sub-steps this long after it last needed them */
    CK_LOAD_STRIDE = 8,        /* steps between looks at its loads */
    CK_UNEVEN_MASS_LOG2 = 4,   /* masses that differ by more than 2 to this power are uneven */
    CK_TOWER_WEIGHTS = 6       /* a box pressed by more than so many of its weights may buckle */
};

/* The same, where a load alone would move it this many radii of gyration in a step. */
#define CK_TOWER_LOAD SCALE(0.2L)

/* Bodies in a tower move alike, to within this. */
#define CK_TOGETHER CK_METERS_PER_SECOND(0.2)

/* The position pass */

/* The part of a deep overlap from earlier steps that one step undoes. */
#define CK_OLD_OVERLAP_RATE UNIT(0.3)

/* The most by which a push is multiplied, to make up for what joints undo. */
#define CK_MOST_PUSH_GAIN WIDE(4)

enum {
    CK_MOST_PUSH_SLOPS = 12, /* in a step, of such an overlap, so that bodies made in one place part calmly */
    CK_DEEP_SLOPS =
        3, /* a deeper overlap keeps its island awake, and takes more than one pass or step to undo */
    CK_POSITION_PASSES = 4,
    CK_POSITION_ROUNDS = 3, /* of those and then the joints */
    CK_BACKSTOP_SLIDES = 3  /* along surfaces, before a body is stopped where it meets one */
};

/* Joints */

enum {
    CK_MOST_FRONT = 15,        /* rows that are factored together, which bounds the stack and a hub's cost */
    CK_ACTIVE_SET_ROUNDS = 6,  /* factorisations in one solve, as limits and motors reach their bounds */
    CK_CURVE_SLOPS = 3,        /* how far an anchor's path may curve in a sub-step */
    CK_STRAIGHT_SLOPS = 5,     /* how far an anchor may be moved with no new look at its gap */
    CK_JOINT_SLOP_DIVISOR = 4, /* of a slop, or of 4 mrad: a smaller gap is not worth a position solve */
    CK_MOST_CLOSING_SLOPS = 64 /* of a gap in one position solve: a torn joint comes together calmly */
};

/* A hinge's friction is its load at a lever of this part of a slop, below this spin at a metre's radius. */
enum { CK_HINGE_FRICTION_DIVISOR = 2 };
#define CK_HINGE_FRICTION_SPIN CK_METERS_PER_SECOND(2)

/* A position solve that makes the gaps worse is tried again with this softness, and then with 16 times as
 * much. */
#define CK_FIRST_RETRY_SOFTNESS PRECISE(1.0 / 1024)
enum { CK_POSITION_RETRIES = 3 };

/* Added to the unit diagonal of the joints' matrix, to cover its rounding. */
#define CK_ROUNDING_SOFTNESS PRECISE(5e-7)

/* A row with a smaller pivot repeats others. It is given this softness, so that it yields if they disagree.
 */
#define CK_REDUNDANT_PIVOT PRECISE(2e-6)
#define CK_REDUNDANT_SOFTNESS_LOG2 (-4)

/* With a smaller pivot, a solve leaves enough rounding to be worth a second. */
#define CK_ILL_CONDITIONED PRECISE(2e-3)

/* A load that would turn a body back into line this many times over in a sub-step needs no geometric
 * stiffness. At 2 it would be unstable. */
#define CK_STABLE_OVERSHOOT WIDE(0.5)

/* The part of its speed across a rod that such stiffness leaves to the next sub-step, so that a rope of rods
 * swings. */
#define CK_KEPT_SWING SCALE(0.9L)

/* A body that turns by fewer radians in a sub-step moves its anchors in straight lines. */
#define CK_LEAST_CURVING_TURN ck_scale_shift(SCALE(1), -9)

#define CK_MOST_CORRECTION_TURN SCALE(0.3L) /* radians in one position solve, for the rows to stay true */
#define CK_MOST_SUBSTEP_TURN SCALE(2)       /* radians of a joint in a sub-step, so that turns are counted */
#define CK_MOST_SPRING_PHASE SCALE(0.7L)    /* radians of an underdamped spring's cycle in a sub-step */

/* The part of its distance that a mouse joint with no spring closes in a sub-step, and its top speed. */
#define CK_MOUSE_RATE SCALE(0.5)
#define CK_MOUSE_SPEED CK_METERS_PER_SECOND(16)
#define CK_MOUSE_BRAKING SCALE(0.8L) /* the part of its strength that it counts on to stop */

#endif
