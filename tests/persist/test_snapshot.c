/* The hash, and exact and light snapshots. */
#include "fixtures/everything.h"
#include "support/support.h"

#ifdef TEST_ON_BOARD
#include <port.h>
#endif

static uint32_t buffer[10000];

static size_t take(const clack_world *world) {
    const size_t size = clack_snapshot_size(world);
    assert_in_range(size, 1, sizeof buffer - 4);
    buffer[size / 4] = 0xFEEDU;
    assert_ok(clack_snapshot_take(world, buffer, size));
    assert_int_equal(buffer[size / 4], 0xFEEDU);
    return size;
}

static clack_world *restored(size_t size, const clack_counts *capacity) {
    clack_world *world = new_world_with((world_options){
        .which = 1, .gravity = &no_gravity, .units_per_meter = 8, .capacity = capacity, .dirt = 0xA5});
    assert_ok(clack_snapshot_restore(world, buffer, size));
    assert_sound(world);
    return world;
}

static uint32_t fold(uint32_t digest, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)data)[i]) * 16777619U;
    return digest;
}

enum { PILE = 18, LAST_SNAPSHOT = 90, AFTER = ROUNDS(300, 60) };

/* Pairs of pinned crates, stacked askew over a one-way shelf and tiles. */
static clack_world *new_pile(void) {
    clack_world *world = new_world();
    const clack_body ground = add_body(world, CLACK_STATIC, 0, 0);
    assert_ok(clack_add_tilemap(world, ground, &level, NULL, NULL));
    assert_ok(clack_add_segment(world, ground, V(-2, 1.5), V(0, 1.5),
                                &(clack_shape_def){.flags = CLACK_SHAPE_ONE_WAY}, NULL));
    add_box(world, CLACK_STATIC, 0, -2, 50, 1);
    clack_body below = {0};
    for (int i = 0; i < PILE; i++) {
        const int row = i / 3;
        const clack_body crate =
            add_box(world, CLACK_DYNAMIC, 1.1 * (i % 3) - 1.5 + 0.3 * row, 1.4 + 0.9 * row, 0.4, 0.4);
        assert_ok(clack_body_set_flags(world, crate, CLACK_BODY_SLEEP_EVENTS, true));
        assert_ok(clack_shape_set_flags(world, shape_of(world, crate), CLACK_SHAPE_CONTACT_EVENTS, i % 2));
        const clack_joint_def pin = {
            .a = below, .b = crate, .anchor = clack_body_position(world, crate), .break_force = R(60)};
        if (i % 3 == 1) assert_ok(clack_revolute_create(world, &pin, NULL));
        below = crate;
    }
    return world;
}

/* One frame of a game. It returns a digest of all that the game saw, and leaves forces and events waiting. */
static uint32_t play(clack_world *world, int frame) {
    assert_ok(clack_step(world, frame % 50 < 40 ? DT : R(1.0 / 100)));
    uint32_t seen = clack_world_hash(world);
    for (clack_event e; frame % 3 == 0 && clack_event_pop(world, &e);) {
        const uint32_t names[] = {e.type, e.shape_a.id, e.shape_b.id, e.body_a.id, e.joint.id, e.cell};
        seen = fold(fold(seen, names, sizeof names), &e.point, sizeof e.point);
    }
    clack_body last = {0};
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id; last = body) {
        const clack_vec2 at = clack_body_position(world, body);
        seen = fold(fold(seen, &body, sizeof body), &at, sizeof at);
    }
    for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;) {
        const clack_vec2 force = clack_joint_force(world, joint);
        seen = fold(seen, &force, sizeof force);
    }
    if (frame < 150 && frame % 7 == 0) assert_ok(clack_body_apply_force(world, last, V(30, 10)));
    if (frame % 60 == 20) assert_ok(clack_body_destroy(world, body_in(3 + frame / 60)));
    if (frame % 60 == 25) add_ball(world, 0, 8, 0.3);
    if (frame % 80 == 45) assert_ok(clack_tile_set(world, level_shape, 2 + frame / 160, 0, frame / 80 % 2));
    return seen;
}

