/* Friction in the hinges between two dynamic bodies. Without it a limb that hangs from a heap would swing for
 * ever, and keep the heap awake. As in an oiled bearing, it acts only at low speed. */
#include "clack_assembly.h"

void ck_rub_hinge(const ck_assembly *as, ck_joint_rows *rows) {
    const clack_world *world = as->island->world;
    const ck_joint *joint = ck_joint_of(world, rows);
    ck_link link;
    ck_open_link(as, rows, &link);
    if (!(link.motion[0]->flags & link.motion[1]->flags & CK_DYNAMIC)) return;
    const wide spin = ck_row_speed(&link, CK_ANGLE);
    if (ck_abs(spin) > ck_wide_by(ck_wide(CK_HINGE_FRICTION_SPIN), world->meters_per_unit)) return;
    const wide load = ck_max(ck_abs(joint->reaction[0]), ck_abs(joint->reaction[1]));
    const wide most = ck_wide_mul(load, ck_wide_of_real(world->slop / CK_HINGE_FRICTION_DIVISOR));
    const wide torque = ck_hold(ck_wide_div(-spin, ck_row_inverse_mass(&link, CK_ANGLE)), most);
    ck_push_joint(&link, (wide[CK_JOINT_ROWS]){0, 0, torque});
}
