/* Bad input and bad handles are refused, change nothing, and reach the error callback. */
#include "support/support.h"

static struct {
    clack_world world;
    CLACK_STORAGE(8, 8, 8, 16, 8) storage;
} memory, saved;

static clack_world *const world = &memory.world;
static clack_body ground, crate;
static clack_shape shape;
static clack_joint hinge, rope, mouse, motor, gear;

static struct {
    int count;
    clack_status status;
    const char *function;
} heard;

static void hear(void *context, clack_status status, const char *function) {
    assert_ptr_equal(context, &heard);
    heard.count++;
    heard.status = status;
    heard.function = function;
}

static clack_world_def world_def(void) {
    return (clack_world_def){.gravity = CLACK_VEC_INIT(0, -10),
                             .pools = CLACK_POOLS(memory.storage),
                             .on_error = hear,
                             .context = &heard};
}

/* Asleep, so that a refused call that woke something would show. */
static void build_scene(void) {
    const clack_world_def def = world_def();
    assert_ok(clack_world_init(world, &def));
    ground = add_floor(world);
    crate = add_crate(world, 0, 0.5);
    shape = shape_of(world, crate);
    const clack_joint_def joint = {
        .a = ground, .b = crate, .flags = CLACK_JOINT_COLLIDE, .anchor = vec(0, 2), .anchor_b = vec(0, 1)};
    assert_ok(clack_revolute_create(world, &joint, &hinge));
    assert_ok(clack_rope_create(world, &joint, &rope));
    assert_ok(clack_mouse_create(world, &joint, &mouse));
    assert_ok(clack_motor_create(world, &joint, &motor));
    assert_ok(clack_gear_create(world, &joint, &gear));
    run_steps(world, 2);
    assert_ok(clack_body_set_awake(world, crate, false));
}

enum { INVALID_OR_RANGE = -100 };

static void watch(void) {
    memcpy(&saved, &memory, sizeof saved);
    heard.count = 0;
}

static void check_refusal(clack_status status, clack_status expected, const char *call, int line) {
    if (expected == INVALID_OR_RANGE) expected = status == CLACK_ERR_RANGE ? status : CLACK_ERR_INVALID;
    check_status(status, expected, call, __FILE__, line);
    check_near(heard.count, 1, 0, "calls of the error callback", __FILE__, line);
    check_status(heard.status, expected, "what the error callback heard", __FILE__, line);
    const size_t length = strlen(heard.function);
    if (strncmp(call, heard.function, length) != 0 || call[length] != '(')
        fail_msg("%s named %s", call, heard.function);
    _assert_memory_equal(&memory, &saved, sizeof saved, __FILE__, line);
}

