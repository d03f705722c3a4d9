/* Making a world, and its settings. */
#include "../contacts/clack_contacts.h"
#include "../solver/clack_solver.h"

enum {
    WORLD_FLAGS =
        CLACK_WORLD_NO_SLEEP | CLACK_WORLD_NO_WARM_START | CLACK_WORLD_NO_CONTINUOUS | CLACK_WORLD_KEEP_FORCES
};

static clack_status check_gravity(vec2 gravity, real units_per_meter) {
    return ck_check_vec(gravity, ck_times(units_per_meter, ck_scale_of_int(1000)));
}

static clack_status check_def(const clack_world_def *def, real units_per_meter) {
    const clack_pools *pools = &def->pools;
    if (!pools->motions_ || def->flags & ~(uint32_t)WORLD_FLAGS ||
        (def->events.capacity && !def->events.slots) || (def->tile_edits.capacity && !def->tile_edits.slots))
        return CLACK_ERR_INVALID;
    uint32_t sizes = def->events.capacity | def->tile_edits.capacity;
    for (int i = 0; i < 5; i++) sizes |= pools->capacity_[i];
    const clack_status status = ck_check_size(units_per_meter, REAL(256));
    if (status) return status;
    if (sizes > CLACK_MAX_CAPACITY || units_per_meter < REAL(1.0 / 16)) return CLACK_ERR_RANGE;
    return check_gravity(def->gravity, units_per_meter);
}

static ck_pool empty_pool(uint32_t capacity) { return (ck_pool){(uint16_t)capacity, 0, 0, CK_NONE}; }

clack_status clack_world_init(clack_world *world, const clack_world_def *def) {
    if (!def) return CLACK_ERR_INVALID;
    const real units_per_meter = def->units_per_meter == 0 ? REAL(1) : def->units_per_meter;
    const clack_status status = world ? check_def(def, units_per_meter) : CLACK_ERR_INVALID;
    if (status) {
        if (def->on_error) def->on_error(def->context, status, "clack_world_init");
        return status;
    }
    const clack_pools *pools = &def->pools;
    *world = (clack_world){0};
    world->bodies = pools->bodies_;
    world->motions = pools->motions_;
    world->shapes = pools->shapes_;
    world->contacts = pools->contacts_;
    world->joints = pools->joints_;
    world->joint_scratch = pools->joint_scratch_;
    world->found = pools->found_;
    world->tree.pairs = pools->tree_;
    world->events = def->events.slots;
    world->tile_edits = def->tile_edits.slots;
    world->body_pool = empty_pool(pools->capacity_[0]);
    world->motion_pool = empty_pool(pools->capacity_[1]);
    world->shape_pool = empty_pool(pools->capacity_[2]);
    world->contact_pool = empty_pool(pools->capacity_[3]);
    world->joint_pool = empty_pool(pools->capacity_[4]);
    world->event_pool = empty_pool(def->events.capacity);
    world->tile_edit_pool = empty_pool(def->tile_edits.capacity);
    world->first_impact = world->first_pending = CK_NONE;
    world->motions[0] = (ck_motion){0};

    world->on_error = def->on_error;
    world->context = def->context;
    world->flags = (uint8_t)def->flags;
    world->gravity = def->gravity;
    ck_set_units(world, units_per_meter);
    world->iterations = 2;
    world->restitution_mixing = CLACK_MIX_GREATEST;
    world->sleep_speed = 4096 / 20;
    world->sleep_delay = 4096 / 2;
    world->restitution_threshold = world->hit_threshold = FINE(1.0 / 64);
    ck_set_timing(world, REAL(1.0 / 60));
    return CLACK_OK;
}

/* Checks the world, then a value's own status. */
static clack_status check(const clack_world *world, clack_status value, const char *function) {
    const clack_status status = ck_check_unlocked(world);
    return ck_report(world, status ? status : value, function);
}

static clack_status check_count(int32_t count, int32_t least, int32_t most) {
    return count < 0 ? CLACK_ERR_INVALID : count < least || count > most ? CLACK_ERR_RANGE : CLACK_OK;
}

clack_status clack_world_set_gravity(clack_world *world, clack_vec2 gravity) {
    if (!world) return CLACK_ERR_INVALID;
    const clack_status status = check(world, check_gravity(gravity, world->units_per_meter), __func__);
    if (status) return status;
    world->gravity = gravity;
    ck_wake_all(world);
    ck_change_timing(world, world->timing.dt);
    return CLACK_OK;
}

