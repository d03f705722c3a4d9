/* How hard the solver works. Two sub-steps are enough until a load could buckle what carries it: a tall
 * tower, a taut rope, the heavy on the light. Under such a strain there are four. A load is measured by how
 * far it alone would move a body in a step, in radii of gyration, so the choice follows size and time step.
 */
#include "clack_solver.h"

#define LONG_STEP REAL(1.0 / 48) /* anything longer takes four */
#define TOWER_LOAD SCALE(0.18L)
#define TOGETHER FINE(0.2 / 64) /* bodies in a tower move alike, to within this */
enum { TOWER_WEIGHTS = 8 };

/* An impact is a great load too, so a strain must last for some steps. It is then remembered for 64. When
 * most contacts are new, or the time step has jumped, there are no good impulses to start from: that counts
 * for 16. */
enum { RISE = 8, LASTING = 32, MEMORY = 64, COLD_START = 16 };

/* Towers fail slowly, so each step looks at only one body in this many. */
enum { STRIDE = 8 };

/* A small world can afford extra passes, and one where the heavy leans on the light needs many. So does a
 * bounce, which would gain energy from what is left unsolved. These are the least solves that a sub-step may
 * have, for each iteration. */
enum { LEAST_BUDGET = 24, UNEVEN_BUDGET = 64, BOUNCE_BUDGET = 256 };

static void strain_for(clack_world *world, uint8_t steps) {
    world->strained = true;
    if (world->strain < steps) world->strain = steps;
}

void ck_strain(clack_world *world) { strain_for(world, MEMORY); }

fine ck_load_of(const clack_world *world, const ck_motion *motion, scale radii) {
    return ck_real_to_fine(REAL(1),
                           ck_scale_mul(ck_scale_mul(radii, motion->gyration),
                                        ck_scale_mul(world->timing.per_substep, world->timing.to_speed)));
}

static bool is_uneven(const clack_world *world, const uint16_t motion[2]) {
    return ck_is_uneven(&world->motions[motion[0]], &world->motions[motion[1]]);
}

CK_NOINLINE static bool moves_with_neighbors(const clack_world *world, const ck_motion *motion) {
    for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;
         link = ck_next_contact(world, link)) {
        const ck_contact *contact = ck_linked_contact(world, link);
        const ck_twist *v = &world->motions[contact->motion[~link & 1]].velocity;
        if (!(contact->flags & CK_OFF) &&
            ck_abs(v->x - motion->velocity.x) + ck_abs(v->y - motion->velocity.y) > TOGETHER)
            return false;
    }
    return true;
}

/* Whether a body bears a far heavier one, or is pressed hard between two faces with nothing to brace it. */
static bool is_strained(const clack_world *world, const ck_motion *motion) {
    fine first = 0, second = 0, rest = 0;
    for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;) {
        const ck_contact *contact = ck_linked_contact(world, link);
        link = contact->next[link & 1];
        fine load = contact->point[0].impulse;
        if (contact->flags & CK_TWO_POINTS) load += contact->point[1].impulse;
        if (load <= 0) continue;
        if (world->strained && is_uneven(world, contact->motion)) return true;
        if (contact->flags & CK_TWO_POINTS && load > second) {
            const fine displaced = second;
            second = ck_min(first, load);
            first = ck_max(first, load);
            load = displaced;
        }
        rest = ck_saturating_add(rest, load);
    }
    if (rest >= second / 8 || !(motion->flags & CK_DYNAMIC)) return false;
    const fine weight = ck_rough_length((vec2){world->timing.gravity_x, world->timing.gravity_y});
    return (second / TOWER_WEIGHTS > weight || second > ck_load_of(world, motion, TOWER_LOAD)) &&
           moves_with_neighbors(world, motion);
}

void ck_judge_strain(clack_world *world, bool by_joints) {
    bool found = by_joints;
    world->strain_phase = (uint8_t)((world->strain_phase + 1U) % STRIDE);
    for (unsigned i = world->strain_phase + 1U; i <= world->awake_count && !found; i += STRIDE)
        found = is_strained(world, &world->motions[i]);
    if (found && (world->strained || (world->strain += RISE) >= LASTING))
        ck_strain(world);
    else if (!found && world->strain && !--world->strain)
        world->strained = false;
}

CK_NOINLINE static bool any_uneven(const clack_world *world) {
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;)
        if (is_uneven(world, ck_next_listed(world->contacts, &walk)->motion)) return true;
    for (unsigned i = world->first_listed_joint; i != CK_NONE; i = world->joints[i].slot.next)
        if (is_uneven(world, world->joints[i].motion)) return true;
    return false;
}

static uint32_t usual_budget(const clack_world *world) {
    /* After a jump in the time step, the last step's impulses are a poor start. */
    const uint32_t count = world->listed_count,
                   iterations = world->iterations * (world->timing.jumped ? 4U : 1U);
    const uint32_t ordinary = count * iterations - count / 2;
    if (ordinary < BOUNCE_BUDGET * iterations && world->contact_flags & CK_BOUNCING)
        return BOUNCE_BUDGET * iterations;
    if (ordinary < UNEVEN_BUDGET * iterations && world->strained && any_uneven(world))
        return UNEVEN_BUDGET * iterations;
    return ordinary > LEAST_BUDGET * iterations ? ordinary : LEAST_BUDGET * iterations;
}

static uint32_t usual_substeps(const clack_world *world) {
    if (world->substeps) return world->substeps;
    return world->strained || world->timing.dt > LONG_STEP ? 4 : 2;
}

bool ck_can_afford_repeat(const clack_world *world, uint32_t budget) {
    const uint32_t count = world->listed_count;
    return !world->work_limit ||
           world->solves + (budget + count) * world->timing.substeps + count <= world->work_limit;
}

uint32_t ck_plan_effort(clack_world *world, bool *capped) {
    const uint32_t count = world->listed_count, limit = world->work_limit;
    if (world->timing.jumped || (world->fresh_count >= STRIDE && world->fresh_count > count / 2))
        strain_for(world, COLD_START);
    uint32_t budget = usual_budget(world), substeps = usual_substeps(world);
    *capped = limit && count && (budget + count) * substeps + count > limit;
    if (*capped) {
        /* Sub-steps go before a second pass does: a pile that is solved in only one direction falls apart. */
        const uint32_t passes =
            limit / count > 2 ? limit / count - (world->first_listed_joint != CK_NONE) : 2;
        if (passes < 2 * substeps) {
            substeps = passes / 2;
            world->losses |= CLACK_WORK_CAPPED;
        }
        /* A pass that has begun is finished, so one may begin only if a whole one fits. */
        const uint32_t allowed = (passes / substeps - 1) * count + 1;
        *capped = allowed < budget;
        if (*capped) budget = allowed;
    }
    if (substeps != world->timing.substeps) ck_set_timing(world, world->timing.dt, substeps);
    return budget;
}
