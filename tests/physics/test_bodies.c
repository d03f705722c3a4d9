/* Free bodies: forces, impulses, damping, mass and type, against Newton's laws. */
#include "support/support.h"

#define assert_mass(world, body, kilograms, moment, x, y)                                                    \
    do {                                                                                                     \
        const clack_mass found = clack_body_mass(world, body);                                               \
        assert_real_near(found.mass, kilograms, 1e-3 * (kilograms));                                         \
        assert_real_near(found.inertia, moment, 1e-3 * (moment));                                            \
        assert_vec_near(found.center, x, y, 1e-3);                                                           \
    } while (0)

static clack_shape add_unit_box(clack_world *world, clack_body body, double x, const clack_shape_def *def) {
    const clack_geometry box = {.type = CLACK_BOX, .center = vec(x, 0), .half = CLACK_VEC_INIT(0.5, 0.5)};
    clack_shape shape;
    assert_ok(clack_add_shape(world, body, &box, def, &shape));
    return shape;
}

static void assert_falls(clack_world *world, clack_body body) {
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, body), 0, -5, 0.01);
}

TEST(a_thrown_body_follows_a_parabola) {
    clack_world *world = new_world();
    const clack_body_def def = {.type = CLACK_DYNAMIC,
                                .position = vec(1, 2),
                                .angle = CLACK_REAL(0.5),
                                .velocity = vec(3, 4),
                                .spin = CLACK_REAL(4),
                                .tag = 7};
    clack_body body;
    assert_ok(clack_body_create(world, &def, &body));
    add_unit_box(world, body, 0, NULL);
    run_steps(world, 60);
    assert_vec_near(clack_body_velocity(world, body), 3, -6, 0.005);
    assert_near(x_of(world, body), 4, 0.002);
    assert_near(y_of(world, body), 1, 10.0 / 120 + 0.002); /* a first-order method is out by g t dt / 2 */
    assert_real_near(clack_body_angle(world, body), 4.5 - 2 * PI, 0.002);
    assert_int_equal(clack_body_tag(world, body), 7);
}

TEST(forces_add_up_and_last_one_step) {
    clack_world *world = new_weightless_world();
    const clack_body body = add_box(world, CLACK_DYNAMIC, 5, 5, 1, 0.5); /* 2 kg, 5/6 kg m^2 */
    assert_ok(clack_body_apply_force(world, body, CLACK_VEC(120, 0)));
    assert_ok(clack_body_apply_force_at(world, body, CLACK_VEC(0, 240), CLACK_VEC(5.5, 5)));
    assert_ok(clack_body_apply_torque(world, body, CLACK_REAL(-20)));
    assert_near(speed_of(world, body), 0, 0);
    for (int i = 0; i < 2; i++) {
        run_steps(world, 1);
        assert_vec_near(clack_body_velocity(world, body), 1, 2, 0.002);
        assert_real_near(clack_body_spin(world, body), 2, 0.002);
    }
}

TEST(kept_forces_last_until_cleared) {
    clack_world *world =
        new_world_with((world_options){.gravity = &no_gravity, .flags = CLACK_WORLD_KEEP_FORCES});
    const clack_body crate = add_crate(world, 0, 0);
    assert_ok(clack_body_apply_force(world, crate, CLACK_VEC(2, 0)));
    assert_ok(clack_body_apply_torque(world, crate, CLACK_REAL(0.5)));
    run_steps(world, 60);
    assert_ok(clack_world_clear_forces(world));
    run_steps(world, 60);
    assert_vec_near(clack_body_velocity(world, crate), 2, 0, 0.002);
    assert_real_near(clack_body_spin(world, crate), 3, 0.003);
}

TEST(a_pending_force_acts_on_the_mass_at_the_step) {
    clack_world *world = new_weightless_world();
    const clack_body crate = add_crate(world, 0, 0);
    assert_ok(clack_body_apply_force(world, crate, CLACK_VEC(120, 0)));
    assert_ok(clack_body_apply_torque(world, crate, CLACK_REAL(140)));
    add_unit_box(world, crate, 2, NULL);
    run_steps(world, 1);
    assert_vec_near(clack_body_velocity(world, crate), 1, 0, 0.002);
    assert_real_near(clack_body_spin(world, crate), 1, 0.002);
}

