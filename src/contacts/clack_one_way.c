/* A one-way shape holds what is on its up side. Once passed into, it holds nothing until that is clear. */
#include "clack_contacts.h"

bool ck_passes_through(const clack_world *world, const ck_contact *contact, const ck_mixture *mixed,
                       const ck_manifold *manifold) {
    for (unsigned side = 0; side < 2; side++) {
        if (!mixed->one_way[side]) continue;
        const ck_dir up =
            ck_rotation(ck_side_body(world, contact, side)->turn + ((uint32_t)mixed->up[side] << 16));
        const unit facing = ck_cosine(side ? ck_opposite(up) : up, manifold->normal);
        if (facing < UNIT(0.4) || ck_side_body(world, contact, !side)->flags & CLACK_BODY_DROP_THROUGH)
            return true;
        if (contact->flags & CK_PASSING &&
            ck_manifold_gap(manifold) < -ck_multiple(world->slop, CK_ONE_WAY_SLOPS))
            return true;
    }
    return false;
}
