/* Rigid is rigid: no joint, limit or contact gives way for the sizes, masses or speeds that meet in it. */
#include "support/rig.h"

static double travel(clack_joint joint) { return to_double(clack_joint_translation(world, joint)); }

static double widest_gap(void) {
    double widest = 0;
    for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;)
        if (clack_joint_type(world, joint) == CLACK_REVOLUTE) widest = fmax(widest, travel(joint));
    return widest;
}

static double top_speed(void) {
    double top = 0;
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        top = fmax(top, speed_of(world, body));
    return top;
}

/* Four walls, 1 m thick, round a square about the origin. */
static void add_room(double half, double restitution) {
    for (int side = -1; side <= 1; side += 2) {
        set_material(world, add_box(world, CLACK_STATIC, side * (half + 0.5), 0, 0.5, half + 1), 0.6,
                     restitution);
        set_material(world, add_box(world, CLACK_STATIC, 0, side * (half + 0.5), half + 1, 0.5), 0.6,
                     restitution);
    }
}

static void check_flipper(bool by_motor) {
    start(10, CLACK_WORLD_NO_SLEEP);
    const clack_body flipper = weighing(0.02, add_box(world, CLACK_DYNAMIC, 0.035, 0, 0.035, 0.006));
    const clack_joint pin = JOIN(revolute, .b = flipper, .flags = CLACK_JOINT_LIMIT, .lower = to_real(-0.5),
                                 .upper = to_real(0.5));
    for (int way = 1; way >= -1; way -= 2) {
        if (by_motor) assert_ok(clack_joint_set_motor(world, pin, to_real(40 * way), to_real(1)));
        for (int step = 0; step < 30; step++) {
            if (!by_motor) assert_ok(clack_body_apply_torque(world, flipper, to_real(way)));
            run_steps(world, 1);
            assert_real_near(clack_joint_angle(world, pin), 0, 0.535);
            assert_near(travel(pin), 0, 0.005);
        }
        assert_real_near(clack_joint_angle(world, pin), 0.5 * way, 0.035);
        assert_near(spin_of(flipper), 0, 0.1);
    }
}

TEST(limit_holds_a_tiny_flipper_against_its_motor) { check_flipper(true); }
TEST(limit_holds_a_tiny_flipper_against_a_torque) { check_flipper(false); }

TEST(heavy_door_struck_at_its_tip_stays_on_its_hinge) {
    for (int blow = 300; blow <= 9600; blow *= 2) {
        start(0, 0);
        const clack_body door = weighing(600, add_box(world, CLACK_DYNAMIC, 1, 0, 1, 0.05));
        JOIN(revolute, .b = door);
        assert_ok(clack_body_apply_impulse_at(world, door, vec(0, blow), vec(2, 0)));
        const double due = blow * 2 / (600 * (1 + (4 + 0.01) / 12));
        run_steps(world, 1);
        assert_near(spin_of(door), due, 0.03 * due);
        for (int step = 0; step < 60; step++) {
            assert_near(widest_gap(), 0, 0.01);
            run_steps(world, 1);
        }
    }
}

TEST(rigid_mouse_pulls_with_all_its_force) {
    start(0, 0);
    const clack_body crate = weighing(10, add_crate(world, 0, 0));
    assert_ok(clack_mouse_set_target(world, JOIN(mouse, .b = crate, .max_force = to_real(200)), vec(3.9, 0)));
    int steps = 0;
    for (; steps < 300 && x_of(world, crate) < 3.85; steps++) run_steps(world, 1);
    /* At 20 m/s^2 it cannot take less than 0.62 s. */
    assert_in_range(steps, 36, 59);
    run_steps(world, 300);
    assert_near(x_of(world, crate), 3.9, 0.01);
}

TEST(heavy_load_does_not_leap_off_a_light_sprung_cart) {
    start(10, 0);
    add_floor(world);
    const clack_body cart = weighing(5, add_box(world, CLACK_DYNAMIC, 0, 0.8, 1.2, 0.1));
    for (int side = -1; side <= 1; side += 2)
        JOIN(wheel, .a = cart, .b = weighing(1, add_ball(world, side, 0.3, 0.3)), .anchor = vec(side, 0.3),
             .axis = vec(0, 1), .flags = CLACK_JOINT_LIMIT, .lower = to_real(-0.2), .upper = to_real(0.2),
             .hertz = to_real(4), .damping_ratio = to_real(0.7));
    const clack_body load = weighing(150, add_crate(world, 0, 4.4));
    run_steps(world, 50);
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        assert_near(y_of(world, load) - y_of(world, cart), 0.6, 0.03);
        assert_near(y_of(world, cart), 0.7, 0.13);
    }
    assert_near(top_speed(), 0, 0.05);
}

