/* Limits, motors and strengths, as an active set. A row is in the factor while its impulse is within its
 * bounds, and comes back when its speed asks for it. A row's spring, motor and limit add up to one impulse.
 */
#include "clack_assembly.h"

#define NEARLY WIDE(0.98L)

wide ck_spring_impulse(const ck_assembly *as, const ck_link *link, unsigned row, wide speed) {
    const wide pull = as->purpose == CK_FOR_IMPACT ? 0 : link->rows->target[row],
               *drag = ck_drag_of(link->rows, row);
    return ck_is_set(drag) ? ck_wide_sub(pull, ck_wide_mul(*drag, speed)) : pull;
}

wide ck_motor_impulse(const ck_joint_rows *rows, unsigned row) {
    const unsigned state = rows->row[row];
    if (!(state & CK_DRIVEN)) return 0;
    const bool reversed = state & CK_AT_LIMIT ? rows->effort.motor.speed < rows->limit : state & CK_REVERSED;
    return reversed ? -rows->effort.motor.most : rows->effort.motor.most;
}

/* Positive if it is on the side of the limit that is allowed, or pushes toward that side. */
static wide inward(const ck_joint_rows *rows, wide w) { return rows->traits & CK_UPPER_LIMIT ? -w : w; }

static bool motor_passes_limit(const ck_joint_rows *rows, unsigned state) {
    return state & CK_LIMITED && inward(rows, rows->effort.motor.speed) < inward(rows, rows->limit);
}

static wide impulse_at_limit(const ck_assembly *as, const ck_link *link, unsigned row) {
    return ck_wide_add(ck_spring_impulse(as, link, row, link->rows->limit),
                       ck_motor_impulse(link->rows, row));
}

static wide strength_of(const ck_joint_rows *rows, unsigned row) {
    return rows->effort.strength[row == CK_ANGLE];
}

/* Of the rows that share a strength. */
static wide size_of(const wide impulses[CK_JOINT_ROWS], unsigned row) {
    return row == CK_ANGLE ? ck_abs(impulses[row]) : ck_wide_length(impulses[CK_ALONG], impulses[CK_ACROSS]);
}

/* Holds them to it, and returns whether they were well within it. */
static bool cap(const ck_joint_rows *rows, unsigned row, wide impulses[CK_JOINT_ROWS]) {
    const wide size = size_of(impulses, row), strength = strength_of(rows, row);
    if (size > strength) {
        const wide part = ck_wide_div(strength, size);
        for (unsigned i = row; i <= (row == CK_ANGLE ? CK_ANGLE : CK_ACROSS); i++)
            impulses[i] = ck_wide_mul(impulses[i], part);
    }
    return size < ck_wide_mul(strength, NEARLY);
}

static void set_holding(ck_joint_rows *rows, unsigned row, bool holding) {
    for (unsigned i = row == CK_ANGLE ? CK_ANGLE : CK_ALONG; i <= (row == CK_ANGLE ? CK_ANGLE : CK_ACROSS);
         i++)
        rows->row[i] = (uint8_t)(holding ? rows->row[i] | CK_HOLDING : rows->row[i] & ~CK_HOLDING);
}

/* A spring with no drag is a plain force, with nothing to solve. */
static bool can_hold(ck_joint_rows *rows, unsigned row) {
    return rows->row[row] & CK_RIGID_ROW || ck_is_set(ck_drag_of(rows, row));
}

static void guess_drive(const ck_assembly *as, const ck_link *link, unsigned row) {
    ck_joint_rows *rows = link->rows;
    uint8_t *state = &rows->row[row];
    wide *total = &link->total[row];
    const bool near = *state & CK_AT_LIMIT; /* as the builder found it */
    if (near && inward(rows, *total) > inward(rows, impulse_at_limit(as, link, row))) return;
    *state &= (uint8_t)~CK_AT_LIMIT;
    if (!(*state & CK_DRIVEN)) return;
    const wide most = rows->effort.motor.most,
               spring = ck_spring_impulse(as, link, row, rows->effort.motor.speed);
    const wide pushing = ck_wide_sub(*total, spring);
    if (motor_passes_limit(rows, *state)) {
        *state |= CK_AT_LIMIT;
        if (inward(rows, *total) > inward(rows, ck_wide_mul(impulse_at_limit(as, link, row), NEARLY))) return;
        *state = (uint8_t)((*state & ~CK_AT_LIMIT) | (rows->traits & CK_UPPER_LIMIT ? 0 : CK_REVERSED));
    } else if (ck_abs(pushing) < ck_wide_mul(most, NEARLY)) {
        *state |= CK_HOLDING;
    } else if (pushing < 0) {
        *state |= CK_REVERSED;
    }
}