TEST(a_restore_at_any_step_repeats_the_unbroken_run) {
    static uint32_t unbroken[LAST_SNAPSHOT + AFTER];
    static const clack_counts other_room = {40, 40, 40, 120, 8, 101, 5};
    clack_world *world = new_pile();
    for (int frame = 0; frame < COUNT(unbroken); frame++) unbroken[frame] = play(world, frame);
    world = new_pile();
    for (int frame = 0; frame < LAST_SNAPSHOT; play(world, frame++)) {
        if (frame % ROUNDS(1, 23)) continue;
        clack_world *copy = restored(take(world), &other_room);
        for (int later = frame; later < frame + AFTER; later++)
            assert_int_equal(play(copy, later), unbroken[later]);
    }
}

TEST(every_feature_survives_a_rewind) {
    clack_world *world = new_world();
    assert_ok(build_everything(world));
    for (int round = 0; round < ROUNDS(20, 3); round++) {
        const size_t size = take(world);
        clack_world *copy = restored(size, NULL);
        for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;) {
            const clack_vec2 force = clack_joint_force(world, joint);
            assert_vec_near(clack_joint_force(copy, joint), to_double(force.x), to_double(force.y), 0);
            assert_real_near(clack_joint_torque(copy, joint), to_double(clack_joint_torque(world, joint)), 0);
        }
        run_steps(copy, 8);
        assert_ok(clack_body_destroy(world, body_in(GROUND)));
        const clack_body since = add_crate(world, 0, 0);
        run_steps(world, 2);
        assert_ok(clack_snapshot_restore(world, buffer, size));
        assert_false(clack_body_is_valid(world, since));
        run_steps(world, 8);
        assert_int_equal(clack_world_hash(world), clack_world_hash(copy));
    }
}

static int found_at(const clack_world *world, double x, double y) {
    return clack_overlap_point(world, vec(x, y), NULL, NULL, 0);
}

TEST(queries_find_a_restored_body_at_once) {
    clack_world *world = new_world();
    const clack_body first = add_crate(world, -5, 5);
    add_crate(world, -8, 5);
    const clack_body crate = add_crate(world, 0, 5);
    assert_ok(clack_body_destroy(world, first));
    const size_t size = take(world);
    assert_ok(clack_body_destroy(world, crate));
    add_crate(world, 9, 9);
    assert_int_equal(found_at(world, 0, 5), 0);
    assert_ok(clack_snapshot_restore(world, buffer, size));
    assert_int_equal(found_at(world, 0, 5), 1);
    assert_int_equal(found_at(world, 9, 9), 0);
    assert_int_equal(found_at(restored(size, NULL), 0, 5), 1);

    assert_ok(clack_light_snapshot_take(world, buffer, sizeof buffer));
    run_steps(world, 60);
    assert_int_equal(found_at(world, 0, 5), 0);
    assert_ok(clack_light_snapshot_restore(world, buffer, sizeof buffer));
    assert_int_equal(found_at(world, 0, 5), 1);
    assert_int_equal(found_at(world, 0, 0), 0);
}

TEST(a_bad_snapshot_changes_nothing) {
    clack_world *world = new_pile();
    const size_t size = take(world);
    assert_status(
        clack_snapshot_restore(
            new_world_with((world_options){.which = 1, .capacity = &(clack_counts){40, 40, 40, 0, 1, 0, 0}}),
            buffer, size),
        CLACK_ERR_JOINTS_FULL);
    run_steps(world, 5);
    const uint32_t hash = clack_world_hash(world), contents = fold(0, buffer, sizeof buffer);
    assert_status(clack_snapshot_take(world, buffer, clack_snapshot_size(world) - 1), CLACK_ERR_BUFFER);
    assert_status(clack_light_snapshot_take(world, buffer, clack_light_snapshot_size(world) - 1),
                  CLACK_ERR_BUFFER);
    assert_status(clack_snapshot_take(world, (char *)buffer + 1, sizeof buffer - 1), CLACK_ERR_BUFFER);
    assert_status(clack_snapshot_take(world, NULL, size), CLACK_ERR_INVALID);
    assert_status(clack_snapshot_take(NULL, buffer, size), CLACK_ERR_INVALID);
    assert_int_equal(fold(0, buffer, sizeof buffer), contents);

    for (size_t cut = 0; cut < size; cut++)
        assert_status(clack_snapshot_restore(world, buffer, cut), CLACK_ERR_TRUNCATED);
    assert_status(clack_light_snapshot_restore(world, buffer, size), CLACK_ERR_CORRUPT);
    buffer[0] ^= 1; /* the number format */
    assert_status(clack_snapshot_restore(world, buffer, size), CLACK_ERR_NUMBER_FORMAT);
    buffer[0] = 0;
    assert_status(clack_snapshot_restore(world, buffer, size), CLACK_ERR_CORRUPT);
    assert_int_equal(clack_world_hash(world), hash);
}

