/* Neither travel nor rotation carries a body through static geometry, nor a bullet through anything. */
#include "support/support.h"

static clack_body launch(clack_world *world, const clack_geometry *geometry, clack_body_def def) {
    clack_body body = {0};
    def.type = CLACK_DYNAMIC;
    assert_ok(clack_body_create(world, &def, &body));
    assert_ok(clack_add_shape(world, body, geometry, NULL, NULL));
    return body;
}
#define LAUNCH(world, geometry, ...) launch(world, geometry, (clack_body_def){__VA_ARGS__})

static const clack_polygon triangle = {
    3, {CLACK_VEC_INIT(-0.1, -0.1), CLACK_VEC_INIT(0.2, 0), CLACK_VEC_INIT(-0.1, 0.1)}, {{0, 0}}};
static const clack_geometry pellet = {.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.1)};
static const clack_geometry plank = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(1, 0.05)};
static const clack_geometry pill = {.type = CLACK_CAPSULE,
                                    .a = CLACK_VEC_INIT(-0.3, 0),
                                    .b = CLACK_VEC_INIT(0.3, 0),
                                    .radius = CLACK_REAL(0.05)};
static const clack_geometry dart = {.type = CLACK_POLYGON, .polygon = &triangle};
static const clack_geometry *const missiles[] = {&pellet, &plank, &pill, &dart};

/* Its face is at x = 0. */
static clack_body add_wall(clack_world *world, uint8_t type) {
    return add_box(world, type, 0.02, 0, 0.02, 20);
}

static void add_room(clack_world *world, double half) {
    const clack_body room = add_body(world, CLACK_STATIC, 0, 0);
    const clack_vec2 corners[] = {vec(-half, -half), vec(half, -half), vec(half, half), vec(-half, half)};
    const clack_material bouncy = {.friction = CLACK_REAL(0.2), .restitution = CLACK_REAL(0.9)};
    for (int i = 0; i < 4; i++)
        assert_ok(clack_add_segment(world, room, corners[i], corners[(i + 1) % 4],
                                    &(clack_shape_def){.material = &bouncy}, NULL));
}

TEST(no_shape_leaves_a_room_of_segments) {
    for (int round = 0; round < ROUNDS(200, 8); round++) {
        random_seed((uint32_t)round);
        clack_world *world = new_world();
        add_room(world, 3);
        const double speed = random_between(5, 200);
        const double bearing = round % 5 ? random_between(-PI, PI) : PI / 4; /* or into a corner */
        const double spin = random_between(-60, 60);
        const clack_body body = LAUNCH(world, missiles[round % COUNT(missiles)], .spin = to_real(spin),
                                       .velocity = vec(speed * cos(bearing), speed * sin(bearing)));
        for (int step = 0; step < 40; step++) {
            run_steps(world, 1);
            assert_vec_near(clack_body_position(world, body), 0, 0, 3);
        }
    }
}

TEST(body_struck_hard_is_not_driven_through_a_wall) {
    for (int round = 0; round < ROUNDS(20, 4); round++) {
        clack_world *world = new_weightless_world();
        add_wall(world, CLACK_STATIC);
        const clack_body struck = add_ball(world, -0.1 - 0.05 * round, 0, 0.1);
        const clack_body hammer = LAUNCH(world, &pellet, .position = vec(-4, 0), .velocity = vec(90, 0),
                                         .mass = to_real(3), .flags = CLACK_BODY_BULLET);
        run_steps(world, 20);
        assert_true(x_of(world, struck) < 0 && x_of(world, hammer) < 0);
    }
}

TEST(ball_passes_through_once_continuous_collision_is_off) {
    for (int off = 0; off <= 1; off++) {
        clack_world *world = new_weightless_world();
        assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_CONTINUOUS, off));
        add_wall(world, CLACK_STATIC);
        const clack_body ball = LAUNCH(world, &pellet, .position = vec(-4, 0), .velocity = vec(100, 0));
        run_steps(world, 6);
        assert_near(x_of(world, ball), off ? 6 : -0.1, 0.02);
    }
}

TEST(fast_ball_loses_no_time_at_the_wall_that_it_bounces_off) {
    for (int round = 0; round < ROUNDS(60, 6); round++) {
        clack_world *world = new_weightless_world();
        add_wall(world, CLACK_STATIC);
        const double speed = 10 + 45 * (round % 3), from = -2 - 0.029 * round;
        const clack_body ball = LAUNCH(world, &pellet, .position = vec(from, 0), .velocity = vec(speed, 5));
        set_material(world, ball, 0, 0.5);
        for (int step = 1; step <= 30; step++) {
            run_steps(world, 1);
            const double beyond = from + speed * step * to_double(DT) + 0.1;
            assert_near(x_of(world, ball), (beyond < 0 ? beyond : -beyond / 2) - 0.1, 0.02);
        }
        assert_vec_near(clack_body_velocity(world, ball), -speed / 2, 5, 0.01 * speed);
    }
}

