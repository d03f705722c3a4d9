/* Making, changing and destroying joints of any kind. */
#include "clack_joint.h"

enum { SWITCHES = CLACK_JOINT_COLLIDE | CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR | CLACK_JOINT_STRETCH };

#define FAR (CLACK_MAX_POSITION + CLACK_MAX_EXTENT / 2)

static clack_status first_fault(clack_status a, clack_status b) { return a ? a : b; }

static clack_status check_limit(real lower, real upper) {
    const clack_status status =
        first_fault(ck_check_real(lower, CLACK_REAL_MAX), ck_check_real(upper, CLACK_REAL_MAX));
    return first_fault(status, lower > upper ? CLACK_ERR_INVALID : CLACK_OK);
}

static clack_status check_efforts(real force, real torque) {
    return first_fault(ck_check_size(force, CLACK_REAL_MAX), ck_check_size(torque, CLACK_REAL_MAX));
}

static clack_status check_spring(real hertz, real damping) {
    return first_fault(ck_check_size(hertz, REAL(1000)), ck_check_size(damping, REAL(100)));
}

clack_status ck_check_ratio(real ratio) {
    const clack_status status = ck_check_real(ratio, REAL(64));
    return status || ck_abs(ratio) >= REAL(1.0 / 64) ? status : CLACK_ERR_RANGE;
}

static clack_status check_def(const ck_joint_kind *kind, const clack_joint_def *def) {
    if (def->flags & ~(uint32_t)(SWITCHES | CLACK_JOINT_LOCAL) || def->a.id == def->b.id)
        return CLACK_ERR_INVALID;
    clack_status status = first_fault(ck_check_vec(def->anchor, FAR), ck_check_vec(def->anchor_b, FAR));
    if (!status) status = first_fault(ck_check_vec(def->axis, FAR), ck_check_real(def->speed, CK_LARGE));
    if (!status)
        status =
            check_limit(def->lower, kind->id == CLACK_ROPE && def->upper == 0 ? CLACK_REAL_MAX : def->upper);
    if (!status)
        status = first_fault(check_efforts(def->max_force, def->max_torque),
                             check_efforts(def->break_force, def->break_torque));
    if (!status) status = check_spring(def->hertz, def->damping_ratio);
    if (!status)
        status = first_fault(ck_check_vec(def->ground_a, CLACK_MAX_POSITION),
                             ck_check_vec(def->ground_b, CLACK_MAX_POSITION));
    if (!status)
        status = first_fault(ck_check_real(def->ratio, REAL(64)), ck_check_real(def->tooth, REAL(6.2832)));
    if (!status && kind->has & CK_SLIDES && ck_is_zero(def->axis)) status = CLACK_ERR_INVALID;
    const real effort = kind->has & CK_SPIN_MOTOR ? def->max_torque : def->max_force;
    if (!status && def->flags & CLACK_JOINT_MOTOR && effort == 0 &&
        (def->max_force != 0 || def->max_torque != 0))
        status = CLACK_ERR_KIND;
    const unsigned wanted =
        (def->flags & (SWITCHES & ~CLACK_JOINT_COLLIDE)) | (def->hertz != 0 ? CK_HAS_SPRING : 0U);
    return first_fault(status, wanted & ~(unsigned)kind->has ? CLACK_ERR_KIND : CLACK_OK);
}

vec2 ck_joint_anchor(const clack_world *world, const ck_joint *joint, unsigned side) {
    return ck_from_frame(&world->bodies[joint->body[side]].frame, joint->anchor[side]);
}

bool ck_anchors_fit(const clack_world *world, const ck_joint *joint) {
    return ck_fits_from_frame(&world->bodies[joint->body[0]].frame, joint->anchor[0]) &&
           ck_fits_from_frame(&world->bodies[joint->body[1]].frame, joint->anchor[1]);
}

vec2 ck_anchor_at(const ck_body *body, vec2 point) {
    return ck_fits_into_frame(&body->frame, point) ? ck_into_frame(&body->frame, point) : (vec2){FAR, 0};
}

