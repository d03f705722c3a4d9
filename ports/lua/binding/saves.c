/* A save with all that a world needs to be made again: docs/lua.md gives the format. */
#include "binding.h"

#include <string.h>

enum { MARK = 0x41554C43, VERSION = 1 }; /* "CLUA" */

typedef struct {
    uint32_t mark, version, checksum; /* of all that follows it */
    int32_t counts[CL_POOLS];
    uint32_t attachment_count;
} header;

/* Then its recipe. */
typedef struct {
    clack_shape shape;
    int32_t type;
    uint32_t size;
} entry;

typedef struct {
    const char *at;
    size_t left;
} reader;

static bool write_bytes(void *context, const void *bytes, size_t size) {
    char **at = context;
    memcpy(*at, bytes, size);
    *at += size;
    return true;
}

static size_t read_bytes(void *context, void *bytes, size_t size) {
    reader *in = context;
    if (size > in->left) size = in->left;
    if (bytes) memcpy(bytes, in->at, size);
    in->at += size, in->left -= size;
    return size;
}

/* FNV-1a. */
static uint32_t checksum_of(const char *save, size_t size) {
    uint32_t hash = 0x811C9DC5U;
    for (size_t i = offsetof(header, counts); i < size; i++) hash = (hash ^ (uint8_t)save[i]) * 0x01000193U;
    return hash;
}

/* Lists the borrowed geometry in order of shape slot. */
static clack_catalog catalog_of(const cl_world *w, clack_borrowed *list) {
    static const clack_joint_kind *const kinds[] = {
        &clack_revolute_kind, &clack_prismatic_kind, &clack_wheel_kind,   &clack_distance_kind,
        &clack_rope_kind,     &clack_weld_kind,      &clack_mouse_kind,   &clack_motor_kind,
        &clack_pulley_kind,   &clack_gear_kind,      &clack_ratchet_kind, &clack_no_collide_kind,
        &clack_field_kind};
    static const clack_borrowed_kind *const kind_of[] = {[CLACK_POLYGON] = &clack_polygon_kind,
                                                         [CLACK_TILEMAP] = &clack_tilemap_kind,
                                                         [CLACK_CHAIN] = &clack_chain_kind,
                                                         [CLACK_BITMAP] = &clack_bitmap_kind};
    uint32_t count = 0;
    for (int slot = 0; slot < w->capacity.shapes; slot++) {
        const cl_attachment *a = w->attachments[slot];
        if (a && a->type != CL_MOVER) list[count++] = (clack_borrowed){kind_of[a->type], &a->as};
    }
    return (clack_catalog){list, count, kinds, sizeof kinds / sizeof(void *)};
}

static size_t list_size(const cl_world *w) { return (w->capacity.shapes + 1U) * sizeof(clack_borrowed); }

clack_status cl_save(cl_world *w, size_t *size) {
    const clack_counts *most = &w->capacity;
    header head = {MARK,
                   VERSION,
                   0,
                   {most->bodies, most->moving, most->shapes, most->contacts, most->joints, most->events},
                   0};
    *size = sizeof head + clack_save_size(&w->world);
    for (int slot = 0; slot < most->shapes; slot++)
        if (w->attachments[slot])
            *size += sizeof(entry) + w->attachments[slot]->recipe_size, head.attachment_count++;
    char *const save = cl_scratch(w->host, *size), *at = save;
    clack_borrowed *list = save ? cl_allocate(w->host, list_size(w)) : NULL;
    if (!list) return CL_ERR_MEMORY;

    write_bytes(&at, &head, sizeof head);
    for (int slot = 0; slot < most->shapes; slot++) {
        const cl_attachment *a = w->attachments[slot];
        if (!a) continue;
        write_bytes(&at, &(entry){a->shape, a->type, a->recipe_size}, sizeof(entry));
        write_bytes(&at, a->recipe, a->recipe_size);
    }
    const clack_catalog catalog = catalog_of(w, list);
    const clack_status status = clack_save(&w->world, &catalog, write_bytes, &at);
    cl_free(w->host, list, list_size(w));
    head.checksum = checksum_of(save, *size);
    memcpy(save, &head, sizeof head);
    return status;
}

static clack_status read_attachment(cl_world *w, reader *in) {
    entry e;
    if (read_bytes(in, &e, sizeof e) != sizeof e || e.size > in->left ||
        CLACK_SLOT(e.shape) >= w->capacity.shapes || w->attachments[CLACK_SLOT(e.shape)])
        return CLACK_ERR_CORRUPT;
    cl_attachment **place = &w->attachments[CLACK_SLOT(e.shape)];
    const clack_status status = cl_attachment_create(w, e.type, in->at, e.size, place);
    if (status) return status == CL_ERR_MEMORY ? status : CLACK_ERR_CORRUPT;
    (*place)->shape = e.shape;
    read_bytes(in, NULL, e.size);
    return CLACK_OK;
}

/* A shape that borrowed another's geometry would outlive it. No public call says what terrain borrows. */
static bool shapes_borrow_their_own(const cl_world *w) {
    for (int slot = 0; slot < w->capacity.shapes; slot++)
        if (w->attachments[slot] && !clack_shape_is_valid(&w->world, w->attachments[slot]->shape))
            return false;
    for (clack_shape shape = {0}; (shape = clack_shape_next(&w->world, shape)).id;) {
        const clack_geometry geometry = clack_shape_geometry(&w->world, shape);
        if (geometry.type < CLACK_POLYGON) continue;
        const cl_attachment *a = cl_attachment_of(w, shape, geometry.type);
        const void *data = geometry.type == CLACK_POLYGON
                               ? geometry.polygon
                               : w->world.shapes[CLACK_SLOT(shape)].form.terrain.data;
        if (!a || data != &a->as) return false;
    }
    return true;
}

static clack_status fill(cl_world *w, reader *in, uint32_t attachment_count) {
    clack_status status = CLACK_OK;
    while (attachment_count-- && !status) status = read_attachment(w, in);
    if (status) return status;
    clack_borrowed *list = cl_scratch(w->host, list_size(w));
    if (!list) return CL_ERR_MEMORY;
    const clack_catalog catalog = catalog_of(w, list);
    status = clack_load(&w->world, &catalog, read_bytes, in);
    return status || shapes_borrow_their_own(w) ? status : CLACK_ERR_CORRUPT;
}

clack_status cl_load(cl_host *host, const char *bytes, size_t size, cl_world **out) {
    reader in = {bytes, size};
    header head;
    if (read_bytes(&in, &head, sizeof head) != sizeof head || head.mark != MARK) return CLACK_ERR_CORRUPT;
    if (head.version != VERSION) return CLACK_ERR_VERSION;
    if (head.checksum != checksum_of(bytes, size)) return CLACK_ERR_CORRUPT;
    cl_world *w;
    clack_status status = cl_world_create(host, head.counts, (clack_world_def){.flags = 0}, &w);
    if (status) return status;
    status = fill(w, &in, head.attachment_count);
    if (status)
        cl_world_destroy(w);
    else
        *out = w;
    return status;
}
