/* The fixed-point half of the number layer. */
#ifndef CLACK_FIXED_H
#define CLACK_FIXED_H

#define CK_CONSTANT(x, bits) CLACK_ROUND_HALVES_((int64_t)((x) * (2.0L * (1L << (bits)))))
#define FINE(x) CK_CONSTANT(x, 24)
#define UNIT(x) CK_CONSTANT(x, 15)
#define COEF(x) CK_CONSTANT(x, 12)
#define COSINE(x) CK_CONSTANT(x, 14)
#define PRECISE(x) CK_CONSTANT(x, 30)

/* The range of masses, densities and efforts. */
#define CK_LARGE CLACK_REAL_MAX
#define CK_SMALL 1

/* A scale is mantissa * 2^(exponent - 16), with the exponent in its high half and a mantissa of 2^15 or
 * more in its low half; or it is 0. This makes one from a constant of 1/16 to 8. */
#define SCALE(x)                                                                                             \
    ((x) >= 4     ? CK_SCALE_AT(x, 3)                                                                        \
     : (x) >= 2   ? CK_SCALE_AT(x, 2)                                                                        \
     : (x) >= 1   ? CK_SCALE_AT(x, 1)                                                                        \
     : (x)*2 >= 1 ? CK_SCALE_AT(x, 0)                                                                        \
     : (x)*4 >= 1 ? CK_SCALE_AT(x, -1)                                                                       \
     : (x)*8 >= 1 ? CK_SCALE_AT(x, -2)                                                                       \
                  : CK_SCALE_AT(x, -3))
#define CK_SCALE_AT(x, exponent) ((exponent)*65536 + CK_CONSTANT(x, 16 - (exponent)))

/* Thumb-1 has no 64-bit product, and RV32 takes two instructions for one and five more to round it. */
#if defined(__thumb__) && !defined(__thumb2__)
#define CK_THUMB_1 1
#else
#define CK_THUMB_1 0
#endif
#if CK_THUMB_1 || (defined(__riscv) && __riscv_xlen == 32)
#define CK_SPLIT_PRODUCTS 1
#else
#define CK_SPLIT_PRODUCTS 0
#endif

/* (x * c + y * d) / 2^bits, rounded, in two ways that agree while |c| + |d| <= 2^(31 - bits). */
CK_INLINE int32_t ck_wide_products(int32_t x, int32_t c, int32_t y, int32_t d, int bits) {
#if CK_FOR_SPEED && defined(__arm__) && !defined(__thumb__)
    /* The ARM7 is quicker with the small factor last, and the shift's carry does the rounding. */
    int32_t low, high;
    __asm__("smull %0, %1, %2, %3" : "=&r"(low), "=&r"(high) : "r"(x), "r"(c));
    if (!__builtin_constant_p(d) || d)
        __asm__("smlal %0, %1, %2, %3" : "+&r"(low), "+&r"(high) : "r"(y), "r"(d));
    __asm__("lsrs %0, %0, %2\n\tadc %0, %0, %1, lsl %3"
            : "+&r"(low)
            : "r"(high), "Ir"(bits), "Ir"(32 - bits)
            : "cc");
    return low;
#else
    return (int32_t)(((int64_t)x * c + (int64_t)y * d + (1 << (bits - 1))) >> bits);
#endif
}

CK_INLINE int32_t ck_split_products(int32_t x, int32_t c, int32_t y, int32_t d, int bits) {
    const int32_t low = (1 << bits) - 1;
    const uint32_t high = (uint32_t)(x >> bits) * (uint32_t)c + (uint32_t)(y >> bits) * (uint32_t)d;
    return (int32_t)(high + (uint32_t)(((x & low) * c + (y & low) * d + (1 << (bits - 1))) >> bits));
}

CK_INLINE int32_t ck_products(int32_t x, int32_t c, int32_t y, int32_t d, int bits) {
    CLACK_ASSERT((c < 0 ? -c : c) + (d < 0 ? -d : d) <= 1 << (31 - bits));
    return CK_SPLIT_PRODUCTS ? ck_split_products(x, c, y, d, bits) : ck_wide_products(x, c, y, d, bits);
}

