/* An assembly is the joints that are linked through dynamic bodies. Its rows are solved together, directly.
 *
 * Each of its joints brings one clack_joint_scratch_. The assembly's run of them holds a head, its joints'
 * rows, the pivots of those that are in the factor, and from the far end backward the factor's entries. So
 * the room for a factor follows from its own joints, and never from spare capacity. */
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
    CK_HINGED = 2,     /* its straight rows are a pin, whose load may need geometric stiffness */
    CK_ROD = 4,        /* the same for a length */
    CK_TWO_WAYS = 8,   /* a's direction is not b's, and stands in place of the arms across */
    CK_GEARED = 0x10,  /* a's part in the angle stands in place of its arm along */
    CK_FROZEN = 0x20,  /* rows with bounds keep their impulses for this solve */
    CK_SOFT_PIN = 0x40 /* its straight rows share a spring */
};

/* An assembly's state. */
enum {
    CK_FACTORED = 1,
    CK_INEXACT = 2,    /* the factor is cut into blocks, or ill-conditioned */
    CK_UNSETTLED = 4,  /* and so the last solve is worth refining */
    CK_CUT = 8,        /* it is the first of those */
    CK_BOUNDED = 0x10, /* a row has a limit or a motor */
    CK_SLIPS = 0x20,   /* a row has a strength */
    CK_POWERED = 0x40, /* a row has a motor, a strength or a spring */
    CK_SOLVED = 0x80,  /* at least once since it was built */
    CK_OPEN = 0x100    /* a joint may need the position pass */
};

typedef struct CK_MAY_ALIAS ck_assembly_head {
    uint16_t joint_count, state;
} ck_assembly_head;

/* Speeds are in metres per tick and impulses in kilograms times that. For the angle, both have a factor of
 * one unit of length too. */
typedef struct CK_MAY_ALIAS ck_joint_rows {
    uint16_t joint, motion[2];
    uint8_t factored, redundant; /* a bit for each row */
    uint8_t row[CK_JOINT_ROWS];
    uint8_t traits;
    int8_t shift[CK_JOINT_ROWS]; /* the factor scales a row by 2^-shift, which brings its diagonal near 1 */
    uint8_t below;               /* entries under its last pivot */
    short_cosine x, y;           /* the direction along */
    wide arm[2][2];              /* of the straight rows, on each body, in its radii of gyration */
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
    fine x;        /* scratch: the unknown; as a wide, before and after the substitution */
    scale inverse; /* of the diagonal entry */
} ck_pivot;

CK_INLINE unsigned ck_pivot_count(const ck_joint_rows *rows) { return 0xE994U >> 2 * rows->factored & 3; }

typedef int16_t CK_MAY_ALIAS ck_factor_entry;

typedef struct ck_assembly {
    ck_island *island;
    ck_purpose purpose;
    ck_assembly_head *head;
    ck_joint_rows *first, *end;
} ck_assembly;

CK_INLINE ck_joint *ck_joint_of(const clack_world *world, const ck_joint_rows *rows) {
    return &world->joints[rows->joint];
}
CK_INLINE ck_motion *ck_joint_motion(const clack_world *world, const ck_joint_rows *rows, unsigned side) {
    return &world->motions[rows->motion[side]];
}

CK_INLINE ck_pivot *ck_pivots_of(const ck_assembly *as) { return (ck_pivot *)as->end; }
CK_INLINE ck_factor_entry *ck_entries_end(const ck_assembly *as) {
    return (ck_factor_entry *)((clack_joint_scratch_ *)as->head + as->head->joint_count);
}

/* Steps to an island's next assembly, or with `head` NULL to its first. */
CK_INLINE bool ck_next_assembly(ck_assembly *as) {
    clack_joint_scratch_ *const scratch = as->island->world->joint_scratch;
    as->head = as->head ? (ck_assembly_head *)ck_entries_end(as) : (ck_assembly_head *)scratch;
    if (as->head == (ck_assembly_head *)(scratch + as->island->joint_count)) return false;
    as->first = (ck_joint_rows *)(as->head + 1);
    as->end = as->first + as->head->joint_count;
    return true;
}

