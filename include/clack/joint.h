/* Joints. One definition serves every kind, and a kind's code is linked only if its create call is.
 *
 * A joint's limit and spring act on its *coordinate*:
 *
 *   kind       holds                                   coordinate          motor  limit  spring
 *   revolute   a shared point                          angle               spin   yes    yes
 *   prismatic  b to a line on a, with no turning       travel along axis   speed  yes    yes
 *   wheel      b to a line on a, free to turn          travel along axis   spin   yes    yes
 *   distance   two anchors at a length                 length              speed  yes    yes
 *   rope       two anchors within a range of lengths   length
 *   weld       a shared point and an angle             angle                             yes
 *   mouse      an anchor on b to a target                                                yes
 *   motor      b to an offset from a                                                     yes
 *   pulley     a rope over two fixed points            length of the rope
 *   gear       spin of b = ratio * spin of a
 *   ratchet    b from turning back past the last tooth
 *   no_collide nothing: it only keeps the two from colliding
 *
 * Angles and travel are b's relative to a's, and 0 at creation. Angles count whole turns. */
#ifndef CLACK_JOINT_H
#define CLACK_JOINT_H

#include "handles.h"
#include "status.h"

CLACK_BEGIN_C_

enum {
    CLACK_REVOLUTE = 1,
    CLACK_PRISMATIC,
    CLACK_WHEEL,
    CLACK_DISTANCE,
    CLACK_ROPE,
    CLACK_WELD,
    CLACK_MOUSE,
    CLACK_MOTOR,
    CLACK_PULLEY,
    CLACK_GEAR,
    CLACK_RATCHET,
    CLACK_NO_COLLIDE
};

enum {
    CLACK_JOINT_COLLIDE = 1, /* the two bodies still collide */
    CLACK_JOINT_LIMIT = 2,
    CLACK_JOINT_MOTOR = 4,
    /* For a definition only: `anchor` and `axis` are in a's space, `anchor_b` is in b's and every kind
     * reads it, and the angle is 0 where the bodies' angles are equal. */
    CLACK_JOINT_LOCAL = 8,
    CLACK_JOINT_STRETCH = 16 /* a weld's spring stretches as well as bends */
};

/* Points and directions are in the world's space, at the bodies' present poses. */
typedef struct clack_joint_def {
    clack_body a, b;
    uint32_t flags;      /* CLACK_JOINT_ */
    clack_vec2 anchor;   /* the shared point; distance, rope, pulley: the end on a */
    clack_vec2 anchor_b; /* distance, rope, pulley: the end on b */
    clack_vec2 axis;     /* prismatic, wheel: of any length but 0 */

    /* The limit, in radians or units. A rope's range, where an upper of 0 means its present length. */
    clack_real lower, upper;

    /* The motor, with CLACK_JOINT_MOTOR: rad/s up to max_torque (N m), or units/s up to max_force (N).
     * A motor joint has both limits and no speed. For a mouse joint, a max_force of 0 means as much as it can
     * use. */
    clack_real speed, max_force, max_torque;

    /* The spring, which pulls the coordinate to its rest value: a frequency up to 1,000 Hz, and a damping
     * ratio up to 100, where 1 is critical. At 0 Hz a distance, weld or mouse joint is rigid, a motor joint
     * only resists motion (top-down friction), and the rest are free. A distance joint with a motor and no
     * spring is a winch, and stays at the length where its motor is switched off. Its limit matters only
     * while it has a spring or a motor. */
    clack_real hertz, damping_ratio;

    /* Pulley: |anchor - ground_a| + ratio * |anchor_b - ground_b| never grows past its present value.
     * Pulley and gear: the ratio is from 1/64 to 64, or for a gear its negative; 0 means 1. */
    clack_vec2 ground_a, ground_b;
    clack_real ratio;

    clack_real tooth; /* ratchet: the angle between teeth, 0.001 to 2 pi; its sign is the free direction */

    /* A greater reaction destroys the joint and gives CLACK_EVENT_JOINT_BROKE. N, N m; 0 means never. */
    clack_real break_force, break_torque;
    uint32_t tag;
} clack_joint_def;

/* Add a joint and wake its bodies. It acts while both are enabled and one is dynamic.
 * CLACK_ERR_JOINTS_FULL if there is no room; CLACK_ERR_INVALID if a is b, or lower > upper; CLACK_ERR_KIND
 * for a motor, limit or spring that the kind lacks, or for a motor with only the wrong one of its two limits.
 * For a mouse joint, a is any static body, which b still collides with, and the first target is the anchor. A
 * motor joint's first offset is the present one, and its force acts at b's centre of mass. */
