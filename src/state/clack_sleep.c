/* Sleep and waking. Islands are not stored: they are what contacts and joints link. The awake bodies' motion
 * records are kept at the front of their array, so a step never looks at the rest. */
#include "clack_state.h"

void ck_assign_motion(clack_world *world, ck_body *body, unsigned motion) {
    body->motion = (uint16_t)motion;
    for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
        ck_linked_contact(world, link)->motion[link & 1] = (uint16_t)motion;
}

void ck_swap_motions(clack_world *world, unsigned i, unsigned j) {
    if (i == j) return;
    ck_word *a = (ck_word *)&world->motions[i], *b = (ck_word *)&world->motions[j];
    for (unsigned n = 0; n < sizeof(ck_motion) / sizeof *a; n++) {
        const uint32_t held = a[n];
        a[n] = b[n];
        b[n] = held;
    }
    ck_assign_motion(world, &world->bodies[world->motions[i].body], i);
    ck_assign_motion(world, &world->bodies[world->motions[j].body], j);
}

static void tell(clack_world *world, const ck_body *body, int type) {
    clack_event *event = body->flags & CLACK_BODY_SLEEP_EVENTS ? ck_queue_event(world, type) : NULL;
    if (!event) return;
    event->body_a = ck_body_handle(world, ck_body_index(world, body));
    event->tag_a = body->tag;
}

static bool is_moving(const ck_motion *motion) { return ck_is_nonzero(&motion->velocity); }

void ck_rouse(clack_world *world, ck_body *body) {
    if (body->type == CLACK_STATIC || !ck_is_enabled(body)) return;
    if (!ck_is_awake(world, body)) {
        if (body->type == CLACK_KINEMATIC && !is_moving(ck_motion_of(world, body))) return;
        ck_swap_motions(world, body->motion, ++world->awake_count);
        ck_motion_of(world, body)->flags |= CK_MOVED;
        if (body->flags & CLACK_BODY_ASLEEP) tell(world, body, CLACK_EVENT_WAKE);
        body->flags &= (uint16_t)~CLACK_BODY_ASLEEP;
    }
    ck_motion_of(world, body)->rest_time = 0;
}

/* A walk over the bodies that one body's solid contacts and joints lead to. */
typedef struct {
    unsigned contact, joint;
} neighbors;

static neighbors neighbors_of(const ck_body *body) {
    return (neighbors){body->first_contact, body->first_joint};
}

static ck_body *next_neighbor(const clack_world *world, neighbors *walk) {
    while (walk->contact != CK_NONE) {
        const unsigned link = walk->contact;
        walk->contact = ck_next_contact(world, link);
        if (!(ck_linked_contact(world, link)->flags & CK_OFF)) return ck_across_contact(world, link);
    }
    while (walk->joint != CK_NONE) {
        const unsigned link = walk->joint;
        walk->joint = ck_next_joint(world, link);
        if (ck_joint_links(world, link)) return ck_across_joint(world, link);
    }
    return NULL;
}

static void rouse_neighbors(clack_world *world, const ck_body *body) {
    neighbors walk = neighbors_of(body);
    for (ck_body *other; (other = next_neighbor(world, &walk)) != NULL;)
        if (other->type == CLACK_DYNAMIC && !ck_is_awake(world, other)) ck_rouse(world, other);
}

/* The end of the awake records serves as the queue of a breadth-first search. */
void ck_wake(clack_world *world, ck_body *body) {
    unsigned next = world->awake_count + 1U;
    ck_rouse(world, body);
    if (body->type == CLACK_KINEMATIC && ck_is_awake(world, body)) rouse_neighbors(world, body);
    for (; next <= world->awake_count; next++)
        rouse_neighbors(world, &world->bodies[world->motions[next].body]);
}

void ck_wake_all(clack_world *world) {
    for (unsigned i = 0; i < world->body_pool.peak; i++)
        if (ck_is_live(&world->bodies[i].slot)) ck_rouse(world, &world->bodies[i]);
}

