#include "scenes.h"

#define R CLACK_REAL
#define V CLACK_VEC_INIT
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x85EBCA6BU;
    return hash ^ hash >> 13;
}

clack_real noise(int32_t step, uint32_t salt, int32_t reach) {
    const uint32_t bits = mix(mix(salt + 77, (uint32_t)step), salt);
    return clack_ratio(((int32_t)(bits % 2001) - 1000) * reach, 1000);
}

static const clack_polygon wedge = {.count = 3, .points = {V(-0.4, -0.3), V(0.5, -0.2), V(0, 0.45)}};
static const clack_polygon stone = {
    .count = 5, .points = {V(-0.3, -0.2), V(0.2, -0.3), V(0.35, 0.1), V(0, 0.3), V(-0.3, 0.15)}};
static const clack_geometry pieces[] = {
    {.type = CLACK_CIRCLE, .radius = R(0.35)},
    {.type = CLACK_BOX, .half = V(0.45, 0.3)},
    {.type = CLACK_CAPSULE, .a = V(-0.3, 0), .b = V(0.3, 0.1), .radius = R(0.2)},
    {.type = CLACK_POLYGON, .polygon = &wedge},
    {.type = CLACK_POLYGON, .polygon = &stone, .radius = R(0.1)}};
static const clack_material rubber = {
    .friction = R(0.8), .restitution = R(0.6), .rolling_resistance = R(0.1)};
static const clack_material belt = {.friction = R(0.9), .surface_speed = R(1.5)};
static const clack_material bumper = {.friction = R(0.2), .kick = R(4)};

static const clack_geometry knob = {.type = CLACK_CIRCLE, .center = V(0.5, 0.3), .radius = R(0.3)};
static const clack_tile tiles[] = {{.type = CLACK_TILE_EMPTY},
                                   {.type = CLACK_TILE_FULL},
                                   {.type = CLACK_TILE_SLOPE, .right = R(0.5)},
                                   {.type = CLACK_TILE_PIECES, .piece_count = 1, .pieces = &knob},
                                   {.type = CLACK_TILE_FULL, .flags = CLACK_SHAPE_ONE_WAY},
                                   {.type = CLACK_TILE_FULL, .material = &belt}};
static const uint16_t cells[4][10] = {{1, 1, 1, 5, 5, 1, 1, 1, 1, 1},
                                      {1, 3, 0, 0, 0, 0, 2, 0x102, 0, 1},
                                      {1, 0, 0, 0, 0, 0, 0, 0, 0, 1},
                                      {1, 0, 4, 4, 0, 0, 0, 0, 0, 1}};
static const clack_tilemap map = {.cells = cells,
                                  .cell_bytes = 2,
                                  .columns = 10,
                                  .rows = 4,
                                  .flip_x = 0x100,
                                  .tiles = tiles,
                                  .tile_count = COUNT(tiles),
                                  .origin = V(-5, -1),
                                  .tile_size = V(1, 1)};

static const clack_real heights[] = {R(6), R(1), R(0.2), R(0.5), R(-0.2), R(0.3), R(0), R(1.1), R(6)};
static const clack_heightfield hills = {
    .heights = heights, .count = COUNT(heights), .origin = V(-6, 0), .spacing = R(1.5)};

static const clack_vec2 rim[] = {V(-4, 0.5), V(-2, -0.3), V(0, 0.2), V(2, -0.4),
                                 V(4, 0.6),  V(4.5, 4),   V(0, 6),   V(-4.5, 4)};
static clack_aabb rim_index[CLACK_CHAIN_INDEX_SIZE(COUNT(rim))];
static const clack_chain drum = {
    .points = rim, .count = COUNT(rim), .flags = CLACK_CHAIN_LOOP, .index = rim_index};

/* These change in play, so each run of their scenes starts them afresh. */
static uint8_t soil[16][8];
static const clack_bitmap bank = {
    .bits = soil[0], .width = 64, .height = 16, .origin = V(-5, -2), .pixel_size = R(0.16)};
static clack_real track_heights[8];
static const clack_heightfield track = {
    .heights = track_heights, .count = COUNT(track_heights), .origin = V(-6, 0), .spacing = R(1.5)};
static clack_polygon shards[4];

static const clack_borrowed borrowed[] = {
    {&clack_bitmap_kind, &bank},       {&clack_heightfield_kind, &track}, {&clack_polygon_kind, &shards[0]},
    {&clack_polygon_kind, &shards[1]}, {&clack_polygon_kind, &shards[2]}, {&clack_polygon_kind, &shards[3]},
    {&clack_polygon_kind, &wedge},     {&clack_polygon_kind, &stone},     {&clack_tilemap_kind, &map},
    {&clack_heightfield_kind, &hills}, {&clack_chain_kind, &drum}};
