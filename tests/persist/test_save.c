/* Saves: the fixtures open, loaded worlds continue, and bad files are refused with the right status. */
#include "fixtures/everything.h"
#include "fixtures/hoist.h"
#include "fixtures/pond.h"
#include "support/save_file.h"
#include "support/support.h"

static const uint32_t float_fixture[] = {
#include "fixtures/v1_float.inc"
};
static const uint32_t fixed_fixture[] = {
#include "fixtures/v1_fixed.inc"
};

#ifdef CLACK_FIXED
#define OUR_FIXTURE fixed_fixture
#define OTHER_FIXTURE float_fixture
static const uint32_t hoist_fixture[] = {
#include "fixtures/v2_fixed.inc"
};
static const uint32_t hoist_figures[] = {
#include "fixtures/v2_fixed_figures.inc"
};
static const uint32_t pond_fixture[] = {
#include "fixtures/v2_pond_fixed.inc"
};
static const uint32_t pond_figures[] = {
#include "fixtures/v2_pond_fixed_figures.inc"
};
#else
#define OUR_FIXTURE float_fixture
#define OTHER_FIXTURE fixed_fixture
static const uint32_t hoist_fixture[] = {
#include "fixtures/v2_float.inc"
};
static const uint32_t hoist_figures[] = {
#include "fixtures/v2_float_figures.inc"
};
static const uint32_t pond_fixture[] = {
#include "fixtures/v2_pond_float.inc"
};
static const uint32_t pond_figures[] = {
#include "fixtures/v2_pond_float_figures.inc"
};
#endif

static void open_words(const uint32_t *words, int count) {
    for (int i = 0; i < count; i++) set_word((size_t)i, words[i]);
    file.size = 4 * (size_t)count;
}
#define open_fixture() open_words(OUR_FIXTURE, COUNT(OUR_FIXTURE))
#define open_action_fixture() open_words(action_fixture, COUNT(action_fixture))

/* Changes a word, and makes the checksums right again. */
static void forge(size_t index, uint32_t word) {
    set_word(index, word);
    repair_checksums();
}

/* So that a load passes over the cache words. */
static void forge_another_simulation_version(void) { forge(AT_SIMULATION, CLACK_SIMULATION_VERSION + 1); }

static clack_status save(const clack_world *world) { return save_to_file(world, &catalog); }

static clack_status check_with(const clack_world *world, const clack_catalog *names) {
    file.at = 0;
    return clack_save_check(world, names, read_file, NULL);
}

static clack_save_info inspect(void) {
    clack_save_info info;
    file.at = 0;
    assert_ok(clack_save_inspect(read_file, NULL, &info));
    return info;
}

static clack_world *dirty_world(const clack_counts *capacity) {
    return new_world_with((world_options){.which = 1, .capacity = capacity, .dirt = 0xA5});
}

static clack_world *loaded(void) {
    clack_world *world = dirty_world(NULL);
    assert_ok(load_from_file(world, &catalog));
    assert_sound(world);
    return world;
}

static void assert_refused(clack_world *world, const clack_catalog *names, clack_status expected) {
    const uint32_t empty = clack_world_hash(world);
    assert_status(check_with(world, names), expected);
    assert_status(load_from_file(world, names), expected);
    assert_int_equal(clack_world_hash(world), empty);
    assert_sound(world);
}

static void assert_in_step(clack_world *a, clack_world *b, int steps) {
    for (int step = 0; step <= steps; step++) {
        assert_int_equal(clack_world_hash(a), clack_world_hash(b));
        assert_status(clack_step(b, DT), clack_step(a, DT));
    }
    for (clack_body body = {0}; (body = clack_body_next(a, body)).id;)
        assert_vec_near(clack_body_position(b, body), x_of(a, body), y_of(a, body), 0);
}

static struct {
    const uint32_t *words;
    int count, at;
} expected_figures;

static double value_of(uint32_t bits) {
    clack_real x;
    memcpy(&x, &bits, sizeof x);
    return to_double(x);
}

static void compare_figure(const char *name, uint32_t word, bool rounded) {
    const int at = expected_figures.at++;
    assert_true(at < expected_figures.count);
    const uint32_t expected = expected_figures.words[at];
    if (word == expected) return;
    if (!rounded || !(fabs(value_of(word) - value_of(expected)) <= 2e-4 * (1 + fabs(value_of(expected)))))
        fail_msg("figure %d, %s, is %#lx and not %#lx", at, name, (unsigned long)word,
                 (unsigned long)expected);
}

static void assert_has_figures(clack_world *world, const uint32_t *words, int count) {
    expected_figures.words = words;
    expected_figures.count = count;
    expected_figures.at = 0;
    list_figures(world, compare_figure);
    assert_int_equal(expected_figures.at, count);
}

