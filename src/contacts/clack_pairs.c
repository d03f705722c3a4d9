/* Which pairs of shapes may have a contact, and which have one. */
#include "clack_contacts.h"

static bool is_silent_field(const ck_shape *shape) {
    return shape->field && !(shape->flags & CLACK_SHAPE_CONTACT_EVENTS);
}

bool ck_bodies_may_collide(const clack_world *world, const ck_shape *a, const ck_shape *b) {
    const ck_body *body_a = ck_body_of(world, a), *body_b = ck_body_of(world, b);
    if (is_silent_field(a) || is_silent_field(b)) return false;
    if (a->flags & b->flags & CLACK_SHAPE_SENSOR && !((a->flags | b->flags) & CLACK_SHAPE_SEES_SENSORS))
        return false;
    if (body_a->type != CLACK_DYNAMIC && body_b->type != CLACK_DYNAMIC) {
        const bool sensing = (a->flags | b->flags) & CLACK_SHAPE_SENSOR || a->type == CLACK_TILEMAP ||
                             b->type == CLACK_TILEMAP;
        if (!sensing || (body_a->type == CLACK_STATIC && body_b->type == CLACK_STATIC)) return false;
        if (ck_is_terrain(a) && ck_is_terrain(b)) return false;
    }
    if (body_a->first_joint == CK_NONE || body_b->first_joint == CK_NONE) return true;
    /* The freer body has the shorter list. */
    return body_a->type < body_b->type ? !ck_is_joined(world, body_b, a->body)
                                       : !ck_is_joined(world, body_a, b->body);
}

bool ck_ask_filter(clack_world *world, const ck_shape *a, const ck_shape *b) {
    return world->filter(world->context, world, ck_shape_handle(world, ck_shape_index(world, a)),
                         ck_shape_handle(world, ck_shape_index(world, b)));
}

ck_contact *ck_find_contact(const clack_world *world, unsigned shape_a, unsigned shape_b, uint32_t child) {
    for (unsigned link = ck_body_of(world, &world->shapes[shape_b])->first_contact; link != CK_NONE;) {
        ck_contact *contact = ck_linked_contact(world, link);
        if (contact->child == child && contact->shape[~link & 1] == shape_a &&
            contact->shape[link & 1] == shape_b)
            return contact;
        link = contact->next[link & 1];
    }
    return NULL;
}
