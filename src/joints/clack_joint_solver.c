/* One pass over one joint. Goals that share a row are solved in turn on that row's speed alone, in units
 * of impulse, and the bodies are pushed once. */
#include "clack_joint.h"

#define COARSEST FINE(0.02 / 64)

/* An impulse that changes a speed by more than this sends the next pass to its neighbours. It runs from
 * 0.15 mm/s at rest, where anything coarser leaves a beam or a bridge ringing, to 2 cm/s in quick motion. */
CK_INLINE fine tolerance(const ck_twist *a, const ck_twist *b) {
    const fine speed = ck_add(ck_add(ck_abs(a->x), ck_abs(a->y)), ck_add(ck_abs(b->x), ck_abs(b->y)));
    return FINE(0.00015 / 64) + ck_hold(speed / 64, COARSEST);
}

/* Sets a total impulse, and returns the change. */
CK_INLINE fine set_total(fine *total, fine wanted) {
    const fine was = *total;
    *total = ck_bounded(wanted);
    return *total - was;
}

/* What must be put back after a pin or side row has leaked, since the part of its impulse that answers the
 * angle's may leak only with that. Otherwise the block diverges at a lever of over 4 radii of gyration. */
CK_INLINE fine coupled_leak(const ck_joint *joint, fine angle_impulse, int row) {
    return -ck_bounded(ck_by_arm(ck_by_unit(angle_impulse, CK_JOINT_LEAK), joint->rows.angle_coupling[row]));
}

CK_INLINE fine solve_rigid(fine *total, fine spared, fine speed, fine bias, scale mass, bool biased) {
    const fine kept = biased ? ck_by_unit(*total, UNIT(1) - CK_JOINT_LEAK) + spared : *total;
    return set_total(total, ck_sub(kept, ck_bounded(ck_times(biased ? ck_add(speed, bias) : speed, mass))));
}

CK_INLINE fine solve_spring(ck_joint *joint, fine excess, bool biased) {
    const clack_joint_rows_ *rows = &joint->rows;
    fine *total = &joint->impulse[CK_SPRING_IMPULSE], wanted = *total - excess;
    const bool soft = ck_is_set(&joint->hertz);
    if (biased)
        wanted += rows->spring_target - ck_by_unit(soft ? wanted : *total, rows->softness);
    else if (soft)
        return 0;
    return set_total(total, joint->active & CK_SOFT_PIN ? ck_hold(wanted, rows->motor_max) : wanted);
}

/* The pull back from an overshoot fades as the load grows. Against rigid contacts it would otherwise wind up
 * a stress without end, which throws the bodies when they buckle. */
CK_INLINE fine solve_limit(ck_joint *joint, unsigned stops, fine excess, bool biased) {
    const fine target = joint->rows.limit_target;
    const bool clear = stops == CK_LOWER ? target < 0 : stops == CK_UPPER && target > 0;
    fine *total = &joint->impulse[CK_LIMIT_IMPULSE], bias = biased || (clear && *total == 0) ? target : 0;
    if (!clear) bias -= ck_hold(ck_by_unit(*total, CK_JOINT_LEAK), ck_abs(bias));
    fine wanted = *total + bias - excess;
    if (stops == CK_LOWER ? wanted < 0 : stops == CK_UPPER && wanted > 0) wanted = 0;
    return set_total(total, wanted);
}

/* `excess` is the impulse that would stop the row. Returns the change of impulse on it. */
CK_INLINE fine solve_goals(ck_joint *joint, unsigned goals, fine excess, bool biased) {
    const clack_joint_rows_ *rows = &joint->rows;
    fine change = 0, *motor = &joint->impulse[CK_MOTOR_IMPULSE];
    excess = ck_bounded(excess);
    if (goals & CK_MOTOR)
        change = set_total(motor, ck_hold(*motor + rows->motor_target - excess, rows->motor_max));
    if (goals & CK_SPRING)
        change = ck_add(change, solve_spring(joint, ck_bounded(ck_add(excess, change)), biased));
    if (goals & (CK_LOWER | CK_UPPER))
        change = ck_add(change, solve_limit(joint, goals & (CK_LOWER | CK_UPPER),
                                            ck_bounded(ck_add(excess, change)), biased));
    return change;
}

