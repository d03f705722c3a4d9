/* The character mover. Scenes are written in metres with y up, and each is run with a box and a capsule,
 * to the right and mirrored, in metres, in pixels with y down, and with the whole world tilted. */
#include "support/support.h"

#include <stdio.h>

#define HALF_WIDTH 0.3
#define HALF_HEIGHT 0.45
#define SKIN 0.01
#define CLOSE 0.002
#define DEGREES (PI / 180)

enum { GROUND = CLACK_MOVER_GROUND, WALL = CLACK_MOVER_WALL, CEILING = CLACK_MOVER_CEILING };
enum { POLYGONS, TILES, CHAIN, HEIGHTS, TERRAIN_KINDS };

typedef struct {
    const char *name;
    double scale, y_sign;
    double angle, cosine, sine;
} view_def;

static const view_def views[] = {
    {"metres", 1, 1, 0, 1, 0}, {"pixels", 16, -1, 0, 1, 0}, {"tilted", 1, 1, 2.214297435588181, -0.6, 0.8}};

static view_def view;
static double side;
static bool is_capsule;

static clack_world *world;
static clack_body hero;
static clack_mover mover;

/* From the scene to the space of a body at the view's angle, and to the world's. */
static clack_vec2 local(double x, double y) {
    return vec(x * side * view.scale, y * view.y_sign * view.scale);
}

static clack_vec2 at(double x, double y) {
    x *= side * view.scale;
    y *= view.y_sign * view.scale;
    return vec(x * view.cosine - y * view.sine, x * view.sine + y * view.cosine);
}

static double scene_x(clack_vec2 v) {
    return (to_double(v.x) * view.cosine + to_double(v.y) * view.sine) * side / view.scale;
}

static double scene_y(clack_vec2 v) {
    return (to_double(v.y) * view.cosine - to_double(v.x) * view.sine) * view.y_sign / view.scale;
}

static clack_real length(double metres) { return to_real(metres * view.scale); }
static double body_x(clack_body body) { return scene_x(clack_body_position(world, body)); }
static double body_y(clack_body body) { return scene_y(clack_body_position(world, body)); }
static double hero_x(void) { return body_x(hero); }
static double feet(void) { return body_y(hero) - HALF_HEIGHT; }
static bool is_grounded(void) { return mover.flags & GROUND; }

static clack_body place(uint8_t type, double x, double y) {
    const clack_body_def def = {.type = type, .position = at(x, y), .angle = to_real(view.angle)};
    clack_body body;
    assert_ok(clack_body_create(world, &def, &body));
    return body;
}

static clack_body block(uint8_t type, double left, double bottom, double right, double top, uint32_t flags) {
    const clack_body body = place(type, (left + right) / 2, (bottom + top) / 2);
    const clack_shape_def def = {.flags = flags, .up = vec(0, view.y_sign)};
    const clack_vec2 half = {length((right - left) / 2), length((top - bottom) / 2)};
    assert_ok(clack_add_box(world, body, half, &def, NULL));
    return body;
}

static clack_body solid(double left, double bottom, double right, double top) {
    return block(CLACK_STATIC, left, bottom, right, top, 0);
}

static void begin_scene(void) {
    const clack_vec2 gravity = at(0, -10);
    world = new_world_with((world_options){.gravity = &gravity, .units_per_meter = view.scale});
}

static clack_body begin_on_floor(void) {
    begin_scene();
    return solid(-10, -1, 10, 0);
}

/* One frame of a game that sets the run and adds gravity. */
static void frame(double run) {
    assert_ok(clack_step(world, DT));
    mover.velocity = at(run, scene_y(mover.velocity) - 10.0 / 60);
    assert_ok(clack_mover_move(world, &mover, DT));
}

static void frames(int count, double run) {
    for (int i = 0; i < count; i++) frame(run);
    assert_sound(world);
}

static void grounded_frames(int count, double run) {
    for (int i = 0; i < count; i++) {
        frame(run);
        assert_true(is_grounded());
    }
}

static void land(double run) {
    frame(run);
    for (int i = 0; i < 200 && !is_grounded(); i++) frame(run);
    assert_true(is_grounded());
}

static void jump(double speed) { mover.velocity = at(0, speed); }

static void spawn(double x, double y) {
    hero = place(CLACK_KINEMATIC, x, y + HALF_HEIGHT);
    mover = (clack_mover){.up = at(0, 1),
                          .max_slope = to_real(45 * DEGREES),
                          .step_height = length(0.25),
                          .snap_distance = length(0.25)};
    const clack_geometry geometry = {.type = is_capsule ? CLACK_CAPSULE : CLACK_BOX,
                                     .half = {length(HALF_WIDTH), length(HALF_HEIGHT)},
                                     .a = local(0, HALF_WIDTH - HALF_HEIGHT),
                                     .b = local(0, HALF_HEIGHT - HALF_WIDTH),
                                     .radius = is_capsule ? length(HALF_WIDTH) : 0};
    assert_ok(clack_add_shape(world, hero, &geometry, NULL, &mover.shape));
}

static void stand_at(double x, double y) {
    spawn(x, y + 0.05);
    land(0);
}