#define refuses(status, call) (watch(), check_refusal(call, status, #call, __LINE__))
#define invalid(call) (watch(), check_refusal(call, CLACK_ERR_INVALID, #call, __LINE__))
#define too_far(call) (watch(), check_refusal(call, CLACK_ERR_RANGE, #call, __LINE__))
#define wrong_kind(call) (watch(), check_refusal(call, CLACK_ERR_KIND, #call, __LINE__))
#define stale(call) (watch(), check_refusal(call, CLACK_ERR_HANDLE, #call, __LINE__))
#define gives_zero(getter)                                                                                   \
    (watch(), check_refusal((getter) == 0 ? CLACK_ERR_HANDLE : CLACK_OK, CLACK_ERR_HANDLE, #getter, __LINE__))

/* Fixed point has no NaN, and its extremes stand in for it. */
#ifdef CLACK_FIXED
static const clack_real wild[] = {INT32_MAX, INT32_MIN, -INT32_MAX};
#define WILD INVALID_OR_RANGE
#else
static const clack_real wild[] = {NAN, INFINITY, -INFINITY};
#define WILD CLACK_ERR_INVALID
#endif

static void refuse_wild_number(clack_real bad) {
    const clack_real one = CLACK_REAL(1);
    refuses(WILD, clack_world_set_sleep(world, bad, one));
    refuses(WILD, clack_world_set_sleep(world, one, bad));
    refuses(WILD, clack_body_set_spin(world, crate, bad));
    refuses(WILD, clack_body_set_damping(world, crate, bad, one));
    refuses(WILD, clack_body_set_damping(world, crate, one, bad));
    refuses(WILD, clack_body_set_gravity_scale(world, crate, bad));
    refuses(WILD, clack_body_set_sleep(world, crate, bad, one));
    refuses(WILD, clack_body_set_sleep(world, crate, one, bad));
    refuses(WILD, clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .spin = bad}, NULL));
    refuses(WILD,
            clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .linear_damping = bad}, NULL));
    refuses(WILD,
            clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .angular_damping = bad}, NULL));
    refuses(WILD, clack_add_circle(world, crate, bad, NULL, NULL));
    refuses(WILD, clack_add_capsule(world, crate, vec(0, 0), vec(1, 0), bad, NULL, NULL));
    refuses(WILD, clack_joint_set_spring(world, hinge, bad, one));
    refuses(WILD, clack_joint_set_spring(world, hinge, one, bad));
    refuses(WILD, clack_gear_set_ratio(world, gear, bad));
    refuses(WILD,
            clack_ratchet_create(world, &(clack_joint_def){.a = ground, .b = crate, .tooth = bad}, NULL));
    const clack_material materials[] = {{.friction = bad},
                                        {.restitution = bad},
                                        {.rolling_resistance = bad},
                                        {.surface_speed = bad},
                                        {.kick = bad}};
    for (int i = 0; i < COUNT(materials); i++) {
        refuses(WILD, clack_shape_set_material(world, shape, &materials[i]));
        refuses(WILD,
                clack_add_circle(world, crate, one, &(clack_shape_def){.material = &materials[i]}, NULL));
    }
}

static void refuse_wild_vector(clack_vec2 bad) {
    const clack_polygon polygon = {.count = 3, .points = {vec(1, 1), vec(-1, -2), bad}};
    refuses(WILD, clack_world_set_gravity(world, bad));
    refuses(WILD, clack_world_shift_origin(world, bad));
    refuses(WILD, clack_body_create(world, &(clack_body_def){.position = bad}, NULL));
    refuses(WILD, clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .velocity = bad}, NULL));
    refuses(WILD, clack_body_set_pose(world, crate, bad, 0));
    refuses(WILD, clack_body_move_to(world, crate, bad, 0, DT));
    refuses(WILD, clack_body_set_velocity(world, crate, bad));
    refuses(WILD, clack_body_apply_force_at(world, crate, vec(1, 1), bad));
    refuses(WILD, clack_body_apply_impulse_at(world, crate, vec(1, 1), bad));
    refuses(WILD, clack_body_set_mass(world, crate, &(clack_mass){CLACK_REAL(1), CLACK_REAL(1), bad}));
    refuses(WILD, clack_add_box(world, crate, bad, NULL, NULL));
    refuses(WILD, clack_add_segment(world, ground, bad, vec(1, 1), NULL, NULL));
    refuses(WILD, clack_add_capsule(world, ground, vec(1, 1), bad, CLACK_REAL(1), NULL, NULL));
    refuses(WILD, clack_add_polygon(world, crate, &polygon, NULL, NULL));
    refuses(WILD, clack_shape_set_geometry(
                      world, shape,
                      &(clack_geometry){.type = CLACK_CIRCLE, .center = bad, .radius = CLACK_REAL(1)}));
    refuses(WILD, clack_weld_create(world, &(clack_joint_def){.a = ground, .b = crate, .anchor = bad}, NULL));
    refuses(WILD,
            clack_distance_create(world, &(clack_joint_def){.a = ground, .b = crate, .anchor_b = bad}, NULL));
    refuses(WILD,
            clack_pulley_create(
                world, &(clack_joint_def){.a = ground, .b = crate, .ground_a = bad, .ground_b = vec(0, 5)},
                NULL));
    refuses(WILD, clack_mouse_set_target(world, mouse, bad));
    refuses(WILD, clack_motor_set_offset(world, motor, bad, 0));
    assert_true(clack_polygon_hull(polygon.points, 3, NULL) < 0);
}

