#include "clack_advance.h"

void ck_frame_on_path(const ck_path *path, real fraction, ck_frame *frame) {
    *frame = path->start;
    if (fraction <= 0) return;
    frame->position = ck_far_plus(frame->position, ck_vec_part(path->travel, fraction));
    if (path->angle == 0) return;
    frame->rotation = ck_rotation(path->turn + ck_turn(ck_part(path->angle, fraction)));
    if (ck_is_zero(path->center)) return;
    const vec2 was = ck_rotate(path->start.rotation, path->center);
    frame->position = ck_far_plus(frame->position, ck_minus(was, ck_rotate(frame->rotation, path->center)));
}

/* Places b at the present fraction, and returns a's rotation. */
CK_NOINLINE static ck_dir place_b(ck_approach *approach) {
    ck_frame a, b;
    ck_frame_on_path(approach->path_a, approach->fraction, &a);
    ck_frame_on_path(approach->path_b, approach->fraction, &b);
    approach->frame_b.position = ck_minus(ck_into_frame(&a, b.position), approach->origin);
    approach->frame_b.rotation = ck_unrotate_dir(a.rotation, b.rotation);
    ck_load_hull(approach->type_b, approach->form_b, &approach->frame_b, &approach->b);
    return a.rotation;
}

int ck_advance(ck_approach *approach, real target, real tolerance, int *looks) {
    const ck_path *a = approach->path_a, *b = approach->path_b;
    const vec2 travel = ck_minus(a->travel, b->travel);
    const real swing =
        ck_saturating_add(ck_times(a->swing, ck_scale(a->angle)), ck_times(b->swing, ck_scale(b->angle)));
    for (;;) {
        const ck_dir rotation = place_b(approach);
        ck_collide_hulls(&approach->a, &approach->b, CLACK_MAX_EXTENT, &approach->manifold);
        const real room = approach->manifold.separation - target;
        if (room <= tolerance) return CK_ARRIVED;
        const ck_dir normal = ck_rotate_dir(rotation, approach->manifold.normal);
        const real closing = ck_saturating_add(ck_along(travel, normal), swing);
        if (closing <= 0 || ck_part(closing, REAL(1) - approach->fraction) <= room) return CK_NEVER;
        if (--*looks < 0) return CK_UNFINISHED;
        /* Aiming at the middle of the tolerance leaves room for rounding on both sides. */
        const real step = ck_fraction(room - ck_half(tolerance), closing);
        if (step <= 0) return CK_ARRIVED;
        approach->fraction = ck_min(approach->fraction + step, REAL(1));
    }
}
