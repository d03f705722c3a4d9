/* Mixing two shapes' materials into a contact's. */
#include "clack_contacts.h"

static uint16_t larger(int a, int b) { return (uint16_t)(a > b ? a : b); }

void ck_mix(const clack_world *world, const ck_contact *contact, ck_mixture *out) {
    const ck_shape *b = &world->shapes[contact->shape[1]];
    ck_traits a;
    ck_child_traits(world, &world->shapes[contact->shape[0]], contact->child, &a);
    uint16_t friction = a.surface.friction;
    if (friction != b->surface.friction) {
        const scale mean = ck_scale_sqrt(ck_scale_of_int((uint32_t)friction * b->surface.friction));
        friction = (uint16_t)ck_pack(ck_times(ck_unpack(1, 12), mean), 12);
    }
    const int speed = a.surface.speed + b->surface.speed;
    *out = (ck_mixture){{friction, larger(a.surface.restitution, b->surface.restitution),
                         larger(a.surface.rolling, b->surface.rolling),
                         (int16_t)(speed > INT16_MAX    ? INT16_MAX
                                   : speed < -INT16_MAX ? -INT16_MAX
                                                        : speed),
                         (int16_t)larger(a.surface.kick, b->surface.kick)},
                        a.flags | b->flags,
                        {a.flags & CLACK_SHAPE_ONE_WAY, b->flags & CLACK_SHAPE_ONE_WAY},
                        {a.up, b->up}};
}

void ck_mix_surfaces(clack_world *world, ck_contact *contact) {
    enum {
        RULED =
            CLACK_SHAPE_ONE_WAY | CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS | CLACK_SHAPE_PRE_SOLVE
    };
    ck_mixture mixed;
    ck_mix(world, contact, &mixed);
    const ck_surface *surface = &mixed.surface;
    contact->friction = (short_coef)ck_unpack_coef(surface->friction);
    contact->restitution = surface->restitution;
    contact->share = ck_share(ck_side_motion(world, contact, 0), ck_side_motion(world, contact, 1));
    if (contact->flags & CK_ROLLS && !surface->rolling) contact->row[1].impulse = 0;
    contact->flags &= (uint16_t) ~(CK_SPECIAL_PAIR | CK_OFF | CK_KICKS | CK_BELT | CK_ROLLS);
    if (mixed.flags & RULED || surface->rolling || surface->speed || surface->kick ||
        contact->flags & CK_BEGUN || world->shapes[contact->shape[1]].type == CLACK_SEGMENT)
        contact->flags |= CK_SPECIAL_PAIR;
}

static real radius_of(const clack_world *world, const ck_contact *contact, unsigned side) {
    const ck_shape *shape = &world->shapes[contact->shape[side]];
    const bool round = shape->type == CLACK_CIRCLE || shape->type == CLACK_CAPSULE;
    return round && ck_side_body(world, contact, side)->type == CLACK_DYNAMIC ? shape->form.capsule.radius
                                                                              : 0;
}

void ck_use_surface(const clack_world *world, ck_contact *contact, const ck_surface *surface) {
    const real radius = ck_max(radius_of(world, contact, 0), radius_of(world, contact, 1));
    contact->friction = (short_coef)ck_unpack_coef(surface->friction);
    contact->restitution = surface->restitution;
    contact->surface_speed = surface->speed;
    if (surface->speed) contact->flags |= CK_BELT;
    if (surface->kick) contact->flags |= CK_KICKS | CK_STALE;
    if (surface->rolling && radius > 0 && !(contact->flags & CK_TWO_POINTS))
        ck_build_rolling_row(world, contact, radius, ck_unpack_coef(surface->rolling));
}
