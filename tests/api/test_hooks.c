/* Reading and changing contacts: by callbacks, and by one-way shapes and materials. */
#include "support/support.h"

static clack_world *world;
static clack_body ground;
static int calls;

static void start(const clack_vec2 *gravity) {
    world = new_world_with((world_options){.gravity = gravity, .context = &calls});
    ground = add_floor(world);
    calls = 0;
}

static void flag(clack_body body, uint32_t flags) {
    assert_ok(clack_shape_set_flags(world, shape_of(world, body), flags, true));
}

static clack_body moving(clack_body body, double x, double y) {
    assert_ok(clack_body_set_velocity(world, body, vec(x, y)));
    return body;
}

static void coat(clack_body body, clack_material material) {
    assert_ok(clack_shape_set_material(world, shape_of(world, body), &material));
}

enum { GHOST = 1 };

static bool unless_ghost(void *context, const clack_world *seen, clack_shape a, clack_shape b) {
    ++*(int *)context;
    return clack_shape_tag(seen, a) != GHOST && clack_shape_tag(seen, b) != GHOST;
}

TEST(filter_callback_parts_shapes_slow_or_fast) {
    for (int speed = 0; speed <= 100; speed += 100) {
        start(NULL);
        assert_ok(clack_world_set_pair_filter(world, unless_ghost));
        const clack_body solid = moving(add_crate(world, 0, 1), 0, -speed);
        const clack_body ghost = moving(add_crate(world, 3, 1), 0, -speed);
        assert_ok(clack_shape_set_tag(world, shape_of(world, ghost), GHOST));
        run_steps(world, 90);
        assert_near(y_of(world, solid), 0.5, 0.01);
        assert_vec_near(clack_body_velocity(world, ghost), 0, -speed - 15, 0.02);
        assert_ok(clack_shape_set_tag(world, shape_of(world, solid), GHOST));
        assert_ok(clack_shape_set_filter(world, shape_of(world, solid), (clack_filter){0}));
        run_steps(world, 30);
        assert_vec_near(clack_body_velocity(world, solid), 0, -5, 0.2);
    }
}

TEST(filter_callback_is_not_asked_about_filtered_pairs_or_once_removed) {
    start(NULL);
    assert_ok(clack_world_set_pair_filter(world, unless_ghost));
    assert_ok(clack_shape_set_filter(world, shape_of(world, add_crate(world, 0, 0.5)),
                                     (clack_filter){.ignores = 1}));
    run_steps(world, 5);
    assert_ok(clack_world_set_pair_filter(world, NULL));
    add_crate(world, 3, 0.5);
    run_steps(world, 5);
    assert_int_equal(calls, 0);
}

static clack_contact_response offered, wanted;

static void respond(void *context, const clack_world *seen, const clack_contact *contact,
                    clack_contact_response *response) {
    ++*(int *)context;
    assert_int_equal(clack_shape_body(seen, contact->shape_b).id, contact->body_b.id);
    if (wanted.enabled)
        assert_vec_near(contact->manifold.normal, 0, contact->body_a.id == ground.id ? 1 : -1, 0.01);
    offered = *response;
    *response = wanted;
}

static void start_responding(const clack_vec2 *gravity, clack_contact_response response) {
    start(gravity);
    wanted = response;
    flag(ground, CLACK_SHAPE_PRE_SOLVE);
    assert_ok(clack_world_set_pre_solve(world, respond));
}

TEST(pre_solve_is_offered_the_mixed_material_each_awake_step) {
    start_responding(NULL, (clack_contact_response){.enabled = true});
    const clack_body crate = add_crate(world, 0, 0.5);
    add_crate(world, 0, 1.5); /* its contact has not opted in */
    set_material(world, ground, 0.9, 0.25);
    set_material(world, crate, 0.1, 0.5);
    run_steps(world, 10);
    assert_int_equal(calls, 10);
    assert_true(offered.enabled);
    assert_real_near(offered.friction, 0.3, 0.001);
    assert_real_near(offered.restitution, 0.5, 0.001);
    run_steps(world, 60);
    calls = 0;
    run_steps(world, 10);
    assert_int_equal(calls, 0);
}

