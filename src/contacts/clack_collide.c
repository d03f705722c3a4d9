/* A contact exists only while two shapes are near, or will meet within the step. It is measured again only
 * when one of its bodies has moved, and a shape searches the tree only when it could find something new.
 * The awake bodies take turns, in the order of their motion records. */
#include "clack_contacts.h"

/* Whether a motion is that of a body whose turn came before `turn`. */
CK_INLINE bool had_its_turn(unsigned motion, unsigned turn) { return motion - 1U < turn - 1U; }

/* Why a shape looks for contacts. */
typedef enum { IN_TURN, AGAIN, FOR_SENSORS } search_reason;

bool ck_wake_contact(clack_world *world, const ck_contact *contact) {
    const unsigned was = world->awake_count;
    for (unsigned side = 2; side-- && !(contact->flags & CK_OFF);)
        if (contact->motion[side] > world->awake_count) ck_rouse(world, ck_side_body(world, contact, side));
    return world->awake_count != was;
}

CK_INLINE void schedule(clack_world *world, ck_contact *contact, bool may_strike) {
    if (contact->marks & CK_QUEUED) ck_cancel_impact(world, contact);
    const unsigned time = may_strike ? ck_time_of_impact(world, contact) : CK_STEP_END;
    if (time < CK_STEP_END) ck_queue_impact(world, contact, time);
    /* A body too slow to count as moving may still be fast enough to bounce. */
    if (contact->restitution && world->restitution_threshold < world->timing.slop) contact->flags |= CK_STALE;
    if ((contact->motion[0] > world->awake_count || contact->motion[1] > world->awake_count) &&
        !(time < CK_STEP_END && contact->flags & CK_PREDICTED))
        ck_wake_contact(world, contact);
}

void ck_schedule_contact(clack_world *world, ck_contact *contact, bool may_strike) {
    schedule(world, contact, may_strike);
}

CK_NOINLINE static void use_sensor_touch(clack_world *world, ck_contact *contact, const ck_touch *touch) {
    if (!touch->predicted) {
        ck_begin_sensing(world, contact);
        return;
    }
    const unsigned time = (unsigned)ck_pack(touch->time, CK_TIME_BITS);
    ck_queue_impact(world, contact, time < CK_STEP_END ? time : CK_STEP_END - 1);
}

CK_INLINE void use_touch(clack_world *world, ck_contact *contact, ck_touch *touch, bool is_new) {
    contact->flags &= (uint16_t) ~(CK_RECHECK | CK_STALE | CK_PREDICTED);
    if (touch->predicted) contact->flags |= CK_PREDICTED | CK_STALE;
    if (contact->flags & CK_SENSOR) {
        use_sensor_touch(world, contact, touch);
        return;
    }
    ck_build_rows(world, contact, touch);
    if (is_new) ck_order_contact(world, contact);
    if (contact->flags & CK_SPECIAL_PAIR)
        ck_apply_rules(world, contact, touch);
    else
        schedule(world, contact, touch->fast || contact->restitution);
}

CK_NOINLINE static bool still_allowed(clack_world *world, ck_contact *contact) {
    const ck_shape *a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
    const bool sensor = contact->flags & CK_SENSOR;
    world->shapes[contact->shape[1]].search |= CK_NEW_BOUNDS; /* it may need another kind of contact */
    if (!ck_bounds_overlap(ck_leaf_bounds(&world->tree, contact->shape[0]),
                           ck_leaf_bounds(&world->tree, contact->shape[1])) ||
        !ck_may_collide(world, a, b) || ck_is_sensor_pair(world, a, contact->child, b) != sensor ||
        !ck_callback_allows(world, a, b))
        return false;
    if (!sensor) ck_mix_surfaces(world, contact);
    return true;
}

/* Whether a pair is to have a contact. `flags` are those that it has, or would have. */
CK_INLINE bool measure(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                       unsigned flags, ck_touch *touch) {
    const ck_nearness found = flags & CK_SENSOR
                                  ? ck_measure_sensor(world, a, child, b, flags & CK_TOUCHING, touch)
                                  : ck_measure_solid(world, a, child, b, touch);
    return found == CK_NEAR ||
           (found == CK_MAY_MEET && ck_predict(world, a, child, b, flags & CK_SENSOR, touch));
}

