/* Adding and changing fields. */
#include "clack_field.h"

#include "../world/clack_body.h"

clack_status ck_check_field(const clack_world *world, const clack_field *field) {
    if (!field || field->type < CLACK_FIELD_GRAVITY || field->type > CLACK_FIELD_WATER ||
        field->flags & ~CLACK_FIELD_REPLACES_GRAVITY)
        return CLACK_ERR_INVALID;
    const real strongest = ck_times(world->units_per_meter, ck_scale_of_int(1000));
    ck_twist unused;
    clack_status status = ck_check_vec(field->gravity, strongest);
    if (!status) status = ck_check_real(field->pull, strongest);
    if (!status) status = ck_check_size(field->radius, CLACK_MAX_EXTENT);
    if (!status) status = ck_check_velocity(world, field->flow, &unused);
    if (!status && field->density != 0) status = ck_check_mass(field->density);
    return status ? status : ck_check_size(field->drag, CK_MAX_DAMPING);
}

static void pack(const clack_field *field, ck_shape *shape) {
    shape->field = field->type | field->flags;
    shape->as.field.vector = field->type == CLACK_FIELD_GRAVITY          ? field->gravity
                             : field->type == CLACK_FIELD_RADIAL_GRAVITY ? (vec2){field->pull, field->radius}
                                                                         : field->flow;
    shape->as.field.density = field->density != 0 ? field->density : REAL(1);
    shape->as.field.drag = field->drag;
}

clack_field ck_unpack_field(const ck_shape *shape) {
    const vec2 vector = shape->as.field.vector;
    clack_field field = {.type = (uint8_t)ck_field_type(shape),
                         .flags = shape->field & CLACK_FIELD_REPLACES_GRAVITY};
    if (field.type == CLACK_FIELD_GRAVITY) {
        field.gravity = vector;
    } else if (field.type == CLACK_FIELD_RADIAL_GRAVITY) {
        field.pull = vector.x;
        field.radius = vector.y;
    } else if (field.type) {
        field.flow = vector;
        field.density = shape->as.field.density;
        field.drag = shape->as.field.drag;
    }
    return field;
}

clack_status clack_add_field(clack_world *world, clack_body body, const clack_geometry *area,
                             const clack_field *field, const clack_shape_def *def, clack_shape *out) {
    clack_shape_def sensor = {.flags = CLACK_SHAPE_SENSOR};
    if (def)
        sensor = (clack_shape_def){
            .filter = def->filter, .flags = def->flags | CLACK_SHAPE_SENSOR, .tag = def->tag};
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_field(world, field);
    if (!status) status = ck_check_geometry(area, 0);
    if (!status)
        status = ck_can_be_field(area) ? ck_attach_geometry(world, body, area, &sensor) : CLACK_ERR_KIND;
    if (status) return CK_REPORT(status);
    pack(field, &world->shapes[world->bodies[CLACK_SLOT(body)].first_shape]);
    world->apply_fields = ck_apply_fields;
    return ck_admit_shape(world, body, out);
}

clack_status clack_shape_set_field(clack_world *world, clack_shape shape, const clack_field *field) {
    ck_shape *s = ck_find_shape(world, shape);
    clack_status status = ck_check_found(world, s);
    if (!status) status = s->field ? ck_check_field(world, field) : CLACK_ERR_KIND;
    if (status) return CK_REPORT(status);
    pack(field, s);
    ck_stir_field(world, s);
    return CLACK_OK;
}

clack_field clack_shape_field(const clack_world *world, clack_shape shape) {
    return ck_unpack_field(ck_read_shape(world, shape, __func__));
}
