/* All that a contact does beyond pushing, friction and bounce. */
#include "clack_contacts.h"

/* For what a callback gives back: NaN becomes `low`. */
static int32_t pack_within(real x, real low, real high, int bits) {
    return ck_pack(x > high ? high : x > low ? x : low, bits);
}

CK_NOINLINE static bool ask_callback(clack_world *world, const ck_contact *contact,
                                     const ck_manifold *manifold, vec2 origin, ck_mixture *mixed) {
    if (!(mixed->flags & CLACK_SHAPE_PRE_SOLVE) || !world->pre_solve) return true;
    ck_surface *surface = &mixed->surface;
    clack_contact described;
    ck_describe_contact(world, contact, manifold, origin, &described);
    clack_contact_response response = {
        true, ck_unpack(surface->friction, 12), ck_unpack(surface->restitution, 12),
        ck_times(ck_unpack(surface->speed, 8), ck_scale(world->units_per_meter))};
    world->pre_solve(world->context, world, &described, &response);
    surface->friction = (uint16_t)pack_within(response.friction, 0, REAL(7), 12);
    surface->restitution = (uint16_t)pack_within(response.restitution, 0, REAL(2), 12);
    surface->speed = (int16_t)pack_within(ck_times(response.surface_speed, world->meters_per_unit),
                                          REAL(-100), REAL(100), 8);
    return response.enabled;
}

bool ck_surface_holds(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                      const ck_touch *touch) {
    ck_contact pair; /* the rules read no more of it than this */
    ck_mixture mixed;
    pair.flags = 0;
    pair.shape[0] = ck_shape_index(world, a);
    pair.shape[1] = ck_shape_index(world, b);
    pair.child = child;
    ck_mix(world, &pair, &mixed);
    /* A one-way shape holds only what its contact has found on top. */
    if (mixed.flags & CLACK_SHAPE_ONE_WAY) {
        const ck_contact *contact = ck_find_contact(world, pair.shape[0], pair.shape[1], child);
        if (contact && contact->flags & CK_OFF) return false;
    }
    return !ck_passes_through(world, &pair, &mixed, &touch->manifold) &&
           ask_callback(world, &pair, &touch->manifold, touch->origin, &mixed);
}

void ck_apply_rules(clack_world *world, ck_contact *contact, ck_touch *touch) {
    ck_mixture mixed;
    if (!touch->predicted) touch->origin = ck_side_body(world, contact, 1)->frame.position;
    ck_mix(world, contact, &mixed);
    const bool passing = ck_passes_through(world, contact, &mixed, &touch->manifold);
    contact->flags &= (uint16_t) ~(CK_PASSING | CK_OFF | CK_KICKS | CK_BELT);
    if (mixed.flags & CLACK_SHAPE_PRE_SOLVE) contact->flags |= CK_STALE;
    if (passing || !ask_callback(world, contact, &touch->manifold, touch->origin, &mixed)) {
        contact->flags |= passing ? CK_OFF | CK_PASSING : CK_OFF;
        ck_clear_impulses(contact);
        ck_end_touch(world, contact);
        return;
    }
    ck_use_surface(world, contact, &mixed.surface);
    for (int i = 0; i < ck_point_count(contact) && world->shapes[contact->shape[1]].type == CLACK_SEGMENT;
         i++)
        contact->gap[i] -= ck_multiple(world->timing.slop, CK_SKIN_SLOPS);
    if (!world->now && ck_least_gap(contact) > ck_multiple(world->timing.slop, 2))
        ck_end_touch(world, contact);
    ck_schedule_contact(world, contact, true);
    if (!(contact->marks & CK_QUEUED)) ck_announce_touch(world, contact, touch, mixed.flags);
}
