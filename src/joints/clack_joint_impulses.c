/* A joint's row against its two bodies. */
#include "clack_assembly.h"

CLACK_HOT wide ck_row_speed(const ck_link *link, unsigned row) {
    const ck_twist *a = link->twist[0], *b = link->twist[1];
    const ck_jacobian on_a = ck_jacobian_of(link->rows, row, 0, link->motion[0]),
                      on_b = ck_jacobian_of(link->rows, row, 1, link->motion[1]);
    if (row == CK_ANGLE) return ck_wide_dot(ck_wide(b->u), on_b.arm, ck_wide(a->u), -on_a.arm);
    const fine straight =
        ck_sub(ck_dot_coefs(b->x, on_b.x, b->y, on_b.y), ck_dot_coefs(a->x, on_a.x, a->y, on_a.y));
    return ck_wide(ck_add(straight, ck_sub(ck_times_wide(b->u, on_b.arm), ck_times_wide(a->u, on_a.arm))));
}

wide ck_row_inverse_mass(const ck_link *link, unsigned row) {
    wide sum = 0;
    for (unsigned side = 0; side < 2; side++) {
        const wide arm = ck_jacobian_of(link->rows, row, side, link->motion[side]).arm,
                   square = ck_wide_mul(arm, arm);
        sum = ck_wide_add(sum, ck_wide_by(row == CK_ANGLE ? square : ck_wide_add(WIDE(1), square),
                                          ck_inverse_mass(link->motion[side])));
    }
    return sum;
}

/* The two joints of a light link may each give it more speed than fixed point holds. Their sum is still
 * right. */
CLACK_HOT fine ck_push_joint(const ck_link *link, unsigned row, wide impulse) {
    wide most = 0;
    for (unsigned side = 0; side < 2; side++) {
        const ck_motion *m = link->motion[side];
        if (!(m->flags & CK_DYNAMIC)) continue;
        const ck_jacobian j = ck_jacobian_of(link->rows, row, side, m);
        const wide speed = ck_wide_by(side ? impulse : -impulse, ck_inverse_mass(m)),
                   spin = ck_wide_mul(speed, j.arm);
        ck_add_twist(link->twist[side],
                     (ck_twist){ck_wrapped_product(speed, j.x), ck_wrapped_product(speed, j.y),
                                ck_wrapped_product(spin, COEF(1))});
        most = ck_max(most, ck_max(ck_abs(spin), row == CK_ANGLE ? 0 : ck_abs(speed)));
    }
    return ck_wide_to_impulse(most);
}
