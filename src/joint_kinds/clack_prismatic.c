#include "../joints/clack_joint_rows.h"

static void build(ck_joint_now *now) {
    ck_drive_row(now, CK_ALONG, ck_slider_rows(now));
    ck_hold_row(now, CK_ANGLE, ck_radians(now->joint->turn));
}

const ck_joint_kind ck_prismatic_kind = {
    CLACK_PRISMATIC, CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR | CK_HAS_SPRING | CK_HAS_REST | CK_SLIDES, NULL,
    build};

clack_status clack_prismatic_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_prismatic_kind, def, out));
}
