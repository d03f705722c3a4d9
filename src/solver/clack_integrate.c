/* The bodies' side of the solver: forces, velocities and moves. */
#include "clack_solver.h"

#define STILL FINE(0.008 / 64)

#define FOR_EACH_AWAKE(m)                                                                                    \
    for (ck_motion * (m) = world->motions + 1, *end = (m) + world->awake_count; (m) != end; (m)++)

static scale damping_factor(const ck_timing *timing, real damping) {
    return ck_scale_div(SCALE(1),
                        ck_scale_add(SCALE(1), ck_scale_mul(ck_scale(damping), ck_scale(timing->dt))));
}

/* Damps the velocity, and adds a sub-step of gravity and forces. */
CK_NOINLINE static void apply_special(const clack_world *world, ck_motion *motion) {
    const ck_timing *timing = &world->timing;
    const scale linear = damping_factor(timing, motion->linear_damping);
    ck_twist *v = &motion->velocity;
    *v = (ck_twist){ck_damp(v->x, linear), ck_damp(v->y, linear),
                    ck_damp(v->u, damping_factor(timing, motion->angular_damping))};
    const ck_twist gain = {ck_hold(ck_times(motion->force.x, timing->sub_ticks), CK_MAX_SPEED) +
                               ck_hold(ck_times_real(timing->gravity_x, motion->gravity_scale), CK_MAX_SPEED),
                           ck_hold(ck_times(motion->force.y, timing->sub_ticks), CK_MAX_SPEED) +
                               ck_hold(ck_times_real(timing->gravity_y, motion->gravity_scale), CK_MAX_SPEED),
                           ck_hold(ck_times(motion->force.u, timing->sub_ticks), CK_MAX_SPEED)};
    motion->previous = *v;
    *v = (ck_twist){v->x + gain.x, v->y + gain.y, v->u + gain.u};
    if (world->flags & CLACK_WORLD_KEEP_FORCES) return;
    motion->force = (ck_twist){0, 0, 0};
    if (motion->linear_damping == 0 && motion->angular_damping == 0 && motion->gravity_scale == REAL(1))
        motion->flags &= (uint8_t)~CK_SPECIAL;
}

CLACK_HOT void ck_apply_forces(clack_world *world) {
    const fine gravity_x = world->timing.gravity_x, gravity_y = world->timing.gravity_y;
    FOR_EACH_AWAKE(m) {
        m->previous = m->velocity;
        m->move = (ck_twist){0, 0, 0};
        m->nudged = CK_FIRST_PASS;
        m->scratch.turned = 0;
        if ((m->flags & (CK_DYNAMIC | CK_SPECIAL)) == CK_DYNAMIC) {
            m->velocity.x += gravity_x;
            m->velocity.y += gravity_y;
        } else if (m->flags & CK_DYNAMIC) {
            apply_special(world, m);
        }
    }
}

void ck_start_moves(clack_world *world) {
    const int32_t substeps = world->timing.substeps;
    const fine most = ck_min(ck_multiple(world->timing.max_push, 2), CK_MAX_SPEED / 4);
    FOR_EACH_AWAKE(m) {
        if (m->nudged == CK_FIRST_PASS) continue;
        m->move = (ck_twist){ck_multiple(ck_hold(m->move.x, most), substeps),
                             ck_multiple(ck_hold(m->move.y, most), substeps),
                             ck_multiple(ck_hold(m->move.u, most), substeps)};
        m->nudged = CK_FIRST_PASS;
    }
}

CK_NOINLINE static void saturate(clack_world *world, ck_twist *v) {
    const ck_twist was = *v;
    *v = ck_hold_twist(v, CK_MAX_SPEED);
    if (v->x != was.x || v->y != was.y || v->u != was.u) world->losses |= CLACK_SATURATED;
}

CK_INLINE void keep_in_range(clack_world *world, ck_twist *v) {
    if (ck_is_large(v->x, v->y, v->u)) saturate(world, v);
}

void ck_limit_speeds(clack_world *world) { FOR_EACH_AWAKE(m) keep_in_range(world, &m->velocity); }

