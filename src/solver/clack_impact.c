/* One impact. A trial impulse is found against the pair's joints and supports, and then scaled to where it
 * does the work that the restitution asks. So it adds no energy, however rough the trial. */
#include "clack_contact_rows.h"

#define NOT_IN_TOUCH (-CK_MAX_IMPULSE)

bool ck_is_fast(const clack_world *world, const ck_motion *a, const ck_motion *b) {
    return ck_relate(world, a, b).travel > ck_thinner(a, b);
}

/* How each point's gap goes: it is `gap` plus `rate` times the fraction of the step. */
typedef struct {
    fine gap[2], rate[2];
    fine pull; /* what gravity and forces add to the rate in a step */
} course;

static void find_course(const clack_world *world, const ck_contact *c, course *out) {
    const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
    ck_twist of_a = ck_expected_gain(world, a), of_b = ck_expected_gain(world, b);
    out->pull = ck_dot_coefs(of_b.x - of_a.x, c->normal_x, of_b.y - of_a.y, c->normal_y);
    ck_add_twist(&of_a, a->velocity);
    ck_add_twist(&of_b, b->velocity);
    ck_point_speeds(c, &of_a, &of_b, out->rate);
    out->gap[0] = out->gap[1] = 0;
    if ((a->flags | b->flags) & CK_STRUCK) ck_point_speeds(c, &a->move, &b->move, out->gap);
    for (int i = 0; i < ck_point_count(c); i++) {
        out->gap[i] = ck_hold(out->gap[i], CK_MAX_IMPULSE) + c->gap[i];
        out->rate[i] = ck_hold(out->rate[i], CK_MAX_IMPULSE);
    }
}

/* A heading is the true velocity in the middle of the step. */
static fine approach_at(const course *way, int i, real time) {
    return ck_half(way->pull) - ck_part(way->pull, time) - way->rate[i];
}

static bool touches_at(const clack_world *world, const course *way, int i, real time) {
    return way->gap[i] + ck_part(way->rate[i], time) <= world->timing.slop;
}

/* The least approach that is an impact. Any touch of a bumper is, until it has been kicked. */
static fine least_approach(const clack_world *world, const ck_contact *c) {
    const ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
    if (c->flags & CK_KICKS) return c->flags & CK_IMPACTED ? CK_LEAST_BOUNCE : NOT_IN_TOUCH;
    const fine bounce =
        c->restitution ? ck_max(world->restitution_threshold, CK_LEAST_BOUNCE) : CK_MAX_IMPULSE;
    return bounce > CK_LEAST_IMPACT && ck_is_fast(world, a, b) ? CK_LEAST_IMPACT : bounce;
}

unsigned ck_time_of_impact(const clack_world *world, const ck_contact *c) {
    if (ck_side_body(world, c, 0)->impacts >= CK_IMPACT_ALLOWANCE ||
        ck_side_body(world, c, 1)->impacts >= CK_IMPACT_ALLOWANCE)
        return CK_STEP_END;
    const fine least = least_approach(world, c);
    if (least >= CK_MAX_IMPULSE) return CK_STEP_END;
    course way;
    find_course(world, c, &way);
    const real now = ck_now(world);
    real first = REAL(1);
    for (int i = 0; i < ck_point_count(c); i++) {
        real time = now;
        if (!(c->flags & CK_KICKS && touches_at(world, &way, i, now))) {
            if (way.rate[i] >= 0 || way.gap[i] + way.rate[i] >= 0) continue;
            if (way.gap[i] > 0) time = ck_max(now, ck_fraction(way.gap[i], -way.rate[i]));
        }
        if (approach_at(&way, i, time) > least) first = ck_min(first, time);
    }
    if (first >= REAL(1)) return CK_STEP_END;
    const unsigned time = (unsigned)ck_pack(first, CK_TIME_BITS);
    return time < CK_STEP_END ? time : CK_STEP_END - 1;
}

void ck_approach_speeds(const clack_world *world, const ck_contact *c, fine speeds[2]) {
    course way;
    find_course(world, c, &way);
    /* The time is rounded, so whichever point closes first is in touch. */
    const real now = ck_now(world), soon = ck_unpack(world->now + 2, CK_TIME_BITS);
    for (int i = 0; i < 2; i++) {
        const bool touches =
            i < ck_point_count(c) && (touches_at(world, &way, i, now) || touches_at(world, &way, i, soon));
        speeds[i] = touches ? approach_at(&way, i, now) : NOT_IN_TOUCH;
    }
}

bool ck_closes_in_step(const clack_world *world, const ck_contact *c, fine approach[2]) {
    course way;
    find_course(world, c, &way);
    approach[0] = approach[1] = NOT_IN_TOUCH;
    for (int i = 0; i < ck_point_count(c); i++) {
        const bool touches = touches_at(world, &way, i, ck_now(world));
        if (!touches && way.gap[i] + way.rate[i] > 0) continue;
        approach[i] = approach_at(&way, i, touches ? ck_now(world) : ck_fraction(way.gap[i], -way.rate[i]));
    }
    return ck_max(approach[0], approach[1]) != NOT_IN_TOUCH;
}

