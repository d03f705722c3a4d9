/* The public questions about two pieces of geometry, which need no world. */
#include "clack_advance.h"
#include "clack_distance.h"
#include "clack_ray_hull.h"

enum { MOST_LOOKS = 4096 };

/* Checks a piece and unpacks it about its own origin. *room loses as much as the piece reaches. */
CK_NOINLINE static clack_status load(const clack_geometry *geometry, const clack_pose *pose, ck_hull *hull,
                                     real *room) {
    clack_status status = ck_check_pose(pose->position, pose->angle);
    if (!status) status = ck_check_geometry(geometry, 0);
    if (status) return status;
    ck_form form;
    ck_pack_geometry(geometry, &form);
    ck_load_hull(geometry->type, &form, &(ck_frame){{0, 0}, ck_rotation(ck_turn(pose->angle))}, hull);
    *room -= ck_hull_reach(hull, (vec2){0, 0}) + hull->radius;
    return CLACK_OK;
}

/* Both hulls, about b's origin. Every length between them must fit, with `room` the most there is. */
static clack_status load_pair(const clack_geometry *a, const clack_pose *pose_a, const clack_geometry *b,
                              const clack_pose *pose_b, real room, ck_hull *hull_a, ck_hull *hull_b) {
    clack_status status = load(a, pose_a, hull_a, &room);
    if (!status) status = load(b, pose_b, hull_b, &room);
    if (status) return status;
    const vec2 apart = ck_far_minus(pose_a->position, pose_b->position);
    if (!ck_vec_within(apart, room) || ck_length(apart) > room) return CLACK_ERR_RANGE;
    for (int i = 0; i < hull_a->count; i++) hull_a->points[i] = ck_plus(hull_a->points[i], apart);
    return CLACK_OK;
}

/* A point of two cores that cross: where an edge of a meets b, or else b is within a. It spoils b. */
static vec2 common_point(const ck_hull *a, ck_hull *b) {
    const vec2 within = b->points[0];
    vec2 origin = {0, 0};
    b->radius = 0;
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++)
            b->points[j] = ck_plus(b->points[j], ck_minus(origin, a->points[i]));
        origin = a->points[i];
        ck_dir direction;
        ck_crossing crossing;
        const real length = ck_direction(ck_minus(a->points[ck_next_corner(a, i)], origin), &direction);
        if (ck_ray_hull(b, direction, 0, &crossing) && crossing.distance <= length)
            return ck_plus(origin, ck_stretch(direction, crossing.distance));
    }
    return within;
}

/* Where the hulls overlap, the distance is 0 and the point is in both. It spoils b. */
static void find_nearest(const ck_hull *a, ck_hull *b, ck_nearest *out) {
    ck_manifold manifold;
    ck_collide_hulls(a, b, 0, &manifold);
    if (manifold.separation + a->radius + b->radius < -CK_ROUNDING) {
        *out = (ck_nearest){0, manifold.normal, common_point(a, b)};
        return;
    }
    ck_hull_distance(a, b, out);
    if (out->distance > 0) return;
    /* Back from a's surface, but not past either core. */
    const real back = ck_clamp(-ck_half(out->distance), -out->distance - b->radius, a->radius);
    *out = (ck_nearest){0, manifold.normal, ck_minus(out->on_a, ck_stretch(out->normal, back))};
}

clack_status clack_geometry_distance(const clack_geometry *a, clack_pose pose_a, const clack_geometry *b,
                                     clack_pose pose_b, clack_closest *out) {
    ck_hull hull_a, hull_b;
    const clack_status status =
        out ? load_pair(a, &pose_a, b, &pose_b, CLACK_MAX_POSITION, &hull_a, &hull_b) : CLACK_ERR_INVALID;
    if (status) return status;
    ck_nearest nearest;
    find_nearest(&hull_a, &hull_b, &nearest);
    out->distance = nearest.distance;
    out->normal = ck_dir_to_vec(nearest.normal);
    out->point_a = ck_far_plus(pose_b.position, nearest.on_a);
    out->point_b = ck_far_plus(out->point_a, ck_stretch(nearest.normal, nearest.distance));
    return CLACK_OK;
}

/* How far along the normal the two surfaces' middle is, where they are `gap` apart. It is measured from the
 * face that gave the normal: a's if it has one such, and otherwise b's, or b's nearest corner. */
static real middle_depth(const ck_hull *a, const ck_hull *b, ck_dir normal, real gap) {
    for (int i = 0; i < a->count && a->count > 1; i++)
        if (a->normals[i].x == normal.x && a->normals[i].y == normal.y)
            return ck_along(a->points[i], normal) + a->radius + ck_half(gap);
    real nearest = CLACK_REAL_MAX;
    for (int i = 0; i < b->count; i++) nearest = ck_min(nearest, ck_along(b->points[i], normal));
    return nearest - b->radius - ck_half(gap);
}

