/* All that a contact does beyond pushing and friction. */
#include "../solver/clack_solver.h"
#include "clack_contacts.h"

/* The two sides' materials and flags, as one. */
typedef struct {
    ck_surface surface;
    uint8_t flags;
    uint8_t one_way[2];
    uint16_t up[2];
} mixture;

static uint16_t larger(int a, int b) { return (uint16_t)(a > b ? a : b); }

CK_NOINLINE static void mix(const clack_world *world, const ck_contact *contact, mixture *out) {
    const ck_shape *b = &world->shapes[contact->shape[1]];
    ck_traits a;
    ck_part_traits(world, &world->shapes[contact->shape[0]], contact->part, &a);
    uint16_t friction = a.surface.friction;
    if (friction != b->surface.friction) {
        const scale mean = ck_scale_sqrt(ck_scale_of_int((uint32_t)friction * b->surface.friction));
        friction = (uint16_t)ck_pack(ck_times(ck_unpack(1, 12), mean), 12);
    }
    const int speed = a.surface.speed + b->surface.speed;
    *out = (mixture){{friction, larger(a.surface.restitution, b->surface.restitution),
                      larger(a.surface.rolling, b->surface.rolling),
                      (int16_t)(speed > INT16_MAX    ? INT16_MAX
                                : speed < -INT16_MAX ? -INT16_MAX
                                                     : speed),
                      (int16_t)larger(a.surface.kick, b->surface.kick)},
                     a.flags | b->flags,
                     {a.flags & CLACK_SHAPE_ONE_WAY, b->flags & CLACK_SHAPE_ONE_WAY},
                     {a.up, b->up}};
}

static ck_body *side_body(const clack_world *world, const ck_contact *contact, unsigned side) {
    return ck_body_of(world, &world->shapes[contact->shape[side]]);
}

void ck_mix_surfaces(clack_world *world, ck_contact *contact) {
    enum {
        RULED =
            CLACK_SHAPE_ONE_WAY | CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS | CLACK_SHAPE_PRE_SOLVE
    };
    mixture mixed;
    mix(world, contact, &mixed);
    const ck_surface *surface = &mixed.surface;
    contact->friction = (short_coef)ck_unpack_coef(surface->friction);
    const ck_motion *a = &world->motions[contact->motion[0]], *b = &world->motions[contact->motion[1]];
    contact->share = ck_share(a, b);
    if (ck_is_uneven(a, b)) ck_strain(world);
    if (!surface->rolling && contact->flags & CK_ROLLS) contact->point[1].impulse = 0;
    contact->flags &= (uint16_t) ~(CK_SPECIAL_PAIR | CK_OFF | CK_DEFERRED | CK_BOUNCING | CK_BELT | CK_ROLLS);
    if (mixed.flags & RULED || surface->restitution || surface->rolling || surface->speed || surface->kick ||
        contact->flags & CK_BEGUN || world->shapes[contact->shape[1]].type == CLACK_SEGMENT)
        contact->flags |= CK_SPECIAL_PAIR;
}

void ck_describe_contact(const clack_world *world, const ck_contact *contact, const ck_manifold *manifold,
                         vec2 origin, clack_contact *out) {
    const unsigned first = ck_first_side(world, contact), a = contact->shape[first],
                   b = contact->shape[!first];
    *out = (clack_contact){.shape_a = ck_shape_handle(world, a),
                           .shape_b = ck_shape_handle(world, b),
                           .body_a = ck_body_handle(world, world->shapes[a].body),
                           .body_b = ck_body_handle(world, world->shapes[b].body),
                           .tag_a = ck_side_tag(world, contact, first),
                           .tag_b = ck_side_tag(world, contact, !first),
                           .cell = ck_cell_of(contact->part),
                           .sensor = contact->flags & CK_SENSOR};
    out->manifold.count = (uint8_t)manifold->count;
    for (int i = 0; i < manifold->count; i++) {
        out->manifold.normal = ck_dir_to_vec(first ? ck_opposite(manifold->normal) : manifold->normal);
        out->manifold.points[i] = ck_far_plus(origin, ck_manifold_point(manifold, i));
        out->manifold.separations[i] = manifold->gap[i];
    }
}

