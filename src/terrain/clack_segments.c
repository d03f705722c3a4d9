/* The segments of chains and height fields, and the seams between them. */
#include "clack_terrain.h"

void ck_load_segment(vec2 from, vec2 to, vec2 origin, ck_hull *hull) {
    hull->count = 2;
    hull->radius = 0;
    hull->points[0] = ck_minus(from, origin);
    hull->points[1] = ck_minus(to, origin);
    ck_direction((vec2){to.y - from.y, from.x - to.x}, &hull->normals[0]);
    hull->normals[1] = ck_opposite(hull->normals[0]);
}

/* A normal that is not the face's belongs to the end that it leans toward. It is true if the line turns away
 * far enough there. */
static bool turns_away(const ck_segment_ends *ends, const ck_hull *hull, vec2 onward, ck_dir normal) {
    return ck_along(onward, normal) <= 0 && (ends->two_sided || ck_along(onward, hull->normals[0]) < 0);
}

void ck_remove_segment_ghosts(ck_seam *seam, const ck_segment_ends *ends, real margin,
                              ck_manifold *manifold) {
    const clack_world *world = seam->world;
    const ck_hull *hull = seam->hull, *other = seam->other;
    const real height = ck_along(ck_minus(ck_hull_middle(other), hull->points[0]), hull->normals[0]);
    const real hair = ck_hair(world), separation = manifold->separation;
    int face = height < -hair;
    if (face && !ends->two_sided) {
        manifold->count = 0;
        return;
    }
    if (ends->two_sided && ck_within(height, hair)) face = ck_cosine(manifold->normal, hull->normals[0]) < 0;
    if (ck_same_dir(manifold->normal, hull->normals[face])) return;
    const unit lean = ck_cosine(manifold->normal, ck_tangent(hull->normals[0]));
    if (lean != 0 && ck_is_zero(ends->onward[lean > 0])) {
        /* The line stops here, but another shape may carry it on. */
        if (!ck_is_bare_point(other)) ck_close_seam(seam, margin, manifold);
        return;
    }
    if (lean != 0 && turns_away(ends, hull, ends->onward[lean > 0], manifold->normal)) return;

    ck_collide_face(hull, face, other, margin, manifold);
    if (ck_just_misses(world, manifold, separation, margin)) {
        const int end = ck_nearer_end(hull, face, other);
        if (ck_is_bare_point(other) || ck_along(ends->onward[end], hull->normals[face]) > hair)
            ck_touch_corner(hull->points[end], other, manifold);
    } else if (manifold->count) {
        /* Round a sharp point, a hull can be far behind the face without being near it. */
        const real deepest = ck_manifold_gap(manifold);
        if (deepest + world->margin < (separation < 0 ? ck_multiple(separation, 4) : separation))
            manifold->count = 0;
    }
}
