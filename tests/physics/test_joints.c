/* Every kind of joint against mechanics. The tests speak in metres, and run once so and once in pixels. */
#include "support/support.h"

#define G 10.0
#define OMEGA(hertz) (2 * PI * (hertz))
#define UNLIMITED CLACK_REAL_MAX

typedef clack_status create_fn(clack_world *, const clack_joint_def *, clack_joint *);

static create_fn *const create[] = {
    [CLACK_REVOLUTE] = clack_revolute_create, [CLACK_PRISMATIC] = clack_prismatic_create,
    [CLACK_WHEEL] = clack_wheel_create,       [CLACK_DISTANCE] = clack_distance_create,
    [CLACK_ROPE] = clack_rope_create,         [CLACK_WELD] = clack_weld_create,
    [CLACK_MOUSE] = clack_mouse_create,       [CLACK_MOTOR] = clack_motor_create,
    [CLACK_PULLEY] = clack_pulley_create,     [CLACK_GEAR] = clack_gear_create,
    [CLACK_RATCHET] = clack_ratchet_create};

static double scale; /* units in a metre */
static clack_world *world;
static clack_body ground;

static clack_real units(double metres) { return to_real(metres * scale); }
static clack_vec2 at(double x, double y) { return vec(x * scale, y * scale); }
static clack_vec2 in_metres(clack_vec2 v) { return vec(to_double(v.x) / scale, to_double(v.y) / scale); }
static clack_vec2 place(clack_body body) { return in_metres(clack_body_position(world, body)); }
static clack_vec2 velocity(clack_body body) { return in_metres(clack_body_velocity(world, body)); }
static double spin(clack_body body) { return to_double(clack_body_spin(world, body)); }
static double angle(clack_joint joint) { return to_double(clack_joint_angle(world, joint)); }
static double travel(clack_joint joint) { return to_double(clack_joint_translation(world, joint)) / scale; }
static void run(double seconds) { run_steps(world, (int)lround(60 * seconds)); }

static void start(double gravity) {
    const clack_vec2 down = at(0, -gravity);
    world = new_world_with(
        (world_options){.gravity = &down, .units_per_meter = scale, .flags = CLACK_WORLD_NO_SLEEP});
    ground = add_body(world, CLACK_STATIC, 0, 0);
}

/* A 1 m box, so its inertia is a sixth of its mass. */
static clack_body block(double x, double y, double mass) {
    const clack_body body = add_box(world, CLACK_DYNAMIC, x * scale, y * scale, scale / 2, scale / 2);
    assert_ok(clack_shape_set_density(world, shape_of(world, body), to_real(mass)));
    return body;
}

static clack_body ball(double x, double y, double radius) {
    return add_ball(world, x * scale, y * scale, radius * scale);
}

/* The definition's `a` is the ground unless it is given. */
static clack_joint join(int kind, clack_joint_def def) {
    clack_joint joint = {0};
    if (!def.a.id) def.a = ground;
    assert_ok(create[kind](world, &def, &joint));
    return joint;
}
#define JOIN(kind, ...) join(kind, (clack_joint_def){__VA_ARGS__})

/* A block of inertia 1 on an axle. */
static clack_body flywheel(double x) {
    const clack_body body = block(x, 0, 6);
    JOIN(CLACK_REVOLUTE, .b = body, .anchor = at(x, 0));
    return body;
}

static void keep_twisting(clack_body body, double torque) {
    assert_ok(clack_world_set_flags(world, CLACK_WORLD_KEEP_FORCES, true));
    assert_ok(clack_body_apply_torque(world, body, to_real(torque)));
}

/* The time from one rise of a coordinate through `middle` to the next. */
static double period(double (*coordinate)(clack_joint), clack_joint joint, double middle) {
    double first = -1;
    run_steps(world, 1);
    for (int step = 0; step < 900; step++) {
        const double before = coordinate(joint) - middle;
        run_steps(world, 1);
        const double after = coordinate(joint) - middle;
        if (before >= 0 || after < 0) continue;
        const double time = (step + before / (before - after)) / 60;
        if (first >= 0) return time - first;
        first = time;
    }
    return NAN;
}

#define assert_reaction(joint, x, y, torque, tolerance)                                                      \
    do {                                                                                                     \
        assert_vec_near(clack_joint_force(world, joint), x, y, tolerance);                                   \
        assert_real_near(clack_joint_torque(world, joint), torque, tolerance);                               \
    } while (0)

