/* A character that rises lifts what is on its head, if that is light enough and has room to go. */
#include "clack_walker.h"

static real risen(const ck_walker *w) {
    return ck_across(ck_minus(w->probe.frame.position, ck_find_body(w->world, w->query.skip)->frame.position),
                     w->level);
}

bool ck_is_load(const ck_walker *w, const ck_shape *shape) {
    for (unsigned i = 0; i < w->load_count; i++)
        if (w->loads[i].shape->body == shape->body) return true;
    return false;
}

static scale mass_of(const ck_walker *w, const ck_shape *shape) {
    const ck_body *body = ck_body_of(w->world, shape);
    return body->type == CLACK_DYNAMIC ? ck_motion_of(w->world, body)->mass : 0;
}

/* With no gravity in the world, things weigh as they do on Earth. */
CK_NOINLINE static bool take_up(ck_walker *w, const ck_shape *shape, real from) {
    const clack_world *world = w->world;
    const ck_body *body = ck_body_of(world, shape);
    const bool loose =
        body->type == CLACK_DYNAMIC
            ? body->first_joint == CK_NONE
            : body->flags & CK_BODY_WALKS && body->type == CLACK_KINEMATIC && !ck_is_terrain(shape);
    if (!loose || w->load_count == CK_MOST_LOADS || ck_is_load(w, shape)) return false;
    scale mass = mass_of(w, shape);
    for (unsigned i = 0; i < w->load_count; i++) mass = ck_scale_add(mass, mass_of(w, w->loads[i].shape));
    const scale gravity = ck_is_zero(world->gravity)
                              ? ck_scale_of_int(10)
                              : ck_scale_mul(ck_scale(ck_length(world->gravity)), world->meters_per_unit);
    if (!ck_scale_less(ck_scale_mul(mass, gravity), ck_scale(w->mover->push_force))) return false;
    w->loads[w->load_count++] = (ck_load){shape, from};
    return true;
}

static bool stops_load(void *walker, const ck_cast_hit *touch) {
    const ck_walker *w = walker;
    return touch->shape->body != CLACK_SLOT(w->query.skip) && !ck_is_load(w, touch->shape) &&
           ck_is_ceiling(ck_unrotate_dir(w->level, touch->normal));
}

/* Whether the loads can go up by `rise` more. What they meet is taken up too. It leaves `touch` unusable. */
CK_NOINLINE static bool make_room(ck_walker *w, real rise) {
    for (unsigned i = 0; i < w->load_count;) {
        const ck_shape *shape = w->loads[i].shape;
        const real way = risen(w) + rise - w->loads[i].from;
        const clack_query query = {shape->filter, CLACK_QUERY_SKIP_ONE_WAY, {0}};
        const ck_probe probe = {w->world, &query, &shape->form, shape->type,
                                ck_body_of(w->world, shape)->frame};
        if (way <= 0 || !ck_cast(&probe, ck_stretch(ck_tangent(w->level), way), 0, stops_load, w, &w->touch))
            i++;
        else if (!take_up(w, w->touch.shape, w->loads[i].from + ck_part(way, w->touch.fraction)))
            return false;
    }
    return true;
}

bool ck_go(ck_walker *w, vec2 *travel) {
    for (;;) {
        w->lifting = w->load_count && (travel->y <= 0 || make_room(w, travel->y));
        if (!ck_approach_to(w, travel, w->skin)) return false;
        if (travel->y <= 0 || !ck_is_ceiling(w->normal) || ck_is_top_down(w) ||
            !take_up(w, w->touch.shape, risen(w)))
            return true;
    }
}

void ck_raise_loads(const ck_walker *w) {
    for (unsigned i = 0; i < w->load_count; i++) {
        ck_body *body = ck_body_of(w->world, w->loads[i].shape);
        const real way = risen(w) - w->loads[i].from;
        const vec2 to = ck_far_plus(body->frame.position, ck_stretch(ck_tangent(w->level), way));
        if (body->type == CLACK_DYNAMIC && way > 0 && ck_vec_within(to, CLACK_MAX_POSITION))
            ck_place_body(w->world, body, to, body->turn);
    }
}
