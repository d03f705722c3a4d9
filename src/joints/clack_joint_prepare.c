/* Joints are built afresh in each sub-step. The bodies already carry the last sub-step's impulses on the old
 * rows (see ck_integrate), so a warm start adds only the difference. */
#include "clack_joint.h"

CK_INLINE fine soft_bias(const ck_joint *joint, real stretch) {
    return ck_hold(ck_real_to_fine(stretch, joint->rows.spring_rate),
                   joint->hertz != 0 ? FINE(8) : CK_MAX_BIAS);
}

CK_INLINE void pin(const ck_joint_now *now, bool soft) {
    ck_joint *joint = now->joint;
    clack_pin_rows_ *rows = &joint->rows.as.pin;
    const unit share = joint->rows.share;
    arm ax = ck_real_to_arm(now->lever_a.x, now->a->inverse_gyration),
        ay = ck_real_to_arm(now->lever_a.y, now->a->inverse_gyration),
        bx = ck_real_to_arm(now->lever_b.x, now->b->inverse_gyration),
        by = ck_real_to_arm(now->lever_b.y, now->b->inverse_gyration);
    if (ck_reaches_two(ck_size_bits(ax, ARM(2)) | ck_size_bits(ay, ARM(2)) | ck_size_bits(bx, ARM(2)) |
                           ck_size_bits(by, ARM(2)),
                       ARM(2))) {
        ax = ck_hold(ax, CK_MAX_ARM);
        ay = ck_hold(ay, CK_MAX_ARM);
        bx = ck_hold(bx, CK_MAX_ARM);
        by = ck_hold(by, CK_MAX_ARM);
    }
    const fine x = joint->impulse[CK_PIN_X], y = joint->impulse[CK_PIN_Y];
    ck_twist *a = &now->a->velocity, *b = &now->b->velocity;
    if (!now->first) {
        const fine on_a_x = ck_by_unit(x, share), on_a_y = ck_by_unit(y, share);
        a->u = ck_sub(a->u, ck_dot_arms(on_a_y, ax - rows->ax, on_a_x, rows->ay - ay));
        b->u = ck_add(b->u, ck_dot_arms(y - on_a_y, bx - rows->bx, x - on_a_x, rows->by - by));
    }
    rows->ax = ax;
    rows->ay = ay;
    rows->bx = bx;
    rows->by = by;
    if (now->first) ck_push_pin(&joint->rows, a, b, x, y);

    /* The held row is y - coupling * x. Its mass is found from its own arms, so nothing cancels. */
    const arm shared_a = ck_by_unit(ay, share), shared_b = ck_by_unit(by, UNIT(1) - share);
    const scale first_mass = ck_arm_inverse(ARM(1) + ck_dot_arms(shared_a, ay, shared_b, by));
    const arm coupling = ck_times(-ck_dot_arms(shared_a, ax, shared_b, bx), first_mass);
    const arm held_a = ck_bounded_arm(ax + ck_by_arm(ay, coupling)),
              held_b = ck_bounded_arm(bx + ck_by_arm(by, coupling));
    rows->first_mass = first_mass;
    rows->coupling = coupling;
    rows->held_mass = ck_arm_inverse(ARM(1) + ck_by_arm(coupling, coupling) +
                                     ck_arm_response(share, held_a, held_a, held_b, held_b));
    rows->bias_x = soft ? soft_bias(joint, now->gap.x) : ck_rigid_bias(now->world, now->gap.x);
    rows->bias_y = soft ? soft_bias(joint, now->gap.y) : ck_rigid_bias(now->world, now->gap.y);
    joint->active = soft ? CK_PIN | CK_SOFT_PIN : CK_PIN;
}

void ck_soft_pin(const ck_joint_now *now) { pin(now, true); }

/* From a body's origin to its centre, as it was at the start of the step. */
CK_NOINLINE static vec2 starting_offset(const ck_body *body, const ck_motion *motion) {
    return ck_rotate(motion->scratch.turned ? ck_rotation(body->turn - motion->scratch.turned)
                                            : body->frame.rotation,
                     motion->center);
}