static const clack_joint_kind *const kinds[] = {
    &clack_revolute_kind, &clack_prismatic_kind,  &clack_wheel_kind, &clack_distance_kind, &clack_rope_kind,
    &clack_weld_kind,     &clack_mouse_kind,      &clack_motor_kind, &clack_pulley_kind,   &clack_gear_kind,
    &clack_ratchet_kind,  &clack_no_collide_kind, &clack_field_kind};
const clack_catalog scene_catalog = {borrowed, COUNT(borrowed), kinds, COUNT(kinds)};

/* Piece i starts here, in a row. */
static clack_vec2 place(int32_t i) { return CLACK_VEC_OF(clack_ratio(11 * i - 25, 10), R(1.6)); }

static void add_piece(stage *s, uint32_t flags) {
    const int32_t i = s->count++;
    const clack_body_def def = {.type = CLACK_DYNAMIC,
                                .flags = flags,
                                .position = place(i),
                                .angle = noise(i, 1, 1),
                                .spin = noise(i, 2, 5),
                                .angular_damping = R(0.05)};
    const clack_shape_def shape = {.density = clack_ratio(2 + i, 2),
                                   .material = i % 3 ? NULL : &rubber,
                                   .flags = i ? 0 : CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS};
    clack_body_create(s->world, &def, &s->bodies[i]);
    clack_add_shape(s->world, s->bodies[i], &pieces[(size_t)i % COUNT(pieces)], &shape, NULL);
}

static void add_pieces(stage *s, int32_t count) {
    while (s->count < count) add_piece(s, 0);
}

static void add_floor(stage *s) {
    clack_add_segment(s->world, s->ground, CLACK_VEC(-30, 0), CLACK_VEC(30, 0.3), NULL, NULL);
}

/* Joins piece a, or the ground for -1, to piece b. The shared point is b's origin. */
static clack_joint_def between(const stage *s, int32_t a, int32_t b, clack_joint_def def) {
    def.a = a < 0 ? s->ground : s->bodies[a];
    def.b = s->bodies[b];
    def.anchor = def.anchor_b = place(b);
    return def;
}

/* The same for the kinds that have two ends. */
static clack_joint_def spanning(const stage *s, int32_t a, int32_t b, clack_joint_def def) {
    def = between(s, a, b, def);
    def.anchor = place(a);
    return def;
}

void stir(stage *s, int32_t step) {
    if (step % 9) return;
    const clack_body body = s->bodies[step / 9 % s->count];
    const clack_vec2 at = clack_body_position(s->world, body);
    const clack_vec2 impulse = {noise(step, 3, 1) + (at.x < 0 ? R(1) : R(-1)), noise(step, 4, 1) + R(1)};
    clack_body_apply_impulse_at(s->world, body, impulse, CLACK_VEC_OF(at.x + R(0.1), at.y));
}

static void build_pile(stage *s) {
    const clack_geometry post = {.type = CLACK_BOX, .center = V(3.5, 1), .half = V(0.2, 2), .angle = R(-0.2)};
    add_floor(s);
    clack_add_shape(s->world, s->ground, &post, &(clack_shape_def){.material = &bumper}, NULL);
    clack_add_circle(s->world, s->ground, R(0.6), &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR}, NULL);
    add_pieces(s, 5);
    add_piece(s, CLACK_BODY_BULLET);
}

static void play_pile(stage *s, int32_t step) {
    if (step == 40) clack_body_set_velocity(s->world, s->bodies[5], CLACK_VEC(-70, -20));
    if (step % 50 == 20) clack_explode(s->world, &(clack_explosion){V(0, 0.5), R(2), R(6), R(-1.5)}, NULL);
    if (step == 100) { /* frees slots and takes them again */
        clack_body_destroy(s->world, s->bodies[--s->count]);
        add_piece(s, 0);
    }
}

static void build_car(stage *s) {
    clack_add_heightfield(s->world, s->ground, &hills, NULL, NULL);
    add_pieces(s, 5);
    clack_joint_def def = between(s, 1, 0,
                                  (clack_joint_def){.flags = CLACK_JOINT_MOTOR | CLACK_JOINT_LIMIT,
                                                    .axis = V(0, 1),
                                                    .lower = R(-0.2),
                                                    .upper = R(0.2),
                                                    .speed = R(-9),
                                                    .max_torque = R(4),
                                                    .hertz = R(4),
                                                    .damping_ratio = R(0.7)});
    clack_wheel_create(s->world, &def, NULL);
    def = between(s, 1, 2, (clack_joint_def){.flags = CLACK_JOINT_LIMIT, .lower = R(-0.6), .upper = R(0.9)});
    clack_revolute_create(s->world, &def, NULL);
    def = spanning(s, 2, 3, (clack_joint_def){.flags = CLACK_JOINT_COLLIDE});
    clack_rope_create(s->world, &def, NULL);
    def = between(s, 3, 4, (clack_joint_def){.hertz = R(6), .damping_ratio = R(0.5), .break_force = R(25)});
    clack_weld_create(s->world, &def, NULL);
}