void ck_refresh_contact(clack_world *world, ck_contact *contact) {
    const ck_shape *a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
    ck_touch touch;
    if (contact->marks & CK_QUEUED) ck_cancel_impact(world, contact);
    if ((!(contact->flags & CK_RECHECK) || still_allowed(world, contact)) &&
        measure(world, a, contact->child, b, contact->flags, &touch))
        use_touch(world, contact, &touch, false);
    else
        ck_remove_contact(world, contact);
}

/* A contact between two awake bodies is seen to by the first. */
CK_INLINE void update_contacts(clack_world *world, const ck_body *body, unsigned turn, bool moved) {
    for (unsigned link = body->first_contact; link != CK_NONE;) {
        ck_contact *contact = ck_linked_contact(world, link);
        const unsigned side = link & 1, other = contact->motion[!side];
        link = contact->next[side];
        if (had_its_turn(other, turn)) continue;
        if (contact->flags & CK_IMPACTED) {
            contact->flags &= (uint16_t)~CK_IMPACTED;
            ck_clear_impulses(contact);
        }
        /* A sleeper keeps the mark of one that has moved, since it must be measured as it wakes. */
        if (moved || world->motions[other].flags & CK_MOVED || contact->flags & (CK_RECHECK | CK_STALE))
            ck_refresh_contact(world, contact);
    }
}

CK_NOINLINE static bool begin_contact(clack_world *world, const ck_shape *a, uint32_t child,
                                      const ck_shape *b, bool sensor, ck_touch *touch) {
    if (!ck_callback_allows(world, a, b)) return false;
    ck_contact *contact =
        ck_add_contact(world, ck_shape_index(world, a), ck_shape_index(world, b), child, sensor);
    const ck_body *body_a = ck_body_of(world, a), *body_b = ck_body_of(world, b);
    if (!contact) {
        if (!sensor && body_a->type != CLACK_DYNAMIC) ck_motion_of(world, body_b)->flags |= CK_HELD;
        return false;
    }
    if (!sensor) {
        contact->flags |= CK_PASSING; /* until a one-way rule finds it on top */
        ck_mix_surfaces(world, contact);
    }
    use_touch(world, contact, touch, true);
    /* No island will list it, and so clear its marks. */
    if (contact->flags & CK_OFF && body_a->type != CLACK_DYNAMIC && !ck_is_awake(world, body_b))
        contact->marks &= (uint8_t)~CK_FRESH;
    return true;
}

/* Makes a contact if the two touch. Returns whether they now have one. */
CK_INLINE bool try_pair(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                        search_reason why, ck_touch *touch) {
    const bool sensor = ck_is_sensor_pair(world, a, child, b);
    if (!sensor && (why == FOR_SENSORS || ck_body_of(world, b)->type != CLACK_DYNAMIC)) return false;
    return measure(world, a, child, b, sensor ? CK_SENSOR : 0, touch) &&
           begin_contact(world, a, child, b, sensor, touch);
}

/* A shape's box, and as much more as moving terrain may bring into it. */
CK_NOINLINE static void start_moving_walk(const clack_world *world, const ck_shape *terrain, unsigned shape,
                                          ck_child_walk *walk) {
    const ck_motion *m = ck_motion_of(world, ck_body_of(world, terrain));
    const int32_t more = ck_to_grid(
        ck_min(ck_fine_to_real(ck_extent_of(m, m->velocity), world->timing.to_length), CLACK_MAX_EXTENT));
    const ck_bounds *own = ck_leaf_bounds(&world->tree, shape);
    ck_start_walk(world, terrain,
                  &(ck_bounds){own->min_x - more, own->min_y - more, own->max_x + more, own->max_y + more},
                  walk);
}

/* Returns whether every child in the shape's box has a contact with it, and so none can come near unseen. */
CK_NOINLINE static bool try_terrain(clack_world *world, unsigned terrain, unsigned shape, search_reason why,
                                    ck_touch *touch) {
    const ck_shape *a = &world->shapes[terrain];
    bool settled = ck_body_of(world, a)->type == CLACK_STATIC;
    ck_child_walk walk;
    if (settled)
        ck_start_walk(world, a, ck_leaf_bounds(&world->tree, shape), &walk);
    else
        start_moving_walk(world, a, shape, &walk);
    while (ck_kind_of(a)->next(world, a, &walk))
        if (!ck_find_contact(world, terrain, shape, walk.child) &&
            !try_pair(world, a, walk.child, &world->shapes[shape], why, touch))
            settled = false;
    return settled;
}

