/* Forces and impacts against mechanics, whatever the sub-steps, the speeds and the levers. */
#include "support/rig.h"

static double vx_of(clack_body body) { return to_double(clack_body_velocity(world, body).x); }
static double vy_of(clack_body body) { return to_double(clack_body_velocity(world, body).y); }

static const int substeps[] = {0, 1, 4, 16};

/* Where a 2 kg crate is after two seconds of (8, -10) m/s^2. */
static clack_vec2 pushed(int count, bool by_force, bool on_floor) {
    start(0, 0);
    assert_ok(clack_world_set_substeps(world, count));
    if (!by_force) assert_ok(clack_world_set_gravity(world, vec(8, -10)));
    if (on_floor) add_floor(world);
    const clack_body crate = weighing(2, add_crate(world, 0, 0.5));
    for (int step = 0; step < 120; step++) {
        if (by_force) assert_ok(clack_body_apply_force(world, crate, vec(16, -20)));
        run_steps(world, 1);
    }
    assert_vec_near(clack_body_velocity(world, crate), on_floor ? 4 : 16, on_floor ? 0 : -20, 0.02);
    return clack_body_position(world, crate);
}

static void check_pushes(bool on_floor) {
    /* Symplectic Euler covers a t (t + dt) / 2. A body in contact may come nearer the exact a t^2 / 2. */
    const double reach = 2 + 1.0 / 60;
    for (int i = 0; i < COUNT(substeps); i++) {
        const clack_vec2 by_gravity = pushed(substeps[i], false, on_floor),
                         by_force = pushed(substeps[i], true, on_floor);
        assert_near(distance_between(by_gravity, by_force), 0, 0.005);
        if (on_floor)
            assert_vec_near(by_force, 2 + reach, 0.5, 0.02);
        else
            assert_vec_near(by_force, 8 * reach, 0.5 - 10 * reach, 0.02);
    }
}

TEST(force_and_gravity_move_a_free_body_alike) { check_pushes(false); }
TEST(force_and_gravity_slide_a_body_alike) { check_pushes(true); }

TEST(orbit_under_a_force_set_each_step_keeps_its_radius) {
    for (int i = 0; i < ROUNDS(COUNT(substeps), 1); i++) {
        start(0, 0);
        assert_ok(clack_world_set_substeps(world, substeps[i]));
        const clack_body moon = weighing(1, add_ball(world, 10, 0, 0.5));
        assert_ok(clack_body_set_velocity(world, moon, vec(0, 10)));
        for (int step = 0; step < 3600; step++) {
            const double x = x_of(world, moon), y = y_of(world, moon), r = hypot(x, y),
                         pull = -1000 / (r * r * r);
            assert_near(r, 10, 0.2);
            assert_ok(clack_body_apply_force(world, moon, vec(pull * x, pull * y)));
            assert_ok(clack_step(world, DT));
        }
    }
}

TEST(faint_damping_takes_its_share) {
    static const double speeds[] = {100, 10, 3, 1};
    for (int i = 0; i < COUNT(speeds); i++) {
        start(0, 0);
        const clack_body ball = add_ball(world, 0, 0, 0.5);
        assert_ok(clack_body_set_damping(world, ball, to_real(0.001), to_real(0.001)));
        assert_ok(clack_body_set_velocity(world, ball, vec(speeds[i], 0)));
        assert_ok(clack_body_set_spin(world, ball, to_real(-speeds[i])));
        run_steps(world, 1200);
        assert_near(log(speeds[i] / vx_of(ball)) / 20, 0.001, 0.00005);
        assert_near(log(-speeds[i] / spin_of(ball)) / 20, 0.001, 0.00005);
    }
}

TEST(stack_stays_still_while_the_time_step_changes) {
    random_seed(1);
    start(10, CLACK_WORLD_NO_SLEEP);
    add_floor(world);
    clack_body stack[8];
    for (int i = 0; i < COUNT(stack); i++) stack[i] = add_crate(world, 0, 0.5 + i);
    run_steps(world, 180);
    const clack_vec2 settled = clack_body_position(world, stack[7]);
    double fastest = 0, furthest = 0;
    for (int step = 0; step < ROUNDS(600, 100); step++) {
        assert_ok(clack_step(world, to_real(random_between(1.0 / 240, 1.0 / 30))));
        for (int i = 0; i < COUNT(stack); i++) fastest = fmax(fastest, speed_of(world, stack[i]));
        furthest = fmax(furthest, distance_between(clack_body_position(world, stack[7]), settled));
    }
    assert_near(furthest, 0, 0.005);
    assert_near(fastest, 0, 0.025); /* half the speed of sleep */
}

static void check_bat(bool bullet) {
    for (int spin = 30; spin <= 60; spin += ROUNDS(1, 10)) {
        start(0, 0);
        const clack_body bat = add_box(world, CLACK_KINEMATIC, 0, 0, 2, 0.02),
                         ball = add_ball(world, 0, 1.5, 0.1);
        assert_ok(clack_body_set_flags(world, ball, CLACK_BODY_BULLET, bullet));
        assert_ok(clack_body_set_spin(world, bat, to_real(spin)));
        run_steps(world, 6);
        /* It leaves at least as fast as the wood that met it, and at most as a bead flung off the tip. */
        const double ratio = speed_of(world, ball) / (1.5 * spin);
        assert_near(ratio, 1.45, 0.5);
        assert_true(vx_of(ball) < 0);
    }
}

TEST(thin_fast_bat_strikes_a_plain_ball) { check_bat(false); }
TEST(thin_fast_bat_strikes_a_bullet) { check_bat(true); }

