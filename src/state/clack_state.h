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
enum {
    CK_BODY_PENDING = 0x100, /* not awake, yet its sensor overlaps may have changed */
    CK_BODY_WALKS = 0x200,   /* a mover has moved it */
    CK_ONE_JUMP = 0x400      /* the bits from here up count the times that it has been put somewhere else */
};

/* A motion's flags. */
enum {
    CK_MOVED = 1,     /* its contacts must be measured again */
    CK_SUPPORTED = 2, /* a contact or joint held it in its last step, so it is not expected to fall */
    CK_ROOT = 4,      /* its island is gathered from here */
    CK_INERTIA_GIVEN = 8,
    CK_DYNAMIC = 0x10,
    CK_SPECIAL = 0x20, /* has a force, damping, a gravity scale or a top speed */
    CK_TIRED = 0x40,   /* it is the root of an island that is ready to sleep */
    CK_MASS_GIVEN = 0x80,
    CK_JOLTED = 0x100,  /* its joints may be about to change its velocity by much */
    CK_PLACED = 0x8000, /* it has a new shape or pose, or terrain has changed round it */

    /* These last only within a step. */
    CK_HELD = 0x200,       /* no slot was left for its contact with something immovable: it stays put */
    CK_GATHERED = 0x400,   /* it is on an island's list */
    CK_ASSEMBLED = 0x800,  /* its joints are on an assembly's list */
    CK_STRUCK = 0x1000,    /* an impact has changed its path */
    CK_AT_RISK = 0x2000,   /* the backstop must look at it */
    CK_DEFLECTED = 0x4000, /* the impact in hand has changed its path by much */
    CK_STEP_FLAGS = CK_DEFLECTED | CK_HELD | CK_GATHERED | CK_ASSEMBLED | CK_STRUCK | CK_AT_RISK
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
    CK_IMPACTED = 4, /* its impulses are those of an impact, and no warm start */
    CK_GROUNDED = 8, /* body a is static */
    CK_ROLLS = 0x10, /* its second row is rolling resistance */
    CK_SENSOR = 0x20,
    CK_TOUCHING = 0x40,       /* kept only for sensors and special pairs */
    CK_BEGUN = 0x80,          /* a begin event has been queued, and an end is owed */
    CK_PASSING = 0x100,       /* a one-way shape is being passed through */
    CK_OFF = 0x200,           /* not solved, and no link between islands */
    CK_PREDICTED = 0x400,     /* its shapes are apart, and its rows are those of their time of impact */
    CK_STALE = 0x800,         /* measure it again even if nothing has moved */
    CK_RECHECK = 0x1000,      /* filter it again, and mix its materials again */
    CK_SPECIAL_PAIR = 0x2000, /* needs more than friction: see clack_contact_rules.c */
    CK_KICKS = 0x4000,
    CK_BELT = 0x8000 /* its surface has a speed */
};

/* A joint's flags, beside the public ones. */
enum {
    CK_NO_ROWS = 0x100,
    CK_IN_ASSEMBLY = 0x200, /* within a step: it is on an assembly's list */
    CK_ADDING_UP = 0x400    /* within a step: its reaction is an impulse so far */
};

/* A contact's marks, which last only within a step. */
enum {
    CK_FRESH = 1,  /* made in this step */
    CK_QUEUED = 2, /* on the queue of impacts */
    CK_LISTED = 4, /* on an island's list */
    CK_SHUT = 8    /* it bears a load in the first sub-step, so its gaps wait for the last */
};

/* A contact's rows. The second resists rolling where there is only one point. */
enum { CK_TANGENT = 2, CK_ROW_COUNT };

/* Times within a step. */
enum { CK_TIME_BITS = 15, CK_STEP_END = 1 << CK_TIME_BITS };

CK_INLINE real ck_now(const clack_world *world) { return ck_unpack(world->now, CK_TIME_BITS); }

/* Metres per tick. */
#define CK_MAX_SPEED FINE(400.0 / 64)

/* Tolerances, in units. */
CK_INLINE real ck_smallest_size(const clack_world *world) { return world->slop + world->slop / 5; }

