/* A car on two wheel joints drives over a height field, through a stack of crates, to a flag. */
#include "parts.h"

enum { POINTS = 281, FLAT_UNTIL = 44, FLAT_FROM = 250 }; /* half a metre apart */
enum { CRATE_ROWS = 4, CRATES = CRATE_ROWS * (CRATE_ROWS + 1) / 2, MOVING = 3 + CRATES };

enum { CAR_GROUP = 1 };

static CLACK_STORAGE(MOVING + 1, MOVING, MOVING + 8, 80, 2) storage;
static clack_real heights[POINTS];
static const clack_heightfield hills = {.heights = heights, .count = POINTS, .spacing = CLACK_REAL(0.5)};

static const clack_vec2 start = CLACK_VEC_INIT(6, 1), flag = CLACK_VEC_INIT(129, 0);
static const clack_vec2 axles[2] = {CLACK_VEC_INIT(-1, -0.5), CLACK_VEC_INIT(1, -0.5)};

static struct {
    clack_body chassis, wheels[2];
    clack_joint springs[2];
    bool was_righting, won;
} game;

/* Two waves, which fade out toward the flat ground at each end. */
static clack_real height_at(int32_t point) {
    const int32_t from_start = point - FLAT_UNTIL, to_end = FLAT_FROM - point, fade = 24;
    const int32_t inside = from_start < to_end ? from_start : to_end;
    if (inside <= 0) return 0;
    const clack_real waves = clack_mul(CLACK_REAL(1.3), clack_sin(clack_ratio(from_start, 9))) +
                             clack_mul(CLACK_REAL(0.4), clack_sin(clack_ratio(from_start * 3, 10)));
    return clack_mul(waves, clack_ratio(inside < fade ? inside : fade, fade));
}

static void add_course(clack_world *world) {
    static const clack_polygon pennant = {
        .count = 3,
        .points = {CLACK_VEC_INIT(129, 2.4), CLACK_VEC_INIT(130.5, 2.9), CLACK_VEC_INIT(129, 3.4)}};
    const clack_body ground = add_body(world, CLACK_STATIC, CLACK_VEC(0, 0));
    for (int32_t i = 0; i < POINTS; i++) heights[i] = height_at(i);
    clack_add_heightfield(world, ground, &hills, NULL, NULL);
    clack_add_segment(world, ground, CLACK_VEC(0, 0), CLACK_VEC(0, 30), NULL, NULL);
    clack_add_segment(world, ground, CLACK_VEC(140, 0), CLACK_VEC(140, 30), NULL, NULL);

    clack_shape_def scenery = {.filter.ignores = UINT16_MAX, .tag = PAINT_YELLOW};
    clack_add_polygon(world, ground, &pennant, &scenery, NULL);
    scenery.tag = PAINT_WHITE;
    clack_add_capsule(world, ground, flag, clack_plus(flag, CLACK_VEC(0, 3.4)), CLACK_REAL(0.05), &scenery,
                      NULL);

    for (int row = 0; row < CRATE_ROWS; row++) {
        for (int i = 0; i < CRATE_ROWS - row; i++) {
            const clack_vec2 at = {CLACK_REAL(15) + times(CLACK_REAL(0.33), 2 * i + row),
                                   times(CLACK_REAL(0.3), 2 * row + 1)};
            add_crate(world, at, CLACK_VEC(0.3, 0.3), PAINT_WOOD);
        }
    }
}

static void add_car(clack_world *world) {
    static const clack_polygon hull = {.count = 6,
                                       .points = {CLACK_VEC_INIT(-1.5, -0.3), CLACK_VEC_INIT(1.55, -0.3),
                                                  CLACK_VEC_INIT(1.65, -0.05), CLACK_VEC_INIT(1.45, 0.18),
                                                  CLACK_VEC_INIT(0.6, 0.3), CLACK_VEC_INIT(-1.55, 0.3)}};
    static const clack_polygon cabin = {.count = 4,
                                        .points = {CLACK_VEC_INIT(-1.2, 0.3), CLACK_VEC_INIT(0.6, 0.3),
                                                   CLACK_VEC_INIT(0.1, 0.8), CLACK_VEC_INIT(-0.9, 0.8)}};
    static const clack_material rubber = {.friction = CLACK_REAL(2)};
    game.chassis = add_body(world, CLACK_DYNAMIC, start);
    clack_add_polygon(world, game.chassis, &cabin,
                      &(clack_shape_def){.filter.group = CAR_GROUP, .tag = PAINT_BLUE}, NULL);
    clack_add_polygon(
        world, game.chassis, &hull,
        &(clack_shape_def){.density = CLACK_REAL(10), .filter.group = CAR_GROUP, .tag = PAINT_RED}, NULL);
    for (int i = 0; i < 2; i++) {
        const clack_vec2 axle = clack_plus(start, axles[i]);
        const clack_shape_def tyre = {
            .density = CLACK_REAL(6), .material = &rubber, .filter.group = CAR_GROUP, .tag = PAINT_STEEL};
        game.wheels[i] = add_body(world, CLACK_DYNAMIC, axle);
        clack_add_circle(world, game.wheels[i], CLACK_REAL(0.48), &tyre, NULL);
        const clack_joint_def def = {.a = game.chassis,
                                     .b = game.wheels[i],
                                     .anchor = axle,
                                     .axis = CLACK_VEC_INIT(0, 1),
                                     .flags = CLACK_JOINT_LIMIT,
                                     .lower = CLACK_REAL(-0.25),
                                     .upper = CLACK_REAL(0.25),
                                     .hertz = CLACK_REAL(4),
                                     .damping_ratio = CLACK_REAL(0.7)};
        clack_wheel_create(world, &def, &game.springs[i]);
    }
}

