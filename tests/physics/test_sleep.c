/* Islands fall asleep whole, and every change that matters wakes them. */
#include "support/support.h"

enum { DELAY = 30 }; /* steps */

static clack_world *world;
static clack_body ground, crate;
static clack_joint joint;

static int awake_count(void) { return (int)clack_world_stats(world).awake; }

static int steps_until_asleep(void) {
    int steps = 0;
    for (; awake_count() > 0 && steps < 600; steps++) run_steps(world, 1);
    assert_int_equal(awake_count(), 0);
    return steps;
}

static void assert_falls(clack_body body) {
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, body), 0, -5, 0.2);
}

static void crate_on_floor(void) {
    world = new_world();
    ground = add_floor(world);
    crate = add_crate(world, 0, 0.5);
}

TEST(a_sleeping_body_is_still_and_costs_nothing) {
    crate_on_floor();
    assert_in_range(steps_until_asleep(), DELAY, DELAY + 3);
    const clack_vec2 at = clack_body_position(world, crate);
    run_steps(world, 60);
    assert_near(distance_between(clack_body_position(world, crate), at) + speed_of(world, crate), 0, 0);
    const clack_stats stats = clack_world_stats(world);
    assert_int_equal(stats.pairs + stats.solves + stats.sweeps, 0);
    assert_false(clack_body_is_awake(world, ground));
}

TEST(a_sleeping_crate_falls_when_gravity_comes_on) {
    world = new_weightless_world();
    crate = add_crate(world, 0, 0);
    steps_until_asleep();
    assert_ok(clack_world_set_gravity(world, CLACK_VEC(0, -10)));
    assert_falls(crate);
}

static clack_status take_floor_away(int way) {
    const clack_shape shape = shape_of(world, ground);
    const clack_geometry dot = {.type = CLACK_CIRCLE, .center = vec(20, 0), .radius = CLACK_REAL(0.1)};
    switch (way) {
    case 0:
        return clack_shape_set_filter(world, shape, (clack_filter){.ignores = 1});
    case 1:
        return clack_shape_destroy(world, shape);
    case 2:
        return clack_body_destroy(world, ground);
    case 3:
        return clack_body_set_enabled(world, ground, false);
    case 4:
        return clack_body_set_pose(world, ground, CLACK_VEC(0, -20), 0);
    case 5:
        return clack_shape_set_geometry(world, shape, &dot);
    case 6:
        return clack_shape_set_flags(world, shape, CLACK_SHAPE_SENSOR, true);
    default:
        return clack_body_set_type(world, ground, CLACK_DYNAMIC);
    }
}

TEST(a_sleeping_stack_falls_however_its_floor_goes) {
    for (int way = 0; way < 8; way++) {
        crate_on_floor();
        add_crate(world, 0, 1.5);
        const clack_body top = add_crate(world, 0, 2.5);
        steps_until_asleep();
        assert_ok(take_floor_away(way));
        assert_falls(top);
    }
}

TEST(a_sleeping_crate_falls_when_its_filter_drops_the_floor) {
    crate_on_floor();
    assert_ok(clack_shape_set_filter(world, shape_of(world, ground), (clack_filter){.category = 2}));
    steps_until_asleep();
    assert_ok(clack_shape_set_filter(world, shape_of(world, crate), (clack_filter){.ignores = 2}));
    assert_falls(crate);
}

TEST(a_wall_that_appears_in_a_sleeping_crate_pushes_it_aside) {
    for (int way = 0; way < 4; way++) {
        crate_on_floor();
        const clack_body wall = add_box(world, CLACK_STATIC, way < 2 ? -1 : -0.8, 2, 0.5, 2);
        if (way == 2) assert_ok(clack_body_set_enabled(world, wall, false));
        if (way == 3)
            assert_ok(clack_shape_set_filter(world, shape_of(world, wall), (clack_filter){.ignores = 1}));
        steps_until_asleep();
        if (way == 0) assert_ok(clack_body_set_pose(world, wall, CLACK_VEC(-0.8, 2), 0));
        if (way == 1) assert_ok(clack_add_box(world, wall, CLACK_VEC(0.7, 2), NULL, NULL));
        if (way == 2) assert_ok(clack_body_set_enabled(world, wall, true));
        if (way == 3) assert_ok(clack_shape_set_filter(world, shape_of(world, wall), (clack_filter){0}));
        run_steps(world, 90);
        assert_vec_near(clack_body_position(world, crate), 0.2, 0.5, 0.02);
    }
}

