/* Adding, changing and destroying shapes. */
#include "clack_body.h"

enum { ALL_FLAGS = 0xFF };

static clack_status check_flags(uint32_t flags) {
    return flags & ~(uint32_t)ALL_FLAGS ? CLACK_ERR_INVALID : CLACK_OK;
}

static clack_filter with_category(clack_filter filter) {
    if (!filter.category) filter.category = 1;
    return filter;
}

/* A search by halves, which needs no arctangent in flash. */
static uint16_t pack_up(vec2 up) {
    if (ck_is_zero(up)) return 0x4000;
    ck_dir direction;
    ck_direction(up, &direction);
    uint32_t turn = 0x80000000U;
    for (uint32_t step = 0x40000000U; step >= 0x10000U; step >>= 1) {
        const unit ahead =
            turn == 0x80000000U ? -direction.y : ck_cosine(direction, ck_tangent(ck_rotation(turn)));
        turn = ahead > 0 ? turn + step : turn - step;
    }
    return (uint16_t)(turn >> 16);
}

clack_status ck_attach_form(clack_world *world, clack_body body, int type, const ck_form *form,
                            const clack_shape_def *def) {
    static const clack_shape_def default_def = {.density = 0};
    ck_body *b = ck_find_body(world, body);
    ck_surface surface;
    if (!def) def = &default_def;
    clack_status status = ck_check_found(world, b);
    if (!status) status = check_flags(def->flags);
    if (!status && def->density != 0) status = ck_check_mass(def->density);
    if (!status) status = ck_check_vec(def->up, CLACK_MAX_POSITION);
    if (!status) status = ck_pack_material(world, def->material, &surface);
    if (!status && b->type == CLACK_DYNAMIC) status = ck_check_dynamic_form(world, type, form);
    if (!status && world->shape_pool.used == world->shape_pool.capacity) status = CLACK_ERR_SHAPES_FULL;
    if (status) return status;

    const uint16_t index = ck_take_slot(&world->shape_pool, world->shapes, sizeof(ck_shape));
    ck_shape *shape = &world->shapes[index];
    shape->slot.next = b->first_shape;
    b->first_shape = index;
    shape->body = CLACK_SLOT(body);
    shape->type = (uint8_t)type;
    shape->flags = (uint8_t)def->flags;
    shape->form = *form;
    shape->filter = with_category(def->filter);
    shape->as.solid.surface = surface;
    shape->as.solid.up = pack_up(def->up);
    shape->as.solid.density = def->density != 0 ? def->density : REAL(1);
    shape->tag = def->tag;
    if (ck_is_terrain(shape)) world->terrain_count++;
    return CLACK_OK;
}

/* Apart from attaching, so that weighing, which is deep, has little under it on the stack. */
clack_status ck_admit_shape(clack_world *world, clack_body body, clack_shape *out) {
    ck_body *b = &world->bodies[CLACK_SLOT(body)];
    if (b->motion) ck_add_mass(world, b);
    const uint16_t index = b->first_shape;
    ck_shape *shape = &world->shapes[index];
    if (!(shape->flags & CLACK_SHAPE_SENSOR) && !ck_is_made_asleep(world, b)) ck_wake(world, b);
    if (ck_is_enabled(b)) ck_insert_shape(world, shape);
    ck_mark_placed(world, b);
    if (out) *out = ck_shape_handle(world, index);
    return CLACK_OK;
}

clack_status ck_add_form(clack_world *world, clack_body body, int type, const ck_form *form,
                         const clack_shape_def *def, clack_shape *out) {
    const clack_status status = ck_attach_form(world, body, type, form, def);
    return status ? status : ck_admit_shape(world, body, out);
}

typedef clack_status check_fn(const clack_geometry *geometry, real smallest);

static clack_status pack(const clack_world *world, const clack_geometry *geometry, check_fn *check,
                         ck_form *form) {
    const clack_status status = world ? check(geometry, ck_smallest_size(world)) : CLACK_ERR_INVALID;
    *form = (ck_form){.box = {.turn = 0}};
    if (!status) ck_pack_geometry(geometry, form);
    return status;
}