CK_NOINLINE static void guess_state(const ck_assembly *as, const ck_link *link, unsigned row) {
    ck_joint_rows *rows = link->rows;
    const unsigned state = rows->row[row];
    if (state & CK_CAPPED) {
        if (row != CK_ACROSS) set_holding(rows, row, cap(rows, row, link->total) && can_hold(rows, row));
        return;
    }
    if (state & (CK_AT_LIMIT | CK_DRIVEN)) guess_drive(as, link, row);
    if (!ck_is_factored(rows, row))
        link->total[row] = ck_wide_add(ck_spring_impulse(as, link, row, 0), ck_motor_impulse(rows, row));
}

void ck_guess_states(const ck_assembly *as, const ck_link *link) {
    const ck_joint_rows *rows = link->rows;
    if (rows->row[CK_ALONG] != CK_RIGID_ROW) guess_state(as, link, CK_ALONG);
    if (rows->row[CK_ACROSS] != CK_RIGID_ROW) guess_state(as, link, CK_ACROSS);
    if (!(rows->row[CK_ANGLE] & ~CK_LIMITED) && !ck_any(rows->target[CK_ANGLE], rows->drag[1]))
        link->total[CK_ANGLE] = 0;
    else if (rows->row[CK_ANGLE] != CK_RIGID_ROW)
        guess_state(as, link, CK_ANGLE);
}

static void take_other_stop(ck_joint_rows *rows, unsigned row) {
    const wide limit = rows->limit;
    rows->limit = rows->other_limit;
    rows->other_limit = limit;
    rows->traits ^= CK_UPPER_LIMIT;
    rows->row[row] = (uint8_t)((rows->row[row] & ~(CK_HOLDING | CK_REVERSED)) | CK_AT_LIMIT);
}

/* Whether two speeds of a row differ by more than the solver's noise. */
static bool differs(const ck_link *link, unsigned row, wide speed, wide other) {
    wide noise = ck_wide(CK_SETTLED / 16);
    if (row == CK_ANGLE)
        noise = ck_wide_by(
            noise, ck_scale_add(link->motion[0]->inverse_gyration, link->motion[1]->inverse_gyration));
    return ck_abs(ck_wide_sub(speed, other)) > noise;
}

CK_INLINE bool engage(const ck_link *link, unsigned row) {
    ck_joint_rows *rows = link->rows;
    const unsigned state = rows->row[row];
    if (!(state & (CK_LIMITED | CK_DRIVEN)) || state & CK_AT_LIMIT ||
        (state & (CK_LIMITED | CK_HOLDING)) == CK_HOLDING)
        return false;
    const wide speed = ck_speed_of_row(link, row);
    if (state & CK_LIMITED && inward(rows, speed) > inward(rows, rows->other_limit)) {
        take_other_stop(rows, row);
        return true;
    }
    if (state & CK_HOLDING) return false;
    const wide motor_speed = rows->effort.motor.speed;
    if (state & CK_DRIVEN && (state & CK_REVERSED ? speed < motor_speed : speed > motor_speed) &&
        !motor_passes_limit(rows, state) && rows->effort.motor.most != 0 &&
        differs(link, row, speed, motor_speed))
        rows->row[row] = (uint8_t)((state & ~(unsigned)CK_REVERSED) | CK_HOLDING);
    else if (state & CK_LIMITED && inward(rows, speed) < inward(rows, rows->limit) &&
             differs(link, row, speed, rows->limit))
        rows->row[row] |= CK_AT_LIMIT;
    return rows->row[row] != state;
}

bool ck_engage_rows(const ck_link *link) {
    const bool along = engage(link, CK_ALONG);
    return engage(link, CK_ANGLE) || along;
}

