/* Full pools, empty pools, and memory that must not affect results. */
#include "support/support.h"

static const clack_body_def dynamic = {.type = CLACK_DYNAMIC};

static clack_world *world_of(clack_counts capacity) {
    return new_world_with((world_options){.capacity = &capacity, .dirt = 0xA5});
}

TEST(each_full_pool_names_itself_and_recovers) {
    clack_world *world =
        world_of((clack_counts){.bodies = 3, .moving = 1, .shapes = 2, .contacts = 4, .joints = 1});
    const clack_body floor = add_floor(world), crate = add_crate(world, 0, 0.5);
    assert_status(clack_body_create(world, &dynamic, NULL), CLACK_ERR_MOVING_FULL);
    assert_status(clack_body_create(world, &(clack_body_def){.flags = CLACK_BODY_RESERVE_MOTION}, NULL),
                  CLACK_ERR_MOVING_FULL);
    assert_status(clack_body_set_type(world, floor, CLACK_KINEMATIC), CLACK_ERR_MOVING_FULL);
    assert_int_equal(clack_body_type(world, floor), CLACK_STATIC);
    assert_ok(clack_body_create(world, NULL, NULL));
    assert_status(clack_body_create(world, NULL, NULL), CLACK_ERR_BODIES_FULL);
    assert_status(clack_add_circle(world, crate, CLACK_REAL(2), NULL, NULL), CLACK_ERR_SHAPES_FULL);
    assert_real_near(clack_body_mass(world, crate).mass, 1, 0.001);
    const clack_joint_def weld = {.a = floor, .b = crate};
    assert_ok(clack_weld_create(world, &weld, NULL));
    assert_status(clack_weld_create(world, &weld, NULL), CLACK_ERR_JOINTS_FULL);
    run_steps(world, 5);

    assert_ok(clack_body_destroy(world, crate));
    assert_ok(clack_weld_create(world, &(clack_joint_def){.a = floor, .b = add_crate(world, 0, 0.5)}, NULL));
    run_steps(world, 5);
}

TEST(a_batch_that_does_not_fit_takes_nothing) {
    const clack_body_def defs[] = {dynamic, dynamic, dynamic, dynamic, dynamic};
    for (uint16_t bodies = 4; bodies <= 5; bodies++) {
        clack_world *world = world_of((clack_counts){.bodies = bodies, .moving = (uint16_t)(9 - bodies)});
        clack_body made[5] = {{0}};
        assert_status(clack_bodies_create(world, defs, 5, made),
                      bodies == 4 ? CLACK_ERR_BODIES_FULL : CLACK_ERR_MOVING_FULL);
        assert_int_equal(made[0].id + clack_world_stats(world).peak.bodies, 0);
        assert_ok(clack_bodies_create(world, defs, 4, made));
        run_steps(world, 1);
    }
}

/* Returns the steps' losses. */
static clack_status pile_in_a_bin(clack_world *world, int steps) {
    clack_body crates[20];
    add_floor(world);
    add_box(world, CLACK_STATIC, -2.7, 10, 0.5, 10);
    add_box(world, CLACK_STATIC, 2.7, 10, 0.5, 10);
    random_seed(1);
    for (int i = 0; i < COUNT(crates); i++) {
        const int row = i / 4;
        crates[i] = add_crate(world, i % 4 * 1.08 - 1.62 + random_between(-0.04, 0.04), 0.6 + 1.2 * row);
    }
    clack_status losses = 0;
    for (int i = 0; i < steps; i++) losses |= clack_step(world, DT);
    assert_sound(world);
    for (int i = 0; i < COUNT(crates); i++)
        assert_true(y_of(world, crates[i]) > 0.45 && fabs(x_of(world, crates[i])) < 1.75);
    return losses;
}

TEST(with_half_the_contacts_a_pile_stays_in_its_bin) {
    clack_world *world = new_world();
    assert_ok(pile_in_a_bin(world, 200));
    clack_counts capacity = clack_world_stats(world).peak;
    assert_ok(pile_in_a_bin(world_of(capacity), 200));
    capacity.contacts /= 2;
    assert_status(pile_in_a_bin(world_of(capacity), 600), CLACK_LOST_CONTACTS);
}

TEST(a_contact_with_the_floor_displaces_one_between_moving_bodies) {
    clack_world *world = world_of((clack_counts){.bodies = 4, .moving = 3, .shapes = 4, .contacts = 2});
    add_floor(world);
    add_crate(world, 0, 0.5);
    const clack_body top = add_crate(world, 0, 1.5), late = add_crate(world, 5, 3);
    clack_status losses = 0;
    for (int i = 0; i < 60; i++) losses |= clack_step(world, DT);
    assert_status(losses, CLACK_LOST_CONTACTS);
    assert_near(y_of(world, late), 0.5, 0.01);
    assert_true(y_of(world, top) > 0.45);

    /* With room again, the stack sorts itself out. */
    assert_ok(clack_body_destroy(world, late));
    for (int i = 0; i < 120; i++) assert_true(clack_step(world, DT) >= 0);
    assert_true(y_of(world, top) > 1.45 || fabs(x_of(world, top)) > 0.45);
    assert_sound(world);
}

