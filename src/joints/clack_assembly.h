/* An assembly is the joints that are linked through dynamic bodies. Its rows are solved together, directly.
 *
 * Each of its joints brings one clack_joint_scratch_. The assembly's run of them holds its joints' rows, then
 * the pivots of those that are in the factor, and from the far end backward the factor's entries. So the room
 * for a factor follows from its own joints, and never from spare capacity. */
#ifndef CLACK_ASSEMBLY_H
#define CLACK_ASSEMBLY_H

#include "clack_joint.h"

enum { CK_ALONG, CK_ACROSS, CK_ANGLE, CK_JOINT_ROWS };

/* What a row is. One that is not rigid gives the impulse target - drag * speed, which may be 0; beside that
 * it may have a motor and a limit. */
enum {
    CK_RIGID_ROW = 1, /* its speed is its target */
    CK_LIMITED = 2,
    CK_DRIVEN = 4,
    CK_CAPPED = 8, /* its impulse is at most a strength; the two straight rows share one */

    /* And its state. */
    CK_AT_LIMIT = 0x10,
    CK_HOLDING = 0x20, /* its motor is at speed, or it is within its strength */
    CK_REVERSED = 0x40 /* a motor that is not holding pushes backward */
};

/* A joint's traits, for one build. */
enum {
    CK_UPPER_LIMIT = 1,
    CK_HINGED = 2,       /* its straight rows are a pin, whose load may need geometric stiffness */
    CK_ROD = 4,          /* the same for a length */
    CK_TWO_WAYS = 8,     /* a's direction is not b's, and stands in place of the arms across */
    CK_GEARED = 0x10,    /* a's part in the angle stands in place of its arm along */
    CK_FROZEN = 0x20,    /* rows with bounds keep their impulses for this solve */
    CK_SOFT_PIN = 0x200, /* its straight rows share a spring */

    /* Those of an assembly's first joint. */
    CK_FACTORED = 0x40,
    CK_INEXACT = 0x80,    /* the factor is cut into blocks, or ill-conditioned */
    CK_UNSETTLED = 0x100, /* and so the last solve is worth refining */
    CK_CUT = 0x400        /* it is the first of those */
};

/* Speeds are in metres per tick and impulses in kilograms times that. For the angle, both have a factor of
 * one unit of length too. */
typedef struct CK_MAY_ALIAS ck_joint_rows {
    uint16_t joint;
    uint16_t traits;
    uint8_t row[CK_JOINT_ROWS];
    short_coef x, y; /* the direction along */
    wide arm[2][2];  /* of the straight rows, on each body, in its radii of gyration */
    wide target[CK_JOINT_ROWS];
    wide drag[2];            /* see ck_drag_of */
    wide limit, other_limit; /* the speeds that reach the nearer and the further stop in this sub-step */
    union {
        struct {
            wide speed, most;
        } motor;
        wide strength[2]; /* straight, and of the angle */
    } effort;
} ck_joint_rows;

/* A row of the factor. */
typedef struct CK_MAY_ALIAS ck_pivot {
    fine x;         /* scratch: the unknown; as a wide, before and after the substitution */
    scale inverse;  /* of the diagonal entry */
    uint16_t place; /* of its joint in the assembly */
    int8_t shift;   /* the row is scaled by 2^-shift, which brings its diagonal near 1 */
    uint8_t bits;   /* which of the joint's rows, how many entries lie under it, and these: */
} ck_pivot;
enum { CK_PIVOT_ROW = 3, CK_REDUNDANT = 4, CK_LAST_PIVOT = 8, CK_COLUMN_SHIFT = 4, CK_NO_PIVOTS = 0xFF };

typedef int16_t CK_MAY_ALIAS ck_factor_entry;

typedef struct ck_assembly {
    ck_island *island;
    ck_joint_rows *first, *end;
    ck_purpose purpose;
} ck_assembly;

CK_INLINE ck_joint *ck_joint_of(const clack_world *world, const ck_joint_rows *rows) {
    return &world->joints[rows->joint];
}
CK_INLINE ck_motion *ck_joint_motion(const clack_world *world, const ck_joint *joint, unsigned side) {
    return ck_motion_of(world, &world->bodies[joint->body[side]]);
}

/* Steps to an island's next assembly. Start with `first` NULL. It ends at the first joint whose neighbours
 * all come before it. */
CK_INLINE bool ck_next_assembly(ck_assembly *as) {
    const clack_world *world = as->island->world;
    clack_joint_scratch_ *next =
        as->first ? (clack_joint_scratch_ *)as->first + (as->end - as->first) : world->joint_scratch;
    if (next == world->joint_scratch + as->island->joint_count) return false;
    as->first = (ck_joint_rows *)next;
    for (as->end = as->first + 1; as->first + ck_joint_of(world, as->end - 1)->slot.next != as->end;)
        as->end = as->first + ck_joint_of(world, as->end - 1)->slot.next;
    return true;
}

CK_INLINE ck_pivot *ck_pivots_of(const ck_assembly *as) { return (ck_pivot *)as->end; }
CK_INLINE ck_factor_entry *ck_entries_end(const ck_assembly *as) {
    return (ck_factor_entry *)((clack_joint_scratch_ *)as->first + (as->end - as->first));
}

CK_INLINE wide *ck_drag_of(ck_joint_rows *rows, unsigned row) {
    return &rows->drag[row == CK_ANGLE || (row == CK_ACROSS && rows->traits & CK_ROD)];
}

/* Whether a row's speed is held, and whether the row is in the factor: it is if that is so, or it has drag.
 */
