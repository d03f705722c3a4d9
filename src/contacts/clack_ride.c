#include "clack_ride.h"

void ck_path_of(const clack_world *world, const ck_body *body, ck_path *path) {
    const ck_motion *motion = ck_is_awake(world, body) ? ck_motion_of(world, body) : world->motions;
    const scale to_length = world->timing.sub_to_length;
    *path =
        (ck_path){&body->frame,
                  body->turn,
                  motion->center,
                  {ck_fine_to_real(motion->move.x, to_length), ck_fine_to_real(motion->move.y, to_length)},
                  ck_fine_to_real(motion->move.u, ck_scale_mul(to_length, motion->inverse_gyration)),
                  ck_times(REAL(1), ck_scale_mul(motion->swing, motion->gyration))};
}

static void cover(clack_world *world, const ck_body *body, const ck_path *path) {
    ck_cover_move(world, body, path->travel,
                  ck_times(path->swing, ck_scale(ck_min(ck_abs(path->angle), REAL(2)))));
}

void ck_cover_path(clack_world *world, const ck_body *body) {
    ck_path path;
    ck_path_of(world, body, &path);
    cover(world, body, &path);
}

/* A body may ride, and be ridden, several times in a step. */
CK_NOINLINE static void add_velocity(ck_motion *motion, vec2 change) {
    motion->velocity.x = ck_hold(motion->velocity.x + change.x, 2 * CK_MAX_SPEED);
    motion->velocity.y = ck_hold(motion->velocity.y + change.y, 2 * CK_MAX_SPEED);
}

/* What gravity adds to a body's velocity in a part of the step. */
CK_NOINLINE static vec2 fall_in(const ck_timing *timing, const ck_motion *motion, real part) {
    const real substeps = ck_part(ck_multiple(motion->gravity_scale, timing->substeps), part);
    return (vec2){ck_hold(ck_times_real(timing->gravity_x, substeps), CK_MAX_SPEED),
                  ck_hold(ck_times_real(timing->gravity_y, substeps), CK_MAX_SPEED)};
}

/* Riding with a loose body has raised or lowered this one. The speed between the two pays for that height, so
 * they keep both their energy and their momentum. */
CK_NOINLINE static void pay_for_shift(clack_world *world, const ck_sweep *s, vec2 shift) {
    if (!ck_any(world->timing.gravity_x, world->timing.gravity_y)) return;
    ck_motion *motion = ck_motion_of(world, s->body), *other = ck_motion_of(world, s->struck);
    ck_dir way, closing;
    const fine speed = ck_direction(
        (vec2){motion->velocity.x - other->velocity.x, motion->velocity.y - other->velocity.y}, &closing);
    const real length = ck_direction(shift, &way), whole = ck_fine_to_real(speed, world->timing.to_length);
    if (whole <= world->slop) return;
    const vec2 change =
        ck_stretch(closing, ck_along(fall_in(&world->timing, motion, ck_fraction(length, whole)), way));
    add_velocity(motion, change);
    if (ck_is_awake(world, s->struck))
        add_velocity(other, ck_vec_times(ck_negative(change), ck_scale_div(motion->mass, other->mass)));
}

void ck_ride(clack_world *world, ck_sweep *s, bool slides) {
    const ck_timing *timing = &world->timing;
    ck_motion *motion = ck_motion_of(world, s->body);
    vec2 travel = ck_vec_part(s->path.travel, s->fraction);
    if (motion->swing != 0) motion->move.u = ck_part(motion->move.u, s->fraction);
    if (ck_is_awake(world, s->struck)) {
        ck_path path;
        ck_frame frame;
        ck_path_of(world, s->struck, &path);
        if (path.swing == 0) path.angle = 0; /* a ball's spin carries nothing round it */
        ck_frame_on_path(&path, s->fraction, &frame);
        const vec2 start = ck_far_plus(ck_plus(s->body->frame.position, ck_center_offset(s->body, motion)),
                                       ck_rotate(frame.rotation, s->lever));
        vec2 held = ck_into_frame(&frame, ck_far_plus(start, travel));
        ck_frame_on_path(&path, REAL(1), &frame);
        if (slides) {
            const vec2 unhindered = ck_into_frame(&frame, ck_far_plus(start, s->path.travel));
            held = ck_far_plus(held, ck_stretch(ck_tangent(s->normal),
                                                ck_across(ck_far_minus(unhindered, held), s->normal)));
        }
        travel = ck_far_minus(ck_from_frame(&frame, held), start);
    }
    if (s->struck->type != CLACK_DYNAMIC ||
        (!ck_falls_freely(world, s->struck) && ck_falls_freely(world, s->body))) {
        /* It did not fall for the time that it lost. */
        add_velocity(motion, ck_negative(fall_in(timing, motion, REAL(1) - s->fraction)));
    } else if (!(s->body->flags & CLACK_BODY_BULLET)) { /* a bullet may be far the heavier */
        pay_for_shift(world, s, ck_far_minus(travel, s->path.travel));
    }
    motion->move.x = ck_real_to_fine(travel.x, timing->sub_to_speed);
    motion->move.y = ck_real_to_fine(travel.y, timing->sub_to_speed);
    ck_path_of(world, s->body, &s->path);
    if (ck_is_awake(world, s->struck)) cover(world, s->body, &s->path);
}
