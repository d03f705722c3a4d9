/* What a game may choose: top speeds, mixing, which events it hears, and other engines' filters. */
#include "support/support.h"

static clack_world *world;

static int count_events(int type, clack_event *last) {
    int count = 0;
    for (clack_event event; clack_event_pop(world, &event);)
        if (event.type == type && (count++, last)) *last = event;
    return count;
}

static clack_body add_ball_with(clack_body_def def) {
    clack_body body;
    def.type = CLACK_DYNAMIC;
    assert_ok(clack_body_create(world, &def, &body));
    assert_ok(clack_add_circle(world, body, to_real(0.5), NULL, NULL));
    return body;
}

TEST(a_definition_has_a_gravity_scale_and_a_top_speed) {
    world = new_world();
    const clack_body slow = add_ball_with((clack_body_def){.top_speed = to_real(2)});
    const clack_body light =
        add_ball_with((clack_body_def){.position = vec(5, 0), .gravity_scale = to_real(0.5)});
    const clack_body thrown = add_ball_with((clack_body_def){.flags = CLACK_BODY_WEIGHTLESS,
                                                             .position = vec(10, 0),
                                                             .velocity = vec(30, 40),
                                                             .top_speed = to_real(5)});
    run_steps(world, 60);
    const double y = y_of(world, slow);
    assert_vec_near(clack_body_velocity(world, light), 0, -5, 0.01);
    assert_vec_near(clack_body_position(world, thrown), 13, 4, 0.01);
    run_steps(world, 60);
    assert_near(y_of(world, slow), y - 2, 0.005);
    assert_ok(clack_body_set_top_speed(world, slow, 0));
    run_steps(world, 60);
    assert_vec_near(clack_body_velocity(world, slow), 0, -12, 0.01);
    assert_status(clack_body_set_top_speed(world, slow, to_real(401)), CLACK_ERR_RANGE);
    assert_status(clack_body_create(world, &(clack_body_def){.top_speed = to_real(1)}, NULL), CLACK_ERR_KIND);
    assert_status(clack_body_create(world,
                                    &(clack_body_def){.type = CLACK_DYNAMIC,
                                                      .flags = CLACK_BODY_WEIGHTLESS,
                                                      .gravity_scale = to_real(1)},
                                    NULL),
                  CLACK_ERR_INVALID);
}

TEST(the_centre_of_mass_and_vectors_turn_with_the_body) {
    world = new_world();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 0, 0);
    assert_ok(clack_add_shape(
        world, body, &(clack_geometry){.type = CLACK_CIRCLE, .center = vec(2, 0), .radius = to_real(1)}, NULL,
        NULL));
    assert_ok(clack_body_set_pose(world, body, vec(10, 20), to_real(PI / 2)));
    assert_vec_near(clack_body_center(world, body), 10, 22, 0.001);
    assert_vec_near(clack_body_vector_to_world(world, body, vec(3, 4)), -4, 3, 0.001);
    assert_vec_near(clack_body_vector_to_local(world, body, vec(3, 4)), 4, -3, 0.001);
}

TEST(friction_and_restitution_mix_as_chosen) {
    static const double of_02_and_08[] = {0.4, 0.5, 0.16, 0.2, 0.8};
    for (int rule = CLACK_MIX_GEOMETRIC; rule <= CLACK_MIX_GREATEST; rule++) {
        const int other = (rule + 2) % 5;
        world = new_world();
        set_material(world, add_floor(world), 0.2, 0.8);
        const clack_body sled = add_box(world, CLACK_DYNAMIC, -10, 0.1, 0.5, 0.1),
                         ball = add_ball(world, 10, 0.6, 0.5);
        set_material(world, sled, 0.8, 0);
        set_material(world, ball, 0, 0.2);
        run_steps(world, 1);
        assert_ok(clack_world_set_mixing(world, rule, other));
        assert_ok(clack_body_set_velocity(world, sled, vec(10, 0)));
        assert_ok(clack_body_set_velocity(world, ball, vec(0, -20)));
        run_steps(world, 1);
        assert_real_near(clack_body_velocity(world, ball).y, 20 * of_02_and_08[other], 0.25);
        run_steps(world, 59);
        assert_real_near(clack_body_velocity(world, sled).x, 10 - 10 * of_02_and_08[rule], 0.05);
    }
    assert_status(clack_world_set_mixing(world, 0, 5), CLACK_ERR_INVALID);
    assert_real_near(CLACK_MATERIAL(.restitution = to_real(0.5)).friction, 0.6, 1e-4);
}

TEST(a_hit_has_the_impulse_that_it_takes) {
    for (int run = 0; run < 16; run++) {
        const double mass = run & 1 ? 500 : 0.25, bounce = run & 2 ? 0.5 : 0, speed = run & 4 ? 50 : 3;
        world = new_weightless_world();
        const clack_body target = add_box(world, run & 8 ? CLACK_DYNAMIC : CLACK_STATIC, 2, 0, 0.5, 2),
                         crate = add_crate(world, 0.01, 0);
        assert_ok(clack_body_set_mass(world, crate, &(clack_mass){.mass = to_real(mass)}));
        set_material(world, target, 0, bounce);
        assert_ok(clack_shape_set_flags(world, shape_of(world, crate), CLACK_SHAPE_HIT_EVENTS, true));
        assert_ok(clack_body_set_velocity(world, crate, vec(speed, 0)));
        run_steps(world, 30);
        clack_event hit;
        assert_true(count_events(CLACK_EVENT_HIT, &hit) >= 1);
        const double impulse = (run & 8 ? 4 * mass / (4 + mass) : mass) * speed * (1 + bounce);
        assert_real_near(clack_event_impulse(&hit), fmin(impulse, to_double(CLACK_REAL_MAX)), 0.01 * impulse);
    }
}

