/* Fixed-point arithmetic, in integers only. */
#include "clack_number.h"

#ifdef CLACK_FIXED

#if (defined(__arm__) && !defined(__ARM_FEATURE_IDIV)) || (defined(__riscv) && !defined(__riscv_div))
#define NO_DIVIDER 1
#else
#define NO_DIVIDER 0
#endif

/* The place of the highest set bit of n, which is not 0. */
CK_INLINE int32_t top_bit(uint32_t n) {
#if defined(__GNUC__) && !CK_SPLIT_PRODUCTS && (!defined(__arm__) || defined(__ARM_FEATURE_CLZ))
    return 31 - __builtin_clz(n);
#else
    static const uint8_t of_nibble[16] = {0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3};
    int32_t place = 0;
    if (n >> 16) n >>= 16, place = 16;
    if (n >> 8) n >>= 8, place += 8;
    if (n >> 4) n >>= 4, place += 4;
    return place + of_nibble[n];
#endif
}

/* 2^31 / m, rounded down, for m from 2^15 to 2^16. */
CK_INLINE uint32_t reciprocal(uint32_t m) {
#if NO_DIVIDER
    static const uint16_t guesses[64] = {
        65028, 64035, 63072, 62138, 61231, 60350, 59494, 58662, 57852, 57065, 56299, 55554, 54828,
        54120, 53431, 52759, 52103, 51464, 50840, 50231, 49637, 49056, 48489, 47935, 47393, 46864,
        46346, 45839, 45344, 44859, 44384, 43919, 43464, 43019, 42582, 42154, 41734, 41323, 40920,
        40525, 40137, 39756, 39383, 39017, 38657, 38304, 37958, 37617, 37283, 36954, 36631, 36314,
        36003, 35696, 35395, 35099, 34808, 34521, 34239, 33962, 33689, 33421, 33157, 32897};
    uint32_t q = guesses[(m >> 9) - 64];
    q += (uint32_t)(((int32_t)(0x80000000U - q * m) >> 11) * (int32_t)q >> 20); /* Newton: lands just under */
    for (uint32_t rest = 0x80000000U - q * m; rest >= m; rest -= m) q++;
    return q;
#else
    return 0x80000000U / m;
#endif
}

CK_INLINE int32_t signed_as(uint32_t magnitude, int32_t sign) {
    const int32_t held = magnitude > INT32_MAX ? INT32_MAX : (int32_t)magnitude;
    return sign < 0 ? -held : held;
}

static int32_t narrow(uint64_t magnitude, int32_t sign) {
    return signed_as(magnitude >> 32 ? UINT32_MAX : (uint32_t)magnitude, sign);
}

static int32_t quotient(uint64_t numerator, uint32_t denominator, int32_t sign) {
    if (!denominator) return numerator ? signed_as(UINT32_MAX, sign) : 0;
    return narrow((numerator + denominator / 2) / denominator, sign);
}

static uint32_t root(uint64_t square) {
    uint64_t result = 0;
    for (uint64_t bit = (uint64_t)1 << 62; bit; bit >>= 2) {
        const uint64_t trial = result + bit;
        result >>= 1;
        if (square >= trial) {
            square -= trial;
            result += bit;
        }
    }
    return (uint32_t)result + (square > result);
}

CLACK_HOT int32_t ck_saturating_add(int32_t a, int32_t b) {
    if (b > 0) return a > INT32_MAX - b ? INT32_MAX : a + b;
    return a < -INT32_MAX - b ? -INT32_MAX : a + b;
}

CK_INLINE uint32_t mantissa(scale s) { return (uint32_t)s & 0xFFFFU; }
CK_INLINE int32_t exponent(scale s) { return s >> 16; }

/* The top 16 bits of n, whose highest set bit is `top`. */
CK_INLINE uint32_t leading(uint32_t n, int32_t top) { return n << (31 - top) >> 16; }

/* n is not 0. */
CK_INLINE scale normalized(uint32_t n, int32_t power) {
    const int32_t top = top_bit(n);
    const uint32_t rounded = ((n << (31 - top) >> 15) + 1) >> 1;
    return (top + 1 + power) * 65536 + (int32_t)(rounded | rounded >> 16 << 15);
}

CLACK_HOT scale ck_scale_make(uint32_t n, int32_t power) { return n ? normalized(n, power) : 0; }

