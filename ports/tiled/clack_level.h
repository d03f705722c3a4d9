/* A level converted from a Tiled map or an LDtk project. Lengths are pixels, and y is down.
 * The converter copies this text into each header that it writes. */
#ifndef CLACK_LEVEL_H
#define CLACK_LEVEL_H

#include <clack/clack.h>

/* One shape of the level. It has one of a tile map, a chain and convex geometry; the others are NULL. */
typedef struct clack_level_shape {
    clack_vec2 origin; /* of its body: (0, 0), unless that is out of convex geometry's reach */
    const clack_tilemap *tilemap;
    const clack_chain *chain;
    const clack_geometry *geometry;
    clack_shape_def def;
} clack_level_shape;

/* An object for the game to find: a spawn point, an area or a path. */
typedef struct clack_level_object {
    const char *name; /* UTF-8; "" if it has none */
    uint32_t tag;
    clack_vec2 position; /* of its centre */
    clack_vec2 half;     /* half its width and height before it is turned; zero for a point */
    clack_real angle;
    const clack_vec2 *points; /* of a polyline or polygon that is not solid, in the level's space */
    uint16_t point_count;
    uint16_t first_shape, shape_count; /* its collision, among the level's shapes */
} clack_level_object;

typedef struct clack_level {
    clack_aabb bounds; /* round its tile layers, shapes and objects; or an LDtk level's own */
    const clack_level_shape *shapes;
    const clack_level_object *objects;
    uint16_t shape_count, object_count;
    /* NULL for a kind of terrain that the level lacks, so that its code is not linked. */
    clack_status (*add_tilemap_)(clack_world *, clack_body, const clack_tilemap *, const clack_shape_def *,
                                 clack_shape *);
    clack_status (*add_chain_)(clack_world *, clack_body, const clack_chain *, const clack_shape_def *,
                               clack_shape *);
} clack_level;

/* Removes the bodies that hold the first `count` shapes that clack_level_create wrote. */
static inline void clack_level_destroy(clack_world *world, const clack_shape *shapes, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!clack_shape_is_valid(world, shapes[i])) continue;
        clack_body_destroy(world, clack_shape_body(world, shapes[i]));
    }
}

static inline clack_status clack_level_body_(clack_world *world, clack_vec2 origin, const clack_level *level,
                                             const clack_shape *shapes, int32_t count, clack_body *out) {
    for (int32_t i = count - 1; i >= 0; i--) {
        if (level->shapes[i].origin.x != origin.x || level->shapes[i].origin.y != origin.y) continue;
        *out = clack_shape_body(world, shapes[i]);
        return CLACK_OK;
    }
    const clack_status status = clack_body_create(world, NULL, out);
    return status < 0 ? status : clack_body_set_pose(world, *out, origin, 0);
}

/* Adds the level's shapes, on static bodies of their own, and writes level->shape_count handles.
 * If the world refuses one, it returns that status and leaves none of them. */
static inline clack_status clack_level_create(clack_world *world, const clack_level *level,
                                              clack_shape *shapes) {
    if (!level || (level->shape_count && !shapes)) return CLACK_ERR_INVALID;
    for (int32_t i = 0; i < level->shape_count; i++) {
        const clack_level_shape *shape = &level->shapes[i];
        clack_body body = {0};
        clack_status status = clack_level_body_(world, shape->origin, level, shapes, i, &body);
        if (status >= 0 && shape->tilemap) {
            status = level->add_tilemap_(world, body, shape->tilemap, &shape->def, &shapes[i]);
        } else if (status >= 0 && shape->chain) {
            status = level->add_chain_(world, body, shape->chain, &shape->def, &shapes[i]);
        } else if (status >= 0) {
            status = clack_add_shape(world, body, shape->geometry, &shape->def, &shapes[i]);
        }
        if (status < 0) {
            if (clack_body_is_valid(world, body)) clack_body_destroy(world, body);
            clack_level_destroy(world, shapes, i);
            return status;
        }
    }
    return CLACK_OK;
}

#endif
