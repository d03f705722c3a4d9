/* The world's records and lists, and the operations that keep them consistent. */
#ifndef CLACK_STATE_H
#define CLACK_STATE_H

#include "../broadphase/clack_tree.h"
#include "../geometry/clack_manifold.h"

typedef clack_body_record_ ck_body;
typedef clack_motion_record_ ck_motion;
typedef clack_shape_record_ ck_shape;
typedef clack_contact_record_ ck_contact;
typedef clack_joint_record_ ck_joint;
typedef clack_surface_ ck_surface;
typedef clack_twist_ ck_twist;
typedef clack_pool_ ck_pool;
typedef clack_slot_ ck_slot;
typedef clack_timing_ ck_timing;

enum { CK_NONE = 0xFFFF };
enum { CK_SPAN_BITS = 19 }; /* a span is the length of a sub-step, in 2^-19 s */

/* A body's flags, beside the public ones. CLACK_BODY_ASLEEP stays set until it wakes. */
enum { CK_BODY_PENDING = 0x100 }; /* not awake, yet its sensor overlaps may have changed */

/* A motion's flags. */
enum {
    CK_MOVED = 1, /* its contacts must be measured again */
    CK_FAST = 2,  /* it moves far enough in this step to need a sweep */
    CK_HELD = 4,  /* no slot was left for its contact with something immovable: it stays put in this step */
    CK_INERTIA_GIVEN = 8,
    CK_DYNAMIC = 16,
    CK_SPECIAL = 32,  /* has a force, damping or a gravity scale */
    CK_GATHERED = 64, /* scratch: in the island being gathered */
    CK_MASS_GIVEN = 128
};

/* Why a shape must look for new contacts. */
enum {
    CK_NEW_BOUNDS = 1,  /* its box has changed */
    CK_NEAR_MISS = 2,   /* its box overlaps one that it has no contact with: look whenever it moves */
    CK_SEARCHED = 4,    /* it looked at its last turn, so later shapes need not test it again */
    CK_JUST_MISSED = 8, /* another shape found a near miss with it since it last looked */
    CK_PARTNER = 16     /* scratch: it has a contact with the shape that is looking */
};

/* A contact's flags. */
enum {
    CK_LIVE = 1,
    CK_TWO_POINTS = 2,
    CK_OVERLAPS = 4, /* deeply enough to be pushed apart */
    CK_GROUNDED = 8, /* body a is static */
    CK_ROLLS = 0x10, /* its second row is rolling resistance */
    CK_SENSOR = 0x20,
    CK_TOUCHING = 0x40,       /* kept only for sensors and special pairs */
    CK_BEGUN = 0x80,          /* a begin event has been queued, and an end is owed */
    CK_PASSING = 0x100,       /* a one-way shape is being passed through */
    CK_OFF = 0x200,           /* not solved, and no link between islands */
    CK_DEFERRED = 0x400,      /* it will bounce: swept to the surface in this step, and solved in the next */
    CK_STALE = 0x800,         /* measure it again even if nothing has moved */
    CK_RECHECK = 0x1000,      /* filter it again, and mix its materials again */
    CK_SPECIAL_PAIR = 0x2000, /* needs more than friction: see clack_contact_rules.c */
    CK_BOUNCING = 0x4000,     /* a negative gap is the speed to leave at, not an overlap */
    CK_BELT = 0x8000          /* its surface does work: it has a speed, or it kicks */
};

/* Metres per tick. */
#define CK_MAX_SPEED FINE(400.0 / 64)

/* Tolerances, in units. */
CK_INLINE real ck_smallest_size(const clack_world *world) { return world->slop + world->slop / 5; }

CK_INLINE bool ck_is_terrain(const ck_shape *shape) { return shape->type > CLACK_POLYGON; }
CK_INLINE bool ck_is_live(const ck_slot *slot) { return slot->generation & 1; }
CK_INLINE bool ck_is_enabled(const ck_body *body) { return !(body->flags & CLACK_BODY_DISABLED); }
CK_INLINE bool ck_is_awake_motion(const clack_world *world, unsigned motion) {
    return motion - 1U < world->awake_count;
}
CK_INLINE bool ck_is_awake(const clack_world *world, const ck_body *body) {
    return ck_is_awake_motion(world, body->motion);
}
CK_INLINE ck_body *ck_body_of(const clack_world *world, const ck_shape *shape) {
    return &world->bodies[shape->body];
}