/* Marks or unmarks the convex shapes that a convex shape has contacts with. Returns how many. */
CK_INLINE unsigned mark_partners(clack_world *world, unsigned index, bool on) {
    unsigned count = 0;
    for (unsigned link = ck_body_of(world, &world->shapes[index])->first_contact; link != CK_NONE;) {
        const ck_contact *contact = ck_linked_contact(world, link);
        const unsigned side = link & 1;
        ck_shape *other = &world->shapes[contact->shape[!side]];
        link = contact->next[side];
        if (contact->shape[side] != index || ck_is_terrain(other)) continue;
        other->search = (uint8_t)(on ? other->search | CK_PARTNER : other->search & ~CK_PARTNER);
        count++;
    }
    return count;
}

/* Keeps those of a shape's neighbours that it may collide with, has no contact with and that have not just
 * searched for themselves, in slot order. */
CK_NOINLINE static unsigned find_candidates(clack_world *world, unsigned index, unsigned turn) {
    const ck_shape *shape = &world->shapes[index];
    uint16_t *const found = world->found;
    const unsigned neighbors = ck_tree_neighbors(&world->tree, index, found);
    unsigned marked = neighbors && !ck_is_terrain(shape) ? mark_partners(world, index, true) : 0, count = 0;
    for (unsigned i = 0; i < neighbors; i++) {
        ck_shape *other = &world->shapes[found[i]];
        if (other->search & CK_PARTNER) {
            other->search &= (uint8_t)~CK_PARTNER;
            marked--;
        } else if (!(other->search & CK_SEARCHED && had_its_turn(ck_body_of(world, other)->motion, turn)) &&
                   ck_may_collide(world, shape, other)) {
            found[count++] = found[i];
        }
    }
    if (marked) mark_partners(world, index, false);
    if (count > 1) ck_sort_leaves(found, count);
    return count;
}

CK_NOINLINE static void search(clack_world *world, unsigned index, search_reason why) {
    ck_shape *shape = &world->shapes[index];
    const unsigned count =
        find_candidates(world, index, why == IN_TURN ? ck_body_of(world, shape)->motion : 1);
    if (why == IN_TURN)
        shape->search = shape->search & CK_JUST_MISSED ? CK_SEARCHED | CK_NEAR_MISS : CK_SEARCHED;
    for (unsigned i = 0; i < count; i++) {
        const unsigned found = world->found[i];
        ck_shape *other = &world->shapes[found];
        ck_touch touch;
        if (ck_is_terrain(other)) {
            if (try_terrain(world, found, index, why, &touch)) continue;
        } else if (ck_is_terrain(shape)) {
            try_terrain(world, index, found, why, &touch);
        } else {
            const bool second = ck_goes_second(world, shape, other);
            if (try_pair(world, second ? other : shape, 0, second ? shape : other, why, &touch)) continue;
        }
        shape->search |= CK_NEAR_MISS;
        other->search |= CK_NEAR_MISS | CK_JUST_MISSED;
    }
}

/* Sensors see what does not move, so a change to a body that is not awake must be looked at once. */
static void update_pending(clack_world *world, ck_body *body) {
    ck_forget_pending(world, body);
    if (ck_is_awake(world, body)) return;
    for (unsigned link = body->first_contact, next; link != CK_NONE; link = next) {
        next = ck_next_contact(world, link);
        if (ck_linked_contact(world, link)->flags & CK_SENSOR)
            ck_refresh_contact(world, ck_linked_contact(world, link));
    }
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        search(world, i, FOR_SENSORS);
}

void ck_search_again(clack_world *world, const ck_body *body) {
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        search(world, i, AGAIN);
}

void ck_update_pending(clack_world *world) {
    while (world->first_pending != CK_NONE) update_pending(world, &world->bodies[world->first_pending]);
}

void ck_collide(clack_world *world) {
    /* What this wakes joins the end of the array, and has its turn in the same loop. */
    for (unsigned turn = world->collided_count + 1U; turn <= world->awake_count; turn++) {
        const ck_body *body = &world->bodies[world->motions[turn].body];
        const bool moved = world->motions[turn].flags & CK_MOVED;
        update_contacts(world, body, turn, moved);
        for (unsigned s = body->first_shape; s != CK_NONE; s = world->shapes[s].slot.next) {
            ck_shape *shape = &world->shapes[s];
            if (shape->search & (moved ? CK_NEW_BOUNDS | CK_NEAR_MISS : CK_NEW_BOUNDS))
                search(world, s, IN_TURN);
            else
                shape->search &= (uint8_t)~CK_SEARCHED;
        }
        ck_rouse_joined(world, body);
    }
    world->collided_count = world->awake_count;
}
