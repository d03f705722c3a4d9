/* Continuous collision. A fast body is moved only as far as its first impact, and rides with what it hit
 * for the rest of the step. The impact itself is left to the contact that it has in the next step. */
#include "clack_ride.h"

enum { MAX_LOOKS = 40 }; /* for each pair; a body that runs out stops where it is known to be safe */

/* Moving things come first, since riding with one changes the path. A body slides along the first that it
 * hits, and that path is swept again. Sensors see only the final path. */
typedef enum { MOVING, MOVING_AGAIN, STILL, SENSORS } targets;

/* As in a contact, which may not exist. */
typedef struct {
    uint16_t shape[2];
    uint32_t part;
    bool sensor;
    bool in_touch; /* from the start of the step, and not about to bounce */
} pair_name;

static void sense(clack_world *world, const pair_name *pair) {
    if (ck_find_contact(world, pair->shape[0], pair->shape[1], pair->part)) return;
    ck_contact *contact = ck_add_contact(world, pair->shape[0], pair->shape[1], pair->part, true);
    if (!contact) return;
    contact->flags |= CK_STALE;
    ck_begin_sensing(world, contact);
}

CK_NOINLINE static bool holds(clack_world *world, const ck_shape *other, const pair_name *pair,
                              const ck_approach *approach) {
    ck_manifold manifold = approach->manifold;
    const ck_frame *frame = approach->path_a->start;
    ck_contact contact; /* the rules read no more of it than this */
    contact.flags = CK_PASSING;
    contact.shape[0] = pair->shape[0];
    contact.shape[1] = pair->shape[1];
    contact.part = pair->part;
    manifold.normal = ck_rotate_dir(frame->rotation, manifold.normal);
    if (&world->shapes[pair->shape[0]] != other) ck_flip_manifold(&manifold);
    return ck_impact_holds(world, &contact, &manifold, ck_from_frame(frame, approach->origin));
}

/* Whether a touch is with a true surface that holds. It mends the manifold. */
CK_INLINE bool touch_counts(clack_world *world, const ck_shape *other, const pair_name *pair,
                            ck_approach *approach) {
    if (!approach->manifold.count) return !ck_is_terrain(other); /* corner to corner */
    if (ck_is_terrain(other))
        ck_kind_of(other)->mend(world, other, pair->part, approach->origin, &approach->a, &approach->b,
                                CLACK_MAX_EXTENT, &approach->manifold);
    return approach->manifold.count && holds(world, other, pair, approach);
}

/* From b's centre to the nearest point of a touch. A ball touches alike all round, so it needs none. */
CK_NOINLINE static vec2 lever_to_touch(const ck_approach *approach) {
    const ck_manifold *manifold = &approach->manifold;
    if (!manifold->count || (approach->type_b == CLACK_CIRCLE && approach->path_b->swing == 0))
        return (vec2){0, 0};
    const int nearest = manifold->count == 2 && manifold->gap[1] < manifold->gap[0];
    return ck_far_minus(ck_manifold_point(manifold, nearest),
                        ck_from_frame(&approach->frame_b, approach->path_b->center));
}

/* How far the bodies' turning closes the points that touch. */
CK_NOINLINE static real closing_by_turns(const ck_approach *approach) {
    const ck_path *a = approach->path_a, *b = approach->path_b;
    const ck_dir normal = approach->manifold.normal;
    const vec2 lever_b = lever_to_touch(approach),
               between = ck_far_plus(ck_from_frame(&approach->frame_b, b->center),
                                     ck_far_minus(approach->origin, a->center));
    const real by_a =
        a->swing == 0 ? 0 : ck_times_real(ck_across(ck_far_plus(between, lever_b), normal), a->angle);
    return ck_saturating_add(ck_times_real(ck_across(lever_b, normal), b->angle), -by_a);
}

/* A bounce between two moving bodies takes its direction from where they stop, so any closing counts. It is
 * the touching points that must close, as their contact sees it. If spin were parting them, the contact would
 * stand aside and the sweep would hold them still, step after step. */
CK_NOINLINE static bool starts_bounce(const clack_world *world, const pair_name *pair,
                                      const ck_approach *approach) {
    const ck_shape *a = &world->shapes[pair->shape[0]], *b = &world->shapes[pair->shape[1]];
    if (!(a->surface.restitution | b->surface.restitution) || ck_body_of(world, a)->type != CLACK_DYNAMIC)
        return false;
    const ck_path *path_a = approach->path_a, *path_b = approach->path_b;
    const real closing = ck_along(ck_minus(path_a->travel, path_b->travel),
                                  ck_rotate_dir(path_a->start->rotation, approach->manifold.normal));
    const bool balls = !ck_any(path_a->swing, path_b->swing);
    return (balls ? closing : ck_saturating_add(closing, closing_by_turns(approach))) > world->slop;
}

