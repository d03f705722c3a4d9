/* Cutting a polygon along a line. */
#include "clack_cut.h"

clack_status ck_make_line(vec2 from, vec2 to, ck_line *out) {
    clack_status status = ck_check_vec(from, CLACK_MAX_POSITION);
    if (!status) status = ck_check_vec(to, CLACK_MAX_POSITION);
    if (status) return status;
    out->point = from;
    const vec2 run = ck_far_minus(to, from);
    if (!ck_vec_within(run, CLACK_MAX_POSITION)) return CLACK_ERR_RANGE;
    return ck_direction(run, &out->way) > 0 ? CLACK_OK : CLACK_ERR_INVALID;
}

real ck_left_of(vec2 from, vec2 to, vec2 point) {
    ck_dir way;
    ck_direction(ck_minus(to, from), &way);
    return ck_across(ck_minus(point, from), way);
}

bool ck_make_polygon(const clack_world *world, const vec2 *points, int count, clack_polygon *out) {
    return !clack_polygon_hull(points, count, out) &&
           !ck_check_geometry(&(clack_geometry){.type = CLACK_POLYGON, .polygon = out},
                              ck_smallest_size(world));
}

/* Adds the pieces on the side where `heights` are positive. Both sides find the same crossings. */
static bool add_side(const clack_world *world, const ck_hull *hull, const real *heights, real sign,
                     clack_cut *out) {
    vec2 points[CLACK_MAX_POLYGON_POINTS + 2];
    int count = 0;
    for (int i = 0; i < hull->count && count <= CLACK_MAX_POLYGON_POINTS; i++) {
        const int j = ck_next_corner(hull, i);
        const real a = heights[i], b = heights[j];
        if (sign > 0 ? a >= 0 : a <= 0) points[count++] = hull->points[i];
        if ((a < 0 && b > 0) || (a > 0 && b < 0))
            points[count++] =
                ck_plus(hull->points[i],
                        ck_vec_part(ck_minus(hull->points[j], hull->points[i]),
                                    ck_fraction(ck_abs(a), ck_saturating_add(ck_abs(a), ck_abs(b)))));
    }
    if (count <= CLACK_MAX_POLYGON_POINTS)
        return out->count < 3 && ck_make_polygon(world, points, count, &out->pieces[out->count++]);
    points[CLACK_MAX_POLYGON_POINTS + 1] = points[0];
    return out->count < 2 && ck_make_polygon(world, points, 5, &out->pieces[out->count++]) &&
           ck_make_polygon(world, points + 4, 6, &out->pieces[out->count++]);
}

void ck_cut_hull(const clack_world *world, const ck_hull *hull, const ck_line *line, clack_cut *out) {
    real heights[CLACK_MAX_POLYGON_POINTS], least = 0, most = 0;
    for (int i = 0; i < hull->count; i++) {
        heights[i] = ck_across(ck_far_minus(hull->points[i], line->point), line->way);
        if (ck_abs(heights[i]) < ck_half(world->margin)) heights[i] = 0;
        least = ck_min(least, heights[i]);
        most = ck_max(most, heights[i]);
    }
    out->count = 0;
    if (least < 0 && most > 0 && add_side(world, hull, heights, REAL(1), out)) {
        out->left = out->count;
        if (add_side(world, hull, heights, -REAL(1), out)) return;
    }
    out->count = 1;
    out->left = most >= -least;
}

clack_status clack_polygon_cut(const clack_world *world, const clack_polygon *polygon, clack_vec2 from,
                               clack_vec2 to, clack_cut *out) {
    const clack_geometry geometry = {.type = CLACK_POLYGON, .polygon = polygon};
    ck_line line;
    clack_status status =
        world && out ? ck_check_geometry(&geometry, ck_smallest_size(world)) : CLACK_ERR_INVALID;
    if (!status) status = ck_check_vec(from, 2 * CLACK_MAX_EXTENT);
    if (!status) status = ck_make_line(from, to, &line);
    if (status) return CK_REPORT(status);
    ck_form form;
    ck_hull hull;
    ck_pack_geometry(&geometry, &form);
    ck_load_hull(CLACK_POLYGON, &form, &ck_unmoved, &hull);
    ck_cut_hull(world, &hull, &line, out);
    if (out->count > 1) return CLACK_OK;
    out->pieces[0] = (clack_polygon){.count = (uint8_t)hull.count};
    for (int i = 0; i < hull.count; i++) {
        out->pieces[0].points[i] = hull.points[i];
        out->pieces[0].normals[i] = ck_dir_to_vec(hull.normals[i]);
    }
    return CLACK_OK;
}
