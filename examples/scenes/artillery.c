/* A gunner lobs shells over a lake, and digs three crates out of a hill until they float. It is in pixels,
 * with y down. */
#include "parts.h"

enum {
    WIDTH = 400,
    HEIGHT = 240,
    WATER_LEVEL = 180,
    GRAVITY = 320,
    MUZZLE_SPEED = 370,
    CRATER = 24,
    CRATES = 3
};
enum { SHAPES = CRATES + 8, BODIES = CRATES + 4 };

#define BARREL CLACK_REAL(14)
#define AIM_STEP CLACK_REAL(0.004)

static CLACK_STORAGE(BODIES, BODIES - 1, SHAPES, 40, 0) storage;

/* The pixels are part of the state, since a snapshot does not hold them. */
static struct {
    uint8_t bits[HEIGHT][WIDTH / 8];
    clack_shape land;
    clack_body gunner, barrel, shell, crates[CRATES];
    clack_mover mover;
    clack_real elevation;
    int32_t afloat;
    bool flying, won;
} game;

static const clack_bitmap land = {
    .bits = game.bits[0], .width = WIDTH, .height = HEIGHT, .pixel_size = CLACK_REAL(1)};

static clack_pose at(int32_t x, int32_t y) { return (clack_pose){clack_vec_from_ints(x, y), 0}; }

static void add_landscape(clack_world *world, clack_body ground) {
    static const struct {
        int16_t x, y, half, radius;
    } hills[] = {{200, 260, 200, 40}, {30, 215, 30, 75}, {320, 215, 55, 75}, {385, 170, 1, 50}};
    for (size_t i = 0; i < sizeof game.bits; i++) ((uint8_t *)game.bits)[i] = 0;
    clack_add_bitmap(world, ground, &land, &(clack_shape_def){.tag = PAINT_GREEN}, &game.land);
    for (int i = 0; i < COUNT_OF(hills); i++) {
        const clack_geometry hill = {.type = CLACK_CAPSULE,
                                     .a = clack_vec_from_ints(-hills[i].half, 0),
                                     .b = clack_vec_from_ints(hills[i].half, 0),
                                     .radius = clack_from_int(hills[i].radius)};
        clack_bitmap_fill(world, game.land, &hill, at(hills[i].x, hills[i].y));
    }
    const clack_geometry lake = {.type = CLACK_BOX,
                                 .center = CLACK_VEC_INIT(WIDTH / 2.0, (WATER_LEVEL + HEIGHT) / 2.0),
                                 .half = CLACK_VEC_INIT(WIDTH / 2.0, (HEIGHT - WATER_LEVEL) / 2.0)};
    clack_add_field(
        world, ground, &lake,
        &(clack_field){.type = CLACK_FIELD_WATER, .density = CLACK_REAL(2), .drag = CLACK_REAL(2)},
        &(clack_shape_def){.tag = PAINT_BLUE}, NULL);
    for (int32_t x = 0; x <= WIDTH; x += WIDTH)
        clack_add_segment(world, ground, clack_vec_from_ints(x, -HEIGHT), clack_vec_from_ints(x, HEIGHT),
                          NULL, NULL);
    clack_add_segment(world, ground, CLACK_VEC(0, HEIGHT), CLACK_VEC(WIDTH, HEIGHT), NULL, NULL);
}

static void build(clack_world *world) {
    add_landscape(world, add_body(world, CLACK_STATIC, CLACK_VEC(0, 0)));
    for (int32_t i = 0; i < CRATES; i++)
        game.crates[i] =
            add_crate(world, clack_vec_from_ints(266 + 24 * i, 133), CLACK_VEC(6, 6), PAINT_WOOD);
    game.mover = (clack_mover){.up = CLACK_VEC_INIT(0, -1),
                               .max_slope = CLACK_REAL(1),
                               .step_height = CLACK_REAL(3),
                               .snap_distance = CLACK_REAL(4)};
    game.gunner = add_body(world, CLACK_KINEMATIC, CLACK_VEC(30, 130));
    clack_add_circle(world, game.gunner, CLACK_REAL(7), &(clack_shape_def){.tag = PAINT_RED},
                     &game.mover.shape);
    game.barrel = add_body(world, CLACK_STATIC, CLACK_VEC(0, 0));
    clack_add_capsule(
        world, game.barrel, CLACK_VEC(0, 0), CLACK_VEC_OF(BARREL, 0), CLACK_REAL(1.5),
        &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR, .filter.ignores = 0xFFFF, .tag = PAINT_STEEL}, NULL);
    game.shell = add_ball(world, CLACK_VEC(0, 0), CLACK_REAL(2.5), PAINT_WHITE);
    clack_body_set_enabled(world, game.shell, false);
    game.elevation = CLACK_REAL(1);
    game.afloat = 0;
    game.flying = game.won = false;
}

