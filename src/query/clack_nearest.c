/* The nearest point. The search widens in stages, so that a long reach costs little when something is near.
 */
#include "../geometry/clack_distance.h"
#include "clack_search.h"

static bool search_within(const ck_probe *probe, real reach, clack_hit *out) {
    ck_search search;
    const ck_shape *best = NULL;
    ck_start_search(&search, probe, reach);
    while (ck_search_next(&search)) {
        ck_manifold manifold;
        ck_nearest nearest = {0};
        ck_collide_hulls(&search.child, &search.own, 0, &manifold);
        if (manifold.separation > reach) continue;
        if (manifold.separation > 0) ck_hull_distance(&search.child, &search.own, &nearest);
        nearest.distance = ck_max(nearest.distance, 0);
        if (nearest.distance > reach || (best && nearest.distance == reach && search.shape >= best)) continue;
        best = search.shape;
        reach = nearest.distance;
        if (!out) break;
        ck_name_hit(probe->world, best, search.walk.child, out);
        out->point = ck_found_point(&search, nearest.on_a);
        out->normal = ck_dir_to_vec(ck_rotate_dir(ck_found_rotation(&search), nearest.normal));
        out->distance = reach;
        out->inside = manifold.separation <= 0;
    }
    return best != NULL;
}

bool clack_nearest_point(const clack_world *world, clack_vec2 point, clack_real reach,
                         const clack_query *query, clack_hit *out) {
    clack_status status = ck_check_query(world, query, point);
    if (!status) status = ck_check_size(reach, CLACK_MAX_EXTENT);
    if (CK_REFUSED(status)) return false;
    const ck_probe probe = {world, query, &ck_point_form, CLACK_CIRCLE, {point, CK_NO_ROTATION}};
    real stage = ck_multiple(world->units_per_meter, 2);
    while (!search_within(&probe, ck_min(stage, reach), out)) {
        if (stage >= reach) return false;
        stage = ck_multiple(stage, 3);
    }
    if (out && out->distance > 0) out->fraction = ck_fraction(out->distance, reach);
    return true;
}
