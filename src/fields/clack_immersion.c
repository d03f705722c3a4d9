/* How much of a shape is in a field. The shape becomes a polygon about its own middle, in parts of its reach,
 * so that products of its coordinates fit any format. */
#include "clack_field.h"

/* Round parts take a corner for each 1/16 of a turn. Each cut may add one. */
enum { TURN_BITS = 4, MOST_CORNERS = (1 << TURN_BITS) + 2 * CLACK_MAX_POLYGON_POINTS };

/* The radius at which such a polygon has the area of its circle. */
#define EQUAL_AREA SCALE(1.0130418L)

typedef struct {
    int count;
    vec2 points[MOST_CORNERS];
} polygon;

void ck_load_about(const clack_world *world, const ck_shape *shape, vec2 about, ck_hull *hull) {
    const ck_frame *frame = &ck_body_of(world, shape)->frame;
    ck_load_hull(shape->type, &shape->form,
                 &(ck_frame){ck_far_minus(frame->position, about), frame->rotation}, hull);
}

static void flatten(const ck_hull *hull, vec2 middle, scale shrink, polygon *out) {
    const real radius = ck_times(hull->radius, EQUAL_AREA);
    out->count = 0;
    for (int i = 0; i < hull->count && radius == 0; i++)
        out->points[out->count++] = ck_vec_times(ck_minus(hull->points[i], middle), shrink);
    for (uint32_t k = 0; k < 1U << TURN_BITS && radius > 0; k++) {
        /* From a capsule's own axis, so that its sides are straight. A circle's would ripple as it turned. */
        const ck_dir turn = ck_rotation((2 * k + 1) << (31 - TURN_BITS));
        const ck_dir way = hull->count > 1 ? ck_rotate_dir(hull->normals[0], turn) : turn;
        const int corner = ck_furthest_corner(hull, way);
        out->points[out->count++] =
            ck_vec_times(ck_plus(ck_minus(hull->points[corner], middle), ck_stretch(way, radius)), shrink);
    }
}

/* Keeps what is no further than `level` along a normal. */
static void clip(polygon *p, ck_dir normal, real level) {
    vec2 before = p->points[p->count - 1];
    const int count = p->count;
    /* The corners are moved up, so that the two crossings never overwrite one that is still to be read. */
    if (count + 2 > MOST_CORNERS) return;
    for (int i = count; i--;) p->points[i + 2] = p->points[i];
    p->count = 0;
    for (int i = 0; i < count; i++) {
        const vec2 point = p->points[i + 2];
        const real was = ck_along(before, normal) - level, is = ck_along(point, normal) - level;
        if ((was > 0) != (is > 0) && p->count <= i + 1)
            p->points[p->count++] = ck_plus(
                before, ck_vec_part(ck_minus(point, before), ck_fraction(ck_abs(was), ck_abs(was - is))));
        if (is <= 0) p->points[p->count++] = point;
        before = point;
    }
}

/* A round field is taken to be flat across the shape. */
CK_NOINLINE static void clip_to_field(const clack_world *world, const ck_shape *field, vec2 middle,
                                      scale shrink, polygon *p) {
    ck_hull area;
    ck_load_about(world, field, middle, &area);
    if (area.count == 1) ck_direction(ck_negative(area.points[0]), &area.normals[0]);
    for (int i = 0; i < area.count && p->count; i++) {
        const real level = ck_times(ck_along(area.points[i], area.normals[i]) + area.radius, shrink);
        if (level < -REAL(1))
            p->count = 0;
        else if (level < REAL(1))
            clip(p, area.normals[i], level);
    }
}

CK_INLINE real product(real a, real b) { return ck_by_unit(a, ck_real_to_unit(b)); }
CK_INLINE real dot(vec2 a, vec2 b) { return product(a.x, b.x) + product(a.y, b.y); }

static real ratio(real a, real b) { return ck_times(a, ck_scale_div(SCALE(1), ck_scale(b))); }

/* As triangles from the first corner. Their sides are halved, to stay within 1. */
static void measure(const polygon *p, scale reach, ck_area *out) {
    *out = (ck_area){0, 0, {0, 0}, 0};
    if (p->count < 3) return;
    real area = 0, square = 0;
    vec2 moment = {0, 0};
    for (int i = 2; i < p->count; i++) {
        const vec2 a = ck_midpoint(p->points[i - 1], ck_negative(p->points[0])),
                   b = ck_midpoint(p->points[i], ck_negative(p->points[0]));
        const real part = ck_max(product(a.x, b.y) - product(a.y, b.x), 0);
        area += part;
        moment = ck_plus(moment, (vec2){product(a.x + b.x, part), product(a.y + b.y, part)});
        square += product(dot(a, a) + dot(a, b) + dot(b, b), part);
    }
    if (area <= REAL(1e-4)) return;
    const vec2 center = {ck_hold(ratio(moment.x, area) / 3, REAL(1)),
                         ck_hold(ratio(moment.y, area) / 3, REAL(1))};
    const scale squared = ck_scale_mul(reach, reach);
    out->area = ck_scale_shift(ck_scale_mul(ck_scale(area), squared), 1);
    out->spread = ck_scale_shift(
        ck_scale_mul(ck_scale(ck_max(ratio(square, area) / 6 - dot(center, center), 0)), squared), 2);
    out->center = ck_vec_times(ck_plus(p->points[0], ck_plus(center, center)), reach);
}

/* Returns its reach. */
CK_NOINLINE static scale load_polygon(const clack_world *world, const ck_shape *shape, vec2 about,
                                      vec2 *middle, polygon *p) {
    ck_hull hull;
    ck_load_about(world, shape, about, &hull);
    *middle = ck_hull_middle(&hull);
    const scale reach = ck_scale_mul(ck_scale(ck_hull_reach(&hull, *middle) + hull.radius), SCALE(1.02L));
    flatten(&hull, *middle, ck_scale_div(SCALE(1), reach), p);
    return reach;
}

void ck_find_immersed(const clack_world *world, const ck_shape *shape, const ck_shape *field, vec2 about,
                      ck_area *out) {
    polygon p;
    vec2 middle;
    const scale reach = load_polygon(world, shape, about, &middle, &p);
    clip_to_field(world, field, ck_far_plus(about, middle), ck_scale_div(SCALE(1), reach), &p);
    measure(&p, reach, out);
    out->center = ck_plus(out->center, middle);
}