CK_INLINE void add_to_move(ck_motion *m) {
    m->move = (ck_twist){m->move.x + m->velocity.x, m->move.y + m->velocity.y, m->move.u + m->velocity.u};
}

/* Whether a body lies on something, in balance and all but still. */
CK_INLINE bool is_still(const clack_world *world, const ck_motion *m) {
    return m->nudged <= CK_FIRST_PASS && !(m->flags & CK_MOVED) &&
           ck_abs(m->velocity.x) + ck_abs(m->velocity.y) + ck_abs(m->velocity.u) + ck_abs(m->previous.x) +
                   ck_abs(m->previous.y) <
               STILL &&
           world->bodies[m->body].first_contact != CK_NONE && world->bodies[m->body].first_joint == CK_NONE;
}

/* Gravity and the impulses so far are what changed each velocity in this sub-step. So making the same change
 * again is the next sub-step's gravity and warm start, at no cost for each contact. Without strain, a still
 * body sits out the second sub-step. */
CLACK_HOT void ck_integrate(clack_world *world) {
    const bool may_skip = world->timing.substeps == 2;
    FOR_EACH_AWAKE(m) {
        keep_in_range(world, &m->velocity);
        if (may_skip && is_still(world, m)) {
            add_to_move(m);
            m->nudged = 0;
        } else {
            ck_carry_on(m);
            m->nudged = CK_FIRST_PASS;
        }
    }
}

CK_NOINLINE static void hold_bodies(clack_world *world) {
    FOR_EACH_AWAKE(m) {
        if (m->flags & CK_HELD) m->velocity = m->move = (ck_twist){0, 0, 0};
        m->flags &= (uint8_t)~CK_HELD;
    }
}

/* At least how far any point of a body moves, in the units of a move. */
CK_INLINE fine extent_of(const ck_motion *m, ck_twist move) {
    if (ck_is_large(move.x, move.y, move.u))
        move = (ck_twist){ck_hold(move.x, FINE(30)), ck_hold(move.y, FINE(30)), move.u};
    const fine turning = ck_is_set(&m->swing) ? ck_capped(ck_times(ck_abs(move.u), m->swing)) : 0;
    return ck_rough_length((vec2){move.x, move.y}) + turning;
}

CK_INLINE void count_rest(const clack_world *world, ck_motion *m, fine extent, fine usual_limit) {
    const fine limit = m->sleep_speed
                           ? ck_multiple(ck_unpack_fine(m->sleep_speed, 18), world->timing.substeps)
                           : usual_limit;
    if (extent > limit || ck_abs(m->move.u) > limit || world->bodies[m->body].flags & CLACK_BODY_NO_SLEEP) {
        m->rest_time = 0;
        return;
    }
    const unsigned time = (unsigned)m->rest_time + world->timing.rest_time;
    m->rest_time = (uint16_t)(time >> 16 ? UINT16_MAX : time);
}

CLACK_HOT bool ck_finish_moves(clack_world *world) {
    if (world->losses & CLACK_LOST_CONTACTS) hold_bodies(world);
    const scale to_length = world->timing.sub_to_length;
    const fine far = world->timing.far;
    const scale to_drift = world->timing.to_drift;
    const bool may_sleep = !(world->flags & CLACK_WORLD_NO_SLEEP);
    const fine slow = ck_multiple(ck_unpack_fine(world->sleep_speed, 18), world->timing.substeps);
    unsigned any = 0;
    FOR_EACH_AWAKE(m) {
        keep_in_range(world, &m->velocity);
        add_to_move(m);
        const fine extent = extent_of(m, m->move);
        unsigned flags = m->flags & (unsigned)~CK_MOVED, drift = CK_DRIFT_LIMIT;
        if (extent < far && !(flags & CK_FAST)) drift = m->drift + ck_count_of(extent, to_drift);
        if (drift >= CK_DRIFT_LIMIT) {
            drift = 0;
            flags |= CK_MOVED;
            if (ck_fine_to_real(extent, to_length) > m->thickness - m->thickness / 4) flags |= CK_FAST;
            any |= flags;
        }
        m->drift = (uint16_t)drift;
        m->flags = (uint8_t)flags;
        if (may_sleep) count_rest(world, m, extent, slow);
    }
    return any & CK_FAST;
}

