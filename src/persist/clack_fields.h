/* The one description of what is state in each record. Hashes, snapshots and the cache words of a save
 * all follow it. */
#ifndef CLACK_FIELDS_H
#define CLACK_FIELDS_H

#include "../joints/clack_joint.h"

/* Stops the build if a change to a record breaks what this folder takes for granted. */
#define CK_RELY_ON(name, condition) typedef char ck_##name[(condition) ? 1 : -1]

/* Whether a field is a cache word of a save, and which values a load accepts: see clack_cache_words.c. */
enum {
    CK_AN_ADDRESS, /* not hashed either */
    CK_NOT_CACHED,

    /* Integers */
    CK_ANY_BITS,
    CK_NEXT_BODY, /* a slot, or CK_NONE */
    CK_ANY_SIGNED,
    CK_A_RESTITUTION,
    CK_A_GRID_LINE,

    /* Numbers in one of the kernel's formats, as they are */
    CK_A_SCALE,
    CK_A_WIDE,
    CK_A_THRESHOLD,
    CK_A_LENGTH,
    CK_A_VELOCITY,
    CK_A_FORCE,
    CK_A_GAP,
    CK_AN_IMPULSE,
    CK_A_NORMAL_IMPULSE,
    CK_A_NORMAL,
    CK_A_SHARE,
    CK_A_COEF,
    CK_A_POSITIVE_COEF,

    CK_RULE_COUNT
};

/* Which records have a field. It follows from fields that come earlier. */
enum {
    CK_ALWAYS,
    CK_IF_BOX,
    CK_IF_ENDS,
    CK_IF_POLYGON,
    CK_IF_TERRAIN,
    CK_IF_SOLID,
    CK_IF_FIELD,
    CK_IF_DRIVE,
    CK_IF_PULLEY,
    CK_IF_GEAR
};

typedef struct ck_field {
    uint16_t offset;
    uint8_t size, when;
    uint8_t rule;
} ck_field;

typedef struct ck_layout {
    const ck_field *fields;
    uint16_t size;
    uint8_t count;
} ck_layout;

/* A record that may be free begins with 16 bits that are odd while it is live, and then the next free slot.
 * A free one has no other state. */
extern const ck_layout ck_body_layout, ck_shape_layout, ck_contact_layout, ck_joint_layout;
extern const ck_layout ck_world_layout, ck_motion_layout, ck_leaf_layout, ck_event_layout,
    ck_tile_edit_layout;

CK_INLINE bool ck_record_is_live(const void *record) { return *(const uint16_t *)record & 1; }

bool ck_meets(const void *record, unsigned when);
CK_INLINE bool ck_has_field(const void *record, const ck_field *field) {
    return field->when == CK_ALWAYS || ck_meets(record, field->when);
}

CK_INLINE bool ck_is_cached(const ck_field *field) { return field->rule > CK_NOT_CACHED; }

/* The bits of a field that is not a pointer. */
CK_INLINE uint32_t ck_get_field(const void *record, const ck_field *field) {
    const void *at = (const char *)record + field->offset;
    return field->size == 4   ? *(const ck_word *)at
           : field->size == 2 ? *(const uint16_t *)at
                              : *(const uint8_t *)at;
}
void ck_set_field(void *record, const ck_field *field, uint32_t bits);

/* The pools in the order of clack_counts, which is also that of their statuses. */
enum { CK_BODIES, CK_MOTIONS, CK_SHAPES, CK_CONTACTS, CK_JOINTS, CK_EVENTS, CK_TILE_EDITS, CK_POOL_COUNT };

ck_pool *ck_pool_at(const clack_world *world, unsigned pool);

/* The slots of each pool that the state takes up. */
void ck_count_slots(const clack_world *world, uint16_t slots[CK_POOL_COUNT]);

/* The status of the first pool that has fewer. */
clack_status ck_check_room(const clack_world *world, const uint16_t slots[CK_POOL_COUNT]);

/* Sets the counts that follow from them, for a world whose state is being replaced. */
void ck_claim_slots(clack_world *world, const uint16_t slots[CK_POOL_COUNT]);

CK_INLINE unsigned ck_queued_events(const clack_world *world) {
    return (unsigned)(world->event_pool.used - world->reserved_events);
}

CK_INLINE clack_event *ck_queued_event(const clack_world *world, unsigned i) {
    i += world->first_event;
    return &world->events[i < world->event_pool.capacity ? i : i - world->event_pool.capacity];
}

#ifdef CLACK_FIXED
enum { CK_NUMBER_FORMAT = 1 };
#else
enum { CK_NUMBER_FORMAT = 0 };
#endif

#endif
