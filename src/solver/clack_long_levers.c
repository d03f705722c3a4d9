/* A contact's rows in wide numbers. They are slow, but take any lever and any masses.
 *
 * A lever too long for a coef is stored shifted down, by its side's half of `lever_shifts`. The impulses are
 * then far smaller than the speeds that they make, so they are stored shifted up by the greater shift. */
#include "clack_contact_rows.h"

static wide lever(const ck_contact *c, int row, unsigned side) {
    return ck_wide_shift(ck_wide_of_coef(side ? c->row[row].b : c->row[row].a),
                         c->lever_shifts >> 4 * side & 15);
}

static int impulse_shift(const ck_contact *c) {
    const int a = c->lever_shifts & 15, b = c->lever_shifts >> 4;
    return a > b ? a : b;
}

static bool is_rolling(const ck_contact *c, int row) { return row == 1 && c->flags & CK_ROLLS; }

fine ck_long_spin_speed(const ck_contact *c, int row, fine ua, fine ub) {
    return ck_hold(ck_times_wide(ub, lever(c, row, 1)), CK_MAX_IMPULSE) -
           ck_hold(ck_times_wide(ua, lever(c, row, 0)), CK_MAX_IMPULSE);
}

wide ck_row_impulse(const ck_contact *c, int row) {
    return ck_wide_shift(ck_wide(c->row[row].impulse), -impulse_shift(c));
}

void ck_set_row_impulse(ck_contact *c, int row, wide impulse) {
    c->row[row].impulse = ck_wide_to_impulse(ck_wide_shift(impulse, impulse_shift(c)));
}

ck_shares ck_shares_of(const clack_world *world, const ck_contact *c) {
    const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
    if (!(a->flags & CK_DYNAMIC)) return (ck_shares){0, WIDE(1)};
    const scale inverse_sum = ck_scale_div(SCALE(1), ck_scale_add(a->mass, b->mass));
    return (ck_shares){ck_wide_of_scale(ck_scale_mul(b->mass, inverse_sum)),
                       ck_wide_of_scale(ck_scale_mul(a->mass, inverse_sum))};
}

wide ck_row_mass(const ck_contact *c, int row, ck_shares shares) {
    const wide a = lever(c, row, 0), b = lever(c, row, 1);
    const wide turning = ck_wide_dot(ck_wide_mul(shares.a, a), a, ck_wide_mul(shares.b, b), b);
    return ck_wide_div(WIDE(1), is_rolling(c, row) ? turning : ck_wide_add(WIDE(1), turning));
}

void ck_push_row(const ck_contact *c, int row, ck_shares shares, ck_twist *a, ck_twist *b, wide impulse) {
    const coef x = row == CK_TANGENT ? -c->normal_y : c->normal_x,
               y = row == CK_TANGENT ? c->normal_x : c->normal_y;
    for (unsigned side = 0; side < 2; side++) {
        const wide own = ck_wide_mul(impulse, side ? shares.b : -shares.a);
        if (own == 0) continue;
        const fine linear = is_rolling(c, row) ? 0 : ck_wide_to_impulse(own);
        ck_add_twist(side ? b : a, (ck_twist){ck_by_coef(linear, x), ck_by_coef(linear, y),
                                              ck_wide_to_impulse(ck_wide_mul(own, lever(c, row, side)))});
    }
}
