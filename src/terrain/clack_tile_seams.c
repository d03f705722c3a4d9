/* The seams of tile maps. A normal is false at a point if another solid child meets that point and reaches
 * beyond the plane there: being convex, that child is then in the way right beside the point.
 *
 * This is the kernel's deepest stack, so the helpers that need room return before a neighbour is loaded. */
#include "clack_tiles.h"

/* A child whose manifold may be a ghost collision, and the point of it that is being asked about. */
typedef struct {
    const clack_world *world;
    const ck_shape *shape;
    const ck_hull *hull, *other;
    vec2 origin, point;
    ck_dir normal;
    uint16_t column, row;
    uint8_t flags; /* the tile's and the map's */
    bool full, on_face;
} seam;

/* How far in from its ends a face is tested, since at its ends even an open face meets its neighbours. */
CK_INLINE real inset_of(const seam *s) { return ck_multiple(s->world->slop, 2); }

static bool contains(const ck_hull *hull, vec2 point, real room) {
    for (int i = 0; i < hull->count; i++) {
        const vec2 offset = ck_minus(point, hull->points[i]);
        if (ck_along(offset, hull->normals[i]) > room) return false;
        if (hull->count == 2 && ck_across(offset, hull->normals[i]) < -room) return false;
    }
    return true;
}

static int furthest_corner(const ck_hull *hull, ck_dir direction) {
    int best = 0;
    for (int i = 1; i < hull->count; i++)
        if (ck_along(ck_minus(hull->points[i], hull->points[best]), direction) > 0) best = i;
    return best;
}

/* How far a hull reaches beyond the point. */
static real reach(const seam *s, const ck_hull *hull, ck_dir direction) {
    return ck_along(ck_minus(hull->points[furthest_corner(hull, direction)], s->point), direction) +
           hull->radius;
}

CK_NOINLINE static bool is_in_the_way(const seam *s, const ck_hull *child) {
    const real hair = ck_hair(s->world);
    if (child->radius > 0 || reach(s, child, s->normal) <= hair) return false;
    if (child->count > 2 || !s->on_face) return contains(child, s->point, hair);
    /* A segment covers nothing, but it shields the end of a face from what is on its far side. */
    const real ours = ck_along(ck_minus(s->point, child->points[0]), child->normals[0]);
    const real theirs = ck_along(ck_minus(ck_hull_middle(s->other), child->points[0]), child->normals[0]);
    return (ours < 0) != (theirs < 0) && contains(child, s->point, inset_of(s) + hair);
}

CK_INLINE const ck_frame *frame_of(const seam *s, const ck_shape *shape) {
    return &ck_body_of(s->world, shape)->frame;
}

CK_NOINLINE static bool is_solid(const seam *s, const ck_shape *map, uint32_t number, const ck_hull *child) {
    const clack_tile *tile = ck_tile_at(s->world, map, ck_find_cell(ck_map_of(map), number));
    const unsigned flags = (tile->flags | map->flags) & CK_NOT_SOLID;
    if (flags != CLACK_SHAPE_ONE_WAY) return !flags;

    /* A one-way child hides the sides of its like, and of anything for a hull that stands on it. */
    const uint32_t turn = ck_body_of(s->world, map)->turn - ck_body_of(s->world, s->shape)->turn;
    const ck_dir up = ck_rotation(turn + ((uint32_t)ck_tile_up(map, tile) << 16));
    if (s->on_face && ck_cosine(s->normal, up) > UNIT(0.01)) return false;
    if (s->flags & CLACK_SHAPE_ONE_WAY) return true;
    const real sunk = reach(s, child, up) + reach(s, s->other, ck_opposite(up));
    return sunk <= s->world->margin && !ck_is_bare_point(s->other);
}