/* From the product of two mantissas, which is not 0, and the sum of their exponents. */
CK_INLINE scale product_of(uint32_t product, int32_t power) {
    const uint32_t low = ((product >> 14) + 1) >> 1;
    return power * 65536 + (low >> 16 ? (int32_t)(((product >> 15) + 1) >> 1) : (int32_t)low - 65536);
}

CLACK_HOT scale ck_scale_mul(scale a, scale b) {
    const uint32_t product = mantissa(a) * mantissa(b);
    return product ? product_of(product, exponent(a) + exponent(b)) : 0;
}

scale ck_scale_div(scale a, scale b) {
    if (!b) return 0;
    return ck_scale_make(((mantissa(a) << 16) + mantissa(b) / 2) / mantissa(b),
                         exponent(a) - exponent(b) - 16);
}

scale ck_scale_add(scale a, scale b) {
    if (!a || !b) return a + b;
    const scale large = a > b ? a : b, small = a > b ? b : a;
    const int32_t apart = exponent(large) - exponent(small);
    if (apart > 20) return large;
    return ck_scale_make((mantissa(large) << 8) + (mantissa(small) << 8 >> apart), exponent(large) - 24);
}

scale ck_scale_sqrt(scale s) {
    const int32_t odd = exponent(s) & 1;
    return ck_scale_make(root((uint64_t)mantissa(s) << (32 + odd)), (exponent(s) - odd) / 2 - 24);
}

/* 2^power / n. */
CK_INLINE scale inverse(uint32_t n, int32_t power) {
    const int32_t top = top_bit(n);
    const uint32_t q = reciprocal(leading(n, top));
    return (power - top) * 65536 + (int32_t)(q >> 16 ? 0x18000U : q);
}

int32_t ck_quotient(int32_t n, int32_t divisor) {
    if (!NO_DIVIDER) return n / divisor;
    const int32_t top = top_bit((uint32_t)divisor);
    if (divisor == 1 << top) return n >> top;
    int32_t q = ck_times(n, inverse((uint32_t)divisor, 0));
    int32_t rest = (int32_t)((uint32_t)n - (uint32_t)q * (uint32_t)divisor);
    for (; rest < 0; rest += divisor) q--;
    for (; rest >= divisor; rest -= divisor) q++;
    return q;
}

/* From a size that has its bias. What is too small to matter becomes 0, so that no exponent runs out of
 * range. */
CK_INLINE wide signed_wide(wide size, int32_t sign) {
    return exponent(size) < 256 - 120 ? 0 : sign < 0 ? -size : size;
}

CLACK_HOT wide ck_wide_make(int32_t x, int32_t power) {
    return x ? signed_wide(normalized(ck_magnitude(x), power + 256), x) : 0;
}

/* By how much a twist must be shifted down for its parts to fit in 15 bits. */
CK_INLINE int32_t spare_bits(const clack_twist_ *t) {
    return top_bit(ck_magnitude(t->x) | ck_magnitude(t->y) | ck_magnitude(t->u) | 0x4000U) - 14;
}

CK_INLINE int32_t shortened(int32_t x, int32_t bits) { return bits ? ((x >> (bits - 1)) + 1) >> 1 : x; }

wide ck_wide_of_products(const clack_twist_ *p, const clack_twist_ *q) {
    const int32_t i = spare_bits(p), j = spare_bits(q);
    return ck_wide_make(shortened(p->x, i) * shortened(q->x, j) / 2 +
                            shortened(p->y, i) * shortened(q->y, j) / 2 +
                            shortened(p->u, i) * shortened(q->u, j) / 2,
                        i + j - 47);
}

CLACK_HOT wide ck_wide_mul(wide a, wide b) {
    const wide p = ck_abs(a), q = ck_abs(b);
    const uint32_t product = mantissa(p) * mantissa(q);
    return product ? signed_wide(product_of(product, exponent(p) + exponent(q) - 256), a ^ b) : 0;
}

wide ck_wide_div(wide a, wide b) {
    return signed_wide(ck_wide_of_scale(ck_scale_div(ck_wide_size(a), ck_wide_size(b))), a ^ b);
}

