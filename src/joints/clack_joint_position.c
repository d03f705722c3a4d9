/* The joints' part in the position pass. */
#include "clack_assembly.h"

/* Scales the changes down until no body turns too far for the joints' rows. */
static void limit_turns(const ck_island *island) {
    const clack_world *world = island->world;
    scale most = CK_MOST_CORRECTION_TURN;
    CK_FOR_EACH_GATHERED(m, island->first) {
        const scale turn = ck_scale_mul(ck_scale_mul(ck_scale_of_fine(m->change.u), m->inverse_gyration),
                                        world->timing.to_length);
        if (ck_scale_less(most, turn)) most = turn;
    }
    const scale factor = ck_scale_div(CK_MOST_CORRECTION_TURN, most);
    CK_FOR_EACH_GATHERED(m, island->first) {
        if (most != CK_MOST_CORRECTION_TURN) m->change = ck_twist_times(m->change, factor);
        m->change = ck_hold_twist(&m->change, FINE(8));
        m->last_pass = ck_is_nonzero(&m->change);
    }
}

static bool has_moved_far(const ck_assembly *as) {
    const clack_world *world = as->island->world;
    for (const ck_joint_rows *rows = as->first; rows != as->end; rows++)
        for (unsigned side = 0; side < 2; side++)
            if (ck_is_far(world, rows, side, ck_joint_motion(world, rows, side)->change)) return true;
    return false;
}

/* After a solve for positions or pushes. */
static bool may_be_open(ck_island *island, ck_purpose purpose) {
    unsigned any = 0;
    CK_FOR_EACH_ASSEMBLY(as, island, purpose) {
        uint16_t *state = &as.head->state;
        if (purpose == CK_FOR_PUSHES && !(*state & CK_OPEN) && has_moved_far(&as)) *state |= CK_OPEN;
        if (purpose == CK_FOR_POSITIONS && (*state & (CK_OPEN | CK_INEXACT)) == CK_OPEN &&
            !has_moved_far(&as))
            *state &= (uint16_t)~CK_OPEN;
        any |= *state;
    }
    return any & CK_OPEN;
}

/* Twice the kinetic energy that the changes of the joined bodies would have as velocities. */
static wide size_of_changes(const ck_island *island) {
    const clack_world *world = island->world;
    wide size = 0;
    CK_FOR_EACH_GATHERED(m, island->first)
        if (m->flags & CK_ASSEMBLED && ck_is_nonzero(&m->change))
            size = ck_wide_add(size, ck_mass_product(m, &m->change, &m->change));
    return size;
}

/* A push on a light limb is mostly undone by its joints. What they leave is scaled up to do the whole push's
 * work, or the two would take turns for ever. */
void ck_answer_pushes(ck_island *island) {
    const clack_world *world = island->world;
    const wide before = size_of_changes(island);
    if (before == 0) return;
    ck_build_joints(island, CK_FOR_PUSHES, REAL(1));
    ck_solve_joints(island, CK_FOR_PUSHES, 0);
    const scale gain = island->unanswered
                           ? SCALE(1)
                           : ck_wide_size(ck_clamp(ck_wide_div(before, size_of_changes(island)), WIDE(1),
                                                   CK_MOST_PUSH_GAIN));
    CK_FOR_EACH_GATHERED(m, island->first)
        if (m->flags & CK_ASSEMBLED) m->change = ck_twist_times(m->change, gain);
    limit_turns(island);
    island->joints_open = may_be_open(island, CK_FOR_PUSHES);
}

/* One Levenberg-Marquardt step, from rows that are built. Joints that are taut or contradict each other ask
 * for wild moves, so a step is kept only if it narrows the gaps. Returns whether another may help. */
static bool correct_joints(ck_island *island) {
    const clack_world *world = island->world;
    const real error = ck_saturating_add(island->length_error, island->angle_error);
    for (int retries = 0;; retries++) {
        ck_solve_joints(island, CK_FOR_POSITIONS, 0);
        limit_turns(island);
        if (!retries) may_be_open(island, CK_FOR_POSITIONS);
        const bool open = ck_build_joints(island, CK_FOR_POSITIONS, REAL(1));
        if (!open || island->length_error < error) {
            ck_commit_changes(island);
            return open;
        }
        CK_FOR_EACH_GATHERED(m, island->first) {
            m->change = CK_STILL;
            m->last_pass = 0;
        }
        if (retries == CK_POSITION_RETRIES) return false;
        island->softness = ck_multiple(CK_FIRST_RETRY_SOFTNESS, 1 << 4 * retries);
        island->retrying = true;
        ck_build_joints(island, CK_FOR_POSITIONS, REAL(1));
    }
}

bool ck_close_joints(ck_island *island, bool moved) {
    const bool open = !moved || ck_build_joints(island, CK_FOR_POSITIONS, REAL(1));
    island->joints_open = open && correct_joints(island);
    /* Joints that are left a slop apart, on average, were not solved well enough. */
    island->torn = island->length_error > ck_multiple(island->world->slop, island->joint_count);
    return open;
}
