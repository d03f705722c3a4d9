/* Single words of a save: their checksum, their meaning and their ranges. */
#include "clack_format.h"

uint32_t ck_crc(uint32_t crc, uint32_t word) {
    static const uint32_t by_nibble[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
        0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    crc = ~crc ^ word;
    for (int i = 0; i < 8; i++) crc = crc >> 4 ^ by_nibble[crc & 15];
    return ~crc;
}

const clack_catalog *ck_open_catalog(const clack_catalog *catalog) {
    static const clack_catalog empty = {NULL, 0, NULL, 0};
    if (!catalog) return &empty;
    for (uint32_t i = 0; i < catalog->geometry_count; i++)
        if (!catalog->geometry || !catalog->geometry[i].kind || !catalog->geometry[i].data) return NULL;
    for (uint32_t i = 0; i < catalog->kind_count; i++)
        if (!catalog->kinds || !catalog->kinds[i]) return NULL;
    return catalog;
}

#ifdef CLACK_FIXED
#define MAX_ANCHOR CLACK_REAL_MAX
#define MAX_IMPULSE FINE(64)
#else
#define MAX_ANCHOR (4 * CLACK_MAX_POSITION)
#define MAX_IMPULSE CK_LARGE
#endif

/* The packed speeds have a little room for rounding. */
enum { MAX_SLEEP = 15 * 4096 + 8, MAX_BELT = 100 * 256 + 8 };

/* For flags, `high` is the bits. */
typedef union {
    struct {
        int32_t low, high;
    } whole;
    struct {
        real low, high;
    } number;
} range;

#define WHOLE(low, high)                                                                                     \
    {                                                                                                        \
        .whole = { low, high }                                                                               \
    }
#define BITS(bits) WHOLE(0, bits)
#define UP_TO(high)                                                                                          \
    {                                                                                                        \
        .number = { 0, high }                                                                                \
    }
#define BETWEEN(low, high)                                                                                   \
    {                                                                                                        \
        .number = { low, high }                                                                              \
    }
#define WITHIN(limit) BETWEEN(-(limit), limit)

static const range ranges[CK_A_JOINT_KIND] = {
    [CK_ANY_SIGNED] = WHOLE(INT32_MIN, INT32_MAX),
    [CK_ANY_COUNT] = WHOLE(0, INT32_MAX),
    [CK_A_BOOL] = WHOLE(0, 1),
    [CK_A_BODY_TYPE] = WHOLE(CLACK_STATIC, CLACK_DYNAMIC),
    [CK_A_SHAPE_TYPE] = WHOLE(CLACK_CIRCLE, CLACK_CHAIN),
    [CK_AN_EVENT_TYPE] = WHOLE(CLACK_EVENT_BEGIN, CLACK_EVENT_JOINT_BROKE),
    [CK_A_SUBSTEP_SETTING] = WHOLE(0, 16),
    [CK_A_SUBSTEP_COUNT] = WHOLE(1, 16),
    [CK_AN_ITERATION_COUNT] = WHOLE(1, 64),
    [CK_A_SLEEP_SETTING] = WHOLE(0, MAX_SLEEP),
    [CK_A_CATEGORY] = WHOLE(1, UINT16_MAX),
    [CK_A_FRICTION] = WHOLE(0, 7 * 4096),
    [CK_A_RESTITUTION] = WHOLE(0, 2 * 4096),
    [CK_A_ROLLING] = WHOLE(0, 4096),
    [CK_A_BELT_SPEED] = WHOLE(-MAX_BELT, MAX_BELT),
    [CK_A_KICK] = WHOLE(0, MAX_BELT),
    [CK_A_GRID_LINE] = WHOLE(-400000000, 400000000),

    [CK_WORLD_BITS] = BITS(2 * CLACK_WORLD_KEEP_FORCES - 1),
    [CK_BODY_BITS] = BITS(2 * CLACK_BODY_RESERVE_MOTION - 1),
    [CK_MOTION_BITS] = BITS(CK_INERTIA_GIVEN | CK_MASS_GIVEN),
    [CK_SHAPE_BITS] = BITS(2 * CLACK_SHAPE_PRE_SOLVE - 1),
    [CK_CONTACT_BITS] = BITS(CK_LIVE | CK_SENSOR | CK_TOUCHING | CK_BEGUN | CK_PASSING | CK_OFF),
    [CK_JOINT_BITS] = BITS(CLACK_JOINT_COLLIDE | CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR),

    [CK_ANY_REAL] = WITHIN(CLACK_REAL_MAX),
    [CK_ANY_SIZE] = UP_TO(CLACK_REAL_MAX),
    [CK_A_POSITION] = WITHIN(CLACK_MAX_POSITION),
    [CK_AN_ANCHOR] = WITHIN(MAX_ANCHOR),
    [CK_AN_OFFSET] = WITHIN(CLACK_MAX_EXTENT),
    [CK_A_LENGTH] = UP_TO(3 * CLACK_MAX_EXTENT),
    [CK_A_UNIT_LENGTH] = BETWEEN(REAL(1.0 / 16), REAL(256)),
    [CK_A_STEP] = BETWEEN(REAL(1.0 / 2048), CLACK_MAX_STEP),
    [CK_A_SHORT_TIME] = UP_TO(REAL(1.0 / 2048)),
    [CK_A_DENSITY] = BETWEEN(CK_SMALL, CK_LARGE),
    [CK_UP_TO_1000] = UP_TO(REAL(1000)),
    [CK_UP_TO_100] = UP_TO(REAL(100)),
    [CK_WITHIN_100] = WITHIN(REAL(100)),
    [CK_A_MOTOR_SPEED] = WITHIN(CK_LARGE),
    [CK_A_REST] = WITHIN(4 * CLACK_MAX_EXTENT),
    [CK_A_VELOCITY] = WITHIN(2 * CK_MAX_SPEED),
    [CK_A_FORCE] = WITHIN(FINE(16)),
    [CK_A_GAP] = WITHIN(FINE(32)),
    [CK_AN_IMPULSE] = WITHIN(MAX_IMPULSE),
    [CK_A_NORMAL] = WITHIN(COEF(1.01)),
    [CK_A_SHARE] = UP_TO(UNIT(1)),
    [CK_A_COEF] = WITHIN(COEF(8)),
    [CK_A_POSITIVE_COEF] = UP_TO(COEF(8)),

    [CK_AS_SPEED] = WITHIN(CLACK_REAL_MAX),
    [CK_AS_SPIN] = WITHIN(CLACK_REAL_MAX),
    [CK_AS_SIZE] = BETWEEN(CK_SMALL, CK_LARGE),
    [CK_AS_DIRECTION] = WITHIN(REAL(1.01)),
};

static bool is_flags(unsigned rule) { return rule >= CK_WORLD_BITS && rule < CK_A_BODY; }

static bool is_scale(uint32_t word) {
#ifdef CLACK_FIXED
    return !word || (word & 0x8000 && word + (64U << 16) < 128U << 16);
#else
    /* The largest is the mass of a body with all the shapes, each as large and dense as can be. */
    return ck_real_of(word) >= 0 && ck_real_of(word) <= 1e22F;
#endif
}

static bool is_slot(uint32_t word, unsigned rule, const uint16_t *slots) {
    static const uint8_t pools[] = {CK_BODIES,   CK_SHAPES, CK_BODIES,   CK_SHAPES,
                                    CK_CONTACTS, CK_JOINTS, CK_CONTACTS, CK_JOINTS};
    if (word == CK_NONE) return rule >= CK_NEXT_BODY;
    return word >> (rule >= CK_CONTACT_LINK) < slots[pools[rule - CK_A_BODY]];
}

bool ck_obeys(uint32_t word, unsigned rule, const uint16_t slots[CK_POOL_COUNT]) {
    const range *allowed = &ranges[rule];
    if (rule == CK_ANY_BITS || (rule == CK_AS_SIZE && !word)) return true;
    if (is_flags(rule)) return !(word & ~(uint32_t)allowed->whole.high);
    if (rule < CK_A_BODY) return (int32_t)word >= allowed->whole.low && (int32_t)word <= allowed->whole.high;
    if (rule < CK_ANY_REAL) return is_slot(word, rule, slots);
    if (rule == CK_A_SCALE) return is_scale(word);
    if (rule == CK_A_THRESHOLD) return ck_real_of(word) >= 0;
    return ck_real_of(word) >= allowed->number.low && ck_real_of(word) <= allowed->number.high;
}

/* From a motion's `u` to rad/s. */
static scale spin_factor(const clack_world *world, const ck_motion *motion) {
    return ck_scale_shift(ck_scale_div(ck_scale(world->units_per_meter), motion->gyration),
                          CK_TICKS_PER_SECOND_LOG2);
}

static uint32_t widened(const void *record, const ck_field *field, unsigned rule) {
    const uint32_t bits = ck_get_field(record, field);
    return field->size == 2 && ranges[rule].whole.low < 0 ? (bits ^ 0x8000U) - 0x8000U : bits;
}

uint32_t ck_encode(const clack_world *world, const void *record, const ck_field *field, unsigned rule) {
    const uint32_t bits = widened(record, field, rule);
    if (rule < CK_AS_SPEED) return is_flags(rule) ? bits & (uint32_t)ranges[rule].whole.high : bits;
    const real held = ck_real_of(bits);
    const real shown = rule == CK_AS_SPEED  ? ck_speed_out(held, world->units_per_meter)
                       : rule == CK_AS_SPIN ? ck_fine_to_real(held, spin_factor(world, record))
                       : rule == CK_AS_SIZE ? ck_times(REAL(1), held)
                                            : ck_unit_to_real(held);
    return ck_bits_of(ck_hold(shown, CLACK_REAL_MAX));
}

bool ck_decode(const clack_world *world, void *record, const ck_field *field, unsigned rule, uint32_t word) {
    const real shown = ck_real_of(word);
    if (rule == CK_AS_SPEED) word = ck_bits_of(ck_speed_in(shown, world->units_per_meter));
    if (rule == CK_AS_SPIN)
        word = ck_bits_of(ck_real_to_fine(shown, ck_scale_div(SCALE(1), spin_factor(world, record))));
    if (rule == CK_AS_SIZE) word = ck_bits_of(ck_scale(shown));
    if (rule == CK_AS_DIRECTION) word = ck_bits_of(ck_real_to_unit(shown));
    ck_set_field(record, field, word);
    return widened(record, field, rule) == word;
}
