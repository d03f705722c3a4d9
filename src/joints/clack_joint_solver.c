/* The direct solve of each assembly. It steps toward the solution only as far as the first bound, and factors
 * again without that row, so each step lowers the energy. */
#include "clack_assembly.h"

/* How far a row's speed is from where it should be, scaled as the row is in the factor. */
CK_NOINLINE static wide any_residual(const ck_assembly *as, ck_joint_rows *rows, unsigned row) {
    ck_link link;
    ck_open_link(as, rows, &link);
    const unsigned state = rows->row[row];
    const wide speed = ck_row_speed(&link, row),
               total = as->purpose >= CK_FOR_POSITIONS ? 0 : link.total[row];
    wide residual;
    if (as->purpose == CK_FOR_PUSHES)
        residual = -speed;
    else if (!ck_is_held(state))
        residual = ck_wide_div(
            ck_wide_sub(ck_wide_add(ck_spring_impulse(as, &link, row, speed), ck_motor_impulse(rows, row)),
                        total),
            *ck_drag_of(rows, row));
    else if (state & CK_RIGID_ROW)
        residual = ck_wide_sub(as->purpose == CK_FOR_IMPACT ? 0 : rows->target[row], speed);
    else
        residual = ck_wide_sub(state & CK_AT_LIMIT ? rows->limit : rows->effort.motor.speed, speed);
    residual = ck_wide_shift(residual, -rows->shift[row]);
    return rows->redundant >> row & 1
               ? ck_wide_sub(residual, ck_wide_shift(total, rows->shift[row] + CK_REDUNDANT_SOFTNESS_LOG2))
               : residual;
}

/* The same, with a short way for the usual straight row. */
CK_INLINE wide straight_residual(const ck_assembly *as, const ck_link *link, unsigned row) {
    ck_joint_rows *rows = link->rows;
    if (rows->row[row] != CK_RIGID_ROW || rows->redundant) return any_residual(as, rows, row);
    const bool aims = as->purpose != CK_FOR_IMPACT && as->purpose != CK_FOR_PUSHES;
    const fine target = aims ? ck_wide_to_block(rows->target[row], 0) : 0;
    return ck_wide_shift(ck_wide(ck_sub(target, ck_straight_speed(link, row))), -rows->shift[row]);
}

/* Collects a joint's steps in its impulses. Returns the next joint's pivot. */
CK_INLINE const ck_pivot *take_steps(const ck_joint_rows *rows, const ck_pivot *pivot,
                                     wide step[CK_JOINT_ROWS]) {
    step[CK_ALONG] = rows->factored & 1 << CK_ALONG ? ck_wide_shift(pivot++->x, -rows->shift[CK_ALONG]) : 0;
    step[CK_ACROSS] =
        rows->factored & 1 << CK_ACROSS ? ck_wide_shift(pivot++->x, -rows->shift[CK_ACROSS]) : 0;
    step[CK_ANGLE] = rows->factored & 1 << CK_ANGLE ? ck_wide_shift(pivot++->x, -rows->shift[CK_ANGLE]) : 0;
    return pivot;
}

CK_INLINE bool has_bounds(unsigned state) { return state & (CK_AT_LIMIT | CK_HOLDING); }

CK_INLINE bool is_bounded(const ck_joint_rows *rows, unsigned row) {
    return rows->factored >> row & 1 && has_bounds(rows->row[row]);
}

CK_NOINLINE static wide room_for_block(const ck_assembly *as, const ck_block *block) {
    wide room = WIDE(1), step[CK_JOINT_ROWS];
    const ck_pivot *pivot = block->pivots;
    for (ck_joint_rows *rows = block->first; rows != block->end; pivot += ck_pivot_count(rows++)) {
        if (!has_bounds(rows->row[CK_ALONG] | rows->row[CK_ANGLE])) continue;
        ck_link link;
        ck_open_link(as, rows, &link);
        take_steps(rows, pivot, step);
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
            if (is_bounded(rows, row)) room = ck_min(room, ck_room_to_step(as, &link, row, step));
    }
    return room;
}

