/* Fields and passive forces, against Newton and Archimedes. */
#include "support/save_file.h"
#include "support/support.h"

static clack_world *world;

/* 40 m wide and 20 deep, with its top at y = 0. */
static clack_shape add_pool(clack_field field) {
    const clack_geometry area = {.type = CLACK_BOX, .half = vec(20, 10)};
    clack_shape shape;
    assert_ok(clack_add_field(world, add_body(world, CLACK_STATIC, 0, -10), &area, &field, NULL, &shape));
    return shape;
}

static clack_field water(double density, double drag) {
    return (clack_field){.type = CLACK_FIELD_WATER, .density = to_real(density), .drag = to_real(drag)};
}

/* Its radius is 5, and it pulls with 10 m/s^2 there. */
static clack_body add_planet(uint8_t type, clack_shape *field) {
    const clack_body planet = add_body(world, type, 0, 0);
    assert_ok(clack_add_circle(world, planet, to_real(5), NULL, NULL));
    assert_ok(clack_add_field(
        world, planet, &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(50)},
        &(clack_field){.type = CLACK_FIELD_RADIAL_GRAVITY, .pull = to_real(10), .radius = to_real(5)}, NULL,
        field));
    return planet;
}

TEST(a_passive_force_moves_the_awake_and_lets_them_sleep) {
    world = new_weightless_world();
    add_floor(world);
    const clack_body crate = add_crate(world, 0, 2);
    for (int step = 1; step <= 120; step++) {
        assert_ok(clack_body_apply_passive_force(world, crate, vec(0, -10)));
        run_steps(world, 1);
        if (step == 30) assert_vec_near(clack_body_velocity(world, crate), 0, -5, 0.01);
    }
    assert_false(clack_body_is_awake(world, crate));
    assert_ok(clack_body_apply_passive_force_at(world, crate, vec(100, 100), vec(1, 1)));
    assert_ok(clack_body_set_awake(world, crate, true));
    run_steps(world, 10);
    assert_vec_near(clack_body_position(world, crate), 0, 0.5, 0.005);
}

TEST(gravity_in_an_area_adds_to_the_worlds_or_replaces_it) {
    for (int run = 0; run < 4; run++) {
        const bool replaces = run & 1;
        world = new_world_with((world_options){.flags = run & 2 ? CLACK_WORLD_KEEP_FORCES : 0});
        add_pool((clack_field){.type = CLACK_FIELD_GRAVITY,
                               .flags = replaces ? CLACK_FIELD_REPLACES_GRAVITY : 0,
                               .gravity = vec(4, 2)});
        const clack_body inside = add_crate(world, 0, -10), outside = add_crate(world, 20.1, -10),
                         doubled = add_crate(world, -5, -10);
        assert_ok(clack_body_set_gravity_scale(world, doubled, to_real(2)));
        run_steps(world, 30);
        assert_vec_near(clack_body_velocity(world, inside), 2, replaces ? 1 : -4, 0.005);
        assert_vec_near(clack_body_velocity(world, doubled), 4, replaces ? 2 : -8, 0.01);
        assert_vec_near(clack_body_velocity(world, outside), 0, -5, 0.005);
        assert_int_equal(clack_world_stats(world).peak.contacts, 0);
        assert_false(clack_event_pop(world, NULL));
    }
}

TEST(an_orbit_keeps_its_radius_and_keplers_period) {
    world = new_weightless_world();
    add_planet(CLACK_STATIC, NULL);
    const clack_body moon = add_ball(world, 10, 0, 0.3);
    assert_ok(clack_body_set_velocity(world, moon, vec(0, 5))); /* sqrt(2.5 m/s^2 * 10 m) */
    for (int quarter = 1; quarter <= ROUNDS(20, 4); quarter++) {
        run_steps(world, 188 + (quarter & 1));
        assert_vec_near(clack_body_position(world, moon), 10 * cos(quarter * PI / 2),
                        10 * sin(quarter * PI / 2), 0.2);
    }
}

TEST(crates_sleep_round_a_planet_and_wake_when_its_field_changes) {
    for (int change = 0; change < 6; change++) {
        clack_shape field;
        world = new_weightless_world();
        const clack_body planet = add_planet(CLACK_KINEMATIC, &field), crate = add_crate(world, -7, 0),
                         floating = add_crate(world, 60, 0);
        const clack_body cloud = add_body(world, CLACK_KINEMATIC, 70, 0);
        assert_ok(clack_add_field(world, cloud, &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(5)},
                                  &(clack_field){.type = CLACK_FIELD_GRAVITY, .gravity = vec(0, 10)}, NULL,
                                  NULL));
        run_steps(world, 120);
        assert_vec_near(clack_body_position(world, crate), -5.5, 0, 0.01);
        assert_false(clack_body_is_awake(world, crate));
        if (change == 0)
            assert_ok(clack_shape_set_field(
                world, field, &(clack_field){.type = CLACK_FIELD_RADIAL_GRAVITY, .pull = to_real(-10)}));
        if (change == 1) assert_ok(clack_shape_destroy(world, field));
        if (change == 2) assert_ok(clack_shape_set_filter(world, field, (clack_filter){.ignores = 1}));
        if (change == 3)
            assert_ok(clack_shape_set_geometry(
                world, field, &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(1)}));
        if (change == 4) assert_ok(clack_body_set_enabled(world, planet, false));
        if (change == 5) assert_ok(clack_body_set_velocity(world, cloud, vec(-20, 0)));
        assert_int_equal(clack_body_is_awake(world, crate), change < 5);
        assert_false(clack_body_is_awake(world, floating));
        run_steps(world, 30);
        if (change == 0) assert_vec_near(clack_body_velocity(world, crate), -5, 0, 0.02);
        assert_int_equal(y_of(world, floating) > 0.2, change == 5);
    }
}

