/* The corners of the documented ranges, and bodies in places that they cannot get out of. */
#include "support/support.h"

#ifdef CLACK_FIXED
static const double lightest = 1.0 / 65536, heaviest = 32767;
#else
static const double lightest = 1e-6, heaviest = 1e12;
#endif

static const double units[] = {1.0 / 16, 1, 256};

static clack_world *world_in(double units_per_meter) {
    const clack_vec2 gravity = vec(0, -10 * units_per_meter);
    return new_world_with((world_options){.gravity = &gravity, .units_per_meter = units_per_meter});
}

/* A square and a ball, each dropped 10 cm on a floor whose top is at (x, y). */
static void assert_rests(double scale, double meters, double x, double y, double tolerance) {
    const double size = meters * scale, wide = fmin(fmax(4 * size, scale), to_double(CLACK_MAX_EXTENT));
    for (int round = 0; round < 2; round++) {
        clack_world *world = world_in(scale);
        add_box(world, CLACK_STATIC, x, y - scale, wide, scale);
        const clack_body body = round ? add_ball(world, x, y + size + 0.1 * scale, size)
                                      : add_box(world, CLACK_DYNAMIC, x, y + size + 0.1 * scale, size, size);
        run_steps(world, 90);
        assert_near((y_of(world, body) - y) / scale, meters, tolerance);
        assert_near((x_of(world, body) - x) / scale, 0, tolerance);
        assert_false(clack_body_is_awake(world, body));
    }
}

TEST(the_smallest_bodies_rest_in_any_unit) {
    for (int i = 0; i < COUNT(units); i++) {
        assert_rests(units[i], 0.0052, 0, 0, 0.004);
        clack_world *world = world_in(units[i]);
        assert_status(clack_add_circle(world, add_body(world, CLACK_DYNAMIC, 0, 0),
                                       to_real(0.0045 * units[i]), NULL, NULL),
                      CLACK_ERR_RANGE);
    }
}

TEST(the_largest_bodies_rest_in_any_unit) {
    for (int i = 0; i < COUNT(units); i++) {
        const double reach = fmin(200, to_double(CLACK_MAX_EXTENT) / units[i]);
        assert_rests(units[i], 0.7 * reach, 0, 0, 0.02);
        clack_world *world = world_in(units[i]);
        assert_status(clack_add_circle(world, add_body(world, CLACK_DYNAMIC, 0, 0),
                                       to_real(1.01 * reach * units[i]), NULL, NULL),
                      CLACK_ERR_RANGE);
    }
}

/* In pixels, a float is as fine there as it is 16 km out. */
TEST(bodies_rest_in_each_corner_of_the_world) {
    const double scale = IS_FLOAT ? 32 : 1, far = to_double(CLACK_MAX_POSITION) - 2 * scale;
    for (int corner = 0; corner < 4; corner++)
        assert_rests(scale, 0.5, corner & 1 ? far : -far, corner & 2 ? far : -far, 0.01);
}

static clack_body add_weight(clack_world *world, double x, double y, double mass) {
    const clack_body ball = add_ball(world, x, y, 0.5);
    set_material(world, ball, 0, 1);
    assert_ok(clack_body_set_mass(world, ball, &(clack_mass){.mass = to_real(mass)}));
    return ball;
}

TEST(the_heaviest_body_sends_the_lightest_off_at_twice_its_speed) {
    clack_world *world = new_weightless_world();
    const clack_body heavy = add_weight(world, -2, 0, heaviest), light = add_weight(world, 0, 0, lightest);
    assert_ok(clack_body_set_velocity(world, heavy, CLACK_VEC(5, 0)));
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, heavy), 5, 0, 0.001);
    assert_vec_near(clack_body_velocity(world, light), 10, 0, 0.05);
}

TEST(the_lightest_body_rests_on_the_heaviest_and_is_not_driven_through_the_floor_by_it) {
    for (int heavy = 0; heavy < 2; heavy++) {
        clack_world *world = new_world();
        add_floor(world);
        const clack_body stack[2] = {add_crate(world, 0, 0.5), add_crate(world, 0.1, 1.5)};
        for (int i = 0; i < 2; i++)
            assert_ok(clack_body_set_mass(world, stack[i],
                                          &(clack_mass){.mass = to_real(i == heavy ? heaviest : lightest)}));
        for (int step = 0; step < 120; step++) {
            assert_true(clack_step(world, DT) >= 0);
            /* It may shoot out sideways, and off the floor's end. */
            assert_true(y_of(world, stack[0]) > 0 || fabs(x_of(world, stack[0])) > 50);
        }
        assert_sound(world);
        assert_true(y_of(world, stack[1]) > 0.45);
        if (heavy == 0) assert_near(y_of(world, stack[1]), 1.5, 0.01);
    }
}

