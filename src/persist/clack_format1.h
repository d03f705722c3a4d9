/* The scene words of save format 1 (docs/saves.md). Files depend on what this header and
 * clack_format1_ranges.c say, and on the order in clack_format1.c, so those never change. When a live record
 * does, the change goes in the members that clack_format1.c names, or in clack_format1_translate.c.
 *
 * Format 2 adds some words, and allows more values of some others. */
#ifndef CLACK_FORMAT1_H
#define CLACK_FORMAT1_H

#include "clack_format.h"

enum { CK_F1_NONE = 65535 }; /* no slot, or no link */

/* The values that format 2 adds to. */
enum { CK_F1_LAST_KIND = 11, CK_F2_LAST_KIND = 12 };
enum { CK_F1_JOINT_BITS = 7, CK_F2_JOINT_BITS = 0x17 };
enum { CK_F1_LAST_SHAPE = 8, CK_F2_LAST_SHAPE = 9 };
enum { CK_F1_SHAPE_BITS = 0x7F, CK_F2_SHAPE_BITS = 0xFF };

/* A motion's flags. */
enum { CK_F1_INERTIA_GIVEN = 8, CK_F1_MASS_GIVEN = 128 };

/* A contact's flags. */
enum {
    CK_F1_LIVE = 1,
    CK_F1_SENSOR = 0x20,
    CK_F1_TOUCHING = 0x40,
    CK_F1_END_OWED = 0x80,
    CK_F1_PASSING = 0x100, /* through a one-way shape */
    CK_F1_NOT_SOLVED = 0x200
};

/* What a word means. */
enum {
    /* Flags. The first four are the public constants. */
    CK_F1_WORLD_FLAGS,
    CK_F1_BODY_FLAGS,
    CK_F1_SHAPE_FLAGS,
    CK_F1_JOINT_FLAGS,
    CK_F1_MOTION_FLAGS,
    CK_F1_CONTACT_FLAGS,

    /* Integers of 8 bits. The types are the public constants. */
    CK_F1_BODY_TYPE,
    CK_F1_SHAPE_TYPE,
    CK_F1_EVENT_TYPE,
    CK_F1_SUBSTEPS, /* or 0, for the kernel's choice */
    CK_F1_ITERATIONS,
    CK_F2_MIXING,
    CK_F2_FIELD, /* its type plus its flags, or 0 */
    CK_F2_POWER, /* of two */

    /* Integers of 16 bits */
    CK_F1_UINT16,
    CK_F1_INT16,
    CK_F1_CATEGORY,
    CK_F1_COARSE_TURN,   /* 2^-16 of a turn */
    CK_F1_SLEEP_SETTING, /* 1/4096 m/s, or 1/4096 s */
    CK_F1_REST_TIME,     /* 1/4096 s */
    CK_F1_FRICTION,      /* 1/4096 */
    CK_F1_RESTITUTION,   /* 1/4096 */
    CK_F1_ROLLING,       /* 1/4096 */
    CK_F1_SURFACE_SPEED, /* 1/256 m/s */
    CK_F1_KICK,          /* 1/256 m/s */
    CK_F2_TOP_SPEED,     /* 1/128 m/s */
    CK_F2_MANTISSA,      /* 2^-15 */

    /* Slots. All but the first two may be CK_F1_NONE. A link is twice a slot, plus the side that the list's
     * body is on. */
    CK_F1_BODY,
    CK_F1_SHAPE,
    CK_F1_NEXT_BODY,
    CK_F1_NEXT_SHAPE,
    CK_F1_NEXT_CONTACT,
    CK_F1_NEXT_JOINT,
    CK_F1_CONTACT_LINK,
    CK_F1_JOINT_LINK,

    /* Integers of 32 bits */
    CK_F1_UINT32,
    CK_F1_TURN,  /* 2^-32 of a turn */
    CK_F1_CHILD, /* 256 times a cell of terrain, plus which piece of it */
    CK_F1_WORK_LIMIT,

    /* Reals, in the units of the public calls */
    CK_F1_REAL,
    CK_F1_SIZE, /* any that is not negative */
    CK_F1_UP_TO_1000,
    CK_F1_UP_TO_100,
    CK_F1_WITHIN_100,
    CK_F1_UNIT_LENGTH, /* units in a metre */
    CK_F1_STEP,        /* s */
    CK_F1_SHORT_TIME,  /* s: less than a step */
    CK_F1_POSITION,    /* units */
    CK_F1_ANCHOR,      /* units: a position, or a target that may be further out */
    CK_F1_OFFSET,      /* units, from a body's origin */
    CK_F1_LENGTH,      /* units */
    CK_F1_DENSITY,     /* kg/m^2 */
    CK_F1_MOTOR_SPEED, /* units/s or rad/s */
    CK_F1_REST,        /* units or rad */
    CK_F1_SPEED,       /* units/s */
    CK_F1_SPIN,        /* rad/s */
    CK_F1_FORCE,       /* the units/s that it adds in 1/64 s */
    CK_F1_TORQUE,      /* the rad/s that it adds in 1/64 s */
    CK_F1_SCALE,       /* kg or units; 0 if too small for a real */
    CK_F1_DIRECTION,   /* x or y of a unit vector */

    /* Names of what a catalog holds */
    CK_F1_JOINT_KIND, /* the public constant */
    CK_F1_BORROWED    /* two words: a place in the catalog, and a checksum */
};

/* The scene words of a record, in order. The `rule` of each is its meaning. */
typedef struct ck_f1_record {
    const ck_field *words;
    const ck_layout *live; /* for its size and its cache words */
    uint8_t count;
} ck_f1_record;

/* The meaning of the word that names the next free slot of a pool. */
CK_INLINE unsigned ck_f1_next_free(unsigned pool) { return CK_F1_NEXT_BODY + (pool ? pool - 1 : 0); }

/* clack_format1.c */

extern const ck_f1_record ck_f1_world, ck_f1_body, ck_f1_motion, ck_f1_shape, ck_f1_contact, ck_f1_joint,
    ck_f1_event, ck_f1_tile_edit;

/* Whether a record has a word. It follows from words that come earlier. */
bool ck_f1_has_word(const void *record, const ck_field *word, uint32_t version);

/* clack_format1_ranges.c */

/* For flags, `high` is the bits. Where the formats differ these are format 2's, and the reader holds format 1
 * to its own. */
extern const ck_range ck_f1_ranges[CK_F1_JOINT_KIND];

/* Whether a word is allowed its meaning, in a save with so many slots in each pool. */
bool ck_f1_allows(uint32_t word, unsigned meaning, const uint16_t slots[CK_POOL_COUNT]);

/* clack_format1_translate.c */

/* A live field as a word, and the reverse, which is false if the word does not fit. */
uint32_t ck_f1_encode(const clack_world *world, const void *record, const ck_field *field);
bool ck_f1_decode(const clack_world *world, void *record, const ck_field *field, uint32_t word);

#endif
