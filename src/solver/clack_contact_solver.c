/* Sequential impulses on contacts, which here are inelastic: each may close its gap and no more. */
#include "clack_contact_rows.h"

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
        const coef mass = ck_coef_inverse(COEF(1) + ck_row_response(c->share, &c->row[1], &c->row[1]));
        const coef cross = COEF(1) + ck_row_response(c->share, &c->row[0], &c->row[1]);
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

CK_INLINE bool is_loaded(const ck_contact *c, unsigned flags) {
    return ck_is_set(&c->row[0].impulse) ||
           (flags & (CK_TWO_POINTS | CK_ROLLS) && ck_is_set(&c->row[1].impulse));
}

/* Returns whether it changed anything much. */
CK_INLINE bool solve(ck_contact *restrict c, unsigned flags, ck_twist *restrict a, ck_twist *restrict b,
                     int substeps) {
    const bool grounded = flags & CK_GROUNDED, two = flags & CK_TWO_POINTS;
    const fine dx = grounded ? b->x : ck_sub(b->x, a->x), dy = grounded ? b->y : ck_sub(b->y, a->y);
    fine ua = grounded ? 0 : a->u, ub = b->u;

    const fine opening = ck_dot_coefs(dx, c->normal_x, dy, c->normal_y);
    const fine excess0 = ck_add(ck_add(opening, ck_closing_limit(&c->gap[0], substeps)),
                                angular_speed(flags, &c->row[0], ua, ub));
    const fine excess1 = two ? ck_add(ck_add(opening, ck_closing_limit(&c->gap[1], substeps)),
                                      angular_speed(flags, &c->row[1], ua, ub))
                             : 0;
    const fine was0 = c->row[0].impulse, was1 = two ? c->row[1].impulse : 0;
    if (!is_loaded(c, flags) && excess0 >= 0 && excess1 >= 0) return false; /* apart, and staying so */
    fine total0 = was0, total1 = was1;
    solve_normals(c, flags, excess0, excess1, &total0, &total1);
    const fine load = two ? total0 + total1 : total0, change0 = total0 - was0, change1 = total1 - was1;
    c->row[0].impulse = total0;
    apply_angular(c, flags, &c->row[0], &ua, &ub, change0);
    if (two) {
        c->row[1].impulse = total1;
        apply_angular(c, flags, &c->row[1], &ua, &ub, change1);
    } else if (flags & CK_ROLLS) {
        const fine roll = solve_limited(&c->row[1], angular_speed(flags, &c->row[1], ua, ub), c->held_mass,
                                        ck_by_coef(load, c->coupling));
        apply_angular(c, flags, &c->row[1], &ua, &ub, roll);
    }
    fine sliding = ck_add(ck_dot_coefs(dy, c->normal_x, dx, -c->normal_y),
                          angular_speed(flags, &c->row[CK_TANGENT], ua, ub));
    if (flags & CK_BELT) sliding = ck_add(sliding, ck_unpack_fine(c->surface_speed, 14));
    const fine friction =
        solve_limited(&c->row[CK_TANGENT], sliding, c->tangent_mass, ck_friction_limit(load, c->friction));
    apply_angular(c, flags, &c->row[CK_TANGENT], &ua, &ub, friction);
    if (!grounded) a->u = ua;
    b->u = ub;
    apply_linear(c, flags, a, b, two ? change0 + change1 : change0, friction);
    fine change = ck_add(ck_abs(change0), ck_abs(friction));
    if (two) change = ck_add(change, ck_abs(change1));
    return change > CK_SETTLED && change > ck_sub(ck_add(ck_abs(dx), ck_abs(dy)), CK_TUMBLING) / 8;
}

CK_NOINLINE static bool solve_any(ck_contact *c, ck_twist *a, ck_twist *b, int substeps) {
    return solve(c, c->flags, a, b, substeps);
}

