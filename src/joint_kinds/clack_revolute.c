#include "../joints/clack_joint_rows.h"

static void build(ck_joint_now *now) {
    ck_pin_rows(now);
    now->link.rows->traits |= CK_HINGED;
    if (now->joint->flags & (CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR) || ck_is_set(&now->joint->hertz))
        ck_drive_row(now, CK_ANGLE, ck_angle_now(now));
}

const ck_joint_kind ck_revolute_kind = {
    CLACK_REVOLUTE, CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR | CK_HAS_SPRING | CK_HAS_REST | CK_SPIN_MOTOR, NULL,
    build};

clack_status clack_revolute_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_revolute_kind, def, out));
}
