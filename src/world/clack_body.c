/* A body's pose, flags and sleep. */
#include "clack_body.h"

enum {
    SETTABLE_FLAGS = CLACK_BODY_FIXED_ROTATION | CLACK_BODY_BULLET | CLACK_BODY_NO_SLEEP |
                     CLACK_BODY_SLEEP_EVENTS | CLACK_BODY_DROP_THROUGH
};

int32_t clack_body_type(const clack_world *world, clack_body body) {
    return ck_read_body(world, body, __func__)->type;
}
uint32_t clack_body_tag(const clack_world *world, clack_body body) {
    return ck_read_body(world, body, __func__)->tag;
}

uint32_t clack_body_flags(const clack_world *world, clack_body body) {
    return ck_read_body(world, body, __func__)->flags &
           (SETTABLE_FLAGS | CLACK_BODY_DISABLED | CLACK_BODY_RESERVE_MOTION);
}

clack_vec2 clack_body_position(const clack_world *world, clack_body body) {
    return ck_read_body(world, body, "clack_body_position")->frame.position;
}

clack_real clack_body_angle(const clack_world *world, clack_body body) {
    return ck_radians(ck_read_body(world, body, __func__)->turn);
}

static clack_status check_point(const ck_frame *frame, vec2 point, bool is_local) {
    const clack_status status = ck_check_vec(point, CLACK_MAX_POSITION + CLACK_MAX_EXTENT / 2);
    if (status) return status;
    const bool fits = is_local ? ck_fits_from_frame(frame, point) : ck_fits_into_frame(frame, point);
    return fits ? CLACK_OK : CLACK_ERR_RANGE;
}

clack_vec2 clack_body_to_world(const clack_world *world, clack_body body, clack_vec2 local_point) {
    const ck_frame *frame = &ck_read_body(world, body, __func__)->frame;
    if (CK_REPORT(check_point(frame, local_point, true))) return (vec2){0, 0};
    return ck_from_frame(frame, local_point);
}

clack_vec2 clack_body_to_local(const clack_world *world, clack_body body, clack_vec2 world_point) {
    const ck_frame *frame = &ck_read_body(world, body, __func__)->frame;
    if (CK_REPORT(check_point(frame, world_point, false))) return (vec2){0, 0};
    return ck_into_frame(frame, world_point);
}

clack_vec2 clack_body_vector_to_world(const clack_world *world, clack_body body, clack_vec2 local_vector) {
    const ck_frame frame = {{0, 0}, ck_read_body(world, body, __func__)->frame.rotation};
    if (CK_REPORT(check_point(&frame, local_vector, true))) return (vec2){0, 0};
    return ck_rotate(frame.rotation, local_vector);
}

clack_vec2 clack_body_vector_to_local(const clack_world *world, clack_body body, clack_vec2 world_vector) {
    const ck_frame frame = {{0, 0}, ck_read_body(world, body, __func__)->frame.rotation};
    if (CK_REPORT(check_point(&frame, world_vector, false))) return (vec2){0, 0};
    return ck_unrotate(frame.rotation, world_vector);
}

clack_vec2 clack_body_center(const clack_world *world, clack_body body) {
    const ck_body *b = ck_read_body(world, body, __func__);
    return b->motion ? ck_from_frame(&b->frame, ck_motion_of(world, b)->center) : b->frame.position;
}

clack_status clack_body_set_tag(clack_world *world, clack_body body, uint32_t tag) {
    ck_body *b = ck_find_body(world, body);
    const clack_status status = ck_check_found(world, b);
    if (!status) b->tag = tag;
    return CK_REPORT(status);
}

clack_status clack_body_set_flags(clack_world *world, clack_body body, uint32_t flags, bool on) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = ck_check_found(world, b);
    if (!status && flags & ~(uint32_t)SETTABLE_FLAGS) status = CLACK_ERR_INVALID;
    if (status) return CK_REPORT(status);
    const uint32_t changed = (on ? ~(uint32_t)b->flags : b->flags) & flags;
    b->flags ^= (uint16_t)changed;
    if (changed & CLACK_BODY_FIXED_ROTATION) ck_update_mass(world, b);
    if (changed & ~(uint32_t)CLACK_BODY_SLEEP_EVENTS && b->motion) ck_set_moving(world, b);
    return CLACK_OK;
}

clack_status clack_body_set_pose(clack_world *world, clack_body body, clack_vec2 position, clack_real angle) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = ck_check_found(world, b);
    if (!status) status = ck_check_pose(position, angle);
    if (status) return CK_REPORT(status);
    const uint32_t turn = ck_turn(angle);
    ck_mark_placed(world, b);
    if (turn != b->turn || ck_compare_points(position, b->frame.position)) ck_count_jump(b);
    ck_place_body(world, b, position, turn);
    return CLACK_OK;
}

bool clack_body_is_awake(const clack_world *world, clack_body body) {
    const ck_body *b = ck_read_body(world, body, __func__);
    return b->motion && ck_is_awake(world, b) &&
           (b->type == CLACK_DYNAMIC || ck_is_nonzero(&ck_motion_of(world, b)->velocity));
}

static clack_status put_to_sleep(clack_world *world, const ck_body *body) {
    bool forbidden = world->flags & CLACK_WORLD_NO_SLEEP;
    ck_motion *first = ck_motion_of(world, body);
    ck_gather_island(world, first);
    CK_FOR_EACH_GATHERED(m, first) forbidden |= (world->bodies[m->body].flags & CLACK_BODY_NO_SLEEP) != 0;
    if (forbidden)
        ck_ungather(world, first);
    else
        ck_sleep_gathered(world, first);
    return forbidden ? CLACK_ERR_KIND : CLACK_OK;
}

clack_status clack_body_set_awake(clack_world *world, clack_body body, bool awake) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = ck_check_found(world, b);
    if (status) return CK_REPORT(status);
    if (awake)
        ck_wake(world, b);
    else if (b->type == CLACK_KINEMATIC)
        ck_motion_of(world, b)->velocity = (ck_twist){0, 0, 0};
    else if (ck_is_awake(world, b))
        status = put_to_sleep(world, b);
    return CK_REPORT(status);
}

clack_status clack_body_set_sleep(clack_world *world, clack_body body, clack_real speed, clack_real delay) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = ck_check_found(world, b);
    if (!status && !b->motion) status = CLACK_ERR_KIND;
    if (!status)
        status = ck_pack_sleep(world, speed, delay, &ck_motion_of(world, b)->sleep_speed,
                               &ck_motion_of(world, b)->sleep_delay);
    return CK_REPORT(status);
}

int32_t clack_moved_poses(const clack_world *world, clack_moved_pose *poses, int32_t capacity) {
    if (CK_REPORT(!world || capacity < 0 || (capacity && !poses) ? CLACK_ERR_INVALID : CLACK_OK)) return 0;
    for (int32_t i = 0; i < world->awake_count && i < capacity; i++) {
        const uint16_t index = world->motions[i + 1].body;
        const ck_body *body = &world->bodies[index];
        const vec2 rotation = ck_dir_to_vec(body->frame.rotation);
        poses[i] = (clack_moved_pose){ck_body_handle(world, index), body->tag,  body->frame.position,
                                      ck_radians(body->turn),       rotation.x, rotation.y};
    }
    return world->awake_count;
}
