/* The calls that make, change and destroy things. */
#include "call.h"

void cl_new_world(cl_frame *f) {
    int32_t counts[CL_POOLS];
    for (int i = 0; i < CL_POOLS; i++) counts[i] = integer(f, i);
    const clack_world_def def = {.gravity = vector(f, CL_POOLS), .units_per_meter = number(f, CL_POOLS + 2)};
    cl_world *w;
    if (!refuse(f, cl_world_create(f->host, counts, def, &w))) give_bits(f, (uint32_t)w->number);
}

void cl_load_world(cl_frame *f) {
    cl_world *w;
    if (!refuse(f, cl_load(f->host, f->in[0].bytes, f->in[0].size, &w))) give_bits(f, (uint32_t)w->number);
}

void cl_save_world(cl_frame *f) {
    size_t size;
    if (!refuse(f, cl_save(f->w, &size))) give_bytes(f, f->host->scratch, size);
}

void cl_stats(cl_frame *f) {
    const clack_stats stats = clack_world_stats(f->world);
    size_t bytes = f->w->size;
    for (int slot = 0; slot < f->w->capacity.shapes; slot++)
        if (f->w->attachments[slot]) bytes += f->w->attachments[slot]->size;
    const uint32_t figures[] = {(uint32_t)bytes,   stats.awake,         stats.peak.bodies, stats.peak.moving,
                                stats.peak.shapes, stats.peak.contacts, stats.peak.joints, stats.peak.events};
    for (size_t i = 0; i < sizeof figures / sizeof figures[0]; i++) give_bits(f, figures[i]);
}

void cl_new_body(cl_frame *f) {
    clack_body_def def = {.type = (uint8_t)bits(f, 0),
                          .flags = bits(f, 1),
                          .position = vector(f, 2),
                          .angle = number(f, 4),
                          .velocity = vector(f, 5),
                          .spin = number(f, 7),
                          .linear_damping = number(f, 8),
                          .angular_damping = number(f, 9),
                          .mass = number(f, 10),
                          .top_speed = number(f, 12),
                          .tag = bits(f, 13)};
    if (number(f, 11) == 0) def.flags |= CLACK_BODY_WEIGHTLESS;
    if (number(f, 11) != 1) def.gravity_scale = number(f, 11);
    clack_body made = {0};
    clack_body_create(f->world, &def, &made);
    give_bits(f, made.id);
}

void cl_destroy_shape(cl_frame *f) {
    clack_shape_destroy(f->world, shape(f, 0));
    cl_detach(f->w, shape(f, 0));
}

void cl_destroy_body(cl_frame *f) {
    bool has_attachments = false;
    for (clack_shape each = {0}; (each = clack_body_next_shape(f->world, body(f, 0), each)).id;)
        has_attachments |= f->w->attachments[CLACK_SLOT(each)] != NULL;
    clack_body_destroy(f->world, body(f, 0));
    for (int slot = 0; has_attachments && slot < f->w->capacity.shapes; slot++) {
        const cl_attachment *a = f->w->attachments[slot];
        if (a && !clack_shape_is_valid(f->world, a->shape)) cl_detach(f->w, a->shape);
    }
}

/* The type, and then five numbers: two points and a radius or an angle. */
clack_geometry cl_geometry(const cl_frame *f, int i) {
    clack_geometry geometry = {.type = (uint8_t)bits(f, i)};
    if (geometry.type == CLACK_BOX) {
        geometry.center = vector(f, i + 1), geometry.half = vector(f, i + 3),
        geometry.angle = number(f, i + 5);
    } else {
        geometry.center = geometry.a = vector(f, i + 1), geometry.b = vector(f, i + 3),
        geometry.radius = number(f, i + 5);
    }
    return geometry;
}

clack_filter cl_filter(const cl_frame *f, int i) {
    return (clack_filter){(uint16_t)bits(f, i), (uint16_t)bits(f, i + 1), (int16_t)integer(f, i + 2)};
}

static clack_material material_at(const cl_frame *f, int i) {
    return (clack_material){number(f, i), number(f, i + 1), number(f, i + 2), number(f, i + 3),
                            number(f, i + 4)};
}

/* It follows the body, and the geometry follows it. */
enum { MATERIAL = 1, AFTER_DEF = 12 };

