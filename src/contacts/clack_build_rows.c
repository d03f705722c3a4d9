/* From a manifold to the solver's rows, which clack_contact_rows.h describes. */
#include "clack_contacts.h"

/* The solver eliminates the first row, which leaves the second with the mass that it has while the first
 * is held. Where the points nearly coincide that mass is capped, and the passes do the rest. */
CK_INLINE void couple_points(ck_contact *contact, coef first_mass) {
    const coef cross = COEF(1) + ck_row_response(contact->share, &contact->row[0], &contact->row[1]);
    const coef second = COEF(1) + ck_row_response(contact->share, &contact->row[1], &contact->row[1]);
    const coef coupling = ck_small_by_coef(cross, first_mass);
    const coef held = second - ck_by_coef(cross, coupling);
    contact->coupling = (short_coef)ck_hold(coupling, CK_COEF_MAX);
    contact->held_mass =
        (short_coef)ck_coef_inverse(ck_max(held, COEF(0.1) + ck_small_by_coef(second, COEF(1.0 / 32))));
}

/* Points are in order along the surface, so they keep their impulses by place. */
static void match_impulses(ck_contact *contact, bool two, coef was) {
    clack_contact_row_ *point = contact->row;
    const fine total = ck_pushing(point[0].impulse + (two ? 0 : point[1].impulse));
    const bool second = two && ck_abs(point[1].b - was) < ck_abs(point[0].b - was);
    point[0].impulse = second ? 0 : total;
    point[1].impulse = second ? total : 0;
    contact->flags = (uint16_t)((contact->flags ^ CK_TWO_POINTS) & ~CK_ROLLS);
}

/* Where a side's centre of mass is, in the normal's frame and about b's origin. */
CK_NOINLINE static vec2 center_of(const clack_world *world, const ck_contact *contact, unsigned side,
                                  const ck_manifold *manifold) {
    const ck_motion *motion = &world->motions[contact->motion[side]];
    const vec2 offset = ck_center_offset(&world->bodies[motion->body], motion);
    return ck_unrotate(manifold->normal, side ? offset : ck_plus(manifold->origin_a, offset));
}

CK_INLINE vec2 center_in_touch(const clack_world *world, const ck_contact *contact, unsigned side,
                               const ck_touch *touch) {
    const ck_manifold *manifold = &touch->manifold;
    if (!touch->predicted && !ck_is_zero(ck_side_motion(world, contact, side)->center))
        return center_of(world, contact, side, manifold);
    return side ? (vec2){0, 0} : ck_unrotate(manifold->normal, manifold->origin_a);
}

/* One side's lever arms. Returns by how many bits they had to be shifted down. */
CK_INLINE unsigned find_levers(vec2 center, scale inverse_gyration, const ck_manifold *manifold, bool two,
                               coef levers[CK_ROW_COUNT]) {
    for (unsigned shift = 0;; shift++, inverse_gyration = ck_scale_shift(inverse_gyration, -1)) {
        levers[0] = ck_real_to_coef(center.y - manifold->along[0], inverse_gyration);
        levers[1] = two ? ck_real_to_coef(center.y - manifold->along[1], inverse_gyration) : 0;
        levers[CK_TANGENT] = ck_real_to_coef(manifold->depth - center.x, inverse_gyration);
        if (!ck_reaches_two(ck_size_bits(levers[0], COEF(2)) | ck_size_bits(levers[1], COEF(2)) |
                                ck_size_bits(levers[CK_TANGENT], COEF(2)),
                            COEF(2)))
            return shift;
        if (ck_max(ck_max(ck_abs(levers[0]), ck_abs(levers[1])), ck_abs(levers[CK_TANGENT])) <= CK_COEF_MAX)
            return shift;
        if (shift < 15) continue;
        for (int i = 0; i < CK_ROW_COUNT; i++)
            levers[i] = ck_hold(levers[i], CK_COEF_MAX); /* past the ranges */
        return shift;
    }
}

CK_NOINLINE static void change_shifts(ck_contact *contact, unsigned shifts) {
    wide impulses[CK_ROW_COUNT];
    for (int i = 0; i < CK_ROW_COUNT; i++) impulses[i] = ck_row_impulse(contact, i);
    contact->lever_shifts = (uint8_t)shifts;
    for (int i = 0; i < CK_ROW_COUNT; i++) ck_set_row_impulse(contact, i, impulses[i]);
}

/* Gaps are for the start of the step. These are set so that the rows' straight lines close them when the
 * shapes do meet, and no sooner. */