CK_INLINE bool ck_is_terrain(const ck_shape *shape) { return shape->type > CLACK_POLYGON; }
CK_INLINE bool ck_is_live(const ck_slot *slot) { return slot->generation & 1; }
CK_INLINE unsigned ck_jumps_of(const ck_body *body) { return body->flags / CK_ONE_JUMP; }
CK_INLINE void ck_count_jump(ck_body *body) { body->flags = (uint16_t)(body->flags + CK_ONE_JUMP); }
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

CK_INLINE void ck_mark_placed(clack_world *world, const ck_body *body) {
    if (body->motion) ck_motion_of(world, body)->flags |= CK_PLACED;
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

/* A joint acts while both its bodies are enabled, unless it only keeps them from colliding. */
CK_INLINE bool ck_joint_links(const clack_world *world, unsigned link) {
    return !(ck_linked_joint(world, link)->flags & CK_NO_ROWS) && ck_is_enabled(ck_across_joint(world, link));
}

/* Whether a joint keeps a body from colliding with another. */
static inline bool ck_is_joined(const clack_world *world, const ck_body *body, unsigned other) {
    for (unsigned link = body->first_joint; link != CK_NONE;) {
        const ck_joint *joint = ck_linked_joint(world, link);
        if (joint->body[~link & 1] == other && !(joint->flags & CLACK_JOINT_COLLIDE)) return true;
        link = joint->next[link & 1];
    }
    return false;
}

CK_INLINE ck_motion *ck_side_motion(const clack_world *world, const ck_contact *contact, unsigned side) {
    return &world->motions[contact->motion[side]];
}
CK_INLINE ck_body *ck_side_body(const clack_world *world, const ck_contact *contact, unsigned side) {
    return ck_body_of(world, &world->shapes[contact->shape[side]]);
}

/* An order of points, lowest first. Where an order of bodies could change a result, it is by this and not by
 * slot, since slots depend on what else has been in the world. */
CK_INLINE int ck_compare_points(vec2 a, vec2 b) {
    return a.y != b.y ? (a.y < b.y ? -1 : 1) : a.x != b.x ? (a.x < b.x ? -1 : 1) : 0;
}

/* From a body's origin to its centre of mass, in the world's orientation. */
CK_INLINE vec2 ck_center_offset(const ck_body *body, const ck_motion *motion) {
    return ck_is_zero(motion->center) ? motion->center : ck_rotate(body->frame.rotation, motion->center);
}

CK_INLINE bool ck_is_nonzero(const ck_twist *t) { return ck_any(t->x, t->y) || ck_is_set(&t->u); }

CK_INLINE ck_twist ck_hold_twist(const ck_twist *t, fine limit) {
    return (ck_twist){ck_hold(t->x, limit), ck_hold(t->y, limit), ck_hold(t->u, limit)};
}

#define CK_STILL ((ck_twist){0, 0, 0})

CK_INLINE void ck_add_twist(ck_twist *to, ck_twist t) {
    *to = (ck_twist){ck_add(to->x, t.x), ck_add(to->y, t.y), ck_add(to->u, t.u)};
}
CK_INLINE ck_twist ck_twist_times(ck_twist t, scale s) {
    return (ck_twist){ck_times(t.x, s), ck_times(t.y, s), ck_times(t.u, s)};
}
CK_INLINE ck_twist ck_twist_part(ck_twist t, real fraction) {
    return (ck_twist){ck_part(t.x, fraction), ck_part(t.y, fraction), ck_part(t.u, fraction)};
}

/* At least how fast turning at `u` moves a body's surface outward. */
CK_INLINE fine ck_swing_of(const ck_motion *m, fine u) {
    return ck_is_set(&m->swing) ? ck_min(ck_times(ck_abs(u), m->swing), FINE(24)) : 0;
}

/* At least how fast a body's surface moves at a velocity, or how far in a move. */
CK_INLINE fine ck_extent_of(const ck_motion *m, ck_twist t) {
    return ck_rough_length((vec2){t.x, t.y}) + ck_swing_of(m, t.u);
}

/* The least thickness of a pair of which b is dynamic. */
CK_INLINE real ck_thinner(const ck_motion *a, const ck_motion *b) {
    return a->flags & CK_DYNAMIC ? ck_min(a->thickness, b->thickness) : b->thickness;
}

CK_INLINE bool ck_has_special_settings(const ck_motion *m) {
    return ck_any(m->linear_damping, m->angular_damping) || m->gravity_scale != REAL(1) || m->top_speed;
}

/* What its forces, with or without gravity, add to the velocity of a dynamic body in a step. */
ck_twist ck_special_gain(const clack_world *world, const ck_motion *m, bool with_gravity);
CK_INLINE ck_twist ck_gain_of(const clack_world *world, const ck_motion *m, bool with_gravity) {
    if (m->flags & CK_SPECIAL) return ck_special_gain(world, m, with_gravity);
    return with_gravity ? (ck_twist){world->timing.gravity_x, world->timing.gravity_y, 0} : CK_STILL;
}

/* The same, as collision expects it of any body. */
CK_INLINE ck_twist ck_expected_gain(const clack_world *world, const ck_motion *m) {
    return m->flags & CK_DYNAMIC ? ck_gain_of(world, m, !(m->flags & CK_SUPPORTED)) : CK_STILL;
}

/* The velocity at which a body is expected to move in this step. At the fraction t of the step it is then at
 * its `move` plus t times this. */
CK_INLINE ck_twist ck_heading(const clack_world *world, const ck_motion *m) {
    ck_twist heading = m->velocity;
    if ((m->flags & (CK_SUPPORTED | CK_SPECIAL)) != CK_SUPPORTED)
        ck_add_twist(&heading, ck_expected_gain(world, m));
    return heading;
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
    return ck_scale_mul(motion->inverse_root_mass, motion->inverse_root_mass);
}

/* The mass that two bodies' relative motion has. */
CK_INLINE scale ck_reduced_mass(const ck_motion *a, const ck_motion *b) {
    if (!(a->flags & b->flags & CK_DYNAMIC)) return a->flags & CK_DYNAMIC ? a->mass : b->mass;
    return ck_scale_div(ck_scale_mul(a->mass, b->mass), ck_scale_add(a->mass, b->mass));
}

/* The part of an impulse between two bodies that a takes. */
CK_INLINE short_share ck_share(const ck_motion *a, const ck_motion *b) {
    if (!(a->flags & b->flags & CK_DYNAMIC)) return a->flags & CK_DYNAMIC ? UNIT(1) : 0;
    if (a->mass == b->mass) return UNIT(0.5);
    return (short_share)ck_times(UNIT(1), ck_scale_div(b->mass, ck_scale_add(a->mass, b->mass)));
}

CK_INLINE int ck_point_count(const ck_contact *contact) { return contact->flags & CK_TWO_POINTS ? 2 : 1; }

CK_INLINE bool ck_bears_load(const ck_contact *contact) {
    return ck_is_set(&contact->row[0].impulse) ||
           (contact->flags & CK_TWO_POINTS && ck_is_set(&contact->row[1].impulse));
}

CK_INLINE void ck_clear_impulses(ck_contact *contact) {
    for (int i = 0; i < CK_ROW_COUNT; i++) contact->row[i].impulse = 0;
}

CK_INLINE fine ck_least_gap(const ck_contact *contact) {
    return contact->flags & CK_TWO_POINTS ? ck_min(contact->gap[0], contact->gap[1]) : contact->gap[0];
}

CK_INLINE bool ck_is_deeper(const ck_contact *contact, fine depth) {
    return ck_is_below_minus(&contact->gap[0], depth) ||
           (contact->flags & CK_TWO_POINTS && ck_is_below_minus(&contact->gap[1], depth));
}

/* The angular part of how much an impulse on one row changes the speed of another. */
CK_INLINE coef ck_row_response(unit share, const clack_contact_row_ *row, const clack_contact_row_ *other) {
    return ck_small_by_coef(ck_small_by_unit(row->a, share), other->a) +
           ck_small_by_coef(ck_small_by_unit(row->b, UNIT(1) - share), other->b);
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
ck_contact *ck_add_contact(clack_world *world, unsigned shape_a, unsigned shape_b, uint32_t child,
                           bool sensor);
void ck_remove_contact(clack_world *world, ck_contact *contact);

/* Gives a new contact that has its rows a place in its bodies' lists that does not depend on when it was
 * found.
 */
void ck_order_contact(clack_world *world, ck_contact *contact);

/* Puts a contact on the queue of impacts, at a time; and takes it off, if it is on. */
void ck_queue_impact(clack_world *world, ck_contact *contact, unsigned time);
void ck_cancel_impact(clack_world *world, ck_contact *contact);

/* Removes the contacts of one of a body's shapes or, with CK_NONE, of all. Wakes what they held. */
void ck_remove_contacts(clack_world *world, ck_body *body, unsigned shape);

/* clack_sleep.c */

/* Gives a body a motion record, or with 0 none, and tells its contacts. */
void ck_assign_motion(clack_world *world, ck_body *body, unsigned motion);

/* Moves a body's motion record to another place in the array. Pointers to either record go stale. */
void ck_swap_motions(clack_world *world, unsigned i, unsigned j);

/* Wakes one body if it is able to move, and restarts its sleep timer. */
void ck_rouse(clack_world *world, ck_body *body);

/* Wakes the sleepers that are one joint away. They join the end of the awake records. */
CK_INLINE void ck_rouse_joined(clack_world *world, const ck_body *body) {
    for (unsigned link = body->first_joint; link != CK_NONE; link = ck_next_joint(world, link)) {
        ck_body *other = ck_across_joint(world, link);
        if (other->motion > world->awake_count && ck_joint_links(world, link)) ck_rouse(world, other);
    }
}

/* The one path by which a change wakes things: a body, and the islands that it touches or is joined to. */
void ck_wake(clack_world *world, ck_body *body);
void ck_wake_all(clack_world *world);

/* Takes a body out of the awake ones, leaving its velocity. */
void ck_retire(clack_world *world, ck_body *body);

/* A list of motions, linked through `next`. Motion 0, the ground's, ends it. */
#define CK_FOR_EACH_GATHERED(m, first)                                                                       \
    for (ck_motion * (m) = (first); (m) != world->motions; (m) = &world->motions[(m)->next])

/* Adds a motion after *last, and marks it CK_GATHERED. */
CK_INLINE void ck_gather(const clack_world *world, ck_motion **last, ck_motion *motion) {
    (*last)->next = (uint16_t)(motion - world->motions);
    motion->flags |= CK_GATHERED;
    motion->next = 0;
    *last = motion;
}
void ck_ungather(const clack_world *world, ck_motion *first);

/* Lists the motions of an awake body's island. Returns whether they have all rested long enough to sleep. */
bool ck_gather_island(clack_world *world, ck_motion *first);
void ck_sleep_gathered(clack_world *world, ck_motion *first);

CK_INLINE bool ck_has_rested(const clack_world *world, const ck_motion *m) {
    return m->rest_time && m->rest_time >= (m->sleep_delay ? m->sleep_delay : world->sleep_delay);
}

void ck_sleep_islands(clack_world *world);

/* Checks a sleep speed and delay, and packs them in 1/4096 of a metre per second and of a second. */
clack_status ck_pack_sleep(const clack_world *world, real speed, real delay, uint16_t *packed_speed,
                           uint16_t *packed_delay);

/* clack_bounds.c */

/* Round a shape, about its body's origin, in the world's orientation. */
clack_aabb ck_shape_box(const ck_shape *shape, ck_dir rotation);

/* Keeps the boxes of an enabled body's shapes round them and round where its heading is taking them. */
void ck_update_bounds(clack_world *world, const ck_body *body);

/* Stretches them over a path between two moves. */
void ck_cover_path(clack_world *world, const ck_body *body, ck_twist from, ck_twist to);

/* Puts a shape into the broadphase, and tells what is near it. */
void ck_insert_shape(clack_world *world, ck_shape *shape);

/* Wakes the bodies in a shape's box, if it is a field: before it changes, or goes. */
void ck_stir_field(clack_world *world, ck_shape *shape);

/* Puts a body somewhere, and tells what is near it. */
void ck_place_body(clack_world *world, ck_body *body, vec2 position, uint32_t turn);

/* Something has changed within `bounds` of a shape: its contacts are checked again, and what may now touch
 * it wakes and looks. NULL means all of it. */
void ck_disturb(clack_world *world, ck_shape *shape, const ck_bounds *bounds);
void ck_disturb_body(clack_world *world, ck_body *body);
void ck_make_pending(clack_world *world, ck_body *body);
void ck_forget_pending(clack_world *world, ck_body *body);

#endif
