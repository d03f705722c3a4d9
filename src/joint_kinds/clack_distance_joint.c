#include "../joints/clack_joint_rows.h"

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    (void)def;
    joint->rest = ck_anchor_distance(world, joint);
    return ck_check_size(joint->rest, 2 * CLACK_MAX_EXTENT);
}

/* A motor with no spring is a winch. */
static void build(ck_joint_now *now) {
    const ck_joint *joint = now->joint;
    const real length = ck_length_row(now);
    if (joint->hertz == 0 && !(joint->flags & CLACK_JOINT_MOTOR)) {
        ck_hold_row(now, CK_ALONG, length - joint->rest);
        return;
    }
    ck_drive_row(now, CK_ALONG, length);
}

const ck_joint_kind ck_distance_kind = {
    CLACK_DISTANCE, CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR | CK_HAS_SPRING | CK_HAS_REST | CK_TWO_ANCHORS,
    setup, build};

clack_status clack_distance_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_distance_kind, def, out));
}
