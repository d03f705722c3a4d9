/* Pinball: a fast ball, flippers on motors, bumpers that kick, and a score kept by contact events. */
#include "parts.h"

enum { ARCH_POINTS = 25, MOVING = 4, POINTS_A_BUMP = 10 };

static CLACK_STORAGE(MOVING + 1, MOVING, 26, 24, 3) storage;
static clack_event events[16];
static clack_vec2 rim_points[ARCH_POINTS + 2];
static const clack_chain rim = {.points = rim_points, .count = COUNT_OF(rim_points)};

static struct {
    clack_body ball;
    clack_joint flippers[2];
    int32_t score;
} game;

/* The field is 8 wide round x = 0, and the launch lane is to its right. */
static const clack_aabb lane = {CLACK_VEC_INIT(4, 0.6), CLACK_VEC_INIT(4.9, 9.5)};
static const clack_vec2 ball_start = CLACK_VEC_INIT(4.45, 1);
static const clack_real ball_radius = CLACK_REAL(0.27);

static void add_rail(clack_world *world, clack_body table, clack_vec2 from, clack_vec2 to) {
    static const clack_material polished = {.friction = CLACK_REAL(0.05), .restitution = CLACK_REAL(0.2)};
    clack_add_capsule(world, table, from, to, CLACK_REAL(0.09),
                      &(clack_shape_def){.material = &polished, .tag = PAINT_STEEL}, NULL);
}

/* Up the right side, over the arch and down the left. The bottom is open. */
static void add_rim(clack_world *world, clack_body table) {
    static const clack_material slippery = {0};
    rim_points[0] = CLACK_VEC(4.9, 0);
    for (int i = 0; i < ARCH_POINTS; i++) {
        const clack_real angle = clack_mul(CLACK_PI, clack_ratio(i, ARCH_POINTS - 1));
        rim_points[1 + i] = clack_plus(CLACK_VEC(0.45, 10), polar(CLACK_REAL(4.45), angle));
    }
    rim_points[ARCH_POINTS + 1] = CLACK_VEC(-4, 0);
    clack_add_chain(world, table, &rim, &(clack_shape_def){.material = &slippery}, NULL);
    add_rail(world, table, CLACK_VEC(4, 0.1), CLACK_VEC(4, 9.5));
    add_rail(world, table, CLACK_VEC(4, 0.6), CLACK_VEC(4.8, 0.6));

    /* A gate lets the ball out of the lane, and not back in. */
    const clack_shape_def gate = {.material = &slippery, .flags = CLACK_SHAPE_ONE_WAY, .tag = PAINT_GREEN};
    clack_add_capsule(world, table, CLACK_VEC(4, 9.55), CLACK_VEC(4.82, 10.1), CLACK_REAL(0.05), &gate, NULL);
}

static void add_bumper(clack_world *world, clack_body table, clack_geometry geometry, uint32_t paint) {
    static const clack_material lively = {.kick = CLACK_REAL(9)};
    const clack_shape_def def = {.material = &lively, .flags = CLACK_SHAPE_CONTACT_EVENTS, .tag = paint};
    clack_add_shape(world, table, &geometry, &def, NULL);
}

static clack_geometry disc(clack_vec2 center) {
    return (clack_geometry){.type = CLACK_CIRCLE, .center = center, .radius = CLACK_REAL(0.62)};
}

static clack_vec2 on_side(int side, clack_vec2 right) { return CLACK_VEC_OF(times(right.x, side), right.y); }

/* A slope, a slingshot and a flipper. `side` is -1 for the left and 1 for the right. */
static clack_joint add_side(clack_world *world, clack_body table, int side) {
    const clack_vec2 pivot = on_side(side, CLACK_VEC(1.95, 2));
    add_rail(world, table, on_side(side, CLACK_VEC(3.92, 3.5)), on_side(side, CLACK_VEC(2.05, 2.16)));
    add_bumper(world, table,
               (clack_geometry){.type = CLACK_CAPSULE,
                                .a = on_side(side, CLACK_VEC(2.9, 5.6)),
                                .b = on_side(side, CLACK_VEC(2.3, 4.2)),
                                .radius = CLACK_REAL(0.2)},
               PAINT_VIOLET);

    const clack_body flipper = add_body(world, CLACK_DYNAMIC, pivot);
    clack_add_capsule(world, flipper, CLACK_VEC(0, 0), on_side(side, CLACK_VEC(-1.3, -0.7)), CLACK_REAL(0.2),
                      &(clack_shape_def){.density = CLACK_REAL(4), .tag = PAINT_YELLOW}, NULL);
    const clack_joint_def def = {.a = table,
                                 .b = flipper,
                                 .anchor = pivot,
                                 .flags = CLACK_JOINT_LIMIT,
                                 .lower = side < 0 ? 0 : -CLACK_REAL(1),
                                 .upper = side < 0 ? CLACK_REAL(1) : 0};
    clack_joint hinge = {0};
    clack_revolute_create(world, &def, &hinge);
    return hinge;
}

