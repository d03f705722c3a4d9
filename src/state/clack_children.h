/* A shape as a set of convex children. A convex shape has the one child 0. Terrain has many, which are
 * reached through its kind, so that a program with no terrain links none of its code. */
#ifndef CLACK_CHILDREN_H
#define CLACK_CHILDREN_H

#include "../geometry/clack_ray_hull.h"
#include "clack_state.h"

/* A child is its cell times 256, plus which piece of that cell it is. */
CK_INLINE uint32_t ck_cell_of(uint32_t child) { return child >> 8; }

/* What a tile may have that differs from its map. */
typedef struct ck_traits {
    ck_surface surface;
    uint16_t up; /* the top half of a turn, in the body's space */
    uint8_t flags;
    uint32_t tag;
} ck_traits;

/* A walk over the children near a box in the body's space. Set `box`, and `started` to false. */
typedef struct ck_child_walk {
    clack_aabb box;
    bool started;
    uint32_t child;   /* the one found */
    int32_t state[4]; /* the kind's own */
} ck_child_walk;

/* In the body's space. */
typedef struct ck_short_ray {
    vec2 origin;
    ck_dir direction;
    real length;
} ck_short_ray;

/* What is known of one of a child's faces without loading its neighbours. */
typedef enum {
    CK_FACE_FLUSH,   /* a like block covers it, and its corners too */
    CK_FACE_COVERED, /* by a child of the same shape */
    CK_FACE_OPEN,    /* unless another shape meets one of its ends */
    CK_FACE_AT_RIM,  /* open in its own shape, but another tile map may cover any of it */
    CK_FACE_UNSURE
} ck_face_state;

/* A child whose manifold may be a ghost collision. */
typedef struct ck_seam {
    const clack_world *world;
    const ck_shape *shape;
    uint32_t child;
    const ck_shape *toucher; /* whose hull is `other`; NULL for a query */
    const ck_hull *hull, *other;
    vec2 origin;
    ck_face_state (*look)(const struct ck_seam *seam, int face); /* NULL if all are open */
    uint16_t column, row;                                        /* for `look`, as is `detail` */
    uint8_t detail;
    uint8_t flags; /* the child's */

    /* What is being asked about */
    bool on_face;
    vec2 point;
    ck_dir normal;
} ck_seam;

/* Field by field, since clearing the rest would take longer than the usual answer does. */
CK_INLINE void ck_start_seam(ck_seam *s, const clack_world *world, const ck_shape *shape, uint32_t child,
                             vec2 origin, const ck_hull *hull, const ck_hull *other) {
    s->world = world;
    s->shape = shape;
    s->child = child;
    s->toucher = NULL;
    s->hull = hull;
    s->other = other;
    s->origin = origin;
    s->look = NULL;
    s->flags = shape->flags;
}

/* Hulls are in the body's orientation, measured from `origin`, a nearby point in the body's space. */
typedef struct clack_terrain_kind_ {
    /* The first three are the same for every kind: see ck_shape_box, ck_start_walk and ck_collide_shapes. */
    clack_aabb (*turned_box)(const ck_shape *shape, ck_dir rotation);
    void (*start_walk)(const clack_world *world, const ck_shape *shape, const ck_bounds *bounds,
                       ck_child_walk *walk);
    void (*collide)(const clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                    real margin, bool smooth, ck_manifold *out);

    /* In the body's space. */
    clack_aabb (*box)(const void *data);

    /* Finds the next child, in ascending order. */
    bool (*next)(const clack_world *world, const ck_shape *shape, ck_child_walk *walk);

    /* False if the child no longer exists. */
    bool (*load)(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin, ck_hull *hull);

    /* Given a manifold with points, from a child to another hull, replaces a normal that comes from a seam
     * or a closed side with one from the true surface, or removes the points. */
    void (*remove_ghosts)(ck_seam *seam, real margin, ck_manifold *manifold);

    /* Overwrites what the child has of its own. May be NULL. */
    void (*traits)(const clack_world *world, const ck_shape *shape, uint32_t child, ck_traits *traits);

    /* Whether a point of the world, the middle of a shape, is buried; and how far to move it. May be NULL. */
    bool (*way_out)(const clack_world *world, const ck_shape *terrain, const ck_shape *shape, vec2 point,
                    vec2 *shift);

    /* The rest are short ways for the usual cases, and may be NULL. Each returns false where it is unsure. */

    /* Gives what ck_collide_hulls and `remove_ghosts` would. */
    bool (*collide_quickly)(const clack_world *world, const ck_shape *shape, uint32_t child,
                            const ck_hull *hull, const ck_hull *other, real margin, ck_manifold *manifold);

    /* Finds where a short ray first enters a solid child, or gives a distance beyond `length`. */
    bool (*cross_quickly)(const clack_world *world, const ck_shape *shape, const ck_short_ray *ray,
                          ck_crossing *crossing, uint32_t *child);
} ck_terrain_kind;