TEST(the_hash_sees_state_and_nothing_else) {
    static const clack_counts snug = {BODY_SLOTS, BODY_SLOTS, 32, 64, 16, 64, 2};
    clack_world *world = new_world(),
                *other = new_world_with((world_options){.which = 1, .capacity = &snug, .dirt = 0xFF});
    assert_ok(build_everything(world));
    assert_ok(build_everything(other));
    assert_ok(clack_world_optimize(other));
    assert_true(clack_world_count_islands(other) > 0);
    const uint32_t hash = clack_world_hash(world);
    assert_int_equal(clack_world_hash(other), hash);

    const size_t size = take(world);
    for (int change = 0; change < 8; change++) {
        if (change == 0) assert_ok(clack_body_set_tag(world, body_in(SLEEPER), 1));
        if (change == 1) assert_ok(clack_shape_set_tag(world, level_shape, 1));
        if (change == 2) assert_ok(clack_joint_set_tag(world, clack_joint_next(world, (clack_joint){0}), 1));
        if (change == 3) assert_ok(clack_body_apply_torque(world, body_in(CRATE), R(1)));
        if (change == 4) assert_ok(clack_tile_set(world, level_shape, 4, 1, 2));
        if (change == 5) assert_ok(clack_world_set_iterations(world, 4));
        if (change == 6) assert_ok(clack_body_destroy(world, add_body(world, CLACK_STATIC, 0, 0)));
        if (change == 7) assert_true(clack_event_pop(world, NULL));
        assert_int_not_equal(clack_world_hash(world), hash);
        assert_ok(clack_snapshot_restore(world, buffer, size));
        assert_int_equal(clack_world_hash(world), hash);
    }
}

TEST(a_light_snapshot_rewinds_motion_and_contacts_are_found_again) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body low = add_crate(world, 0, 0.5), high = add_crate(world, 0, 1.5),
                     idle = add_crate(world, -9, 0.5), doomed = add_crate(world, 20, 0.5);
    run_steps(world, 60);
    const clack_body ball = add_ball(world, 10, 30, 0.5);
    assert_ok(clack_body_set_spin(world, ball, R(3)));
    run_steps(world, 30);
    const size_t size = clack_light_snapshot_size(world);
    const double height = y_of(world, ball);
    assert_int_equal(size, 8 + 5 * 28);
    assert_ok(clack_light_snapshot_take(world, buffer, size));

    assert_ok(clack_body_set_velocity(world, high, V(5, 5)));
    assert_ok(clack_body_destroy(world, doomed));
    run_steps(world, 150);
    assert_status(clack_light_snapshot_restore(world, buffer, size - 1), CLACK_ERR_TRUNCATED);
    assert_ok(clack_light_snapshot_restore(world, buffer, size));
    assert_sound(world);
    assert_vec_near(clack_body_position(world, ball), 10, height, 0);
    assert_vec_near(clack_body_velocity(world, ball), 0, -5, 0.01);
    assert_real_near(clack_body_spin(world, ball), 3, 0.01);
    assert_false(clack_body_is_awake(world, idle));
    assert_false(clack_body_is_valid(world, doomed));
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, low), 0, 0.5, 0.02);
    assert_vec_near(clack_body_position(world, high), 0, 1.5, 0.02);
}

