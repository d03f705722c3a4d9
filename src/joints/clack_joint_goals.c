/* What a row is to do: hold, spring, stop at a limit, or follow a motor. */
#include "clack_joint_rows.h"

/* The speed that removes an error in the time that is being solved. */
static wide closing_speed(const ck_joint_now *now, real error) {
    return ck_wide_by(ck_wide_of_real(-error), now->to_speed);
}

/* A slop, of length or of angle. */
static real slop_of(const ck_joint_now *now, unsigned row) {
    return row == CK_ANGLE ? REAL(1) / CK_SLOPS_PER_METER : now->world->slop;
}

/* The part of an error that one position solve takes on. */
CK_INLINE real note_error(ck_joint_now *now, unsigned row, real error) {
    const real slop = slop_of(now, row);
    if (ck_abs(error) > slop / CK_JOINT_SLOP_DIVISOR) now->open = true;
    if (now->purpose == CK_FOR_POSITIONS)
        now->error[row == CK_ANGLE] = ck_saturating_add(now->error[row == CK_ANGLE], ck_abs(error));
    return ck_hold(error, ck_multiple(slop, CK_MOST_CLOSING_SLOPS));
}

void ck_want_substeps(ck_joint_now *now, scale measure, scale most) {
    while (now->substeps < 1U << CK_MOST_SUBSTEPS_LOG2 &&
           ck_scale_less(ck_scale_mul(most, ck_scale_of_int(now->substeps)),
                         ck_scale_mul(measure, now->per_time)))
        now->substeps *= 2;
}

void ck_hold_row(ck_joint_now *now, unsigned row, real error) {
    ck_joint_rows *rows = now->link.rows;
    rows->row[row] = CK_RIGID_ROW;
    error = note_error(now, row, error);
    if (now->purpose == CK_FOR_POSITIONS)
        rows->target[row] = closing_speed(now, error);
    else if (row == CK_ALONG)
        rows->target[row] = ck_wide(now->along);
}

/* The inertia that a hinge's spring feels while its pin holds. It is taken in the pose of rest, so that the
 * stiffness is constant and the spring keeps its energy. */
static wide hinge_inertia(const ck_joint_now *now) {
    const ck_joint *joint = now->joint;
    const ck_motion *a = now->link.motion[0], *b = now->link.motion[1];
    const scale mass = ck_reduced_mass(a, b);
    const vec2 on_a = ck_far_minus(joint->anchor[0], a->center),
               on_b = ck_rotate(ck_rotation(joint->reference + ck_turn(joint->rest)),
                                ck_far_minus(joint->anchor[1], b->center));
    const wide x[2] = {ck_wide_of_real(on_a.x), ck_wide_of_real(on_b.x)},
               y[2] = {ck_wide_of_real(on_a.y), ck_wide_of_real(on_b.y)};
    wide turning[2], spread = WIDE(1);
    for (unsigned side = 0; side < 2; side++) {
        const ck_motion *m = now->link.motion[side];
        turning[side] = ck_wide_of_scale(ck_scale_mul(
            ck_scale_mul(mass, ck_inverse_mass(m)), ck_scale_mul(m->inverse_gyration, m->inverse_gyration)));
        spread =
            ck_wide_add(spread, ck_wide_mul(turning[side], ck_wide_dot(x[side], x[side], y[side], y[side])));
    }
    const wide both = ck_wide_mul(turning[0], turning[1]), cross = ck_wide_dot(x[0], y[1], y[0], -x[1]);
    const wide dx = ck_wide_sub(x[1], x[0]), dy = ck_wide_sub(y[1], y[0]);
    return ck_wide_by(ck_wide_div(ck_wide_add(spread, ck_wide_mul(ck_wide_mul(both, cross), cross)),
                                  ck_wide_add(ck_wide_add(turning[0], turning[1]),
                                              ck_wide_mul(both, ck_wide_dot(dx, dx, dy, dy)))),
                      mass);
}

