#include "../joints/clack_joint_rows.h"

static void build(ck_joint_now *now) {
    const ck_joint *joint = now->joint;
    const real angle = ck_saturating_add(ck_angle_now(now), -joint->rest);
    if (joint->hertz != 0 && joint->flags & CLACK_JOINT_STRETCH)
        ck_soft_pin(now);
    else
        ck_pin_rows(now);
    if (joint->hertz != 0)
        ck_spring_row(now, CK_ANGLE, angle);
    else
        ck_hold_row(now, CK_ANGLE, angle);
    if (joint->hertz != 0 && !(joint->flags & CLACK_JOINT_STRETCH)) now->link.rows->traits |= CK_HINGED;
}

const ck_joint_kind ck_weld_kind = {CLACK_WELD, CLACK_JOINT_STRETCH | CK_HAS_SPRING | CK_HAS_REST, NULL,
                                    build};

clack_status clack_weld_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_weld_kind, def, out));
}