/* Holds the length of a soft pin's impulse to its strength. */
CK_NOINLINE static vec2 weaken(vec2 total, fine most) {
    ck_dir direction;
    return ck_direction(total, &direction) > most ? ck_stretch(direction, most) : total;
}

CK_INLINE vec2 pin_speed(const clack_pin_rows_ *pin, const ck_twist *a, const ck_twist *b) {
    return (vec2){ck_add(ck_sub(b->x, a->x), ck_dot_arms(a->u, pin->ay, b->u, -pin->by)),
                  ck_add(ck_sub(b->y, a->y), ck_dot_arms(b->u, pin->bx, a->u, -pin->ax))};
}

CK_INLINE fine solve_pin(ck_joint *joint, ck_twist *a, ck_twist *b, unsigned active, bool biased) {
    const bool soft = active & CK_SOFT_PIN;
    const clack_joint_rows_ *rows = &joint->rows;
    const clack_pin_rows_ *pin = &rows->as.pin;
    const vec2 speed = pin_speed(pin, a, b);
    fine x = speed.x, y = speed.y;
    const vec2 was = {joint->impulse[CK_PIN_X], joint->impulse[CK_PIN_Y]};
    vec2 total = was;
    if (biased) {
        const unit softness = soft ? rows->softness : CK_JOINT_LEAK;
        if (soft) x = ck_by_unit(x, UNIT(1) - softness);
        if (soft) y = ck_by_unit(y, UNIT(1) - softness);
        x = ck_add(x, pin->bias_x);
        y = ck_add(y, pin->bias_y);
        total = (vec2){ck_by_unit(was.x, UNIT(1) - softness), ck_by_unit(was.y, UNIT(1) - softness)};
        if (active & CK_ANGLE) {
            const fine on_angle = ck_goal_impulse(joint, true);
            total = (vec2){total.x + coupled_leak(joint, on_angle, 0),
                           total.y + coupled_leak(joint, on_angle, 1)};
        }
    }
    /* y is solved with x held, and then x. */
    const fine change_y = ck_times(ck_sub(y, ck_by_arm(x, pin->coupling)), pin->held_mass);
    const fine change_x = ck_sub(ck_times(x, pin->first_mass), ck_by_arm(change_y, pin->coupling));
    total = (vec2){ck_bounded(ck_sub(total.x, change_x)), ck_bounded(ck_sub(total.y, change_y))};
    if (soft) total = weaken(total, pin->strength);
    joint->impulse[CK_PIN_X] = total.x;
    joint->impulse[CK_PIN_Y] = total.y;
    ck_push_pin(rows, a, b, total.x - was.x, total.y - was.y);
    return ck_add(ck_abs(total.x - was.x), ck_abs(total.y - was.y));
}

/* Changes a pin or side impulse by its coupling to the angle's, and returns by how much. */
CK_INLINE fine follow_angle(ck_joint *joint, int row, fine change) {
    return set_total(&joint->impulse[row],
                     ck_sub(joint->impulse[row], ck_by_arm(change, joint->rows.angle_coupling[row])));
}

/* The next two return how much they changed a speed. With `biased` false, they only stop gaps from changing.
 * The angle is solved after the pin or the side, and corrects them, so that they are solved as one block.
 * It must allow for the speed that their leak has left: a block that leaks one way only feeds energy to a
 * contact at a long lever. */