TEST(pre_solve_disables_a_contact_slow_or_fast) {
    for (int speed = 0; speed <= 100; speed += 100) {
        start_responding(NULL, (clack_contact_response){.enabled = false});
        const clack_body ball = moving(add_ball(world, 0, 1, 0.1), 0, -speed);
        run_steps(world, 60);
        assert_true(calls > 0);
        assert_vec_near(clack_body_velocity(world, ball), 0, -speed - 10, 0.02);
        assert_near(y_of(world, ball), 1 - speed - 5, 0.1);
    }
}

TEST(pre_solve_changes_friction_for_that_step_only) {
    start_responding(NULL, (clack_contact_response){.enabled = true, .friction = to_real(0.1)});
    const clack_body slab = moving(add_box(world, CLACK_DYNAMIC, 0, 0.1, 1, 0.1), 6, 0);
    run_steps(world, 60);
    assert_vec_near(clack_body_velocity(world, slab), 5, 0, 0.03);
    assert_ok(clack_world_set_pre_solve(world, NULL));
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, slab), 2, 0, 0.05);
}

TEST(pre_solve_changes_bounce_within_a_materials_range) {
    static const double asked[] = {0.5, 9, -1}, given[] = {0.5, 2, 0};
    for (int i = 0; i < 2 * COUNT(asked); i++) {
        const double speed = i % 2 ? 80 : 4;
        start_responding(&no_gravity,
                         (clack_contact_response){.enabled = true, .restitution = to_real(asked[i / 2])});
        const clack_body ball = moving(add_ball(world, 0, 1, 0.25), 0, -speed);
        run_steps(world, 20);
        assert_vec_near(clack_body_velocity(world, ball), 0, given[i / 2] * speed, 0.01 * speed);
    }
}

/* Swapping a and b turns the normal and the one carried, so the ground always carries toward +x. */
TEST(pre_solve_changes_surface_speed) {
    start_responding(NULL, (clack_contact_response){
                               .enabled = true, .friction = to_real(0.5), .surface_speed = to_real(2)});
    const clack_body crate = add_crate(world, 0, 0.5);
    run_steps(world, 60);
    assert_vec_near(clack_body_velocity(world, crate), 2, 0, 0.02);
}

static bool meddle(void *context, const clack_world *seen, clack_shape a, clack_shape b) {
    const clack_joint_def joint = {.a = clack_shape_body(seen, a), .b = clack_shape_body(seen, b)};
    ++*(int *)context;
    assert_status(clack_step(world, DT), CLACK_ERR_LOCKED);
    assert_status(clack_body_create(world, NULL, NULL), CLACK_ERR_LOCKED);
    assert_status(clack_body_destroy(world, joint.a), CLACK_ERR_LOCKED);
    assert_status(clack_body_set_pose(world, joint.b, vec(0, 9), 0), CLACK_ERR_LOCKED);
    assert_status(clack_add_circle(world, joint.a, to_real(1), NULL, NULL), CLACK_ERR_LOCKED);
    assert_status(clack_shape_destroy(world, b), CLACK_ERR_LOCKED);
    assert_status(clack_shape_set_tag(world, a, 1), CLACK_ERR_LOCKED);
    assert_status(clack_weld_create(world, &joint, NULL), CLACK_ERR_LOCKED);
    assert_status(clack_world_set_gravity(world, no_gravity), CLACK_ERR_LOCKED);
    assert_status(clack_world_set_pair_filter(world, NULL), CLACK_ERR_LOCKED);
    assert_status(clack_world_optimize(world), CLACK_ERR_LOCKED);
    assert_int_equal(clack_overlap_point(seen, vec(0, -1), NULL, NULL, 0), 1);
    assert_true(clack_ray_any(seen, vec(9, 9), vec(9, -9), NULL));
    return true;
}

