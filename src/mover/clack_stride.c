/* The ways in which a character moves: sliding, flying, walking and stepping. */
#include "clack_walker.h"

static vec2 without_approach(vec2 v, ck_dir normal) {
    return ck_minus(v, ck_stretch(normal, ck_min(ck_along(v, normal), 0)));
}

static bool runs_into(real run, ck_dir normal) { return normal.x < 0 ? run > 0 : normal.x > 0 && run < 0; }

void ck_slide(ck_walker *w, vec2 travel) {
    for (int i = 0; i < CK_MOVER_TRIES && ck_go(w, &travel); i++)
        travel = without_approach(travel, w->normal);
}

/* Pushes the dynamic body that was touched toward the character's speed along a direction, as hard as it may.
 * Returns the speed at which that body will give way. */
static real push(const ck_walker *w, ck_dir direction) {
    const ck_body *body = ck_body_of(w->world, w->touch.shape);
    if (body->type != CLACK_DYNAMIC || w->mover->push_force <= 0) return 0;
    const real run = ck_along(w->velocity, direction);
    const ck_dir way = ck_rotate_dir(w->level, direction);
    const real speed = ck_with_sign(ck_along(ck_touch_velocity(w, &w->touch), way), run);
    const real lacking = ck_max(ck_saturating_add(ck_abs(run), -speed), 0);
    const scale speed_per_newton =
        ck_scale_mul(ck_scale_mul(ck_scale(w->dt), ck_scale(w->world->units_per_meter)),
                     ck_inverse_mass(ck_motion_of(w->world, body)));
    const real force =
        ck_min(ck_times(lacking, ck_scale_div(SCALE(1), speed_per_newton)), w->mover->push_force);
    (void)clack_body_apply_force(w->world, ck_body_handle(w->world, w->touch.shape->body),
                                 ck_stretch(way, ck_with_sign(force, run)));
    return ck_clamp(speed + ck_times(force, speed_per_newton), 0, ck_abs(run));
}

/* Returns whether it is the first of this move. */
static bool note_wall(const ck_walker *w) {
    clack_mover *mover = w->mover;
    const bool is_first = !(mover->flags & CLACK_MOVER_WALL);
    mover->flags |= CLACK_MOVER_WALL;
    mover->wall_normal = ck_dir_to_vec(w->touch.normal);
    ck_name_touch(w, &w->touch, &mover->wall, &mover->wall_cell);
    return is_first;
}

/* Notes a wall or ceiling, and returns how fast the character can go on running into it. */
CK_NOINLINE static real bump(ck_walker *w) {
    if (!ck_is_ceiling(w->normal))
        return note_wall(w) && runs_into(w->velocity.x, w->normal) ? push(w, CK_NO_ROTATION) : 0;
    const clack_aabb box = ck_level_box(w);
    const vec2 crown = ck_rotate(w->level, (vec2){ck_half(box.min.x + box.max.x), box.max.y - w->skin});
    ck_cast_hit over;
    const bool found =
        ck_plumb(w, ck_far_plus(w->probe.frame.position, crown), -ck_multiple(w->skin, 3), &over);
    w->mover->flags |= CLACK_MOVER_CEILING;
    ck_name_touch(w, found ? &over : &w->touch, &w->mover->ceiling, &w->mover->ceiling_cell);
    return 0;
}

void ck_glide(ck_walker *w) {
    vec2 travel = ck_vec_part(w->velocity, w->dt);
    ck_dir before = {0, 0};
    for (int i = 0; i < CK_MOVER_TRIES && ck_go_through(w, &travel); i++, before = w->normal) {
        const real giving =
            note_wall(w) && ck_along(w->velocity, w->normal) < 0 ? push(w, ck_opposite(w->normal)) : 0;
        w->velocity = without_approach(w->velocity, w->normal);
        travel = without_approach(travel, w->normal);
        if (ck_along(travel, before) < -ck_rough_length(travel) / 1024)
            w->velocity = travel = (vec2){0, 0}; /* in a corner */
        w->velocity = ck_minus(w->velocity, ck_stretch(w->normal, giving));
    }
}

