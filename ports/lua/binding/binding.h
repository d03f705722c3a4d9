/* The inside of the binding. Lua holds only numbers, and each is checked, so the collector can break nothing.
 */
#ifndef CLACK_LUA_BINDING_H
#define CLACK_LUA_BINDING_H

#include "host.h"

#include <clack/clack.h>

#ifdef CLACK_FIXED
#error "the Lua binding is for float"
#endif

/* Statuses beside clack's own. */
enum { CL_ERR_ARGUMENT = -100, CL_ERR_NO_WORLD = -101, CL_ERR_MEMORY = -102, CL_ERR_NOT_CONVEX = -103 };

enum { CL_MOVER = 64 }; /* a type of attachment, beside those of geometry */

/* What a shape borrows, or its mover. It is made from a recipe in bytes, which is also how it is saved. */
typedef struct cl_attachment {
    clack_shape shape;
    int32_t type;
    size_t size; /* of the allocation */
    union {
        clack_polygon polygon;
        clack_chain chain;
        clack_tilemap tilemap;
        clack_bitmap bitmap;
        clack_mover mover;
    } as;
    uint8_t *recipe; /* its own copy, which holds the cells or pixels */
    uint32_t recipe_size;
} cl_attachment;

/* The start of a world's block. */
typedef struct cl_world {
    clack_world world;
    struct cl_world *next;
    cl_host *host;
    int32_t number;
    size_t size;
    clack_counts capacity;
    clack_status refusal;        /* the first since the call began */
    cl_attachment **attachments; /* by shape slot */
    clack_moved_pose *poses;
    int32_t pose_count;
} cl_world;

/* memory.c */

void *cl_allocate(cl_host *host, size_t size);
void cl_free(cl_host *host, void *block, size_t size);

/* Replaces the host's scratch. It is never NULL for lack of a size. */
void *cl_scratch(cl_host *host, size_t size);
void cl_free_scratch(cl_host *host);

/* `counts` is of bodies, moving bodies, shapes, contacts, joints and events. */
enum { CL_POOLS = 6 };
clack_status cl_world_create(cl_host *host, const int32_t counts[CL_POOLS], clack_world_def def,
                             cl_world **out);
void cl_world_destroy(cl_world *w);

/* Frees what a shape has, before it is destroyed. */
void cl_detach(cl_world *w, clack_shape shape);

/* attachments.c */

clack_status cl_attachment_create(cl_world *w, int32_t type, const void *recipe, size_t size,
                                  cl_attachment **out);

/* A shape's attachment if it has this type, or else NULL. */
cl_attachment *cl_attachment_of(const cl_world *w, clack_shape shape, int32_t type);

/* saves.c */

/* Leaves it in the scratch. */
clack_status cl_save(cl_world *w, size_t *size);
clack_status cl_load(cl_host *host, const char *bytes, size_t size, cl_world **out);

#endif