TEST(impulses_act_at_once) {
    clack_world *world = new_weightless_world();
    const clack_body body = add_box(world, CLACK_DYNAMIC, 5, 5, 1, 0.5);
    assert_ok(clack_body_apply_impulse(world, body, CLACK_VEC(4, 0)));
    assert_ok(clack_body_apply_impulse_at(world, body, CLACK_VEC(0, 5), CLACK_VEC(6, 5)));
    assert_ok(clack_body_apply_angular_impulse(world, body, CLACK_REAL(-2.5)));
    assert_vec_near(clack_body_velocity(world, body), 2, 2.5, 0.001);
    assert_real_near(clack_body_spin(world, body), 3, 0.001);
    assert_vec_near(clack_body_velocity_at(world, body, CLACK_VEC(6, 7)), 2 - 6, 2.5 + 3, 0.003);
    assert_status(clack_body_apply_impulse(world, body, CLACK_VEC(-30000, 0)), CLACK_SATURATED);
    assert_vec_near(clack_body_velocity(world, body), -400, 2.5, 0.01);
}

TEST(tiny_and_huge_bodies_obey_the_same_laws) {
    const double radii[] = {0.02, 0.2, 5, 20};
    for (int i = 0; i < COUNT(radii); i++) {
        clack_world *world = new_weightless_world();
        const double r = radii[i], mass = PI * r * r;
        const clack_body disc = add_ball(world, 0, 0, r);
        const clack_vec2 impulse = vec(0, mass);
        const double speed = to_double(impulse.y) / mass;
        assert_ok(clack_body_apply_impulse_at(world, disc, impulse, vec(r, 0)));
        run_steps(world, 10);
        assert_vec_near(clack_body_velocity(world, disc), 0, speed, 0.002);
        assert_real_near(clack_body_spin(world, disc), 2 * speed / r, 0.004 / r);
    }
}

TEST(damping_follows_its_formula) {
    const double rates[] = {0.01, 0.5, 3, 1000};
    for (int i = 0; i < COUNT(rates); i++) {
        clack_world *world = new_weightless_world();
        const clack_body crate = add_crate(world, 0, 0);
        assert_ok(clack_body_set_velocity(world, crate, CLACK_VEC(10, -10)));
        assert_ok(clack_body_set_spin(world, crate, CLACK_REAL(10)));
        assert_ok(clack_body_set_damping(world, crate, to_real(rates[i]), to_real(rates[i] / 2)));
        assert_real_near(clack_body_linear_damping(world, crate), rates[i], RESOLUTION);
        assert_real_near(clack_body_angular_damping(world, crate), rates[i] / 2, RESOLUTION);
        run_steps(world, 20);
        const double left = 10 * pow(1 + rates[i] / 60, -20);
        assert_vec_near(clack_body_velocity(world, crate), left, -left, 0.005);
        assert_real_near(clack_body_spin(world, crate), 10 * pow(1 + rates[i] / 120, -20), 0.005);
    }
}

TEST(gravity_scale_multiplies_gravity) {
    const double scales[] = {0, -1, 0.25, 100};
    for (int i = 0; i < COUNT(scales); i++) {
        clack_world *world = new_world_with((world_options){.gravity = &CLACK_VEC(6, -8)});
        const clack_body crate = add_crate(world, 0, 0);
        const double scale = scales[i];
        assert_real_near(clack_body_gravity_scale(world, crate), 1, 0);
        assert_ok(clack_body_set_gravity_scale(world, crate, to_real(scale)));
        assert_real_near(clack_body_gravity_scale(world, crate), scale, 0);
        run_steps(world, 15);
        assert_vec_near(clack_body_velocity(world, crate), 1.5 * scale, -2 * scale, 0.002 * fabs(scale));
    }
}

