/* A world's block, and the host's scratch. */
#include "binding.h"

#include <string.h>

void *cl_allocate(cl_host *host, size_t size) {
    void *block = host->allocate(host->context, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void cl_free(cl_host *host, void *block, size_t size) {
    if (block) host->allocate(host->context, block, size, 0);
}

void cl_free_scratch(cl_host *host) {
    cl_free(host, host->scratch, host->scratch_size);
    host->scratch = NULL;
}

void *cl_scratch(cl_host *host, size_t size) {
    cl_free_scratch(host);
    host->scratch_size = size + 1;
    return host->scratch = cl_allocate(host, size + 1);
}

static void note_refusal(void *context, clack_status status, const char *function) {
    cl_world *w = context;
    (void)function;
    if (status < 0 && !w->refusal) w->refusal = status;
}

clack_status cl_world_create(cl_host *host, const int32_t counts[CL_POOLS], clack_world_def def,
                             cl_world **out) {
    for (int i = 0; i < CL_POOLS; i++)
        if (counts[i] < 0 || counts[i] > CLACK_MAX_CAPACITY) return CLACK_ERR_RANGE;
    const clack_counts capacity = {(uint16_t)counts[0],
                                   (uint16_t)counts[1],
                                   (uint16_t)counts[2],
                                   (uint16_t)counts[3],
                                   (uint16_t)counts[4],
                                   (uint16_t)counts[5],
                                   0};
    /* What holds pointers comes first, for its alignment. */
    const size_t pools_size = clack_pools_size(&capacity);
    const size_t pools = sizeof(cl_world) + capacity.shapes * sizeof(void *),
                 poses = pools + (pools_size + 3) / 4 * 4,
                 events = poses + capacity.moving * sizeof(clack_moved_pose),
                 size = events + capacity.events * sizeof(clack_event);
    cl_world *w = cl_allocate(host, size);
    if (!w) return CL_ERR_MEMORY;
    char *block = (char *)w;
    def.events = (clack_event_pool){(void *)(block + events), capacity.events};
    def.on_error = note_refusal;
    def.context = w;
    clack_status status = clack_pools_in_block(&capacity, block + pools, pools_size, &def.pools);
    if (!status) status = clack_world_init(&w->world, &def);
    if (status) {
        cl_free(host, w, size);
        return status;
    }
    w->host = host;
    w->number = ++host->last_world;
    w->size = size;
    w->capacity = capacity;
    w->attachments = (void *)(w + 1);
    w->poses = (void *)(block + poses);
    w->next = host->worlds;
    *out = host->worlds = w;
    return CLACK_OK;
}

void cl_detach(cl_world *w, clack_shape shape) {
    cl_attachment **place = &w->attachments[CLACK_SLOT(shape)];
    if (*place) cl_free(w->host, *place, (*place)->size);
    *place = NULL;
}

void cl_world_destroy(cl_world *w) {
    cl_world **link = &w->host->worlds;
    while (*link != w) link = &(*link)->next;
    *link = w->next;
    for (uint32_t slot = 0; slot < w->capacity.shapes; slot++) cl_detach(w, (clack_shape){slot});
    cl_free_scratch(w->host);
    cl_free(w->host, w, w->size);
}
