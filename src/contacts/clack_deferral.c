/* Bounces that wait for the next step. Slowing a body to land it on a surface would lose the speed that it is
 * to bounce with, so it is swept there instead. */
#include "clack_contacts.h"

static fine speed_of(const clack_world *world, unsigned motion) {
    const ck_twist *v = &world->motions[motion].velocity;
    return ck_rough_length((vec2){v->x, v->y});
}

bool ck_falls_freely(const clack_world *world, const ck_body *body) {
    if (!ck_is_awake(world, body)) return false;
    for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link)) {
        const ck_contact *contact = ck_linked_contact(world, link);
        if (!(contact->flags & CK_BOUNCING) && ck_bears_load(contact)) return false;
    }
    return true;
}

/* The one that is swept rides with the other. That disturbs least if it is the lighter, or of like masses the
 * quicker. */
unsigned ck_side_to_sweep(const clack_world *world, const ck_contact *contact) {
    if (contact->share < UNIT(0.3) || contact->share > UNIT(0.7)) return contact->share < UNIT(0.5);
    return speed_of(world, contact->motion[1]) >= speed_of(world, contact->motion[0]);
}

void ck_defer(clack_world *world, ck_contact *contact) {
    ck_body *swept = ck_body_of(world, &world->shapes[contact->shape[ck_side_to_sweep(world, contact)]]);
    ck_rouse(world, swept);
    ck_motion_of(world, swept)->flags |= CK_FAST;
    contact->flags |= CK_DEFERRED | CK_STALE;
}

/* A contact that bears a load is needed now, or a stack would sink. */
static bool can_wait(const clack_world *world, const ck_contact *contact) {
    const ck_shape *a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
    return !(contact->flags & (CK_SENSOR | CK_OFF | CK_BOUNCING)) &&
           ck_body_of(world, a)->type == CLACK_DYNAMIC &&
           (a->surface.restitution > CK_LIVELY || b->surface.restitution > CK_LIVELY) &&
           !ck_is_set(&contact->point[0].impulse) && !ck_is_set(&contact->point[1].impulse);
}

CK_NOINLINE static void free_body(clack_world *world, ck_motion *motion) {
    for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;
         link = ck_next_contact(world, link)) {
        ck_contact *contact = ck_linked_contact(world, link);
        if (!can_wait(world, contact)) continue;
        contact->gap[0] = contact->gap[1] = CK_MAX_GAP; /* it may be on the solver's list already */
        contact->flags |= CK_DEFERRED | CK_STALE;
        world->contact_flags |= CK_DEFERRED;
        motion->flags |= CK_FAST;
    }
}

/* Solved together, a rack of balls would take a blow as one heavy body. Freed from its neighbours, the ball
 * that is struck meets them in the next step, so the blow travels through the rack. */
void ck_pass_bounces_on(clack_world *world) {
    if (world->flags & CLACK_WORLD_NO_CONTINUOUS) return;
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;) {
        const ck_contact *contact = ck_next_listed(world->contacts, &walk);
        for (unsigned side = 0; side < 2 && contact->flags & CK_BOUNCING; side++) {
            ck_motion *motion = &world->motions[contact->motion[side]];
            if (motion->flags & CK_DYNAMIC) free_body(world, motion);
        }
    }
}
