/* GJK, on the differences of b's corners and a's. The origin is outside them, so the simplex is never more
 * than an edge. Lengths are projections on unit directions, since their squares would overflow. */
#include "clack_distance.h"

typedef struct {
    uint8_t a, b;
} corners;

typedef struct {
    corners ends[2];
    ck_nearest cores;
} simplex;

/* The point of an edge that is nearest to the origin. The edge's ends may be the same. */
static void measure(const ck_hull *a, const ck_hull *b, corners from, corners to, simplex *out) {
    const vec2 start = ck_minus(b->points[from.b], a->points[from.a]);
    const vec2 end = ck_minus(b->points[to.b], a->points[to.a]);
    ck_dir direction;
    ck_direction(ck_minus(end, start), &direction);
    const real before = -ck_along(start, direction), beyond = ck_along(end, direction);
    if (before <= 0 || beyond <= 0) {
        out->ends[0] = out->ends[1] = before <= 0 ? from : to;
        out->cores.distance = ck_direction(before <= 0 ? start : end, &out->cores.normal);
        out->cores.on_a = a->points[out->ends[0].a];
        return;
    }
    const real side = ck_across(before < beyond ? start : end, direction);
    const vec2 edge_a = ck_minus(a->points[to.a], a->points[from.a]);
    out->ends[0] = from;
    out->ends[1] = to;
    out->cores.distance = ck_abs(side);
    out->cores.normal = ck_tangent(side < 0 ? ck_opposite(direction) : direction);
    out->cores.on_a = ck_plus(a->points[from.a], ck_vec_part(edge_a, ck_fraction(before, before + beyond)));
    /* Against one corner of b, this holds however long the edge is. */
    if (from.b == to.b)
        out->cores.on_a = ck_minus(b->points[to.b], ck_stretch(out->cores.normal, out->cores.distance));
}

/* It ends because each round must come closer, and there are only so many edges. */
void ck_hull_distance(const ck_hull *a, const ck_hull *b, ck_nearest *out) {
    simplex best, trial;
    measure(a, b, (corners){0, 0}, (corners){0, 0}, &best);
    for (bool closer = true; closer;) {
        const corners ends[2] = {best.ends[0], best.ends[1]};
        const corners next = {(uint8_t)ck_furthest_corner(a, best.cores.normal),
                              (uint8_t)ck_furthest_corner(b, ck_opposite(best.cores.normal))};
        closer = false;
        for (int i = 0; i < 2; i++) {
            measure(a, b, ends[i], next, &trial);
            if (trial.cores.distance >= best.cores.distance) continue;
            best = trial;
            closer = true;
        }
    }
    out->distance = best.cores.distance - a->radius - b->radius;
    out->normal = best.cores.normal;
    out->on_a = ck_plus(best.cores.on_a, ck_stretch(out->normal, a->radius));
}
