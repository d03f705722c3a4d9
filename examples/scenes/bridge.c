/* A lorry crosses a truss that is built to bear it. A crane's load is too much for the same truss. */
#include "bridge.h"

#include "parts.h"

enum { BAYS = 6, PINS = 2 * BAYS + 1, RODS = 2 * PINS - 3, MOVING = PINS + BAYS + 7 };
enum { BAY = 3, SPAN = BAYS * BAY, GRAVITY = 10 }; /* m, and m/s^2 */
enum { PIN_KG = 1, PLANK_KG = 3, CHASSIS_KG = 84, WHEEL_KG = 8, BOOM_KG = 10, HOOK_KG = 1, LOAD_KG = 220 };

static CLACK_STORAGE(MOVING + 1, MOVING, MOVING + 8 + PEN_SIDES, 64, RODS + 2 * BAYS + 8) storage;
bridge_site bridge;

static const clack_aabb view = {CLACK_VEC_INIT(-8, -6), CLACK_VEC_INIT(30, 15.5)};
static const clack_real truss_height = CLACK_REAL(3), sling_length = CLACK_REAL(1);
static const clack_vec2 start = CLACK_VEC_INIT(-4.5, 1.1), pivot = CLACK_VEC_INIT(22, 4.5);

/* The truss and the crane stand beside the road: they meet only the land, and all else passes in front. */
enum { LAND = 2 };
static const clack_filter aside = {.ignores = UINT16_MAX - LAND};

static clack_body add_mass(clack_world *world, clack_vec2 at, int32_t kg) {
    const clack_body_def def = {.type = CLACK_DYNAMIC, .position = at, .mass = clack_from_int(kg)};
    clack_body body = {0};
    clack_body_create(world, &def, &body);
    return body;
}

static void add_block(clack_world *world, clack_body body, clack_vec2 min, clack_vec2 max, uint32_t paint) {
    const clack_geometry box = {.type = CLACK_BOX,
                                .center = clack_scale(clack_plus(min, max), CLACK_REAL(0.5)),
                                .half = clack_scale(clack_minus(max, min), CLACK_REAL(0.5))};
    const clack_shape_def def = {.filter.category = paint == PAINT_STONE ? LAND : 0, .tag = paint};
    clack_add_shape(world, body, &box, &def, NULL);
}

/* Two banks, the floor of the gorge, and a stop at each end of the road. */
static clack_body add_land(clack_world *world) {
    const clack_body land = add_pen(world, view);
    add_block(world, land, view.min, CLACK_VEC(-0.15, 0), PAINT_STONE);
    add_block(world, land, CLACK_VEC(SPAN + 0.15, -6), CLACK_VEC(30, 0), PAINT_STONE);
    add_block(world, land, CLACK_VEC(-0.15, -6), CLACK_VEC(SPAN + 0.15, -5.5), PAINT_STONE);
    add_block(world, land, CLACK_VEC(-8, 0), CLACK_VEC(-7.5, 1.5), PAINT_STONE);
    add_block(world, land, CLACK_VEC(26, 0), CLACK_VEC(30, 1.5), PAINT_STONE);
    return land;
}

/* Statics, with the lorry as one point at its worst place, and half as much again for safety. The chords
 * bear the bending moment, which peaks at mid-span, and the diagonals the shear, which peaks at a bank. */
static clack_real rod_strength(bool is_chord) {
    const int32_t own = GRAVITY * (PINS * PIN_KG + BAYS * PLANK_KG),
                  lorry = GRAVITY * (CHASSIS_KG + 2 * WHEEL_KG);
    const clack_real moment = clack_ratio(own * SPAN, 8) + clack_ratio(lorry * SPAN, 4);
    const clack_real shear = clack_ratio(own, 2) + clack_from_int(lorry);
    const clack_real diagonal = clack_length(CLACK_VEC_OF(clack_ratio(BAY, 2), truss_height));
    const clack_real force = clack_div(is_chord ? moment : clack_mul(shear, diagonal), truss_height);
    return force + force / 2;
}

static void add_rod(clack_world *world, clack_body a, clack_body b, clack_real strength) {
    const clack_joint_def def = {.a = a,
                                 .b = b,
                                 .anchor = clack_body_position(world, a),
                                 .anchor_b = clack_body_position(world, b),
                                 .break_force = strength};
    clack_distance_create(world, &def, NULL);
}

/* Rests a beam on a hinge and a roller. It can then take no pull along its length, which is left to the
 * rods, and statics alone says what each of them bears. */
static void add_bearings(clack_world *world, clack_body base, clack_body left, clack_body right,
                         clack_real strength) {
    clack_joint_def def = {
        .a = base, .b = left, .anchor = clack_body_position(world, left), .break_force = strength};
    clack_revolute_create(world, &def, NULL);
    def.b = right;
    def.anchor = clack_body_position(world, right);
    def.axis = CLACK_VEC(1, 0);
    def.flags = CLACK_JOINT_LIMIT;
    def.lower = CLACK_REAL(-0.1);
    def.upper = CLACK_REAL(0.1);
    clack_wheel_create(world, &def, NULL);
}