static void meddle_before_solving(void *context, const clack_world *seen, const clack_contact *contact,
                                  clack_contact_response *response) {
    response->enabled = meddle(context, seen, contact->shape_a, contact->shape_b);
}

TEST(callbacks_may_query_the_world_but_not_change_it) {
    for (int pre_solve = 0; pre_solve <= 1; pre_solve++) {
        start(NULL);
        flag(ground, CLACK_SHAPE_PRE_SOLVE);
        assert_ok(pre_solve ? clack_world_set_pre_solve(world, meddle_before_solving)
                            : clack_world_set_pair_filter(world, meddle));
        const clack_body crate = add_crate(world, 0, 0.6), ball = moving(add_ball(world, 3, 4, 0.1), 0, -100);
        run_steps(world, 30);
        assert_true(calls >= 2);
        assert_near(y_of(world, crate), 0.5, 0.01);
        assert_near(y_of(world, ball), 0.1, 0.01);
        assert_ok(clack_body_destroy(world, crate));
    }
}

/* The sum of a body's contact impulses on it, as a force. */
static clack_vec2 contact_force(clack_body body, int expected_contacts) {
    clack_contact contacts[4];
    double x = 0, y = 0;
    assert_int_equal(clack_body_contacts(world, body, contacts, COUNT(contacts)), expected_contacts);
    for (const clack_contact *each = contacts; each < contacts + expected_contacts; each++) {
        const double per_second = each->body_b.id == body.id ? 60 : -60;
        const double nx = to_double(each->manifold.normal.x), ny = to_double(each->manifold.normal.y);
        const double push = to_double(each->normal_impulses[0] + each->normal_impulses[1]);
        x += per_second * (push * nx - to_double(each->friction_impulse) * ny);
        y += per_second * (push * ny + to_double(each->friction_impulse) * nx);
    }
    return vec(x, y);
}

TEST(contact_impulses_balance_the_weight_awake_or_asleep) {
    const clack_vec2 slanted = vec(2, -10);
    start(&slanted);
    const clack_body lower = add_crate(world, 0, 0.5), upper = add_crate(world, 0, 1.5);
    assert_ok(clack_shape_set_density(world, shape_of(world, lower), to_real(3)));
    for (int round = 0; round < 2; round++) {
        run_steps(world, round ? 90 : 25);
        assert_int_equal(clack_body_is_awake(world, upper), round == 0);
        assert_vec_near(contact_force(upper, 1), -2, 10, 0.2);
        assert_vec_near(contact_force(lower, 2), -6, 30, 0.5);
        assert_vec_near(contact_force(ground, 1), 8, -40, 0.5);
    }
}

TEST(contact_lists_hold_what_touches_and_count_past_their_capacity) {
    start(NULL);
    const clack_body crate = add_crate(world, 0, 0.5);
    const clack_body near = add_box(world, CLACK_STATIC, 1.05, 0.5, 0.5, 0.5);
    const clack_body zone = add_box(world, CLACK_STATIC, 0, 1, 0.2, 0.2);
    flag(zone, CLACK_SHAPE_SENSOR);
    assert_ok(clack_shape_set_tag(world, shape_of(world, zone), 6));
    run_steps(world, 5);
    clack_contact one;
    assert_int_equal(clack_world_contacts(world, &one, 1), 2);
    assert_int_equal(clack_body_contacts(world, crate, NULL, 0), 2);
    assert_int_equal(clack_body_contacts(world, near, &one, 1), 0);
    assert_int_equal(clack_body_contacts(world, zone, &one, 1), 1);
    assert_true(one.sensor && one.body_a.id == zone.id && one.tag_a == 6 && one.normal_impulses[0] == 0);
    assert_int_equal(clack_body_contacts(world, ground, &one, 1), 1);
    assert_true(!one.sensor && one.manifold.count == 2);
    assert_near(distance_between(one.manifold.points[0], one.manifold.points[1]), 1, 0.01);
}

