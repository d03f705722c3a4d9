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

/* What is known of one of a child's faces without loading its neighbours. */
typedef enum {
    CK_FACE_FLUSH,   /* a like block covers it, and its corners too */
    CK_FACE_COVERED, /* by a child of the same shape */
    CK_FACE_OPEN,    /* unless another shape meets one of its ends */
    CK_FACE_AT_RIM,  /* open in its own shape, but another tile map may cover any of it */
    CK_FACE_UNSURE
} ck_face_state;

/* A child whose manifold may be a ghost collision. */
typedef struct ck_seam {
    const clack_world *world;
    const ck_shape *shape;
    const ck_hull *hull, *other;
    vec2 origin;
    ck_face_state (*look)(const struct ck_seam *seam, int face); /* NULL if all are open */
    uint16_t column, row;                                        /* for `look`, as is `detail` */
    uint8_t detail;
    uint8_t flags; /* the child's */

    /* What is being asked about */
    bool on_face;
    vec2 point;
    ck_dir normal;
} ck_seam;

/* Field by field, since clearing the rest would take longer than the usual answer does. */
CK_INLINE void ck_start_seam(ck_seam *s, const clack_world *world, const ck_shape *shape, vec2 origin,
                             const ck_hull *hull, const ck_hull *other) {
    s->world = world;
    s->shape = shape;
    s->hull = hull;
    s->other = other;
    s->origin = origin;
    s->look = NULL;
    s->flags = shape->flags;
}

/* Given a manifold with points, replaces a normal that comes from a seam with one from the true surface, or
 * removes the points. Returns whether it did either. */
bool ck_close_seam(ck_seam *seam, real margin, ck_manifold *manifold);

/* The same for a child of any shape. For terrain it always returns true. */
bool ck_remove_ghosts(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                      const ck_hull *hull, const ck_hull *other, real margin, ck_manifold *manifold);

/* The end of a face that is nearer to another hull, as the number of a corner. */
static inline int ck_nearer_end(const ck_hull *hull, int face, const ck_hull *other) {
    const int next = ck_next_corner(hull, face);
    const vec2 middle = ck_midpoint(hull->points[face], hull->points[next]);
    return ck_across(ck_minus(ck_hull_middle(other), middle), hull->normals[face]) < 0 ? face : next;
}

/* In a hollow, a hull can reach a face's plane while still just short of the face, and a sweep that found no
 * contact there would go through. The first tells whether a manifold from ck_collide_face is such a miss,
 * given the separation of the hulls; the second gives it a point at a corner. */
CK_INLINE bool ck_just_misses(const clack_world *world, const ck_manifold *on_face, real separation, real margin) {
    const real close = world->margin;
    return !on_face->count && separation <= close && on_face->separation <= margin &&
           on_face->separation >= -close;
}

CK_INLINE void ck_touch_corner(vec2 corner, ck_manifold *on_face) {
    const vec2 at = ck_unrotate(on_face->normal, corner);
    on_face->count = 1;
    on_face->gap[0] = on_face->separation;
    on_face->depth = at.x + on_face->separation;
    on_face->along[0] = at.y;
}

#endif