CK_INLINE int32_t ck_abs(int32_t x) { return x < 0 ? (int32_t)(0U - (uint32_t)x) : x; }

/* The one value with no negative stands in for what is not a number. */
CK_INLINE bool ck_is_finite(int32_t x) { return x != INT32_MIN; }

/* For the solver's running sums. Opposing impulses may carry one out of range and back, which modular
 * arithmetic survives; the sum is clamped at the end of each sub-step. */
CK_INLINE fine ck_add(fine a, fine b) { return (fine)((uint32_t)a + (uint32_t)b); }
CK_INLINE fine ck_sub(fine a, fine b) { return (fine)((uint32_t)a - (uint32_t)b); }

int32_t ck_saturating_add(int32_t a, int32_t b);

/* What rounding adds to a + b, where a is the larger. */
CK_INLINE real ck_error_of_sum(real a, real b) {
    (void)a;
    (void)b;
    return 0;
}

/* An impulse that only pushes, held to where sums of a few cannot overflow. */
CK_INLINE fine ck_pushing(fine x) { return (uint32_t)x >> 29 ? ~(x >> 31) & (FINE(32) - 1) : x; }

/* The same for one that is known not to be negative. */
CK_INLINE fine ck_capped(fine x) { return x >> 29 ? FINE(32) - 1 : x; }

/* Tests of values in memory, which in float need no trip through the FPU. */
CK_INLINE bool ck_is_set(const int32_t *x) { return *x != 0; }
CK_INLINE bool ck_are_negative(const int32_t *x, const int32_t *y) { return (*x & *y) < 0; }

CK_INLINE bool ck_is_below_minus(const int32_t *x, int32_t positive) { return *x < -positive; }

/* The greater of *x and 0. */
CK_INLINE int32_t ck_stored_positive(const int32_t *x) { return *x & ~(*x >> 31); }

/* In float, rounds to a multiple of 2^-54. What a step keeps passes through this, so that nothing decays into
 * the denormals, which some cores flush to 0. */
CK_INLINE int32_t ck_flush(int32_t x) { return x; }

/* In float, gives 0 for a denormal, and for the least normal numbers, which cores round to in different ways.
 */
CK_INLINE real ck_normal(real x) { return x; }

CK_INLINE int32_t ck_half(int32_t x) { return x / 2; }
CK_INLINE int32_t ck_multiple(int32_t x, int32_t n) { return x * n; }

/* Something that orders as |x| does. */
CK_INLINE uint32_t ck_magnitude(int32_t x) { return x < 0 ? 0U - (uint32_t)x : (uint32_t)x; }

/* Whether either is not 0. */
CK_INLINE bool ck_any(int32_t x, int32_t y) { return x | y; }

/* Words that can be joined with | to ask whether any of several values, of the type that has `two` as its 2,
 * is about 2 or more in size. */
CK_INLINE uint32_t ck_size_bits(int32_t x, int32_t two) { return (uint32_t)x + (uint32_t)two; }
CK_INLINE bool ck_reaches_two(uint32_t bits, int32_t two) { return bits >= 2 * (uint32_t)two; }

/* Any type, times a factor, keeps its type. */
CK_INLINE int32_t ck_by_unit(int32_t x, unit u) { return ck_products(x, u, 0, 0, 15); }
CK_INLINE int32_t ck_by_coef(int32_t x, coef c) { return ck_products(x, c, 0, 0, 12); }
CK_INLINE int32_t ck_dot_units(int32_t x, unit u, int32_t y, unit v) { return ck_products(x, u, y, v, 15); }
CK_INLINE int32_t ck_dot_coefs(int32_t x, coef c, int32_t y, coef d) { return ck_products(x, c, y, d, 12); }
CK_INLINE int32_t ck_dot_cosines(int32_t x, cosine c, int32_t y, cosine d) {
    return ck_products(x, c, y, d, 14);
}

