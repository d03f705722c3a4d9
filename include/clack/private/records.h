/* Private: the records of a world. They are here only so that the caller can allocate them. */
#ifndef CLACK_PRIVATE_RECORDS_H
#define CLACK_PRIVATE_RECORDS_H

#include "../contact.h"
#include "../event.h"
#include "../field.h"
#include "../terrain.h"

CLACK_BEGIN_C_

/* The inner number formats: see src/numbers/clack_number.h. */
#ifdef CLACK_FIXED
typedef int32_t clack_fine_, clack_unit_, clack_coef_, clack_scale_, clack_wide_, clack_precise_;
typedef int16_t clack_short_coef_;
typedef uint16_t clack_share_;
#define CLACK_JOINT_WORDS_ 33
#else
typedef float clack_fine_, clack_unit_, clack_coef_, clack_scale_, clack_wide_, clack_precise_;
typedef float clack_short_coef_, clack_share_;
#define CLACK_JOINT_WORDS_ 37
#endif

/* A unit vector; as a rotation, the cosine and sine. */
typedef struct clack_dir_ {
    clack_unit_ x, y;
} clack_dir_;

typedef struct clack_frame_ {
    clack_vec2 position;
    clack_dir_ rotation;
} clack_frame_;

/* A body's velocity, or a sum of them. `u` is the spin, as the speed at the radius of gyration. */
typedef struct clack_twist_ {
    clack_fine_ x, y, u;
} clack_twist_;

/* Slots past `peak` have never been used, so the free list starts empty. */
typedef struct clack_pool_ {
    uint16_t capacity, used, peak, first_free;
} clack_pool_;

/* The start of every record that a handle names. The generation is odd while the slot is live. */
typedef struct clack_slot_ {
    uint16_t generation;
    uint16_t next; /* while free, the next free slot; while live, a list of the record's own */
} clack_slot_;

typedef struct clack_body_record_ {
    clack_slot_ slot; /* next: the world's pending bodies */
    clack_frame_ frame;
    uint32_t turn; /* the angle, in 2^-32 of a turn */
    uint32_t tag;
    uint16_t flags;
    uint16_t motion; /* 0 is none */
    uint16_t first_shape;
    uint16_t first_contact, first_joint; /* links: see clack_state.h */
    uint8_t type;
    uint8_t impacts; /* scratch: how much of its allowance of impacts it has used */
} clack_body_record_;

typedef struct clack_motion_record_ {
    clack_twist_ velocity;
    uint16_t flags, body;
    clack_twist_ move; /* scratch: how far it has gone in this step, as the velocity that does so in a step */
    uint16_t next;     /* scratch: the next motion of its island */
    uint8_t last_pass; /* scratch: the last pass that must visit its constraints */
    uint8_t policy;    /* the sub-steps that it asks for, and for how long: see clack_policy.c */
    clack_twist_ change;           /* scratch: a trial change of velocity or move; zero between uses */
    clack_scale_ inverse_gyration; /* 1/units; 0 with fixed rotation */
    clack_scale_ gyration, mass;
    clack_scale_ inverse_root_mass; /* 0 unless it is dynamic */
    clack_vec2 center;
    clack_scale_ swing;   /* how far from the centre its corners are, in radii of gyration */
    clack_real thickness; /* the least inner radius of its shapes */
    clack_twist_ force;   /* as a change of velocity in one tick */
    clack_real linear_damping, angular_damping;
    clack_real gravity_scale;
    uint16_t drift; /* distance moved since its contacts were last measured: see clack_move.c */
    uint16_t rest_time, sleep_speed, sleep_delay;
    uint16_t span;      /* the length of the sub-step that its constraints' impulses are for */
    uint16_t top_speed; /* in 1/128 m/s; 0 is none */
} clack_motion_record_;

/* Geometry, packed. */
typedef union clack_form_ {
    struct {
        clack_vec2 center, half;
        uint32_t turn;
    } box;
    struct { /* circles and segments too */
        clack_vec2 a, b;
        clack_real radius;
    } capsule;
    struct {
        const clack_polygon *data;
        clack_real radius;
    } polygon;
    struct {
        const void *data;
        const struct clack_terrain_kind_ *kind;
    } terrain;
} clack_form_;

/* A material, packed. */
typedef struct clack_surface_ {
    uint16_t friction, restitution, rolling; /* in 1/4096 */
    int16_t speed, kick;                     /* in 1/256 m/s */
} clack_surface_;

typedef struct clack_shape_record_ {
    clack_slot_ slot; /* next: the body's shapes */
    uint16_t body;
    uint8_t type, flags;
    clack_form_ form;
    clack_filter filter;
    uint8_t search; /* why it must look for new contacts */
    uint8_t field;  /* 0, or the type and flags of the field that it is */
    union {
        struct {
            clack_surface_ surface;
            uint16_t up; /* the top half of a turn */
            clack_real density;
        } solid;
        struct {
            clack_vec2 vector; /* gravity; pull and radius; or flow */
            clack_real density, drag;
        } field;
    } as;
    uint32_t tag;
} clack_shape_record_;

/* A box on the broadphase's integer grid. */
typedef struct clack_bounds_ {
    int32_t min_x, min_y, max_x, max_y;
} clack_bounds_;

/* See src/broadphase/clack_tree.h. */
typedef struct clack_tree_entry_ {
    clack_bounds_ bounds;
    uint16_t child, link;
} clack_tree_entry_;

typedef struct clack_tree_pair_ {
    clack_tree_entry_ entry[2];
} clack_tree_pair_;

typedef struct clack_tree_ {
    clack_tree_pair_ *pairs;
    int32_t padding;
    uint16_t pair_count;
} clack_tree_;

