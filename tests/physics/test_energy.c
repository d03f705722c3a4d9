/* Ways in which bounces, sweeps and stops could add energy. */
#include "support/support.h"

enum { STARTS = ROUNDS(40, 4) };

static clack_body add_lively_ball(clack_world *world, double x, double y, double bounce,
                                  clack_vec2 velocity) {
    const clack_body ball = add_ball(world, x, y, 0.25);
    set_material(world, ball, 0, bounce);
    assert_ok(clack_body_set_velocity(world, ball, velocity));
    return ball;
}

/* The most energy that the world has in some steps, as a part of what it has now. */
static double peak_energy(clack_world *world, int steps, double gravity) {
    const double at_first = total_energy(world, gravity);
    double most = 0;
    for (int step = 0; step < steps; step++) {
        run_steps(world, 1);
        most = fmax(most, total_energy(world, gravity));
    }
    return most / at_first;
}

/* The swept one rides with the other for the rest of the step, which changes its height. */
TEST(balls_that_meet_in_the_air_keep_their_energy_and_momentum) {
    for (int start = 0; start < STARTS; start++) {
        clack_world *world = new_world();
        const clack_body low = add_lively_ball(world, 0, 0, 1, vec(0, 6)),
                         high = add_lively_ball(world, 0, 1 + 0.25 * start / STARTS, 1, vec(0, -9));
        const double at_first = total_energy(world, 10);
        run_steps(world, 6);
        const double up = to_double(clack_body_velocity(world, high).y),
                     down = to_double(clack_body_velocity(world, low).y);
        assert_true(up > 4);
        assert_near(up + down, 6 - 9 - 2 * 10 * 0.1, 0.01);
        assert_near(total_energy(world, 10) / at_first, 1, 0.005);
    }
}

/* Its centre nears the ball, but its spin takes the end that touches away faster. */
TEST(a_rod_that_spins_away_from_a_touch_is_not_held) {
    clack_world *world = new_weightless_world();
    const clack_body ball = add_lively_ball(world, 0.9, -0.35, 0.9, vec(0, 0)),
                     rod = add_box(world, CLACK_DYNAMIC, 0, 0, 1, 0.1);
    assert_ok(clack_shape_set_density(world, shape_of(world, ball), CLACK_REAL(20)));
    assert_ok(clack_body_set_velocity(world, rod, vec(0, -3)));
    assert_ok(clack_body_set_spin(world, rod, CLACK_REAL(12)));
    run_steps(world, 5);
    assert_near(y_of(world, rod), -3 * 5.0 / 60, 0.01);
    assert_real_near(clack_body_angle(world, rod), 12 * 5.0 / 60, 0.01);
}

/* The rope is too short for the row by 1 cm, so it can never reach its length. */
TEST(a_rope_round_a_row_winds_up_no_stress) {
    clack_world *world =
        new_world_with((world_options){.gravity = &no_gravity, .flags = CLACK_WORLD_NO_SLEEP});
    clack_body row[3];
    for (int i = 0; i < 3; i++) row[i] = add_ball(world, 0.5 * i, 0, 0.25);
    const clack_joint rope = add_rope(world, row[0], row[2], 0.99);
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        assert_near(length_of(clack_joint_force(world, rope)), 0, 0.01);
        assert_near(speed_of(world, row[0]), 0, 0.001);
    }
}

/* The rope is going slack, but the rebound from the wall would stretch it, so the two act as a wedge. */
TEST(a_bounce_against_a_rope_adds_no_energy) {
    for (int start = 0; start < STARTS; start++) {
        const double slant = 0.1 + 0.8 * start / STARTS;
        clack_world *world = new_weightless_world();
        const clack_body wall = add_box(world, CLACK_STATIC, 1.25, 0, 1, 4),
                         post = add_body(world, CLACK_STATIC, 2 * cos(slant), 2 * sin(slant)),
                         ball = add_lively_ball(world, 0, 0, 0.9, vec(4, 0));
        set_material(world, wall, 0, 0);
        add_rope(world, post, ball, 2);
        assert_true(peak_energy(world, 10, 0) <= 1);
    }
}

/* A bounce holds its speed for a step, and gravity does not slow it meanwhile. */
TEST(a_slow_rough_bounce_under_gravity_adds_no_energy) {
    random_seed(1);
    for (int start = 0; start < 10 * STARTS; start++) {
        const double tilt = random_between(0, PI / 2);
        clack_world *world = new_world();
        add_floor(world);
        const clack_body box = add_box(world, CLACK_DYNAMIC, 0, 1, 0.3, 0.1);
        set_material(world, box, 1, 0.9);
        assert_ok(clack_body_set_pose(world, box, vec(0, 0.3 * sin(tilt) + 0.1 * cos(tilt)), to_real(tilt)));
        assert_ok(clack_body_set_velocity(world, box, vec(random_between(-2, 2), random_between(-4, -1))));
        assert_ok(clack_body_set_spin(world, box, to_real(random_between(-10, 10))));
        assert_true(peak_energy(world, 2, 10) <= 1.01);
    }
}