/* Runs on, and checks the mean reaction. In fixed point, one step's has the noise of rounded positions. */
static void run_expecting(double seconds, clack_joint joint, double x, double y, double torque,
                          double tolerance) {
    const int steps = (int)lround(60 * seconds);
    double mean_x = 0, mean_y = 0, mean_torque = 0;
    for (int step = 0; step < steps; step++) {
        run_steps(world, 1);
        mean_x += to_double(clack_joint_force(world, joint).x) / steps;
        mean_y += to_double(clack_joint_force(world, joint).y) / steps;
        mean_torque += to_double(clack_joint_torque(world, joint)) / steps;
    }
    assert_vec_near(vec(mean_x, mean_y), x, y, tolerance);
    assert_near(mean_torque, torque, tolerance);
}

TEST(pendulum_has_its_period_however_small_the_bob) {
    static const double radii[] = {0.5, 0.1, 0.02, 0.01};
    for (int i = 0; i < COUNT(radii); i++) {
        const double length = 2, swing = 0.2, radius = radii[i];
        start(G);
        const clack_body bob = ball(length * sin(swing), -length * cos(swing), radius);
        const clack_joint pin = JOIN(CLACK_REVOLUTE, .b = bob);
        const double small_swing = 2 * PI * sqrt((length * length + radius * radius / 2) / (G * length));
        assert_near(period(angle, pin, -swing), small_swing * (1 + swing * swing / 16), 0.02);
        assert_near(travel(pin), 0, 0.005);
    }
}

TEST(small_bob_let_go_from_level_keeps_its_energy) {
    static const int kinds[] = {CLACK_REVOLUTE, CLACK_DISTANCE, CLACK_ROPE};
    for (int i = 0; i < COUNT(kinds); i++) {
        start(G);
        const clack_body bob = ball(2, 0, 0.02);
        JOIN(kinds[i], .b = bob, .anchor_b = at(2, 0));
        double fastest = 0;
        for (int step = 0; step < 120; step++) {
            run_steps(world, 1);
            assert_near(length_of(place(bob)), 2, 0.02);
            fastest = fmax(fastest, length_of(velocity(bob)));
        }
        assert_near(fastest, sqrt(2 * G * 2), 0.13);
    }
}

TEST(revolute_limit_holds_an_arm_level) {
    for (int side = -1; side <= 1; side += 2) {
        start(G);
        const clack_body arm = block(2 * side * cos(0.5), 2 * sin(0.5), 3);
        const clack_joint pin = JOIN(CLACK_REVOLUTE, .b = arm, .flags = CLACK_JOINT_LIMIT,
                                     .lower = to_real(-0.5), .upper = to_real(0.5));
        run(2);
        assert_near(angle(pin), -0.5 * side, 0.01);
        run_expecting(0.5, pin, 0, 3 * G, 3 * G * 2 * side, 0.6);
        assert_ok(clack_joint_set_flags(world, pin, CLACK_JOINT_LIMIT, false));
        run(0.5);
        assert_true(-side * angle(pin) > 1);
    }
}

TEST(revolute_motor_gives_its_torque_then_its_speed_and_counts_turns) {
    start(0);
    const clack_body rotor = block(0, 0, 6);
    const clack_joint pin = JOIN(CLACK_REVOLUTE, .b = rotor, .flags = CLACK_JOINT_MOTOR, .speed = to_real(8),
                                 .max_torque = to_real(4));
    run(1);
    assert_near(spin(rotor), 4, 0.02);
    assert_reaction(pin, 0, 0, 4, 0.05);
    run(3);
    assert_near(spin(rotor), 8, 0.01);
    assert_near(angle(pin), 8 + 16, 0.1);
    assert_ok(clack_joint_set_motor(world, pin, to_real(-30), UNLIMITED));
    assert_ok(clack_joint_set_limit(world, pin, to_real(-10), to_real(30)));
    run(2);
    assert_near(angle(pin), -10, 0.05);
}

TEST(motor_between_free_bodies_keeps_angular_momentum) {
    start(0);
    const clack_body heavy = block(0, 0, 3), light = block(0, 0, 1);
    JOIN(CLACK_REVOLUTE, .a = heavy, .b = light, .flags = CLACK_JOINT_MOTOR, .speed = to_real(4),
         .max_torque = UNLIMITED);
    run(0.5);
    assert_near(spin(heavy), -1, 0.01);
    assert_near(spin(light), 3, 0.01);
}

TEST(torsion_springs_have_their_frequency_and_rest) {
    static const int kinds[] = {CLACK_REVOLUTE, CLACK_WELD};
    for (int i = 0; i < COUNT(kinds); i++) {
        start(0);
        const clack_joint joint = JOIN(kinds[i], .b = block(0, 0, 2), .hertz = to_real(1));
        assert_ok(clack_joint_set_rest(world, joint, to_real(0.5)));
        assert_near(period(angle, joint, 0.5), 1, 0.02);
        assert_ok(clack_joint_set_spring(world, joint, to_real(2), to_real(1)));
        run(2);
        assert_near(angle(joint), 0.5, 0.005);
    }
}

