/* The bodies' side of the step: what they are expected to do, and carrying out what the solver found. */
#include "../state/clack_children.h"
#include "clack_solver.h"

#define FOR_EACH_AWAKE(m)                                                                                    \
    for (ck_motion * (m) = world->motions + 1, *end = (m) + world->awake_count; (m) != end; (m)++)

/* The part of a speed that dividing by 1 + damping * dt takes. */
static scale damping_loss(const ck_timing *timing, real damping) {
    const scale rate = ck_scale_mul(ck_scale(damping), ck_scale(timing->dt));
    return ck_scale_div(rate, ck_scale_add(SCALE(1), rate));
}

void ck_keep_to_top_speed(ck_motion *m) {
    const vec2 v = {m->velocity.x, m->velocity.y};
    const fine top = ck_unpack_fine(m->top_speed, 13);
    if (ck_rough_length(v) <= top) return;
    ck_dir way;
    if (ck_direction(v, &way) <= top) return;
    m->velocity.x = ck_by_unit(top, way.x);
    m->velocity.y = ck_by_unit(top, way.y);
}

CK_NOINLINE static void damp(const clack_world *world, ck_motion *m) {
    if (m->top_speed) ck_keep_to_top_speed(m);
    if (!ck_any(m->linear_damping, m->angular_damping)) return;
    const scale linear = damping_loss(&world->timing, m->linear_damping);
    ck_twist *v = &m->velocity;
    *v = (ck_twist){ck_damp(v->x, linear, world->dither), ck_damp(v->y, linear, world->dither),
                    ck_damp(v->u, damping_loss(&world->timing, m->angular_damping), world->dither)};
}

void ck_predict_moves(clack_world *world) {
    enum { GOLDEN = 159 }; /* 256 over the golden ratio, which spreads the values evenly */
    unsigned any = 0;
    world->dither = (uint8_t)(world->dither + GOLDEN);
    FOR_EACH_AWAKE(m) {
        any |= m->flags;
        if (m->flags & CK_PLACED) ck_settle_in(world, m);
        if ((m->flags & (CK_DYNAMIC | CK_SPECIAL)) == (CK_DYNAMIC | CK_SPECIAL))
            damp(world, m);
        else if (m->flags & (CK_MOVED | CK_SUPPORTED))
            continue;
        if (!(m->flags & CK_MOVED) && ck_extent_of(m, ck_heading(world, m)) < ck_half(world->timing.slop))
            continue;
        m->flags |= CK_MOVED;
        ck_update_bounds(world, &world->bodies[m->body]);
    }
    if (!(any & CK_JOLTED)) return;
    if (world->joint_stages) world->joint_stages->jolt(world);
    FOR_EACH_AWAKE(m) m->flags &= (uint16_t)~CK_JOLTED;
}

void ck_saturate(clack_world *world, ck_twist *v) {
    const ck_twist was = *v;
    *v = ck_hold_twist(v, CK_MAX_SPEED);
    if (v->x != was.x || v->y != was.y || v->u != was.u) world->losses |= CLACK_SATURATED;
}

CK_INLINE void count_rest(const clack_world *world, ck_motion *m, fine extent) {
    const fine limit = ck_unpack_fine(m->sleep_speed ? m->sleep_speed : world->sleep_speed, 18);
    if (extent > limit || ck_abs(m->move.u) > limit || world->bodies[m->body].flags & CLACK_BODY_NO_SLEEP) {
        m->rest_time = 0;
        return;
    }
    const unsigned time = (unsigned)m->rest_time + world->timing.rest_time;
    m->rest_time = (uint16_t)(time >> 16 ? UINT16_MAX : time);
}

void ck_judge_move(clack_world *world, ck_motion *m) {
    if (ck_is_large(m->move.x, m->move.y, m->move.u)) m->move = ck_hold_twist(&m->move, FINE(16));
    const fine extent = ck_extent_of(m, m->move);
    unsigned flags = m->flags & (unsigned)~CK_MOVED, drift = CK_DRIFT_LIMIT;
    const fine counted = extent + ck_multiple(ck_min(ck_abs(m->move.u), world->timing.slop), CK_SPIN_DRIFT);
    if (counted < world->timing.slop && !(flags & CK_STRUCK))
        drift = m->drift + ck_count_of(counted, world->timing.to_drift);
    if (drift >= CK_DRIFT_LIMIT) {
        drift = 0;
        flags |= CK_MOVED;
        if (ck_fine_to_real(extent, world->timing.to_length) > ck_half(m->thickness) && flags & CK_DYNAMIC)
            flags |= CK_AT_RISK;
    }
    m->drift = (uint16_t)drift;
    m->flags = (uint16_t)flags;
    if (flags & CK_STRUCK)
        m->rest_time = 0;
    else if (!(world->flags & CLACK_WORLD_NO_SLEEP))
        count_rest(world, m, extent);
}

