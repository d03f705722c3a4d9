/* What the files that read a save share. */
#ifndef CLACK_LOAD_H
#define CLACK_LOAD_H

#include "clack_format.h"

typedef struct {
    clack_read_fn *read;
    void *context;
    clack_status status; /* the first fault */
    bool ended;          /* the callback has no more */
    uint32_t left;       /* words before the next checksum */
    uint32_t crc;
    uint32_t version, simulation_version;
    uint16_t slots[CK_POOL_COUNT];
} ck_reader;

typedef struct {
    ck_reader in;
    const clack_catalog *catalog;
    bool stores;       /* a load, not a check */
    bool uses_caches;  /* they are from this simulation version */
    clack_world world; /* a copy, so that a refusal leaves the caller's alone */
    union {
        ck_body body;
        ck_motion motion;
        ck_shape shape;
        ck_contact contact;
        ck_joint joint;
        clack_event event;
        clack_tile_edit tile_edit;
    } spare;
} ck_loader;

CK_INLINE void ck_refuse(ck_reader *r, clack_status status) {
    if (!r->status) r->status = status;
}

CK_INLINE void ck_require(ck_reader *r, bool condition) {
    if (!condition) ck_refuse(r, CLACK_ERR_CORRUPT);
}

/* clack_reader.c */

uint32_t ck_get_word(ck_reader *r);
uint16_t ck_get_up_to(ck_reader *r, uint32_t most);
void ck_get_checksum(ck_reader *r);

/* Returns the size of the save. */
uint32_t ck_get_header(ck_reader *r);

/* clack_format1_read.c */

/* All between the header and the last checksum. */
void ck_f1_read(ck_loader *l);

/* clack_rebuild.c: for a save from another simulation version */

/* As each record is read: enough for the world to be validated. */
void ck_start_motion(ck_motion *motion, bool dynamic);
void ck_start_shape(const clack_world *world, ck_shape *shape, ck_bounds *leaf);
void ck_start_contact(ck_contact *contact);

/* Once it has been: finds the masses again, and has everything look round. */
void ck_rebuild_caches(clack_world *world);

#endif
