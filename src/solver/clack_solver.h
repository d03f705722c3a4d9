/* The solver: impacts, and then sequential impulses on each island. docs/solver.md describes it. */
#ifndef CLACK_SOLVER_H
#define CLACK_SOLVER_H

#include "../state/clack_state.h"
#include "clack_tuning.h"

/* Dynamic bodies that are solved together, with their constraints. */
typedef struct ck_island {
    clack_world *world;
    ck_motion *first, *last;
    uint16_t first_contact, last_contact;
    uint16_t body_count, contact_count, joint_count;
    uint16_t span; /* of a sub-step */
    uint8_t substeps, substep;
    uint8_t round;     /* of the position pass */
    uint8_t policy;    /* the greatest of its bodies'; at the end of the step, what they all get */
    bool unsteady;     /* its bodies' impulses are for sub-steps of different lengths */
    bool unusual;      /* a contact needs ck_start_gaps */
    bool struck;       /* an impact has changed a body's path */
    bool uneven;       /* the heavy touches the light */
    bool restless;     /* something other than speed keeps it from sleep */
    bool overlaps;     /* a contact needs the position pass */
    bool joints_open;  /* a joint may */
    bool unanswered;   /* its joints have left a push for the next position solve */
    bool retrying;     /* the position pass has taken a solve back, so any joint may */
    bool torn;         /* the position pass has left its joints far apart */
    bool capped;       /* the work limit has lowered its budget */
    wide support_work; /* in an impact: the impulses of its supports, times their speeds before it */
    real length_error, angle_error; /* in the position pass: the sums of the joints' gaps, in units */
    precise softness;               /* and what is added to the unit diagonal of their matrix */
    scale per_substep;
    uint32_t budget; /* solves in a sub-step, after which no pass begins */
} ck_island;

/* The first pass of a sub-step, which is even and so runs forward. */
enum { CK_FIRST_PASS = 2 };

/* What the joints' rows are built for. */
typedef enum {
    CK_FOR_SUBSTEP,   /* velocities, with springs and a warm start */
    CK_FOR_JOLT,      /* velocities, at once */
    CK_FOR_IMPACT,    /* a `change` of velocity */
    CK_FOR_POSITIONS, /* a `change` of move */
    CK_FOR_PUSHES     /* the same, which opens no gap and closes none */
} ck_purpose;

/* The step reaches joints only through these, which the first joint puts in the world. */
typedef struct clack_joint_stages_ {
    /* Solves the assemblies that have a body that is CK_JOLTED. */
    void (*jolt)(clack_world *world);

    /* Adds a body's assembly to an island, with its bodies. */
    void (*assemble)(ck_island *island, ck_motion *motion);

    /* Builds the rows of the island's joints, for this fraction of the way through the step. Returns
     * the sub-steps that they need; for positions, whether any has a gap. */
    unsigned (*build_rows)(ck_island *island, ck_purpose purpose, real time);

    void (*warm_start)(ck_island *island);

    /* Solves each assembly that has a body whose `last_pass` is past `pass`, and raises that on the bodies
     * that it changes much. With 0 it solves all, and raises none. Returns whether another pass would help.
     */
    bool (*solve)(ck_island *island, ck_purpose purpose, unsigned pass);

    /* Adds the impulses that were found, times `gain`, to the reactions. */
    void (*tally)(ck_island *island, ck_purpose purpose, wide gain);

    /* In the position pass, has the joints follow the changes that contacts have made. */
    void (*answer_pushes)(ck_island *island);

    /* And narrows their gaps. `moved` is whether their rows are out of date. Returns whether any was open. */
    bool (*close)(ck_island *island, bool moved);

    /* The impulses that an impact has found, times the speeds that their rows had before it. */
    wide (*work_of_impact)(ck_island *island);

    /* Takes the joints off the island. At the end of its step, it also breaks those that are overloaded. */
    void (*release)(ck_island *island, bool ends_step);

    void (*destroy_with_body)(clack_world *world, ck_body *body);
    clack_status (*shift_origin)(clack_world *world, vec2 origin);
} ck_joint_stages;

/* An island's list of contacts is walked in both directions with one link: the exclusive or of a contact's
 * two neighbours. */
typedef struct {
    unsigned before, at;
} ck_list_walk;

CK_INLINE ck_list_walk ck_walk_list(const ck_island *island, bool backward) {
    return (ck_list_walk){CK_NONE, backward ? island->last_contact : island->first_contact};
}

