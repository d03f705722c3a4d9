/* Sequential impulses over sub-steps. */
#ifndef CLACK_SOLVER_H
#define CLACK_SOLVER_H

#include "../state/clack_state.h"

/* A motion's `nudged`: the first pass of a sub-step, which is even and so runs forward; and before the
 * sub-steps, a bit for one that has been pushed out of an overlap. */
enum { CK_FIRST_PASS = 2, CK_PUSHED = 1 };

/* A body's contacts are measured again once it has moved by half a slop, which its `drift` counts as this. */
enum { CK_DRIFT_LIMIT = 1 << 15 };

/* The step reaches joints only through these, which the first joint puts in the world. */
typedef struct clack_joint_stages_ {
    void (*prepare)(clack_world *world, bool first_substep);
    /* As ck_solve_contacts. */
    uint32_t (*solve)(clack_world *world, unsigned pass, bool *nudged);
    uint32_t (*relax)(clack_world *world); /* takes out the speed that closing the gaps put in */
    bool (*finish)(clack_world *world);    /* returns whether any is under strain */
    /* The impulse at a joint's stop. If it has one, *speed is that of its row when the bodies move as a and
     * b. */
    fine (*stop_load)(const ck_joint *joint, const ck_twist *a, const ck_twist *b, fine *speed);
    void (*destroy_with_body)(clack_world *world, ck_body *body);
    clack_status (*shift_origin)(clack_world *world, vec2 origin);
} ck_joint_stages;

/* The speed at which a contact's point is opening. */
CK_INLINE fine ck_point_speed(const ck_contact *contact, int i, const ck_twist *a, const ck_twist *b) {
    return ck_add(ck_dot_coefs(ck_sub(b->x, a->x), contact->normal_x, ck_sub(b->y, a->y), contact->normal_y),
                  ck_dot_coefs(b->u, contact->point[i].b, a->u, -contact->point[i].a));
}

/* Impulses are kept for a sub-step of some length. This turns them into those for the present one. */
scale ck_span_ratio(const clack_world *world, unsigned span);

/* clack_contact_solver.c */

/* Puts into each body's `move` what takes it part of the way out of its overlaps. */
void ck_push_apart(clack_world *world);

void ck_warm_start_contacts(clack_world *world);

/* Solves the listed contacts that have a body whose `nudged` is at least `pass`, and raises it past that on
 * the bodies that it changes much. Returns how many it solved, and sets *nudged if it raised any. */
uint32_t ck_solve_contacts(clack_world *world, unsigned pass, bool *nudged);

/* Adds a contact's impulses to `a` and `b`, and leaves it with none. */
void ck_unload_contact(ck_contact *c, ck_twist *a, ck_twist *b);

/* Advances the gaps of the contacts that will not be measured again, and empties the list. */
void ck_finish_contacts(clack_world *world);

/* clack_curb.c */

/* After the first sub-step: halves, or ends, each bounce that has added energy. Returns whether any had. */
bool ck_curb_bounces(clack_world *world, bool wholly);

/* After the first sub-step: ends the bounces in a jam, and takes the jam's impulses out of the warm start. */
void ck_end_blows(clack_world *world);

/* clack_effort.c */

/* Asks for the greater number of sub-steps. */
void ck_strain(clack_world *world);

/* Whether two dynamic bodies differ in mass by over 32 times. */
CK_INLINE bool ck_is_uneven(const ck_motion *a, const ck_motion *b) {
    const int32_t apart = ck_scale_log2(a->mass) - ck_scale_log2(b->mass);
    return (apart > 5 * 256 || apart < -5 * 256) && a->flags & b->flags & CK_DYNAMIC;
}

/* The impulse that alone would move a body so many of its radii of gyration in a step. */
fine ck_load_of(const clack_world *world, const ck_motion *motion, scale radii);

/* Sets this step's sub-steps, and returns the solves that each may start passes for. *capped tells whether
 * the work limit lowered that. */
uint32_t ck_plan_effort(clack_world *world, bool *capped);

/* Whether the work limit has room to solve the first sub-step again, and then the rest. */
bool ck_can_afford_repeat(const clack_world *world, uint32_t budget);

void ck_judge_strain(clack_world *world, bool by_joints);

/* clack_timing.c */

/* Sets the unit of length, and the tolerances that follow from it. */
void ck_set_units(clack_world *world, real units_per_meter);

/* Finds the factors for a time step and a number of sub-steps. */
void ck_set_timing(clack_world *world, real dt, unsigned substeps);

/* clack_integrate.c: the bodies' side of the solver, in the order of use. */

void ck_apply_forces(clack_world *world);

/* Turns what ck_push_apart found into the start of each move. */
void ck_start_moves(clack_world *world);

/* Ends one sub-step, and starts the next. */
void ck_integrate(clack_world *world);

/* Ends the last, and judges each move. Returns whether any is fast. */
bool ck_finish_moves(clack_world *world);

void ck_limit_speeds(clack_world *world);

/* Carries out the moves. */
void ck_move_bodies(clack_world *world);

/* Jointed bodies are turned as the sub-steps go. This takes them as far as their moves so far, or back. */
void ck_turn_jointed(clack_world *world, bool back);

/* clack_solver.c */

/* Finds every awake body's new velocity and its move. Returns whether any must be swept. */
bool ck_solve(clack_world *world);

#endif
