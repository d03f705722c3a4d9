/* Saves: a world in a portable form, for files and networks. docs/saves.md gives the format.
 *
 * A save written on any target loads on every other with the same number format. Within one
 * CLACK_SIMULATION_VERSION the loaded world continues bit for bit; every later release opens it. */
#ifndef CLACK_SAVE_H
#define CLACK_SAVE_H

#include "world.h"

CLACK_BEGIN_C_

#define CLACK_SAVE_VERSION 2

/* Saves stream through these, a few bytes at a time. Neither may change the world. */

/* Returns false if it could not write them all. */
typedef bool clack_write_fn(void *context, const void *bytes, size_t size);

/* Returns how many it read, which is 0 only at the end. Nothing past the end of a save is asked for. */
typedef size_t clack_read_fn(void *context, void *bytes, size_t size);

/* A piece of borrowed geometry: {&clack_polygon_kind, &my_polygon}, and so on. */
typedef struct clack_borrowed_kind clack_borrowed_kind;
extern const clack_borrowed_kind clack_polygon_kind, clack_tilemap_kind, clack_heightfield_kind,
    clack_chain_kind, clack_bitmap_kind;

typedef struct clack_borrowed {
    const clack_borrowed_kind *kind;
    const void *data;
} clack_borrowed;

/* A kind of joint, or clack_field_kind for all fields. Naming one links its code. */
typedef struct clack_joint_kind clack_joint_kind;
extern const clack_joint_kind clack_revolute_kind, clack_prismatic_kind, clack_wheel_kind,
    clack_distance_kind, clack_rope_kind, clack_weld_kind, clack_mouse_kind, clack_motor_kind,
    clack_pulley_kind, clack_gear_kind, clack_ratchet_kind, clack_no_collide_kind, clack_field_kind;

/* What a save names but does not hold. NULL is an empty one. */
typedef struct clack_catalog {
    /* All that the shapes borrow. A save names each by its place here and a checksum, so a game's later
     * versions only append. A load borrows the data, but not the list. */
    const clack_borrowed *geometry;
    uint32_t geometry_count;
    /* The kinds that a load may meet, in any order. */
    const clack_joint_kind *const *kinds;
    uint32_t kind_count;
} clack_catalog;

/* The bytes that clack_save would write now. */
size_t clack_save_size(const clack_world *world);

/* Writes the scene and its state, with the settings and queued events but not the callbacks.
 * CLACK_ERR_MISSING_GEOMETRY, with nothing written, if a shape borrows what is not in the catalog.
 * CLACK_ERR_RANGE, likewise, if the state is beyond what a load accepts. CLACK_ERR_WRITE as soon as the
 * callback fails. */
clack_status clack_save(const clack_world *world, const clack_catalog *catalog, clack_write_fn *write,
                        void *context);

typedef struct clack_save_info {
    uint32_t size; /* bytes */
    uint32_t simulation_version;
    clack_counts needs; /* the least capacities that load it; a world needs spare contacts and events too */
} clack_save_info;

/* Reads only a save's header. CLACK_ERR_TRUNCATED, CLACK_ERR_CORRUPT, CLACK_ERR_VERSION or
 * CLACK_ERR_NUMBER_FORMAT if that is not one that this build reads. */
clack_status clack_save_inspect(clack_read_fn *read, void *context, clack_save_info *out);

/* Fills a world that has had nothing added since clack_world_init: CLACK_ERR_IN_USE otherwise. The world
 * keeps its arrays and callbacks, and takes the save's settings. Handles that were live at the save are
 * valid. Besides the statuses above it may give CLACK_ERR_MISSING_GEOMETRY, CLACK_ERR_MISSING_KIND or that
 * of a pool that is too small. After a refusal the world is still empty. */
clack_status clack_load(clack_world *world, const clack_catalog *catalog, clack_read_fn *read, void *context);

/* Reads a whole save, stores nothing, and returns what loading it into `world` would once that was
 * emptied. Only the world's capacities are read; with NULL any size will do. It tests the checksums and
 * each index and value, but has no memory in which to follow the links between records: a file that was
 * forged, with a fresh checksum, may pass here and still be refused by the load. */
clack_status clack_save_check(const clack_world *world, const clack_catalog *catalog, clack_read_fn *read,
                              void *context);

CLACK_END_C_
#endif