TEST(wild_values_are_refused) {
    build_scene();
    for (int i = 0; i < COUNT(wild); i++) {
        refuse_wild_number(wild[i]);
        refuse_wild_vector(CLACK_VEC_OF(wild[i], CLACK_REAL(1)));
        refuse_wild_vector(CLACK_VEC_OF(CLACK_REAL(1), wild[i]));
    }
}

enum { UNBOUNDED_ARGUMENTS = 27 };

/* The arguments with no documented limit. */
static clack_status pass_unbounded(int which, clack_real value) {
    const clack_vec2 v = {value, value}, zero = {0, 0};
    const clack_real one = CLACK_REAL(1);
    switch (which) {
    case 0:
        return clack_step(world, value);
    case 1:
        return clack_world_set_restitution_threshold(world, value);
    case 2:
        return clack_world_set_hit_threshold(world, value);
    case 3:
        return clack_body_create(world, &(clack_body_def){.angle = value}, NULL);
    case 4:
        return clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .mass = value}, NULL);
    case 5:
        return clack_body_set_pose(world, crate, zero, value);
    case 6:
        return clack_body_move_to(world, crate, zero, value, DT);
    case 7:
        return clack_body_move_to(world, crate, zero, 0, value);
    case 8:
        return clack_body_apply_force(world, crate, v);
    case 9:
        return clack_body_apply_force_at(world, crate, v, vec(100, 0));
    case 10:
        return clack_body_apply_torque(world, crate, value);
    case 11:
        return clack_body_apply_impulse(world, crate, v);
    case 12:
        return clack_body_apply_impulse_at(world, crate, v, vec(100, 0));
    case 13:
        return clack_body_apply_angular_impulse(world, crate, value);
    case 14:
        return clack_body_set_mass(world, crate, &(clack_mass){.mass = value});
    case 15:
        return clack_body_set_mass(world, crate, &(clack_mass){.mass = one, .inertia = value});
    case 16:
        return clack_shape_set_density(world, shape, value);
    case 17:
        return clack_add_circle(world, crate, one, &(clack_shape_def){.density = value}, NULL);
    case 18:
        return clack_add_circle(world, crate, one, &(clack_shape_def){.flags = CLACK_SHAPE_ONE_WAY, .up = v},
                                NULL);
    case 19:
        return clack_joint_set_limit(world, hinge, value, value);
    case 20:
        return clack_joint_set_motor(world, hinge, value, one);
    case 21:
        return clack_joint_set_motor(world, hinge, one, value);
    case 22:
        return clack_joint_set_rest(world, hinge, value);
    case 23:
        return clack_joint_set_strength(world, motor, value, value);
    case 24:
        return clack_joint_set_break(world, hinge, value, value);
    case 25:
        return clack_rope_set_range(world, rope, 0, value);
    default:
        return clack_wheel_create(world, &(clack_joint_def){.a = ground, .b = crate, .axis = v}, NULL);
    }
}

TEST(extreme_values_are_refused_or_harmless) {
#ifdef CLACK_FIXED
    const clack_real values[] = {INT32_MAX, INT32_MIN, 1, -1};
#else
    const clack_real values[] = {NAN,    INFINITY, -INFINITY, CLACK_REAL_MAX, -CLACK_REAL_MAX,
                                 1e-44F, 1e-20F,   1e20F};
#endif
    for (int which = 0; which < UNBOUNDED_ARGUMENTS; which++) {
        for (int i = 0; i < COUNT(values); i++) {
            build_scene();
            watch();
            const clack_status status = pass_unbounded(which, values[i]);
            if (!isfinite(to_double(values[i])) && status != CLACK_ERR_INVALID)
                fail_msg("call %d took value %d", which, i);
            if (status < 0) assert_memory_equal(&memory, &saved, sizeof saved);
            for (int step = 0; step < 5; step++) assert_true(clack_step(world, DT) >= 0);
            assert_sound(world);
            if (!(length_of(clack_body_position(world, crate)) < 100 && speed_of(world, crate) < 600)) {
                fail_msg("call %d with value %d threw the crate out", which, i);
            }
        }
    }
}

