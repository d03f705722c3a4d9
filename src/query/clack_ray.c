/* Rays. A direction has too few bits to aim along a long ray, so each shape is tested from an exact point
 * of the ray that is near it. */
#include "../geometry/clack_ray_hull.h"
#include "clack_search.h"

/* Up to this length, a ray's direction is true enough and its box is tight enough. */
#define SHORT_RAY REAL(8)

typedef struct {
    const clack_world *world;
    const clack_query *query;
    vec2 from, travel;
    ck_dir direction;
    real length;
    real reach;       /* hits beyond this are of no use */
    ck_bounds bounds; /* round the ray as far as that */
    uint32_t cursor;  /* as in ck_tree_next */
} ray;

typedef struct {
    const ck_shape *shape;
    uint32_t child;
    ck_crossing crossing; /* its normal is in the body's space */
} ray_hit;

/* Where some fraction of the ray is, in a body's space. */
CK_INLINE vec2 local_point(const ray *r, const ck_frame *frame, real fraction) {
    const vec2 point = fraction > 0 ? ck_plus(r->from, ck_vec_part(r->travel, fraction)) : r->from;
    return ck_is_unrotated(frame->rotation) ? ck_far_minus(point, frame->position)
                                            : ck_into_frame(frame, point);
}

CK_INLINE clack_aabb box_between(vec2 a, vec2 b, real room) {
    return (clack_aabb){{ck_min(a.x, b.x) - room, ck_min(a.y, b.y) - room},
                        {ck_max(a.x, b.x) + room, ck_max(a.y, b.y) + room}};
}

CK_INLINE void set_reach(ray *r, real reach, vec2 travel) {
    ck_bounds bounds = ck_bounds_about(r->from, (vec2){0, 0}, reach / 8192);
    ck_bounds_sweep(&bounds, ck_to_grid(travel.x), ck_to_grid(travel.y));
    r->bounds = bounds;
    r->reach = reach;
}

static clack_status aim(ray *r, const clack_world *world, vec2 from, vec2 to, const clack_query *query) {
    clack_status status = ck_check_query(world, query, from);
    if (!status) status = ck_check_vec(to, CLACK_MAX_POSITION);
    if (status) return status;
    r->travel = ck_far_minus(to, from);
    if (!ck_vec_within(r->travel, CLACK_MAX_POSITION)) return CLACK_ERR_RANGE;
    r->length = ck_direction(r->travel, &r->direction);
    if (r->length > CLACK_MAX_POSITION) return CLACK_ERR_RANGE;
    r->world = world;
    r->query = query;
    r->from = from;
    r->cursor = 0;
    set_reach(r, r->length, r->travel);
    return CLACK_OK;
}

/* From the ray's start to the corner of some bounds that is furthest toward `way`. It is in lines of the
 * grid, which the number layer can project as it does any length. */
CK_INLINE vec2 corner_toward(const ray *r, const ck_bounds *b, ck_dir way) {
    return (vec2){(real)((way.x > 0 ? b->max_x : b->min_x) - ck_to_grid(r->from.x)),
                  (real)((way.y > 0 ? b->max_y : b->min_y) - ck_to_grid(r->from.y))};
}

static real extent_toward(const ray *r, const ck_bounds *b, ck_dir way) {
    const int32_t room = ck_to_grid(r->length) / 4096 + 3;
    return ck_along(corner_toward(r, b, way), way) + (real)room;
}

CK_INLINE bool may_cross(const ray *r, const ck_bounds *b) {
    if (!ck_bounds_overlap(b, &r->bounds)) return false;
    const ck_dir side = ck_tangent(r->direction);
    return r->reach <= SHORT_RAY ||
           (extent_toward(r, b, side) >= 0 && extent_toward(r, b, ck_opposite(side)) >= 0);
}

/* A fraction of a long ray, from a distance along it in lines of the grid. */
static real grid_fraction(const ray *r, real lines) {
    return ck_fraction(ck_max(lines, 0), (real)ck_to_grid(r->length));
}

