/* The float half of the number layer. clack_fixed.h says what each function is for. */
#ifndef CLACK_FLOAT_H
#define CLACK_FLOAT_H

#define FINE(x) ((float)(x))
#define UNIT(x) ((float)(x))
#define COEF(x) ((float)(x))
#define COSINE(x) ((float)(x))
#define PRECISE(x) ((float)(x))
#define WIDE(x) ((float)(x))
#define SCALE(x) ((float)(x))

#define CK_LARGE 1e12F
#define CK_SMALL 1e-6F

typedef union {
    float number;
    uint32_t bits;
} ck_float_bits;

CK_INLINE float ck_abs(float x) {
#if defined(__GNUC__)
    return __builtin_fabsf(x);
#else
    ck_float_bits f = {x};
    f.bits &= 0x7FFFFFFFU;
    return f.number;
#endif
}

/* The correctly rounded root, in integers: what the instructions below give. */
float ck_portable_sqrt(float x);

/* The builtin would refer to libm for errno's sake. */
CK_INLINE float ck_sqrt(float x) {
#if defined(__GNUC__) && defined(__aarch64__)
    __asm__("fsqrt %s0, %s0" : "+w"(x));
#elif defined(__GNUC__) && defined(__ARM_FP) && (__ARM_FP & 4)
    __asm__("vsqrt.f32 %0, %0" : "+t"(x));
#elif defined(__GNUC__) && defined(__riscv_fsqrt)
    __asm__("fsqrt.s %0, %0" : "+f"(x));
#elif defined(__GNUC__) && defined(__mips_hard_float) && __mips >= 2
    __asm__("sqrt.s %0, %0" : "+f"(x));
#elif defined(__GNUC__) && defined(__SSE_MATH__)
    __asm__("sqrtss %0, %0" : "+x"(x));
#elif defined(__wasm__)
    x = __builtin_sqrtf(x);
#else
    x = ck_portable_sqrt(x);
#endif
    return x;
}

CK_INLINE bool ck_is_finite(float x) { return ck_abs(x) <= CLACK_REAL_MAX; }
CK_INLINE float ck_add(float a, float b) { return a + b; }
CK_INLINE float ck_sub(float a, float b) { return a - b; }
CK_INLINE float ck_saturating_add(float a, float b) { return a + b; }
CK_INLINE float ck_error_of_sum(float a, float b) { return a + b - a - b; }

/* Held to 2^32, so that passes which diverge, as a forged save's may, stay finite. */
CK_INLINE float ck_pushing(float x) {
    const ck_float_bits f = {x}, most = {4294967296.0F};
    return f.bits <= most.bits ? x : f.bits >> 31 ? 0 : most.number;
}
CK_INLINE float ck_capped(float x) { return ck_pushing(x); }

CK_INLINE bool ck_is_set(const float *x) { return *(const ck_word *)x << 1; }
CK_INLINE bool ck_are_negative(const float *x, const float *y) {
    return (*(const ck_word *)x & *(const ck_word *)y) >> 31;
}

CK_INLINE bool ck_is_below_minus(const float *x, float positive) {
    return *(const ck_word *)x > ((ck_float_bits){positive}.bits | 0x80000000U);
}

CK_INLINE float ck_stored_positive(const float *x) {
    ck_float_bits f = {*x};
    f.bits &= ~(uint32_t)((int32_t)f.bits >> 31);
    return f.number;
}

CK_INLINE float ck_flush(float x) { return x + 0x1p-30F - 0x1p-30F; }

CK_INLINE float ck_half(float x) { return x * 0.5F; }
CK_INLINE float ck_multiple(float x, int32_t n) { return x * (float)n; }

/* Compared as bits, which takes fewer instructions than a trip through the FPU's flags. */
CK_INLINE uint32_t ck_magnitude(float x) {
    const ck_float_bits f = {x};
    return f.bits << 1;
}

CK_INLINE float ck_normal(float x) { return ck_magnitude(x) < ck_magnitude(0x1p-125F) ? 0 : x; }

CK_INLINE bool ck_any(float x, float y) { return ((ck_float_bits){x}.bits | (ck_float_bits){y}.bits) << 1; }

