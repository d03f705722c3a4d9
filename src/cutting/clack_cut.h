/* What the files that make polygons share. */
#ifndef CLACK_CUT_INTERNAL_H
#define CLACK_CUT_INTERNAL_H

#include "../state/clack_state.h"

/* A line through a point. */
typedef struct ck_line {
    vec2 point;
    ck_dir way;
} ck_line;

clack_status ck_make_line(vec2 from, vec2 to, ck_line *out);

/* How far a point is to the left of the line from one point to another. */
real ck_left_of(vec2 from, vec2 to, vec2 point);

/* Writes a polygon with these corners, less those that are nearly straight. False if it is no shape for the
 * world. */
bool ck_make_polygon(const clack_world *world, const vec2 *points, int count, clack_polygon *out);

/* The hull has no radius. With one piece, only the counts are written. */
void ck_cut_hull(const clack_world *world, const ck_hull *hull, const ck_line *line, clack_cut *out);

#endif