CK_INLINE void start(const ck_joint_now *now, const ck_body *a, const ck_body *b) {
    ck_joint *joint = now->joint;
    if (joint->rows.tuned_for != now->world->timing.sub_ticks ||
        now->world->flags & CLACK_WORLD_NO_WARM_START)
        ck_tune_joint(now->world, joint);
    /* Anchors are measured from the centres, so bodies this far apart are as good as any further. */
    vec2 apart = ck_far_minus(b->frame.position, a->frame.position);
    if (!ck_is_zero(now->a->center)) apart = ck_far_minus(apart, starting_offset(a, now->a));
    if (!ck_is_zero(now->b->center)) apart = ck_far_plus(apart, starting_offset(b, now->b));
    joint->rows.apart = apart;
    joint->reaction = (ck_twist){0, 0, 0};
}

CK_INLINE void count_turns(ck_joint *joint, uint32_t turn) {
    const int32_t was = (int32_t)joint->turn, now = (int32_t)turn, change = (int32_t)(turn - joint->turn);
    joint->turn = turn;
    if (((was ^ now) & (change ^ now)) >= 0) return; /* it has not passed a half turn */
    if (change > 0 && joint->whole_turns < INT16_MAX) joint->whole_turns++;
    if (change < 0 && joint->whole_turns > -INT16_MAX) joint->whole_turns--;
}

/* A target, or an anchor made while its body was static, may be across the world from the centre. */
CK_INLINE vec2 lever_to(vec2 anchor, const ck_body *body, const ck_motion *motion) {
    if (!ck_is_zero(motion->center)) anchor = ck_far_minus(anchor, motion->center);
    return ck_rotate(body->frame.rotation, anchor);
}

CK_INLINE void measure(ck_joint_now *now, const ck_body *a, const ck_body *b) {
    ck_joint *joint = now->joint;
    const scale to_length = now->world->timing.sub_to_length;
    now->lever_a = lever_to(joint->anchor[0], a, now->a);
    now->lever_b = lever_to(joint->anchor[1], b, now->b);
    const vec2 moved = {ck_fine_to_real(ck_sub(now->b->move.x, now->a->move.x), to_length),
                        ck_fine_to_real(ck_sub(now->b->move.y, now->a->move.y), to_length)};
    now->gap.x = ck_add(joint->rows.apart.x, ck_add(moved.x, ck_sub(now->lever_b.x, now->lever_a.x)));
    now->gap.y = ck_add(joint->rows.apart.y, ck_add(moved.y, ck_sub(now->lever_b.y, now->lever_a.y)));
    count_turns(joint, b->turn - a->turn - joint->reference);
}

/* A pin takes any gap, but the other rows measure it. */
CK_INLINE void build(ck_joint_now now) {
    ck_joint *joint = now.joint;
    if (!(joint->kind->has & CK_PINNED)) {
        now.gap = (vec2){ck_hold(now.gap.x, 2 * CLACK_MAX_EXTENT), ck_hold(now.gap.y, 2 * CLACK_MAX_EXTENT)};
        joint->active = 0;
    }
    joint->kind->build(&now);
    if (now.first && joint->active & CK_ANGLE)
        ck_push_angle(&joint->rows, &now.a->velocity, &now.b->velocity, ck_angle_impulse(joint));
}

CLACK_HOT void ck_prepare_joints(clack_world *world, bool first) {
    if (!first || world->contact_flags & CK_OVERLAPS) ck_turn_jointed(world, false);
    for (unsigned i = world->first_listed_joint; i != CK_NONE;) {
        ck_joint *joint = &world->joints[i];
        const ck_body *a = &world->bodies[joint->body[0]], *b = &world->bodies[joint->body[1]];
        ck_joint_now now = {.world = world,
                            .joint = joint,
                            .a = &world->motions[joint->motion[0]],
                            .b = &world->motions[joint->motion[1]],
                            .lever_a = {0, 0},
                            .lever_b = {0, 0},
                            .gap = {0, 0},
                            .first = first};
        i = joint->slot.next;
        if (first)
            start(&now, a, b);
        else
            joint->reaction = ck_tally(joint, joint->reaction);
        measure(&now, a, b);
        const unsigned has = joint->kind->has;
        if (has & CK_PINNED) pin(&now, false);
        if ((has & (CK_PINNED | CK_RIGID)) != CK_PINNED ||
            joint->flags & (CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR) || ck_is_set(&joint->hertz))
            build(now);
    }
}