static void hinged_disc(void) {
    world = new_world();
    ground = add_body(world, CLACK_STATIC, 0, 0);
    crate = add_ball(world, 0, 0, 1);
    assert_ok(clack_body_set_mass(world, crate, &(clack_mass){.mass = CLACK_REAL(10)})); /* I = 5 */
    assert_ok(clack_revolute_create(world, &(clack_joint_def){.a = ground, .b = crate}, &joint));
}

TEST(a_motor_wakes_its_disc) {
    hinged_disc();
    steps_until_asleep();
    assert_ok(clack_joint_set_motor(world, joint, CLACK_REAL(3), CLACK_REAL(10)));
    run_steps(world, 60);
    assert_real_near(clack_body_spin(world, crate), 2, 0.02);
}

TEST(a_sleeping_disc_falls_when_its_joint_goes) {
    for (int way = 0; way < 3; way++) {
        hinged_disc();
        steps_until_asleep();
        if (way == 0) assert_ok(clack_joint_destroy(world, joint));
        if (way == 1) assert_ok(clack_body_destroy(world, ground));
        if (way == 2) assert_ok(clack_body_set_enabled(world, ground, false));
        assert_falls(crate);
    }
}

/* Each is too slight to move the disc at the sleep speed. Returns false after the last. */
static bool disturb(int way) {
    const clack_shape shape = shape_of(world, crate);
    const clack_real slight = CLACK_REAL(0.001);
    const clack_vec2 nudge = {slight, 0};
    clack_status status;
    switch (way) {
    case 0:
        status = clack_world_set_gravity(world, CLACK_VEC(0, -9.99));
        break;
    case 1:
        status = clack_body_set_pose(world, crate, CLACK_VEC(0, 0), slight);
        break;
    case 2:
        status = clack_body_set_pose(world, ground, CLACK_VEC(0, 0), slight);
        break;
    case 3:
        status = clack_body_set_velocity(world, crate, nudge);
        break;
    case 4:
        status = clack_body_set_spin(world, crate, slight);
        break;
    case 5:
        status = clack_body_apply_force(world, crate, nudge);
        break;
    case 6:
        status = clack_body_apply_force_at(world, crate, nudge, nudge);
        break;
    case 7:
        status = clack_body_apply_torque(world, crate, slight);
        break;
    case 8:
        status = clack_body_apply_impulse(world, crate, nudge);
        break;
    case 9:
        status = clack_body_apply_impulse_at(world, crate, nudge, nudge);
        break;
    case 10:
        status = clack_body_apply_angular_impulse(world, crate, slight);
        break;
    case 11:
        status = clack_body_set_gravity_scale(world, crate, CLACK_REAL(0.99));
        break;
    case 12:
        status = clack_body_set_mass(world, crate, &(clack_mass){.mass = CLACK_REAL(9.9)});
        break;
    case 13:
        status = clack_body_set_flags(world, crate, CLACK_BODY_FIXED_ROTATION, true);
        break;
    case 14:
        status = clack_body_set_type(world, ground, CLACK_KINEMATIC);
        break;
    case 15:
        status = clack_body_set_awake(world, crate, true);
        break;
    case 16:
        status = clack_add_circle(world, crate, CLACK_REAL(0.1), NULL, NULL);
        break;
    case 17:
        status = clack_shape_set_filter(world, shape, (clack_filter){.category = 2});
        break;
    case 18:
        status = clack_shape_set_material(world, shape, &(clack_material){0});
        break;
    case 19:
        status = clack_shape_set_density(world, shape, CLACK_REAL(2));
        break;
    case 20:
        status = clack_joint_set_motor(world, joint, 0, slight);
        break;
    case 21:
        status = clack_joint_set_limit(world, joint, CLACK_REAL(-1), CLACK_REAL(1));
        break;
    case 22:
        status = clack_joint_set_spring(world, joint, CLACK_REAL(1), 0);
        break;
    case 23:
        status = clack_joint_set_rest(world, joint, slight);
        break;
    case 24:
        status = clack_joint_set_flags(world, joint, CLACK_JOINT_COLLIDE, true);
        break;
    case 25:
        status = clack_gear_create(world, &(clack_joint_def){.a = ground, .b = crate}, NULL);
        break;
    case 26:
        status = clack_body_move_to(world, crate, CLACK_VEC(0, 0), slight, CLACK_REAL(1));
        break;
    default:
        return false;
    }
    assert_ok(status);
    return true;
}

