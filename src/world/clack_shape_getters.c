/* Reading shapes back. */
#include "clack_shape.h"

bool clack_shape_is_valid(const clack_world *world, clack_shape shape) {
    return ck_find_shape(world, shape) != NULL;
}
clack_filter clack_shape_filter(const clack_world *world, clack_shape shape) {
    return ck_read_shape(world, shape, __func__)->filter;
}
clack_real clack_shape_density(const clack_world *world, clack_shape shape) {
    const ck_shape *s = ck_read_shape(world, shape, __func__);
    return s->field ? 0 : s->as.solid.density;
}
uint32_t clack_shape_flags(const clack_world *world, clack_shape shape) {
    return ck_read_shape(world, shape, __func__)->flags;
}
uint32_t clack_shape_tag(const clack_world *world, clack_shape shape) {
    return ck_read_shape(world, shape, __func__)->tag;
}

clack_body clack_shape_body(const clack_world *world, clack_shape shape) {
    const ck_shape *s = ck_read_shape(world, shape, __func__);
    return s->type ? ck_body_handle(world, s->body) : (clack_body){0};
}

clack_shape clack_shape_next(const clack_world *world, clack_shape after) {
    return (clack_shape){world ? ck_next_id(&world->shape_pool, world->shapes, sizeof(ck_shape), after.id)
                               : 0};
}

clack_shape clack_body_next_shape(const clack_world *world, clack_body body, clack_shape after) {
    const ck_body *b = ck_find_body(world, body);
    const ck_shape *s = ck_find_shape(world, after);
    if (CK_REPORT(!b || (after.id && (!s || s->body != CLACK_SLOT(body))) ? CLACK_ERR_HANDLE : CLACK_OK) ||
        !b)
        return (clack_shape){0};
    const unsigned next = s ? s->slot.next : b->first_shape;
    return next == CK_NONE ? (clack_shape){0} : ck_shape_handle(world, next);
}

clack_geometry clack_shape_geometry(const clack_world *world, clack_shape shape) {
    const ck_shape *s = ck_read_shape(world, shape, __func__);
    const ck_form *form = &s->form;
    switch (s->type) {
    case CLACK_CIRCLE:
        return (clack_geometry){.type = s->type, .center = form->capsule.a, .radius = form->capsule.radius};
    case CLACK_BOX:
        return (clack_geometry){.type = s->type,
                                .center = form->box.center,
                                .half = form->box.half,
                                .angle = ck_radians(form->box.turn)};
    case CLACK_CAPSULE:
    case CLACK_SEGMENT:
        return (clack_geometry){
            .type = s->type, .a = form->capsule.a, .b = form->capsule.b, .radius = form->capsule.radius};
    case CLACK_POLYGON:
        return (clack_geometry){
            .type = s->type, .radius = form->polygon.radius, .polygon = form->polygon.data};
    default:
        return (clack_geometry){.type = s->type};
    }
}

clack_material clack_shape_material(const clack_world *world, clack_shape shape) {
    const ck_shape *s = ck_read_shape(world, shape, __func__);
    if (s->field) return (clack_material){.friction = 0};
    const ck_surface *surface = &s->as.solid.surface;
    const scale units = world ? ck_scale(world->units_per_meter) : 0;
    return (clack_material){ck_unpack(surface->friction, 12), ck_unpack(surface->restitution, 12),
                            ck_unpack(surface->rolling, 12), ck_times(ck_unpack(surface->speed, 8), units),
                            ck_times(ck_unpack(surface->kick, 8), units)};
}

clack_aabb clack_shape_bounds(const clack_world *world, clack_shape shape) {
    const ck_shape *s = ck_read_shape(world, shape, __func__);
    if (!s->type) return (clack_aabb){{0, 0}, {0, 0}};
    const ck_frame *frame = &ck_body_of(world, s)->frame;
    const clack_aabb box = ck_shape_box(s, frame->rotation);
    return (clack_aabb){ck_far_plus(frame->position, box.min), ck_far_plus(frame->position, box.max)};
}