TEST(fixed_rotation_stops_all_turning_until_lifted) {
    clack_world *world = new_weightless_world();
    const clack_body crate = add_crate(world, 0, 0);
    assert_ok(clack_body_set_spin(world, crate, CLACK_REAL(2)));
    assert_ok(clack_body_set_flags(world, crate, CLACK_BODY_FIXED_ROTATION, true));
    assert_status(clack_body_set_spin(world, crate, CLACK_REAL(2)), CLACK_ERR_KIND);
    assert_ok(clack_body_apply_impulse_at(world, crate, CLACK_VEC(1, 0), CLACK_VEC(0, 0.5)));
    assert_ok(clack_body_apply_torque(world, crate, CLACK_REAL(50)));
    run_steps(world, 30);
    assert_real_near(clack_body_angle(world, crate), 0, 0);
    assert_vec_near(clack_body_velocity(world, crate), 1, 0, 0.001);
    assert_ok(clack_body_set_flags(world, crate, CLACK_BODY_FIXED_ROTATION, false));
    assert_ok(clack_body_apply_angular_impulse(world, crate, CLACK_REAL(1)));
    assert_real_near(clack_body_spin(world, crate), 6, 0.005);
}

TEST(points_map_between_spaces) {
    clack_world *world = new_world();
    const clack_body body = add_body(world, CLACK_STATIC, 0, 0);
    assert_ok(clack_body_set_pose(world, body, CLACK_VEC(3, 4), to_real(2.5 * PI)));
    assert_real_near(clack_body_angle(world, body), PI / 2, 1e-4);
    assert_vec_near(clack_body_to_world(world, body, CLACK_VEC(2, 1)), 2, 6, 2e-4);
    assert_vec_near(clack_body_to_local(world, body, CLACK_VEC(2, 6)), 2, 1, 2e-4);
}

TEST(move_to_arrives_on_time_by_the_short_way) {
    for (int type = CLACK_KINEMATIC; type <= CLACK_DYNAMIC; type++) {
        clack_world *world = new_weightless_world();
        const clack_body body = add_body(world, (uint8_t)type, 0, 0);
        add_unit_box(world, body, 2, NULL);
        assert_ok(clack_body_set_pose(world, body, CLACK_VEC(1, 1), CLACK_REAL(3)));
        assert_ok(clack_body_move_to(world, body, CLACK_VEC(2, -1), CLACK_REAL(-3), CLACK_REAL(0.5)));
        assert_real_near(clack_body_spin(world, body), 2 * (2 * PI - 6), 0.001);
        run_steps(world, 30);
        assert_vec_near(clack_body_position(world, body), 2, -1, 0.002);
        assert_real_near(clack_body_angle(world, body), -3, 0.001);
    }
}

TEST(each_shape_has_its_textbook_mass) {
    static const clack_polygon triangle = {.count = 3,
                                           .points = {{0, 0}, CLACK_VEC_INIT(3, 0), CLACK_VEC_INIT(0, 3)}};
    /* A capsule's caps are a disc cut in two, each half with its centroid 4 r / 3 pi from the cut. */
    const double capsule = 4 * 8.0 / 12 + PI * (0.5 + 1 + 8 / (3 * PI));
    const struct {
        clack_geometry geometry;
        double area, moment, x, y;
    } cases[] = {
        {{.type = CLACK_CIRCLE, .center = vec(1, 2), .radius = CLACK_REAL(2)}, 4 * PI, 8 * PI, 1, 2},
        {{.type = CLACK_BOX, .center = vec(1, 2), .half = vec(2, 1), .angle = CLACK_REAL(1)},
         8,
         40.0 / 3,
         1,
         2},
        {{.type = CLACK_CAPSULE, .b = vec(1.2, 1.6), .radius = CLACK_REAL(1)}, 4 + PI, capsule, 0.6, 0.8},
        {{.type = CLACK_POLYGON, .polygon = &triangle}, 4.5, 4.5, 1, 1},
    };
    clack_world *world = new_world();
    for (int i = 0; i < COUNT(cases); i++) {
        const clack_body body = add_body(world, CLACK_DYNAMIC, 10, 10);
        assert_ok(clack_add_shape(world, body, &cases[i].geometry,
                                  &(clack_shape_def){.density = CLACK_REAL(3)}, NULL));
        assert_mass(world, body, 3 * cases[i].area, 3 * cases[i].moment, cases[i].x, cases[i].y);
    }
}

