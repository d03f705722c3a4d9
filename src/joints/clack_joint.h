/* A kind of joint is a short file: it says what it has, and builds itself from the rows below. */
#ifndef CLACK_JOINT_INTERNAL_H
#define CLACK_JOINT_INTERNAL_H

#include "../solver/clack_solver.h"

/* What a kind has. The limit and the motor are CLACK_JOINT_LIMIT and CLACK_JOINT_MOTOR. */
enum {
    CK_HAS_SPRING = 0x10,
    CK_HAS_REST = 0x20,
    CK_RIGID = 0x40,       /* at 0 Hz its spring is rigid, and not absent */
    CK_TWO_ANCHORS = 0x80, /* its coordinate is a length */
    CK_SLIDES = 0x100,     /* its coordinate is a travel along an axis */
    CK_SPIN_MOTOR = 0x200,
    CK_HAS_STRENGTH = 0x400,
    CK_PINNED = 0x800 /* its anchors are held together before it is asked to build more */
};

/* Which rows and goals a joint has in this sub-step. The spring and the limit act on the axis if there is
 * one, and otherwise on the angle. */
enum {
    CK_PIN = 1,      /* two rows that hold the anchors together */
    CK_SOFT_PIN = 2, /* through the spring, and up to a strength */
    CK_AXIS = 4,
    CK_SIDE = 8,    /* holds b's anchor to the axis */
    CK_LOCK = 0x10, /* holds the angle, beside an axis */
    CK_SPRING = 0x20,
    CK_LOWER = 0x40,
    CK_UPPER = 0x80,
    CK_MOTOR = 0x100,
    CK_ANGLE_MOTOR = 0x200,
    CK_ANGLE = 0x400
};

/* A joint's impulses. */
enum {
    CK_PIN_X,
    CK_PIN_Y,
    CK_SIDE_IMPULSE = 0,
    CK_LOCK_IMPULSE,
    CK_SPRING_IMPULSE,
    CK_LIMIT_IMPULSE,
    CK_MOTOR_IMPULSE
};

/* A joint at the start of a sub-step. */
typedef struct ck_joint_now {
    const clack_world *world;
    ck_joint *joint;
    ck_motion *a, *b;
    vec2 lever_a, lever_b; /* from each centre of mass to its anchor */
    vec2 gap;              /* from a's anchor to b's */
    bool first;            /* sub-step */
} ck_joint_now;

CK_INLINE const ck_body *ck_joint_body(const ck_joint_now *now, unsigned side) {
    return &now->world->bodies[now->joint->body[side]];
}

typedef struct clack_joint_kind_ {
    uint8_t id;
    uint16_t has;
    /* Checks and takes what is its own in a definition. The rest of the record is filled in. May be NULL. */
    clack_status (*setup)(const clack_world *world, ck_joint *joint, const clack_joint_def *def);
    void (*build)(const ck_joint_now *now);
} ck_joint_kind;

extern const ck_joint_kind ck_revolute_kind, ck_prismatic_kind, ck_wheel_kind, ck_distance_kind, ck_rope_kind,
    ck_weld_kind, ck_mouse_kind, ck_motor_kind, ck_pulley_kind, ck_gear_kind, ck_ratchet_kind;

/* clack_joint.c */

clack_status ck_create_joint(clack_world *world, const ck_joint_kind *kind, const clack_joint_def *def,
                             clack_joint *out);

/* Takes a joint out of the world. If `type` is not 0, it queues such an event. */
void ck_remove_joint(clack_world *world, ck_joint *joint, int type);

/* Checks the world, the handle, that the kind is `id` (if not 0) and has one of `has` (if not 0), and then
 * the values' own status. If all is well it wakes the bodies and gives the joint. */
ck_joint *ck_open_joint(clack_world *world, clack_joint joint, int id, unsigned has, clack_status *status);

/* A point of the world in a body's space. One that does not fit there gives an anchor that is refused. */
vec2 ck_anchor_at(const ck_body *body, vec2 point);