TEST(plain_bodies_at_speed_do_not_pass_each_other) {
    for (int round = 0; round < ROUNDS(40, 8); round++) {
        start(0, 0);
        clack_body pair[2];
        for (int i = 0; i < 2; i++) {
            const double x = i ? 3 + 0.09 * round : -3;
            pair[i] = round % 2 ? add_ball(world, x, 0, 0.1) : add_box(world, CLACK_DYNAMIC, x, 0, 0.1, 0.1);
            assert_ok(clack_body_set_velocity(world, pair[i], vec(i ? -100 : 100, 0)));
        }
        for (int step = 0; step < 6; step++) {
            run_steps(world, 1);
            assert_near(fmin(x_of(world, pair[1]) - x_of(world, pair[0]), 0.2), 0.2, 0.02);
        }
        assert_near(vx_of(pair[0]), 0, 1);
        assert_near(vx_of(pair[0]) + vx_of(pair[1]), 0, 0.01);
    }
}

/* 1 kg strikes the end of a row of five that are joined, so they answer as 5 kg. */
static void check_row(double restitution) {
    for (int kind = 0; kind < 3; kind++)
        for (int speed = 5; speed <= 80; speed *= 4) {
            start(0, 0);
            clack_body row[5];
            for (int i = 0; i < 5; i++) {
                row[i] = add_crate(world, 1.5 * i, 0);
                if (!i) continue;
                const clack_joint_def def = {.a = row[i - 1],
                                             .b = row[i],
                                             .anchor = vec(1.5 * i - 0.75, 0),
                                             .anchor_b = vec(1.5 * i, 0)};
                join(kind == 0   ? clack_weld_create
                     : kind == 1 ? clack_revolute_create
                                 : clack_distance_create,
                     def);
            }
            const clack_body ball = weighing(1, add_ball(world, -2, 0, 0.25));
            set_material(world, ball, 0, restitution);
            assert_ok(clack_body_set_velocity(world, ball, vec(speed, 0)));
            run_steps(world, 75 / speed + 3);
            assert_near(vx_of(ball) / speed, (1 - 5 * restitution) / 6, 0.02);
            for (int i = 0; i < 5; i++) {
                assert_near(vx_of(row[i]) / speed, (1 + restitution) / 6, 0.01);
                assert_near(x_of(world, row[i]) - x_of(world, row[0]), 1.5 * i, 0.01);
            }
        }
}

TEST(dead_impact_moves_an_assembly_as_a_whole) { check_row(0); }
TEST(elastic_impact_moves_an_assembly_as_a_whole) { check_row(1); }

TEST(long_levers_give_the_right_bounce) {
    static const double levers[] = {20, 50, 100, 200, 500};
    for (int i = 0; i < COUNT(levers); i++)
        for (int halves = 0; halves <= 2; halves++) {
            /* The mass is at the origin, and a ball 10 m to the side of it meets the floor. */
            const double gyration = 10 / levers[i], restitution = halves / 2.0;
            start(0, 0);
            set_material(world, add_floor(world), 0, restitution);
            const clack_body body = add_body(world, CLACK_DYNAMIC, 0, 0.27);
            const clack_geometry foot = {.type = CLACK_CIRCLE, .center = vec(10, 0), .radius = to_real(0.25)};
            assert_ok(clack_add_shape(world, body, &foot, NULL, NULL));
            const clack_mass mass = {.mass = to_real(1000), .inertia = to_real(1000 * gyration * gyration)};
            assert_ok(clack_body_set_mass(world, body, &mass));
            assert_ok(clack_body_set_velocity(world, body, vec(0, -3)));
            run_steps(world, 3);
            assert_near(vy_of(body) + 10 * spin_of(body), 3 * restitution, 0.06);
            assert_near(vy_of(body), -3 + 3 * (1 + restitution) / (1 + levers[i] * levers[i]), 0.002);
        }
}

TEST(nothing_sleeps_in_overlap) {
    for (int round = 0; round < ROUNDS(24, 6); round++) {
        random_seed((uint32_t)round);
        start(round % 2 ? 10 : 0, 0);
        add_floor(world);
        /* With a short delay, sleep would come before the two have been parted. */
        if (round % 3 == 0) assert_ok(clack_world_set_sleep(world, to_real(0.05), to_real(0.05)));
        const clack_body low = add_crate(world, 0, random_between(0, 0.5));
        const clack_body high = add_crate(world, 0, y_of(world, low) + random_between(0.2, 0.9));
        weighing(round % 4 < 2 ? 1 : 100, high);
        for (int step = 0;
             step < 600 && (clack_body_is_awake(world, low) || clack_body_is_awake(world, high)); step++)
            run_steps(world, 1);
        assert_int_equal(clack_world_stats(world).awake, 0);
        assert_near(fmin(y_of(world, low), 0.5), 0.5, 0.02);
        assert_near(
            fmin(distance_between(clack_body_position(world, low), clack_body_position(world, high)), 1), 1,
            0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(force_and_gravity_move_a_free_body_alike),
        cmocka_unit_test(force_and_gravity_slide_a_body_alike),
        cmocka_unit_test(orbit_under_a_force_set_each_step_keeps_its_radius),
        cmocka_unit_test(faint_damping_takes_its_share),
        cmocka_unit_test(stack_stays_still_while_the_time_step_changes),
        cmocka_unit_test(thin_fast_bat_strikes_a_plain_ball),
        cmocka_unit_test(thin_fast_bat_strikes_a_bullet),
        cmocka_unit_test(plain_bodies_at_speed_do_not_pass_each_other),
        cmocka_unit_test(dead_impact_moves_an_assembly_as_a_whole),
        cmocka_unit_test(elastic_impact_moves_an_assembly_as_a_whole),
        cmocka_unit_test(long_levers_give_the_right_bounce),
        cmocka_unit_test(nothing_sleeps_in_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
