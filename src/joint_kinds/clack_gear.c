#include "../joints/clack_joint_rows.h"

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    ck_start_slip(world, joint, def->ratio != 0 ? def->ratio : REAL(1));
    return ck_check_ratio(joint->as.gear.ratio);
}

static void build(ck_joint_now *now) {
    const real ratio = now->joint->as.gear.ratio;
    now->link.rows->traits |= CK_GEARED;
    now->link.rows->arm[CK_ALONG][0] =
        ck_wide_by(ck_wide_of_real(ratio), now->link.motion[0]->inverse_gyration);
    ck_hold_row(now, CK_ANGLE, ck_add_slip(now, ratio));
}

const ck_joint_kind ck_gear_kind = {CLACK_GEAR, CK_NO_ANCHORS, setup, build};

clack_status clack_gear_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_gear_kind, def, out));
}

clack_status clack_gear_set_ratio(clack_world *world, clack_joint gear, clack_real ratio) {
    clack_status status = ck_check_ratio(ratio);
    ck_joint *joint = ck_open_joint(world, gear, CLACK_GEAR, 0, &status);
    if (joint) ck_start_slip(world, joint, ratio);
    return CK_REPORT(status);
}