/* Whether both anchors are where a real can name them in the world. */
bool ck_anchors_fit(const clack_world *world, const ck_joint *joint);

vec2 ck_joint_anchor(const clack_world *world, const ck_joint *joint, unsigned side); /* in the world */
CK_INLINE real ck_anchor_distance(const clack_world *world, const ck_joint *joint) {
    return ck_length(ck_far_minus(ck_joint_anchor(world, joint, 1), ck_joint_anchor(world, joint, 0)));
}
clack_status ck_check_ratio(real ratio);

/* clack_joint_getters.c */

/* b's angle less a's, with its whole turns. */
real ck_joint_angle(const clack_world *world, const ck_joint *joint);
vec2 ck_joint_force(const clack_world *world, const ck_joint *joint);
real ck_joint_torque(const clack_world *world, const ck_joint *joint);

/* clack_joint_stages.c */

extern const ck_joint_stages ck_joint_stages_table;

/* clack_joint_tuning.c */

/* The part of its impulse that a rigid row gives up in each pass, which keeps it from ringing. */
#define CK_JOINT_LEAK UNIT(0.05)

/* Finds what follows from a joint's settings, its bodies' masses and the sub-step. */
void ck_tune_joint(const clack_world *world, ck_joint *joint);

/* clack_joint_prepare.c and clack_joint_rows.c: each call below adds rows or goals, and warm starts them. */

#define CK_MAX_BIAS FINE(0.25) /* 16 m/s: a joint that has been torn apart comes together calmly */

CK_INLINE fine ck_rigid_bias(const clack_world *world, real gap) {
    return ck_hold(ck_real_to_fine(gap, world->timing.bias_rate), CK_MAX_BIAS);
}

/* The angular part of a row's inverse mass, or of its effect on another row. */
CK_INLINE arm ck_arm_response(unit share, arm a, arm other_a, arm b, arm other_b) {
    return ck_dot_arms(ck_by_unit(a, share), other_a, ck_by_unit(b, UNIT(1) - share), other_b);
}

void ck_prepare_joints(clack_world *world, bool first);

void ck_soft_pin(const ck_joint_now *now);

/* A row whose speed is that of b's anchor along `on_b`, less that of a's point at `lever_a` along `on_a`. */
void ck_axis_row(const ck_joint_now *now, ck_dir on_a, ck_dir on_b, vec2 lever_a);

/* The axis and side rows of a slider. Returns the travel. */
real ck_slider_rows(const ck_joint_now *now);

/* The spring, limit and motor, on the axis row or on the angle. */
void ck_drive_axis(const ck_joint_now *now, real position);
void ck_drive_angle(const ck_joint_now *now);
void ck_lock_angle(const ck_joint_now *now);

/* Single goals. The angle row's speed is b's spin less a's, which for a gear is times its ratio. */
void ck_angle_row(const ck_joint_now *now);
void ck_spring_goal(const ck_joint_now *now, real stretch);
void ck_limit_goal(const ck_joint_now *now, real above_lower, real above_upper);
void ck_motor_goal(const ck_joint_now *now, bool on_angle);

/* An axis row between the anchors. Returns their distance. */
real ck_length_row(const ck_joint_now *now);

/* The slip is the sum of b's turning less `ratio` times a's. */
void ck_start_slip(const clack_world *world, ck_joint *joint, real ratio);
real ck_add_slip(const ck_joint_now *now, real ratio);

/* clack_joint_solver.c */

uint32_t ck_solve_joints(clack_world *world, unsigned pass, bool *nudged);
uint32_t ck_relax_joints(clack_world *world);
fine ck_stop_load(const ck_joint *joint, const ck_twist *a, const ck_twist *b, fine *speed);

CK_INLINE fine ck_angle_speed(const clack_joint_rows_ *rows, const ck_twist *a, const ck_twist *b) {
    return ck_dot_units(b->u, rows->angle_b, a->u, -rows->angle_a);
}

