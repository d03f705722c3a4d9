/* Gaps through the sub-steps, and the position pass. It changes moves and never velocities, so it adds no
 * kinetic energy. */
#include "clack_contact_rows.h"

CK_INLINE void add_to_gaps(ck_contact *c, const ck_twist *a, const ck_twist *b, scale factor) {
    fine speeds[2];
    ck_point_speeds(c, a, b, speeds);
    for (int i = 0; i < ck_point_count(c); i++) {
        const fine gained = factor == SCALE(1) ? speeds[i] : ck_times(speeds[i], factor);
        c->gap[i] = ck_hold(ck_add(c->gap[i], gained), CK_MAX_GAP);
    }
}

/* The contact is measured again in the next step, which finds the rest. */
CK_NOINLINE static void forgive_old_overlap(ck_island *island, ck_contact *c) {
    const clack_world *world = island->world;
    const fine slop = world->timing.slop, depth = ck_multiple(slop, CK_DEEP_SLOPS);
    ck_motion *b = ck_side_motion(world, c, 1);
    island->restless = true;
    if (!(ck_side_motion(world, c, 0)->flags & CK_DYNAMIC) &&
        ck_fine_to_real(-ck_least_gap(c), world->timing.to_length) > b->thickness / 4)
        b->flags |= CK_AT_RISK;
    for (int i = 0; i < ck_point_count(c); i++)
        if (c->gap[i] < -depth)
            c->gap[i] = ck_max(ck_by_unit(c->gap[i] + depth, CK_OLD_OVERLAP_RATE),
                               -ck_multiple(slop, CK_MOST_PUSH_SLOPS)) -
                        depth;
    c->flags |= CK_STALE;
}

void ck_start_gaps(ck_island *island) {
    const clack_world *world = island->world;
    const fine deep = ck_multiple(world->timing.slop, CK_DEEP_SLOPS);
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
        if (ck_is_deeper(c, deep) && !(c->flags & CK_PREDICTED)) forgive_old_overlap(island, c);
        if (island->struck && (a->flags | b->flags) & CK_STRUCK) add_to_gaps(c, &a->move, &b->move, SCALE(1));
        if (c->share != UNIT(0.5) && ck_is_uneven(a, b)) island->uneven = true;
        /* A fast wall reaches a body that hardly moves. */
        if (a->flags & CK_MOVED && !(a->flags & CK_DYNAMIC) && ck_is_fast(world, a, b))
            b->flags |= CK_AT_RISK;
    }
}

/* Each point bears a load, and has no gap. */
CK_INLINE bool is_shut(const ck_contact *c) {
    const unsigned last = c->flags & CK_TWO_POINTS ? 1 : 0;
    return ck_are_negative(&c->gap[0], &c->gap[last]) && ck_is_set(&c->row[0].impulse) &&
           ck_is_set(&c->row[last].impulse) && !(c->flags & CK_IMPACTED);
}

CK_INLINE void advance_gaps(ck_island *island) {
    const clack_world *world = island->world;
    const bool may_wait = !island->substep && !island->struck;
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        if (c->marks & CK_SHUT) continue;
        const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
        if (may_wait && is_shut(c) && (a->flags & CK_DYNAMIC || c->flags & CK_GROUNDED))
            c->marks |= CK_SHUT;
        else
            add_to_gaps(c, &a->velocity, &b->velocity, island->per_substep);
    }
}

CK_INLINE void finish_contacts(ck_island *island) {
    const clack_world *world = island->world;
    const fine depth = ck_most_depth(world);
    unsigned flags = 0;
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
        const bool waited = c->marks & CK_SHUT;
        c->marks = 0;
        flags |= c->flags;
        if (!(c->flags & CK_IMPACTED) && ck_bears_load(c)) {
            b->flags |= CK_SUPPORTED;
            if (a->flags & CK_DYNAMIC) a->flags |= CK_SUPPORTED;
            /* What the first pass found settled is not moving, and its exact gap makes no difference. */
            if ((a->last_pass | b->last_pass) == CK_FIRST_PASS && is_shut(c)) continue;
        }
        add_to_gaps(c, waited ? &a->move : &a->velocity, waited ? &b->move : &b->velocity,
                    waited ? SCALE(1) : island->per_substep);
        if (ck_is_deeper(c, depth)) island->overlaps = true;
    }
    if (flags & CK_BELT) island->restless = true;
}

