/* Carving and filling bitmaps. */
#include "clack_bitmap.h"

/* A pixel counts toward corners a cell away, and they shape the cells beyond. */
static void disturb_pixels(clack_world *world, ck_shape *shape, ck_span across, ck_span down) {
    const clack_bitmap *bitmap = shape->form.terrain.data;
    const real reach = ck_multiple(bitmap->pixel_size, 2 * CK_CELL_PIXELS);
    if (across.first > across.last || down.first > down.last) return;
    ck_disturb_terrain(
        world, shape,
        (clack_aabb){ck_minus(ck_pixel_corner(bitmap, across.first, down.first), (vec2){reach, reach}),
                     ck_plus(ck_pixel_corner(bitmap, across.last + 1, down.last + 1), (vec2){reach, reach})});
}

clack_status clack_bitmap_changed(clack_world *world, clack_shape bitmap, int32_t x, int32_t y, int32_t width,
                                  int32_t height) {
    clack_status status;
    ck_span across, down;
    ck_shape *shape = ck_open_terrain(world, bitmap, CLACK_BITMAP, &status);
    if (!shape) return CK_REPORT(status);
    const clack_bitmap *data = shape->form.terrain.data;
    status = ck_clip_cells(x, width, data->width, &across);
    if (!status) status = ck_clip_cells(y, height, data->height, &down);
    if (!status) disturb_pixels(world, shape, across, down);
    return CK_REPORT(status);
}

/* The pixels of a row or column whose centres are from `low` to `high`. */
static ck_span centers_between(const clack_bitmap *bitmap, real start, int32_t count, real low, real high) {
    const real size = bitmap->pixel_size, half = ck_half(size);
    ck_span span = ck_cells_between(start, size, count, low, high);
    if (start + ck_multiple(size, span.first) + half < low) span.first++;
    if (start + ck_multiple(size, span.last) + half > high) span.last--;
    return span;
}

/* Returns whether any changed. */
static bool paint_run(uint8_t *bits, ck_span run, bool solid) {
    unsigned changed = 0;
    for (int32_t x = run.first; x <= run.last; x = (x | 7) + 1) {
        const int32_t spare = (x | 7) - run.last;
        const unsigned mask = 0xFFU >> (x & 7) & 0xFFU << (spare > 0 ? spare : 0), was = bits[x >> 3];
        bits[x >> 3] = (uint8_t)(solid ? was | mask : was & ~mask);
        changed |= was ^ bits[x >> 3];
    }
    return changed;
}

/* Each row crosses the convex hull in one run, whose ends a ray finds from each side. The hull is about
 * `center`, in the body's space. */
static bool paint_hull(const clack_bitmap *bitmap, ck_hull *hull, vec2 center, ck_span down, bool solid) {
    const real far = ck_hull_reach(hull, (vec2){0, 0}) + hull->radius + bitmap->pixel_size;
    bool changed = false;
    for (int32_t y = down.first; y <= down.last; y++) {
        const real level = ck_pixel_corner(bitmap, 0, y).y + ck_half(bitmap->pixel_size);
        for (int i = 0; i < hull->count; i++) hull->points[i].y += center.y - level;
        center.y = level;
        ck_crossing left, right;
        if (!ck_ray_hull(hull, CK_NO_ROTATION, far, &left) ||
            !ck_ray_hull(hull, ck_opposite(CK_NO_ROTATION), far, &right))
            continue;
        const ck_span run = centers_between(bitmap, bitmap->origin.x, bitmap->width,
                                            ck_saturating_add(center.x, left.distance - far),
                                            ck_saturating_add(center.x, far - right.distance));
        changed |= paint_run(ck_bitmap_row(bitmap, y), run, solid);
    }
    return changed;
}

static clack_status paint(clack_world *world, clack_shape handle, const clack_geometry *geometry,
                          clack_pose pose, bool solid) {
    clack_status status;
    ck_shape *shape = ck_open_terrain(world, handle, CLACK_BITMAP, &status);
    if (shape) status = ck_check_pose(pose.position, pose.angle);
    if (shape && !status) status = ck_check_geometry(geometry, 0);
    if (!shape || status) return status;
    const clack_bitmap *bitmap = shape->form.terrain.data;
    const ck_body *body = ck_body_of(world, shape);
    if (!ck_fits_into_frame(&body->frame, pose.position)) return CLACK_OK; /* it is nowhere near */
    ck_form form;
    ck_hull hull;
    ck_pack_geometry(geometry, &form);
    ck_load_hull(geometry->type, &form, &(ck_frame){{0, 0}, ck_rotation(ck_turn(pose.angle) - body->turn)},
                 &hull);
    const vec2 center = ck_into_frame(&body->frame, pose.position);
    const clack_aabb box = ck_hull_box(&hull);
    const vec2 low = ck_far_plus(center, box.min), high = ck_far_plus(center, box.max);
    const ck_span down = centers_between(bitmap, bitmap->origin.y, bitmap->height, low.y, high.y);
    if (paint_hull(bitmap, &hull, center, down, solid))
        disturb_pixels(world, shape, centers_between(bitmap, bitmap->origin.x, bitmap->width, low.x, high.x),
                       down);
    return CLACK_OK;
}

clack_status clack_bitmap_carve(clack_world *world, clack_shape bitmap, const clack_geometry *geometry,
                                clack_pose pose) {
    return CK_REPORT(paint(world, bitmap, geometry, pose, false));
}

clack_status clack_bitmap_fill(clack_world *world, clack_shape bitmap, const clack_geometry *geometry,
                               clack_pose pose) {
    return CK_REPORT(paint(world, bitmap, geometry, pose, true));
}
