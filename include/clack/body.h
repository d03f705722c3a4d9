/* Bodies. A body's position is that of its origin; its velocity is that of its centre of mass.
 * Every call that can change a body's motion wakes it, and all that rests on it or is joined to it. */
#ifndef CLACK_BODY_H
#define CLACK_BODY_H

#include "geometry.h"
#include "handles.h"

CLACK_BEGIN_C_

enum {
    CLACK_STATIC,    /* moves only when put somewhere */
    CLACK_KINEMATIC, /* moves at the velocity that it is given, whatever is in the way */
    CLACK_DYNAMIC    /* moved by gravity, forces, contacts and joints */
};

enum {
    CLACK_BODY_FIXED_ROTATION = 1,
    CLACK_BODY_BULLET = 2,           /* its centre is not pushed through a dynamic body either */
    CLACK_BODY_NO_SLEEP = 4,         /* keeps its whole island awake */
    CLACK_BODY_SLEEP_EVENTS = 8,     /* gives CLACK_EVENT_SLEEP and CLACK_EVENT_WAKE */
    CLACK_BODY_DROP_THROUGH = 16,    /* falls through one-way shapes while set */
    CLACK_BODY_DISABLED = 32,        /* see clack_bodies_set_enabled */
    CLACK_BODY_ASLEEP = 64,          /* starts asleep, so with no velocity; adding shapes leaves it so */
    CLACK_BODY_RESERVE_MOTION = 128, /* takes a `moving` slot even while static: its type can always change */
    CLACK_BODY_WEIGHTLESS = 256      /* only in a definition: it starts with a gravity scale of 0 */
};

typedef struct clack_body_def {
    uint8_t type;        /* CLACK_STATIC, CLACK_KINEMATIC or CLACK_DYNAMIC */
    uint32_t flags;      /* CLACK_BODY_ */
    clack_vec2 position; /* units */
    clack_real angle;
    clack_vec2 velocity;        /* units/s */
    clack_real spin;            /* rad/s, within +-4,000 */
    clack_real linear_damping;  /* 1/s, up to 1,000 */
    clack_real angular_damping; /* 1/s, up to 1,000 */
    clack_real mass;            /* kg, spread as the shapes' mass is; 0 means from their density */
    uint32_t tag;
    clack_real gravity_scale; /* within +-100; 0 means 1 */
    clack_real top_speed;     /* see clack_body_set_top_speed; 0 is none */
} clack_body_def;

/* Adds a body. CLACK_ERR_BODIES_FULL or CLACK_ERR_MOVING_FULL if there is no room. CLACK_ERR_KIND if a
 * static body is given a velocity or spin, or without a reserved `moving` slot damping, mass, a gravity
 * scale or a top speed. */
clack_status clack_body_create(clack_world *world, const clack_body_def *def, clack_body *out);

/* Adds a body under a given handle, such as one issued by another player's world. CLACK_ERR_IN_USE if
 * its slot is taken, CLACK_ERR_BODIES_FULL if the slot is past the pool's end, CLACK_ERR_HANDLE if no
 * world could have issued it. */
clack_status clack_body_create_as(clack_world *world, const clack_body_def *def, clack_body body);

/* Removes a body with its shapes and joints. Returns CLACK_LOST_EVENTS if there was no room to say so. */
clack_status clack_body_destroy(clack_world *world, clack_body body);

/* A disabled body keeps its handle, shapes, joints and velocity, but nothing moves, touches or finds it,
 * and its joints do nothing. */
clack_status clack_body_set_enabled(clack_world *world, clack_body body, bool enabled);

/* The same for `count` bodies, all or nothing. `defs` has one definition for each, and `out` is needed. */
clack_status clack_bodies_create(clack_world *world, const clack_body_def *defs, int32_t count,
                                 clack_body *out);
clack_status clack_bodies_destroy(clack_world *world, const clack_body *bodies, int32_t count);
clack_status clack_bodies_set_enabled(clack_world *world, const clack_body *bodies, int32_t count,
                                      bool enabled);

/* Whether the handle is live. This is the one getter that reports no error. */
bool clack_body_is_valid(const clack_world *world, clack_body body);

/* Walks the bodies in slot order: start from a zero handle, and stop at one. The body in hand may be
 * destroyed on the way. */
clack_body clack_body_next(const clack_world *world, clack_body after);

/* A body made static loses its velocity and, unless it reserved a `moving` slot, its damping, gravity
 * scale, top speed and given mass. CLACK_ERR_MOVING_FULL if it needs a slot and there is none; CLACK_ERR_KIND
 * if a body with terrain would be dynamic; CLACK_ERR_RANGE if a shape is too large to be dynamic. */
clack_status clack_body_set_type(clack_world *world, clack_body body, int32_t type);
int32_t clack_body_type(const clack_world *world, clack_body body);

/* Sets or clears CLACK_BODY_ flags, but for the last four: CLACK_ERR_INVALID. The getter gives all but ASLEEP
 * and WEIGHTLESS. */
clack_status clack_body_set_flags(clack_world *world, clack_body body, uint32_t flags, bool on);
uint32_t clack_body_flags(const clack_world *world, clack_body body);

clack_status clack_body_set_tag(clack_world *world, clack_body body, uint32_t tag);
uint32_t clack_body_tag(const clack_world *world, clack_body body);

/* Puts a body somewhere without passing through what lies between. */
clack_status clack_body_set_pose(clack_world *world, clack_body body, clack_vec2 position, clack_real angle);
clack_vec2 clack_body_position(const clack_world *world, clack_body body);
clack_real clack_body_angle(const clack_world *world, clack_body body); /* -pi to pi */

/* Between a body's own space and the world's. A result too large for a clack_real is reported as
 * CLACK_ERR_RANGE, and is 0. */