/* Tile maps are 16 x 8, with their bottom middle at the origin. `column` counts from the middle. */
enum { COLUMNS = 16, ROWS = 8 };
enum { EMPTY, FULL, RISING, FALLING, LEDGE };
static uint8_t cells[ROWS][COLUMNS];

static void set_tile(int column, int row, uint8_t id) {
    if (side < 0 && (id == RISING || id == FALLING)) id = id == RISING ? FALLING : RISING;
    cells[view.y_sign < 0 ? ROWS - 1 - row : row][COLUMNS / 2 + (side < 0 ? -1 - column : column)] = id;
}

static void add_tiles(double width, double height) {
    static const clack_tile tiles[] = {[FULL] = {.type = CLACK_TILE_FULL},
                                       [RISING] = {.type = CLACK_TILE_SLOPE, .right = CLACK_REAL(1)},
                                       [FALLING] = {.type = CLACK_TILE_SLOPE, .left = CLACK_REAL(1)},
                                       [LEDGE] = {.type = CLACK_TILE_FULL, .flags = CLACK_SHAPE_ONE_WAY}};
    static clack_tilemap map;
    map = (clack_tilemap){.cells = cells, .columns = COLUMNS, .rows = ROWS, .tiles = tiles};
    map.tile_count = COUNT(tiles);
    map.origin = (clack_vec2){length(-width * COLUMNS / 2), length(view.y_sign < 0 ? -height * ROWS : 0)};
    map.tile_size = (clack_vec2){length(width), length(height)};
    map.up = vec(0, view.y_sign);
    assert_ok(clack_add_tilemap(world, place(CLACK_STATIC, 0, 0), &map, NULL, NULL));
}

/* A floor of half-metre tiles, with its top at y = 0.5. */
static void begin_on_tiles(void) {
    begin_scene();
    memset(cells, EMPTY, sizeof cells);
    for (int column = -8; column < 8; column++) set_tile(column, 0, FULL);
}

/* A valley: level at y = rise for |x| < 1, then sloping up to a level at y = 4 * rise from |x| = 4. */
static int valley_level(int x) {
    const int distance = x < 0 ? -x : x;
    return distance < 1 ? 1 : distance > 4 ? 4 : distance;
}

static void add_valley_tiles(double rise) {
    memset(cells, EMPTY, sizeof cells);
    for (int x = -8; x < 8; x++) {
        const int left = valley_level(x), right = valley_level(x + 1), low = left < right ? left : right;
        for (int row = 0; row < low; row++) set_tile(x, row, FULL);
        if (left != right) set_tile(x, low, left < right ? RISING : FALLING);
    }
    add_tiles(1, rise);
}

static double begin_in_valley(int kind, double degrees) {
    static clack_vec2 points[COLUMNS + 1];
    static clack_real heights[COLUMNS + 1];
    static clack_polygon polygons[COLUMNS];
    static clack_chain chain;
    static clack_heightfield field;
    const double rise = tan(degrees * DEGREES);
    begin_scene();
    const clack_body body = place(CLACK_STATIC, 0, 0);
    for (int i = 0; i <= COLUMNS; i++) {
        heights[i] = length(valley_level(i - 8) * rise);
        points[i] = local(i - 8, valley_level(i - 8) * rise);
    }
    for (int i = 0; kind == POLYGONS && i < COLUMNS; i++) {
        polygons[i] = (clack_polygon){
            .count = 4, .points = {points[i], points[i + 1], local(i - 7, -1), local(i - 8, -1)}};
        assert_ok(clack_add_polygon(world, body, &polygons[i], NULL, NULL));
    }
    chain = (clack_chain){
        .points = points, .count = COLUMNS + 1, .flags = side * view.y_sign < 0 ? CLACK_CHAIN_FLIP : 0};
    field = (clack_heightfield){heights, COLUMNS + 1, {length(-8), 0}, length(1), vec(0, view.y_sign)};
    if (kind == TILES) add_valley_tiles(rise);
    if (kind == CHAIN) assert_ok(clack_add_chain(world, body, &chain, NULL, NULL));
    if (kind == HEIGHTS) assert_ok(clack_add_heightfield(world, body, &field, NULL, NULL));
    return rise;
}

static void assert_direction(clack_vec2 direction, double x, double y) {
    assert_near(scene_x(direction) * view.scale, x, 0.005);
    assert_near(scene_y(direction) * view.scale, y, 0.005);
}

TEST(it_lands_and_walks_at_the_speed_given) {
    const clack_body floor = begin_on_floor();
    spawn(0, 1);
    frame(0);
    assert_int_equal(mover.flags | mover.ground.id, 0);
    land(0);
    assert_int_equal(mover.ground.id, shape_of(world, floor).id);
    assert_direction(mover.ground_normal, 0, 1);
    grounded_frames(60, 3);
    assert_int_equal(mover.flags, GROUND);
    assert_near(hero_x(), 3, 0.005);
    assert_near(feet(), SKIN, CLOSE);
    assert_near(scene_x(mover.velocity), 3, CLOSE);
    assert_near(scene_y(mover.velocity), 0, CLOSE);
}