CK_INLINE void ck_push_pin(const clack_joint_rows_ *rows, ck_twist *a, ck_twist *b, fine x, fine y) {
    const clack_pin_rows_ *pin = &rows->as.pin;
    const fine on_a_x = ck_by_unit(x, rows->share), on_a_y = ck_by_unit(y, rows->share);
    a->x = ck_sub(a->x, on_a_x);
    a->y = ck_sub(a->y, on_a_y);
    a->u = ck_sub(a->u, ck_dot_arms(on_a_y, pin->ax, on_a_x, -pin->ay));
    b->x = ck_add(b->x, x - on_a_x);
    b->y = ck_add(b->y, y - on_a_y);
    b->u = ck_add(b->u, ck_dot_arms(y - on_a_y, pin->bx, x - on_a_x, -pin->by));
}

CK_INLINE void ck_push_angle(const clack_joint_rows_ *rows, ck_twist *a, ck_twist *b, fine impulse) {
    const fine on_a = ck_by_unit(impulse, rows->share);
    a->u = ck_sub(a->u, ck_by_unit(on_a, rows->angle_a));
    b->u = ck_add(b->u, ck_by_unit(ck_sub(impulse, on_a), rows->angle_b));
}

/* Impulses along the axis and across it. */
CK_INLINE void ck_push_lines(const clack_line_rows_ *line, unit share, ck_twist *a, ck_twist *b, fine along,
                             fine across) {
    const fine along_a = ck_by_unit(along, share), across_a = ck_by_unit(across, share);
    const fine along_b = ck_sub(along, along_a), across_b = ck_sub(across, across_a);
    a->x = ck_sub(a->x, ck_dot_coefs(along_a, line->ax, across_a, -line->ay));
    a->y = ck_sub(a->y, ck_dot_coefs(along_a, line->ay, across_a, line->ax));
    a->u = ck_sub(a->u, ck_dot_arms(along_a, line->axis.a, across_a, line->side.a));
    b->x = ck_add(b->x, ck_dot_coefs(along_b, line->bx, across_b, -line->by));
    b->y = ck_add(b->y, ck_dot_coefs(along_b, line->by, across_b, line->bx));
    b->u = ck_add(b->u, ck_dot_arms(along_b, line->axis.b, across_b, line->side.b));
}

/* The sums of a joint's impulses on its axis row and on its angle row. */
CK_INLINE fine ck_goal_impulse(const ck_joint *joint, bool with_motor) {
    return joint->impulse[CK_SPRING_IMPULSE] + joint->impulse[CK_LIMIT_IMPULSE] +
           (with_motor ? joint->impulse[CK_MOTOR_IMPULSE] : 0);
}

CK_INLINE fine ck_axis_impulse(const ck_joint *joint) {
    return ck_goal_impulse(joint, !(joint->active & CK_ANGLE_MOTOR));
}

CK_INLINE fine ck_angle_impulse(const ck_joint *joint) {
    if (!(joint->active & CK_AXIS)) return ck_goal_impulse(joint, true);
    return joint->impulse[joint->active & CK_LOCK ? CK_LOCK_IMPULSE : CK_MOTOR_IMPULSE];
}

/* A sub-step's impulses added to a reaction. */
CK_INLINE ck_twist ck_tally(const ck_joint *joint, ck_twist sum) {
    vec2 impulse = {joint->impulse[CK_PIN_X], joint->impulse[CK_PIN_Y]};
    if (joint->active & CK_AXIS) {
        const clack_line_rows_ *line = &joint->rows.as.line;
        const fine along = ck_axis_impulse(joint), across = joint->impulse[CK_SIDE_IMPULSE];
        impulse = (vec2){ck_dot_coefs(along, line->bx, across, -line->by),
                         ck_dot_coefs(along, line->by, across, line->bx)};
    }
    return (ck_twist){ck_add(sum.x, impulse.x), ck_add(sum.y, impulse.y),
                      joint->active & CK_ANGLE ? ck_add(sum.u, ck_angle_impulse(joint)) : sum.u};
}

#endif
