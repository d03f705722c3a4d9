/* Making up for the cache words that a load has passed over. Their fields start at zero. */
#include "../world/clack_body.h"
#include "clack_load.h"

void ck_start_motion(ck_motion *motion, bool dynamic) {
    ck_twist *v = &motion->velocity, *f = &motion->force;
    *v = ck_hold_twist(v, CK_MAX_SPEED);
    *f = ck_hold_twist(f, FINE(16));
    if (!(motion->flags & CK_MASS_GIVEN)) motion->mass = SCALE(1);
    motion->flags |= dynamic ? CK_SPECIAL | CK_DYNAMIC : CK_SPECIAL;
}

void ck_start_shape(const clack_world *world, ck_shape *shape, ck_bounds *leaf) {
    const ck_body *body = ck_body_of(world, shape);
    *leaf = ck_bounds_at(body->frame.position, ck_shape_box(shape, body->frame.rotation), world->margin);
    shape->search = CK_NEW_BOUNDS;
}

void ck_start_contact(ck_contact *contact) { contact->flags |= CK_RECHECK; }

void ck_rebuild_caches(clack_world *world) {
    for (unsigned i = 0; i < world->body_pool.peak; i++) {
        ck_body *body = &world->bodies[i];
        if (!ck_is_live(&body->slot)) continue;
        for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
            if (body->type == CLACK_STATIC) ck_linked_contact(world, link)->flags |= CK_GROUNDED;
        if (body->motion) {
            ck_motion *motion = ck_motion_of(world, body);
            const ck_twist force = motion->force;
            ck_update_mass(world, body);
            motion->force = force;
            if (body->flags & CLACK_BODY_ASLEEP) motion->flags |= CK_SUPPORTED;
        }
        if (ck_is_awake(world, body))
            ck_update_bounds(world, body);
        else if (ck_is_enabled(body))
            ck_make_pending(world, body);
    }
}
