/* What the files about bodies share. */
#ifndef CLACK_BODY_INTERNAL_H
#define CLACK_BODY_INTERNAL_H

#include "clack_shape.h"

#define CK_MAX_DAMPING REAL(1000)
#define CK_MAX_GRAVITY_SCALE REAL(100)

/* Checks a top speed, and packs it. */
clack_status ck_pack_top_speed(const clack_world *world, real speed, uint16_t *packed);

/* A mass or density: positive, and in range. */
clack_status ck_check_mass(real mass);

/* Checks a velocity in units per second, and converts it. */
clack_status ck_check_velocity(const clack_world *world, vec2 velocity, ck_twist *out);

/* The same for a spin, of a body with this radius of gyration. */
clack_status ck_check_spin(const clack_world *world, real spin, scale gyration, ck_twist *out);

/* That of a body with no shapes: small enough for any spin that a definition may give. */
CK_INLINE scale ck_default_gyration(const clack_world *world) {
    return ck_scale(world->units_per_meter / 11);
}

/* Whether a body was made asleep and left so. One that fell asleep has rested. */
CK_INLINE bool ck_is_made_asleep(const clack_world *world, const ck_body *body) {
    const ck_motion *motion = ck_motion_of(world, body);
    return body->flags & CLACK_BODY_ASLEEP && !motion->rest_time && !ck_is_nonzero(&motion->velocity);
}

/* Wakes a body whose velocity has been changed, and has its contacts look ahead anew. */
void ck_set_moving(clack_world *world, ck_body *body);

/* Adds an impulse at a point measured from the body's centre of mass. */
clack_status ck_apply_impulse(clack_world *world, ck_body *body, vec2 impulse, vec2 lever);

#endif
