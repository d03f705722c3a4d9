/* A joint with no rows. Like any other, it keeps its two bodies from colliding. */
#include "../joints/clack_joint.h"

const ck_joint_kind ck_no_collide_kind = {CLACK_NO_COLLIDE, CK_NO_ANCHORS, NULL, NULL};

clack_status clack_no_collide_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_no_collide_kind, def, out));
}