static real fraction_before(const ray *r, const ck_bounds *b) {
    return grid_fraction(r, -extent_toward(r, b, ck_opposite(r->direction)));
}

/* Which of a pair to search first: the nearer, whose hits may rule out the other. */
CK_INLINE unsigned first_of(const ray *r, unsigned pair) {
    const ck_bounds *a = &r->world->tree.pairs[pair].entry[0].bounds,
                    *b = &r->world->tree.pairs[pair].entry[1].bounds;
    const int32_t x = (b->min_x - a->min_x) + (b->max_x - a->max_x),
                  y = (b->min_y - a->min_y) + (b->max_y - a->max_y);
    return 2 * pair + (ck_along((vec2){(real)x, (real)y}, r->direction) < 0);
}

/* The next leaf that a long ray may cross, or -1. */
static int32_t next_leaf(ray *r) {
    const ck_tree *tree = &r->world->tree;
    if (r->cursor == 1 || !tree->pair_count) return -1;
    for (unsigned e = r->cursor;;) {
        const ck_entry *entry = ck_tree_entry(tree, e);
        const bool crossed = may_cross(r, &entry->bounds);
        if (crossed && !(entry->child & CK_LEAF)) {
            e = first_of(r, entry->child);
            continue;
        }
        while (e && e != first_of(r, e >> 1)) e = ck_tree_parent(tree, e);
        r->cursor = e ^= 1;
        if (crossed) return entry->child - CK_LEAF;
        if (e == 1) return -1;
    }
}

static const ck_shape *next_shape(ray *r) {
    for (;;) {
        const int32_t leaf =
            r->length <= SHORT_RAY ? ck_tree_next(&r->world->tree, &r->bounds, &r->cursor) : next_leaf(r);
        if (leaf < 0) return NULL;
        if (ck_query_finds_shape(r->query, &r->world->shapes[leaf])) return &r->world->shapes[leaf];
    }
}

/* One stretch of the ray, in a shape's space. */
typedef struct {
    const ck_shape *shape;
    vec2 origin;
    ck_dir direction;
    real behind;      /* from the ray's start to `origin` */
    real after, upto; /* the distances that count */
} leg;

/* Whether terrain has its true surface at a crossing: a point just outside must be left as it is. */
CK_INLINE bool is_exposed(const clack_world *world, const leg *l, uint32_t child, const ck_hull *hull,
                          const ck_crossing *crossing) {
    const real gap = world->slop / 8;
    ck_hull point;
    point.count = 1;
    point.radius = 0;
    point.points[0] =
        ck_plus(ck_stretch(l->direction, crossing->distance - l->behind), ck_stretch(crossing->normal, gap));
    const vec2 at = ck_unrotate(crossing->normal, point.points[0]);
    ck_manifold manifold = {1, crossing->normal, gap, at.x, {at.y, 0}, {gap, 0}, {0, 0}};
    ck_seam seam;
    ck_start_seam(&seam, world, l->shape, child, l->origin, hull, &point);
    ck_kind_of(l->shape)->remove_ghosts(&seam, world->slop, &manifold);
    return manifold.count && ck_cosine(manifold.normal, crossing->normal) > UNIT(0.999);
}

/* A hit shortens the leg. */
CK_NOINLINE static void cross_child(const ray *r, leg *l, uint32_t child, ray_hit *hit) {
    ck_hull hull;
    ck_crossing crossing;
    if (!ck_load_child(r->world, l->shape, child, l->origin, &hull)) return;
    if (!ck_ray_hull(&hull, l->direction, l->behind, &crossing)) return;
    if (crossing.distance <= l->after || crossing.distance > l->upto) return;
    if (hit->shape && crossing.distance == l->upto) return;
    if (!ck_query_finds_flags(r->query, ck_child_flags(r->world, l->shape, child))) return;
    if (ck_is_terrain(l->shape) && !ck_starts_inside(&crossing) &&
        !is_exposed(r->world, l, child, &hull, &crossing))
        return;
    *hit = (ray_hit){l->shape, child, crossing};
    l->upto = crossing.distance;
}

