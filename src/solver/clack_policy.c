/* The sub-step policy and the iteration budget. One sub-step is enough until a load could buckle what carries
 * it, as in a tower, or the heavy leans on the light. A body remembers what its island needed. */
#include "clack_contact_rows.h"

/* A motion's `policy` is the log2 of its sub-steps, and under that the steps for which it keeps them. */
enum { HOLD_BITS = 6, HOLD_MASK = (1 << HOLD_BITS) - 1 };

static unsigned greater(unsigned a, unsigned b) { return a > b ? a : b; }

/* While the time step varies, the count varies with it and the length of a sub-step stays. Impulses that are
 * scaled up and down for every warm start would shake a stack apart. */
static unsigned usual_substeps(const ck_island *island, unsigned least) {
    const ck_timing *timing = &island->world->timing;
    if (island->world->substeps) return island->world->substeps;
    unsigned log2 = greater(island->policy >> HOLD_BITS, island->uneven ? 2 : 0);
    while (timing->usual_span > (unsigned)CK_LONG_SPAN << log2 && log2 < CK_MOST_SUBSTEPS_LOG2) log2++;
    if (timing->span == timing->usual_span) return greater(1U << log2, least);
    const unsigned count = (((unsigned)timing->span << log2) + timing->usual_span / 2) / timing->usual_span;
    return count > CK_MOST_SUBSTEPS ? CK_MOST_SUBSTEPS : greater(count, least);
}

/* A tower's many sub-steps share the least budget. Joints and uneven masses need all of it in each. */
static uint32_t usual_budget(const ck_island *island, uint32_t count) {
    const bool shared = island->substeps > 2 && !island->joint_count && !island->uneven;
    return greater(count + count / 2, shared ? 2U * CK_LEAST_BUDGET / island->substeps : CK_LEAST_BUDGET) *
           island->world->iterations;
}

/* Sub-steps go before a second pass does: a pile that is solved in only one direction falls apart. */
static void keep_to_limit(ck_island *island, uint32_t count, uint32_t left) {
    clack_world *world = island->world;
    const uint32_t room = world->work_limit > world->solves ? world->work_limit - world->solves : 0;
    const uint32_t passes = greater(room / greater(left, count), 2);
    if (passes < 2U * island->substeps || room < 2 * count) world->losses |= CLACK_WORK_CAPPED;
    if (passes < 2U * island->substeps) island->substeps = (uint8_t)(passes / 2);
    /* A pass that has begun is finished, so one may begin only if a whole one fits. */
    const uint32_t whole = passes / island->substeps - 1;
    island->capped = whole <= (island->budget - 1) / count && whole * count + 1 < island->budget;
    if (island->capped) island->budget = whole * count + 1;
}

void ck_plan_island(ck_island *island, unsigned least, uint32_t left) {
    const uint32_t count = (uint32_t)island->contact_count + island->joint_count;
    island->substeps = (uint8_t)(count ? usual_substeps(island, least) : 1);
    island->budget = usual_budget(island, count);
    if (island->world->work_limit && count) keep_to_limit(island, count, left);
    island->span = island->world->timing.span;
    island->per_substep = SCALE(1);
    if (island->substeps == 1) return;
    island->span /= island->substeps;
    island->per_substep = ck_scale_div(SCALE(1), ck_scale_of_int(island->substeps));
}

CK_NOINLINE static bool moves_with_neighbors(const clack_world *world, const ck_motion *motion) {
    for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;
         link = ck_next_contact(world, link)) {
        const ck_contact *contact = ck_linked_contact(world, link);
        const ck_twist *v = &world->motions[contact->motion[~link & 1]].velocity;
        if (!(contact->flags & CK_OFF) &&
            ck_abs(v->x - motion->velocity.x) + ck_abs(v->y - motion->velocity.y) > CK_TOGETHER)
            return false;
    }
    return true;
}

/* The log2 of the sub-steps for a body that is pressed between two faces, with nothing to brace it. */
static unsigned need_of(const ck_island *island, const ck_motion *motion) {
    const clack_world *world = island->world;
    fine first = 0, second = 0, rest = 0;
    for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;) {
        const ck_contact *contact = ck_linked_contact(world, link);
        link = contact->next[link & 1];
        fine load = contact->row[0].impulse;
        if (contact->flags & CK_TWO_POINTS) load += contact->row[1].impulse;
        if (load <= 0 || contact->flags & CK_IMPACTED) continue;
        if (island->uneven &&
            ck_is_uneven(ck_side_motion(world, contact, 0), ck_side_motion(world, contact, 1)))
            return CK_MOST_SUBSTEPS_LOG2;
        if (contact->flags & CK_TWO_POINTS && load > second) {
            const fine displaced = second;
            second = ck_min(first, load);
            first = ck_max(first, load);
            load = displaced;
        }
        rest = ck_saturating_add(rest, load);
    }
    if (rest >= second / 8) return 0;
    const fine weight = ck_times(ck_rough_length((vec2){world->timing.gravity_x, world->timing.gravity_y}),
                                 island->per_substep);
    const fine by_size =
        ck_real_to_fine(REAL(1), ck_scale_mul(ck_scale_mul(CK_TOWER_LOAD, motion->gyration),
                                              ck_scale_mul(island->per_substep, world->timing.to_speed)));
    fine limit = weight > 0 ? ck_min(ck_multiple(weight, CK_TOWER_WEIGHTS), by_size) : by_size;
    unsigned log2 = 0;
    for (; log2 < CK_MOST_SUBSTEPS_LOG2 && second > limit; log2++) limit = ck_multiple(limit, 2);
    return log2 && moves_with_neighbors(world, motion) ? log2 : 0;
}

CK_NOINLINE static unsigned need_of_loads(const ck_island *island) {
    const clack_world *world = island->world;
    unsigned wanted = 0;
    CK_FOR_EACH_GATHERED(m, island->first) wanted = greater(wanted, need_of(island, m));
    return wanted;
}

/* Towers fail slowly, so the loads are looked at only now and then; but in every step while the island is new
 * or has just needed its sub-steps. An impact is a great load too, and is soon over, so the sub-steps only
 * double at each look. */
void ck_judge_loads(ck_island *island) {
    const unsigned log2 = island->policy >> HOLD_BITS,
                   left = island->policy ? island->policy & HOLD_MASK : CK_HOLD_STEPS;
    const bool looks = left > CK_HOLD_STEPS - CK_LOAD_STRIDE || left % CK_LOAD_STRIDE == 0 || island->uneven;
    unsigned wanted = looks && island->contact_count > 1 ? need_of_loads(island) : 0;
    if (!island->uneven && wanted > log2) wanted = log2 + 1;
    if (island->torn) wanted = CK_MOST_SUBSTEPS_LOG2;
    if (wanted && wanted >= log2)
        island->policy = (uint8_t)(wanted << HOLD_BITS | CK_HOLD_STEPS);
    else if (left > 1)
        island->policy = (uint8_t)(log2 << HOLD_BITS | (left - 1));
    else
        island->policy = (uint8_t)((log2 ? log2 - 1 : 0) << HOLD_BITS | (CK_HOLD_STEPS - CK_LOAD_STRIDE));
}
