#include "clack_hull.h"

const ck_frame ck_unmoved = {{0, 0}, {UNIT(1), 0}};

void ck_pack_geometry(const clack_geometry *geometry, ck_form *form) {
    const bool circle = geometry->type == CLACK_CIRCLE;
    if (geometry->type == CLACK_BOX) {
        form->box.center = geometry->center;
        form->box.half = geometry->half;
        form->box.turn = ck_turn(geometry->angle);
    } else if (geometry->type == CLACK_POLYGON) {
        form->polygon.data = geometry->polygon;
        form->polygon.radius = geometry->radius;
    } else {
        form->capsule.a = circle ? geometry->center : geometry->a;
        form->capsule.b = circle ? geometry->center : geometry->b;
        form->capsule.radius = geometry->type == CLACK_SEGMENT ? 0 : geometry->radius;
    }
}

static void find_normals(ck_hull *hull) {
    for (int i = 0; i < hull->count; i++) {
        const vec2 edge = ck_minus(hull->points[ck_next_corner(hull, i)], hull->points[i]);
        if (hull->count == 2 && i)
            hull->normals[1] = ck_opposite(hull->normals[0]);
        else
            ck_direction((vec2){edge.y, -edge.x}, &hull->normals[i]);
    }
}

void ck_finish_hull(ck_hull *hull) {
    if (hull->count < 2) return;
    find_normals(hull);
    if (hull->count == 2 || ck_along(ck_minus(hull->points[2], hull->points[0]), hull->normals[0]) <= 0)
        return;
    for (int i = 0, j = hull->count - 1; i < j; i++, j--) {
        const vec2 point = hull->points[i];
        hull->points[i] = hull->points[j];
        hull->points[j] = point;
    }
    find_normals(hull);
}

static vec2 place(const ck_frame *frame, vec2 point) {
    return ck_plus(frame->position,
                   ck_is_unrotated(frame->rotation) ? point : ck_rotate(frame->rotation, point));
}

static ck_dir box_rotation(const ck_form *form, ck_dir rotation) {
    return form->box.turn ? ck_rotate_dir(rotation, ck_rotation(form->box.turn)) : rotation;
}

CK_NOINLINE static void load_box(const ck_form *form, const ck_frame *frame, ck_hull *hull) {
    const ck_dir axis = box_rotation(form, frame->rotation);
    const vec2 center = ck_is_zero(form->box.center) ? frame->position : place(frame, form->box.center);
    const vec2 x = ck_stretch(axis, form->box.half.x), y = ck_stretch(ck_tangent(axis), form->box.half.y);
    const vec2 right = ck_plus(center, x), left = ck_minus(center, x);
    hull->count = 4;
    hull->radius = 0;
    hull->points[0] = ck_minus(right, y);
    hull->points[1] = ck_plus(right, y);
    hull->points[2] = ck_plus(left, y);
    hull->points[3] = ck_minus(left, y);
    hull->normals[0] = axis;
    hull->normals[1] = ck_tangent(axis);
    hull->normals[2] = ck_opposite(axis);
    hull->normals[3] = ck_opposite(ck_tangent(axis));
}

CK_NOINLINE static void load_polygon(const ck_form *form, const ck_frame *frame, ck_hull *hull) {
    const clack_polygon *polygon = form->polygon.data;
    const ck_frame at = *frame;
    const int count = hull->count = polygon->count;
    const bool turned = !ck_is_unrotated(at.rotation);
    hull->radius = form->polygon.radius;
    for (int i = 0; i < count; i++) {
        const ck_dir normal = {ck_real_to_unit(polygon->normals[i].x),
                               ck_real_to_unit(polygon->normals[i].y)};
        hull->points[i] =
            ck_plus(at.position, turned ? ck_rotate(at.rotation, polygon->points[i]) : polygon->points[i]);
        hull->normals[i] = turned ? ck_rotate_dir(at.rotation, normal) : normal;
    }
}

CK_NOINLINE static void load_ends(int type, const ck_form *form, const ck_frame *frame, ck_hull *hull) {
    hull->count = type == CLACK_CIRCLE ? 1 : 2;
    hull->radius = form->capsule.radius;
    hull->points[0] = ck_is_zero(form->capsule.a) ? frame->position : place(frame, form->capsule.a);
    if (type != CLACK_CIRCLE) hull->points[1] = place(frame, form->capsule.b);
}

/* This is under the deepest stacks, so it keeps nothing on its own. */
void ck_load_hull(int type, const ck_form *form, const ck_frame *frame, ck_hull *hull) {
    if (type == CLACK_BOX) {
        load_box(form, frame, hull);
    } else if (type == CLACK_POLYGON) {
        load_polygon(form, frame, hull);
        if (ck_is_zero(form->polygon.data->normals[0])) ck_finish_hull(hull);
    } else {
        load_ends(type, form, frame, hull);
        if (type != CLACK_CIRCLE) find_normals(hull);
    }
}

static clack_aabb box_round(const vec2 *points, int count, real radius, ck_dir rotation) {
    vec2 low = ck_rotate(rotation, points[0]), high = low;
    for (int i = 1; i < count; i++) {
        const vec2 point = ck_rotate(rotation, points[i]);
        low = (vec2){ck_min(low.x, point.x), ck_min(low.y, point.y)};
        high = (vec2){ck_max(high.x, point.x), ck_max(high.y, point.y)};
    }
    return (clack_aabb){{low.x - radius, low.y - radius}, {high.x + radius, high.y + radius}};
}

clack_aabb ck_hull_box(const ck_hull *hull) {
    return box_round(hull->points, hull->count, hull->radius, CK_NO_ROTATION);
}

clack_aabb ck_rotate_box(clack_aabb box, ck_dir rotation) {
    if (ck_is_unrotated(rotation)) return box;
    const vec2 middle = ck_midpoint(box.min, box.max);
    const vec2 center = ck_rotate(rotation, middle),
               half = ck_turned_half(ck_minus(box.max, middle), rotation);
    return (clack_aabb){ck_far_minus(center, half), ck_far_plus(center, half)};
}

clack_aabb ck_form_box(int type, const ck_form *form, ck_dir rotation) {
    vec2 center = form->box.center, half = {form->capsule.radius, form->capsule.radius};
    if (type == CLACK_BOX) {
        half = ck_turned_half(form->box.half, box_rotation(form, rotation));
    } else if (type == CLACK_POLYGON) {
        return box_round(form->polygon.data->points, form->polygon.data->count, form->polygon.radius,
                         rotation);
    } else if (type == CLACK_CIRCLE) {
        center = form->capsule.a;
    } else {
        const vec2 ends[2] = {form->capsule.a, form->capsule.b};
        return box_round(ends, 2, form->capsule.radius, rotation);
    }
    if (!ck_is_zero(center)) center = ck_rotate(rotation, center);
    return (clack_aabb){ck_minus(center, half), ck_plus(center, half)};
}

real ck_hull_reach(const ck_hull *hull, vec2 from) {
    real reach = 0;
    for (int i = 0; i < hull->count; i++) reach = ck_max(reach, ck_length(ck_minus(hull->points[i], from)));
    return reach;
}

vec2 ck_hull_middle(const ck_hull *hull) {
    const vec2 *points = hull->points;
    const int count = hull->count;
    if (count == 1) return points[0];
    return ck_midpoint(ck_midpoint(points[0], points[count >> 1]),
                       ck_midpoint(points[count >> 2], points[3 * count >> 2]));
}