/* A row at a time, in wide numbers. The impulses of an impact may be added to, but not taken back. */
CK_NOINLINE static bool solve_widely(const ck_island *island, ck_contact *c, ck_twist *a, ck_twist *b) {
    const bool impacted = c->flags & CK_IMPACTED;
    fine speeds[2];
    ck_point_speeds(c, a, b, speeds);
    if (impacted && speeds[0] >= 0 && speeds[1] >= 0) return false;
    const ck_shares shares = ck_shares_of(island->world, c);
    wide load = 0;
    fine most_change = 0;
    for (int i = 0; i < CK_ROW_COUNT; i++) {
        const bool point = i < ck_point_count(c);
        if (!point && i != CK_TANGENT && !(c->flags & CK_ROLLS)) continue;
        const fine speed =
            point ? ck_add(ck_point_speed(c, i, a, b), ck_closing_limit(&c->gap[i], island->substeps))
            : i == CK_TANGENT ? ck_add(ck_sliding_speed(c, a, b), ck_belt_speed(c))
                              : ck_spin_speed(c, i, a->u, b->u);
        const wide stored = ck_row_impulse(c, i), was = impacted ? 0 : stored,
                   mass = ck_row_mass(c, i, shares);
        wide total = ck_wide_sub(was, ck_wide_mul(ck_wide(speed), mass));
        total =
            point ? ck_max(total, 0)
                  : ck_hold(total,
                            ck_wide_mul(load, ck_wide_of_coef(i == CK_TANGENT ? c->friction : c->coupling)));
        if (point) load = ck_wide_add(load, total);
        const wide change = ck_wide_sub(total, was);
        ck_push_row(c, i, shares, a, b, change);
        ck_set_row_impulse(c, i, impacted ? ck_wide_add(stored, total) : total);
        most_change = ck_max(most_change, ck_abs(ck_wide_to_impulse(ck_wide_div(change, mass))));
    }
    return most_change > CK_SETTLED;
}

CK_INLINE bool solve_by_case(const ck_island *island, ck_contact *c, ck_twist *a, ck_twist *b, int substeps) {
    const unsigned flags = c->flags & (CK_ROLLS | CK_BELT | CK_IMPACTED | CK_TWO_POINTS | CK_GROUNDED);
    if (c->lever_shifts || flags & CK_IMPACTED) return solve_widely(island, c, a, b);
    if (!CK_FOR_SPEED) return solve_any(c, a, b, substeps);
    if (flags == 0) return solve(c, 0, a, b, substeps);
    if (flags == CK_TWO_POINTS) return solve(c, CK_TWO_POINTS, a, b, substeps);
    if (flags == CK_GROUNDED) return solve(c, CK_GROUNDED, a, b, substeps);
    if (flags == (CK_GROUNDED | CK_TWO_POINTS)) return solve(c, CK_GROUNDED | CK_TWO_POINTS, a, b, substeps);
    return solve_any(c, a, b, substeps);
}

/* Passes alternate in direction. With a warm start, passes that all ran one way would keep a tall pile
 * swaying for ever. */
CLACK_HOT uint32_t ck_solve_contacts(const ck_island *island, unsigned pass, bool *unsettled) {
    ck_motion *const motions = island->world->motions;
    ck_contact *const contacts = island->world->contacts;
    const int substeps = island->substeps;
    uint32_t solved = 0;
    for (ck_list_walk walk = ck_walk_list(island, pass & 1); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(contacts, &walk);
        ck_motion *a = &motions[c->motion[0]], *b = &motions[c->motion[1]];
        if (b->last_pass < pass && a->last_pass < pass) continue;
        solved++;
        const bool changed = solve_by_case(island, c, &a->velocity, &b->velocity, substeps);
        CLACK_ASSERT(c->row[0].impulse >= 0);
        if (!changed) continue;
        b->last_pass = (uint8_t)(pass + 1);
        if (a->flags & CK_DYNAMIC) a->last_pass = (uint8_t)(pass + 1);
        *unsettled = true;
    }
    return solved;
}

CK_INLINE fine turning(unsigned flags, fine first, coef on_first, fine second, coef on_second, fine friction,
                       coef on_friction) {
    const fine turn = ck_dot_coefs(first, on_first, friction, on_friction);
    return flags & (CK_TWO_POINTS | CK_ROLLS) ? ck_add(turn, ck_by_coef(second, on_second)) : turn;
}

