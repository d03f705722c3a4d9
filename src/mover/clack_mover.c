/* One move of a character: its checks, its stages, and its dealings with the ground. */
#include "clack_walker.h"

enum { KNOWN_FLAGS = 31 };

/* Ground at just the slope limit is walkable, whatever the rounding. */
#define SLOPE_ALLOWANCE UNIT(0.001)

CK_NOINLINE static clack_status check(const clack_world *world, const clack_mover *mover, real dt) {
    if (!world || !mover) return CLACK_ERR_INVALID;
    const ck_shape *shape = ck_find_shape(world, mover->shape);
    clack_status status = ck_check_found(world, shape);
    if (status) return status;
    const ck_body *body = ck_body_of(world, shape);
    if (shape->type > CLACK_CAPSULE || (shape->flags & CLACK_SHAPE_SENSOR) || body->type != CLACK_KINEMATIC ||
        !ck_is_enabled(body))
        return CLACK_ERR_KIND;
    if (mover->flags & ~(uint32_t)KNOWN_FLAGS || mover->options > CLACK_MOVER_TOP_DOWN)
        return CLACK_ERR_INVALID;
    const real longest = ck_multiple(world->units_per_meter, 10);
    status = ck_check_size(dt, CLACK_REAL_MAX);
    if (!status) status = ck_check_vec(mover->up, CLACK_MAX_EXTENT);
    if (!status) status = ck_check_size(mover->max_slope, REAL(1.5));
    if (!status) status = ck_check_size(mover->step_height, longest);
    if (!status) status = ck_check_size(mover->snap_distance, longest);
    if (!status) status = ck_check_size(mover->push_force, CLACK_REAL_MAX);
    if (!status) status = ck_check_size(mover->weight, CLACK_REAL_MAX);
    if (!status) status = ck_check_vec(mover->velocity, CLACK_REAL_MAX);
    if (!status) status = ck_check_vec(mover->ground_normal, REAL(1.01));
    if (!status) status = ck_check_vec(mover->crusher_normal_, REAL(1.01));
    if (!status) status = ck_check_vec(mover->foothold_, CLACK_REAL_MAX);
    if (!status) status = ck_check_vec(mover->foothold_was_, CLACK_REAL_MAX);
    return status;
}

static bool is_same(vec2 a, vec2 b) { return a.x == b.x && a.y == b.y; }

static clack_status hold_within(vec2 *v, real limit) {
    if (ck_vec_within(*v, limit)) return CLACK_OK;
    *v = (vec2){ck_clamp(v->x, -limit, limit), ck_clamp(v->y, -limit, limit)};
    return CLACK_SATURATED;
}

CK_NOINLINE static clack_status begin(ck_walker *w) {
    const clack_world *world = w->world;
    const clack_mover *mover = w->mover;
    const ck_shape *shape = ck_find_shape(world, mover->shape);
    const ck_body *body = ck_body_of(world, shape);
    w->query.filter = shape->filter;
    w->query.flags = body->flags & CLACK_BODY_DROP_THROUGH ? CLACK_QUERY_SKIP_ONE_WAY : 0;
    w->query.skip = ck_body_handle(world, shape->body);
    w->probe = (ck_probe){world, &w->query, &shape->form, shape->type, body->frame};
    w->carrier = CK_NONE;
    w->load_count = 0;
    w->lifting = false;

    ck_dir up = {0, UNIT(1)};
    if (!ck_is_zero(mover->up)) ck_direction(mover->up, &up);
    w->level = ck_opposite(ck_tangent(up));
    w->least_up = ck_is_top_down(w) ? UNIT(2) : ck_rotation(ck_turn(mover->max_slope)).x - SLOPE_ALLOWANCE;
    w->skin = ck_half(ck_multiple(world->slop, 5));
    /* Where separate shapes meet, the skin round one's corner stands a little proud of the other. */
    w->step = ck_max(mover->step_height, ck_multiple(w->skin, 2)) + ck_half(world->slop);
    w->sole = ck_level_box(w).min.y - w->skin;

    w->velocity = mover->velocity;
    const clack_status status = hold_within(&w->velocity, ck_multiple(world->units_per_meter, 80));
    w->velocity = ck_unrotate(w->level, w->velocity);
    return status;
}

/* Deep in terrain there is no surface for it to meet. */
CK_NOINLINE static void come_out(ck_walker *w) {
    clack_world *world = w->world;
    const ck_shape *shape = ck_find_shape(world, w->mover->shape);
    ck_motion *motion = ck_motion_of(world, ck_body_of(world, shape));
    if (!(motion->flags & CK_PLACED) || !world->terrain_count || w->mover->crusher.id) return;
    vec2 shift;
    motion->flags &= (uint16_t)~CK_PLACED;
    world->locked = true;
    if (ck_find_way_out(world, shape, &shift))
        w->probe.frame.position = ck_far_plus(w->probe.frame.position, shift);
    world->locked = false;
}