static void assert_settings(const clack_world *world) {
    const clack_settings settings = clack_world_settings(world);
    assert_vec_near(settings.gravity, 0, -9.75, 0);
    assert_int_equal(settings.flags, CLACK_WORLD_KEEP_FORCES);
    assert_int_equal(settings.substeps, 5);
    assert_int_equal(settings.iterations, 3);
    assert_int_equal(settings.work_limit, 100000);
    assert_real_near(settings.sleep_speed, 0.0625, 0);
    assert_real_near(settings.sleep_delay, 0.75, 0);
    assert_real_near(settings.restitution_threshold, 0.5, 0);
    assert_real_near(settings.hit_threshold, 0.25, 0);
}

static void assert_bodies(const clack_world *world) {
    for (int slot = 0; slot < BODY_SLOTS; slot++) {
        assert_int_equal(clack_body_is_valid(world, body_in(slot)), slot != GAP);
        if (slot != GAP) assert_int_equal(clack_body_tag(world, body_in(slot)), BODY_TAG + slot);
    }
    assert_vec_near(clack_body_position(world, body_in(LIFT)), 14, 0.5 * EVERYTHING_STEPS / 64, 0.001);
    assert_vec_near(clack_body_position(world, body_in(CRATE)), -0.75, 0.5, 0.02);
    assert_vec_near(clack_body_position(world, body_in(SLEEPER)), 20, 5, 0);
    assert_vec_near(clack_body_position(world, body_in(RESERVED)), 7.5, 0.5, 0);
    assert_real_near(clack_body_angle(world, body_in(SLEEPER)), 0.5, 1e-4);
    assert_false(clack_body_is_awake(world, body_in(SLEEPER)));
    assert_true(clack_body_is_awake(world, body_in(BULLET)));
    assert_real_near(clack_body_velocity(world, body_in(BULLET)).x, 60, 0.001);
    assert_real_near(clack_body_gravity_scale(world, body_in(BULLET)), 0.5, 0);
    assert_real_near(clack_body_linear_damping(world, body_in(CRATE)), 0.25, 0);
    assert_real_near(clack_body_mass(world, body_in(WEDGE)).mass, 3, 0.001);
    assert_real_near(clack_body_mass(world, body_in(BALL)).mass, PI / 2, 0.001);

    /* Its centre was moved by 0.125 along x while it spun at 2 rad/s. */
    const clack_body parked = body_in(PARKED);
    assert_int_equal(clack_body_flags(world, parked), CLACK_BODY_DISABLED | CLACK_BODY_DROP_THROUGH);
    assert_vec_near(clack_body_velocity(world, parked), 3, -3.75, 0.001);
    assert_real_near(clack_body_spin(world, parked), 2, 0.002);
    assert_real_near(clack_body_mass(world, parked).inertia, 2, 0.002);
    assert_vec_near(clack_body_mass(world, parked).center, 0.125, 0, 0);
}

static void assert_shapes_and_joints(const clack_world *world) {
    unsigned types = 0;
    for (clack_shape shape = {0}; (shape = clack_shape_next(world, shape)).id;)
        types |= 1U << clack_shape_geometry(world, shape).type;
    assert_int_equal(types, (2 << CLACK_CHAIN) - 2);
    const clack_shape ball = shape_of(world, body_in(BALL));
    assert_real_near(clack_shape_material(world, ball).rolling_resistance, 0.125, 0);
    assert_int_equal(clack_shape_filter(world, ball).group, -3);
    assert_int_equal(clack_shape_tag(world, shape_of(world, body_in(RESERVED))), 13);
    assert_int_equal(clack_tile_get(world, level_shape, 5, 0), 0);
    assert_int_equal(clack_tile_get(world, level_shape, 4, 1), 1);

    assert_int_equal(clack_world_stats(world).used.joints, JOINT_KINDS);
    for (int kind = 1; kind <= JOINT_KINDS; kind++) {
        const clack_joint joint = {0xFFFFU + (uint32_t)kind};
        const clack_joint_def def = clack_joint_settings(world, joint);
        assert_int_equal(clack_joint_type(world, joint), kind);
        assert_int_equal(def.tag, JOINT_TAG + kind);
        assert_int_equal(def.b.id, body_in(FIRST_JOINTED + kind - 1).id);
        if (kind == CLACK_PRISMATIC) assert_vec_near(def.axis, sqrt(0.5), sqrt(0.5), 0.001);
        if (kind == CLACK_WHEEL) assert_real_near(def.speed, -20, 0);
        if (kind == CLACK_PULLEY) assert_vec_near(def.ground_b, -6, 14, 0);
        if (kind == CLACK_GEAR) assert_real_near(def.ratio, -2, 0);
    }
}