static clack_shape_def shape_def(const cl_frame *f, const clack_material *material) {
    return (clack_shape_def){.material = material,
                             .density = number(f, 6),
                             .filter = cl_filter(f, 7),
                             .flags = bits(f, 10),
                             .tag = bits(f, 11),
                             .up = CLACK_VEC_INIT(0, -1)};
}

void cl_new_shape(cl_frame *f) {
    const clack_material material = material_at(f, MATERIAL);
    const clack_shape_def def = shape_def(f, &material);
    const clack_geometry geometry = cl_geometry(f, AFTER_DEF);
    clack_shape made = {0};
    clack_add_shape(f->world, body(f, 0), &geometry, &def, &made);
    give_bits(f, made.id);
}

static void attach(cl_world *w, clack_shape to, cl_attachment *a) {
    a->shape = to;
    w->attachments[CLACK_SLOT(to)] = a;
}

void cl_new_borrower(cl_frame *f) {
    const clack_material material = material_at(f, MATERIAL);
    const clack_shape_def def = shape_def(f, &material);
    const cl_value *recipe = &f->in[AFTER_DEF + 1];
    cl_attachment *a;
    if (refuse(f, cl_attachment_create(f->w, integer(f, AFTER_DEF), recipe->bytes, recipe->size, &a))) return;
    clack_shape made = {0};
    if (a->type == CLACK_POLYGON) clack_add_polygon(f->world, body(f, 0), &a->as.polygon, &def, &made);
    if (a->type == CLACK_CHAIN) clack_add_chain(f->world, body(f, 0), &a->as.chain, &def, &made);
    if (a->type == CLACK_TILEMAP) clack_add_tilemap(f->world, body(f, 0), &a->as.tilemap, &def, &made);
    if (a->type == CLACK_BITMAP) clack_add_bitmap(f->world, body(f, 0), &a->as.bitmap, &def, &made);
    if (made.id)
        attach(f->w, made, a);
    else
        cl_free(f->host, a, a->size);
    give_bits(f, made.id);
}

static clack_field field_at(const cl_frame *f, int i) {
    return (clack_field){.type = (uint8_t)bits(f, i),
                         .flags = (uint8_t)bits(f, i + 1),
                         .gravity = vector(f, i + 2),
                         .pull = number(f, i + 4),
                         .radius = number(f, i + 5),
                         .flow = vector(f, i + 6),
                         .density = number(f, i + 8),
                         .drag = number(f, i + 9)};
}

void cl_new_field(cl_frame *f) {
    const clack_shape_def def = {.filter = cl_filter(f, 1), .flags = bits(f, 4), .tag = bits(f, 5)};
    const clack_geometry area = cl_geometry(f, 6);
    const clack_field field = field_at(f, 12);
    clack_shape made = {0};
    clack_add_field(f->world, body(f, 0), &area, &field, &def, &made);
    give_bits(f, made.id);
}

void cl_set_field(cl_frame *f) {
    const clack_field field = field_at(f, 1);
    clack_shape_set_field(f->world, shape(f, 0), &field);
}

void cl_set_material(cl_frame *f) {
    const clack_material material = material_at(f, MATERIAL);
    clack_shape_set_material(f->world, shape(f, 0), &material);
}

void cl_set_filter(cl_frame *f) { clack_shape_set_filter(f->world, shape(f, 0), cl_filter(f, 1)); }

void cl_new_joint(cl_frame *f) {
    static clack_status (*const create[])(clack_world *, const clack_joint_def *, clack_joint *) = {
        clack_revolute_create, clack_prismatic_create, clack_wheel_create,   clack_distance_create,
        clack_rope_create,     clack_weld_create,      clack_mouse_create,   clack_motor_create,
        clack_pulley_create,   clack_gear_create,      clack_ratchet_create, clack_no_collide_create};
    const uint32_t kind = bits(f, 2) - CLACK_REVOLUTE;
    const clack_joint_def def = {.a = body(f, 0),
                                 .b = body(f, 1),
                                 .flags = bits(f, 3),
                                 .anchor = vector(f, 4),
                                 .anchor_b = vector(f, 6),
                                 .axis = vector(f, 8),
                                 .lower = number(f, 10),
                                 .upper = number(f, 11),
                                 .speed = number(f, 12),
                                 .max_force = number(f, 13),
                                 .max_torque = number(f, 14),
                                 .hertz = number(f, 15),
                                 .damping_ratio = number(f, 16),
                                 .ground_a = vector(f, 17),
                                 .ground_b = vector(f, 19),
                                 .ratio = number(f, 21),
                                 .tooth = number(f, 22),
                                 .break_force = number(f, 23),
                                 .break_torque = number(f, 24),
                                 .tag = bits(f, 25)};
    clack_joint made = {0};
    refuse(f,
           kind < sizeof create / sizeof create[0] ? create[kind](f->world, &def, &made) : CLACK_ERR_INVALID);
    give_bits(f, made.id);
}