/* How many springs the more sprung of the two bodies has; 0 for very many. */
static unsigned count_springs(const ck_joint_now *now) {
    enum { MANY = 32 };
    const clack_world *world = now->world;
    unsigned most = 1;
    for (unsigned side = 0; side < 2; side++) {
        unsigned springs = 0, joints = 0;
        if (!(now->link.motion[side]->flags & CK_DYNAMIC)) continue;
        for (unsigned link = world->bodies[now->joint->body[side]].first_joint; link != CK_NONE;
             link = ck_next_joint(world, link)) {
            if (++joints > MANY) return 0;
            springs += ck_is_set(&ck_linked_joint(world, link)->hertz);
        }
        if (springs > most) most = springs;
    }
    return most;
}

/* The spring's pull is explicit, which loses no energy. Its damping is implicit, and is raised to what keeps
 * a spring stable that is too stiff for the sub-step. */
void ck_spring_row(ck_joint_now *now, unsigned row, real error) {
    const ck_joint *joint = now->joint;
    ck_joint_rows *rows = now->link.rows;
    if (now->purpose != CK_FOR_SUBSTEP) return;
    now->sprung = true;
    const bool hinge = row == CK_ANGLE && rows->row[CK_ALONG] & CK_RIGID_ROW && !(rows->traits & CK_SOFT_PIN);
    wide response = hinge ? 0 : ck_row_inverse_mass(&now->link, row);
    const wide mass = hinge ? hinge_inertia(now)
                      : row == CK_ANGLE || joint->kind->has & CK_SLIDES
                          ? ck_wide_div(WIDE(1), response)
                          : ck_wide_of_scale(ck_reduced_mass(now->link.motion[0], now->link.motion[1]));
    if (hinge) response = ck_wide_div(WIDE(1), mass);
    const scale phase =
        ck_scale_mul(ck_scale_mul(ck_scale(joint->hertz), SCALE(6.2831853L / 64)), now->ticks);
    const wide stiffness = ck_wide_by(mass, ck_scale_mul(phase, phase));
    const wide damping = ck_wide_by(mass, ck_scale_shift(ck_scale_mul(ck_scale(joint->damping), phase), 1));
    wide *drag = ck_drag_of(rows, row);
    *drag = ck_max(*drag, damping);
    if (stiffness > damping) {
        const wide stable = ck_wide_div(WIDE(1), ck_wide_by(response, ck_scale_of_int(count_springs(now))));
        *drag = ck_max(*drag, ck_wide_sub(stiffness, stable));
        ck_want_substeps(now, phase, CK_MOST_SPRING_PHASE);
    }
    rows->target[row] = ck_wide_mul(stiffness, closing_speed(now, error));
}

/* The row is for the nearer stop, until the solver finds a speed that passes the other. It is marked as
 * engaged if the coordinate is there, for the solver to check. */
void ck_limit_row(ck_joint_now *now, unsigned row, real above_lower, real above_upper) {
    ck_joint_rows *rows = now->link.rows;
    if (above_lower == above_upper) {
        *ck_drag_of(rows, row) = rows->target[row] = 0;
        ck_hold_row(now, row, above_lower);
        return;
    }
    const ck_link moving = {rows,
                            {now->link.motion[0], now->link.motion[1]},
                            {&now->link.motion[0]->velocity, &now->link.motion[1]->velocity},
                            NULL};
    const wide speed = now->purpose == CK_FOR_POSITIONS ? 0 : ck_row_speed(&moving, row);
    const real ahead =
        now->purpose == CK_FOR_IMPACT ? 0 : ck_times_wide(REAL(1), ck_wide_by(speed, now->to_length));
    const bool upper = ck_half(above_lower) + ck_half(above_upper) > -ck_hold(ahead, CLACK_MAX_EXTENT) ||
                       above_lower == CLACK_REAL_MAX;
    const real clearance = upper ? -above_upper : above_lower, slop = slop_of(now, row);
    const real error = note_error(now, row, ck_min(clearance, 0));
    if (now->purpose > CK_FOR_JOLT &&
        clearance > (now->purpose == CK_FOR_IMPACT ? slop : slop / CK_JOINT_SLOP_DIVISOR))
        return;
    /* A row that is leaving its stop is no support. */
    if (now->purpose == CK_FOR_IMPACT &&
        ck_wide_by(upper ? -speed : speed, now->to_length) > ck_wide_of_real(slop))
        return;
    wide limit = now->purpose == CK_FOR_IMPACT
                     ? 0
                     : closing_speed(now, now->purpose == CK_FOR_POSITIONS ? error : ck_max(clearance, 0));
    if (upper) limit = -limit;
    rows->limit = row == CK_ALONG ? ck_wide_add(limit, ck_wide(now->along)) : limit;
    const real other = upper ? above_lower : -above_upper;
    limit = other == CLACK_REAL_MAX || now->purpose > CK_FOR_JOLT ? -ck_unlimited()
                                                                  : closing_speed(now, ck_max(other, 0));
    rows->other_limit = upper ? limit : -limit;
    rows->row[row] |= clearance <= slop ? CK_LIMITED | CK_AT_LIMIT : CK_LIMITED;
    if (upper) rows->traits |= CK_UPPER_LIMIT;
}