/* Follows the foothold to where it is now. */
CK_NOINLINE static void ride(ck_walker *w) {
    const clack_mover *mover = w->mover;
    const ck_shape *ground = ck_find_shape(w->world, mover->ground);
    /* If the game has moved the character, or the world's origin, the foothold is out of date. */
    if (!ground || !is_same(mover->left_at_, w->probe.frame.position)) return;
    const ck_body *body = ck_body_of(w->world, ground);
    const vec2 travel = ck_far_minus(ck_from_frame(&body->frame, mover->foothold_), mover->foothold_was_);
    if (!ck_is_enabled(body) || ck_jumps_of(body) != mover->ground_jumps_ ||
        !ck_vec_within(travel, ck_longest_travel(w)))
        return;
    w->carrier = ground->body;
    ck_slide(w, ck_unrotate(w->level, travel));
    w->carrier = CK_NONE;
}

/* A press that is far into it is nearer to coming out another way, which is no way that it can have gone. */
static bool is_pressed_through(const ck_walker *w, const ck_shape *crusher) {
    return crusher && crusher->body == w->touch.shape->body &&
           ck_along(w->mover->crusher_normal_, w->touch.normal) < REAL(0.7);
}

/* `crusher` is that of the last move, or NULL. */
CK_NOINLINE static void get_clear(ck_walker *w, const ck_shape *crusher) {
    clack_mover *mover = w->mover;
    const real slop = w->world->slop;
    vec2 first_try = w->probe.frame.position;
    for (int i = 0; ck_find_intruder(w); i++) {
        const bool deep = w->touch.separation < -slop, through = deep && is_pressed_through(w, crusher);
        if (i == CK_MOVER_TRIES || through) {
            if (!deep) return;
            mover->flags |= CLACK_MOVER_CRUSHED;
            ck_name_touch(w, &w->touch, &mover->crusher, &mover->crusher_cell);
            if (!through) mover->crusher_normal_ = ck_dir_to_vec(w->touch.normal);
            w->probe.frame.position = first_try; /* which is no further than it overlapped */
            return;
        }
        const real depth = ck_min(w->skin + slop / 16 - w->touch.separation, ck_longest_travel(w));
        /* Straight up out of the ground, or it would creep downhill. */
        vec2 travel = ck_is_walkable(w, w->normal) ? (vec2){0, ck_slant(w, depth, UNIT(1), w->normal.y)}
                                                   : ck_stretch(w->normal, depth);
        /* Only its skin is touched in a tight gap, and that is not worth sliding out for. */
        if (deep)
            ck_slide(w, travel);
        else
            ck_go(w, &travel);
        if (!i) first_try = w->probe.frame.position;
    }
}

/* Sinks far enough into a one-way platform that it no longer holds, and falls at least as fast as it. */
CK_NOINLINE static bool drop(ck_walker *w) {
    vec2 travel = {0, -w->skin};
    if (!ck_go(w, &travel) || !(w->touch.traits.flags & CLACK_SHAPE_ONE_WAY)) return false;
    w->velocity.y = ck_min(w->velocity.y, ck_across(ck_touch_velocity(w, &w->touch), w->level));
    w->query.flags = CLACK_QUERY_SKIP_ONE_WAY;
    travel = (vec2){0, -ck_slant(w, ck_multiple(w->skin, 3), UNIT(1), w->normal.y)};
    ck_go(w, &travel);
    return true;
}

/* Returns whether it ends on the ground. */
static bool travel_freely(ck_walker *w, bool walking) {
    if (ck_is_top_down(w)) {
        ck_glide(w);
        return false;
    }
    vec2 travel = ck_vec_part(w->velocity, w->dt);
    if (walking) {
        const vec2 normal = w->mover->ground_normal;
        w->normal = ck_unrotate_dir(w->level, (ck_dir){ck_real_to_unit(normal.x), ck_real_to_unit(normal.y)});
        if (!ck_is_walkable(w, w->normal)) w->normal = (ck_dir){0, UNIT(1)};
    } else if (!ck_fly(w, &travel)) {
        return false;
    }
    if (!ck_walk(w, travel.x)) return false;
    w->velocity.y = 0;
    return true;
}

/* Following every tremor of a dynamic body would keep it awake. Takes back such a move, and returns it. */
static vec2 put_off_tremor(ck_walker *w) {
    const vec2 start = ck_find_body(w->world, w->query.skip)->frame.position;
    const vec2 moved = ck_minus(w->probe.frame.position, start);
    if (!ck_is_on_dynamic(w, &w->touch) || !ck_vec_within(moved, ck_half(w->world->slop)))
        return (vec2){0, 0};
    w->probe.frame.position = start;
    return moved;
}