/* Quicker, where the product is known to fit in 32 bits. */
CK_INLINE coef ck_small_by_coef(coef x, coef c) { return (x * c + 2048) >> 12; }
CK_INLINE int32_t ck_small_by_unit(int32_t x, unit u) { return (x * u + 16384) >> 15; }

/* load * friction, for a load that may be too great for that to fit. */
CK_INLINE fine ck_friction_limit(fine load, coef friction) {
    return ck_by_coef(load >> 27 ? FINE(8) : load, friction);
}

/* 1 / k, for k of 1/8 or more. */
coef ck_coef_inverse(coef k);

CK_INLINE coef ck_unit_to_coef(unit u) { return (u + 4 + (u >> 31)) >> 3; }
CK_INLINE cosine ck_unit_to_cosine(unit u) {
    return u > UNIT(1) ? COSINE(1) : u < -UNIT(1) ? -COSINE(1) : u / 2;
}
CK_INLINE real ck_unit_to_real(unit u) { return u * 2; }
CK_INLINE unit ck_real_to_unit(real x) { return (x + (x > 0)) >> 1; }

/* From a count of 1/4096. */
CK_INLINE coef ck_unpack_coef(int32_t packed) { return packed; }

/* Between a real and an integer count of 2^-bits, which is the same in both builds. */
CK_INLINE int32_t ck_pack(real x, int bits) {
    return bits >= 16 ? x * (1 << (bits - 16)) : (x + (1 << (15 - bits)) + (x >> 31)) >> (16 - bits);
}
CK_INLINE real ck_unpack(int32_t packed, int bits) { return packed * (1 << (16 - bits)); }
CK_INLINE fine ck_unpack_fine(int32_t packed, int bits) { return packed * (1 << (24 - bits)); }

/* A length on the broadphase's grid of 1/256 units, to within one line. */
CK_INLINE int32_t ck_to_grid(real x) { return x >> 8; }

/* Whether two coordinates are too far apart to take one's shapes into the other's frame: 16,384 or more.
 * No convex shapes meet across that. */
CK_INLINE bool ck_are_remote(real a, real b) { return (uint32_t)((a >> 16) - (b >> 16) + 0x4000) >> 15; }

/* n * 2^power. */
scale ck_scale_make(uint32_t n, int32_t power);

/* The magnitude of a value, as a scale. */
CK_INLINE scale ck_scale(real x) { return ck_scale_make(ck_magnitude(x), -16); }
CK_INLINE scale ck_scale_of_int(uint32_t n) { return ck_scale_make(n, 0); }
CK_INLINE scale ck_scale_of_fine(fine x) { return ck_scale_make(ck_magnitude(x), -24); }
CK_INLINE scale ck_scale_of_unit(unit x) { return ck_scale_make(ck_magnitude(x), -15); }

CK_INLINE scale ck_scale_shift(scale s, int power) { return s ? s + power * 65536 : 0; }
scale ck_scale_mul(scale a, scale b);
scale ck_scale_div(scale a, scale b); /* 0 if b is 0 */
scale ck_scale_add(scale a, scale b);
CK_INLINE bool ck_scale_less(scale a, scale b) { return b && (!a || a < b); }

/* Roughly 256 times the logarithm, plus a constant. */
CK_INLINE int32_t ck_scale_log2(scale s) { return (s >> 16) * 256 + (s >> 7 & 255); }

/* x * s, which keeps x's type or, below, changes it. Rounded to nearest, and saturating. */
int32_t ck_times(int32_t x, scale s);
CK_INLINE fine ck_real_to_fine(real x, scale s) { return ck_times(x, s + 8 * 65536); }
CK_INLINE real ck_fine_to_real(fine x, scale s) { return ck_times(x, s - 8 * 65536); }
CK_INLINE coef ck_real_to_coef(real x, scale s) { return ck_times(x, s - 4 * 65536); }

/* x * s as a whole number, for a result that is not negative and fits. */
CK_INLINE uint32_t ck_count_of(fine x, scale s) { return (uint32_t)ck_times(x, s - 24 * 65536); }

/* x less x * loss, for a loss under 1. What is under the last bit is taken in that share of the steps, as
 * `dither` goes through its 256 values. So the mean is right, and x reaches 0 in the end. */