CLACK_HOT void ck_advance_substep(ck_island *island) {
    clack_world *world = island->world;
    const bool last = island->substep + 1 == island->substeps;
    CK_FOR_EACH_GATHERED(m, island->first) {
        ck_limit_speed(world, m);
        ck_add_twist(&m->move,
                     island->substeps == 1 ? m->velocity : ck_twist_times(m->velocity, island->per_substep));
        if (!last) continue;
        m->change = CK_STILL;
        m->flags =
            (uint16_t)((m->flags & ~(CK_ROOT | CK_SUPPORTED)) | (m->flags & CK_ASSEMBLED ? CK_SUPPORTED : 0));
    }
    if (last)
        finish_contacts(island);
    else
        advance_gaps(island);
}

/* The last pass is over walls alone, so that what cannot be undone is left between bodies. */
enum { WALL_PASS = CK_FIRST_PASS + CK_POSITION_PASSES };

CK_INLINE void note_push(ck_motion *m, unsigned pass) {
    if (m->last_pass < pass) m->last_pass = (uint8_t)pass;
}

/* Returns the last pass that must visit its bodies. */
CK_NOINLINE static unsigned push(const ck_island *island, const ck_contact *c, unsigned pass) {
    const clack_world *world = island->world;
    const fine slop = world->timing.slop, rest = ck_half(slop);
    ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
    fine gaps[2];
    ck_point_speeds(c, &a->change, &b->change, gaps);
    for (int i = 0; i < 2; i++) gaps[i] = ck_add(gaps[i], c->gap[c->flags & CK_TWO_POINTS ? i : 0]);
    const fine least = ck_min(gaps[0], gaps[1]);
    if (least >= -ck_most_depth(world)) return 0;
    /* What is light and has been pushed back has something behind it, so the heavy must give way. */
    const bool evenly = (pass > CK_FIRST_PASS || island->round) && island->uneven && ck_is_uneven(a, b);
    ck_separate(world, c, &a->change, &b->change, (fine[2]){ck_sub(-rest, gaps[0]), ck_sub(-rest, gaps[1])},
                evenly, NULL);
    /* Only a long push can put a neighbour deep. */
    const unsigned reach = least < -ck_multiple(slop, CK_DEEP_SLOPS) || island->uneven ? pass + 1 : 1;
    note_push(b, reach);
    if (a->flags & CK_DYNAMIC) note_push(a, reach);
    return reach;
}

/* One pass. Returns the last pass that is needed, or 0 if it pushed nothing. */
CK_INLINE unsigned push_apart(const ck_island *island, unsigned pass) {
    const clack_world *world = island->world;
    const fine depth = ck_most_depth(world);
    unsigned needed = 0;
    for (ck_list_walk walk = ck_walk_list(island, pass & 1); walk.at != CK_NONE;) {
        const ck_contact *c = ck_next_listed(world->contacts, &walk);
        const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
        if (a->last_pass < pass && b->last_pass < pass && (pass > CK_FIRST_PASS || !ck_is_deeper(c, depth)))
            continue;
        if (pass == WALL_PASS && a->flags & CK_DYNAMIC) continue;
        const unsigned reach = push(island, c, pass);
        if (reach > needed) needed = reach;
    }
    return needed;
}

void ck_commit_changes(const ck_island *island) {
    const clack_world *world = island->world;
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
        if (a->last_pass | b->last_pass) add_to_gaps(c, &a->change, &b->change, SCALE(1));
    }
    CK_FOR_EACH_GATHERED(m, island->first) {
        if (!m->last_pass) continue;
        ck_add_twist(&m->move, ck_hold_twist(&m->change, FINE(8)));
        m->change = CK_STILL;
        m->last_pass = 0;
    }
}

/* Returns 0 if it pushed nothing, and more than 1 if it pushed far. */
static unsigned correct_contacts(ck_island *island) {
    unsigned reach = 0;
    for (unsigned pass = CK_FIRST_PASS, needed = pass; pass <= needed && pass <= WALL_PASS; pass++) {
        needed = push_apart(island, pass);
        reach |= needed;
    }
    if (reach && island->joint_count) island->world->joint_stages->answer_pushes(island);
    if (reach) ck_commit_changes(island);
    return reach;
}

void ck_correct_positions(ck_island *island) {
    const clack_world *world = island->world;
    if (!island->overlaps && !island->joints_open) return;
    CK_FOR_EACH_GATHERED(m, island->first) m->last_pass = 0;
    for (bool again = true; again && island->round < CK_POSITION_ROUNDS; island->round++) {
        const unsigned reach = island->round || island->overlaps ? correct_contacts(island) : 0;
        /* What the joints move may come to overlap. */
        again = (island->joints_open && world->joint_stages->close(island, reach || !island->round)) ||
                (island->joint_count && reach > 1);
    }
}