TEST(wind_brings_a_body_to_its_own_speed) {
    world = new_weightless_world();
    add_pool((clack_field){.type = CLACK_FIELD_WIND, .flow = vec(6, 0), .drag = to_real(2)});
    const clack_body light = add_crate(world, -15, -5), heavy = add_crate(world, -15, -10),
                     half_in = add_ball(world, -15, 0, 0.5);
    assert_ok(clack_shape_set_density(world, shape_of(world, heavy), to_real(4)));
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, light), 6 * (1 - exp(-1)), 0, 0.05);
    assert_vec_near(clack_body_velocity(world, heavy), 6 * (1 - exp(-0.25)), 0, 0.02);
    assert_true(to_double(clack_body_spin(world, half_in)) > 0.5);
}

TEST(a_body_floats_as_deep_as_its_density_says_and_sleeps) {
    static const double ratios[] = {0.5, 0.25, 0.9, 0.05, 0.001};
    for (int i = 0; i < COUNT(ratios); i++) {
        world = new_world();
        add_pool(water(1000, 3));
        const clack_body raft = add_box(world, CLACK_DYNAMIC, -5, -3, 2, 0.25),
                         ball = add_ball(world, 5, 2, 0.5);
        assert_ok(clack_shape_set_density(world, shape_of(world, raft), to_real(1000 * ratios[i])));
        assert_ok(clack_shape_set_density(world, shape_of(world, ball), to_real(500)));
        for (int step = 0; step < 1200; step++) {
            assert_ok(clack_step(world, DT));
            assert_true(y_of(world, raft) < 1.5); /* it rises at no more than g / drag */
        }
        assert_vec_near(clack_body_position(world, raft), -5, 0.25 - 0.5 * ratios[i], 0.01);
        assert_vec_near(clack_body_position(world, ball), 5, 0, 0.01);
        assert_false(clack_body_is_awake(world, raft) || clack_body_is_awake(world, ball));
    }
}

TEST(a_raft_rights_itself_bears_a_load_and_drifts_with_the_current) {
    world = new_world();
    const clack_shape pool = add_pool(water(2, 2));
    const clack_body raft = add_box(world, CLACK_DYNAMIC, -12, 0, 2, 0.25);
    assert_ok(clack_body_set_pose(world, raft, vec(-12, 0), to_real(1.2)));
    run_steps(world, 600);
    assert_near(sin(to_double(clack_body_angle(world, raft))), 0, 0.005);
    assert_near(y_of(world, raft), 0, 0.01);

    /* 1 kg more displaces 0.5 m^2 more. */
    const clack_body crate = add_crate(world, x_of(world, raft), 0.8);
    run_steps(world, 600);
    assert_near(y_of(world, raft), -0.125, 0.01);

    clack_field flowing = clack_shape_field(world, pool);
    flowing.flow = vec(1.5, 0);
    assert_ok(clack_shape_set_field(world, pool, &flowing));
    run_steps(world, 400);
    assert_vec_near(clack_body_velocity(world, crate), 1.5, 0, 0.02);
}

TEST(a_stone_sinks_at_the_speed_at_which_drag_bears_it) {
    for (int pixels = 1; pixels <= 32; pixels *= 32) {
        const clack_vec2 gravity = vec(0, 10 * pixels);
        world = new_world_with((world_options){.gravity = &gravity, .units_per_meter = pixels});
        const clack_field field = water(1, 4);
        assert_ok(clack_add_field(world, add_body(world, CLACK_STATIC, 0, 0),
                                  &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(50 * pixels)},
                                  &field, NULL, NULL));
        const clack_body stone = add_body(world, CLACK_DYNAMIC, 0, 0);
        assert_ok(clack_add_capsule(world, stone, vec(-pixels, 0), vec(pixels, 0), to_real(0.3 * pixels),
                                    &(clack_shape_def){.density = to_real(2)}, NULL));
        assert_ok(clack_body_set_spin(world, stone, to_real(5)));
        run_steps(world, 240);
        assert_vec_near(clack_body_velocity(world, stone), 0, 2.5 * pixels,
                        0.04 * pixels); /* (2 - 1) g / (1 * 4) */
        assert_real_near(clack_body_spin(world, stone), 0, 0.02);
    }
}