TEST(straight_springs_have_their_frequency_and_sag) {
    static const int kinds[] = {CLACK_PRISMATIC, CLACK_WHEEL, CLACK_DISTANCE};
    for (int i = 0; i < COUNT(kinds); i++) {
        start(G);
        const clack_body weight = block(0, -2, 3);
        const bool distance = kinds[i] == CLACK_DISTANCE;
        const clack_joint joint = JOIN(kinds[i], .b = weight, .anchor = at(0, distance ? 0 : -2),
                                       .anchor_b = at(0, -2), .axis = vec(0, -5), .hertz = to_real(1));
        const double rest = distance ? 2 : 0;
        assert_near(period(travel, joint, rest + G / pow(OMEGA(1), 2)), 1, 0.02);
        assert_ok(clack_joint_set_spring(world, joint, to_real(2), to_real(1)));
        assert_ok(clack_joint_set_rest(world, joint, units(rest + 1)));
        run(2);
        assert_near(travel(joint), rest + 1 + G / pow(OMEGA(2), 2), 0.003);
        assert_reaction(joint, 0, 3 * G, 0, 0.3);
    }
}

TEST(damping_ratio_sets_the_overshoot) {
    start(0);
    const clack_joint slider = JOIN(CLACK_PRISMATIC, .b = block(0, 0, 1), .axis = vec(1, 0),
                                    .hertz = to_real(1), .damping_ratio = to_real(0.5));
    assert_ok(clack_joint_set_rest(world, slider, units(1)));
    double furthest = 0;
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        furthest = fmax(furthest, travel(slider));
    }
    assert_near(furthest, 1 + exp(-PI * 0.5 / sqrt(1 - 0.5 * 0.5)), 0.02);
}

TEST(sliders_run_down_a_slope_to_their_limit) {
    for (int kind = CLACK_PRISMATIC; kind <= CLACK_WHEEL; kind++) {
        start(G);
        const clack_body body = block(0, 0, 2);
        const clack_joint slider = JOIN(kind, .b = body, .axis = vec(4, 3), .flags = CLACK_JOINT_LIMIT,
                                        .lower = units(-5), .upper = units(1));
        assert_ok(clack_body_set_spin(world, body, to_real(3)));
        run(1);
        assert_vec_near(velocity(body), -4.8, -3.6, 0.02); /* g sin = 6 */
        assert_near(spin(body), kind == CLACK_WHEEL ? 3 : 0, 0.01);
        assert_reaction(slider, -16 * 0.6, 16 * 0.8, 0, 0.2); /* m g cos = 16 */
        run(1);
        assert_near(travel(slider), -5, 0.01);
        assert_vec_near(place(body), -4, -3, 0.01);
        assert_reaction(slider, 0, 2 * G, 0, 0.2);
    }
}

TEST(prismatic_motor_lifts_only_what_its_force_can) {
    start(G);
    const clack_body lift = block(1, 0, 2); /* 1 m from its rail */
    const clack_joint rail = JOIN(CLACK_PRISMATIC, .b = lift, .axis = vec(0, 1), .flags = CLACK_JOINT_MOTOR,
                                  .speed = units(2), .max_force = to_real(15));
    run(1);
    assert_vec_near(velocity(lift), 0, 15.0 / 2 - G, 0.03);
    assert_ok(clack_joint_set_motor(world, rail, units(2), to_real(40)));
    run(1);
    assert_vec_near(velocity(lift), 0, 2, 0.01);
    assert_reaction(rail, 0, 2 * G, 2 * G * 1, 0.2);
    assert_near(angle(rail), 0, 0.005);
}

TEST(bead_on_a_turning_rail_flies_outward) {
    start(0);
    const clack_body rail = add_body(world, CLACK_KINEMATIC, 0, 0), bead = block(1, 0, 1);
    assert_ok(clack_body_set_spin(world, rail, to_real(1)));
    const clack_joint slider =
        JOIN(CLACK_PRISMATIC, .a = rail, .b = bead, .anchor = at(1, 0), .axis = vec(1, 0));
    run(1.5);
    assert_vec_near(place(bead), cosh(1.5) * cos(1.5), cosh(1.5) * sin(1.5), 0.03);
    assert_near(travel(slider), cosh(1.5) - 1, 0.03);
}