/* The yardstick's car. */
static clack_body add_car(clack_world *world, double x) {
    static const clack_polygon hull = {
        6,
        {VI(-1.5, -0.25), VI(1.5, -0.25), VI(1.5, 0), VI(0.25, 0.5), VI(-1, 0.5), VI(-1.5, 0.125)},
        {VI(0, 0)}};
    const clack_body chassis = add_body(world, CLACK_DYNAMIC, x, 1.25);
    assert_ok(clack_add_polygon(world, chassis, &hull, NULL, NULL));
    for (int side = -1; side <= 1; side += 2) {
        const clack_body wheel = add_ball(world, x + 1.125 * side, 0.625, 0.4375);
        const clack_joint_def def = {.a = chassis,
                                     .b = wheel,
                                     .flags = CLACK_JOINT_MOTOR,
                                     .anchor = clack_body_position(world, wheel),
                                     .axis = VI(0, 1),
                                     .speed = R(-12),
                                     .max_torque = R(3),
                                     .hertz = R(5),
                                     .damping_ratio = R(0.7)};
        set_material(world, wheel, 0.9, 0);
        assert_ok(clack_wheel_create(world, &def, NULL));
    }
    return chassis;
}

TEST(two_cars_on_terrain_take_at_most_2_kb) {
    static clack_real ground[500];
    static const clack_heightfield road = {
        .heights = ground, .count = COUNT(ground), .origin = VI(-8, 0), .spacing = R(1.5)};
    random_seed(1);
    for (int i = 0; i < COUNT(ground); i++) ground[i] = to_real(random_between(-0.5, 0));
    clack_world *world = new_world();
    assert_ok(clack_add_heightfield(world, add_body(world, CLACK_STATIC, 0, 0), &road, NULL, NULL));
    const clack_body behind = add_car(world, 0);
    add_car(world, 6);
    size_t most = 0;
    for (int step = 0; step < 480; step++) {
        assert_ok(clack_step(world, DT));
        const size_t size = take(world);
        if (size > most) most = size;
    }
    print_message("two cars: at most %u bytes\n", (unsigned)most);
    assert_true(x_of(world, behind) > 20);
    assert_in_range(most, 1, 2048);
}

TEST(the_size_follows_what_is_in_use) {
    clack_world *world = new_world();
    add_floor(world);
    for (int i = 0; i < 80; i++) add_crate(world, i - 40, 0.5);
    run_steps(world, 2);
    const size_t full = take(world);
    for (int i = 3; i <= 80; i++) assert_ok(clack_body_destroy(world, body_in(i)));
    const size_t size = take(world);
    assert_in_range(size, 1, full / 8);
    assert_int_equal(clack_world_hash(restored(size, NULL)), clack_world_hash(world));
}

#ifdef TEST_ON_BOARD
/* The yardstick's pyramid. The clock counts emulated instructions, so this is the same in every run. The
 * limit is for the Cortex-M4 and its like, which move eight words with two instructions. */
TEST(rewinding_the_pyramid_takes_at_most_40000_instructions) {
    clack_world *world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    add_floor(world);
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 10 - row; i++) add_crate(world, 0.5625 * (2 * i + row - 9), row + 0.5);
    run_steps(world, 240);
    const uint32_t hash = clack_world_hash(world), start = port_clock();
    const size_t size = clack_snapshot_size(world);
    const clack_status taken = clack_snapshot_take(world, buffer, size);
    const clack_status put_back = clack_snapshot_restore(world, buffer, size);
    const uint32_t cost = port_clock() - start;
    assert_ok(taken | put_back);
    assert_int_equal(clack_world_hash(world), hash);
    print_message("pyramid: %u bytes; size, take and restore in %u instructions; hash in %u\n",
                  (unsigned)size, (unsigned)cost, (unsigned)(port_clock() - start - cost));
#ifdef __thumb2__
    assert_in_range(cost, 1, 40000);
#endif
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_at_any_step_repeats_the_unbroken_run),
        cmocka_unit_test(every_feature_survives_a_rewind),
        cmocka_unit_test(queries_find_a_restored_body_at_once),
        cmocka_unit_test(a_bad_snapshot_changes_nothing),
        cmocka_unit_test(the_hash_sees_state_and_nothing_else),
        cmocka_unit_test(a_light_snapshot_rewinds_motion_and_contacts_are_found_again),
        cmocka_unit_test(two_cars_on_terrain_take_at_most_2_kb),
        cmocka_unit_test(the_size_follows_what_is_in_use),
#ifdef TEST_ON_BOARD
        cmocka_unit_test(rewinding_the_pyramid_takes_at_most_40000_instructions),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
