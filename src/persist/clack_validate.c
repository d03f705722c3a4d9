/* What a load requires beyond the range of each field: all that the kernel would otherwise trust. */
#include "../fields/clack_field.h"
#include "../terrain/clack_bitmap.h"
#include "../terrain/clack_tiles.h"
#include "../world/clack_shape.h"
#include "clack_format.h"

bool ck_validate_settings(const clack_world *world) {
    return ck_vec_within(world->gravity, ck_times(world->units_per_meter, ck_scale_of_int(1000))) &&
           world->restitution_threshold >= 0 && world->hit_threshold >= 0 &&
           world->awake_count <= world->motion_pool.used && world->reserved_events <= world->event_pool.used;
}

/* What was given follows from nothing else, so it must be what clack_body_set_mass would have taken. */
bool ck_validate_motion(const clack_world *world, const ck_motion *motion) {
    const scale radius = ck_scale_mul(motion->gyration, world->meters_per_unit);
    const scale most = ck_scale_of_int(CK_MAX_GYRATION + 1); /* the radius has been rounded since */
    if (motion->flags & CK_INERTIA_GIVEN && ck_scale_less(most, radius)) return false;
    if (motion->flags & CK_MASS_GIVEN &&
        (ck_scale_less(motion->mass, ck_scale(CK_SMALL)) || ck_scale_less(ck_scale(CK_LARGE), motion->mass)))
        return false;
    return motion->gyration != 0 && !(motion->flags & CK_STEP_FLAGS);
}

bool ck_validate_shape(const clack_world *world, const ck_shape *shape) {
    const ck_form *form = &shape->form;
    clack_geometry geometry = {.type = shape->type};
    if (shape->search & CK_PARTNER) return false; /* a search would pass over it */
    if (ck_is_terrain(shape)) return !shape->field;
    if (shape->type == CLACK_BOX) {
        geometry.center = form->box.center;
        geometry.half = form->box.half;
        geometry.angle = ck_radians(form->box.turn);
    } else if (shape->type == CLACK_POLYGON) {
        geometry.polygon = form->polygon.data;
        geometry.radius = form->polygon.radius;
    } else {
        geometry.center = geometry.a = form->capsule.a;
        geometry.b = form->capsule.b;
        geometry.radius = form->capsule.radius;
        if (shape->type == CLACK_CIRCLE && !ck_is_zero(ck_minus(geometry.b, geometry.a))) return false;
        if (shape->type == CLACK_SEGMENT && geometry.radius != 0) return false;
    }
    if (shape->field) {
        const clack_field field = ck_unpack_field(shape);
        if (!(shape->flags & CLACK_SHAPE_SENSOR) || !ck_can_be_field(&geometry) ||
            ck_check_field(world, &field))
            return false;
    }
    return !ck_check_geometry(&geometry, ck_smallest_size(world));
}

bool ck_validate_joint(const ck_joint *joint) {
    const ck_joint_kind *kind = joint->kind;
    if (joint->body[0] == joint->body[1] || joint->flags & ~(kind->has | CLACK_JOINT_COLLIDE) ||
        (joint->hertz != 0 && !(kind->has & CK_HAS_SPRING)))
        return false;
    const bool has_target = kind->id == CLACK_MOUSE || kind->id == CLACK_MOTOR;
    if (!has_target && !ck_vec_within(joint->anchor[0], CLACK_MAX_POSITION)) return false;
    if (kind->id == CLACK_PULLEY) return !ck_check_ratio(joint->as.pulley.ratio);
    if (kind->id == CLACK_GEAR) return !ck_check_ratio(joint->as.gear.ratio);
    if (kind->id == CLACK_RATCHET) return ck_abs(joint->as.gear.ratio) >= REAL(0.001);
    const real length = ck_length(ck_dir_to_vec(joint->as.drive.axis));
    if (kind->has & CK_SLIDES && !ck_within(length - REAL(1), REAL(0.01))) return false;
    return joint->as.drive.lower <= joint->as.drive.upper &&
           (kind->id != CLACK_ROPE || joint->as.drive.lower >= 0);
}