/* Its top is at y = 1. */
static clack_body add_platform(uint8_t type) {
    const clack_body platform = add_box(world, type, 0, 0.9, 2, 0.1);
    flag(platform, CLACK_SHAPE_ONE_WAY);
    return platform;
}

TEST(one_way_platform_holds_only_what_gets_clear_above_it) {
    static const struct {
        double y, speed, rest;
    } cases[] = {{0.25, 6, 1.25}, {0.25, 4, 0.25}, {0.25, 4.3, 0.25}, {5, -100, 1.25}, {1.1, 0, 0.25}};
    for (int i = 0; i < COUNT(cases); i++) {
        start(NULL);
        add_platform(CLACK_STATIC);
        const clack_body ball = moving(add_ball(world, 0, cases[i].y, 0.25), 0, cases[i].speed);
        run_steps(world, 120);
        assert_near(y_of(world, ball), cases[i].rest, 0.01);
    }
}

TEST(one_way_platform_does_not_slow_what_enters_from_the_side_or_below) {
    static const double throws[][4] = {{-3, 0.9, 5, 0}, {3, 1.1, -5, 0}, {-4, 0.9, 90, 0}, {0, 0.3, 0, 90}};
    for (int i = 0; i < COUNT(throws); i++) {
        const double *each = throws[i];
        start(&no_gravity);
        add_platform(CLACK_STATIC);
        const clack_body ball = moving(add_ball(world, each[0], each[1], 0.25), each[2], each[3]);
        run_steps(world, 60);
        assert_vec_near(clack_body_velocity(world, ball), each[2], each[3], 0.001);
        assert_vec_near(clack_body_position(world, ball), each[0] + each[2], each[1] + each[3], 0.05);
    }
}

TEST(stack_stays_on_a_one_way_platform_for_a_minute) {
    start(NULL);
    assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_SLEEP, true));
    add_platform(CLACK_STATIC);
    add_crate(world, 0, 1.6);
    const clack_body upper = add_crate(world, 0.1, 3);
    run_steps(world, ROUNDS(3600, 300));
    assert_vec_near(clack_body_position(world, upper), 0.1, 2.5, 0.02);
}

TEST(one_way_lift_carries_its_rider) {
    start(NULL);
    moving(add_platform(CLACK_KINEMATIC), 0, 2);
    const clack_body rider = add_crate(world, 0, 2);
    run_steps(world, 60);
    assert_near(y_of(world, rider), 3.5, 0.02);
}

TEST(drop_through_lets_a_sleeper_fall_even_if_cleared_halfway) {
    start(NULL);
    add_platform(CLACK_STATIC);
    const clack_body ball = add_ball(world, 0, 1.25, 0.25);
    run_steps(world, 60);
    assert_ok(clack_body_set_flags(world, ball, CLACK_BODY_DROP_THROUGH, true));
    run_steps(world, 8);
    assert_ok(clack_body_set_flags(world, ball, CLACK_BODY_DROP_THROUGH, false));
    run_steps(world, 60);
    assert_near(y_of(world, ball), 0.25, 0.01);
    moving(ball, 0, 6);
    run_steps(world, 90);
    assert_near(y_of(world, ball), 1.25, 0.01);
}

TEST(one_way_up_is_in_the_bodys_space) {
    for (int way = -1; way <= 1; way += 2) {
        start(&no_gravity);
        const clack_body gate = add_body(world, CLACK_STATIC, 0, 5);
        const clack_shape_def def = {.flags = CLACK_SHAPE_ONE_WAY, .up = vec(0, -1)};
        assert_ok(clack_add_segment(world, gate, vec(-2, 0), vec(2, 0), &def, NULL));
        assert_ok(clack_body_set_pose(world, gate, vec(0, 5), CLACK_PI / 2)); /* up is now +x */
        const clack_body ball = moving(add_ball(world, -way, 5, 0.25), 3 * way, 0);
        run_steps(world, 60);
        assert_near(x_of(world, ball), way > 0 ? 2 : 0.25, 0.01);
    }
}

