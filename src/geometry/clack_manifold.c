/* Any two hulls, by separating axes and edge clipping. */
#include "clack_points.h"

void ck_flip_manifold(ck_manifold *m) {
    m->normal = ck_opposite(m->normal);
    if (!m->count) return;
    const int last = m->count - 1;
    const real along = m->along[0], gap = m->gap[0];
    m->depth = -m->depth;
    m->along[0] = -m->along[last];
    m->gap[0] = m->gap[last];
    m->along[last] = -along;
    m->gap[last] = gap;
}

/* The face of a that b is furthest out of, or the first that it is more than `enough` out of. */
static int furthest_face(const ck_hull *a, const ck_hull *b, real enough, real *separation) {
    /* It starts with the face that looks most toward b, which then rules out most others at one corner. */
    const vec2 *const first = b->points, *const end = first + b->count, *deepest = first;
    const vec2 toward = ck_midpoint(ck_minus(first[0], a->points[0]),
                                    ck_minus(first[b->count >> 1], a->points[a->count >> 1]));
    int best = 0;
    real furthest = ck_along(toward, a->normals[0]);
    for (int i = 1; i < a->count; i++) {
        const real facing = ck_along(toward, a->normals[i]);
        if (facing <= furthest) continue;
        furthest = facing;
        best = i;
    }
    furthest = -CLACK_REAL_MAX;
    for (int i = best, left = a->count; left--; i = ck_next_corner(a, i)) {
        const ck_dir normal = a->normals[i];
        const real face = ck_along(a->points[i], normal);
        real nearest = ck_along(*deepest, normal);
        if (nearest - face <= furthest) continue;
        for (const vec2 *point = first; point != end; point++) {
            const real distance = ck_along(*point, normal);
            if (distance >= nearest) continue;
            nearest = distance;
            deepest = point;
        }
        if (nearest - face <= furthest) continue;
        furthest = nearest - face;
        best = i;
        if (furthest > enough) break;
    }
    *separation = furthest;
    return best;
}

static int facing_edge(const ck_hull *hull, ck_dir normal) {
    int best = 0;
    unit least = UNIT(2);
    for (int i = 0; i < hull->count; i++) {
        const unit facing = ck_cosine(hull->normals[i], normal);
        if (facing < least) {
            least = facing;
            best = i;
        }
    }
    return best;
}

/* Where rounded hulls meet corner to corner, the normal is no face's. */
static bool collide_corners(const ck_hull *a, int face, const ck_hull *b, int edge, real margin,
                            ck_manifold *out) {
    const int ends_a[2] = {face, ck_next_corner(a, face)}, ends_b[2] = {edge, ck_next_corner(b, edge)};
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            const vec2 apart = ck_minus(b->points[ends_b[j]], a->points[ends_a[i]]);
            const real past_a = ck_across(apart, a->normals[face]);
            const real past_b = -ck_across(apart, b->normals[edge]);
            if ((i ? past_a <= 0 : past_a >= 0) || (j ? past_b < 0 : past_b > 0)) continue;
            ck_collide_discs(a->points[ends_a[i]], a->radius, b->points[ends_b[j]], b->radius, margin, out);
            return true;
        }
    return false;
}

static void clip_edge(const ck_hull *a, int face, const ck_hull *b, int edge, real margin, ck_manifold *out) {
    const ck_dir normal = a->normals[face];
    const vec2 start = ck_unrotate(normal, a->points[face]);
    vec2 from = ck_unrotate(normal, b->points[ck_next_corner(b, edge)]);
    vec2 to = b->count > 1 ? ck_unrotate(normal, b->points[edge]) : from;
    from.x -= b->radius;
    to.x -= b->radius;
    out->normal = normal;
    out->separation = ck_min(from.x, to.x) - start.x - a->radius;
    const real end = ck_across(a->points[ck_next_corner(a, face)], normal);
    ck_clip(from.y <= to.y ? from : to, from.y <= to.y ? to : from, start.x + a->radius, start.y, end, margin,
            out);
    if (b->count == 1 && out->count) out->count = 1;
}