TEST(the_fastest_ball_stays_in_its_room_at_the_shortest_and_longest_steps) {
    const clack_real steps[] = {CLACK_REAL(1.0 / 2048), DT, CLACK_MAX_STEP};
    for (int i = 0; i < COUNT(steps); i++) {
        clack_world *world = new_weightless_world();
        for (int side = -1; side <= 1; side += 2) {
            add_box(world, CLACK_STATIC, 3 * side, 0, 0.005, 4);
            add_box(world, CLACK_STATIC, 0, 2 * side, 4, 0.005);
        }
        const clack_body ball = add_ball(world, 0.3, 0.2, 0.05);
        set_material(world, ball, 0, 1);
        assert_ok(clack_body_set_velocity(world, ball, CLACK_VEC(400, -400)));
        for (int step = 0; step < 200; step++) {
            assert_int_equal(clack_step(world, steps[i]) & ~CLACK_SATURATED, CLACK_OK);
            assert_true(fabs(x_of(world, ball)) < 3 && fabs(y_of(world, ball)) < 2);
        }
        assert_true(speed_of(world, ball) > 300);
    }
}

TEST(a_push_past_the_greatest_speed_is_reported) {
    clack_world *world = new_weightless_world();
    const clack_body crate = add_crate(world, 0, 0);
    assert_ok(clack_body_apply_impulse(world, crate, CLACK_VEC(399, 0)));
    assert_status(clack_body_apply_impulse(world, crate, CLACK_VEC(2, 0)), CLACK_SATURATED);
    assert_vec_near(clack_body_velocity(world, crate), 400, 0, 0.01);
    assert_ok(clack_body_apply_force(world, crate, CLACK_VEC(600, 0)));
    assert_status(clack_step(world, DT), CLACK_SATURATED);
    assert_vec_near(clack_body_velocity(world, crate), 400, 0, 0.01);
}

TEST(a_stack_rests_at_the_shortest_and_longest_steps) {
    for (int longest = 0; longest < 2; longest++) {
        clack_world *world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
        add_floor(world);
        add_crate(world, 0, 0.5);
        const clack_body top = add_crate(world, 0.1, 1.55);
        for (int step = 0; step < (longest ? 100 : 1500); step++)
            assert_ok(clack_step(world, longest ? CLACK_MAX_STEP : CLACK_REAL(1.0 / 2048)));
        assert_vec_near(clack_body_position(world, top), 0.1, 1.5, 0.02);
        assert_status(clack_step(world, CLACK_MAX_STEP + CLACK_REAL(0.001)), CLACK_STEP_CLAMPED);
    }
}

/* The most work is from docs/architecture.md: four sub-steps, each of up to 128 solves or 1.5 passes, and the
 * rest of a pass that has begun. Returns the greatest speed of any dynamic body. */
static double step_within_bounds(clack_world *world, int steps) {
    double fastest = 0;
    while (steps--) {
        assert_true(clack_step(world, DT) >= 0);
        const clack_stats stats = clack_world_stats(world);
        assert_true(stats.solves <= 4 * (128 + 3U * stats.used.contacts));
        assert_true(stats.sweeps <= (uint32_t)stats.used.shapes * stats.used.moving);
        for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) {
            assert_true(
                isfinite(x_of(world, body) + y_of(world, body) + to_double(clack_body_spin(world, body))));
            if (clack_body_type(world, body) == CLACK_DYNAMIC) fastest = fmax(fastest, speed_of(world, body));
        }
    }
    assert_sound(world);
    return fastest;
}

/* Nothing gives them energy but a fall of a few metres. */
TEST(bodies_too_wide_for_their_gap_stay_calm) {
    clack_world *world = new_world();
    add_floor(world);
    add_box(world, CLACK_STATIC, -5.3, 5, 5, 5);
    add_box(world, CLACK_STATIC, 5.3, 5, 5, 5);
    const clack_body crate = add_crate(world, 0.05, 0.6), ball = add_ball(world, -0.1, 2, 0.5);
    assert_true(step_within_bounds(world, 300) < 8);
    assert_true(fabs(x_of(world, crate)) < 0.3 && fabs(x_of(world, ball)) < 0.3);
}