/* The begins that have had no end yet. Each is the set of its two shapes, and whether it is a sensor's. */
static struct {
    uint32_t keys[32];
    int count;
} open_begins;

static uint32_t key_of(clack_shape a, clack_shape b, bool sensor) {
    return scrambled(a.id) + scrambled(b.id) + sensor;
}

static void open_begin(uint32_t key) {
    assert_true(open_begins.count < COUNT(open_begins.keys));
    open_begins.keys[open_begins.count++] = key;
}

static void close_begin(uint32_t key) {
    int i = 0;
    while (i < open_begins.count && open_begins.keys[i] != key) i++;
    assert_true(i < open_begins.count);
    open_begins.keys[i] = open_begins.keys[--open_begins.count];
}

typedef int event_counts[CLACK_EVENT_JOINT_BROKE + 1];

static void pop_events(clack_world *world, event_counts counts) {
    for (clack_event event; clack_event_pop(world, &event);) {
        const bool sensor = event.type == CLACK_EVENT_SENSOR_BEGIN || event.type == CLACK_EVENT_SENSOR_END;
        const uint32_t key = key_of(event.shape_a, event.shape_b, sensor);
        if (event.type == CLACK_EVENT_BEGIN || event.type == CLACK_EVENT_SENSOR_BEGIN) open_begin(key);
        if (event.type == CLACK_EVENT_END || event.type == CLACK_EVENT_SENSOR_END) close_begin(key);
        counts[event.type]++;
    }
}

/* It empties the world, so that every begin must find its end. */
static void assert_events_pair_up(clack_world *world, event_counts counts) {
    pop_events(world, counts);
    for (clack_body body; (body = clack_body_next(world, (clack_body){0})).id;)
        assert_ok(clack_body_destroy(world, body));
    pop_events(world, counts);
    assert_true(counts[CLACK_EVENT_BEGIN] > 0 && counts[CLACK_EVENT_SENSOR_BEGIN] > 0);
    assert_int_equal(open_begins.count, 0);
    assert_int_equal(clack_world_stats(world).used.events, 0);
}

static void assert_everything_opens_whole(void) {
    assert_ok(check_with(NULL, &catalog));
    assert_has_figures(loaded(), everything_figures, COUNT(everything_figures));
    clack_world *world = loaded();
    assert_settings(world);
    assert_bodies(world);
    assert_shapes_and_joints(world);
    run_steps(world, 30);
    assert_true(x_of(world, body_in(CRATE)) > -0.7); /* by the force that was kept */

    /* What was given outlasts a change of shape. */
    assert_ok(clack_add_circle(world, body_in(PARKED), R(1), NULL, NULL));
    assert_real_near(clack_body_mass(world, body_in(PARKED)).mass, 4, 0.002);
    assert_real_near(clack_body_mass(world, body_in(PARKED)).inertia, 2, 0.002);

    event_counts counts = {0};
    open_begins.count = 0;
    assert_events_pair_up(world, counts);
    assert_int_equal(counts[CLACK_EVENT_SHAPE_GONE], 1);
}

TEST(the_fixture_of_every_feature_opens_whole) {
    open_fixture();
    assert_everything_opens_whole();
    forge_another_simulation_version();
    assert_everything_opens_whole();
}

static void assert_stack_stands(const clack_world *world, bool awake, double tolerance) {
    for (int slot = STACK_BOTTOM; slot <= STACK_TOP; slot++) {
        assert_int_equal(clack_body_is_awake(world, body_in(slot)), awake);
        assert_vec_near(clack_body_position(world, body_in(slot)), -4, 0.5 + slot - STACK_BOTTOM, tolerance);
    }
}

/* These follow from the scene, so they hold for any sound solver. */
static void step_action(clack_world *world, int steps) {
    for (int step = 0; step < steps; step++) {
        assert_ok(clack_step(world, ACTION_STEP));
        assert_sound(world);
        for (int slot = LEAVING_BALL; slot <= FALLING_BALL; slot++)
            assert_true(y_of(world, body_in(slot)) > 0.45);
        assert_true(x_of(world, body_in(SHOT)) < 40);
        assert_true(y_of(world, body_in(JUMPER)) < 2.4);
        assert_real_near(clack_joint_translation(world, joint_in(UPPER_ROPE)), 1, 0.03);
        assert_real_near(clack_joint_translation(world, joint_in(LOWER_ROPE)), 1, 0.03);
        assert_real_near(clack_joint_angle(world, joint_in(ARM_HINGE)), 0.5, 0.03);
    }
}

