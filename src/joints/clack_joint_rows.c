/* The Jacobians that joints are built from. A velocity's target has no error in it, which would feed energy.
 * It has only what keeps the anchors together on their curved paths, without which a pendulum would lose its
 * swing. */
#include "clack_joint_rows.h"

real ck_angle_now(const ck_joint_now *now) { return ck_joint_angle(now->joint, now->turn[1] - now->turn[0]); }

vec2 ck_anchor_of_a(const ck_joint_now *now) {
    return ck_far_plus(now->world->bodies[now->joint->body[0]].frame.position,
                       ck_far_plus(now->center_a, now->lever[0]));
}

/* The levers are in the direction's frame. */
CK_INLINE void set_straight_rows(ck_joint_now *now, ck_dir direction, vec2 lever_a, vec2 lever_b) {
    ck_joint_rows *rows = now->link.rows;
    rows->x = (short_cosine)ck_unit_to_cosine(direction.x);
    rows->y = (short_cosine)ck_unit_to_cosine(direction.y);
    for (unsigned side = 0; side < 2; side++) {
        const scale inverse_gyration = now->link.motion[side]->inverse_gyration;
        if (inverse_gyration == 0) continue;
        const vec2 lever = side ? lever_b : lever_a;
        rows->arm[CK_ALONG][side] = ck_wide_by(ck_wide_of_real(-lever.y), inverse_gyration);
        rows->arm[CK_ACROSS][side] = ck_wide_by(ck_wide_of_real(lever.x), inverse_gyration);
    }
}

void ck_pin_rows(ck_joint_now *now) {
    set_straight_rows(now, CK_NO_ROTATION, now->lever[0], now->lever[1]);
    now->link.rows->target[CK_ACROSS] = ck_wide(now->curve.y);
    now->along = now->curve.x;
    ck_hold_row(now, CK_ALONG, now->gap.x);
    ck_hold_row(now, CK_ACROSS, now->gap.y);
}

void ck_soft_pin(ck_joint_now *now) {
    set_straight_rows(now, CK_NO_ROTATION, now->lever[0], now->lever[1]);
    now->link.rows->traits |= CK_SOFT_PIN;
    if (now->joint->hertz == 0) return;
    ck_spring_row(now, CK_ALONG, now->gap.x);
    ck_spring_row(now, CK_ACROSS, now->gap.y);
}

/* The present speed of a row. */
static wide speed_now(const ck_joint_now *now, unsigned row) {
    return now->purpose <= CK_FOR_JOLT ? ck_row_speed(&now->link, row) : 0;
}

/* Anchors this far apart are as good as any further. */
static vec2 near_gap(const ck_joint_now *now) {
    return (vec2){ck_hold(now->gap.x, 2 * CLACK_MAX_EXTENT), ck_hold(now->gap.y, 2 * CLACK_MAX_EXTENT)};
}

real ck_slider_rows(ck_joint_now *now) {
    const ck_motion *a = now->link.motion[0];
    const ck_dir axis = ck_rotate_dir(now->rotation_a, now->joint->as.drive.axis);
    const vec2 gap = ck_unrotate(axis, near_gap(now));
    vec2 curve = ck_unrotate(axis, now->curve);
    set_straight_rows(now, axis, ck_far_plus(ck_unrotate(axis, now->lever[0]), gap),
                      ck_unrotate(axis, now->lever[1]));
    if (ck_is_set(&a->velocity.u) && now->purpose <= CK_FOR_JOLT) {
        /* The axis turns under the slider: the Coriolis term, and the curve of a's point where b's anchor is.
         */
        const wide turn = ck_hold(
            ck_wide_by(ck_wide(a->velocity.u), ck_scale_mul(a->inverse_gyration, now->to_length)), WIDE(1));
        const wide inward =
            ck_wide_by(ck_wide_mul(ck_wide_mul(turn, turn), ck_wide_of_real(gap.x)), now->to_speed);
        curve.x -= ck_wide_to_impulse(ck_wide_shift(inward, -1));
        curve.y += ck_hold(ck_wide_to_impulse(ck_wide_mul(turn, speed_now(now, CK_ALONG))), CK_MAX_SPEED);
    }
    now->along = curve.x;
    now->link.rows->target[CK_ACROSS] = ck_wide(curve.y);
    ck_hold_row(now, CK_ACROSS, gap.y);
    return gap.x;
}

real ck_length_row(ck_joint_now *now) {
    ck_dir direction;
    const real length = ck_direction(near_gap(now), &direction);
    set_straight_rows(now, direction, ck_unrotate(direction, now->lever[0]),
                      ck_unrotate(direction, now->lever[1]));
    now->link.rows->traits |= CK_ROD;
    const wide across = speed_now(now, CK_ACROSS);
    const wide turn = ck_hold(
        ck_wide_div(ck_wide_by(across, now->to_length), ck_wide_of_real(ck_max(length, now->world->slop))),
        WIDE(1));
    const fine inward =
        ck_hold(ck_wide_to_impulse(ck_wide_shift(ck_wide_mul(turn, across), -1)), CK_MAX_SPEED);
    now->along = ck_along(now->curve, direction) - inward;
    now->curve = ck_stretch(direction, now->along);
    return length;
}

void ck_two_way_row(ck_joint_now *now, ck_dir on_a, ck_dir on_b) {
    ck_joint_rows *rows = now->link.rows;
    set_straight_rows(now, on_b, ck_unrotate(on_a, now->lever[0]), ck_unrotate(on_b, now->lever[1]));
    rows->traits |= CK_TWO_WAYS;
    rows->arm[CK_ACROSS][0] = ck_wide_of_cosine(ck_unit_to_cosine(on_a.x));
    rows->arm[CK_ACROSS][1] = ck_wide_of_cosine(ck_unit_to_cosine(on_a.y));
}

void ck_start_slip(const clack_world *world, ck_joint *joint, real ratio) {
    for (int side = 0; side < 2; side++) {
        joint->as.gear.turn[side] = world->bodies[joint->body[side]].turn;
        joint->anchor[side] = (vec2){0, 0};
    }
    joint->as.gear.slip = 0;
    joint->as.gear.ratio = ratio;
}

/* Each body's last turn advances only by what was counted, so rounding does not add up. */
real ck_add_slip(const ck_joint_now *now, real ratio) {
    ck_joint *joint = now->joint;
    const real a = ck_radians(now->turn[0] - joint->as.gear.turn[0]),
               b = ck_radians(now->turn[1] - joint->as.gear.turn[1]);
    joint->as.gear.turn[0] += ck_turn(a);
    joint->as.gear.turn[1] += ck_turn(b);
    return joint->as.gear.slip = ck_hold(joint->as.gear.slip + b - ck_times_real(a, ratio), REAL(100));
}
