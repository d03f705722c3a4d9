/* A kind of joint is a short file: it says what it has, and builds itself from the rows below. */
#ifndef CLACK_JOINT_INTERNAL_H
#define CLACK_JOINT_INTERNAL_H

#include "../solver/clack_solver.h"

/* What a kind has. The limit, the motor and stretching are the CLACK_JOINT_ flags. */
enum {
    CK_HAS_SPRING = 0x20,
    CK_HAS_REST = 0x40,
    CK_TWO_ANCHORS = 0x100, /* its coordinate is a length */
    CK_SLIDES = 0x200,      /* its coordinate is a travel along an axis */
    CK_SPIN_MOTOR = 0x400,
    CK_HAS_STRENGTH = 0x800,
    CK_NO_ANCHORS = 0x1000 /* or none that a game may move */
};

struct ck_joint_now;

typedef struct clack_joint_kind_ {
    uint8_t id;
    uint16_t has;
    /* Checks and takes what is its own in a definition. The rest of the record is filled in. May be NULL. */
    clack_status (*setup)(const clack_world *world, ck_joint *joint, const clack_joint_def *def);
    void (*build)(struct ck_joint_now *now); /* NULL if it has no rows */
} ck_joint_kind;

extern const ck_joint_kind ck_revolute_kind, ck_prismatic_kind, ck_wheel_kind, ck_distance_kind, ck_rope_kind,
    ck_weld_kind, ck_mouse_kind, ck_motor_kind, ck_pulley_kind, ck_gear_kind, ck_ratchet_kind,
    ck_no_collide_kind;

CK_INLINE bool ck_is_geared(const ck_joint *joint) {
    return joint->kind->id == CLACK_GEAR || joint->kind->id == CLACK_RATCHET;
}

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

/* b's angle less a's, with its whole turns, when the bodies' turns differ by this. */
real ck_joint_angle(const ck_joint *joint, uint32_t apart);

/* clack_joint_stages.c */

extern const ck_joint_stages ck_joint_stages_table;

#endif