static clack_vec2 muzzle(const clack_world *world) {
    return clack_plus(clack_body_position(world, game.gunner), polar(BARREL, -game.elevation));
}

static void burst(clack_world *world) {
    const clack_vec2 center = clack_body_position(world, game.shell);
    clack_body_set_enabled(world, game.shell, game.flying = false);
    clack_bitmap_carve(world, game.land,
                       &(clack_geometry){.type = CLACK_CIRCLE, .radius = CLACK_REAL(CRATER)},
                       (clack_pose){center, 0});
    clack_explode(
        world, &(clack_explosion){center, CLACK_REAL(CRATER / 2.0), CLACK_REAL(CRATER), CLACK_REAL(4)}, NULL);
}

static bool is_afloat(const clack_world *world, clack_body crate) {
    return clack_body_position(world, crate).y > CLACK_REAL(WATER_LEVEL - 5);
}

static void input(clack_world *world, uint32_t buttons) {
    game.mover.velocity.x = buttons & SCENE_LEFT    ? CLACK_REAL(-40)
                            : buttons & SCENE_RIGHT ? CLACK_REAL(40)
                                                    : 0;
    game.mover.velocity.y += clack_ratio(GRAVITY, SCENE_STEPS_PER_SECOND);
    clack_mover_move(world, &game.mover, SCENE_STEP);
    if (buttons & SCENE_UP && game.elevation < CLACK_PI) game.elevation += AIM_STEP;
    if (buttons & SCENE_DOWN && game.elevation > 0) game.elevation -= AIM_STEP;
    clack_body_set_pose(world, game.barrel, clack_body_position(world, game.gunner), -game.elevation);

    if (game.flying && clack_body_contacts(world, game.shell, NULL, 0)) burst(world);
    if (buttons & SCENE_ACTION && !game.flying) {
        clack_body_set_enabled(world, game.shell, game.flying = true);
        put(world, game.shell, muzzle(world));
        clack_body_set_velocity(world, game.shell, polar(CLACK_REAL(MUZZLE_SPEED), -game.elevation));
    }
    game.afloat = 0;
    for (int i = 0; i < CRATES; i++) game.afloat += is_afloat(world, game.crates[i]);
    game.won |= game.afloat == CRATES;
}

/* Lobs at the first crate that is dry: higher if the shell would pass over it. */
static uint32_t script(const clack_world *world, int32_t step) {
    int target = 0;
    while (target < CRATES && is_afloat(world, game.crates[target])) target++;
    if (step < 30) return SCENE_RIGHT;
    if (target == CRATES || game.won) return 0;
    const clack_vec2 way = clack_minus(clack_body_position(world, game.crates[target]), muzzle(world));
    const clack_vec2 velocity = polar(CLACK_REAL(MUZZLE_SPEED), -game.elevation);
    const clack_real time = clack_div(way.x, velocity.x);
    const clack_real under = clack_mul(time, velocity.y + times(time, GRAVITY / 2)) - way.y;
    if (under < -CLACK_REAL(12)) return SCENE_UP;
    return under > CLACK_REAL(12) && game.elevation > CLACK_PI / 4 ? SCENE_DOWN : SCENE_ACTION;
}

static clack_aabb camera(const clack_world *world) {
    (void)world;
    return (clack_aabb){CLACK_VEC_INIT(0, 0), CLACK_VEC_INIT(WIDTH, HEIGHT)};
}

const example_scene artillery_scene = {
    .name = "artillery",
    .title = "shell the hill until its three crates float",
    .world = {.gravity = CLACK_VEC_INIT(0, GRAVITY),
              .pools = CLACK_POOLS(storage),
              .units_per_meter = CLACK_REAL(16)},
    .pool_bytes = sizeof storage,
    .build = build,
    .state = &game,
    .state_bytes = sizeof game,
    .input = input,
    .buttons = {{SCENE_LEFT, "left"},
                {SCENE_RIGHT, "right"},
                {SCENE_UP, "raise"},
                {SCENE_DOWN, "lower"},
                {SCENE_ACTION, "fire"}},
    .script = script,
    .script_steps = 90 * SCENE_STEPS_PER_SECOND,
    .camera = camera,
    .y_is_down = true,
    .prop_size = CLACK_REAL(6),
    .won = &game.won,
    .score = &game.afloat,
    .land = &land,
};