/* Cuts a joint's steps short, and releases the rows that are the reason. */
CK_NOINLINE static void cut_steps(const ck_assembly *as, const ck_link *link, wide step[CK_JOINT_ROWS],
                                  wide room) {
    unsigned blocked = 0;
    for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
        if (is_bounded(link->rows, row) && ck_room_to_step(as, link, row, step) <= room) blocked |= 1U << row;
    if (blocked & ~(1U << CK_ANGLE) && link->rows->row[CK_ALONG] & CK_CAPPED)
        blocked |= 1U << CK_ALONG | 1U << CK_ACROSS;
    for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
        step[row] = blocked >> row & 1 ? ck_release_row(as, link, row, step[row], room)
                                       : ck_wide_mul(step[row], room);
}

/* What a solve has done. */
typedef struct {
    unsigned pass;
    bool changed;
} outcome;

CK_INLINE void note_change(const ck_link *link, outcome *out) {
    out->changed = true;
    if (!out->pass) return;
    if (link->motion[0]->flags & CK_DYNAMIC) link->motion[0]->last_pass = (uint8_t)(out->pass + 1);
    if (link->motion[1]->flags & CK_DYNAMIC) link->motion[1]->last_pass = (uint8_t)(out->pass + 1);
}

/* Finds the residuals of the block that starts at `first`, and so where it ends: at a pivot with nothing
 * under it. Returns whether a row has bounds. */
CK_NOINLINE CLACK_HOT static bool find_residuals(const ck_assembly *as, ck_block *block) {
    ck_pivot *pivot = block->pivots;
    ck_joint_rows *rows = block->first;
    unsigned states = 0;
    do {
        ck_link link;
        ck_open_link(as, rows, &link);
        if (rows->factored & 1 << CK_ALONG) pivot++->x = straight_residual(as, &link, CK_ALONG);
        if (rows->factored & 1 << CK_ACROSS) pivot++->x = straight_residual(as, &link, CK_ACROSS);
        if (rows->factored & 1 << CK_ANGLE) pivot++->x = any_residual(as, rows, CK_ANGLE);
        states |= rows->row[CK_ALONG] | rows->row[CK_ANGLE];
    } while (rows++->below);
    block->end = rows;
    block->pivots_end = pivot;
    return has_bounds(states);
}

CK_NOINLINE CLACK_HOT static void apply_steps(const ck_assembly *as, const ck_block *block, wide room,
                                              outcome *out) {
    const ck_pivot *pivot = block->pivots;
    const bool cut = room < WIDE(1);
    for (ck_joint_rows *rows = block->first; rows != block->end; rows++) {
        wide step[CK_JOINT_ROWS];
        ck_link link;
        if (!rows->factored) continue;
        ck_open_link(as, rows, &link);
        pivot = take_steps(rows, pivot, step);
        if (cut) cut_steps(as, &link, step, room);
        if (as->purpose < CK_FOR_POSITIONS) {
            link.total[CK_ALONG] = ck_wide_add(link.total[CK_ALONG], step[CK_ALONG]);
            link.total[CK_ACROSS] = ck_wide_add(link.total[CK_ACROSS], step[CK_ACROSS]);
            if (ck_is_set(&step[CK_ANGLE]))
                link.total[CK_ANGLE] = ck_wide_add(link.total[CK_ANGLE], step[CK_ANGLE]);
        }
        if (ck_push_joint(&link, step)) note_change(&link, out);
    }
}

/* Returns false if a row met its bound. */
CK_NOINLINE static bool solve_blocks(const ck_assembly *as, outcome *out) {
    ck_block block = {as->first, NULL, ck_pivots_of(as), NULL, ck_entries_end(as)};
    for (; block.first != as->end; block.first = block.end, block.pivots = block.pivots_end) {
        const bool bounded = find_residuals(as, &block) && as->purpose < CK_FOR_POSITIONS;
        block.entries = ck_substitute(&block);
        const wide room = bounded ? room_for_block(as, &block) : WIDE(1);
        apply_steps(as, &block, room, out);
        if (room < WIDE(1)) return false;
    }
    return true;
}

CK_NOINLINE static void solve_slipping(const ck_assembly *as, outcome *out) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        if (!((rows->row[CK_ALONG] | rows->row[CK_ANGLE]) & CK_CAPPED)) continue;
        ck_link link;
        ck_open_link(as, rows, &link);
        if (ck_solve_slipping(as, &link)) note_change(&link, out);
    }
}

/* Puts into the factor the limits and motors whose speeds ask for it. */
CK_NOINLINE static void engage_rows(const ck_assembly *as) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        if (!((rows->row[CK_ALONG] | rows->row[CK_ANGLE]) & (CK_LIMITED | CK_DRIVEN))) continue;
        ck_link link;
        ck_open_link(as, rows, &link);
        if (ck_engage_rows(&link)) ck_drop_factor(as);
    }
}

