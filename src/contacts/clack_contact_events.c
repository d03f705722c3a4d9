/* What a game hears of a contact. */
#include "clack_contacts.h"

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
                           .cell = ck_cell_of(contact->child),
                           .sensor = contact->flags & CK_SENSOR};
    out->manifold.count = (uint8_t)manifold->count;
    for (int i = 0; i < manifold->count; i++) {
        out->manifold.normal = ck_dir_to_vec(first ? ck_opposite(manifold->normal) : manifold->normal);
        out->manifold.points[i] = ck_far_plus(origin, ck_manifold_point(manifold, i));
        out->manifold.separations[i] = manifold->gap[i];
    }
}

/* A begin that finds no room is tried again in the next step, so its body must not fall asleep. */
static clack_event *begin(clack_world *world, ck_contact *contact) {
    if (contact->flags & CK_BEGUN || !world->event_pool.capacity) return NULL;
    clack_event *event = ck_queue_contact_event(world, contact, CLACK_EVENT_BEGIN);
    contact->flags |= event ? CK_BEGUN : CK_STALE;
    const ck_body *body = ck_side_body(world, contact, 1);
    if (!event && ck_is_awake(world, body)) ck_motion_of(world, body)->rest_time = 0;
    return event;
}

void ck_begin_sensing(clack_world *world, ck_contact *contact) {
    contact->flags |= contact->flags & CK_PREDICTED ? CK_TOUCHING | CK_STALE : CK_TOUCHING;
    begin(world, contact);
}

void ck_end_touch(clack_world *world, ck_contact *contact) {
    if (contact->flags & CK_BEGUN) ck_queue_contact_event(world, contact, CLACK_EVENT_END);
    contact->flags &= (uint16_t) ~(CK_BEGUN | CK_TOUCHING);
}

static void locate(const clack_world *world, const ck_contact *contact, clack_event *event,
                   const ck_touch *touch, fine approach) {
    if (!event) return;
    const ck_manifold *manifold = &touch->manifold;
    event->point = touch->origin;
    if (manifold->count)
        event->point =
            ck_far_plus(touch->origin, ck_midpoint(ck_manifold_point(manifold, 0),
                                                   ck_manifold_point(manifold, manifold->count - 1)));
    const real sign = ck_first_side(world, contact) ? -REAL(1) : REAL(1);
    event->normal = (vec2){ck_by_coef(sign, contact->normal_x), ck_by_coef(sign, contact->normal_y)};
    event->speed = ck_speed_out(ck_max(approach, 0), world->units_per_meter);
}

/* `approach` is of each point. */
CK_NOINLINE static void weigh_hit(const clack_world *world, const ck_contact *contact, const fine approach[2],
                                  fine kick, clack_event *event) {
    ck_twist a = CK_STILL, b = CK_STILL;
    fine rise[2];
    wide pushed[2] = {0, 0};
    ck_wanted_rises(world, contact, approach, kick, rise);
    ck_separate(world, contact, &a, &b, rise, false, pushed);
    const scale mass = ck_reduced_mass(ck_side_motion(world, contact, 0), ck_side_motion(world, contact, 1));
    const wide impulse =
        ck_wide_shift(ck_wide_by(ck_wide_add(pushed[0], pushed[1]), mass), CK_TICKS_PER_SECOND_LOG2);
    if (impulse <= 0) return;
    event->impulse_power_ = (int8_t)ck_wide_log2(impulse);
    event->impulse_ = ck_wide_to_short(impulse, -event->impulse_power_);
}

static void announce(clack_world *world, ck_contact *contact, const ck_touch *touch, unsigned wanted,
                     const fine approach[2], fine kick) {
    const fine fastest = ck_max(approach[0], approach[1]);
    if (wanted & CLACK_SHAPE_CONTACT_EVENTS) locate(world, contact, begin(world, contact), touch, fastest);
    contact->flags |= CK_TOUCHING;
    if (!(wanted & CLACK_SHAPE_HIT_EVENTS) || fastest <= world->hit_threshold) return;
    clack_event *hit = ck_queue_contact_event(world, contact, CLACK_EVENT_HIT);
    locate(world, contact, hit, touch, fastest);
    if (hit) weigh_hit(world, contact, approach, kick, hit);
}

void ck_announce_touch(clack_world *world, ck_contact *contact, const ck_touch *touch, unsigned wanted) {
    fine approach[2];
    if (!ck_closes_in_step(world, contact, approach)) return;
    /* A body that lands takes two steps to stop, and that is one hit. */
    if (contact->flags & CK_TOUCHING && ck_bears_load(contact)) wanted &= ~(unsigned)CLACK_SHAPE_HIT_EVENTS;
    announce(world, contact, touch, wanted, approach, 0);
}

fine ck_announce_impact(clack_world *world, ck_contact *contact) {
    ck_mixture mixed;
    ck_touch touch;
    fine speeds[2];
    ck_mix(world, contact, &mixed);
    const fine kick = ck_unpack_fine(mixed.surface.kick, 14);
    contact->flags |= CK_TOUCHING;
    if (mixed.flags & (CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS)) {
        ck_measure_now(world, contact, &touch);
        ck_approach_speeds(world, contact, speeds);
        announce(world, contact, &touch, mixed.flags, speeds, kick);
    }
    return kick;
}
