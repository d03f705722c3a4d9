/* Seams: where the children of shapes that are not dynamic meet, and would give ghost collisions. */
#ifndef CLACK_SEAMS_H
#define CLACK_SEAMS_H

#include "clack_children.h"

/* Points this close count as meeting. */
CK_INLINE real ck_hair(const clack_world *world) { return world->slop / 8; }

CK_INLINE bool ck_same_dir(ck_dir a, ck_dir b) { return a.x == b.x && a.y == b.y; }

/* What a ray gives as the other hull. */
CK_INLINE bool ck_is_bare_point(const ck_hull *hull) { return hull->count == 1 && hull->radius == 0; }

enum { CK_NOT_SOLID = CLACK_SHAPE_SENSOR | CLACK_SHAPE_ONE_WAY };

/* Given a manifold with points, replaces a normal that comes from a seam with one from the true surface, or
 * removes the points. Returns whether it did either. */
bool ck_close_seam(ck_seam *seam, real margin, ck_manifold *manifold);

/* The same for a child of any shape. For terrain it always returns true. */
bool ck_remove_ghosts(ck_seam *seam, real margin, ck_manifold *manifold);

/* The end of a face that is nearer to another hull, as the number of a corner. */
int ck_nearer_end(const ck_hull *hull, int face, const ck_hull *other);

/* In a hollow, a hull can reach a face's plane while still just short of the face, and a sweep that found no
 * contact there would go through. The first tells whether a manifold from ck_collide_face is such a miss,
 * given the separation of the hulls; the second gives it a point at a corner. What is round is touched under
 * its centre instead, or its spin would lift it. */
CK_INLINE bool ck_just_misses(const clack_world *world, const ck_manifold *on_face, real separation,
                              real margin) {
    const real close = world->margin;
    return !on_face->count && separation <= close && on_face->separation <= margin &&
           on_face->separation >= -close;
}

void ck_touch_corner(vec2 corner, const ck_hull *other, ck_manifold *on_face);

#endif
