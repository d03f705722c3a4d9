/* The target is the anchor on a. */
#include "../joints/clack_joint_rows.h"

static clack_status setup(const clack_world *world, ck_joint *joint, const clack_joint_def *def) {
    (void)world;
    if (def->max_force == 0) joint->as.drive.max_force = CLACK_REAL_MAX;
    joint->flags |= CLACK_JOINT_COLLIDE; /* a is often the floor */
    return CLACK_OK;
}

/* The speed from which its strength can stop it in time. Any faster, and it would overshoot for ever. */
static wide stopping_speed(const ck_joint_now *now, wide reach) {
    const wide strength = now->link.rows->effort.strength[0];
    const wide braking =
        ck_wide_by(strength, ck_scale_mul(ck_inverse_mass(now->link.motion[1]), CK_MOUSE_BRAKING));
    return ck_wide_of_scale(ck_scale_sqrt(ck_wide_size(ck_wide_shift(ck_wide_mul(braking, reach), 1))));
}

/* More than this could only be spent against other joints, and would wind them up without end. */
static wide enough_for_island(const ck_island *island) {
    return ck_wide_by(ck_wide(ck_multiple(CK_MOUSE_SPEED, 2)), ck_mass_of_island(island));
}

/* It pulls with a force, which the position pass would not keep to its strength. */
static void build(ck_joint_now *now) {
    if (now->purpose != CK_FOR_SUBSTEP) return;
    ck_soft_pin(now);
    ck_cap_rows(now, CK_ALONG, now->joint->as.drive.max_force);
    wide *strength = &now->link.rows->effort.strength[0];
    *strength = ck_min(*strength, enough_for_island(now->island));
    if (now->joint->hertz != 0) return;
    ck_dir way;
    const wide reach = ck_wide_by(ck_wide_of_real(ck_direction(now->gap, &way)), now->to_speed);
    const fine speed =
        ck_min(ck_wide_to_impulse(ck_min(ck_wide_by(reach, CK_MOUSE_RATE), stopping_speed(now, reach))),
               CK_MOUSE_SPEED);
    now->link.rows->target[CK_ALONG] = ck_wide(-ck_by_unit(speed, way.x));
    now->link.rows->target[CK_ACROSS] = ck_wide(-ck_by_unit(speed, way.y));
}

const ck_joint_kind ck_mouse_kind = {CLACK_MOUSE, CK_HAS_SPRING | CK_HAS_STRENGTH, setup, build};

clack_status clack_mouse_create(clack_world *world, const clack_joint_def *def, clack_joint *out) {
    return CK_REPORT(ck_create_joint(world, &ck_mouse_kind, def, out));
}

clack_status clack_mouse_set_target(clack_world *world, clack_joint mouse, clack_vec2 world_point) {
    clack_status status = ck_check_vec(world_point, CLACK_MAX_POSITION);
    const ck_joint *found = ck_find_joint(world, mouse);
    if (!status && found && !ck_fits_into_frame(&world->bodies[found->body[0]].frame, world_point))
        status = CLACK_ERR_RANGE;
    ck_joint *joint = ck_open_joint(world, mouse, CLACK_MOUSE, 0, &status);
    if (joint) joint->anchor[0] = ck_into_frame(&world->bodies[joint->body[0]].frame, world_point);
    return CK_REPORT(status);
}
