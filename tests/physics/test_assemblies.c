/* Many joints at once against mechanics: generated assemblies, and those that are hard on a solver. */
#include "support/support.h"

#define G 10.0

typedef clack_status create_fn(clack_world *, const clack_joint_def *, clack_joint *);

enum { SPOKES = ROUNDS(200, 40), NET = ROUNDS(9, 4) };

static clack_world instance, *const world = &instance;
static clack_body ground;

/* The shared worlds have too few joints. */
static void start(double gravity, uint32_t flags) {
    static CLACK_STORAGE(SPOKES + 2, SPOKES + 2, SPOKES + 2, 1, ROUNDS(300, 64)) storage;
    assert_ok(clack_world_init(
        world,
        &(clack_world_def){.gravity = vec(0, -gravity), .pools = CLACK_POOLS(storage), .flags = flags}));
    ground = add_body(world, CLACK_STATIC, 0, 0);
}

/* A disc that collides with nothing, so that only joints are on trial. */
static clack_body disc(double x, double y, double radius, double mass) {
    clack_body body;
    assert_ok(clack_body_create(
        world, &(clack_body_def){.type = CLACK_DYNAMIC, .position = vec(x, y), .mass = to_real(mass)},
        &body));
    assert_ok(
        clack_add_circle(world, body, to_real(radius), &(clack_shape_def){.filter = {.group = 1}}, NULL));
    return body;
}

static clack_joint join(create_fn *create, clack_joint_def def) {
    clack_joint joint = {0};
    if (!def.a.id) def.a = ground;
    assert_ok(create(world, &def, &joint));
    return joint;
}
#define JOIN(kind, ...) join(clack_##kind##_create, (clack_joint_def){__VA_ARGS__})

static clack_vec2 place(clack_body body) { return clack_body_position(world, body); }
static double spin_of(clack_body body) { return to_double(clack_body_spin(world, body)); }
static double mass_of(clack_body body) { return to_double(clack_body_mass(world, body).mass); }
static double travel(clack_joint joint) { return to_double(clack_joint_translation(world, joint)); }
static clack_joint rod(clack_body a, clack_body b) {
    return JOIN(distance, .a = a, .b = b, .anchor = place(a), .anchor_b = place(b));
}

static double top_speed(void) {
    double top = 0;
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        top = fmax(top, speed_of(world, body));
    return top;
}

/* How far symplectic Euler may put the reported energy from the true one. */
static double wobble(void) {
    double sum = 0;
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        sum += mass_of(body) * G * speed_of(world, body) / 60;
    return sum;
}

/* A joint as it was made, from which its error is worked out afresh. */
typedef struct record {
    int kind;
    clack_joint joint;
    clack_joint_def def;
    clack_vec2 on_a, on_b;
    double length, furthest;
} record;

static double rope_over_pulley(const clack_joint_def *def, clack_vec2 a, clack_vec2 b) {
    return distance_between(a, def->ground_a) + to_double(def->ratio) * distance_between(b, def->ground_b);
}

