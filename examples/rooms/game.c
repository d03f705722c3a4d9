/* A walk through five rooms from an LDtk project. Only those near the hero are in the world. */
#include "../scenes/scenes.h"
#include "rooms.h"

enum { MOST_ROOMS_AT_ONCE = 3, GRAVITY = 480, RUN_SPEED = 90, JUMP_SPEED = 200 };

#define NEAR CLACK_REAL(40) /* more than the hero's size and a step's travel */

static CLACK_STORAGE(MOST_ROOMS_AT_ONCE *ROOMS_BODIES + 1, 1, MOST_ROOMS_AT_ONCE *ROOMS_SHAPES + 1, 8,
                     0) storage;

static struct {
    clack_shape shapes[ROOMS_LEVELS][ROOMS_SHAPES];
    bool is_in[ROOMS_LEVELS];
    clack_body hero;
    clack_mover mover;
    bool won;
} game;

static bool is_within(clack_vec2 at, clack_aabb box, clack_real reach) {
    return at.x > box.min.x - reach && at.x < box.max.x + reach && at.y > box.min.y - reach &&
           at.y < box.max.y + reach;
}

static void stream_rooms(clack_world *world) {
    const clack_vec2 at = clack_body_position(world, game.hero);
    for (int i = 0; i < ROOMS_LEVELS; i++) {
        if (!game.is_in[i] || is_within(at, rooms_levels[i].bounds, NEAR)) continue;
        clack_level_destroy(world, game.shapes[i], rooms_levels[i].shape_count);
        game.is_in[i] = false;
    }
    for (int i = 0; i < ROOMS_LEVELS; i++) {
        if (game.is_in[i] || !is_within(at, rooms_levels[i].bounds, NEAR)) continue;
        game.is_in[i] = clack_level_create(world, &rooms_levels[i], game.shapes[i]) == CLACK_OK;
    }
}

static void build(clack_world *world) {
    const clack_level_object *hero = &rooms_levels[ROOMS_GATE].objects[ROOMS_GATE_OBJECT_HERO];
    for (int i = 0; i < ROOMS_LEVELS; i++) game.is_in[i] = false;
    game.won = false;
    game.mover = (clack_mover){
        .up = CLACK_VEC_INIT(0, -1), .max_slope = CLACK_REAL(0.9), .snap_distance = CLACK_REAL(4)};
    clack_body_create(world, &(clack_body_def){.type = CLACK_KINEMATIC, .position = hero->position},
                      &game.hero);
    clack_add_box(world, game.hero, hero->half, NULL, &game.mover.shape);
    stream_rooms(world);
}

static void input(clack_world *world, uint32_t buttons) {
    const clack_level_object *goal = &rooms_levels[ROOMS_VAULT].objects[ROOMS_VAULT_OBJECT_GOAL];
    clack_mover *mover = &game.mover;
    mover->velocity.x = clack_from_int(RUN_SPEED * (!!(buttons & SCENE_RIGHT) - !!(buttons & SCENE_LEFT)));
    mover->velocity.y += clack_ratio(GRAVITY, SCENE_STEPS_PER_SECOND);
    if (mover->flags & CLACK_MOVER_GROUND && buttons & SCENE_UP) mover->velocity.y = -CLACK_REAL(JUMP_SPEED);
    if (buttons & SCENE_DOWN) mover->flags |= CLACK_MOVER_DROP;
    clack_mover_move(world, mover, SCENE_STEP);
    stream_rooms(world);
    const clack_aabb area = {clack_minus(goal->position, goal->half), clack_plus(goal->position, goal->half)};
    game.won |= is_within(clack_body_position(world, game.hero), area, 0);
}

/* Runs to the right, jumps at walls, and drops through what it can. */
static uint32_t script(const clack_world *world, int32_t step) {
    (void)world, (void)step;
    return SCENE_RIGHT | SCENE_DOWN | (game.mover.flags & CLACK_MOVER_WALL ? SCENE_UP : 0);
}

static clack_aabb camera(const clack_world *world) {
    const clack_vec2 at = clack_body_position(world, game.hero), half = CLACK_VEC_INIT(160, 80);
    return (clack_aabb){clack_minus(at, half), clack_plus(at, half)};
}

const example_scene rooms_scene = {
    .name = "rooms",
    .title = "walk through five rooms, which come and go",
    .world = {.pools = CLACK_POOLS(storage), .units_per_meter = CLACK_REAL(16)},
    .pool_bytes = sizeof storage,
    .build = build,
    .state = &game,
    .state_bytes = sizeof game,
    .input = input,
    .script = script,
    .script_steps = 30 * SCENE_STEPS_PER_SECOND,
    .camera = camera,
    .y_is_down = true,
    .won = &game.won,
};