CLACK_HOT wide ck_wide_add(wide a, wide b) {
    wide p = ck_abs(a), q = ck_abs(b);
    const int32_t signs = a ^ b;
    if (p < q) {
        const wide smaller = p;
        p = q, q = smaller, a = b;
    }
    const int32_t apart = exponent(p) - exponent(q);
    if (apart > 20) return a;
    const uint32_t first = mantissa(p) << 8, second = mantissa(q) << 8 >> apart;
    const uint32_t sum = signs < 0 ? first - second : first + second;
    if (sum >> 23 == 1 && sum < 0xFFFF80U)
        return signed_wide(p - (int32_t)mantissa(p) + (int32_t)((sum + 128) >> 8), a);
    return sum ? signed_wide(normalized(sum, exponent(p) - 24), a) : 0;
}

wide ck_wide_of_dot(fine x, wide s, fine y, wide t) {
    const int power = ck_greater_log2(s, t);
    return ck_wide_make(
        ck_add(ck_times_wide(x, ck_wide_shift(s, -power)), ck_times_wide(y, ck_wide_shift(t, -power))),
        power - 24);
}

/* size * 2^power, rounded, with a sign. */
CK_INLINE fine wrapped(uint32_t size, int32_t power, int32_t sign) {
    size = power < 0 ? (power < -31 ? 0 : ((size >> ~power) + 1) >> 1) : power > 31 ? 0 : size << power;
    return (fine)(sign < 0 ? 0U - size : size);
}

CLACK_HOT fine ck_wrapped_product(wide a, wide b) {
    const wide p = ck_abs(a), q = ck_abs(b);
    return wrapped(mantissa(p) * mantissa(q), exponent(p) + exponent(q) - 2 * 256 - 8, a ^ b);
}

CK_INLINE fine wrapped_by_cosine(wide w, cosine c) {
    return wrapped(mantissa(ck_abs(w)) * ck_magnitude(c), exponent(ck_abs(w)) - 256 - 6, w ^ c);
}

CLACK_HOT fine ck_wrapped_dot(wide a, cosine c, wide b, cosine d) {
    const fine first = wrapped_by_cosine(a, c);
    return d ? ck_add(first, wrapped_by_cosine(b, d)) : first;
}

/* Newton's method, for half the inverse root of a number from 1/4 to 1. Only its last step needs 32 bits. */
CLACK_HOT ck_inverse_root ck_precise_inverse_root(precise x) {
    static const uint8_t guesses[12] = {242, 219, 201, 187, 176, 166, 158, 151, 145, 139, 134, 130};
    const int halvings = (31 - top_bit((uint32_t)x)) >> 1;
    const precise reduced = halvings ? x << (2 * halvings - 2) : x >> 2;
    int32_t rough = guesses[(reduced >> 26) - 4] << 7;
    for (int i = 0; i < 2; i++)
        rough += rough * (((1 << 29) - (reduced >> 14) * (rough * rough >> 15)) >> 14) >> 16;
    const precise shortfall = PRECISE(0.5) - 8 * ck_high_product(reduced, rough * rough);
    const precise half = rough * 32768 + (rough * (shortfall >> 3) >> 12);
    return (ck_inverse_root){half < PRECISE(0.5) ? PRECISE(0.5) : half, halvings,
                             (precise)((uint32_t)((reduced >> 15) * rough) / 16 * 89 >> halvings)};
}

CLACK_HOT coef ck_coef_inverse(coef k) {
    const int32_t top = top_bit((uint32_t)k);
    return (coef)(((reciprocal(leading((uint32_t)k, top)) >> (top - 9)) + 1) >> 1);
}

/* n * m / 2^16, rounded down or, with `half`, to nearest. */
CK_INLINE uint32_t by_mantissa(uint32_t n, uint32_t m, uint32_t half) {
#if CK_THUMB_1
    return (n >> 16) * m + (((n & 0xFFFFU) * m + half) >> 16);
#else
    return (uint32_t)(((uint64_t)n * m + half) >> 16);
#endif
}

/* x * m / 2^16, rounded down or, with `half`, to nearest. */
CK_INLINE int32_t signed_by_mantissa(int32_t x, uint32_t m, uint32_t half) {
#if CK_THUMB_1
    return (x >> 16) * (int32_t)m + (int32_t)((((uint32_t)x & 0xFFFFU) * m + half) >> 16);
#else
    const int64_t product = (int64_t)x * (int64_t)(m << 16);
    return (int32_t)(product >> 32) + (half ? (int32_t)((uint32_t)product >> 31) : 0);
#endif
}

