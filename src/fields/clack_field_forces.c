/* What fields add to the forces on the awake bodies. Here a force is what it does to a velocity in one step.
 */
#include "clack_field.h"

/* A body, and what the fields have done to it so far. */
typedef struct {
    const clack_world *world;
    const ck_motion *motion;
    vec2 center;
    vec2 fall;     /* the gravity that it feels, before its own scale */
    ck_twist gain; /* of all but the world's gravity and the game's forces */
} subject;

/* Lists the fields in a box that act on a shape, in slot order. */
static unsigned find_fields(const clack_world *world, const ck_shape *shape, const ck_bounds *bounds) {
    unsigned count = 0;
    uint32_t cursor = 0;
    for (int32_t leaf; (leaf = ck_tree_next(&world->tree, bounds, &cursor)) >= 0;) {
        const ck_shape *field = &world->shapes[leaf];
        if (field->field && field->body != shape->body && ck_filters_agree(&field->filter, &shape->filter))
            world->found[count++] = (uint16_t)leaf;
    }
    ck_sort_leaves(world->found, count);
    return count;
}

static vec2 in_a_step(const clack_world *world, vec2 acceleration) {
    const scale factor = ck_scale_shift(ck_scale_mul(world->timing.ticks, world->meters_per_unit),
                                        -2 * CK_TICKS_PER_SECOND_LOG2);
    return (vec2){ck_real_to_fine(acceleration.x, factor), ck_real_to_fine(acceleration.y, factor)};
}

static vec2 pull_of(const ck_shape *field, vec2 toward) {
    const real radius = field->as.field.vector.y;
    ck_dir way;
    const real distance = ck_direction(toward, &way);
    const scale nearness =
        ck_scale_div(ck_scale(ck_min(distance, radius)), ck_scale(ck_max(distance, radius)));
    const scale part = radius == 0         ? SCALE(1)
                       : distance < radius ? nearness
                                           : ck_scale_mul(nearness, nearness);
    return ck_stretch(way, distance > 0 ? ck_times(field->as.field.vector.x, part) : 0);
}

/* Returns whether the centre of mass is inside. */
CK_NOINLINE static bool add_gravity(subject *s, const ck_shape *field) {
    ck_hull area;
    ck_crossing crossing;
    ck_load_about(s->world, field, s->center, &area);
    if (!ck_ray_hull(&area, CK_NO_ROTATION, 0, &crossing) || !ck_starts_inside(&crossing)) return false;
    vec2 gravity = {0, 0};
    if (ck_field_type(field) == CLACK_FIELD_GRAVITY)
        gravity = ck_rotate(ck_body_of(s->world, field)->frame.rotation,
                            ck_vec_times(field->as.field.vector, SCALE(0.5)));
    if (ck_field_type(field) == CLACK_FIELD_RADIAL_GRAVITY) {
        const clack_aabb box = ck_hull_box(&area);
        gravity = ck_vec_times(pull_of(field, ck_midpoint(box.min, box.max)), SCALE(0.5));
    }
    gravity = in_a_step(s->world, gravity); /* halved, so that turning it could not overflow */
    s->fall = (vec2){ck_hold(s->fall.x + 2 * gravity.x, CK_MAX_SPEED),
                     ck_hold(s->fall.y + 2 * gravity.y, CK_MAX_SPEED)};
    return true;
}

static vec2 scaled(const subject *s, vec2 fall) {
    return (vec2){ck_hold(ck_times_real(fall.x, s->motion->gravity_scale), CK_MAX_SPEED),
                  ck_hold(ck_times_real(fall.y, s->motion->gravity_scale), CK_MAX_SPEED)};
}

/* The filter is that of the body's newest solid shape. */
static void feel_gravity(subject *s, const ck_shape *shape) {
    const vec2 usual = {s->world->timing.gravity_x, s->world->timing.gravity_y};
    const ck_bounds point = ck_bounds_about(s->center, (vec2){0, 0}, 0);
    bool replaced = false;
    for (unsigned i = 0, count = find_fields(s->world, shape, &point); i < count; i++) {
        const ck_shape *field = &s->world->shapes[s->world->found[i]];
        const bool replaces = field->field & CLACK_FIELD_REPLACES_GRAVITY;
        if (replaces || ck_field_type(field) <= CLACK_FIELD_RADIAL_GRAVITY)
            replaced |= add_gravity(s, field) && replaces;
    }
    const vec2 change = scaled(s, replaced ? ck_minus(s->fall, usual) : s->fall);
    s->gain = (ck_twist){change.x, change.y, 0};
    if (!replaced) s->fall = ck_plus(s->fall, usual);
}