/* Starts a walk round the point, and returns the place in the map's body to load children from. */
CK_NOINLINE static vec2 start_walk(const seam *s, const ck_shape *map, ck_child_walk *walk) {
    const real room = inset_of(s) + s->world->slop;
    vec2 at = ck_plus(s->origin, s->point), origin = s->origin;
    if (map->body != s->shape->body) {
        const ck_frame *ours = frame_of(s, s->shape), *theirs = frame_of(s, map);
        at = ck_far_plus(ck_far_minus(ours->position, theirs->position), ck_rotate(ours->rotation, at));
        origin = at = ck_unrotate(theirs->rotation, at);
    }
    walk->box = (clack_aabb){{at.x - room, at.y - room}, {at.x + room, at.y + room}};
    walk->started = false;
    return origin;
}

/* Moves a child of another body's map, which was loaded about the point, into the space of our hulls. */
CK_NOINLINE static void bring_over(const seam *s, const ck_shape *map, ck_hull *child) {
    const ck_dir turn = ck_rotation(ck_body_of(s->world, map)->turn - ck_body_of(s->world, s->shape)->turn);
    for (int i = 0; i < child->count; i++) {
        child->points[i] = ck_plus(s->point, ck_rotate(turn, child->points[i]));
        if (child->count > 1) child->normals[i] = ck_rotate_dir(turn, child->normals[i]);
    }
}

/* Other maps are looked for round the rim of this one, and anywhere if they may be layers of one body. One
 * that some bodies pass through must not open the sides of one that they do not, so filters must match. */
CK_NOINLINE static const ck_shape *next_map(const seam *s, uint32_t *cursor) {
    const clack_tilemap *own = ck_map_of(s->shape);
    const bool on_rim = !s->column || !s->row || s->column + 1 == own->columns || s->row + 1 == own->rows;
    if (!on_rim && !ck_may_have_layers(s->world, s->shape)) return NULL;
    const ck_frame *frame = frame_of(s, s->shape);
    const vec2 at = ck_rotate(frame->rotation, ck_plus(s->origin, s->point));
    const ck_bounds bounds = ck_bounds_at(frame->position, (clack_aabb){at, at}, inset_of(s));
    const clack_filter *filter = &s->shape->filter;
    for (int32_t leaf; (leaf = ck_tree_next(&s->world->tree, &bounds, cursor)) >= 0;) {
        const ck_shape *map = &s->world->shapes[leaf];
        if (map != s->shape && map->type == CLACK_TILEMAP && map->filter.category == filter->category &&
            map->filter.ignores == filter->ignores && map->filter.group == filter->group)
            return map;
    }
    return NULL;
}

CK_NOINLINE static bool is_hidden(const seam *s, bool by_own_map) {
    uint32_t cursor = 0;
    for (const ck_shape *map = by_own_map ? s->shape : next_map(s, &cursor); map;
         map = next_map(s, &cursor)) {
        ck_child_walk walk;
        for (const vec2 origin = start_walk(s, map, &walk); ck_next_tile(s->world, map, &walk);) {
            ck_hull child;
            if (!ck_load_tile(s->world, map, walk.child, origin, &child)) continue;
            if (map->body != s->shape->body) bring_over(s, map, &child);
            if (is_in_the_way(s, &child) && is_solid(s, map, walk.child, &child)) return true;
        }
    }
    return false;
}

enum { OPEN, COVERED, OPEN_IN_OWN_MAP, UNSURE };

/* The quick answer for a side of a full tile, whose faces are +x, +y, -x and -y. */
static int look_beside(const seam *s, int face) {
    const int32_t step = 1 - (face & 2);
    const ck_cell cell = {s->column + (face & 1 ? 0 : step), s->row + (face & 1 ? step : 0)};
    if (!s->full) return UNSURE;
    if (!ck_is_in_map(ck_map_of(s->shape), cell)) return OPEN_IN_OWN_MAP;
    const clack_tile *tile = ck_tile_at(s->world, s->shape, cell);
    if (!tile) return ck_may_have_layers(s->world, s->shape) ? OPEN_IN_OWN_MAP : OPEN;
    return ck_is_solid_block(s->shape, tile) ? COVERED : UNSURE;
}

CK_INLINE void ask_at(seam *s, vec2 point, ck_dir normal, bool on_face) {
    s->point = point;
    s->normal = normal;
    s->on_face = on_face;
}