CK_NOINLINE static void date_back(const clack_world *world, ck_contact *contact, real time) {
    const ck_motion *a = ck_side_motion(world, contact, 0), *b = ck_side_motion(world, contact, 1);
    const ck_twist of_a = ck_heading(world, a), of_b = ck_heading(world, b);
    const real now = ck_now(world);
    fine rates[2], moved[2];
    ck_point_speeds(contact, &of_a, &of_b, rates);
    ck_point_speeds(contact, &a->move, &b->move, moved);
    for (int i = 0; i < ck_point_count(contact); i++) {
        const fine rate = ck_hold(rates[i], CK_MAX_IMPULSE), then = contact->gap[i];
        const fine gap_now = ck_max(then - ck_part(rate, time - now), ck_min(then, 0));
        contact->gap[i] =
            ck_hold(gap_now - ck_part(rate, now) - ck_hold(moved[i], CK_MAX_IMPULSE), CK_MAX_GAP);
    }
}

CK_INLINE void build(const clack_world *world, ck_contact *contact, const ck_touch *touch, bool two) {
    const ck_manifold *manifold = &touch->manifold;
    const coef was = contact->row[0].b;
    coef levers[CK_ROW_COUNT];
    unsigned shifts = find_levers(center_in_touch(world, contact, 1, touch),
                                  ck_side_motion(world, contact, 1)->inverse_gyration, manifold, two, levers)
                      << 4;
    contact->row[0].b = (short_coef)levers[0];
    if (two) contact->row[1].b = (short_coef)levers[1];
    contact->row[CK_TANGENT].b = (short_coef)levers[CK_TANGENT];
    if (!(contact->flags & CK_GROUNDED)) {
        shifts |= find_levers(center_in_touch(world, contact, 0, touch),
                              ck_side_motion(world, contact, 0)->inverse_gyration, manifold, two, levers);
        contact->row[0].a = (short_coef)levers[0];
        if (two) contact->row[1].a = (short_coef)levers[1];
        contact->row[CK_TANGENT].a = (short_coef)levers[CK_TANGENT];
    }
    if (shifts != contact->lever_shifts) change_shifts(contact, shifts);
    if (two != ((contact->flags & CK_TWO_POINTS) != 0)) match_impulses(contact, two, was);

    contact->normal_x = (short_coef)ck_unit_to_coef(manifold->normal.x);
    contact->normal_y = (short_coef)ck_unit_to_coef(manifold->normal.y);
    const coef first_mass =
        ck_coef_inverse(COEF(1) + ck_row_response(contact->share, contact->row, contact->row));
    contact->first_mass = (short_coef)first_mass;
    contact->tangent_mass = (short_coef)ck_coef_inverse(
        COEF(1) + ck_row_response(contact->share, &contact->row[CK_TANGENT], &contact->row[CK_TANGENT]));
    if (two) couple_points(contact, first_mass);

    contact->gap[0] = ck_hold(ck_real_to_fine(manifold->gap[0], world->timing.to_speed), CK_MAX_GAP);
    if (two) contact->gap[1] = ck_hold(ck_real_to_fine(manifold->gap[1], world->timing.to_speed), CK_MAX_GAP);
    if (touch->predicted) date_back(world, contact, touch->time);
}

void ck_build_rows(const clack_world *world, ck_contact *contact, const ck_touch *touch) {
    if (!CK_FOR_SPEED)
        build(world, contact, touch, touch->manifold.count == 2);
    else if (touch->manifold.count == 2)
        build(world, contact, touch, true);
    else
        build(world, contact, touch, false);
}

static short_coef rolling_lever(const clack_world *world, const ck_contact *contact, unsigned side,
                                real radius) {
    const scale inverse_gyration = ck_scale_shift(ck_side_motion(world, contact, side)->inverse_gyration,
                                                  -(contact->lever_shifts >> 4 * side & 15));
    return (short_coef)ck_hold(ck_real_to_coef(radius, inverse_gyration), CK_COEF_MAX);
}

void ck_build_rolling_row(const clack_world *world, ck_contact *contact, real radius, coef resistance) {
    clack_contact_row_ *row = &contact->row[1];
    row->a = rolling_lever(world, contact, 0, radius);
    row->b = rolling_lever(world, contact, 1, radius);
    contact->held_mass =
        (short_coef)ck_coef_inverse(ck_max(ck_row_response(contact->share, row, row), COEF(0.13)));
    contact->coupling = (short_coef)resistance;
    contact->flags |= CK_ROLLS;
}
