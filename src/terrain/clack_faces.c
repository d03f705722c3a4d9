/* Falling back from a false normal to one of a child's own faces. */
#include "clack_terrain.h"

int ck_nearer_end(const ck_hull *hull, int face, const ck_hull *other) {
    const int next = ck_next_corner(hull, face);
    const vec2 middle = ck_midpoint(hull->points[face], hull->points[next]);
    return ck_across(ck_minus(ck_hull_middle(other), middle), hull->normals[face]) < 0 ? face : next;
}

bool ck_just_misses(const clack_world *world, const ck_manifold *on_face, real separation, real margin) {
    const real close = world->margin;
    return !on_face->count && separation <= close && on_face->separation <= margin &&
           on_face->separation >= -close;
}

void ck_touch_corner(vec2 corner, ck_manifold *on_face) {
    const vec2 at = ck_unrotate(on_face->normal, corner);
    on_face->count = 1;
    on_face->gap[0] = on_face->separation;
    on_face->depth = at.x + on_face->separation;
    on_face->along[0] = at.y;
}