static void assert_action_opens_whole(void) {
    assert_ok(check_with(NULL, &catalog));
    assert_has_figures(loaded(), action_figures, COUNT(action_figures));
    clack_world *world = loaded();
    const clack_shape bottom = shape_of(world, body_in(STACK_BOTTOM)), floor_shape = {0x10000U};
    open_begins.count = 0;
    open_begin(key_of(bottom, floor_shape, false));
    open_begin(key_of(bottom, shape_of(world, body_in(STACK_MIDDLE)), false));

    /* The visitor is on the floor and in the sensor, before any step has looked. */
    clack_contact touching[2];
    assert_int_equal(clack_body_contacts(world, body_in(VISITOR), touching, 2), 2);
    assert_true(touching[0].sensor != touching[1].sensor);

    /* Each ball bounces once: it meets the floor at about 6.5 m/s, and has lost 0.6 m/s by now. */
    step_action(world, 4);
    for (int slot = LEAVING_BALL; slot <= FALLING_BALL; slot++)
        assert_real_near(clack_body_velocity(world, body_in(slot)).y, 0.75 * 6.5 - 0.6, 0.35);
    assert_near(x_of(world, body_in(SHOT)), 39.875, 0.25);

    /* The flywheel has had 2 N m on pi/32 kg m^2 for 92 steps, and counts its turns on. */
    step_action(world, 20);
    const double time = 92.0 / 64, spin = -2 / (PI / 32) * time;
    assert_real_near(clack_body_spin(world, body_in(FLYWHEEL)), spin, 0.1);
    assert_real_near(clack_joint_angle(world, joint_in(AXLE)), spin * time / 2, 0.5);

    step_action(world, 24);
    assert_true(y_of(world, body_in(JUMPER)) < 1.2); /* back through the shelf */
    assert_stack_stands(world, false, 0.005);
    assert_ok(clack_body_set_awake(world, body_in(STACK_BOTTOM), true));
    step_action(world, 4);
    assert_stack_stands(world, true, 0.02);

    /* The visitor has left the sensor, and was not announced again. */
    event_counts counts = {0};
    pop_events(world, counts);
    assert_int_equal(counts[CLACK_EVENT_SENSOR_END], 1);
    assert_events_pair_up(world, counts);
    assert_int_equal(counts[CLACK_EVENT_SENSOR_BEGIN], 1);
}

TEST(the_fixture_in_mid_action_opens_whole) {
    open_action_fixture();
    assert_action_opens_whole();
    forge_another_simulation_version();
    assert_action_opens_whole();
}

static void assert_hoist_goes_on(clack_world *world) {
    for (int step = 0; step < 64; step++) assert_ok(clack_step(world, HOIST_STEP));
    assert_sound(world);
    assert_near(y_of(world, body_in(CARGO)), 4.5, 0.03);
    assert_real_near(clack_joint_translation(world, joint_in(WINCH)), 4.5, 0.03);
    assert_near(y_of(world, body_in(BOB)), 5 - 10 / (4 * PI * PI), 0.02); /* the sag at 1 Hz */
    assert_vec_near(clack_body_position(world, body_in(HOST)), 4, 0.5, 0.02);
    assert_vec_near(clack_body_position(world, body_in(LODGER)), 4.5, 0.5, 0.02);
}

/* The fixture is held only to its scene words. A new save of the scene shows that the caches load too. */
TEST(the_fixture_of_format_2_opens_whole) {
    open_words(hoist_fixture, COUNT(hoist_fixture));
    assert_int_equal(word_at(AT_VERSION), 2);
    forge_another_simulation_version();
    assert_ok(check_with(NULL, &catalog));
    assert_has_figures(loaded(), hoist_figures, COUNT(hoist_figures));
    assert_hoist_goes_on(loaded());
    assert_refused(dirty_world(NULL), &(clack_catalog){NULL, 0, all_kinds, JOINT_KINDS},
                   CLACK_ERR_MISSING_KIND);

    clack_world *live = new_world();
    assert_ok(build_hoist(live));
    assert_ok(save(live));
    assert_hoist_goes_on(loaded());
}

static size_t past_caches(size_t at) { return at + 1 + word_at(at); }

static void drop_words(size_t at, size_t count) {
    file.size -= 4 * count;
    memmove(file.bytes + 4 * at, file.bytes + 4 * (at + count), file.size - 4 * at);
}

/* Takes the words that format 2 adds out of a save of the hoist, by docs/saves.md. */
static void rewrite_as_format_1(void) {
    size_t at = AT_CONTENTS + 19;
    drop_words(at, 18);
    at = past_caches(at);
    for (int body = 0; body < HOIST_BODIES; body++) {
        at = past_caches(at + 10) + 1;
        if (body == GANTRY) continue;
        drop_words(at + 16, 1);
        at = past_caches(at + 16);
    }
    for (int shape = 0; shape < HOIST_BODIES; shape++) {
        drop_words(at + 6, 1);
        at = past_caches(past_caches(at + 21));
    }
    set_word(AT_SIZE, (uint32_t)file.size);
    forge(AT_VERSION, 1);
}

