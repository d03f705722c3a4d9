/* Adding terrain, and rows of equal cells. A real is divided here with C's operator, by a count or by
 * another real to give a count, which means the same in both number formats. */
#include "clack_terrain.h"

#include "../world/clack_shape.h"

clack_status ck_add_terrain(clack_world *world, clack_body body, int type, const ck_terrain_kind *kind,
                            const void *data, const clack_shape_def *def, clack_shape *out) {
    const clack_aabb box = kind->box(data);
    if (!ck_vec_within(ck_far_minus(box.max, box.min), CLACK_MAX_POSITION)) return CLACK_ERR_RANGE;
    ck_form form = {0}; /* the longest member, since a snapshot reads every word */
    form.terrain.data = data;
    form.terrain.kind = kind;
    return ck_add_form(world, body, type, &form, def, out);
}

bool ck_is_vertical(vec2 up) { return up.x == 0 && (up.y == 0 || up.y == REAL(1) || up.y == -REAL(1)); }

clack_status ck_check_cells(real start, real size, int32_t count) {
    clack_status status = ck_check_real(start, CLACK_MAX_POSITION);
    if (!status)
        status = size > 0 ? ck_check_real(size, CLACK_MAX_POSITION / (real)count) : CLACK_ERR_INVALID;
    if (!status && start > CLACK_MAX_POSITION - ck_multiple(size, count)) status = CLACK_ERR_RANGE;
    return status;
}

ck_span ck_cells_between(real start, real size, int32_t count, real low, real high) {
    const real end = start + ck_multiple(size, count);
    ck_span span = {0, count - 1};
    if (high < start || low > end) return (ck_span){1, 0};
    if (low > start) {
        span.first = ck_lengths_in(low - start, size);
        if (span.first == count || start + ck_multiple(size, span.first) >= low) span.first--;
    }
    if (high < end - size) span.last = ck_lengths_in(high - start, size);
    return span;
}

ck_shape *ck_open_terrain(clack_world *world, clack_shape shape, int type, clack_status *status) {
    ck_shape *s = ck_find_shape(world, shape);
    *status = ck_check_found(world, s);
    if (!*status && s->type != type) *status = CLACK_ERR_KIND;
    return *status ? NULL : s;
}

clack_status ck_clip_cells(int32_t first, int32_t length, int32_t count, ck_span *out) {
    if (length < 0) return CLACK_ERR_INVALID;
    *out = (ck_span){1, 0};
    if (first < 0) length += first, first = 0;
    if (first < count && length > 0)
        *out = (ck_span){first, length < count - first ? first + length - 1 : count - 1};
    return CLACK_OK;
}

void ck_disturb_terrain(clack_world *world, ck_shape *shape, clack_aabb box) {
    const ck_frame *frame = &ck_body_of(world, shape)->frame;
    const ck_bounds bounds =
        ck_bounds_at(frame->position, ck_rotate_box(box, frame->rotation), world->margin);
    ck_disturb(world, shape, &bounds);
}
