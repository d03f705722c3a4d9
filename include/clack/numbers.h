/* Numbers and vectors, and arithmetic that gives the same bits on every target. */
#ifndef CLACK_NUMBERS_H
#define CLACK_NUMBERS_H

#include "private/linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__SIZEOF_INT__) && __SIZEOF_INT__ < 4
#error "clack needs a core whose int has 32 bits: its arithmetic overflows in 16, as on AVR and MSP430"
#endif
typedef char clack_needs_an_int_of_32_bits_[sizeof(int) >= 4 ? 1 : -1]; /* for other compilers */

CLACK_BEGIN_C_

/* Add, subtract and compare reals, and multiply or divide them by integers, with C's operators.
 * CLACK_REAL is for constants: in the fixed build, a variable argument brings in floating point. There the
 * range is +-32,767, and a bare 2 passed as a real means 2/65,536. As a force or torque limit, CLACK_REAL_MAX
 * means unlimited. */
#ifdef CLACK_FIXED
typedef int32_t clack_real; /* Q16.16 */
#define CLACK_REAL(x) CLACK_ROUND_HALVES_((int64_t)((x)*131072.0L))
#define CLACK_ROUND_HALVES_(halves) ((int32_t)(((halves) + (halves) % 2) / 2))
#define CLACK_REAL_MAX INT32_MAX
#else
typedef float clack_real;
#define CLACK_REAL(x) ((clack_real)(x))
#define CLACK_REAL_MAX 3.402823466e+38F
#endif

#define CLACK_PI CLACK_REAL(3.14159265358979323846L)

typedef struct clack_vec2 {
    clack_real x, y;
} clack_vec2;

/* Constant vectors: CLACK_VEC_INIT is an initialiser, CLACK_VEC an expression.
 * CLACK_VEC_OF is an expression made of two values that are reals already. */
/* clang-format off */
#define CLACK_VEC_INIT(x, y) {CLACK_REAL(x), CLACK_REAL(y)}
#ifdef __cplusplus
#define CLACK_VEC_OF(x, y) (clack_vec2{(x), (y)})
#else
#define CLACK_VEC_OF(x, y) ((clack_vec2){(x), (y)})
#endif
/* clang-format on */
#define CLACK_VEC(x, y) CLACK_VEC_OF(CLACK_REAL(x), CLACK_REAL(y))

/* An axis-aligned box, with min <= max on both axes. */
typedef struct clack_aabb {
    clack_vec2 min, max;
} clack_aabb;

/* Results are rounded to nearest, alike for both signs, and saturate at +-CLACK_REAL_MAX. In float, an
 * argument or result under 2^-125 counts as 0, since some cores flush such numbers. */
clack_real clack_from_int(int32_t value);
int32_t clack_to_int(clack_real value);
clack_real clack_mul(clack_real a, clack_real b);

/* A zero divisor gives +-CLACK_REAL_MAX, or 0 for 0 / 0. */
clack_real clack_div(clack_real a, clack_real b);
clack_real clack_ratio(int32_t numerator, int32_t denominator);

/* The root of a negative number is 0. */
clack_real clack_sqrt(clack_real value);

/* Vectors. Each product and sum is rounded and saturates on its own. clack_cross is a.x * b.y - a.y * b.x. */
clack_vec2 clack_vec_from_ints(int32_t x, int32_t y);
clack_vec2 clack_plus(clack_vec2 a, clack_vec2 b);
clack_vec2 clack_minus(clack_vec2 a, clack_vec2 b);
clack_vec2 clack_scale(clack_vec2 v, clack_real factor);
clack_vec2 clack_rotate(clack_vec2 v, clack_real angle);
clack_real clack_dot(clack_vec2 a, clack_vec2 b);
clack_real clack_cross(clack_vec2 a, clack_vec2 b);

/* These work for any vector, even where its square would overflow. The zero vector normalises to zero. */
clack_real clack_length(clack_vec2 v);
clack_vec2 clack_normalize(clack_vec2 v);

/* Within 0.00005 of the true value, for angles within +-100. clack_atan2(0, 0) is 0. */
clack_real clack_sin(clack_real angle);
clack_real clack_cos(clack_real angle);
clack_real clack_atan2(clack_real y, clack_real x);

CLACK_END_C_
#endif