static record random_joint(clack_body a, clack_body b) {
    static create_fn *const create[] = {clack_revolute_create, clack_prismatic_create, clack_wheel_create,
                                        clack_distance_create, clack_rope_create,      clack_weld_create,
                                        clack_mouse_create,    clack_motor_create,     clack_pulley_create,
                                        clack_gear_create,     clack_ratchet_create};
    const int kind = CLACK_REVOLUTE + random_below(COUNT(create));
    const bool two_ends = kind == CLACK_DISTANCE || kind == CLACK_ROPE || kind == CLACK_PULLEY;
    const double turn = random_between(-PI, PI), range = random_between(0.2, 1);
    const clack_vec2 arm = vec(0.2 * cos(turn), 0.2 * sin(turn));
    if (kind == CLACK_MOUSE) a = ground;
    clack_joint_def def = {.a = a, .b = b, .anchor_b = clack_body_to_world(world, b, arm)};
    def.anchor = two_ends ? clack_body_to_world(world, a, arm) : def.anchor_b;
    if (kind == CLACK_PRISMATIC || kind == CLACK_WHEEL) def.axis = vec(cos(3 * turn), sin(3 * turn));
    if (kind == CLACK_PRISMATIC || kind == CLACK_WHEEL || (kind == CLACK_REVOLUTE && random_below(2)))
        def.flags = CLACK_JOINT_LIMIT, def.lower = to_real(-range), def.upper = to_real(range);
    if (kind == CLACK_MOTOR)
        def.max_force = to_real(5 * range * mass_of(b)), def.max_torque = to_real(range * mass_of(b));
    if (kind == CLACK_PULLEY)
        def.ground_a = vec(-3, 60), def.ground_b = vec(3, 60), def.ratio = to_real(1 + range);
    if (kind == CLACK_GEAR) def.ratio = to_real(turn > 0 ? 3 * range : -3 * range);
    if (kind == CLACK_RATCHET) def.tooth = to_real(range);
    return (record){kind,
                    join(create[kind - CLACK_REVOLUTE], def),
                    def,
                    clack_body_to_local(world, a, def.anchor),
                    clack_body_to_local(world, b, def.anchor_b),
                    kind == CLACK_PULLEY ? rope_over_pulley(&def, def.anchor, def.anchor_b)
                                         : distance_between(def.anchor, def.anchor_b),
                    0};
}

/* In metres. */
static double gap_of(const record *r) {
    const clack_vec2 a = clack_body_to_world(world, r->def.a, r->on_a),
                     b = clack_body_to_world(world, r->def.b, r->on_b);
    const double apart = distance_between(a, b);
    if (r->kind == CLACK_REVOLUTE || r->kind == CLACK_WELD || r->kind == CLACK_MOUSE) return apart;
    if (r->kind == CLACK_DISTANCE) return fabs(apart - r->length);
    if (r->kind == CLACK_ROPE) return apart - r->length;
    if (r->kind == CLACK_PULLEY) return rope_over_pulley(&r->def, a, b) - r->length;
    if (r->kind != CLACK_PRISMATIC && r->kind != CLACK_WHEEL) return 0;
    const clack_vec2 in_a = clack_body_to_local(world, r->def.a, b);
    const double x = to_double(in_a.x - r->on_a.x), y = to_double(in_a.y - r->on_a.y),
                 c = to_double(r->def.axis.x), s = to_double(r->def.axis.y);
    return fmax(fabs(c * y - s * x), fabs(c * x + s * y) - to_double(r->def.upper));
}

/* In radians; for a gear, those that it would slip in a step. */
static double twist_of(record *r) {
    const double angle = to_double(clack_joint_angle(world, r->joint));
    r->furthest = fmax(r->furthest, angle);
    if (r->kind == CLACK_WELD || r->kind == CLACK_PRISMATIC) return fabs(angle);
    if (r->kind == CLACK_REVOLUTE && r->def.flags) return fabs(angle) - to_double(r->def.upper);
    if (r->kind == CLACK_RATCHET) return r->furthest - angle - to_double(r->def.tooth);
    if (r->kind == CLACK_GEAR)
        return fabs(spin_of(r->def.b) - to_double(r->def.ratio) * spin_of(r->def.a)) / 60;
    return 0;
}