static clack_status check_anchor(const ck_body *body, vec2 anchor) {
    return ck_check_vec(anchor, body->motion ? 4 * CLACK_MAX_EXTENT : CLACK_MAX_POSITION);
}

/* Everything but the links, so that a refusal leaves no trace. */
static clack_status fill(const clack_world *world, const clack_joint_def *def, ck_joint *joint) {
    const ck_body *a = &world->bodies[joint->body[0]], *b = &world->bodies[joint->body[1]];
    const bool local = def->flags & CLACK_JOINT_LOCAL;
    joint->flags = (def->flags & SWITCHES) | (joint->kind->build ? 0 : CK_NO_ROWS);
    joint->anchor[0] = local ? def->anchor : ck_anchor_at(a, def->anchor);
    joint->anchor[1] = local
                           ? def->anchor_b
                           : ck_anchor_at(b, joint->kind->has & CK_TWO_ANCHORS ? def->anchor_b : def->anchor);
    if (local && !ck_anchors_fit(world, joint)) return CLACK_ERR_RANGE;
    joint->reference = local ? 0 : b->turn - a->turn;
    joint->turn = b->turn - a->turn - joint->reference;
    ck_direction(def->axis, &joint->as.drive.axis);
    if (!local) joint->as.drive.axis = ck_unrotate_dir(a->frame.rotation, joint->as.drive.axis);
    joint->as.drive.lower = def->lower;
    joint->as.drive.upper = def->upper;
    joint->as.drive.speed = def->speed;
    joint->as.drive.max_force = def->max_force;
    joint->as.drive.max_torque = def->max_torque;
    joint->hertz = def->hertz;
    joint->damping = def->damping_ratio;
    joint->break_force = def->break_force;
    joint->break_torque = def->break_torque;
    joint->tag = def->tag;
    clack_status status = joint->kind->setup ? joint->kind->setup(world, joint, def) : CLACK_OK;
    return first_fault(status,
                       first_fault(check_anchor(a, joint->anchor[0]), check_anchor(b, joint->anchor[1])));
}

static void wake_bodies(clack_world *world, const ck_joint *joint) {
    for (int side = 0; side < 2; side++) ck_wake(world, &world->bodies[joint->body[side]]);
}

/* It may be about to change their velocities at once. */
static void jolt_bodies(clack_world *world, const ck_joint *joint) {
    for (int side = 0; side < 2; side++) {
        const ck_body *body = &world->bodies[joint->body[side]];
        if (body->type == CLACK_DYNAMIC && ck_is_awake(world, body))
            ck_motion_of(world, body)->flags |= CK_JOLTED;
    }
}

/* Whether the two bodies collide may have changed. The freer one has fewer neighbours to look through. */
static void refilter(clack_world *world, const ck_joint *joint) {
    const unsigned side = world->bodies[joint->body[1]].type >= world->bodies[joint->body[0]].type;
    const ck_body *body = &world->bodies[joint->body[side]];
    for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
        if (ck_across_contact(world, link) == &world->bodies[joint->body[!side]])
            ck_linked_contact(world, link)->flags |= CK_RECHECK;
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        world->shapes[i].search |= CK_NEW_BOUNDS;
}

clack_status ck_create_joint(clack_world *world, const ck_joint_kind *kind, const clack_joint_def *def,
                             clack_joint *out) {
    if (!def) return CLACK_ERR_INVALID;
    clack_status status = first_fault(ck_check_found(world, ck_find_body(world, def->a)),
                                      ck_check_found(world, ck_find_body(world, def->b)));
    if (!status) status = check_def(kind, def);
    if (status) return status;
    ck_joint made = {.body = {CLACK_SLOT(def->a), CLACK_SLOT(def->b)}, .kind = kind};
    status = fill(world, def, &made);
    if (!status && world->joint_pool.used == world->joint_pool.capacity) status = CLACK_ERR_JOINTS_FULL;
    if (status) return status;

    const uint16_t index = ck_take_slot(&world->joint_pool, world->joints, sizeof(ck_joint));
    ck_joint *joint = &world->joints[index];
    made.slot = joint->slot;
    *joint = made;
    world->joint_stages = &ck_joint_stages_table;
    for (unsigned side = 0; side < 2; side++) {
        ck_body *body = &world->bodies[joint->body[side]];
        joint->next[side] = body->first_joint;
        body->first_joint = (uint16_t)(2U * index + side);
    }
    refilter(world, joint);
    wake_bodies(world, joint);
    jolt_bodies(world, joint);
    if (out) *out = ck_joint_handle(world, index);
    return CLACK_OK;
}

