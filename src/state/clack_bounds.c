/* Keeps the broadphase in step with the shapes, and tells shapes when something near them has changed. */
#include "clack_children.h"

clack_aabb ck_shape_box(const ck_shape *shape, ck_dir rotation) {
    if (ck_is_terrain(shape)) return ck_kind_of(shape)->turned_box(shape, rotation);
    return ck_form_box(shape->type, &shape->form, rotation);
}

/* With short ways for the circles and boxes that are centred on their bodies. */
CK_INLINE ck_bounds bounds_of(const ck_body *body, const ck_shape *shape, real margin) {
    const ck_form *form = &shape->form;
    vec2 half;
    if (shape->type == CLACK_BOX && ck_is_plain_box(form) && CK_FOR_SPEED)
        half = ck_turned_half(form->box.half, body->frame.rotation);
    else if (shape->type == CLACK_CIRCLE && ck_is_zero(form->capsule.a) && CK_FOR_SPEED)
        half = (vec2){form->capsule.radius, form->capsule.radius};
    else
        return ck_bounds_at(body->frame.position, ck_shape_box(shape, body->frame.rotation), margin);
    return ck_bounds_about(body->frame.position, half, margin);
}

/* Two boxes with this much room each overlap whenever their shapes are near enough for a contact. */
CK_INLINE real room(const clack_world *world) { return ck_multiple(world->slop, 4); }

CK_INLINE int32_t hold_lines(int32_t lines, int32_t most) {
    return lines > most ? most : lines < -most ? -most : lines;
}

CK_INLINE int32_t lines_of(const clack_world *world, fine move) {
    return ck_to_grid(ck_hold(ck_fine_to_real(move, world->timing.to_length), 4 * CLACK_MAX_EXTENT));
}

/* That room, and as much as turning by `u` may move a body's surface. */
CK_INLINE real room_to_turn(const clack_world *world, const ck_motion *motion, fine u) {
    if (!ck_is_set(&motion->swing)) return room(world);
    const real swept = ck_fine_to_real(ck_swing_of(motion, u), world->timing.to_length);
    if (swept <= motion->thickness) return room(world) + swept;
    return room(world) + ck_min(swept, ck_times(REAL(2), ck_scale_mul(motion->swing, motion->gyration)));
}

/* A shape with nothing near gets a box that will last some steps, in a branch that will last longer. One with
 * a near miss looks round whenever it moves, so a larger box would only give it more to look at. */
CK_NOINLINE static void renew_bounds(clack_world *world, unsigned index, ck_bounds *bounds, int32_t dx,
                                     int32_t dy) {
    ck_shape *shape = &world->shapes[index];
    const bool roomy = !(shape->search & CK_NEAR_MISS);
    const int32_t slack = world->tree.padding >> (roomy ? 2 : 3);
    const int32_t width = 2 * ck_to_grid(ck_motion_of(world, ck_body_of(world, shape))->thickness);
    const bool slow = roomy && hold_lines(dx, width / 4) == dx && hold_lines(dy, width / 4) == dy;
    const int32_t box_steps = slow ? 8 : roomy ? 2 : 0, branch_steps = slow ? 24 : 4;
    *bounds = (ck_bounds){bounds->min_x - slack, bounds->min_y - slack, bounds->max_x + slack,
                          bounds->max_y + slack};
    ck_bounds_sweep(bounds, hold_lines(box_steps * dx, width), hold_lines(box_steps * dy, width));
    shape->search |= CK_NEW_BOUNDS;
    ck_tree_move(&world->tree, index, bounds, branch_steps * dx, branch_steps * dy);
}

void ck_update_bounds(clack_world *world, const ck_body *body) {
    const ck_motion *motion = ck_motion_of(world, body);
    const ck_twist heading = ck_heading(world, motion);
    const int32_t dx = lines_of(world, heading.x), dy = lines_of(world, heading.y);
    const real margin = room_to_turn(world, motion, heading.u);
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        ck_bounds needed = bounds_of(body, &world->shapes[i], margin);
        ck_bounds_sweep(&needed, dx, dy);
        const int32_t spare = ck_room_between(ck_leaf_bounds(&world->tree, i), needed);
        if (spare < 0 || (spare > world->tree.padding && world->shapes[i].search & CK_NEAR_MISS))
            renew_bounds(world, i, &(ck_bounds){needed.min_x, needed.min_y, needed.max_x, needed.max_y}, dx,
                         dy);
    }
}

void ck_cover_path(clack_world *world, const ck_body *body, ck_twist from, ck_twist to) {
    const real margin = room_to_turn(world, ck_motion_of(world, body), ck_max(ck_abs(from.u), ck_abs(to.u)));
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        ck_bounds first = bounds_of(body, &world->shapes[i], margin), last = first;
        ck_bounds_sweep(&first, lines_of(world, from.x), lines_of(world, from.y));
        ck_bounds_sweep(&last, lines_of(world, to.x), lines_of(world, to.y));
        const ck_bounds needed = ck_bounds_join(&first, &last);
        if (ck_bounds_contain(ck_leaf_bounds(&world->tree, i), &needed)) continue;
        ck_tree_move(&world->tree, i, &needed, 0, 0);
        world->shapes[i].search |= CK_NEW_BOUNDS;
    }
}

