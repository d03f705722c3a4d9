/* Fields: areas that act on the dynamic bodies in them, with no code in the game's loop.
 *
 * A field is a sensor shape, so it moves with its body, has a filter and a tag, and is destroyed as any shape
 * is. It takes no contact slots and gives no events, unless it has CLACK_SHAPE_CONTACT_EVENTS: it then gives
 * a sensor's. Fields that overlap add up. Bodies sleep in a field, and wake when it changes, moves or goes.
 */
#ifndef CLACK_FIELD_H
#define CLACK_FIELD_H

#include "shape.h"

CLACK_BEGIN_C_

enum {
    /* These act on a body whose centre of mass is inside, times its gravity scale. */
    CLACK_FIELD_GRAVITY = 1,    /* gravity */
    CLACK_FIELD_RADIAL_GRAVITY, /* pull, radius */
    /* These act on the area of its solid shapes that is inside. */
    CLACK_FIELD_WIND, /* flow, density, drag */
    CLACK_FIELD_WATER /* the same, and it buoys against the gravity that the body feels */
};

enum { CLACK_FIELD_REPLACES_GRAVITY = 16 }; /* the world's gravity does not act on a centre of mass inside */

/* Each type reads the fields named beside it above. Vectors are in the space of the field's body. */
typedef struct clack_field {
    uint8_t type;       /* CLACK_FIELD_ */
    uint8_t flags;      /* CLACK_FIELD_REPLACES_GRAVITY */
    clack_vec2 gravity; /* units/s^2, at most 1,000 m/s^2 on each axis */
    /* units/s^2 toward the middle of the area, up to 1,000 m/s^2; a negative one repels. With a radius, as of
     * a planet, it is the pull there: beyond that it falls with the square of the distance, and within it in
     * proportion. */
    clack_real pull;
    clack_real radius;  /* units, up to CLACK_MAX_EXTENT; 0 is the same pull everywhere */
    clack_vec2 flow;    /* units/s, up to CLACK_MAX_SPEED on each axis: the wind or the current */
    clack_real density; /* kg/m^2, as a shape's is; 0 means 1 */
    /* 1/s, up to 1,000. Each part of a body is pushed by this, times the mass of fluid that it displaces,
     * times the flow's velocity less its own. */
    clack_real drag;
} clack_field;

/* Adds a field over a circle, a box or a polygon with no radius: CLACK_ERR_KIND for other geometry. The
 * definition's density, material and `up` are not used, and setting them later is CLACK_ERR_KIND. */
clack_status clack_add_field(clack_world *world, clack_body body, const clack_geometry *area,
                             const clack_field *field, const clack_shape_def *def, clack_shape *out);

/* CLACK_ERR_KIND for a shape that is no field, which reads back as all zero. */
clack_status clack_shape_set_field(clack_world *world, clack_shape shape, const clack_field *field);
clack_field clack_shape_field(const clack_world *world, clack_shape shape);

CLACK_END_C_
#endif