/* For a body with none, the ground's, which is all zero. */
CK_INLINE ck_motion *ck_motion_of(const clack_world *world, const ck_body *body) {
    return &world->motions[body->motion];
}

CK_INLINE uint16_t ck_body_index(const clack_world *world, const ck_body *body) {
    return (uint16_t)(body - world->bodies);
}
CK_INLINE uint16_t ck_shape_index(const clack_world *world, const ck_shape *shape) {
    return (uint16_t)(shape - world->shapes);
}

CK_INLINE uint32_t ck_id(const ck_slot *slot, unsigned index) {
    return (uint32_t)slot->generation << 16 | index;
}
CK_INLINE clack_body ck_body_handle(const clack_world *world, unsigned i) {
    return (clack_body){ck_id(&world->bodies[i].slot, i)};
}
CK_INLINE clack_shape ck_shape_handle(const clack_world *world, unsigned i) {
    return (clack_shape){ck_id(&world->shapes[i].slot, i)};
}
CK_INLINE clack_joint ck_joint_handle(const clack_world *world, unsigned i) {
    return (clack_joint){ck_id(&world->joints[i].slot, i)};
}

/* A contact or joint is in the lists of both its bodies. A link is its index times two, plus which of its
 * two sides the list's body is. */
CK_INLINE ck_contact *ck_linked_contact(const clack_world *world, unsigned link) {
    return &world->contacts[link >> 1];
}
CK_INLINE ck_joint *ck_linked_joint(const clack_world *world, unsigned link) {
    return &world->joints[link >> 1];
}
CK_INLINE unsigned ck_next_contact(const clack_world *world, unsigned link) {
    return ck_linked_contact(world, link)->next[link & 1];
}
CK_INLINE unsigned ck_next_joint(const clack_world *world, unsigned link) {
    return ck_linked_joint(world, link)->next[link & 1];
}

CK_INLINE ck_body *ck_across_contact(const clack_world *world, unsigned link) {
    return ck_body_of(world, &world->shapes[ck_linked_contact(world, link)->shape[~link & 1]]);
}
CK_INLINE ck_body *ck_across_joint(const clack_world *world, unsigned link) {
    return &world->bodies[ck_linked_joint(world, link)->body[~link & 1]];
}

/* The solver's list of contacts is walked in both directions with one link: the exclusive or of a
 * contact's two neighbours. */
typedef struct {
    unsigned before, at;
} ck_list_walk;

CK_INLINE ck_list_walk ck_walk_list(const clack_world *world, bool backward) {
    return (ck_list_walk){CK_NONE, backward ? world->last_listed_contact : world->first_listed_contact};
}

CK_INLINE ck_contact *ck_next_listed(ck_contact *contacts, ck_list_walk *walk) {
    ck_contact *contact = &contacts[walk->at];
    *walk = (ck_list_walk){walk->at, contact->next_listed ^ walk->before};
    return contact;
}

/* From a body's origin to its centre of mass, in the world's orientation. */
CK_INLINE vec2 ck_center_offset(const ck_body *body, const ck_motion *motion) {
    return ck_is_zero(motion->center) ? motion->center : ck_rotate(body->frame.rotation, motion->center);
}

CK_INLINE bool ck_is_nonzero(const ck_twist *t) { return ck_any(t->x, t->y) || ck_is_set(&t->u); }

CK_INLINE ck_twist ck_hold_twist(const ck_twist *t, fine limit) {
    return (ck_twist){ck_hold(t->x, limit), ck_hold(t->y, limit), ck_hold(t->u, limit)};
}

/* Whether any part is about 2 m per tick or more: too fast to skip the checks of range. */
CK_INLINE bool ck_is_large(fine x, fine y, fine u) {
    return ck_reaches_two(ck_size_bits(x, FINE(2)) | ck_size_bits(y, FINE(2)) | ck_size_bits(u, FINE(2)),
                          FINE(2));
}

