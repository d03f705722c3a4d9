/* The public shape cast. It goes in legs, nearest first, so that a long one is as exact as a short one and
 * its cost follows its length. */
#include "clack_cast.h"

enum { LEG_METERS = 8 };

CK_NOINLINE static bool find_start_inside(const ck_probe *probe, ck_cast_hit *touch) {
    ck_search search;
    touch->shape = NULL;
    ck_start_search(&search, probe, 0);
    while (ck_search_next(&search)) {
        ck_manifold manifold;
        ck_collide_hulls(&search.child, &search.own, 0, &manifold);
        if (manifold.separation >= -probe->world->units_per_meter / 100) continue;
        if (touch->shape && search.shape >= touch->shape) continue;
        touch->shape = search.shape;
        touch->child = search.walk.child;
    }
    return touch->shape != NULL;
}

bool clack_cast_shape(const clack_world *world, const clack_geometry *geometry, clack_pose pose,
                      clack_vec2 travel, const clack_query *query, clack_hit *out) {
    ck_form form;
    ck_probe probe = {.world = world, .query = query};
    clack_status status = ck_place_probe(&probe, geometry, &pose, &form);
    if (!status) status = ck_check_vec(travel, CLACK_MAX_EXTENT);
    if (CK_REFUSED(status)) return false;
    ck_cast_hit touch;
    if (find_start_inside(&probe, &touch)) {
        if (!out) return true;
        ck_name_hit(world, touch.shape, touch.child, out);
        out->point = pose.position;
        out->inside = true;
        return true;
    }
    const real length = ck_length(travel);
    const real step =
        ck_max(ck_fraction(ck_multiple(world->units_per_meter, LEG_METERS), length), REAL(1.0 / 4096));
    for (int32_t index = 0; ck_multiple(step, index) < REAL(1); index++) {
        const real start = ck_multiple(step, index), share = ck_min(step, REAL(1) - start);
        probe.frame.position = ck_far_plus(pose.position, ck_vec_part(travel, start));
        if (!ck_cast(&probe, ck_vec_part(travel, share), 0, NULL, NULL, &touch)) continue;
        if (!out) return true;
        ck_name_hit(world, touch.shape, touch.child, out);
        out->point = touch.point;
        out->normal = ck_dir_to_vec(touch.normal);
        out->fraction = start + ck_part(share, touch.fraction);
        out->distance = ck_part(length, start) + ck_part(ck_part(length, share), touch.fraction);
        return true;
    }
    return false;
}
