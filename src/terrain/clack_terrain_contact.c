/* What the step asks of every kind of terrain. */
#include "clack_terrain.h"

clack_aabb ck_turned_terrain_box(const ck_shape *shape, ck_dir rotation) {
    return ck_rotate_box(ck_kind_of(shape)->box(shape->form.terrain.data), rotation);
}

void ck_start_terrain_walk(const clack_world *world, const ck_shape *shape, const ck_bounds *bounds,
                           ck_child_walk *walk) {
    enum { NEAR = 1 << 22 }; /* lines that any real can take */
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

void ck_collide_terrain(const clack_world *world, const ck_shape *a, uint32_t child, const ck_shape *b,
                        real margin, bool smooth, ck_manifold *out) {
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
        ck_seam seam;
        ck_start_seam(&seam, world, a, child, origin, &hull, &other);
        seam.toucher = b;
        if (out->count && smooth) kind->remove_ghosts(&seam, margin, out);
    }
    if (out->count && body_a->turn) out->normal = ck_rotate_dir(body_a->frame.rotation, out->normal);
}