/* The fraction at which to stop, or 1. A touch is no impact unless the body would go on to sink in, so
 * sliding and grazing cost it no time. */
static real find_impact(clack_world *world, const ck_sweep *s, const ck_shape *other, pair_name *pair,
                        ck_approach *approach) {
    const real tolerance = ck_half(world->slop), thickness = ck_motion_of(world, s->body)->thickness;
    int looks = MAX_LOOKS;
    approach->fraction = 0;
    world->sweeps++;
    const bool bare = approach->type_b == CLACK_SEGMENT && !pair->sensor;
    const real skin = bare ? ck_multiple(world->slop, CK_SKIN_SLOPS) : 0;
    const int touch = ck_advance(approach, skin, tolerance, &looks);
    const real touch_time = approach->fraction;
    if (touch == CK_NEVER || touch_time >= s->fraction) return REAL(1);
    if (pair->sensor) {
        if (touch == CK_ARRIVED) sense(world, pair);
        return REAL(1);
    }
    if (touch == CK_UNFINISHED) return touch_time;
    const ck_dir normal = approach->manifold.normal;
    real depth = ck_min(ck_multiple(world->slop, 2), ck_half(thickness));
    if (touch_time == 0)
        depth = ck_max(ck_half(thickness), world->slop + skin - approach->manifold.separation);
    const bool counts = touch_counts(world, other, pair, approach);
    if (!counts && !ck_is_terrain(other)) return REAL(1);
    if (!bare && starts_bounce(world, pair, approach)) return touch_time;
    pair->in_touch = touch_time == 0;
    const int sunk = ck_advance(approach, bare ? ck_max(skin - depth, 0) : -depth, tolerance, &looks);
    if (sunk == CK_NEVER && ck_cosine(normal, approach->manifold.normal) > UNIT(-0.9)) return REAL(1);
    /* What first met a seam may since have sunk through the true surface beside it. */
    if (!counts && (sunk != CK_ARRIVED || !touch_counts(world, other, pair, approach))) return REAL(1);
    return counts && (touch_time > 0 || sunk == CK_NEVER) ? touch_time : approach->fraction;
}

CK_NOINLINE static void sweep_pair(clack_world *world, ck_sweep *s, const ck_shape *shape,
                                   const ck_shape *other, targets wanted) {
    const ck_body *other_body = ck_body_of(world, other);
    const bool second = ck_goes_second(world, shape, other);
    pair_name pair;
    pair.shape[second] = ck_shape_index(world, shape);
    pair.shape[!second] = ck_shape_index(world, other);
    ck_path other_path;
    ck_path_of(world, other_body, &other_path);
    ck_approach approach;
    approach.path_a = &other_path;
    approach.path_b = &s->path;
    approach.type_b = shape->type;
    approach.form_b = &shape->form;
    approach.origin = ck_into_frame(&other_body->frame, s->body->frame.position);
    ck_part_walk walk;
    ck_bounds bounds = *ck_leaf_bounds(&world->tree, pair.shape[second]);
    ck_bounds_sweep(&bounds, -ck_to_grid(other_path.travel.x), -ck_to_grid(other_path.travel.y));
    for (ck_start_walk(world, other, &bounds, &walk); ck_next_part(world, other, &walk);) {
        const bool sensor = ck_is_sensor_pair(world, other, walk.part, shape);
        if (sensor != (wanted == SENSORS) ||
            !ck_load_part(world, other, walk.part, approach.origin, &approach.a))
            continue;
        pair.part = walk.part;
        pair.sensor = sensor;
        pair.in_touch = false;
        const real fraction = find_impact(world, s, other, &pair, &approach);
        if (fraction >= s->fraction) continue;
        s->fraction = fraction;
        s->hit = true;
        s->slides = pair.in_touch;
        s->struck = other_body;
        s->normal = approach.manifold.normal;
        /* A body does not turn with what it rides, so only the point that touches is sure to stay in touch.
         * If that came away, a bounce would be put off step after step. */
        if (ck_is_awake(world, other_body)) s->lever = lever_to_touch(&approach);
    }
}

static bool will_bounce(const clack_world *world, const ck_shape *shape, const ck_shape *other) {
    const bool second = ck_goes_second(world, shape, other);
    const ck_contact *contact = ck_find_contact(world, ck_shape_index(world, second ? other : shape),
                                                ck_shape_index(world, second ? shape : other), 0);
    return contact && contact->flags & CK_DEFERRED && ck_side_to_sweep(world, contact) == second;
}