TEST(car_runs_at_the_rim_speed_of_its_wheels) {
    start(G);
    add_box(world, CLACK_STATIC, 0, -scale, 50 * scale, scale);
    const clack_body chassis = block(0, 1, 2);
    for (int side = -1; side <= 1; side += 2)
        JOIN(CLACK_WHEEL, .a = chassis, .b = ball(side, 0.5, 0.5), .anchor = at(side, 0.5), .axis = vec(0, 1),
             .hertz = to_real(5), .damping_ratio = to_real(0.7), .flags = CLACK_JOINT_MOTOR,
             .speed = to_real(-6), .max_torque = to_real(3));
    run(4);
    assert_vec_near(velocity(chassis), 3, 0, 0.03);
}

TEST(rod_gives_the_centripetal_force) {
    start(0);
    const clack_body stone = block(2, 0, 3);
    assert_ok(clack_body_set_velocity(world, stone, at(0, 2)));
    const clack_joint rod = JOIN(CLACK_DISTANCE, .b = stone, .anchor_b = at(2, 0));
    run(1);
    assert_vec_near(place(stone), 2 * cos(1), 2 * sin(1), 0.02);
    assert_reaction(rod, -6 * cos(1), -6 * sin(1), 0, 0.2); /* m v^2 / r */
    assert_ok(clack_joint_set_rest(world, rod, units(3)));
    run(1);
    assert_near(travel(rod), 3, 0.01);
}

TEST(sprung_distance_joint_obeys_its_limit_and_motor) {
    start(G);
    const clack_joint winch =
        JOIN(CLACK_DISTANCE, .b = block(0, -2, 1), .anchor_b = at(0, -2), .hertz = to_real(0.1),
             .flags = CLACK_JOINT_LIMIT, .lower = units(1), .upper = units(3));
    run(1);
    assert_near(travel(winch), 3, 0.01);
    assert_ok(clack_joint_set_motor(world, winch, units(-1), to_real(100)));
    run(1);
    assert_near(travel(winch), 2, 0.03);
    run(2);
    assert_near(travel(winch), 1, 0.01);
}

TEST(rope_is_slack_within_its_range) {
    start(G);
    const clack_body weight = block(0, -1, 2);
    const clack_joint rope = JOIN(CLACK_ROPE, .b = weight, .anchor_b = at(0, -1), .upper = units(3));
    run(0.5);
    assert_vec_near(velocity(weight), 0, -5, 0.01);
    assert_reaction(rope, 0, 0, 0, 0.001);
    run(1);
    assert_near(travel(rope), 3, 0.01);
    assert_reaction(rope, 0, 2 * G, 0, 0.2);
    assert_ok(clack_rope_set_range(world, rope, units(2), units(4)));
    run(1);
    assert_near(travel(rope), 4, 0.01);
    assert_ok(clack_world_set_gravity(world, at(0, G)));
    run(1.5);
    assert_near(travel(rope), 2, 0.01);
}

TEST(welded_cantilever_carries_its_weight) {
    enum { LINKS = 4 };
    clack_joint welds[LINKS];
    start(G);
    clack_body last = ground;
    for (int i = 0; i < LINKS; i++) {
        const clack_body link = block(i + 0.5, 0, 1);
        welds[i] = JOIN(CLACK_WELD, .a = last, .b = link, .anchor = at(i, 0));
        last = link;
    }
    run(4);
    assert_vec_near(place(last), LINKS - 0.5, 0, 0.01 * LINKS);
    assert_vec_near(velocity(last), 0, 0, 0.01);
    for (int i = 0; i < LINKS; i++) {
        const double beyond = LINKS - i;
        assert_reaction(welds[i], 0, beyond * G, beyond * G * beyond / 2, 0.02 * beyond * G);
    }
}

TEST(locked_joints_hold_a_weight_on_a_long_lever) {
    static const double levers[] = {1, 2, 5, 20};
    for (int i = 0; i < 2 * COUNT(levers); i++) {
        const double lever = levers[i / 2];
        start(G);
        const clack_body weight = block(lever, 0, 1);
        const clack_joint joint = JOIN(i % 2 ? CLACK_PRISMATIC : CLACK_WELD, .b = weight, .axis = vec(1, 0));
        run(0.5);
        run_expecting(0.5, joint, 0, G, G * lever, 0.02 * G * lever);
        assert_vec_near(place(weight), lever, 0, 0.01);
    }
}

TEST(welded_pair_moves_as_one_body) {
    start(0);
    const clack_body left = block(-1, 0, 1), right = block(1, 0, 1);
    const clack_joint weld = JOIN(CLACK_WELD, .a = left, .b = right);
    assert_ok(clack_body_apply_impulse(world, right, vec(0, 2)));
    run(1);
    assert_near(spin(left), 2 / (2 + 2.0 / 6), 0.02);
    assert_near(to_double(velocity(left).y) + to_double(velocity(right).y), 2, 0.01);
    assert_near(angle(weld), 0, 0.005);
}

