/* Continuous collision: the step's impacts, earliest first. A body that one deflects looks again along its
 * new path, so it meets a second wall in the same step, and loses no time. */
#include "clack_contacts.h"

/* The rows of a contact stay true while its bodies are near where they were measured. */
CK_NOINLINE static void review_contacts(clack_world *world, const ck_body *body, const ck_contact *impact,
                                        bool deflected) {
    for (unsigned link = body->first_contact, next; link != CK_NONE; link = next) {
        ck_contact *c = ck_linked_contact(world, link);
        next = c->next[link & 1];
        if (c->flags & CK_SENSOR && !(c->marks & CK_QUEUED)) continue;
        if (deflected && c != impact &&
            (c->flags & CK_PREDICTED || (!ck_bears_load(c) && ck_is_fast(world, ck_side_motion(world, c, 0),
                                                                         ck_side_motion(world, c, 1)))))
            ck_refresh_contact(world, c);
        else if (!(c->flags & CK_OFF))
            ck_schedule_contact(world, c, true);
    }
}

CK_NOINLINE static void cover_rest_of_path(clack_world *world, const ck_motion *m) {
    const ck_twist heading = ck_heading(world, m);
    ck_twist from = m->move, to = m->move;
    ck_add_twist(&from, ck_twist_part(heading, ck_now(world)));
    ck_add_twist(&to, heading);
    ck_cover_path(world, &world->bodies[m->body], from, to);
}

static void follow(clack_world *world, ck_motion *m, const ck_contact *impact) {
    const ck_body *body = &world->bodies[m->body];
    const bool deflected = m->flags & CK_DEFLECTED && !(world->flags & CLACK_WORLD_NO_CONTINUOUS);
    m->flags &= (uint16_t)~CK_DEFLECTED;
    cover_rest_of_path(world, m);
    review_contacts(world, body, impact, deflected);
    if (deflected) ck_search_again(world, body);
}

/* Returns the first of the bodies that it reached. */
CK_NOINLINE static ck_motion *strike(clack_world *world, ck_contact *contact, fine kick) {
    ck_island struck;
    ck_apply_impact(world, contact, kick, &struck);
    ck_ungather(world, struck.first);
    return struck.first;
}

void ck_resolve_impacts(clack_world *world) {
    while (world->first_impact != CK_NONE) {
        ck_contact *contact = &world->contacts[world->first_impact];
        world->now = contact->time;
        /* A sleeper is woken only by an impact that comes about, and then needs its own contacts. */
        if (ck_wake_contact(world, contact)) {
            ck_collide(world);
            continue;
        }
        ck_cancel_impact(world, contact);
        if (contact->flags & CK_SENSOR) {
            ck_begin_sensing(world, contact);
            continue;
        }
        const fine kick = contact->flags & CK_SPECIAL_PAIR ? ck_announce_impact(world, contact) : 0;
        CK_FOR_EACH_GATHERED(m, strike(world, contact, kick)) {
            if (m->flags & CK_STRUCK) follow(world, m, contact);
        }
        if (world->collided_count != world->awake_count) ck_collide(world);
    }
}