CK_INLINE uint32_t ck_size_bits(float x, float two) {
    (void)two;
    return (ck_float_bits){x}.bits;
}
CK_INLINE bool ck_reaches_two(uint32_t bits, float two) { return bits & (ck_float_bits){two}.bits; }

CK_INLINE float ck_by_unit(float x, float u) { return x * u; }
CK_INLINE float ck_by_coef(float x, float c) { return x * c; }
CK_INLINE float ck_dot_units(float x, float u, float y, float v) { return x * u + y * v; }
CK_INLINE float ck_dot_coefs(float x, float c, float y, float d) { return x * c + y * d; }
CK_INLINE float ck_dot_cosines(float x, float c, float y, float d) { return x * c + y * d; }
CK_INLINE float ck_small_by_coef(float x, float c) { return x * c; }
CK_INLINE float ck_small_by_unit(float x, float u) { return x * u; }
CK_INLINE float ck_friction_limit(float load, float friction) { return load * friction; }
CK_INLINE float ck_coef_inverse(float k) { return 1 / k; }
CK_INLINE float ck_unit_to_coef(float u) { return u; }
CK_INLINE float ck_unit_to_cosine(float u) { return u; }
CK_INLINE float ck_unit_to_real(float u) { return u; }
CK_INLINE float ck_real_to_unit(float x) { return x; }
CK_INLINE float ck_unpack_coef(int32_t packed) { return (float)packed * (1.0F / 4096); }

CK_INLINE float ck_power_of_two(int power) {
    ck_float_bits f;
    f.bits = (uint32_t)(127 + power) << 23;
    return f.number;
}

CK_INLINE int32_t ck_pack(float x, int bits) {
    return (int32_t)(x * ck_power_of_two(bits) + (x < 0 ? -0.5F : 0.5F));
}
CK_INLINE float ck_unpack(int32_t packed, int bits) { return (float)packed * ck_power_of_two(-bits); }
CK_INLINE float ck_unpack_fine(int32_t packed, int bits) { return ck_unpack(packed, bits); }
CK_INLINE int32_t ck_to_grid(float x) { return (int32_t)(x * 256); }

CK_INLINE bool ck_are_remote(float a, float b) {
    (void)a;
    (void)b;
    return false;
}

CK_INLINE float ck_scale(float x) { return ck_abs(x); }
CK_INLINE float ck_scale_of_int(uint32_t n) { return (float)n; }
CK_INLINE float ck_scale_of_fine(float x) { return ck_abs(x); }
CK_INLINE float ck_scale_of_unit(float x) { return ck_abs(x); }
CK_INLINE float ck_scale_shift(float s, int power) { return s * ck_power_of_two(power); }
CK_INLINE float ck_scale_mul(float a, float b) { return a * b; }
CK_INLINE float ck_scale_div(float a, float b) { return b > 0 ? a / b : 0; }
CK_INLINE float ck_scale_add(float a, float b) { return a + b; }
CK_INLINE bool ck_scale_less(float a, float b) { return a < b; }
CK_INLINE int32_t ck_scale_log2(float s) { return (int32_t)(ck_magnitude(s) >> 16); }

CK_INLINE float ck_times(float x, float s) { return x * s; }
CK_INLINE float ck_real_to_fine(float x, float s) { return x * s; }
CK_INLINE float ck_fine_to_real(float x, float s) { return x * s; }
CK_INLINE float ck_real_to_coef(float x, float s) { return x * s; }
CK_INLINE uint32_t ck_count_of(float x, float s) { return (uint32_t)(int32_t)(x * s); }
CK_INLINE float ck_damp(float x, float loss, uint8_t dither) {
    (void)dither;
    return ck_abs(x) < 1e-9F && loss > 0 ? 0 : x - x * loss;
}

CK_INLINE uint32_t ck_fine_to_turn(float x, float s) {
    float turns = x * s * 0.159154943F;
    turns -= (float)(int32_t)turns;
    return (uint32_t)(int32_t)(turns * 2147483648.0F) << 1;
}

CK_INLINE float ck_radians(uint32_t turn) { return (float)(int32_t)turn * 1.46291808e-9F; }