CK_INLINE fine solve_pinned(ck_joint *joint, unsigned active, ck_twist *a, ck_twist *b, bool biased) {
    const clack_joint_rows_ *rows = &joint->rows;
    const fine linear = active & CK_PIN ? solve_pin(joint, a, b, active, biased) : 0;
    if (!(active & CK_ANGLE)) return linear;
    const bool coupled = ck_any(rows->angle_coupling[0], rows->angle_coupling[1]);
    fine speed = ck_angle_speed(rows, a, b);
    if (coupled && biased) {
        const vec2 left = pin_speed(&rows->as.pin, a, b);
        speed = ck_sub(speed, ck_dot_arms(ck_add(left.x, rows->as.pin.bias_x), rows->angle_coupling[0],
                                          ck_add(left.y, rows->as.pin.bias_y), rows->angle_coupling[1]));
    }
    const fine change = solve_goals(joint, active, ck_times(speed, rows->angle_mass), biased);
    if (change == 0) return linear;
    ck_push_angle(rows, a, b, change);
    if (coupled)
        ck_push_pin(rows, a, b, follow_angle(joint, CK_PIN_X, change), follow_angle(joint, CK_PIN_Y, change));
    return ck_max(linear, ck_abs(ck_bounded(change)));
}

CK_INLINE fine arm_speed(const clack_line_row_ *row, const ck_twist *a, const ck_twist *b) {
    return ck_dot_arms(b->u, row->b, a->u, -row->a);
}

CK_INLINE fine axis_speed(const clack_line_rows_ *line, const ck_twist *a, const ck_twist *b) {
    return ck_add(
        ck_sub(ck_dot_coefs(b->x, line->bx, b->y, line->by), ck_dot_coefs(a->x, line->ax, a->y, line->ay)),
        arm_speed(&line->axis, a, b));
}

CK_INLINE fine solve_lined(ck_joint *joint, unsigned active, ck_twist *a, ck_twist *b, bool biased) {
    const clack_joint_rows_ *rows = &joint->rows;
    const clack_line_rows_ *line = &rows->as.line;
    const unsigned goals =
        active & (CK_SPRING | CK_LOWER | CK_UPPER | (active & CK_ANGLE_MOTOR ? 0 : CK_MOTOR));
    fine along = 0, across = 0, turn = 0, side_speed = 0;
    if (goals) along = solve_goals(joint, goals, ck_times(axis_speed(line, a, b), line->axis.mass), biased);
    /* The axis changes only the spins that the side and the angle see, so the rest of its push can wait. */
    const fine along_a = ck_by_unit(along, rows->share);
    ck_twist spin_a = {0, 0, ck_sub(a->u, ck_by_arm(along_a, line->axis.a))},
             spin_b = {0, 0, ck_add(b->u, ck_by_arm(ck_sub(along, along_a), line->axis.b))};
    if (active & CK_SIDE) {
        side_speed = ck_dot_coefs(ck_sub(b->y, a->y), line->bx, ck_sub(b->x, a->x), -line->by);
        const fine spared = active & CK_LOCK ? coupled_leak(joint, joint->impulse[CK_LOCK_IMPULSE], 0) : 0;
        across = solve_rigid(&joint->impulse[CK_SIDE_IMPULSE], spared,
                             ck_add(side_speed, arm_speed(&line->side, &spin_a, &spin_b)), line->side_bias,
                             line->side.mass, biased);
    }
    if (active & CK_ANGLE) {
        const fine across_a = ck_by_unit(across, rows->share);
        spin_a.u = ck_sub(spin_a.u, ck_by_arm(across_a, line->side.a));
        spin_b.u = ck_add(spin_b.u, ck_by_arm(ck_sub(across, across_a), line->side.b));
        fine speed = ck_angle_speed(rows, &spin_a, &spin_b);
        if (active & CK_LOCK) {
            if (biased) {
                const fine left =
                    ck_add(ck_add(side_speed, across), arm_speed(&line->side, &spin_a, &spin_b));
                speed = ck_sub(speed, ck_by_arm(ck_add(left, line->side_bias), rows->angle_coupling[0]));
            }
            turn = solve_rigid(&joint->impulse[CK_LOCK_IMPULSE], 0, speed, line->lock_bias, rows->angle_mass,
                               biased);
            across = ck_add(across, follow_angle(joint, CK_SIDE_IMPULSE, turn));
        } else {
            turn = solve_goals(joint, CK_MOTOR, ck_times(speed, rows->angle_mass), biased);
        }
        ck_push_angle(rows, a, b, turn);
    }
    ck_push_lines(line, rows->share, a, b, along, across);
    return ck_max(ck_max(ck_abs(ck_bounded(along)), ck_abs(ck_bounded(across))), ck_abs(turn));
}