static bool validate_body(const clack_world *world, const ck_body *body, bool has_caches) {
    const ck_motion *motion = ck_motion_of(world, body);
    const bool dynamic = body->type == CLACK_DYNAMIC;
    real extent = 0;
    for (unsigned i = body->first_shape; i != CK_NONE && dynamic; i = world->shapes[i].slot.next) {
        const ck_shape *shape = &world->shapes[i];
        if (ck_check_dynamic_form(world, shape->type, &shape->form)) return false;
        const clack_aabb box = ck_shape_box(shape, CK_NO_ROTATION);
        extent = ck_max(extent, ck_max(ck_max(box.max.x, box.max.y), -ck_min(box.min.x, box.min.y)));
    }
    if (!(motion->flags & CK_INERTIA_GIVEN) && !ck_vec_within(motion->center, extent + world->slop))
        return false;
    if (has_caches && body->motion && !ck_mass_is_current(world, body)) return false;
    return dynamic == ((motion->flags & CK_DYNAMIC) != 0);
}

static bool validate_bodies(const clack_world *world, bool has_caches) {
    unsigned pending = 0;
    for (unsigned i = 0; i < world->body_pool.peak; i++) {
        const ck_body *body = &world->bodies[i];
        if (ck_is_live(&body->slot) && !validate_body(world, body, has_caches)) return false;
        pending += (body->flags & CK_BODY_PENDING) != 0;
    }
    for (unsigned i = world->first_pending; i != CK_NONE; i = world->bodies[i].slot.next)
        if (!pending-- || !(world->bodies[i].flags & CK_BODY_PENDING) || !ck_is_enabled(&world->bodies[i]))
            return false;
    return !pending;
}

/* The cells of a tile map or bitmap, or the segments of other terrain. */
static uint32_t cell_count(const ck_shape *terrain) {
    const void *data = terrain->form.terrain.data;
    if (terrain->type == CLACK_TILEMAP)
        return (uint32_t)ck_map_of(terrain)->columns * ck_map_of(terrain)->rows;
    if (terrain->type == CLACK_HEIGHTFIELD) return ((const clack_heightfield *)data)->count - 1U;
    if (terrain->type == CLACK_CHAIN) return (uint32_t)ck_last_segment(data) + 1;
    const clack_bitmap *bitmap = data;
    return (uint32_t)(ck_bitmap_cells(bitmap->width) * ck_bitmap_cells(bitmap->height));
}

static bool validate_contact(const clack_world *world, const ck_contact *contact) {
    const ck_shape *a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
    if (!ck_is_live(&a->slot) || !ck_is_live(&b->slot) || a->body == b->body || ck_is_terrain(b))
        return false;
    if (ck_is_terrain(a) ? ck_cell_of(contact->child) >= cell_count(a) : contact->child != 0) return false;
    if (contact->flags & CK_SENSOR) return (contact->flags & CK_OFF) != 0;
    const ck_body *body_a = ck_body_of(world, a), *body_b = ck_body_of(world, b);
    return body_b->type == CLACK_DYNAMIC &&
           (contact->flags & CK_RECHECK ||
            contact->share == ck_share(ck_motion_of(world, body_a), ck_motion_of(world, body_b)));
}

static bool validate_tile_edit(const clack_world *world, const clack_tile_edit *edit) {
    const ck_shape *shape = &world->shapes[edit->shape_];
    if (shape->type != CLACK_TILEMAP || edit->cell_ >= cell_count(shape) ||
        (edit->value_ > UINT8_MAX && ck_map_of(shape)->cell_bytes != 2))
        return false;
    return edit == world->tile_edits ||
           (edit[-1].shape_ == edit->shape_ ? edit[-1].cell_ < edit->cell_ : edit[-1].shape_ < edit->shape_);
}

/* The lists are walked only once clack_world_check has found that they end. */
bool ck_validate_world(const clack_world *world, bool has_caches) {
    if (clack_world_check(world) || !validate_bodies(world, has_caches)) return false;
    for (unsigned i = 0; i < world->contact_pool.peak; i++)
        if (world->contacts[i].flags && !validate_contact(world, &world->contacts[i])) return false;
    for (unsigned i = 0; i < world->tile_edit_pool.used; i++)
        if (!validate_tile_edit(world, &world->tile_edits[i])) return false;
    return true;
}
