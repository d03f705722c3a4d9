/* Making polygons at run time, in the caller's memory. Each that these calls write has normals, and is thick
 * enough to be a shape in `world`, which is only read for its unit of length and its error callback. A shape
 * borrows its polygon, so keep it in place for as long as the shape lives. */
#ifndef CLACK_CUT_H
#define CLACK_CUT_H

#include "geometry.h"
#include "handles.h"

CLACK_BEGIN_C_

typedef struct clack_cut {
    /* One for each side of the line, or two where a side has 9 corners. Those on the left come first: the
     * side toward which a positive angle turns the line. */
    clack_polygon pieces[3];
    uint8_t count, left;
} clack_cut;

/* Cuts a polygon along the endless line through two points. A corner within 1 cm of the line is cut through,
 * so a line that misses or would take only a sliver leaves one piece. `out` is needed. */
clack_status clack_polygon_cut(const clack_world *world, const clack_polygon *polygon, clack_vec2 from,
                               clack_vec2 to, clack_cut *out);

#define CLACK_MAX_OUTLINE_POINTS 256

/* Splits an outline, which may be concave and in either winding, into convex pieces: never more than count
 * - 2. Corners within 5 mm of being straight are dropped. Returns how many pieces there are, which may be
 * more than `capacity`; or CLACK_ERR_INVALID if the outline crosses itself or has no area, or
 * CLACK_ERR_RANGE. */
int32_t clack_outline_split(const clack_world *world, const clack_vec2 *points, int32_t count,
                            clack_polygon *pieces, int32_t capacity);

/* As clack_polygon_hull, for a hull with any number of corners. One with over 8 is reduced to 8, with the
 * same area and centre. */
clack_status clack_polygon_reduce(const clack_world *world, const clack_vec2 *points, int32_t count,
                                  clack_polygon *out);

typedef struct clack_split {
    clack_body right;      /* the new body; zero if the line missed */
    int32_t polygons_used; /* from the start of the array */
} clack_split;

/* Cuts a dynamic body along the endless line through two points of the world. It keeps what is on the left,
 * and its joints. A new body with its tag, flags and settings takes the rest, and every point moves on as it
 * did. Boxes and polygons with no radius are replaced with their pieces, which go in `polygons`: 3 for each
 * is always enough. Any other shape goes to the side of its middle, and has a new handle if that is the
 * right. A mass that was given is shared out by the shapes' own.
 *
 * It is all or nothing: CLACK_ERR_BUFFER if `capacity` is too small, CLACK_ERR_IN_USE if one of the body's
 * shapes borrows from that array, or the status of a pool that is full. */
clack_status clack_body_cut(clack_world *world, clack_body body, clack_vec2 from, clack_vec2 to,
                            clack_polygon *polygons, int32_t capacity, clack_split *out);

CLACK_END_C_
#endif
