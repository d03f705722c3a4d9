/* Contacts are rigid, and have one target for the whole step: to close their gap and no more. Each has one
 * or two normal rows and one friction row, since both points lie on one tangent. */
#include "clack_solver.h"

enum { UNUSUAL = CK_ROLLS | CK_BOUNCING | CK_BELT };

/* An impulse sends the next pass to its neighbours if it changes a speed by more than this, 2 mm/s, plus an
 * eighth of the speed between the bodies: what is tumbling needs less care than what is settling. A bounce
 * needs it all, or it would not keep its energy. */
#define NUDGE FINE(0.002 / 64)

/* These take a contact's flags apart from the contact, so that each common case compiles to its own code. */

CK_INLINE void apply_linear(const ck_contact *c, unsigned flags, ck_twist *a, ck_twist *b, fine normal,
                            fine tangent) {
    fine x = ck_dot_coefs(normal, c->normal_x, tangent, -c->normal_y),
         y = ck_dot_coefs(normal, c->normal_y, tangent, c->normal_x);
    if (!(flags & CK_GROUNDED)) {
        const fine on_a_x = ck_by_unit(x, c->share), on_a_y = ck_by_unit(y, c->share);
        a->x = ck_sub(a->x, on_a_x);
        a->y = ck_sub(a->y, on_a_y);
        x = ck_sub(x, on_a_x);
        y = ck_sub(y, on_a_y);
    }
    b->x = ck_add(b->x, x);
    b->y = ck_add(b->y, y);
}

CK_INLINE void apply_angular(const ck_contact *c, unsigned flags, const clack_contact_row_ *row, fine *ua,
                             fine *ub, fine impulse) {
    if (!(flags & CK_GROUNDED)) {
        const fine on_a = ck_by_unit(impulse, c->share);
        *ua = ck_sub(*ua, ck_by_coef(on_a, row->a));
        impulse = ck_sub(impulse, on_a);
    }
    *ub = ck_add(*ub, ck_by_coef(impulse, row->b));
}

CK_INLINE fine angular_speed(unsigned flags, const clack_contact_row_ *row, fine ua, fine ub) {
    return flags & CK_GROUNDED ? ck_by_coef(ub, row->b) : ck_dot_coefs(ub, row->b, ua, -row->a);
}

/* Given what each normal row would have to lose, replaces its total impulse by the one that solves both
 * rows together. The second is solved with the first held; if the first would then pull, it lets go. */
CK_INLINE void solve_normals(const ck_contact *c, unsigned flags, fine excess0, fine excess1, fine *total0,
                             fine *total1) {
    const fine alone = ck_sub(*total0, ck_by_coef(excess0, c->first_mass));
    if (!(flags & CK_TWO_POINTS)) {
        *total0 = ck_pushing(alone);
        return;
    }
    fine second = ck_pushing(
        ck_sub(*total1, ck_by_coef(ck_sub(excess1, ck_by_coef(excess0, c->coupling)), c->held_mass)));
    fine first = ck_sub(alone, ck_by_coef(second - *total1, c->coupling));
    if (first < 0) {
        first = 0;
        const coef mass = ck_coef_inverse(COEF(1) + ck_row_response(c->share, &c->point[1], &c->point[1]));
        const coef cross = COEF(1) + ck_row_response(c->share, &c->point[0], &c->point[1]);
        second =
            ck_pushing(ck_add(*total1, ck_dot_coefs(*total0, ck_small_by_coef(cross, mass), excess1, -mass)));
    } else {
        first = ck_capped(first);
    }
    *total0 = first;
    *total1 = second;
}

/* Solves a row whose total may not pass +-limit, and returns the change. */
CK_INLINE fine solve_limited(clack_contact_row_ *row, fine speed, coef mass, fine limit) {
    const fine was = row->impulse;
    fine total = ck_sub(was, ck_by_coef(speed, mass));
    if (ck_magnitude(total) > ck_magnitude(limit)) total = total < 0 ? -limit : limit;
    row->impulse = total;
    return total - was;
}

CK_INLINE fine open_gap(unsigned flags, const fine *gap) {
    return flags & CK_BOUNCING ? *gap : ck_stored_positive(gap);
}

