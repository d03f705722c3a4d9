/* The number layer: the one place where float and fixed point differ. In the float build every type
 * below is a float. In the fixed build each has the format that suits its quantity:
 *
 *   real   Q16.16  lengths in the game's units, and all that the API takes and gives
 *   fine   Q8.24   speeds in metres per tick (1/64 s), and impulses as changes of speed
 *   unit   Q1.15   parts of a unit vector, and shares from 0 to 1
 *   coef   Q4.12   the factors of a contact row; lever arms are in radii of gyration
 *   cosine Q2.14   parts of the direction of a joint's row
 *   precise  Q2.30   the joints' matrix while it is factored
 *   scale  a 16-bit mantissa and an exponent, never negative: masses, and factors between the others
 *   wide   a scale with a sign: true impulses, energies, and lever arms of any length
 *
 * Values of one type are added, subtracted and compared with C's operators, and multiplied only through the
 * functions here. But a scale is compared only with 0, and a scale or a wide is added by a function. */
#ifndef CLACK_NUMBER_H
#define CLACK_NUMBER_H

#include "clack_target.h"

#include <clack/clack.h>

typedef clack_real real;
typedef clack_vec2 vec2;
typedef clack_fine_ fine;
typedef clack_unit_ unit;
typedef clack_coef_ coef, cosine;
typedef clack_precise_ precise;
typedef clack_wide_ wide;
typedef clack_scale_ scale;
typedef clack_short_coef_ short_coef, short_cosine;
typedef clack_share_ short_share;
typedef clack_dir_ ck_dir;
typedef uint32_t CK_MAY_ALIAS ck_word;

#define REAL(x) CLACK_REAL(x)
#define CK_TICKS_PER_SECOND_LOG2 6
#define CK_COEF_MAX COEF(7.99)
#define CK_MAX_IMPULSE FINE(31)

#ifdef CLACK_FIXED
#include "clack_fixed.h"
#else
#include "clack_float.h"
#endif

/* These serve every type but scale. */
CK_INLINE real ck_min(real a, real b) { return a < b ? a : b; }
CK_INLINE real ck_max(real a, real b) { return a > b ? a : b; }
CK_INLINE real ck_clamp(real x, real low, real high) { return x < low ? low : x > high ? high : x; }

/* x, but within +-limit. */
CK_INLINE real ck_hold(real x, real limit) {
    return ck_magnitude(x) <= ck_magnitude(limit) ? x : x > 0 ? limit : -limit;
}

/* False for NaN. */
CK_INLINE bool ck_within(real x, real limit) { return x >= -limit && x <= limit; }

/* An angle is kept as a uint32_t fraction of a turn, which wraps for free. */
uint32_t ck_turn(real radians);
ck_dir ck_rotation(uint32_t turn);

/* Writes v's direction, or (1, 0) for the zero vector, and returns its length. */
real ck_direction(vec2 v, ck_dir *direction);

scale ck_scale_sqrt(scale s);

CK_INLINE wide ck_wide_sub(wide a, wide b) { return ck_wide_add(a, -b); }
CK_INLINE wide ck_wide_by(wide w, scale s) { return ck_wide_mul(w, ck_wide_of_scale(s)); }
CK_INLINE wide ck_wide_dot(wide a, wide b, wide c, wide d) {
    return ck_wide_add(ck_wide_mul(a, b), ck_wide_mul(c, d));
}

CK_INLINE int ck_greater_log2(wide a, wide b) { return ck_wide_log2(ck_larger(a, b)); }

/* An effort with no limit. It can still be multiplied. */
CK_INLINE wide ck_unlimited(void) { return ck_wide_shift(WIDE(1), 100); }

CK_INLINE fine ck_wide_to_impulse(wide w) { return ck_hold(ck_times_wide(FINE(1), w), CK_MAX_IMPULSE); }
CK_INLINE wide ck_wide_length(wide x, wide y) {
    return ck_wide_of_scale(ck_scale_sqrt(ck_wide_size(ck_wide_dot(x, x, y, y))));
}

#endif