static bool assembly_holds(int seed, int loops, double mass_ratio) {
    random_seed((uint32_t)seed);
    start(G, CLACK_WORLD_NO_SLEEP);
    clack_body bodies[10] = {ground};
    record joints[12];
    const int count = 3 + random_below(COUNT(bodies) - 2);
    int made = 0;
    double mass = 0;
    for (int i = 1; i < count; i++) {
        const clack_body parent = bodies[i - 1 - random_below(i < 3 ? i : 3)];
        const double way = random_between(-PI, PI), reach = random_between(0.6, 1.5),
                     radius = random_between(0.2, 0.5);
        bodies[i] = disc(x_of(world, parent) + reach * cos(way), y_of(world, parent) + reach * sin(way),
                         radius, 0.1 * pow(mass_ratio, random_below(4) / 3.0));
        mass += mass_of(bodies[i]);
        joints[made++] = random_joint(parent, bodies[i]);
    }
    for (int i = 0; i < loops; i++) {
        const int b = 1 + random_below(count - 1);
        joints[made++] = random_joint(bodies[random_below(b)], bodies[b]);
    }

    /* The gain is given as a height: that to which it would lift the whole assembly. */
    const double energy = total_energy(world, G);
    double gain = 0, gap = 0, twist = 0;
    int gap_kind = 0, twist_kind = 0;
    for (int step = 0; step < 150; step++) {
        const clack_status status = clack_step(world, DT);
        if (status != CLACK_OK) {
            print_message("seed %d, %d joints: %s in step %d\n", seed, made, clack_status_name(status), step);
            return false;
        }
        gain = fmax(gain, (total_energy(world, G) - energy - wobble()) / (mass * G));
        for (record *r = joints; r < joints + made; r++) {
            const double its_gap = gap_of(r), its_twist = twist_of(r);
            if (!(its_gap <= gap)) gap = its_gap, gap_kind = r->kind;
            if (!(its_twist <= twist)) twist = its_twist, twist_kind = r->kind;
        }
    }
    assert_sound(world);
    if (gain <= 0.02 && gap <= 0.03 && twist <= 0.05) return true;
    print_message("seed %d, %d joints: gain %.3f m, gap %.3f m (kind %d), twist %.3f (kind %d)\n", seed, made,
                  gain, gap, gap_kind, twist, twist_kind);
    return false;
}

static void check_assemblies(int loops, double mass_ratio) {
    int failed = 0;
    for (int seed = 0; seed < ROUNDS(30, 2); seed++) failed += !assembly_holds(seed, loops, mass_ratio);
    assert_int_equal(failed, 0);
}

TEST(random_trees_of_like_masses_hold) { check_assemblies(0, 3); }
TEST(random_trees_of_unlike_masses_hold) { check_assemblies(0, 1000); }
TEST(random_loops_of_like_masses_hold) { check_assemblies(2, 3); }
TEST(random_loops_of_unlike_masses_hold) { check_assemblies(2, 1000); }

/* Stopping the weight takes impulses that would each give a link 10 km/s. */
TEST(folded_chains_snap_taut_under_a_thousand_times_a_links_mass) {
    for (int links = 10; links < ROUNDS(18, 12); links++) {
        random_seed((uint32_t)links);
        start(G, CLACK_WORLD_NO_SLEEP);
        const double fold = random_between(0.9, 1.4), dy = -0.5 * cos(fold);
        clack_body last = ground;
        double x = 0, y = 0, lowest = 0;
        for (int i = 0; i <= links; i++) {
            const double dx = 0.5 * sin(i % 2 ? fold : -fold);
            const clack_body next =
                i < links ? add_box(world, CLACK_DYNAMIC, 0, 0, 0.25, 0.05) : add_ball(world, 0, 0, 0.3);
            assert_ok(
                clack_body_set_mass(world, next, &(clack_mass){.mass = to_real(i < links ? 0.1 : 100)}));
            assert_ok(clack_body_set_pose(world, next, i < links ? vec(x + dx / 2, y + dy / 2) : vec(x, y),
                                          to_real(atan2(dy, dx))));
            assert_ok(clack_shape_set_filter(world, shape_of(world, next), (clack_filter){.group = 1}));
            JOIN(revolute, .a = last, .b = next, .anchor = vec(x, y));
            last = next, x += dx, y += dy;
        }
        for (int step = 0; step < 90; step++) {
            assert_ok(clack_step(world, DT));
            lowest = fmin(lowest, y_of(world, last));
        }
        assert_near(lowest, -0.5 * links, 0.05 * links);
        assert_true(lowest > -0.505 * links);
    }
}