CLACK_HOT int32_t ck_times(int32_t x, scale s) {
    const uint32_t m = mantissa(s);
    const int32_t power = exponent(s);
    if (power < 0) return power < -31 ? 0 : ((signed_by_mantissa(x, m, 0) >> ~power) + 1) >> 1;
    const int32_t shifted = (int32_t)((uint32_t)x << (power & 31));
    if (power <= 31 && shifted >> power == x) return signed_by_mantissa(shifted, m, 0x8000U);
    /* Since m is at least a half, only a product that one more bit would have held can still fit. */
    const uint32_t n = ck_magnitude(x);
    if (power <= 31 && n << power >> power == n) return signed_as(by_mantissa(n << power, m, 0x8000U), x);
    return m && n ? signed_as(UINT32_MAX, x) : 0;
}

CLACK_HOT uint32_t ck_fine_to_turn(fine x, scale s) {
    /* 2^32 / (2 pi) / 2^24 is 5.093 * 8. Whole turns are shifted out at the top. */
    const scale factor = ck_scale_mul(s, SCALE(5.0929582L) + 3 * 65536);
    const int32_t excess = exponent(factor) + top_bit(ck_magnitude(x) | 1) - 30;
    if (excess <= 0) return (uint32_t)ck_times(x, factor);
    return excess > 31 ? 0 : (uint32_t)ck_times(x, factor - excess * 65536) << excess;
}

fine ck_speed_in(real speed, real units_per_meter) {
    if (units_per_meter == REAL(1)) return ck_times(speed, SCALE(4));
    return quotient((uint64_t)ck_magnitude(speed) << 18, (uint32_t)units_per_meter, speed);
}

real ck_speed_out(fine speed, real units_per_meter) {
    return narrow(((uint64_t)ck_magnitude(speed) * (uint32_t)units_per_meter + (1U << 17)) >> 18, speed);
}

real ck_fraction(real part, real whole) {
    if (part >= whole) return REAL(1);
    return ck_min(ck_times(part, inverse((uint32_t)whole, 16)), REAL(1));
}

uint32_t ck_turn(real radians) {
    const uint32_t turn = (uint32_t)(((uint64_t)ck_magnitude(radians) * 2734261102U + (1U << 17)) >> 18);
    return radians < 0 ? 0U - turn : turn;
}

real ck_radians(uint32_t turn) {
    /* 2 pi is 6 + 18558.8 / 65536. */
    const uint32_t n = ck_magnitude((int32_t)turn) >> 3;
    return signed_as((n * 6 + by_mantissa(n, 18559, 0) - (n >> 18) + 4096) >> 13, (int32_t)turn);
}

/* The cosine and sine as reals: Taylor series within an eighth of a turn of the nearest axis. */
CK_INLINE vec2 circle_point(uint32_t turn) {
    const int32_t offset = (int32_t)(turn << 2);
    uint32_t t = (ck_magnitude(offset) + 0x4000U) >> 15;
    t -= t >> 16;
    const uint32_t z = (t * t + 0x8000U) >> 16;
    const uint32_t cubic = (z * (42330U - (z * 1283U >> 16)) + 0x40000U) >> 19;
    const uint32_t square = 40426U - ((z * (33249U - (z * 677U >> 16)) + 0x80000U) >> 20);
    const real size = (real)((t * (51472U - cubic) + 0x8000U) >> 16);
    const real s = offset < 0 ? -size : size, c = REAL(1) - (real)((z * square + 0x10000U) >> 17);
    const uint32_t quarter = (turn + 0x20000000U) >> 30;
    const vec2 near = {quarter & 1 ? -s : c, quarter & 1 ? c : s};
    return quarter & 2 ? (vec2){-near.x, -near.y} : near;
}

CLACK_HOT ck_dir ck_rotation(uint32_t turn) {
    const vec2 point = circle_point(turn);
    return (ck_dir){point.x / 2, point.y / 2};
}

