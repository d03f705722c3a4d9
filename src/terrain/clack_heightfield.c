/* Height fields. */
#include "../world/clack_shape.h"
#include "clack_terrain.h"

CK_INLINE real level_of(const clack_heightfield *field, int32_t i) {
    return field->up.y < 0 ? field->origin.y - field->heights[i] : field->origin.y + field->heights[i];
}

static vec2 point_of(const clack_heightfield *field, int32_t i) {
    return (vec2){field->origin.x + ck_multiple(field->spacing, i), level_of(field, i)};
}

static clack_aabb field_box(const void *data) {
    const clack_heightfield *field = data;
    clack_aabb box = {point_of(field, 0), point_of(field, field->count - 1)};
    for (int32_t i = 0; i < field->count; i++) {
        box.min.y = ck_min(box.min.y, level_of(field, i));
        box.max.y = ck_max(box.max.y, level_of(field, i));
    }
    return box;
}

enum { NEXT, LAST }; /* a walk's state */

static bool next_segment(const clack_world *world, const ck_shape *shape, ck_child_walk *walk) {
    (void)world;
    const clack_heightfield *field = shape->form.terrain.data;
    if (!walk->started) {
        const ck_span span = ck_cells_between(field->origin.x, field->spacing, field->count - 1,
                                              walk->box.min.x, walk->box.max.x);
        walk->started = true;
        walk->state[NEXT] = span.first;
        walk->state[LAST] = span.last;
    }
    while (walk->state[NEXT] <= walk->state[LAST]) {
        const int32_t i = walk->state[NEXT]++;
        const real a = level_of(field, i), b = level_of(field, i + 1);
        if (ck_max(a, b) < walk->box.min.y || ck_min(a, b) > walk->box.max.y) continue;
        walk->child = ck_first_child(i);
        return true;
    }
    return false;
}

/* The point that a segment's hull starts at, and which way it runs: so that its face 0 is up. */
CK_INLINE int32_t start_of(const clack_heightfield *field, uint32_t child) {
    return (int32_t)ck_cell_of(child) + (field->up.y >= 0);
}
CK_INLINE int32_t step_of(const clack_heightfield *field) { return field->up.y >= 0 ? -1 : 1; }

static bool load_segment(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                         ck_hull *hull) {
    (void)world;
    const clack_heightfield *field = shape->form.terrain.data;
    const int32_t start = start_of(field, child);
    ck_load_segment(point_of(field, start), point_of(field, start + step_of(field)), origin, hull);
    return true;
}

static vec2 onward(const clack_heightfield *field, int32_t from, int32_t to) {
    return to < 0 || to >= field->count ? (vec2){0, 0} : ck_minus(point_of(field, to), point_of(field, from));
}

static void remove_segment_ghosts(ck_seam *seam, real margin, ck_manifold *manifold) {
    if (ck_rests_on_segment(seam->world, seam->hull, manifold)) return;
    const clack_heightfield *field = seam->shape->form.terrain.data;
    const int32_t start = start_of(field, seam->child), step = step_of(field), end = start + step;
    const ck_segment_ends ends = {{onward(field, start, start - step), onward(field, end, end + step)},
                                  false};
    ck_remove_segment_ghosts(seam, &ends, margin, manifold);
}

