/* The rope's length is kept in `rest`, divided by the ratio where that is over 1. */
#include "../joints/clack_joint_rows.h"

/* The length of one side, and its direction, both times that side's weight in the whole. */
static real measure(const ck_joint *joint, unsigned side, vec2 anchor, ck_dir *direction) {
    const scale ratio = ck_scale(joint->as.pulley.ratio);
    const bool heavier = (side == 1) == (joint->as.pulley.ratio > REAL(1));
    const scale weight = heavier ? SCALE(1) : side ? ratio : ck_scale_div(SCALE(1), ratio);
    const real length = ck_direction(ck_far_minus(anchor, joint->as.pulley.ground[side]), direction);
    *direction = (ck_dir){ck_times(direction->x, weight), ck_times(direction->y, weight)};
    return ck_times(ck_min(length, 2 * CLACK_MAX_EXTENT), weight);
}

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    ck_dir unused;
    joint->as.pulley.ground[0] = def->ground_a;
    joint->as.pulley.ground[1] = def->ground_b;
    joint->as.pulley.ratio = def->ratio != 0 ? def->ratio : REAL(1);
    const clack_status status = def->ratio < 0 ? CLACK_ERR_INVALID : ck_check_ratio(joint->as.pulley.ratio);
    for (unsigned side = 0; side < 2 && !status; side++)
        joint->rest += measure(joint, side, ck_joint_anchor(world, joint, side), &unused);
    return status;
}

static void build(ck_joint_now *now) {
    const ck_joint *joint = now->joint;
    const vec2 anchor = ck_anchor_of_a(now);
    ck_dir on_a, on_b;
    const real length =
        measure(joint, 0, anchor, &on_a) + measure(joint, 1, ck_far_plus(anchor, now->gap), &on_b);
    ck_two_way_row(now, ck_opposite(on_a), on_b);
    ck_limit_row(now, CK_ALONG, CLACK_REAL_MAX, length - joint->rest);
}

const ck_joint_kind ck_pulley_kind = {CLACK_PULLEY, CK_TWO_ANCHORS, setup, build};

clack_status clack_pulley_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_pulley_kind, def, out));
}