/* A bouncy contact passes an impact on by one of its own, as in Newton's cradle. */
static bool is_support(const clack_world *world, const ck_contact *c, fine speeds[2]) {
    if (c->flags & (CK_OFF | CK_IMPACTED) || c->restitution || !ck_bears_load(c)) return false;
    ck_point_speeds(c, &ck_side_motion(world, c, 0)->velocity, &ck_side_motion(world, c, 1)->velocity,
                    speeds);
    return ck_max(speeds[0], speeds[1]) < CK_OPENING;
}

/* Has the supports of a body resist its change. Returns whether any did. */
static bool lean_on_supports(ck_island *struck, const ck_motion *motion, const ck_contact *impact) {
    const clack_world *world = struck->world;
    bool resisted = false;
    for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;
         link = ck_next_contact(world, link)) {
        const ck_contact *c = ck_linked_contact(world, link);
        fine speeds[2];
        if (c == impact || !is_support(world, c, speeds)) continue;
        ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1),
                  *other = link & 1 ? a : b;
        if ((other->flags & (CK_DYNAMIC | CK_GATHERED)) == CK_DYNAMIC &&
            struck->body_count >= CK_MOST_SUPPORTS)
            continue;
        fine lack[2];
        ck_point_speeds(c, &a->change, &b->change, lack);
        if (ck_min(lack[0], lack[1]) > -CK_SETTLED) continue;
        wide pushed[2] = {0, 0};
        ck_separate(world, c, &a->change, &b->change, (fine[2]){-lack[0], -lack[1]}, false, pushed);
        const wide work = ck_wide_dot(pushed[0], ck_wide(speeds[0]), pushed[1], ck_wide(speeds[1]));
        struck->support_work = ck_wide_add(struck->support_work, ck_wide_by(work, ck_reduced_mass(a, b)));
        ck_join_island(struck, other);
        resisted = true;
    }
    return resisted;
}

/* Has the joints and supports answer the changes so far. Returns whether supports did. */
static bool answer(ck_island *struck, const ck_contact *impact, bool first) {
    const clack_world *world = struck->world;
    const unsigned joints = struck->joint_count;
    bool resisted = false;
    CK_FOR_EACH_GATHERED(m, struck->first) {
        ck_assemble(struck, m);
        if (ck_is_nonzero(&m->change)) resisted |= lean_on_supports(struck, m, impact);
    }
    if (!struck->joint_count) return resisted;
    if (first || struck->joint_count != joints)
        world->joint_stages->build_rows(struck, CK_FOR_IMPACT, ck_now(world));
    world->joint_stages->solve(struck, CK_FOR_IMPACT, 0);
    return resisted;
}

/* The factor for the trial that gives it the work that is wanted. If that is the work of stopping the
 * contact, this is the point of least energy. Joints and supports that were not quite still take their part
 * of it, `overshoot` times. */
static wide gain_for(ck_island *struck, const ck_contact *c, wide work, wide overshoot) {
    const clack_world *world = struck->world;
    wide energy = 0, others = struck->support_work;
    CK_FOR_EACH_GATHERED(m, struck->first)
        energy = ck_wide_add(energy, ck_mass_product(m, &m->change, &m->change));
    if (struck->joint_count) others = ck_wide_add(others, world->joint_stages->work_of_impact(struck));
    work = ck_wide_by(work, ck_reduced_mass(ck_side_motion(world, c, 0), ck_side_motion(world, c, 1)));
    if (others > 0) work = ck_wide_sub(work, ck_wide_mul(others, overshoot));
    struck->support_work = 0;
    return ck_clamp(ck_wide_div(work, energy), 0, CK_MOST_GAIN);
}

/* The bodies have had their new velocities only from now on, so their moves make up for the time before. */
static void commit(const ck_island *struck, wide gain) {
    clack_world *world = struck->world;
    CLACK_ASSERT(gain >= 0);
    CK_FOR_EACH_GATHERED(m, struck->first) {
        const ck_twist was = m->velocity, change = ck_twist_times(m->change, ck_wide_size(gain));
        m->change = CK_STILL;
        ck_add_twist(&m->velocity, ck_hold_twist(&change, 4 * CK_MAX_SPEED));
        ck_keep_in_range(world, &m->velocity);
        const ck_twist lost = {was.x - m->velocity.x, was.y - m->velocity.y, was.u - m->velocity.u};
        ck_add_twist(&m->move, ck_twist_part(lost, ck_now(world)));
        m->move = ck_hold_twist(&m->move, FINE(24));
        if (ck_is_nonzero(&lost)) m->flags |= CK_STRUCK;
        if (ck_extent_of(m, lost) > ck_multiple(world->timing.slop, CK_MARGIN_SLOPS))
            m->flags |= CK_DEFLECTED;
    }
}