clack_status clack_world_set_flags(clack_world *world, uint32_t flags, bool on) {
    const clack_status status =
        check(world, flags & ~(uint32_t)WORLD_FLAGS ? CLACK_ERR_INVALID : CLACK_OK, __func__);
    if (status) return status;
    world->flags = (uint8_t)(on ? world->flags | flags : world->flags & ~flags);
    if (on && flags & CLACK_WORLD_NO_SLEEP) ck_wake_all(world);
    return CLACK_OK;
}

clack_status clack_world_set_substeps(clack_world *world, int32_t substeps) {
    const clack_status status = check(world, check_count(substeps, 0, CK_MOST_SUBSTEPS), __func__);
    if (!status) world->substeps = (uint8_t)substeps;
    return status;
}

clack_status clack_world_set_iterations(clack_world *world, int32_t iterations) {
    const clack_status status = check(world, check_count(iterations, 1, 64), __func__);
    if (!status) world->iterations = (uint8_t)iterations;
    return status;
}

clack_status clack_world_set_work_limit(clack_world *world, int32_t solves) {
    const clack_status status = check(world, check_count(solves, 0, INT32_MAX), __func__);
    if (!status) world->work_limit = (uint32_t)solves;
    return status;
}

clack_status clack_world_set_sleep(clack_world *world, clack_real speed, clack_real delay) {
    const clack_status status = ck_check_unlocked(world);
    return CK_REPORT(status ? status
                            : ck_pack_sleep(world, speed, delay, &world->sleep_speed, &world->sleep_delay));
}

static clack_status set_threshold(clack_world *world, real speed, bool for_hits, const char *function) {
    const clack_status status = check(world, ck_check_size(speed, CLACK_REAL_MAX), function);
    if (status) return status;
    *(for_hits ? &world->hit_threshold : &world->restitution_threshold) =
        ck_speed_in(speed, world->units_per_meter);
    return CLACK_OK;
}

clack_status clack_world_set_restitution_threshold(clack_world *world, clack_real speed) {
    return set_threshold(world, speed, false, __func__);
}

clack_status clack_world_set_hit_threshold(clack_world *world, clack_real speed) {
    return set_threshold(world, speed, true, __func__);
}

clack_status clack_world_set_clock(clack_world *world, clack_clock_fn *clock) {
    const clack_status status = check(world, CLACK_OK, __func__);
    if (status) return status;
    world->clock = clock;
    for (int i = 0; i < CLACK_STAGE_COUNT; i++) world->time[i] = 0;
    return CLACK_OK;
}

clack_status clack_world_set_pair_filter(clack_world *world, clack_pair_filter_fn *filter) {
    const clack_status status = check(world, CLACK_OK, __func__);
    if (!status) world->filter = filter;
    return status;
}

static void mix_again(clack_world *world) {
    for (unsigned i = 0; i < world->contact_pool.peak; i++)
        if (world->contacts[i].flags) world->contacts[i].flags |= CK_RECHECK;
}

clack_status clack_world_set_mixing(clack_world *world, int32_t friction, int32_t restitution) {
    const bool known =
        (uint32_t)friction <= CLACK_MIX_GREATEST && (uint32_t)restitution <= CLACK_MIX_GREATEST;
    const clack_status status = check(world, known ? CLACK_OK : CLACK_ERR_INVALID, __func__);
    if (status) return status;
    world->friction_mixing = (uint8_t)friction;
    world->restitution_mixing = (uint8_t)restitution;
    mix_again(world);
    ck_wake_all(world);
    return CLACK_OK;
}

clack_status clack_world_set_event_categories(clack_world *world, uint16_t categories, uint16_t heard) {
    const clack_status status = check(world, CLACK_OK, __func__);
    if (status) return status;
    for (unsigned i = 0; i < 16; i++)
        if ((unsigned)categories >> i & 1) world->unheard[i] = (uint16_t)~heard;
    mix_again(world);
    return CLACK_OK;
}

uint16_t clack_world_event_categories(const clack_world *world, uint16_t categories) {
    return world ? ck_heard_by(world, categories) : 0;
}

clack_status clack_world_set_pre_solve(clack_world *world, clack_pre_solve_fn *pre_solve) {
    const clack_status status = check(world, CLACK_OK, __func__);
    if (!status) world->pre_solve = pre_solve;
    return status;
}

/* A force wakes its body, so only a kept one can be on a sleeper. */
clack_status clack_world_clear_forces(clack_world *world) {
    const clack_status status = check(world, CLACK_OK, __func__);
    if (status) return status;
    const bool kept = world->flags & CLACK_WORLD_KEEP_FORCES;
    /* By slot, since the order of the sleepers' motion records is not part of the state. */
    for (unsigned i = 0; kept && i < world->body_pool.peak; i++) {
        ck_body *body = &world->bodies[i];
        if (ck_is_live(&body->slot) && !ck_is_awake(world, body) &&
            ck_is_nonzero(&ck_motion_of(world, body)->force))
            ck_wake(world, body);
    }
    const unsigned count = kept ? world->motion_pool.used : world->awake_count;
    for (unsigned i = 1; i <= count; i++) world->motions[i].force = (ck_twist){0, 0, 0};
    return CLACK_OK;
}