static void build_clock(stage *s) {
    add_floor(s);
    add_pieces(s, 4);
    clack_joint_def def =
        between(s, -1, 0, (clack_joint_def){.flags = CLACK_JOINT_MOTOR, .speed = R(3), .max_torque = R(0.5)});
    clack_revolute_create(s->world, &def, NULL);
    def = between(s, 0, 1, (clack_joint_def){.ratio = R(-1.7)});
    clack_gear_create(s->world, &def, NULL);
    def = between(s, -1, 2, (clack_joint_def){.tooth = R(0.3)});
    clack_ratchet_create(s->world, &def, NULL);
    def = spanning(s, 1, 2, (clack_joint_def){.ground_a = V(-1, 4), .ground_b = V(1, 4), .ratio = R(1.5)});
    clack_pulley_create(s->world, &def, NULL);
    def = spanning(s, 2, 3, (clack_joint_def){.hertz = R(2), .damping_ratio = R(0.1)});
    clack_distance_create(s->world, &def, NULL);
}

static void build_crane(stage *s) {
    add_floor(s);
    add_pieces(s, 5);
    clack_joint_def def =
        between(s, -1, 0, (clack_joint_def){.max_force = R(60), .hertz = R(3), .damping_ratio = R(0.7)});
    clack_mouse_create(s->world, &def, &s->joint);
    def = between(s, 0, 1,
                  (clack_joint_def){.flags = CLACK_JOINT_LIMIT | CLACK_JOINT_MOTOR,
                                    .axis = V(2, 1),
                                    .lower = R(-0.3),
                                    .upper = R(0.8),
                                    .speed = R(1),
                                    .max_force = R(3)});
    clack_prismatic_create(s->world, &def, NULL);
    def = between(
        s, 2, 3,
        (clack_joint_def){.max_force = R(20), .max_torque = R(5), .hertz = R(2), .damping_ratio = R(0.5)});
    clack_motor_create(s->world, &def, NULL);
    def = spanning(s, 3, 4, (clack_joint_def){0});
    clack_distance_create(s->world, &def, NULL);
}

static void play_crane(stage *s, int32_t step) {
    if (step % 20 == 0)
        clack_mouse_set_target(s->world, s->joint,
                               CLACK_VEC_OF(noise(step, 5, 3), noise(step, 6, 1) + R(1.5)));
}

static void build_drum(stage *s) {
    clack_body body;
    clack_chain_build_index(&drum, rim_index, COUNT(rim_index));
    clack_body_create(s->world, &(clack_body_def){.type = CLACK_KINEMATIC, .spin = R(0.3)}, &body);
    clack_add_chain(s->world, body, &drum, NULL, NULL);
    add_pieces(s, 5);
    clack_joint_def def =
        spanning(s, 0, 1, (clack_joint_def){.flags = CLACK_JOINT_MOTOR, .speed = R(0.4), .max_force = R(30)});
    clack_distance_create(s->world, &def, &s->joint);
    def = between(s, 2, 3,
                  (clack_joint_def){.flags = CLACK_JOINT_STRETCH, .hertz = R(3), .damping_ratio = R(0.3)});
    clack_weld_create(s->world, &def, NULL);
    def = between(s, 3, 4, (clack_joint_def){0});
    clack_no_collide_create(s->world, &def, NULL);
}

/* What the winch reads goes into its tag, so that the hash covers it. */
static void play_drum(stage *s, int32_t step) {
    const union {
        clack_real reals[3];
        uint32_t words[3];
    } read = {{clack_joint_speed(s->world, s->joint), clack_joint_spin(s->world, s->joint),
               clack_joint_motor_load(s->world, s->joint)}};
    uint32_t tag = clack_joint_tag(s->world, s->joint);
    for (size_t i = 0; i < COUNT(read.words); i++) tag = mix(tag, read.words[i]);
    clack_joint_set_tag(s->world, s->joint, tag);
    if (step == 60) clack_joint_set_motor(s->world, s->joint, R(-0.3), R(30));
    if (step == 140) clack_joint_set_flags(s->world, s->joint, CLACK_JOINT_MOTOR, false);
    if (step == 100)
        clack_joint_set_anchor(s->world, s->joint, s->bodies[1],
                               clack_body_to_world(s->world, s->bodies[1], CLACK_VEC(0.2, 0.1)));
}

