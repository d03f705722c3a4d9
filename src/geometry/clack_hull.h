/* Convex geometry as the kernel holds it: packed in a form, and unpacked for use as a hull. */
#ifndef CLACK_HULL_H
#define CLACK_HULL_H

#include "../numbers/clack_vector.h"

typedef clack_form_ ck_form;

/* Every point within `radius` of a convex core: one point, two, or a polygon in the direction of
 * positive angles. Normal i is that of the edge from point i to the next. */
typedef struct ck_hull {
    int count;
    real radius;
    vec2 points[CLACK_MAX_POLYGON_POINTS];
    ck_dir normals[CLACK_MAX_POLYGON_POINTS];
} ck_hull;

CK_INLINE int ck_next_corner(const ck_hull *hull, int i) { return i + 1 < hull->count ? i + 1 : 0; }

/* CLACK_ERR_INVALID for a value that is not finite, CLACK_ERR_RANGE for one beyond +-limit. */
clack_status ck_check_real(real x, real limit);
clack_status ck_check_vec(vec2 v, real limit);

/* The same, and CLACK_ERR_INVALID for a negative one. */
clack_status ck_check_size(real x, real limit);

clack_status ck_check_pose(vec2 position, real angle);

/* Whether geometry is well formed and in range, with no radius, half extent or length under `smallest`. */
clack_status ck_check_geometry(const clack_geometry *geometry, real smallest);

/* The same for a circle or box that is centred and not turned, which links less. */
clack_status ck_check_plain(const clack_geometry *geometry, real smallest);

/* For geometry that has passed that check. Its type is kept beside the form. */
void ck_pack_geometry(const clack_geometry *geometry, ck_form *form);

extern const ck_frame ck_unmoved;

/* Unpacks a form into the space that `frame` is in. */
void ck_load_hull(int type, const ck_form *form, const ck_frame *frame, ck_hull *hull);

/* Fills in the normals of a hull that has its points, in either winding. */
void ck_finish_hull(ck_hull *hull);

/* Whether a box is centred on its body's origin, and not turned. */
CK_INLINE bool ck_is_plain_box(const ck_form *box) {
    const ck_word *center = (const ck_word *)&box->box.center;
    return !(center[0] | center[1] | box->box.turn);
}

CK_INLINE vec2 ck_turned_half(vec2 half, ck_dir rotation) {
    const unit c = ck_abs(rotation.x), s = ck_abs(rotation.y);
    return (vec2){ck_dot_units(half.x, c, half.y, s), ck_dot_units(half.x, s, half.y, c)};
}

/* The box round a form that is turned about its own origin. */
clack_aabb ck_form_box(int type, const ck_form *form, ck_dir rotation);
clack_aabb ck_hull_box(const ck_hull *hull);

/* The box round a box that is turned about the origin. */
clack_aabb ck_rotate_box(clack_aabb box, ck_dir rotation);

/* The corner that is furthest in a direction; of equals, the first. */
static inline int ck_furthest_corner(const ck_hull *hull, ck_dir direction) {
    int best = 0;
    for (int i = 1; i < hull->count; i++)
        if (ck_along(ck_minus(hull->points[i], hull->points[best]), direction) > 0) best = i;
    return best;
}

/* A point well inside a hull. */
vec2 ck_hull_middle(const ck_hull *hull);

/* How far the hull's core reaches from a point. */
real ck_hull_reach(const ck_hull *hull, vec2 from);

typedef struct ck_area {
    scale area;
    scale spread; /* the mean squared distance from the centre */
    vec2 center;
    real thickness; /* from the centre to the nearest surface */
} ck_area;

void ck_hull_area(const ck_hull *hull, ck_area *out);

/* Merges a weighted part into a whole, where `area` is any measure of weight. */
void ck_add_area(ck_area *whole, const ck_area *part);

#endif
