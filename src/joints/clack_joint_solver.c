/* The direct solve of each assembly. It steps toward the solution only as far as the first bound, and factors
 * again without that row, so each step lowers the energy. */
#include "clack_assembly.h"

CLACK_HOT void ck_warm_start_joints(ck_island *island) {
    for (ck_assembly as = {island, NULL, NULL, CK_FOR_SUBSTEP}; ck_next_assembly(&as);)
        for (ck_joint_rows *rows = as.first; rows != as.end; rows++) {
            ck_link link;
            ck_open_link(&as, rows, &link);
            const scale ratio = ck_span_ratio(island, link.motion[(link.motion[1]->flags & CK_DYNAMIC) != 0]);
            for (unsigned row = 0; row < CK_JOINT_ROWS && ratio != SCALE(1); row++)
                link.total[row] = ck_wide_by(link.total[row], ratio);
            /* What a motor has given to a jolt or an impact comes out of this step's effort. */
            wide *spent = &ck_joint_of(island->world, rows)->motor_load;
            if (!island->substep && *spent != 0) {
                wide *target = &rows->target[rows->row[CK_ANGLE] & CK_DRIVEN ? CK_ANGLE : CK_ALONG];
                *target = ck_wide_sub(*target, *spent);
                *spent = 0;
            }
            ck_guess_states(&as, &link);
            for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
                if (ck_is_set(&link.total[row])) ck_push_joint(&link, row, link.total[row]);
        }
}

/* How far a row's speed is from where it should be, scaled as the row is in the factor. */
CK_INLINE wide residual_of(const ck_assembly *as, const ck_link *link, const ck_pivot *pivot) {
    const unsigned row = pivot->bits & CK_PIVOT_ROW, state = link->rows->row[row];
    const wide speed = ck_row_speed(link, row),
               total = as->purpose == CK_FOR_POSITIONS ? 0 : link->total[row];
    wide residual;
    if (!ck_is_held(state))
        residual = ck_wide_div(ck_wide_sub(ck_wide_add(ck_spring_impulse(as, link, row, speed),
                                                       ck_motor_impulse(link->rows, row)),
                                           total),
                               *ck_drag_of(link->rows, row));
    else if (state & CK_RIGID_ROW)
        residual = ck_wide_sub(as->purpose == CK_FOR_IMPACT ? 0 : link->rows->target[row], speed);
    else
        residual =
            ck_wide_sub(state & CK_AT_LIMIT ? link->rows->limit : link->rows->effort.motor.speed, speed);
    residual = ck_wide_shift(residual, -pivot->shift);
    return pivot->bits & CK_REDUNDANT
               ? ck_wide_sub(residual, ck_wide_shift(total, pivot->shift + CK_REDUNDANT_SOFTNESS_LOG2))
               : residual;
}

/* Collects the steps of the joint that *pivot belongs to, and moves past them. Returns a bit for each row. */
CK_INLINE unsigned take_steps(const ck_assembly *as, const ck_pivot **pivot, const ck_pivot *last,
                              ck_link *link, wide step[CK_JOINT_ROWS]) {
    const unsigned place = (*pivot)->place;
    unsigned rows = 0;
    ck_open_link(as, as->first + place, link);
    step[0] = step[1] = step[2] = 0;
    for (; *pivot <= last && (*pivot)->place == place; ++*pivot) {
        step[(*pivot)->bits & CK_PIVOT_ROW] = (*pivot)->x;
        rows |= 1U << ((*pivot)->bits & CK_PIVOT_ROW);
    }
    return rows;
}

CK_INLINE bool has_bounds(unsigned state) { return state & (CK_AT_LIMIT | CK_HOLDING); }

CK_NOINLINE static wide room_for_block(const ck_assembly *as, const ck_pivot *pivot, const ck_pivot *last) {
    wide room = WIDE(1), step[CK_JOINT_ROWS];
    while (pivot <= last) {
        ck_link link;
        const unsigned rows = take_steps(as, &pivot, last, &link, step);
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
            if (rows >> row & 1 && has_bounds(link.rows->row[row]))
                room = ck_min(room, ck_room_to_step(as, &link, row, step));
    }
    return room;
}

