/* The force acts at b's centre of mass, so that it and the torque do not disturb each other. */
#include "../joints/clack_joint_rows.h"

static vec2 center_of_b(const clack_world *world, const ck_joint *joint) {
    return ck_motion_of(world, &world->bodies[joint->body[1]])->center;
}

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    (void)def;
    joint->anchor[1] = center_of_b(world, joint);
    joint->anchor[0] = ck_anchor_at(&world->bodies[joint->body[0]], ck_joint_anchor(world, joint, 1));
    return CLACK_OK;
}

static void build(ck_joint_now *now) {
    const real angle = ck_radians(now->joint->turn - ck_turn(now->joint->rest));
    now->lever[0] = ck_far_plus(now->lever[0], now->gap); /* a takes its share of the force where b is */
    if (now->purpose != CK_FOR_SUBSTEP) return;
    ck_soft_pin(now);
    if (now->joint->hertz != 0) ck_spring_row(now, CK_ANGLE, angle);
    ck_cap_rows(now, CK_ALONG, now->joint->as.drive.max_force);
    ck_cap_rows(now, CK_ANGLE, now->joint->as.drive.max_torque);
}

const ck_joint_kind ck_motor_kind = {CLACK_MOTOR, CK_HAS_SPRING | CK_HAS_STRENGTH | CK_NO_ANCHORS, setup,
                                     build};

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