/* A load may leap, as when a rope snaps taut. */
CK_NOINLINE static void stiffen_again(const ck_assembly *as) {
    const clack_world *world = as->island->world;
    const scale to_length = ck_scale_mul(world->timing.to_length, as->island->per_substep);
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        if (!(rows->traits & (CK_HINGED | CK_ROD))) continue;
        ck_link link;
        ck_open_link(as, rows, &link);
        if (ck_stiffen(world, &link, link.total, to_length)) ck_drop_factor(as);
    }
}

static void freeze(const ck_assembly *as, bool frozen) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++)
        rows->traits = (uint8_t)(frozen ? rows->traits | CK_FROZEN : rows->traits & ~CK_FROZEN);
    ck_drop_factor(as);
}

/* Adds `factor` times the impulses of the rigid rows, to the bodies and, with `keep`, to themselves. */
CK_NOINLINE static void push_rigid_rows(const ck_assembly *as, wide factor, bool keep) {
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        ck_link link;
        ck_open_link(as, rows, &link);
        wide impulses[CK_JOINT_ROWS] = {0, 0, 0};
        for (unsigned row = 0; row < CK_JOINT_ROWS; row++) {
            if (rows->row[row] != CK_RIGID_ROW) continue;
            impulses[row] = ck_wide_mul(link.total[row], factor);
            if (keep) link.total[row] = impulses[row];
        }
        ck_push_joint(&link, impulses);
    }
}

/* How fast the energy rises as the impulses of the rigid rows grow. */
CK_NOINLINE static wide energy_slope(const ck_assembly *as) {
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
CK_INLINE bool solve_assembly(const ck_assembly *as, unsigned pass, bool first) {
    const uint16_t *state = &as->head->state;
    const bool bounded = *state & CK_BOUNDED && as->purpose < CK_FOR_POSITIONS;
    outcome out = {pass, false};
    if (*state & CK_SLIPS) solve_slipping(as, &out);
    if (bounded && !(*state & CK_FACTORED)) engage_rows(as);
    for (int round = 0;; round++) {
        /* When the rounds have run out, the rigid rows must hold all the same. */
        if (round == CK_ACTIVE_SET_ROUNDS) freeze(as, true);
        if (!(*state & CK_FACTORED)) ck_factor(as);
        if (*state & CK_CUT && as->purpose == CK_FOR_SUBSTEP && first && !round) scale_to_least_energy(as);
        if (!solve_blocks(as, &out)) ck_drop_factor(as);
        if (round == CK_ACTIVE_SET_ROUNDS) {
            freeze(as, false);
            return true;
        }
        if (!(*state & CK_FACTORED)) continue;
        if (first && as->purpose <= CK_FOR_JOLT) stiffen_again(as);
        if (bounded) engage_rows(as);
        if (*state & CK_FACTORED) return out.changed;
    }
}

/* A cut factor gives only part of the answer, so such an assembly is left to a solve for positions. */
static bool answers_pushes(const ck_assembly *as) {
    if (!ck_is_disturbed(as, 0)) return false;
    if (!(as->head->state & CK_FACTORED)) ck_factor(as);
    if (!(as->head->state & CK_CUT)) return true;
    as->head->state |= CK_OPEN;
    as->island->unanswered = true;
    return false;
}

bool ck_solve_joints(ck_island *island, ck_purpose purpose, unsigned pass) {
    bool unsettled = false;
    CK_FOR_EACH_ASSEMBLY(as, island, purpose) {
        uint16_t *state = &as.head->state;
        if (purpose == CK_FOR_POSITIONS && !(*state & CK_OPEN)) continue;
        if (purpose == CK_FOR_PUSHES && !answers_pushes(&as)) continue;
        const bool first = !(*state & CK_SOLVED);
        *state |= CK_SOLVED;
        if (pass && !first && !(*state & CK_UNSETTLED) &&
            !(island->contact_count && ck_is_disturbed(&as, pass)))
            continue;
        const bool changed = solve_assembly(&as, pass, first || !pass);
        const bool again = changed && (*state & (CK_INEXACT | CK_FACTORED)) != CK_FACTORED;
        *state = (uint16_t)(again ? *state | CK_UNSETTLED : *state & ~CK_UNSETTLED);
        unsettled |= again || (changed && island->contact_count);
    }
    return unsettled;
}