/* A ball drives a nearly straight arch into the walls, which takes impulses many times the blow's. */
TEST(a_blow_into_a_jam_adds_no_energy) {
    random_seed(1);
    for (int start = 0; start < 5 * STARTS; start++) {
        const double rise = random_between(0.01, 0.15), reach = sqrt(0.25 - rise * rise);
        clack_world *world = new_world();
        add_floor(world);
        for (int side = -1; side <= 1; side += 2) {
            add_box(world, CLACK_STATIC, side * (reach + 1.75), 2, 1, 2);
            add_ball(world, side * reach, 0.25, 0.25);
            add_ball(world, side * (reach + 0.5), 0.25, 0.25);
        }
        add_ball(world, 0, 0.25 + rise, 0.25);
        add_lively_ball(world, random_between(-0.2, 0.2), 1.2, 0.9, vec(0, -9));
        assert_true(peak_energy(world, 20, 10) <= 1.01);
    }
}

/* It was carried round the ball and out of touch, so its bounce was put off again and again. */
TEST(a_lively_box_does_not_hang_over_a_spinning_ball) {
    for (int start = 0; start < 8; start++) {
        clack_world *world = new_weightless_world();
        const clack_body ball = add_ball(world, 0, 0, 0.5), box = add_crate(world, 0.3, 1.5 + 0.02 * start);
        set_material(world, box, 0, 0.8);
        assert_ok(clack_shape_set_density(world, shape_of(world, ball), CLACK_REAL(100)));
        assert_ok(clack_body_set_spin(world, ball, to_real(start % 2 ? 4 : -4)));
        assert_ok(clack_body_set_velocity(world, box, vec(0, -10)));
        run_steps(world, 5); /* it arrives within four */
        assert_true(speed_of(world, ball) > 0.1);
    }
}

/* It fell for time that it had lost, and then rose for a step without slowing. */
TEST(an_elastic_ball_on_a_loose_slab_rises_no_higher) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body slab = add_box(world, CLACK_DYNAMIC, 0, 0.25, 1, 0.25),
                     ball = add_ball(world, 0, 2, 0.25);
    set_material(world, ball, 0, 1);
    assert_ok(clack_shape_set_density(world, shape_of(world, slab), CLACK_REAL(10)));
    double highest = 0;
    for (int step = 0; step < 400; step++) {
        run_steps(world, 1);
        if (step > 300) highest = fmax(highest, y_of(world, ball));
    }
    assert_near(highest, 2, 0.1);
}

/* Friction stops the end of a rod from sliding, and the bounce then levers it up harder than it came down. */
TEST(a_rough_bounce_adds_no_energy) {
    for (int degrees = 30; degrees <= 150; degrees += 15) {
        const double tilt = degrees * PI / 180;
        clack_world *world = new_weightless_world();
        set_material(world, add_floor(world), 2, 1);
        const clack_body rod = add_box(world, CLACK_DYNAMIC, 0, 2, 1, 0.05);
        set_material(world, rod, 2, 1);
        assert_ok(clack_body_set_pose(world, rod, vec(0, sin(tilt) + 0.1), to_real(tilt)));
        assert_ok(clack_body_set_velocity(world, rod, vec(3, -4)));
        run_steps(world, 4);
        const double spin = to_double(clack_body_spin(world, rod)), gyration_squared = (1 + 0.05 * 0.05) / 3;
        assert_true(fabs(spin) > 0.1);
        assert_true(pow(speed_of(world, rod), 2) + gyration_squared * spin * spin <= 25 * 1.03);
    }
}

/* With too few passes the middle body rose too, and the ball left faster than it came. */
TEST(a_bounce_off_a_light_body_on_the_floor_gains_no_speed) {
    clack_world *world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    add_floor(world);
    add_box(world, CLACK_DYNAMIC, 0, 0.125, 0.5, 0.125);
    const clack_body ball = add_ball(world, 0, 5.75, 0.5);
    set_material(world, ball, 0, 0.9);
    double fastest = 0;
    for (int step = 0; step < 70; step++) {
        run_steps(world, 1);
        fastest = fmax(fastest, to_double(clack_body_velocity(world, ball).y));
    }
    assert_near(fastest, 0.9 * 10, 0.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_that_meet_in_the_air_keep_their_energy_and_momentum),
        cmocka_unit_test(a_rod_that_spins_away_from_a_touch_is_not_held),
        cmocka_unit_test(a_rope_round_a_row_winds_up_no_stress),
        cmocka_unit_test(a_bounce_against_a_rope_adds_no_energy),
        cmocka_unit_test(a_slow_rough_bounce_under_gravity_adds_no_energy),
        cmocka_unit_test(a_blow_into_a_jam_adds_no_energy),
        cmocka_unit_test(a_lively_box_does_not_hang_over_a_spinning_ball),
        cmocka_unit_test(an_elastic_ball_on_a_loose_slab_rises_no_higher),
        cmocka_unit_test(a_rough_bounce_adds_no_energy),
        cmocka_unit_test(a_bounce_off_a_light_body_on_the_floor_gains_no_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