/* The velocity of a point, measured from the centre of mass. */
CK_INLINE ck_twist ck_twist_at(const ck_motion *m, vec2 lever) {
    const fine u = m->velocity.u;
    return (ck_twist){
        ck_saturating_add(m->velocity.x, ck_times(lever.y < 0 ? u : -u,
                                                  ck_scale_mul(ck_scale(lever.y), m->inverse_gyration))),
        ck_saturating_add(m->velocity.y, ck_times(lever.x < 0 ? -u : u,
                                                  ck_scale_mul(ck_scale(lever.x), m->inverse_gyration))),
        u};
}

CK_INLINE scale ck_inverse_mass(const ck_motion *motion) {
    return motion->flags & CK_DYNAMIC ? ck_scale_div(SCALE(1), motion->mass) : 0;
}

/* The part of an impulse between two bodies that a takes. */
CK_INLINE short_share ck_share(const ck_motion *a, const ck_motion *b) {
    if (!(a->flags & b->flags & CK_DYNAMIC)) return a->flags & CK_DYNAMIC ? UNIT(1) : 0;
    if (a->mass == b->mass) return UNIT(0.5);
    return (short_share)ck_times(UNIT(1), ck_scale_div(b->mass, ck_scale_add(a->mass, b->mass)));
}

CK_INLINE int ck_point_count(const ck_contact *contact) { return contact->flags & CK_TWO_POINTS ? 2 : 1; }

CK_INLINE bool ck_bears_load(const ck_contact *contact) {
    return !(contact->flags & CK_SENSOR) &&
           (ck_is_set(&contact->point[0].impulse) ||
            (contact->flags & CK_TWO_POINTS && ck_is_set(&contact->point[1].impulse)));
}

CK_INLINE void ck_clear_impulses(ck_contact *contact) {
    contact->point[0].impulse = contact->point[1].impulse = contact->tangent.impulse = 0;
}

/* The angular part of how much an impulse on one row changes the speed of another. */
CK_INLINE coef ck_row_response(unit share, const clack_contact_row_ *row, const clack_contact_row_ *other) {
    return ck_small_by_coef(ck_small_by_unit(row->a, share), other->a) +
           ck_small_by_coef(ck_small_by_unit(row->b, UNIT(1) - share), other->b);
}

/* From an impulse between two bodies, kept for a sub-step of `span`, to newtons. */
CK_INLINE scale ck_newtons(const ck_motion *a, const ck_motion *b, unsigned span) {
    const scale response =
        ck_scale_mul(ck_scale_add(ck_inverse_mass(a), ck_inverse_mass(b)), ck_scale_of_int(span));
    return ck_scale_div(ck_scale_shift(SCALE(1), CK_SPAN_BITS + CK_TICKS_PER_SECOND_LOG2), response);
}

CK_INLINE bool ck_filters_agree(const clack_filter *a, const clack_filter *b) {
    if (a->group && a->group == b->group) return a->group < 0;
    return !((a->ignores & b->category) | (b->ignores & a->category));
}

/* clack_slots.c: pools, handles and errors */

/* A small C library's memset goes byte by byte. */
void ck_clear_words(void *record, size_t size);

/* Takes a slot from an array of records that begin with a ck_slot, and zeroes the rest of the record. The
 * pool must have room. */
uint16_t ck_take_slot(ck_pool *pool, void *records, size_t size);
void ck_release_slot(ck_pool *pool, ck_slot *slot, uint16_t index);

/* The id of the first live slot after the one that `after` names, or 0. */
uint32_t ck_next_id(const ck_pool *pool, const void *records, size_t size, uint32_t after);

/* NULL for a bad handle or world. */
ck_body *ck_find_body(const clack_world *world, clack_body body);
ck_shape *ck_find_shape(const clack_world *world, clack_shape shape);
ck_joint *ck_find_joint(const clack_world *world, clack_joint joint);