TEST(redundant_hinges_swing_as_one_and_wind_up_little_stress) {
    double ends[2];
    for (int many = 0; many < 2; many++) {
        start(G, CLACK_WORLD_NO_SLEEP);
        const clack_body bob = disc(1, -1, 0.3, 1);
        for (int i = 0; i < (many ? 5 : 1); i++) JOIN(revolute, .b = bob);
        if (many) rod(ground, bob);
        for (int step = 0; step < 180; step++) {
            run_steps(world, 1);
            /* All told they bear at most m g (3 - 2 cos 45 degrees), or 16 N. They may also pull on each
             * other a little. */
            for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;)
                assert_near(length_of(clack_joint_force(world, joint)), 0, 18);
        }
        ends[many] = x_of(world, bob);
    }
    assert_near(ends[1], ends[0], 0.02);
}

TEST(contradictory_joints_stay_calm) {
    for (int scene = 0; scene < 4; scene++) {
        start(G, CLACK_WORLD_NO_SLEEP);
        const clack_body body = disc(0, 0, 0.3, 1);
        for (int side = -1; side <= 1; side += 2) {
            const clack_joint_def pin = {.b = body,
                                         .flags = CLACK_JOINT_LOCAL,
                                         .anchor = vec(side, 0),
                                         .anchor_b = vec(0.2 * side, 0)};
            if (scene == 0) join(clack_revolute_create, pin);
            if (scene == 1) join(clack_weld_create, pin);
            if (scene == 2)
                assert_ok(clack_joint_set_rest(world, join(clack_distance_create, pin), to_real(0.5)));
            if (scene == 3)
                assert_ok(clack_rope_set_range(world, join(clack_rope_create, pin), 0, to_real(0.5)));
        }
        run_steps(world, 120);
        double fastest = 0;
        for (int step = 0; step < 120; step++) {
            run_steps(world, 1);
            assert_vec_near(place(body), 0, 0, 1);
            fastest = fmax(fastest, speed_of(world, body) + 0.3 * fabs(spin_of(body)));
        }
        /* Taut rods cannot hold a weight across them, so there it may fall for a step or two at a time. */
        assert_near(fastest, 0, scene < 2 ? 0.05 : 2 * G / 60);
    }
}

/* Runs an assembly of hinges and rods, which may neither gain energy nor stretch. */
static void check_stable(int steps, double stretch) {
    static double lengths[ROUNDS(300, 64)];
    double mass = 0, worst = 0, gain = 0;
    int i = 0;
    for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;) lengths[i++] = travel(joint);
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) mass += mass_of(body);
    const double energy = total_energy(world, G);
    for (int step = 0; step < steps; step++) {
        assert_ok(clack_step(world, DT));
        gain = fmax(gain, (total_energy(world, G) - energy - wobble()) / (mass * G));
        i = 0;
        for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;)
            worst = fmax(worst, fabs(travel(joint) - lengths[i++]));
    }
    assert_sound(world);
    assert_near(gain, 0, 0.02);
    assert_near(worst, 0, stretch);
}

static void add_hub(double mass) {
    start(G, CLACK_WORLD_NO_SLEEP);
    const clack_body hub = disc(0, -2, 0.5, mass);
    rod(ground, hub);
    for (int i = 0; i < SPOKES; i++) {
        const double c = cos(2 * PI * i / SPOKES), s = sin(2 * PI * i / SPOKES);
        JOIN(revolute, .a = hub, .b = disc(1.5 * c, 1.5 * s - 2, 0.2, 1),
             .anchor = vec(0.5 * c, 0.5 * s - 2));
    }
}

TEST(hub_with_many_joints_holds) {
    add_hub(SPOKES / 4.0);
    check_stable(ROUNDS(120, 30), 0.01);
}

