/* Managing a running world: enabling, batches, changes in place, walks, settings and statistics. */
#include "support/support.h"

static clack_world *world;

/* Returns the top crate. */
static clack_body add_tower(double x, int height) {
    clack_body top = {0};
    for (int i = 0; i < height; i++) top = add_crate(world, x, 0.5 + i);
    return top;
}

static bool occupied(double x, double y) { return clack_overlap_point(world, vec(x, y), NULL, NULL, 0) > 0; }

TEST(a_disabled_body_is_absent_and_comes_back_as_it_was) {
    world = new_weightless_world();
    const clack_body crate = add_crate(world, 0, 0), ball = add_ball(world, 0, 2, 0.5);
    assert_ok(clack_body_set_velocity(world, crate, CLACK_VEC(1, 0)));
    assert_ok(clack_body_set_velocity(world, ball, CLACK_VEC(0, -4)));
    assert_ok(clack_body_set_enabled(world, crate, false));
    assert_int_equal(clack_body_flags(world, crate), CLACK_BODY_DISABLED);
    assert_false(occupied(0, 0) || clack_body_is_awake(world, crate));
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, crate), 0, 0, 0);
    assert_near(y_of(world, ball), -2, 0.01);

    assert_ok(clack_body_set_pose(world, crate, CLACK_VEC(0, 5), 0));
    assert_ok(clack_body_set_enabled(world, crate, true));
    assert_true(occupied(0, 5));
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, crate), 1, 5, 0.01);
}

TEST(a_room_is_built_out_of_sight_and_appears_at_once) {
    world = new_world();
    const clack_body_def defs[] = {
        {.flags = CLACK_BODY_DISABLED},
        {.type = CLACK_DYNAMIC, .flags = CLACK_BODY_DISABLED, .position = vec(0, 1)},
        {.type = CLACK_DYNAMIC, .flags = CLACK_BODY_DISABLED, .position = vec(0, -3)}};
    clack_body room[3];
    assert_ok(clack_bodies_create(world, defs, 3, room));
    for (int i = 0; i < 3; i++) {
        assert_ok(clack_add_box(world, room[i], CLACK_VEC(0.5, 0.5), NULL, NULL));
        run_steps(world, 10);
    }
    assert_ok(clack_revolute_create(world, &(clack_joint_def){.a = room[0], .b = room[2]}, NULL));
    for (int visit = 0; visit < 2; visit++) {
        assert_false(occupied(0, 0) || occupied(0, 1));
        assert_ok(clack_bodies_set_enabled(world, room, 3, true));
        run_steps(world, 60);
        assert_near(y_of(world, room[1]), 1, 0.01);
        assert_near(y_of(world, room[2]), -3, 0.01);
        assert_ok(clack_bodies_set_enabled(world, room, 3, false));
        run_steps(world, 10);
    }
    assert_ok(clack_bodies_destroy(world, room, 3));
    assert_int_equal(clack_world_stats(world).used.shapes + clack_world_stats(world).used.joints, 0);
}

TEST(a_batch_is_all_or_nothing) {
    world = new_world();
    clack_body bodies[3];
    assert_status(clack_bodies_create(world, (clack_body_def[]){{0}, {.type = 9}}, 2, bodies),
                  CLACK_ERR_INVALID);
    assert_int_equal(clack_world_stats(world).used.bodies, 0);
    assert_ok(clack_bodies_create(world, (clack_body_def[]){{0}, {0}}, 2, bodies));
    assert_ok(clack_bodies_destroy(world, bodies, 0));
    bodies[2] = bodies[0];
    const clack_status twice = clack_bodies_destroy(world, bodies, 3);
    assert_int_equal(clack_world_stats(world).used.bodies, twice < 0 ? 2 : 0);
    assert_sound(world);
}

