#include "game.h"

enum { GRAVITY = 240, BRIDGE_PLANKS = 4, OUT_OF_SIGHT = 220, BOARDS = 1 };
enum { WHEEL_SPEED = 24, DRIVE_TORQUE = 28, BRAKE_TORQUE = 4, TILT_TORQUE = 60 }; /* rad/s and N m */

static const clack_vec2 axles[2] = {CLACK_VEC_INIT(-11, 6), CLACK_VEC_INIT(11, 6)};

#define pixels clack_vec_from_ints

/* Everything starts asleep, and so costs nothing until the buggy comes. */
static clack_body add_body(game_state *game, uint32_t sprite, clack_vec2 at, clack_real angle, int32_t mass) {
    const clack_body_def def = {.type = CLACK_DYNAMIC,
                                .flags = CLACK_BODY_ASLEEP,
                                .position = at,
                                .angle = angle,
                                .mass = clack_from_int(mass),
                                .tag = sprite};
    clack_body body = {0};
    clack_body_create(&game->world, &def, &body);
    return body;
}

static void add_board(game_state *game, clack_body body, int32_t half, int16_t group) {
    clack_add_capsule(&game->world, body, pixels(-half, 0), pixels(half, 0), clack_from_int(BOARD_RADIUS),
                      &(clack_shape_def){.filter.group = group}, NULL);
}

static void add_crate(game_state *game, int32_t x, int32_t floor) {
    const bool on_top = level_at(x / TILE, floor / TILE) == CRATE_MARK; /* then it straddles two */
    const clack_vec2 at =
        on_top ? pixels(x + TILE, floor + TILE - 3 * CRATE_HALF) : pixels(x + TILE / 2, floor - CRATE_HALF);
    clack_add_box(&game->world, add_body(game, CRATE, at, 0, 1), pixels(CRATE_HALF, CRATE_HALF), NULL, NULL);
}

/* A spring tips it back toward the start. */
static void add_seesaw(game_state *game, int32_t x, int32_t floor) {
    const clack_vec2 pivot = pixels(x + TILE / 2, floor - 9);
    const clack_body seesaw = add_body(game, SEESAW, pivot, CLACK_REAL(-0.3), 4);
    add_board(game, seesaw, SEESAW_HALF, BOARDS);
    const clack_joint_def hinge = {.a = game->ground,
                                   .b = seesaw,
                                   .anchor = pivot,
                                   .flags = CLACK_JOINT_LIMIT,
                                   .upper = CLACK_REAL(0.6),
                                   .hertz = CLACK_REAL(0.7),
                                   .damping_ratio = CLACK_REAL(0.5)};
    clack_revolute_create(&game->world, &hinge, NULL);
}

static void add_bridge(game_state *game, int32_t x, int32_t floor) {
    static const int8_t sag[BRIDGE_PLANKS + 1] = {2, 6, 8, 6, 2};
    clack_joint_def hinge = {.b = game->ground};
    for (int i = 0; i <= BRIDGE_PLANKS; i++) {
        hinge.a = hinge.b;
        hinge.b = game->ground;
        hinge.anchor = pixels(x + 2 * PLANK_HALF * i, floor + sag[i]);
        if (i < BRIDGE_PLANKS) {
            const clack_vec2 half = {clack_from_int(PLANK_HALF), clack_ratio(sag[i + 1] - sag[i], 2)};
            hinge.b = add_body(game, PLANK, clack_plus(hinge.anchor, half), clack_atan2(half.y, half.x), 3);
            add_board(game, hinge.b, PLANK_HALF, BOARDS);
        }
        clack_revolute_create(&game->world, &hinge, NULL);
    }
}

static void add_buggy(game_state *game) {
    static const clack_material rubber = {.friction = CLACK_REAL(3)};
    clack_world *world = &game->world;
    game->chassis = add_body(game, CHASSIS, game->checkpoint, 0, 8);
    clack_add_capsule(world, game->chassis, pixels(-10, -1), pixels(10, -1), CLACK_REAL(4), NULL, NULL);
    for (int i = 0; i < 2; i++) {
        const clack_vec2 axle = clack_plus(game->checkpoint, axles[i]);
        game->wheels[i] = add_body(game, WHEEL, axle, 0, 2);
        clack_add_circle(world, game->wheels[i], clack_from_int(WHEEL_RADIUS),
                         &(clack_shape_def){.material = &rubber}, NULL);
        const clack_joint_def spring = {.a = game->chassis,
                                        .b = game->wheels[i],
                                        .anchor = axle,
                                        .axis = CLACK_VEC_INIT(0, 1),
                                        .hertz = CLACK_REAL(5),
                                        .damping_ratio = CLACK_REAL(0.7)};
        clack_wheel_create(world, &spring, &game->springs[i]);
    }
}

