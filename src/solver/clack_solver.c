/* Sequential impulses over sub-steps. */
#include "clack_solver.h"

enum { MAX_PASSES = 250 };

/* Passes go on while something is being nudged, up to a budget of solves. Returns whether that ran out. */
CK_INLINE bool solve_passes(clack_world *world, const ck_joint_stages *joints, uint32_t budget) {
    uint32_t solved = 0;
    bool nudged = true;
    for (unsigned pass = CK_FIRST_PASS; nudged && solved < budget && pass <= MAX_PASSES; pass++) {
        nudged = false;
        if (joints) solved += joints->solve(world, pass, &nudged);
        if (world->first_listed_contact != CK_NONE) solved += ck_solve_contacts(world, pass, &nudged);
    }
    world->solves += solved;
    return nudged;
}

CK_NOINLINE static void solve_curbed(clack_world *world, const ck_joint_stages *joints, uint32_t budget) {
    for (int wholly = 0; wholly < 2; wholly++) {
        if (!ck_can_afford_repeat(world, budget) || !ck_curb_bounces(world, wholly)) return;
        solve_passes(world, joints, budget);
    }
}

bool ck_solve(clack_world *world) {
    const ck_joint_stages *joints = world->first_listed_joint != CK_NONE ? world->joint_stages : NULL;
    bool capped;
    const uint32_t budget = ck_plan_effort(world, &capped);
    ck_apply_forces(world);
    if (world->contact_flags & CK_OVERLAPS) {
        /* Overlaps are undone by moving bodies, not by speeding them up, so that adds no energy. */
        ck_push_apart(world);
        ck_start_moves(world);
    }
    ck_warm_start_contacts(world);
    for (unsigned substep = 0; substep < world->timing.substeps; substep++) {
        if (substep == 1 && world->contact_flags & CK_BOUNCING) ck_end_blows(world);
        if (substep) ck_integrate(world);
        if (joints) joints->prepare(world, !substep);
        if (solve_passes(world, joints, budget) && capped) world->losses |= CLACK_WORK_CAPPED;
        if (!substep && world->contact_flags & CK_BOUNCING) solve_curbed(world, joints, budget);
    }
    const bool any_fast = ck_finish_moves(world);
    if (joints) {
        world->solves += joints->relax(world);
        ck_limit_speeds(world);
    }
    ck_finish_contacts(world);
    ck_judge_strain(world, joints && joints->finish(world));
    if (!any_fast || world->flags & CLACK_WORLD_NO_CONTINUOUS) return false;
    if (joints) ck_turn_jointed(world, true);
    return true;
}