/* What is owed for a belt or a tremor is kept as a foothold that has already moved. */
CK_NOINLINE static void stand(ck_walker *w) {
    clack_mover *mover = w->mover;
    const ck_cast_hit *touch = &w->touch;
    const ck_frame *frame = &ck_body_of(w->world, touch->shape)->frame;
    const ck_dir normal = ck_rotate_dir(w->level, w->normal);
    mover->flags |= CLACK_MOVER_GROUND;
    ck_name_touch(w, touch, &mover->ground, &mover->ground_cell);
    mover->ground_jumps_ = ck_jumps_of(ck_body_of(w->world, touch->shape));
    mover->ground_normal = ck_dir_to_vec(normal);
    mover->foothold_ = ck_into_frame(frame, touch->point);
    const real belt = ck_times_real(ck_unpack(touch->traits.surface.speed, 8), w->world->units_per_meter);
    const vec2 owed = ck_minus(put_off_tremor(w), ck_stretch(ck_tangent(normal), ck_part(belt, w->dt)));
    mover->foothold_was_ = ck_far_minus(ck_from_frame(frame, mover->foothold_), owed);
}

/* The weight acts under the character's middle if it can. At the touch, it would hop from one plank of a
 * bridge to another as each gave way, and shake them for ever. */
CK_NOINLINE static void find_bearing(ck_walker *w) {
    const clack_aabb box = ck_level_box(w);
    const vec2 middle = ck_rotate(w->level, (vec2){ck_half(box.min.x + box.max.x), box.min.y});
    ck_cast_hit under;
    if (ck_plumb(w, ck_far_plus(w->probe.frame.position, middle), ck_half(box.max.x - box.min.x) + w->skin,
                 &under) &&
        ck_is_on_dynamic(w, &under))
        w->touch = under;
}

/* Weight alone wakes nothing, so a body can fall asleep under a character that stands still. */
CK_NOINLINE static void bear_down(const ck_walker *w, bool moved) {
    ck_body *body = ck_body_of(w->world, w->touch.shape);
    if (moved) ck_wake(w->world, body);
    (void)clack_body_apply_passive_force_at(w->world, ck_body_handle(w->world, w->touch.shape->body),
                                            ck_stretch(ck_tangent(w->level), -w->mover->weight),
                                            w->touch.point);
}

CK_NOINLINE static clack_status finish(ck_walker *w, bool is_bearing) {
    clack_mover *mover = w->mover;
    ck_body *body = ck_find_body(w->world, w->query.skip);
    ck_raise_loads(w);
    body->flags |= CK_BODY_WALKS;
    mover->velocity = ck_rotate(w->level, w->velocity);
    mover->left_at_ = w->probe.frame.position;
    const clack_status status = hold_within(&mover->left_at_, CLACK_MAX_POSITION);
    const bool moved = !is_same(mover->left_at_, body->frame.position);
    if (moved) ck_place_body(w->world, body, mover->left_at_, body->turn);
    if (is_bearing) bear_down(w, moved);
    return status;
}

clack_status clack_mover_move(clack_world *world, clack_mover *mover, clack_real dt) {
    clack_status status = check(world, mover, dt);
    if (!status && dt == 0) status = CLACK_ZERO_STEP;
    if (status) return CK_REPORT(status);

    ck_walker w;
    w.world = world;
    w.mover = mover;
    w.dt = ck_min(dt, CLACK_MAX_STEP);
    status = begin(&w) | (dt > CLACK_MAX_STEP ? CLACK_STEP_CLAMPED : 0);
    const uint32_t was = mover->flags;
    const ck_shape *crusher = ck_find_shape(world, mover->crusher);
    come_out(&w);
    mover->flags = mover->wall.id = mover->ceiling.id = mover->crusher.id = 0;
    mover->wall_cell = mover->ceiling_cell = mover->crusher_cell = 0;
    mover->wall_normal = (vec2){0, 0};

    ride(&w);
    get_clear(&w, crusher);
    /* With a tilted `up`, rounding leaves a walk a little rise. That is no jump. */
    bool walking = (was & CLACK_MOVER_GROUND) && w.velocity.y <= world->slop;
    if (walking && (was & CLACK_MOVER_DROP)) walking = !drop(&w);
    if (travel_freely(&w, walking)) {
        stand(&w);
    } else {
        mover->ground.id = mover->ground_cell = 0;
        mover->ground_normal = (vec2){0, 0};
    }
    const bool is_bearing = mover->ground.id && mover->weight > 0 && ck_is_on_dynamic(&w, &w.touch);
    if (is_bearing) find_bearing(&w);
    return CK_REPORT(status | finish(&w, is_bearing));
}
