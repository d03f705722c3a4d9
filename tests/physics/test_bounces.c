/* Balls of 57 mm on a table seen from above, with no friction. Each shot is tried from starts that are spread
 * over one step's travel. */
#include "support/support.h"

#define RADIUS 0.0285
enum { STARTS = ROUNDS(20, 3) };

/* Ten centimetres stand for a metre, as docs/world.md advises for small things. */
static clack_world *new_table(void) {
    return new_world_with((world_options){.gravity = &no_gravity, .units_per_meter = 0.1});
}

static clack_body rack_ball(clack_world *world, double x, double y, double speed, double bounce) {
    const clack_body ball = add_ball(world, x, y, RADIUS);
    set_material(world, ball, 0, bounce);
    assert_ok(clack_body_set_flags(world, ball, CLACK_BODY_BULLET, true));
    assert_ok(clack_body_set_velocity(world, ball, vec(speed, 0)));
    return ball;
}

static double start_of(int start, double speed) { return -0.2 - speed / 60 * start / STARTS; }

/* The struck ball leaves along the line of centres, with (1 + e) / 2 of the speed along that line. */
static void check_cut(double speed, double degrees, double bounce, double tolerance) {
    const double cut = degrees * PI / 180;
    for (int start = 0; start < STARTS; start++) {
        clack_world *world = new_table();
        rack_ball(world, start_of(start, speed), 0, speed, bounce);
        const clack_body struck = rack_ball(world, 0, 2 * RADIUS * sin(cut), 0, bounce);
        run_steps(world, (int)(0.3 / speed * 60) + 5);
        const clack_vec2 v = clack_body_velocity(world, struck);
        assert_near(atan2(to_double(v.y), to_double(v.x)) * 180 / PI, degrees, tolerance);
        assert_near(length_of(v) / speed, cos(cut) * (1 + bounce) / 2, tolerance * PI / 180);
    }
}

TEST(a_cut_shot_leaves_along_the_line_of_centres) {
    const double speeds[] = {0.5, 2, 4, 8};
    for (int i = 0; i < COUNT(speeds); i++)
        for (int degrees = 0; degrees <= 60; degrees += 30) check_cut(speeds[i], degrees, 0.95, 1);
}

/* With no bounce to keep, it may be slowed before it touches, and so a little off the line. */
TEST(a_dull_bullet_does_not_slide_round_another) {
    check_cut(8, 30, 0, 15);
    check_cut(30, 30, 0, 15);
}

TEST(a_row_of_balls_passes_a_blow_to_the_last) {
    const double gaps[] = {0, 0.002, 0.01, 0.05};
    for (int i = 0; i < COUNT(gaps); i++) {
        clack_world *world = new_table();
        clack_body balls[5] = {rack_ball(world, -0.2, 0, 2, 1)};
        for (int k = 1; k < 5; k++) balls[k] = rack_ball(world, (k - 1) * (2 * RADIUS + gaps[i]), 0, 0, 1);
        run_steps(world, 30);
        for (int k = 0; k < 5; k++)
            assert_vec_near(clack_body_velocity(world, balls[k]), k == 4 ? 2 : 0, 0, 0.02);
    }
}

TEST(a_break_scatters_the_rack_and_gains_no_energy) {
    const double speed = 8, pitch = 2 * RADIUS + 0.0002;
    for (int start = 0; start < STARTS; start++) {
        clack_world *world = new_table();
        const clack_body cue = rack_ball(world, start_of(start, speed), 0.0005 * start, speed, 0.95);
        for (int row = 0; row < 5; row++)
            for (int i = 0; i <= row; i++)
                rack_ball(world, row * pitch * sqrt(0.75), (i - row / 2.0) * pitch, 0, 0.95);
        run_steps(world, 60);
        double energy = 0, momentum = 0;
        int moving = 0;
        for (clack_body ball = {0}; (ball = clack_body_next(world, ball)).id;) {
            energy += pow(speed_of(world, ball) / speed, 2);
            momentum += to_double(clack_body_velocity(world, ball).x) / speed;
            moving += speed_of(world, ball) > 0.1;
        }
        /* Each meeting of two balls loses at most 5%, and the blow passes through five rows. */
        assert_true(energy > 0.7 && energy < 1);
        assert_near(momentum, 1, 0.01);
        assert_true(moving >= 10);
        assert_true(speed_of(world, cue) < speed / 3);
    }
}

/* Two balls that drift past each other stand aside, or the blow from a third would be lost between them. */
TEST(a_blow_is_not_lost_to_a_ball_that_is_passing) {
    clack_world *world = new_weightless_world();
    const clack_body cue = add_ball(world, -1.001, 0, 0.5), middle = add_ball(world, 0, 0, 0.5),
                     passer = add_ball(world, 1.015, 0, 0.5);
    const clack_body balls[] = {cue, middle, passer};
    for (int i = 0; i < 3; i++) set_material(world, balls[i], 0, 1);
    assert_ok(clack_body_set_velocity(world, cue, CLACK_VEC(6, 0)));
    assert_ok(clack_body_set_velocity(world, passer, CLACK_VEC(0, 1.5)));
    run_steps(world, 20);
    double energy = 0;
    for (int i = 0; i < 3; i++) energy += pow(speed_of(world, balls[i]), 2);
    assert_near(energy, 36 + 2.25, 0.2);
}

TEST(a_lively_ball_at_rest_is_not_pushed_into_a_wall) {
    clack_world *world = new_weightless_world();
    add_box(world, CLACK_STATIC, 1, 0, 1, 1);
    const clack_body ball = add_ball(world, -0.506, 0, 0.5);
    set_material(world, ball, 0, 1);
    assert_ok(clack_body_apply_force(world, ball, CLACK_VEC(100, 0))); /* enough for 2 cm in this step */
    run_steps(world, 1);
    assert_true(x_of(world, ball) < -0.498);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_shot_leaves_along_the_line_of_centres),
        cmocka_unit_test(a_dull_bullet_does_not_slide_round_another),
        cmocka_unit_test(a_row_of_balls_passes_a_blow_to_the_last),
        cmocka_unit_test(a_break_scatters_the_rack_and_gains_no_energy),
        cmocka_unit_test(a_blow_is_not_lost_to_a_ball_that_is_passing),
        cmocka_unit_test(a_lively_ball_at_rest_is_not_pushed_into_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
