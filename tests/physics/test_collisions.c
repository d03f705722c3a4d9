/* Contacts between convex shapes: resting, bouncing, friction, filters and stacks. */
#include "support/support.h"

static const clack_polygon hexagon = {.count = 6,
                                      .points = {CLACK_VEC_INIT(-0.4, -0.5), CLACK_VEC_INIT(-0.6, 0),
                                                 CLACK_VEC_INIT(-0.4, 0.5), CLACK_VEC_INIT(0.4, 0.5),
                                                 CLACK_VEC_INIT(0.6, 0), CLACK_VEC_INIT(0.4, -0.5)}};

/* Each is symmetric about both axes, and thinnest along y, where it reaches `height` from its origin. */
static const struct {
    clack_geometry geometry;
    double height;
} pieces[] = {
    {{.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.5)}, 0.5},
    {{.type = CLACK_BOX, .half = CLACK_VEC_INIT(0.5, 0.3)}, 0.3},
    {{.type = CLACK_CAPSULE,
      .a = CLACK_VEC_INIT(-0.5, 0),
      .b = CLACK_VEC_INIT(0.5, 0),
      .radius = CLACK_REAL(0.25)},
     0.25},
    {{.type = CLACK_SEGMENT, .a = CLACK_VEC_INIT(-0.5, 0), .b = CLACK_VEC_INIT(0.5, 0)}, 0},
    {{.type = CLACK_POLYGON, .polygon = &hexagon}, 0.5},
    {{.type = CLACK_POLYGON, .polygon = &hexagon, .radius = CLACK_REAL(0.1)}, 0.6},
};

static clack_body add_piece(clack_world *world, uint8_t type, int piece, double x, double y) {
    const clack_body body = add_body(world, type, x, y);
    assert_ok(clack_add_shape(world, body, &pieces[piece].geometry, NULL, NULL));
    return body;
}

TEST(a_bare_segment_rests_on_a_chain_from_any_height) {
    static const clack_vec2 points[] = {CLACK_VEC_INIT(-5, 0), CLACK_VEC_INIT(5, 0)};
    static const clack_chain ground = {.points = points, .count = 2};
    for (int drop = 1; drop <= 12; drop++) {
        clack_world *world = new_world();
        assert_ok(clack_add_chain(world, add_body(world, CLACK_STATIC, 0, 0), &ground, NULL, NULL));
        const clack_body stick = add_piece(world, CLACK_DYNAMIC, 3, 0, 0.03 * drop * drop);
        run_steps(world, 120);
        assert_vec_near(clack_body_position(world, stick), 0, 0, 0.01);
    }
}

TEST(every_shape_lands_and_sleeps_on_every_other) {
    for (int below = 0; below < COUNT(pieces); below++) {
        for (int above = 0; above < COUNT(pieces); above++) {
            clack_world *world = new_world();
            const double rest = pieces[below].height + pieces[above].height;
            add_piece(world, CLACK_STATIC, below, 0, 0);
            const clack_body body = add_piece(world, CLACK_DYNAMIC, above, 0, rest + 0.3);
            run_steps(world, 70);
            assert_vec_near(clack_body_position(world, body), 0, rest, 0.01);
            assert_false(clack_body_is_awake(world, body));
        }
    }
}

TEST(every_pair_collides_head_on_as_mechanics_says) {
    for (int first = 0; first < COUNT(pieces); first++) {
        for (int second = 0; second < COUNT(pieces); second++) {
            clack_world *world = new_weightless_world();
            const double gap = pieces[first].height + pieces[second].height + 0.31;
            const clack_body a = add_piece(world, CLACK_DYNAMIC, first, 0, 0);
            const clack_body b = add_piece(world, CLACK_DYNAMIC, second, 0, gap);
            assert_ok(clack_body_set_mass(world, a, &(clack_mass){.mass = CLACK_REAL(1)}));
            assert_ok(clack_body_set_mass(world, b, &(clack_mass){.mass = CLACK_REAL(3)}));
            set_material(world, a, 0.6, 0.5);
            /* Of two moving bodies with no thickness, only a bullet is sure to meet the other. */
            const bool both_thin = pieces[first].height + pieces[second].height == 0;
            assert_ok(clack_body_set_flags(world, a, CLACK_BODY_BULLET, both_thin));
            assert_ok(clack_body_set_velocity(world, a, CLACK_VEC(0, 4)));
            run_steps(world, 20);
            /* The centre of mass keeps its 1 m/s, and they part at half of 4 m/s. */
            assert_vec_near(clack_body_velocity(world, a), 0, -0.5, 0.02);
            assert_vec_near(clack_body_velocity(world, b), 0, 1.5, 0.02);
        }
    }
}

enum { BODIES = 24 };

