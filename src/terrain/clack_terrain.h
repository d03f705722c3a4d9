/* What the kinds of terrain share. */
#ifndef CLACK_TERRAIN_INTERNAL_H
#define CLACK_TERRAIN_INTERNAL_H

#include "../state/clack_children.h"

CK_INLINE uint32_t ck_first_child(int32_t cell) { return (uint32_t)cell << 8; }

/* Points this close count as meeting. */
CK_INLINE real ck_hair(const clack_world *world) { return world->slop / 8; }

CK_INLINE bool ck_same_dir(ck_dir a, ck_dir b) { return a.x == b.x && a.y == b.y; }

/* What a ray gives as the other hull. */
CK_INLINE bool ck_is_bare_point(const ck_hull *hull) { return hull->count == 1 && hull->radius == 0; }

/* Each kind, and the check of its data. */
extern const ck_terrain_kind ck_tilemap_kind, ck_heightfield_kind, ck_chain_kind;
clack_status ck_check_tilemap(const clack_world *world, const void *data);
clack_status ck_check_heightfield(const clack_world *world, const void *data);
clack_status ck_check_chain(const clack_world *world, const void *data);

/* clack_terrain_contact.c: the start of every kind's table */

clack_aabb ck_turned_terrain_box(const ck_shape *shape, ck_dir rotation);
void ck_start_terrain_walk(const clack_world *world, const ck_shape *shape, const ck_bounds *bounds,
                           ck_child_walk *walk);
void ck_collide_terrain(const clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                        real margin, bool smooth, ck_manifold *out);
#define CK_ANY_TERRAIN ck_turned_terrain_box, ck_start_terrain_walk, ck_collide_terrain

/* clack_terrain.c */

/* Adds a shape for data that has been checked. It reports nothing. */
clack_status ck_add_terrain(clack_world *world, clack_body body, int type, const ck_terrain_kind *kind,
                            const void *data, const clack_shape_def *def, clack_shape *out);

/* Whether `up` is zero, (0, 1) or (0, -1). */
bool ck_is_vertical(vec2 up);

/* Whether `count` cells of a size, laid from `start`, are in range. */
clack_status ck_check_cells(real start, real size, int32_t count);

typedef struct ck_span {
    int32_t first, last; /* empty if first > last */
} ck_span;

/* Which of those cells meet the stretch from `low` to `high`. */
ck_span ck_cells_between(real start, real size, int32_t count, real low, real high);

/* clack_faces.c */

/* The end of a face that is nearer to another hull, as the number of a corner. */
int ck_nearer_end(const ck_hull *hull, int face, const ck_hull *other);

/* In a hollow, a hull can reach a face's plane while still just short of the face, and a sweep that found no
 * contact there would go through. The first tells whether a manifold from ck_collide_face is such a miss,
 * given the separation of the hulls; the second gives it a point at a corner. */
bool ck_just_misses(const clack_world *world, const ck_manifold *on_face, real separation, real margin);
void ck_touch_corner(vec2 corner, ck_manifold *on_face);

/* clack_segments.c */

/* A segment whose face 0 is its free side: that is (dy, -dx), if it runs along (dx, dy). */
void ck_load_segment(vec2 from, vec2 to, vec2 origin, ck_hull *hull);

/* The usual case: the other hull rests on the free side, and there is no ghost collision. */
CK_INLINE bool ck_rests_on_segment(const clack_world *world, const ck_hull *hull,
                                   const ck_manifold *manifold) {
    return ck_same_dir(manifold->normal, hull->normals[0]) && manifold->separation >= -world->slop;
}

typedef struct ck_segment_ends {
    vec2 onward[2]; /* from each of the hull's points to the line's next one; zero where the line ends */
    bool two_sided;
} ck_segment_ends;

void ck_remove_segment_ghosts(const clack_world *world, const ck_segment_ends *ends, const ck_hull *hull,
                              const ck_hull *other, real margin, ck_manifold *manifold);

#endif