CK_INLINE bool ck_is_held(unsigned state) {
    return state & CK_CAPPED ? state & CK_RIGID_ROW : state & (CK_RIGID_ROW | CK_AT_LIMIT | CK_HOLDING);
}
CK_INLINE bool ck_is_factored(ck_joint_rows *rows, unsigned row) {
    const unsigned state = rows->row[row];
    if (state == CK_RIGID_ROW) return true;
    if ((state & (CK_CAPPED | CK_HOLDING)) == CK_CAPPED || (state && rows->traits & CK_FROZEN)) return false;
    return ck_is_held(state) || (ck_is_set(ck_drag_of(rows, row)) &&
                                 (row != CK_ACROSS || state || rows->traits & (CK_ROD | CK_SOFT_PIN)));
}

/* A body's part in a Jacobian row. a's is subtracted. */
typedef struct {
    coef x, y;
    wide arm;
} ck_jacobian;

CK_INLINE ck_jacobian ck_jacobian_of(const ck_joint_rows *rows, unsigned row, unsigned side,
                                     const ck_motion *m) {
    if (row == CK_ANGLE)
        return (ck_jacobian){0, 0,
                             !side && rows->traits & CK_GEARED ? rows->arm[CK_ALONG][0]
                                                               : ck_wide_of_scale(m->inverse_gyration)};
    if (row == CK_ACROSS) return (ck_jacobian){-rows->y, rows->x, rows->arm[CK_ACROSS][side]};
    if (!side && rows->traits & CK_TWO_WAYS)
        return (ck_jacobian){ck_times_wide(COEF(1), rows->arm[CK_ACROSS][0]),
                             ck_times_wide(COEF(1), rows->arm[CK_ACROSS][1]), rows->arm[CK_ALONG][0]};
    return (ck_jacobian){rows->x, rows->y, rows->arm[CK_ALONG][side]};
}

/* A joint with its two bodies at hand. */
typedef struct ck_link {
    ck_joint_rows *rows;
    ck_motion *motion[2];
    ck_twist *twist[2]; /* what is being solved for */
    wide *total;        /* the impulses so far */
} ck_link;

CK_INLINE void ck_open_link(const ck_assembly *as, ck_joint_rows *rows, ck_link *link) {
    const clack_world *world = as->island->world;
    ck_joint *joint = ck_joint_of(world, rows);
    link->rows = rows;
    for (unsigned side = 0; side < 2; side++) {
        ck_motion *m = link->motion[side] = ck_joint_motion(world, joint, side);
        link->twist[side] = as->purpose <= CK_FOR_JOLT ? &m->velocity : &m->change;
    }
    /* A jolt comes before all else in a step, and an impact has no targets. */
    link->total = as->purpose == CK_FOR_JOLT     ? joint->reaction
                  : as->purpose == CK_FOR_IMPACT ? rows->target
                                                 : joint->impulse;
}

/* clack_joint_impulses.c */

wide ck_row_speed(const ck_link *link, unsigned row);

/* The speed that a unit impulse on a row gives it, were the bodies free. */
wide ck_row_inverse_mass(const ck_link *link, unsigned row);

/* Returns how much it changed a speed. */
fine ck_push_joint(const ck_link *link, unsigned row, wide impulse);

/* clack_joint_build.c */

unsigned ck_build_joints(ck_island *island, ck_purpose purpose, real time);

/* clack_joint_stiffness.c */

/* Gives a joint the drag that its load, `load` times `ratio`, needs. Returns whether that has risen by much.
 */
bool ck_stiffen(const ck_assembly *as, const ck_link *link, const wide load[2], scale ratio);

/* clack_joint_friction.c */

/* At the end of a step, while the joint's reaction is still an impulse. */
void ck_rub_hinge(const ck_assembly *as, ck_joint_rows *rows);

/* clack_joint_factor.c */

void ck_factor(const ck_assembly *as);

/* Replaces the residuals of a block by the impulses that remove them, both as wides. `entries` is the end of
 * the block's entries. Returns false if they are too small to be worth it. */
bool ck_substitute(ck_pivot *first, ck_pivot *last, const ck_factor_entry *entries);

/* clack_joint_bounds.c: limits, motors and strengths */

/* What a row that is not held would give at a speed, without its motor. */
wide ck_spring_impulse(const ck_assembly *as, const ck_link *link, unsigned row, wide speed);

/* The same for its motor, unless that is holding. */
wide ck_motor_impulse(const ck_joint_rows *rows, unsigned row);

/* Guesses the states of a joint's rows from its impulses, and brings those within their bounds. */
void ck_guess_states(const ck_assembly *as, const ck_link *link);

/* Puts into the factor the rows whose speeds ask for it. Returns whether there were any. */
bool ck_engage_rows(const ck_assembly *as, const ck_link *link);

/* Turns the impulses of rows that are at their strength to where they now should be. Returns how much that
 * changed a speed. */
fine ck_solve_slipping(const ck_assembly *as, const ck_link *link);

/* How much of a step in its impulses a row can take before it meets a bound: 1 or more if all. */
wide ck_room_to_step(const ck_assembly *as, const ck_link *link, unsigned row,
                     const wide step[CK_JOINT_ROWS]);

/* Takes a row that has met its bound out of the factor. Returns the step that ends on the bound. */
wide ck_release_row(const ck_assembly *as, const ck_link *link, unsigned row, wide step, wide taken);

/* clack_joint_solver.c */

void ck_warm_start_joints(ck_island *island);
bool ck_solve_joints(ck_island *island, ck_purpose purpose, unsigned pass);

#endif