TEST(mouse_drags_to_its_target_with_the_force_it_has) {
    start(G);
    const clack_body body = block(0, 0, 2);
    const clack_joint mouse = JOIN(CLACK_MOUSE, .b = body);
    assert_ok(clack_mouse_set_target(world, mouse, at(2, 1)));
    run(1);
    assert_vec_near(place(body), 2, 1, 0.01);
    assert_ok(clack_joint_set_spring(world, mouse, to_real(2), to_real(1)));
    run(2);
    assert_vec_near(place(body), 2, 1 - G / pow(OMEGA(2), 2), 0.003);
    assert_reaction(mouse, 0, 2 * G, 0, 0.2);
    assert_ok(clack_joint_set_strength(world, mouse, to_real(12), 0));
    run(1);
    assert_vec_near(velocity(body), 0, 12.0 / 2 - G, 0.05);
    assert_ok(clack_joint_set_strength(world, mouse, 0, 0));
    run(0.5);
    assert_vec_near(velocity(body), 0, -4 - 5, 0.05);
}

TEST(motor_joint_without_a_spring_is_friction) {
    start(0);
    const clack_body puck = block(0, 0, 6);
    assert_ok(clack_body_set_velocity(world, puck, at(3, 4)));
    assert_ok(clack_body_set_spin(world, puck, to_real(4)));
    const clack_joint drag = JOIN(CLACK_MOTOR, .b = puck, .max_force = to_real(30), .max_torque = to_real(4));
    run(0.5);
    assert_vec_near(velocity(puck), 1.5, 2, 0.02);
    assert_reaction(drag, -18, -24, -4, 0.3);
    run(1.5);
    const double slid = 2.5 - 5.0 / 120; /* v^2 / 2a, less half a step: each moves at its final speed */
    assert_vec_near(place(puck), 0.6 * slid, 0.8 * slid, 0.005);
    assert_near(angle(drag), 2 - 4.0 / 120, 0.005);
}

TEST(motor_joint_drives_to_an_offset_in_the_space_of_a) {
    start(0);
    assert_ok(clack_body_set_pose(world, ground, at(1, 0), CLACK_PI / 2));
    const clack_body body = block(3, 3, 1);
    const clack_joint motor = JOIN(CLACK_MOTOR, .b = body, .max_force = UNLIMITED, .max_torque = UNLIMITED,
                                   .hertz = to_real(3), .damping_ratio = to_real(1));
    run(0.5);
    assert_vec_near(place(body), 3, 3, 0.002);
    assert_ok(clack_motor_set_offset(world, motor, at(2, 0), to_real(-1)));
    run(2);
    assert_vec_near(place(body), 1, 2, 0.005);
    assert_real_near(clack_body_angle(world, body), PI / 2 - 1, 0.005);
}

TEST(pulley_is_atwoods_machine) {
    for (int ratio = 1; ratio <= 2; ratio++) {
        start(G);
        const clack_body a = block(-2, 0, 3), b = block(2, 0, 1);
        const clack_joint pulley =
            JOIN(CLACK_PULLEY, .a = a, .b = b, .anchor = at(-2, 0), .anchor_b = at(2, 0),
                 .ground_a = at(-2, 8), .ground_b = at(2, 8), .ratio = to_real(ratio));
        const double rise = G * (3 * ratio - 1) / (3 * ratio * ratio + 1); /* b's acceleration */
        run_expecting(1, pulley, 0, G + rise, 0, 0.2);
        assert_vec_near(velocity(b), 0, rise, 0.03);
        assert_vec_near(velocity(a), 0, -ratio * rise, 0.03);
        assert_near(travel(pulley), 8 + 8 * ratio, 0.01);
        assert_ok(clack_body_set_velocity(world, a, at(0, 4))); /* a rope cannot push */
        run(0.25);
        assert_vec_near(velocity(b), 0, rise - G / 4, 0.03);
    }
}

TEST(gear_keeps_its_ratio_and_passes_on_inertia) {
    static const double ratios[] = {1, -2, 0.25, 8};
    for (int i = 0; i < COUNT(ratios); i++) {
        const double ratio = ratios[i], acceleration = 5 / (1 + ratio * ratio);
        start(0);
        const clack_body a = flywheel(0), b = flywheel(3);
        const clack_joint gear = JOIN(CLACK_GEAR, .a = a, .b = b, .ratio = to_real(ratio));
        keep_twisting(a, 5);
        run_expecting(3, gear, 0, 0, ratio * acceleration, 0.05);
        assert_near(spin(a), 3 * acceleration, 0.03 * acceleration);
        assert_near(spin(b), ratio * spin(a), 0.01);
        const double turned_a = angle(clack_body_next_joint(world, a, gear));
        assert_near(angle(clack_body_next_joint(world, b, gear)), ratio * turned_a, 0.02);
        assert_ok(clack_gear_set_ratio(world, gear, to_real(3)));
        run(0.25);
        assert_near(spin(b), 3 * spin(a), 0.01);
    }
}