static void build(clack_world *world) {
    add_course(world);
    add_car(world);
    game.was_righting = game.won = false;
}

static bool is_overturned(const clack_world *world) {
    return clack_cos(clack_body_angle(world, game.chassis)) < CLACK_REAL(0.3);
}

static bool is_stuck(const clack_world *world) {
    return clack_length(clack_body_velocity(world, game.chassis)) < CLACK_REAL(0.5);
}

static bool is_lost(const clack_world *world) {
    const clack_vec2 at = clack_body_position(world, game.chassis);
    return at.x < 0 || at.x > times(hills.spacing, POINTS - 1) || at.y < CLACK_REAL(-5);
}

static bool has_room(const clack_world *world, clack_vec2 at) {
    const clack_aabb room = {clack_minus(at, CLACK_VEC(1.7, 1.3)), clack_plus(at, CLACK_VEC(1.7, 0.8))};
    return !clack_overlap_box(world, room, &(clack_query){.filter = {.category = 1, .group = CAR_GROUP}},
                              NULL, 0);
}

/* Just clear of the ground and the crates there. */
static void set_down(clack_world *world, clack_real x) {
    const int32_t nearest = clack_to_int(clack_div(x, hills.spacing));
    const int32_t point = nearest < 6 ? 6 : nearest < POINTS - 6 ? nearest : POINTS - 6;
    clack_vec2 at = {times(hills.spacing, point), heights[point] + CLACK_REAL(1)};
    while (!has_room(world, at)) at.y += CLACK_REAL(0.25);
    put(world, game.chassis, at);
    for (int i = 0; i < 2; i++) put(world, game.wheels[i], clack_plus(at, axles[i]));
}

/* With neither pedal down, the motors are a light brake. */
static void input(clack_world *world, uint32_t buttons) {
    const int32_t heading = !!(buttons & SCENE_RIGHT) - !!(buttons & SCENE_LEFT);
    for (int i = 0; i < 2; i++) {
        clack_joint_set_motor(world, game.springs[i], times(CLACK_REAL(-19), heading),
                              heading ? CLACK_REAL(45) : CLACK_REAL(20));
    }
    if (is_lost(world)) set_down(world, start.x);
    const clack_vec2 at = clack_body_position(world, game.chassis);
    const bool is_righting = buttons & SCENE_ACTION;
    if (is_righting && !game.was_righting && (is_overturned(world) || is_stuck(world)))
        set_down(world, at.x - CLACK_REAL(3)); /* back from a crate that it may be stuck on */
    game.was_righting = is_righting;
    game.won |= at.x > flag.x && at.y < flag.y + CLACK_REAL(3.4);
}

/* It eases off while the nose is high, and now and then asks to be set upright. */
static uint32_t script(const clack_world *world, int32_t step) {
    if (!game.won && step % (2 * SCENE_STEPS_PER_SECOND) == 100) return SCENE_ACTION;
    return game.won || clack_body_angle(world, game.chassis) > CLACK_REAL(0.8) ? 0 : SCENE_RIGHT;
}

static clack_aabb camera(const clack_world *world) {
    const clack_real x = clack_body_position(world, game.chassis).x;
    return (clack_aabb){{x - CLACK_REAL(6), CLACK_REAL(-2.5)}, {x + CLACK_REAL(12), CLACK_REAL(6.5)}};
}

const example_scene car_scene = {
    .name = "car",
    .title = "a car drives over hills to a flag",
    .world = {.gravity = CLACK_VEC_INIT(0, -10), .pools = CLACK_POOLS(storage)},
    .pool_bytes = sizeof storage,
    .build = build,
    .state = &game,
    .state_bytes = sizeof game,
    .input = input,
    .buttons = {{SCENE_LEFT, "reverse"}, {SCENE_ACTION, "upright"}, {SCENE_RIGHT, "drive"}},
    .script = script,
    .script_steps = 60 * SCENE_STEPS_PER_SECOND,
    .camera = camera,
    .prop_size = CLACK_REAL(0.3),
    .won = &game.won,
    .hills = &hills,
};