/* Returns whether the terrain had a short way to settle the leg. */
CK_NOINLINE static bool cross_quickly(const ray *r, const leg *l, ray_hit *hit) {
    const ck_terrain_kind *kind = ck_kind_of(l->shape);
    const ck_short_ray piece = {l->origin, l->direction, l->upto - l->behind};
    if (!kind->cross_quickly || l->after >= l->behind ||
        !kind->cross_quickly(r->world, l->shape, &piece, &hit->crossing, &hit->child))
        return false;
    if (hit->crossing.distance > piece.length) return true;
    hit->crossing.distance = ck_min(hit->crossing.distance + l->behind, l->upto);
    hit->shape = l->shape;
    return true;
}

/* A leg over terrain spans a few cells. Chains have none, and each leg searches them afresh. */
static real leg_length(const ray *r, const ck_shape *shape) {
    const clack_tilemap *map = shape->form.terrain.data;
    const clack_heightfield *field = shape->form.terrain.data;
    if (shape->type == CLACK_TILEMAP) return ck_multiple(ck_min(map->tile_size.x, map->tile_size.y), 3);
    if (shape->type == CLACK_BITMAP)
        return ck_multiple(((const clack_bitmap *)shape->form.terrain.data)->pixel_size, 12);
    if (shape->type == CLACK_HEIGHTFIELD) return ck_multiple(ck_min(field->spacing, REAL(1000)), 4);
    return ck_max(r->length / 16, ck_multiple(r->world->units_per_meter, 4));
}

/* Legs start at whole multiples of one fraction, so that no result depends on the broadphase's boxes. */
static void cross_terrain(const ray *r, leg *l, const ck_frame *frame, ray_hit *hit) {
    const real length = leg_length(r, l->shape), room = r->world->slop;
    real step = REAL(1), last = REAL(1);
    int32_t index = 0;
    if (length < r->length) step = ck_max(ck_fraction(length, r->length), REAL(1.0 / 65536));
    if (length < r->length && r->length > SHORT_RAY) {
        const ck_bounds *bounds = ck_leaf_bounds(&r->world->tree, ck_shape_index(r->world, l->shape));
        const real done = ck_fraction(ck_max(l->after - r->length / 4096, 0), r->length);
        index = (int32_t)(ck_max(fraction_before(r, bounds), done) / step);
        last = grid_fraction(r, extent_toward(r, bounds, r->direction));
    }
    for (; !hit->shape; index++) {
        const real start = ck_multiple(step, index), end = ck_min(ck_multiple(step, index + 1), REAL(1));
        l->behind = ck_part(r->length, start);
        if (start >= last || l->behind > r->reach) return;
        l->upto = ck_min(ck_part(r->length, end) + ck_half(room), r->reach);
        l->origin = local_point(r, frame, start);
        if (cross_quickly(r, l, hit)) continue;
        ck_child_walk walk;
        walk.box = box_between(l->origin, local_point(r, frame, end), room);
        walk.started = false;
        while (ck_next_child(r->world, l->shape, &walk)) cross_child(r, l, walk.child, hit);
    }
}

CK_NOINLINE static real fraction_before_shape(const ray *r, const ck_shape *shape, const ck_frame *frame) {
    const ck_bounds bounds = ck_bounds_at(frame->position, ck_shape_box(shape, frame->rotation), 0);
    return fraction_before(r, &bounds);
}

/* The first time that the ray enters a shape, further along than `after`. */
static bool cross_shape(const ray *r, const ck_shape *shape, real after, ray_hit *hit) {
    const ck_frame *frame = &ck_body_of(r->world, shape)->frame;
    leg l = {shape, {0, 0}, r->direction, 0, after, r->reach};
    if (!ck_is_unrotated(frame->rotation)) l.direction = ck_unrotate_dir(frame->rotation, r->direction);
    hit->shape = NULL;
    if (ck_is_terrain(shape)) {
        cross_terrain(r, &l, frame, hit);
    } else {
        const real start = r->length > SHORT_RAY ? fraction_before_shape(r, shape, frame) : 0;
        l.origin = local_point(r, frame, start);
        l.behind = ck_part(r->length, start);
        cross_child(r, &l, 0, hit);
    }
    return hit->shape != NULL;
}