TEST(ratchet_runs_one_way_and_falls_back_to_the_last_tooth) {
    for (int way = -1; way <= 1; way += 2) {
        start(0);
        const clack_body wheel = flywheel(0);
        const clack_joint ratchet = JOIN(CLACK_RATCHET, .b = wheel, .tooth = to_real(0.5 * way));
        assert_ok(clack_body_set_spin(world, wheel, to_real(7.3 * way)));
        run(1);
        assert_near(spin(wheel), 7.3 * way, 0.01);
        assert_ok(clack_body_set_spin(world, wheel, 0));
        keep_twisting(wheel, -4 * way);
        run(1);
        assert_near(angle(ratchet), 7 * way, 0.01);
        assert_reaction(ratchet, 0, 0, 4 * way, 0.05);
    }
}

TEST(joined_bodies_collide_only_if_asked) {
    start(G);
    const clack_body table = add_box(world, CLACK_STATIC, 0, -scale / 2, scale, scale / 2);
    const clack_body body = block(0, 0.5, 1);
    const clack_joint rail =
        JOIN(CLACK_PRISMATIC, .a = table, .b = body, .axis = vec(0, 1), .flags = CLACK_JOINT_COLLIDE);
    run(0.5);
    assert_vec_near(place(body), 0, 0.5, 0.01);
    assert_ok(clack_joint_set_flags(world, rail, CLACK_JOINT_COLLIDE, false));
    run(0.2);
    assert_vec_near(velocity(body), 0, -2, 0.02);
    assert_ok(clack_joint_destroy(world, rail));
    run(1);
    assert_vec_near(place(body), 0, 0.5, 0.01);
}

TEST(joint_breaks_past_its_force_or_torque) {
    static const struct {
        double force, torque;
        bool breaks;
    } cases[] = {{0, 0, false}, {25, 50, false}, {15, 0, true}, {0, 30, true}};
    for (int i = 0; i < COUNT(cases); i++) {
        start(G);
        const clack_body shelf = block(2, 0, 2); /* 20 N and 40 N m */
        const clack_joint weld =
            JOIN(CLACK_WELD, .b = shelf, .tag = 7, .break_force = to_real(cases[i].force),
                 .break_torque = to_real(cases[i].torque));
        run(1);
        assert_int_equal(clack_joint_is_valid(world, weld), !cases[i].breaks);
        if (!cases[i].breaks) {
            assert_ok(clack_joint_set_break(world, weld, to_real(19), 0));
            run(1);
        }
        clack_event event;
        assert_true(clack_event_pop(world, &event));
        assert_int_equal(event.type, CLACK_EVENT_JOINT_BROKE);
        assert_true(event.joint.id == weld.id && event.tag_a == 7);
        assert_true(event.body_a.id == ground.id && event.body_b.id == shelf.id);
        assert_false(clack_event_pop(world, &event));
        assert_vec_near(velocity(shelf), 0, -G, 0.4);
    }
}

TEST(local_definition_pulls_bodies_into_place) {
    start(0);
    assert_ok(clack_body_set_pose(world, ground, at(1, 1), CLACK_PI / 2));
    const clack_body body = block(1, 2.5, 1);
    JOIN(CLACK_WELD, .b = body, .flags = CLACK_JOINT_LOCAL, .anchor = at(1, 0), .anchor_b = at(-1, 0));
    run(2);
    assert_vec_near(place(body), 1, 3, 0.01);
    assert_real_near(clack_body_angle(world, body), PI / 2, 0.01);
}

TEST(settings_read_back_where_the_joint_is_now) {
    start(0);
    const clack_body body = block(1, 0, 1);
    const clack_joint joint = JOIN(CLACK_PRISMATIC, .b = body, .anchor = at(1, 0), .axis = vec(3, 0));
    assert_ok(clack_joint_set_limit(world, joint, units(-1), units(2)));
    assert_ok(clack_joint_set_motor(world, joint, units(3), to_real(4)));
    assert_ok(clack_joint_set_spring(world, joint, to_real(5), to_real(6)));
    assert_ok(clack_joint_set_break(world, joint, to_real(7), to_real(8)));
    assert_ok(clack_joint_set_tag(world, joint, 9));
    assert_ok(clack_body_set_pose(world, ground, at(0, 0), CLACK_PI / 2));
    assert_ok(clack_body_set_pose(world, body, at(0, 1.5), CLACK_PI / 2));
    const clack_joint_def now = clack_joint_settings(world, joint);
    assert_true(now.a.id == ground.id && now.b.id == body.id);
    assert_int_equal(now.flags, CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR);
    assert_true(now.lower == units(-1) && now.upper == units(2) && now.speed == units(3));
    assert_true(now.max_force == to_real(4) && now.hertz == to_real(5) && now.damping_ratio == to_real(6));
    assert_true(now.break_force == to_real(7) && now.break_torque == to_real(8));
    assert_true(now.tag == 9 && clack_joint_tag(world, joint) == 9);
    assert_vec_near(in_metres(now.anchor), 0, 1, 0.001);
    assert_vec_near(in_metres(now.anchor_b), 0, 1.5, 0.001);
    assert_vec_near(now.axis, 0, 1, 0.001);
    assert_near(travel(joint), 0.5, 0.001);
}

