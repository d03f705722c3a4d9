/* The warm start. After a hard landing, the last impulses would throw the bodies back up. So where they go
 * well past the point of least energy, they are scaled to it. */
#include "clack_contact_rows.h"

static unsigned span_of(const ck_island *island) { return island->world->timing.span / island->substeps; }

scale ck_span_ratio(const ck_island *island, const ck_motion *motion) {
    const unsigned span = motion->span, new_span = span_of(island);
    if (!span || (island->world->flags & CLACK_WORLD_NO_WARM_START && !island->substep)) return 0;
    if (span == new_span) return SCALE(1);
    const scale ratio = ck_scale_div(ck_scale_of_int(new_span), ck_scale_of_int(span));
    return ck_scale_less(ratio, SCALE(4)) ? ratio
                                          : SCALE(4); /* what a very short step found is mostly noise */
}

static void scale_impulses(ck_contact *c, scale ratio) {
    if (c->flags & CK_IMPACTED) return;
    for (int i = 0; i < CK_ROW_COUNT; i++)
        c->row[i].impulse = ck_hold(ck_times(c->row[i].impulse, ratio), CK_MAX_IMPULSE);
}

CK_NOINLINE static void rescale(const ck_island *island) {
    const clack_world *world = island->world;
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        scale_impulses(c, ck_span_ratio(island, ck_side_motion(world, c, 1)));
    }
}

static wide allowance_of(const ck_island *island) {
    const clack_world *world = island->world;
    scale mass = 0;
    CK_FOR_EACH_GATHERED(m, island->first) mass = ck_scale_add(mass, m->mass);
    return ck_wide_by(ck_wide_mul(ck_wide(CK_WARM_START_ALLOWANCE), ck_wide(CK_WARM_START_ALLOWANCE)), mass);
}

/* Twice the work of the contacts' impulses, at the present velocities, beyond what their gaps and belts
 * allow. */
static wide work_of_contacts(const ck_island *island) {
    const clack_world *world = island->world;
    wide work = 0;
    for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;) {
        const ck_contact *c = ck_next_listed(world->contacts, &walk);
        if (c->flags & CK_IMPACTED || !ck_bears_load(c)) continue;
        const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
        fine speeds[2];
        ck_point_speeds(c, &a->velocity, &b->velocity, speeds);
        wide sum =
            ck_wide_mul(ck_row_impulse(c, CK_TANGENT),
                        ck_wide(ck_add(ck_sliding_speed(c, &a->velocity, &b->velocity), ck_belt_speed(c))));
        for (int i = 0; i < ck_point_count(c); i++)
            sum = ck_wide_add(
                sum, ck_wide_mul(ck_row_impulse(c, i),
                                 ck_wide(ck_add(speeds[i], ck_closing_limit(&c->gap[i], island->substeps)))));
        work = ck_wide_add(work, ck_wide_by(sum, ck_reduced_mass(a, b)));
    }
    return work;
}

static void solve_joints(ck_island *island) {
    if (island->joint_count) island->world->joint_stages->solve(island, CK_FOR_SUBSTEP, 0);
}

/* Each body's `change` holds a velocity. It becomes the present velocity less that. */
CK_INLINE ck_twist take_change(ck_motion *m) {
    const ck_twist change = {ck_sub(m->velocity.x, m->change.x), ck_sub(m->velocity.y, m->change.y),
                             ck_sub(m->velocity.u, m->change.u)};
    m->change = CK_STILL;
    return change;
}

/* Along a change, the energy is a parabola. Given its slope at the end and the change's own energy, returns
 * whether the end is past the least by more than the allowance. */
static bool overshoots(wide slope, wide square, wide allowance) {
    return slope > 0 && ck_wide_mul(slope, slope) > ck_wide_mul(square, allowance);
}

/* Takes the contacts' impulses out again to see what they do, with the joints' answer, and puts back as much
 * as lowers the energy. */
CK_NOINLINE static void scale_to_least_energy(ck_island *island, wide allowance) {
    const clack_world *world = island->world;
    CK_FOR_EACH_GATHERED(m, island->first) m->change = m->velocity;
    ck_apply_contacts(island, -1);
    solve_joints(island);
    wide square = 0;
    CK_FOR_EACH_GATHERED(m, island->first) {
        const ck_twist change = take_change(m);
        square = ck_wide_add(square, ck_mass_product(m, &change, &change));
    }
    const wide work = work_of_contacts(island);
    if (overshoots(ck_wide_add(work, square), square, allowance)) {
        const scale part = ck_wide_size(ck_clamp(ck_wide_div(-work, square), 0, WIDE(1)));
        for (ck_list_walk walk = ck_walk_list(island, false); walk.at != CK_NONE;)
            scale_impulses(ck_next_listed(world->contacts, &walk), part);
    }
    ck_apply_contacts(island, 1);
    solve_joints(island);
}

/* The bodies' side of the sums is quick to find, and only if it overshoots is the contacts' worth finding. */
CK_INLINE void guard(ck_island *island) {
    const clack_world *world = island->world;
    wide slope = 0, square = 0;
    CK_FOR_EACH_GATHERED(m, island->first) {
        const ck_twist change = take_change(m);
        if (!ck_is_large(change.x, change.y, change.u) &&
            ck_rough_length((vec2){change.x, change.y}) + ck_abs(change.u) <= CK_WARM_START_ALLOWANCE)
            continue;
        slope = ck_wide_add(slope, ck_mass_product(m, &change, &m->velocity));
        square = ck_wide_add(square, ck_mass_product(m, &change, &change));
    }
    if (slope <= 0) return;
    const wide allowance = allowance_of(island);
    if (overshoots(slope, square, allowance)) scale_to_least_energy(island, allowance);
}

CLACK_HOT void ck_warm_start(ck_island *island) {
    const clack_world *world = island->world;
    const unsigned span = span_of(island);
    bool steady = !(world->flags & CLACK_WORLD_NO_WARM_START);
    CK_FOR_EACH_GATHERED(m, island->first) {
        if (island->contact_count) m->change = m->velocity;
        steady = steady && m->span == span;
    }
    if (island->joint_count) world->joint_stages->warm_start(island);
    if (!steady) {
        rescale(island);
        CK_FOR_EACH_GATHERED(m, island->first) m->span = (uint16_t)span;
    }
    if (island->contact_count) ck_apply_contacts(island, 1);
    solve_joints(island);
    if (island->contact_count) guard(island);
}