/* One row of a contact: its impulse, and its lever arms on each body in radii of gyration. */
typedef struct clack_contact_row_ {
    clack_fine_ impulse;
    clack_short_coef_ a, b;
} clack_contact_row_;

typedef struct clack_contact_record_ {
    uint16_t flags;       /* 0 while free */
    uint16_t next_listed; /* while free, the next free slot; scratch while live: the list that it is on */
    uint16_t motion[2];   /* those of its bodies */
    clack_short_coef_ normal_x, normal_y;
    clack_share_ share;
    clack_short_coef_ friction;
    clack_short_coef_ first_mass, held_mass, coupling, tangent_mass; /* see clack_contact_rows.h */
    clack_contact_row_ row[3];                                       /* the two points, then the tangent */
    clack_fine_ gap[2]; /* as the speed that closes it in a step */
    int16_t surface_speed;
    uint16_t restitution;
    uint16_t time; /* scratch: of its impact, in 2^-15 of the step; otherwise see clack_contact_list.c */
    uint8_t marks; /* scratch: see clack_state.h */
    uint8_t lever_shifts; /* a's in the low half and b's in the high: see clack_long_levers.c */
    uint16_t shape[2], next[2];
    uint32_t child; /* of terrain, which is always shape 0 */
} clack_contact_record_;

/* A joint has up to three rows: two along and across an axis, and one for the angle. */
typedef struct clack_joint_record_ {
    clack_slot_ slot; /* next: scratch, the end of the joints that share a body with it */
    uint16_t flags;
    int16_t whole_turns;
    uint16_t body[2], next[2];
    clack_wide_ impulse[3];  /* of the last sub-step */
    clack_wide_ reaction[3]; /* the mean force of the last step; during a step, its impulse so far */
    clack_wide_ motor_load;  /* the motor's part of that */
    const struct clack_joint_kind_ *kind;
    clack_vec2 anchor[2]; /* in each body's space */
    uint32_t reference;   /* b's turn less a's where the angle is 0 */
    uint32_t turn;        /* the angle when last measured, less its whole turns */
    union {
        struct {
            clack_dir_ axis; /* in a's space */
            clack_real lower, upper, speed, max_force, max_torque;
        } drive;
        struct {
            clack_vec2 ground[2];
            clack_real ratio;
        } pulley;
        struct {
            uint32_t turn[2]; /* of each body when last measured */
            clack_real slip;  /* how far b is ahead of where the ratio puts it, or past the last tooth */
            clack_real ratio;
        } gear;
    } as;
    clack_real hertz, damping, rest;
    clack_real break_force, break_torque;
    uint32_t tag;
} clack_joint_record_;

/* Scratch for a joint's rows, and for its share of its assembly's factor: see src/joints/clack_assembly.h. */
typedef struct clack_joint_scratch_ {
    uint32_t words[CLACK_JOINT_WORDS_];
} clack_joint_scratch_;

/* Factors that follow from the time step and the unit of length. */
typedef struct clack_timing_ {
    clack_real dt;
    clack_scale_ ticks;    /* in a step */
    clack_scale_ to_speed; /* from a length to the speed that covers it in a step */
    clack_scale_ to_length;
    clack_fine_ gravity_x, gravity_y; /* the change of velocity in a step */
    clack_fine_ slop;                 /* as a speed */
    clack_scale_ to_drift;            /* from a move */
    uint16_t span, rest_time;
    uint16_t usual_span; /* of recent steps, or 0 before the first */
} clack_timing_;

/* Opaque. It may not be copied or moved. */
struct clack_world {
    clack_body_record_ *bodies;
    clack_motion_record_ *motions; /* the still ground, then the awake ones, then the rest */
    clack_shape_record_ *shapes;
    clack_contact_record_ *contacts;
    clack_joint_record_ *joints;
    clack_joint_scratch_ *joint_scratch;
    uint16_t *found; /* scratch: a slot for each shape */
    uint16_t awake_count;
    uint16_t collided_count; /* scratch: the awake bodies that have found their contacts */
    uint16_t first_impact;   /* scratch: the queue of impacts, earliest first */
    uint16_t now;            /* scratch: the time of the impact in hand */
    uint16_t first_pending;
    uint16_t terrain_count;
    uint8_t flags, substeps, iterations;
    uint8_t friction_mixing, restitution_mixing;
    uint8_t dither; /* which of 256 steps this is, for what damping takes below the last bit of a speed */
    bool locked;
    clack_real slop;   /* 4 mm: every other tolerance is a multiple */
    clack_real margin; /* shapes this near always have a contact */
    clack_status losses;
    clack_tree_ tree;
    clack_timing_ timing;
    clack_pool_ body_pool, motion_pool, shape_pool, contact_pool, joint_pool, event_pool, tile_edit_pool;
    clack_event *events;
    uint16_t first_event, reserved_events; /* both within event_pool.used */
    uint16_t sleep_speed, sleep_delay;
    uint16_t unheard[16]; /* for each category, those with which its contacts give no events */
    clack_tile_edit *tile_edits;

    clack_vec2 gravity;
    clack_real units_per_meter;
    clack_scale_ meters_per_unit;
    clack_fine_ restitution_threshold, hit_threshold;
    clack_real saved_time;
    uint32_t work_limit;
    uint32_t pairs, solves, sweeps, time[5];

    const struct clack_joint_stages_ *joint_stages; /* set by the first joint, so that none links none */
    void (*apply_fields)(clack_world *world, unsigned first); /* likewise, by the first field */
    clack_error_fn *on_error;
    clack_pair_filter_fn *filter;
    clack_pre_solve_fn *pre_solve;
    clack_clock_fn *clock;
    void *context;
};

CLACK_END_C_
#endif