bool ck_solve_slipping(const ck_assembly *as, const ck_link *link) {
    ck_joint_rows *rows = link->rows;
    bool changed = false;
    for (unsigned first = CK_ALONG; first < CK_JOINT_ROWS; first += CK_ANGLE) {
        if ((rows->row[first] & (CK_CAPPED | CK_HOLDING)) != CK_CAPPED) continue;
        const unsigned last = first == CK_ANGLE ? CK_ANGLE : CK_ACROSS;
        /* One step size for both rows keeps the impulse against the slip. This one is never too large. */
        wide response = ck_row_inverse_mass(link, first), wanted[CK_JOINT_ROWS] = {0, 0, 0};
        if (last != first)
            response = ck_wide_sub(ck_wide_add(response, ck_row_inverse_mass(link, last)),
                                   ck_wide_of_scale(ck_scale_add(ck_inverse_mass(link->motion[0]),
                                                                 ck_inverse_mass(link->motion[1]))));
        for (unsigned row = first; row <= last; row++) {
            const wide speed = ck_row_speed(link, row), total = link->total[row];
            wanted[row] = ck_wide_add(
                total,
                rows->row[row] & CK_RIGID_ROW
                    ? ck_wide_div(ck_wide_sub(rows->target[row], speed), response)
                    : ck_wide_div(ck_wide_sub(ck_spring_impulse(as, link, row, speed), total),
                                  ck_wide_add(WIDE(1), ck_wide_mul(*ck_drag_of(rows, row), response))));
        }
        if (cap(rows, first, wanted) && can_hold(rows, first)) {
            set_holding(rows, first, true);
            ck_drop_factor(as);
        }
        wide step[CK_JOINT_ROWS] = {0, 0, 0};
        for (unsigned row = first; row <= last; row++) {
            step[row] = ck_wide_sub(wanted[row], link->total[row]);
            link->total[row] = wanted[row];
        }
        changed |= ck_push_joint(link, step);
    }
    return changed;
}

/* The bound that a step in a row's impulse heads for. Returns false if there is none. */
static bool find_bound(const ck_assembly *as, const ck_link *link, unsigned row, wide step, wide *bound) {
    const ck_joint_rows *rows = link->rows;
    if (rows->row[row] & CK_AT_LIMIT) {
        *bound = impulse_at_limit(as, link, row);
        return inward(rows, step) < 0;
    }
    const wide most = rows->effort.motor.most;
    if (rows->row[row] & CK_HOLDING)
        *bound =
            ck_wide_add(ck_spring_impulse(as, link, row, rows->effort.motor.speed), step < 0 ? -most : most);
    return rows->row[row] & CK_HOLDING && step != 0;
}

wide ck_room_to_step(const ck_assembly *as, const ck_link *link, unsigned row,
                     const wide step[CK_JOINT_ROWS]) {
    if (link->rows->row[row] & CK_CAPPED) {
        const wide after[CK_JOINT_ROWS] = {ck_wide_add(link->total[0], step[0]),
                                           ck_wide_add(link->total[1], step[1]),
                                           ck_wide_add(link->total[2], step[2])};
        const wide strength = strength_of(link->rows, row);
        if (strength >= ck_unlimited()) return WIDE(1);
        /* The size is convex along the step, so a straight line between its ends stays within the strength.
         */
        const wide from = size_of(link->total, row), to = size_of(after, row);
        return to <= strength
                   ? WIDE(1)
                   : ck_clamp(ck_wide_div(ck_wide_sub(strength, from), ck_wide_sub(to, from)), 0, NEARLY);
    }
    wide bound = 0;
    if (!find_bound(as, link, row, step[row], &bound)) return WIDE(1);
    const wide room = ck_wide_sub(bound, link->total[row]);
    return (room < 0) != (step[row] < 0)       ? 0
           : ck_abs(room) >= ck_abs(step[row]) ? WIDE(1)
                                               : ck_wide_div(room, step[row]);
}

wide ck_release_row(const ck_assembly *as, const ck_link *link, unsigned row, wide step, wide taken) {
    uint8_t *state = &link->rows->row[row];
    wide bound = 0;
    if (*state & CK_CAPPED) {
        *state &= (uint8_t)~CK_HOLDING;
        return ck_wide_mul(step, taken);
    }
    find_bound(as, link, row, step, &bound);
    const bool reversed = *state & CK_AT_LIMIT ? ck_motor_impulse(link->rows, row) < 0 : step < 0;
    *state = (uint8_t)((*state & ~(CK_AT_LIMIT | CK_HOLDING | CK_REVERSED)) | (reversed ? CK_REVERSED : 0));
    return ck_is_factored(link->rows, row) ? ck_wide_mul(step, taken) : ck_wide_sub(bound, link->total[row]);
}
