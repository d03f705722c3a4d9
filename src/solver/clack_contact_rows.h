/* A contact's rows hold no mass or inertia: only a's share of each impulse, and lever arms in radii of
 * gyration. An impulse is the change of speed that it would make between the two centres. A row's inverse
 * mass is then 1 + share * a^2 + (1 - share) * b^2, whatever the bodies' size.
 *
 * There are one or two normal rows and one friction row, since both points lie on one tangent. */
#ifndef CLACK_CONTACT_ROWS_H
#define CLACK_CONTACT_ROWS_H

#include "clack_solver.h"

#define CK_MAX_GAP FINE(16)

/* clack_long_levers.c: the same rows in wide numbers, for a contact whose `lever_shifts` is not 0. */

fine ck_long_spin_speed(const ck_contact *c, int row, fine ua, fine ub);

/* These serve any contact. */
wide ck_row_impulse(const ck_contact *c, int row);
void ck_set_row_impulse(ck_contact *c, int row, wide impulse);

/* The parts of an impulse that a and b take. */
typedef struct {
    wide a, b;
} ck_shares;

ck_shares ck_shares_of(const clack_world *world, const ck_contact *c);
wide ck_row_mass(const ck_contact *c, int row, ck_shares shares);
void ck_push_row(const ck_contact *c, int row, ck_shares shares, ck_twist *a, ck_twist *b, wide impulse);

/* clack_contact_solver.c */

/* Pushes on a and b, and never pulls, so that each point's speed rises by at least what it lacks. Adds the
 * impulses to `pushed`, which may be NULL. With `evenly`, the bodies count as equally heavy. */
void ck_separate(const clack_world *world, const ck_contact *c, ck_twist *a, ck_twist *b, const fine lack[2],
                 bool evenly, wide pushed[2]);

CK_INLINE fine ck_spin_speed(const ck_contact *c, int row, fine ua, fine ub) {
    return c->lever_shifts ? ck_long_spin_speed(c, row, ua, ub)
                           : ck_dot_coefs(ub, c->row[row].b, ua, -c->row[row].a);
}

/* The speed at which a point is opening. */
CK_INLINE fine ck_point_speed(const ck_contact *c, int i, const ck_twist *a, const ck_twist *b) {
    return ck_add(ck_dot_coefs(ck_sub(b->x, a->x), c->normal_x, ck_sub(b->y, a->y), c->normal_y),
                  ck_spin_speed(c, i, a->u, b->u));
}

/* The same for both; the second is the first if there is only one. It is not inline. */
void ck_point_speeds(const ck_contact *c, const ck_twist *a, const ck_twist *b, fine speeds[2]);

/* The speed at which b slides along the tangent. */
CK_INLINE fine ck_sliding_speed(const ck_contact *c, const ck_twist *a, const ck_twist *b) {
    return ck_add(ck_dot_coefs(ck_sub(b->y, a->y), c->normal_x, ck_sub(b->x, a->x), -c->normal_y),
                  ck_spin_speed(c, CK_TANGENT, a->u, b->u));
}

CK_INLINE fine ck_belt_speed(const ck_contact *c) {
    return c->flags & CK_BELT ? ck_unpack_fine(c->surface_speed, 14) : 0;
}

/* The speed at which a point may close in a sub-step. */
CK_INLINE fine ck_closing_limit(const fine *gap, int substeps) {
    const fine open = ck_stored_positive(gap);
    return substeps == 1 ? open : ck_multiple(ck_min(open, CK_MAX_GAP / 4), substeps);
}

#endif