/* Running into a steep slope gains no height: only as much of the run is left as the rise makes room for. */
static real run_beside(const ck_walker *w, vec2 v) {
    if (w->normal.y < 0 || !runs_into(v.x, w->normal)) return v.x;
    return ck_with_sign(ck_min(ck_abs(v.x), ck_slant(w, ck_max(v.y, 0), w->normal.y, w->normal.x)), v.x);
}

static real no_more_than(real x, real was) { return ck_clamp(x, ck_min(was, 0), ck_max(was, 0)); }

/* A steep slope leaves the fall alone, since turning each frame's travel along it is what a frictionless
 * slide comes to. Nothing adds speed. */
CK_NOINLINE static void deflect(ck_walker *w, vec2 *travel) {
    const vec2 was = w->velocity;
    const real giving = bump(w);
    if (w->normal.y < 0) {
        const vec2 left = without_approach(was, w->normal);
        w->velocity = (vec2){no_more_than(left.x, was.x), no_more_than(left.y, was.y)};
    }
    w->velocity.x = ck_with_sign(ck_max(ck_abs(run_beside(w, w->velocity)), giving), was.x);
    travel->x = run_beside(w, *travel);
    *travel = without_approach(*travel, w->normal);
}

bool ck_fly(ck_walker *w, vec2 *travel) {
    for (int i = 0; i < CK_MOVER_TRIES && ck_go_through(w, travel); i++) {
        if (w->velocity.y > 0 ? ck_is_walkable(w, w->normal) : ck_is_support(w)) return true;
        deflect(w, travel);
    }
    return false;
}

/* Goes up, across and down. If that finds a foothold it takes what it covered from `run`; if not, the
 * caller puts the character back. */
static bool step_up(ck_walker *w, real *run) {
    const real slop = w->world->slop;
    vec2 travel = {0, w->step};
    ck_go(w, &travel);
    const real lift = w->step - travel.y;

    /* A box has to cross its own skin before there is anything under it. */
    const real reach = ck_max(ck_abs(*run), w->probe.type == CLACK_BOX ? w->skin + slop : 0);
    travel = (vec2){ck_with_sign(reach, *run), 0};
    if (ck_go(w, &travel) && reach - ck_abs(travel.x) < slop) return false;
    const real covered = reach - ck_abs(travel.x);

    travel = (vec2){0, -lift - w->skin};
    if (!ck_go(w, &travel)) return false;
    const real climbed = -travel.y - w->skin;
    if (climbed + ck_height_of(w, &w->touch.point) > w->step || !ck_is_foothold(w, climbed)) return false;
    *run = ck_with_sign(ck_max(ck_abs(*run) - covered, 0), *run);
    return true;
}

/* Returns what is left of the run, after stepping onto what was touched or being stopped by it. */
CK_NOINLINE static real meet_obstacle(ck_walker *w, real run) {
    const vec2 position = w->probe.frame.position;
    const ck_cast_hit obstacle = w->touch;
    if (step_up(w, &run)) return run;
    w->probe.frame.position = position;
    w->touch = obstacle;
    w->normal = ck_unrotate_dir(w->level, obstacle.normal);
    w->velocity.x = ck_with_sign(bump(w), w->velocity.x);
    return 0;
}

bool ck_walk(ck_walker *w, real run) {
    vec2 mark = w->probe.frame.position;
    for (int i = 0; i < CK_MOVER_TRIES && run != 0; i++) {
        vec2 travel = {run, ck_with_sign(ck_slant(w, run, w->normal.x, w->normal.y), -w->normal.x)};
        if (!ck_go_through(w, &travel)) break;
        run = ck_is_walkable(w, w->normal) ? travel.x : meet_obstacle(w, travel.x);
    }

    /* Whatever it rose may have carried it past a crest. */
    const real risen = ck_max(ck_across(ck_minus(w->probe.frame.position, mark), w->level), 0);
    vec2 travel = {0, -ck_min(risen + w->mover->snap_distance + w->skin, ck_longest_travel(w))};
    mark = w->probe.frame.position;
    if (ck_go_through(w, &travel) && ck_is_support(w)) return true;
    w->probe.frame.position = mark;
    return false;
}
