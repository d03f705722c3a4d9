#include "../joints/clack_joint_rows.h"

static void build(ck_joint_now *now) {
    ck_drive_row(now, CK_ALONG, ck_slider_rows(now));
    ck_motor_row(now, CK_ANGLE);
}

const ck_joint_kind ck_wheel_kind = {CLACK_WHEEL,
                                     CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR | CK_HAS_SPRING | CK_HAS_REST |
                                         CK_SLIDES | CK_SPIN_MOTOR,
                                     NULL, build};

clack_status clack_wheel_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_wheel_kind, def, out));
}