static clack_world *drop_jumble(uint32_t seed, clack_body bodies[BODIES]) {
    clack_world *world = new_world();
    random_seed(seed);
    add_floor(world);
    add_box(world, CLACK_STATIC, -3.5, 10, 0.5, 10);
    add_box(world, CLACK_STATIC, 3.5, 10, 0.5, 10);
    for (int i = 0; i < BODIES; i++) {
        const int row = i / 3, piece = (i + row) % COUNT(pieces);
        const clack_vec2 at = vec(i % 3 * 1.8 - 1.8 + random_between(-0.1, 0.1), 1 + 1.6 * row);
        bodies[i] = add_piece(world, CLACK_DYNAMIC, pieces[piece].height > 0 ? piece : 1, 0, 0);
        assert_ok(clack_body_set_pose(world, bodies[i], at, to_real(random_between(-PI, PI))));
        assert_ok(clack_body_set_damping(world, bodies[i], 0, CLACK_REAL(1))); /* or a ball rolls for ever */
    }
    return world;
}

/* Rows that lag behind a rolling piece feed its rocking. About one jumble in 40 shows it. */
TEST(jumbles_do_not_rock_for_ever) {
    for (uint32_t seed = 3; seed < ROUNDS(40, 4); seed++) {
        clack_body bodies[BODIES];
        clack_world *world = drop_jumble(seed, bodies);
        for (int i = 0; i < 300 && clack_world_stats(world).awake; i++) run_steps(world, 10);
        assert_int_equal(clack_world_stats(world).awake, 0);
    }
}

TEST(a_jumble_of_shapes_settles_in_a_bin) {
    for (uint32_t seed = 0; seed < ROUNDS(3, 1); seed++) {
        clack_body bodies[BODIES];
        clack_world *world = drop_jumble(seed, bodies);
        for (int i = 0; i < 90 && clack_world_stats(world).awake; i++) run_steps(world, 10);
        assert_int_equal(clack_world_stats(world).awake, 0);
        for (int i = 0; i < BODIES; i++) {
            const clack_geometry mine = clack_shape_geometry(world, shape_of(world, bodies[i]));
            const clack_pose here = {clack_body_position(world, bodies[i]),
                                     clack_body_angle(world, bodies[i])};
            assert_true(fabs(x_of(world, bodies[i])) < 3 && y_of(world, bodies[i]) > 0.23);
            for (int j = 0; j < i; j++) {
                const clack_geometry other = clack_shape_geometry(world, shape_of(world, bodies[j]));
                const clack_pose there = {clack_body_position(world, bodies[j]),
                                          clack_body_angle(world, bodies[j])};
                clack_manifold overlap;
                assert_ok(clack_geometry_manifold(&mine, here, &other, there, 0, &overlap));
                for (int k = 0; k < overlap.count; k++) assert_real_near(overlap.separations[k], 0, 0.02);
            }
        }
    }
}

static clack_vec2 rebound(double threshold, double restitution, double vx, double vy) {
    clack_world *world = new_weightless_world();
    assert_ok(clack_world_set_restitution_threshold(world, to_real(threshold)));
    add_floor(world);
    const clack_body ball = add_ball(world, 0, 0.6, 0.5);
    set_material(world, ball, 0, restitution);
    assert_ok(clack_body_set_velocity(world, ball, vec(vx, vy)));
    run_steps(world, 45);
    return clack_body_velocity(world, ball);
}

TEST(the_restitution_threshold_applies_along_the_normal) {
    assert_vec_near(rebound(1, 0.5, 0, -2), 0, 1, 0.01);
    assert_vec_near(rebound(1, 0.5, 0, -0.5), 0, 0, 0.01);
    assert_vec_near(rebound(1, 0.5, 3, -0.5), 3, 0, 0.01);
    assert_vec_near(rebound(3, 0.5, 0, -2), 0, 0, 0.01);
    assert_vec_near(rebound(0, 1, 3, -0.2), 3, 0.2, 0.01);
    assert_vec_near(rebound(1, 2, 0, -2), 0, 4, 0.02);
}

TEST(each_bounce_keeps_the_square_of_the_restitution_in_height) {
    for (int tenths = 5; tenths <= 10; tenths += 5) {
        clack_world *world = new_world();
        const double restitution = tenths / 10.0;
        set_material(world, add_floor(world), 0.6, restitution);
        const clack_body ball = add_ball(world, 0, 4.5, 0.5);
        set_material(world, ball, 0.6, 0.2); /* the larger counts */
        run_steps(world, 60);
        double top = 0;
        for (int i = 0; i < 60 * (tenths == 10 ? 20 : 1); i++) {
            run_steps(world, 1);
            top = fmax(top, y_of(world, ball) - 0.5);
        }
        assert_near(top, 4 * restitution * restitution, 0.15); /* a step's travel at the floor */
    }
}