/* Saves the hoist with only one of its joints. */
static void save_hoist_with(int kept, clack_real hertz) {
    clack_world *live = new_world();
    assert_ok(build_hoist(live));
    for (int slot = 0; slot < HOIST_JOINTS; slot++)
        if (slot != kept) assert_ok(clack_joint_destroy(live, joint_in(slot)));
    if (kept != TRUCE) assert_ok(clack_joint_set_spring(live, joint_in(kept), hertz, R(1)));
    assert_ok(save(live));
    assert_int_equal(word_at(AT_VERSION), 2);
}

TEST(format_1_with_the_kind_or_flag_of_format_2_is_corrupt) {
    for (int slot = STRETCHY_WELD; slot <= TRUCE; slot++) {
        save_hoist_with(slot, R(1));
        assert_ok(check_with(NULL, &catalog));
        rewrite_as_format_1();
        assert_refused(dirty_world(NULL), &catalog, CLACK_ERR_CORRUPT);
        assert_refused(dirty_world(NULL), &(clack_catalog){NULL, 0, all_kinds, JOINT_KINDS},
                       CLACK_ERR_CORRUPT);
    }
}

TEST(a_distance_joint_of_format_1_with_a_motor_and_no_spring_stays_rigid) {
    save_hoist_with(WINCH, 0);
    forge_another_simulation_version();
    assert_int_equal(clack_joint_settings(loaded(), joint_in(WINCH)).flags, CLACK_JOINT_MOTOR);
    rewrite_as_format_1();
    clack_world *world = loaded();
    const clack_joint_def def = clack_joint_settings(world, joint_in(WINCH));
    assert_int_equal(def.flags, 0);
    assert_real_near(def.speed, -1, 0);
    run_steps(world, 60);
    assert_real_near(clack_joint_translation(world, joint_in(WINCH)), 5,
                     0.01); /* its length when it was made */

    save_hoist_with(WINCH, R(2));
    rewrite_as_format_1();
    assert_int_equal(clack_joint_settings(loaded(), joint_in(WINCH)).flags, CLACK_JOINT_MOTOR);
}

static clack_status (*const scenes[])(clack_world *) = {build_everything, build_action, build_hoist};

static struct {
    uint32_t words[2048];
    int count;
} kept_figures;

static void keep_figure(const char *name, uint32_t word, bool rounded) {
    (void)name;
    (void)rounded;
    assert_true(kept_figures.count < COUNT(kept_figures.words));
    kept_figures.words[kept_figures.count++] = word;
}

/* The fixtures hold the reader to the format, and this holds the writer to the reader. */
TEST(the_scene_words_of_a_new_save_hold_every_figure) {
    for (int scene = 0; scene < COUNT(scenes); scene++) {
        clack_world *live = new_world();
        assert_ok(scenes[scene](live));
        assert_ok(save(live));
        kept_figures.count = 0;
        list_figures(live, keep_figure);
        forge_another_simulation_version();
        assert_has_figures(loaded(), kept_figures.words, kept_figures.count);
    }
}

/* Without its caches a world starts cold, so it goes on nearly as it would have. */
TEST(another_simulation_version_keeps_motion_and_forces) {
    clack_world *live = new_world();
    assert_ok(build_everything(live));
    assert_ok(save(live));
    forge_another_simulation_version();
    clack_world *world = loaded();
    run_steps(live, 10);
    run_steps(world, 10);
    for (int slot = 0; slot < BODY_SLOTS; slot++)
        assert_vec_near(clack_body_position(world, body_in(slot)), x_of(live, body_in(slot)),
                        y_of(live, body_in(slot)), 0.02);
    assert_true(x_of(world, body_in(CRATE)) > -0.7);
}

TEST(a_new_save_of_each_scene_continues_bit_for_bit) {
    for (int scene = 0; scene < COUNT(scenes); scene++) {
        clack_world *live = new_world();
        assert_ok(scenes[scene](live));
        assert_ok(save(live));
        assert_in_step(live, loaded(), ROUNDS(300, 30));
    }
}

TEST(a_save_from_any_step_continues_bit_for_bit) {
    clack_world *live = new_world();
    assert_ok(build_everything(live));
    assert_ok(clack_world_set_flags(live, CLACK_WORLD_KEEP_FORCES, false));
    for (int round = 0; round < ROUNDS(60, 6); round++) {
        if (round == 3) assert_ok(clack_body_set_enabled(live, body_in(PARKED), true));
        while (clack_event_pop(live, NULL) && round % 2) {
        }
        assert_ok(save(live));
        assert_int_equal(file.size, clack_save_size(live));
        assert_in_step(live, loaded(), 6);
    }
}