TEST(stretched_chain_comes_together_and_to_rest) {
    start(10, CLACK_WORLD_NO_SLEEP);
    clack_body last = ground;
    for (int i = 0; i < 40; i++) {
        const clack_body link = add_box(world, CLACK_DYNAMIC, 0, -0.5 - i, 0.05, 0.25);
        JOIN(revolute, .a = last, .b = link, .flags = CLACK_JOINT_LOCAL, .anchor = vec(0, i ? -0.25 : 0),
             .anchor_b = vec(0, 0.25));
        last = link;
    }
    run_steps(world, 300);
    assert_near(widest_gap(), 0, 0.005);
    assert_near(y_of(world, last), -19.75, 0.05);
    assert_near(top_speed(), 0, 0.05);
}

static clack_body add_limb(clack_body parent, double x, double y, double to_x, double to_y) {
    const clack_body limb = add_body(world, CLACK_DYNAMIC, x, y);
    assert_ok(clack_add_capsule(world, limb, vec(0, 0), vec(to_x, to_y), to_real(0.07), NULL, NULL));
    JOIN(revolute, .a = parent, .b = limb, .anchor = vec(x, y), .flags = CLACK_JOINT_LIMIT,
         .lower = to_real(-1), .upper = to_real(1));
    return limb;
}

TEST(ragdolls_keep_their_joints_between_walls_that_add_energy) {
    for (int round = 0; round < ROUNDS(3, 1); round++) {
        random_seed((uint32_t)round);
        start(10, 0);
        add_room(4, 1.3);
        for (int x = -2; x <= 2; x += 2) {
            const clack_body trunk = add_box(world, CLACK_DYNAMIC, x, 0, 0.18, 0.3);
            add_limb(trunk, x, 0.35, 0, 0.15);
            for (int side = -1; side <= 1; side += 2) {
                add_limb(add_limb(trunk, x + side * 0.2, 0.25, side * 0.3, 0), x + side * 0.5, 0.25,
                         side * 0.3, 0);
                add_limb(add_limb(trunk, x + side * 0.1, -0.3, 0, -0.4), x + side * 0.1, -0.7, 0, -0.4);
            }
            assert_ok(clack_body_set_velocity(world, trunk, vec(random_between(-40, 40), 30)));
        }
        double widest = 0;
        for (int step = 0; step < ROUNDS(400, 100); step++) {
            assert_true(clack_step(world, DT) >= CLACK_OK);
            widest = fmax(widest, widest_gap());
        }
        assert_near(widest, 0, 0.3);
        for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
            if (clack_body_type(world, body) == CLACK_DYNAMIC)
                assert_vec_near(clack_body_position(world, body), 0, 0, 4.1);
    }
}

TEST(crank_drives_a_piston_in_a_bore_with_no_clearance) {
    start(10, 0);
    add_box(world, CLACK_STATIC, 2.5, 0.5, 1.2, 0.25);
    add_box(world, CLACK_STATIC, 2.5, -0.5, 1.2, 0.25);
    const clack_body crank = add_box(world, CLACK_DYNAMIC, 0.25, 0, 0.25, 0.05),
                     rod = add_box(world, CLACK_DYNAMIC, 1.5, 0, 1, 0.03),
                     piston = add_box(world, CLACK_DYNAMIC, 2.5, 0, 0.3, 0.25);
    /* Some ten times what the weights and the friction ask for. */
    const clack_joint axle = JOIN(revolute, .b = crank, .flags = CLACK_JOINT_MOTOR, .speed = to_real(6),
                                  .max_torque = to_real(40));
    JOIN(revolute, .a = crank, .b = rod, .anchor = vec(0.5, 0));
    JOIN(revolute, .a = rod, .b = piston, .anchor = vec(2.5, 0));
    for (int step = 1; step <= 240; step++) {
        run_steps(world, 1);
        const double angle = to_double(clack_joint_angle(world, axle)), rise = 0.5 * sin(angle);
        assert_near(angle, 0.1 * step, 0.1);
        assert_vec_near(clack_body_position(world, piston), 0.5 * cos(angle) + sqrt(4 - rise * rise), 0,
                        0.01);
    }
}