/* Passes a status to the error callback, unless it is CLACK_OK, and returns it. */
clack_status ck_report(const clack_world *world, clack_status status, const char *function);
#define CK_REPORT(status) ck_report(world, status, __func__)

/* Whether the world may be changed; and that, with whether a handle found its record. */
clack_status ck_check_unlocked(const clack_world *world);
clack_status ck_check_found(const clack_world *world, const void *record);

/* For getters: reports a bad handle, and gives a record that is all zero in its place. */
const ck_body *ck_read_body(const clack_world *world, clack_body body, const char *function);
const ck_shape *ck_read_shape(const clack_world *world, clack_shape shape, const char *function);

/* clack_events.c */

/* Queues an event of a type and returns it, otherwise zero, to be filled in. NULL if it has no room. */
clack_event *ck_queue_event(clack_world *world, int type);

/* The same, naming a contact's shapes. A begin keeps a slot for its end. */
clack_event *ck_queue_contact_event(clack_world *world, const ck_contact *contact, int type);

/* clack_contact_list.c */

/* A new contact, linked to both bodies, or NULL if there is no room even after making some. */
ck_contact *ck_add_contact(clack_world *world, unsigned shape_a, unsigned shape_b, uint32_t part,
                           bool sensor);
void ck_remove_contact(clack_world *world, ck_contact *contact);

/* Removes the contacts of one of a body's shapes or, with CK_NONE, of all. Wakes what they held. */
void ck_remove_contacts(clack_world *world, ck_body *body, unsigned shape);

/* clack_islands.c */

/* Gives a body a motion record, or with 0 none, and tells its contacts and joints. */
void ck_assign_motion(clack_world *world, ck_body *body, unsigned motion);

/* Moves a body's motion record to another place in the array. Pointers to either record go stale. */
void ck_swap_motions(clack_world *world, unsigned i, unsigned j);

/* Wakes one body if it is able to move, and restarts its sleep timer. */
void ck_rouse(clack_world *world, ck_body *body);

/* The one path by which a change wakes things: a body, and the islands that it touches or is joined to. */
void ck_wake(clack_world *world, ck_body *body);
void ck_wake_all(clack_world *world);

/* Takes a body out of the awake ones, leaving its velocity. */
void ck_retire(clack_world *world, ck_body *body);

/* Links the motions of an awake body's island through `next`, marked CK_GATHERED. With `only_if_tired` it
 * gives up, returning false, at the first that may not sleep yet. */
bool ck_gather_island(clack_world *world, const ck_body *first, bool only_if_tired);
CK_INLINE ck_motion *ck_next_gathered(const clack_world *world, const ck_motion *motion) {
    return motion->scratch.next == CK_NONE ? NULL : ck_motion_of(world, &world->bodies[motion->scratch.next]);
}
void ck_sleep_gathered(clack_world *world, const ck_body *first);
void ck_sleep_islands(clack_world *world);

/* Checks a sleep speed and delay, and packs them in 1/4096 of a metre per second and of a second. */
clack_status ck_pack_sleep(const clack_world *world, real speed, real delay, uint16_t *packed_speed,
                           uint16_t *packed_delay);

/* clack_bounds.c */

/* Round a shape, about its body's origin, in the world's orientation. */
clack_aabb ck_shape_box(const ck_shape *shape, ck_dir rotation);

/* Keeps the boxes of an enabled body's shapes round them and round where its velocity is taking them. */
void ck_update_bounds(clack_world *world, const ck_body *body);

/* Stretches them to cover a move of the whole body as well, with `margin` more on every side. */
void ck_cover_move(clack_world *world, const ck_body *body, vec2 travel, real margin);

/* Puts a shape into the broadphase, and tells what is near it. */
void ck_insert_shape(clack_world *world, ck_shape *shape);

/* Something has changed within `bounds` of a shape: its contacts are checked again, and what may now touch
 * it wakes and looks. NULL means all of it. */
void ck_disturb(clack_world *world, ck_shape *shape, const ck_bounds *bounds);
void ck_disturb_body(clack_world *world, ck_body *body);
void ck_make_pending(clack_world *world, ck_body *body);
void ck_forget_pending(clack_world *world, ck_body *body);

#endif
