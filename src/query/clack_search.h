/* What all queries share: their checks, their filter, and a walk over the children that are near a form. */
#ifndef CLACK_SEARCH_H
#define CLACK_SEARCH_H

#include "../state/clack_seams.h"

/* Reports a status, and is true unless it is CLACK_OK. */
#define CK_REFUSED(status) ((status) && (CK_REPORT(status), true))

/* Checks a world, a query that may be NULL, and a point. */
clack_status ck_check_query(const clack_world *world, const clack_query *query, vec2 point);

clack_status ck_check_box(const clack_aabb *box);

CK_INLINE clack_status ck_check_array(const void *array, int32_t capacity) {
    return capacity < 0 || (capacity && !array) ? CLACK_ERR_INVALID : CLACK_OK;
}

CK_INLINE bool ck_query_finds_shape(const clack_query *query, const ck_shape *shape) {
    if (!query) return true;
    if (query->skip.id && (uint16_t)query->skip.id == shape->body) return false;
    return ck_filters_agree(&query->filter, &shape->filter);
}

CK_INLINE bool ck_query_finds_flags(const clack_query *query, unsigned child_flags) {
    const uint32_t flags = query ? query->flags : 0;
    if ((child_flags & CLACK_SHAPE_SENSOR) && !(flags & CLACK_QUERY_SENSORS)) return false;
    return !((child_flags & CLACK_SHAPE_ONE_WAY) && (flags & CLACK_QUERY_SKIP_ONE_WAY));
}

/* The order that breaks ties. */
CK_INLINE bool ck_child_precedes(const ck_shape *a, uint32_t child_a, const ck_shape *b, uint32_t child_b) {
    return a != b ? a < b : child_a < child_b;
}

/* Fills in what a hit says of a child, and zeroes the rest. */
void ck_name_hit(const clack_world *world, const ck_shape *shape, uint32_t child, clack_hit *hit);

/* A form placed in a world, and what it may find there. */
typedef struct ck_probe {
    const clack_world *world;
    const clack_query *query; /* may be NULL */
    const ck_form *form;
    int type;
    ck_frame frame;
} ck_probe;

/* As a CLACK_CIRCLE, a point at the origin. */
extern const ck_form ck_point_form;

/* Makes a probe of a caller's geometry, packed into `form`, if it and all the rest are good. */
clack_status ck_place_probe(ck_probe *probe, const clack_geometry *geometry, const clack_pose *pose,
                            ck_form *form);

typedef struct ck_search {
    const ck_probe *probe;
    ck_bounds bounds;
    uint32_t cursor;
    /* What was found. The hulls are in its body's orientation, measured from the probe's position, which
     * is `origin` in that body's space. */
    const ck_shape *shape;
    ck_child_walk walk;
    ck_traits traits;
    vec2 origin;
    ck_hull child, own;
} ck_search;

void ck_start_search(ck_search *search, const ck_probe *probe, real margin);

/* Finds the next child that passes the filter and may be within the margin. A shape's children come together,
 * in ascending order. */
bool ck_search_next(ck_search *search);

CK_INLINE ck_dir ck_found_rotation(const ck_search *search) {
    return ck_body_of(search->probe->world, search->shape)->frame.rotation;
}

/* From the space of the hulls to the world's. */
vec2 ck_found_point(const ck_search *search, vec2 point);

#endif