/* Each works on copies of the velocities, which can stay in registers. */

CK_NOINLINE CLACK_HOT static fine solve_any_pinned(ck_joint *joint, ck_twist *a, ck_twist *b, bool biased) {
    ck_twist on_a = *a, on_b = *b;
    const unsigned active = joint->active;
    if (active & CK_SOFT_PIN && !biased && ck_is_set(&joint->hertz)) return 0;
    const fine change = CK_FOR_SPEED && !(active & CK_SOFT_PIN)
                            ? solve_pinned(joint, active & (unsigned)~CK_SOFT_PIN, &on_a, &on_b, biased)
                            : solve_pinned(joint, active, &on_a, &on_b, biased);
    *a = on_a;
    *b = on_b;
    return change;
}

CK_NOINLINE CLACK_HOT static fine solve_any_lined(ck_joint *joint, ck_twist *a, ck_twist *b, bool biased) {
    ck_twist on_a = *a, on_b = *b;
    const fine change = solve_lined(joint, joint->active, &on_a, &on_b, biased);
    *a = on_a;
    *b = on_b;
    return change;
}

CK_INLINE fine solve_by_case(ck_joint *restrict joint, ck_twist *restrict a, ck_twist *restrict b,
                             bool biased) {
    if (CK_FOR_SPEED && joint->active == CK_PIN) return solve_pin(joint, a, b, CK_PIN, biased);
    return joint->active & CK_AXIS ? solve_any_lined(joint, a, b, biased)
                                   : solve_any_pinned(joint, a, b, biased);
}

CLACK_HOT uint32_t ck_solve_joints(clack_world *world, unsigned pass, bool *nudged) {
    ck_motion *const motions = world->motions;
    ck_joint *const joints = world->joints;
    uint32_t solved = 0;
    for (unsigned i = world->first_listed_joint; i != CK_NONE;) {
        ck_joint *joint = &joints[i];
        ck_motion *a = &motions[joint->motion[0]], *b = &motions[joint->motion[1]];
        i = joint->slot.next;
        if (b->nudged < pass && a->nudged < pass) continue;
        solved++;
        const fine change = solve_by_case(joint, &a->velocity, &b->velocity, true);
        if (change <= COARSEST && change <= tolerance(&a->velocity, &b->velocity)) continue;
        if (a->flags & CK_DYNAMIC) a->nudged = (uint8_t)(pass + 1);
        if (b->flags & CK_DYNAMIC) b->nudged = (uint8_t)(pass + 1);
        *nudged = true;
    }
    return solved;
}

uint32_t ck_relax_joints(clack_world *world) {
    ck_motion *const motions = world->motions;
    uint32_t solved = 0;
    for (unsigned i = world->first_listed_joint; i != CK_NONE; solved++) {
        ck_joint *joint = &world->joints[i];
        i = joint->slot.next;
        solve_by_case(joint, &motions[joint->motion[0]].velocity, &motions[joint->motion[1]].velocity, false);
    }
    return solved;
}

fine ck_stop_load(const ck_joint *joint, const ck_twist *a, const ck_twist *b, fine *speed) {
    if (!(joint->active & (CK_LOWER | CK_UPPER))) return 0;
    *speed =
        joint->active & CK_AXIS ? axis_speed(&joint->rows.as.line, a, b) : ck_angle_speed(&joint->rows, a, b);
    return joint->impulse[CK_LIMIT_IMPULSE];
}