/* The model counts the points of a fine grid that are in both. */
TEST(buoyancy_is_the_weight_of_the_displaced_area_at_its_centre) {
    for (int run = 0; run < ROUNDS(40, 2); run++) {
        random_seed((uint32_t)run);
        world = new_world();
        add_pool(water(0.5, 0));
        const double x = 20 + random_between(-2, 0.3), y = random_between(-1, 0.3),
                     angle = random_between(-PI, PI);
        const clack_body body = add_body(world, CLACK_DYNAMIC, x, y);
        assert_ok(run & 1 ? clack_add_box(world, body, vec(1, 0.5), NULL, NULL)
                          : clack_add_capsule(world, body, vec(-1, 0), vec(1, 0), to_real(0.5), NULL, NULL));
        assert_ok(clack_body_set_pose(world, body, vec(x, y), to_real(angle)));
        double area = 0, moment = 0;
        for (int i = 0; i < 150 * 50; i++) {
            const int column = i % 150, row = i / 150;
            const double u = (column + 0.5) / 50 - 1.5, v = (row + 0.5) / 50 - 0.5,
                         dx = u * cos(angle) - v * sin(angle);
            if ((fabs(u) > 1 && (run & 1 || hypot(fabs(u) - 1, v) > 0.5)) || x + dx > 20 ||
                y + u * sin(angle) + v * cos(angle) > 0)
                continue;
            area += 1.0 / 2500;
            moment += dx / 2500;
        }
        run_steps(world, 1);
        const clack_mass mass = clack_body_mass(world, body);
        assert_near((to_double(clack_body_velocity(world, body).y) * 60 + 10) * to_double(mass.mass),
                    5 * area, 0.12);
        assert_near(to_double(clack_body_spin(world, body)) * 60 * to_double(mass.inertia), 5 * moment, 0.12);
    }
}

TEST(a_field_gives_events_if_asked_is_saved_and_refuses_bad_input) {
    world = new_world();
    const clack_shape pool = add_pool(water(2, 1));
    const clack_body ground = clack_shape_body(world, pool), crate = add_crate(world, 0, 1);
    assert_ok(clack_shape_set_flags(world, pool, CLACK_SHAPE_CONTACT_EVENTS, true));
    run_steps(world, 30);
    clack_event event;
    assert_true(clack_event_pop(world, &event) && event.type == CLACK_EVENT_SENSOR_BEGIN &&
                event.shape_a.id == pool.id);

    const clack_catalog catalog = {NULL, 0, (const clack_joint_kind *[]){&clack_field_kind}, 1};
    clack_world *loaded = new_world_with((world_options){.which = 1});
    assert_ok(save_to_file(world, NULL));
    assert_status(load_from_file(loaded, NULL), CLACK_ERR_MISSING_KIND);
    assert_ok(load_from_file(loaded, &catalog));
    run_steps(world, 60);
    run_steps(loaded, 60);
    assert_int_equal(clack_world_hash(loaded), clack_world_hash(world));

    const clack_field good = water(1, 1),
                      bad[] = {{.type = 0}, {.type = 5}, water(-1, 1), water(1, -1), {.type = 1, .flags = 1}};
    const clack_geometry disc = {.type = CLACK_CIRCLE, .radius = to_real(1)},
                         line = {.type = CLACK_SEGMENT, .b = vec(1, 0)};
    for (int i = 0; i < COUNT(bad); i++)
        assert_status(clack_add_field(world, ground, &disc, &bad[i], NULL, NULL), CLACK_ERR_INVALID);
    assert_status(clack_add_field(world, ground, &line, &good, NULL, NULL), CLACK_ERR_KIND);
    assert_status(clack_shape_set_geometry(world, pool, &line), CLACK_ERR_KIND);
    assert_status(clack_shape_set_material(world, pool, NULL), CLACK_ERR_KIND);
    assert_status(clack_shape_set_density(world, pool, to_real(1)), CLACK_ERR_KIND);
    assert_status(clack_shape_set_flags(world, pool, CLACK_SHAPE_SENSOR, false), CLACK_ERR_KIND);
    assert_status(clack_shape_set_field(world, shape_of(world, crate), &good), CLACK_ERR_KIND);
    assert_int_equal(clack_world_hash(loaded), clack_world_hash(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_passive_force_moves_the_awake_and_lets_them_sleep),
        cmocka_unit_test(gravity_in_an_area_adds_to_the_worlds_or_replaces_it),
        cmocka_unit_test(an_orbit_keeps_its_radius_and_keplers_period),
        cmocka_unit_test(crates_sleep_round_a_planet_and_wake_when_its_field_changes),
        cmocka_unit_test(wind_brings_a_body_to_its_own_speed),
        cmocka_unit_test(a_body_floats_as_deep_as_its_density_says_and_sleeps),
        cmocka_unit_test(a_raft_rights_itself_bears_a_load_and_drifts_with_the_current),
        cmocka_unit_test(a_stone_sinks_at_the_speed_at_which_drag_bears_it),
        cmocka_unit_test(buoyancy_is_the_weight_of_the_displaced_area_at_its_centre),
        cmocka_unit_test(a_field_gives_events_if_asked_is_saved_and_refuses_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