TEST(a_body_can_take_a_handle_from_another_world) {
    clack_world *host = new_world_with((world_options){.which = 1});
    clack_body issued[5];
    assert_ok(clack_body_destroy(host, add_crate(host, 0, 0)));
    for (int i = 0; i < 5; i++) issued[i] = add_crate(host, i, 0);

    world =
        new_world_with((world_options){.capacity = &(clack_counts){.bodies = 4, .moving = 4}, .dirt = 0xFF});
    const clack_body_def def = {.type = CLACK_DYNAMIC, .tag = 9};
    assert_ok(clack_body_create_as(world, &def, issued[2]));
    assert_false(clack_body_is_valid(world, issued[1]));
    assert_ok(clack_body_create_as(world, &def, issued[0]));
    assert_int_equal(clack_body_tag(world, issued[0]), 9);
    assert_status(clack_body_create_as(world, &def, issued[2]), CLACK_ERR_IN_USE);
    assert_status(clack_body_create_as(world, &def, issued[4]), CLACK_ERR_BODIES_FULL);
    assert_status(clack_body_create_as(world, &def, (clack_body){0}), CLACK_ERR_HANDLE);
    assert_ok(clack_body_create(world, &def, NULL));
    assert_ok(clack_body_create(world, &def, NULL));
    assert_status(clack_body_create(world, &def, NULL), CLACK_ERR_BODIES_FULL);
    run_steps(world, 1);
}

TEST(shifting_the_origin_moves_everything_and_disturbs_nothing) {
    world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    const clack_body floor = add_floor(world), top = add_tower(0, 3);
    const clack_body held = add_crate(world, 5, 5), hidden = add_crate(world, 9, 9);
    const clack_body left = add_crate(world, -8, 5), right = add_crate(world, -5, 5);
    const clack_joint_def pulley = {.a = left,
                                    .b = right,
                                    .anchor = vec(-8, 5),
                                    .anchor_b = vec(-5, 5),
                                    .ground_a = vec(-8, 9),
                                    .ground_b = vec(-5, 9)};
    assert_ok(clack_pulley_create(world, &pulley, NULL));
    assert_ok(
        clack_mouse_create(world, &(clack_joint_def){.a = floor, .b = held, .anchor = vec(5, 5)}, NULL));
    assert_ok(clack_body_set_enabled(world, hidden, false));
    run_steps(world, 30);
    assert_ok(clack_world_shift_origin(world, CLACK_VEC(1000, -200)));
    assert_true(occupied(-1000, 202.5) && occupied(-960, 199) && !occupied(0, 2.5));
    assert_status(clack_world_shift_origin(world, CLACK_VEC_OF(CLACK_MAX_POSITION - CLACK_REAL(1004), 0)),
                  CLACK_ERR_RANGE);
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, top), -1000, 202.5, 0.01);
    assert_vec_near(clack_body_position(world, held), -995, 205, 0.01);
    assert_vec_near(clack_body_position(world, left), -1008, 205, 0.01);
    assert_vec_near(clack_body_position(world, hidden), -991, 209, 0);
}

TEST(a_shape_changes_in_place) {
    world = new_world();
    const clack_body floor = add_floor(world), crate = add_crate(world, 0, 0.5);
    const clack_shape shape = shape_of(world, crate);
    run_steps(world, 60);
    assert_ok(clack_shape_set_geometry(world, shape,
                                       &(clack_geometry){.type = CLACK_CIRCLE, .radius = CLACK_REAL(1)}));
    assert_real_near(clack_body_mass(world, crate).mass, PI, 0.001);
    assert_true(occupied(0, 1.4));
    run_steps(world, 90);
    assert_near(y_of(world, crate), 1, 0.01);
    assert_ok(
        clack_shape_set_geometry(world, shape, &(clack_geometry){.type = CLACK_BOX, .half = vec(1, 0.25)}));
    run_steps(world, 90);
    assert_near(y_of(world, crate), 0.25, 0.01);

    assert_ok(clack_body_set_velocity(world, crate, CLACK_VEC(4, 0)));
    run_steps(world, 10);
    set_material(world, floor, 0, 0);
    run_steps(world, 30);
    assert_near(speed_of(world, crate), 4 - 6.0 / 6, 0.03);
}

