/* Mixing two shapes' materials into a contact's. */
#include "clack_contacts.h"

static uint16_t larger(int a, int b) { return (uint16_t)(a > b ? a : b); }

/* Of values in 1/4096. */
static uint16_t mix_values(unsigned rule, uint16_t a, uint16_t b, uint32_t most) {
    const uint32_t product = (uint32_t)a * b;
    if (rule == CLACK_MIX_PRODUCT) return (uint16_t)(product >> 12 < most ? (product + 2048) >> 12 : most);
    if (a == b || rule == CLACK_MIX_GREATEST) return larger(a, b);
    if (rule == CLACK_MIX_LEAST) return a < b ? a : b;
    if (rule == CLACK_MIX_AVERAGE) return (uint16_t)((a + b) / 2);
    return (uint16_t)ck_pack(ck_times(ck_unpack(1, 12), ck_scale_sqrt(ck_scale_of_int(product))), 12);
}

uint16_t ck_heard_by(const clack_world *world, unsigned categories) {
    unsigned heard = 0;
    for (const uint16_t *unheard = world->unheard; categories; categories >>= 1, unheard++)
        if (categories & 1) heard |= ~(unsigned)*unheard;
    return (uint16_t)heard;
}

CK_INLINE unsigned flags_with(const clack_world *world, unsigned flags, const ck_shape *own,
                              const ck_shape *other) {
    enum { EVENTS = CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS };
    const bool deaf = flags & EVENTS && !(ck_heard_by(world, own->filter.category) & other->filter.category);
    return deaf ? flags & ~(unsigned)EVENTS : flags;
}

void ck_mix(const clack_world *world, const ck_contact *contact, ck_mixture *out) {
    const ck_shape *shape_a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
    ck_traits a;
    ck_child_traits(world, shape_a, contact->child, &a);
    const uint16_t friction =
        mix_values(world->friction_mixing, a.surface.friction, b->as.solid.surface.friction, 7 << 12);
    const int speed = a.surface.speed + b->as.solid.surface.speed;
    *out = (ck_mixture){
        {friction,
         mix_values(world->restitution_mixing, a.surface.restitution, b->as.solid.surface.restitution,
                    2 << 12),
         larger(a.surface.rolling, b->as.solid.surface.rolling),
         (int16_t)(speed > INT16_MAX    ? INT16_MAX
                   : speed < -INT16_MAX ? -INT16_MAX
                                        : speed),
         (int16_t)larger(a.surface.kick, b->as.solid.surface.kick)},
        (uint8_t)(flags_with(world, a.flags, shape_a, b) | flags_with(world, b->flags, b, shape_a)),
        {a.flags & CLACK_SHAPE_ONE_WAY, b->flags & CLACK_SHAPE_ONE_WAY},
        {a.up, b->as.solid.up}};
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