TEST(conveyor_speeds_a_crate_at_mu_g_up_to_the_belts_speed) {
    for (int way = -1; way <= 1; way += 2) {
        start(NULL);
        const clack_body crate = add_crate(world, 0, 0.5);
        run_steps(world, 60);
        coat(ground, (clack_material){.friction = to_real(0.15), .surface_speed = to_real(2 * way)});
        run_steps(world, 30);
        assert_vec_near(clack_body_velocity(world, crate), 1.5 * way, 0, 0.06); /* mu is 0.3 */
        run_steps(world, 90);
        assert_vec_near(clack_body_velocity(world, crate), 2 * way, 0, 0.01);
    }
}

TEST(tracked_body_drives_itself) {
    start(NULL);
    const clack_body tank = add_crate(world, 0, 0.5);
    coat(tank, (clack_material){.friction = to_real(0.6), .surface_speed = to_real(1)});
    run_steps(world, 60);
    assert_vec_near(clack_body_velocity(world, tank), 1, 0, 0.01); /* its underside runs toward -x */
}

TEST(conveyor_slower_than_sleep_still_carries) {
    start(NULL);
    coat(ground, (clack_material){.friction = to_real(0.6), .surface_speed = to_real(1.0 / 32)});
    const clack_body crate = add_crate(world, 0, 0.5);
    run_steps(world, 240);
    assert_near(x_of(world, crate), 4.0 / 32, 0.005);
}

/* A torque of c r m g slows a rolling disc at c g / (1 + I / m r^2). */
TEST(rolling_resistance_stops_a_disc_of_any_size) {
    for (int round = 0; round < 4; round++) {
        const double radius = round < 2 ? 0.1 : 2, speed = round % 2 ? 2 : -2;
        start(NULL);
        const clack_body disc = moving(add_ball(world, 0, radius, radius), speed, 0);
        assert_ok(clack_body_set_spin(world, disc, to_real(-speed / radius)));
        coat(round % 3 ? disc : ground,
             (clack_material){.friction = to_real(0.6), .rolling_resistance = to_real(0.15)});
        run_steps(world, 60);
        assert_vec_near(clack_body_velocity(world, disc), speed / 2, 0, 0.04);
        run_steps(world, 120);
        assert_near(x_of(world, disc), speed, 0.06);
        assert_false(clack_body_is_awake(world, disc));
    }
}

TEST(bumper_sends_things_off_at_least_as_fast_as_its_kick) {
    static const double arrives[] = {0.5, 4, 30, 90}, leaves[] = {6, 6, 15, 45};
    for (int i = 0; i < COUNT(arrives); i++) {
        start(&no_gravity);
        coat(ground, (clack_material){.restitution = to_real(0.5), .kick = to_real(6)});
        const clack_body ball = moving(add_ball(world, 0, 0.25 + arrives[i] / 7, 0.25), 1, -arrives[i]);
        run_steps(world, 20);
        assert_vec_near(clack_body_velocity(world, ball), 1, leaves[i], 0.01 * leaves[i]);
    }
}

TEST(bumper_does_not_kick_what_only_comes_near) {
    start(&no_gravity);
    coat(ground, (clack_material){.kick = to_real(6)});
    const clack_body ball = moving(add_ball(world, 0, 0.265, 0.25), 3, 0);
    run_steps(world, 20);
    assert_vec_near(clack_body_velocity(world, ball), 3, 0, 0.001);
}