/* A bit for each pass in which a shape may be a target. */
CK_INLINE unsigned passes_for(const clack_world *world, const ck_shape *shape, const ck_shape *other) {
    const ck_body *other_body = ck_body_of(world, other);
    if ((shape->flags | other->flags) & CLACK_SHAPE_SENSOR) return 1U << SENSORS;
    const unsigned tiles = other->type == CLACK_TILEMAP ? 1U << SENSORS : 0;
    if (other_body->type != CLACK_DYNAMIC)
        return tiles | (ck_is_awake(world, other_body) ? 1U << MOVING | 1U << MOVING_AGAIN : 1U << STILL);
    const bool swept = ck_body_of(world, shape)->flags & CLACK_BODY_BULLET ||
                       (world->contact_flags & CK_DEFERRED && will_bounce(world, shape, other));
    return swept ? 1U << MOVING | 1U << MOVING_AGAIN : 0;
}

/* The neighbours of a shape that some pass may sweep it against, in slot order. */
typedef struct {
    unsigned count, passes;
} found_targets;

CK_NOINLINE static found_targets find_targets(clack_world *world, unsigned index) {
    const ck_shape *shape = &world->shapes[index];
    const unsigned neighbors =
        ck_is_terrain(shape) ? 0 : ck_tree_neighbors(&world->tree, index, world->found);
    found_targets found = {0, 0};
    for (unsigned n = 0; n < neighbors; n++) {
        const ck_shape *other = &world->shapes[world->found[n]];
        const unsigned passes = passes_for(world, shape, other);
        if (!passes || !ck_may_collide(world, shape, other)) continue;
        found.passes |= passes;
        world->found[found.count++] = world->found[n];
    }
    if (found.count > 1) ck_sort_leaves(world->found, found.count);
    return found;
}

static void sweep_body(clack_world *world, const ck_body *body) {
    ck_sweep s;
    s.body = s.struck = body;
    ck_path_of(world, body, &s.path);
    found_targets found = {0, 0};
    bool found_holds = false; /* the targets of a body's only shape serve every pass */
    for (targets wanted = body->type == CLACK_DYNAMIC ? MOVING : SENSORS; wanted <= SENSORS; wanted++) {
        if (wanted == MOVING_AGAIN && !s.hit) continue;
        s.fraction = REAL(1);
        s.hit = false;
        for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
            const ck_shape *shape = &world->shapes[i];
            if (!found_holds) {
                found = find_targets(world, i);
                found_holds = i == body->first_shape && shape->slot.next == CK_NONE;
            }
            for (unsigned n = 0; n < found.count && found.passes >> wanted & 1; n++) {
                const ck_shape *other = &world->shapes[world->found[n]];
                if (passes_for(world, shape, other) >> wanted & 1 && ck_callback_allows(world, shape, other))
                    sweep_pair(world, &s, shape, other, wanted);
            }
        }
        if (s.hit) {
            ck_ride(world, &s,
                    wanted == MOVING &&
                        (s.struck->type == CLACK_KINEMATIC || (s.slides && body->flags & CLACK_BODY_BULLET)));
            found_holds = found_holds && wanted == STILL;
        }
        if (found_holds && !(found.passes >> (wanted + 1))) return;
    }
}

/* A bullet in the way of a fast body must be swept too, however slow it is itself. */
CK_NOINLINE static void alert_bullets(clack_world *world, const ck_body *body) {
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        const unsigned count = ck_tree_neighbors(&world->tree, i, world->found);
        ck_sort_leaves(world->found, count);
        for (unsigned n = 0; n < count; n++) {
            const ck_shape *other = &world->shapes[world->found[n]];
            ck_body *bullet = ck_body_of(world, other);
            if (!(bullet->flags & CLACK_BODY_BULLET) || bullet->type != CLACK_DYNAMIC ||
                ck_motion_of(world, bullet)->flags & CK_FAST ||
                (other->flags | world->shapes[i].flags) & CLACK_SHAPE_SENSOR ||
                !ck_may_collide(world, &world->shapes[i], other))
                continue;
            ck_wake(world, bullet);
            ck_motion_of(world, bullet)->flags |= CK_FAST | CK_MOVED;
        }
    }
}

void ck_sweep_fast_bodies(clack_world *world) {
    for (const ck_motion *m = world->motions + 1, *end = m + world->awake_count; m != end; m++)
        if (m->flags & CK_FAST) ck_cover_path(world, &world->bodies[m->body]);
    for (unsigned i = 1; world->has_bullets && i <= world->awake_count; i++)
        if (world->motions[i].flags & CK_FAST) alert_bullets(world, &world->bodies[world->motions[i].body]);
    /* Bullets go last, so that they ride with moves that are final. */
    for (unsigned bullets = 0, seen = 0; seen >= bullets && bullets <= CLACK_BODY_BULLET;
         bullets += CLACK_BODY_BULLET)
        for (const ck_motion *m = world->motions + 1, *end = m + world->awake_count; m != end; m++) {
            if (!(m->flags & CK_FAST)) continue;
            const ck_body *body = &world->bodies[m->body];
            seen |= body->flags & CLACK_BODY_BULLET;
            if ((body->flags & CLACK_BODY_BULLET) == bullets) sweep_body(world, body);
        }
}