/* Its factor is cut into blocks, which converge slowly at such a ratio of masses. */
TEST(light_hub_with_many_joints_stretches_but_gains_no_energy) {
    add_hub(1);
    check_stable(ROUNDS(120, 30), 0.5);
}

TEST(dense_net_stays_stable) {
    start(G, CLACK_WORLD_NO_SLEEP);
    clack_body knots[NET][NET];
    for (int y = 0; y < NET; y++)
        for (int x = 0; x < NET; x++) {
            knots[y][x] = disc(0.5 + 0.5 * x, -0.5 * y, 0.05, 0.1);
            if (x) rod(knots[y][x - 1], knots[y][x]);
            if (y) rod(knots[y - 1][x], knots[y][x]);
            if (x && y) rod(knots[y - 1][x - 1], knots[y][x]), rod(knots[y - 1][x], knots[y][x - 1]);
        }
    rod(ground, knots[0][0]);
    check_stable(ROUNDS(120, 30), 0.08); /* its factor is cut, so it is soft */
}

TEST(rope_of_rods_swings_a_thousand_times_its_links) {
    start(G, CLACK_WORLD_NO_SLEEP);
    clack_body last = ground;
    for (int i = 1; i <= 20; i++) {
        const clack_body next = disc(0.2 * i, -0.15 * i, 0.05, i < 20 ? 0.1 : 100);
        rod(last, next);
        last = next;
    }
    check_stable(ROUNDS(300, 90), 0.01);
    assert_near(length_of(place(last)), 5, 0.05);
}

TEST(truss_reads_its_statics_from_the_first_step) {
    enum { BAYS = 5 };
    start(G, CLACK_WORLD_NO_SLEEP);
    /* A cantilever of square bays, with 1 kg at each node. Each diagonal falls toward the tip. */
    clack_body top = add_body(world, CLACK_STATIC, 0, 1), bottom = ground;
    clack_joint rods[BAYS][4];
    for (int i = 0; i < BAYS; i++) {
        const clack_body next_top = disc(i + 1, 1, 0.1, 1), next_bottom = disc(i + 1, 0, 0.1, 1);
        rods[i][0] = rod(top, next_top), rods[i][1] = rod(bottom, next_bottom);
        rods[i][2] = rod(top, next_bottom), rods[i][3] = rod(next_top, next_bottom);
        top = next_top, bottom = next_bottom;
    }
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        for (int i = 0; i < BAYS; i++) {
            /* By the method of sections, with n pairs of nodes beyond the cut. */
            const double n = BAYS - i,
                         due[4] = {G * n * (n - 1), G * n * (n + 1), 2 * G * n * sqrt(2), G * (2 * n - 1)};
            for (int k = 0; k < 4; k++)
                assert_near(length_of(clack_joint_force(world, rods[i][k])), due[k], 0.05 * fmax(due[k], G));
        }
    }
}

TEST(undamped_springs_keep_their_swing_for_a_minute) {
    for (int kind = 0; kind < 3; kind++)
        for (int hertz = 1; hertz <= 5; hertz += ROUNDS(1, 4)) {
            start(0, 0);
            const clack_body bob = disc(2, 0, 0.5, 1);
            const clack_joint spring = join(kind == 0   ? clack_distance_create
                                            : kind == 1 ? clack_prismatic_create
                                                        : clack_revolute_create,
                                            (clack_joint_def){.b = bob,
                                                              .anchor = vec(kind ? 2 : 0, 0),
                                                              .anchor_b = vec(2, 0),
                                                              .axis = vec(1, 0),
                                                              .hertz = to_real(hertz)});
            const double rest = kind ? 0.3 : 2.3;
            assert_ok(clack_joint_set_rest(world, spring, to_real(rest)));
            /* The mean square does not depend on where the steps fall in a swing. */
            double squares = 0;
            for (int step = -ROUNDS(3600, 300); step < 120; step++) {
                assert_ok(clack_step(world, DT));
                const double off =
                    (kind == 2 ? to_double(clack_joint_angle(world, spring)) : travel(spring)) - rest;
                if (step >= 0) squares += off * off;
            }
            if (fabs(sqrt(squares / 60) - 0.3) > 0.03) print_message("kind %d at %d Hz\n", kind, hertz);
            assert_near(sqrt(squares / 60), 0.3, 0.03);
        }
}

