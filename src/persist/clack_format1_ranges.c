/* The values that each word of format 1 may have. They are spelled out, and not taken from the kernel's
 * limits, so that a change to those cannot shut a file out. */
#include "clack_format1.h"

#ifdef CLACK_FIXED
#define LEAST 1 /* 1/65536 */
#define MOST CLACK_REAL_MAX
#define POSITION CLACK_REAL(30000)
#define EXTENT CLACK_REAL(5000)
#define ANCHOR CLACK_REAL_MAX
#else
#define LEAST 1e-6F
#define MOST 1e12F
#define POSITION CLACK_REAL(500000)
#define EXTENT CLACK_REAL(100000)
#define ANCHOR (4 * POSITION)
#endif

/* The packed speeds have a little room for rounding. */
enum { MAX_SLEEP = 15 * 4096 + 8, MAX_SURFACE_SPEED = 100 * 256 + 8 };

#define BITS(bits) CK_WHOLE(0, bits)

const ck_range ck_f1_ranges[CK_F1_JOINT_KIND] = {
    [CK_F1_WORLD_FLAGS] = BITS(0xF),
    [CK_F1_BODY_FLAGS] = BITS(0xFF),
    [CK_F1_SHAPE_FLAGS] = BITS(CK_F2_SHAPE_BITS),
    [CK_F1_JOINT_FLAGS] = BITS(CK_F2_JOINT_BITS),
    [CK_F1_MOTION_FLAGS] = BITS(CK_F1_INERTIA_GIVEN | CK_F1_MASS_GIVEN),
    [CK_F1_CONTACT_FLAGS] =
        BITS(CK_F1_LIVE | CK_F1_SENSOR | CK_F1_TOUCHING | CK_F1_END_OWED | CK_F1_PASSING | CK_F1_NOT_SOLVED),

    [CK_F1_BODY_TYPE] = CK_WHOLE(0, 2),
    [CK_F1_SHAPE_TYPE] = CK_WHOLE(1, CK_F2_LAST_SHAPE),
    [CK_F1_EVENT_TYPE] = CK_WHOLE(1, 10),
    [CK_F1_SUBSTEPS] = CK_WHOLE(0, 16),
    [CK_F1_ITERATIONS] = CK_WHOLE(1, 64),
    [CK_F2_MIXING] = CK_WHOLE(0, 4),
    [CK_F2_FIELD] = CK_WHOLE(0, 31),
    [CK_F2_POWER] = CK_WHOLE(-120, 127),

    [CK_F1_UINT16] = CK_WHOLE(0, UINT16_MAX),
    [CK_F1_INT16] = CK_WHOLE(INT16_MIN, INT16_MAX),
    [CK_F1_CATEGORY] = CK_WHOLE(1, UINT16_MAX),
    [CK_F1_COARSE_TURN] = CK_WHOLE(0, UINT16_MAX),
    [CK_F1_SLEEP_SETTING] = CK_WHOLE(0, MAX_SLEEP),
    [CK_F1_REST_TIME] = CK_WHOLE(0, UINT16_MAX),
    [CK_F1_FRICTION] = CK_WHOLE(0, 7 * 4096),
    [CK_F1_RESTITUTION] = CK_WHOLE(0, 2 * 4096),
    [CK_F1_ROLLING] = CK_WHOLE(0, 4096),
    [CK_F1_SURFACE_SPEED] = CK_WHOLE(-MAX_SURFACE_SPEED, MAX_SURFACE_SPEED),
    [CK_F1_KICK] = CK_WHOLE(0, MAX_SURFACE_SPEED),
    [CK_F2_TOP_SPEED] = CK_WHOLE(0, 400 * 128 + 8),
    [CK_F2_MANTISSA] = CK_WHOLE(0, INT16_MAX),

    [CK_F1_UINT32] = CK_WHOLE(INT32_MIN, INT32_MAX),
    [CK_F1_TURN] = CK_WHOLE(INT32_MIN, INT32_MAX),
    [CK_F1_CHILD] = CK_WHOLE(INT32_MIN, INT32_MAX),
    [CK_F1_WORK_LIMIT] = CK_WHOLE(0, INT32_MAX),

    [CK_F1_REAL] = CK_WITHIN(CLACK_REAL_MAX),
    [CK_F1_SIZE] = CK_BETWEEN(0, CLACK_REAL_MAX),
    [CK_F1_UP_TO_1000] = CK_BETWEEN(0, CLACK_REAL(1000)),
    [CK_F1_UP_TO_100] = CK_BETWEEN(0, CLACK_REAL(100)),
    [CK_F1_WITHIN_100] = CK_WITHIN(CLACK_REAL(100)),
    [CK_F1_UNIT_LENGTH] = CK_BETWEEN(CLACK_REAL(1.0 / 16), CLACK_REAL(256)),
    [CK_F1_STEP] = CK_BETWEEN(CLACK_REAL(1.0 / 2048), CLACK_REAL(0.1)),
    [CK_F1_SHORT_TIME] = CK_BETWEEN(0, CLACK_REAL(1.0 / 2048)),
    [CK_F1_POSITION] = CK_WITHIN(POSITION),
    [CK_F1_ANCHOR] = CK_WITHIN(ANCHOR),
    [CK_F1_OFFSET] = CK_WITHIN(EXTENT),
    [CK_F1_LENGTH] = CK_BETWEEN(0, 3 * EXTENT),
    [CK_F1_DENSITY] = CK_BETWEEN(LEAST, MOST),
    [CK_F1_MOTOR_SPEED] = CK_WITHIN(MOST),
    [CK_F1_REST] = CK_WITHIN(4 * EXTENT),
    [CK_F1_SPEED] = CK_WITHIN(CLACK_REAL_MAX),
    [CK_F1_SPIN] = CK_WITHIN(CLACK_REAL_MAX),
    [CK_F1_FORCE] = CK_WITHIN(CLACK_REAL_MAX),
    [CK_F1_TORQUE] = CK_WITHIN(CLACK_REAL_MAX),
    [CK_F1_SCALE] = CK_BETWEEN(LEAST, MOST),
    [CK_F1_DIRECTION] = CK_WITHIN(CLACK_REAL(1.01)),
};

static bool is_slot(uint32_t word, unsigned meaning, const uint16_t *slots) {
    static const uint8_t pools[] = {CK_BODIES,   CK_SHAPES, CK_BODIES,   CK_SHAPES,
                                    CK_CONTACTS, CK_JOINTS, CK_CONTACTS, CK_JOINTS};
    if (word == CK_F1_NONE) return meaning >= CK_F1_NEXT_BODY;
    return word >> (meaning >= CK_F1_CONTACT_LINK) < slots[pools[meaning - CK_F1_BODY]];
}

bool ck_f1_allows(uint32_t word, unsigned meaning, const uint16_t slots[CK_POOL_COUNT]) {
    const ck_range *range = &ck_f1_ranges[meaning];
    if (meaning <= CK_F1_CONTACT_FLAGS) return !(word & ~(uint32_t)range->whole.high);
    if (meaning >= CK_F1_BODY && meaning <= CK_F1_JOINT_LINK) return is_slot(word, meaning, slots);
    return (meaning == CK_F1_SCALE && !word) || ck_in_range(word, range, meaning >= CK_F1_REAL);
}
