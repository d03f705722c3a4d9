/* A body's velocity, and what changes it. */
#include "clack_body.h"

/* A force is kept as the change of speed that it gives in a tick, which bounds it at 65,536 m/s^2. */
#define MAX_ACCELERATION FINE(16)

clack_status ck_check_velocity(const clack_world *world, vec2 velocity, ck_twist *out) {
    clack_status status = ck_check_vec(velocity, CLACK_REAL_MAX);
    if (status) return status;
    const vec2 speeds = {ck_speed_in(velocity.x, world->units_per_meter),
                         ck_speed_in(velocity.y, world->units_per_meter)};
    if (!ck_vec_within(speeds, CK_MAX_SPEED)) return CLACK_ERR_RANGE;
    out->x = speeds.x;
    out->y = speeds.y;
    return CLACK_OK;
}

clack_status ck_check_spin(const clack_world *world, real spin, scale gyration, ck_twist *out) {
    const clack_status status = ck_check_real(spin, REAL(4000));
    if (status) return status;
    const fine u = ck_real_to_fine(
        spin, ck_scale_shift(ck_scale_mul(gyration, world->meters_per_unit), -CK_TICKS_PER_SECOND_LOG2));
    if (!ck_within(u, CK_MAX_SPEED)) return CLACK_ERR_RANGE;
    out->u = u;
    return CLACK_OK;
}

clack_status ck_pack_top_speed(const clack_world *world, real speed, uint16_t *packed) {
    const clack_status status = ck_check_size(speed, ck_times(world->units_per_meter, ck_scale_of_int(400)));
    if (status) return status;
    const int32_t steps = ck_pack(ck_times(speed, world->meters_per_unit), 7);
    *packed = (uint16_t)(speed > 0 && !steps ? 1 : steps);
    return CLACK_OK;
}

void ck_set_moving(clack_world *world, ck_body *body) {
    ck_wake(world, body);
    if (!ck_is_awake(world, body)) return;
    ck_motion_of(world, body)->flags |= CK_MOVED | CK_JOLTED;
    ck_update_bounds(world, body);
}

static clack_status check_type(const clack_world *world, const ck_body *body, int least) {
    const clack_status status = ck_check_found(world, body);
    return status || body->type >= least ? status : CLACK_ERR_KIND;
}

static clack_status set_velocity(clack_world *world, ck_body *body, const vec2 *velocity, const real *spin) {
    clack_status status = check_type(world, body, CLACK_KINEMATIC);
    if (status) return status;
    ck_motion *motion = ck_motion_of(world, body);
    ck_twist twist = motion->velocity;
    if (velocity) status = ck_check_velocity(world, *velocity, &twist);
    if (spin && !status) status = ck_check_spin(world, *spin, motion->gyration, &twist);
    if (spin && !status && *spin != 0 && body->flags & CLACK_BODY_FIXED_ROTATION) status = CLACK_ERR_KIND;
    if (status) return status;
    motion->velocity = twist;
    ck_set_moving(world, body);
    return CLACK_OK;
}

clack_status clack_body_set_velocity(clack_world *world, clack_body body, clack_vec2 velocity) {
    return CK_REPORT(set_velocity(world, ck_find_body(world, body), &velocity, NULL));
}

clack_status clack_body_set_spin(clack_world *world, clack_body body, clack_real spin) {
    return CK_REPORT(set_velocity(world, ck_find_body(world, body), NULL, &spin));
}

clack_status clack_body_move_to(clack_world *world, clack_body body, clack_vec2 position, clack_real angle,
                                clack_real dt) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = ck_check_found(world, b);
    if (!status) status = ck_check_pose(position, angle);
    if (!status) status = dt == 0 ? CLACK_ERR_INVALID : ck_check_size(dt, CLACK_REAL_MAX);
    if (status) return CK_REPORT(status);
    const vec2 center = ck_motion_of(world, b)->center;
    const ck_frame target = {position, ck_rotation(ck_turn(angle))};
    const vec2 travel = ck_far_minus(ck_from_frame(&target, center), ck_from_frame(&b->frame, center));
    const vec2 velocity = {clack_div(travel.x, dt), clack_div(travel.y, dt)};
    const real spin = clack_div(ck_radians(ck_turn(angle) - b->turn), dt);
    return CK_REPORT(ck_vec_within(velocity, CLACK_REAL_MAX - CLACK_REAL_MAX / 4096)
                         ? set_velocity(world, b, &velocity, &spin)
                         : CLACK_ERR_RANGE);
}