TEST(wrong_signs_unknown_flags_and_nulls_are_invalid) {
    const clack_real one = CLACK_REAL(1);
    build_scene();
    invalid(clack_step(world, -DT));
    invalid(clack_world_set_flags(world, 1U << 20, true));
    invalid(clack_world_set_sleep(world, -one, one));
    invalid(clack_world_set_restitution_threshold(world, -one));
    invalid(clack_world_set_work_limit(world, -1));
    invalid(clack_body_create(world, &(clack_body_def){.type = 3}, NULL));
    invalid(clack_body_create(world, &(clack_body_def){.flags = 1U << 20}, NULL));
    invalid(clack_body_create(world, &(clack_body_def){.type = CLACK_DYNAMIC, .mass = -one}, NULL));
    invalid(clack_bodies_create(world, &(clack_body_def){0}, 1, NULL));
    invalid(clack_bodies_destroy(world, NULL, 1));
    invalid(clack_bodies_set_enabled(world, &crate, -1, false));
    invalid(clack_body_set_type(world, crate, 256));
    invalid(clack_body_set_flags(world, crate, CLACK_BODY_DISABLED, true));
    invalid(clack_body_set_damping(world, crate, one, -one));
    invalid(clack_body_move_to(world, crate, vec(1, 1), 0, 0));
    invalid(clack_body_set_mass(world, crate, &(clack_mass){.mass = one, .inertia = -one}));
    invalid(clack_add_shape(world, crate, NULL, NULL, NULL));
    invalid(clack_add_shape(world, crate, &(clack_geometry){0}, NULL, NULL));
    invalid(clack_add_shape(world, ground, &(clack_geometry){.type = CLACK_TILEMAP}, NULL, NULL));
    invalid(clack_add_polygon(world, crate, NULL, NULL, NULL));
    invalid(clack_add_circle(world, crate, -one, NULL, NULL));
    invalid(clack_add_box(world, crate, vec(1, -1), NULL, NULL));
    invalid(clack_add_circle(world, crate, one, &(clack_shape_def){.density = -one}, NULL));
    invalid(clack_add_circle(world, crate, one, &(clack_shape_def){.flags = 1U << 20}, NULL));
    invalid(clack_shape_set_density(world, shape, 0));
    invalid(clack_shape_set_material(world, shape, &(clack_material){.friction = -one}));
    invalid(clack_shape_set_flags(world, shape, 1U << 20, true));
    invalid(clack_revolute_create(world, NULL, NULL));
    invalid(clack_revolute_create(world, &(clack_joint_def){.a = crate, .b = crate}, NULL));
    invalid(clack_prismatic_create(world, &(clack_joint_def){.a = ground, .b = crate}, NULL));
    invalid(clack_joint_set_limit(world, hinge, one, 0));
    invalid(clack_joint_set_motor(world, hinge, one, -one));
    invalid(clack_joint_set_flags(world, hinge, CLACK_JOINT_LOCAL, true));
    invalid(clack_rope_set_range(world, rope, 2 * one, one));
    assert_status(clack_step(NULL, DT), CLACK_ERR_INVALID);
    assert_status(clack_body_create(NULL, NULL, NULL), CLACK_ERR_INVALID);
    assert_status(clack_body_destroy(NULL, crate), CLACK_ERR_INVALID);
    assert_status(clack_shape_destroy(NULL, shape), CLACK_ERR_INVALID);
    assert_status(clack_joint_destroy(NULL, hinge), CLACK_ERR_INVALID);
    assert_false(clack_body_is_valid(NULL, crate));
    assert_near(y_of(NULL, crate), 0, 0);
}

