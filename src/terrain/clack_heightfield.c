/* Height fields. */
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

static void remove_segment_ghosts(const clack_world *world, const ck_shape *shape, uint32_t child,
                                  vec2 origin, const ck_hull *hull, const ck_hull *other, real margin,
                                  ck_manifold *manifold) {
    (void)origin;
    if (ck_rests_on_segment(world, hull, manifold)) return;
    const clack_heightfield *field = shape->form.terrain.data;
    const int32_t start = start_of(field, child), step = step_of(field), end = start + step;
    const ck_segment_ends ends = {{onward(field, start, start - step), onward(field, end, end + step)},
                                  false};
    ck_remove_segment_ghosts(world, &ends, hull, other, margin, manifold);
}

clack_status ck_check_heightfield(const clack_world *world, const void *data) {
    const clack_heightfield *field = data;
    if (!field || !field->heights || field->count < 2 || !ck_is_vertical(field->up)) return CLACK_ERR_INVALID;
    clack_status status = ck_check_cells(field->origin.x, field->spacing, field->count - 1);
    if (!status) status = ck_check_real(field->origin.y, CLACK_MAX_POSITION);
    if (!status && (field->spacing < ck_smallest_size(world) || field->spacing > CLACK_MAX_EXTENT))
        status = CLACK_ERR_RANGE;
    for (int32_t i = 0; i < field->count && !status; i++) {
        const real height = field->heights[i];
        status = ck_check_real(height, CLACK_MAX_POSITION);
        if (status) break;
        const real level = ck_saturating_add(field->origin.y, field->up.y < 0 ? -height : height);
        const real rise = i ? ck_saturating_add(height, -field->heights[i - 1]) : 0;
        if (!ck_within(level, CLACK_MAX_POSITION) || !ck_within(rise, CLACK_MAX_EXTENT))
            status = CLACK_ERR_RANGE;
    }
    return status;
}

const ck_terrain_kind ck_heightfield_kind = {CK_ANY_TERRAIN,        field_box, next_segment, load_segment,
                                             remove_segment_ghosts, NULL,      NULL,         NULL};

clack_status clack_add_heightfield(clack_world *world, clack_body body, const clack_heightfield *field,
                                   const clack_shape_def *def, clack_shape *out) {
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_heightfield(world, field);
    if (!status)
        status = ck_add_terrain(world, body, CLACK_HEIGHTFIELD, &ck_heightfield_kind, field, def, out);
    return CK_REPORT(status);
}