TEST(every_setter_gives_a_whole_new_delay) {
    hinged_disc();
    const int steps = steps_until_asleep();
    for (int asleep = 0; asleep <= 1; asleep++) {
        for (int way = 0;; way++) {
            hinged_disc();
            run_steps(world, steps - 1 + asleep);
            assert_int_equal(clack_body_is_awake(world, crate), !asleep);
            if (!disturb(way)) break;
            run_steps(world, DELAY - 1);
            if (!clack_body_is_awake(world, crate)) fail_msg("setter %d gave no new delay", way);
            steps_until_asleep();
        }
    }
}

TEST(what_cannot_change_motion_wakes_nothing) {
    crate_on_floor();
    steps_until_asleep();
    assert_ok(clack_body_set_tag(world, crate, 1));
    assert_ok(clack_shape_set_tag(world, shape_of(world, crate), 1));
    assert_ok(clack_world_optimize(world));
    assert_ok(clack_world_shift_origin(world, CLACK_VEC(3, 0)));
    assert_ok(clack_body_destroy(world, add_box(world, CLACK_STATIC, 10, 5, 1, 1)));
    add_crate(world, 20, 0.5);
    run_steps(world, 2);
    assert_false(clack_body_is_awake(world, crate));
}

TEST(waking_spreads_through_contacts_and_joints_but_not_the_floor) {
    crate_on_floor();
    const clack_body top = add_crate(world, 0, 1.5), tied = add_crate(world, 3, 0.5);
    const clack_body on_tied = add_crate(world, 3, 1.5), apart = add_crate(world, 6, 0.5);
    const clack_joint_def tie = {.a = crate, .b = tied, .anchor = vec(0, 0.5), .anchor_b = vec(3, 0.5)};
    assert_ok(clack_distance_create(world, &tie, NULL));
    run_steps(world, 2);
    assert_int_equal(clack_world_count_islands(world), 2);
    steps_until_asleep();
    assert_int_equal(clack_world_count_islands(world), 0);

    assert_ok(clack_body_set_awake(world, top, true));
    assert_true(clack_body_is_awake(world, on_tied));
    assert_false(clack_body_is_awake(world, apart));
    assert_int_equal(awake_count(), 4);
    assert_ok(clack_body_set_velocity(world, top, CLACK_VEC(1, 0)));
    assert_ok(clack_body_set_awake(world, tied, false));
    assert_int_equal(awake_count(), 0);
    assert_near(speed_of(world, top), 0, 0);
    run_steps(world, 2);
    assert_int_equal(awake_count(), 0);
}

TEST(a_blow_passes_along_a_sleeping_row) {
    world = new_weightless_world();
    for (int i = 0; i < 4; i++) crate = add_ball(world, i, 0, 0.5);
    steps_until_asleep();
    assert_ok(clack_body_set_velocity(world, add_ball(world, -2, 0, 0.5), CLACK_VEC(5, 0)));
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, crate), 1, 0, 0.05); /* five masses share the momentum */
}

TEST(a_kinematic_body_wakes_what_it_moves) {
    world = new_world();
    const clack_body lift = add_box(world, CLACK_KINEMATIC, 0, -0.5, 2, 0.5);
    crate = add_crate(world, 0, 0.5);
    steps_until_asleep();
    assert_ok(clack_body_set_velocity(world, lift, CLACK_VEC(0, -0.03))); /* under the sleep speed */
    run_steps(world, 300);
    assert_true(clack_body_is_awake(world, lift));
    assert_near(y_of(world, crate), 0.35, 0.01);
    assert_ok(clack_body_set_velocity(world, lift, CLACK_VEC(0, 0)));
    steps_until_asleep();

    assert_ok(
        clack_body_set_velocity(world, add_box(world, CLACK_KINEMATIC, -2, 0.5, 0.5, 0.2), CLACK_VEC(1, 0)));
    run_steps(world, 90);
    assert_near(x_of(world, crate), 0.5, 0.02);
}

TEST(one_sleepless_body_keeps_only_its_island_awake) {
    crate_on_floor();
    const clack_body top = add_crate(world, 0, 1.5);
    add_crate(world, 5, 0.5);
    steps_until_asleep();
    assert_ok(clack_body_set_flags(world, top, CLACK_BODY_NO_SLEEP, true));
    run_steps(world, 3 * DELAY);
    assert_int_equal(awake_count(), 2);
    assert_status(clack_body_set_awake(world, crate, false), CLACK_ERR_KIND);
    assert_ok(clack_body_set_flags(world, top, CLACK_BODY_NO_SLEEP, false));
    steps_until_asleep();

    assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_SLEEP, true));
    run_steps(world, 3 * DELAY);
    assert_int_equal(awake_count(), 3);
    assert_status(clack_body_set_awake(world, crate, false), CLACK_ERR_KIND);
}

