/* The contact pool, each body's list of contacts, and the queue of impacts. */
#include "clack_state.h"

/* An order of contacts that follows from nothing but where they are. */
static bool comes_before(const clack_world *world, const ck_contact *one, const ck_contact *other) {
    int order = 0;
    for (unsigned side = 0; side < 2 && !order; side++)
        order = ck_compare_points(ck_side_body(world, one, side)->frame.position,
                                  ck_side_body(world, other, side)->frame.position);
    if (!order && one->child != other->child) return one->child < other->child;
    if (!order)
        order =
            ck_compare_points((vec2){one->normal_x, one->normal_y}, (vec2){other->normal_x, other->normal_y});
    if (!order)
        order = ck_compare_points((vec2){one->gap[0], one->row[0].b}, (vec2){other->gap[0], other->row[0].b});
    return order < 0;
}

void ck_order_contact(clack_world *world, ck_contact *contact) {
    contact->marks |= CK_FRESH;
    for (unsigned side = 0; side < 2; side++) {
        ck_body *body = ck_side_body(world, contact, side);
        if (body->type != CLACK_DYNAMIC) continue;
        const uint16_t own = body->first_contact;
        uint16_t *link = &body->first_contact;
        CLACK_ASSERT(ck_linked_contact(world, own) == contact);
        for (*link = contact->next[side]; *link != CK_NONE;
             link = &ck_linked_contact(world, *link)->next[*link & 1]) {
            const ck_contact *other = ck_linked_contact(world, *link);
            if (!(other->flags & CK_SENSOR ||
                  (other->marks & CK_FRESH && comes_before(world, other, contact))))
                break;
        }
        contact->next[side] = *link;
        *link = own;
    }
}

void ck_cancel_impact(clack_world *world, ck_contact *contact) {
    if (!(contact->marks & CK_QUEUED)) return;
    uint16_t *link = &world->first_impact;
    while (&world->contacts[*link] != contact) link = &world->contacts[*link].next_listed;
    *link = contact->next_listed;
    contact->marks &= (uint8_t)~CK_QUEUED;
}

void ck_queue_impact(clack_world *world, ck_contact *contact, unsigned time) {
    CLACK_ASSERT(!(contact->marks & CK_QUEUED) && time >= world->now);
    uint16_t *link = &world->first_impact;
    for (; *link != CK_NONE; link = &world->contacts[*link].next_listed) {
        const ck_contact *other = &world->contacts[*link];
        if (other->time > time || (other->time == time && !comes_before(world, other, contact))) break;
    }
    contact->time = (uint16_t)time;
    contact->marks |= CK_QUEUED;
    contact->next_listed = *link;
    *link = (uint16_t)(contact - world->contacts);
}

/* The ground's list may be very long, and a contact has no room for a link back. So while it is not queued,
 * its `time` is a guess at the link before it on side 0. A wrong one costs only a walk, which mends others.
 */
CK_INLINE void note_before(clack_world *world, unsigned link, unsigned before) {
    if (link == CK_NONE || link & 1) return;
    ck_contact *contact = ck_linked_contact(world, link);
    if (!(contact->marks & CK_QUEUED)) contact->time = (uint16_t)before;
}

static void unlink_side(clack_world *world, const ck_contact *contact, unsigned own) {
    ck_body *body = ck_side_body(world, contact, own & 1);
    unsigned before = contact->time;
    if (before >> 1 >= world->contact_pool.peak || !ck_linked_contact(world, before)->flags ||
        ck_next_contact(world, before) != own) {
        before = CK_NONE;
        for (unsigned link = body->first_contact; link != own; link = ck_next_contact(world, link)) {
            note_before(world, link, before);
            before = link;
        }
    }
    const uint16_t next = contact->next[own & 1];
    *(before == CK_NONE ? &body->first_contact : &ck_linked_contact(world, before)->next[before & 1]) = next;
    note_before(world, next, before);
}

void ck_remove_contact(clack_world *world, ck_contact *contact) {
    const unsigned index = (unsigned)(contact - world->contacts);
    ck_cancel_impact(world, contact);
    if (contact->flags & CK_BEGUN) ck_queue_contact_event(world, contact, CLACK_EVENT_END);
    for (unsigned side = 0; side < 2; side++) {
        unlink_side(world, contact, 2 * index + side);
        world->shapes[contact->shape[side]].search |= CK_NEAR_MISS;
    }
    contact->flags = 0;
    contact->next_listed = world->contact_pool.first_free;
    world->contact_pool.first_free = (uint16_t)index;
    world->contact_pool.used--;
}

void ck_remove_contacts(clack_world *world, ck_body *body, unsigned shape) {
    for (unsigned link = body->first_contact, next; link != CK_NONE; link = next) {
        ck_contact *contact = ck_linked_contact(world, link);
        ck_body *other = ck_across_contact(world, link);
        const bool held = !(contact->flags & CK_OFF);
        next = contact->next[link & 1];
        if (shape != CK_NONE && contact->shape[link & 1] != shape) continue;
        ck_remove_contact(world, contact);
        if (held) ck_wake(world, other);
    }
}

/* Two shapes that go without their contact keep looking for it, and do not sleep inside each other. */
static void go_without(clack_world *world, unsigned shape_a, unsigned shape_b) {
    world->losses |= CLACK_LOST_CONTACTS;
    for (unsigned side = 0; side < 2; side++) {
        ck_shape *shape = &world->shapes[side ? shape_b : shape_a];
        shape->search |= CK_NEW_BOUNDS;
        if (ck_body_of(world, shape)->type == CLACK_DYNAMIC) ck_rouse(world, ck_body_of(world, shape));
    }
}

/* A contact with something immovable takes the slot of one between dynamic bodies, or of a sensor's. */
static bool evict(clack_world *world) {
    for (uint16_t index = world->contact_pool.peak; index--;) {
        ck_contact *victim = &world->contacts[index];
        if (ck_side_body(world, victim, 0)->type != CLACK_DYNAMIC && !(victim->flags & CK_SENSOR)) continue;
        go_without(world, victim->shape[0], victim->shape[1]);
        ck_remove_contact(world, victim);
        return true;
    }
    return false;
}

ck_contact *ck_add_contact(clack_world *world, unsigned shape_a, unsigned shape_b, uint32_t child,
                           bool sensor) {
    ck_pool *pool = &world->contact_pool;
    const bool immovable = !sensor && ck_body_of(world, &world->shapes[shape_a])->type != CLACK_DYNAMIC;
    if (pool->used == pool->capacity && !(immovable && evict(world))) {
        go_without(world, shape_a, shape_b);
        return NULL;
    }
    const uint16_t index = pool->first_free != CK_NONE ? pool->first_free : pool->peak++;
    ck_contact *contact = &world->contacts[index];
    if (pool->first_free != CK_NONE) pool->first_free = contact->next_listed;
    pool->used++;
    ck_clear_words(contact, sizeof *contact);
    contact->flags = sensor ? CK_LIVE | CK_SENSOR | CK_OFF : CK_LIVE;
    contact->shape[0] = (uint16_t)shape_a;
    contact->shape[1] = (uint16_t)shape_b;
    contact->child = child;
    for (unsigned side = 0; side < 2; side++) {
        ck_body *body = ck_side_body(world, contact, side);
        if (body->type == CLACK_STATIC) contact->flags |= CK_GROUNDED;
        contact->motion[side] = body->motion;
        contact->next[side] = body->first_contact;
        body->first_contact = (uint16_t)(2U * index + side);
    }
    return contact;
}