TEST(a_wall_stops_it_and_it_slides_down_one_freely) {
    begin_on_floor();
    for (int y = 0; y < 6; y++) solid(1, y, 2, y + 1);
    spawn(0.68, 5);
    frames(30, 3);
    assert_int_equal(mover.flags, WALL);
    assert_near(scene_y(mover.velocity), -5, 0.01);
    assert_near(feet(), 5 - 10.0 * 30 * 31 / 2 / 3600, 0.01);
    land(3);
    grounded_frames(5, 3);
    assert_int_equal(mover.flags, GROUND | WALL);
    assert_direction(mover.wall_normal, -1, 0);
    assert_near(hero_x(), 1 - HALF_WIDTH - SKIN, CLOSE);
    assert_near(scene_x(mover.velocity), 0, CLOSE);
}

TEST(a_ceiling_ends_a_jump_and_keeps_the_run) {
    begin_on_floor();
    solid(-5, 1.5, 5, 2);
    stand_at(0, 0);
    jump(6);
    for (int i = 0; i < 20 && !(mover.flags & CEILING); i++) frame(2);
    assert_int_equal(mover.flags, CEILING);
    assert_near(feet(), 1.5 - 2 * HALF_HEIGHT - SKIN, CLOSE);
    assert_near(scene_y(mover.velocity), 0, CLOSE);
    assert_near(scene_x(mover.velocity), 2, CLOSE);
}

TEST(no_speed_takes_it_through_a_thin_wall) {
    begin_on_floor();
    solid(3, 0, 3.02, 5);
    stand_at(0, 0);
    mover.velocity = at(300, 0);
    assert_status(clack_mover_move(world, &mover, CLACK_REAL(1)), CLACK_SATURATED | CLACK_STEP_CLAMPED);
    assert_near(hero_x(), 3 - HALF_WIDTH - SKIN, CLOSE);
}

TEST(idle_on_30_degrees_it_does_not_drift) {
    for (int kind = 0; kind < TERRAIN_KINDS; kind++) {
        stand_at(2.5, 3 * begin_in_valley(kind, 30));
        const double x = hero_x(), y = feet();
        grounded_frames(ROUNDS(600, 60), 0);
        assert_near(hypot(hero_x() - x, feet() - y), 0, 0.0002);
        assert_near(x, 2.5, CLOSE);
        assert_direction(mover.ground_normal, -0.5, sqrt(0.75));
    }
}

TEST(up_and_down_slopes_it_keeps_the_ground_and_its_pace) {
    static const double slopes[] = {30, 45, 10}, speeds[] = {4, 10, 1};
    for (int kind = 0; kind < TERRAIN_KINDS; kind++)
        for (int i = 0; i < ROUNDS(9, 2); i++) {
            const double rise = begin_in_valley(kind, slopes[i % 3]), speed = speeds[i / 3];
            stand_at(-5, 4 * rise);
            mover.step_height = 0;
            for (int n = 0; n < 600 / (int)speed; n++) {
                frame(speed);
                assert_int_equal(mover.flags, GROUND);
            }
            assert_near(hero_x(), 5, 0.02);
            assert_near(feet(), 4 * rise + SKIN, CLOSE);
        }
}

TEST(it_does_not_climb_past_its_slope_limit) {
    static const double slopes[] = {60, 48, 80}, speeds[] = {4, 10, 0.5};
    for (int kind = 0; kind < TERRAIN_KINDS; kind++)
        for (int i = 0; i < ROUNDS(9, 1); i++) {
            const double rise = begin_in_valley(kind, slopes[i % 3]);
            stand_at(0.4, rise);
            grounded_frames(120, speeds[i / 3]);
            assert_int_equal(mover.flags, GROUND | WALL);
            assert_near(feet(), rise + SKIN, CLOSE);
        }
}

TEST(it_slides_down_60_degrees_however_it_is_steered) {
    for (int kind = 0; kind < TERRAIN_KINDS; kind++) {
        const double rise = begin_in_valley(kind, 60);
        spawn(3, 3.4 * rise);
        frames(20, 4);
        for (int i = 0; i < 120 && !is_grounded(); i++) {
            const double before = feet();
            frame(4);
            /* Without friction, it drops at g t sin^2. */
            if (!is_grounded()) assert_near(before - feet(), 10.0 * (21 + i) / 3600 * 0.75, 0.005);
        }
        grounded_frames(5, 4);
        assert_near(feet(), rise + SKIN, 0.02);
    }
}

TEST(wedged_between_steep_slopes_it_stands_and_can_jump) {
    begin_on_tiles();
    set_tile(-1, 1, FALLING);
    set_tile(0, 1, RISING);
    add_tiles(1, 2);
    stand_at(0.1, 3.5);
    grounded_frames(30, 0);
    assert_near(hero_x(), 0, 0.015);
    const double y = feet();
    jump(5);
    frames(29, 0);
    assert_near(feet() - y, 10.0 * 29 * 30 / 2 / 3600, 0.01);
}

