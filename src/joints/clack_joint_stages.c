/* The joints' part in the step, and in changes to the world. */
#include "clack_assembly.h"

/* Lists the joints that are not yet listed, of a dynamic body that has not yet been looked at. */
CK_INLINE ck_joint_rows *list_joints(clack_world *world, ck_motion *m, ck_joint_rows *end) {
    m->flags |= CK_ASSEMBLED;
    for (unsigned link = world->bodies[m->body].first_joint; link != CK_NONE;
         link = ck_next_joint(world, link)) {
        ck_joint *joint = ck_linked_joint(world, link);
        if (joint->flags & CK_IN_ASSEMBLY || !ck_joint_links(world, link)) continue;
        joint->flags |= CK_IN_ASSEMBLY;
        end->joint = (uint16_t)(link >> 1);
        end->motion[0] = world->bodies[joint->body[0]].motion;
        end->motion[1] = world->bodies[joint->body[1]].motion;
        end++;
    }
    return end;
}

/* Breadth first, from a body. Each joint notes where its neighbours end. Returns the body that was found
 * last. */
static ck_motion *search(clack_world *world, ck_motion *start, ck_joint_rows *first, ck_joint_rows **end) {
    *end = list_joints(world, start, first);
    for (ck_joint_rows *rows = first; rows != *end; rows++) {
        /* One of its bodies is the one that it was found from. */
        ck_motion *m = ck_joint_motion(world, rows, 0);
        if ((m->flags & (CK_DYNAMIC | CK_ASSEMBLED)) != CK_DYNAMIC) m = ck_joint_motion(world, rows, 1);
        if ((m->flags & (CK_DYNAMIC | CK_ASSEMBLED)) == CK_DYNAMIC)
            *end = list_joints(world, start = m, *end);
        ck_joint_of(world, rows)->slot.next = (uint16_t)(*end - first);
    }
    return start;
}

CK_INLINE void unlist(const clack_world *world, const ck_joint_rows *rows) {
    ck_joint *joint = ck_joint_of(world, rows);
    joint->flags &= (uint16_t)~CK_IN_ASSEMBLY;
    for (unsigned side = 0; side < 2; side++) {
        ck_motion *m = ck_joint_motion(world, rows, side);
        if (m->flags & CK_ASSEMBLED) m->flags &= (uint16_t)~CK_ASSEMBLED;
    }
}

/* A second search, from the far end of the first, keeps the factor's front narrow. */
void ck_assemble_joints(ck_island *island, ck_motion *motion) {
    clack_world *world = island->world;
    ck_assembly_head *head = (ck_assembly_head *)(world->joint_scratch + island->joint_count);
    ck_joint_rows *const first = (ck_joint_rows *)(head + 1), *end;
    CLACK_ASSERT((motion->flags & (CK_DYNAMIC | CK_ASSEMBLED)) == CK_DYNAMIC);
    ck_motion *far = search(world, motion, first, &end);
    if (end == first) {
        motion->flags &= (uint16_t)~CK_ASSEMBLED;
        return;
    }
    *head = (ck_assembly_head){(uint16_t)(end - first), 0};
    if (end - first > 2) {
        for (const ck_joint_rows *rows = first; rows != end; rows++) unlist(world, rows);
        search(world, far, first, &end);
    }
    island->joint_count = (uint16_t)(island->joint_count + (end - first));
    for (const ck_joint_rows *rows = first; rows != end; rows++) {
        ck_joint *joint = ck_joint_of(world, rows);
        for (unsigned side = 0; side < 2; side++) ck_join_island(island, ck_joint_motion(world, rows, side));
        if (joint->flags & CK_ADDING_UP) continue;
        joint->flags |= CK_ADDING_UP;
        joint->reaction[0] = joint->reaction[1] = joint->reaction[2] = joint->motor_load = 0;
    }
}

