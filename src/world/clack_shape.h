/* What the files that make and change bodies and shapes share. */
#ifndef CLACK_SHAPE_INTERNAL_H
#define CLACK_SHAPE_INTERNAL_H

#include "../state/clack_children.h"

/* Adds a shape whose form has been checked. It checks the world, the body and the definition, and reports
 * nothing. */
clack_status ck_add_form(clack_world *world, clack_body body, int type, const ck_form *form,
                         const clack_shape_def *def, clack_shape *out);

/* The two halves of adding a shape, between which its record, the body's first, may be filled in further. */
clack_status ck_attach_form(clack_world *world, clack_body body, int type, const ck_form *form,
                            const clack_shape_def *def);
clack_status ck_attach_geometry(clack_world *world, clack_body body, const clack_geometry *geometry,
                                const clack_shape_def *def);
clack_status ck_admit_shape(clack_world *world, clack_body body, clack_shape *out);

CK_INLINE bool ck_can_be_field(const clack_geometry *geometry) {
    return geometry->type == CLACK_CIRCLE || geometry->type == CLACK_BOX ||
           (geometry->type == CLACK_POLYGON && geometry->radius == 0);
}

/* Removes a shape that has already been taken off its body's list. */
void ck_release_shape(clack_world *world, ck_shape *shape);

/* Whether a dynamic body may have this shape. */
clack_status ck_check_dynamic_form(const clack_world *world, int type, const ck_form *form);

enum { CK_MAX_GYRATION = 256 }; /* metres: the largest radius of gyration that may be given */

/* Finds a body's mass, centre and reach from its shapes, keeping the velocity of each of its points. */
void ck_update_mass(clack_world *world, ck_body *body);

/* The same when its first shape is new, without weighing many others again. */
void ck_add_mass(clack_world *world, ck_body *body);

/* Whether all of that is already in its motion record, to within what adding shapes one by one may round. */
bool ck_mass_is_current(const clack_world *world, const ck_body *body);

#endif
