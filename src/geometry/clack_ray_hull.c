#include "clack_ray_hull.h"

#define NOWHERE CLACK_REAL_MAX

/* `side` is how far the corner is to one side of the line. */
static void cross_corner(const ck_hull *hull, int i, real side, ck_dir direction, ck_crossing *best) {
    const real along = ck_along(hull->points[i], direction);
    if (along - hull->radius >= best->distance) return;
    const scale square = ck_scale_mul(ck_scale(hull->radius - side), ck_scale(hull->radius + side));
    const real half_chord = ck_times(REAL(1), ck_scale_sqrt(square));
    if (along - half_chord >= best->distance) return;
    best->distance = along - half_chord;
    ck_direction((vec2){-half_chord, -side}, &best->normal);
    best->normal = ck_rotate_dir(direction, best->normal);
}

static void cross_edge(const ck_hull *hull, int i, ck_dir direction, ck_crossing *out) {
    const ck_dir normal = hull->normals[i];
    const unit facing = ck_cosine(normal, direction);
    const real height = ck_along(hull->points[i], normal) + hull->radius;
    if (facing == -UNIT(1)) { /* head on */
        *out = (ck_crossing){-height, normal};
        return;
    }
    const real distance = ck_times(-height, ck_scale_div(SCALE(1), ck_scale_of_unit(facing)));
    /* A grazing line meets the edge's own line at an uncertain place, but it does cross the edge. */
    const real lift = ck_by_unit(hull->radius, facing);
    const real a = ck_along(hull->points[i], direction) + lift;
    const real b = ck_along(hull->points[ck_next_corner(hull, i)], direction) + lift;
    *out = (ck_crossing){ck_clamp(distance, ck_min(a, b), ck_max(a, b)), normal};
}

/* Where the whole line through the origin enters. Edges are chosen by the sides that their ends are on,
 * which neighbouring hulls agree about. */
static void enter(const ck_hull *hull, ck_dir direction, ck_crossing *best) {
    best->distance = NOWHERE;
    real next_side = ck_across(hull->points[0], direction);
    for (int i = hull->count - 1; i >= 0; i--) {
        const real side = ck_across(hull->points[i], direction);
        if (side > next_side) {
            const real shift =
                hull->radius > 0
                    ? ck_by_unit(hull->radius, ck_cosine(hull->normals[i], ck_tangent(direction)))
                    : 0;
            if (side + shift >= 0 && next_side + shift <= 0) {
                cross_edge(hull, i, direction, best);
                return;
            }
        }
        if (hull->radius > 0 && ck_abs(side) <= hull->radius) cross_corner(hull, i, side, direction, best);
        next_side = side;
    }
}

bool ck_ray_hull(const ck_hull *hull, ck_dir direction, real behind, ck_crossing *out) {
    enter(hull, direction, out);
    if (out->distance == NOWHERE) return false;
    out->distance = ck_saturating_add(out->distance, behind);
    if (out->distance > CK_ROUNDING) return true;
    if (hull->count == 2 && hull->radius == 0) return out->distance >= 0;
    enter(hull, ck_opposite(direction), out);
    const bool inside = out->distance <= behind + CK_ROUNDING;
    *out = (ck_crossing){0, {0, 0}};
    return inside;
}