static bool is_loaded(const clack_world *world, const ck_motion *m) {
    for (unsigned link = world->bodies[m->body].first_contact; link != CK_NONE;
         link = ck_next_contact(world, link))
        if (ck_bears_load(ck_linked_contact(world, link))) return true;
    return false;
}

CK_NOINLINE static void tally_motor(const ck_assembly *as, const ck_link *link, ck_joint *joint, wide gain) {
    const ck_joint_rows *rows = link->rows;
    const unsigned row = rows->row[CK_ANGLE] & CK_DRIVEN ? CK_ANGLE : CK_ALONG, state = rows->row[row];
    wide given = ck_wide_mul(ck_hold(link->total[row], rows->effort.motor.most), gain);
    if (as->purpose == CK_FOR_SUBSTEP) {
        given = state & CK_HOLDING ? ck_wide_sub(link->total[row],
                                                 ck_spring_impulse(as, link, row, rows->effort.motor.speed))
                                   : ck_motor_impulse(rows, row);
        ck_motion *moving = ck_moving_side(link);
        /* A motor that is at its speed is moving something, however slowly. One that is not may be speeding
         * up. */
        if (joint->as.drive.speed != 0 && state & CK_HOLDING) as->island->restless = true;
        if (joint->as.drive.speed != 0 && !(state & (CK_HOLDING | CK_AT_LIMIT)) &&
            !is_loaded(as->island->world, moving))
            moving->flags |= CK_JOLTED;
    }
    joint->motor_load = ck_hold(ck_wide_add(joint->motor_load, given), ck_unlimited());
}

/* The curves in the rows' targets are for the velocities before the solve. */
CK_INLINE bool was_swerved(const clack_world *world, const ck_link *link, unsigned side) {
    const ck_motion *m = link->motion[side];
    return m->flags & CK_DYNAMIC && ck_is_far(world, link->rows, side, ck_change_since(m));
}

CK_INLINE bool is_out_of_range(const ck_twist *v) {
    return ck_is_large(v->x, v->y, v->u) &&
           !(ck_within(v->x, CK_MAX_SPEED) && ck_within(v->y, CK_MAX_SPEED) && ck_within(v->u, CK_MAX_SPEED));
}

void ck_tally_joints(ck_island *island, ck_purpose purpose, wide gain) {
    const clack_world *world = island->world;
    CK_FOR_EACH_ASSEMBLY(as, island, purpose)
        for (ck_joint_rows *rows = as.first; rows != as.end; rows++) {
            ck_joint *joint = ck_joint_of(island->world, rows);
            ck_link link;
            ck_open_link(&as, rows, &link);
            /* A velocity that is about to be clamped makes nonsense of the impulses that led to it. */
            if (purpose == CK_FOR_SUBSTEP &&
                (is_out_of_range(link.twist[0]) || is_out_of_range(link.twist[1])))
                link.total[0] = link.total[1] = link.total[2] = 0;
            if ((rows->row[CK_ALONG] | rows->row[CK_ANGLE]) & CK_DRIVEN) tally_motor(&as, &link, joint, gain);
            if (purpose == CK_FOR_SUBSTEP && !(as.head->state & CK_OPEN) &&
                (was_swerved(world, &link, 0) || was_swerved(world, &link, 1))) {
                as.head->state |= CK_OPEN;
                island->joints_open = true;
            }
            wide impulse[CK_JOINT_ROWS] = {link.total[CK_ALONG], link.total[CK_ACROSS], link.total[CK_ANGLE]};
            if (rows->x != COSINE(1) || rows->y != 0) {
                const wide x = ck_wide_of_cosine(rows->x), y = ck_wide_of_cosine(rows->y);
                impulse[0] = ck_wide_dot(link.total[CK_ALONG], x, link.total[CK_ACROSS], -y);
                impulse[1] = ck_wide_dot(link.total[CK_ALONG], y, link.total[CK_ACROSS], x);
            }
            for (unsigned row = 0; row < CK_JOINT_ROWS; row++) {
                wide *sum = &joint->reaction[row];
                if (purpose == CK_FOR_IMPACT) impulse[row] = ck_wide_mul(impulse[row], gain);
                *sum =
                    purpose != CK_FOR_JOLT && ck_is_set(sum) ? ck_wide_add(*sum, impulse[row]) : impulse[row];
            }
        }
}