/* One joint of any kind, from the ground to a block that hangs below it. */
static clack_joint_def any_kind(clack_body body) {
    return (clack_joint_def){.a = ground,
                             .b = body,
                             .anchor_b = at(0, -2),
                             .axis = vec(1, 0),
                             .ground_a = at(0, 1),
                             .ground_b = at(0, 1),
                             .tooth = to_real(1)};
}

static clack_status if_among(int kind, unsigned kinds) {
    return kinds >> kind & 1 ? CLACK_OK : CLACK_ERR_KIND;
}
#define KIND(name) (1U << CLACK_##name)

TEST(each_kind_takes_only_its_own_setters_and_they_wake_it) {
    const unsigned driven = KIND(REVOLUTE) | KIND(PRISMATIC) | KIND(WHEEL) | KIND(DISTANCE);
    const clack_real one = to_real(1);
    for (int kind = CLACK_REVOLUTE; kind <= CLACK_RATCHET; kind++) {
        start(0);
        assert_ok(clack_world_set_flags(world, CLACK_WORLD_NO_SLEEP, false));
        const clack_body body = block(0, -2, 1);
        const clack_joint joint = join(kind, any_kind(body));
        assert_int_equal(clack_joint_type(world, joint), kind);
        run(1);
        assert_false(clack_body_is_awake(world, body));
#define CHECK(call, kinds)                                                                                   \
    assert_ok(clack_body_set_awake(world, body, false));                                                     \
    assert_status(call, if_among(kind, kinds));                                                              \
    assert_int_equal(clack_body_is_awake(world, body), if_among(kind, kinds) == CLACK_OK)
        CHECK(clack_joint_set_flags(world, joint, CLACK_JOINT_MOTOR, true), driven);
        CHECK(clack_joint_set_limit(world, joint, 0, units(3)), driven);
        CHECK(clack_joint_set_motor(world, joint, one, one), driven);
        CHECK(clack_joint_set_spring(world, joint, one, one),
              driven | KIND(WELD) | KIND(MOUSE) | KIND(MOTOR));
        CHECK(clack_joint_set_rest(world, joint, one), driven | KIND(WELD));
        CHECK(clack_joint_set_strength(world, joint, one, one), KIND(MOUSE) | KIND(MOTOR));
        CHECK(clack_rope_set_range(world, joint, 0, units(3)), KIND(ROPE));
        CHECK(clack_mouse_set_target(world, joint, at(1, 1)), KIND(MOUSE));
        CHECK(clack_gear_set_ratio(world, joint, one), KIND(GEAR));
        CHECK(clack_motor_set_offset(world, joint, at(1, 1), one), KIND(MOTOR));
        CHECK(clack_joint_destroy(world, joint), ~0U);
        assert_status(clack_joint_set_tag(world, joint, 1), CLACK_ERR_HANDLE);
        assert_sound(world);
    }
}

TEST(bad_definitions_make_no_joint) {
    start(G);
    const clack_joint_def good = any_kind(block(0, -2, 1));
    clack_joint_def def;
#define REFUSE(kind, change, status)                                                                         \
    assert_status((def = good, change, create[kind](world, &def, NULL)), status)
    for (int kind = CLACK_REVOLUTE; kind <= CLACK_RATCHET; kind++) {
        REFUSE(kind, def.a = def.b, CLACK_ERR_INVALID);
        REFUSE(kind, def.b.id = 0, CLACK_ERR_HANDLE);
        REFUSE(kind, def.flags = 1U << 20, CLACK_ERR_INVALID);
        REFUSE(kind, def.break_force = to_real(-1), CLACK_ERR_INVALID);
        if (kind >= CLACK_ROPE) REFUSE(kind, def.flags = CLACK_JOINT_MOTOR, CLACK_ERR_KIND);
    }
    REFUSE(CLACK_REVOLUTE, def.lower = to_real(1), CLACK_ERR_INVALID);
    REFUSE(CLACK_REVOLUTE, def.hertz = to_real(1001), CLACK_ERR_RANGE);
    REFUSE(CLACK_PRISMATIC, def.axis = vec(0, 0), CLACK_ERR_INVALID);
    REFUSE(CLACK_ROPE, def.hertz = to_real(1), CLACK_ERR_KIND);
    REFUSE(CLACK_GEAR, def.ratio = to_real(65), CLACK_ERR_RANGE);
    REFUSE(CLACK_RATCHET, def.tooth = to_real(7), CLACK_ERR_RANGE);
    assert_int_equal(clack_joint_next(world, (clack_joint){0}).id, 0);
}