static real least_gap(const ck_manifold *manifold) {
    return ck_min(manifold->gap[0], manifold->gap[manifold->count - 1]);
}

/* A one-way shape holds what is on its up side. Once passed into, it holds nothing until that is clear. */
static bool passes_through(const clack_world *world, const ck_contact *contact, const mixture *mixed,
                           const ck_manifold *manifold) {
    for (unsigned side = 0; side < 2; side++) {
        if (!mixed->one_way[side]) continue;
        const ck_dir up =
            ck_rotation(side_body(world, contact, side)->turn + ((uint32_t)mixed->up[side] << 16));
        const unit facing = ck_cosine(side ? ck_opposite(up) : up, manifold->normal);
        if (facing < UNIT(0.4) || side_body(world, contact, !side)->flags & CLACK_BODY_DROP_THROUGH)
            return true;
        if (contact->flags & CK_PASSING && least_gap(manifold) < -ck_multiple(world->slop, 3)) return true;
    }
    return false;
}

/* For what a callback gives back: NaN becomes `low`. */
static int32_t pack_within(real x, real low, real high, int bits) {
    return ck_pack(x > high ? high : x > low ? x : low, bits);
}

CK_NOINLINE static bool ask_callback(clack_world *world, const ck_contact *contact,
                                     const ck_manifold *manifold, vec2 origin, mixture *mixed) {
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

bool ck_impact_holds(clack_world *world, const ck_contact *pair, const ck_manifold *manifold, vec2 origin) {
    mixture mixed;
    mix(world, pair, &mixed);
    return !passes_through(world, pair, &mixed, manifold) &&
           ask_callback(world, pair, manifold, origin, &mixed);
}

/* A begin that finds no room is tried again in the next step, so its body must not fall asleep. */
static clack_event *begin(clack_world *world, ck_contact *contact) {
    if (contact->flags & CK_BEGUN || !world->event_pool.capacity) return NULL;
    clack_event *event = ck_queue_contact_event(world, contact, CLACK_EVENT_BEGIN);
    contact->flags |= event ? CK_BEGUN : CK_STALE;
    const ck_body *body = side_body(world, contact, 1);
    if (!event && ck_is_awake(world, body)) ck_motion_of(world, body)->rest_time = 0;
    return event;
}

void ck_begin_sensing(clack_world *world, ck_contact *contact) {
    contact->flags |= CK_TOUCHING;
    begin(world, contact);
}

static void part_ways(clack_world *world, ck_contact *contact) {
    if (contact->flags & CK_BEGUN) ck_queue_contact_event(world, contact, CLACK_EVENT_END);
    contact->flags &= (uint16_t) ~(CK_BEGUN | CK_TOUCHING);
}

static void locate(const clack_world *world, clack_event *event, const ck_manifold *manifold, vec2 origin,
                   fine approach) {
    if (!event) return;
    const vec2 middle =
        ck_midpoint(ck_manifold_point(manifold, 0), ck_manifold_point(manifold, manifold->count - 1));
    event->point = ck_far_plus(origin, middle);
    event->normal = ck_dir_to_vec(manifold->normal);
    event->speed =
        ck_times(ck_fine_to_real(ck_max(approach, 0), ck_scale(world->units_per_meter)), ck_scale_of_int(64));
}

/* How the points of a contact are closing, before this step's impulses. */
typedef struct {
    fine approach[2];
    fine fall;    /* what gravity adds to that in one sub-step */
    fine fastest; /* of the points that touch or will in this step */
    bool arrives, touches;
} closing;

/* How much of gravity acts on b and not on a. Between dynamic bodies that matters only to a bounce. */
static real relative_gravity(const clack_world *world, const ck_motion *a, const ck_motion *b) {
    if (!(a->flags & CK_DYNAMIC)) return b->gravity_scale;
    if (ck_rough_length((vec2){b->velocity.x - a->velocity.x, b->velocity.y - a->velocity.y}) <=
        world->restitution_threshold)
        return 0;
    const bool b_falls = ck_falls_freely(world, &world->bodies[b->body]);
    if (b_falls == ck_falls_freely(world, &world->bodies[a->body])) return 0;
    return b_falls ? b->gravity_scale : -a->gravity_scale;
}

static void predict(const clack_world *world, const ck_contact *contact, int count, closing *out) {
    const ck_motion *a = &world->motions[contact->motion[0]], *b = &world->motions[contact->motion[1]];
    const ck_timing *timing = &world->timing;
    *out = (closing){.fastest = -CK_MAX_SPEED};
    const fine fall =
        -ck_dot_coefs(timing->gravity_x, contact->normal_x, timing->gravity_y, contact->normal_y);
    if (fall != 0)
        out->fall = ck_clamp(ck_times_real(fall, relative_gravity(world, a, b)), FINE(-1), FINE(1));
    for (int i = 0; i < count; i++) {
        out->approach[i] =
            ck_clamp(-ck_point_speed(contact, i, &a->velocity, &b->velocity), FINE(-16), FINE(16));
        const bool touches = contact->gap[i] <= timing->slop;
        if (!touches && out->approach[i] + ck_multiple(out->fall, timing->substeps) < contact->gap[i])
            continue;
        out->arrives = true;
        out->touches |= touches;
        out->fastest = ck_max(out->fastest, out->approach[i]);
    }
}

/* The contact holds its speed for the whole step, so the target is the mean speed of the flight that a
 * true bounce would begin. That keeps the energy of an elastic ball. */
static void bounce(const clack_world *world, ck_contact *contact, const ck_surface *surface,
                   const closing *close) {
    const fine lag = ck_half(close->fall), kick = ck_unpack_fine(surface->kick, 14);
    const int count = ck_point_count(contact);
    fine target[2] = {0, 0};
    for (int i = 0; i < count; i++) {
        const fine approach = close->approach[i];
        if (contact->gap[i] > world->timing.slop) continue;
        if (surface->restitution && approach > world->restitution_threshold)
            target[i] = ck_by_coef(approach + lag, ck_unpack_coef(surface->restitution)) + lag -
                        ck_multiple(close->fall, world->timing.substeps);
        if (approach > -kick) target[i] = ck_max(target[i], kick);
    }
    if (target[0] <= 0 && target[1] <= 0) return;
    for (int i = 0; i < count; i++)
        contact->gap[i] = target[i] > 0 ? -ck_min(target[i], FINE(16)) : ck_max(contact->gap[i], 0);
    contact->flags |= CK_BOUNCING | CK_STALE;
    if (kick > 0 || ck_unpack_coef(surface->restitution) > COEF(1)) contact->flags |= CK_BELT;
}

/* A lively pair that is not closing may yet be knocked together in this step. Its contact would then take the
 * speed out of them, so it stands aside, and they bounce in the next step. */
static bool stands_aside(const clack_world *world, const ck_contact *contact, const ck_surface *surface,
                         const closing *close) {
    if (surface->restitution <= CK_LIVELY || surface->kick || world->flags & CLACK_WORLD_NO_CONTINUOUS)
        return false;
    const fine quick = ck_max(world->restitution_threshold, FINE(1.0 / 64));
    if (close->arrives) return close->fastest < -quick;
    const ck_twist *a = &world->motions[contact->motion[0]].velocity,
                   *b = &world->motions[contact->motion[1]].velocity;
    return ck_rough_length((vec2){b->x - a->x, b->y - a->y}) > quick;
}

static real radius_of(const clack_world *world, const ck_contact *contact, unsigned side) {
    const ck_shape *shape = &world->shapes[contact->shape[side]];
    const bool round = shape->type == CLACK_CIRCLE || shape->type == CLACK_CAPSULE;
    return round && side_body(world, contact, side)->type == CLACK_DYNAMIC ? shape->form.capsule.radius : 0;
}

static void use_surface(const clack_world *world, ck_contact *contact, const ck_surface *surface) {
    const real radius = ck_max(radius_of(world, contact, 0), radius_of(world, contact, 1));
    contact->friction = (short_coef)ck_unpack_coef(surface->friction);
    contact->surface_speed = surface->speed;
    if (surface->speed) contact->flags |= CK_BELT;
    if (surface->rolling && radius > 0 && !(contact->flags & CK_TWO_POINTS))
        ck_build_rolling_row(world, contact, radius, ck_unpack_coef(surface->rolling));
    /* A body too slow to count as moving may still be fast enough to bounce. */
    if (surface->kick || (surface->restitution && world->restitution_threshold < world->timing.slop))
        contact->flags |= CK_STALE;
}

static void thicken(const ck_timing *timing, ck_contact *contact) {
    for (int i = 0; i < ck_point_count(contact); i++) {
        contact->gap[i] -= ck_multiple(timing->slop, CK_SKIN_SLOPS);
        if (contact->gap[i] < timing->deep) contact->flags |= CK_OVERLAPS;
    }
}

void ck_apply_rules(clack_world *world, ck_contact *contact, const ck_manifold *manifold) {
    const vec2 origin = side_body(world, contact, 1)->frame.position;
    mixture mixed;
    mix(world, contact, &mixed);
    const bool passing = passes_through(world, contact, &mixed, manifold);
    contact->flags &= (uint16_t) ~(CK_PASSING | CK_OFF | CK_DEFERRED | CK_BOUNCING | CK_BELT);
    if (mixed.flags & CLACK_SHAPE_PRE_SOLVE) contact->flags |= CK_STALE;
    if (passing || !ask_callback(world, contact, manifold, origin, &mixed)) {
        contact->flags |= passing ? CK_OFF | CK_PASSING : CK_OFF;
        ck_clear_impulses(contact);
        part_ways(world, contact);
        return;
    }
    use_surface(world, contact, &mixed.surface);
    if (world->shapes[contact->shape[1]].type == CLACK_SEGMENT) thicken(&world->timing, contact);

    closing close;
    predict(world, contact, manifold->count, &close);
    if (stands_aside(world, contact, &mixed.surface, &close)) {
        ck_clear_impulses(contact);
        contact->flags |= CK_DEFERRED | CK_STALE;
    }
    if (!close.arrives) {
        if (least_gap(manifold) > ck_multiple(world->slop, 2)) part_ways(world, contact);
        return;
    }
    const bool bouncy = mixed.surface.restitution && close.fastest > world->restitution_threshold;
    if (bouncy && !close.touches && !(world->flags & CLACK_WORLD_NO_CONTINUOUS)) {
        ck_clear_impulses(contact);
        ck_defer(world, contact);
        return;
    }
    if (mixed.flags & CLACK_SHAPE_CONTACT_EVENTS)
        locate(world, begin(world, contact), manifold, origin, close.fastest);
    /* A body that lands takes two steps to stop, and that is one hit. */
    const bool landed =
        contact->flags & CK_TOUCHING && contact->point[0].impulse + contact->point[1].impulse > 0;
    if (mixed.flags & CLACK_SHAPE_HIT_EVENTS && close.fastest > world->hit_threshold && !landed)
        locate(world, ck_queue_contact_event(world, contact, CLACK_EVENT_HIT), manifold, origin,
               close.fastest);
    contact->flags |= CK_TOUCHING;
    if (bouncy && !close.touches) contact->gap[0] = contact->gap[1] = 0;
    if (bouncy || mixed.surface.kick) bounce(world, contact, &mixed.surface, &close);
}
