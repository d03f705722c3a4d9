#include "../joints/clack_joint_rows.h"

static clack_status check_range(real lower, real upper) {
    clack_status status = ck_check_size(lower, 2 * CLACK_MAX_EXTENT);
    if (!status) status = ck_check_size(upper, 2 * CLACK_MAX_EXTENT);
    return status || lower <= upper ? status : CLACK_ERR_INVALID;
}

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    if (def->upper == 0) joint->as.drive.upper = ck_anchor_distance(world, joint);
    return check_range(def->lower, joint->as.drive.upper);
}

static void build(ck_joint_now *now) {
    const real length = ck_length_row(now), lower = now->joint->as.drive.lower;
    /* A lower length of 0 is no stop: the ends may pass each other. */
    ck_limit_row(now, CK_ALONG, lower == 0 ? CLACK_REAL_MAX : length - lower,
                 length - now->joint->as.drive.upper);
}

const ck_joint_kind ck_rope_kind = {CLACK_ROPE, CK_TWO_ANCHORS, setup, build};

clack_status clack_rope_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_rope_kind, def, out));
}

clack_status clack_rope_set_range(clack_world *world, clack_joint rope, clack_real lower, clack_real upper) {
    clack_status status = check_range(lower, upper);
    ck_joint *joint = ck_open_joint(world, rope, CLACK_ROPE, 0, &status);
    if (!joint) return CK_REPORT(status);
    joint->as.drive.lower = lower;
    joint->as.drive.upper = upper;
    return CLACK_OK;
}