/* Cuts a joint's steps short, and releases the rows that are the reason. */
CK_NOINLINE static void cut_steps(const ck_assembly *as, const ck_link *link, unsigned rows,
                                  wide step[CK_JOINT_ROWS], wide room) {
    unsigned blocked = 0;
    for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
        if (rows >> row & 1 && has_bounds(link->rows->row[row]) &&
            ck_room_to_step(as, link, row, step) <= room)
            blocked |= 1U << row;
    if (blocked & ~(1U << CK_ANGLE) && link->rows->row[CK_ALONG] & CK_CAPPED)
        blocked |= 1U << CK_ALONG | 1U << CK_ACROSS;
    for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
        step[row] = blocked >> row & 1 ? ck_release_row(as, link, row, step[row], room)
                                       : ck_wide_mul(step[row], room);
}

/* What a solve has done. */
typedef struct {
    unsigned pass;
    bool blocked, changed;
} outcome;

CK_INLINE void note_change(const ck_link *link, fine change, outcome *out) {
    if (change <= CK_SETTLED) return;
    out->changed = true;
    for (unsigned side = 0; side < 2 && out->pass; side++)
        if (link->motion[side]->flags & CK_DYNAMIC) link->motion[side]->last_pass = (uint8_t)(out->pass + 1);
}

CK_NOINLINE CLACK_HOT static void solve_block(const ck_assembly *as, ck_pivot *first, ck_pivot *last,
                                              const ck_factor_entry *entries, outcome *out) {
    ck_link link;
    bool bounded = false;
    for (ck_pivot *pivot = first; pivot <= last; pivot++) {
        if (pivot == first || pivot->place != pivot[-1].place)
            ck_open_link(as, as->first + pivot->place, &link);
        pivot->x = residual_of(as, &link, pivot);
        bounded |= has_bounds(link.rows->row[pivot->bits & CK_PIVOT_ROW]);
    }
    if (!ck_substitute(first, last, entries)) return;
    const wide room = bounded && as->purpose != CK_FOR_POSITIONS ? room_for_block(as, first, last) : WIDE(1);
    out->blocked |= room < WIDE(1);
    for (const ck_pivot *pivot = first; pivot <= last;) {
        wide step[CK_JOINT_ROWS];
        const unsigned rows = take_steps(as, &pivot, last, &link, step);
        if (room < WIDE(1)) cut_steps(as, &link, rows, step, room);
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++) {
            if (!ck_is_set(&step[row])) continue;
            if (as->purpose != CK_FOR_POSITIONS) link.total[row] = ck_wide_add(link.total[row], step[row]);
            note_change(&link, ck_push_joint(&link, row, step[row]), out);
        }
    }
}

/* A block ends at a column with nothing under it. */
static void solve_blocks(const ck_assembly *as, outcome *out) {
    if (!(as->first->traits & CK_FACTORED)) ck_factor(as);
    ck_pivot *first = ck_pivots_of(as);
    const ck_factor_entry *entries = ck_entries_end(as);
    out->blocked = false;
    for (bool more = first->bits != CK_NO_PIVOTS; more && !out->blocked;) {
        ck_pivot *last = first;
        unsigned count = 0;
        for (; last->bits >> CK_COLUMN_SHIFT; last++) count += last->bits >> CK_COLUMN_SHIFT;
        solve_block(as, first, last, entries, out);
        entries -= count;
        more = !(last->bits & CK_LAST_PIVOT);
        first = last + 1;
    }
    if (out->blocked) as->first->traits &= (uint16_t)~CK_FACTORED;
}

/* Engages rows and, after a solve, stiffens those whose load has leapt. Returns whether the factor must
 * change. */