/* Making a joint wakes its bodies, and what the buggy leaves behind may still be swinging. */
static void still_distant_bodies(game_state *game) {
    clack_moved_pose poses[MOST_MOVING];
    const clack_real x = clack_body_position(&game->world, game->chassis).x, far = CLACK_REAL(OUT_OF_SIGHT);
    for (int32_t i = clack_moved_poses(&game->world, poses, MOST_MOVING); i--;)
        if (poses[i].position.x < x - far || poses[i].position.x > x + far)
            clack_body_set_awake(&game->world, poses[i].body, false);
}

void game_start(game_state *game) {
    *game = (game_state){.checkpoint = CLACK_VEC_INIT(56, 8 * TILE - 12), .last_taken = -1};
    clack_world_init(&game->world, &(clack_world_def){.gravity = CLACK_VEC_INIT(0, GRAVITY),
                                                      .pools = CLACK_POOLS(game->storage),
                                                      .units_per_meter = CLACK_REAL(TILE)});
    clack_body_create(&game->world, &(clack_body_def){.type = CLACK_STATIC}, &game->ground);
    for (int i = 0; i < STAGES; i++)
        clack_add_tilemap(&game->world, game->ground, &stages[i], &(clack_shape_def){.filter.group = BOARDS},
                          NULL);
    add_buggy(game);
    for (int32_t column = 0; column < LEVEL_COLUMNS; column++) {
        for (int32_t row = 0; row < LEVEL_ROWS; row++) {
            const uint8_t tile = level_at(column, row);
            if (tile == CRATE_MARK) add_crate(game, column * TILE, (row + 1) * TILE);
            if (tile == SEESAW_MARK) add_seesaw(game, column * TILE, (row + 1) * TILE);
            if (tile == BRIDGE_MARK) add_bridge(game, column * TILE, (row + 1) * TILE);
            game->all_coins += tile == COIN;
        }
    }
    still_distant_bodies(game);
}

static void put(game_state *game, clack_body body, clack_vec2 at) {
    clack_body_set_pose(&game->world, body, at, 0);
    clack_body_set_velocity(&game->world, body, CLACK_VEC(0, 0));
    clack_body_set_spin(&game->world, body, 0);
}

static void rescue(game_state *game) {
    put(game, game->chassis, game->checkpoint);
    for (int i = 0; i < 2; i++) put(game, game->wheels[i], clack_plus(game->checkpoint, axles[i]));
    game->rescues++;
}

static void drive(game_state *game, uint32_t keys) {
    const int32_t pedal = !!(keys & KEY_A) - !!(keys & KEY_B),
                  tilt = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT);
    for (int i = 0; i < 2 && (keys != game->keys || game->frames == 0); i++)
        clack_joint_set_motor(&game->world, game->springs[i], clack_from_int(pedal * WHEEL_SPEED),
                              clack_from_int(pedal ? DRIVE_TORQUE : BRAKE_TORQUE));
    if (tilt) clack_body_apply_torque(&game->world, game->chassis, clack_from_int(tilt * TILT_TORQUE));
    if (keys & ~game->keys & KEY_SELECT) rescue(game);
    game->keys = keys;
}

static void touch_tiles(game_state *game) {
    const clack_vec2 at = clack_body_position(&game->world, game->chassis);
    const int32_t column = clack_to_int(at.x) / TILE, row = clack_to_int(at.y) / TILE;
    if (row > LEVEL_ROWS + 1 || column < 0 || column >= LEVEL_COLUMNS) {
        rescue(game);
        return;
    }
    for (int32_t near = 0; near < LEVEL_ROWS; near++) {
        const uint8_t tile = level_at(column, near);
        game->won |= tile == FLAG;
        if (tile == CHECKPOINT) game->checkpoint = pixels(column * TILE, (near + 1) * TILE - 12);
        if (tile != COIN || near < row - 1 || near > row + 1 || game->taken[column] >> near & 1) continue;
        game->taken[column] |= (uint16_t)(1U << near);
        game->last_taken = column;
        game->coins++;
    }
}

clack_status game_step(game_state *game, uint32_t keys) {
    drive(game, game->won ? 0 : keys);
    const clack_status status = clack_step(&game->world, CLACK_REAL(1.0 / FRAMES_PER_SECOND));
    touch_tiles(game);
    if (game->frames % 16 == 2) still_distant_bodies(game);
    if (!game->won && (keys || game->frames)) game->frames++;
    return status;
}
