/* What a pair's contact is made from. A pair that is near gets its manifold where it stands. A pair further
 * apart gets one only if it will meet within the step, and then as it is at that time. So nothing hits a
 * corner that it only passes, and a cut shot leaves along the line of centres. */
#include "clack_contacts.h"

void ck_path_of(const clack_world *world, const ck_body *body, ck_twist move, ck_path *path) {
    const ck_motion *m = ck_motion_of(world, body);
    const scale to_length = world->timing.to_length;
    *path = (ck_path){body->frame,
                      body->turn,
                      m->center,
                      {ck_hold(ck_fine_to_real(move.x, to_length), 2 * CLACK_MAX_EXTENT),
                       ck_hold(ck_fine_to_real(move.y, to_length), 2 * CLACK_MAX_EXTENT)},
                      ck_fine_to_real(move.u, ck_scale_mul(to_length, m->inverse_gyration)),
                      ck_times(REAL(1), ck_scale_mul(m->swing, m->gyration))};
}

/* A body that has been struck starts from where it would have had to, to be where it is now. */
CK_NOINLINE static void expected_path(const clack_world *world, const ck_body *body, ck_path *path) {
    const ck_motion *m = ck_motion_of(world, body);
    ck_frame start = body->frame;
    if (m->flags & CK_STRUCK) {
        ck_path_of(world, body, m->move, path);
        ck_frame_on_path(path, REAL(1), &start);
    }
    ck_path_of(world, body, ck_heading(world, m), path);
    path->start = start;
    path->turn += ck_turn_of(world, m, m->move.u);
}

typedef struct {
    ck_approach approach;
    ck_path path[2];
} pair_in_motion;

static bool start_pair(const clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                       pair_in_motion *pair) {
    ck_approach *approach = &pair->approach;
    const ck_body *body_a = ck_body_of(world, a), *body_b = ck_body_of(world, b);
    expected_path(world, body_a, &pair->path[0]);
    expected_path(world, body_b, &pair->path[1]);
    approach->path_a = &pair->path[0];
    approach->path_b = &pair->path[1];
    approach->type_b = b->type;
    approach->form_b = &b->form;
    approach->origin = ck_into_frame(&body_a->frame, body_b->frame.position);
    approach->fraction = ck_now(world);
    return ck_load_child(world, a, child, approach->origin, &approach->a);
}

/* From a's space to the world's orientation, about b's centre of mass. */
CK_NOINLINE static void finish_touch(const ck_approach *approach, ck_touch *touch) {
    ck_manifold *manifold = &touch->manifold;
    ck_frame frame_a;
    ck_frame_on_path(approach->path_a, approach->fraction, &frame_a);
    const vec2 center = ck_from_frame(&approach->frame_b, approach->path_b->center),
               in_a = ck_far_plus(center, approach->origin);
    const vec2 shift = ck_unrotate(approach->manifold.normal, center);
    *manifold = approach->manifold;
    for (int i = 0; i < manifold->count; i++) manifold->along[i] -= shift.y;
    if (manifold->count) manifold->depth -= shift.x;
    manifold->normal = ck_rotate_dir(frame_a.rotation, manifold->normal);
    manifold->origin_a = ck_rotate(frame_a.rotation, ck_far_minus(approach->path_a->center, in_a));
    touch->origin = ck_from_frame(&frame_a, in_a);
    touch->time = approach->fraction;
    touch->predicted = true;
}

/* Whether the pair has come to a true surface. */
static bool arrives(const clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                    ck_approach *approach, real target, int *looks) {
    if (ck_advance(approach, target, ck_half(world->slop), looks) == CK_NEVER) {
        *looks = -1;
        return false;
    }
    ck_seam seam;
    ck_start_seam(&seam, world, a, child, approach->origin, &approach->a, &approach->b);
    seam.toucher = b;
    if (approach->manifold.count) ck_remove_ghosts(&seam, CLACK_MAX_EXTENT, &approach->manifold);
    return approach->manifold.count;
}