void ck_make_pending(clack_world *world, ck_body *body) {
    if (body->flags & CK_BODY_PENDING) return;
    body->flags |= CK_BODY_PENDING;
    body->slot.next = world->first_pending;
    world->first_pending = ck_body_index(world, body);
}

void ck_forget_pending(clack_world *world, ck_body *body) {
    if (!(body->flags & CK_BODY_PENDING)) return;
    uint16_t *link = &world->first_pending;
    while (&world->bodies[*link] != body) link = &world->bodies[*link].slot.next;
    *link = body->slot.next;
    body->flags &= (uint16_t)~CK_BODY_PENDING;
}

/* A shape that is not awake finds nothing by itself, so those near it must look for it. */
static void alert_neighbors(clack_world *world, ck_shape *shape, const ck_bounds *bounds) {
    ck_body *body = ck_body_of(world, shape);
    const unsigned count = ck_tree_neighbors(&world->tree, ck_shape_index(world, shape), world->found);
    ck_sort_leaves(world->found, count);
    for (unsigned i = 0; i < count; i++) {
        ck_shape *other = &world->shapes[world->found[i]];
        ck_body *other_body = ck_body_of(world, other);
        if (other_body == body || (body->type == CLACK_STATIC && other_body->type == CLACK_STATIC) ||
            (bounds && !ck_bounds_overlap(bounds, ck_leaf_bounds(&world->tree, world->found[i]))) ||
            !ck_filters_agree(&shape->filter, &other->filter))
            continue;
        other->search |= CK_NEW_BOUNDS;
        const bool sensor = (shape->flags | other->flags) & CLACK_SHAPE_SENSOR;
        if (sensor || shape->type == CLACK_TILEMAP || other->type == CLACK_TILEMAP)
            ck_make_pending(world, body);
        if (shape->field || (!sensor && body->type != CLACK_DYNAMIC)) ck_wake(world, other_body);
        if (ck_is_terrain(shape)) ck_mark_placed(world, other_body);
    }
}

void ck_stir_field(clack_world *world, ck_shape *shape) {
    if (shape->field && ck_is_enabled(ck_body_of(world, shape))) alert_neighbors(world, shape, NULL);
}

/* An awake dynamic body finds its own contacts. */
CK_INLINE bool must_alert(const clack_world *world, const ck_shape *shape) {
    const ck_body *body = ck_body_of(world, shape);
    return body->type != CLACK_DYNAMIC || !ck_is_awake(world, body) || shape->field;
}

void ck_disturb(clack_world *world, ck_shape *shape, const ck_bounds *bounds) {
    ck_body *body = ck_body_of(world, shape);
    if (!ck_is_enabled(body)) return;
    shape->search |= CK_NEW_BOUNDS;
    for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link)) {
        ck_contact *contact = ck_linked_contact(world, link);
        if (&world->shapes[contact->shape[link & 1]] != shape) continue;
        if (bounds && !ck_bounds_overlap(bounds, ck_leaf_bounds(&world->tree, contact->shape[~link & 1])))
            continue;
        contact->flags |= CK_RECHECK;
        if (contact->flags & CK_SENSOR)
            ck_make_pending(world, body);
        else
            ck_wake(world, ck_across_contact(world, link));
    }
    if (!(shape->flags & CLACK_SHAPE_SENSOR)) ck_wake(world, body);
    if (must_alert(world, shape)) alert_neighbors(world, shape, bounds);
}

void ck_disturb_body(clack_world *world, ck_body *body) {
    ck_wake(world, body);
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        ck_disturb(world, &world->shapes[i], NULL);
    for (unsigned link = body->first_joint; link != CK_NONE; link = ck_next_joint(world, link))
        ck_wake(world, ck_across_joint(world, link));
}

void ck_place_body(clack_world *world, ck_body *body, vec2 position, uint32_t turn) {
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        ck_stir_field(world, &world->shapes[i]);
    body->turn = turn;
    body->frame = (ck_frame){position, ck_rotation(turn)};
    if (ck_is_enabled(body)) ck_update_bounds(world, body);
    ck_disturb_body(world, body);
}

void ck_insert_shape(clack_world *world, ck_shape *shape) {
    const ck_body *body = ck_body_of(world, shape);
    const ck_bounds bounds = bounds_of(body, shape, room(world));
    ck_tree_insert(&world->tree, ck_shape_index(world, shape), &bounds);
    shape->search = CK_NEW_BOUNDS;
    if (must_alert(world, shape)) alert_neighbors(world, shape, NULL);
}