TEST(mass_follows_the_shapes_and_the_origin_stays_put) {
    clack_world *world = new_world();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 3, 4);
    const clack_shape first = add_unit_box(world, body, 0, NULL), second = add_unit_box(world, body, 2, NULL);
    assert_mass(world, body, 2, 7.0 / 3, 1, 0);
    assert_ok(clack_shape_set_density(world, second, CLACK_REAL(3)));
    assert_mass(world, body, 4, 4.0 / 6 + 3, 1.5, 0);
    assert_ok(clack_shape_set_flags(world, first, CLACK_SHAPE_MASSLESS, true));
    assert_mass(world, body, 3, 0.5, 2, 0);
    assert_ok(clack_shape_set_flags(world, first, CLACK_SHAPE_MASSLESS, false));
    assert_ok(clack_shape_destroy(world, second));
    assert_mass(world, body, 1, 1.0 / 6, 0, 0);

    add_unit_box(world, body, 5, &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR});
    assert_ok(clack_add_segment(world, body, CLACK_VEC(1, 1), CLACK_VEC(4, 1), NULL, NULL));
    assert_mass(world, body, 1, 1.0 / 6, 0, 0);
    while (shape_of(world, body).id) assert_ok(clack_shape_destroy(world, shape_of(world, body)));
    assert_real_near(clack_body_mass(world, body).mass, 1, 0);
    assert_vec_near(clack_body_position(world, body), 3, 4, 0);
    assert_falls(world, body);
}

TEST(a_small_far_triangle_keeps_its_inertia) {
    static const clack_polygon triangle = {
        .count = 3, .points = {CLACK_VEC_INIT(70, 0), CLACK_VEC_INIT(70.1, 0), CLACK_VEC_INIT(70, 0.1)}};
    clack_world *world = new_world();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 0, 0);
    assert_ok(
        clack_add_polygon(world, body, &triangle, &(clack_shape_def){.density = CLACK_REAL(10000)}, NULL));
    assert_mass(world, body, 50, 50 * 0.02 / 18, 70 + 0.1 / 3, 0.1 / 3);
}

TEST(a_body_turns_about_its_centre_of_mass) {
    clack_world *world = new_weightless_world();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 0, 0);
    add_unit_box(world, body, 2, NULL);
    assert_ok(clack_body_set_spin(world, body, CLACK_PI));
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, body), 4, 0, 0.005);
    run_steps(world, 600);
    assert_vec_near(clack_body_to_world(world, body, CLACK_VEC(2, 0)), 2, 0, 0.002);

    /* A new shape moves the centre, and every point goes on as it was. */
    const clack_vec2 point = clack_body_position(world, body),
                     before = clack_body_velocity_at(world, body, point);
    add_unit_box(world, body, 0, NULL);
    assert_near(distance_between(clack_body_velocity_at(world, body, point), before), 0, 0.005);
    assert_real_near(clack_body_spin(world, body), PI, 0.002);
}

TEST(a_given_mass_outlasts_shape_changes) {
    clack_world *world = new_world();
    clack_body body;
    assert_ok(
        clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .mass = CLACK_REAL(12)}, &body));
    add_unit_box(world, body, 0, NULL);
    const clack_shape second = add_unit_box(world, body, 2, NULL);
    assert_mass(world, body, 12, 14, 1, 0);
    assert_ok(clack_body_set_mass(world, body, &(clack_mass){CLACK_REAL(5), CLACK_REAL(7), vec(0, 1)}));
    assert_ok(clack_shape_destroy(world, second));
    assert_mass(world, body, 5, 7, 0, 1);
    assert_ok(clack_body_set_mass(world, body, &(clack_mass){.mass = CLACK_REAL(6)}));
    assert_mass(world, body, 6, 1, 0, 0);
    assert_ok(clack_body_set_mass(world, body, NULL));
    assert_mass(world, body, 1, 1.0 / 6, 0, 0);
}

TEST(a_static_crate_turned_dynamic_rests_on_the_floor) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body crate = add_box(world, CLACK_STATIC, 0, 0.5, 0.5, 0.5);
    run_steps(world, 5);
    assert_ok(clack_body_set_type(world, crate, CLACK_DYNAMIC));
    for (int i = 0; i < 60; i++) {
        run_steps(world, 1);
        assert_near(y_of(world, crate), 0.5, 0.01);
    }
}

