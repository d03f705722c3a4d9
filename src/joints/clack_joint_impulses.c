/* A joint's rows against its two bodies. */
#include "clack_assembly.h"

fine ck_two_way_speed(const ck_link *link) {
    const ck_twist *a = link->twist[0], *b = link->twist[1];
    const ck_axis on_a = ck_axis_of(link->rows, 0), on_b = ck_axis_of(link->rows, 1);
    return ck_sub(ck_dot_cosines(b->x, on_b.x, b->y, on_b.y), ck_dot_cosines(a->x, on_a.x, a->y, on_a.y));
}

wide ck_row_speed(const ck_link *link, unsigned row) { return ck_speed_of_row(link, row); }

wide ck_row_inverse_mass(const ck_link *link, unsigned row) {
    wide sum = 0;
    for (unsigned side = 0; side < 2; side++) {
        const wide arm = ck_arm_of(link->rows, row, side, link->motion[side]), square = ck_wide_mul(arm, arm);
        sum = ck_wide_add(sum, ck_wide_by(row == CK_ANGLE ? square : ck_wide_add(WIDE(1), square),
                                          ck_inverse_mass(link->motion[side])));
    }
    return sum;
}

/* The two joints of a light link may each give it more speed than fixed point holds. Their sum is still
 * right. */
CK_INLINE bool push_side(const ck_link *link, unsigned side, const wide impulses[CK_JOINT_ROWS]) {
    const ck_joint_rows *rows = link->rows;
    const ck_motion *m = link->motion[side];
    if (!(m->flags & CK_DYNAMIC)) return false;
    const wide inverse_mass = ck_wide_of_scale(ck_inverse_mass(m)),
               factor = side ? inverse_mass : -inverse_mass;
    const wide along = ck_wide_mul(impulses[CK_ALONG], factor),
               across = ck_wide_mul(impulses[CK_ACROSS], factor);
    const ck_axis axis = ck_axis_of(rows, side);
    ck_twist change = {ck_wrapped_dot(along, axis.x, across, -axis.y),
                       ck_wrapped_dot(across, axis.x, along, axis.y),
                       ck_add(ck_wrapped_product(along, rows->arm[CK_ALONG][side]),
                              ck_wrapped_product(across, rows->arm[CK_ACROSS][side]))};
    if (ck_is_set(&impulses[CK_ANGLE]))
        change.u = ck_add(change.u, ck_wrapped_product(ck_wide_mul(impulses[CK_ANGLE], factor),
                                                       ck_arm_of(rows, CK_ANGLE, side, m)));
    ck_add_twist(link->twist[side], change);
    return ck_magnitude(ck_add(ck_add(ck_abs(change.x), ck_abs(change.y)), ck_abs(change.u))) >
           ck_magnitude(CK_SETTLED);
}

CLACK_HOT bool ck_push_joint(const ck_link *link, const wide impulses[CK_JOINT_ROWS]) {
    const bool changed_a = push_side(link, 0, impulses);
    return push_side(link, 1, impulses) || changed_a;
}
