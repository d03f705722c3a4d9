/* Measures each joint where its bodies are at some moment of the step, and has its kind build its rows. */
#include "clack_joint_rows.h"

CK_INLINE void count_turns(ck_joint *joint, uint32_t turn) {
    const int32_t was = (int32_t)joint->turn, now = (int32_t)turn, change = (int32_t)(turn - joint->turn);
    joint->turn = turn;
    if (((was ^ now) & (change ^ now)) >= 0) return; /* it has not passed a half turn */
    if (change > 0 && joint->whole_turns < INT16_MAX) joint->whole_turns++;
    if (change < 0 && joint->whole_turns > -INT16_MAX) joint->whole_turns--;
}

/* A body's turning curves its anchor's path by lever * angle^2 / 2. */
CK_INLINE void add_curve(ck_joint_now *now, unsigned side) {
    const ck_motion *m = now->link.motion[side];
    scale angle =
        ck_scale_mul(ck_scale_mul(ck_scale_of_fine(m->velocity.u), m->inverse_gyration), now->to_length);
    if (ck_scale_less(angle, CK_LEAST_CURVING_TURN)) return;
    if (ck_scale_less(SCALE(0.25), angle)) {
        ck_want_substeps(now, angle, CK_MOST_SUBSTEP_TURN);
        if (ck_scale_less(SCALE(1), angle)) angle = SCALE(1);
    }
    const scale factor = ck_scale_shift(ck_scale_mul(ck_scale_mul(angle, angle), now->to_speed), -1);
    const vec2 curve = {ck_hold(ck_real_to_fine(now->lever[side].x, factor), CK_MAX_SPEED),
                        ck_hold(ck_real_to_fine(now->lever[side].y, factor), CK_MAX_SPEED)};
    now->curve = side ? ck_plus(now->curve, curve) : ck_minus(now->curve, curve);
}

/* Places one body, and returns where its centre is from its origin at the start of the step. */
CK_INLINE vec2 place(ck_joint_now *now, unsigned side, real time) {
    const clack_world *world = now->world;
    const ck_body *body = &world->bodies[now->joint->body[side]];
    const ck_motion *m = now->link.motion[side];
    if (!now->link.rows->motion[side]) {
        now->turn[side] = body->turn;
        now->lever[side] = now->joint->anchor[side];
        if (body->turn) now->lever[side] = ck_rotate(body->frame.rotation, now->lever[side]);
        if (!side) now->rotation_a = body->frame.rotation;
        return (vec2){0, 0};
    }
    ck_twist move = m->move;
    /* A move holds only the sub-steps that the solver has made. */
    if (time != 0 && (now->purpose == CK_FOR_IMPACT || !(m->flags & CK_DYNAMIC)))
        ck_add_twist(&move, ck_twist_part(ck_heading(world, m), time));
    if (now->with_changes) ck_add_twist(&move, m->change);
    const uint32_t turn = ck_turn_of(world, m, move.u);
    const ck_dir rotation = turn ? ck_rotation(body->turn + turn) : body->frame.rotation;
    vec2 center = {0, 0}, anchor = now->joint->anchor[side];
    if (ck_any(move.x, move.y))
        center = (vec2){ck_fine_to_real(move.x, world->timing.to_length),
                        ck_fine_to_real(move.y, world->timing.to_length)};
    if (!ck_is_zero(m->center)) {
        center = ck_far_plus(center, ck_rotate(body->frame.rotation, m->center));
        anchor = ck_far_minus(anchor, m->center); /* a target may be across the world from the centre */
    }
    now->turn[side] = body->turn + turn;
    now->lever[side] = ck_rotate(rotation, anchor);
    if (!side) now->rotation_a = rotation;
    if (now->purpose <= CK_FOR_JOLT && ck_is_set(&m->velocity.u)) add_curve(now, side);
    return center;
}

CK_INLINE void measure(ck_joint_now *now, real time) {
    ck_joint *joint = now->joint;
    now->curve = (vec2){0, 0};
    now->along = 0;
    now->center_a = place(now, 0, time);
    const vec2 center_b = place(now, 1, time);
    const vec2 apart = ck_far_minus(now->world->bodies[joint->body[1]].frame.position,
                                    now->world->bodies[joint->body[0]].frame.position);
    now->gap.x = ck_add(ck_add(apart.x, ck_sub(now->lever[1].x, now->lever[0].x)),
                        ck_sub(center_b.x, now->center_a.x));
    now->gap.y = ck_add(ck_add(apart.y, ck_sub(now->lever[1].y, now->lever[0].y)),
                        ck_sub(center_b.y, now->center_a.y));
    count_turns(joint, now->turn[1] - now->turn[0] - joint->reference);
}

/* The curve grows as the square of the sub-step. */
CK_INLINE void follow_curve(ck_joint_now *now) {
    if (ck_is_zero(now->curve)) return;
    const real curve = ck_fine_to_real(ck_rough_length(now->curve), now->to_length);
    if (curve > now->world->slop) now->open = true;
    if (curve <= now->world->slop / 64 ||
        !(now->link.motion[0]->flags & now->link.motion[1]->flags & CK_DYNAMIC))
        return;
    const scale step_curve = ck_scale_mul(ck_scale(curve), ck_scale_mul(now->per_time, now->per_time));
    const scale most = ck_scale(ck_multiple(now->world->slop, CK_CURVE_SLOPS) / 2);
    while (now->substeps < 1U << CK_MOST_SUBSTEPS_LOG2 &&
           ck_scale_less(ck_scale_mul(most, ck_scale_of_int(now->substeps * now->substeps)), step_curve))
        now->substeps *= 2;
}