/* A quotient is good to 15 bits, so what it leaves over is divided again. */
static void write_hit(const ray *r, const ray_hit *hit, clack_hit *out) {
    const real distance = hit->crossing.distance;
    ck_name_hit(r->world, hit->shape, hit->child, out);
    out->point = r->from;
    out->inside = ck_starts_inside(&hit->crossing);
    out->normal =
        ck_dir_to_vec(ck_rotate_dir(ck_body_of(r->world, hit->shape)->frame.rotation, hit->crossing.normal));
    if (distance <= 0) return;
    const real rough = ck_fraction(distance, r->length), rest = distance - ck_part(r->length, rough);
    const real more = ck_fraction(ck_abs(rest), r->length);
    out->fraction = ck_clamp(rest < 0 ? rough - more : rough + more, 0, REAL(1));
    out->distance = distance;
    out->point = ck_plus(ck_plus(r->from, ck_vec_part(r->travel, rough)), ck_stretch(r->direction, rest));
}

bool clack_ray_nearest(const clack_world *world, clack_vec2 from, clack_vec2 to, const clack_query *query,
                       clack_hit *out) {
    ray r;
    const clack_status status = aim(&r, world, from, to, query);
    if (CK_REFUSED(status)) return false;
    ray_hit best = {0}, hit;
    for (const ck_shape *shape = next_shape(&r); shape; shape = next_shape(&r)) {
        if (!cross_shape(&r, shape, -REAL(1), &hit)) continue;
        if (best.shape && hit.crossing.distance == r.reach && shape > best.shape) continue;
        best = hit;
        set_reach(&r, hit.crossing.distance, ck_stretch(r.direction, hit.crossing.distance));
    }
    if (best.shape && out) write_hit(&r, &best, out);
    return best.shape != NULL;
}

bool clack_ray_any(const clack_world *world, clack_vec2 from, clack_vec2 to, const clack_query *query) {
    ray r;
    const clack_status status = aim(&r, world, from, to, query);
    if (CK_REFUSED(status)) return false;
    ray_hit hit;
    for (const ck_shape *shape = next_shape(&r); shape; shape = next_shape(&r))
        if (cross_shape(&r, shape, -REAL(1), &hit)) return true;
    return false;
}

static bool precedes(const ray *r, const ray_hit *hit, const clack_hit *other) {
    if (hit->crossing.distance != other->distance) return hit->crossing.distance < other->distance;
    return ck_shape_index(r->world, hit->shape) < (uint16_t)other->shape.id;
}

int32_t clack_ray_all(const clack_world *world, clack_vec2 from, clack_vec2 to, const clack_query *query,
                      clack_hit *hits, int32_t capacity) {
    ray r;
    clack_status status = aim(&r, world, from, to, query);
    if (!status) status = ck_check_array(hits, capacity);
    if (CK_REFUSED(status)) return 0;
    int32_t count = 0;
    ray_hit hit;
    for (const ck_shape *shape = next_shape(&r); shape; shape = next_shape(&r))
        for (real after = -REAL(1); cross_shape(&r, shape, after, &hit);) {
            int32_t place = count < capacity ? count : capacity;
            for (; place && precedes(&r, &hit, &hits[place - 1]); place--)
                if (place < capacity) hits[place] = hits[place - 1];
            if (place < capacity) write_hit(&r, &hit, &hits[place]);
            count++;
            if (!ck_is_terrain(shape)) break;
            /* Children that are entered at one place are entered once. */
            after = hit.crossing.distance + ck_max(world->slop / 4, hit.crossing.distance / 65536);
        }
    return count;
}