/* Its contact would otherwise be measured only after each 2 mm of travel. */
TEST(a_bumper_kicks_a_creeping_ball_as_soon_as_it_is_within_the_slop) {
    for (int start = 0; start < 4; start++) {
        clack_world *table =
            new_world_with((world_options){.gravity = &no_gravity, .flags = CLACK_WORLD_NO_SLEEP});
        const clack_body bumper = add_box(table, CLACK_STATIC, -1, 0, 1, 1),
                         ball = add_ball(table, 0.51 + 0.0005 * start, 0, 0.5);
        assert_ok(clack_shape_set_material(table, shape_of(table, bumper),
                                           &(clack_material){.kick = CLACK_REAL(3)}));
        assert_ok(clack_body_set_velocity(table, ball, CLACK_VEC(-0.01, 0)));
        double nearest = 1;
        for (int step = 0; step < 90; step++) {
            run_steps(table, 1);
            nearest = fmin(nearest, x_of(table, ball) - 0.5);
        }
        assert_near(nearest, 0.004, 0.0003);
        assert_near(speed_of(table, ball), 3, 0.01);
    }
}

/* A disc that rolls loses 2/3 of resistance * g each second. */
TEST(rolling_resistance_goes_by_the_radius_of_what_rolls) {
    clack_world *yard = new_world();
    assert_ok(clack_add_capsule(yard, add_body(yard, CLACK_STATIC, 0, -3), CLACK_VEC(-20, 0),
                                CLACK_VEC(20, 0), CLACK_REAL(3), NULL, NULL));
    const clack_body ball = add_ball(yard, 0, 0.5, 0.5);
    const clack_material material = {.friction = CLACK_REAL(1), .rolling_resistance = CLACK_REAL(0.06)};
    assert_ok(clack_shape_set_material(yard, shape_of(yard, ball), &material));
    assert_ok(clack_body_set_velocity(yard, ball, CLACK_VEC(3, 0)));
    assert_ok(clack_body_set_spin(yard, ball, CLACK_REAL(-6)));
    run_steps(yard, 60);
    assert_near(speed_of(yard, ball), 3 - 0.4, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filter_callback_parts_shapes_slow_or_fast),
        cmocka_unit_test(filter_callback_is_not_asked_about_filtered_pairs_or_once_removed),
        cmocka_unit_test(pre_solve_is_offered_the_mixed_material_each_awake_step),
        cmocka_unit_test(pre_solve_disables_a_contact_slow_or_fast),
        cmocka_unit_test(pre_solve_changes_friction_for_that_step_only),
        cmocka_unit_test(pre_solve_changes_bounce_within_a_materials_range),
        cmocka_unit_test(pre_solve_changes_surface_speed),
        cmocka_unit_test(callbacks_may_query_the_world_but_not_change_it),
        cmocka_unit_test(contact_impulses_balance_the_weight_awake_or_asleep),
        cmocka_unit_test(contact_lists_hold_what_touches_and_count_past_their_capacity),
        cmocka_unit_test(one_way_platform_holds_only_what_gets_clear_above_it),
        cmocka_unit_test(one_way_platform_does_not_slow_what_enters_from_the_side_or_below),
        cmocka_unit_test(stack_stays_on_a_one_way_platform_for_a_minute),
        cmocka_unit_test(one_way_lift_carries_its_rider),
        cmocka_unit_test(drop_through_lets_a_sleeper_fall_even_if_cleared_halfway),
        cmocka_unit_test(one_way_up_is_in_the_bodys_space),
        cmocka_unit_test(conveyor_speeds_a_crate_at_mu_g_up_to_the_belts_speed),
        cmocka_unit_test(tracked_body_drives_itself),
        cmocka_unit_test(conveyor_slower_than_sleep_still_carries),
        cmocka_unit_test(rolling_resistance_stops_a_disc_of_any_size),
        cmocka_unit_test(bumper_sends_things_off_at_least_as_fast_as_its_kick),
        cmocka_unit_test(bumper_does_not_kick_what_only_comes_near),
        cmocka_unit_test(a_bumper_kicks_a_creeping_ball_as_soon_as_it_is_within_the_slop),
        cmocka_unit_test(rolling_resistance_goes_by_the_radius_of_what_rolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
