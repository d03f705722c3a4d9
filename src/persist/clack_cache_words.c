/* The values that a cache word may have. They belong to this simulation version, so they follow the kernel.
 */
#include "clack_format.h"

#ifdef CLACK_FIXED
#define MAX_IMPULSE FINE(64)
#else
#define MAX_IMPULSE CK_LARGE
#endif

const ck_range ck_cache_ranges[CK_RULE_COUNT] = {
    [CK_ANY_SIGNED] = CK_WHOLE(INT32_MIN, INT32_MAX),
    [CK_A_RESTITUTION] = CK_WHOLE(0, 2 * 4096),
    [CK_A_GRID_LINE] = CK_WHOLE(-400000000, 400000000),

    [CK_A_LENGTH] = CK_BETWEEN(0, 3 * CLACK_MAX_EXTENT),
    [CK_A_VELOCITY] = CK_WITHIN(2 * CK_MAX_SPEED),
    [CK_A_FORCE] = CK_WITHIN(FINE(16)),
    [CK_A_GAP] = CK_WITHIN(FINE(32)),
    [CK_AN_IMPULSE] = CK_WITHIN(MAX_IMPULSE),
    [CK_A_NORMAL_IMPULSE] = CK_BETWEEN(0, MAX_IMPULSE),
    [CK_A_NORMAL] = CK_WITHIN(COEF(1.01)),
    [CK_A_SHARE] = CK_BETWEEN(0, UNIT(1)),
    [CK_A_COEF] = CK_WITHIN(COEF(8)),
    [CK_A_POSITIVE_COEF] = CK_BETWEEN(0, COEF(8)),
};

static bool is_scale(uint32_t word) {
#ifdef CLACK_FIXED
    return !word || (word & 0x8000 && word + (64U << 16) < 128U << 16);
#else
    /* The largest is the mass of a body with all the shapes, each as large and dense as can be. */
    return ck_real_of(word) >= 0 && ck_real_of(word) <= 1e22F;
#endif
}

static bool is_wide(uint32_t word) {
    const wide w = ck_real_of(word);
    return ck_within(w, ck_unlimited()) && (w == 0 || ck_wide_add(w, w) == ck_wide_shift(w, 1));
}

bool ck_cache_allows(uint32_t word, unsigned rule, const uint16_t slots[CK_POOL_COUNT]) {
    if (rule == CK_ANY_BITS) return true;
    if (rule == CK_NEXT_BODY) return word == CK_NONE || word < slots[CK_BODIES];
    if (rule == CK_A_SCALE) return is_scale(word);
    if (rule == CK_A_WIDE) return is_wide(word);
    if (rule == CK_A_THRESHOLD) return ck_real_of(word) >= 0;
    return ck_in_range(word, &ck_cache_ranges[rule], rule >= CK_A_SCALE);
}