TEST(a_shape_reads_back_as_given) {
    world = new_world();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 10, 20);
    const clack_material material = {CLACK_REAL(0.25), CLACK_REAL(0.5), CLACK_REAL(0.125), CLACK_REAL(-3),
                                     CLACK_REAL(7)};
    const clack_shape_def def = {.density = CLACK_REAL(3),
                                 .material = &material,
                                 .filter = {2, 4, -5},
                                 .flags = CLACK_SHAPE_HIT_EVENTS,
                                 .tag = UINT32_MAX};
    const clack_geometry box = {
        .type = CLACK_BOX, .center = vec(1, 0), .half = vec(2, 1), .angle = CLACK_PI / 2};
    clack_shape shape;
    assert_ok(clack_add_shape(world, body, &box, &def, &shape));
    const clack_geometry geometry = clack_shape_geometry(world, shape);
    assert_int_equal(geometry.type, CLACK_BOX);
    assert_vec_near(geometry.center, 1, 0, 0);
    assert_vec_near(geometry.half, 2, 1, 0);
    assert_real_near(geometry.angle, PI / 2, 1e-4);
    assert_vec_near(clack_shape_bounds(world, shape).min, 10, 18, 0.001);
    assert_vec_near(clack_shape_bounds(world, shape).max, 12, 22, 0.001);
    const clack_material kept = clack_shape_material(world, shape);
    assert_vec_near(CLACK_VEC_OF(kept.friction, kept.restitution), 0.25, 0.5, 0);
    assert_real_near(kept.rolling_resistance, 0.125, 0);
    assert_vec_near(CLACK_VEC_OF(kept.surface_speed, kept.kick), -3, 7, 0.004);
    const clack_filter filter = clack_shape_filter(world, shape);
    assert_memory_equal(&filter, &def.filter, sizeof filter);
    assert_real_near(clack_shape_density(world, shape), 3, 0);
    assert_int_equal(clack_shape_flags(world, shape), def.flags);
    assert_int_equal(clack_shape_tag(world, shape), def.tag);
    assert_int_equal(clack_shape_body(world, shape).id, body.id);
    assert_ok(clack_shape_set_material(world, shape, NULL));
    assert_real_near(clack_shape_material(world, shape).friction, 0.6, 1.0 / 4096);
}

TEST(walks_visit_everything_in_order_and_allow_destroying) {
    world = new_world();
    clack_body bodies[5];
    clack_shape shapes[4];
    clack_joint joints[4];
    for (int i = 0; i < 5; i++) bodies[i] = add_body(world, CLACK_DYNAMIC, i, 0);
    for (int i = 0; i < 4; i++) {
        assert_ok(clack_add_circle(world, bodies[4], CLACK_REAL(1), NULL, &shapes[i]));
        assert_ok(clack_weld_create(
            world, &(clack_joint_def){.a = bodies[i % 2 ? i : 4], .b = bodies[i % 2 ? 4 : i]}, &joints[i]));
    }
    clack_body body = {0};
    clack_shape shape = {0};
    clack_joint joint = {0};
    for (int i = 3; i >= -1; i--) {
        shape = clack_body_next_shape(world, bodies[4], shape);
        joint = clack_body_next_joint(world, bodies[4], joint);
        assert_int_equal(shape.id, i < 0 ? 0 : shapes[i].id);
        assert_int_equal(joint.id, i < 0 ? 0 : joints[i].id);
    }
    assert_ok(clack_shape_destroy(world, shapes[1]));
    assert_ok(clack_body_destroy(world, bodies[1]));
    for (int i = 0; i < 4; i += i ? 1 : 2) {
        body = clack_body_next(world, body);
        shape = clack_shape_next(world, shape);
        joint = clack_joint_next(world, joint);
        assert_true(body.id == bodies[i].id && shape.id == shapes[i].id && joint.id == joints[i].id);
        assert_ok(clack_joint_destroy(world, joint));
        assert_ok(clack_shape_destroy(world, shape));
        assert_ok(clack_body_destroy(world, body));
    }
    assert_int_equal(clack_body_next(world, body).id, bodies[4].id);
    assert_int_equal(clack_body_next(world, bodies[4]).id + clack_shape_next(world, shape).id +
                         clack_joint_next(world, joint).id,
                     0);
}

