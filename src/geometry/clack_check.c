/* Checks of the numbers and geometry that callers give. */
#include "clack_hull.h"

clack_status ck_check_real(real x, real limit) {
    return ck_within(x, limit) ? CLACK_OK : ck_is_finite(x) ? CLACK_ERR_RANGE : CLACK_ERR_INVALID;
}

clack_status ck_check_size(real x, real limit) { return x < 0 ? CLACK_ERR_INVALID : ck_check_real(x, limit); }

clack_status ck_check_vec(vec2 v, real limit) {
    const clack_status status = ck_check_real(v.x, limit);
    return status ? status : ck_check_real(v.y, limit);
}

clack_status ck_check_pose(vec2 position, real angle) {
    return ck_is_finite(angle) ? ck_check_vec(position, CLACK_MAX_POSITION) : CLACK_ERR_INVALID;
}

static clack_status check_length(real length, real smallest) {
    if (!(length > 0)) return CLACK_ERR_INVALID;
    return length < smallest ? CLACK_ERR_RANGE : ck_check_real(length, CLACK_MAX_EXTENT * 3);
}

/* Every other corner must lie strictly behind every edge, which also rules out stars. */
CK_NOINLINE static clack_status check_polygon(const clack_polygon *polygon, real smallest) {
    if (!polygon || polygon->count < 3 || polygon->count > CLACK_MAX_POLYGON_POINTS) return CLACK_ERR_INVALID;
    const bool has_normals = !ck_is_zero(polygon->normals[0]);
    ck_hull hull;
    hull.count = polygon->count;
    for (int i = 0; i < hull.count; i++) {
        const clack_status status = ck_check_vec(polygon->points[i], CLACK_MAX_EXTENT);
        if (status) return status;
        hull.points[i] = polygon->points[i];
    }
    ck_finish_hull(&hull);
    real narrowest = CLACK_REAL_MAX;
    for (int i = 0; i < hull.count; i++) {
        const vec2 normal = ck_dir_to_vec(hull.normals[i]), given = polygon->normals[i];
        if (!ck_vec_within(given, REAL(2)) ||
            (has_normals && !ck_vec_within(ck_minus(given, normal), REAL(0.01))))
            return CLACK_ERR_INVALID;
        real width = 0;
        for (int j = ck_next_corner(&hull, ck_next_corner(&hull, i)); j != i; j = ck_next_corner(&hull, j)) {
            const vec2 offset = ck_minus(hull.points[i], hull.points[j]);
            const real depth = ck_along(offset, hull.normals[i]);
            if (depth <= ck_rough_length(offset) / 16384) return CLACK_ERR_INVALID;
            width = ck_max(width, depth);
        }
        narrowest = ck_min(narrowest, width);
    }
    return check_length(narrowest, smallest);
}

static clack_status check_box(const clack_geometry *box, real smallest) {
    clack_status status = ck_check_vec(box->half, CLACK_MAX_EXTENT);
    if (!status) status = check_length(ck_min(box->half.x, box->half.y), smallest);
    return status ? status : ck_check_real(box->angle, CLACK_REAL_MAX);
}

static clack_status check_ends(const clack_geometry *line, real smallest) {
    clack_status status = ck_check_vec(line->a, CLACK_MAX_EXTENT);
    if (!status) status = ck_check_vec(line->b, CLACK_MAX_EXTENT);
    return status ? status : check_length(ck_length(ck_minus(line->b, line->a)), smallest);
}

static clack_status check_extent(const clack_geometry *geometry) {
    ck_form form;
    ck_pack_geometry(geometry, &form);
    const clack_aabb box = ck_form_box(geometry->type, &form, CK_NO_ROTATION);
    const clack_status status = ck_check_vec(box.min, CLACK_MAX_EXTENT);
    return status ? status : ck_check_vec(box.max, CLACK_MAX_EXTENT);
}

clack_status ck_check_plain(const clack_geometry *geometry, real smallest) {
    if (geometry->type == CLACK_BOX) return check_box(geometry, smallest);
    const clack_status status = ck_check_size(geometry->radius, CLACK_MAX_EXTENT);
    return status ? status : check_length(geometry->radius, smallest);
}

clack_status ck_check_geometry(const clack_geometry *geometry, real smallest) {
    if (!geometry || geometry->type < CLACK_CIRCLE || geometry->type > CLACK_POLYGON)
        return CLACK_ERR_INVALID;
    const int type = geometry->type;
    clack_status status = ck_check_size(geometry->radius, CLACK_MAX_EXTENT);
    if (!status) status = ck_check_vec(geometry->center, CLACK_MAX_EXTENT);
    if (!status && (type == CLACK_CIRCLE || type == CLACK_CAPSULE))
        status = check_length(geometry->radius, smallest);
    if (!status && (type == CLACK_SEGMENT || type == CLACK_CAPSULE)) status = check_ends(geometry, smallest);
    if (!status && type == CLACK_BOX) status = check_box(geometry, smallest);
    if (!status && type == CLACK_POLYGON) status = check_polygon(geometry->polygon, smallest);
    return status ? status : check_extent(geometry);
}