TEST(documented_ranges_hold_at_their_edges) {
    build_scene();
    too_far(clack_world_set_gravity(world, CLACK_VEC(0, -1001)));
    too_far(clack_world_set_substeps(world, 17));
    too_far(clack_world_set_iterations(world, 65));
    refuses(INVALID_OR_RANGE, clack_world_set_substeps(world, -1));
    refuses(INVALID_OR_RANGE, clack_world_set_iterations(world, 0));
    too_far(clack_world_set_sleep(world, CLACK_REAL(16), CLACK_REAL(1)));
    too_far(clack_body_set_pose(world, crate, CLACK_VEC_OF(CLACK_MAX_POSITION + CLACK_REAL(1), 0), 0));
    too_far(clack_body_set_velocity(world, crate, CLACK_VEC(401, 0)));
    too_far(clack_body_set_spin(world, crate, CLACK_REAL(-4001)));
    too_far(clack_body_set_gravity_scale(world, crate, CLACK_REAL(101)));
    too_far(clack_add_circle(world, crate, CLACK_REAL(0.004), NULL, NULL));
    too_far(clack_add_circle(world, crate, CLACK_REAL(201), NULL, NULL));
    too_far(clack_shape_set_material(world, shape, &(clack_material){.friction = CLACK_REAL(7.1)}));
    assert_ok(clack_add_box(world, ground, CLACK_VEC(300, 0.5), NULL, NULL));
    too_far(clack_body_set_type(world, ground, CLACK_DYNAMIC));

    assert_ok(clack_world_set_sleep(world, CLACK_REAL(15), CLACK_REAL(15)));
    assert_ok(clack_body_set_velocity(world, crate, CLACK_VEC(400, -400)));
    assert_ok(clack_add_circle(world, crate, CLACK_REAL(0.005), NULL, NULL));
    assert_ok(clack_shape_set_material(
        world, shape,
        &(clack_material){CLACK_REAL(7), CLACK_REAL(2), CLACK_REAL(1), CLACK_REAL(-100), CLACK_REAL(100)}));
}

TEST(a_bad_world_definition_leaves_the_old_world) {
    build_scene();
    for (int i = 0; i < 6; i++) {
        clack_world_def def = world_def();
        if (i == 0) def.gravity.x = wild[0];
        if (i == 1) def.units_per_meter = CLACK_REAL(-1);
        if (i == 2) def.units_per_meter = CLACK_REAL(257);
        if (i == 3) def.units_per_meter = CLACK_REAL(0.06);
        if (i == 4) def.flags = 1U << 20;
        if (i == 5) def.events.capacity = 4;
        refuses(INVALID_OR_RANGE, clack_world_init(world, &def));
    }
    const clack_world_def def = world_def();
    assert_status(clack_world_init(NULL, &def), CLACK_ERR_INVALID);
}

TEST(bad_polygons_are_refused) {
    static const struct {
        uint8_t count;
        int8_t points[CLACK_MAX_POLYGON_POINTS][2];
    } cases[] = {
        {2, {{0, 0}, {1, 0}}},
        {3, {{0, 0}, {1, 1}, {2, 2}}},
        {3, {{1, 1}, {1, 1}, {1, 1}}},
        {4, {{0, 0}, {1, 0}, {2, 0}, {1, 1}}},
        {4, {{0, 0}, {1, 1}, {1, 0}, {0, 1}}},                 /* a bow tie */
        {6, {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}, /* an L */
        {5, {{0, 5}, {3, -4}, {-5, 2}, {5, 2}, {-3, -4}}},     /* a star: every corner turns one way */
        {9, {{0, 0}, {1, 0}, {2, 1}, {2, 2}, {1, 3}, {0, 3}, {-1, 2}, {-1, 1}}},
    };
    build_scene();
    for (int i = 0; i < COUNT(cases); i++) {
        clack_polygon polygon = {.count = cases[i].count};
        for (int j = 0; j < COUNT(polygon.points); j++)
            polygon.points[j] = vec(cases[i].points[j][0], cases[i].points[j][1]);
        invalid(clack_add_polygon(world, crate, &polygon, NULL, NULL));
        if (i < 3) assert_status(clack_polygon_hull(polygon.points, polygon.count, NULL), CLACK_ERR_INVALID);
    }
    clack_vec2 ring[9];
    for (int i = 0; i < 9; i++) ring[i] = vec(cos(i * 2 * PI / 9), sin(i * 2 * PI / 9));
    assert_status(clack_polygon_hull(ring, 9, NULL), CLACK_ERR_INVALID);
    assert_ok(clack_polygon_hull(ring, 8, NULL));
}

TEST(a_clockwise_square_is_good_input) {
    static const clack_polygon square = {
        .count = 4, .points = {{0, 0}, CLACK_VEC_INIT(0, 1), CLACK_VEC_INIT(1, 1), CLACK_VEC_INIT(1, 0)}};
    build_scene();
    const clack_body body = add_body(world, CLACK_DYNAMIC, 5, 0.2);
    assert_ok(clack_add_polygon(world, body, &square, NULL, NULL));
    assert_real_near(clack_body_mass(world, body).mass, 1, 0.001);
    assert_real_near(clack_body_mass(world, body).inertia, 1.0 / 6, 0.001);
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, body), 5, 0, 0.01);
}

