/* What a game reads from a joint and does to it while it runs. */
#include "support/rig.h"

static double travel(clack_joint joint) { return to_double(clack_joint_translation(world, joint)); }

TEST(speed_and_spin_are_the_rates_of_translation_and_angle) {
    for (int round = 0; round < ROUNDS(40, 8); round++) {
        random_seed((uint32_t)round);
        start(0, 0);
        const clack_body pair[2] = {add_crate(world, 0, 0), add_crate(world, 3, 1)};
        const clack_joint_def def = {.a = pair[0],
                                     .b = pair[1],
                                     .anchor = vec(0.5, 0.2),
                                     .anchor_b = vec(2.5, 1.3),
                                     .axis = vec(3, 4),
                                     .hertz = to_real(1)};
        const bool slides = round % 2;
        const clack_joint joint = join(slides ? (round % 4 == 1 ? clack_wheel_create : clack_prismatic_create)
                                              : clack_distance_create,
                                       def);
        for (int i = 0; i < 2; i++) {
            const double x = random_between(-3, 3);
            assert_ok(clack_body_set_velocity(world, pair[i], vec(x, random_between(-3, 3))));
            assert_ok(clack_body_set_spin(world, pair[i], to_real(random_between(-3, 3))));
        }
        const clack_vec2 a = clack_body_velocity_at(world, pair[0], def.anchor),
                         b = clack_body_velocity_at(world, pair[1], slides ? def.anchor : def.anchor_b);
        const double x = to_double(b.x - a.x), y = to_double(b.y - a.y);
        assert_real_near(clack_joint_speed(world, joint),
                         slides ? 0.6 * x + 0.8 * y : (2 * x + 1.1 * y) / hypot(2, 1.1), 0.002);
        assert_real_near(clack_joint_spin(world, joint), spin_of(pair[1]) - spin_of(pair[0]), 0.001);
    }
}

TEST(motor_load_is_the_weight_that_it_holds_up_to_its_limit) {
    start(10, CLACK_WORLD_NO_SLEEP);
    const clack_joint pin = JOIN(revolute, .b = weighing(2, add_crate(world, 1.5, 0)));
    const clack_joint lift =
        JOIN(prismatic, .b = weighing(3, add_crate(world, 10, 0)), .anchor = vec(10, 0), .axis = vec(0, 1));
    assert_ok(clack_joint_set_motor(world, pin, 0, to_real(100)));
    assert_ok(clack_joint_set_motor(world, lift, to_real(1), to_real(100)));
    run_steps(world, 30);
    assert_real_near(clack_joint_motor_load(world, pin), 30, 0.3);
    assert_real_near(clack_joint_motor_load(world, lift), 30, 0.3);
    assert_real_near(clack_joint_speed(world, lift), 1, 0.01);

    assert_ok(clack_joint_set_motor(world, lift, to_real(1), to_real(20)));
    assert_ok(clack_joint_set_flags(world, pin, CLACK_JOINT_MOTOR, false));
    run_steps(world, 2);
    assert_real_near(clack_joint_motor_load(world, lift), 20, 0.2);
    assert_real_near(clack_joint_motor_load(world, pin), 0, 0);
}

TEST(motor_load_leaves_out_what_the_limit_bears) {
    start(0, CLACK_WORLD_NO_SLEEP);
    const clack_joint pin =
        JOIN(revolute, .b = add_crate(world, 0, 0), .flags = CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR,
             .lower = to_real(-0.2), .speed = to_real(-2), .max_torque = to_real(5));
    run_steps(world, 30);
    assert_real_near(clack_joint_motor_load(world, pin), -5, 0.05);
    assert_real_near(clack_joint_torque(world, pin), 0, 0.05);
}

