/* Shapes: the geometry, material and filter of a body. */
#ifndef CLACK_SHAPE_H
#define CLACK_SHAPE_H

#include "geometry.h"
#include "handles.h"

CLACK_BEGIN_C_

/* The first three are kept to 1/4096, and the speeds to 1/256 m/s, up to 100 m/s. */
typedef struct clack_material {
    clack_real friction;    /* 0 to 7; a pair uses sqrt(a * b), unless clack_world_set_mixing says */
    clack_real restitution; /* 0 to 2; a pair uses the larger, likewise */
    /* 0 to 1; a pair uses the larger. A rolling circle or capsule end meets a torque of this times its
     * radius times the normal force. */
    clack_real rolling_resistance;
    /* units/s. The surface runs like a belt along (n.y, -n.x), where n is its outward normal: on the side
     * that faces +y, a positive speed carries things toward +x. */
    clack_real surface_speed;
    clack_real kick; /* units/s. Whatever touches this bumper leaves at least this fast. */
} clack_material;

/* A material that starts from the default friction, where {.restitution = ...} would have none:
 * CLACK_MATERIAL_INIT(.restitution = CLACK_REAL(0.5)) is an initialiser, and CLACK_MATERIAL an expression.
 * They are for C. */
#define CLACK_DEFAULT_FRICTION CLACK_REAL(0.6)
/* clang-format off */
#define CLACK_MATERIAL_INIT(...) {.friction = CLACK_DEFAULT_FRICTION, __VA_ARGS__}
/* clang-format on */
#define CLACK_MATERIAL(...) ((clack_material)CLACK_MATERIAL_INIT(__VA_ARGS__))

/* Two shapes collide unless either ignores a category of the other, or they share a group. */
typedef struct clack_filter {
    uint16_t category; /* bits; 0 means 1 */
    uint16_t ignores;  /* bits */
    /* 0 is none. Shapes that share a positive group never collide; those that share a negative one do,
     * whatever they ignore. */
    int16_t group;
} clack_filter;

/* Translates the categories and mask of Box2D or Chipmunk2D, where any bit in common will do. `sets` lists
 * each value of `categories` that the game uses, in the same order in every call: CLACK_ERR_INVALID if this
 * one is not there, CLACK_ERR_RANGE if there are over 16. `out` is needed. */
clack_status clack_filter_from_mask(const uint32_t *sets, int32_t count, uint32_t categories, uint32_t mask,
                                    clack_filter *out);

enum {
    /* Gives sensor events for the solid shapes of moving bodies, asleep or not, and, when on a moving
     * body itself, for static ones too. It pushes nothing, weighs nothing and wakes nothing. */
    CLACK_SHAPE_SENSOR = 1,
    CLACK_SHAPE_MASSLESS = 2,
    CLACK_SHAPE_ONE_WAY = 4,        /* holds only what arrives from its `up` side */
    CLACK_SHAPE_CONTACT_EVENTS = 8, /* its contacts give CLACK_EVENT_BEGIN and CLACK_EVENT_END */
    CLACK_SHAPE_HIT_EVENTS = 16,    /* its contacts give CLACK_EVENT_HIT */
    CLACK_SHAPE_GONE_EVENT = 32,    /* gives CLACK_EVENT_SHAPE_GONE */
    CLACK_SHAPE_PRE_SOLVE = 64,     /* its contacts go to the pre-solve callback */
    CLACK_SHAPE_SEES_SENSORS = 128  /* a sensor that gives events for other sensors too */
};

typedef struct clack_shape_def {
    clack_real density;             /* kg/m^2; 0 means 1 */
    const clack_material *material; /* copied; NULL is a friction of 0.6 and nothing else */
    clack_filter filter;
    uint32_t flags; /* CLACK_SHAPE_ */
    clack_vec2 up;  /* for CLACK_SHAPE_ONE_WAY, in the body's space; zero means (0, 1) */
    uint32_t tag;
} clack_shape_def;

/* Add a shape to a body, in the body's space, and update its mass. The body's origin stays put.
 * CLACK_ERR_SHAPES_FULL if there is no room. CLACK_ERR_RANGE if a radius, half extent or length is under
 * 5 mm, or if a dynamic body would reach more than 200 m from its origin.
 * A polygon is borrowed: it must stay in place, unchanged, while the shape lives. All else is copied.
 * A segment has no mass. */
clack_status clack_add_shape(clack_world *world, clack_body body, const clack_geometry *geometry,
                             const clack_shape_def *def, clack_shape *out);
clack_status clack_add_circle(clack_world *world, clack_body body, clack_real radius,
                              const clack_shape_def *def, clack_shape *out);
clack_status clack_add_box(clack_world *world, clack_body body, clack_vec2 half, const clack_shape_def *def,
                           clack_shape *out);
clack_status clack_add_capsule(clack_world *world, clack_body body, clack_vec2 a, clack_vec2 b,
                               clack_real radius, const clack_shape_def *def, clack_shape *out);
clack_status clack_add_segment(clack_world *world, clack_body body, clack_vec2 a, clack_vec2 b,
                               const clack_shape_def *def, clack_shape *out);
clack_status clack_add_polygon(clack_world *world, clack_body body, const clack_polygon *polygon,
                               const clack_shape_def *def, clack_shape *out);

clack_status clack_shape_destroy(clack_world *world, clack_shape shape);
bool clack_shape_is_valid(const clack_world *world, clack_shape shape);
clack_body clack_shape_body(const clack_world *world, clack_shape shape);

/* Walk the world's shapes in slot order, or a body's, newest first: start from a zero handle, and stop
 * at one. In the first walk, the shape in hand may be destroyed on the way. */
clack_shape clack_shape_next(const clack_world *world, clack_shape after);
clack_shape clack_body_next_shape(const clack_world *world, clack_body body, clack_shape after);

/* Changes in place. Contacts that still hold go on, with no events; the others end in the next step.
 * Terrain has no geometry to set (CLACK_ERR_KIND), and reads back with only its type. */
clack_status clack_shape_set_geometry(clack_world *world, clack_shape shape, const clack_geometry *geometry);
clack_geometry clack_shape_geometry(const clack_world *world, clack_shape shape);

clack_status clack_shape_set_material(clack_world *world, clack_shape shape, const clack_material *material);
clack_material clack_shape_material(const clack_world *world, clack_shape shape);

clack_status clack_shape_set_filter(clack_world *world, clack_shape shape, clack_filter filter);
clack_filter clack_shape_filter(const clack_world *world, clack_shape shape);

clack_status clack_shape_set_density(clack_world *world, clack_shape shape,
                                     clack_real density); /* positive */
clack_real clack_shape_density(const clack_world *world, clack_shape shape);

/* Sets or clears CLACK_SHAPE_ flags. */
clack_status clack_shape_set_flags(clack_world *world, clack_shape shape, uint32_t flags, bool on);
uint32_t clack_shape_flags(const clack_world *world, clack_shape shape);

clack_status clack_shape_set_tag(clack_world *world, clack_shape shape, uint32_t tag);
uint32_t clack_shape_tag(const clack_world *world, clack_shape shape);

/* A box round the shape where it is now, in the world's space. */
clack_aabb clack_shape_bounds(const clack_world *world, clack_shape shape);

CLACK_END_C_
#endif
