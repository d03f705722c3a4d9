/* Vectors, directions and frames, the same in both number formats. */
#ifndef CLACK_VECTOR_H
#define CLACK_VECTOR_H

#include "clack_number.h"

typedef clack_frame_ ck_frame;

#define CK_NO_ROTATION ((ck_dir){UNIT(1), 0})

CK_INLINE vec2 ck_plus(vec2 a, vec2 b) { return (vec2){a.x + b.x, a.y + b.y}; }
CK_INLINE vec2 ck_minus(vec2 a, vec2 b) { return (vec2){a.x - b.x, a.y - b.y}; }
CK_INLINE vec2 ck_negative(vec2 v) { return (vec2){-v.x, -v.y}; }
CK_INLINE vec2 ck_midpoint(vec2 a, vec2 b) {
    return (vec2){ck_half(a.x) + ck_half(b.x), ck_half(a.y) + ck_half(b.y)};
}
CK_INLINE bool ck_is_zero(vec2 v) { return !ck_any(v.x, v.y); }
CK_INLINE bool ck_vec_within(vec2 v, real limit) { return ck_within(v.x, limit) && ck_within(v.y, limit); }

/* For points that may be at opposite ends of the world. */
CK_INLINE vec2 ck_far_plus(vec2 a, vec2 b) {
    return (vec2){ck_saturating_add(a.x, b.x), ck_saturating_add(a.y, b.y)};
}
CK_INLINE vec2 ck_far_minus(vec2 a, vec2 b) { return ck_far_plus(a, ck_negative(b)); }

CK_INLINE vec2 ck_vec_times(vec2 v, scale s) { return (vec2){ck_times(v.x, s), ck_times(v.y, s)}; }
CK_INLINE vec2 ck_vec_part(vec2 v, real fraction) {
    return (vec2){ck_part(v.x, fraction), ck_part(v.y, fraction)};
}

/* x * factor, of either sign. */
CK_INLINE real ck_times_real(real x, real factor) { return ck_times(factor < 0 ? -x : x, ck_scale(factor)); }

/* At least the length, and at most an eighth more. */
CK_INLINE real ck_rough_length(vec2 v) {
    const real x = ck_abs(v.x), y = ck_abs(v.y);
    return x > y ? x + ck_half(y) : y + ck_half(x);
}

CK_INLINE real ck_length(vec2 v) {
    ck_dir unused;
    return ck_direction(v, &unused);
}

CK_INLINE ck_dir ck_opposite(ck_dir d) { return (ck_dir){-d.x, -d.y}; }
CK_INLINE ck_dir ck_tangent(ck_dir normal) { return (ck_dir){-normal.y, normal.x}; }
CK_INLINE vec2 ck_dir_to_vec(ck_dir d) { return (vec2){ck_unit_to_real(d.x), ck_unit_to_real(d.y)}; }

/* The part of v along d, and along d's tangent. */
CK_INLINE real ck_along(vec2 v, ck_dir d) { return ck_dot_units(v.x, d.x, v.y, d.y); }
CK_INLINE real ck_across(vec2 v, ck_dir d) { return ck_dot_units(v.y, d.x, v.x, -d.y); }
CK_INLINE vec2 ck_stretch(ck_dir d, real length) {
    return (vec2){ck_by_unit(length, d.x), ck_by_unit(length, d.y)};
}

CK_INLINE vec2 ck_rotate(ck_dir by, vec2 v) {
    return (vec2){ck_dot_units(v.x, by.x, v.y, -by.y), ck_dot_units(v.x, by.y, v.y, by.x)};
}
CK_INLINE vec2 ck_unrotate(ck_dir by, vec2 v) { return (vec2){ck_along(v, by), ck_across(v, by)}; }

CK_INLINE unit ck_cosine(ck_dir a, ck_dir b) {
    return ck_small_by_unit(a.x, b.x) + ck_small_by_unit(a.y, b.y);
}
CK_INLINE ck_dir ck_unrotate_dir(ck_dir by, ck_dir d) {
    return (ck_dir){ck_cosine(d, by), ck_cosine(d, ck_tangent(by))};
}
CK_INLINE ck_dir ck_rotate_dir(ck_dir by, ck_dir d) { return ck_unrotate_dir((ck_dir){by.x, -by.y}, d); }
CK_INLINE bool ck_is_unrotated(ck_dir d) { return d.y == 0 && d.x > 0; }

/* Between a frame's own space and the space that it is in. */
CK_INLINE vec2 ck_from_frame(const ck_frame *frame, vec2 local) {
    return ck_far_plus(frame->position, ck_rotate(frame->rotation, local));
}
CK_INLINE vec2 ck_into_frame(const ck_frame *frame, vec2 point) {
    return ck_unrotate(frame->rotation, ck_far_minus(point, frame->position));
}

/* Whether those two are right. Across the world, fixed point saturates a sum and wraps a rotation. */
bool ck_fits_from_frame(const ck_frame *frame, vec2 local);
bool ck_fits_into_frame(const ck_frame *frame, vec2 point);

#endif