void ck_remove_joint(clack_world *world, ck_joint *joint, int type) {
    const uint16_t index = (uint16_t)(joint - world->joints);
    clack_event *event = type ? ck_queue_event(world, type) : NULL;
    if (event) {
        event->joint = ck_joint_handle(world, index);
        event->body_a = ck_body_handle(world, joint->body[0]);
        event->body_b = ck_body_handle(world, joint->body[1]);
        event->tag_a = joint->tag;
    }
    for (unsigned side = 0; side < 2; side++) {
        uint16_t *link = &world->bodies[joint->body[side]].first_joint;
        while (*link != 2U * index + side) link = &ck_linked_joint(world, *link)->next[*link & 1];
        *link = joint->next[side];
    }
    refilter(world, joint);
    wake_bodies(world, joint);
    ck_release_slot(&world->joint_pool, &joint->slot, index);
}

ck_joint *ck_open_joint(clack_world *world, clack_joint joint, int id, unsigned has, clack_status *status) {
    ck_joint *j = ck_find_joint(world, joint);
    clack_status found = ck_check_found(world, j);
    if (!found && ((id && j->kind->id != id) || (has && !(j->kind->has & has)))) found = CLACK_ERR_KIND;
    *status = first_fault(found, *status);
    if (*status) return NULL;
    wake_bodies(world, j);
    return j;
}

clack_status clack_joint_destroy(clack_world *world, clack_joint joint) {
    clack_status status = CLACK_OK;
    ck_joint *j = ck_open_joint(world, joint, 0, 0, &status);
    if (j) ck_remove_joint(world, j, 0);
    return CK_REPORT(status);
}

clack_status clack_joint_set_flags(clack_world *world, clack_joint joint, uint32_t flags, bool on) {
    const ck_joint *found = ck_find_joint(world, joint);
    clack_status status = flags & ~(uint32_t)SWITCHES ? CLACK_ERR_INVALID : CLACK_OK;
    if (!status && found && flags & ~(uint32_t)(found->kind->has | CLACK_JOINT_COLLIDE))
        status = CLACK_ERR_KIND;
    ck_joint *j = ck_open_joint(world, joint, 0, 0, &status);
    if (!j) return CK_REPORT(status);
    /* A winch is rigid again at the length where it is switched off. */
    if (!on && flags & j->flags & CLACK_JOINT_MOTOR && j->kind->id == CLACK_DISTANCE && j->hertz == 0)
        j->rest = ck_min(ck_anchor_distance(world, j), 2 * CLACK_MAX_EXTENT);
    j->flags = (uint16_t)(on ? j->flags | flags : j->flags & ~flags);
    if (flags & CLACK_JOINT_MOTOR) jolt_bodies(world, j);
    if (flags & CLACK_JOINT_COLLIDE) refilter(world, j);
    return CLACK_OK;
}

clack_status clack_joint_set_limit(clack_world *world, clack_joint joint, clack_real lower,
                                   clack_real upper) {
    clack_status status = check_limit(lower, upper);
    ck_joint *j = ck_open_joint(world, joint, 0, CLACK_JOINT_LIMIT, &status);
    if (!j) return CK_REPORT(status);
    j->as.drive.lower = lower;
    j->as.drive.upper = upper;
    j->flags |= CLACK_JOINT_LIMIT;
    return CLACK_OK;
}