TEST(near_miss_changes_nothing) {
    for (int round = 0; round < ROUNDS(20, 4); round++) {
        clack_world *world = new_weightless_world();
        add_box(world, CLACK_STATIC, 0, -0.63, 0.5, 0.5);
        const clack_body ball =
            LAUNCH(world, &pellet, .position = vec(-3 - 0.05 * round, 0), .velocity = vec(60, 0));
        run_steps(world, 6);
        assert_vec_near(clack_body_velocity(world, ball), 60, 0, 0.01);
        assert_near(x_of(world, ball), 3 - 0.05 * round, 0.01);
    }
}

TEST(fast_slider_is_not_held_back_by_its_floor) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body crate = add_crate(world, -40, 0.5);
    set_material(world, crate, 0, 0);
    run_steps(world, 10);
    assert_ok(clack_body_set_velocity(world, crate, vec(80, 0)));
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, crate), 40, 0.5, 0.05);
}

TEST(spinning_plank_hits_a_peg_at_every_bearing) {
    for (int degrees = 10; degrees <= 170; degrees += ROUNDS(1, 16)) {
        for (int way = -1; way <= 1; way += 2) {
            clack_world *world = new_weightless_world();
            const double bearing = way * degrees * PI / 180;
            const clack_body peg = add_body(world, CLACK_STATIC, 0.9 * cos(bearing), 0.9 * sin(bearing));
            assert_ok(clack_add_circle(world, peg, to_real(0.05), NULL, NULL));
            const clack_body body = LAUNCH(world, &plank, .spin = to_real(40 * way));
            set_material(world, body, 0, 0);
            int steps = 0;
            while (fabs(to_double(clack_body_spin(world, body))) > 39 && steps++ < 10) run_steps(world, 1);
            /* It is struck within a step of reaching the peg, which keeps I / (I + m r^2) of its spin. */
            assert_true(steps <= degrees * PI / 180 / (40.0 / 60) + 2);
            run_steps(world, 1); /* the first step may only have closed the gap */
            assert_real_near(clack_body_spin(world, body), way * 40 * 0.334 / (0.334 + 0.81), 2);
        }
    }
}

TEST(bullet_shares_its_momentum_with_a_thin_moving_plate) {
    for (int round = 0; round < ROUNDS(30, 6); round++) {
        clack_world *world = new_weightless_world();
        const clack_body plate = add_wall(world, CLACK_DYNAMIC); /* 1.6 kg */
        const double approach = round % 3 == 2 ? 30 : 0;
        assert_ok(clack_body_set_velocity(world, plate, vec(-approach, 0)));
        if (round % 3 == 1) assert_ok(clack_body_set_awake(world, plate, false));
        const clack_body bullet =
            LAUNCH(world, &pellet, .position = vec(-3 - 0.07 * round, 0), .velocity = vec(150, 0),
                   .mass = to_real(0.4), .flags = CLACK_BODY_BULLET);
        run_steps(world, 10);
        assert_true(x_of(world, bullet) < x_of(world, plate));
        assert_vec_near(clack_body_velocity(world, plate), (0.4 * 150 - 1.6 * approach) / 2, 0, 0.3);
    }
}

TEST(bullets_meet_head_on) {
    for (int round = 0; round < ROUNDS(20, 4); round++) {
        clack_world *world = new_weightless_world();
        const clack_body left = LAUNCH(world, &pellet, .position = vec(-3 - 0.15 * round, 0),
                                       .velocity = vec(100, 0), .flags = CLACK_BODY_BULLET);
        const clack_body right = LAUNCH(world, &pellet, .position = vec(3, 0), .velocity = vec(-60, 0),
                                        .flags = CLACK_BODY_BULLET);
        set_material(world, left, 0, 1);
        run_steps(world, 8);
        assert_vec_near(clack_body_velocity(world, left), -60, 0, 1);
        assert_vec_near(clack_body_velocity(world, right), 100, 0, 1);
    }
}

/* The speed at which a 2 m bat at 30 rad/s throws a ball that lies 1.5 m out. */
static double flipped_speed(int round) {
    const clack_geometry bat = {.type = CLACK_BOX, .center = vec(1, 0), .half = vec(1, 0.05)};
    clack_world *world = new_weightless_world();
    const clack_body pivot = add_body(world, CLACK_STATIC, 0, 0);
    const clack_body flipper = LAUNCH(world, &bat, .mass = to_real(5));
    if (round % 2) {
        const clack_joint_def hinge = {.a = pivot,
                                       .b = flipper,
                                       .flags = CLACK_JOINT_MOTOR,
                                       .speed = to_real(30),
                                       .max_torque = CLACK_REAL_MAX};
        assert_ok(clack_revolute_create(world, &hinge, NULL));
    } else {
        assert_ok(clack_body_set_type(world, flipper, CLACK_KINEMATIC));
        assert_ok(clack_body_set_spin(world, flipper, to_real(30)));
    }
    const double bearing = 0.3 + 0.011 * round;
    const clack_body ball = LAUNCH(world, &pellet, .position = vec(1.5 * cos(bearing), 1.5 * sin(bearing)),
                                   .flags = CLACK_BODY_BULLET | (round % 3 ? 0 : CLACK_BODY_ASLEEP));
    set_material(world, ball, 0, 0);
    run_steps(world, 6);
    return speed_of(world, ball);
}