TEST(it_mounts_a_step_up_to_its_step_height_and_no_more) {
    static const double heights[] = {0.2, 0.3, 0.25, 0.26, 0.06}, speeds[] = {3, 12, 0.25};
    for (int i = 0; i < ROUNDS(30, 4); i++) {
        const double height = heights[i / 2 % 5], speed = speeds[i / 10];
        if (i % 2) {
            begin_on_tiles();
            for (int column = 1; column < 8; column++) set_tile(column, 1, FULL);
            add_tiles(1, height);
        } else {
            begin_scene();
            solid(-5, -1, 5, height);
            solid(1, 0, 5, 2 * height);
        }
        stand_at(0, height);
        grounded_frames((int)(120 / speed), speed);
        const bool mounts = height <= 0.25;
        assert_int_equal(mover.flags, mounts ? GROUND : GROUND | WALL);
        assert_near(feet(), (mounts ? 2 : 1) * height + SKIN, CLOSE);
        assert_near(hero_x(), mounts ? 2 : 1 - HALF_WIDTH - SKIN, 0.015);
    }
}

TEST(it_takes_stairs_both_ways_without_leaving_the_ground) {
    begin_on_floor();
    for (int i = 1; i <= 5; i++) solid(0.7 + 0.3 * i, 0, 5.3 - 0.3 * i, 0.2 * i);
    stand_at(0, 0);
    grounded_frames(90, 2);
    assert_near(feet(), 1 + SKIN, CLOSE);
    grounded_frames(90, 2);
    assert_near(feet(), SKIN, CLOSE);
    assert_near(hero_x(), 6, 0.03);
}

TEST(it_steps_over_a_low_log_and_a_thin_rail) {
    begin_on_floor();
    assert_ok(clack_add_circle(world, place(CLACK_STATIC, 1, 0.1), length(0.1), NULL, NULL));
    solid(2, 0, 2.04, 0.2);
    stand_at(0, 0);
    grounded_frames(180, 1);
    assert_near(hero_x(), 3, 0.03);
}

TEST(it_does_not_step_into_a_gap_that_is_too_low) {
    begin_on_floor();
    solid(1, 0, 5, 0.2);
    solid(-5, 1, 5, 2);
    stand_at(0, 0);
    grounded_frames(60, 3);
    assert_true(mover.flags & WALL);
    assert_true(hero_x() < 1 && feet() <= 0.1 - SKIN + CLOSE);
}

TEST(it_snaps_down_no_further_than_its_snap_distance) {
    begin_on_floor();
    solid(-2, 0, 0, 0.8);
    stand_at(-1, 0.8);
    frames(30, 3);
    assert_int_equal(mover.flags, 0);
    assert_true(feet() > 0.4);
}

TEST(a_jump_beside_a_tile_wall_is_never_grounded_in_mid_air) {
    begin_on_tiles();
    for (int row = 1; row < ROWS; row++) set_tile(2, row, FULL);
    add_tiles(0.5, 0.5);
    stand_at(0, 0.5);
    grounded_frames(30, 3);
    jump(7);
    for (int i = 1; i < 83; i++) {
        frame(3);
        assert_int_equal(mover.flags, WALL);
        assert_near(feet(), 0.5 + SKIN + 7.0 * i / 60 - 10.0 * i * (i + 1) / 2 / 3600, 0.01);
    }
    land(3);
    assert_near(feet(), 0.5 + SKIN, CLOSE);
    assert_int_equal(mover.ground_cell / COLUMNS, view.y_sign < 0 ? ROWS - 1 : 0);
}

/* A floor at y = 0.5, and from x = -1 to 1 a one-way ledge at y = 1.5: tiles, a box or a segment. */
static void begin_under_ledge(int kind) {
    const clack_shape_def def = {.flags = CLACK_SHAPE_ONE_WAY, .up = vec(0, view.y_sign)};
    begin_on_tiles();
    for (int column = -2; kind == 0 && column < 2; column++) set_tile(column, 2, LEDGE);
    add_tiles(0.5, 0.5);
    if (kind == 1) block(CLACK_STATIC, -1, 1, 1, 1.5, CLACK_SHAPE_ONE_WAY);
    if (kind == 2)
        assert_ok(
            clack_add_segment(world, place(CLACK_STATIC, 0, 1.5), local(-1, 0), local(1, 0), &def, NULL));
}

TEST(a_one_way_ledge_holds_only_what_clears_it) {
    for (int kind = 0; kind < 3; kind++) {
        begin_under_ledge(kind);
        stand_at(-2, 0.5);
        grounded_frames(40, 3);
        assert_near(hero_x(), 0, 0.005);
        for (int i = 0; i < 8; i++) { /* the highest of these reaches 0.97 */
            jump(3.8 + 0.1 * i);
            land(i % 2 ? -0.7 : 0.7);
            assert_near(feet(), 0.5 + SKIN, CLOSE);
        }
        jump(6);
        land(0);
        grounded_frames(10, 3);
        assert_near(feet(), 1.5 + SKIN, CLOSE);
    }
}