/* A motor is meant to work. */
static wide work_of_impact(ck_island *island) {
    wide work = 0;
    CK_FOR_EACH_ASSEMBLY(as, island, CK_FOR_SUBSTEP)
        for (ck_joint_rows *rows = as.first; rows != as.end; rows++) {
            ck_link link;
            ck_open_link(&as, rows, &link);
            for (unsigned row = 0; row < CK_JOINT_ROWS; row++)
                if (!(rows->row[row] & CK_DRIVEN))
                    work = ck_wide_add(work, ck_wide_mul(rows->target[row], ck_row_speed(&link, row)));
        }
    return work;
}

CK_NOINLINE static bool is_overloaded(const ck_joint *joint) {
    return (joint->break_force != 0 &&
            ck_wide_length(joint->reaction[0], joint->reaction[1]) > ck_wide_of_real(joint->break_force)) ||
           (joint->break_torque != 0 && ck_abs(joint->reaction[2]) > ck_wide_of_real(joint->break_torque));
}

/* Turns a step's impulses into newtons and newton metres. */
CK_INLINE void end_step(clack_world *world, ck_joint *joint, scale to_force, scale to_torque) {
    joint->flags &= (uint16_t)~CK_ADDING_UP;
    for (unsigned i = 0; i < CK_JOINT_ROWS; i++) {
        joint->impulse[i] = ck_flush(joint->impulse[i]);
        joint->reaction[i] = ck_hold(
            ck_flush(ck_wide_by(joint->reaction[i], i == CK_ANGLE ? to_torque : to_force)), ck_unlimited());
    }
    if (ck_is_set(&joint->motor_load))
        joint->motor_load = ck_hold(
            ck_flush(ck_wide_by(joint->motor_load, joint->kind->has & CK_SPIN_MOTOR ? to_torque : to_force)),
            ck_unlimited());
    if (ck_any(joint->break_force, joint->break_torque) && is_overloaded(joint))
        ck_remove_joint(world, joint, CLACK_EVENT_JOINT_BROKE);
}

CK_INLINE bool is_free_hinge(const ck_joint *joint) {
    return joint->kind->id == CLACK_REVOLUTE && !(joint->flags & CLACK_JOINT_MOTOR) &&
           !ck_is_set(&joint->hertz);
}

void ck_release_joints(ck_island *island, bool ends_step) {
    clack_world *world = island->world;
    const scale to_force =
        ends_step ? ck_scale_div(ck_scale_shift(SCALE(1), 2 * CK_TICKS_PER_SECOND_LOG2), world->timing.ticks)
                  : 0;
    const scale to_torque = ck_scale_mul(to_force, world->meters_per_unit);
    const bool rubs = ends_step && !(world->flags & CLACK_WORLD_NO_SLEEP);
    CK_FOR_EACH_ASSEMBLY(as, island, CK_FOR_SUBSTEP)
        for (ck_joint_rows *rows = as.first; rows != as.end; rows++) {
            unlist(world, rows);
            if (rubs && is_free_hinge(ck_joint_of(world, rows))) ck_rub_hinge(&as, rows);
            if (ends_step) end_step(world, ck_joint_of(world, rows), to_force, to_torque);
        }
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

const ck_joint_stages ck_joint_stages_table = {ck_jolt_joints,       ck_assemble_joints, ck_build_joints,
                                               ck_warm_start_joints, ck_solve_joints,    ck_tally_joints,
                                               ck_answer_pushes,     ck_close_joints,    work_of_impact,
                                               ck_release_joints,    destroy_with_body,  shift_origin};