clack_status clack_geometry_manifold(const clack_geometry *a, clack_pose pose_a, const clack_geometry *b,
                                     clack_pose pose_b, clack_real margin, clack_manifold *out) {
    ck_hull hull_a, hull_b;
    clack_status status = out ? ck_check_size(margin, CLACK_MAX_EXTENT) : CLACK_ERR_INVALID;
    if (!status) status = load_pair(a, &pose_a, b, &pose_b, CLACK_MAX_POSITION, &hull_a, &hull_b);
    if (status) return status;
    ck_manifold manifold;
    ck_collide_hulls(&hull_a, &hull_b, margin, &manifold);
    *out = (clack_manifold){.count = (uint8_t)manifold.count, .normal = ck_dir_to_vec(manifold.normal)};
    for (int i = 0; i < manifold.count; i++) {
        manifold.depth = middle_depth(&hull_a, &hull_b, manifold.normal, manifold.gap[i]);
        out->points[i] = ck_far_plus(pose_b.position, ck_manifold_point(&manifold, i));
        out->separations[i] = manifold.gap[i];
    }
    return CLACK_OK;
}

static clack_status check_sweep(const clack_sweep *sweep) {
    const clack_status status = sweep ? ck_check_vec(sweep->travel, CLACK_MAX_EXTENT) : CLACK_ERR_INVALID;
    return status ? status : ck_check_real(sweep->turn, REAL(8));
}

static void start_path(const clack_sweep *sweep, const ck_hull *hull, vec2 origin, ck_path *path) {
    const uint32_t turn = ck_turn(sweep->start.angle);
    *path = (ck_path){{origin, ck_rotation(turn)}, turn, {0, 0}, sweep->travel, sweep->turn,
                      ck_hull_reach(hull, origin)};
}

/* Sharp corners may be further apart than any face shows, so each arrival is measured again. */
static int approach_within(ck_approach *approach, real tolerance, ck_nearest *nearest) {
    int looks = MOST_LOOKS;
    for (int halvings = 0;; halvings++) {
        const real aim = ck_times(tolerance, ck_scale_shift(SCALE(1), -halvings));
        const int outcome = ck_advance(approach, 0, aim, &looks);
        if (outcome == CK_NEVER) return outcome;
        find_nearest(&approach->a, &approach->b, nearest);
        if (nearest->distance <= tolerance) return CK_ARRIVED;
        if (outcome == CK_UNFINISHED || halvings == 10) return CK_UNFINISHED;
    }
}

clack_status clack_geometry_impact(const clack_geometry *a, const clack_sweep *sweep_a,
                                   const clack_geometry *b, const clack_sweep *sweep_b, clack_real tolerance,
                                   clack_impact *out) {
    clack_status status =
        out && tolerance > 0 ? ck_check_real(tolerance, CLACK_MAX_EXTENT) : CLACK_ERR_INVALID;
    if (!status) status = check_sweep(sweep_a);
    if (!status) status = check_sweep(sweep_b);
    if (status) return status;
    ck_approach approach;
    const real room = CLACK_MAX_POSITION - ck_length(ck_minus(sweep_a->travel, sweep_b->travel));
    status = load_pair(a, &sweep_a->start, b, &sweep_b->start, room, &approach.a, &approach.b);
    if (status) return status;

    ck_path path_a, path_b;
    ck_form form;
    start_path(sweep_a, &approach.a, ck_minus(sweep_a->start.position, sweep_b->start.position), &path_a);
    start_path(sweep_b, &approach.b, (vec2){0, 0}, &path_b);
    ck_pack_geometry(a, &form);
    ck_load_hull(a->type, &form, &(ck_frame){{0, 0}, CK_NO_ROTATION}, &approach.a);
    ck_pack_geometry(b, &form);
    approach.path_a = &path_a;
    approach.path_b = &path_b;
    approach.form_b = &form;
    approach.type_b = b->type;
    approach.origin = (vec2){0, 0};
    approach.fraction = 0;

    ck_nearest nearest;
    const int outcome = approach_within(&approach, tolerance, &nearest);
    *out = (clack_impact){.fraction = REAL(1)};
    if (outcome == CK_NEVER) return CLACK_OK;
    ck_frame end;
    ck_frame_on_path(&path_a, approach.fraction, &end);
    const vec2 middle = ck_plus(nearest.on_a, ck_stretch(nearest.normal, ck_half(nearest.distance)));
    *out = (clack_impact){true, approach.fraction,
                          ck_far_plus(sweep_b->start.position, ck_from_frame(&end, middle)),
                          ck_dir_to_vec(ck_rotate_dir(end.rotation, nearest.normal))};
    return outcome == CK_ARRIVED ? CLACK_OK : CLACK_WORK_CAPPED;
}