TEST(it_drops_through_a_one_way_ledge_and_no_other_ground) {
    for (int kind = 0; kind < 3; kind++) {
        begin_under_ledge(kind);
        stand_at(-0.6, 1.5);
        mover.flags |= CLACK_MOVER_DROP;
        frame(3);
        assert_int_equal(mover.flags, 0);
        land(3);
        assert_near(feet(), 0.5 + SKIN, CLOSE);
        mover.flags |= CLACK_MOVER_DROP;
        frame(0);
        assert_int_equal(mover.flags, GROUND);

        assert_ok(clack_body_set_pose(world, hero, at(0, 3), to_real(view.angle)));
        assert_ok(clack_body_set_flags(world, hero, CLACK_BODY_DROP_THROUGH, true));
        land(0);
        assert_near(feet(), 0.5 + SKIN, CLOSE);
    }
}

TEST(it_rides_a_platform_in_any_direction_and_drops_from_it) {
    static const double velocities[][2] = {{2, 0}, {0, 3}, {0, -3}, {-1, 1}};
    for (int i = 0; i < 8; i++) {
        const double *v = velocities[i % 4];
        begin_scene();
        const clack_body lift = block(CLACK_KINEMATIC, -2, -0.2, 2, 0, i < 4 ? 0 : CLACK_SHAPE_ONE_WAY);
        stand_at(0, 0);
        assert_ok(clack_body_set_velocity(world, lift, at(v[0], v[1])));
        grounded_frames(30, 0);
        grounded_frames(30, 2);
        assert_near(hero_x(), v[0] + 1, 0.01);
        assert_near(feet() - body_y(lift), 0.1 + SKIN, CLOSE);
        mover.flags |= CLACK_MOVER_DROP;
        frames(20, 0);
        assert_int_equal(is_grounded(), i < 4);
    }
}

TEST(a_rising_one_way_lift_catches_it) {
    for (int i = 0; i < 5; i++) {
        begin_scene();
        const clack_body lift = block(CLACK_KINEMATIC, -2, -0.2, 2, 0, CLACK_SHAPE_ONE_WAY);
        assert_ok(clack_body_set_velocity(world, lift, at(0, 4)));
        spawn(0, 1 + 0.02 * i);
        land(0);
        assert_near(feet() - body_y(lift), 0.1 + SKIN, CLOSE);
    }
}

TEST(it_keeps_its_place_on_a_turning_platform) {
    begin_scene();
    const clack_body plank = block(CLACK_KINEMATIC, -3, -0.1, 3, 0.1, 0);
    stand_at(2, 0.1);
    assert_ok(clack_body_set_spin(world, plank, to_real(0.5 * side * view.y_sign)));
    grounded_frames(60, 0);
    assert_direction(mover.ground_normal, -sin(0.5), cos(0.5));
    /* The box's uphill corner stays put, and the capsule's foot rolls back as it stays upright. */
    const double x = hero_x() + (is_capsule ? 0 : HALF_WIDTH), y = feet() + (is_capsule ? HALF_WIDTH : 0);
    assert_near(x * cos(0.5) + y * sin(0.5), is_capsule ? 2 + 0.5 * HALF_WIDTH : 2 + HALF_WIDTH, 0.02);
}

TEST(a_belt_carries_it) {
    const clack_body floor = begin_on_floor();
    const clack_material belt = {.surface_speed = length(2 * side * view.y_sign)};
    assert_ok(clack_shape_set_material(world, shape_of(world, floor), &belt));
    stand_at(0, 0);
    grounded_frames(60, 0);
    assert_near(hero_x(), 2, 0.01);
}

TEST(a_wall_scrapes_it_off_a_platform) {
    begin_scene();
    const clack_body lift = block(CLACK_KINEMATIC, -1, -0.2, 1, 0, 0);
    solid(1.5, 0.05, 2, 3);
    stand_at(0, 0);
    assert_ok(clack_body_set_velocity(world, lift, at(2, 0)));
    grounded_frames(55, 0);
    assert_near(hero_x(), 1.5 - HALF_WIDTH - SKIN, CLOSE);
}

TEST(it_gets_out_of_what_it_starts_in) {
    begin_on_floor();
    solid(1, 0, 3, 3);
    spawn(0.85, -0.2);
    frame(0);
    assert_int_equal(mover.flags, GROUND);
    assert_near(hero_x(), 1 - HALF_WIDTH - SKIN, CLOSE);
    assert_near(feet(), SKIN, CLOSE);
}

TEST(a_moving_wall_shoves_it_and_then_crushes_it) {
    begin_on_floor();
    solid(2, 0, 2.05, 3);
    const clack_body ram = block(CLACK_KINEMATIC, -3, 0, -0.5, 3, 0);
    stand_at(0, 0);
    assert_ok(clack_body_set_velocity(world, ram, at(1.5, 0)));
    frames(60, 0);
    assert_int_equal(mover.flags, GROUND);
    assert_near(hero_x(), 1 + HALF_WIDTH + SKIN, 0.005);
    frames(25, 0);
    assert_true(mover.flags & CLACK_MOVER_CRUSHED);
    assert_near(hero_x(), 2 - HALF_WIDTH - SKIN, CLOSE);
}

