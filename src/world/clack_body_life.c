/* Making, destroying, enabling and retyping bodies. */
#include "../solver/clack_solver.h"
#include "clack_body.h"

static const clack_body_def default_def = {.type = CLACK_STATIC};

static bool needs_motion(const clack_body_def *def) {
    return def->type != CLACK_STATIC || def->flags & CLACK_BODY_RESERVE_MOTION;
}

/* It packs the velocity and the top speed on the way. */
static clack_status check_def(const clack_world *world, const clack_body_def *def, ck_twist *velocity,
                              uint16_t *top_speed) {
    const bool weightless = def->flags & CLACK_BODY_WEIGHTLESS;
    if (def->type > CLACK_DYNAMIC || def->flags >= 2 * CLACK_BODY_WEIGHTLESS ||
        (weightless && def->gravity_scale != 0))
        return CLACK_ERR_INVALID;
    clack_status status = ck_check_pose(def->position, def->angle);
    if (!status) status = ck_check_velocity(world, def->velocity, velocity);
    if (!status) status = ck_check_spin(world, def->spin, ck_default_gyration(world), velocity);
    if (!status) status = ck_check_size(def->linear_damping, CK_MAX_DAMPING);
    if (!status) status = ck_check_size(def->angular_damping, CK_MAX_DAMPING);
    if (!status) status = ck_check_real(def->gravity_scale, CK_MAX_GRAVITY_SCALE);
    if (!status) status = ck_pack_top_speed(world, def->top_speed, top_speed);
    if (!status && def->mass != 0) status = ck_check_mass(def->mass);
    if (status) return status;
    const bool moves = !ck_is_zero(def->velocity) || def->spin != 0;
    const bool no_sleep = def->flags & CLACK_BODY_NO_SLEEP || world->flags & CLACK_WORLD_NO_SLEEP;
    if (def->flags & CLACK_BODY_ASLEEP && (moves || no_sleep))
        return moves ? CLACK_ERR_INVALID : CLACK_ERR_KIND;
    if ((def->type == CLACK_STATIC && moves) || (def->flags & CLACK_BODY_FIXED_ROTATION && def->spin != 0))
        return CLACK_ERR_KIND;
    const bool uses_motion = def->linear_damping != 0 || def->angular_damping != 0 || def->mass != 0 ||
                             def->gravity_scale != 0 || weightless || *top_speed;
    return uses_motion && !needs_motion(def) ? CLACK_ERR_KIND : CLACK_OK;
}

static clack_status check_defs(const clack_world *world, const clack_body_def *defs, int32_t count) {
    clack_status status = ck_check_unlocked(world);
    int32_t moving = 0;
    for (int32_t i = 0; i < count && !status; i++) {
        ck_twist velocity;
        uint16_t top_speed;
        status = check_def(world, &defs[i], &velocity, &top_speed);
        moving += needs_motion(&defs[i]);
    }
    if (status) return status;
    if (count > world->body_pool.capacity - world->body_pool.used) return CLACK_ERR_BODIES_FULL;
    return moving > world->motion_pool.capacity - world->motion_pool.used ? CLACK_ERR_MOVING_FULL : CLACK_OK;
}

static ck_motion *add_motion(clack_world *world, ck_body *body) {
    ck_pool *pool = &world->motion_pool;
    ck_assign_motion(world, body, ++pool->used);
    if (pool->used > pool->peak) pool->peak = pool->used;
    ck_motion *motion = ck_motion_of(world, body);
    *motion = (ck_motion){.body = ck_body_index(world, body), .gravity_scale = REAL(1)};
    motion->gyration = ck_default_gyration(world);
    return motion;
}

static void remove_motion(clack_world *world, ck_body *body) {
    if (!body->motion) return;
    ck_retire(world, body);
    ck_swap_motions(world, body->motion, world->motion_pool.used--);
    ck_assign_motion(world, body, 0);
}