TEST(pendulum_keeps_its_height_for_a_minute) {
    static create_fn *const kinds[] = {clack_revolute_create, clack_distance_create, clack_rope_create};
    int failed = 0;
    for (int kind = 0; kind < COUNT(kinds); kind++)
        for (int tiny = 0; tiny < 2; tiny++) {
            start(G, 0);
            const clack_body bob = disc(sqrt(3), -1, tiny ? 0.01 : 0.5, 1);
            join(kinds[kind], (clack_joint_def){.b = bob, .anchor_b = place(bob)});
            double highest = -2;
            for (int step = -ROUNDS(3600, 300); step < 200; step++) {
                assert_ok(clack_step(world, DT));
                if (step >= 0) highest = fmax(highest, y_of(world, bob));
            }
            if (fabs(highest + 1) <= 0.05) continue;
            print_message("kind %d, tiny %d: it rises %.3f m of 1\n", kind, tiny, highest + 2);
            failed++;
        }
    assert_int_equal(failed, 0);
}

TEST(hanging_bridge_falls_asleep) {
    enum { PLANKS = 20 };
    start(G, 0);
    /* It starts level and taut, and then one end is brought in to let it hang. */
    clack_body last = ground;
    for (int i = 0; i < PLANKS; i++) {
        const clack_body plank = disc(0.25 + 0.5 * i, 0, 0.2, 2);
        assert_ok(clack_body_set_damping(world, plank, to_real(0.5), to_real(0.5)));
        JOIN(revolute, .a = last, .b = plank, .anchor = vec(0.5 * i, 0));
        last = plank;
    }
    assert_ok(
        clack_joint_set_anchor(world, JOIN(revolute, .b = last, .anchor = vec(10, 0)), ground, vec(9.8, 0)));
    /* Damping alone takes 4 m/s below the speed of sleep in 18 s. */
    for (int step = 0; step < 1500 && clack_body_is_awake(world, last); step++)
        assert_ok(clack_step(world, DT));
    assert_near(top_speed(), 0, 0);
    assert_int_equal(clack_world_stats(world).awake, 0);
    double lowest = 0;
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        lowest = fmin(lowest, y_of(world, body));
    assert_near(lowest, -sqrt(3 * 9.8 * 0.2 / 8), 0.08);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_of_like_masses_hold),
        cmocka_unit_test(random_trees_of_unlike_masses_hold),
        cmocka_unit_test(random_loops_of_like_masses_hold),
        cmocka_unit_test(random_loops_of_unlike_masses_hold),
        cmocka_unit_test(folded_chains_snap_taut_under_a_thousand_times_a_links_mass),
        cmocka_unit_test(redundant_hinges_swing_as_one_and_wind_up_little_stress),
        cmocka_unit_test(contradictory_joints_stay_calm),
        cmocka_unit_test(hub_with_many_joints_holds),
        cmocka_unit_test(light_hub_with_many_joints_stretches_but_gains_no_energy),
        cmocka_unit_test(dense_net_stays_stable),
        cmocka_unit_test(rope_of_rods_swings_a_thousand_times_its_links),
        cmocka_unit_test(truss_reads_its_statics_from_the_first_step),
        cmocka_unit_test(undamped_springs_keep_their_swing_for_a_minute),
        cmocka_unit_test(pendulum_keeps_its_height_for_a_minute),
        cmocka_unit_test(hanging_bridge_falls_asleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