CK_INLINE bool is_loaded(const ck_contact *c, unsigned flags) {
    return ck_is_set(&c->point[0].impulse) ||
           (flags & (CK_TWO_POINTS | CK_ROLLS) && ck_is_set(&c->point[1].impulse));
}

/* Returns whether it changed anything much. */
CK_INLINE bool solve(ck_contact *restrict c, unsigned flags, ck_twist *restrict a, ck_twist *restrict b) {
    const bool grounded = flags & CK_GROUNDED, two = flags & CK_TWO_POINTS;
    const fine dx = grounded ? b->x : ck_sub(b->x, a->x), dy = grounded ? b->y : ck_sub(b->y, a->y);
    fine ua = grounded ? 0 : a->u, ub = b->u;

    const fine opening = ck_dot_coefs(dx, c->normal_x, dy, c->normal_y);
    const fine excess0 =
        ck_add(ck_add(opening, open_gap(flags, &c->gap[0])), angular_speed(flags, &c->point[0], ua, ub));
    const fine excess1 =
        two ? ck_add(ck_add(opening, open_gap(flags, &c->gap[1])), angular_speed(flags, &c->point[1], ua, ub))
            : 0;
    const fine was0 = c->point[0].impulse, was1 = two ? c->point[1].impulse : 0;
    if (!is_loaded(c, flags) && excess0 >= 0 && excess1 >= 0) return false; /* apart, and staying so */
    fine total0 = was0, total1 = was1;
    solve_normals(c, flags, excess0, excess1, &total0, &total1);
    const fine load = two ? total0 + total1 : total0, change0 = total0 - was0, change1 = total1 - was1;
    c->point[0].impulse = total0;
    apply_angular(c, flags, &c->point[0], &ua, &ub, change0);
    if (two) {
        c->point[1].impulse = total1;
        apply_angular(c, flags, &c->point[1], &ua, &ub, change1);
    } else if (flags & CK_ROLLS) {
        const fine roll = solve_limited(&c->point[1], angular_speed(flags, &c->point[1], ua, ub),
                                        c->held_mass, ck_by_coef(load, c->coupling));
        apply_angular(c, flags, &c->point[1], &ua, &ub, roll);
    }
    fine sliding =
        ck_add(ck_dot_coefs(dy, c->normal_x, dx, -c->normal_y), angular_speed(flags, &c->tangent, ua, ub));
    if (flags & CK_BELT) sliding = ck_add(sliding, ck_unpack_fine(c->surface_speed, 14));
    const fine friction =
        solve_limited(&c->tangent, sliding, c->tangent_mass, ck_friction_limit(load, c->friction));
    apply_angular(c, flags, &c->tangent, &ua, &ub, friction);
    if (!grounded) a->u = ua;
    b->u = ub;
    apply_linear(c, flags, a, b, two ? change0 + change1 : change0, friction);
    fine change = ck_add(ck_abs(change0), ck_abs(friction));
    if (two) change = ck_add(change, ck_abs(change1));
    return change > NUDGE && (flags & CK_BOUNCING || change > NUDGE + ck_add(ck_abs(dx), ck_abs(dy)) / 8);
}

CK_NOINLINE CLACK_HOT static bool solve_any(ck_contact *c, ck_twist *a, ck_twist *b) {
    return solve(c, c->flags, a, b);
}

CK_INLINE bool solve_by_case(ck_contact *c, ck_twist *a, ck_twist *b) {
    if (!CK_FOR_SPEED) return solve_any(c, a, b);
    const unsigned flags = c->flags & (UNUSUAL | CK_TWO_POINTS | CK_GROUNDED);
    if (flags == 0) return solve(c, 0, a, b);
    if (flags == CK_TWO_POINTS) return solve(c, CK_TWO_POINTS, a, b);
    if (flags == CK_GROUNDED) return solve(c, CK_GROUNDED, a, b);
    if (flags == (CK_GROUNDED | CK_TWO_POINTS)) return solve(c, CK_GROUNDED | CK_TWO_POINTS, a, b);
    return solve_any(c, a, b);
}