TEST(bodies_under_a_press_stay_finite) {
    clack_world *world = new_world();
    add_floor(world);
    add_box(world, CLACK_STATIC, -3, 2, 1, 2);
    add_box(world, CLACK_STATIC, 3, 2, 1, 2);
    for (int i = 0; i < 3; i++) {
        add_crate(world, 1.2 * i - 1.2, 0.5);
        add_ball(world, 1.2 * i - 1.1, 1.5, 0.5);
    }
    assert_ok(clack_body_set_velocity(world, add_box(world, CLACK_KINEMATIC, 0, 4, 2, 1), CLACK_VEC(0, -1)));
    assert_true(step_within_bounds(world, 300) <= 400 * sqrt(2));
}

TEST(bodies_made_in_one_place_part_gently) {
    clack_world *world = new_weightless_world();
    clack_body bodies[12];
    for (int i = 0; i < COUNT(bodies); i++)
        bodies[i] = i % 2 ? add_crate(world, 0, 0) : add_ball(world, 0, 0, 0.5);
    assert_true(step_within_bounds(world, 600) < 0.01);
    for (int i = 0; i < COUNT(bodies); i++)
        for (int j = 0; j < i; j++)
            assert_true(distance_between(clack_body_position(world, bodies[i]),
                                         clack_body_position(world, bodies[j])) > 0.95);
}

TEST(bodies_that_fall_for_ever_stop_at_the_edge_and_say_so) {
    clack_world *world = new_world();
    const clack_body a = add_crate(world, 0, 0), b = add_ball(world, 2, 0, 0.5);
    const clack_joint_def rod = {.a = a, .b = b, .anchor_b = CLACK_VEC_INIT(2, 0)};
    assert_ok(clack_distance_create(world, &rod, NULL));
    add_crate(world, 0, 1);
    const double edge = to_double(CLACK_MAX_POSITION);
    clack_status losses = 0;
    for (int step = 0; step < (edge / 400 + 45) * 10; step++) {
        const bool beyond_top_speed = step > 410 && y_of(world, a) > 100 - edge;
        losses = clack_step(world, CLACK_MAX_STEP);
        assert_true(losses >= 0);
        if (beyond_top_speed) assert_status(losses, CLACK_SATURATED);
    }
    assert_status(losses, CLACK_SATURATED);
    assert_true(step_within_bounds(world, 60) <= 400 * sqrt(2));
    assert_near(y_of(world, a), -edge, 1.1);
}

/* The length of its lever overflowed. */
TEST(a_joint_may_be_anchored_across_the_world_from_its_body) {
    const double far = 0.9 * to_double(CLACK_MAX_POSITION);
    clack_world *world = new_weightless_world();
    const clack_body a = add_box(world, CLACK_STATIC, 0, 0, 1, 1), b = add_crate(world, far, far);
    assert_ok(
        clack_revolute_create(world, &(clack_joint_def){.a = a, .b = b, .anchor = vec(far, far)}, NULL));
    assert_ok(clack_body_set_type(world, a, CLACK_DYNAMIC));
    run_steps(world, 2);
    assert_near(speed_of(world, a) + speed_of(world, b), 0, 0.01);
}

/* The lever from the centre to the anchor overflowed. */
TEST(a_far_anchor_may_be_opposite_a_far_centre) {
    const double far = to_double(CLACK_MAX_POSITION);
    for (int side = 0; side < 2; side++) {
        clack_world *world = new_weightless_world();
        const clack_body near = add_box(world, CLACK_STATIC, 0, 0, 1, 1), remote = add_crate(world, far, 0);
        const clack_joint_def def = {
            .a = side ? remote : near, .b = side ? near : remote, .anchor = vec(far, 0), .axis = vec(1, 0)};
        const clack_mass mass = {.mass = CLACK_REAL(1), .inertia = CLACK_REAL(1), .center = vec(-4000, 0)};
        assert_ok(clack_prismatic_create(world, &def, NULL));
        assert_ok(clack_body_set_type(world, near, CLACK_DYNAMIC));
        assert_ok(clack_body_set_mass(world, near, &mass));
        run_steps(world, 2);
        assert_near(speed_of(world, near) + speed_of(world, remote), 0, 0.01);
    }
}

