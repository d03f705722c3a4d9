/* The force acts at b's centre of mass, so that it and the torque do not disturb each other. */
#include "clack_joint.h"

static vec2 center_of_b(const clack_world *world, const ck_joint *joint) {
    return ck_motion_of(world, &world->bodies[joint->body[1]])->center;
}

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    (void)def;
    joint->anchor[1] = center_of_b(world, joint);
    joint->anchor[0] = ck_anchor_at(&world->bodies[joint->body[0]], ck_joint_anchor(world, joint, 1));
    return CLACK_OK;
}

static void build(const ck_joint_now *now) {
    ck_joint_now under_b = *now; /* a takes its share of the force where b is, not where b should be */
    under_b.lever_a = ck_far_plus(now->lever_a, now->gap);
    ck_soft_pin(&under_b);
    ck_angle_row(now);
    ck_spring_goal(now, ck_radians(now->joint->turn - ck_turn(now->joint->rest)));
}

const ck_joint_kind ck_motor_kind = {CLACK_MOTOR, CK_HAS_SPRING | CK_HAS_STRENGTH, setup, build};

clack_status clack_motor_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_motor_kind, def, out));
}

clack_status clack_motor_set_offset(clack_world *world, clack_joint motor, clack_vec2 position,
                                    clack_real angle) {
    clack_status status = ck_check_pose(position, angle);
    const uint32_t turn = status ? 0 : ck_turn(angle);
    const ck_frame offset = {position, ck_rotation(turn)};
    const ck_joint *found = ck_find_joint(world, motor);
    if (!status && found && !ck_fits_from_frame(&offset, center_of_b(world, found))) status = CLACK_ERR_RANGE;
    ck_joint *joint = ck_open_joint(world, motor, CLACK_MOTOR, 0, &status);
    if (!joint) return CK_REPORT(status);
    joint->anchor[1] = center_of_b(world, joint);
    joint->anchor[0] = ck_from_frame(&offset, joint->anchor[1]);
    joint->rest = ck_radians(turn - joint->reference);
    return CLACK_OK;
}