TEST(exported_poses_keep_every_sprite_in_place) {
    world = new_world();
    add_floor(world);
    clack_body bodies[3];
    clack_moved_pose sprites[3] = {{.tag = 0}}, poses[3];
    for (uint32_t i = 0; i < 3; i++) {
        bodies[i] = add_crate(world, 3 * i, 1 + i);
        assert_ok(clack_body_set_tag(world, bodies[i], i));
        assert_ok(clack_body_set_spin(world, bodies[i], CLACK_REAL(2)));
    }
    poses[1].tag = 77;
    assert_int_equal(clack_moved_poses(world, poses, 1), 3);
    assert_int_equal(poses[1].tag, 77);
    for (int step = 0; step < 240; step++) {
        run_steps(world, 1);
        for (int32_t i = clack_moved_poses(world, poses, 3); i-- > 0;) sprites[poses[i].tag] = poses[i];
        for (int i = 0; i < 3; i++) {
            const double angle = to_double(clack_body_angle(world, bodies[i]));
            assert_int_equal(sprites[i].body.id, bodies[i].id);
            assert_vec_near(sprites[i].position, x_of(world, bodies[i]), y_of(world, bodies[i]), 0);
            assert_real_near(sprites[i].angle, angle, 0);
            assert_vec_near(CLACK_VEC_OF(sprites[i].cosine, sprites[i].sine), cos(angle), sin(angle), 1e-4);
        }
    }
    assert_int_equal(clack_moved_poses(world, NULL, 0), 0);
}

TEST(settings_start_as_documented_and_read_back) {
    world = new_world();
    clack_settings now = clack_world_settings(world);
    assert_true(now.flags == 0 && now.substeps == 0 && now.iterations == 2 && now.work_limit == 0);
    assert_real_near(now.units_per_meter, 1, 0);
    assert_vec_near(CLACK_VEC_OF(now.sleep_speed, now.sleep_delay), 0.05, 0.5, 0.001);
    assert_vec_near(CLACK_VEC_OF(now.restitution_threshold, now.hit_threshold), 1, 1, 0.001);

    assert_ok(clack_world_set_gravity(world, CLACK_VEC(1, 2)));
    assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_SLEEP | CLACK_WORLD_KEEP_FORCES, true));
    assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_SLEEP, false));
    assert_ok(clack_world_set_substeps(world, 16));
    assert_ok(clack_world_set_iterations(world, 64));
    assert_ok(clack_world_set_work_limit(world, 99));
    assert_ok(clack_world_set_sleep(world, CLACK_REAL(3), CLACK_REAL(4)));
    assert_ok(clack_world_set_restitution_threshold(world, CLACK_REAL(5)));
    assert_ok(clack_world_set_hit_threshold(world, CLACK_REAL(6)));
    now = clack_world_settings(world);
    assert_true(now.flags == CLACK_WORLD_KEEP_FORCES && now.substeps == 16 && now.iterations == 64 &&
                now.work_limit == 99);
    assert_vec_near(now.gravity, 1, 2, 0);
    assert_vec_near(CLACK_VEC_OF(now.sleep_speed, now.sleep_delay), 3, 4, 0.001);
    assert_vec_near(CLACK_VEC_OF(now.restitution_threshold, now.hit_threshold), 5, 6, 0.001);
}

TEST(the_sub_step_count_may_change_while_running) {
    world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    add_floor(world);
    const clack_body top = add_tower(0, 3), falling = add_crate(world, 80, 0);
    for (int substeps = 16; substeps >= 1; substeps--) {
        assert_ok(clack_world_set_substeps(world, substeps));
        run_steps(world, 6);
        assert_vec_near(clack_body_position(world, top), 0, 2.5, 0.01);
        assert_near(speed_of(world, falling), 17 - substeps, 0.01);
    }
}