static void build_level(stage *s) {
    clack_body hero;
    clack_add_tilemap(s->world, s->ground, &map, NULL, &s->map);
    add_pieces(s, 4);
    clack_body_create(s->world, &(clack_body_def){.type = CLACK_KINEMATIC, .position = V(3, 1.5)}, &hero);
    s->mover = (clack_mover){.max_slope = R(0.8),
                             .step_height = R(0.2),
                             .snap_distance = R(0.2),
                             .push_force = R(8),
                             .weight = R(5)};
    clack_add_capsule(s->world, hero, CLACK_VEC(0, -0.2), CLACK_VEC(0, 0.2), R(0.25), NULL, &s->mover.shape);
}

static void play_level(stage *s, int32_t step) {
    const bool jump = (s->mover.flags & CLACK_MOVER_GROUND) && step % 35 == 0;
    s->mover.velocity.x = step % 130 < 90 ? R(-3.5) : R(4);
    s->mover.velocity.y = jump ? R(6) : s->mover.velocity.y - R(0.25);
    clack_mover_move(s->world, &s->mover, SCENE_DT);
    if (step == 50) clack_tile_set(s->world, s->map, 7, 1, 0);
}

static void build_pond(stage *s) {
    for (size_t i = 0; i < sizeof soil; i++) ((uint8_t *)soil)[i] = i < sizeof soil * 3 / 4 ? 0xFF : 0;
    clack_add_bitmap(s->world, s->ground, &bank, NULL, &s->map);
    clack_add_field(
        s->world, s->ground, &(clack_geometry){.type = CLACK_BOX, .center = V(-2, 0), .half = V(2.5, 1)},
        &(clack_field){.type = CLACK_FIELD_WATER, .flow = V(0.5, 0), .density = R(3), .drag = R(2)}, NULL,
        NULL);
    clack_world_set_mixing(s->world, CLACK_MIX_PRODUCT, CLACK_MIX_AVERAGE);
    add_pieces(s, 3);
    clack_body_set_top_speed(s->world, s->bodies[0], R(4));
}

static void play_pond(stage *s, int32_t step) {
    const clack_pose pose = {{noise(step, 5, 3), noise(step, 6, 1) / 2}, noise(step, 7, 3)};
    if (step % 25 == 0)
        (step % 75 ? clack_bitmap_carve : clack_bitmap_fill)(s->world, s->map, &pieces[step / 25 % 4], pose);
}

/* A track that scrolls, with flush boxes beyond it, under a moon. */
static void build_quarry(stage *s) {
    static const clack_vec2 notched[] = {V(-0.5, -0.3), V(0.5, -0.3), V(0.4, 0.4), V(0, 0), V(-0.4, 0.4)};
    clack_body land, rock;
    clack_vec2 cloud[12];
    for (size_t i = 0; i < COUNT(track_heights); i++) track_heights[i] = 0;
    clack_body_create(s->world, NULL, &land);
    clack_add_heightfield(s->world, land, &track, NULL, &s->map);
    clack_add_shape(s->world, s->ground,
                    &(clack_geometry){.type = CLACK_BOX, .center = V(2, -0.5), .half = V(1, 0.5)}, NULL,
                    NULL);
    clack_add_field(
        s->world, s->ground, &(clack_geometry){.type = CLACK_CIRCLE, .center = V(0, 3), .radius = R(4)},
        &(clack_field){.type = CLACK_FIELD_RADIAL_GRAVITY, .pull = R(8), .radius = R(1)}, NULL, NULL);
    add_pieces(s, 2);
    for (int32_t i = 0; i < (int32_t)COUNT(cloud); i++)
        cloud[i] = clack_rotate(CLACK_VEC(0.4, 0), clack_ratio(i, 2));
    clack_polygon_reduce(s->world, cloud, COUNT(cloud), &shards[0]);
    clack_outline_split(s->world, notched, COUNT(notched), &shards[1], 1);
    clack_body_create(s->world,
                      &(clack_body_def){.type = CLACK_DYNAMIC, .position = V(1, 2), .gravity_scale = R(0.5)},
                      &rock);
    for (int i = 0; i < 2; i++) clack_add_polygon(s->world, rock, &shards[i], NULL, NULL);
}

static void play_quarry(stage *s, int32_t step) {
    const clack_real fresh = noise(step, 5, 1) / 4;
    const clack_vec2 center = clack_body_center(s->world, s->bodies[1]);
    if (step % 30 == 0) clack_heightfield_scroll(s->world, s->map, track_heights, &fresh, step % 60 ? 1 : -1);
    if (step == 40)
        clack_body_cut(s->world, s->bodies[1], center, clack_plus(center, CLACK_VEC(1, 2)), &shards[2], 2,
                       NULL);
}

const scene scenes[SCENE_COUNT] = {{"pile", build_pile, play_pile}, {"car", build_car, NULL},
                                   {"clock", build_clock, NULL},    {"crane", build_crane, play_crane},
                                   {"drum", build_drum, play_drum}, {"level", build_level, play_level},
                                   {"pond", build_pond, play_pond}, {"quarry", build_quarry, play_quarry}};