/* A Warren truss. Its pins zigzag between the deck and the top, and each has a rod to the two before it. */
static void add_truss(clack_world *world, clack_body land) {
    const clack_real half_deck = CLACK_REAL(0.15);
    const clack_shape_def steel = {.filter = aside, .tag = PAINT_STEEL};
    const clack_shape_def wood = {.filter.group = 1, .tag = PAINT_WOOD};
    clack_body pins[PINS];
    for (int i = 0; i < PINS; i++) {
        const clack_vec2 at = {clack_ratio(i * BAY, 2), times(truss_height, i % 2) - half_deck};
        pins[i] = add_mass(world, at, PIN_KG);
        clack_add_circle(world, pins[i], half_deck, &steel, NULL);
        if (i >= 1) add_rod(world, pins[i - 1], pins[i], rod_strength(false));
        if (i >= 2) add_rod(world, pins[i - 2], pins[i], rod_strength(true));
    }
    for (int i = 1; i < PINS; i += 2) {
        const clack_body plank = add_mass(world, CLACK_VEC_OF(clack_ratio(i * BAY, 2), -half_deck), PLANK_KG);
        clack_add_box(world, plank, CLACK_VEC_OF(clack_ratio(BAY, 2), half_deck), &wood, NULL);
        add_bearings(world, plank, pins[i - 1], pins[i + 1], rod_strength(true));
    }
    add_bearings(world, land, pins[0], pins[PINS - 1], 0);
}

static void add_lorry(clack_world *world) {
    static const clack_material rubber = {.friction = CLACK_REAL(2)};
    bridge.lorry = add_mass(world, start, CHASSIS_KG);
    add_block(world, bridge.lorry, CLACK_VEC(-2.2, -0.3), CLACK_VEC(0.9, 1.3), PAINT_GREEN);
    add_block(world, bridge.lorry, CLACK_VEC(0.9, -0.3), CLACK_VEC(2.2, 0.3), PAINT_RED);
    add_block(world, bridge.lorry, CLACK_VEC(0.9, 0.3), CLACK_VEC(1.9, 1), PAINT_WHITE);
    for (int i = 0; i < 2; i++) {
        const clack_vec2 axle = {start.x + times(CLACK_REAL(1.4), 2 * i - 1), CLACK_REAL(0.55)};
        const clack_joint_def def = {.a = bridge.lorry,
                                     .b = add_mass(world, axle, WHEEL_KG),
                                     .anchor = axle,
                                     .axis = CLACK_VEC_INIT(0, 1),
                                     .flags = CLACK_JOINT_LIMIT,
                                     .lower = CLACK_REAL(-0.2),
                                     .upper = CLACK_REAL(0.3),
                                     .hertz = CLACK_REAL(4),
                                     .damping_ratio = CLACK_REAL(1)};
        clack_add_circle(world, def.b, axle.y, &(clack_shape_def){.material = &rubber, .tag = PAINT_STEEL},
                         NULL);
        clack_wheel_create(world, &def, &bridge.axles[i]);
    }
}

/* A winch can push as well as pull, so the load hangs from its hook by a rope, which goes slack. */
static void add_tackle(clack_world *world, clack_body jib, clack_vec2 tip) {
    const clack_vec2 eye = {tip.x, CLACK_REAL(3.1)}, hook = {tip.x, eye.y + sling_length};
    clack_joint_def def = {.a = jib,
                           .b = add_mass(world, hook, HOOK_KG),
                           .anchor = tip,
                           .anchor_b = hook,
                           .flags = CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR,
                           .lower = CLACK_REAL(1.5),
                           .upper = CLACK_REAL(16)};
    clack_add_circle(world, def.b, CLACK_REAL(0.2), &(clack_shape_def){.filter = aside, .tag = PAINT_RED},
                     NULL);
    clack_distance_create(world, &def, &bridge.winch);

    bridge.load = add_mass(world, clack_minus(eye, CLACK_VEC(0, 0.8)), LOAD_KG);
    clack_add_box(world, bridge.load, CLACK_VEC(1, 0.8), &(clack_shape_def){.tag = PAINT_VIOLET}, NULL);
    clack_body_set_damping(world, bridge.load, CLACK_REAL(0.8), CLACK_REAL(0.8)); /* or it swings for ever */
    def = (clack_joint_def){.a = def.b, .b = bridge.load, .anchor = hook, .anchor_b = eye};
    clack_rope_create(world, &def, &bridge.sling);
}