TEST(flipper_hits_every_bullet_in_its_sweep) {
    for (int round = 0; round < 120; round += ROUNDS(1, 11))
        assert_true(flipped_speed(round) > 0.9 * 30 * 1.5);
}

/* A bead that slides out along a turning rod from r0 to r leaves at w sqrt(2 r^2 - r0^2): here 72 m/s, and
 * up to 80 if the tip's corner pushes it clear. */
TEST(flipper_throws_no_faster_than_mechanics_allows) {
    for (int round = 0; round < 120; round += ROUNDS(1, 11))
        assert_in_range((unsigned)flipped_speed(round), 0, 85);
}

TEST(fast_body_ignores_what_its_filter_does) {
    clack_world *world = new_weightless_world();
    const clack_body wall = add_wall(world, CLACK_STATIC);
    assert_ok(
        clack_shape_set_filter(world, shape_of(world, wall), (clack_filter){.category = 2, .ignores = 1}));
    const clack_body ball = LAUNCH(world, &pellet, .position = vec(-4, 0), .velocity = vec(100, 0));
    run_steps(world, 6);
    assert_near(x_of(world, ball), 6, 0.02);
}

TEST(resting_and_rolling_bodies_cost_no_sweeps) {
    clack_world *world = new_world();
    add_floor(world);
    for (int i = 0; i < 6; i++) add_crate(world, 0.05 * i, 0.5 + i);
    assert_ok(clack_body_set_velocity(world, add_ball(world, 3, 0.5, 0.5), vec(3, 0)));
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        assert_int_equal(clack_world_stats(world).sweeps, 0);
    }
    LAUNCH(world, &pellet, .position = vec(-10, 4), .velocity = vec(0, -100));
    uint32_t sweeps = 0;
    for (int step = 0; step < 4; step++) {
        run_steps(world, 1);
        sweeps += clack_world_stats(world).sweeps;
    }
    assert_true(sweeps > 0);
}

/* At 300 m/s it would cross this slot 50 times a step. */
TEST(ball_rattling_in_a_slot_costs_a_sweep_a_bounce) {
    clack_world *world = new_weightless_world();
    add_wall(world, CLACK_STATIC);
    add_box(world, CLACK_STATIC, -0.32, 0, 0.02, 20);
    const clack_body ball = LAUNCH(world, &pellet, .position = vec(-0.15, 0), .velocity = vec(300, 0));
    set_material(world, ball, 0, 1);
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        assert_near(x_of(world, ball), -0.15, 0.07);
        assert_in_range(clack_world_stats(world).sweeps, 0, 52);
    }
}

TEST(nothing_tunnels_in_pixels_or_in_the_longest_step) {
    clack_world *world = new_world_with((world_options){.gravity = &no_gravity, .units_per_meter = 16});
    add_box(world, CLACK_STATIC, 0.5, 0, 0.5, 100);
    const clack_body ball = add_ball(world, -1000, 0, 2);
    assert_ok(clack_body_set_velocity(world, ball, vec(390 * 16, 0)));
    for (int step = 0; step < 4; step++) assert_ok(clack_step(world, CLACK_MAX_STEP));
    assert_near(x_of(world, ball), -2, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shape_leaves_a_room_of_segments),
        cmocka_unit_test(body_struck_hard_is_not_driven_through_a_wall),
        cmocka_unit_test(ball_passes_through_once_continuous_collision_is_off),
        cmocka_unit_test(fast_ball_loses_no_time_at_the_wall_that_it_bounces_off),
        cmocka_unit_test(near_miss_changes_nothing),
        cmocka_unit_test(fast_slider_is_not_held_back_by_its_floor),
        cmocka_unit_test(spinning_plank_hits_a_peg_at_every_bearing),
        cmocka_unit_test(bullet_shares_its_momentum_with_a_thin_moving_plate),
        cmocka_unit_test(bullets_meet_head_on),
        cmocka_unit_test(flipper_hits_every_bullet_in_its_sweep),
        cmocka_unit_test(flipper_throws_no_faster_than_mechanics_allows),
        cmocka_unit_test(fast_body_ignores_what_its_filter_does),
        cmocka_unit_test(resting_and_rolling_bodies_cost_no_sweeps),
        cmocka_unit_test(ball_rattling_in_a_slot_costs_a_sweep_a_bounce),
        cmocka_unit_test(nothing_tunnels_in_pixels_or_in_the_longest_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