TEST(moved_anchor_wakes_the_body_and_pulls_it_into_place) {
    for (int rod = 0; rod < 2; rod++) {
        start(10, 0);
        const clack_body crate = add_crate(world, 0, -2);
        const clack_joint joint = join(rod ? clack_distance_create : clack_weld_create,
                                       (clack_joint_def){.b = crate, .anchor_b = vec(0, -2)});
        run_steps(world, 60);
        assert_false(clack_body_is_awake(world, crate));
        assert_ok(clack_joint_set_anchor(world, joint, ground, vec(0, 1)));
        assert_true(clack_body_is_awake(world, crate));
        assert_vec_near(clack_joint_settings(world, joint).anchor, 0, 1, 0.001);
        run_steps(world, 120);
        assert_vec_near(clack_body_position(world, crate), 0, -1, 0.01);

        assert_ok(clack_joint_set_anchor(world, joint, crate, vec(0, rod ? -0.5 : 1.5)));
        run_steps(world, 120);
        assert_vec_near(clack_body_position(world, crate), 0, -1.5, 0.01);
    }
}

TEST(set_anchor_refuses_and_changes_nothing) {
    start(0, 0);
    const clack_body crate = add_crate(world, 2, 0), other = add_crate(world, 5, 0);
    const clack_joint pin = JOIN(revolute, .b = crate), gone = JOIN(revolute, .b = crate);
    const clack_joint anchorless[] = {JOIN(motor, .b = crate), JOIN(gear, .b = crate),
                                      JOIN(ratchet, .b = crate, .tooth = to_real(1)),
                                      JOIN(no_collide, .b = crate)};
    assert_ok(clack_joint_destroy(world, gone));
    run_steps(world, 60);
    const uint32_t hash = clack_world_hash(world);
    assert_status(clack_joint_set_anchor(world, pin, other, vec(1, 1)), CLACK_ERR_HANDLE);
    assert_status(clack_joint_set_anchor(world, pin, (clack_body){0}, vec(1, 1)), CLACK_ERR_HANDLE);
    assert_status(clack_joint_set_anchor(world, gone, crate, vec(1, 1)), CLACK_ERR_HANDLE);
    for (int i = 0; i < COUNT(anchorless); i++)
        assert_status(clack_joint_set_anchor(world, anchorless[i], crate, vec(1, 1)), CLACK_ERR_KIND);
    assert_true(clack_joint_set_anchor(world, pin, crate, CLACK_VEC_OF(CLACK_REAL_MAX, CLACK_REAL_MAX)) < 0);
#ifndef CLACK_FIXED
    assert_status(clack_joint_set_anchor(world, pin, crate, vec(NAN, 0)), CLACK_ERR_INVALID);
#endif
    assert_int_equal(clack_world_hash(world), hash);
    assert_false(clack_body_is_awake(world, crate));
}

TEST(winch_reels_in_and_is_rigid_where_it_is_switched_off) {
    start(10, 0);
    const clack_body load = weighing(5, add_crate(world, 0, -6));
    const clack_joint winch = JOIN(distance, .b = load, .anchor_b = vec(0, -6));
    assert_ok(clack_joint_set_motor(world, winch, to_real(-1), to_real(1000)));
    run_steps(world, 120);
    assert_near(travel(winch), 4, 0.02);
    assert_real_near(clack_joint_speed(world, winch), -1, 0.01);
    assert_real_near(clack_joint_motor_load(world, winch), -50, 0.5);

    const double length = travel(winch);
    assert_ok(clack_joint_set_flags(world, winch, CLACK_JOINT_MOTOR, false));
    for (int step = 0; step < 60; step++) {
        assert_ok(clack_body_apply_force(world, load, vec(0, step < 30 ? -2000 : 200)));
        run_steps(world, 1);
        assert_near(travel(winch), length, 0.005);
    }
}

TEST(weak_winch_pays_out_as_far_as_its_limit) {
    start(10, 0);
    const clack_joint winch =
        JOIN(distance, .b = weighing(5, add_crate(world, 0, -2)), .anchor_b = vec(0, -2),
             .flags = CLACK_JOINT_MOTOR | CLACK_JOINT_LIMIT, .lower = to_real(1), .upper = to_real(5),
             .speed = to_real(-1), .max_force = to_real(30));
    run_steps(world, 60);
    assert_real_near(clack_joint_speed(world, winch), 4, 0.04);
    run_steps(world, 60);
    assert_near(travel(winch), 5, 0.01);
    assert_ok(clack_joint_set_motor(world, winch, to_real(-4), to_real(500)));
    run_steps(world, 120);
    assert_near(travel(winch), 1, 0.01);
}

