/* A normal is false at a point if another solid child meets that point and reaches beyond the plane there:
 * being convex, that child is then in the way right beside the point.
 *
 * This is the kernel's deepest stack, so the helpers that need room return before a neighbour is loaded. */
#include "clack_seams.h"

typedef ck_seam seam;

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

int ck_nearer_end(const ck_hull *hull, int face, const ck_hull *other) {
    const int next = ck_next_corner(hull, face);
    const vec2 middle = ck_midpoint(hull->points[face], hull->points[next]);
    return ck_across(ck_minus(ck_hull_middle(other), middle), hull->normals[face]) < 0 ? face : next;
}

void ck_touch_corner(vec2 corner, const ck_hull *other, ck_manifold *on_face) {
    const vec2 at = ck_unrotate(on_face->normal, corner);
    on_face->count = 1;
    on_face->gap[0] = on_face->separation;
    on_face->depth = at.x + on_face->separation;
    on_face->along[0] =
        other->radius > 0 ? ck_across(other->points[ck_furthest_corner(other, ck_opposite(on_face->normal))],
                                      on_face->normal)
                          : at.y;
}

/* How far a hull reaches beyond the point. */
static real reach(const seam *s, const ck_hull *hull, ck_dir direction) {
    return ck_along(ck_minus(hull->points[ck_furthest_corner(hull, direction)], s->point), direction) +
           hull->radius;
}

/* Separate shapes meet less exactly than the children of one do. A corner is hidden by what is only near it,
 * since what meets it may be too short to show which way the surface goes. */
CK_NOINLINE static bool is_in_the_way(const seam *s, const ck_shape *shape, const ck_hull *child) {
    const real hair = shape == s->shape ? ck_hair(s->world) : ck_half(s->world->slop),
               near = inset_of(s) + hair;
    if (child->radius > 0 || reach(s, child, s->normal) <= (s->on_face ? hair : s->world->slop / 16))
        return false;
    if (!s->on_face) return contains(child, s->point, ck_is_bare_point(s->other) ? hair : near);
    if (child->count > 2 && contains(child, s->point, hair)) return true;
    /* A segment covers nothing, and a sharp corner little. But each shields the end of a face from what is on
     * its far side. */
    for (int i = 0; i < child->count; i++) {
        const ck_dir normal = child->normals[i];
        const real ours = ck_along(ck_minus(s->point, child->points[i]), normal);
        if (ours < 0 && ours >= -near &&
            ck_along(ck_minus(ck_hull_middle(s->other), child->points[i]), normal) >= 0 &&
            (child->count == 2 || ck_cosine(normal, s->normal) < UNIT(0.9)))
            return contains(child, s->point, near);
    }
    return false;
}

CK_INLINE const ck_frame *frame_of(const seam *s, const ck_shape *shape) {
    return &ck_body_of(s->world, shape)->frame;
}

/* Whether what collides with one surely collides with the other. */
static bool are_alike(const ck_shape *a, const ck_shape *b) {
    return a == b || (a->type == CLACK_TILEMAP && b->type == CLACK_TILEMAP &&
                      a->filter.category == b->filter.category && a->filter.ignores == b->filter.ignores &&
                      a->filter.group == b->filter.group);
}

/* Whether the other hull is beyond a child in some direction, or sunk no further than a resting body is. */
static bool is_clear_of(const seam *s, const ck_hull *child, ck_dir direction) {
    return !ck_is_bare_point(s->other) &&
           reach(s, child, direction) + reach(s, s->other, ck_opposite(direction)) <= s->world->margin;
}

/* A shape that the other hull may be able to pass through hides nothing once it is doing so. */
CK_NOINLINE static bool is_solid(const seam *s, const ck_shape *shape, uint32_t number,
                                 const ck_hull *child) {
    ck_traits traits;
    ck_child_traits(s->world, shape, number, &traits);
    const bool alike = are_alike(shape, s->shape);
    if (traits.flags & CLACK_SHAPE_SENSOR) return false;
    if (traits.flags & CLACK_SHAPE_ONE_WAY) {
        /* It hides the sides of its like, and of anything for a hull that stands on it. */
        const uint32_t turn = ck_body_of(s->world, shape)->turn - ck_body_of(s->world, s->shape)->turn;
        const ck_dir up = ck_rotation(turn + ((uint32_t)traits.up << 16));
        if (s->on_face && ck_cosine(s->normal, up) > UNIT(0.01)) return false;
        return (alike && s->flags & CLACK_SHAPE_ONE_WAY) || is_clear_of(s, child, up);
    }
    if (!alike && s->toucher && (!s->world->filter || s->world->locked) &&
        ck_is_wall_to(s->world, shape, s->toucher))
        return true;
    for (int i = 0; i < child->count && !alike; i++)
        if (is_clear_of(s, child, child->normals[i])) return true;
    return alike;
}

