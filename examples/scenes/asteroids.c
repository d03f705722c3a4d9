/* Asteroids orbit a planet, whose laser cuts them apart. */
#include "parts.h"

enum {
    ROCKS = 4,
    CUTS_TO_WIN = 12,
    MOST_PIECES = ROCKS + 2 * CUTS_TO_WIN,
    POLYGONS = 80,
    RELOAD_STEPS = 40,
    FLASH_STEPS = 6,
    OUTLINE = 12
};

#define PLANET CLACK_REAL(3)
#define PULL CLACK_REAL(10)
#define RANGE CLACK_REAL(16)
#define TURN_STEP CLACK_REAL(0.04)

static CLACK_STORAGE(MOST_PIECES + 2, MOST_PIECES, POLYGONS + 4, 120, 0) storage;

/* Shapes borrow the polygons, and a snapshot does not hold them. */
static struct {
    clack_polygon polygons[POLYGONS];
    int32_t used, cuts, reloading;
    clack_body planet, gun;
    clack_shape beam;
    clack_real aim;
    bool won;
} game;

/* The even ones are dented, and so of several pieces. Each starts at the speed of a circular orbit. */
static void add_rock(clack_world *world, int32_t number) {
    const clack_real distance = clack_ratio(16 + 3 * number, 2), angle = clack_ratio(8 * number, 5);
    const clack_real speed = clack_mul(PLANET, clack_sqrt(clack_div(PULL, distance)));
    clack_vec2 outline[OUTLINE];
    for (int32_t i = 0; i < OUTLINE; i++)
        outline[i] = polar(clack_ratio(number % 2 || i % 4 ? 20 + (i * 7 + number) % 3 : 13, 16),
                           times(CLACK_PI, 2 * i) / OUTLINE);
    clack_polygon *pieces = &game.polygons[game.used];
    const int32_t count = number % 2
                              ? !clack_polygon_reduce(world, outline, OUTLINE, pieces)
                              : clack_outline_split(world, outline, OUTLINE, pieces, POLYGONS - game.used);
    const clack_body_def def = {.type = CLACK_DYNAMIC,
                                .position = polar(distance, angle),
                                .velocity = polar(speed, angle + CLACK_PI / 2),
                                .spin = CLACK_REAL(0.4)};
    clack_body rock = {0};
    clack_body_create(world, &def, &rock);
    for (int32_t i = 0; i < count; i++)
        clack_add_polygon(world, rock, &pieces[i], &(clack_shape_def){.tag = PAINT_RED + (uint32_t)number},
                          NULL);
    game.used += count;
}

static void show_beam(clack_world *world, clack_real reach) {
    const clack_geometry beam = {
        .type = CLACK_CAPSULE, .a = {PLANET, 0}, .b = {reach, 0}, .radius = CLACK_REAL(0.08)};
    clack_shape_set_geometry(world, game.beam, &beam);
}

static void build(clack_world *world) {
    game.used = game.cuts = game.reloading = 0;
    game.aim = 0;
    game.won = false;
    game.planet = add_body(world, CLACK_STATIC, CLACK_VEC(0, 0));
    clack_add_circle(world, game.planet, PLANET, &(clack_shape_def){.tag = PAINT_TEAL}, NULL);
    clack_add_field(world, game.planet, &(clack_geometry){.type = CLACK_CIRCLE, .radius = times(RANGE, 20)},
                    &(clack_field){.type = CLACK_FIELD_RADIAL_GRAVITY, .pull = PULL, .radius = PLANET}, NULL,
                    NULL);
    game.gun = add_body(world, CLACK_STATIC, CLACK_VEC(0, 0));
    clack_add_circle(
        world, game.gun, CLACK_REAL(0.1),
        &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR, .filter.ignores = 0xFFFF, .tag = PAINT_WHITE},
        &game.beam);
    show_beam(world, PLANET + CLACK_REAL(1));
    for (int32_t i = 0; i < ROCKS; i++) add_rock(world, i);
}

static void part(clack_world *world, clack_body body, clack_vec2 change) {
    clack_body_apply_impulse(world, body, clack_scale(change, clack_body_mass(world, body).mass));
}

static void fire(clack_world *world) {
    enum { ROOM = 24 }; /* for the pieces of the largest rock */
    const clack_vec2 end = polar(RANGE, game.aim);
    clack_hit hit;
    clack_split split;
    game.reloading = RELOAD_STEPS;
    show_beam(world, RANGE);
    if (game.used + ROOM > POLYGONS || game.cuts == 2 * CUTS_TO_WIN ||
        !clack_ray_nearest(world, CLACK_VEC(0, 0), end, &(clack_query){.skip = game.planet}, &hit) ||
        clack_body_cut(world, hit.body, hit.point, end, &game.polygons[game.used], ROOM, &split) ||
        !split.right.id)
        return;
    game.used += split.polygons_used;
    game.won |= ++game.cuts == CUTS_TO_WIN;
    part(world, hit.body, polar(CLACK_REAL(0.2), game.aim + CLACK_PI / 2));
    part(world, split.right, polar(CLACK_REAL(0.2), game.aim - CLACK_PI / 2));
}

static void input(clack_world *world, uint32_t buttons) {
    game.aim = clack_body_angle(world, game.gun) + (buttons & SCENE_LEFT    ? TURN_STEP
                                                    : buttons & SCENE_RIGHT ? -TURN_STEP
                                                                            : 0);
    clack_body_set_pose(world, game.gun, CLACK_VEC(0, 0), game.aim);
    if (game.reloading && --game.reloading == RELOAD_STEPS - FLASH_STEPS)
        show_beam(world, PLANET + CLACK_REAL(1));
    if (buttons & SCENE_ACTION && !game.reloading) fire(world);
}

/* Goes for the heaviest in range. */
static uint32_t script(const clack_world *world, int32_t step) {
    clack_real heaviest = 0;
    clack_vec2 target = {0, 0};
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) {
        const clack_real mass = clack_body_mass(world, body).mass;
        if (mass <= heaviest || clack_length(clack_body_center(world, body)) > RANGE) continue;
        heaviest = mass;
        target = clack_body_vector_to_local(world, game.gun, clack_body_center(world, body));
    }
    const clack_real off = clack_atan2(target.y, target.x);
    if (game.won || step < 30) return 0;
    return off > TURN_STEP ? SCENE_LEFT : off < -TURN_STEP ? SCENE_RIGHT : SCENE_ACTION;
}

static clack_aabb camera(const clack_world *world) {
    (void)world;
    return (clack_aabb){{-RANGE, -RANGE}, {RANGE, RANGE}};
}

const example_scene asteroids_scene = {
    .name = "asteroids",
    .title = "cut the asteroids 12 times as they orbit",
    .world = {.pools = CLACK_POOLS(storage)},
    .pool_bytes = sizeof storage,
    .build = build,
    .state = &game,
    .state_bytes = sizeof game,
    .input = input,
    .buttons = {{SCENE_LEFT, "left"}, {SCENE_RIGHT, "right"}, {SCENE_ACTION, "fire"}},
    .script = script,
    .script_steps = 60 * SCENE_STEPS_PER_SECOND,
    .camera = camera,
    .prop_size = CLACK_REAL(0.5),
    .won = &game.won,
    .score = &game.cuts,
};