clack_vec2 clack_body_to_world(const clack_world *world, clack_body body, clack_vec2 local_point);
clack_vec2 clack_body_to_local(const clack_world *world, clack_body body, clack_vec2 world_point);

/* The same for a direction or a velocity, which is only turned. */
clack_vec2 clack_body_vector_to_world(const clack_world *world, clack_body body, clack_vec2 local_vector);
clack_vec2 clack_body_vector_to_local(const clack_world *world, clack_body body, clack_vec2 world_vector);

/* Where the centre of mass is in the world. */
clack_vec2 clack_body_center(const clack_world *world, clack_body body);

/* For kinematic and dynamic bodies: CLACK_ERR_KIND otherwise, or for a spin with fixed rotation. */
clack_status clack_body_set_velocity(clack_world *world, clack_body body, clack_vec2 velocity); /* units/s */
clack_status clack_body_set_spin(clack_world *world, clack_body body, clack_real spin);         /* rad/s */
clack_vec2 clack_body_velocity(const clack_world *world, clack_body body);
clack_real clack_body_spin(const clack_world *world, clack_body body);
clack_vec2 clack_body_velocity_at(const clack_world *world, clack_body body, clack_vec2 world_point);

/* Gives a body the velocity and spin that bring it to a pose in dt seconds, turning the short way. */
clack_status clack_body_move_to(clack_world *world, clack_body body, clack_vec2 position, clack_real angle,
                                clack_real dt);

/* For dynamic bodies: CLACK_ERR_KIND otherwise. Forces (N) and torques (N m) add up and act through the
 * next step. Impulses (N s, N m s) act at once. Without a point they act at the centre of mass.
 * At 16 units to the metre, 1 N s gives 1 kg a speed of 16 units/s. CLACK_SATURATED if the result was held at
 * the edge of its range. */
clack_status clack_body_apply_force(clack_world *world, clack_body body, clack_vec2 force);
clack_status clack_body_apply_force_at(clack_world *world, clack_body body, clack_vec2 force,
                                       clack_vec2 world_point);
clack_status clack_body_apply_torque(clack_world *world, clack_body body, clack_real torque);
clack_status clack_body_apply_impulse(clack_world *world, clack_body body, clack_vec2 impulse);
clack_status clack_body_apply_impulse_at(clack_world *world, clack_body body, clack_vec2 impulse,
                                         clack_vec2 world_point);
clack_status clack_body_apply_angular_impulse(clack_world *world, clack_body body, clack_real impulse);

/* A force that does not wake: it does nothing to a sleeper, and lets a body that it holds still fall asleep.
 * When such a force changes by much, wake the body. */
clack_status clack_body_apply_passive_force(clack_world *world, clack_body body, clack_vec2 force);
clack_status clack_body_apply_passive_force_at(clack_world *world, clack_body body, clack_vec2 force,
                                               clack_vec2 world_point);

/* The setters from here on need a `moving` slot: CLACK_ERR_KIND for a static body that reserved none. */

/* Each step divides velocity by 1 + linear * dt, and spin by 1 + angular * dt. */
clack_status clack_body_set_damping(clack_world *world, clack_body body, clack_real linear,
                                    clack_real angular);
clack_real clack_body_linear_damping(const clack_world *world, clack_body body);
clack_real clack_body_angular_damping(const clack_world *world, clack_body body);

/* Within +-100; 1 at first. */
clack_status clack_body_set_gravity_scale(clack_world *world, clack_body body, clack_real factor);
clack_real clack_body_gravity_scale(const clack_world *world, clack_body body);

/* A dynamic body's centre of mass moves no faster than this: units/s, up to CLACK_MAX_SPEED, and kept to
 * 1/128 m/s. 0, as at first, is none. */
clack_status clack_body_set_top_speed(clack_world *world, clack_body body, clack_real speed);
clack_real clack_body_top_speed(const clack_world *world, clack_body body);

typedef struct clack_mass {
    clack_real mass;    /* kg */
    clack_real inertia; /* kg m^2 about the centre */
    clack_vec2 center;  /* units, in the body's space */
} clack_mass;

/* Gives a body its mass outright; it then stays so when shapes change. With an inertia of 0, the centre
 * and the spread of the mass still follow the shapes. NULL goes back to the shapes' density.
 * A dynamic body whose shapes weigh nothing has 1 kg, at its origin. */
clack_status clack_body_set_mass(clack_world *world, clack_body body, const clack_mass *mass);

/* All zero unless the body is dynamic. In fixed point, mass and inertia keep 16 significant bits, and
 * here they saturate or round to 0, though the simulation does not. */
clack_mass clack_body_mass(const clack_world *world, clack_body body);

/* Wakes a body's island, or stops it and puts it to sleep. Putting it to sleep is refused with
 * CLACK_ERR_KIND if the world or any of its bodies forbids sleep. A static or disabled body is never awake,
 * and a kinematic one is awake while it moves. */
clack_status clack_body_set_awake(clack_world *world, clack_body body, bool awake);
bool clack_body_is_awake(const clack_world *world, clack_body body);

/* This body's own values for clack_world_set_sleep. A value of 0 means the world's. */
clack_status clack_body_set_sleep(clack_world *world, clack_body body, clack_real speed, clack_real delay);

typedef struct clack_moved_pose {
    clack_body body;
    uint32_t tag;
    clack_vec2 position;
    clack_real angle;
    clack_real cosine, sine; /* of the angle, for a sprite's matrix */
} clack_moved_pose;

/* Writes the poses of the awake bodies, which after a step are all that it moved. Returns how many there
 * are, which may be more than `capacity`. */
int32_t clack_moved_poses(const clack_world *world, clack_moved_pose *poses, int32_t capacity);

CLACK_END_C_
#endif