CK_INLINE const ck_terrain_kind *ck_kind_of(const ck_shape *shape) { return shape->form.terrain.kind; }

/* These work for every shape. */
CK_INLINE bool ck_next_child(const clack_world *world, const ck_shape *shape, ck_child_walk *walk) {
    if (ck_is_terrain(shape)) return ck_kind_of(shape)->next(world, shape, walk);
    const bool first = !walk->started;
    walk->started = true;
    walk->child = 0;
    return first;
}
bool ck_load_child(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                   ck_hull *hull);
void ck_child_traits(const clack_world *world, const ck_shape *shape, uint32_t child, ck_traits *traits);
uint8_t ck_child_flags(const clack_world *world, const ck_shape *shape, uint32_t child);

/* A line of the broadphase's grid as a length, held to what a real can take. */
real ck_from_grid(int32_t lines);

/* Starts a walk over the children of a shape that are near bounds in the world's space. */
CK_INLINE void ck_start_walk(const clack_world *world, const ck_shape *shape, const ck_bounds *bounds,
                             ck_child_walk *walk) {
    walk->started = false;
    if (ck_is_terrain(shape)) ck_kind_of(shape)->start_walk(world, shape, bounds, walk);
}

/* clack_seams.c: for a manifold with points from ck_collide_forms, whose shape a is not dynamic. */
void ck_remove_convex_ghosts(const clack_world *world, const ck_shape *a, const ck_shape *b, real margin,
                             ck_manifold *manifold);

/* From a child of shape a to the convex shape b, about the origin of b's body, in the world's orientation.
 * A sensor sees all of a child, and not only its open sides. */
CK_INLINE void ck_collide_shapes(const clack_world *world, const ck_shape *a, uint32_t child,
                                 const ck_shape *b, real margin, bool sensor, ck_manifold *out) {
    if (ck_is_terrain(a)) {
        ck_kind_of(a)->collide(world, a, child, b, margin, !sensor, out);
        return;
    }
    const ck_frame *frame_a = &ck_body_of(world, a)->frame, *frame_b = &ck_body_of(world, b)->frame;
    if (ck_are_remote(frame_a->position.x, frame_b->position.x) ||
        ck_are_remote(frame_a->position.y, frame_b->position.y)) {
        *out = (ck_manifold){.separation = CLACK_REAL_MAX};
        return;
    }
    ck_collide_forms(a->type, &a->form, frame_a, b->type, &b->form, frame_b, margin, out);
    /* Two faces that share a good stretch are true ones. */
    if (ck_body_of(world, a)->type != CLACK_DYNAMIC && out->count && !sensor &&
        out->along[out->count - 1] - out->along[0] < world->margin)
        ck_remove_convex_ghosts(world, a, b, margin, out);
}

/* Which side of a contact callers see as shape a: a sensor, above all one that sees sensors, or of two
 * dynamic bodies the lower slot. */
CK_INLINE unsigned ck_first_side(const clack_world *world, const ck_contact *contact) {
    enum { SEEING = CLACK_SHAPE_SENSOR | CLACK_SHAPE_SEES_SENSORS };
    const unsigned a = world->shapes[contact->shape[0]].flags, b = world->shapes[contact->shape[1]].flags;
    if (contact->flags & CK_SENSOR)
        return b & CLACK_SHAPE_SENSOR && (b & SEEING) >= (a & CLACK_SHAPE_SENSOR ? a & SEEING : 0);
    return ck_side_body(world, contact, 0)->type == CLACK_DYNAMIC && contact->shape[1] < contact->shape[0];
}

/* clack_placed.c */

/* Whether a shape's middle is buried in terrain; and how far to move it. */
bool ck_find_way_out(const clack_world *world, const ck_shape *shape, vec2 *shift);

/* Sees to an awake body that is CK_PLACED: its boxes, and bringing it out of terrain. */
void ck_settle_in(clack_world *world, ck_motion *motion);

/* Whether one shape is a wall to another. It asks the filter callback, so the world must be locked. */
bool ck_is_wall_to(const clack_world *world, const ck_shape *wall, const ck_shape *shape);

uint32_t ck_side_tag(const clack_world *world, const ck_contact *contact, unsigned side);

/* Checks a material, and packs it. NULL is the default one. */
clack_status ck_pack_material(const clack_world *world, const clack_material *material, ck_surface *surface);

#endif