CK_INLINE float ck_speed_in(float speed, float units_per_meter) {
    return speed / units_per_meter * (1.0F / 64);
}
CK_INLINE float ck_speed_out(float speed, float units_per_meter) { return speed * 64 * units_per_meter; }

CK_INLINE int32_t ck_quotient(int32_t n, int32_t divisor) { return n / divisor; }
CK_INLINE int32_t ck_lengths_in(float length, float size) { return (int32_t)(length / size); }
CK_INLINE float ck_fraction(float part, float whole) { return part < whole ? part / whole : 1; }
CK_INLINE float ck_part(float x, float fraction) { return x * fraction; }

CK_INLINE float ck_wide_of_scale(float s) { return s; }
CK_INLINE float ck_wide_size(float w) { return ck_abs(w); }
CK_INLINE float ck_wide(float x) { return x; }
CK_INLINE float ck_wide_of_real(float x) { return x; }
CK_INLINE float ck_wide_of_cosine(float x) { return x; }
CK_INLINE float ck_wide_of_coef(float x) { return x; }
CK_INLINE float ck_wide_of_products(const clack_twist_ *p, const clack_twist_ *q) {
    return p->x * q->x + p->y * q->y + p->u * q->u;
}
CK_INLINE float ck_wide_add(float a, float b) { return a + b; }
CK_INLINE float ck_wide_mul(float a, float b) { return a * b; }
CK_INLINE float ck_wide_div(float a, float b) { return b != 0 ? a / b : 0; }
CK_INLINE float ck_wide_shift(float w, int power) { return w * ck_power_of_two(power); }
CK_INLINE int ck_wide_log2(float w) {
    const int power = (int)(ck_magnitude(w) >> 24) - 126;
    return power < -120 ? -120 : power;
}
CK_INLINE float ck_times_wide(float x, float w) { return x * w; }
CK_INLINE int16_t ck_wide_to_short(float w, int power) { return (int16_t)(w * ck_power_of_two(power + 15)); }
CK_INLINE int16_t ck_short_by_cosine(int32_t x, float c) { return (int16_t)((float)x * c); }
CK_INLINE float ck_larger(float a, float b) { return ck_abs(ck_magnitude(a) > ck_magnitude(b) ? a : b); }
CK_INLINE float ck_wide_of_dot(float x, float s, float y, float t) { return x * s + y * t; }
CK_INLINE float ck_wrapped_product(float a, float b) { return a * b; }
CK_INLINE float ck_wrapped_dot(float a, float c, float b, float d) { return a * c + b * d; }

CK_INLINE uint32_t ck_span_wide(uint32_t span, float w) { return (void)w, span; }
CK_INLINE uint32_t ck_span_fine(uint32_t span, float x) { return (void)x, span; }
CK_INLINE int ck_power_of_wides(uint32_t span, int headroom) { return (void)span, (void)headroom, 0; }
CK_INLINE int ck_power_of_fines(uint32_t span, int headroom) { return (void)span, (void)headroom, 0; }
CK_INLINE float ck_wide_to_block(float w, int power) { return (void)power, w; }
CK_INLINE float ck_fine_to_block(float x, int power) { return (void)power, x; }
CK_INLINE float ck_block_to_wide(float x, int power) { return (void)power, x; }

CK_INLINE float ck_precise_of_wide(float w) { return w; }

typedef float ck_inverse_root;
CK_INLINE float ck_precise_of_q30(int32_t x) { return (float)x * (1.0F / 1073741824); }
CK_INLINE float ck_precise_mul(float a, float b) { return a * b; }
CK_INLINE float ck_precise_inverse_root(float x) { return 1 / ck_sqrt(x); }
CK_INLINE float ck_root_to_scale(float r) { return r; }
CK_INLINE float ck_by_root(float x, float r) {
    const float product = x * r;
    return ck_magnitude(product) <= ck_magnitude(1.4F) ? product : product > 0 ? 1.4F : -1.4F;
}
CK_INLINE int16_t ck_precise_to_entry(float x) { return (int16_t)((int32_t)(x * 16384 + 32768.5F) - 32768); }
CK_INLINE float ck_for_entries(float x) { return x * (1.0F / 16384); }
CK_INLINE float ck_by_entry(float x, int16_t entry) { return x * (float)entry; }

#endif