CK_INLINE void apply(const ck_contact *restrict c, unsigned flags, ck_twist *restrict a, ck_twist *restrict b,
                     fine first, fine second, fine friction) {
    fine turn_b = turning(flags, first, c->row[0].b, second, c->row[1].b, friction, c->row[CK_TANGENT].b);
    if (!(flags & CK_GROUNDED)) {
        const fine turn_a =
            turning(flags, first, c->row[0].a, second, c->row[1].a, friction, c->row[CK_TANGENT].a);
        a->u = ck_sub(a->u, ck_by_unit(turn_a, c->share));
        turn_b = ck_sub(turn_b, ck_by_unit(turn_b, c->share));
    }
    b->u = ck_add(b->u, turn_b);
    apply_linear(c, flags, a, b, flags & CK_TWO_POINTS ? first + second : first, friction);
}

CK_NOINLINE static void apply_any(const ck_contact *c, ck_twist *a, ck_twist *b, fine first, fine second,
                                  fine friction) {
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

CK_NOINLINE static void apply_widely(const clack_world *world, const ck_contact *c, ck_twist *a, ck_twist *b,
                                     int sign) {
    const ck_shares shares = ck_shares_of(world, c);
    for (int i = 0; i < CK_ROW_COUNT; i++)
        ck_push_row(c, i, shares, a, b, sign < 0 ? -ck_row_impulse(c, i) : ck_row_impulse(c, i));
}

CLACK_HOT void ck_apply_contacts(const ck_island *island, int sign) {
    ck_motion *const motions = island->world->motions;
    ck_contact *const contacts = island->world->contacts;
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(contacts, &walk);
        ck_twist *a = &motions[c->motion[0]].velocity, *b = &motions[c->motion[1]].velocity;
        if (c->flags & CK_IMPACTED) continue;
        if (!is_loaded(c, CK_TWO_POINTS))
            c->row[CK_TANGENT].impulse = 0;
        else if (c->lever_shifts)
            apply_widely(island->world, c, a, b, sign);
        else if (sign < 0)
            apply_any(c, a, b, -c->row[0].impulse, -c->row[1].impulse, -c->row[CK_TANGENT].impulse);
        else
            apply_by_case(c, a, b, c->row[0].impulse, c->row[1].impulse, c->row[CK_TANGENT].impulse);
    }
}

CLACK_HOT void ck_point_speeds(const ck_contact *c, const ck_twist *a, const ck_twist *b, fine speeds[2]) {
    const fine opening = ck_dot_coefs(ck_sub(b->x, a->x), c->normal_x, ck_sub(b->y, a->y), c->normal_y);
    speeds[0] = speeds[1] = ck_add(opening, ck_spin_speed(c, 0, a->u, b->u));
    if (c->flags & CK_TWO_POINTS) speeds[1] = ck_add(opening, ck_spin_speed(c, 1, a->u, b->u));
}

CK_NOINLINE static void separate_widely(const ck_contact *c, ck_shares shares, ck_twist *a, ck_twist *b,
                                        const fine lack[2], wide pushed[2]) {
    fine before[2];
    ck_point_speeds(c, a, b, before);
    for (int i = 0; i < ck_point_count(c); i++) {
        const fine left = ck_sub(lack[i], ck_sub(ck_point_speed(c, i, a, b), before[i]));
        if (left <= 0) continue;
        const wide impulse = ck_wide_mul(ck_wide(left), ck_row_mass(c, i, shares));
        ck_push_row(c, i, shares, a, b, impulse);
        if (pushed) pushed[i] = ck_wide_add(pushed[i], impulse);
    }
}

void ck_separate(const clack_world *world, const ck_contact *c, ck_twist *a, ck_twist *b, const fine lack[2],
                 bool evenly, wide pushed[2]) {
    if (evenly || c->lever_shifts) {
        separate_widely(c, evenly ? (ck_shares){WIDE(0.5), WIDE(0.5)} : ck_shares_of(world, c), a, b, lack,
                        pushed);
        return;
    }
    fine first = 0, second = 0;
    solve_normals(c, c->flags, -lack[0], -lack[1], &first, &second);
    apply_any(c, a, b, first, second, 0);
    if (!pushed) return;
    pushed[0] = ck_wide_add(pushed[0], ck_wide(first));
    pushed[1] = ck_wide_add(pushed[1], ck_wide(second));
}