CK_INLINE ck_contact *ck_next_listed(ck_contact *contacts, ck_list_walk *walk) {
    ck_contact *contact = &contacts[walk->at];
    *walk = (ck_list_walk){walk->at, contact->next_listed ^ walk->before};
    return contact;
}

CK_INLINE void ck_join_island(ck_island *island, ck_motion *motion) {
    if ((motion->flags & (CK_DYNAMIC | CK_GATHERED)) != CK_DYNAMIC) return;
    CLACK_ASSERT(ck_is_awake_motion(island->world, (unsigned)(motion - island->world->motions)));
    ck_gather(island->world, &island->last, motion);
    island->body_count++;
}

CK_INLINE void ck_start_island(ck_island *island, clack_world *world, ck_motion *first) {
    ck_clear_words(island, sizeof *island);
    island->world = world;
    island->first = island->last = first;
    island->first_contact = island->last_contact = CK_NONE;
    island->span = world->timing.span;
    island->substeps = 1;
    island->per_substep = SCALE(1);
    ck_join_island(island, first);
}

/* The root stays the root for as long as it can, so that the order of solving is steady. Where islands have
 * met, or one has none, it is the lowest body. */
CK_INLINE bool ck_is_better_root(const clack_world *world, const ck_motion *m, const ck_motion *best) {
    if ((m->flags ^ best->flags) & CK_ROOT) return m->flags & CK_ROOT;
    const int order =
        ck_compare_points(world->bodies[m->body].frame.position, world->bodies[best->body].frame.position);
    return order ? order < 0 : m->body < best->body;
}

CK_INLINE void ck_assemble(ck_island *island, ck_motion *motion) {
    if (island->world->bodies[motion->body].first_joint != CK_NONE && !(motion->flags & CK_ASSEMBLED))
        island->world->joint_stages->assemble(island, motion);
}

/* Twice the kinetic energy of a body at a velocity; with two, their product in the same measure. */
CK_INLINE wide ck_mass_product(const ck_motion *m, const ck_twist *p, const ck_twist *q) {
    return ck_wide_by(ck_wide_of_products(p, q), m->mass);
}

/* How a pair is heading. */
typedef struct {
    vec2 closing; /* a's speed less b's */
    fine swing;   /* what their turning may add */
    real travel;  /* at least how far their surfaces move on each other in the step */
} ck_relative_motion;

CK_INLINE ck_relative_motion ck_relate(const clack_world *world, const ck_motion *a, const ck_motion *b) {
    const ck_twist of_a = ck_heading(world, a), of_b = ck_heading(world, b);
    const vec2 closing = {of_a.x - of_b.x, of_a.y - of_b.y};
    const fine swing = ck_swing_of(a, of_a.u) + ck_swing_of(b, of_b.u);
    return (ck_relative_motion){
        closing, swing,
        ck_min(ck_fine_to_real(ck_rough_length(closing) + swing, world->timing.to_length),
               2 * CLACK_MAX_EXTENT)};
}

/* The position pass pushes to half a slop. It starts at a whole one, so that a resting pile is seldom pushed.
 */
CK_INLINE fine ck_most_depth(const clack_world *world) { return world->timing.slop; }

CK_INLINE bool ck_is_uneven(const ck_motion *a, const ck_motion *b) {
    const int32_t apart = ck_scale_log2(a->mass) - ck_scale_log2(b->mass);
    return (apart > CK_UNEVEN_MASS_LOG2 * 256 || apart < -CK_UNEVEN_MASS_LOG2 * 256) &&
           a->flags & b->flags & CK_DYNAMIC;
}

/* clack_timing.c */

/* Sets the unit of length, and the tolerances that follow from it. */
void ck_set_units(clack_world *world, real units_per_meter);

/* Finds the factors for a time step. The second also has the awake bodies look ahead anew. */
void ck_set_timing(clack_world *world, real dt);
void ck_change_timing(clack_world *world, real dt);

/* At the start of a step: changes the timing if dt is new, and follows the usual length of a step. */
void ck_start_timing(clack_world *world, real dt);

/* clack_move.c */

/* Damps the awake bodies, and makes their headings and boxes fit for collision. */
void ck_predict_moves(clack_world *world);

/* Holds a velocity within range, and reports if it was not. */
void ck_saturate(clack_world *world, ck_twist *v);
CK_INLINE void ck_keep_in_range(clack_world *world, ck_twist *v) {
    if (ck_is_large(v->x, v->y, v->u)) ck_saturate(world, v);
}