static void add_held(ck_twist *to, ck_twist t) {
    *to = (ck_twist){ck_saturating_add(to->x, t.x), ck_saturating_add(to->y, t.y),
                     ck_saturating_add(to->u, t.u)};
    *to = ck_hold_twist(to, FINE(60));
}

/* The change that a push at a lever makes. The lever is in radii of gyration. */
static ck_twist push_at(vec2 push, wide lever_x, wide lever_y) {
    return (ck_twist){push.x, push.y,
                      ck_saturating_add(ck_times_wide(push.y, lever_x), ck_times_wide(push.x, -lever_y))};
}

/* Implicit drag on one row: of `slip`, it takes the part rate / (1 + rate * (1 + lever^2)). */
static fine drag_on(fine slip, scale rate, wide lever) {
    const scale response = ck_scale_add(SCALE(1), ck_wide_size(ck_wide_mul(lever, lever)));
    return ck_times(-slip, ck_scale_div(rate, ck_scale_add(SCALE(1), ck_scale_mul(rate, response))));
}

/* How fast the fluid moves and turns at a point, in the body's own terms. */
static ck_twist flow_at(const subject *s, const ck_shape *field, vec2 point) {
    const clack_world *world = s->world;
    const ck_body *body = ck_body_of(world, field);
    const ck_motion *m = ck_motion_of(world, body);
    const vec2 flow = ck_rotate(body->frame.rotation,
                                (vec2){ck_speed_in(field->as.field.vector.x, world->units_per_meter),
                                       ck_speed_in(field->as.field.vector.y, world->units_per_meter)});
    ck_twist total = ck_twist_at(m, ck_far_minus(point, ck_from_frame(&body->frame, m->center)));
    total.u = ck_times(total.u, ck_scale_mul(m->inverse_gyration, s->motion->gyration));
    add_held(&total, (ck_twist){flow.x, flow.y, 0});
    return total;
}

/* Buoyancy is explicit, so that it bears a load exactly. On a very light body it would overshoot, so the drag
 * is at least what keeps it from rising by more than its own thickness in a step. */
static scale least_drag(const subject *s, scale displaced) {
    const vec2 fall = scaled(s, s->fall);
    const scale rise = ck_scale_mul(ck_scale_mul(ck_scale_of_fine(ck_rough_length(fall)), displaced),
                                    s->world->timing.to_length);
    const scale thicknesses = ck_scale_div(rise, ck_scale(s->motion->thickness));
    return ck_scale_mul(thicknesses, ck_scale_div(thicknesses, ck_scale_add(SCALE(1), thicknesses)));
}

