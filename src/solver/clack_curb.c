/* A bounce sets the speed at which two surfaces part. Off a body that is wedged, or against rough friction,
 * that can take more energy than the blow brought. Such a bounce is found here, and made weaker. */
#include "clack_solver.h"

/* A body that is still being nudged at this pass is in a jam. */
enum { JAMMED_PASS = CK_FIRST_PASS + 8 };

/* The work of a sub-step's impulses. Each works at the mean of the speeds before and after it. */
typedef struct {
    scale gained, lost;
} work;

static void add_work(work *sum, scale newtons, fine impulse, fine speed) {
    scale *side = (speed < 0) == (impulse < 0) ? &sum->gained : &sum->lost;
    const scale product = ck_scale_mul(ck_scale_of_fine(impulse), ck_scale_of_fine(speed));
    *side = ck_scale_add(*side, ck_scale_mul(newtons, product));
}

static const ck_twist *velocity_before(const clack_world *world, unsigned motion) {
    return ck_is_awake_motion(world, motion) ? &world->motions[motion].previous
                                             : &world->motions[motion].velocity;
}

static ck_twist mean_velocity(const clack_world *world, unsigned motion) {
    const ck_twist *now = &world->motions[motion].velocity, *was = velocity_before(world, motion);
    return (ck_twist){ck_half(now->x) + ck_half(was->x), ck_half(now->y) + ck_half(was->y),
                      ck_half(now->u) + ck_half(was->u)};
}

/* What a bounce's own row counts for, as a speed: what it loses beyond the cost of holding its speed against
 * gravity, and a little for rounding. With a restitution of at most 1 it is never what gains. */
static fine credit(const ck_timing *timing, fine speed, fine target) {
    const fine fall = ck_rough_length((vec2){timing->gravity_x, timing->gravity_y});
    const fine holding = ck_times(fall, ck_scale_shift(ck_scale_of_int(timing->substeps), -1));
    return ck_saturating_add(ck_min(ck_saturating_add(speed, holding), 0), -target / 512);
}

CK_NOINLINE static void add_contact(const clack_world *world, const ck_contact *c, work *sum) {
    if (c->flags & CK_BELT || !ck_bears_load(c)) return;
    const scale newtons = ck_newtons(&world->motions[c->motion[0]], &world->motions[c->motion[1]], 1);
    const ck_twist a = mean_velocity(world, c->motion[0]), b = mean_velocity(world, c->motion[1]);
    for (int i = 0; i < ck_point_count(c); i++) {
        fine speed = ck_point_speed(c, i, &a, &b);
        if (c->flags & CK_BOUNCING && c->gap[i] < 0) speed = credit(&world->timing, speed, -c->gap[i]);
        add_work(sum, newtons, c->point[i].impulse, speed);
    }
    const fine sliding = ck_add(ck_dot_coefs(ck_sub(b.y, a.y), c->normal_x, ck_sub(b.x, a.x), -c->normal_y),
                                ck_dot_coefs(b.u, c->tangent.b, a.u, -c->tangent.a));
    add_work(sum, newtons, c->tangent.impulse, sliding);
}

/* A stop that has caught a body holds it still. The rest of a joint does no work, or is meant to. */
CK_NOINLINE static void add_stop(const clack_world *world, const ck_joint *joint, work *sum) {
    fine speed = 0;
    const fine load = world->joint_stages->stop_load(joint, velocity_before(world, joint->motion[0]),
                                                     velocity_before(world, joint->motion[1]), &speed);
    add_work(sum, ck_newtons(&world->motions[joint->motion[0]], &world->motions[joint->motion[1]], 1), load,
             ck_half(speed));
}

/* Judged over every contact and joint of the two bodies. */
static bool gains_energy(const clack_world *world, const ck_contact *bounce) {
    work sum = {0, 0};
    add_contact(world, bounce, &sum);
    for (unsigned side = 0; side < 2; side++) {
        const ck_motion *motion = &world->motions[bounce->motion[side]];
        if (!(motion->flags & CK_DYNAMIC)) continue;
        for (unsigned link = world->bodies[motion->body].first_contact; link != CK_NONE;
             link = ck_next_contact(world, link))
            if (ck_linked_contact(world, link) != bounce)
                add_contact(world, ck_linked_contact(world, link), &sum);
        for (unsigned link = world->bodies[motion->body].first_joint; link != CK_NONE;
             link = ck_next_joint(world, link))
            if (ck_is_enabled(ck_across_joint(world, link)))
                add_stop(world, ck_linked_joint(world, link), &sum);
    }
    return ck_scale_less(sum.lost, sum.gained);
}

/* A kick is meant to add energy. */
static bool may_curb(const ck_contact *c) { return (c->flags & (CK_BOUNCING | CK_BELT)) == CK_BOUNCING; }

static void weaken(ck_contact *c, bool wholly) {
    for (int i = 0; i < ck_point_count(c); i++)
        if (c->gap[i] < 0) c->gap[i] = wholly ? 0 : ck_half(c->gap[i]);
}

bool ck_curb_bounces(clack_world *world, bool wholly) {
    bool curbed = false;
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        if (!may_curb(c) || !gains_energy(world, c)) continue;
        weaken(c, wholly);
        curbed = true;
    }
    return curbed;
}

/* A blow into a jam leaves great impulses that balance each other. Carried on, they would stay as a stress.
 * It would do work for as long as the bounce holds its speed, and throw the bodies when the jam buckles. */
void ck_end_blows(clack_world *world) {
    bool jammed = false;
    for (ck_list_walk walk = ck_walk_list(world, false); walk.at != CK_NONE;) {
        ck_contact *c = ck_next_listed(world->contacts, &walk);
        ck_motion *a = &world->motions[c->motion[0]], *b = &world->motions[c->motion[1]];
        if (a->nudged < JAMMED_PASS && b->nudged < JAMMED_PASS) continue;
        /* What `previous` has too is no part of the change that ck_integrate repeats. */
        ck_unload_contact(c, &a->previous, &b->previous);
        if (may_curb(c)) weaken(c, true);
        jammed = true;
    }
    const fine most = ck_multiple(CK_MAX_SPEED, 2);
    for (unsigned i = 1; jammed && i <= world->awake_count; i++)
        world->motions[i].previous = ck_hold_twist(&world->motions[i].previous, most);
}