void ck_retire(clack_world *world, ck_body *body) {
    if (!ck_is_awake(world, body)) return;
    ck_motion *motion = ck_motion_of(world, body);
    motion->flags &= (uint16_t) ~(CK_MOVED | CK_TIRED);
    if (motion->flags & CK_DYNAMIC) motion->flags |= CK_MOVED | CK_SUPPORTED;
    ck_swap_motions(world, body->motion, world->awake_count--);
}

void ck_ungather(const clack_world *world, ck_motion *first) {
    CK_FOR_EACH_GATHERED(m, first) m->flags &= (uint16_t)~CK_GATHERED;
}

bool ck_gather_island(clack_world *world, ck_motion *first) {
    bool tired = true;
    ck_motion *last = first;
    ck_gather(world, &last, first);
    CK_FOR_EACH_GATHERED(at, first) {
        neighbors walk = neighbors_of(&world->bodies[at->body]);
        tired = tired && ck_has_rested(world, at);
        for (const ck_body *other; (other = next_neighbor(world, &walk)) != NULL;) {
            ck_motion *motion = ck_motion_of(world, other);
            if (!ck_is_awake(world, other) || motion->flags & CK_GATHERED) continue;
            if (motion->flags & CK_DYNAMIC)
                ck_gather(world, &last, motion);
            else if (is_moving(motion))
                tired = false;
        }
    }
    return tired;
}

void ck_sleep_gathered(clack_world *world, ck_motion *first) {
    /* Each retirement moves motion records, so the list is first made one of bodies. */
    for (ck_motion *m = first, *next; m != world->motions; m = next) {
        next = &world->motions[m->next];
        m->next = next == world->motions ? CK_NONE : next->body;
    }
    for (unsigned index = first->body; index != CK_NONE;) {
        ck_body *body = &world->bodies[index];
        ck_retire(world, body);
        ck_motion *motion = ck_motion_of(world, body);
        index = motion->next;
        motion->flags &= (uint16_t)~CK_GATHERED;
        motion->velocity = CK_STILL;
        if (!(world->flags & CLACK_WORLD_KEEP_FORCES)) motion->force = CK_STILL;
        if (!motion->rest_time) motion->rest_time = 1;
        body->flags |= CLACK_BODY_ASLEEP;
        tell(world, body, CLACK_EVENT_SLEEP);
    }
}

/* The game may have disturbed an island since the solver found it tired. */
CK_NOINLINE static void try_sleep(clack_world *world, ck_motion *motion) {
    motion->flags &= (uint16_t)~CK_TIRED;
    if (!(motion->flags & CK_DYNAMIC)) {
        if (!is_moving(motion)) ck_retire(world, &world->bodies[motion->body]);
    } else if (ck_gather_island(world, motion)) {
        ck_sleep_gathered(world, motion);
    } else {
        ck_ungather(world, motion);
    }
}

void ck_sleep_islands(clack_world *world) {
    ck_motion *const ground = world->motions;
    for (ck_motion *motion = ground + world->awake_count; motion != ground; motion--) {
        if ((motion->flags & (CK_DYNAMIC | CK_TIRED)) == CK_DYNAMIC) continue;
        try_sleep(world, motion);
        if (motion > ground + world->awake_count) motion = ground + world->awake_count + 1;
    }
}

static uint16_t pack_nonzero(real x) { return (uint16_t)(x > 0 && !ck_pack(x, 12) ? 1 : ck_pack(x, 12)); }

clack_status ck_pack_sleep(const clack_world *world, real speed, real delay, uint16_t *packed_speed,
                           uint16_t *packed_delay) {
    clack_status status = ck_check_size(speed, ck_multiple(world->units_per_meter, 15));
    if (!status) status = ck_check_size(delay, REAL(15));
    if (status) return status;
    *packed_speed = pack_nonzero(ck_times(speed, world->meters_per_unit));
    *packed_delay = pack_nonzero(delay);
    return CLACK_OK;
}