TEST(high_water_marks_outlast_use) {
    clack_world *world = new_world();
    const clack_body floor = add_floor(world), a = add_crate(world, 0, 0.5), b = add_crate(world, 5, 0.5);
    assert_ok(clack_add_circle(world, a, CLACK_REAL(0.1), NULL, NULL));
    assert_ok(clack_gear_create(world, &(clack_joint_def){.a = a, .b = b}, NULL));
    run_steps(world, 2);
    const clack_counts none = {0};
    clack_counts most = {.bodies = 3, .moving = 2, .shapes = 4, .contacts = 2, .joints = 1};
    clack_stats stats = clack_world_stats(world);
    assert_memory_equal(&stats.used, &most, sizeof most);
    assert_ok(clack_bodies_destroy(world, (clack_body[]){floor, a, b}, 3));
    assert_true(clack_event_pop(world, NULL)); /* the joint went */
    most.events = 1;
    stats = clack_world_stats(world);
    assert_memory_equal(&stats.used, &none, sizeof none);
    assert_memory_equal(&stats.peak, &most, sizeof most);
    assert_memory_equal(&stats.capacity, &generous, sizeof generous);
}

TEST(any_capacity_may_be_zero) {
    static CLACK_STORAGE(0, 0, 0, 0, 0) nothing;
    clack_world empty;
    assert_ok(clack_world_init(&empty, &(clack_world_def){.pools = CLACK_POOLS(nothing)}));
    assert_status(clack_body_create(&empty, NULL, NULL), CLACK_ERR_BODIES_FULL);
    assert_ok(clack_world_optimize(&empty));
    assert_false(clack_ray_any(&empty, CLACK_VEC(0, 0), CLACK_VEC(1, 1), NULL) ||
                 clack_event_pop(&empty, NULL));
    run_steps(&empty, 2);
    run_steps(world_of((clack_counts){0}), 2);

    clack_world *world = world_of((clack_counts){.bodies = 1, .moving = 1});
    const clack_body point = add_body(world, CLACK_DYNAMIC, 0, 0);
    assert_status(clack_add_circle(world, point, CLACK_REAL(1), NULL, NULL), CLACK_ERR_SHAPES_FULL);
    run_steps(world, 30);
    assert_near(speed_of(world, point), 5, 0.01);

    world = world_of((clack_counts){.bodies = 2, .moving = 1, .shapes = 2});
    add_floor(world);
    add_crate(world, 0, 0.5);
    assert_status(clack_step(world, DT), CLACK_LOST_CONTACTS);
    assert_sound(world);
}

TEST(a_block_is_checked_and_never_overrun) {
    const clack_counts capacity = {.bodies = 23, .moving = 21, .shapes = 23, .contacts = 79, .joints = 1};
    const size_t size = clack_pools_size(&capacity);
    char *block = test_malloc(size); /* cmocka guards both ends */
    clack_world_def def = {.gravity = CLACK_VEC_INIT(0, -10)};
    assert_status(clack_pools_in_block(&capacity, block, size - 1, &def.pools), CLACK_ERR_BUFFER);
    assert_status(clack_pools_in_block(&capacity, block + 1, size, &def.pools), CLACK_ERR_BUFFER);
    assert_status(clack_pools_in_block(NULL, block, size, &def.pools), CLACK_ERR_INVALID);
    assert_true(clack_pools_in_block(&capacity, NULL, size, &def.pools) < 0);
    assert_true(
        clack_pools_in_block(&(clack_counts){.bodies = CLACK_MAX_CAPACITY + 1}, block, SIZE_MAX, NULL) < 0);
    assert_ok(clack_pools_in_block(&capacity, block, size, &def.pools));
    clack_world world;
    assert_ok(clack_world_init(&world, &def));
    assert_ok(pile_in_a_bin(&world, 60));
    test_free(block);
}

enum { PLAYERS = 16 };