/* The ground's record for a bad handle. */
static const ck_motion *read_motion(const clack_world *world, clack_body body, const char *function) {
    static const ck_motion nothing = {.body = 0};
    const ck_body *b = ck_read_body(world, body, function);
    return b->motion ? ck_motion_of(world, b) : &nothing;
}

static vec2 velocity_out(const clack_world *world, fine x, fine y) {
    if (!world) return (vec2){0, 0};
    return (vec2){ck_speed_out(x, world->units_per_meter), ck_speed_out(y, world->units_per_meter)};
}

clack_vec2 clack_body_velocity(const clack_world *world, clack_body body) {
    const ck_twist *v = &read_motion(world, body, __func__)->velocity;
    return velocity_out(world, v->x, v->y);
}

clack_real clack_body_spin(const clack_world *world, clack_body body) {
    const ck_motion *m = read_motion(world, body, __func__);
    if (m->inverse_gyration == 0) return 0;
    return ck_fine_to_real(
        m->velocity.u,
        ck_scale_shift(ck_scale_div(m->inverse_gyration, world->meters_per_unit), CK_TICKS_PER_SECOND_LOG2));
}

static vec2 lever_to(const clack_world *world, const ck_body *body, vec2 point) {
    return ck_far_minus(point, ck_from_frame(&body->frame, ck_motion_of(world, body)->center));
}

clack_vec2 clack_body_velocity_at(const clack_world *world, clack_body body, clack_vec2 world_point) {
    const ck_body *b = ck_read_body(world, body, __func__);
    if (CK_REPORT(ck_check_vec(world_point, CLACK_MAX_POSITION + CLACK_MAX_EXTENT / 2)) || !b->motion)
        return (vec2){0, 0};
    const ck_twist v = ck_twist_at(ck_motion_of(world, b), lever_to(world, b, world_point));
    return velocity_out(world, v.x, v.y);
}

static fine add_within(fine total, fine change, fine limit, clack_status *status) {
    total = ck_saturating_add(total, change);
    if (ck_within(total, limit)) return total;
    *status = CLACK_SATURATED;
    return total > 0 ? limit : -limit;
}

typedef enum { IMPULSE, FORCE, PASSIVE_FORCE } effort;

/* Forces and impulses differ only in what they are added to, and in a factor of one tick. */
static clack_status add_effort(clack_world *world, ck_body *body, effort kind, vec2 linear, vec2 lever,
                               real angular) {
    const bool is_force = kind != IMPULSE;
    if (kind == PASSIVE_FORCE && !ck_is_awake(world, body)) return CLACK_OK;
    ck_motion *m = ck_motion_of(world, body);
    const scale response = ck_scale_shift(ck_inverse_mass(m), is_force ? -2 * CK_TICKS_PER_SECOND_LOG2
                                                                       : -CK_TICKS_PER_SECOND_LOG2);
    const scale turning = ck_scale_mul(response, m->inverse_gyration);
    fine u = ck_real_to_fine(angular, ck_scale_div(turning, world->meters_per_unit));
    if (!ck_is_zero(lever)) {
        const fine from_y =
            ck_real_to_fine(lever.x < 0 ? -linear.y : linear.y, ck_scale_mul(turning, ck_scale(lever.x)));
        const fine from_x =
            ck_real_to_fine(lever.y < 0 ? linear.x : -linear.x, ck_scale_mul(turning, ck_scale(lever.y)));
        u = ck_saturating_add(from_x, from_y);
    }
    clack_status status = CLACK_OK;
    ck_twist *total = is_force ? &m->force : &m->velocity;
    const fine limit = is_force ? MAX_ACCELERATION : CK_MAX_SPEED;
    total->x = add_within(total->x, ck_real_to_fine(linear.x, response), limit, &status);
    total->y = add_within(total->y, ck_real_to_fine(linear.y, response), limit, &status);
    total->u = add_within(total->u, u, limit, &status);
    m->flags |= CK_SPECIAL;
    /* A force on a disabled body would otherwise wait for it. */
    if (is_force && !ck_is_enabled(body) && !(world->flags & CLACK_WORLD_KEEP_FORCES))
        m->force = (ck_twist){0, 0, 0};
    if (kind == FORCE) ck_wake(world, body);
    if (kind == IMPULSE) ck_set_moving(world, body);
    return status;
}

clack_status ck_apply_impulse(clack_world *world, ck_body *body, vec2 impulse, vec2 lever) {
    return add_effort(world, body, IMPULSE, impulse, lever, 0);
}