/* The same, and then to the body's own top speed. */
void ck_keep_to_top_speed(ck_motion *m);
CK_INLINE void ck_limit_speed(clack_world *world, ck_motion *m) {
    ck_keep_in_range(world, &m->velocity);
    if (m->top_speed) ck_keep_to_top_speed(m);
}

/* Counts a finished move toward measuring contacts again, the backstop and sleep. */
void ck_judge_move(clack_world *world, ck_motion *m);

CK_INLINE uint32_t ck_turn_of(const clack_world *world, const ck_motion *m, fine u) {
    return u != 0 ? ck_fine_to_turn(u, ck_scale_mul(world->timing.to_length, m->inverse_gyration)) : 0;
}

void ck_move_bodies(clack_world *world);

/* clack_impact.c */

/* Whether a pair passes through too much of either body in a step for the passes to be trusted with it. */
bool ck_is_fast(const clack_world *world, const ck_motion *a, const ck_motion *b);

/* When a contact's next impact is, from `now` on, or CK_STEP_END if it has none. */
unsigned ck_time_of_impact(const clack_world *world, const ck_contact *contact);

/* How fast a contact's points close now; the slowest of all speeds for one that is not in touch. */
void ck_approach_speeds(const clack_world *world, const ck_contact *contact, fine speeds[2]);

/* Whether any point touches, or will in the rest of the step; and how fast each then closes. */
bool ck_closes_in_step(const clack_world *world, const ck_contact *contact, fine approach[2]);

/* By how much an impact is to raise the speed of each point. */
void ck_wanted_rises(const clack_world *world, const ck_contact *contact, const fine approach[2], fine kick,
                     fine rise[2]);

/* Gives a contact its impact now. Leaves in `struck` the bodies that it may have reached, for the caller to
 * ungather; those whose path it changed much are CK_DEFLECTED. */
void ck_apply_impact(clack_world *world, ck_contact *contact, fine kick, ck_island *struck);

/* clack_islands.c */

/* Finds every awake body's new velocity and its move. Returns whether any needs the backstop. */
bool ck_solve_islands(clack_world *world);

/* clack_policy.c */

/* Sets an island's sub-steps, with at least `least` where it has the choice, and its iteration budget.
 * `left` is the constraints that the step has yet to solve, the island's own included. */
void ck_plan_island(ck_island *island, unsigned least, uint32_t left);

/* Looks at the loads that the step found, and sets the `policy` for the bodies to remember. */
void ck_judge_loads(ck_island *island);

/* clack_warm_start.c */

scale ck_mass_of_island(const ck_island *island);

/* From the impulses of a body's last sub-step to those of the island's present one. */
scale ck_span_ratio(const ck_island *island, const ck_motion *motion);

/* Applies the forces and the last sub-step's impulses. Each body's `change` is left as its velocity before
 * those impulses. Returns whether they changed any by enough to need the guard. */
bool ck_warm_start(ck_island *island);
void ck_guard_warm_start(ck_island *island);

CK_INLINE ck_twist ck_change_since(const ck_motion *m) {
    return (ck_twist){ck_sub(m->velocity.x, m->change.x), ck_sub(m->velocity.y, m->change.y),
                      ck_sub(m->velocity.u, m->change.u)};
}

/* clack_contact_solver.c */

/* Adds `sign` times the contacts' impulses to their bodies' velocities. */
void ck_apply_contacts(const ck_island *island, int sign);

/* Solves the contacts that have a body whose `last_pass` is at least `pass`, and raises that on the bodies
 * that it changes much. Returns how many it solved, and sets *unsettled if it raised any. */
uint32_t ck_solve_contacts(const ck_island *island, unsigned pass, bool *unsettled);

/* clack_position.c */

/* Makes the gaps those that the sub-steps must keep: with the impacts' moves in them, and without the part of
 * an old overlap that is left for later steps. */
void ck_start_gaps(ck_island *island);

/* Adds a sub-step at the present velocities to the moves and the gaps. The last also notes which bodies are
 * supported, and clears the contacts' marks and the bodies' changes. */
void ck_advance_substep(ck_island *island);

/* Adds the changes of the bodies whose `last_pass` is not 0 to their moves, and to the gaps. */
void ck_commit_changes(const ck_island *island);

/* Undoes overlaps and joints' gaps by changing the moves, and no velocity. */
void ck_correct_positions(ck_island *island);

#endif