TEST(sprung_weld_stretches_only_if_asked) {
    start(10, CLACK_WORLD_NO_SLEEP);
    const clack_body crate = add_crate(world, 0, 0);
    const clack_joint weld = JOIN(weld, .b = crate, .flags = CLACK_JOINT_STRETCH, .hertz = to_real(1),
                                  .damping_ratio = to_real(1));
    for (int turn = 0; turn < 3; turn++) {
        run_steps(world, 180);
        assert_near(y_of(world, crate), turn % 2 ? 0 : -10 / (4 * PI * PI), 0.005);
        assert_int_equal(clack_joint_settings(world, weld).flags & CLACK_JOINT_STRETCH,
                         turn % 2 ? 0 : CLACK_JOINT_STRETCH);
        assert_ok(clack_joint_set_flags(world, weld, CLACK_JOINT_STRETCH, turn % 2));
    }
    assert_ok(clack_joint_set_flags(world, weld, CLACK_JOINT_STRETCH, true));
    assert_ok(clack_joint_set_spring(world, weld, 0, 0));
    run_steps(world, 60);
    assert_near(y_of(world, crate), 0, 0.005);
    assert_status(clack_joint_set_flags(world, JOIN(revolute, .b = crate), CLACK_JOINT_STRETCH, true),
                  CLACK_ERR_KIND);
}

TEST(no_collide_lets_a_body_through_one_that_sleeps_on) {
    start(0, 0);
    const clack_body sleeper = add_crate(world, 0, 0), ball = add_ball(world, -5, 0, 0.25);
    const clack_joint pass = JOIN(no_collide, .a = sleeper, .b = ball);
    assert_int_equal(clack_joint_type(world, pass), CLACK_NO_COLLIDE);
    assert_ok(clack_body_set_velocity(world, ball, vec(2, 0)));
    run_steps(world, 1);
    assert_int_equal(clack_world_count_islands(world), 2);
    run_steps(world, 59);
    for (int step = 0; step < 180; step++) {
        if (step == 10) assert_ok(clack_body_apply_angular_impulse(world, ball, to_real(0.01)));
        run_steps(world, 1);
        assert_false(clack_body_is_awake(world, sleeper));
    }
    assert_vec_near(clack_body_velocity(world, ball), 2, 0, 0);
    assert_vec_near(clack_body_position(world, sleeper), 0, 0, 0);
    assert_vec_near(clack_joint_force(world, pass), 0, 0, 0);

    assert_ok(clack_joint_destroy(world, pass));
    assert_ok(clack_body_set_velocity(world, ball, vec(-4, 0)));
    run_steps(world, 60);
    assert_true(x_of(world, sleeper) < -0.1);
}

TEST(no_collide_changes_no_bit_of_bodies_that_never_meet) {
    clack_vec2 ends[2][2];
    for (int joined = 0; joined < 2; joined++) {
        start(10, 0);
        add_floor(world);
        const clack_body pair[2] = {add_crate(world, -5, 2), add_crate(world, 5, 4)};
        if (joined) JOIN(no_collide, .a = pair[0], .b = pair[1]);
        for (int i = 0; i < 2; i++) assert_ok(clack_body_set_spin(world, pair[i], to_real(2 + i)));
        run_steps(world, 180);
        for (int i = 0; i < 2; i++) ends[joined][i] = clack_body_position(world, pair[i]);
    }
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_and_spin_are_the_rates_of_translation_and_angle),
        cmocka_unit_test(motor_load_is_the_weight_that_it_holds_up_to_its_limit),
        cmocka_unit_test(motor_load_leaves_out_what_the_limit_bears),
        cmocka_unit_test(moved_anchor_wakes_the_body_and_pulls_it_into_place),
        cmocka_unit_test(set_anchor_refuses_and_changes_nothing),
        cmocka_unit_test(winch_reels_in_and_is_rigid_where_it_is_switched_off),
        cmocka_unit_test(weak_winch_pays_out_as_far_as_its_limit),
        cmocka_unit_test(sprung_weld_stretches_only_if_asked),
        cmocka_unit_test(no_collide_lets_a_body_through_one_that_sleeps_on),
        cmocka_unit_test(no_collide_changes_no_bit_of_bodies_that_never_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