TEST(a_world_in_pixels_and_an_empty_one_continue) {
    clack_world *live = new_world_with((world_options){.units_per_meter = 32, .gravity = &V(0, -320)});
    assert_ok(save(live));
    assert_in_step(live, loaded(), 2);
    add_box(live, CLACK_STATIC, 0, -16, 500, 16);
    for (int i = 0; i < 6; i++) add_box(live, CLACK_DYNAMIC, 7 * i, 20 + 40 * i, 16, 16);
    run_steps(live, 40);
    assert_ok(save(live));
    assert_in_step(live, loaded(), 100);
}

TEST(reads_may_be_short_and_stop_at_the_end_of_the_save) {
    open_fixture();
    file.size += 8;
    file.at = 0;
    assert_ok(clack_load(dirty_world(NULL), &catalog, read_file, &file));
    assert_int_equal(file.at, sizeof OUR_FIXTURE);
}

TEST(the_needs_are_exact_and_a_small_pool_is_named) {
    open_fixture();
    const clack_save_info info = inspect();
    assert_int_equal(info.size, file.size);
    assert_int_equal(file.at, 4 * AT_CONTENTS);
    assert_int_equal(info.needs.bodies, BODY_SLOTS);
    assert_ok(load_from_file(dirty_world(&info.needs), &catalog));
    clack_counts room;
    uint16_t *const pools[] = {&room.bodies, &room.moving, &room.shapes,    &room.contacts,
                               &room.joints, &room.events, &room.tile_edits};
    const clack_status statuses[] = {CLACK_ERR_BODIES_FULL,    CLACK_ERR_MOVING_FULL, CLACK_ERR_SHAPES_FULL,
                                     CLACK_ERR_CONTACTS_FULL,  CLACK_ERR_JOINTS_FULL, CLACK_ERR_EVENTS_FULL,
                                     CLACK_ERR_TILE_EDITS_FULL};
    for (int i = 0; i < COUNT(pools); i++) {
        room = info.needs;
        --*pools[i];
        assert_refused(dirty_world(&room), &catalog, statuses[i]);
    }
}

TEST(other_versions_and_formats_are_named) {
    clack_world *world = dirty_world(NULL);
    open_words(OTHER_FIXTURE, COUNT(OTHER_FIXTURE));
    assert_refused(world, &catalog, CLACK_ERR_NUMBER_FORMAT);
    open_fixture();
    forge(AT_VERSION, CLACK_SAVE_VERSION + 1);
    assert_refused(world, &catalog, CLACK_ERR_VERSION);
    open_fixture();
    assert_ok(load_from_file(world, &catalog));
}

TEST(missing_geometry_and_kinds_are_named) {
    clack_world *world = dirty_world(NULL);
    open_fixture();
    assert_refused(world, NULL, CLACK_ERR_MISSING_GEOMETRY);
    assert_refused(world, &(clack_catalog){all_geometry, 3, all_kinds, JOINT_KINDS},
                   CLACK_ERR_MISSING_GEOMETRY);
    assert_refused(world, &(clack_catalog){all_geometry, 4, all_kinds, JOINT_KINDS - 1},
                   CLACK_ERR_MISSING_KIND);

    static const uint8_t other_cells[2][6] = {{1, 1, 1, 1, 1, 1}, {3, 0, 0, 0, 0, 1}};
    clack_polygon other_wedge = wedge;
    clack_tilemap other_level = level;
    clack_heightfield other_hills = hills;
    clack_chain other_gully = gully;
    other_wedge.points[2].y = R(0.75);
    other_level.cells = other_cells;
    other_hills.spacing = R(3);
    other_gully.flags = CLACK_CHAIN_FLIP;
    const void *const changed[] = {&other_wedge, &other_level, &other_hills, &other_gully};
    for (int i = 0; i < COUNT(changed); i++) {
        clack_borrowed geometry[COUNT(all_geometry)];
        const clack_catalog names = {geometry, 4, all_kinds, JOINT_KINDS};
        memcpy(geometry, all_geometry, sizeof geometry);
        geometry[i].data = changed[i];
        assert_refused(world, &names, CLACK_ERR_MISSING_GEOMETRY);
        geometry[i] = all_geometry[(i + 1) % COUNT(changed)];
        assert_refused(world, &names, CLACK_ERR_MISSING_GEOMETRY);
    }
}