CK_INLINE uint32_t turn_of(const clack_world *world, const ck_motion *m) {
    return ck_is_set(&m->move.u)
               ? ck_fine_to_turn(m->move.u, ck_scale_mul(world->timing.sub_to_length, m->inverse_gyration))
               : 0;
}

CK_INLINE void turn_to(ck_body *body, ck_motion *m, uint32_t turned) {
    if (turned == m->scratch.turned) return;
    body->turn += turned - m->scratch.turned;
    body->frame.rotation = ck_rotation(body->turn);
}

CLACK_HOT void ck_turn_jointed(clack_world *world, bool back) {
    FOR_EACH_AWAKE(m) {
        ck_body *body = &world->bodies[m->body];
        if (back ? !m->scratch.turned : body->first_joint == CK_NONE) continue;
        const uint32_t turned = back ? 0 : turn_of(world, m);
        turn_to(body, m, turned);
        m->scratch.turned = turned;
    }
}

/* Rounding at most doubles a move. But an origin that goes round the centre moves further than the shapes do,
 * so its rounding is drift of its own. */
CK_INLINE void count_rounding(const ck_timing *timing, ck_motion *m, vec2 position, vec2 travel) {
    const vec2 error = {ck_error_of_sum(position.x, travel.x), ck_error_of_sum(position.y, travel.y)};
    if (ck_is_zero(error)) return;
    const fine extent = ck_real_to_fine(ck_rough_length(error), timing->sub_to_speed);
    if (extent < timing->far)
        m->drift = (uint16_t)(m->drift + ck_count_of(extent, timing->to_drift));
    else
        m->flags |= CK_MOVED;
}

/* For a body that goes far, turns about a point other than its origin, or is near the edge of the world. */
CK_NOINLINE static void move_with_care(clack_world *world, ck_body *body, ck_motion *m, vec2 travel) {
    if (!ck_is_zero(m->center)) {
        const vec2 was = ck_rotate(ck_rotation(body->turn - turn_of(world, m)), m->center);
        travel = ck_far_plus(travel, ck_minus(was, ck_rotate(body->frame.rotation, m->center)));
        count_rounding(&world->timing, m, body->frame.position, travel);
    }
    const vec2 wanted = body->frame.position = ck_far_plus(body->frame.position, travel);
    m->flags &= (uint8_t)~CK_FAST;
    if (ck_vec_within(wanted, CLACK_MAX_POSITION)) return;
    body->frame.position =
        (vec2){ck_hold(wanted.x, CLACK_MAX_POSITION), ck_hold(wanted.y, CLACK_MAX_POSITION)};
    if (body->frame.position.x != wanted.x) m->velocity.x = 0;
    if (body->frame.position.y != wanted.y) m->velocity.y = 0;
    m->flags |= CK_MOVED; /* holding its origin may have moved its centre */
    world->losses |= CLACK_SATURATED;
}

CLACK_HOT void ck_move_bodies(clack_world *world) {
    const scale to_length = world->timing.sub_to_length;
    const uint32_t edge = ck_magnitude(CLACK_MAX_POSITION);
    FOR_EACH_AWAKE(m) {
        ck_body *body = &world->bodies[m->body];
        turn_to(body, m, turn_of(world, m));
        const vec2 travel = {ck_fine_to_real(m->move.x, to_length), ck_fine_to_real(m->move.y, to_length)};
        /* In fixed point, a sum that a slow body has wrapped is out of range too. */
        const vec2 position = {ck_add(body->frame.position.x, travel.x),
                               ck_add(body->frame.position.y, travel.y)};
        if (m->flags & CK_FAST || !ck_is_zero(m->center) || ck_magnitude(position.x) > edge ||
            ck_magnitude(position.y) > edge)
            move_with_care(world, body, m, travel);
        else
            body->frame.position = position;
        if (m->flags & CK_MOVED) ck_update_bounds(world, body);
    }
}