/* Passes alternate in direction. With a warm start, passes that all ran one way would keep a tall pile
 * swaying for ever. */
CLACK_HOT uint32_t ck_solve_contacts(clack_world *world, unsigned pass, bool *nudged) {
    ck_motion *const motions = world->motions;
    ck_contact *const contacts = world->contacts;
    uint32_t solved = 0;
    for (ck_list_walk walk = ck_walk_list(world, pass & 1); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(contacts, &walk);
        ck_motion *a = &motions[c->motion[0]], *b = &motions[c->motion[1]];
        if (b->nudged < pass && a->nudged < pass) continue;
        solved++;
        if (!solve_by_case(c, &a->velocity, &b->velocity)) continue;
        b->nudged = (uint8_t)(pass + 1);
        if (a->flags & CK_DYNAMIC) a->nudged = (uint8_t)(pass + 1);
        *nudged = true;
    }
    return solved;
}

scale ck_span_ratio(const clack_world *world, unsigned span) {
    if (world->flags & CLACK_WORLD_NO_WARM_START || !span) return 0;
    const scale ratio = ck_scale_div(ck_scale_of_int(world->timing.span), ck_scale_of_int(span));
    return ck_scale_less(ratio, SCALE(4)) ? ratio
                                          : SCALE(4); /* what a very short step found is mostly noise */
}

CK_NOINLINE static void rescale(const clack_world *world, ck_contact *c) {
    const scale ratio = ck_span_ratio(world, c->span);
    c->point[0].impulse = ck_pushing(ck_times(c->point[0].impulse, ratio));
    c->point[1].impulse = ck_clamp(ck_times(c->point[1].impulse, ratio), -CK_MAX_IMPULSE, CK_MAX_IMPULSE);
    c->tangent.impulse = ck_clamp(ck_times(c->tangent.impulse, ratio), -CK_MAX_IMPULSE, CK_MAX_IMPULSE);
    c->span = world->timing.span;
}

CK_INLINE fine turning(unsigned flags, fine first, coef on_first, fine second, coef on_second, fine friction,
                       coef on_friction) {
    const fine turn = ck_dot_coefs(first, on_first, friction, on_friction);
    return flags & (CK_TWO_POINTS | CK_ROLLS) ? ck_add(turn, ck_by_coef(second, on_second)) : turn;
}

CK_INLINE void apply(const ck_contact *restrict c, unsigned flags, ck_twist *restrict a, ck_twist *restrict b,
                     fine first, fine second, fine friction) {
    fine turn_b = turning(flags, first, c->point[0].b, second, c->point[1].b, friction, c->tangent.b);
    if (!(flags & CK_GROUNDED)) {
        const fine turn_a =
            turning(flags, first, c->point[0].a, second, c->point[1].a, friction, c->tangent.a);
        a->u = ck_sub(a->u, ck_by_unit(turn_a, c->share));
        turn_b = ck_sub(turn_b, ck_by_unit(turn_b, c->share));
    }
    b->u = ck_add(b->u, turn_b);
    apply_linear(c, flags, a, b, flags & CK_TWO_POINTS ? first + second : first, friction);
}

CK_NOINLINE CLACK_HOT static void apply_any(const ck_contact *c, ck_twist *a, ck_twist *b, fine first,
                                            fine second, fine friction) {
    apply(c, c->flags, a, b, first, second, friction);
}

CK_INLINE void apply_by_case(const ck_contact *c, ck_twist *a, ck_twist *b, fine first, fine second,
                             fine friction) {
    const unsigned flags = c->flags & (CK_ROLLS | CK_TWO_POINTS | CK_GROUNDED);
    if (flags == 0 && CK_FOR_SPEED)
        apply(c, 0, a, b, first, second, friction);
    else if (flags == CK_TWO_POINTS && CK_FOR_SPEED)
        apply(c, CK_TWO_POINTS, a, b, first, second, friction);
    else
        apply_any(c, a, b, first, second, friction);
}

