/* Without turning, separation is a convex function of the travel, so Newton's method never passes a hit,
 * and a child that is not being approached never will be. */
#include "clack_cast.h"

#include "../geometry/clack_ray_hull.h"

enum { MOST_LOOKS = 24 };

/* The probe's progress toward one child, in the space of the search's hulls. */
typedef struct {
    ck_search search;
    ck_manifold manifold;
    vec2 travel, moved;
    real fraction;
} cast;

CK_INLINE real tolerance_of(const cast *c) { return c->search.probe->world->slop / 8; }

/* How fast the gap along the normal closes, less what rounding could make of a slide. */
static real closing_of(const cast *c) {
    return -ck_along(c->travel, c->manifold.normal) - ck_rough_length(c->travel) / 16384;
}

/* Moves on until the separation is `level` or less, aiming at `aim`. False if it is not by `limit`. */
CK_NOINLINE static bool advance(cast *c, real level, real aim, real limit) {
    ck_hull *own = &c->search.own;
    for (int look = 0; look < MOST_LOOKS && c->manifold.separation > level; look++) {
        const real closing = -ck_along(c->travel, c->manifold.normal);
        if (closing <= 0 || ck_part(closing, limit - c->fraction) < c->manifold.separation - level)
            return false;
        const real step = ck_fraction(c->manifold.separation - aim, closing);
        if (step <= 0) break;
        c->fraction = ck_min(c->fraction + step, REAL(1));
        const vec2 moved = ck_vec_part(c->travel, c->fraction), shift = ck_minus(moved, c->moved);
        for (int i = 0; i < own->count; i++) own->points[i] = ck_plus(own->points[i], shift);
        c->moved = moved;
        ck_collide_hulls(&c->search.child, own, CLACK_MAX_EXTENT, &c->manifold);
    }
    return true;
}

/* Sharp corners that are near each other have no stretch of face in common, and so no point as yet. */
CK_NOINLINE static void touch_corners(const ck_hull *child, const ck_hull *own, ck_manifold *manifold) {
    real least = CLACK_REAL_MAX;
    for (int i = 0; i < child->count; i++)
        for (int j = 0; j < own->count; j++) {
            const real apart = ck_rough_length(ck_minus(own->points[j], child->points[i]));
            if (apart >= least) continue;
            least = apart;
            manifold->depth = ck_along(own->points[j], manifold->normal) - own->radius;
            manifold->along[0] = ck_across(child->points[i], manifold->normal);
        }
    manifold->count = 1;
    manifold->gap[0] = manifold->separation;
}

/* Measures the child where the probe is now. False if all that is within the margin is seam or closed side.
 */
static bool measure(cast *c, real margin) {
    const ck_search *search = &c->search;
    ck_collide_hulls(&search->child, &search->own, margin, &c->manifold);
    if (c->manifold.separation > margin) return false;
    if (!c->manifold.count) touch_corners(&search->child, &search->own, &c->manifold);
    ck_seam seam;
    ck_start_seam(&seam, search->probe->world, search->shape, search->walk.child, search->origin,
                  &search->child, &search->own);
    ck_remove_ghosts(&seam, margin, &c->manifold);
    return c->manifold.count > 0;
}

CK_NOINLINE static void describe(const cast *c, ck_cast_hit *touch) {
    const ck_manifold *manifold = &c->manifold;
    const ck_search *search = &c->search;
    const int last = manifold->count - 1;
    const real tilt = manifold->gap[last] - manifold->gap[0];
    vec2 at = {-CLACK_REAL_MAX, manifold->along[tilt < 0 ? last : 0]};
    if (ck_abs(tilt) <= tolerance_of(c)) at.y = ck_half(manifold->along[0] + manifold->along[last]);
    for (int i = 0; i < search->child.count; i++)
        at.x = ck_max(at.x, ck_along(search->child.points[i], manifold->normal) + search->child.radius);
    touch->shape = search->shape;
    touch->child = search->walk.child;
    touch->traits = search->traits;
    touch->normal = ck_rotate_dir(ck_found_rotation(search), manifold->normal);
    touch->point = ck_found_point(search, ck_rotate(manifold->normal, at));
    touch->separation = ck_min(manifold->gap[0], manifold->gap[last]);
    touch->fraction = c->fraction;
}

/* Whether the child is in the way, by the fraction `limit`. */
static bool meet(cast *c, real skin, real limit, ck_cast_hit *touch) {
    const real tolerance = tolerance_of(c);
    c->fraction = 0;
    c->moved = (vec2){0, 0};
    ck_collide_hulls(&c->search.child, &c->search.own, CLACK_MAX_EXTENT, &c->manifold);
    const real start = c->manifold.separation;
    if (!advance(c, skin + tolerance, skin + ck_half(tolerance), limit)) return false;
    const ck_manifold arrival = c->manifold;
    if (!measure(c, ck_max(arrival.separation, skin) + tolerance) || closing_of(c) <= 0) return false;
    describe(c, touch);
    /* What it grazes, such as the corner of the next floor along, never comes any closer than the skin. */
    c->manifold = arrival;
    const real level = ck_min(skin - ck_half(tolerance), start - CK_ROUNDING);
    return advance(c, level, level - ck_half(tolerance), REAL(1)) &&
           (c->manifold.separation <= level || closing_of(c) > 0);
}

bool ck_cast(const ck_probe *probe, vec2 travel, real skin, ck_accept_fn *accept, void *context,
             ck_cast_hit *out) {
    cast c;
    ck_cast_hit touch;
    bool found = false;
    ck_start_search(&c.search, probe, skin + probe->world->slop);
    ck_bounds_sweep(&c.search.bounds, ck_to_grid(travel.x), ck_to_grid(travel.y));
    while (ck_search_next(&c.search)) {
        c.travel = ck_unrotate(ck_found_rotation(&c.search), travel);
        if (!meet(&c, skin, found ? ck_min(out->fraction + REAL(0.001), REAL(1)) : REAL(1), &touch)) continue;
        if (found && touch.fraction > out->fraction) continue;
        if (found && touch.fraction == out->fraction &&
            !ck_child_precedes(touch.shape, touch.child, out->shape, out->child))
            continue;
        if (accept && !accept(context, &touch)) continue;
        *out = touch;
        found = true;
    }
    return found;
}

void ck_visit_touches(const ck_probe *probe, real margin, ck_visit_fn *visit, void *context) {
    cast c;
    c.fraction = 0;
    ck_start_search(&c.search, probe, margin);
    while (ck_search_next(&c.search)) {
        ck_cast_hit touch;
        if (!measure(&c, margin)) continue;
        describe(&c, &touch);
        visit(context, &touch);
    }
}