/* Rounding at most doubles a move. But an origin that goes round the centre moves further than the shapes do,
 * so its rounding is drift of its own. */
CK_INLINE void count_rounding(const ck_timing *timing, ck_motion *m, vec2 position, vec2 travel) {
    const vec2 error = {ck_error_of_sum(position.x, travel.x), ck_error_of_sum(position.y, travel.y)};
    if (ck_is_zero(error)) return;
    const fine extent = ck_real_to_fine(ck_rough_length(error), timing->to_speed);
    if (extent < ck_half(timing->slop))
        m->drift = (uint16_t)(m->drift + ck_count_of(extent, timing->to_drift));
    else
        m->flags |= CK_MOVED;
}

/* For a body that turns about a point other than its origin, or is near the edge of the world. */
CK_NOINLINE static void move_with_care(clack_world *world, ck_body *body, ck_motion *m, ck_dir was,
                                       vec2 travel) {
    if (!ck_is_zero(m->center)) {
        travel = ck_far_plus(travel,
                             ck_minus(ck_rotate(was, m->center), ck_rotate(body->frame.rotation, m->center)));
        count_rounding(&world->timing, m, body->frame.position, travel);
    }
    const vec2 wanted = body->frame.position = ck_far_plus(body->frame.position, travel);
    if (ck_vec_within(wanted, CLACK_MAX_POSITION)) return;
    body->frame.position =
        (vec2){ck_hold(wanted.x, CLACK_MAX_POSITION), ck_hold(wanted.y, CLACK_MAX_POSITION)};
    if (body->frame.position.x != wanted.x) m->velocity.x = 0;
    if (body->frame.position.y != wanted.y) m->velocity.y = 0;
    m->flags |= CK_MOVED; /* holding its origin may have moved its centre */
    world->losses |= CLACK_SATURATED;
}

CK_NOINLINE static void spend_force(ck_motion *m) {
    m->force = CK_STILL;
    if (!ck_has_special_settings(m)) m->flags &= (uint16_t)~CK_SPECIAL;
}

CLACK_HOT void ck_move_bodies(clack_world *world) {
    const scale to_length = world->timing.to_length;
    const uint32_t edge = ck_magnitude(CLACK_MAX_POSITION);
    FOR_EACH_AWAKE(m) {
        ck_body *body = &world->bodies[m->body];
        const ck_dir was = body->frame.rotation;
        m->velocity = (ck_twist){ck_flush(m->velocity.x), ck_flush(m->velocity.y), ck_flush(m->velocity.u)};
        const uint32_t turn = ck_turn_of(world, m, m->move.u);
        if (turn) body->frame.rotation = ck_rotation(body->turn += turn);
        const vec2 travel = {ck_flush(ck_fine_to_real(m->move.x, to_length)),
                             ck_flush(ck_fine_to_real(m->move.y, to_length))};
        /* In fixed point, a sum that a slow body has wrapped is out of range too. */
        const vec2 position = {ck_add(body->frame.position.x, travel.x),
                               ck_add(body->frame.position.y, travel.y)};
        if (!ck_is_zero(m->center) || ck_magnitude(position.x) > edge || ck_magnitude(position.y) > edge ||
            ck_is_large(m->move.x, m->move.y, 0))
            move_with_care(world, body, m, was, travel);
        else
            body->frame.position = position;
        m->move = CK_STILL;
        m->last_pass = body->impacts = 0;
        m->flags &= (uint16_t)~CK_STEP_FLAGS;
        if (m->flags & CK_SPECIAL && !(world->flags & CLACK_WORLD_KEEP_FORCES)) spend_force(m);
        if (m->flags & CK_MOVED) ck_update_bounds(world, body);
    }
}