TEST(a_falling_crate_can_be_frozen_and_let_go) {
    clack_world *world = new_world();
    const clack_body crate = add_crate(world, 0, 0);
    run_steps(world, 10);
    const double height = y_of(world, crate);
    assert_ok(clack_body_set_type(world, crate, CLACK_STATIC));
    assert_int_equal(clack_body_type(world, crate), CLACK_STATIC);
    assert_mass(world, crate, 0, 0, 0, 0);
    run_steps(world, 60);
    assert_near(y_of(world, crate), height, 0);
    assert_ok(clack_body_set_type(world, crate, CLACK_DYNAMIC));
    assert_mass(world, crate, 1, 1.0 / 6, 0, 0);
    assert_falls(world, crate);
    assert_ok(clack_body_set_type(world, crate, CLACK_KINEMATIC));
    assert_falls(world, crate); /* at the same speed: gravity no longer adds to it */
}

TEST(a_joint_follows_the_types_of_its_bodies) {
    clack_world *world = new_world();
    const clack_body hook = add_box(world, CLACK_STATIC, 0, 2, 0.5, 0.5),
                     load = add_box(world, CLACK_STATIC, 0, 0, 0.5, 0.5);
    assert_ok(
        clack_revolute_create(world, &(clack_joint_def){.a = hook, .b = load, .anchor = vec(0, 1)}, NULL));
    run_steps(world, 5);
    assert_ok(clack_body_set_type(world, load, CLACK_DYNAMIC));
    run_steps(world, 60);
    assert_near(y_of(world, load), 0, 0.01);
    assert_ok(clack_body_set_type(world, hook, CLACK_DYNAMIC));
    assert_falls(world, load);
}

TEST(only_a_reserved_record_keeps_settings_while_static) {
    for (int reserved = 0; reserved <= 1; reserved++) {
        clack_world *world = new_world();
        const clack_body_def def = {.type = CLACK_DYNAMIC,
                                    .flags = reserved ? CLACK_BODY_RESERVE_MOTION : 0,
                                    .linear_damping = CLACK_REAL(2),
                                    .mass = CLACK_REAL(6)};
        clack_body body;
        assert_ok(clack_body_create(world, &def, &body));
        add_unit_box(world, body, 0, NULL);
        assert_ok(clack_body_set_gravity_scale(world, body, CLACK_REAL(3)));
        assert_ok(clack_body_set_type(world, body, CLACK_STATIC));
        assert_int_equal(clack_world_stats(world).used.moving, reserved);
        assert_ok(clack_body_set_type(world, body, CLACK_DYNAMIC));
        assert_real_near(clack_body_linear_damping(world, body), reserved ? 2 : 0, 0);
        assert_real_near(clack_body_gravity_scale(world, body), reserved ? 3 : 1, 0);
        assert_real_near(clack_body_mass(world, body).mass, reserved ? 6 : 1, 0.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_body_follows_a_parabola),
        cmocka_unit_test(forces_add_up_and_last_one_step),
        cmocka_unit_test(kept_forces_last_until_cleared),
        cmocka_unit_test(a_pending_force_acts_on_the_mass_at_the_step),
        cmocka_unit_test(impulses_act_at_once),
        cmocka_unit_test(tiny_and_huge_bodies_obey_the_same_laws),
        cmocka_unit_test(damping_follows_its_formula),
        cmocka_unit_test(gravity_scale_multiplies_gravity),
        cmocka_unit_test(fixed_rotation_stops_all_turning_until_lifted),
        cmocka_unit_test(points_map_between_spaces),
        cmocka_unit_test(move_to_arrives_on_time_by_the_short_way),
        cmocka_unit_test(each_shape_has_its_textbook_mass),
        cmocka_unit_test(mass_follows_the_shapes_and_the_origin_stays_put),
        cmocka_unit_test(a_small_far_triangle_keeps_its_inertia),
        cmocka_unit_test(a_body_turns_about_its_centre_of_mass),
        cmocka_unit_test(a_given_mass_outlasts_shape_changes),
        cmocka_unit_test(a_static_crate_turned_dynamic_rests_on_the_floor),
        cmocka_unit_test(a_falling_crate_can_be_frozen_and_let_go),
        cmocka_unit_test(a_joint_follows_the_types_of_its_bodies),
        cmocka_unit_test(only_a_reserved_record_keeps_settings_while_static),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