bool ck_predict(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b, bool sensor,
                ck_touch *touch) {
    pair_in_motion pair;
    int looks = CK_MOST_LOOKS;
    if (!start_pair(world, a, child, b, &pair)) return false;
    world->sweeps++;
    if (sensor) {
        if (ck_advance(&pair.approach, 0, ck_half(world->slop), &looks) != CK_ARRIVED) return false;
    } else {
        const real skin = b->type == CLACK_SEGMENT ? ck_multiple(world->slop, CK_SKIN_SLOPS) : 0;
        /* What first meets a seam, or corner to corner, may go on to sink into a true surface. */
        if (!arrives(world, a, child, b, &pair.approach, skin, &looks) &&
            (looks < 0 ||
             !arrives(world, a, child, b, &pair.approach, skin - ck_multiple(world->slop, 2), &looks)))
            return false;
    }
    finish_touch(&pair.approach, touch);
    return true;
}

void ck_measure_now(const clack_world *world, const ck_contact *contact, ck_touch *touch) {
    pair_in_motion pair;
    int looks = 0;
    *touch = (ck_touch){.origin = ck_side_body(world, contact, 1)->frame.position};
    if (!start_pair(world, &world->shapes[contact->shape[0]], contact->child,
                    &world->shapes[contact->shape[1]], &pair))
        return;
    ck_advance(&pair.approach, 0, 0, &looks);
    finish_touch(&pair.approach, touch);
}

ck_nearness ck_measure_sensor(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                              bool begun, ck_touch *touch) {
    const ck_motion *motion_a = ck_motion_of(world, ck_body_of(world, a)),
                    *motion_b = ck_motion_of(world, ck_body_of(world, b));
    touch->predicted = false;
    world->pairs++;
    ck_collide_shapes(world, a, child, b, begun ? world->slop : 0, true, &touch->manifold);
    if (touch->manifold.count || begun || world->flags & CLACK_WORLD_NO_CONTINUOUS)
        return touch->manifold.count ? CK_NEAR : CK_APART;
    /* What is slower than this will be seen inside, at the start of some step. */
    const real thinner = motion_a->thickness != 0 && motion_a->thickness < motion_b->thickness
                             ? motion_a->thickness
                             : motion_b->thickness;
    return ck_relate(world, motion_a, motion_b).travel > thinner - thinner / 4 ? CK_MAY_MEET : CK_APART;
}

ck_nearness ck_measure_solid(clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                             ck_touch *touch) {
    const ck_motion *motion_a = ck_motion_of(world, ck_body_of(world, a)),
                    *motion_b = ck_motion_of(world, ck_body_of(world, b));
    const bool continuous = !(world->flags & CLACK_WORLD_NO_CONTINUOUS);
    ck_manifold *manifold = &touch->manifold;
    const ck_relative_motion way = ck_relate(world, motion_a, motion_b);
    touch->fast = way.travel > ck_thinner(motion_a, motion_b);
    touch->predicted = false;
    world->pairs++;
    if ((motion_a->flags | motion_b->flags) & CK_STRUCK && continuous) return CK_MAY_MEET;

    const real reach = world->margin + (continuous ? way.travel : ck_min(way.travel, motion_b->thickness));
    ck_collide_shapes(world, a, child, b, reach, false, manifold);
    /* The direction of an impact shows, so it is worth finding from nearer. */
    const real near = touch->fast || (a->as.solid.surface.restitution | b->as.solid.surface.restitution)
                          ? world->slop
                          : world->margin;
    if (!manifold->count)
        return continuous && way.travel > near && manifold->separation <= way.travel ? CK_MAY_MEET : CK_APART;
    const real gap = ck_manifold_gap(manifold);
    if (gap <= near) return CK_NEAR;
    const real closing =
        ck_fine_to_real(ck_along(way.closing, manifold->normal) + way.swing, world->timing.to_length);
    if (way.travel <= near ||
        closing + ck_multiple(world->slop, CK_SKIN_SLOPS) < ck_min(gap, manifold->separation))
        return gap <= world->margin ? CK_NEAR : CK_APART;
    return continuous ? CK_MAY_MEET : CK_NEAR;
}