CK_INLINE void clear_rows(ck_joint_rows *rows) {
    rows->row[0] = rows->row[1] = rows->row[2] = rows->traits = 0;
    rows->x = COSINE(1);
    rows->y = 0;
    rows->arm[0][0] = rows->arm[0][1] = rows->arm[1][0] = rows->arm[1][1] = 0;
    rows->target[0] = rows->target[1] = rows->target[2] = rows->drag[0] = rows->drag[1] = 0;
    rows->limit = rows->other_limit = rows->effort.strength[0] = rows->effort.strength[1] = 0;
}

/* Geometric stiffness, for the load of the last sub-step. */
CK_INLINE void stiffen(const ck_island *island, ck_joint_now *now, scale to_length) {
    ck_joint_rows *rows = now->link.rows;
    const ck_motion *moving = ck_moving_side(&now->link);
    if (moving->span != island->span) to_length = ck_scale_mul(to_length, ck_span_ratio(island, moving));
    if (ck_stiffen(now->world, &now->link, now->joint->impulse, to_length) && rows->traits & CK_ROD &&
        now->purpose <= CK_FOR_JOLT)
        rows->target[CK_ACROSS] =
            ck_wide_by(ck_wide_mul(rows->drag[1], ck_row_speed(&now->link, CK_ACROSS)), CK_KEPT_SWING);
}

CK_INLINE void build_assembly(const ck_assembly *as, ck_joint_now *now, real time) {
    const scale substep_length = ck_scale_mul(now->world->timing.to_length, as->island->per_substep);
    unsigned states = 0;
    now->open = as->purpose == CK_FOR_SUBSTEP && as->head->state & CK_OPEN;
    now->sprung = false;
    now->error[0] = now->error[1] = 0;
    for (ck_joint_rows *rows = as->first; rows != as->end; rows++) {
        clear_rows(rows);
        now->joint = ck_joint_of(now->world, rows);
        ck_open_link(as, rows, &now->link);
        measure(now, time);
        now->joint->kind->build(now);
        states |= rows->row[CK_ALONG] | rows->row[CK_ANGLE];
        if (rows->traits & (CK_HINGED | CK_ROD)) stiffen(as->island, now, substep_length);
        if (as->purpose == CK_FOR_SUBSTEP && rows->row[CK_ALONG] | rows->row[CK_ACROSS]) follow_curve(now);
        if (as->purpose == CK_FOR_JOLT || as->purpose == CK_FOR_IMPACT) {
            ck_guess_states(as, &now->link);
            ck_push_joint(&now->link, now->link.total);
        }
    }
    as->head->state =
        (uint16_t)((now->open ? CK_OPEN : 0) | (states & (CK_LIMITED | CK_DRIVEN) ? CK_BOUNDED : 0) |
                   (states & CK_CAPPED ? CK_SLIPS : 0) |
                   (states & (CK_DRIVEN | CK_CAPPED) || now->sprung ? CK_POWERED : 0));
}

/* The last sub-step's rows can answer a push, unless they have motors or springs: those would resist it with
 * no regard to their strength. */
CK_INLINE bool needs_rows(const ck_assembly *as) {
    if (as->purpose == CK_FOR_PUSHES) return as->head->state & CK_POWERED && ck_is_disturbed(as, 0);
    return as->purpose != CK_FOR_POSITIONS || as->head->state & CK_OPEN || as->island->retrying;
}

unsigned ck_build_joints(ck_island *island, ck_purpose purpose, real time) {
    const clack_world *world = island->world;
    const ck_timing *timing = &world->timing;
    ck_joint_now now;
    now.world = world;
    now.island = island;
    now.purpose = purpose == CK_FOR_PUSHES ? CK_FOR_POSITIONS : purpose;
    now.with_changes = purpose == CK_FOR_POSITIONS;
    now.per_time = SCALE(1);
    now.ticks = timing->ticks;
    now.to_length = timing->to_length;
    now.to_speed = timing->to_speed;
    if (purpose == CK_FOR_SUBSTEP && island->substeps > 1) {
        now.per_time = ck_scale_of_int(island->substeps);
        now.ticks = ck_scale_mul(now.ticks, island->per_substep);
        now.to_length = ck_scale_mul(now.to_length, island->per_substep);
        now.to_speed = ck_scale_mul(now.to_speed, now.per_time);
    }
    now.substeps = 1;
    bool open = false;
    island->length_error = island->angle_error = 0;
    CK_FOR_EACH_ASSEMBLY(as, island, purpose) {
        if (!needs_rows(&as)) continue;
        build_assembly(&as, &now, time);
        open |= now.open;
        if (purpose != CK_FOR_POSITIONS || !now.open) continue;
        island->length_error = ck_saturating_add(island->length_error, now.error[0]);
        island->angle_error =
            ck_saturating_add(island->angle_error, ck_times_real(now.error[1], world->units_per_meter));
    }
    if (purpose == CK_FOR_POSITIONS) return open;
    island->joints_open |= open;
    return now.substeps;
}