/* In fixed point it wrapped to another place, and a hinge dragged its body there. */
TEST(a_point_that_a_turned_body_cannot_name_is_refused) {
    const double far = 0.95 * to_double(CLACK_MAX_POSITION);
    const clack_status if_fixed = IS_FLOAT ? CLACK_OK : CLACK_ERR_RANGE;
    clack_world *world = new_weightless_world();
    clack_body ground;
    clack_joint mouse;
    assert_ok(clack_body_create(world, &(clack_body_def){.angle = CLACK_REAL(0.785398)}, &ground));
    const clack_joint_def def = {.a = ground, .b = add_crate(world, far, far), .anchor = vec(far, far)};
    assert_status(clack_revolute_create(world, &def, NULL), CLACK_ERR_RANGE);
    assert_status(clack_motor_create(world, &def, NULL), CLACK_ERR_RANGE);
    assert_ok(
        clack_mouse_create(world, &(clack_joint_def){.a = ground, .b = add_crate(world, 0, 0)}, &mouse));
    assert_ok(clack_mouse_set_target(world, mouse, vec(far, 0)));
    assert_status(clack_mouse_set_target(world, mouse, def.anchor), if_fixed);

    const double diagonal = if_fixed ? 0 : hypot(far, far);
    assert_real_near(clack_body_to_local(world, ground, def.anchor).x, diagonal, 1);
    assert_real_near(clack_body_to_world(world, ground, def.anchor).y, diagonal, 1);
    assert_real_near(clack_body_to_world(world, def.b, def.anchor).x, if_fixed ? 0 : 2 * far, 1);
    assert_real_near(clack_body_to_local(world, def.b, vec(-far, 0)).x, if_fixed ? 0 : -2 * far, 1);
}

/* In fixed point they saturated or wrapped, and nothing said so. */
TEST(an_anchor_or_offset_that_the_world_cannot_name_is_reported) {
    const double far = 0.95 * to_double(CLACK_MAX_POSITION);
    const clack_status if_fixed = IS_FLOAT ? CLACK_OK : CLACK_ERR_RANGE;
    clack_world *world = new_weightless_world();
    const clack_body ground = add_box(world, CLACK_STATIC, 0, 5, 1, 1), crate = add_crate(world, 0, 0);
    const clack_joint_def def = {.a = ground, .b = crate, .flags = CLACK_JOINT_LOCAL, .anchor = vec(far, 0)};
    clack_joint hinge, motor;
    assert_ok(clack_revolute_create(world, &def, &hinge));
    assert_ok(clack_body_set_pose(world, ground, vec(far, 0), 0));
    assert_status(clack_revolute_create(world, &def, NULL), if_fixed);
    assert_real_near(clack_joint_settings(world, hinge).anchor.x, if_fixed ? 0 : 2 * far, 1);
    assert_real_near(clack_joint_translation(world, hinge), if_fixed ? 0 : 2 * far, 1);

    const clack_mass mass = {.mass = CLACK_REAL(1), .inertia = CLACK_REAL(1), .center = vec(4900, 0)};
    assert_ok(clack_body_set_mass(world, crate, &mass));
    assert_ok(clack_motor_create(world, &(clack_joint_def){.a = ground, .b = crate}, &motor));
    assert_ok(clack_motor_set_offset(world, motor, vec(-far, 0), 0));
    assert_status(clack_motor_set_offset(world, motor, vec(far, 0), 0), if_fixed);
}

/* A save may hold any box that contains its shape. The corners of a far shape overflowed. */
TEST(shapes_across_the_world_do_not_meet_though_their_boxes_do) {
    const double far = 0.9 * to_double(CLACK_MAX_POSITION), aside = 0.4 * to_double(CLACK_MAX_EXTENT);
    const clack_geometry pieces[] = {
        {.type = CLACK_BOX, .center = vec(aside, aside), .half = vec(1, 1)},
        {.type = CLACK_CIRCLE, .center = vec(aside, aside), .radius = CLACK_REAL(1)},
        {.type = CLACK_SEGMENT, .a = vec(aside, aside), .b = vec(aside, 0)}};
    for (int i = 0; i < 36; i++) {
        clack_world *world = new_weightless_world();
        clack_body remote;
        assert_ok(clack_body_create(world, &(clack_body_def){.position = vec(far, far)}, &remote));
        assert_ok(clack_add_shape(world, remote, &pieces[i % 3], NULL, NULL));
        const int thirds = i / 6 + 1;
        const double at = far - far * thirds / 3;
        const clack_body near = i % 2 ? add_crate(world, at, at) : add_ball(world, at, at, 0.5);
        for (unsigned e = 0; e < 4; e++)
            world->tree.pairs[e / 2].entry[e % 2].bounds =
                (clack_bounds_){-(1 << 28), -(1 << 28), 1 << 28, 1 << 28};

        const clack_query others = {.skip = near};
        assert_int_equal(clack_overlap_point(world, vec(at, at), &others, NULL, 0), 0);
        assert_false(clack_ray_any(world, vec(at, at), vec(at + 10, at + 10), &others));
        assert_ok(clack_body_set_velocity(world, near, vec(100, 100)));
        run_steps(world, 2);
        assert_near(speed_of(world, near), hypot(100, 100), 0.1);
    }
}