static clack_status change_at_random(clack_world *world, clack_body *body, clack_body other) {
    const double x = random_between(-3, 3), y = random_between(0.5, 4), size = random_between(0.2, 0.7);
    if (!clack_body_is_valid(world, *body)) {
        const clack_status status =
            clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .position = vec(x, y)}, body);
        return status ? status : clack_add_box(world, *body, vec(size, 0.4), NULL, NULL);
    }
    const clack_joint_def joint = {.a = other,
                                   .b = *body,
                                   .anchor = clack_body_position(world, other),
                                   .anchor_b = clack_body_position(world, *body)};
    const clack_geometry capsule = {.type = CLACK_CAPSULE, .b = vec(size, 0), .radius = CLACK_REAL(0.3)};
    const clack_shape shape = shape_of(world, *body);
    const bool on = random_below(3) > 0;
    switch (random_below(16)) {
    case 0:
        return clack_body_destroy(world, *body);
    case 1:
        return clack_body_set_enabled(world, *body, on);
    case 2:
        return clack_body_set_type(world, *body, on ? CLACK_DYNAMIC : random_below(2));
    case 3:
        return clack_body_set_pose(world, *body, vec(x, y), to_real(x));
    case 4:
        return clack_body_set_velocity(world, *body, vec(x, -y));
    case 5:
        return clack_body_set_awake(world, *body, !on);
    case 6:
        return clack_body_set_flags(world, *body, 1U << random_below(5), !on);
    case 7:
        return clack_add_circle(world, *body, to_real(size), NULL, NULL);
    case 8:
        return clack_shape_destroy(world, shape);
    case 9:
        return clack_shape_set_geometry(world, shape, &capsule);
    case 10:
        return clack_shape_set_filter(world, shape, (clack_filter){.group = on});
    case 11:
        return clack_shape_set_flags(world, shape, 1U << random_below(6), !on);
    case 12:
        return on ? clack_rope_create(world, &joint, NULL) : clack_revolute_create(world, &joint, NULL);
    case 13:
        return clack_joint_destroy(world, clack_body_next_joint(world, *body, (clack_joint){0}));
    case 14:
        return clack_body_apply_force(world, *body, vec(x, y));
    default:
        return clack_body_set_damping(world, *body, to_real(size), to_real(size));
    }
}

static uint32_t mix(uint32_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619U;
    return hash;
}

/* Plays a seeded game of changes and steps, and returns a hash of everything seen. */
static uint32_t play(clack_world *world, uint32_t seed, bool optimize) {
    clack_body bodies[PLAYERS] = {{0}};
    uint32_t hash = 1;
    random_seed(seed);
    add_floor(world);
    for (int turn = 0; turn < 400; turn++) {
        const int chosen = random_below(PLAYERS), other = random_below(PLAYERS);
        clack_status statuses[2] = {change_at_random(world, &bodies[chosen], bodies[other]), 0};
        assert_sound(world);
        if (optimize && turn % 7 == 0) assert_ok(clack_world_optimize(world));
        if (optimize) assert_in_range(clack_world_count_islands(world), 0, PLAYERS);
        if (random_below(3)) statuses[1] = clack_step(world, DT);
        assert_true(statuses[1] >= 0);
        assert_sound(world);
        hash = mix(hash, statuses, sizeof statuses);
        for (clack_event event; clack_event_pop(world, &event);)
            hash = mix(hash, &event.shape_a, sizeof event.shape_a);
        clack_moved_pose poses[PLAYERS];
        hash = mix(hash, poses, sizeof poses[0] * (size_t)clack_moved_poses(world, poses, PLAYERS));
    }
    return hash;
}

TEST(results_depend_on_neither_capacity_nor_old_memory_nor_the_broadphase) {
    for (uint32_t seed = 0; seed < ROUNDS(6, 1); seed++) {
        clack_world *world = new_world();
        const uint32_t hash = play(world, seed, false);
        clack_counts snug = clack_world_stats(world).peak;
        snug.events = generous.events;
        assert_int_equal(
            play(new_world_with((world_options){.which = 1, .capacity = &snug, .dirt = 0xFF}), seed, false),
            hash);
        assert_int_equal(play(new_world_with((world_options){.dirt = 0x55}), seed, true), hash);
    }
}

TEST(starved_pools_stay_sound) {
    const clack_counts starved = {
        .bodies = 14, .moving = 11, .shapes = 15, .contacts = 6, .joints = 2, .events = 3};
    for (uint32_t seed = 0; seed < ROUNDS(10, 1); seed++) {
        clack_world *world = world_of(starved);
        play(world, seed, false);
        assert_int_equal(clack_world_stats(world).peak.contacts, starved.contacts);
    }
}

TEST(a_block_is_as_large_as_the_same_storage) {
    const size_t storage = sizeof(CLACK_STORAGE(101, 50, 203, 307, 11));
    assert_in_range(clack_pools_size(&(clack_counts){101, 50, 203, 307, 11, 0, 0}), storage - 32, storage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_full_pool_names_itself_and_recovers),
        cmocka_unit_test(a_batch_that_does_not_fit_takes_nothing),
        cmocka_unit_test(with_half_the_contacts_a_pile_stays_in_its_bin),
        cmocka_unit_test(a_contact_with_the_floor_displaces_one_between_moving_bodies),
        cmocka_unit_test(high_water_marks_outlast_use),
        cmocka_unit_test(any_capacity_may_be_zero),
        cmocka_unit_test(a_block_is_checked_and_never_overrun),
        cmocka_unit_test(results_depend_on_neither_capacity_nor_old_memory_nor_the_broadphase),
        cmocka_unit_test(starved_pools_stay_sound),
        cmocka_unit_test(a_block_is_as_large_as_the_same_storage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
