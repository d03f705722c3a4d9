/* The arithmetic on vectors that is not inline. */
#include "clack_vector.h"

static real sum(real a, real b) {
    return ck_hold(ck_normal(ck_saturating_add(ck_normal(a), ck_normal(b))), CLACK_REAL_MAX);
}

/* In fixed point, the one value with no negative stands for the least that has one. */
static real difference(real a, real b) { return sum(a, -ck_hold(b, CLACK_REAL_MAX)); }

vec2 clack_vec_from_ints(int32_t x, int32_t y) { return (vec2){clack_from_int(x), clack_from_int(y)}; }
vec2 clack_plus(vec2 a, vec2 b) { return (vec2){sum(a.x, b.x), sum(a.y, b.y)}; }
vec2 clack_minus(vec2 a, vec2 b) { return (vec2){difference(a.x, b.x), difference(a.y, b.y)}; }
vec2 clack_scale(vec2 v, real factor) { return (vec2){clack_mul(v.x, factor), clack_mul(v.y, factor)}; }
real clack_dot(vec2 a, vec2 b) { return sum(clack_mul(a.x, b.x), clack_mul(a.y, b.y)); }
real clack_cross(vec2 a, vec2 b) { return difference(clack_mul(a.x, b.y), clack_mul(a.y, b.x)); }

vec2 clack_rotate(vec2 v, real angle) {
    const vec2 swapped = {clack_sin(angle), clack_cos(angle)};
    return (vec2){clack_cross(v, swapped), clack_dot(v, swapped)};
}

#define NEARLY_MAX (CLACK_REAL_MAX - CLACK_REAL_MAX / 4096)

static bool can_rotate(ck_dir by, vec2 v) {
    const vec2 half = {ck_half(v.x), ck_half(v.y)};
    return ck_vec_within(v, NEARLY_MAX) && ck_vec_within(ck_rotate(by, half), NEARLY_MAX / 2);
}

bool ck_fits_from_frame(const ck_frame *frame, vec2 local) {
    return can_rotate(frame->rotation, local) && ck_vec_within(ck_from_frame(frame, local), NEARLY_MAX);
}

bool ck_fits_into_frame(const ck_frame *frame, vec2 point) {
    return can_rotate((ck_dir){frame->rotation.x, -frame->rotation.y}, ck_far_minus(point, frame->position));
}