static uint16_t create(clack_world *world, const clack_body_def *def) {
    const uint16_t index = ck_take_slot(&world->body_pool, world->bodies, sizeof(ck_body));
    ck_body *body = &world->bodies[index];
    body->turn = ck_turn(def->angle);
    body->frame = (ck_frame){def->position, ck_rotation(body->turn)};
    body->tag = def->tag;
    body->type = def->type;
    body->flags =
        (uint8_t)(def->type == CLACK_DYNAMIC ? def->flags : def->flags & ~(uint32_t)CLACK_BODY_ASLEEP);
    body->first_shape = body->first_contact = body->first_joint = CK_NONE;
    if (!needs_motion(def)) return index;
    ck_motion *motion = add_motion(world, body);
    check_def(world, def, &motion->velocity, &motion->top_speed);
    if (def->gravity_scale != 0 || def->flags & CLACK_BODY_WEIGHTLESS)
        motion->gravity_scale = def->gravity_scale;
    motion->linear_damping = def->linear_damping;
    motion->angular_damping = def->angular_damping;
    motion->mass = ck_scale(def->mass);
    motion->flags = (def->mass != 0 ? CK_MASS_GIVEN : 0) | (ck_has_special_settings(motion) ? CK_SPECIAL : 0);
    ck_update_mass(world, body);
    if (body->flags & CLACK_BODY_ASLEEP)
        motion->flags |= CK_SUPPORTED;
    else
        ck_rouse(world, body);
    return index;
}

clack_status clack_body_create(clack_world *world, const clack_body_def *def, clack_body *out) {
    if (!def) def = &default_def;
    const clack_status status = check_defs(world, def, 1);
    if (status) return ck_report(world, status, "clack_body_create");
    const uint16_t index = create(world, def);
    if (out) *out = ck_body_handle(world, index);
    return CLACK_OK;
}

clack_status clack_bodies_create(clack_world *world, const clack_body_def *defs, int32_t count,
                                 clack_body *out) {
    const clack_status status =
        count < 0 || (count && (!defs || !out)) ? CLACK_ERR_INVALID : check_defs(world, defs, count);
    for (int32_t i = 0; i < count && !status; i++) out[i] = ck_body_handle(world, create(world, &defs[i]));
    return CK_REPORT(status);
}

/* Puts a free slot at the head of the free list, opening the pool as far as that slot if need be. */
static void bring_forward(clack_world *world, uint16_t index) {
    ck_pool *pool = &world->body_pool;
    for (; pool->peak <= index; pool->peak++) {
        world->bodies[pool->peak].slot = (ck_slot){0, pool->first_free};
        pool->first_free = pool->peak;
    }
    uint16_t *link = &pool->first_free;
    while (*link != index) link = &world->bodies[*link].slot.next;
    *link = world->bodies[index].slot.next;
    world->bodies[index].slot.next = pool->first_free;
    pool->first_free = index;
}

clack_status clack_body_create_as(clack_world *world, const clack_body_def *def, clack_body body) {
    const uint16_t index = CLACK_SLOT(body), generation = (uint16_t)(body.id >> 16);
    if (!def) def = &default_def;
    clack_status status = ck_check_unlocked(world);
    if (!status && (!(generation & 1) || index >= CLACK_MAX_CAPACITY)) status = CLACK_ERR_HANDLE;
    if (!status && index >= world->body_pool.capacity) status = CLACK_ERR_BODIES_FULL;
    if (!status && index < world->body_pool.peak && ck_is_live(&world->bodies[index].slot))
        status = CLACK_ERR_IN_USE;
    if (!status) status = check_defs(world, def, 1);
    if (status) return CK_REPORT(status);
    bring_forward(world, index);
    world->bodies[create(world, def)].slot.generation = generation;
    return CLACK_OK;
}

static void wake_joined(clack_world *world, const ck_body *body) {
    for (unsigned link = body->first_joint; link != CK_NONE; link = ck_next_joint(world, link))
        ck_wake(world, ck_across_joint(world, link));
}

static void set_enabled(clack_world *world, ck_body *body, bool enabled) {
    if (enabled == ck_is_enabled(body)) return;
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        ck_stir_field(world, &world->shapes[i]);
    body->flags ^= CLACK_BODY_DISABLED;
    ck_mark_placed(world, body);
    if (!enabled) {
        ck_retire(world, body);
        ck_forget_pending(world, body);
        ck_remove_contacts(world, body, CK_NONE);
    } else if (!ck_is_made_asleep(world, body) || world->flags & CLACK_WORLD_NO_SLEEP) {
        ck_rouse(world, body);
    }
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        if (enabled)
            ck_insert_shape(world, &world->shapes[i]);
        else
            ck_tree_remove(&world->tree, i);
    wake_joined(world, body);
}

