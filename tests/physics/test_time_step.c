/* Any time step and any unit of length give the same mechanics. */
#include "support/support.h"

static clack_world *world;

/* Returns the top crate, at rest and awake. */
static clack_body resting_stack(int count) {
    world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    add_floor(world);
    clack_body top = {0};
    for (int i = 0; i < count; i++) top = add_crate(world, 0.01 * (i % 2), 0.5 + i);
    run_steps(world, 60);
    return top;
}

TEST(a_zero_or_negative_step_changes_nothing) {
    world = new_world();
    const clack_body crate = add_crate(world, 0, 0);
    assert_ok(clack_body_apply_force(world, crate, CLACK_VEC(60, 0)));
    assert_status(clack_step(world, 0), CLACK_ZERO_STEP);
    assert_status(clack_step(world, -DT), CLACK_ERR_INVALID);
    assert_near(speed_of(world, crate) + length_of(clack_body_position(world, crate)), 0, 0);
    run_steps(world, 1);
    assert_vec_near(clack_body_velocity(world, crate), 1, -10.0 / 60, 0.001);
}

TEST(a_stack_rests_through_any_one_step) {
    const double steps[] = {fmax(1e-6, RESOLUTION), 1.0 / 2048, 0.002, 0.1, 1000, to_double(CLACK_REAL_MAX)};
    for (int i = 0; i < COUNT(steps); i++) {
        const clack_body top = resting_stack(5);
        const clack_vec2 start = clack_body_position(world, top);
        assert_status(clack_step(world, to_real(steps[i])), steps[i] > 0.1 ? CLACK_STEP_CLAMPED : CLACK_OK);
        for (int after = 0; after < 30; after++) {
            assert_near(distance_between(clack_body_position(world, top), start), 0, 0.01);
            run_steps(world, 1);
        }
    }
}

static void assert_stack_rests(int count, double shortest, double longest, bool at_random) {
    const clack_body top = resting_stack(count);
    const clack_vec2 start = clack_body_position(world, top);
    random_seed(1);
    for (int i = 0; i < ROUNDS(600, 100); i++) {
        const double dt = at_random ? random_between(shortest, longest) : i % 2 ? longest : shortest;
        assert_ok(clack_step(world, to_real(dt)));
        assert_near(distance_between(clack_body_position(world, top), start), 0, 0.01);
    }
    assert_sound(world);
}

TEST(a_stack_rests_while_the_step_alternates) { assert_stack_rests(5, 1.0 / 120, 1.0 / 30, false); }
TEST(a_stack_rests_while_the_step_jitters) { assert_stack_rests(5, 1.0 / 120, 1.0 / 30, true); }
TEST(a_stack_rests_while_the_step_varies_wildly) { assert_stack_rests(5, 0.0001, 0.04, true); }
TEST(a_tower_stands_while_the_step_varies_wildly) { assert_stack_rests(10, 0.002, 0.04, true); }

TEST(a_second_is_a_second_however_it_is_cut) {
    const struct {
        double first, second;
        int pairs;
    } cuts[] = {{1.0 / 30, 1.0 / 120, 24},
                {0.1, 0.1, 5},
                {1.0 / 512, 1.0 / 512, 256},
                {1.0 / 8192, 1.0 / 8192, 4096}};
    for (int i = 0; i < COUNT(cuts); i++) {
        world = new_world();
        const clack_body crate = add_crate(world, 0, 0);
        assert_ok(clack_body_set_velocity(world, crate, CLACK_VEC(2, 0)));
        assert_ok(clack_body_set_spin(world, crate, CLACK_REAL(1)));
        for (int pair = 0; pair < cuts[i].pairs; pair++) {
            assert_ok(clack_step(world, to_real(cuts[i].first)));
            assert_ok(clack_step(world, to_real(cuts[i].second)));
        }
        assert_vec_near(clack_body_velocity(world, crate), 2, -10, 0.01);
        assert_near(x_of(world, crate), 2, 0.002 + cuts[i].pairs * RESOLUTION / 4);
        assert_near(y_of(world, crate), -5, 0.02 + 5 * cuts[i].first);
        assert_real_near(clack_body_angle(world, crate), 1, 0.002);
    }
}

TEST(a_force_given_at_every_tiny_step_counts_once) {
    world = new_world_with((world_options){.gravity = &no_gravity});
    const clack_body crate = add_crate(world, 0, 0);
    for (int i = 0; i < 1024; i++) {
        assert_ok(clack_body_apply_force(world, crate, CLACK_VEC(8, 0)));
        assert_ok(clack_step(world, CLACK_REAL(1.0 / 8192)));
    }
    assert_vec_near(clack_body_velocity(world, crate), 1, 0, 0.01);
}

TEST(a_huge_step_is_cut_to_the_longest) {
    world = new_world();
    const clack_body crate = add_crate(world, 0, 0);
    assert_status(clack_step(world, CLACK_REAL(1000)), CLACK_STEP_CLAMPED);
    assert_near(speed_of(world, crate), 1, 0.001);
}

