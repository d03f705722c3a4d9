/* Finding the nearest way out of solid terrain. */
#include "clack_terrain.h"

enum { HALVINGS = 6 };

bool ck_holds_point(const clack_world *world, const ck_shape *wall, vec2 local) {
    const vec2 room = {world->slop, world->slop};
    ck_child_walk walk;
    walk.box = (clack_aabb){ck_far_minus(local, room), ck_far_plus(local, room)};
    walk.started = false;
    while (ck_next_child(world, wall, &walk)) {
        ck_hull hull;
        ck_crossing crossing;
        if (!(ck_child_flags(world, wall, walk.child) & CK_NOT_SOLID) &&
            ck_load_child(world, wall, walk.child, local, &hull) &&
            ck_ray_hull(&hull, CK_NO_ROTATION, 0, &crossing) && ck_starts_inside(&crossing))
            return true;
    }
    return false;
}

static bool holds_point(const clack_world *world, const ck_shape *wall, vec2 point) {
    return ck_holds_point(world, wall, ck_into_frame(&ck_body_of(world, wall)->frame, point));
}

static bool is_open(const clack_world *world, const ck_shape *shape, vec2 point) {
    const ck_bounds bounds = ck_bounds_about(point, (vec2){0, 0}, 0);
    uint32_t cursor = 0;
    for (int32_t leaf; (leaf = ck_tree_next(&world->tree, &bounds, &cursor)) >= 0;)
        if (ck_is_wall_to(world, &world->shapes[leaf], shape) &&
            holds_point(world, &world->shapes[leaf], point))
            return false;
    return true;
}

bool ck_is_wall_beyond(const clack_world *world, const ck_shape *except, const ck_shape *shape, vec2 point,
                       ck_dir way) {
    ck_bounds line = ck_bounds_about(point, (vec2){0, 0}, 0);
    const vec2 travel = ck_stretch(way, CLACK_MAX_EXTENT);
    ck_bounds_sweep(&line, ck_to_grid(travel.x), ck_to_grid(travel.y));
    uint32_t cursor = 0;
    for (int32_t leaf; (leaf = ck_tree_next(&world->tree, &line, &cursor)) >= 0;) {
        const ck_shape *wall = &world->shapes[leaf];
        if (wall == except || !ck_is_wall_to(world, wall, shape)) continue;
        ck_child_walk walk;
        ck_start_walk(world, wall, &line, &walk);
        if (ck_next_child(world, wall, &walk)) return true;
    }
    return false;
}

/* Out of the bottom is no way out, unless there is something to land on. */
static bool is_a_fall(const clack_world *world, const ck_shape *shape, vec2 point, ck_dir way) {
    return ck_along(world->gravity, way) > ck_abs(ck_across(world->gravity, way)) &&
           !ck_is_wall_beyond(world, NULL, shape, point, way);
}

static vec2 ahead(vec2 point, ck_dir way, real distance) {
    return ck_far_plus(point, ck_stretch(way, distance));
}

/* The surface is less than one stride short of `open`. */
static real find_surface(const clack_world *world, const ck_shape *shape, vec2 point, ck_dir way, real open,
                         real stride) {
    for (int i = 0; i < HALVINGS; i++) {
        stride = ck_half(stride);
        if (is_open(world, shape, ahead(point, way, open - stride))) open -= stride;
    }
    return open;
}

/* It goes along the terrain's four axes at once. Of equal ways it takes the one that is most uphill. */
bool ck_way_out_of_cells(const clack_world *world, const ck_shape *terrain, const ck_shape *shape, vec2 point,
                         real size, vec2 *shift) {
    if (!holds_point(world, terrain, point)) return false;
    const real stride = ck_half(size), thickness = ck_motion_of(world, ck_body_of(world, shape))->thickness;
    ck_dir way = ck_body_of(world, terrain)->frame.rotation, best = way;
    real least = CLACK_REAL_MAX;
    for (real open = stride; least == CLACK_REAL_MAX && open <= CLACK_MAX_EXTENT; open += stride)
        for (int i = 0; i < 4; i++, way = ck_tangent(way)) {
            if (!is_open(world, shape, ahead(point, way, open))) continue;
            const real distance = find_surface(world, shape, point, way, open, stride) + thickness;
            const vec2 end = ahead(point, way, distance);
            if (distance > least ||
                (distance == least && ck_along(world->gravity, way) >= ck_along(world->gravity, best)) ||
                !is_open(world, shape, end) || is_a_fall(world, shape, end, way))
                continue;
            least = distance;
            best = way;
        }
    if (least != CLACK_REAL_MAX) *shift = ck_stretch(best, least);
    return least != CLACK_REAL_MAX;
}