/* The most impulse that a force or torque gives in the time that is being solved. */
static wide impulse_of(const ck_joint_now *now, unsigned row, real effort) {
    if (effort >= CK_LARGE) return ck_unlimited();
    const scale time = ck_scale_shift(now->ticks, -2 * CK_TICKS_PER_SECOND_LOG2);
    return ck_wide_by(ck_wide_of_real(effort),
                      row == CK_ANGLE ? ck_scale_mul(time, ck_scale(now->world->units_per_meter)) : time);
}

void ck_motor_row(ck_joint_now *now, unsigned row) {
    const ck_joint *joint = now->joint;
    ck_joint_rows *rows = now->link.rows;
    if (!(joint->flags & CLACK_JOINT_MOTOR) || now->purpose == CK_FOR_POSITIONS ||
        rows->row[row] & CK_RIGID_ROW)
        return;
    wide fastest = ck_wide(FINE(16));
    if (row == CK_ANGLE) {
        const scale a = now->link.motion[0]->inverse_gyration, b = now->link.motion[1]->inverse_gyration;
        fastest = ck_wide_by(fastest, ck_scale_add(a, b));
    }
    const wide speed = ck_wide_by(ck_wide_of_real(joint->as.drive.speed),
                                  ck_scale_shift(now->world->meters_per_unit, -CK_TICKS_PER_SECOND_LOG2));
    rows->effort.motor.speed = ck_hold(speed, fastest);
    rows->effort.motor.most =
        impulse_of(now, row, row == CK_ANGLE ? joint->as.drive.max_torque : joint->as.drive.max_force);
    if (now->purpose == CK_FOR_IMPACT) {
        /* It resists an impact only if it is holding its speed. */
        if (ck_abs(joint->impulse[row]) >= ck_wide_by(rows->effort.motor.most, SCALE(0.98L))) return;
        rows->effort.motor.speed = 0;
    }
    rows->row[row] |= CK_DRIVEN;
}

void ck_drive_row(ck_joint_now *now, unsigned row, real coordinate) {
    const ck_joint *joint = now->joint;
    if (ck_is_set(&joint->hertz)) ck_spring_row(now, row, ck_saturating_add(coordinate, -joint->rest));
    if (joint->flags & CLACK_JOINT_LIMIT)
        ck_limit_row(now, row, ck_saturating_add(coordinate, -joint->as.drive.lower),
                     ck_saturating_add(coordinate, -joint->as.drive.upper));
    if (row == CK_ANGLE || !(joint->kind->has & CK_SPIN_MOTOR)) ck_motor_row(now, row);
}

void ck_cap_rows(ck_joint_now *now, unsigned row, real effort) {
    ck_joint_rows *rows = now->link.rows;
    rows->effort.strength[row == CK_ANGLE] = impulse_of(now, row, effort);
    rows->row[row] = now->joint->hertz == 0 ? CK_CAPPED | CK_RIGID_ROW : CK_CAPPED;
    if (row == CK_ALONG) rows->row[CK_ACROSS] = rows->row[row];
}
