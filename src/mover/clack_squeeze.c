/* Entering a gap that is no wider than the character. Its skin holds it off one side, and so puts the corner
 * of the other in its way. */
#include "clack_walker.h"

/* From a vector along and across the gap to level space, and back. */
static vec2 in_gap(bool level, vec2 v) { return level ? v : (vec2){v.y, v.x}; }

/* How far it must move across the gap to pass what it touched; and toward which side, as the sign of `side`.
 */
CK_NOINLINE static real overlap_of(const ck_walker *w, bool level, real *side) {
    const clack_aabb box = ck_level_box(w);
    const vec2 at = ck_unrotate(w->level, ck_minus(w->touch.point, w->probe.frame.position));
    *side = in_gap(level, ck_minus(ck_midpoint(box.min, box.max), at)).y;
    const real inside = ck_half(in_gap(level, ck_minus(box.max, box.min)).y) - ck_abs(*side);
    /* A box is touched in the middle of what it overlaps. */
    return ck_max(w->probe.type == CLACK_BOX ? ck_multiple(inside, 2) : inside, 0);
}

CK_NOINLINE static bool squeeze(ck_walker *w, const vec2 *travel) {
    const real slop = w->world->slop, bare = -slop / 4;
    const bool level = ck_abs(travel->x) > ck_abs(travel->y);
    const real ahead = in_gap(level, *travel).x;
    real side;
    const real overlap = overlap_of(w, level, &side);
    if (overlap > w->skin + ck_half(slop)) return false;
    vec2 way = in_gap(level, (vec2){0, ck_with_sign(overlap, side)});
    ck_approach_to(w, &way, bare);

    /* It has to cross its own skin, or the next move would put it out again. */
    const real reach = ck_max(ck_abs(ahead), w->skin + slop);
    way = in_gap(level, (vec2){ck_with_sign(reach, ahead), 0});
    if (ck_approach_to(w, &way, bare)) return false;

    /* With no other side that runs the same way, this is no gap but an edge or a wedge. */
    const vec2 position = w->probe.frame.position;
    way = in_gap(level, (vec2){0, ck_with_sign(ck_multiple(w->skin, 3), side)});
    if (!ck_approach_to(w, &way, bare) || ck_abs(level ? w->normal.y : w->normal.x) < UNIT(0.95))
        return false;
    w->probe.frame.position = position;
    return true;
}

bool ck_go_through(ck_walker *w, vec2 *travel) {
    if (!ck_go(w, travel)) return false;
    const vec2 position = w->probe.frame.position;
    const ck_cast_hit obstacle = w->touch;
    if (squeeze(w, travel)) return false;
    w->probe.frame.position = position;
    w->touch = obstacle;
    w->normal = ck_unrotate_dir(w->level, obstacle.normal);
    return true;
}
