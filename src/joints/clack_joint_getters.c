/* Reading joints back. */
#include "clack_joint.h"

real ck_joint_angle(const clack_world *world, const ck_joint *joint) {
    const int32_t change = (int32_t)(world->bodies[joint->body[1]].turn - world->bodies[joint->body[0]].turn -
                                     joint->reference - joint->turn);
    real angle = ck_radians(joint->turn);
    if (change) angle += ck_radians((uint32_t)change);
    if (!joint->whole_turns) return angle;
    const int32_t turns = joint->whole_turns > 5000    ? 5000
                          : joint->whole_turns < -5000 ? -5000
                                                       : joint->whole_turns;
    return angle + ck_multiple(REAL(6.283185307L), turns);
}

static scale newtons(const clack_world *world, const ck_joint *joint) {
    return ck_newtons(ck_motion_of(world, &world->bodies[joint->body[0]]),
                      ck_motion_of(world, &world->bodies[joint->body[1]]), joint->span);
}

vec2 ck_joint_force(const clack_world *world, const ck_joint *joint) {
    const scale factor = newtons(world, joint);
    return (vec2){ck_fine_to_real(joint->reaction.x, factor), ck_fine_to_real(joint->reaction.y, factor)};
}

real ck_joint_torque(const clack_world *world, const ck_joint *joint) {
    return ck_fine_to_real(
        joint->reaction.u,
        ck_scale_mul(newtons(world, joint), ck_scale_mul(joint->rows.radius, world->meters_per_unit)));
}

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
    return j ? ck_joint_angle(world, j) : 0;
}

clack_vec2 clack_joint_force(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? ck_joint_force(world, j) : (vec2){0, 0};
}

clack_real clack_joint_torque(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    return j ? ck_joint_torque(world, j) : 0;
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

clack_joint_def clack_joint_settings(const clack_world *world, clack_joint joint) {
    const ck_joint *j = read_joint(world, joint, __func__);
    if (!j) return (clack_joint_def){.flags = 0};
    clack_joint_def def = {.a = ck_body_handle(world, j->body[0]),
                           .b = ck_body_handle(world, j->body[1]),
                           .flags = j->flags,
                           .hertz = j->hertz,
                           .damping_ratio = j->damping,
                           .break_force = j->break_force,
                           .break_torque = j->break_torque,
                           .tag = j->tag};
    if (j->kind->id == CLACK_PULLEY) {
        def.ground_a = j->as.pulley.ground[0];
        def.ground_b = j->as.pulley.ground[1];
        def.ratio = j->as.pulley.ratio;
    } else if (j->kind->id >= CLACK_GEAR) {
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