TEST(overfilled_box_stays_calm_and_keeps_its_balls) {
    /* Only nine fit, and even the area has room for no more than eleven. */
    for (int count = 12; count <= ROUNDS(24, 12); count += 4) {
        random_seed((uint32_t)count);
        start(10, 0);
        add_room(0.75, 0);
        clack_body balls[24];
        for (int i = 0; i < count; i++) {
            const double x = random_between(-0.5, 0.5);
            balls[i] = add_ball(world, x, random_between(-0.5, 0.5), 0.25);
        }
        run_steps(world, 240);
        /* The overlap can never be undone, so a ball slips now and then: as fast as in a fall of 5 cm. */
        for (int step = 0; step < 240; step++) {
            run_steps(world, 1);
            assert_near(top_speed(), 0, 1);
        }
        for (int i = 0; i < count; i++) assert_vec_near(clack_body_position(world, balls[i]), 0, 0, 0.75);
    }
}

TEST(bodies_flung_round_a_ring_stay_in_it) {
    enum { SIDES = 32, FLUNG = 6 };
    static clack_vec2 points[SIDES];
    for (int i = 0; i < SIDES; i++) points[i] = vec(5 * cos(2 * PI * i / SIDES), 5 * sin(2 * PI * i / SIDES));
    static const clack_chain ring = {.points = points, .count = SIDES, .flags = CLACK_CHAIN_LOOP};
    start(10, 0);
    assert_ok(clack_add_chain(world, ground, &ring, NULL, NULL));
    clack_body flung[FLUNG];
    for (int i = 0; i < FLUNG; i++) {
        const double c = cos(i), s = sin(i);
        flung[i] = i % 2 ? add_ball(world, 4.5 * c, 4.5 * s, 0.05 * i)
                         : add_box(world, CLACK_DYNAMIC, 4.5 * c, 4.5 * s, 0.2, 0.1);
        set_material(world, flung[i], 0, 0);
        assert_ok(clack_body_set_velocity(world, flung[i], vec(-90 * s, 90 * c)));
    }
    for (int step = 0; step < ROUNDS(300, 60); step++) {
        run_steps(world, 1);
        for (int i = 0; i < FLUNG; i++) assert_near(length_of(clack_body_position(world, flung[i])), 0, 5);
    }
}

TEST(twenty_capsules_stand_at_their_full_height_however_nudged) {
    for (int round = 0; round < ROUNDS(8, 1); round++) {
        random_seed((uint32_t)round);
        start(10, 0);
        add_floor(world);
        clack_body stack[20];
        for (int i = 0; i < 20; i++) {
            stack[i] = add_body(world, CLACK_DYNAMIC, random_between(-0.01, 0.01), 0.25 + 0.5 * i);
            assert_ok(clack_add_capsule(world, stack[i], vec(-1, 0), vec(1, 0), to_real(0.25), NULL, NULL));
        }
        run_steps(world, 30);
        const clack_body nudged = stack[random_below(20)];
        assert_ok(clack_body_set_velocity(world, nudged, vec(random_between(-0.3, 0.3), 0)));
        run_steps(world, 300);
        assert_near(y_of(world, stack[19]), 9.75, 0.1);
        assert_near(top_speed(), 0, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limit_holds_a_tiny_flipper_against_its_motor),
        cmocka_unit_test(limit_holds_a_tiny_flipper_against_a_torque),
        cmocka_unit_test(heavy_door_struck_at_its_tip_stays_on_its_hinge),
        cmocka_unit_test(rigid_mouse_pulls_with_all_its_force),
        cmocka_unit_test(heavy_load_does_not_leap_off_a_light_sprung_cart),
        cmocka_unit_test(stretched_chain_comes_together_and_to_rest),
        cmocka_unit_test(ragdolls_keep_their_joints_between_walls_that_add_energy),
        cmocka_unit_test(crank_drives_a_piston_in_a_bore_with_no_clearance),
        cmocka_unit_test(overfilled_box_stays_calm_and_keeps_its_balls),
        cmocka_unit_test(bodies_flung_round_a_ring_stay_in_it),
        cmocka_unit_test(twenty_capsules_stand_at_their_full_height_however_nudged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