CK_INLINE fine ck_damp(fine x, scale loss, uint8_t dither) {
    const int32_t size = ck_abs(x), fraction = ck_times(size, loss + 8 * 65536);
    const int32_t lost = fraction >> 16 ? ck_times(size, loss) : (fraction + !fraction + dither) >> 8;
    return !loss ? x : lost >= size ? 0 : x < 0 ? x + lost : x - lost;
}

/* x * s radians. */
uint32_t ck_fine_to_turn(fine x, scale s);

real ck_radians(uint32_t turn); /* -pi to pi */

/* Between units per second and metres per tick, exactly enough that a speed set is the speed got. */
fine ck_speed_in(real speed, real units_per_meter);
real ck_speed_out(fine speed, real units_per_meter);

/* n / divisor, rounded down, of integers or of lengths, where neither is negative and the result is under
 * 2^16. A support routine would take longer the greater the result: here a cell's place does not matter. */
int32_t ck_quotient(int32_t n, int32_t divisor);
CK_INLINE int32_t ck_lengths_in(real length, real size) { return ck_quotient(length, size); }

/* part / whole for a part of 0 or more, and at most 1; and x times such a fraction. */
real ck_fraction(real part, real whole);
CK_INLINE int32_t ck_part(int32_t x, real fraction) {
    return (x >> 16) * fraction + (int32_t)(((uint32_t)(x & 0xFFFF) * (uint32_t)fraction + 0x8000U) >> 16);
}

/* A wide is a scale made positive by this, or the negative of one; so wides compare as integers. */
#define CK_WIDE_BIAS (256 * 65536)
#define WIDE(x) (SCALE(x) + CK_WIDE_BIAS)

CK_INLINE wide ck_wide_of_scale(scale s) { return s ? s + CK_WIDE_BIAS : 0; }
CK_INLINE scale ck_wide_size(wide w) { return w ? ck_abs(w) - CK_WIDE_BIAS : 0; }

/* x * 2^power. */
wide ck_wide_make(int32_t x, int32_t power);
CK_INLINE wide ck_wide(fine x) { return ck_wide_make(x, -24); }
CK_INLINE wide ck_wide_of_real(real x) { return ck_wide_make(x, -16); }
CK_INLINE wide ck_wide_of_cosine(cosine x) { return ck_wide_make(x, -14); }
CK_INLINE wide ck_wide_of_coef(coef x) { return ck_wide_make(x, -12); }

/* The sum of the products of their parts. */
wide ck_wide_of_products(const clack_twist_ *p, const clack_twist_ *q);

wide ck_wide_add(wide a, wide b);
wide ck_wide_mul(wide a, wide b);
wide ck_wide_div(wide a, wide b); /* 0 if b is 0 */
CK_INLINE wide ck_wide_shift(wide w, int power) {
    return !w ? 0 : w < 0 ? w - power * 65536 : w + power * 65536;
}

/* The least power of two that is above |w|, or a very low one for 0. */
CK_INLINE int ck_wide_log2(wide w) { return w ? (ck_abs(w) >> 16) - 256 : -120; }

/* x * w, which keeps x's type. */
CK_INLINE int32_t ck_times_wide(int32_t x, wide w) {
    return ck_times(w < 0 ? ck_sub(0, x) : x, ck_wide_size(w));
}

/* w * 2^power, where that is under 1, in Q15. It is the same in both builds. */
CK_INLINE int16_t ck_wide_to_short(wide w, int power) {
    const int32_t down = 1 - ck_wide_log2(w) - power, size = down > 16 ? 0 : (ck_abs(w) & 0xFFFF) >> down;
    return (int16_t)(w < 0 ? -size : size);
}

CK_INLINE int16_t ck_short_by_cosine(int32_t x, cosine c) { return (int16_t)(x * c >> 14); }

/* Whichever is further from 0, without its sign. */
CK_INLINE wide ck_larger(wide a, wide b) { return ck_abs(a) > ck_abs(b) ? ck_abs(a) : ck_abs(b); }

