/* The event queue: a ring. Its pool counts as used both the queued events and the slots kept for ends. */
#include "clack_children.h"

static clack_event *push(clack_world *world, int type, unsigned kept) {
    ck_pool *pool = &world->event_pool;
    if (!pool->capacity) return NULL;
    if (pool->used + 1 + kept > pool->capacity) {
        world->losses |= CLACK_LOST_EVENTS;
        return NULL;
    }
    const unsigned place = (unsigned)(world->first_event + pool->used - world->reserved_events);
    clack_event *event = &world->events[place < pool->capacity ? place : place - pool->capacity];
    *event = (clack_event){.type = (uint8_t)type};
    pool->used = (uint16_t)(pool->used + 1 + kept);
    world->reserved_events = (uint16_t)(world->reserved_events + kept);
    if (pool->used > pool->peak) pool->peak = pool->used;
    return event;
}

clack_event *ck_queue_event(clack_world *world, int type) { return push(world, type, 0); }

clack_event *ck_queue_contact_event(clack_world *world, const ck_contact *contact, int type) {
    if (type == CLACK_EVENT_END) {
        world->reserved_events--;
        world->event_pool.used--;
    }
    const int as_sensor = contact->flags & CK_SENSOR ? CLACK_EVENT_SENSOR_BEGIN - CLACK_EVENT_BEGIN : 0;
    clack_event *event = push(world, type + as_sensor, type == CLACK_EVENT_BEGIN);
    if (!event) return NULL;
    const unsigned first = ck_first_side(world, contact), a = contact->shape[first],
                   b = contact->shape[!first];
    event->shape_a = ck_shape_handle(world, a);
    event->shape_b = ck_shape_handle(world, b);
    event->body_a = ck_body_handle(world, world->shapes[a].body);
    event->body_b = ck_body_handle(world, world->shapes[b].body);
    event->tag_a = ck_side_tag(world, contact, first);
    event->tag_b = ck_side_tag(world, contact, !first);
    event->cell = ck_cell_of(contact->child);
    return event;
}

bool clack_event_pop(clack_world *world, clack_event *out) {
    if (CK_REPORT(ck_check_unlocked(world)) || world->event_pool.used == world->reserved_events) return false;
    if (out) *out = world->events[world->first_event];
    if (++world->first_event == world->event_pool.capacity) world->first_event = 0;
    world->event_pool.used--;
    return true;
}

clack_real clack_event_impulse(const clack_event *event) {
    return event ? ck_times(ck_unpack(event->impulse_, 15), ck_scale_shift(SCALE(1), event->impulse_power_))
                 : 0;
}