/* A boom turns on a tower, and a jib slides out of the boom. */
static void add_crane(clack_world *world, clack_body land) {
    static const clack_polygon tower = {
        .count = 3, .points = {CLACK_VEC_INIT(20.8, 0), CLACK_VEC_INIT(23.2, 0), CLACK_VEC_INIT(22, 5)}};
    const clack_vec2 arm = CLACK_VEC_INIT(5.7, 5.6), none = {0};
    const clack_shape_def yellow = {.filter = aside, .tag = PAINT_YELLOW};
    const clack_shape_def orange = {.filter = aside, .tag = PAINT_ORANGE};
    const clack_body jib = add_mass(world, pivot, BOOM_KG), boom = add_mass(world, pivot, BOOM_KG);
    clack_add_polygon(world, land, &tower, &yellow, NULL);
    clack_add_capsule(world, jib, none, arm, CLACK_REAL(0.16), &orange, NULL);
    clack_add_capsule(world, boom, none, clack_scale(arm, CLACK_REAL(0.8)), CLACK_REAL(0.3), &yellow, NULL);
    clack_revolute_create(world, &(clack_joint_def){.a = land, .b = boom, .anchor = pivot}, &bridge.luff);
    clack_prismatic_create(world, &(clack_joint_def){.a = boom, .b = jib, .anchor = pivot, .axis = arm},
                           &bridge.telescope);
    add_tackle(world, jib, clack_plus(pivot, arm));
}

static void build(clack_world *world) {
    const clack_body land = add_land(world);
    add_truss(world, land);
    add_crane(world, land);
    add_lorry(world);
    bridge.reaching_out = bridge.was_pressed = false;
}

/* A speed that closes a gap, and eases off over the last second. */
static clack_real closing(clack_real gap, clack_real most) {
    return gap > most ? most : gap < -most ? -most : gap;
}

/* At a speed of 0 a motor is a brake, so nothing else holds the crane up. */
static void work_crane(clack_world *world, uint32_t buttons) {
    const bool pressed = buttons & SCENE_ACTION;
    if (pressed && !bridge.was_pressed) bridge.reaching_out = !bridge.reaching_out;
    bridge.was_pressed = pressed;

    const clack_real turn =
        times(CLACK_REAL(1.7), bridge.reaching_out) - clack_joint_angle(world, bridge.luff);
    const clack_real slide =
        times(CLACK_REAL(4.5), bridge.reaching_out) - clack_joint_translation(world, bridge.telescope);
    clack_joint_set_motor(world, bridge.luff, closing(turn, CLACK_REAL(0.2)), CLACK_REAL(30000));
    clack_joint_set_motor(world, bridge.telescope, closing(slide, CLACK_REAL(0.6)), CLACK_REAL(6000));

    const bool landed = clack_joint_translation(world, bridge.sling) < sling_length / 2;
    const int32_t paying_out = (buttons & SCENE_DOWN && !landed) - !!(buttons & SCENE_UP);
    clack_joint_set_motor(world, bridge.winch, times(CLACK_REAL(1.2), paying_out),
                          CLACK_REAL(1.25 * GRAVITY * LOAD_KG));
}

static void input(clack_world *world, uint32_t buttons) {
    const int32_t heading = !!(buttons & SCENE_RIGHT) - !!(buttons & SCENE_LEFT);
    for (int i = 0; i < 2; i++)
        clack_joint_set_motor(world, bridge.axles[i], times(CLACK_REAL(-6), heading), CLACK_REAL(120));
    work_crane(world, buttons);
}

/* The lorry goes over and back while the crane fetches its load, which it then sets on the bridge. */
static uint32_t script(const clack_world *world, int32_t step) {
    const int32_t second = step / SCENE_STEPS_PER_SECOND;
    const clack_real x = clack_body_position(world, bridge.lorry).x;
    if (second < 11) {
        const uint32_t crane = second < 2 ? 0 : second < 7 ? SCENE_UP : SCENE_ACTION;
        return crane | (x < CLACK_REAL(SPAN + 3) ? SCENE_RIGHT : 0);
    }
    if (second < 21) return x > CLACK_REAL(-3) ? SCENE_LEFT : 0;
    return second < 29 ? SCENE_DOWN : second < 33 ? SCENE_UP : 0;
}

static clack_aabb camera(const clack_world *world) {
    (void)world;
    return view;
}

static const scene_caption legend = {CLACK_VEC_INIT(1, 14), "red: pulled, blue: pushed"};

const example_scene bridge_scene = {
    .name = "bridge",
    .title = "a lorry crosses a truss bridge, beside a crane",
    .world = {.gravity = CLACK_VEC_INIT(0, -GRAVITY), .pools = CLACK_POOLS(storage)},
    .pool_bytes = sizeof storage,
    .build = build,
    .state = &bridge,
    .state_bytes = sizeof bridge,
    .input = input,
    .buttons = {{SCENE_LEFT, "reverse"},
                {SCENE_RIGHT, "drive"},
                {SCENE_UP, "lift"},
                {SCENE_DOWN, "lower"},
                {SCENE_ACTION, "swing"}},
    .script = script,
    .script_steps = 35 * SCENE_STEPS_PER_SECOND,
    .camera = camera,
    .prop_size = CLACK_REAL(0.45),
    .captions = &legend,
    .caption_count = 1,
};