TEST(warm_starting_saves_work) {
    uint32_t solves[2];
    for (int cold = 0; cold <= 1; cold++) {
        world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
        assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_WARM_START, cold));
        add_floor(world);
        const clack_body top = add_tower(0, 3);
        run_steps(world, 60);
        assert_near(y_of(world, top), 2.5, 0.05);
        solves[cold] = clack_world_stats(world).solves;
    }
    assert_true(solves[0] < solves[1]);
}

TEST(statistics_count_the_last_step) {
    world = new_world();
    add_floor(world);
    add_tower(0, 3);
    add_tower(5, 2);
    add_crate(world, 10, 20);
    run_steps(world, 1);
    const clack_stats stats = clack_world_stats(world);
    assert_true(stats.awake == 6 && stats.used.contacts == 5 && stats.sweeps == 0);
    assert_int_equal(stats.pairs, 5);
    assert_true(stats.solves >= 5);
    assert_int_equal(clack_world_count_islands(world), 3);
}

TEST(the_work_limit_caps_solves) {
    const int32_t limits[] = {1, 40, 60, 100, 159};
    for (int i = 0; i < COUNT(limits); i++) {
        world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
        add_floor(world);
        clack_body top = {0};
        for (int tower = 0; tower < 10; tower++) top = add_tower(2 * tower, 2);
        assert_ok(clack_world_set_substeps(world, 4));
        assert_ok(clack_world_set_work_limit(world, limits[i]));
        for (int step = 0; step < 60; step++) {
            assert_status(clack_step(world, DT), CLACK_WORK_CAPPED);
            assert_in_range(clack_world_stats(world).solves, 20, limits[i] > 40 ? limits[i] : 40);
        }
        assert_near(y_of(world, top), 1.5, 0.05);
        assert_ok(clack_world_set_work_limit(world, 0));
        run_steps(world, 1);
    }
}

static uint32_t tick(void *context) { return *(uint32_t *)context += 10; }

static uint32_t total_time(void) {
    const clack_stats stats = clack_world_stats(world);
    uint32_t total = 0;
    for (int stage = 0; stage < CLACK_STAGE_COUNT; stage++) total += stats.time[stage];
    return total;
}

TEST(a_clock_that_wraps_times_each_stage) {
    uint32_t now = UINT32_MAX - 25;
    world = new_world_with((world_options){.context = &now});
    add_floor(world);
    add_tower(0, 2);
    assert_ok(clack_world_set_clock(world, tick));
    for (int step = 0; step < 2; step++) {
        const uint32_t start = now;
        run_steps(world, 1);
        assert_in_range(total_time(), 10 * CLACK_STAGE_COUNT, now - start);
    }
    assert_ok(clack_world_set_clock(world, NULL));
    run_steps(world, 1);
    assert_int_equal(total_time(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disabled_body_is_absent_and_comes_back_as_it_was),
        cmocka_unit_test(a_room_is_built_out_of_sight_and_appears_at_once),
        cmocka_unit_test(a_batch_is_all_or_nothing),
        cmocka_unit_test(a_body_can_take_a_handle_from_another_world),
        cmocka_unit_test(shifting_the_origin_moves_everything_and_disturbs_nothing),
        cmocka_unit_test(a_shape_changes_in_place),
        cmocka_unit_test(a_shape_reads_back_as_given),
        cmocka_unit_test(walks_visit_everything_in_order_and_allow_destroying),
        cmocka_unit_test(exported_poses_keep_every_sprite_in_place),
        cmocka_unit_test(settings_start_as_documented_and_read_back),
        cmocka_unit_test(the_sub_step_count_may_change_while_running),
        cmocka_unit_test(warm_starting_saves_work),
        cmocka_unit_test(statistics_count_the_last_step),
        cmocka_unit_test(the_work_limit_caps_solves),
        cmocka_unit_test(a_clock_that_wraps_times_each_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
