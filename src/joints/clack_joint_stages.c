/* The joints' part in the step, and in changes to the world. */
#include "clack_joint.h"

CK_NOINLINE static bool is_overloaded(const clack_world *world, const ck_joint *joint) {
    return (joint->break_force != 0 && ck_length(ck_joint_force(world, joint)) > joint->break_force) ||
           (joint->break_torque != 0 && ck_abs(ck_joint_torque(world, joint)) > joint->break_torque);
}

CK_NOINLINE static void limit_impulses(ck_joint *joint) {
    joint->reaction = ck_hold_twist(&joint->reaction, CK_MAX_IMPULSE);
    for (int i = 0; i < 5; i++) joint->impulse[i] = ck_hold(joint->impulse[i], CK_MAX_IMPULSE);
}

/* Once a speed has been cut, impulses no longer match it, and each rebuilding of rows can multiply them. */
static void prepare(clack_world *world, bool first) {
    if (world->losses & CLACK_SATURATED)
        for (unsigned i = world->first_listed_joint; i != CK_NONE; i = world->joints[i].slot.next)
            limit_impulses(&world->joints[i]);
    ck_prepare_joints(world, first);
}

/* A stop between two free bodies is a strain too: with a contact it makes a lever, which wedges joints open.
 */
CK_INLINE bool is_strained(const clack_world *world, const ck_joint *joint) {
    return ck_rough_length((vec2){joint->reaction.x, joint->reaction.y}) > joint->rows.most_load ||
           (ck_is_set(&joint->impulse[CK_LIMIT_IMPULSE]) && joint->active & CK_PIN &&
            world->motions[joint->motion[0]].flags & world->motions[joint->motion[1]].flags & CK_DYNAMIC);
}

static bool finish(clack_world *world) {
    const scale mean = world->timing.per_substep;
    bool strained = false;
    for (unsigned i = world->first_listed_joint; i != CK_NONE;) {
        ck_joint *joint = &world->joints[i];
        i = joint->slot.next;
        const ck_twist sum = ck_tally(joint, joint->reaction);
        joint->reaction = (ck_twist){ck_times(sum.x, mean), ck_times(sum.y, mean), ck_times(sum.u, mean)};
        if (ck_is_large(sum.x, sum.y, sum.u)) limit_impulses(joint);
        strained = strained || is_strained(world, joint);
        /* A motor that is not stalled is moving something, however slowly. */
        if (joint->active & CK_MOTOR && joint->as.drive.speed != 0 &&
            ck_abs(joint->impulse[CK_MOTOR_IMPULSE]) < joint->rows.motor_max)
            world->motions[joint->motion[ck_is_awake_motion(world, joint->motion[1])]].rest_time = 0;
        if (ck_any(joint->break_force, joint->break_torque) && is_overloaded(world, joint))
            ck_remove_joint(world, joint, CLACK_EVENT_JOINT_BROKE);
    }
    world->first_listed_joint = CK_NONE;
    return strained;
}

static void destroy_with_body(clack_world *world, ck_body *body) {
    while (body->first_joint != CK_NONE)
        ck_remove_joint(world, ck_linked_joint(world, body->first_joint), CLACK_EVENT_JOINT_GONE);
}

/* Only a pulley holds points of the world. They move in the second pass, if all passed the first. */
static clack_status shift_origin(clack_world *world, vec2 origin) {
    for (int pass = 0; pass < 2; pass++)
        for (unsigned i = 0; i < world->joint_pool.peak; i++) {
            ck_joint *joint = &world->joints[i];
            for (int side = 0; side < 2 && ck_is_live(&joint->slot) && joint->kind->id == CLACK_PULLEY;
                 side++) {
                const vec2 shifted = ck_far_minus(joint->as.pulley.ground[side], origin);
                if (!ck_vec_within(shifted, CLACK_MAX_POSITION)) return CLACK_ERR_RANGE;
                if (pass) joint->as.pulley.ground[side] = shifted;
            }
        }
    return CLACK_OK;
}

const ck_joint_stages ck_joint_stages_table = {prepare,      ck_solve_joints,   ck_relax_joints, finish,
                                               ck_stop_load, destroy_with_body, shift_origin};
