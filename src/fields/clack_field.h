/* What the files of fields share. */
#ifndef CLACK_FIELD_INTERNAL_H
#define CLACK_FIELD_INTERNAL_H

#include "../state/clack_children.h"

CK_INLINE unsigned ck_field_type(const ck_shape *shape) {
    return shape->field % CLACK_FIELD_REPLACES_GRAVITY;
}

/* clack_field.c */

clack_status ck_check_field(const clack_world *world, const clack_field *field);
clack_field ck_unpack_field(const ck_shape *shape);

/* clack_field_forces.c */

/* Adds the fields' forces to the awake bodies, from the motion `first` on. */
void ck_apply_fields(clack_world *world, unsigned first);

/* clack_immersion.c */

/* The part of a shape that is in a field, about a point near the shape, in the world's orientation. The
 * thickness is not set. */
void ck_find_immersed(const clack_world *world, const ck_shape *shape, const ck_shape *field, vec2 about,
                      ck_area *out);

/* A convex shape about a point of the world, in the world's orientation. */
void ck_load_about(const clack_world *world, const ck_shape *shape, vec2 about, ck_hull *hull);

#endif