CLACK_HOT void ck_warm_start_contacts(clack_world *world) {
    const uint32_t span = world->flags & CLACK_WORLD_NO_WARM_START ? UINT32_MAX : world->timing.span;
    ck_motion *const motions = world->motions;
    ck_contact *const contacts = world->contacts;
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(contacts, &walk);
        if (c->span != span) rescale(world, c);
        if (is_loaded(c, CK_TWO_POINTS))
            apply_by_case(c, &motions[c->motion[0]].velocity, &motions[c->motion[1]].velocity,
                          c->point[0].impulse, c->point[1].impulse, c->tangent.impulse);
        else
            c->tangent.impulse = 0;
    }
}

void ck_unload_contact(ck_contact *c, ck_twist *a, ck_twist *b) {
    if (!is_loaded(c, CK_TWO_POINTS)) return;
    apply_any(c, a, b, c->point[0].impulse, c->point[1].impulse, c->tangent.impulse);
    ck_clear_impulses(c);
}

/* What a point must lose: it may close down to the slop, and of any overlap beyond that it undoes a part. */
CK_INLINE fine push_excess(const ck_timing *timing, const ck_contact *c, int i, const ck_twist *a,
                           const ck_twist *b) {
    fine room = c->gap[i] + timing->slop;
    if (room < 0) room = ck_max(ck_by_unit(room, UNIT(0.3)), -timing->max_push);
    return ck_add(room, ck_point_speed(c, i, a, b));
}

CK_INLINE bool push(const ck_timing *timing, const ck_contact *c, ck_twist *a, ck_twist *b) {
    const bool two = c->flags & CK_TWO_POINTS;
    const fine excess0 = push_excess(timing, c, 0, a, b), excess1 = two ? push_excess(timing, c, 1, a, b) : 0;
    if ((excess0 >= 0 && excess1 >= 0) || c->flags & CK_BOUNCING) return false;
    fine first = 0, second = 0;
    solve_normals(c, two ? CK_TWO_POINTS : 0, excess0, excess1, &first, &second);
    apply_by_case(c, a, b, first, second, 0);
    return true;
}

CLACK_HOT void ck_push_apart(clack_world *world) {
    const ck_timing *timing = &world->timing;
    ck_motion *const motions = world->motions;
    ck_contact *const contacts = world->contacts;
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(contacts, &walk);
        if (c->flags & CK_OVERLAPS && c->gap[0] >= timing->deep &&
            (!(c->flags & CK_TWO_POINTS) || c->gap[1] >= timing->deep))
            c->flags &= (uint16_t)~CK_OVERLAPS;
        ck_motion *a = &motions[c->motion[0]], *b = &motions[c->motion[1]];
        if (!(c->flags & CK_OVERLAPS || (a->nudged | b->nudged) & CK_PUSHED) ||
            !push(timing, c, &a->move, &b->move))
            continue;
        b->nudged |= CK_PUSHED;
        if (a->flags & CK_DYNAMIC) a->nudged |= CK_PUSHED;
    }
}

/* A point that bears a load within the slop is not moving, and its exact gap makes no difference. */
CK_INLINE bool is_settled(const ck_contact *c) {
    const unsigned last = c->flags & CK_TWO_POINTS ? 1 : 0;
    return !(c->flags & (CK_OVERLAPS | CK_BELT)) && ck_are_negative(&c->gap[0], &c->gap[last]) &&
           ck_is_set(&c->point[0].impulse) && ck_is_set(&c->point[last].impulse);
}

CLACK_HOT void ck_finish_contacts(clack_world *world) {
    const scale per_substep = world->timing.per_substep;
    ck_motion *const motions = world->motions;
    ck_contact *const contacts = world->contacts;
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(contacts, &walk);
        if (!world->strained && is_settled(c)) continue;
        ck_motion *a = &motions[c->motion[0]], *b = &motions[c->motion[1]];
        if (c->flags & CK_BELT) b->rest_time = 0;
        if ((a->flags | b->flags) & CK_MOVED) continue;
        c->gap[0] += ck_times(ck_point_speed(c, 0, &a->move, &b->move), per_substep);
        if (c->flags & CK_TWO_POINTS)
            c->gap[1] += ck_times(ck_point_speed(c, 1, &a->move, &b->move), per_substep);
    }
    world->first_listed_contact = world->last_listed_contact = CK_NONE;
}