#define CK_FOR_EACH_ASSEMBLY(as, island, purpose)                                                            \
    for (ck_assembly as = {island, purpose, NULL, NULL, NULL}; ck_next_assembly(&(as));)

/* Whether a contact has changed one of its bodies much, in this pass. */
CK_INLINE bool ck_is_disturbed(const ck_assembly *as, unsigned pass) {
    const clack_world *world = as->island->world;
    for (const ck_joint_rows *rows = as->first; rows != as->end; rows++)
        if (ck_joint_motion(world, rows, 0)->last_pass > pass ||
            ck_joint_motion(world, rows, 1)->last_pass > pass)
            return true;
    return false;
}

CK_INLINE void ck_drop_factor(const ck_assembly *as) { as->head->state &= (uint16_t)~CK_FACTORED; }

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

/* A body's part in the Jacobians is a direction and an arm for each row. a's are subtracted. */
typedef struct {
    cosine x, y;
} ck_axis;

CK_INLINE ck_axis ck_axis_of(const ck_joint_rows *rows, unsigned side) {
    if (side || !(rows->traits & CK_TWO_WAYS)) return (ck_axis){rows->x, rows->y};
    return (ck_axis){ck_times_wide(COSINE(1), rows->arm[CK_ACROSS][0]),
                     ck_times_wide(COSINE(1), rows->arm[CK_ACROSS][1])};
}

CK_INLINE wide ck_arm_of(const ck_joint_rows *rows, unsigned row, unsigned side, const ck_motion *m) {
    if (row != CK_ANGLE) return rows->arm[row][side];
    return !side && rows->traits & CK_GEARED ? rows->arm[CK_ALONG][0] : ck_wide_of_scale(m->inverse_gyration);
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
    ck_motion *a = ck_joint_motion(world, rows, 0), *b = ck_joint_motion(world, rows, 1);
    link->rows = rows;
    link->motion[0] = a;
    link->motion[1] = b;
    link->twist[0] = as->purpose <= CK_FOR_JOLT ? &a->velocity : &a->change;
    link->twist[1] = as->purpose <= CK_FOR_JOLT ? &b->velocity : &b->change;
    /* A jolt comes before all else in a step, and an impact has no targets. */
    link->total = as->purpose == CK_FOR_SUBSTEP ? joint->impulse
                  : as->purpose == CK_FOR_JOLT  ? joint->reaction
                                                : rows->target;
}

/* The dynamic body, or b if both are. */
CK_INLINE ck_motion *ck_moving_side(const ck_link *link) {
    return link->motion[1]->flags & CK_DYNAMIC ? link->motion[1] : link->motion[0];
}

/* The least power of two above both arms of a body's straight rows. */
CK_INLINE int ck_arm_log2(const ck_joint_rows *rows, unsigned side) {
    return ck_greater_log2(rows->arm[CK_ALONG][side], rows->arm[CK_ACROSS][side]);
}

/* Whether a change in a body's move takes its anchor so far that the rows, which are straight lines, no
 * longer follow it. */
CK_INLINE bool ck_is_far(const clack_world *world, const ck_joint_rows *rows, unsigned side,
                         ck_twist change) {
    const fine swing =
        ck_times_wide(ck_abs(change.u), ck_larger(rows->arm[CK_ALONG][side], rows->arm[CK_ACROSS][side]));
    return ck_magnitude(ck_add(ck_add(ck_abs(change.x), ck_abs(change.y)), swing)) >
           ck_magnitude(ck_multiple(world->timing.slop, CK_STRAIGHT_SLOPS));
}

/* clack_joint_impulses.c */

fine ck_two_way_speed(const ck_link *link);

CK_INLINE fine ck_straight_speed(const ck_link *link, unsigned row) {
    const ck_joint_rows *rows = link->rows;
    const ck_twist *a = link->twist[0], *b = link->twist[1];
    const fine dx = ck_sub(b->x, a->x), dy = ck_sub(b->y, a->y);
    const fine centers = row == CK_ACROSS             ? ck_dot_cosines(dy, rows->x, dx, -rows->y)
                         : rows->traits & CK_TWO_WAYS ? ck_two_way_speed(link)
                                                      : ck_dot_cosines(dx, rows->x, dy, rows->y);
    return ck_add(centers,
                  ck_sub(ck_times_wide(b->u, rows->arm[row][1]), ck_times_wide(a->u, rows->arm[row][0])));
}

