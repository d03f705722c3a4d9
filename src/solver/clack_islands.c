/* Gathers each island and solves it. Nothing outside an island has a say in its order or its sub-steps. */
#include "clack_solver.h"

CK_INLINE void list_contact(ck_island *island, ck_contact *contacts, unsigned index) {
    const unsigned last = island->last_contact;
    contacts[index].marks = CK_LISTED;
    contacts[index].next_listed = (uint16_t)(last ^ CK_NONE);
    if (last == CK_NONE)
        island->first_contact = (uint16_t)index;
    else
        contacts[last].next_listed ^= (uint16_t)(CK_NONE ^ index);
    island->last_contact = (uint16_t)index;
    island->contact_count++;
}

/* It has unlike masses, or a moving wall. */
CK_INLINE bool is_unusual(const ck_contact *c, const ck_motion *other) {
    return other->flags & CK_DYNAMIC ? ck_magnitude(c->share - UNIT(0.5)) > ck_magnitude(UNIT(0.4))
                                     : other->flags & CK_MOVED;
}

/* Breadth first. Returns the body that should be the root. */
CLACK_HOT static ck_motion *gather(ck_island *island, clack_world *world, ck_motion *first) {
    ck_contact *const contacts = world->contacts;
    ck_motion *root = first;
    const fine depth = ck_most_depth(world);
    unsigned flags = 0;
    ck_start_island(island, world, first);
    CK_FOR_EACH_GATHERED(m, first) {
        if (ck_is_better_root(world, m, root)) root = m;
        flags |= m->flags;
        if (m->policy > island->policy) island->policy = m->policy;
        if (m->span != first->span) island->unsteady = true;
        for (unsigned link = world->bodies[m->body].first_contact; link != CK_NONE;) {
            ck_contact *c = &contacts[link >> 1];
            const unsigned index = link >> 1, side = link & 1;
            link = c->next[side];
            if (c->marks & CK_LISTED) continue;
            c->marks = 0;
            if (c->flags & CK_OFF) continue;
            ck_motion *other = &world->motions[c->motion[!side]];
            list_contact(island, contacts, index);
            ck_join_island(island, other);
            if (is_unusual(c, other)) island->unusual = true;
            if (!ck_is_deeper(c, depth)) continue;
            island->overlaps = true;
            if (ck_is_deeper(c, ck_multiple(world->timing.slop, CK_DEEP_SLOPS))) island->unusual = true;
        }
        ck_assemble(island, m);
    }
    island->struck = flags & CK_STRUCK;
    return root;
}

static void unlist_contacts(const ck_island *island) {
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;)
        ck_next_listed(island->world->contacts, &walk)->marks = 0;
}

static void gather_from_root(ck_island *island, clack_world *world, ck_motion *any) {
    ck_motion *root = gather(island, world, any);
    if (root == any) return;
    unlist_contacts(island);
    if (island->joint_count) world->joint_stages->release(island, false);
    ck_ungather(world, any);
    gather(island, world, root);
}

/* Passes go on while something is unsettled, up to the budget. Each ends with the joints. */
CK_INLINE void solve_passes(ck_island *island) {
    clack_world *world = island->world;
    uint32_t solved = island->contact_count ? island->joint_count : 0; /* the guard may have solved them */
    bool unsettled = true;
    for (unsigned pass = CK_FIRST_PASS;
         unsettled && pass <= CK_MOST_PASSES && (solved < island->budget || pass == CK_FIRST_PASS); pass++) {
        unsettled = false;
        const uint32_t contacts = island->contact_count ? ck_solve_contacts(island, pass, &unsettled) : 0;
        solved += contacts;
        if (!island->joint_count) continue;
        unsettled |= world->joint_stages->solve(island, CK_FOR_SUBSTEP, pass);
        solved += island->joint_count;
    }
    world->solves += solved;
    if (unsettled && island->capped) world->losses |= CLACK_WORK_CAPPED;
}

static real time_of_substep(const ck_island *island) {
    return island->substep ? ck_times(ck_multiple(REAL(1), island->substep), island->per_substep) : 0;
}

/* Joints say what sub-steps they need only as their rows are built. */
static void plan(ck_island *island, uint32_t left) {
    ck_plan_island(island, 1, left);
    if (!island->joint_count) return;
    const ck_joint_stages *joints = island->world->joint_stages;
    const unsigned substeps = island->substeps;
    const unsigned wanted = joints->build_rows(island, CK_FOR_SUBSTEP, 0);
    if (wanted <= substeps) return;
    ck_plan_island(island, wanted, left);
    if (island->substeps != substeps) joints->build_rows(island, CK_FOR_SUBSTEP, 0);
}

