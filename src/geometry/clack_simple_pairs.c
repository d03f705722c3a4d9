/* Circles and boxes against each other, with no hulls. */
#include "clack_points.h"

CK_INLINE vec2 circle_center(const ck_form *circle, const ck_frame *frame, vec2 origin) {
    return ck_is_zero(circle->capsule.a) ? origin
                                         : ck_plus(origin, ck_rotate(frame->rotation, circle->capsule.a));
}

CK_NOINLINE static void place_apart(const ck_form *box, ck_frame *frame) {
    frame->position = ck_plus(frame->position, ck_rotate(frame->rotation, box->box.center));
    if (box->box.turn) frame->rotation = ck_rotate_dir(frame->rotation, ck_rotation(box->box.turn));
}

/* The frame of the box itself, given where its body's origin is. */
CK_INLINE ck_frame box_frame(const ck_form *box, const ck_frame *frame, vec2 origin) {
    if (ck_is_plain_box(box)) return (ck_frame){origin, frame->rotation};
    ck_frame placed = {origin, frame->rotation};
    place_apart(box, &placed);
    return placed;
}

void ck_collide_circles(const ck_form *a, const ck_frame *frame_a, const ck_form *b, const ck_frame *frame_b,
                        real margin, ck_manifold *out) {
    const vec2 origin = out->origin_a = ck_minus(frame_a->position, frame_b->position);
    ck_collide_discs(circle_center(a, frame_a, origin), a->capsule.radius,
                     circle_center(b, frame_b, (vec2){0, 0}), b->capsule.radius, margin, out);
}

CK_INLINE void collide_box_and_disc(ck_frame box, vec2 half, vec2 center, real radius, real margin,
                                    ck_manifold *out) {
    const vec2 at = ck_unrotate(box.rotation, ck_minus(center, box.position));
    const vec2 outside = {ck_abs(at.x) - half.x, ck_abs(at.y) - half.y};
    ck_dir normal = outside.x > outside.y ? (ck_dir){UNIT(1), 0} : (ck_dir){0, UNIT(1)};
    real distance = ck_max(outside.x, outside.y);
    if (outside.x > 0 && outside.y > 0) {
        distance = ck_direction(outside, &out->normal);
        normal = out->normal;
    }
    normal = (ck_dir){at.x < 0 ? -normal.x : normal.x, at.y < 0 ? -normal.y : normal.y};
    out->normal = ck_rotate_dir(box.rotation, normal);
    ck_touch_disc(center, radius, distance - radius, margin, out);
}

void ck_collide_box_and_circle(const ck_form *a, const ck_frame *frame_a, const ck_form *b,
                               const ck_frame *frame_b, real margin, ck_manifold *out) {
    const vec2 origin = out->origin_a = ck_minus(frame_a->position, frame_b->position);
    collide_box_and_disc(box_frame(a, frame_a, origin), a->box.half, circle_center(b, frame_b, (vec2){0, 0}),
                         b->capsule.radius, margin, out);
}

void ck_collide_circle_and_box(const ck_form *a, const ck_frame *frame_a, const ck_form *b,
                               const ck_frame *frame_b, real margin, ck_manifold *out) {
    const vec2 origin = out->origin_a = ck_minus(frame_a->position, frame_b->position);
    collide_box_and_disc(box_frame(b, frame_b, (vec2){0, 0}), b->box.half, circle_center(a, frame_a, origin),
                         a->capsule.radius, margin, out);
    ck_flip_manifold(out);
}

/* The face is on the y axis or the x axis of `box`. `at` and `turn` are the other's centre and rotation in
 * that frame. */
CK_INLINE void clip_boxes(ck_frame box, vec2 half, vec2 other_half, vec2 at, ck_dir turn, bool on_y,
                          real margin, ck_manifold *out) {
    ck_dir normal = box.rotation;
    if (on_y) {
        normal = ck_tangent(normal);
        at = (vec2){at.y, -at.x};
        turn = (ck_dir){turn.y, -turn.x};
        half = (vec2){half.y, half.x};
    }
    if (at.x < 0) {
        normal = ck_opposite(normal);
        at = ck_negative(at);
    }
    if (ck_abs(turn.y) > ck_abs(turn.x)) {
        turn = ck_tangent(turn);
        other_half = (vec2){other_half.y, other_half.x};
    }
    if (turn.x < 0) turn = ck_opposite(turn);
    out->normal = normal;
    const vec2 center = ck_unrotate(normal, box.position);
    const vec2 middle = ck_minus(ck_plus(center, at), ck_stretch(turn, other_half.x));
    const vec2 edge = ck_stretch(ck_tangent(turn), other_half.y);
    ck_clip(ck_minus(middle, edge), ck_plus(middle, edge), center.x + half.x, center.y - half.y,
            center.y + half.y, margin, out);
}

CK_INLINE vec2 separations(vec2 at, vec2 half, vec2 other, unit c, unit s) {
    return (vec2){ck_abs(at.x) - half.x - ck_dot_units(other.x, c, other.y, s),
                  ck_abs(at.y) - half.y - ck_dot_units(other.x, s, other.y, c)};
}

void ck_collide_boxes(const ck_form *form_a, const ck_frame *frame_a, const ck_form *form_b,
                      const ck_frame *frame_b, real margin, ck_manifold *out) {
    const vec2 origin = out->origin_a = ck_minus(frame_a->position, frame_b->position);
    const ck_frame a = box_frame(form_a, frame_a, origin), b = box_frame(form_b, frame_b, (vec2){0, 0});
    const vec2 half_a = form_a->box.half, half_b = form_b->box.half;
    const ck_dir turn = ck_unrotate_dir(a.rotation, b.rotation);
    const unit c = ck_abs(turn.x), s = ck_abs(turn.y);
    const vec2 apart = ck_minus(b.position, a.position), b_in_a = ck_unrotate(a.rotation, apart);
    const vec2 from_a = separations(b_in_a, half_a, half_b, c, s);
    const bool on_a_y = from_a.y > from_a.x;
    const real best_a = on_a_y ? from_a.y : from_a.x;
    out->count = 0;
    out->separation = best_a;
    if (best_a > margin) return;
    const vec2 a_in_b = ck_negative(ck_unrotate(b.rotation, apart));
    const vec2 from_b = separations(a_in_b, half_b, half_a, c, s);
    const bool on_b_y = from_b.y > from_b.x;
    const real best_b = on_b_y ? from_b.y : from_b.x;
    if (best_b > best_a + REAL(1e-4)) { /* ties go to a, so that rounding does not switch faces */
        out->separation = best_b;
        if (best_b > margin) return;
        clip_boxes(b, half_b, half_a, a_in_b, (ck_dir){turn.x, -turn.y}, on_b_y, margin, out);
        ck_flip_manifold(out);
    } else {
        clip_boxes(a, half_a, half_b, b_in_a, turn, on_a_y, margin, out);
    }
}
