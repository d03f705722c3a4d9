/* Finding contacts and keeping them current, and continuous collision. */
#ifndef CLACK_CONTACTS_H
#define CLACK_CONTACTS_H

#include "../geometry/clack_advance.h"
#include "../solver/clack_contact_rows.h"
#include "../state/clack_seams.h"

/* Where two shapes touch, or will. */
typedef struct ck_touch {
    ck_manifold manifold; /* about b's origin, in the world's orientation */
    bool fast;            /* the pair moves by more than its thickness in this step */

    /* If so, the manifold is for a later time and about b's centre of mass, and its `origin_a` is a's centre.
     */
    bool predicted;
    real time;
    vec2 origin; /* of the manifold, in the world. It is set only if predicted, or for a special pair. */
} ck_touch;

/* clack_collide.c */

/* Updates the sensor overlaps of the bodies that are CK_BODY_PENDING. */
void ck_update_pending(clack_world *world);

/* Updates and finds the contacts of the awake bodies that have not done so, wakes what they touch, and queues
 * their impacts. */
void ck_collide(clack_world *world);

/* Measures a contact again, and may end it. */
void ck_refresh_contact(clack_world *world, ck_contact *contact);

/* Queues a solid contact's next impact, if it may have one and has; or else wakes its bodies. */
void ck_schedule_contact(clack_world *world, ck_contact *contact, bool may_strike);

/* Returns whether a solid contact had a body that was asleep. */
bool ck_wake_contact(clack_world *world, const ck_contact *contact);

/* Finds the contacts that a body's new path needs. */
void ck_search_again(clack_world *world, const ck_body *body);

/* clack_pairs.c */

bool ck_bodies_may_collide(const clack_world *world, const ck_shape *a, const ck_shape *b);

/* Whether two shapes may have a contact, by their filters, bodies and joints; and by the callback. */
CK_INLINE bool ck_may_collide(const clack_world *world, const ck_shape *a, const ck_shape *b) {
    if (a->body == b->body || !ck_filters_agree(&a->filter, &b->filter)) return false;
    const ck_body *body = ck_body_of(world, a);
    return (body->type == CLACK_DYNAMIC && body->first_joint == CK_NONE && !(a->flags & CLACK_SHAPE_SENSOR) &&
            !b->field) ||
           ck_bodies_may_collide(world, a, b);
}

bool ck_ask_filter(clack_world *world, const ck_shape *a, const ck_shape *b);
CK_INLINE bool ck_callback_allows(clack_world *world, const ck_shape *a, const ck_shape *b) {
    return !world->filter || ck_ask_filter(world, a, b);
}

/* Whether a convex shape is side 1 of a new contact with another. Whatever is less free to move is side 0,
 * and then the lower body. */
CK_INLINE bool ck_goes_second(const clack_world *world, const ck_shape *shape, const ck_shape *other) {
    const ck_body *body = ck_body_of(world, shape), *other_body = ck_body_of(world, other);
    int order = body->type - other_body->type;
    if (!order) order = ck_compare_points(body->frame.position, other_body->frame.position);
    return order ? order > 0 : shape > other;
}

CK_INLINE bool ck_is_sensor_pair(const clack_world *world, const ck_shape *a, uint32_t child,
                                 const ck_shape *b) {
    return ((a->type == CLACK_TILEMAP ? ck_child_flags(world, a, child) : a->flags) | b->flags) &
           CLACK_SHAPE_SENSOR;
}

ck_contact *ck_find_contact(const clack_world *world, unsigned shape_a, unsigned shape_b, uint32_t child);

/* clack_measure.c */

typedef enum { CK_APART, CK_NEAR, CK_MAY_MEET } ck_nearness;

/* A solid pair where it stands. */
ck_nearness ck_measure_solid(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                             ck_touch *touch);

/* The same for a sensor's. An overlap begins at a touch, and ends a slop further out. */
ck_nearness ck_measure_sensor(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                              bool begun, ck_touch *touch);

/* Whether a pair meets within the step, and how. */
bool ck_predict(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b, bool sensor,
                ck_touch *touch);

/* Where a contact's shapes are nearest, at the time of the impact in hand. It may have no points. */
void ck_measure_now(const clack_world *world, const ck_contact *contact, ck_touch *touch);

/* A body's path through a move. */
void ck_path_of(const clack_world *world, const ck_body *body, ck_twist move, ck_path *path);

/* clack_build_rows.c */

/* Turns a touch into the solver's rows, keeping the impulses of points that are still there. */
void ck_build_rows(const clack_world *world, ck_contact *contact, const ck_touch *touch);

/* Makes the spare row of a one-point contact resist rolling. */
void ck_build_rolling_row(const clack_world *world, ck_contact *contact, real radius, coef resistance);

/* clack_materials.c */

/* The two sides' materials and flags, as one. */
typedef struct ck_mixture {
    ck_surface surface;
    uint8_t flags;
    uint8_t one_way[2];
    uint16_t up[2];
} ck_mixture;

/* The categories with which a shape in some categories has events. */
uint16_t ck_heard_by(const clack_world *world, unsigned categories);

void ck_mix(const clack_world *world, const ck_contact *contact, ck_mixture *out);

/* Gives a contact its mixed materials, and marks a pair that needs ck_apply_rules. */
void ck_mix_surfaces(clack_world *world, ck_contact *contact);

/* Gives a special pair, which has its rows, all that a material may have. */
void ck_use_surface(const clack_world *world, ck_contact *contact, const ck_surface *surface);

/* clack_one_way.c */

bool ck_passes_through(const clack_world *world, const ck_contact *contact, const ck_mixture *mixed,
                       const ck_manifold *manifold);

/* clack_contact_rules.c */

/* One-way shapes, the pre-solve callback, materials and events, after ck_build_rows. It schedules the
 * contact. */
void ck_apply_rules(clack_world *world, ck_contact *contact, ck_touch *touch);

/* Whether a surface that has no contact stops a shape, by the one-way rule and the pre-solve callback. */
bool ck_surface_holds(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                      const ck_touch *touch);

/* clack_contact_events.c */

void ck_begin_sensing(clack_world *world, ck_contact *contact);
void ck_end_touch(clack_world *world, ck_contact *contact);

/* The begin and hit events of a contact that is left to the passes. `wanted` is its shapes' flags. */
void ck_announce_touch(clack_world *world, ck_contact *contact, const ck_touch *touch, unsigned wanted);

/* The same for a special pair whose impact is in hand. Returns its kick. */
fine ck_announce_impact(clack_world *world, ck_contact *contact);

/* What callers see of a contact, given its manifold about `origin`. */
void ck_describe_contact(const clack_world *world, const ck_contact *contact, const ck_manifold *manifold,
                         vec2 origin, clack_contact *out);

/* clack_continuous.c */

void ck_resolve_impacts(clack_world *world);

/* clack_backstop.c */

/* Cuts short the moves of the bodies that are CK_AT_RISK, where they would pass into something. */
void ck_backstop(clack_world *world);

#endif
