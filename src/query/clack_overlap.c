/* What overlaps a point, a box or placed geometry. */
#include "clack_search.h"

/* A shape's children are found in ascending order, so it is enough to sort by shape. */
static void insert(const ck_search *search, clack_overlap *overlaps, int32_t count, int32_t capacity) {
    const clack_world *world = search->probe->world;
    const uint16_t index = ck_shape_index(world, search->shape);
    int32_t place = count < capacity ? count : capacity;
    for (; place && index < (uint16_t)overlaps[place - 1].shape.id; place--)
        if (place < capacity) overlaps[place] = overlaps[place - 1];
    if (place < capacity)
        overlaps[place] =
            (clack_overlap){ck_shape_handle(world, index), ck_body_handle(world, search->shape->body),
                            search->traits.tag, ck_cell_of(search->walk.child)};
}

static int32_t collect(const ck_probe *probe, clack_overlap *overlaps, int32_t capacity) {
    ck_search search;
    const ck_shape *last_shape = NULL;
    uint32_t last_cell = 0;
    int32_t count = 0;
    ck_start_search(&search, probe, 0);
    while (ck_search_next(&search)) {
        if (count && search.shape == last_shape && ck_cell_of(search.walk.child) == last_cell) continue;
        ck_manifold manifold;
        ck_collide_hulls(&search.child, &search.own, 0, &manifold);
        if (manifold.separation > 0) continue;
        last_shape = search.shape;
        last_cell = ck_cell_of(search.walk.child);
        insert(&search, overlaps, count++, capacity);
    }
    return count;
}

int32_t clack_overlap_point(const clack_world *world, clack_vec2 point, const clack_query *query,
                            clack_overlap *overlaps, int32_t capacity) {
    clack_status status = ck_check_query(world, query, point);
    if (!status) status = ck_check_array(overlaps, capacity);
    if (CK_REFUSED(status)) return 0;
    return collect(&(ck_probe){world, query, &ck_point_form, CLACK_CIRCLE, {point, CK_NO_ROTATION}}, overlaps,
                   capacity);
}

int32_t clack_overlap_box(const clack_world *world, clack_aabb box, const clack_query *query,
                          clack_overlap *overlaps, int32_t capacity) {
    clack_status status = ck_check_query(world, query, box.min);
    if (!status) status = ck_check_box(&box);
    if (!status) status = ck_check_array(overlaps, capacity);
    if (!status) status = ck_check_vec(ck_far_minus(box.max, box.min), 2 * CLACK_MAX_EXTENT);
    if (CK_REFUSED(status)) return 0;
    const vec2 half = ck_midpoint(box.max, ck_negative(box.min));
    const ck_form form = {.box = {.half = half}};
    return collect(&(ck_probe){world, query, &form, CLACK_BOX, {ck_plus(box.min, half), CK_NO_ROTATION}},
                   overlaps, capacity);
}

int32_t clack_overlap_shape(const clack_world *world, const clack_geometry *geometry, clack_pose pose,
                            const clack_query *query, clack_overlap *overlaps, int32_t capacity) {
    ck_form form;
    ck_probe probe = {.world = world, .query = query};
    clack_status status = ck_place_probe(&probe, geometry, &pose, &form);
    if (!status) status = ck_check_array(overlaps, capacity);
    return CK_REFUSED(status) ? 0 : collect(&probe, overlaps, capacity);
}