CK_INLINE wide ck_speed_of_row(const ck_link *link, unsigned row) {
    if (row != CK_ANGLE) return ck_wide(ck_straight_speed(link, row));
    return ck_wide_of_dot(link->twist[1]->u, ck_arm_of(link->rows, row, 1, link->motion[1]),
                          link->twist[0]->u, -ck_arm_of(link->rows, row, 0, link->motion[0]));
}

/* The same, not inline. */
wide ck_row_speed(const ck_link *link, unsigned row);

/* The speed that a unit impulse on a row gives it, were the bodies free. */
wide ck_row_inverse_mass(const ck_link *link, unsigned row);

/* Returns whether it changed a speed by much. */
bool ck_push_joint(const ck_link *link, const wide impulses[CK_JOINT_ROWS]);

/* clack_joint_stiffness.c */

/* Gives a joint the drag that its load needs. `to_length` is from the load over a mass to the distance that
 * it would move that mass in a sub-step. Returns whether the drag has risen by much. */
bool ck_stiffen(const clack_world *world, const ck_link *link, const wide load[2], scale to_length);

/* clack_joint_friction.c */

/* At the end of a step, while the joint's reaction is still an impulse. */
void ck_rub_hinge(const ck_assembly *as, ck_joint_rows *rows);

/* clack_joint_factor.c */

void ck_factor(const ck_assembly *as);

/* A run of joints whose rows meet no later ones. */
typedef struct ck_block {
    ck_joint_rows *first, *end;
    ck_pivot *pivots, *pivots_end;
    const ck_factor_entry *entries; /* the end of its own */
} ck_block;

/* Replaces the block's residuals by the impulses that remove them, both as wides and scaled as the rows are.
 * Returns where its entries start. */
const ck_factor_entry *ck_substitute(const ck_block *block);

/* clack_joint_bounds.c: limits, motors and strengths */

/* What a row that is not held would give at a speed, without its motor. */
wide ck_spring_impulse(const ck_assembly *as, const ck_link *link, unsigned row, wide speed);

/* The same for its motor, unless that is holding. */
wide ck_motor_impulse(const ck_joint_rows *rows, unsigned row);

/* Guesses the states of a joint's rows from its impulses, and brings those within their bounds. */
void ck_guess_states(const ck_assembly *as, const ck_link *link);

/* Puts into the factor the rows whose speeds ask for it. Returns whether there were any. */
bool ck_engage_rows(const ck_link *link);

/* Turns the impulses of rows that are at their strength to where they now should be. Returns whether that
 * changed a speed by much. */
bool ck_solve_slipping(const ck_assembly *as, const ck_link *link);

/* How much of a step in its impulses a row can take before it meets a bound: 1 or more if all. */
wide ck_room_to_step(const ck_assembly *as, const ck_link *link, unsigned row,
                     const wide step[CK_JOINT_ROWS]);

/* Takes a row that has met its bound out of the factor. Returns the step that ends on the bound. */
wide ck_release_row(const ck_assembly *as, const ck_link *link, unsigned row, wide step, wide taken);

/* The stages that clack_solver.h describes. */

void ck_jolt_joints(clack_world *world);
void ck_assemble_joints(ck_island *island, ck_motion *motion);
unsigned ck_build_joints(ck_island *island, ck_purpose purpose, real time);
void ck_warm_start_joints(ck_island *island);
bool ck_solve_joints(ck_island *island, ck_purpose purpose, unsigned pass);
void ck_tally_joints(ck_island *island, ck_purpose purpose, wide gain);
void ck_answer_pushes(ck_island *island);
bool ck_close_joints(ck_island *island, bool moved);
void ck_release_joints(ck_island *island, bool ends_step);

#endif
