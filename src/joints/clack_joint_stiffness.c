/* Geometric stiffness. A loaded joint pulls its bodies back into line, and where they are light it does so
 * faster than a sub-step can follow: a taut rope then shakes itself apart. Drag between the two bodies makes
 * that stable. It keeps momentum, does not resist a swing of the whole, and is absent under ordinary loads.
 */
#include "clack_assembly.h"

/* How many times over the load would turn a body back into line in a sub-step, given its pull along the arm.
 */
static wide overshoot(const ck_motion *m, wide pull, scale to_length) {
    return ck_wide_by(ck_abs(pull),
                      ck_scale_mul(ck_scale_mul(ck_inverse_mass(m), m->inverse_gyration), to_length));
}

/* By exponents alone, which rules out most hinges. */
CK_INLINE bool may_overshoot(const ck_link *link, unsigned side, int reach_log2) {
    const ck_motion *m = link->motion[side];
    const int32_t log2 = 2 * ck_scale_log2(m->inverse_root_mass) + ck_scale_log2(m->inverse_gyration) -
                         3 * ck_scale_log2(SCALE(1));
    return m->flags & CK_DYNAMIC &&
           (log2 >> 8) + 3 + reach_log2 + ck_arm_log2(link->rows, side) > ck_wide_log2(CK_STABLE_OVERSHOOT);
}

/* For a chain of rods, the highest modes need a drag of half the overshoot, in a link's inertias. Longer
 * waves bend each hinge less, and need its square over 96. Only a hinge between two such bodies can zigzag.
 */
CK_NOINLINE static wide hinge_drag(const ck_link *link, const wide load[2], scale to_length) {
    wide least = ck_unlimited();
    for (unsigned side = 2; side--;) {
        const ck_motion *m = link->motion[side];
        const wide pull = ck_wide_dot(load[CK_ALONG], link->rows->arm[CK_ACROSS][side], load[CK_ACROSS],
                                      -link->rows->arm[CK_ALONG][side]);
        const wide over = ck_wide_sub(overshoot(m, pull, to_length), CK_STABLE_OVERSHOOT);
        if (over <= 0) return 0;
        const wide inertias = ck_wide_mul(over, ck_wide_add(WIDE(0.75), ck_wide_shift(over, -6)));
        least = ck_min(least,
                       ck_wide_by(inertias, ck_scale_mul(m->mass, ck_scale_mul(m->gyration, m->gyration))));
    }
    return least;
}

/* Across a rod or rope the stiffness is its load over its length, or over the lever of a body that it would
 * spin. */
CK_NOINLINE static wide rod_drag(const clack_world *world, const ck_link *link, wide load, scale to_length) {
    const ck_joint *joint = ck_joint_of(world, link->rows);
    const real length = joint->kind->id != CLACK_ROPE ? joint->rest
                        : load > 0                    ? joint->as.drive.lower
                                                      : joint->as.drive.upper;
    const wide reach = ck_wide_by(ck_abs(load), to_length);
    wide drag = ck_wide_div(reach, ck_wide_of_real(ck_max(length, world->margin)));
    if (ck_wide_by(drag, ck_scale_add(ck_inverse_mass(link->motion[0]), ck_inverse_mass(link->motion[1]))) <
        CK_STABLE_OVERSHOOT)
        drag = 0;
    for (unsigned side = 0; side < 2; side++) {
        const ck_motion *m = link->motion[side];
        const wide arm = ck_abs(link->rows->arm[CK_ACROSS][side]);
        if (overshoot(m, ck_wide_mul(load, arm), to_length) > CK_STABLE_OVERSHOOT)
            drag = ck_wide_add(drag, ck_wide_div(ck_wide_by(reach, m->inverse_gyration), arm));
    }
    return drag;
}

bool ck_stiffen(const clack_world *world, const ck_link *link, const wide load[2], scale to_length) {
    ck_joint_rows *rows = link->rows;
    if (!(rows->traits & CK_ROD)) {
        const int reach_log2 = ck_greater_log2(load[0], load[1]) + ck_wide_log2(ck_wide_of_scale(to_length));
        if (!may_overshoot(link, 1, reach_log2) || !may_overshoot(link, 0, reach_log2)) return false;
    }
    const wide needed = rows->traits & CK_ROD ? rod_drag(world, link, load[CK_ALONG], to_length)
                                              : hinge_drag(link, load, to_length);
    if (needed <= ck_wide_shift(rows->drag[1], 1)) return false;
    rows->drag[1] = needed;
    return true;
}