static clack_status apply(clack_world *world, clack_body body, effort kind, vec2 linear, const vec2 *point,
                          real angular) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = check_type(world, b, CLACK_DYNAMIC);
    if (!status) status = ck_check_vec(linear, CLACK_REAL_MAX);
    if (!status) status = ck_check_real(angular, CLACK_REAL_MAX);
    if (!status && point) status = ck_check_vec(*point, CLACK_MAX_POSITION + CLACK_MAX_EXTENT / 2);
    if (status) return status;
    linear = (vec2){ck_clamp(linear.x, -CK_LARGE, CK_LARGE), ck_clamp(linear.y, -CK_LARGE, CK_LARGE)};
    return add_effort(world, b, kind, linear, point ? lever_to(world, b, *point) : (vec2){0, 0},
                      ck_clamp(angular, -CK_LARGE, CK_LARGE));
}

clack_status clack_body_apply_force(clack_world *world, clack_body body, clack_vec2 force) {
    return CK_REPORT(apply(world, body, FORCE, force, NULL, 0));
}

clack_status clack_body_apply_force_at(clack_world *world, clack_body body, clack_vec2 force,
                                       clack_vec2 world_point) {
    return CK_REPORT(apply(world, body, FORCE, force, &world_point, 0));
}

clack_status clack_body_apply_passive_force(clack_world *world, clack_body body, clack_vec2 force) {
    return CK_REPORT(apply(world, body, PASSIVE_FORCE, force, NULL, 0));
}

clack_status clack_body_apply_passive_force_at(clack_world *world, clack_body body, clack_vec2 force,
                                               clack_vec2 world_point) {
    return CK_REPORT(apply(world, body, PASSIVE_FORCE, force, &world_point, 0));
}

clack_status clack_body_apply_torque(clack_world *world, clack_body body, clack_real torque) {
    return CK_REPORT(apply(world, body, FORCE, (vec2){0, 0}, NULL, torque));
}

clack_status clack_body_apply_impulse(clack_world *world, clack_body body, clack_vec2 impulse) {
    return CK_REPORT(apply(world, body, IMPULSE, impulse, NULL, 0));
}

clack_status clack_body_apply_impulse_at(clack_world *world, clack_body body, clack_vec2 impulse,
                                         clack_vec2 world_point) {
    return CK_REPORT(apply(world, body, IMPULSE, impulse, &world_point, 0));
}

clack_status clack_body_apply_angular_impulse(clack_world *world, clack_body body, clack_real impulse) {
    return CK_REPORT(apply(world, body, IMPULSE, (vec2){0, 0}, NULL, impulse));
}

/* Checks the body and then the values' own status. On success, wakes the body and gives its record. */
static ck_motion *open_motion(clack_world *world, clack_body body, clack_status *status) {
    ck_body *b = ck_find_body(world, body);
    const clack_status found = ck_check_found(world, b);
    if (found || !b->motion) *status = found ? found : CLACK_ERR_KIND;
    if (*status) return NULL;
    ck_wake(world, b);
    ck_motion_of(world, b)->flags |= CK_SPECIAL;
    return ck_motion_of(world, b);
}

clack_status clack_body_set_damping(clack_world *world, clack_body body, clack_real linear,
                                    clack_real angular) {
    clack_status status = ck_check_size(linear, CK_MAX_DAMPING);
    if (!status) status = ck_check_size(angular, CK_MAX_DAMPING);
    ck_motion *motion = open_motion(world, body, &status);
    if (motion) {
        motion->linear_damping = linear;
        motion->angular_damping = angular;
    }
    return CK_REPORT(status);
}

clack_status clack_body_set_gravity_scale(clack_world *world, clack_body body, clack_real factor) {
    clack_status status = ck_check_real(factor, CK_MAX_GRAVITY_SCALE);
    ck_motion *motion = open_motion(world, body, &status);
    if (motion) motion->gravity_scale = factor;
    return CK_REPORT(status);
}

clack_status clack_body_set_top_speed(clack_world *world, clack_body body, clack_real speed) {
    uint16_t packed = 0;
    clack_status status = world ? ck_pack_top_speed(world, speed, &packed) : CLACK_ERR_INVALID;
    ck_motion *motion = open_motion(world, body, &status);
    if (motion) motion->top_speed = packed;
    return CK_REPORT(status);
}

clack_real clack_body_top_speed(const clack_world *world, clack_body body) {
    return velocity_out(world, ck_unpack_fine(read_motion(world, body, __func__)->top_speed, 13), 0).x;
}

clack_real clack_body_linear_damping(const clack_world *world, clack_body body) {
    return read_motion(world, body, __func__)->linear_damping;
}
clack_real clack_body_angular_damping(const clack_world *world, clack_body body) {
    return read_motion(world, body, __func__)->angular_damping;
}
clack_real clack_body_gravity_scale(const clack_world *world, clack_body body) {
    return read_motion(world, body, __func__)->gravity_scale;
}
