/* What is in a character's way, and what it can stand on. */
#include "clack_walker.h"

real ck_slant(const ck_walker *w, real length, unit a, unit b) {
    const real slanted = ck_times(length, ck_scale_div(ck_scale_of_unit(a), ck_scale_of_unit(b)));
    return ck_clamp(slanted, -ck_longest_travel(w), ck_longest_travel(w));
}

real ck_height_of(const ck_walker *w, const vec2 *point) {
    return ck_across(ck_minus(*point, w->probe.frame.position), w->level) - w->sole;
}

vec2 ck_touch_velocity(const ck_walker *w, const ck_cast_hit *touch) {
    return clack_body_velocity_at(w->world, ck_body_handle(w->world, touch->shape->body), touch->point);
}

/* A one-way shape holds a character that is above it, or was until the shape rose in the last step. */
CK_NOINLINE static bool one_way_holds(const ck_walker *w, const ck_cast_hit *touch) {
    const ck_dir rotation = ck_body_of(w->world, touch->shape)->frame.rotation;
    const ck_dir up = ck_rotate_dir(rotation, ck_rotation((uint32_t)touch->traits.up << 16));
    if (ck_cosine(up, touch->normal) < ck_min(w->least_up, UNIT(0.7))) return false;
    const real rising = ck_max(ck_along(ck_touch_velocity(w, touch), touch->normal), 0);
    return touch->separation >= -w->world->slop - ck_part(rising, w->dt);
}

static bool is_solid(void *walker, const ck_cast_hit *touch) {
    const ck_walker *w = walker;
    clack_world *world = w->world;
    if (touch->shape->body == w->carrier || (w->lifting && ck_is_load(w, touch->shape))) return false;
    if ((touch->traits.flags & CLACK_SHAPE_ONE_WAY) && !one_way_holds(w, touch)) return false;
    if (!world->filter) return true;
    const clack_shape other = ck_shape_handle(world, ck_shape_index(world, touch->shape));
    world->locked = true;
    const bool collides = world->filter(world->context, world, other, w->mover->shape);
    world->locked = false;
    return collides;
}

bool ck_approach_to(ck_walker *w, vec2 *travel, real skin) {
    if (ck_is_zero(*travel)) return false;
    const vec2 way = ck_rotate(w->level, *travel);
    const bool met = ck_cast(&w->probe, way, skin, is_solid, w, &w->touch);
    const real fraction = met ? w->touch.fraction : REAL(1);
    w->probe.frame.position = ck_far_plus(w->probe.frame.position, ck_vec_part(way, fraction));
    *travel = ck_vec_part(*travel, REAL(1) - fraction);
    if (met) w->normal = ck_unrotate_dir(w->level, w->touch.normal);
    return met;
}

static void keep_deepest(void *walker, const ck_cast_hit *touch) {
    ck_walker *w = walker;
    const ck_cast_hit *deepest = &w->touch;
    if (touch->separation > deepest->separation) return;
    if (touch->separation == deepest->separation &&
        !(deepest->shape && ck_child_precedes(touch->shape, touch->child, deepest->shape, deepest->child)))
        return;
    /* The solver keeps dynamic bodies out of the character. If it gave way too, they would bulldoze it. */
    const ck_dir normal = ck_unrotate_dir(w->level, touch->normal);
    if (ck_is_on_dynamic(w, touch) && !ck_is_walkable(w, normal)) return;
    /* A character that it has risen into steps up by itself. */
    if (ck_body_of(w->world, touch->shape)->flags & CK_BODY_WALKS && ck_is_ceiling(normal) &&
        !ck_is_top_down(w))
        return;
    if (!is_solid(w, touch)) return;
    w->touch = *touch;
    w->normal = normal;
}

bool ck_find_intruder(ck_walker *w) {
    w->touch.shape = NULL;
    w->touch.separation = w->skin;
    ck_visit_touches(&w->probe, w->skin, keep_deepest, w);
    return w->touch.shape != NULL;
}

bool ck_plumb(ck_walker *w, vec2 from, real depth, ck_cast_hit *out) {
    static const ck_form point = {.capsule = {{0, 0}, {0, 0}, 0}};
    const ck_probe probe = {w->world, &w->query, &point, CLACK_CIRCLE, {from, CK_NO_ROTATION}};
    return ck_cast(&probe, ck_stretch(ck_tangent(w->level), -depth), 0, is_solid, w, out);
}

/* Looks for walkable ground from `above` and `inward` of the touch, down to just below it. */
static bool finds_top(ck_walker *w, real inward, real above) {
    const vec2 offset = ck_rotate(w->level, (vec2){ck_with_sign(inward, -w->normal.x), above});
    ck_cast_hit top;
    if (!ck_plumb(w, ck_far_plus(w->touch.point, offset), above + w->skin, &top)) return false;
    const ck_dir normal = ck_unrotate_dir(w->level, top.normal);
    if (top.separation < 0 || !ck_is_walkable(w, normal)) return false;
    w->normal = normal;
    return true;
}

/* A round foot meets the corner of a flat step at a steep angle, and a kerb may have a steep face. So look
 * just past the touch, and then where its slope would reach the step height. */
bool ck_is_foothold(ck_walker *w, real climbed) {
    const real spare = w->step - climbed - ck_height_of(w, &w->touch.point);
    if (ck_is_walkable(w, w->normal)) return true;
    if (w->normal.y < UNIT(0.05) || spare <= 0) return false;
    for (int far = 0; far < 2; far++)
        if (finds_top(w, w->skin + (far ? ck_slant(w, spare, w->normal.y, w->normal.x) : 0), spare))
            return true;
    return false;
}

CK_NOINLINE static bool is_wedged(ck_walker *w) {
    const vec2 downhill = ck_stretch(ck_tangent(w->touch.normal), ck_with_sign(w->skin, -w->normal.x));
    ck_cast_hit other;
    if (!ck_cast(&w->probe, downhill, w->skin, is_solid, w, &other)) return false;
    const ck_dir normal = ck_unrotate_dir(w->level, other.normal);
    if (!ck_is_walkable(w, normal) && (normal.x < 0) == (w->normal.x < 0)) return false;
    w->normal = (ck_dir){0, UNIT(1)};
    return true;
}

bool ck_is_support(ck_walker *w) {
    return ck_is_foothold(w, 0) || (w->normal.y > UNIT(0.05) && is_wedged(w));
}
