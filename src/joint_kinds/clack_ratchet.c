/* The tooth is kept as the gear record's ratio, and the angle past the last tooth as its slip. */
#include "../joints/clack_joint_rows.h"

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    ck_start_slip(world, joint, def->tooth);
    return def->tooth == 0                    ? CLACK_ERR_INVALID
           : ck_abs(def->tooth) < REAL(0.001) ? CLACK_ERR_RANGE
                                              : CLACK_OK;
}

static void build(ck_joint_now *now) {
    const real tooth = now->joint->as.gear.ratio;
    real slip = ck_add_slip(now, REAL(1));
    const int32_t passed = (int32_t)(slip / tooth);
    if (passed > 0) slip = now->joint->as.gear.slip = slip - ck_multiple(tooth, passed);
    ck_limit_row(now, CK_ANGLE, tooth > 0 ? slip : CLACK_REAL_MAX, tooth > 0 ? -CLACK_REAL_MAX : slip);
}

const ck_joint_kind ck_ratchet_kind = {CLACK_RATCHET, CK_NO_ANCHORS, setup, build};

clack_status clack_ratchet_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_ratchet_kind, def, out));
}