TEST(it_pushes_a_crate_if_its_force_beats_friction) {
    static const double forces[] = {0, 5, 8, 100}; /* friction is 6 N */
    for (int i = 0; i < COUNT(forces); i++) {
        begin_on_floor();
        const clack_body crate = block(CLACK_DYNAMIC, 0.32, 0, 1.32, 1, 0);
        stand_at(0, 0);
        mover.push_force = to_real(forces[i]);
        grounded_frames(60, 2.5);
        const double moved = body_x(crate) - 0.82;
        if (i < 2) assert_near(moved, 0, 0.01);
        if (i == 2) assert_near(moved, (8 - 6) / 2.0, 0.1);
        if (i == 3) assert_near(moved, 2.4, 0.1);
        assert_near(body_x(crate) - hero_x(), 0.5 + HALF_WIDTH + SKIN, 0.01);
    }
}

TEST(it_stops_what_falls_on_it_and_is_not_moved) {
    begin_on_floor();
    stand_at(0, 0);
    const clack_body crate = block(CLACK_DYNAMIC, -0.25, 1.5, 0.25, 2, 0);
    assert_ok(clack_body_set_flags(world, crate, CLACK_BODY_FIXED_ROTATION, true));
    grounded_frames(90, 0);
    assert_near(body_y(crate), SKIN + 2 * HALF_HEIGHT + 0.25, 0.01);
    assert_near(hypot(hero_x(), feet() - SKIN), 0, CLOSE);
    assert_false(clack_body_is_awake(world, crate));
}

TEST(a_crate_sleeps_under_it_and_carries_it_when_it_slides) {
    begin_on_floor();
    const clack_body crate = block(CLACK_DYNAMIC, -1, 0, 1, 1, 0);
    stand_at(0, 1);
    mover.weight = CLACK_REAL(20);
    grounded_frames(90, 0);
    assert_int_equal(clack_world_stats(world).awake, 0);
    assert_ok(clack_body_set_velocity(world, crate, at(6, 0)));
    grounded_frames(60, 0);
    /* Its weight doubles the friction, to 12 m/s^2. */
    assert_near(body_x(crate), 6.0 * 6 / (2 * 12), 0.08);
    assert_near(hero_x(), body_x(crate), 0.005);
}

enum { PLANKS = 8 };

/* From x = -2 to 2, a little slack. Returns a middle plank. */
static clack_body begin_at_bridge(void) {
    begin_scene();
    clack_body previous = solid(-6, -1, -2, 0.05), middle = previous;
    for (int i = 0; i <= PLANKS; i++) {
        const double x = -2 + 0.5 * i;
        const clack_body next =
            i < PLANKS ? block(CLACK_DYNAMIC, x, -0.05, x + 0.5, 0.05, 0) : solid(2, -1, 6, 0.05);
        if (i < PLANKS) {
            assert_ok(clack_body_set_mass(world, next, &(clack_mass){.mass = CLACK_REAL(2)}));
            assert_ok(clack_body_set_damping(world, next, CLACK_REAL(2), CLACK_REAL(2)));
        }
        const clack_joint_def def = {.a = previous, .b = next, .anchor = at(x, 0)};
        assert_ok(clack_revolute_create(world, &def, NULL));
        if (i == PLANKS / 2) middle = next;
        previous = next;
    }
    assert_ok(clack_body_set_pose(world, previous, at(3.9, -0.475), to_real(view.angle)));
    run_steps(world, 120);
    stand_at(-3, 0.05);
    mover.weight = CLACK_REAL(200);
    return middle;
}

/* Of the end of a plank that is nearer the start. */
static double hinge_y(clack_body plank) {
    return scene_y(clack_body_to_world(world, plank, (clack_vec2){length(-0.25), 0}));
}

TEST(it_crosses_a_rope_bridge_which_dips_under_it) {
    const clack_body middle = begin_at_bridge();
    const double unloaded = hinge_y(middle);
    grounded_frames(90, 2);
    grounded_frames(600, 0);
    /* By statics the hinge sinks 0.05 with the weight on it, and 0.01 with the weight half a plank away. */
    assert_near(unloaded - hinge_y(middle), 0.03, 0.022);
    assert_near(hero_x(), 0, 0.2);
    assert_false(clack_body_is_awake(world, middle));
    grounded_frames(90, 2);
    assert_near(hero_x(), 3, 0.3);
    assert_near(feet(), 0.05 + SKIN, CLOSE);
}

TEST(it_triggers_a_sensor_and_is_not_slowed) {
    begin_on_floor();
    const clack_body gate = block(CLACK_STATIC, 1, 0.1, 1.1, 2, CLACK_SHAPE_SENSOR);
    stand_at(0, 0);
    grounded_frames(60, 3);
    assert_near(hero_x(), 3, 0.005);
    clack_event event;
    for (int i = 0; i < 2; i++) {
        assert_true(clack_event_pop(world, &event));
        assert_int_equal(event.type, i ? CLACK_EVENT_SENSOR_END : CLACK_EVENT_SENSOR_BEGIN);
        assert_int_equal(event.body_a.id, gate.id);
        assert_int_equal(event.shape_b.id, mover.shape.id);
    }
    assert_false(clack_event_pop(world, &event));
}

static bool ignores_tag_7(void *context, const clack_world *seen, clack_shape a, clack_shape b) {
    (void)context;
    return clack_shape_tag(seen, a) != 7 && clack_shape_tag(seen, b) != 7;
}