CLACK_HOT real ck_direction(vec2 v, ck_dir *direction) {
    static const uint16_t inverse_roots[56] = {
        63579, 60140, 57205, 54661, 52429, 50450, 48679, 47082, 45633, 44310, 43096, 41977, 40940, 39977,
        39078, 38238, 37449, 36708, 36008, 35347, 34722, 34128, 33564, 33027, 32515, 32026, 31558, 31111,
        30682, 30270, 29874, 29494, 29127, 28774, 28434, 28105, 27787, 27480, 27183, 26895, 26617, 26346,
        26084, 25830, 25583, 25342, 25109, 24882, 24660, 24445, 24235, 24031, 23831, 23637, 23447, 23262};
    const uint32_t across = ck_magnitude(v.x), high = ck_magnitude(v.y);
    if (!across || !high) {
        direction->x = high ? 0 : v.x < 0 ? -UNIT(1) : UNIT(1);
        direction->y = !high ? 0 : v.y < 0 ? -UNIT(1) : UNIT(1);
        return signed_as(across + high, 1);
    }
    /* With the longer side in 15 bits, Newton's method for the inverse root fits in 32. */
    const int32_t top = top_bit(across | high);
    const uint32_t x = leading(across, top) >> 1, y = leading(high, top) >> 1;
    uint32_t factor = inverse_roots[((x * x + y * y) >> 25) - 8], nx = 0, ny = 0;
    int32_t shortfall = 0; /* of the squared length from 1, in Q30 */
    for (int pass = 0; pass < 3; pass++) {
        factor += (uint32_t)(((shortfall >> 13) * (int32_t)factor + 0x20000) >> 18);
        nx = (x * factor + 0x4000U) >> 15;
        ny = (y * factor + 0x4000U) >> 15;
        shortfall = (int32_t)(0x40000000U - nx * nx - ny * ny);
    }
    direction->x = v.x < 0 ? -(unit)nx : (unit)nx;
    direction->y = v.y < 0 ? -(unit)ny : (unit)ny;
    const uint32_t length = (uint32_t)ck_dot_units((real)across, (unit)nx, (real)high, (unit)ny);
    return signed_as(length + (uint32_t)(((int32_t)(length >> 13) * (shortfall >> 6) + 2048) >> 12), 1);
}

real clack_from_int(int32_t value) { return narrow((uint64_t)ck_magnitude(value) << 16, value); }
int32_t clack_to_int(real value) { return signed_as((ck_magnitude(value) + 0x8000U) >> 16, value); }

real clack_mul(real a, real b) {
    return narrow(((uint64_t)ck_magnitude(a) * ck_magnitude(b) + 0x8000U) >> 16, a ^ b);
}

real clack_div(real a, real b) { return quotient((uint64_t)ck_magnitude(a) << 16, ck_magnitude(b), a ^ b); }
real clack_ratio(int32_t numerator, int32_t denominator) { return clack_div(numerator, denominator); }
real clack_sqrt(real value) { return value > 0 ? (real)root((uint64_t)value << 16) : 0; }

static uint32_t hypotenuse(uint32_t x, uint32_t y) { return root((uint64_t)x * x + (uint64_t)y * y); }

real clack_length(vec2 v) { return signed_as(hypotenuse(ck_magnitude(v.x), ck_magnitude(v.y)), 1); }

vec2 clack_normalize(vec2 v) {
    const uint32_t across = ck_magnitude(v.x), high = ck_magnitude(v.y);
    const int32_t spare = 31 - top_bit(across | high | 1);
    const uint32_t x = across << spare >> 1, y = high << spare >> 1, length = hypotenuse(x, y);
    return (vec2){quotient((uint64_t)x << 16, length, v.x), quotient((uint64_t)y << 16, length, v.y)};
}

real clack_cos(real angle) { return circle_point(ck_turn(angle)).x; }
real clack_sin(real angle) { return circle_point(ck_turn(angle)).y; }

real clack_atan2(real y, real x) {
    /* Abramowitz and Stegun 4.4.47, in Q28. */
    static const int32_t terms[5] = {CK_CONSTANT(0.0208351L, 28), CK_CONSTANT(-0.0851330L, 28),
                                     CK_CONSTANT(0.1801410L, 28), CK_CONSTANT(-0.3302995L, 28),
                                     CK_CONSTANT(0.9998660L, 28)};
    const uint32_t across = ck_magnitude(x), high = ck_magnitude(y);
    const bool steep = high > across;
    const int64_t z = quotient((uint64_t)(steep ? across : high) << 28, steep ? high : across, 1);
    int64_t sum = 0;
    for (int i = 0; i < 5; i++) sum = (sum * (z * z >> 28) >> 28) + terms[i];
    int32_t angle = (int32_t)(sum * z >> 28);
    if (steep) angle = CK_CONSTANT(1.57079632679L, 28) - angle;
    if (x < 0) angle = CK_CONSTANT(3.14159265359L, 28) - angle;
    return signed_as((uint32_t)(angle + 2048) >> 12, y);
}

#endif