TEST(calls_for_another_kind_are_refused) {
    const clack_real one = CLACK_REAL(1);
    build_scene();
    const clack_body lift = add_body(world, CLACK_KINEMATIC, 9, 9);
    wrong_kind(clack_body_create(world, &(clack_body_def){.spin = one}, NULL));
    wrong_kind(clack_body_create(world, &(clack_body_def){.mass = one}, NULL));
    wrong_kind(clack_body_set_velocity(world, ground, vec(1, 0)));
    wrong_kind(clack_body_set_damping(world, ground, one, one));
    wrong_kind(clack_body_set_mass(world, ground, NULL));
    wrong_kind(clack_body_apply_force(world, lift, vec(1, 0)));
    wrong_kind(clack_body_apply_angular_impulse(world, lift, one));
    wrong_kind(clack_rope_set_range(world, hinge, 0, one));
    wrong_kind(clack_mouse_set_target(world, hinge, vec(0, 0)));
    wrong_kind(clack_motor_set_offset(world, mouse, vec(0, 0), 0));
    wrong_kind(clack_gear_set_ratio(world, hinge, one));
    wrong_kind(clack_joint_set_motor(world, rope, one, one));
    wrong_kind(clack_joint_set_limit(world, gear, 0, one));
    wrong_kind(clack_joint_set_spring(world, gear, one, one));
    wrong_kind(clack_joint_set_strength(world, hinge, one, one));
    wrong_kind(clack_weld_create(
        world, &(clack_joint_def){.a = ground, .b = crate, .flags = CLACK_JOINT_MOTOR}, NULL));
}

static void refuse_body(clack_body bad) {
    const clack_real one = CLACK_REAL(1);
    const clack_vec2 v = {one, one};
    assert_false(clack_body_is_valid(world, bad));
    stale(clack_body_destroy(world, bad));
    stale(clack_bodies_destroy(world, (clack_body[]){crate, bad}, 2));
    stale(clack_bodies_set_enabled(world, (clack_body[]){crate, bad}, 2, false));
    stale(clack_body_set_enabled(world, bad, false));
    stale(clack_body_set_type(world, bad, CLACK_STATIC));
    stale(clack_body_set_flags(world, bad, CLACK_BODY_BULLET, true));
    stale(clack_body_set_tag(world, bad, 1));
    stale(clack_body_set_pose(world, bad, v, one));
    stale(clack_body_set_velocity(world, bad, v));
    stale(clack_body_set_spin(world, bad, one));
    stale(clack_body_move_to(world, bad, v, one, one));
    stale(clack_body_apply_force(world, bad, v));
    stale(clack_body_apply_force_at(world, bad, v, v));
    stale(clack_body_apply_torque(world, bad, one));
    stale(clack_body_apply_impulse(world, bad, v));
    stale(clack_body_apply_impulse_at(world, bad, v, v));
    stale(clack_body_apply_angular_impulse(world, bad, one));
    stale(clack_body_set_damping(world, bad, one, one));
    stale(clack_body_set_gravity_scale(world, bad, one));
    stale(clack_body_set_mass(world, bad, NULL));
    stale(clack_body_set_awake(world, bad, true));
    stale(clack_body_set_sleep(world, bad, one, one));
    stale(clack_add_box(world, bad, v, NULL, NULL));
    stale(clack_weld_create(world, &(clack_joint_def){.a = bad, .b = crate}, NULL));
    stale(clack_weld_create(world, &(clack_joint_def){.a = ground, .b = bad}, NULL));
    gives_zero(clack_body_type(world, bad));
    gives_zero(clack_body_flags(world, bad));
    gives_zero(clack_body_tag(world, bad));
    gives_zero(clack_body_position(world, bad).y);
    gives_zero(clack_body_angle(world, bad));
    gives_zero(clack_body_to_world(world, bad, v).y);
    gives_zero(clack_body_to_local(world, bad, v).y);
    gives_zero(clack_body_velocity(world, bad).y);
    gives_zero(clack_body_velocity_at(world, bad, v).y);
    gives_zero(clack_body_spin(world, bad));
    gives_zero(clack_body_linear_damping(world, bad));
    gives_zero(clack_body_angular_damping(world, bad));
    gives_zero(clack_body_gravity_scale(world, bad));
    gives_zero(clack_body_mass(world, bad).mass);
    gives_zero(clack_body_is_awake(world, bad));
    gives_zero(clack_body_next_shape(world, bad, (clack_shape){0}).id);
    gives_zero(clack_body_next_joint(world, bad, (clack_joint){0}).id);
    gives_zero(clack_body_contacts(world, bad, NULL, 0));
}