CK_NOINLINE static void add_fluid(subject *s, const ck_shape *shape, const ck_shape *field,
                                  const ck_area *wet) {
    const clack_world *world = s->world;
    const ck_motion *m = s->motion;
    const scale per_area =
        ck_scale_div(ck_scale_mul(ck_scale(field->as.field.density),
                                  ck_scale_mul(world->meters_per_unit, world->meters_per_unit)),
                     m->mass);
    const scale displaced = ck_scale_mul(wet->area, per_area); /* over its own mass */
    const wide lever_x = ck_wide_by(ck_wide_of_real(wet->center.x), m->inverse_gyration),
               lever_y = ck_wide_by(ck_wide_of_real(wet->center.y), m->inverse_gyration);
    scale rate =
        ck_scale_mul(ck_scale_mul(ck_scale(field->as.field.drag), ck_scale(world->timing.dt)), displaced);
    if (ck_field_type(field) == CLACK_FIELD_WATER) {
        const clack_aabb box = ck_shape_box(shape, CK_NO_ROTATION);
        const scale whole = ck_scale_mul(ck_scale(box.max.x - box.min.x), ck_scale(box.max.y - box.min.y));
        rate = ck_scale_add(rate, least_drag(s, ck_scale_mul(whole, per_area)));
        add_held(&s->gain,
                 push_at(ck_vec_times(ck_negative(scaled(s, s->fall)), displaced), lever_x, lever_y));
    }
    /* Drag acts on where the step's forces are taking it, unless contacts and joints will have their say in
     * that. */
    ck_twist slip = m->velocity;
    if (!(m->flags & CK_SUPPORTED)) {
        add_held(&slip, ck_gain_of(world, m, true));
        add_held(&slip, s->gain);
    }
    const ck_twist flow = flow_at(s, field, ck_far_plus(s->center, wet->center));
    add_held(&slip, (ck_twist){-flow.x, -flow.y, 0});
    ck_twist change =
        push_at((vec2){drag_on(ck_saturating_add(slip.x, ck_times_wide(slip.u, -lever_y)), rate, lever_y), 0},
                lever_x, lever_y);
    add_held(&slip, change);
    add_held(&s->gain, change);
    change =
        push_at((vec2){0, drag_on(ck_saturating_add(slip.y, ck_times_wide(slip.u, lever_x)), rate, lever_x)},
                lever_x, lever_y);
    add_held(&slip, change);
    const scale spread = ck_scale_mul(wet->spread, ck_scale_mul(m->inverse_gyration, m->inverse_gyration));
    change.u = ck_saturating_add(change.u, drag_on(slip.u - flow.u, ck_scale_mul(rate, spread), 0));
    add_held(&s->gain, change);
}

static void feel_fluids(subject *s, const ck_shape *shape) {
    const clack_world *world = s->world;
    const ck_bounds *bounds = ck_leaf_bounds(&world->tree, ck_shape_index(world, shape));
    for (unsigned i = 0, count = find_fields(world, shape, bounds); i < count; i++) {
        const ck_shape *field = &world->shapes[world->found[i]];
        if (ck_field_type(field) < CLACK_FIELD_WIND) continue;
        ck_area wet;
        ck_find_immersed(world, shape, field, s->center, &wet);
        if (wet.area != 0) add_fluid(s, shape, field, &wet);
    }
}

static void apply_to(clack_world *world, ck_motion *m) {
    const ck_body *body = &world->bodies[m->body];
    subject s = {world, m, ck_from_frame(&body->frame, m->center), {0, 0}, {0, 0, 0}};
    bool first = true;
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        const ck_shape *shape = &world->shapes[i];
        if (shape->flags & CLACK_SHAPE_SENSOR) continue;
        if (first) feel_gravity(&s, shape);
        first = false;
        feel_fluids(&s, shape);
    }
    if (!ck_is_nonzero(&s.gain)) return;
    m->flags |= CK_SPECIAL;
    /* A force that is kept is the game's alone. */
    const bool kept = world->flags & CLACK_WORLD_KEEP_FORCES;
    ck_twist *to = kept ? &m->velocity : &m->force;
    add_held(to, kept ? s.gain : ck_twist_times(s.gain, ck_scale_div(SCALE(1), world->timing.ticks)));
    *to = ck_hold_twist(to, kept ? CK_MAX_SPEED : FINE(16));
}

/* A field that has moved wakes the sleepers in it. */
static void stir(clack_world *world, const ck_body *body) {
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        if (!world->shapes[i].field) continue;
        const unsigned count = ck_tree_neighbors(&world->tree, i, world->found);
        ck_sort_leaves(world->found, count);
        for (unsigned k = 0; k < count; k++) {
            const ck_shape *shape = &world->shapes[world->found[k]];
            ck_body *other = ck_body_of(world, shape);
            if (!ck_is_awake(world, other) && ck_filters_agree(&world->shapes[i].filter, &shape->filter))
                ck_wake(world, other);
        }
    }
}

void ck_apply_fields(clack_world *world, unsigned first) {
    for (unsigned i = first; i <= world->awake_count; i++) {
        ck_motion *m = &world->motions[i];
        if (first == 1 && ck_is_nonzero(&m->velocity) && (!m->rest_time || !(m->flags & CK_DYNAMIC)))
            stir(world, &world->bodies[m->body]);
        if (m->flags & CK_DYNAMIC) apply_to(world, m);
    }
}
