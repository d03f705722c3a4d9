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
    *traits = (ck_traits){shape->as.solid.surface, shape->as.solid.up, shape->flags, shape->tag};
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

clack_status ck_pack_material(const clack_world *world, const clack_material *material, ck_surface *surface) {
    static const clack_material usual = {.friction = CLACK_DEFAULT_FRICTION};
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
