#include "clack_children.h"

bool ck_load_child(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                   ck_hull *hull) {
    if (ck_is_terrain(shape)) return ck_kind_of(shape)->load(world, shape, child, origin, hull);
    /* Nothing reaches it from here, however large its box has grown, and its corners might overflow. This is
     * further than ck_are_remote, since a cast travels. */
    if (!ck_vec_within(origin, 4 * CLACK_MAX_EXTENT)) return false;
    ck_load_hull(shape->type, &shape->form, &(ck_frame){ck_negative(origin), CK_NO_ROTATION}, hull);
    return true;
}

void ck_child_traits(const clack_world *world, const ck_shape *shape, uint32_t child, ck_traits *traits) {
    *traits = (ck_traits){shape->surface, shape->up, shape->flags, shape->tag};
    if (ck_is_terrain(shape) && ck_kind_of(shape)->traits)
        ck_kind_of(shape)->traits(world, shape, child, traits);
}

uint8_t ck_child_flags(const clack_world *world, const ck_shape *shape, uint32_t child) {
    ck_traits traits;
    ck_child_traits(world, shape, child, &traits);
    return traits.flags;
}

uint32_t ck_side_tag(const clack_world *world, const ck_contact *contact, unsigned side) {
    ck_traits traits;
    ck_child_traits(world, &world->shapes[contact->shape[side]], contact->child, &traits);
    return traits.tag;
}

real ck_from_grid(int32_t lines) {
    const int32_t most = ck_to_grid(CLACK_MAX_POSITION + CLACK_MAX_EXTENT / 2);
    return ck_unpack(lines > most ? most : lines < -most ? -most : lines, 8);
}

void ck_start_walk(const clack_world *world, const ck_shape *shape, const ck_bounds *bounds,
                   ck_child_walk *walk) {
    enum { NEAR = 1 << 22 }; /* lines that any real can take */
    walk->started = false;
    if (!ck_is_terrain(shape)) return;
    const ck_frame *frame = &ck_body_of(world, shape)->frame;
    const int32_t x = ck_to_grid(frame->position.x), y = ck_to_grid(frame->position.y);
    const ck_bounds b = {bounds->min_x - x - 1, bounds->min_y - y - 1, bounds->max_x - x + 1,
                         bounds->max_y - y + 1};
    if (CK_FOR_SPEED && ((b.min_x + NEAR) | (b.min_y + NEAR) | (NEAR - b.max_x) | (NEAR - b.max_y)) >= 0)
        walk->box = (clack_aabb){{ck_unpack(b.min_x, 8), ck_unpack(b.min_y, 8)},
                                 {ck_unpack(b.max_x, 8), ck_unpack(b.max_y, 8)}};
    else
        walk->box = (clack_aabb){{ck_from_grid(b.min_x), ck_from_grid(b.min_y)},
                                 {ck_from_grid(b.max_x), ck_from_grid(b.max_y)}};
    if (!ck_is_unrotated(frame->rotation))
        walk->box = ck_rotate_box(walk->box, (ck_dir){frame->rotation.x, -frame->rotation.y});
}

CLACK_HOT void ck_collide_terrain(const clack_world *world, const ck_shape *a, uint32_t child,
                                  const ck_shape *b, real margin, bool smooth, ck_manifold *out) {
    const ck_terrain_kind *kind = ck_kind_of(a);
    const ck_body *body_a = ck_body_of(world, a);
    const ck_frame *frame_b = &ck_body_of(world, b)->frame;
    ck_frame local = {{0, 0}, frame_b->rotation};
    vec2 origin = ck_far_minus(frame_b->position, body_a->frame.position);
    out->origin_a = ck_negative(origin);
    if (body_a->turn) {
        origin = ck_unrotate(body_a->frame.rotation, origin);
        local.rotation = ck_unrotate_dir(body_a->frame.rotation, local.rotation);
    }
    ck_hull hull, other;
    out->count = 0;
    out->separation = CLACK_REAL_MAX;
    if (!kind->load(world, a, child, origin, &hull)) return;
    ck_load_hull(b->type, &b->form, &local, &other);
    if (!smooth || !kind->collide_quickly ||
        !kind->collide_quickly(world, a, child, &hull, &other, margin, out)) {
        ck_collide_hulls(&hull, &other, margin, out);
        if (out->count && smooth) kind->remove_ghosts(world, a, child, origin, &hull, &other, margin, out);
    }
    if (out->count && body_a->turn) out->normal = ck_rotate_dir(body_a->frame.rotation, out->normal);
}

clack_status ck_pack_material(const clack_world *world, const clack_material *material, ck_surface *surface) {
    static const clack_material usual = {.friction = REAL(0.6)};
    if (!material) material = &usual;
    const real fastest = ck_multiple(world->units_per_meter, 100);
    clack_status status = ck_check_size(material->friction, REAL(7));
    if (!status) status = ck_check_size(material->restitution, REAL(2));
    if (!status) status = ck_check_size(material->rolling_resistance, REAL(1));
    if (!status) status = ck_check_real(material->surface_speed, fastest);
    if (!status) status = ck_check_size(material->kick, fastest);
    if (status) return status;
    *surface =
        (ck_surface){(uint16_t)ck_pack(material->friction, 12), (uint16_t)ck_pack(material->restitution, 12),
                     (uint16_t)ck_pack(material->rolling_resistance, 12),
                     (int16_t)ck_pack(ck_times(material->surface_speed, world->meters_per_unit), 8),
                     (int16_t)ck_pack(ck_times(material->kick, world->meters_per_unit), 8)};
    return CLACK_OK;
}
