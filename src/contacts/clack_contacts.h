/* Finding contacts and keeping them current: the first half of a step, and the sweeps at its end. */
#ifndef CLACK_CONTACTS_H
#define CLACK_CONTACTS_H

#include "../state/clack_parts.h"

/* A bare segment that sank at all would be through another, so one that moves has a skin of so many slops. */
enum { CK_SKIN_SLOPS = 2 };

/* clack_collide.c */

/* Updates and finds the contacts of the awake bodies, waking what they touch, and lists the contacts and
 * joints to solve. */
void ck_collide(clack_world *world);

/* clack_pairs.c */

bool ck_bodies_may_collide(const clack_world *world, const ck_shape *a, const ck_shape *b);

/* Whether two shapes may have a contact, by their filters, bodies and joints; and by the callback. */
CK_INLINE bool ck_may_collide(const clack_world *world, const ck_shape *a, const ck_shape *b) {
    if (a->body == b->body || !ck_filters_agree(&a->filter, &b->filter)) return false;
    const ck_body *body = ck_body_of(world, a);
    return (body->type == CLACK_DYNAMIC && body->first_joint == CK_NONE &&
            !(a->flags & CLACK_SHAPE_SENSOR)) ||
           ck_bodies_may_collide(world, a, b);
}

bool ck_ask_filter(clack_world *world, const ck_shape *a, const ck_shape *b);
CK_INLINE bool ck_callback_allows(clack_world *world, const ck_shape *a, const ck_shape *b) {
    return !world->filter || ck_ask_filter(world, a, b);
}

/* Whether `shape` is side 1 of a contact with `other`. Terrain, then whatever is less free to move, then
 * the lower slot is side 0. */
CK_INLINE bool ck_goes_second(const clack_world *world, const ck_shape *shape, const ck_shape *other) {
    if (ck_is_terrain(shape) || ck_is_terrain(other)) return ck_is_terrain(other);
    const int freer = ck_body_of(world, shape)->type - ck_body_of(world, other)->type;
    return freer ? freer > 0 : shape > other;
}

CK_INLINE bool ck_is_sensor_pair(const clack_world *world, const ck_shape *a, uint32_t part,
                                 const ck_shape *b) {
    return ((a->type == CLACK_TILEMAP ? ck_part_flags(world, a, part) : a->flags) | b->flags) &
           CLACK_SHAPE_SENSOR;
}

ck_contact *ck_find_contact(const clack_world *world, unsigned shape_a, unsigned shape_b, uint32_t part);

/* clack_contact_rows.c */

/* Turns a manifold into the solver's rows, keeping the impulses of points that are still there. */
void ck_build_rows(const clack_world *world, ck_contact *contact, const ck_manifold *manifold);

/* Makes the spare row of a one-point contact resist rolling. */
void ck_build_rolling_row(const clack_world *world, ck_contact *contact, real radius, coef resistance);

#define CK_MAX_GAP FINE(16)
enum { CK_LIVELY = 4096 / 2 }; /* a greater restitution, as it is packed, is worth a step of waiting */

/* clack_deferral.c */

/* Whether a dynamic body is awake, and rests on nothing. */
bool ck_falls_freely(const clack_world *world, const ck_body *body);

/* Of a pair that is to bounce, the side that is swept to the other's surface. */
unsigned ck_side_to_sweep(const clack_world *world, const ck_contact *contact);

/* Leaves a contact unsolved in this step, and has that side swept. */
void ck_defer(clack_world *world, ck_contact *contact);

/* Defers the lively contacts of each body that is bouncing. */
void ck_pass_bounces_on(clack_world *world);

/* clack_contact_rules.c */

/* Mixes the two materials, and marks a pair that needs ck_apply_rules. */
void ck_mix_surfaces(clack_world *world, ck_contact *contact);

/* One-way shapes, the pre-solve callback, belts, rolling, bounces and events, after ck_build_rows. */
void ck_apply_rules(clack_world *world, ck_contact *contact, const ck_manifold *manifold);

/* Whether a sweep's impact stops the body, by the one-way rule and the pre-solve callback. The manifold
 * is about `origin`, in the world. */
bool ck_impact_holds(clack_world *world, const ck_contact *pair, const ck_manifold *manifold, vec2 origin);

void ck_begin_sensing(clack_world *world, ck_contact *contact);

/* What callers see of a contact, given its manifold about `origin`. */
void ck_describe_contact(const clack_world *world, const ck_contact *contact, const ck_manifold *manifold,
                         vec2 origin, clack_contact *out);

/* clack_sweep.c */

/* Cuts short the moves of fast bodies where they would pass into something. */
void ck_sweep_fast_bodies(clack_world *world);

#endif