TEST(it_passes_what_its_filter_or_the_callback_leaves_out) {
    begin_on_floor();
    assert_ok(
        clack_shape_set_filter(world, shape_of(world, solid(1, 0, 1.5, 2)), (clack_filter){.category = 2}));
    assert_ok(clack_shape_set_tag(world, shape_of(world, solid(2, 0, 2.5, 2)), 7));
    solid(4, 0, 5, 2);
    assert_ok(clack_world_set_pair_filter(world, ignores_tag_7));
    stand_at(0, 0);
    assert_ok(clack_shape_set_filter(world, mover.shape, (clack_filter){.ignores = 2}));
    grounded_frames(60, 5);
    assert_near(hero_x(), 4 - HALF_WIDTH - SKIN, CLOSE);
}

TEST(it_survives_a_new_origin_and_the_loss_of_its_ground) {
    const clack_body floor = begin_on_floor();
    stand_at(0, 0);
    assert_ok(clack_world_shift_origin(world, at(3, 0)));
    grounded_frames(2, 0);
    assert_near(hero_x(), -3, CLOSE);
    assert_ok(clack_body_destroy(world, floor));
    frames(30, 0);
    assert_int_equal(mover.flags | mover.ground.id, 0);
    assert_near(scene_y(mover.velocity), -5, 0.2);
}

static void play_at_random(int count) {
    for (int i = 0; i < count; i += 10) {
        if (is_grounded() && random_below(3) == 0) jump(random_between(1, 7));
        const double run = random_between(-8, 8);
        for (int n = 0; n < 10; n++) frame(fabs(hero_x()) > 5 ? -hero_x() : run);
    }
}

static void assert_free_during_random_play(int rounds) {
    const clack_query query = {.flags = CLACK_QUERY_SKIP_ONE_WAY, .skip = hero};
    const clack_geometry geometry = clack_shape_geometry(world, mover.shape);
    for (int n = 0; n < rounds; n++) {
        play_at_random(10);
        const clack_pose pose = {clack_body_position(world, hero), to_real(view.angle)};
        assert_int_equal(clack_overlap_shape(world, &geometry, pose, &query, NULL, 0), 0);
        assert_false(mover.flags & CLACK_MOVER_CRUSHED);
        /* No fall here is this fast, unless it has gone through the floor or hangs in mid-air. */
        assert_true(scene_y(mover.velocity) > -20);
    }
}

TEST(random_play_in_a_jumble_of_tiles_never_sticks_or_overlaps) {
    for (int i = 0; i < ROUNDS(24, 2); i++) {
        random_seed((uint32_t)i + 1);
        begin_on_tiles();
        for (int cell = 0; cell < 3 * COLUMNS; cell++)
            if (random_below(2))
                set_tile(cell % COLUMNS - 8, 1 + cell / COLUMNS, (uint8_t)(1 + random_below(4)));
        add_tiles(1, 0.2 + 0.4 * (i % 4));
        solid(-9, 0, -7, 20);
        solid(7, 0, 9, 20);
        stand_at(0.3, 6);
        assert_free_during_random_play(ROUNDS(60, 20));
    }
}

TEST(random_play_in_a_valley_never_sticks_or_overlaps) {
    for (int i = 0; i < ROUNDS(4, 1) * TERRAIN_KINDS; i++) {
        const double rise = begin_in_valley(i % TERRAIN_KINDS, 35 + 2 * i);
        stand_at(0, rise);
        random_seed((uint32_t)i + 1);
        assert_free_during_random_play(ROUNDS(100, 10));
    }
}