TEST(a_category_hears_only_of_those_chosen) {
    enum { GROUND = 1, HERO = 2, ENEMY = 4 };
    world = new_world();
    add_floor(world);
    const clack_body hero = add_crate(world, 0, 1), enemy = add_crate(world, 0, 4);
    assert_ok(clack_shape_set_filter(world, shape_of(world, hero), (clack_filter){.category = HERO}));
    assert_ok(clack_shape_set_filter(world, shape_of(world, enemy), (clack_filter){.category = ENEMY}));
    assert_ok(clack_shape_set_flags(world, shape_of(world, hero), CLACK_SHAPE_CONTACT_EVENTS, true));
    assert_ok(clack_world_set_event_categories(world, HERO, ENEMY));
    assert_int_equal(clack_world_event_categories(world, HERO), ENEMY);
    assert_int_equal(clack_world_event_categories(world, HERO | GROUND), 0xFFFF);
    run_steps(world, 120);
    clack_event begin;
    assert_int_equal(count_events(CLACK_EVENT_BEGIN, &begin), 1);
    assert_int_equal(begin.body_b.id, enemy.id);

    /* What has begun still ends. */
    assert_ok(clack_world_set_event_categories(world, HERO, 0));
    assert_ok(clack_body_set_velocity(world, enemy, vec(0, 5)));
    run_steps(world, 120);
    assert_int_equal(count_events(CLACK_EVENT_END, NULL), 1);
}

TEST(a_sensor_sees_sensors_by_a_flag) {
    for (int seer = 0; seer < 3; seer++) {
        world = new_weightless_world();
        const clack_body bodies[2] = {add_box(world, CLACK_STATIC, 0, 0, 1, 1),
                                      add_box(world, CLACK_KINEMATIC, -3, 0, 0.5, 0.5)};
        for (int i = 0; i < 2; i++)
            assert_ok(clack_shape_set_flags(world, shape_of(world, bodies[i]),
                                            CLACK_SHAPE_SENSOR | (i == seer ? CLACK_SHAPE_SEES_SENSORS : 0),
                                            true));
        assert_ok(clack_body_set_velocity(world, bodies[1], vec(3, 0)));
        run_steps(world, 60);
        clack_event begin;
        assert_int_equal(count_events(CLACK_EVENT_SENSOR_BEGIN, &begin), seer < 2);
        if (seer < 2) assert_int_equal(begin.body_a.id, bodies[seer].id);
        run_steps(world, 60);
        assert_int_equal(count_events(CLACK_EVENT_SENSOR_END, NULL), seer < 2);
    }
}

/* There, two shapes collide if each has a category in the other's mask. */
TEST(another_engines_filters_collide_as_they_did) {
    static const uint32_t sets[] = {0xFFFFFFFF, 1, 2, 6, 0x80000001};
    for (int run = 0; run < ROUNDS(300, 30); run++) {
        random_seed((uint32_t)run);
        uint32_t categories[2], masks[2];
        world = new_world();
        const clack_body bodies[2] = {add_floor(world), add_crate(world, 0, 0.5)};
        for (int i = 0; i < 2; i++) {
            categories[i] = sets[random_below(COUNT(sets))];
            masks[i] = random_bits() & 0x80000007;
            clack_filter filter;
            assert_ok(clack_filter_from_mask(sets, COUNT(sets), categories[i], masks[i], &filter));
            assert_ok(clack_shape_set_filter(world, shape_of(world, bodies[i]), filter));
        }
        run_steps(world, 10);
        assert_int_equal(y_of(world, bodies[1]) > 0.45,
                         (categories[0] & masks[1]) && (categories[1] & masks[0]));
    }
    assert_status(clack_filter_from_mask(sets, COUNT(sets), 3, 1, &(clack_filter){0}), CLACK_ERR_INVALID);
}

TEST(a_body_of_many_shapes_has_the_mass_of_them_all) {
    world = new_world();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 0, 0);
    for (int i = 0; i < 100; i++)
        assert_ok(clack_add_shape(
            world, body,
            &(clack_geometry){.type = CLACK_BOX, .center = vec(0.1 * i + 0.05, 0), .half = vec(0.05, 0.5)},
            NULL, NULL));
    const clack_mass mass = clack_body_mass(world, body);
    assert_real_near(mass.mass, 10, 0.02);
    assert_vec_near(mass.center, 5, 0, 0.01);
    assert_real_near(mass.inertia, 10 * 101 / 12.0, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_definition_has_a_gravity_scale_and_a_top_speed),
        cmocka_unit_test(the_centre_of_mass_and_vectors_turn_with_the_body),
        cmocka_unit_test(friction_and_restitution_mix_as_chosen),
        cmocka_unit_test(a_hit_has_the_impulse_that_it_takes),
        cmocka_unit_test(a_category_hears_only_of_those_chosen),
        cmocka_unit_test(a_sensor_sees_sensors_by_a_flag),
        cmocka_unit_test(another_engines_filters_collide_as_they_did),
        cmocka_unit_test(a_body_of_many_shapes_has_the_mass_of_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