TEST(misuse_is_refused) {
    open_fixture();
    clack_world *world = loaded();
    const uint32_t hash = clack_world_hash(world);
    assert_status(load_from_file(world, &catalog), CLACK_ERR_IN_USE);
    assert_ok(check_with(world, &catalog));
    assert_status(load_from_file(NULL, &catalog), CLACK_ERR_INVALID);
    assert_status(clack_load(new_world(), &catalog, NULL, NULL), CLACK_ERR_INVALID);
    assert_status(check_with(NULL, &(clack_catalog){.geometry_count = 1}), CLACK_ERR_INVALID);
    assert_status(clack_save_inspect(NULL, NULL, NULL), CLACK_ERR_INVALID);
    assert_status(clack_save(world, &catalog, NULL, NULL), CLACK_ERR_INVALID);

    file.size = 0;
    file.limit = 1000;
    assert_status(clack_save(world, NULL, write_file, NULL), CLACK_ERR_MISSING_GEOMETRY);
    assert_int_equal(file.size, 0);
    assert_status(clack_save(world, &catalog, write_file, NULL), CLACK_ERR_WRITE);
    assert_int_equal(clack_world_hash(world), hash);
}

/* Where each of `count` places is too slow, these take the first ones and then a sample. */
static size_t next_place(size_t place, size_t stride) { return place + (place < 64 ? 1 : stride); }

TEST(every_truncation_is_refused) {
    clack_world *world = dirty_world(NULL);
    open_fixture();
    for (file.size = 0; file.size < sizeof OUR_FIXTURE; file.size = next_place(file.size, ROUNDS(1, 251)))
        assert_status(load_from_file(world, &catalog), CLACK_ERR_TRUNCATED);
    file.size = sizeof OUR_FIXTURE - 1;
    assert_refused(world, &catalog, CLACK_ERR_TRUNCATED);
    assert_int_equal(clack_world_stats(world).peak.bodies, 0);
}

TEST(a_change_to_every_byte_is_refused) {
    clack_world *world = dirty_world(NULL);
    open_fixture();
    random_seed(1);
    for (size_t i = 0; i < file.size; i = next_place(i, ROUNDS(1, 251))) {
        const uint8_t change = (uint8_t)(1 + random_below(255));
        file.bytes[i] ^= change;
        assert_status(load_from_file(world, &catalog), CLACK_ERR_CORRUPT);
        if (i % 16 == 0) assert_refused(world, &catalog, CLACK_ERR_CORRUPT);
        file.bytes[i] ^= change;
    }
    assert_ok(load_from_file(world, &catalog));
}

static size_t find_word(uint32_t word, size_t from) {
    while (from < file.size / 4 && word_at(from) != word) from++;
    assert_true(from < file.size / 4);
    return from;
}

TEST(a_valid_checksum_over_a_bad_index_or_value_is_refused) {
    clack_world *world = dirty_world(NULL);
    open_fixture();
    /* Records are found by their tags, and fields by docs/saves.md. */
    const size_t crate = find_word(BODY_TAG + CRATE, AT_CONTENTS),
                 gear = find_word(JOINT_TAG + CLACK_GEAR, crate);
    const size_t ball = find_word(BALL_SHAPE_TAG, crate);
    const struct {
        size_t at;
        uint32_t word;
        bool needs_links;
    } faults[] = {{AT_CONTENTS, 0, false},                     /* units per metre */
                  {AT_CONTENTS + 2, bits_of(R(-2000)), false}, /* gravity */
                  {AT_CONTENTS + 4, 17, false},                /* sub-steps */
                  {crate - 5, 3, false},                       /* type */
                  {crate - 3, 0x7FC00000, false},              /* x: not a number, or out of range */
                  {crate + 1, inspect().needs.shapes, false},  /* first shape */
                  {crate + 1, 0, true},                        /* another body's shape */
                  {crate + 2, 0xFFFF, true},                   /* its contacts are lost */
                  {ball - 3, BODY_SLOTS, false},               /* the shape's body */
                  {ball - 3, GAP, true},                       /* a free slot */
                  {ball - 2, word_at(find_word(BODY_TAG + BALL, crate) + 1), true}, /* next: itself */
                  {ball + 1, 0, false},                                             /* density */
                  {ball + 15, 0, false},                                            /* radius */
                  {gear - 6, 12, false},                                            /* kind */
                  {gear - 5, word_at(gear - 4), false}, /* a body joined to itself */
                  {gear - 5, GAP, true},
                  {gear + 16, 0, false}}; /* ratio */
    for (int i = 0; i < COUNT(faults); i++) {
        open_fixture();
        forge(faults[i].at, faults[i].word);
        assert_status(load_from_file(world, &catalog), CLACK_ERR_CORRUPT);
        assert_status(check_with(world, &catalog), faults[i].needs_links ? CLACK_OK : CLACK_ERR_CORRUPT);
    }
}