TEST(a_copy_of_the_struct_rolls_it_back) {
    begin_on_floor();
    const clack_body lift = block(CLACK_KINEMATIC, -2, 0.5, 2, 0.7, CLACK_SHAPE_ONE_WAY);
    assert_ok(clack_body_set_velocity(world, lift, at(0.5, 0.1)));
    block(CLACK_DYNAMIC, 1, 0.7, 1.6, 1.3, 0);
    stand_at(0, 0.8);
    mover.push_force = mover.weight = CLACK_REAL(10);
    static uint32_t snapshot[1024];
    assert_ok(clack_snapshot_take(world, snapshot, sizeof snapshot));
    uint32_t hashes[2];
    const clack_mover saved = mover;
    clack_mover ends[2];
    for (int run = 0; run < 2; run++) {
        assert_ok(clack_snapshot_restore(world, snapshot, sizeof snapshot));
        mover = saved;
        random_seed(5);
        play_at_random(200);
        ends[run] = mover;
        hashes[run] = clack_world_hash(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_memory_equal(&ends[0], &ends[1], sizeof mover);
    assert_memory_not_equal(&ends[0], &saved, sizeof mover);
}

static void assert_refused(clack_mover bad, clack_real dt, clack_status status) {
    const clack_mover before = bad;
    const clack_vec2 position = clack_body_position(world, hero);
    assert_status(clack_mover_move(world, &bad, dt), status);
    assert_memory_equal(&bad, &before, sizeof bad);
    assert_near(distance_between(clack_body_position(world, hero), position), 0, 0);
}

TEST(bad_input_is_refused_and_changes_nothing) {
#ifdef CLACK_FIXED
    const clack_real not_a_number = INT32_MIN;
#else
    const clack_real not_a_number = NAN;
#endif
    const clack_body floor = begin_on_floor();
    stand_at(0, 0);
    frame(1);
    clack_mover bad;
    clack_real *const fields[] = {&bad.max_slope, &bad.step_height, &bad.snap_distance, &bad.push_force,
                                  &bad.weight,    &bad.up.x,        &bad.velocity.y,    &bad.ground_normal.x};
    for (int i = 0; i < COUNT(fields); i++) {
        bad = mover;
        *fields[i] = not_a_number;
        assert_refused(bad, DT, CLACK_ERR_INVALID);
        *fields[i] = CLACK_REAL(-1);
        if (i < 5) assert_refused(bad, DT, CLACK_ERR_INVALID);
        *fields[i] = CLACK_REAL(200);
        if (i < 3) assert_refused(bad, DT, CLACK_ERR_RANGE);
    }
    assert_status(clack_mover_move(NULL, &mover, DT), CLACK_ERR_INVALID);
    assert_status(clack_mover_move(world, NULL, DT), CLACK_ERR_INVALID);
    assert_refused(mover, -DT, CLACK_ERR_INVALID);
    assert_refused(mover, not_a_number, CLACK_ERR_INVALID);
    assert_refused(mover, 0, CLACK_ZERO_STEP);
    assert_refused((clack_mover){.shape = mover.shape, .flags = 64}, DT, CLACK_ERR_INVALID);
    assert_refused((clack_mover){.shape = shape_of(world, floor)}, DT, CLACK_ERR_KIND);
    assert_ok(clack_body_set_enabled(world, hero, false));
    assert_refused(mover, DT, CLACK_ERR_KIND);
    assert_ok(clack_shape_destroy(world, mover.shape));
    assert_refused(mover, DT, CLACK_ERR_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lands_and_walks_at_the_speed_given),
        cmocka_unit_test(a_wall_stops_it_and_it_slides_down_one_freely),
        cmocka_unit_test(a_ceiling_ends_a_jump_and_keeps_the_run),
        cmocka_unit_test(no_speed_takes_it_through_a_thin_wall),
        cmocka_unit_test(idle_on_30_degrees_it_does_not_drift),
        cmocka_unit_test(up_and_down_slopes_it_keeps_the_ground_and_its_pace),
        cmocka_unit_test(it_does_not_climb_past_its_slope_limit),
        cmocka_unit_test(it_slides_down_60_degrees_however_it_is_steered),
        cmocka_unit_test(wedged_between_steep_slopes_it_stands_and_can_jump),
        cmocka_unit_test(it_mounts_a_step_up_to_its_step_height_and_no_more),
        cmocka_unit_test(it_takes_stairs_both_ways_without_leaving_the_ground),
        cmocka_unit_test(it_steps_over_a_low_log_and_a_thin_rail),
        cmocka_unit_test(it_does_not_step_into_a_gap_that_is_too_low),
        cmocka_unit_test(it_snaps_down_no_further_than_its_snap_distance),
        cmocka_unit_test(a_jump_beside_a_tile_wall_is_never_grounded_in_mid_air),
        cmocka_unit_test(a_one_way_ledge_holds_only_what_clears_it),
        cmocka_unit_test(it_drops_through_a_one_way_ledge_and_no_other_ground),
        cmocka_unit_test(it_rides_a_platform_in_any_direction_and_drops_from_it),
        cmocka_unit_test(a_rising_one_way_lift_catches_it),
        cmocka_unit_test(it_keeps_its_place_on_a_turning_platform),
        cmocka_unit_test(a_belt_carries_it),
        cmocka_unit_test(a_wall_scrapes_it_off_a_platform),
        cmocka_unit_test(it_gets_out_of_what_it_starts_in),
        cmocka_unit_test(a_moving_wall_shoves_it_and_then_crushes_it),
        cmocka_unit_test(it_pushes_a_crate_if_its_force_beats_friction),
        cmocka_unit_test(it_stops_what_falls_on_it_and_is_not_moved),
        cmocka_unit_test(a_crate_sleeps_under_it_and_carries_it_when_it_slides),
        cmocka_unit_test(it_crosses_a_rope_bridge_which_dips_under_it),
        cmocka_unit_test(it_triggers_a_sensor_and_is_not_slowed),
        cmocka_unit_test(it_passes_what_its_filter_or_the_callback_leaves_out),
        cmocka_unit_test(it_survives_a_new_origin_and_the_loss_of_its_ground),
        cmocka_unit_test(random_play_in_a_jumble_of_tiles_never_sticks_or_overlaps),
        cmocka_unit_test(random_play_in_a_valley_never_sticks_or_overlaps),
        cmocka_unit_test(a_copy_of_the_struct_rolls_it_back),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
    };
    int failures = 0;
    for (int i = 0; i < 4 * COUNT(views); i += ROUNDS(1, 5)) {
        view = views[i / 4];
        is_capsule = i & 1;
        side = i & 2 ? -1 : 1;
        printf("%s, %s, to the %s\n", view.name, is_capsule ? "capsule" : "box", side < 0 ? "left" : "right");
        (void)fflush(stdout);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures != 0;
}