/* `along` is as in a manifold. */
CK_NOINLINE static void ask_on_face(seam *s, int face, real along) {
    const ck_dir normal = s->hull->normals[face];
    const vec2 start = s->hull->points[face],
               run = ck_minus(s->hull->points[ck_next_corner(s->hull, face)], start);
    const real length = ck_across(run, normal), inset = ck_min(inset_of(s), ck_half(length));
    along = ck_clamp(along - ck_across(start, normal), inset, length - inset);
    ask_at(s, ck_plus(start, ck_vec_part(run, ck_fraction(along, length))), normal, true);
}

/* At every point of a manifold. */
CK_INLINE bool is_face_hidden(seam *s, int face, const ck_manifold *manifold) {
    const int beside = look_beside(s, face);
    if (beside <= COVERED) return beside == COVERED;
    for (int i = 0; i < manifold->count; i++) {
        ask_on_face(s, face, manifold->along[i]);
        if (!is_hidden(s, beside == UNSURE)) return false;
    }
    return true;
}

CK_INLINE bool is_corner_hidden(seam *s, ck_dir normal) {
    if (look_beside(s, normal.x < 0 ? 2 : 0) == COVERED || look_beside(s, normal.y < 0 ? 3 : 1) == COVERED)
        return true;
    ask_at(s, s->hull->points[furthest_corner(s->hull, normal)], normal, false);
    return is_hidden(s, true);
}

/* A bit for each face that the other hull is in front of; for all of them if it is deep inside. */
CK_NOINLINE static unsigned faces_in_view(const seam *s) {
    const ck_hull *hull = s->hull;
    const vec2 middle = ck_hull_middle(s->other);
    const real hair = ck_hair(s->world);
    unsigned faces = 0;
    bool inside = !ck_is_bare_point(s->other);
    for (int i = 0; i < hull->count; i++) {
        const real height = ck_along(ck_minus(middle, hull->points[i]), hull->normals[i]);
        if (height >= -hair) faces |= 1U << i;
        if (height > hair) inside = false;
    }
    return inside ? (1U << hull->count) - 1 : faces;
}

/* Replaces a manifold with that of the shallowest open face among some, if there is one. */
CK_INLINE void fall_back(seam *s, unsigned faces, real margin, ck_manifold *manifold) {
    const real separation = manifold->separation;
    manifold->count = 0;
    for (int face = 0; faces; face++, faces >>= 1) {
        if (!(faces & 1) || look_beside(s, face) == COVERED) continue;
        ck_manifold trial;
        trial.origin_a = manifold->origin_a;
        ck_collide_face(s->hull, face, s->other, margin, &trial);
        if (manifold->count && trial.separation <= manifold->separation) continue;
        if (ck_just_misses(s->world, &trial, separation, margin)) {
            ask_at(s, s->hull->points[ck_nearer_end(s->hull, face, s->other)], trial.normal, false);
            if (ck_is_bare_point(s->other) || is_hidden(s, true)) ck_touch_corner(s->point, &trial);
        }
        if (trial.count && !is_face_hidden(s, face, &trial)) *manifold = trial;
    }
}

void ck_remove_tile_ghosts(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                           const ck_hull *hull, const ck_hull *other, real margin, ck_manifold *manifold) {
    const ck_cell cell = ck_find_cell(ck_map_of(shape), child);
    const clack_tile *tile = ck_tile_at(world, shape, cell);
    seam s; /* field by field, since clearing the rest would take longer than the usual answer does */
    s.world = world;
    s.shape = shape;
    s.hull = hull;
    s.other = other;
    s.origin = origin;
    s.column = (uint16_t)cell.column;
    s.row = (uint16_t)cell.row;
    s.flags = tile->flags | shape->flags;
    s.full = tile->type == CLACK_TILE_FULL;
    if (hull->radius > 0 || s.flags & CLACK_SHAPE_SENSOR) return;
    int face = 0;
    while (face < hull->count && !ck_same_dir(manifold->normal, hull->normals[face])) face++;
    if (face < hull->count ? is_face_hidden(&s, face, manifold) : is_corner_hidden(&s, manifold->normal))
        fall_back(&s, faces_in_view(&s) & ~(1U << face), margin, manifold);
}