TEST(joint_does_nothing_while_a_body_is_disabled) {
    start(G);
    const clack_body weight = block(0, -2, 1);
    const clack_joint rod = JOIN(CLACK_DISTANCE, .b = weight, .anchor_b = at(0, -2));
    assert_ok(clack_body_set_enabled(world, ground, false));
    run(0.25);
    assert_vec_near(velocity(weight), 0, -2.5, 0.02);
    assert_ok(clack_body_set_enabled(world, ground, true));
    run(1);
    assert_near(travel(rod), 2, 0.01);
}

TEST(a_motor_with_only_the_wrong_kind_of_effort_is_refused) {
    clack_world *scene = new_world();
    clack_joint_def def = {.a = add_floor(scene),
                           .b = add_crate(scene, 0, 2),
                           .axis = CLACK_VEC_INIT(1, 0),
                           .flags = CLACK_JOINT_MOTOR,
                           .max_force = CLACK_REAL(5)};
    assert_status(clack_revolute_create(scene, &def, NULL), CLACK_ERR_KIND);
    assert_ok(clack_prismatic_create(scene, &def, NULL));
    def.max_torque = def.max_force, def.max_force = 0;
    assert_ok(clack_revolute_create(scene, &def, NULL));
    assert_status(clack_prismatic_create(scene, &def, NULL), CLACK_ERR_KIND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pendulum_has_its_period_however_small_the_bob),
        cmocka_unit_test(small_bob_let_go_from_level_keeps_its_energy),
        cmocka_unit_test(revolute_limit_holds_an_arm_level),
        cmocka_unit_test(revolute_motor_gives_its_torque_then_its_speed_and_counts_turns),
        cmocka_unit_test(motor_between_free_bodies_keeps_angular_momentum),
        cmocka_unit_test(torsion_springs_have_their_frequency_and_rest),
        cmocka_unit_test(straight_springs_have_their_frequency_and_sag),
        cmocka_unit_test(damping_ratio_sets_the_overshoot),
        cmocka_unit_test(sliders_run_down_a_slope_to_their_limit),
        cmocka_unit_test(prismatic_motor_lifts_only_what_its_force_can),
        cmocka_unit_test(bead_on_a_turning_rail_flies_outward),
        cmocka_unit_test(car_runs_at_the_rim_speed_of_its_wheels),
        cmocka_unit_test(rod_gives_the_centripetal_force),
        cmocka_unit_test(sprung_distance_joint_obeys_its_limit_and_motor),
        cmocka_unit_test(rope_is_slack_within_its_range),
        cmocka_unit_test(welded_cantilever_carries_its_weight),
        cmocka_unit_test(locked_joints_hold_a_weight_on_a_long_lever),
        cmocka_unit_test(welded_pair_moves_as_one_body),
        cmocka_unit_test(mouse_drags_to_its_target_with_the_force_it_has),
        cmocka_unit_test(motor_joint_without_a_spring_is_friction),
        cmocka_unit_test(motor_joint_drives_to_an_offset_in_the_space_of_a),
        cmocka_unit_test(pulley_is_atwoods_machine),
        cmocka_unit_test(gear_keeps_its_ratio_and_passes_on_inertia),
        cmocka_unit_test(ratchet_runs_one_way_and_falls_back_to_the_last_tooth),
        cmocka_unit_test(joined_bodies_collide_only_if_asked),
        cmocka_unit_test(joint_breaks_past_its_force_or_torque),
        cmocka_unit_test(local_definition_pulls_bodies_into_place),
        cmocka_unit_test(settings_read_back_where_the_joint_is_now),
        cmocka_unit_test(each_kind_takes_only_its_own_setters_and_they_wake_it),
        cmocka_unit_test(bad_definitions_make_no_joint),
        cmocka_unit_test(joint_does_nothing_while_a_body_is_disabled),
        cmocka_unit_test(a_motor_with_only_the_wrong_kind_of_effort_is_refused),
    };
    scale = 1;
    const int failures = cmocka_run_group_tests_name("in metres", tests, NULL, NULL);
    scale = 32;
    return failures + cmocka_run_group_tests_name("in pixels", tests, NULL, NULL);
}