CK_NOINLINE static clack_status attach_geometry(clack_world *world, clack_body body,
                                                const clack_geometry *geometry, check_fn *check,
                                                const clack_shape_def *def) {
    ck_form form;
    const clack_status status = pack(world, geometry, check, &form);
    return status ? status : ck_attach_form(world, body, geometry->type, &form, def);
}

clack_status ck_attach_geometry(clack_world *world, clack_body body, const clack_geometry *geometry,
                                const clack_shape_def *def) {
    return attach_geometry(world, body, geometry, ck_check_geometry, def);
}

static clack_status add_plain(clack_world *world, clack_body body, const clack_geometry *geometry,
                              const clack_shape_def *def, clack_shape *out) {
    const clack_status status = attach_geometry(world, body, geometry, ck_check_plain, def);
    return status ? status : ck_admit_shape(world, body, out);
}

static clack_status add(clack_world *world, clack_body body, const clack_geometry *geometry,
                        const clack_shape_def *def, clack_shape *out) {
    const clack_status status = ck_attach_geometry(world, body, geometry, def);
    return status ? status : ck_admit_shape(world, body, out);
}

clack_status clack_add_shape(clack_world *world, clack_body body, const clack_geometry *geometry,
                             const clack_shape_def *def, clack_shape *out) {
    return CK_REPORT(add(world, body, geometry, def, out));
}

clack_status clack_add_circle(clack_world *world, clack_body body, clack_real radius,
                              const clack_shape_def *def, clack_shape *out) {
    return CK_REPORT(
        add_plain(world, body, &(clack_geometry){.type = CLACK_CIRCLE, .radius = radius}, def, out));
}

clack_status clack_add_box(clack_world *world, clack_body body, clack_vec2 half, const clack_shape_def *def,
                           clack_shape *out) {
    return CK_REPORT(add_plain(world, body, &(clack_geometry){.type = CLACK_BOX, .half = half}, def, out));
}

clack_status clack_add_capsule(clack_world *world, clack_body body, clack_vec2 a, clack_vec2 b,
                               clack_real radius, const clack_shape_def *def, clack_shape *out) {
    return CK_REPORT(add(
        world, body, &(clack_geometry){.type = CLACK_CAPSULE, .a = a, .b = b, .radius = radius}, def, out));
}

clack_status clack_add_segment(clack_world *world, clack_body body, clack_vec2 a, clack_vec2 b,
                               const clack_shape_def *def, clack_shape *out) {
    return CK_REPORT(add(world, body, &(clack_geometry){.type = CLACK_SEGMENT, .a = a, .b = b}, def, out));
}

clack_status clack_add_polygon(clack_world *world, clack_body body, const clack_polygon *polygon,
                               const clack_shape_def *def, clack_shape *out) {
    return CK_REPORT(
        add(world, body, &(clack_geometry){.type = CLACK_POLYGON, .polygon = polygon}, def, out));
}

void ck_release_shape(clack_world *world, ck_shape *shape) {
    const uint16_t index = ck_shape_index(world, shape);
    if (ck_is_terrain(shape)) {
        uint16_t kept = 0;
        for (unsigned i = 0; i < world->tile_edit_pool.used; i++)
            if (world->tile_edits[i].shape_ != index) world->tile_edits[kept++] = world->tile_edits[i];
        world->tile_edit_pool.used = kept;
        world->terrain_count--;
    }
    ck_release_slot(&world->shape_pool, &shape->slot, index);
}

clack_status clack_shape_destroy(clack_world *world, clack_shape shape) {
    ck_shape *s = ck_find_shape(world, shape);
    const clack_status status = ck_check_found(world, s);
    if (status) return CK_REPORT(status);
    ck_body *body = ck_body_of(world, s);
    const bool solid = !(s->flags & CLACK_SHAPE_SENSOR);
    ck_stir_field(world, s);
    ck_remove_contacts(world, body, CLACK_SLOT(shape));
    if (ck_is_enabled(body)) ck_tree_remove(&world->tree, CLACK_SLOT(shape));
    uint16_t *link = &body->first_shape;
    while (*link != CLACK_SLOT(shape)) link = &world->shapes[*link].slot.next;
    *link = s->slot.next;
    ck_release_shape(world, s);
    ck_update_mass(world, body);
    if (solid) ck_wake(world, body);
    return CLACK_OK;
}