clack_status clack_joint_set_motor(clack_world *world, clack_joint joint, clack_real speed,
                                   clack_real max_effort) {
    clack_status status = first_fault(ck_check_real(speed, CK_LARGE), check_efforts(max_effort, 0));
    ck_joint *j = ck_open_joint(world, joint, 0, CLACK_JOINT_MOTOR, &status);
    if (!j) return CK_REPORT(status);
    real *effort = j->kind->has & CK_SPIN_MOTOR ? &j->as.drive.max_torque : &j->as.drive.max_force;
    const bool changed =
        !(j->flags & CLACK_JOINT_MOTOR) || j->as.drive.speed != speed || *effort != max_effort;
    j->as.drive.speed = speed;
    *effort = max_effort;
    j->flags |= CLACK_JOINT_MOTOR;
    if (changed) jolt_bodies(world, j);
    return CLACK_OK;
}

clack_status clack_joint_set_spring(clack_world *world, clack_joint joint, clack_real hertz,
                                    clack_real damping_ratio) {
    clack_status status = check_spring(hertz, damping_ratio);
    ck_joint *j = ck_open_joint(world, joint, 0, CK_HAS_SPRING, &status);
    if (!j) return CK_REPORT(status);
    j->hertz = hertz;
    j->damping = damping_ratio;
    return CLACK_OK;
}

clack_status clack_joint_set_rest(clack_world *world, clack_joint joint, clack_real rest) {
    const ck_joint *found = ck_find_joint(world, joint);
    clack_status status = (found && found->kind->has & CK_TWO_ANCHORS ? ck_check_size : ck_check_real)(
        rest, 2 * CLACK_MAX_EXTENT);
    ck_joint *j = ck_open_joint(world, joint, 0, CK_HAS_REST, &status);
    if (j) j->rest = rest;
    return CK_REPORT(status);
}

clack_status clack_joint_set_anchor(clack_world *world, clack_joint joint, clack_body body,
                                    clack_vec2 world_point) {
    const ck_joint *found = ck_find_joint(world, joint);
    const ck_body *b = ck_find_body(world, body);
    const unsigned side = found && found->body[1] == CLACK_SLOT(body);
    clack_status status = ck_check_vec(world_point, FAR);
    if (!b || (found && found->body[side] != CLACK_SLOT(body))) status = CLACK_ERR_HANDLE;
    if (!status && found && found->kind->has & CK_NO_ANCHORS) status = CLACK_ERR_KIND;
    const vec2 anchor = b && !status ? ck_anchor_at(b, world_point) : world_point;
    if (b && !status) status = check_anchor(b, anchor);
    ck_joint *j = ck_open_joint(world, joint, 0, 0, &status);
    if (j) j->anchor[side] = anchor;
    return CK_REPORT(status);
}

clack_status clack_joint_set_strength(clack_world *world, clack_joint joint, clack_real max_force,
                                      clack_real max_torque) {
    clack_status status = check_efforts(max_force, max_torque);
    ck_joint *j = ck_open_joint(world, joint, 0, CK_HAS_STRENGTH, &status);
    if (!j) return CK_REPORT(status);
    j->as.drive.max_force = max_force;
    j->as.drive.max_torque = max_torque;
    return CLACK_OK;
}

clack_status clack_joint_set_break(clack_world *world, clack_joint joint, clack_real force,
                                   clack_real torque) {
    clack_status status = check_efforts(force, torque);
    ck_joint *j = ck_open_joint(world, joint, 0, 0, &status);
    if (!j) return CK_REPORT(status);
    j->break_force = force;
    j->break_torque = torque;
    return CLACK_OK;
}

clack_status clack_joint_set_tag(clack_world *world, clack_joint joint, uint32_t tag) {
    ck_joint *j = ck_find_joint(world, joint);
    const clack_status status = ck_check_found(world, j);
    if (!status) j->tag = tag;
    return CK_REPORT(status);
}