/* Straight up, until all of the body is clear. One that has something else to land on is in a cave. */
static bool way_out(const clack_world *world, const ck_shape *terrain, const ck_shape *shape, vec2 point,
                    vec2 *shift) {
    const clack_heightfield *field = terrain->form.terrain.data;
    const ck_frame *frame = &ck_body_of(world, terrain)->frame;
    const vec2 local = ck_into_frame(frame, point);
    const ck_span span =
        ck_cells_between(field->origin.x, field->spacing, field->count - 1, local.x, local.x);
    if (span.first > span.last) return false;
    const vec2 from = point_of(field, span.first);
    const real level = from.y + ck_part(level_of(field, span.first + 1) - from.y,
                                        ck_fraction(ck_max(local.x - from.x, 0), field->spacing));
    const bool hangs = field->up.y < 0;
    const real depth = hangs ? ck_saturating_add(local.y, -level) : ck_saturating_add(level, -local.y);
    const ck_dir up = hangs ? ck_opposite(ck_tangent(frame->rotation)) : ck_tangent(frame->rotation);
    if (depth <= 0 || ck_is_wall_beyond(world, terrain, shape, point, ck_opposite(up))) return false;

    const ck_body *body = ck_body_of(world, shape);
    real below = 0; /* how far the body reaches under its origin */
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        if (!(world->shapes[i].flags & CLACK_SHAPE_SENSOR))
            below = ck_max(below,
                           -ck_shape_box(&world->shapes[i], ck_unrotate_dir(up, body->frame.rotation)).min.x);
    *shift =
        ck_stretch(up, ck_saturating_add(depth, below + ck_along(ck_minus(point, body->frame.position), up)));
    return true;
}

/* Each height, and each rise from the one before, which for the first is `before`. */
static clack_status check_heights(const clack_heightfield *field, const real *heights, int32_t count,
                                  real before) {
    for (int32_t i = 0; i < count; before = heights[i++]) {
        const clack_status status = ck_check_real(heights[i], CLACK_MAX_POSITION);
        if (status) return status;
        const real level = ck_saturating_add(field->origin.y, field->up.y < 0 ? -heights[i] : heights[i]);
        if (!ck_within(level, CLACK_MAX_POSITION) ||
            !ck_within(ck_saturating_add(heights[i], -before), CLACK_MAX_EXTENT))
            return CLACK_ERR_RANGE;
    }
    return CLACK_OK;
}

clack_status ck_check_heightfield(const clack_world *world, const void *data) {
    const clack_heightfield *field = data;
    if (!field || !field->heights || field->count < 2 || !ck_is_vertical(field->up)) return CLACK_ERR_INVALID;
    clack_status status = ck_check_cells(field->origin.x, field->spacing, field->count - 1);
    if (!status) status = ck_check_real(field->origin.y, CLACK_MAX_POSITION);
    if (!status && (field->spacing < ck_smallest_size(world) || field->spacing > CLACK_MAX_EXTENT))
        status = CLACK_ERR_RANGE;
    return status ? status : check_heights(field, field->heights, field->count, field->heights[0]);
}

const ck_terrain_kind ck_heightfield_kind = {
    CK_ANY_TERRAIN, field_box, next_segment, load_segment, remove_segment_ghosts, NULL, way_out, NULL, NULL};

clack_status clack_add_heightfield(clack_world *world, clack_body body, const clack_heightfield *field,
                                   const clack_shape_def *def, clack_shape *out) {
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_heightfield(world, field);
    if (!status)
        status = ck_add_terrain(world, body, CLACK_HEIGHTFIELD, &ck_heightfield_kind, field, def, out);
    return CK_REPORT(status);
}

/* What was resting on the old surface may be outside the new one's box, and what a rise buries under it. */
static void disturb_points(clack_world *world, ck_shape *shape, ck_span points) {
    const clack_heightfield *field = shape->form.terrain.data;
    ck_body *body = ck_body_of(world, shape);
    ck_update_mass(world, body);
    if (!ck_is_enabled(body)) return;
    const ck_bounds *leaf = ck_leaf_bounds(&world->tree, ck_shape_index(world, shape));
    const ck_bounds now =
        ck_bounds_at(body->frame.position, ck_shape_box(shape, body->frame.rotation), world->margin);
    const ck_bounds both = ck_bounds_join(leaf, &now);
    ck_tree_move(&world->tree, ck_shape_index(world, shape), &both, 0, 0);
    const real left = point_of(field, points.first - (points.first > 0)).x,
               right = point_of(field, points.last + (points.last + 1 < field->count)).x;
    const clack_aabb all = field_box(field);
    const real more = CLACK_MAX_EXTENT / 2; /* for where the old surface was */
    ck_disturb_terrain(world, shape, (clack_aabb){{left, all.min.y - more}, {right, all.max.y + more}});
    ck_update_bounds(world, body);
}