/* Far out, a float is rounded by more than a box's room. */
TEST(shapes_are_found_after_a_shift_that_rounds_their_places) {
    const double far = 0.9 * to_double(CLACK_MAX_POSITION);
    clack_world *world = new_world();
    clack_body posts[8];
    for (int i = 0; i < 8; i++) posts[i] = add_box(world, CLACK_STATIC, 1.004 * i, -1.004 * i, 0.01, 0.01);
    assert_ok(clack_world_shift_origin(world, vec(-far, far)));
    for (int i = 0; i < 40; i++) {
        assert_sound(world);
        assert_ok(clack_world_shift_origin(world, vec(0.0125, -0.0125)));
    }
    for (int i = 0; i < 8; i++)
        assert_int_equal(clack_overlap_point(world, clack_body_position(world, posts[i]), NULL, NULL, 0), 1);
}

/* Its origin goes round its centre, and what a float lost of that moved the wheel out of its box. */
TEST(a_wheel_that_turns_away_from_its_origin_is_found_where_rounding_takes_it) {
    for (int i = 0; i < 4; i++) {
        const double far = to_double(CLACK_MAX_POSITION) * (i % 2 ? 0.9 : 0.05);
        clack_world *world = new_weightless_world();
        const clack_body_def def = {.type = CLACK_DYNAMIC, .position = vec(far, -far)};
        const clack_geometry rim = {
            .type = CLACK_CIRCLE, .center = vec(i < 2 ? 1 : 0.1, 0), .radius = CLACK_REAL(0.25)};
        clack_body wheel;
        assert_ok(clack_body_create(world, &def, &wheel));
        assert_ok(clack_add_shape(world, wheel, &rim, NULL, NULL));
        assert_ok(clack_body_set_spin(world, wheel, CLACK_REAL(0.5)));
        for (int step = 0; step < 240; step++) {
            assert_ok(clack_step(world, DT));
            assert_sound(world);
            const clack_vec2 hub = clack_body_to_world(world, wheel, rim.center);
            assert_int_equal(clack_overlap_point(world, hub, NULL, NULL, 0), 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_bodies_rest_in_any_unit),
        cmocka_unit_test(the_largest_bodies_rest_in_any_unit),
        cmocka_unit_test(bodies_rest_in_each_corner_of_the_world),
        cmocka_unit_test(the_heaviest_body_sends_the_lightest_off_at_twice_its_speed),
        cmocka_unit_test(the_lightest_body_rests_on_the_heaviest_and_is_not_driven_through_the_floor_by_it),
        cmocka_unit_test(the_fastest_ball_stays_in_its_room_at_the_shortest_and_longest_steps),
        cmocka_unit_test(a_push_past_the_greatest_speed_is_reported),
        cmocka_unit_test(a_stack_rests_at_the_shortest_and_longest_steps),
        cmocka_unit_test(bodies_too_wide_for_their_gap_stay_calm),
        cmocka_unit_test(bodies_under_a_press_stay_finite),
        cmocka_unit_test(bodies_made_in_one_place_part_gently),
        cmocka_unit_test(bodies_that_fall_for_ever_stop_at_the_edge_and_say_so),
        cmocka_unit_test(a_joint_may_be_anchored_across_the_world_from_its_body),
        cmocka_unit_test(a_far_anchor_may_be_opposite_a_far_centre),
        cmocka_unit_test(a_point_that_a_turned_body_cannot_name_is_refused),
        cmocka_unit_test(an_anchor_or_offset_that_the_world_cannot_name_is_reported),
        cmocka_unit_test(shapes_across_the_world_do_not_meet_though_their_boxes_do),
        cmocka_unit_test(shapes_are_found_after_a_shift_that_rounds_their_places),
        cmocka_unit_test(a_wheel_that_turns_away_from_its_origin_is_found_where_rounding_takes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
