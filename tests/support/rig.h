/* One world with a ground to join things to, for a test program that builds many small machines. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "support.h"

static clack_world *world;
static clack_body ground;

static inline void start(double gravity, uint32_t flags) {
    const clack_vec2 down = vec(0, -gravity);
    world = new_world_with((world_options){.gravity = &down, .flags = flags});
    ground = add_body(world, CLACK_STATIC, 0, 0);
}

static inline clack_body weighing(double mass, clack_body body) {
    assert_ok(clack_body_set_mass(world, body, &(clack_mass){.mass = to_real(mass)}));
    return body;
}

static inline clack_joint join(clack_status (*create)(clack_world *, const clack_joint_def *, clack_joint *),
                               clack_joint_def def) {
    clack_joint joint = {0};
    if (!def.a.id) def.a = ground;
    assert_ok(create(world, &def, &joint));
    return joint;
}
#define JOIN(kind, ...) join(clack_##kind##_create, (clack_joint_def){__VA_ARGS__})

static inline double spin_of(clack_body body) { return to_double(clack_body_spin(world, body)); }

#endif
