#include "../contacts/clack_contacts.h"
#include "../solver/clack_solver.h"

/* Shorter steps than this would leave the fixed formats too few bits for a move. */
#define MIN_STEP REAL(1.0 / 2048)

/* Charges the time since `start` to a stage, and returns the time now. */
static uint32_t lap(clack_world *world, int stage, uint32_t start) {
    if (!world->clock) return 0;
    const uint32_t now = world->clock(world->context);
    world->time[stage] += now - start;
    return now;
}

static void run_stages(clack_world *world) {
    uint32_t time = world->clock ? world->clock(world->context) : 0;
    for (int stage = 0; world->clock && stage < CLACK_STAGE_COUNT; stage++) world->time[stage] = 0;

    ck_sleep_islands(world);
    time = lap(world, CLACK_STAGE_SLEEP, time);

    if (world->apply_fields) world->apply_fields(world, 1);
    const unsigned in_fields = world->awake_count;
    ck_predict_moves(world);
    ck_update_pending(world);
    ck_collide(world);
    time = lap(world, CLACK_STAGE_COLLIDE, time);

    if (world->first_impact != CK_NONE) ck_resolve_impacts(world);
    time = lap(world, CLACK_STAGE_SWEEP, time);

    if (world->apply_fields && in_fields)
        world->apply_fields(world, in_fields + 1); /* on what has woken since */
    const bool any_at_risk = world->awake_count && ck_solve_islands(world);
    time = lap(world, CLACK_STAGE_SOLVE, time);

    if (any_at_risk) ck_backstop(world);
    time = lap(world, CLACK_STAGE_SWEEP, time);

    ck_move_bodies(world);
    lap(world, CLACK_STAGE_MOVE, time);
}

clack_status clack_step(clack_world *world, clack_real dt) {
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_size(dt, CLACK_REAL_MAX);
    if (!status && dt == 0) status = CLACK_ZERO_STEP;
    if (status) return ck_report(world, status, "clack_step");

    world->losses = dt > CLACK_MAX_STEP ? CLACK_STEP_CLAMPED : CLACK_OK;
    world->pairs = world->solves = world->sweeps = 0;
    world->collided_count = world->now = 0;
    dt = ck_min(world->saved_time + ck_min(dt, CLACK_MAX_STEP), CLACK_MAX_STEP);
    world->saved_time = dt < MIN_STEP ? dt : 0;
    if (dt < MIN_STEP)
        return world->flags & CLACK_WORLD_KEEP_FORCES ? CLACK_OK : clack_world_clear_forces(world);
    ck_start_timing(world, dt);

    world->locked = true;
    run_stages(world);
    world->locked = false;
    return ck_report(world, world->losses, "clack_step");
}