static bool review(const ck_assembly *as, bool solved, outcome *out) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        const unsigned any = rows->row[CK_ALONG] | rows->row[CK_ANGLE];
        const bool stiffens = solved && out->pass == 0 && as->purpose <= CK_FOR_JOLT;
        if (!(any & (CK_LIMITED | CK_DRIVEN | CK_CAPPED)) && !stiffens) continue;
        ck_link link;
        ck_open_link(as, rows, &link);
        if (any & CK_CAPPED && !solved) note_change(&link, ck_solve_slipping(as, &link), out);
        const bool stiffened = stiffens && ck_stiffen(as, &link, link.total, SCALE(1));
        if (ck_engage_rows(as, &link) || stiffened) as->first->traits &= (uint16_t)~CK_FACTORED;
    }
    return !(as->first->traits & CK_FACTORED);
}

static void freeze(const ck_assembly *as, bool frozen) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++)
        rows->traits = (uint16_t)(frozen ? rows->traits | CK_FROZEN : rows->traits & ~CK_FROZEN);
    as->first->traits &= (uint16_t)~CK_FACTORED;
}

/* Adds `factor` times the impulses of the rigid rows, to the bodies and, with `keep`, to themselves. */
static void push_rigid_rows(const ck_assembly *as, wide factor, bool keep) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        ck_link link;
        ck_open_link(as, rows, &link);
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++) {
            if (rows->row[row] != CK_RIGID_ROW) continue;
            const wide impulse = ck_wide_mul(link.total[row], factor);
            ck_push_joint(&link, row, impulse);
            if (keep) link.total[row] = impulse;
        }
    }
}

/* How fast the energy rises as the impulses of the rigid rows grow. */
static wide energy_slope(const ck_assembly *as) {
    wide slope = 0;
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        ck_link link;
        ck_open_link(as, rows, &link);
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
            if (rows->row[row] == CK_RIGID_ROW)
                slope = ck_wide_add(slope, ck_wide_mul(link.total[row], ck_wide_sub(ck_row_speed(&link, row),
                                                                                    rows->target[row])));
    }
    return slope;
}

/* Blocks may not converge, and so may not undo a warm start that adds energy. */
CK_NOINLINE static void scale_to_least_energy(const ck_assembly *as) {
    const wide with = energy_slope(as);
    if (with <= 0) return;
    push_rigid_rows(as, -WIDE(1), false);
    const wide without = energy_slope(as);
    push_rigid_rows(as, without < 0 ? ck_wide_div(without, ck_wide_sub(without, with)) : 0, true);
}

/* Returns whether another solve would help. */
static bool solve_assembly(const ck_assembly *as, unsigned pass) {
    outcome out = {pass, false, false};
    if (review(as, false, &out)) ck_factor(as);
    if (as->first->traits & CK_CUT && as->purpose == CK_FOR_SUBSTEP && !pass) scale_to_least_energy(as);
    for (int round = 0; round < CK_ACTIVE_SET_ROUNDS; round++) {
        solve_blocks(as, &out);
        if (!out.blocked && !review(as, true, &out)) return out.changed;
    }
    /* The rounds have run out. The rigid rows must hold all the same. */
    freeze(as, true);
    solve_blocks(as, &out);
    freeze(as, false);
    return true;
}

/* Whether a contact has changed one of its bodies much since its last solve. */
static bool is_disturbed(const ck_assembly *as, unsigned pass) {
    const clack_world *world = as->island->world;
    for (const ck_joint_rows *rows = as->first; rows != as->end; rows++)
        for (unsigned side = 0; side < 2; side++)
            if (ck_joint_motion(world, ck_joint_of(world, rows), side)->last_pass > pass) return true;
    return false;
}

bool ck_solve_joints(ck_island *island, ck_purpose purpose, unsigned pass) {
    bool unsettled = false;
    for (ck_assembly as = {island, NULL, NULL, purpose}; ck_next_assembly(&as);) {
        if (pass && !(as.first->traits & CK_UNSETTLED) && !is_disturbed(&as, pass)) continue;
        const bool changed = solve_assembly(&as, pass);
        const bool again = changed && (as.first->traits & (CK_INEXACT | CK_FACTORED)) != CK_FACTORED;
        as.first->traits =
            (uint16_t)(again ? as.first->traits | CK_UNSETTLED : as.first->traits & ~CK_UNSETTLED);
        unsettled |= again || (changed && island->contact_count);
    }
    return unsettled;
}