static void destroy(clack_world *world, ck_body *body) {
    const uint16_t index = ck_body_index(world, body);
    set_enabled(world, body, false);
    if (body->first_joint != CK_NONE) world->joint_stages->destroy_with_body(world, body);
    while (body->first_shape != CK_NONE) {
        ck_shape *shape = &world->shapes[body->first_shape];
        clack_event *event =
            shape->flags & CLACK_SHAPE_GONE_EVENT ? ck_queue_event(world, CLACK_EVENT_SHAPE_GONE) : NULL;
        if (event) {
            event->shape_a = ck_shape_handle(world, body->first_shape);
            event->body_a = ck_body_handle(world, index);
            event->tag_a = shape->tag;
        }
        body->first_shape = shape->slot.next;
        ck_release_shape(world, shape);
    }
    remove_motion(world, body);
    ck_release_slot(&world->body_pool, &body->slot, index);
}

typedef enum { DISABLE, ENABLE, DESTROY } change;

/* A body named twice is changed once. */
static clack_status change_all(clack_world *world, const clack_body *bodies, int32_t count, change what,
                               const char *function) {
    clack_status status = count < 0 || (count && !bodies) ? CLACK_ERR_INVALID : ck_check_unlocked(world);
    for (int32_t i = 0; i < count && !status; i++)
        status = ck_check_found(world, ck_find_body(world, bodies[i]));
    if (status) return ck_report(world, status, function);
    world->losses = CLACK_OK;
    for (int32_t i = 0; i < count; i++) {
        ck_body *body = ck_find_body(world, bodies[i]);
        if (body && what == DESTROY)
            destroy(world, body);
        else if (body)
            set_enabled(world, body, what == ENABLE);
    }
    return ck_report(world, world->losses, function);
}

clack_status clack_body_destroy(clack_world *world, clack_body body) {
    return change_all(world, &body, 1, DESTROY, __func__);
}

clack_status clack_bodies_destroy(clack_world *world, const clack_body *bodies, int32_t count) {
    return change_all(world, bodies, count, DESTROY, __func__);
}

clack_status clack_body_set_enabled(clack_world *world, clack_body body, bool enabled) {
    return change_all(world, &body, 1, enabled ? ENABLE : DISABLE, __func__);
}

clack_status clack_bodies_set_enabled(clack_world *world, const clack_body *bodies, int32_t count,
                                      bool enabled) {
    return change_all(world, bodies, count, enabled ? ENABLE : DISABLE, __func__);
}

static clack_status check_type(const clack_world *world, const ck_body *body, int32_t type) {
    if (type < CLACK_STATIC || type > CLACK_DYNAMIC) return CLACK_ERR_INVALID;
    for (unsigned i = body->first_shape; i != CK_NONE && type == CLACK_DYNAMIC;
         i = world->shapes[i].slot.next) {
        const clack_status status =
            ck_check_dynamic_form(world, world->shapes[i].type, &world->shapes[i].form);
        if (status) return status;
    }
    const bool full = world->motion_pool.used == world->motion_pool.capacity;
    return type != CLACK_STATIC && !body->motion && full ? CLACK_ERR_MOVING_FULL : CLACK_OK;
}

clack_status clack_body_set_type(clack_world *world, clack_body body, int32_t type) {
    ck_body *b = ck_find_body(world, body);
    clack_status status = ck_check_found(world, b);
    if (!status) status = check_type(world, b, type);
    if (status || type == b->type) return CK_REPORT(status);
    /* Which side of a contact a body is on follows from its type, so its contacts begin again. */
    const bool enabled = ck_is_enabled(b);
    world->losses = CLACK_OK;
    set_enabled(world, b, false);
    b->type = (uint8_t)type;
    b->flags &= (uint16_t)~CLACK_BODY_ASLEEP;
    if (type == CLACK_STATIC && !(b->flags & CLACK_BODY_RESERVE_MOTION))
        remove_motion(world, b);
    else if (!b->motion)
        add_motion(world, b);
    if (b->motion) ck_motion_of(world, b)->force = (ck_twist){0, 0, 0};
    if (b->motion && type == CLACK_STATIC) ck_motion_of(world, b)->velocity = (ck_twist){0, 0, 0};
    ck_update_mass(world, b);
    set_enabled(world, b, enabled);
    return CK_REPORT(world->losses);
}

bool clack_body_is_valid(const clack_world *world, clack_body body) {
    return ck_find_body(world, body) != NULL;
}

clack_body clack_body_next(const clack_world *world, clack_body after) {
    return (clack_body){world ? ck_next_id(&world->body_pool, world->bodies, sizeof(ck_body), after.id) : 0};
}
