/* Float arithmetic that gives the same bits everywhere, with no libm. */
#include "clack_number.h"

#ifndef CLACK_FIXED

float ck_portable_sqrt(float x) {
    ck_float_bits f = {x};
    if (!(x > 0) || !ck_is_finite(x)) return x;
    int32_t power = (int32_t)(f.bits >> 23) - 127;
    uint32_t rest = f.bits & 0x7FFFFFU;
    if (power > -127)
        rest |= 0x800000U;
    else
        for (power++; !(rest & 0x800000U); power--) rest <<= 1;
    rest <<= 1 + (power & 1);
    uint32_t result = 0; /* one bit longer than the mantissa: a root is never a tie, so that bit rounds it */
    for (uint32_t bit = 1U << 24; bit; bit >>= 1, rest <<= 1)
        if (rest >= 2 * result + bit) {
            rest -= 2 * result + bit;
            result += bit;
        }
    f.bits = ((result + 1) >> 1) + ((uint32_t)((power >> 1) + 126) << 23);
    return f.number;
}

scale ck_scale_sqrt(scale s) { return ck_sqrt(s); }

uint32_t ck_turn(real radians) { return ck_within(radians, 1e9F) ? ck_fine_to_turn(radians, 1) : 0; }

/* Polynomials within an eighth of a turn of the nearest axis. */
CLACK_HOT ck_dir ck_rotation(uint32_t turn) {
    const float x = (float)(int32_t)(turn << 2) * 3.65729520e-10F, z = x * x;
    const float s = x + x * z * (-0.16666651F + z * (0.00833198F + z * -0.00019496F));
    const float c = 1 + z * (-0.49999895F + z * (0.04165629F + z * -0.00135978F));
    const uint32_t quarter = (turn + 0x20000000U) >> 30;
    const ck_dir near = {quarter & 1 ? -s : c, quarter & 1 ? c : s};
    return quarter & 2 ? (ck_dir){-near.x, -near.y} : near;
}

CLACK_HOT real ck_direction(vec2 v, ck_dir *direction) {
    const float length = ck_sqrt(v.x * v.x + v.y * v.y);
    *direction = length > 1e-15F ? (ck_dir){v.x / length, v.y / length} : (ck_dir){1, 0};
    return length;
}

static float saturated(float x) {
    if (ck_is_finite(x)) return ck_normal(x);
    return x > 0 ? CLACK_REAL_MAX : x < 0 ? -CLACK_REAL_MAX : 0;
}

real clack_from_int(int32_t value) { return (float)value; }

int32_t clack_to_int(real value) {
    if (!(ck_abs(value) < 2147483648.0F)) return value > 0 ? INT32_MAX : value < 0 ? -INT32_MAX : 0;
    const int32_t whole = (int32_t)value;
    return whole + (int32_t)((value - (float)whole) * 2);
}

real clack_mul(real a, real b) { return saturated(ck_normal(a) * ck_normal(b)); }

real clack_div(real a, real b) {
    a = ck_normal(a), b = ck_normal(b);
    if (b == 0) return a > 0 ? CLACK_REAL_MAX : a < 0 ? -CLACK_REAL_MAX : 0;
    return saturated(a / b);
}

real clack_ratio(int32_t numerator, int32_t denominator) {
    return clack_div((float)numerator, (float)denominator);
}
real clack_sqrt(real value) { return ck_normal(value) > 0 ? saturated(ck_sqrt(value)) : 0; }

/* A power of two that brings the vector's square into range. */
static float rescaling(vec2 v) {
    const float size = ck_max(ck_abs(v.x), ck_abs(v.y));
    return ck_power_of_two(size > 1e15F ? -70 : size < 1e-12F ? 100 : 0);
}

real clack_length(vec2 v) {
    const float factor = rescaling(v);
    ck_dir unused;
    return saturated(ck_direction((vec2){ck_normal(v.x) * factor, ck_normal(v.y) * factor}, &unused) /
                     factor);
}

vec2 clack_normalize(vec2 v) {
    const float factor = rescaling(v);
    ck_dir direction;
    const float length = ck_direction((vec2){ck_normal(v.x) * factor, ck_normal(v.y) * factor}, &direction);
    return length > 0 && ck_is_finite(length) ? (vec2){ck_normal(direction.x), ck_normal(direction.y)}
                                              : (vec2){0, 0};
}

real clack_cos(real angle) { return ck_rotation(ck_turn(angle)).x; }
real clack_sin(real angle) { return ck_rotation(ck_turn(angle)).y; }

real clack_atan2(real y, real x) {
    /* Abramowitz and Stegun 4.4.47. */
    x = ck_normal(x), y = ck_normal(y);
    const float across = ck_abs(x), high = ck_abs(y);
    const float t = high > across ? clack_div(across, high) : clack_div(high, across), z = t * t;
    float angle =
        t * (0.9998660F + z * (-0.3302995F + z * (0.1801410F + z * (-0.0851330F + z * 0.0208351F))));
    if (high > across) angle = CLACK_PI / 2 - angle;
    if (x < 0) angle = CLACK_PI - angle;
    return y < 0 ? -angle : angle;
}

#endif
