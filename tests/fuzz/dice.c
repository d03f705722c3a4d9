#include "dice.h"

dice the_dice;
climate the_climate;

static int next_byte(void) {
    if (!the_dice.bytes) return (int)(scrambled(the_dice.seed += 0x9E3779B9U) >> 24);
    if (!the_dice.left) return 0;
    the_dice.left--;
    return *the_dice.bytes++;
}

int roll(int sides) {
    const int low = next_byte();
    return (sides <= 256 ? low : low + 256 * next_byte()) % sides;
}

bool one_in(int times) { return roll(times) == times - 1; }
bool goes_wild(void) { return 255 - roll(256) < the_climate.wild_in_256; }

uint32_t any_bits(void) {
    const uint32_t low = (uint32_t)roll(65536);
    return low | (uint32_t)roll(65536) << 16;
}

clack_real held_real(double value) {
    const double most = to_double(CLACK_REAL_MAX);
    return to_real(fmax(-most, fmin(value, most)));
}

#ifdef CLACK_FIXED
enum { LEAST_POWER = -16, POWERS = 31 };
static const clack_real no_numbers[] = {INT32_MIN};
bool is_number(clack_real value) { return value != INT32_MIN; }
#else
enum { LEAST_POWER = -24, POWERS = 66 };
static const clack_real no_numbers[] = {NAN, INFINITY, -INFINITY};
bool is_number(clack_real value) { return isfinite(value); }
#endif

/* The edges of the documented ranges. */
static double any_edge(void) {
    static const double metres[] = {0.005, 0.05, 10, 15, 80, 100, 199, 400, 1000};
    static const double others[] = {0,  1.0 / 2048, 0.001, 1.0 / 64, 0.1, 1,    1.5, 2,
                                    PI, 7,          8,     64,       100, 1000, 4000};
    static const clack_real limits[] = {CLACK_MAX_EXTENT / 2, CLACK_MAX_EXTENT, CLACK_MAX_POSITION / 2,
                                        CLACK_MAX_POSITION, CLACK_REAL_MAX};
    const int list = roll(3);
    if (list == 0) return metres[roll(COUNT(metres))] * the_climate.units;
    return list == 1 ? others[roll(COUNT(others))] : to_double(limits[roll(COUNT(limits))]);
}

static clack_real wild_number(bool mostly_positive) {
    const double sign = one_in(mostly_positive ? 16 : 2) ? -1 : 1;
    const int kind = roll(16);
    if (kind < 7) return held_real(sign * any_edge());
    if (kind < 14) {
        const int power = LEAST_POWER + roll(POWERS);
        return held_real(sign * ldexp(1 + roll(256) / 256.0, power));
    }
    if (kind == 14) return no_numbers[roll(COUNT(no_numbers))];
    const uint32_t bits = any_bits();
    clack_real any;
    memcpy(&any, &bits, sizeof any);
    return any;
}

/* Coarse steps make things line up exactly, now and then. */
static double any_fraction(void) {
    const int step = roll(256);
    return step < 192 ? step / 191.0 : step % 5 / 4.0;
}

static clack_real any_near(double middle, double most) {
    return goes_wild() ? wild_number(false) : held_real(middle + most * (2 * any_fraction() - 1));
}

clack_real any_number(double most) { return any_near(0, most); }
clack_real any_size(double most) {
    return goes_wild() ? wild_number(true) : held_real(most * any_fraction());
}

clack_vec2 any_vector(double most) {
    const clack_real x = any_number(most);
    return CLACK_VEC_OF(x, any_number(most));
}

clack_vec2 any_point(void) {
    const clack_real x = any_near(the_climate.home, 2 * the_climate.size);
    return CLACK_VEC_OF(x, any_near(-the_climate.home, 2 * the_climate.size));
}

int32_t any_count(int32_t most) {
    static const int32_t wild[] = {-1, INT32_MIN, INT32_MAX, 256, 65536};
    return goes_wild() ? wild[roll(COUNT(wild))] : roll(most + 1);
}

uint32_t any_flags(int count) {
    if (goes_wild()) return one_in(2) ? 1U << roll(32) : (uint32_t)roll(1 << count);
    uint32_t flags = 0;
    for (int i = 0; i < 2; i++) flags |= 1U << roll(2 * count) & ((1U << count) - 1);
    return flags;
}