/* Starts a walk round the point, and returns the place in the shape's body to load children from. */
CK_NOINLINE static vec2 start_walk(const seam *s, const ck_shape *shape, ck_child_walk *walk) {
    const real room = inset_of(s) + s->world->slop;
    vec2 at = ck_plus(s->origin, s->point), origin = s->origin;
    if (shape->body != s->shape->body) {
        const ck_frame *ours = frame_of(s, s->shape), *theirs = frame_of(s, shape);
        at = ck_far_plus(ck_far_minus(ours->position, theirs->position), ck_rotate(ours->rotation, at));
        origin = at = ck_unrotate(theirs->rotation, at);
    }
    walk->box = (clack_aabb){{at.x - room, at.y - room}, {at.x + room, at.y + room}};
    walk->started = false;
    return origin;
}

/* Moves a child of another body's shape, which was loaded about the point, into the space of our hulls. */
CK_NOINLINE static void bring_over(const seam *s, const ck_shape *shape, ck_hull *child) {
    const ck_dir turn = ck_rotation(ck_body_of(s->world, shape)->turn - ck_body_of(s->world, s->shape)->turn);
    for (int i = 0; i < child->count; i++) {
        child->points[i] = ck_plus(s->point, ck_rotate(turn, child->points[i]));
        if (child->count > 1) child->normals[i] = ck_rotate_dir(turn, child->normals[i]);
    }
}

/* The other shapes at the point that could hide it. */
CK_NOINLINE static const ck_shape *next_shape(const seam *s, uint32_t *cursor) {
    const ck_frame *frame = frame_of(s, s->shape);
    const vec2 at = ck_rotate(frame->rotation, ck_plus(s->origin, s->point));
    const ck_bounds bounds = ck_bounds_at(frame->position, (clack_aabb){at, at}, inset_of(s));
    for (int32_t leaf; (leaf = ck_tree_next(&s->world->tree, &bounds, cursor)) >= 0;) {
        const ck_shape *shape = &s->world->shapes[leaf];
        if (shape != s->shape && !(shape->flags & CLACK_SHAPE_SENSOR) &&
            ck_body_of(s->world, shape)->type != CLACK_DYNAMIC)
            return shape;
    }
    return NULL;
}

CK_NOINLINE static bool is_hidden(const seam *s, bool by_own_shape) {
    uint32_t cursor = 0;
    for (const ck_shape *shape = by_own_shape && ck_is_terrain(s->shape) ? s->shape : next_shape(s, &cursor);
         shape; shape = next_shape(s, &cursor)) {
        ck_child_walk walk;
        for (const vec2 origin = start_walk(s, shape, &walk); ck_next_child(s->world, shape, &walk);) {
            ck_hull child;
            if (!ck_load_child(s->world, shape, walk.child, origin, &child)) continue;
            if (shape->body != s->shape->body) bring_over(s, shape, &child);
            if (is_in_the_way(s, shape, &child) && is_solid(s, shape, walk.child, &child)) return true;
        }
    }
    return false;
}

CK_INLINE ck_face_state look_at(const seam *s, int face) { return s->look ? s->look(s, face) : CK_FACE_OPEN; }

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

/* What catches on a seam touches only the very end of a face. */
CK_NOINLINE static bool is_at_an_end(const seam *s, int face, const ck_manifold *manifold) {
    const ck_dir normal = s->hull->normals[face];
    return manifold->along[manifold->count - 1] <
               ck_across(s->hull->points[face], normal) + s->world->margin ||
           manifold->along[0] >
               ck_across(s->hull->points[ck_next_corner(s->hull, face)], normal) - s->world->margin;
}

