/* A one-way shape holds what is on its up side. Once passed into, it holds nothing until that is clear. */
#include "clack_contacts.h"

/* The cosine of the steepest surface that holds. */
#define LEAST_FACING UNIT(0.4)

/* The normal of the face that holds and is nearest to `normal`, with the radius round the hull. */
CK_NOINLINE static real find_top(const clack_world *world, const ck_contact *contact, unsigned side,
                                 ck_dir up, ck_dir normal, ck_dir *top) {
    const ck_dir rotation = ck_side_body(world, contact, side)->frame.rotation;
    ck_hull hull;
    *top = normal;
    if (!ck_load_child(world, &world->shapes[contact->shape[side]], side ? 0 : contact->child, (vec2){0, 0},
                       &hull))
        return 0;
    unit nearest = -UNIT(1);
    for (int i = 0; i < hull.count && hull.count > 1; i++) {
        const ck_dir face = ck_rotate_dir(rotation, hull.normals[i]);
        if (ck_cosine(face, up) < LEAST_FACING || ck_cosine(face, normal) <= nearest) continue;
        nearest = ck_cosine(face, normal);
        *top = face;
    }
    return hull.radius;
}

/* Something round meets the end at a slant, however it comes. It comes from the side if a box of its size, on
 * its path, would have been below the top on reaching the end. */
CK_NOINLINE static bool comes_from_the_side(const clack_world *world, const ck_contact *contact,
                                            unsigned side, ck_dir up, ck_dir normal) {
    const ck_shape *other = &world->shapes[contact->shape[!side]];
    if (other->type == CLACK_BOX || ck_is_terrain(other)) return false;
    ck_dir top;
    const real radius =
        (other->type == CLACK_POLYGON ? other->form.polygon.radius : other->form.capsule.radius) +
        find_top(world, contact, side, up, normal, &top);
    const ck_dir slant = ck_unrotate_dir(top, normal);
    const real below = ck_by_unit(radius, UNIT(1) - slant.x) - world->margin;
    if (below <= 0) return false;
    const ck_twist *own = &ck_motion_of(world, ck_side_body(world, contact, side))->velocity,
                   *its = &ck_motion_of(world, ck_body_of(world, other))->velocity;
    const vec2 closing = ck_unrotate(top, (vec2){own->x - its->x, own->y - its->y});
    const real over = ck_by_unit(radius, UNIT(1) - ck_abs(slant.y));
    return ck_times_real(slant.y < 0 ? -closing.y : closing.y, below) > ck_times_real(closing.x, over);
}

bool ck_passes_through(const clack_world *world, const ck_contact *contact, const ck_mixture *mixed,
                       const ck_manifold *manifold) {
    for (unsigned side = 0; side < 2; side++) {
        if (!mixed->one_way[side]) continue;
        const ck_dir up =
            ck_rotation(ck_side_body(world, contact, side)->turn + ((uint32_t)mixed->up[side] << 16));
        const ck_dir normal = side ? ck_opposite(manifold->normal) : manifold->normal;
        if (ck_cosine(up, normal) < LEAST_FACING ||
            ck_side_body(world, contact, !side)->flags & CLACK_BODY_DROP_THROUGH)
            return true;
        if (contact->flags & CK_PASSING &&
            (ck_manifold_gap(manifold) < -ck_multiple(world->slop, CK_ONE_WAY_SLOPS) ||
             comes_from_the_side(world, contact, side, up, normal)))
            return true;
    }
    return false;
}