/* Some changes, as to a tag, make another good save. The sanitizers watch the steps. */
static void forge_each_word(size_t stride) {
    static const clack_counts room = {32, 32, 32, 64, 16, 64, 4};
    int refused = 0, accepted = 0;
    random_seed(2);
    const uint32_t version = word_at(AT_SIMULATION);
    for (size_t at = AT_SIMULATION; at + 1 < file.size / 4; at = next_place(at, stride)) {
        const uint32_t was = word_at(at);
        const uint32_t words[] = {was + 1, was - 1, 0, 0xFFFF, 0x80000000U, 0x7FFFFFFF, was ^ 1U << at % 32};
        if (random_below(4) == 0) set_word(AT_SIMULATION, 0);
        forge(at, words[random_below(COUNT(words))]);
        clack_world *world = dirty_world(&room);
        const clack_status status = load_from_file(world, &catalog);
        set_word(at, was);
        set_word(AT_SIMULATION, version);
        if (status) {
            refused++;
            continue;
        }
        accepted++;
        for (int step = 0; step < 2; step++) assert_true(clack_step(world, DT) >= 0);
        assert_sound(world);
    }
    assert_true(refused > 0 && accepted > 0);
}

/* Only a new save is sure to have its cache words read. */
TEST(any_forged_word_is_refused_or_gives_a_sound_world) {
    clack_world *live = new_world();
    assert_ok(build_everything(live));
    assert_ok(save(live));
    forge_each_word(ROUNDS(1, 97));
    live = new_world();
    assert_ok(build_hoist(live));
    assert_ok(save(live));
    forge_each_word(ROUNDS(1, 97));
    open_action_fixture();
    forge_each_word(ROUNDS(1, 197));
}

TEST(the_fixture_with_a_field_and_a_bitmap_opens_whole) {
    open_words(pond_fixture, COUNT(pond_fixture));
    forge_another_simulation_version();
    clack_world *world = new_world();
    assert_ok(load_from_file(world, &pond_catalog));
    const clack_settings settings = clack_world_settings(world);
    assert_true(settings.friction_mixing == CLACK_MIX_LEAST &&
                settings.restitution_mixing == CLACK_MIX_PRODUCT);
    assert_int_equal(clack_world_event_categories(world, 0x8000), 5);
    assert_int_equal(clack_world_event_categories(world, 1), 0xFFFF);
    assert_real_near(clack_body_top_speed(world, body_in(PEBBLE)), 2, 0);
    clack_event hit;
    assert_true(clack_event_pop(world, &hit));
    assert_real_near(hit.speed, 2, 1.5 * 10 / 64); /* the top speed holds at the ends of a step */
    assert_real_near(clack_event_impulse(&hit), to_double(hit.speed), 0.001);
    run_steps(world, 400);
    assert_near(y_of(world, body_in(FLOATER)), 0, 0.01);
    assert_vec_near(clack_body_velocity(world, body_in(FLOATER)), 0.125, 0, 0.01);
    assert_near(y_of(world, body_in(PEBBLE)), -2.75, 0.005);

    world = new_world();
    assert_ok(load_from_file(world, &pond_catalog));
    assert_has_figures(world, pond_figures, COUNT(pond_figures));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fixture_of_every_feature_opens_whole),
        cmocka_unit_test(the_fixture_in_mid_action_opens_whole),
        cmocka_unit_test(the_fixture_of_format_2_opens_whole),
        cmocka_unit_test(format_1_with_the_kind_or_flag_of_format_2_is_corrupt),
        cmocka_unit_test(a_distance_joint_of_format_1_with_a_motor_and_no_spring_stays_rigid),
        cmocka_unit_test(the_scene_words_of_a_new_save_hold_every_figure),
        cmocka_unit_test(another_simulation_version_keeps_motion_and_forces),
        cmocka_unit_test(a_new_save_of_each_scene_continues_bit_for_bit),
        cmocka_unit_test(a_save_from_any_step_continues_bit_for_bit),
        cmocka_unit_test(a_world_in_pixels_and_an_empty_one_continue),
        cmocka_unit_test(reads_may_be_short_and_stop_at_the_end_of_the_save),
        cmocka_unit_test(the_needs_are_exact_and_a_small_pool_is_named),
        cmocka_unit_test(other_versions_and_formats_are_named),
        cmocka_unit_test(missing_geometry_and_kinds_are_named),
        cmocka_unit_test(misuse_is_refused),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_change_to_every_byte_is_refused),
        cmocka_unit_test(a_valid_checksum_over_a_bad_index_or_value_is_refused),
        cmocka_unit_test(any_forged_word_is_refused_or_gives_a_sound_world),
        cmocka_unit_test(the_fixture_with_a_field_and_a_bitmap_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
