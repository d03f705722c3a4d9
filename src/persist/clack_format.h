/* What writing and reading a save share. A save is a run of 32-bit words: see docs/saves.md. */
#ifndef CLACK_FORMAT_H
#define CLACK_FORMAT_H

#include "../state/clack_children.h"
#include "clack_fields.h"

#define CK_SAVE_MARK 0x4B414C43U /* "CLAK" */

/* The header, which is followed by its checksum. */
enum {
    CK_AT_MARK,
    CK_AT_VERSION,
    CK_AT_NUMBER_FORMAT,
    CK_AT_SIMULATION,
    CK_AT_SIZE,
    CK_AT_SLOTS,
    CK_HEADER_WORDS = CK_AT_SLOTS + CK_POOL_COUNT
};

struct clack_borrowed_kind {
    uint8_t type;
    const ck_terrain_kind *terrain;
    clack_status (*check)(const clack_world *world, const void *data);
    uint32_t (*checksum)(const void *data);
};

struct clack_joint_kind {
    const ck_joint_kind *joint;
    const ck_joint_stages *stages;
    void (*apply_fields)(clack_world *world, unsigned first); /* alone, for clack_field_kind */
};

typedef union {
    real number;
    uint32_t bits;
} ck_real_bits;

CK_INLINE uint32_t ck_bits_of(real x) { return (ck_real_bits){.number = x}.bits; }
CK_INLINE real ck_real_of(uint32_t bits) { return (ck_real_bits){.bits = bits}.number; }

CK_INLINE const void *ck_borrowed_data(const ck_shape *shape) {
    return ck_is_terrain(shape) ? shape->form.terrain.data : (const void *)shape->form.polygon.data;
}

typedef union {
    struct {
        int32_t low, high;
    } whole;
    struct {
        real low, high;
    } number;
} ck_range;

#define CK_WHOLE(low, high)                                                                                  \
    {                                                                                                        \
        .whole = { low, high }                                                                               \
    }
#define CK_BETWEEN(low, high)                                                                                \
    {                                                                                                        \
        .number = { low, high }                                                                              \
    }
#define CK_WITHIN(limit) CK_BETWEEN(-(limit), limit)

/* clack_format.c */

/* Extends a CRC-32, which starts at 0, by a word's bytes from the lowest. */
uint32_t ck_crc(uint32_t crc, uint32_t word);

/* An empty catalog for NULL, and NULL for one with a missing pointer. */
const clack_catalog *ck_open_catalog(const clack_catalog *catalog);

bool ck_in_range(uint32_t word, const ck_range *range, bool is_real);

/* A field as a word, with its sign if its range has one; and the reverse, which is false if it does not fit.
 */
uint32_t ck_widen_field(const void *record, const ck_field *field, const ck_range *range);
bool ck_narrow_field(void *record, const ck_field *field, const ck_range *range, uint32_t word);

/* clack_cache_words.c */

extern const ck_range ck_cache_ranges[CK_RULE_COUNT];

/* Whether a cache word is allowed by a rule, in a save with so many slots in each pool. */
bool ck_cache_allows(uint32_t word, unsigned rule, const uint16_t slots[CK_POOL_COUNT]);

/* clack_validate.c: what the rules for single fields cannot say */

bool ck_validate_settings(const clack_world *world);
bool ck_validate_motion(const clack_world *world, const ck_motion *motion);
bool ck_validate_shape(const clack_world *world, const ck_shape *shape);
bool ck_validate_joint(const ck_joint *joint);

/* Whether the records of a loaded world agree with each other. */
bool ck_validate_world(const clack_world *world, bool has_caches);

#endif
