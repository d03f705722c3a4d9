/* A polygon for a hull that has too many corners. */
#include "clack_cut.h"

typedef struct {
    const vec2 *points;
    int32_t count;
} cloud;

/* The point that is furthest to the right of a line, and how far. */
static real furthest_right(const cloud *c, vec2 from, vec2 to, vec2 *found) {
    ck_dir way;
    real furthest = 0;
    ck_direction(ck_minus(to, from), &way);
    for (int32_t i = 0; i < c->count; i++) {
        const real distance = -ck_across(ck_minus(c->points[i], from), way);
        if (distance <= furthest) continue;
        furthest = distance;
        *found = c->points[i];
    }
    return furthest;
}

static vec2 furthest_from(const cloud *c, vec2 from) {
    vec2 best = from;
    for (int32_t i = 0; i < c->count; i++)
        if (ck_length(ck_minus(c->points[i], from)) > ck_length(ck_minus(best, from))) best = c->points[i];
    return best;
}

/* What rounding could make of a straight edge. */
static real allowance(vec2 from, vec2 to) { return ck_rough_length(ck_minus(to, from)) / 4096 + REAL(1e-4); }

/* Adds the corner that gains the most area. Returns whether there was one. */
static bool add_corner(const cloud *c, ck_hull *hull) {
    scale most = 0;
    int place = 0;
    vec2 best = {0, 0};
    for (int i = 0; i < hull->count; i++) {
        const vec2 from = hull->points[i], to = hull->points[ck_next_corner(hull, i)];
        vec2 found = from;
        const real distance = furthest_right(c, from, to, &found);
        const scale gain = ck_scale_mul(ck_scale(distance), ck_scale(ck_length(ck_minus(to, from))));
        if (distance <= allowance(from, to) || !ck_scale_less(most, gain)) continue;
        most = gain;
        place = i + 1;
        best = found;
    }
    for (int i = hull->count; i > place && place; i--) hull->points[i] = hull->points[i - 1];
    if (place) hull->points[place] = best, hull->count++;
    return place;
}

/* Adds what the true hull has outside an edge, as triangles. Each is cut off the edge's start: the corner is
 * found by closing in from the far end, which needs no stack. */
CK_NOINLINE static void add_outside(const cloud *c, vec2 from, vec2 to, ck_area *whole) {
    for (int32_t left = c->count; left--;) {
        vec2 corner = to, found = to;
        for (int32_t tries = c->count;
             tries-- && furthest_right(c, from, corner, &found) > allowance(from, corner);)
            corner = found;
        if (!ck_compare_points(corner, to)) return;
        ck_hull triangle = {.count = 3, .points = {from, corner, to}};
        ck_area part;
        ck_finish_hull(&triangle);
        ck_hull_area(&triangle, &part);
        ck_add_area(whole, &part);
        from = corner;
    }
}

static void reduce(const cloud *c, ck_hull *hull) {
    hull->count = 2;
    hull->radius = 0;
    hull->points[0] = furthest_from(c, c->points[0]);
    hull->points[1] = furthest_from(c, hull->points[0]);
    while (hull->count < CLACK_MAX_POLYGON_POINTS && add_corner(c, hull)) continue;
    if (hull->count < 3) return;
    ck_area inner, whole;
    ck_finish_hull(hull);
    ck_hull_area(hull, &inner);
    whole = inner;
    for (int i = 0; i < hull->count; i++)
        add_outside(c, hull->points[i], hull->points[ck_next_corner(hull, i)], &whole);
    const scale growth = ck_scale_sqrt(ck_scale_div(whole.area, inner.area));
    for (int i = 0; i < hull->count; i++)
        hull->points[i] =
            ck_far_plus(whole.center, ck_vec_times(ck_minus(hull->points[i], inner.center), growth));
}

clack_status clack_polygon_reduce(const clack_world *world, const clack_vec2 *points, int32_t count,
                                  clack_polygon *out) {
    clack_status status = world && points && count >= 3 ? CLACK_OK : CLACK_ERR_INVALID;
    for (int32_t i = 0; i < count && !status; i++) status = ck_check_vec(points[i], CLACK_MAX_EXTENT);
    if (status) return CK_REPORT(status);
    clack_polygon polygon;
    if (clack_polygon_hull(points, count, &polygon)) {
        ck_hull hull;
        reduce(&(cloud){points, count}, &hull);
        status = clack_polygon_hull(hull.points, hull.count, &polygon);
    }
    if (!status)
        status = ck_check_geometry(&(clack_geometry){.type = CLACK_POLYGON, .polygon = &polygon},
                                   ck_smallest_size(world));
    if (!status && out) *out = polygon;
    return CK_REPORT(status);
}