TEST(a_glancing_blow_keeps_momentum_and_energy) {
    clack_world *world = new_weightless_world();
    const clack_body ball = add_ball(world, -1.02, 0.5, 0.5),
                     bar = add_box(world, CLACK_DYNAMIC, 0, 0, 0.25, 1);
    assert_ok(clack_body_set_mass(world, ball, &(clack_mass){.mass = CLACK_REAL(1)}));
    set_material(world, ball, 0, 1);
    assert_ok(clack_body_set_velocity(world, ball, CLACK_VEC(3, 0)));
    run_steps(world, 10);
    const double inertia = 4.25 / 12, impulse = 2 * 3 / (2 + 0.25 / inertia);
    assert_vec_near(clack_body_velocity(world, ball), 3 - impulse, 0, 0.02);
    assert_vec_near(clack_body_velocity(world, bar), impulse, 0, 0.02);
    assert_real_near(clack_body_spin(world, bar), -0.5 * impulse / inertia, 0.03);
}

TEST(a_sliding_crate_stops_by_the_mean_friction) {
    for (int sign = -1; sign <= 1; sign += 2) {
        clack_world *world = new_world();
        set_material(world, add_floor(world), 0.8, 0);
        const clack_body crate = add_crate(world, 0, 0.5);
        set_material(world, crate, 0.2, 0);
        assert_ok(clack_body_set_velocity(world, crate, vec(4 * sign, 0)));
        run_steps(world, 90);
        assert_vec_near(clack_body_position(world, crate), sign * 16 / (2 * 0.4 * 10), 0.5, 0.04);
        assert_near(speed_of(world, crate), 0, 0.001);
    }
}

TEST(a_slope_holds_a_crate_up_to_the_angle_of_friction) {
    for (int degrees = 20; degrees <= 40; degrees += 5) {
        const double along = 10 * sin(degrees * PI / 180), into = 10 * cos(degrees * PI / 180);
        const clack_vec2 gravity = vec(along, -into);
        clack_world *world =
            new_world_with((world_options){.gravity = &gravity, .flags = CLACK_WORLD_NO_SLEEP});
        add_floor(world);
        const clack_body crate = add_crate(world, 0, 0.5);
        run_steps(world, 120);
        const double acceleration = fmax(0, along - 0.6 * into);
        assert_vec_near(clack_body_velocity(world, crate), 2 * acceleration, 0, 0.02);
        assert_near(x_of(world, crate), 2 * acceleration, 0.005 + 0.04 * acceleration);
    }
}

TEST(a_skidding_disc_ends_up_rolling_at_two_thirds_of_its_speed) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body disc = add_ball(world, 0, 0.5, 0.5);
    assert_ok(clack_body_set_velocity(world, disc, CLACK_VEC(6, 0)));
    run_steps(world, 120);
    assert_vec_near(clack_body_velocity(world, disc), 4, 0, 0.02);
    assert_real_near(clack_body_spin(world, disc), -8, 0.04);
}

TEST(a_kinematic_platform_carries_its_load_and_ignores_walls) {
    clack_world *world = new_world();
    add_box(world, CLACK_STATIC, 3, 0, 0.5, 0.25);
    const clack_body platform = add_box(world, CLACK_KINEMATIC, 0, 0, 2, 0.25),
                     crate = add_crate(world, 0, 0.75);
    assert_ok(clack_body_set_velocity(world, platform, CLACK_VEC(1, 0.25)));
    run_steps(world, 120);
    assert_vec_near(clack_body_position(world, platform), 2, 0.5, 0.002);
    assert_vec_near(clack_body_velocity(world, crate), 1, 0.25, 0.01);
    assert_near(y_of(world, crate), 1.25, 0.01);
}

TEST(a_body_stands_on_several_shapes) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body table = add_box(world, CLACK_DYNAMIC, 0, 1.2, 1.2, 0.1);
    for (int side = -1; side <= 1; side += 2) {
        assert_ok(
            clack_add_capsule(world, table, vec(side, 0), vec(side, -0.9), CLACK_REAL(0.1), NULL, NULL));
    }
    const clack_body crate = add_crate(world, 0.4, 2);
    run_steps(world, 120);
    assert_vec_near(clack_body_position(world, table), 0, 1, 0.01);
    assert_vec_near(clack_body_position(world, crate), 0.4, 1.6, 0.02);
}