void ck_collide_face(const ck_hull *a, int face, const ck_hull *b, real margin, ck_manifold *out) {
    clip_edge(a, face, b, b->count > 1 ? facing_edge(b, a->normals[face]) : 0, margin, out);
}

/* b has one point. */
static void collide_with_disc(const ck_hull *a, const ck_hull *b, real margin, ck_manifold *out) {
    const vec2 center = b->points[0];
    const real radii = a->radius + b->radius;
    int nearest = 0; /* the face, and then the corner */
    if (a->count > 1) {
        real core = ck_along(ck_minus(center, a->points[0]), a->normals[0]);
        for (int i = 1; i < a->count; i++) {
            const real height = ck_along(ck_minus(center, a->points[i]), a->normals[i]);
            if (height <= core) continue;
            core = height;
            nearest = i;
        }
        const ck_dir normal = out->normal = a->normals[nearest];
        const bool outside = core > -REAL(1e-4) && core - radii <= margin;
        if (!outside || ck_across(ck_minus(center, a->points[nearest]), normal) >= 0) {
            nearest = ck_next_corner(a, nearest);
            if (!outside || ck_across(ck_minus(center, a->points[nearest]), normal) <= 0) {
                ck_touch_disc(center, b->radius, core - radii, margin, out);
                return;
            }
        }
    }
    ck_collide_discs(a->points[nearest], a->radius, center, b->radius, margin, out);
}

CK_NOINLINE static void collide_edges(const ck_hull *a, const ck_hull *b, real margin, ck_manifold *out) {
    const real radii = a->radius + b->radius, enough = margin + radii;
    real core = -CLACK_REAL_MAX, core_b = -CLACK_REAL_MAX;
    int face = furthest_face(a, b, enough, &core);
    const int face_b = core <= enough ? furthest_face(b, a, enough, &core_b) : 0;
    const bool flip = core_b > core + REAL(1e-4); /* ties go to a, so that rounding does not switch faces */
    if (flip) {
        const ck_hull *other = a;
        a = b;
        b = other;
        face = face_b;
        core = core_b;
    }
    if (core > enough) {
        out->count = 0;
        out->normal = a->normals[face];
        out->separation = core - radii;
    } else {
        const int edge = facing_edge(b, a->normals[face]);
        /* Nor is it for two segments in one line. */
        const bool rounded = (radii > 0 || a->count + b->count == 4) && core > -REAL(1e-4);
        if (!rounded || !collide_corners(a, face, b, edge, margin, out))
            clip_edge(a, face, b, edge, margin, out);
    }
    if (flip) ck_flip_manifold(out);
}

void ck_collide_hulls(const ck_hull *a, const ck_hull *b, real margin, ck_manifold *out) {
    if (b->count == 1) {
        collide_with_disc(a, b, margin, out);
    } else if (a->count == 1) {
        collide_with_disc(b, a, margin, out);
        ck_flip_manifold(out);
    } else {
        collide_edges(a, b, margin, out);
    }
}

/* In a's orientation, so that only b is turned. */
void ck_collide_as_hulls(int type_a, const ck_form *a, const ck_frame *frame_a, int type_b, const ck_form *b,
                         const ck_frame *frame_b, real margin, ck_manifold *out) {
    const ck_dir rotation = frame_a->rotation;
    ck_hull hull_a, hull_b;
    out->origin_a = ck_minus(frame_a->position, frame_b->position);
    ck_frame frame = {ck_unrotate(rotation, out->origin_a), CK_NO_ROTATION};
    ck_load_hull(type_a, a, &frame, &hull_a);
    frame = (ck_frame){{0, 0}, ck_unrotate_dir(rotation, frame_b->rotation)};
    ck_load_hull(type_b, b, &frame, &hull_b);
    ck_collide_hulls(&hull_a, &hull_b, margin, out);
    out->normal = ck_rotate_dir(rotation, out->normal);
}
