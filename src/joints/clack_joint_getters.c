/* Reading joints back. */
#include "clack_joint.h"

real ck_joint_angle(const ck_joint *joint, uint32_t apart) {
    const int32_t change = (int32_t)(apart - joint->reference - joint->turn);
    real angle = ck_radians(joint->turn);
    if (change) angle += ck_radians((uint32_t)change);
    if (!joint->whole_turns) return angle;
    const int32_t turns = joint->whole_turns > 5000    ? 5000
                          : joint->whole_turns < -5000 ? -5000
                                                       : joint->whole_turns;
    return angle + ck_multiple(REAL(6.283185307L), turns);
}

static real to_real(wide w) { return ck_hold(ck_times_wide(REAL(1), w), CLACK_REAL_MAX); }

static const ck_joint *read_joint(const clack_world *world, clack_joint joint, const char *function) {
    const ck_joint *found = ck_find_joint(world, joint);
    if (!found) ck_report(world, CLACK_ERR_HANDLE, function);
    return found;
}

bool clack_joint_is_valid(const clack_world *world, clack_joint joint) {
    return ck_find_joint(world, joint) != NULL;
}

clack_joint clack_joint_next(const clack_world *world, clack_joint after) {
    return (clack_joint){world ? ck_next_id(&world->joint_pool, world->joints, sizeof(ck_joint), after.id)
                               : 0};
}

clack_joint clack_body_next_joint(const clack_world *world, clack_body body, clack_joint after) {
    const ck_body *b = ck_find_body(world, body);
    const ck_joint *j = ck_find_joint(world, after);
    const unsigned side = j && j->body[1] == CLACK_SLOT(body);
    if (CK_REPORT(!b || (after.id && (!j || j->body[side] != CLACK_SLOT(body))) ? CLACK_ERR_HANDLE
                                                                                : CLACK_OK) ||
        !b)
        return (clack_joint){0};
    const unsigned link = j ? j->next[side] : b->first_joint;
    return link == CK_NONE ? (clack_joint){0} : ck_joint_handle(world, link >> 1);
}

int32_t clack_joint_type(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? j->kind->id : 0;
}

uint32_t clack_joint_tag(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? j->tag : 0;
}

clack_real clack_joint_angle(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? ck_joint_angle(j, world->bodies[j->body[1]].turn - world->bodies[j->body[0]].turn) : 0;
}

clack_vec2 clack_joint_force(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? (vec2){to_real(j->reaction[0]), to_real(j->reaction[1])} : (vec2){0, 0};
}

clack_real clack_joint_torque(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? to_real(j->reaction[2]) : 0;
}

clack_real clack_joint_motor_load(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? to_real(j->motor_load) : 0;
}

static ck_dir axis_of(const clack_world *world, const ck_joint *joint) {
    return ck_rotate_dir(world->bodies[joint->body[0]].frame.rotation, joint->as.drive.axis);
}

static clack_status check_anchors(const clack_world *world, const ck_joint *joint) {
    return ck_anchors_fit(world, joint) ? CLACK_OK : CLACK_ERR_RANGE;
}

clack_real clack_joint_translation(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    if (!j || CK_REPORT(check_anchors(world, j))) return 0;
    const vec2 a = ck_joint_anchor(world, j, 0), b = ck_joint_anchor(world, j, 1);
    if (j->kind->has & CK_SLIDES) return ck_along(ck_far_minus(b, a), axis_of(world, j));
    if (j->kind->id != CLACK_PULLEY) return ck_length(ck_far_minus(b, a));
    return ck_saturating_add(
        ck_length(ck_far_minus(a, j->as.pulley.ground[0])),
        ck_times_real(ck_length(ck_far_minus(b, j->as.pulley.ground[1])), j->as.pulley.ratio));
}

/* How fast a point of a joint's body moves along a direction. */
static fine speed_along(const clack_world *world, const ck_joint *joint, unsigned side, vec2 point,
                        ck_dir direction) {
    const ck_body *body = &world->bodies[joint->body[side]];
    const ck_motion *m = ck_motion_of(world, body);
    const ck_twist v = ck_twist_at(m, ck_far_minus(point, ck_from_frame(&body->frame, m->center)));
    return ck_along((vec2){ck_hold(v.x, FINE(24)), ck_hold(v.y, FINE(24))}, direction);
}

clack_real clack_joint_speed(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    if (!j || CK_REPORT(check_anchors(world, j))) return 0;
    const vec2 a = ck_joint_anchor(world, j, 0), b = ck_joint_anchor(world, j, 1);
    ck_dir on_a, on_b;
    fine speed;
    if (j->kind->id == CLACK_PULLEY) {
        ck_direction(ck_far_minus(a, j->as.pulley.ground[0]), &on_a);
        ck_direction(ck_far_minus(b, j->as.pulley.ground[1]), &on_b);
        speed = ck_saturating_add(speed_along(world, j, 0, a, on_a),
                                  ck_times_real(speed_along(world, j, 1, b, on_b), j->as.pulley.ratio));
    } else {
        const bool slides = j->kind->has & CK_SLIDES;
        if (slides)
            on_b = axis_of(world, j);
        else
            ck_direction(ck_far_minus(b, a), &on_b);
        speed = speed_along(world, j, 1, b, on_b) - speed_along(world, j, 0, slides ? b : a, on_b);
    }
    return ck_speed_out(speed, world->units_per_meter);
}

clack_real clack_joint_spin(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? ck_saturating_add(clack_body_spin(world, ck_body_handle(world, j->body[1])),
                                 -clack_body_spin(world, ck_body_handle(world, j->body[0])))
             : 0;
}

clack_joint_def clack_joint_settings(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    if (!j) return (clack_joint_def){.flags = 0};
    clack_joint_def def = {.a = ck_body_handle(world, j->body[0]),
                           .b = ck_body_handle(world, j->body[1]),
                           .flags = j->flags & ~(uint32_t)CK_NO_ROWS,
                           .hertz = j->hertz,
                           .damping_ratio = j->damping,
                           .break_force = j->break_force,
                           .break_torque = j->break_torque,
                           .tag = j->tag};
    if (j->kind->id == CLACK_PULLEY) {
        def.ground_a = j->as.pulley.ground[0];
        def.ground_b = j->as.pulley.ground[1];
        def.ratio = j->as.pulley.ratio;
    } else if (ck_is_geared(j)) {
        *(j->kind->id == CLACK_GEAR ? &def.ratio : &def.tooth) = j->as.gear.ratio;
    } else {
        if (j->kind->has & CK_SLIDES) def.axis = ck_dir_to_vec(axis_of(world, j));
        def.lower = j->as.drive.lower;
        def.upper = j->as.drive.upper;
        def.speed = j->as.drive.speed;
        def.max_force = j->as.drive.max_force;
        def.max_torque = j->as.drive.max_torque;
    }
    if (CK_REPORT(check_anchors(world, j))) return def;
    def.anchor = ck_joint_anchor(world, j, 0);
    def.anchor_b = ck_joint_anchor(world, j, 1);
    return def;
}