static void refuse_shape(clack_shape bad) {
    assert_false(clack_shape_is_valid(world, bad));
    stale(clack_shape_destroy(world, bad));
    stale(clack_shape_set_geometry(world, bad, &(clack_geometry){.type = CLACK_BOX, .half = vec(1, 1)}));
    stale(clack_shape_set_material(world, bad, &(clack_material){0}));
    stale(clack_shape_set_filter(world, bad, (clack_filter){0}));
    stale(clack_shape_set_density(world, bad, CLACK_REAL(2)));
    stale(clack_shape_set_flags(world, bad, CLACK_SHAPE_SENSOR, true));
    stale(clack_shape_set_tag(world, bad, 1));
    gives_zero(clack_shape_body(world, bad).id);
    gives_zero(clack_shape_geometry(world, bad).type);
    gives_zero(clack_shape_material(world, bad).friction);
    gives_zero(clack_shape_filter(world, bad).category);
    gives_zero(clack_shape_density(world, bad));
    gives_zero(clack_shape_flags(world, bad));
    gives_zero(clack_shape_tag(world, bad));
    gives_zero(clack_shape_bounds(world, bad).max.y);
}

static void refuse_joint(clack_joint bad) {
    const clack_real one = CLACK_REAL(1);
    assert_false(clack_joint_is_valid(world, bad));
    stale(clack_joint_destroy(world, bad));
    stale(clack_joint_set_flags(world, bad, CLACK_JOINT_COLLIDE, false));
    stale(clack_joint_set_limit(world, bad, 0, one));
    stale(clack_joint_set_motor(world, bad, one, one));
    stale(clack_joint_set_spring(world, bad, one, one));
    stale(clack_joint_set_rest(world, bad, one));
    stale(clack_joint_set_strength(world, bad, one, one));
    stale(clack_joint_set_break(world, bad, one, one));
    stale(clack_joint_set_tag(world, bad, 1));
    stale(clack_rope_set_range(world, bad, 0, one));
    stale(clack_mouse_set_target(world, bad, vec(1, 1)));
    stale(clack_gear_set_ratio(world, bad, one));
    stale(clack_motor_set_offset(world, bad, vec(1, 1), one));
    gives_zero(clack_joint_type(world, bad));
    gives_zero(clack_joint_tag(world, bad));
    gives_zero(clack_joint_settings(world, bad).a.id);
    gives_zero(clack_joint_angle(world, bad));
    gives_zero(clack_joint_translation(world, bad));
    gives_zero(clack_joint_force(world, bad).y);
    gives_zero(clack_joint_torque(world, bad));
}

