/* A motor that has just been switched on, or an impulse on one link, moves the whole assembly at once.
 * Collision must know that, or a flipper would pass through its ball. */
#include "clack_assembly.h"

/* Which body is found first depends on slots, and the order of the joints must not. */
static ck_motion *assemble_from_root(ck_island *assembly, clack_world *world, ck_motion *first) {
    for (;;) {
        ck_motion *root = first;
        ck_start_island(assembly, world, first);
        ck_assemble_joints(assembly, first);
        CK_FOR_EACH_GATHERED(m, first) {
            if (ck_is_better_root(world, m, root)) root = m;
        }
        if (root == first) return root;
        ck_release_joints(assembly, false);
        ck_ungather(world, first);
        first = root;
    }
}

CK_NOINLINE static void jolt(clack_world *world, ck_motion *motion) {
    ck_island assembly;
    motion = assemble_from_root(&assembly, world, motion);
    CK_FOR_EACH_GATHERED(m, motion) m->flags = (uint16_t)((m->flags & ~CK_JOLTED) | CK_MOVED);
    ck_build_joints(&assembly, CK_FOR_JOLT, 0);
    ck_solve_joints(&assembly, CK_FOR_JOLT, 0);
    ck_tally_joints(&assembly, CK_FOR_JOLT, WIDE(1));
    ck_release_joints(&assembly, false);
    ck_ungather(world, motion);
    CK_FOR_EACH_GATHERED(m, motion) {
        ck_keep_in_range(world, &m->velocity);
        ck_update_bounds(world, &world->bodies[m->body]);
    }
}

void ck_jolt_joints(clack_world *world) {
    /* Collision would wake the rest of an assembly, but too late for this. */
    for (unsigned i = 1; i <= world->awake_count; i++)
        ck_rouse_joined(world, &world->bodies[world->motions[i].body]);
    for (ck_motion *m = world->motions + 1, *end = m + world->awake_count; m != end; m++)
        if ((m->flags & (CK_JOLTED | CK_DYNAMIC)) == (CK_JOLTED | CK_DYNAMIC) &&
            world->bodies[m->body].first_joint != CK_NONE)
            jolt(world, m);
}