static cl_attachment *attachment(cl_frame *f, int32_t type) {
    cl_attachment *a = cl_attachment_of(f->w, shape(f, 0), type);
    if (!a) refuse(f, CLACK_ERR_KIND);
    return a;
}

/* Columns and rows count from 1, as in Lua. */
static uint16_t *cell_of(cl_frame *f) {
    cl_attachment *a = attachment(f, CLACK_TILEMAP);
    const uint32_t column = bits(f, 1) - 1, row = bits(f, 2) - 1;
    if (!a) return NULL;
    const clack_tilemap *map = &a->as.tilemap;
    if (column < map->columns && row < map->rows)
        return (uint16_t *)map->cells + (row * map->columns + column);
    refuse(f, CLACK_ERR_RANGE);
    return NULL;
}

void cl_set_tile(cl_frame *f) {
    uint16_t *cell = cell_of(f);
    if (!cell || refuse(f, bits(f, 3) > UINT16_MAX ? CLACK_ERR_RANGE : CLACK_OK)) return;
    *cell = (uint16_t)bits(f, 3);
    clack_tilemap_changed(f->world, shape(f, 0), integer(f, 1) - 1, integer(f, 2) - 1, 1, 1);
}

void cl_get_tile(cl_frame *f) {
    const uint16_t *cell = cell_of(f);
    if (cell) give_bits(f, *cell);
}

void cl_tile_of(cl_frame *f) {
    const cl_attachment *a = attachment(f, CLACK_TILEMAP);
    if (!a) return;
    give_bits(f, bits(f, 1) % a->as.tilemap.columns + 1);
    give_bits(f, bits(f, 1) / a->as.tilemap.columns + 1);
}

void cl_paint(cl_frame *f) {
    const clack_geometry geometry = cl_geometry(f, 2);
    (truth(f, 1) ? clack_bitmap_fill : clack_bitmap_carve)(f->world, shape(f, 0), &geometry,
                                                           (clack_pose){{0, 0}, 0});
}

void cl_set_mover(cl_frame *f) {
    cl_attachment *a;
    if (refuse(f, cl_attachment_create(f->w, CL_MOVER, f->in[1].bytes, f->in[1].size, &a))) return;
    a->as.mover.shape = shape(f, 0);
    /* A move in no time only checks the shape and the settings. */
    if (refuse(f, clack_mover_move(f->world, &a->as.mover, 0))) {
        cl_free(f->host, a, a->size);
        return;
    }
    cl_detach(f->w, shape(f, 0));
    attach(f->w, shape(f, 0), a);
}

void cl_move(cl_frame *f) {
    cl_attachment *a = attachment(f, CL_MOVER);
    if (!a) return;
    a->as.mover.shape = shape(f, 0);
    a->as.mover.velocity = vector(f, 1);
    clack_mover_move(f->world, &a->as.mover, number(f, 3));
    give_vector(f, a->as.mover.velocity);
}

void cl_drop(cl_frame *f) {
    cl_attachment *a = attachment(f, CL_MOVER);
    if (a) a->as.mover.flags |= CLACK_MOVER_DROP;
}

/* The ground, wall, ceiling or crusher, by its number. */
void cl_mover_touch(cl_frame *f) {
    const cl_attachment *a = attachment(f, CL_MOVER);
    if (!a) return;
    const clack_mover *m = &a->as.mover;
    const clack_shape shapes[] = {m->ground, m->wall, m->ceiling, m->crusher};
    const uint32_t cells[] = {m->ground_cell, m->wall_cell, m->ceiling_cell, m->crusher_cell},
                   which = bits(f, 1) % 4;
    give_bits(f, shapes[which].id);
    give_bits(f, cells[which]);
    if (which < 2) give_vector(f, which ? m->wall_normal : m->ground_normal);
}