TEST(every_call_refuses_a_handle_that_is_not_live) {
    build_scene();
    const uint32_t never_issued[] = {0, UINT32_MAX, 0x10007, 0x10008};
    for (int i = 0; i < COUNT(never_issued); i++) {
        refuse_body((clack_body){never_issued[i]});
        refuse_shape((clack_shape){never_issued[i]});
        refuse_joint((clack_joint){never_issued[i]});
    }

    const clack_body old = crate;
    assert_ok(clack_body_destroy(world, old));
    refuse_shape(shape);
    refuse_joint(hinge);
    crate = add_crate(world, 0, 0.5);
    assert_int_equal(CLACK_SLOT(crate), CLACK_SLOT(old));
    for (int i = 0; i < 5; i++)
        assert_ok(clack_revolute_create(world, &(clack_joint_def){.a = ground, .b = crate}, NULL));
    refuse_body(old);
    refuse_shape(shape);
    refuse_joint(hinge);
}

TEST(a_handle_matches_again_only_after_32768_reuses) {
    build_scene();
    const clack_body first = add_body(world, CLACK_STATIC, 0, 0);
    clack_body body = first;
    for (int32_t reuses = 1; reuses <= 32770; reuses++) {
        const clack_body before = body;
        assert_ok(clack_body_destroy(world, before));
        assert_ok(clack_body_create(world, NULL, &body));
        assert_true(body.id != 0 && CLACK_SLOT(body) == CLACK_SLOT(first));
        assert_true(clack_body_is_valid(world, body) && !clack_body_is_valid(world, before));
        assert_int_equal(clack_body_is_valid(world, first), reuses == 32768);
    }
}

TEST(a_refusal_leaves_the_result_alone) {
    build_scene();
    clack_body body = {123};
    clack_shape added = {123};
    clack_joint joint = {123};
    invalid(clack_body_create(world, &(clack_body_def){.type = 9}, &body));
    invalid(clack_add_circle(world, crate, CLACK_REAL(-1), NULL, &added));
    invalid(clack_weld_create(world, &(clack_joint_def){.a = crate, .b = crate}, &joint));
    assert_true(body.id == 123 && added.id == 123 && joint.id == 123);
}

TEST(the_callback_hears_of_losses_and_not_of_success) {
    build_scene();
    refuses(CLACK_ZERO_STEP, clack_step(world, 0));
    watch();
    run_steps(world, 1);
    assert_false(clack_body_is_valid(world, (clack_body){0}));
    assert_int_equal(heard.count, 0);
}

TEST(statuses_spell_their_names) {
    assert_string_equal(clack_status_name(CLACK_OK), "CLACK_OK");
    assert_string_equal(clack_status_name(CLACK_ERR_HANDLE), "CLACK_ERR_HANDLE");
    assert_string_equal(clack_status_name(CLACK_ERR_BUFFER), "CLACK_ERR_BUFFER");
    assert_string_equal(clack_status_name(CLACK_WORK_CAPPED), "CLACK_WORK_CAPPED");
    assert_string_equal(clack_status_name(CLACK_LOST_EVENTS | CLACK_SATURATED), "CLACK_LOST_EVENTS");
    assert_non_null(clack_status_name(INT32_MIN));
    assert_non_null(clack_status_name(1 << 30));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wild_values_are_refused),
        cmocka_unit_test(extreme_values_are_refused_or_harmless),
        cmocka_unit_test(wrong_signs_unknown_flags_and_nulls_are_invalid),
        cmocka_unit_test(documented_ranges_hold_at_their_edges),
        cmocka_unit_test(a_bad_world_definition_leaves_the_old_world),
        cmocka_unit_test(bad_polygons_are_refused),
        cmocka_unit_test(a_clockwise_square_is_good_input),
        cmocka_unit_test(calls_for_another_kind_are_refused),
        cmocka_unit_test(every_call_refuses_a_handle_that_is_not_live),
        cmocka_unit_test(a_handle_matches_again_only_after_32768_reuses),
        cmocka_unit_test(a_refusal_leaves_the_result_alone),
        cmocka_unit_test(the_callback_hears_of_losses_and_not_of_success),
        cmocka_unit_test(statuses_spell_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