/* Checks the shape, then the value's own status. NULL, with *status set, if either is bad. */
static ck_shape *open_shape(clack_world *world, clack_shape shape, clack_status *status) {
    ck_shape *s = ck_find_shape(world, shape);
    const clack_status found = ck_check_found(world, s);
    if (found) *status = found;
    return *status ? NULL : s;
}

static void reshaped(clack_world *world, ck_shape *shape) {
    ck_body *body = ck_body_of(world, shape);
    ck_update_mass(world, body);
    if (ck_is_enabled(body)) ck_update_bounds(world, body);
    ck_disturb(world, shape, NULL);
}

clack_status clack_shape_set_geometry(clack_world *world, clack_shape shape, const clack_geometry *geometry) {
    ck_form form;
    clack_status status = pack(world, geometry, ck_check_geometry, &form);
    ck_shape *s = open_shape(world, shape, &status);
    if (s && (ck_is_terrain(s) || (s->field && !ck_can_be_field(geometry))))
        status = CLACK_ERR_KIND;
    else if (s && ck_body_of(world, s)->type == CLACK_DYNAMIC)
        status = ck_check_dynamic_form(world, geometry->type, &form);
    if (!s || status) return CK_REPORT(status);
    ck_stir_field(world, s);
    s->type = geometry->type;
    s->form = form;
    reshaped(world, s);
    return CLACK_OK;
}

clack_status clack_shape_set_material(clack_world *world, clack_shape shape, const clack_material *material) {
    clack_status status = CLACK_OK;
    ck_shape *s = open_shape(world, shape, &status);
    if (s) status = s->field ? CLACK_ERR_KIND : ck_pack_material(world, material, &s->as.solid.surface);
    if (!status) ck_disturb(world, s, NULL);
    return CK_REPORT(status);
}

clack_status clack_shape_set_filter(clack_world *world, clack_shape shape, clack_filter filter) {
    clack_status status = CLACK_OK;
    ck_shape *s = open_shape(world, shape, &status);
    if (!s) return CK_REPORT(status);
    ck_stir_field(world, s);
    s->filter = with_category(filter);
    ck_disturb(world, s, NULL);
    return CLACK_OK;
}

clack_status clack_shape_set_density(clack_world *world, clack_shape shape, clack_real density) {
    clack_status status = ck_check_mass(density);
    ck_shape *s = open_shape(world, shape, &status);
    if (!s || s->field) return CK_REPORT(s ? CLACK_ERR_KIND : status);
    s->as.solid.density = density;
    reshaped(world, s);
    return CLACK_OK;
}

clack_status clack_shape_set_flags(clack_world *world, clack_shape shape, uint32_t flags, bool on) {
    clack_status status = check_flags(flags);
    ck_shape *s = open_shape(world, shape, &status);
    if (!s) return CK_REPORT(status);
    const uint32_t changed = (on ? ~(uint32_t)s->flags : s->flags) & flags;
    if (changed & CLACK_SHAPE_SENSOR && s->field) return CK_REPORT(CLACK_ERR_KIND);
    /* These decide which shape an event names first, and an end must name them as its begin did. */
    if (changed & CLACK_SHAPE_SENSOR ||
        (changed & CLACK_SHAPE_SEES_SENSORS && s->flags & CLACK_SHAPE_SENSOR)) {
        ck_remove_contacts(world, ck_body_of(world, s), CLACK_SLOT(shape));
        ck_wake(world, ck_body_of(world, s));
    }
    s->flags ^= (uint8_t)changed;
    if (changed) reshaped(world, s);
    return CLACK_OK;
}

clack_status clack_shape_set_tag(clack_world *world, clack_shape shape, uint32_t tag) {
    clack_status status = CLACK_OK;
    ck_shape *s = open_shape(world, shape, &status);
    if (s) s->tag = tag;
    return CK_REPORT(status);
}