clack_status clack_heightfield_changed(clack_world *world, clack_shape field, int32_t first, int32_t count) {
    clack_status status;
    ck_span points;
    ck_shape *shape = ck_open_terrain(world, field, CLACK_HEIGHTFIELD, &status);
    if (!shape) return CK_REPORT(status);
    const clack_heightfield *data = shape->form.terrain.data;
    status = ck_clip_cells(first, count, data->count, &points);
    if (!status) status = ck_check_heightfield(world, data);
    if (!status && points.first <= points.last) disturb_points(world, shape, points);
    return CK_REPORT(status);
}

/* The segments stay where they are in the world, under new numbers. */
static void renumber_contacts(clack_world *world, const ck_body *body, int32_t by, int32_t segments) {
    for (unsigned link = body->first_contact, next; link != CK_NONE; link = next) {
        ck_contact *contact = ck_linked_contact(world, link);
        ck_body *other = ck_across_contact(world, link);
        const int32_t segment = (int32_t)ck_cell_of(contact->child) - by;
        next = contact->next[link & 1];
        if (segment >= 0 && segment < segments) {
            contact->child = ck_first_child(segment);
            contact->flags |= CK_STALE;
        } else {
            ck_remove_contact(world, contact);
            ck_wake(world, other);
        }
    }
}

static clack_status check_scroll(const clack_world *world, const ck_shape *shape, const real *heights,
                                 const real *fresh, int32_t by) {
    const clack_heightfield *field = shape->form.terrain.data;
    const ck_body *body = ck_body_of(world, shape);
    if (heights != field->heights || !fresh || !by) return CLACK_ERR_INVALID;
    if (by >= field->count || by <= -field->count) return CLACK_ERR_RANGE;
    if (body->type != CLACK_STATIC || body->first_joint != CK_NONE || shape->slot.next != CK_NONE ||
        &world->shapes[body->first_shape] != shape)
        return CLACK_ERR_KIND;
    if (by > 0) return check_heights(field, fresh, by, heights[field->count - 1]);
    const clack_status status = check_heights(field, fresh, -by, fresh[0]);
    return status ? status : check_heights(field, heights, 1, fresh[-by - 1]);
}

clack_status clack_heightfield_scroll(clack_world *world, clack_shape field, clack_real *heights,
                                      const clack_real *fresh, int32_t by) {
    clack_status status;
    ck_shape *shape = ck_open_terrain(world, field, CLACK_HEIGHTFIELD, &status);
    if (shape) status = check_scroll(world, shape, heights, fresh, by);
    if (!shape || status) return CK_REPORT(status);
    const clack_heightfield *data = shape->form.terrain.data;
    ck_body *body = ck_body_of(world, shape);
    const vec2 position = ck_from_frame(&body->frame, (vec2){ck_multiple(data->spacing, by), 0});
    if (!ck_vec_within(position, CLACK_MAX_POSITION)) return CK_REPORT(CLACK_ERR_RANGE);

    const int32_t count = data->count, added = by < 0 ? -by : by, kept = count - added;
    for (int32_t i = 0; i < count && by > 0; i++) heights[i] = i < kept ? heights[i + by] : fresh[i - kept];
    for (int32_t i = count; i-- && by < 0;) heights[i] = i < added ? fresh[i] : heights[i + by];
    body->frame.position = position;
    ck_count_jump(body);
    renumber_contacts(world, body, by, count - 1);
    const ck_span points = by > 0 ? (ck_span){kept, count - 1} : (ck_span){0, added - 1};
    disturb_points(world, shape, points);
    if (!ck_is_enabled(body)) return CLACK_OK;
    /* Its box would otherwise cover all that it has ever been. */
    const ck_bounds now = ck_bounds_at(position, ck_shape_box(shape, body->frame.rotation), world->margin);
    ck_tree_move(&world->tree, ck_shape_index(world, shape), &now, 0, 0);
    return CLACK_OK;
}