static void add_spinner(clack_world *world, clack_body table, clack_vec2 at) {
    const clack_body spinner = add_body(world, CLACK_DYNAMIC, at);
    add_vanes(world, spinner, CLACK_REAL(0.65), CLACK_REAL(0.08), PAINT_TEAL);
    clack_body_set_damping(world, spinner, 0, CLACK_REAL(0.5));
    clack_revolute_create(world, &(clack_joint_def){.a = table, .b = spinner, .anchor = at}, NULL);
}

static void build(clack_world *world) {
    const clack_body table = add_body(world, CLACK_STATIC, CLACK_VEC(0, 0));
    add_rim(world, table);
    add_bumper(world, table, disc(CLACK_VEC(-1.5, 10.6)), PAINT_RED);
    add_bumper(world, table, disc(CLACK_VEC(1.7, 10.9)), PAINT_ORANGE);
    add_bumper(world, table, disc(CLACK_VEC(0.2, 8.8)), PAINT_BLUE);
    add_rail(world, table, CLACK_VEC(-3.92, 8.6), CLACK_VEC(-3, 7.7));
    add_spinner(world, table, CLACK_VEC(2.4, 7.6));
    game.flippers[0] = add_side(world, table, -1);
    game.flippers[1] = add_side(world, table, 1);
    game.ball = add_ball(world, ball_start, ball_radius, PAINT_WHITE);
    game.score = 0;
}

/* It may be resting on something that was dropped in. */
static bool is_ready_to_launch(const clack_world *world) {
    const clack_vec2 ball = clack_body_position(world, game.ball);
    return ball.x > lane.min.x && ball.y < lane.max.y &&
           clack_length(clack_body_velocity(world, game.ball)) < CLACK_REAL(1);
}

/* The plunger throws all that is in the lane. */
static void launch(clack_world *world) {
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) {
        const clack_vec2 at = clack_body_position(world, body);
        if (at.x > lane.min.x && at.x < lane.max.x && at.y > lane.min.y && at.y < lane.max.y)
            clack_body_set_velocity(world, body, CLACK_VEC(0, 21));
    }
}

static void input(clack_world *world, uint32_t buttons) {
    const clack_real speed = CLACK_REAL(14), torque = CLACK_REAL(1500);
    clack_joint_set_motor(world, game.flippers[0], buttons & SCENE_LEFT ? speed : -speed, torque);
    clack_joint_set_motor(world, game.flippers[1], buttons & SCENE_RIGHT ? -speed : speed, torque);

    const clack_vec2 ball = clack_body_position(world, game.ball);
    if (ball.y < -ball_radius) {
        put(world, game.ball, ball_start);
    } else if (buttons & SCENE_ACTION && is_ready_to_launch(world)) {
        launch(world);
    }

    clack_event event;
    while (clack_event_pop(world, &event)) game.score += event.type == CLACK_EVENT_BEGIN ? POINTS_A_BUMP : 0;
}

/* It lets go now and then, so that it cannot cradle the ball for ever. */
static uint32_t script(const clack_world *world, int32_t step) {
    const clack_vec2 ball = clack_body_position(world, game.ball);
    if (is_ready_to_launch(world)) return step % 30 == 29 ? SCENE_ACTION : 0;
    if (ball.y > CLACK_REAL(2.3) || step % 90 < 8) return 0;
    return ball.x < 0 ? SCENE_LEFT : SCENE_RIGHT;
}

static clack_aabb camera(const clack_world *world) {
    (void)world;
    return (clack_aabb){CLACK_VEC_INIT(-4, 0), CLACK_VEC_INIT(4.9, 14.5)};
}

const example_scene pinball_scene = {
    .name = "pinball",
    .title = "pinball, with bumpers and flippers",
    .world = {.gravity = CLACK_VEC_INIT(0, -12), .pools = CLACK_POOLS(storage), .events = CLACK_POOL(events)},
    .pool_bytes = sizeof storage + sizeof events,
    .build = build,
    .state = &game,
    .state_bytes = sizeof game,
    .input = input,
    .buttons = {{SCENE_LEFT, "left"}, {SCENE_ACTION, "launch"}, {SCENE_RIGHT, "right"}},
    .script = script,
    .script_steps = 20 * SCENE_STEPS_PER_SECOND,
    .camera = camera,
    .prop_size = CLACK_REAL(0.22),
    .score = &game.score,
};