static void tally(ck_contact *c, int row, wide impulse) {
    ck_set_row_impulse(c, row, ck_wide_add(ck_row_impulse(c, row), impulse));
}

static fine wanted_rise(const ck_contact *c, fine approach, bool bounces, fine kick) {
    if (approach == NOT_IN_TOUCH) return approach;
    approach = ck_hold(approach, FINE(10));
    const fine rebound = bounces && approach > 0 ? ck_by_coef(approach, ck_unpack_coef(c->restitution)) : 0;
    return approach + ck_max(rebound, kick);
}

void ck_wanted_rises(const clack_world *world, const ck_contact *c, const fine approach[2], fine kick,
                     fine rise[2]) {
    const bool bounces = ck_max(approach[0], approach[1]) > world->restitution_threshold;
    for (int i = 0; i < 2; i++) rise[i] = wanted_rise(c, approach[i], bounces, kick);
}

/* Returns the sum of the impulses. */
static wide bounce(ck_island *struck, ck_contact *c, fine kick) {
    const clack_world *world = struck->world;
    ck_twist *a = &ck_side_motion(world, c, 0)->change, *b = &ck_side_motion(world, c, 1)->change;
    fine rise[2];
    ck_approach_speeds(world, c, rise);
    ck_wanted_rises(world, c, rise, kick, rise);
    wide pushed[2] = {0, 0};
    for (int pass = 0; pass < CK_SUPPORT_PASSES; pass++) {
        fine lack[2];
        ck_point_speeds(c, a, b, lack);
        for (int i = 0; i < 2; i++) lack[i] = ck_sub(rise[i], lack[i]);
        ck_separate(world, c, a, b, lack, false, pushed);
        if (!answer(struck, c, !pass) && !(struck->joint_count && c->flags & CK_TWO_POINTS)) break;
    }
    const wide gain =
        gain_for(struck, c, ck_wide_dot(pushed[0], ck_wide(rise[0]), pushed[1], ck_wide(rise[1])),
                 ck_wide_of_coef(COEF(1) + ck_unpack_coef(c->restitution)));
    commit(struck, gain);
    if (struck->joint_count) world->joint_stages->tally(struck, CK_FOR_IMPACT, gain);
    for (int i = 0; i < ck_point_count(c); i++) tally(c, i, ck_wide_mul(pushed[i], gain));
    return ck_wide_mul(ck_wide_add(pushed[0], pushed[1]), gain);
}

/* Toward no slip, within the friction of the impact. */
static void rub(ck_island *struck, ck_contact *c, wide load) {
    const clack_world *world = struck->world;
    ck_motion *a = ck_side_motion(world, c, 0), *b = ck_side_motion(world, c, 1);
    const wide slip = ck_wide(ck_add(ck_sliding_speed(c, &a->velocity, &b->velocity), ck_belt_speed(c)));
    const wide most = ck_wide_mul(load, ck_wide_of_coef(c->friction));
    if (most == 0 || slip == 0) return;
    const ck_shares shares = ck_shares_of(world, c);
    const wide trial = ck_hold(-ck_wide_mul(slip, ck_row_mass(c, CK_TANGENT, shares)), most);
    ck_push_row(c, CK_TANGENT, shares, &a->change, &b->change, trial);
    const bool held = answer(struck, c, true) || struck->joint_count;
    const wide gain = held ? ck_min(gain_for(struck, c, -ck_wide_mul(trial, slip), WIDE(1)),
                                    ck_wide_div(most, ck_abs(trial)))
                           : WIDE(1);
    commit(struck, gain);
    if (struck->joint_count) world->joint_stages->tally(struck, CK_FOR_IMPACT, gain);
    tally(c, CK_TANGENT, ck_wide_mul(trial, gain));
}

void ck_apply_impact(clack_world *world, ck_contact *contact, fine kick, ck_island *struck) {
    ck_motion *a = ck_side_motion(world, contact, 0), *b = ck_side_motion(world, contact, 1);
    const bool pair = a->flags & CK_DYNAMIC;
    ck_start_island(struck, world, b);
    ck_join_island(struck, a);
    for (unsigned side = !pair; side < 2; side++) {
        uint8_t *used = &ck_side_body(world, contact, side)->impacts;
        *used = (uint8_t)(*used + (pair ? CK_PAIR_IMPACT_COST : 1));
    }
    if (!(contact->flags & CK_IMPACTED)) ck_clear_impulses(contact);
    contact->flags |= CK_IMPACTED | CK_STALE;
    rub(struck, contact, bounce(struck, contact, kick));
    if (struck->joint_count) world->joint_stages->release(struck, false);
}