/* x * s + y * t. */
wide ck_wide_of_dot(fine x, wide s, fine y, wide t);

/* a * b, and a * c + b * d, as fines. They wrap, as ck_add does. */
fine ck_wrapped_product(wide a, wide b);
fine ck_wrapped_dot(wide a, cosine c, wide b, cosine d);

/* Block floating point: values that share a power of two are worked on as fines. A span of them starts at 0,
 * and gives the power that leaves the largest `headroom` bits under 1. In float the power is always 0. */
CK_INLINE uint32_t ck_span_wide(uint32_t span, wide w) {
    return ck_magnitude(w) > span ? ck_magnitude(w) : span;
}
CK_INLINE uint32_t ck_span_fine(uint32_t span, fine x) { return span | ck_magnitude(x); }
CK_INLINE int ck_power_of_wides(uint32_t span, int headroom) { return ck_wide_log2((wide)span) + headroom; }
CK_INLINE int ck_power_of_fines(uint32_t span, int headroom) {
    return span ? ck_wide_log2(ck_wide((fine)(span >> 1 | 1))) + 1 + headroom : 0;
}
CK_INLINE fine ck_wide_to_block(wide w, int power) {
    const int32_t down = power + 256 + 7 - (ck_abs(w) >> 16),
                  size = (uint32_t)down > 31 ? 0 : (ck_abs(w) & 0xFFFF) << 15 >> down;
    return w < 0 ? -size : size;
}
/* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the power of a fine is within +-31 */
CK_INLINE fine ck_fine_to_block(fine x, int power) { return power < 0 ? x * (1 << -power) : x >> power; }
CK_INLINE wide ck_block_to_wide(fine x, int power) { return ck_wide_make(x, power - 24); }

CK_INLINE precise ck_precise_of_wide(wide w) { return ck_times_wide(PRECISE(1), w); }
CK_INLINE precise ck_precise_of_q30(int32_t x) { return x; }

/* The high word of a product. */
CK_INLINE int32_t ck_split_high_product(int32_t a, int32_t b) {
    const int32_t a1 = a >> 16, b1 = b >> 16, a0 = a & 0xFFFF, b0 = b & 0xFFFF;
    const int32_t first = a1 * b0 + (int32_t)((uint32_t)a0 * (uint32_t)b0 >> 16);
    return a1 * b1 + (first >> 16) + ((a0 * b1 + (first & 0xFFFF)) >> 16);
}
CK_INLINE int32_t ck_high_product(int32_t a, int32_t b) {
    return CK_THUMB_1 ? ck_split_high_product(a, b) : (int32_t)((int64_t)a * b >> 32);
}

CK_INLINE precise ck_precise_mul(precise a, precise b) {
    return (precise)((uint32_t)ck_high_product(a, b) << 2);
}

/* 1 / sqrt(x), for a positive x, to about 26 bits. */
typedef struct {
    precise fraction; /* from 1/2 to 1 */
    int power;
    precise most; /* 1.4 sqrt(x) */
} ck_inverse_root;
ck_inverse_root ck_precise_inverse_root(precise x);
CK_INLINE scale ck_root_to_scale(ck_inverse_root r) {
    const int32_t mantissa = (r.fraction + 0x2000) >> 14;
    return r.power * 65536 + (mantissa >> 16 ? 0x18000 : mantissa | 0x8000);
}

/* The product, held within 1.4 so that its square fits. */
CK_INLINE precise ck_by_root(precise x, ck_inverse_root r) {
    const precise held = x > r.most ? r.most : x < -r.most ? -r.most : x;
    return ck_high_product((held >> 1) * (1 << r.power), r.fraction) * 8;
}

/* An entry of the joints' factor is stored in Q14, in both builds. */
CK_INLINE int16_t ck_precise_to_entry(precise x) { return (int16_t)((x + 0x8000) >> 16); }

/* A product with one has ck_for_entries applied once, before or after. */
CK_INLINE fine ck_for_entries(fine x) { return x; }
CK_INLINE fine ck_by_entry(fine x, int16_t entry) { return ck_products(x, entry, 0, 0, 14); }

#endif