clack_status clack_revolute_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_prismatic_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_wheel_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_distance_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_rope_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_weld_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_mouse_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_motor_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_pulley_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_gear_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_ratchet_create(clack_world *world, const clack_joint_def *def, clack_joint *out);
clack_status clack_no_collide_create(clack_world *world, const clack_joint_def *def, clack_joint *out);

clack_status clack_joint_destroy(clack_world *world, clack_joint joint);
bool clack_joint_is_valid(const clack_world *world, clack_joint joint);

/* Walk the world's joints in slot order, or a body's, newest first: start from a zero handle, and stop
 * at one. In the first walk, the joint in hand may be destroyed on the way. */
clack_joint clack_joint_next(const clack_world *world, clack_joint after);
clack_joint clack_body_next_joint(const clack_world *world, clack_body body, clack_joint after);

/* Each setter wakes the bodies, and returns CLACK_ERR_KIND for a kind that lacks what it sets. */

/* Sets or clears CLACK_JOINT_COLLIDE, CLACK_JOINT_LIMIT, CLACK_JOINT_MOTOR and CLACK_JOINT_STRETCH. */
clack_status clack_joint_set_flags(clack_world *world, clack_joint joint, uint32_t flags, bool on);

/* These two also switch on what they set. `max_effort` is a torque for a spin, and a force for a speed. */
clack_status clack_joint_set_limit(clack_world *world, clack_joint joint, clack_real lower, clack_real upper);
clack_status clack_joint_set_motor(clack_world *world, clack_joint joint, clack_real speed,
                                   clack_real max_effort);

clack_status clack_joint_set_spring(clack_world *world, clack_joint joint, clack_real hertz,
                                    clack_real damping_ratio);

/* The coordinate's rest value: at first 0, or a distance joint's length at creation. For revolute,
 * prismatic, wheel, distance and weld joints. */
clack_status clack_joint_set_rest(clack_world *world, clack_joint joint, clack_real rest);

/* Moves the anchor on one of the joint's two bodies to a point of the world: CLACK_ERR_HANDLE for any other
 * body. Lengths and limits stay, so the joint pulls the bodies into place. Not for motor, gear, ratchet and
 * no_collide joints. */
clack_status clack_joint_set_anchor(clack_world *world, clack_joint joint, clack_body body,
                                    clack_vec2 world_point);

/* For mouse and motor joints. Here 0 is a true zero. */
clack_status clack_joint_set_strength(clack_world *world, clack_joint joint, clack_real max_force,
                                      clack_real max_torque);

clack_status clack_joint_set_break(clack_world *world, clack_joint joint, clack_real force,
                                   clack_real torque);
clack_status clack_joint_set_tag(clack_world *world, clack_joint joint, uint32_t tag);

clack_status clack_rope_set_range(clack_world *world, clack_joint rope, clack_real lower, clack_real upper);
clack_status clack_gear_set_ratio(clack_world *world, clack_joint gear, clack_real ratio);

/* CLACK_ERR_RANGE for a point that is too large for a clack_real in a's space. */
clack_status clack_mouse_set_target(clack_world *world, clack_joint mouse, clack_vec2 world_point);

/* Where b's origin should be in a's space, and b's angle less a's. CLACK_ERR_RANGE if that puts b's centre of
 * mass too far out for a clack_real. */
clack_status clack_motor_set_offset(clack_world *world, clack_joint motor, clack_vec2 position,
                                    clack_real angle);

/* CLACK_REVOLUTE and so on. */
int32_t clack_joint_type(const clack_world *world, clack_joint joint);
uint32_t clack_joint_tag(const clack_world *world, clack_joint joint);

/* The joint's bodies and present settings, with its anchors and axis where they are now in the world. If
 * an anchor is too far out for a clack_real, that is reported as CLACK_ERR_RANGE and both are 0. */
clack_joint_def clack_joint_settings(const clack_world *world, clack_joint joint);

clack_real clack_joint_angle(const clack_world *world, clack_joint joint);

/* In units: the coordinate where that is a travel or a length, and otherwise the gap between the anchors.
 * It is 0 if they are too far out, as above. */
clack_real clack_joint_translation(const clack_world *world, clack_joint joint);

/* How fast those two are changing: in units/s, and in rad/s. */
clack_real clack_joint_speed(const clack_world *world, clack_joint joint);
clack_real clack_joint_spin(const clack_world *world, clack_joint joint);

/* What its motor exerted on b, as the mean of its last step: N m for a spin, and N for a speed. */
clack_real clack_joint_motor_load(const clack_world *world, clack_joint joint);

/* What the joint exerted on b, as the mean of its last step: N at the anchor, and N m about it. */
clack_vec2 clack_joint_force(const clack_world *world, clack_joint joint);
clack_real clack_joint_torque(const clack_world *world, clack_joint joint);

CLACK_END_C_
#endif