TEST(the_sleep_delay_is_in_seconds) {
    for (int rate = 16; rate <= 2048; rate *= 2) {
        world = new_weightless_world();
        const clack_body crate = add_crate(world, 0, 0);
        int steps = 0;
        for (; clack_body_is_awake(world, crate) && steps < rate; steps++)
            assert_ok(clack_step(world, to_real(1.0 / rate)));
        assert_near((double)steps / rate, 0.5, 0.01 + 2.0 / rate);
    }
}

enum { SLIDER, BOUNCER, ROLLER, TOPPLER, PENDULUM, PUSHED, ACTORS };

/* `x` and `y` are the units in a metre along each axis; a negative `y` points down. */
static clack_world *build_scene(int which, double x, double y, clack_body *actors) {
    const clack_vec2 gravity = vec(0, -10 * y);
    clack_world *scene =
        new_world_with((world_options){.which = which, .gravity = &gravity, .units_per_meter = x});
    const clack_body floor = add_box(scene, CLACK_STATIC, 0, -y, 18 * x, x);
    actors[SLIDER] = add_box(scene, CLACK_DYNAMIC, -15 * x, 0.5 * y, x / 2, x / 2);
    assert_ok(clack_body_set_velocity(scene, actors[SLIDER], vec(4 * x, 0)));
    actors[BOUNCER] = add_ball(scene, -10 * x, 2.53 * y, x / 2);
    set_material(scene, actors[BOUNCER], 0.6, 0.5);
    actors[ROLLER] = add_ball(scene, 8 * x, 0.5 * y, x / 2);
    assert_ok(clack_body_apply_impulse(scene, actors[ROLLER], CLACK_VEC(1, 0)));
    actors[TOPPLER] = add_box(scene, CLACK_DYNAMIC, 0, 0, x, x / 4);
    assert_ok(clack_body_set_pose(scene, actors[TOPPLER], vec(-5 * x, y), to_real(0.3 * y / x)));
    actors[PENDULUM] = add_ball(scene, 2 * x, 5 * y, x / 4);
    assert_ok(clack_revolute_create(
        scene, &(clack_joint_def){.a = floor, .b = actors[PENDULUM], .anchor = vec(x, 7 * y)}, NULL));
    actors[PUSHED] = add_box(scene, CLACK_DYNAMIC, 0, 20 * y, x / 2, x / 2);
    assert_ok(clack_body_set_gravity_scale(scene, actors[PUSHED], 0));
    assert_ok(clack_body_apply_force_at(scene, actors[PUSHED], CLACK_VEC(30, 0), vec(0, 20.25 * y)));
    assert_ok(clack_body_apply_torque(scene, actors[PUSHED], to_real(12 * y / x)));
    assert_ok(clack_body_apply_angular_impulse(scene, actors[PUSHED], to_real(0.1 * y / x)));
    return scene;
}

TEST(a_scene_in_pixels_with_y_down_behaves_as_its_twin_in_metres) {
    const double scales[] = {16, 100, 1, 256, 0.25};
    for (int i = 0; i < ROUNDS(COUNT(scales), 2); i++) {
        const double scale = scales[i];
        clack_body twins[ACTORS], actors[ACTORS];
        clack_world *metres = build_scene(0, 1, 1, twins), *pixels = build_scene(1, scale, -scale, actors);
        for (int round = 0; round < 8; round++) {
            run_steps(metres, 25);
            run_steps(pixels, 25);
            for (int j = 0; j < ACTORS; j++) {
                assert_near(x_of(pixels, actors[j]) / scale, x_of(metres, twins[j]), 0.01);
                assert_near(y_of(pixels, actors[j]) / -scale, y_of(metres, twins[j]), 0.01);
                const double turn =
                    to_double(clack_body_angle(pixels, actors[j]) + clack_body_angle(metres, twins[j]));
                assert_near(remainder(turn, 2 * PI), 0, 0.02);
            }
        }
        for (int j = 0; j < ACTORS; j++) {
            const clack_mass mass = clack_body_mass(pixels, actors[j]),
                             twin = clack_body_mass(metres, twins[j]);
            assert_real_near(mass.mass, to_double(twin.mass), 0.001);
            assert_real_near(mass.inertia, to_double(twin.inertia), 0.001);
            assert_int_equal(clack_body_is_awake(pixels, actors[j]), clack_body_is_awake(metres, twins[j]));
        }
        const clack_settings settings = clack_world_settings(pixels);
        assert_real_near(settings.sleep_speed, 0.05 * scale, 0.001 * scale);
        assert_real_near(settings.restitution_threshold, scale, 0.001 * scale);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zero_or_negative_step_changes_nothing),
        cmocka_unit_test(a_stack_rests_through_any_one_step),
        cmocka_unit_test(a_stack_rests_while_the_step_alternates),
        cmocka_unit_test(a_stack_rests_while_the_step_jitters),
        cmocka_unit_test(a_stack_rests_while_the_step_varies_wildly),
        cmocka_unit_test(a_tower_stands_while_the_step_varies_wildly),
        cmocka_unit_test(a_second_is_a_second_however_it_is_cut),
        cmocka_unit_test(a_force_given_at_every_tiny_step_counts_once),
        cmocka_unit_test(a_huge_step_is_cut_to_the_longest),
        cmocka_unit_test(the_sleep_delay_is_in_seconds),
        cmocka_unit_test(a_scene_in_pixels_with_y_down_behaves_as_its_twin_in_metres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