TEST(filters_and_groups_decide_what_collides) {
    static const struct {
        clack_filter floor, crate;
        bool collide;
    } cases[] = {
        {{0, 0, 0}, {0, 0, 0}, true},   {{0, 0, 0}, {2, 1, 0}, false},
        {{2, 1, 0}, {0, 0, 0}, false},  {{2, 8, 0}, {4, 1, 0}, true},
        {{6, 0, 0}, {1, 4, 0}, false},  {{0x8000, 0, 0}, {1, 0x8000, 0}, false},
        {{0, 0, 3}, {0, 0, 3}, false},  {{0, 0, 3}, {0, 0, 4}, true},
        {{1, 1, -3}, {1, 1, -3}, true}, {{1, 1, -3}, {1, 1, -4}, false},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        clack_world *world = new_world();
        const clack_body floor = add_body(world, CLACK_STATIC, 0, -1), crate = add_crate(world, 0, 0.5);
        assert_ok(
            clack_add_box(world, floor, CLACK_VEC(5, 1), &(clack_shape_def){.filter = cases[i].floor}, NULL));
        assert_ok(clack_shape_set_filter(world, shape_of(world, crate), cases[i].crate));
        run_steps(world, 30);
        assert_near(speed_of(world, crate), cases[i].collide ? 0 : 5, 0.01);
    }
}

TEST(bodies_made_in_one_place_part_gently) {
    for (int piece = 0; piece < COUNT(pieces); piece++) {
        clack_world *world = new_weightless_world();
        const clack_body a = add_piece(world, CLACK_DYNAMIC, piece, 1, 1),
                         b = add_piece(world, CLACK_DYNAMIC, piece, 1, 1);
        for (int i = 0; i < 120; i++) {
            run_steps(world, 1);
            assert_true(speed_of(world, a) < 5 && speed_of(world, b) < 5);
        }
        const double apart = distance_between(clack_body_position(world, a), clack_body_position(world, b));
        assert_true(apart >= 2 * pieces[piece].height - 0.01);
    }
}

/* Perfect symmetry hides instability, so every box starts a little out of place. */
static void assert_stack_stands(int rows, bool pyramid, double size, double top_density) {
    for (uint32_t seed = 0; seed < ROUNDS(3, 1); seed++) {
        clack_world *world = new_world();
        clack_body top = {0};
        random_seed(seed);
        add_floor(world);
        for (int row = 0; row < rows; row++) {
            for (int count = pyramid ? rows - row : 1, i = 0; i < count; i++) {
                const double x = size * (1.125 * (i - (count - 1) / 2.0) + random_between(-0.02, 0.02));
                top = add_box(world, CLACK_DYNAMIC, x, size * (0.5 + 1.005 * row), size / 2, size / 2);
            }
        }
        assert_ok(clack_shape_set_density(world, shape_of(world, top), to_real(top_density)));
        const double x = x_of(world, top);
        run_steps(world, 300);
        assert_vec_near(clack_body_position(world, top), x, size * (rows - 0.5), 0.05 * size);
        assert_int_equal(clack_world_stats(world).awake, 0);
    }
}

TEST(a_tower_stands) { assert_stack_stands(10, false, 1, 1); }
TEST(a_pyramid_stands) { assert_stack_stands(8, true, 1, 1); }
TEST(small_boxes_stack) { assert_stack_stands(5, false, 0.1, 1); }
TEST(large_boxes_stack) { assert_stack_stands(5, false, 10, 1); }
TEST(a_light_box_bears_one_a_hundred_times_its_mass) { assert_stack_stands(2, false, 1, 100); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_segment_rests_on_a_chain_from_any_height),
        cmocka_unit_test(every_shape_lands_and_sleeps_on_every_other),
        cmocka_unit_test(every_pair_collides_head_on_as_mechanics_says),
        cmocka_unit_test(jumbles_do_not_rock_for_ever),
        cmocka_unit_test(a_jumble_of_shapes_settles_in_a_bin),
        cmocka_unit_test(the_restitution_threshold_applies_along_the_normal),
        cmocka_unit_test(each_bounce_keeps_the_square_of_the_restitution_in_height),
        cmocka_unit_test(a_glancing_blow_keeps_momentum_and_energy),
        cmocka_unit_test(a_sliding_crate_stops_by_the_mean_friction),
        cmocka_unit_test(a_slope_holds_a_crate_up_to_the_angle_of_friction),
        cmocka_unit_test(a_skidding_disc_ends_up_rolling_at_two_thirds_of_its_speed),
        cmocka_unit_test(a_kinematic_platform_carries_its_load_and_ignores_walls),
        cmocka_unit_test(a_body_stands_on_several_shapes),
        cmocka_unit_test(filters_and_groups_decide_what_collides),
        cmocka_unit_test(bodies_made_in_one_place_part_gently),
        cmocka_unit_test(a_tower_stands),
        cmocka_unit_test(a_pyramid_stands),
        cmocka_unit_test(small_boxes_stack),
        cmocka_unit_test(large_boxes_stack),
        cmocka_unit_test(a_light_box_bears_one_a_hundred_times_its_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
