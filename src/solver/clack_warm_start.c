/* The warm start. After a hard landing, the last impulses would throw the bodies back up. So where they go
 * well past the point of least energy, they are scaled to it. */
#include "clack_contact_rows.h"

scale ck_span_ratio(const ck_island *island, const ck_motion *motion) {
    const unsigned span = motion->span, new_span = island->span;
    if (!span || (island->world->flags & CLACK_WORLD_NO_WARM_START && !island->substep)) return 0;
    return span == new_span ? SCALE(1) : ck_scale_div(ck_scale_of_int(new_span), ck_scale_of_int(span));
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

scale ck_mass_of_island(const ck_island *island) {
    const clack_world *world = island->world;
    scale mass = 0;
    CK_FOR_EACH_GATHERED(m, island->first) mass = ck_scale_add(mass, m->mass);
    return mass;
}

static wide allowance_of(const ck_island *island) {
    const scale mass = ck_mass_of_island(island);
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

CK_INLINE bool is_past_allowance(ck_twist t) {
    return ck_magnitude(ck_add(ck_add(ck_abs(t.x), ck_abs(t.y)), ck_abs(t.u))) >
           ck_magnitude(CK_WARM_START_ALLOWANCE);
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
        const ck_twist change = ck_change_since(m);
        m->change = m->velocity;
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
CK_NOINLINE static bool seems_to_overshoot(const ck_island *island) {
    const clack_world *world = island->world;
    wide slope = 0, square = 0;
    CK_FOR_EACH_GATHERED(m, island->first) {
        const ck_twist change = ck_change_since(m);
        if (!is_past_allowance(change)) continue;
        slope = ck_wide_add(slope, ck_mass_product(m, &change, &m->velocity));
        square = ck_wide_add(square, ck_mass_product(m, &change, &change));
    }
    return slope > 0 && overshoots(slope, square, allowance_of(island));
}

void ck_guard_warm_start(ck_island *island) {
    if (seems_to_overshoot(island)) scale_to_least_energy(island, allowance_of(island));
}

/* Returns whether it changed any velocity by much. */
CK_INLINE bool apply_impulses(ck_island *island) {
    const clack_world *world = island->world;
    const unsigned span = island->span;
    const bool changes_span = !island->substep && (island->unsteady || island->first->span != span ||
                                                   world->flags & CLACK_WORLD_NO_WARM_START);
    if (changes_span) rescale(island);
    if (island->contact_count) ck_apply_contacts(island, 1);
    if (island->joint_count) world->joint_stages->warm_start(island);
    if (changes_span)
        CK_FOR_EACH_GATHERED(m, island->first) m->span = (uint16_t)span;
    if (!island->contact_count) return false;
    CK_FOR_EACH_GATHERED(m, island->first) {
        if (is_past_allowance(ck_change_since(m))) return true;
    }
    return false;
}

/* Contacts keep their rows. So after the first sub-step, their impulses do to each body what they have just
 * done. */
bool ck_warm_start(ck_island *island) {
    const clack_world *world = island->world;
    const bool repeats = island->substep && !island->joint_count && !island->struck;
    const ck_twist gravity = {world->timing.gravity_x, world->timing.gravity_y, 0};
    const ck_twist fall = island->substeps == 1 ? gravity : ck_twist_times(gravity, island->per_substep);
    bool large = false;
    CK_FOR_EACH_GATHERED(m, island->first) {
        const ck_twist again = repeats ? ck_change_since(m) : CK_STILL;
        ck_twist velocity = m->velocity;
        if (m->flags & CK_SPECIAL)
            ck_add_twist(&velocity, ck_twist_times(ck_special_gain(world, m, true), island->per_substep));
        else
            velocity = (ck_twist){ck_add(velocity.x, fall.x), ck_add(velocity.y, fall.y), velocity.u};
        m->change = velocity;
        if (repeats) {
            ck_add_twist(&velocity, again);
            large |= is_past_allowance(again);
        }
        m->velocity = velocity;
        m->last_pass = CK_FIRST_PASS;
    }
    return repeats ? large : apply_impulses(island);
}
