/* What the kinds of terrain share. */
#ifndef CLACK_TERRAIN_INTERNAL_H
#define CLACK_TERRAIN_INTERNAL_H

#include "../state/clack_seams.h"

CK_INLINE uint32_t ck_first_child(int32_t cell) { return (uint32_t)cell << 8; }

/* Each kind, and the check of its data. */
extern const ck_terrain_kind ck_tilemap_kind, ck_heightfield_kind, ck_chain_kind, ck_bitmap_kind;
clack_status ck_check_tilemap(const clack_world *world, const void *data);
clack_status ck_check_heightfield(const clack_world *world, const void *data);
clack_status ck_check_chain(const clack_world *world, const void *data);
clack_status ck_check_bitmap(const clack_world *world, const void *data);

CK_INLINE int32_t ck_last_segment(const clack_chain *chain) {
    return chain->count - (chain->flags & CLACK_CHAIN_LOOP ? 1 : 2);
}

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

/* The shape, if it is terrain of a type and the world may be changed. */
ck_shape *ck_open_terrain(clack_world *world, clack_shape shape, int type, clack_status *status);

/* Cuts a run of cells down to those that there are. CLACK_ERR_INVALID if its length is negative. */
clack_status ck_clip_cells(int32_t first, int32_t length, int32_t count, ck_span *out);

/* Terrain has changed within a box of its body's space. */
void ck_disturb_terrain(clack_world *world, ck_shape *shape, clack_aabb box);

/* clack_buried.c */

/* Whether a point of a shape's body's space is in one of its solid children. */
bool ck_holds_point(const clack_world *world, const ck_shape *wall, vec2 local);

/* A kind's `way_out`, where it is made of solid cells of about this size. */
bool ck_way_out_of_cells(const clack_world *world, const ck_shape *terrain, const ck_shape *shape, vec2 point,
                         real size, vec2 *shift);

/* Whether a wall other than `except` lies on the line from a point of the world, along an axis or nearly. */
bool ck_is_wall_beyond(const clack_world *world, const ck_shape *except, const ck_shape *shape, vec2 point,
                       ck_dir way);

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

void ck_remove_segment_ghosts(ck_seam *seam, const ck_segment_ends *ends, real margin, ck_manifold *manifold);

#endif