/* Returns the flags of all its bodies. */
static unsigned finish(ck_island *island) {
    clack_world *world = island->world;
    bool tired = !island->restless;
    unsigned flags = 0;
    CK_FOR_EACH_GATHERED(m, island->first) {
        if (m->flags & CK_HELD) m->velocity = m->move = CK_STILL;
        m->policy = island->policy;
        ck_judge_move(world, m);
        flags |= m->flags;
        tired = tired && ck_has_rested(world, m);
    }
    if (island->joint_count) world->joint_stages->release(island, true);
    if (island->restless) island->first->rest_time = 0;
    island->first->flags |= tired ? CK_ROOT | CK_TIRED : CK_ROOT;
    return flags;
}

/* A body that touches nothing needs no solver. */
CK_INLINE unsigned move_freely(clack_world *world, ck_motion *m) {
    if (m->flags & CK_DYNAMIC) {
        ck_add_twist(&m->velocity, ck_gain_of(world, m, true));
        ck_limit_speed(world, m);
    }
    ck_add_twist(&m->move, m->velocity);
    if (m->flags & CK_HELD) m->velocity = m->move = CK_STILL;
    m->flags = (uint16_t)((m->flags & ~(CK_SUPPORTED | CK_ROOT)) | CK_GATHERED);
    m->policy = 0;
    ck_judge_move(world, m);
    if (m->flags & CK_DYNAMIC && ck_has_rested(world, m)) m->flags |= CK_TIRED;
    return m->flags;
}

CK_NOINLINE static unsigned move_alone(clack_world *world, ck_motion *m) { return move_freely(world, m); }

CK_NOINLINE static unsigned solve_island(clack_world *world, ck_motion *any, uint32_t *left) {
    ck_island island;
    gather_from_root(&island, world, any);
    if (!island.contact_count && !island.joint_count) return move_alone(world, any);
    if (island.unusual || island.struck) ck_start_gaps(&island);
    plan(&island, *left);
    *left -= (uint32_t)island.contact_count + island.joint_count;
    for (; island.substep < island.substeps; island.substep++) {
        if (island.joint_count && island.substep)
            world->joint_stages->build_rows(&island, CK_FOR_SUBSTEP, time_of_substep(&island));
        if (ck_warm_start(&island)) ck_guard_warm_start(&island);
        solve_passes(&island);
        if (island.joint_count) world->joint_stages->tally(&island, CK_FOR_SUBSTEP, WIDE(1));
        ck_advance_substep(&island);
    }
    ck_correct_positions(&island);
    ck_judge_loads(&island);
    return finish(&island);
}

/* The contacts and joints of the awake bodies, for the work limit to share out. */
CK_NOINLINE static uint32_t count_constraints(const clack_world *world) {
    uint32_t count = 0;
    for (unsigned i = 1; i <= world->awake_count; i++) {
        const ck_body *body = &world->bodies[world->motions[i].body];
        if (body->type != CLACK_DYNAMIC) continue;
        for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
            count += link & 1 && !(ck_linked_contact(world, link)->flags & CK_OFF);
        for (unsigned link = body->first_joint; link != CK_NONE; link = ck_next_joint(world, link))
            count += ck_joint_links(world, link) &&
                     (link & 1 || ck_across_joint(world, link)->type != CLACK_DYNAMIC);
    }
    return count;
}

/* Solves the islands of the bodies that have all the `wanted` flags. Returns the flags of all that it solved.
 */
CK_INLINE unsigned solve_those(clack_world *world, unsigned wanted, uint32_t *left, bool *passed_over) {
    unsigned flags = 0;
    for (ck_motion *m = world->motions + 1, *end = m + world->awake_count; m != end; m++) {
        if (m->flags & CK_GATHERED) continue;
        const ck_body *body = &world->bodies[m->body];
        if (m->flags & CK_DYNAMIC && (body->first_contact & body->first_joint) == CK_NONE) {
            flags |= move_freely(world, m);
        } else if ((m->flags & wanted) == wanted) {
            flags |= solve_island(world, m, left);
        } else {
            *passed_over = true;
        }
    }
    return flags;
}

bool ck_solve_islands(clack_world *world) {
    uint32_t left = world->work_limit ? count_constraints(world) : 0;
    unsigned flags = 0;
    bool more = true;
    /* Roots go first, since an island that is gathered from its root is gathered only once. */
    for (unsigned round = 0; round < 2 && more; round++) {
        more = false;
        flags |= solve_those(world, round ? CK_DYNAMIC : CK_DYNAMIC | CK_ROOT, &left, &more);
    }
    for (unsigned i = 1; more && i <= world->awake_count; i++)
        if (!(world->motions[i].flags & CK_DYNAMIC)) move_alone(world, &world->motions[i]);
    return flags & CK_AT_RISK && !(world->flags & CLACK_WORLD_NO_CONTINUOUS);
}