clack_status clack_world_optimize(clack_world *world) {
    const clack_status status = check(world, CLACK_OK, __func__);
    if (!status) ck_tree_rebuild(&world->tree);
    return status;
}

clack_settings clack_world_settings(const clack_world *world) {
    if (!world) return (clack_settings){.flags = 0};
    const real units = world->units_per_meter;
    return (clack_settings){world->gravity,
                            units,
                            world->flags,
                            world->substeps,
                            world->iterations,
                            (int32_t)world->work_limit,
                            ck_times(ck_unpack(world->sleep_speed, 12), ck_scale(units)),
                            ck_unpack(world->sleep_delay, 12),
                            ck_speed_out(world->restitution_threshold, units),
                            ck_speed_out(world->hit_threshold, units),
                            world->friction_mixing,
                            world->restitution_mixing};
}

#define COUNTS(world, field)                                                                                 \
    {                                                                                                        \
        (world)->body_pool.field, (world)->motion_pool.field, (world)->shape_pool.field,                     \
            (world)->contact_pool.field, (world)->joint_pool.field, (world)->event_pool.field,               \
            (world)->tile_edit_pool.field                                                                    \
    }

clack_stats clack_world_stats(const clack_world *world) {
    if (!world) return (clack_stats){.awake = 0};
    clack_stats stats = {
        COUNTS(world, used), COUNTS(world, peak), COUNTS(world, capacity), world->awake_count,
        world->pairs,        world->solves,       world->sweeps,           {0}};
    for (int i = 0; i < CLACK_STAGE_COUNT; i++) stats.time[i] = world->time[i];
    return stats;
}

int32_t clack_world_count_islands(clack_world *world) {
    if (check(world, CLACK_OK, __func__)) return 0;
    int32_t islands = 0;
    for (unsigned i = 1; i <= world->awake_count; i++) {
        if ((world->motions[i].flags & (CK_DYNAMIC | CK_GATHERED)) != CK_DYNAMIC) continue;
        ck_gather_island(world, &world->motions[i]);
        islands++;
    }
    for (unsigned i = 1; i <= world->awake_count; i++) world->motions[i].flags &= (uint16_t)~CK_GATHERED;
    return islands;
}

/* Raises `worst` to the lines of the grid by which the coordinate is rounded. */
static void shift(real *coordinate, real origin, int32_t *worst) {
    const int32_t expected = ck_to_grid(*coordinate) - ck_to_grid(origin);
    *coordinate -= origin;
    const int32_t error = ck_to_grid(*coordinate) - expected;
    if (error > *worst) *worst = error;
    if (-error > *worst) *worst = -error;
}

clack_status clack_world_shift_origin(clack_world *world, clack_vec2 origin) {
    clack_status status = check(world, ck_check_vec(origin, CLACK_REAL_MAX), __func__);
    if (status) return status;
    for (unsigned i = 0; i < world->body_pool.peak && !status; i++)
        if (ck_is_live(&world->bodies[i].slot) &&
            !ck_vec_within(ck_far_minus(world->bodies[i].frame.position, origin), CLACK_MAX_POSITION))
            status = CLACK_ERR_RANGE;
    if (!status && world->joint_stages) status = world->joint_stages->shift_origin(world, origin);
    if (status || !world->body_pool.used) return CK_REPORT(status);
    /* Each box grows by the worst rounding of a position, until its shape next moves. */
    const int32_t dx = ck_to_grid(origin.x), dy = ck_to_grid(origin.y);
    int32_t x = 0, y = 0;
    for (unsigned i = 0; i < world->body_pool.peak; i++) {
        if (!ck_is_live(&world->bodies[i].slot)) continue;
        shift(&world->bodies[i].frame.position.x, origin.x, &x);
        shift(&world->bodies[i].frame.position.y, origin.y, &y);
    }
    for (unsigned e = 0; e < 2U * world->tree.pair_count; e += e ? 1 : 2) {
        ck_bounds *b = &ck_tree_entry(&world->tree, e)->bounds;
        *b = (ck_bounds){b->min_x - dx - x, b->min_y - dy - y, b->max_x - dx + x, b->max_y - dy + y};
    }
    return CLACK_OK;
}
