/* The vector layer: four lanes at once with SSE2, NEON on aarch64, wasm SIMD or Helium, and the same
 * results one lane at a time without. CLACK_NO_SIMD turns it off. */
#ifndef CLACK_LANES_H
#define CLACK_LANES_H

#include "clack_number.h"

#if defined(__GNUC__) && !defined(CLACK_NO_SIMD) &&                                                          \
    (defined(__SSE2__) || (defined(__aarch64__) && defined(__ARM_NEON)) || defined(__wasm_simd128__) ||      \
     defined(__ARM_FEATURE_MVE))
#define CK_HAS_LANES 1
typedef int32_t ck_lanes __attribute__((vector_size(16), aligned(4), may_alias));

CK_INLINE bool ck_any_greater(ck_lanes a, ck_lanes b) {
#if defined(__SSE2__)
    typedef float floats __attribute__((vector_size(16)));
    return __builtin_ia32_movmskps((floats)(a > b));
#elif defined(__aarch64__)
    uint64_t any;
    ck_lanes folded;
    __asm__("umaxp %1.4s, %2.4s, %2.4s\n\tfmov %0, %d1" : "=r"(any), "=w"(folded) : "w"((ck_lanes)(a > b)));
    return any;
#elif defined(__wasm_simd128__)
    typedef signed char bytes __attribute__((vector_size(16)));
    return __builtin_wasm_any_true_v128((bytes)(a > b));
#else
    uint32_t any;
    __asm__("vcmp.s32 gt, %q1, %q2\n\tvmrs %0, p0" : "=r"(any) : "w"(a), "w"(b) : "p0");
    return any;
#endif
}

/* A box made ready to be tested against many. Complementing the maxima turns all four tests one way. */
typedef ck_lanes ck_box_test;

CK_INLINE ck_box_test ck_make_box_test(const clack_bounds_ *box) {
    return (ck_lanes){box->max_x, box->max_y, ~box->min_x, ~box->min_y};
}

CK_INLINE bool ck_box_meets(ck_box_test test, const clack_bounds_ *box) {
    return !ck_any_greater(*(const ck_lanes *)box ^ (ck_lanes){0, 0, -1, -1}, test);
}

#else
#define CK_HAS_LANES 0
typedef clack_bounds_ ck_box_test;

CK_INLINE ck_box_test ck_make_box_test(const clack_bounds_ *box) { return *box; }

CK_INLINE bool ck_box_meets(ck_box_test test, const clack_bounds_ *box) {
    return box->min_x <= test.max_x && test.min_x <= box->max_x && box->min_y <= test.max_y &&
           test.min_y <= box->max_y;
}
#endif

#endif