TEST(thresholds_are_set_for_the_world_or_a_body) {
    world = new_weightless_world();
    assert_ok(clack_world_set_sleep(world, CLACK_REAL(0.5), CLACK_REAL(1)));
    const struct {
        double speed, spin, own_speed, own_delay, asleep_after;
    } cases[] = {{0.4, 0, 0, 0, 1},          {0.6, 0, 0, 0, INFINITY}, {0.6, 0, 0.7, 0, 1},
                 {0.4, 0, 0.3, 0, INFINITY}, {0.4, 0, 0, 2, 2},        {0, 3, 0, 0, INFINITY}};
    clack_body bodies[COUNT(cases)];
    for (int i = 0; i < COUNT(cases); i++) {
        bodies[i] = add_crate(world, 0, 5 * i);
        assert_ok(clack_body_set_velocity(world, bodies[i], vec(cases[i].speed, 0)));
        assert_ok(clack_body_set_spin(world, bodies[i], to_real(cases[i].spin)));
        assert_ok(
            clack_body_set_sleep(world, bodies[i], to_real(cases[i].own_speed), to_real(cases[i].own_delay)));
    }
    for (int step = 5; step < 180; step += 10) {
        run_steps(world, step == 5 ? 5 : 10);
        for (int i = 0; i < COUNT(cases); i++) {
            assert_int_equal(clack_body_is_awake(world, bodies[i]), step < 60 * cases[i].asleep_after);
        }
    }
}

TEST(a_stack_made_asleep_stays_so_until_hit) {
    world = new_world();
    add_floor(world);
    for (int i = 0; i < 3; i++) {
        const clack_body_def def = {
            .type = CLACK_DYNAMIC, .flags = CLACK_BODY_ASLEEP, .position = vec(0, 0.5 + i)};
        assert_ok(clack_body_create(world, &def, &crate));
        assert_ok(clack_add_box(world, crate, CLACK_VEC(0.5, 0.5), NULL, NULL));
    }
    run_steps(world, 2);
    assert_int_equal(awake_count(), 0);
    add_crate(world, 0, 4);
    run_steps(world, 30);
    assert_int_equal(awake_count(), 4);
    assert_near(y_of(world, crate), 2.5, 0.02);
}

/* Its spin is damped, so it can keep rocking only on energy that the solver makes. */
TEST(a_heavy_ball_comes_to_rest_in_the_notch_between_two_crates) {
    for (int i = 0; i < ROUNDS(40, 3); i++) {
        world = new_world();
        add_floor(world);
        add_crate(world, -0.55 - 0.002 * i, 0.5);
        add_crate(world, 0.55 + 0.002 * i, 0.5);
        const clack_body ball = add_ball(world, 0.2, 1.6, 0.6);
        assert_ok(clack_body_set_mass(world, ball, &(clack_mass){.mass = to_real(3 << i % 3)}));
        assert_ok(clack_body_set_damping(world, ball, 0, CLACK_REAL(4)));
        assert_ok(clack_body_set_velocity(world, ball, CLACK_VEC(-0.6, 0)));
        run_steps(world, 600);
        assert_int_equal(clack_world_stats(world).awake, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeping_body_is_still_and_costs_nothing),
        cmocka_unit_test(a_sleeping_crate_falls_when_gravity_comes_on),
        cmocka_unit_test(a_sleeping_stack_falls_however_its_floor_goes),
        cmocka_unit_test(a_sleeping_crate_falls_when_its_filter_drops_the_floor),
        cmocka_unit_test(a_wall_that_appears_in_a_sleeping_crate_pushes_it_aside),
        cmocka_unit_test(a_motor_wakes_its_disc),
        cmocka_unit_test(a_sleeping_disc_falls_when_its_joint_goes),
        cmocka_unit_test(every_setter_gives_a_whole_new_delay),
        cmocka_unit_test(what_cannot_change_motion_wakes_nothing),
        cmocka_unit_test(waking_spreads_through_contacts_and_joints_but_not_the_floor),
        cmocka_unit_test(a_blow_passes_along_a_sleeping_row),
        cmocka_unit_test(a_kinematic_body_wakes_what_it_moves),
        cmocka_unit_test(one_sleepless_body_keeps_only_its_island_awake),
        cmocka_unit_test(thresholds_are_set_for_the_world_or_a_body),
        cmocka_unit_test(a_stack_made_asleep_stays_so_until_hit),
        cmocka_unit_test(a_heavy_ball_comes_to_rest_in_the_notch_between_two_crates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