/* At every point of a manifold. */
CK_INLINE bool is_face_hidden(seam *s, int face, const ck_manifold *manifold) {
    const ck_face_state state = look_at(s, face);
    if (state <= CK_FACE_COVERED) return true;
    if (state == CK_FACE_OPEN && !is_at_an_end(s, face, manifold)) return false;
    for (int i = 0; i < manifold->count; i++) {
        ask_on_face(s, face, manifold->along[i]);
        if (!is_hidden(s, state == CK_FACE_UNSURE)) return false;
    }
    return true;
}

CK_INLINE bool is_corner_hidden(seam *s, ck_dir normal) {
    const int corner = ck_furthest_corner(s->hull, normal);
    if (look_at(s, corner) == CK_FACE_FLUSH ||
        look_at(s, (corner ? corner : s->hull->count) - 1) == CK_FACE_FLUSH)
        return true;
    ask_at(s, s->hull->points[corner], normal, false);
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
        if (!(faces & 1) || look_at(s, face) <= CK_FACE_COVERED) continue;
        ck_manifold trial;
        trial.origin_a = manifold->origin_a;
        ck_collide_face(s->hull, face, s->other, margin, &trial);
        if (manifold->count && trial.separation <= manifold->separation) continue;
        if (ck_just_misses(s->world, &trial, separation, margin)) {
            ask_at(s, s->hull->points[ck_nearer_end(s->hull, face, s->other)], trial.normal, false);
            if (ck_is_bare_point(s->other) || is_hidden(s, true)) ck_touch_corner(s->point, s->other, &trial);
        }
        if (trial.count && !is_face_hidden(s, face, &trial)) *manifold = trial;
    }
}

bool ck_close_seam(seam *s, real margin, ck_manifold *manifold) {
    const ck_hull *hull = s->hull;
    if (hull->radius > 0 || s->flags & CLACK_SHAPE_SENSOR) return false;
    int face = 0;
    while (face < hull->count && !ck_same_dir(manifold->normal, hull->normals[face])) face++;
    if (!(face < hull->count ? is_face_hidden(s, face, manifold) : is_corner_hidden(s, manifold->normal)))
        return false;
    fall_back(s, faces_in_view(s) & ~(1U << face), margin, manifold);
    return true;
}

bool ck_remove_ghosts(seam *s, real margin, ck_manifold *manifold) {
    if (!ck_is_terrain(s->shape))
        return ck_body_of(s->world, s->shape)->type != CLACK_DYNAMIC && !ck_is_bare_point(s->other) &&
               ck_close_seam(s, margin, manifold);
    ck_kind_of(s->shape)->remove_ghosts(s, margin, manifold);
    return true;
}

/* The hulls are loaded only if the manifold may be at a corner. */
CK_NOINLINE static void collide_at_corner(const clack_world *world, const ck_shape *a, const ck_shape *b,
                                          real margin, ck_manifold *out) {
    const ck_dir rotation = ck_body_of(world, a)->frame.rotation;
    const vec2 origin = ck_unrotate(rotation, ck_negative(out->origin_a));
    ck_hull hull, other;
    if (!ck_load_child(world, a, 0, origin, &hull)) return;
    ck_load_hull(b->type, &b->form,
                 &(ck_frame){{0, 0}, ck_unrotate_dir(rotation, ck_body_of(world, b)->frame.rotation)},
                 &other);
    ck_collide_hulls(&hull, &other, margin, out);
    seam s;
    ck_start_seam(&s, world, a, 0, origin, &hull, &other);
    s.toucher = b;
    if (out->count) ck_close_seam(&s, margin, out);
    out->normal = ck_rotate_dir(rotation, out->normal);
}

void ck_remove_convex_ghosts(const clack_world *world, const ck_shape *a, const ck_shape *b, real margin,
                             ck_manifold *manifold) {
    if (a->type == CLACK_CIRCLE || a->type == CLACK_CAPSULE) return;
    if (a->type == CLACK_BOX && !a->form.box.turn) {
        const vec2 at = ck_minus(ck_unrotate(ck_body_of(world, a)->frame.rotation,
                                             ck_minus(ck_manifold_point(manifold, 0), manifold->origin_a)),
                                 a->form.box.center);
        const real room = ck_multiple(world->margin, 2);
        if (ck_abs(at.x) < a->form.box.half.x - room || ck_abs(at.y) < a->form.box.half.y - room) return;
    }
    collide_at_corner(world, a, b, margin, manifold);
}
