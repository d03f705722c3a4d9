/* Tile maps: how they are read, their seams, and changes to them. */
#include "support/support.h"

static const clack_material ice = {0};
static const clack_material rubber = {.restitution = CLACK_REAL(0.5)};

static const clack_polygon lower_left = {
    3, {CLACK_VEC_INIT(0, 0), CLACK_VEC_INIT(1, 0), CLACK_VEC_INIT(0, 0.5)}, {{0, 0}}};
static const clack_geometry wedge = {.type = CLACK_POLYGON, .polygon = &lower_left};
static const clack_geometry halves[] = {
    {.type = CLACK_BOX, .center = CLACK_VEC_INIT(0.25, 0.5), .half = CLACK_VEC_INIT(0.25, 0.5)},
    {.type = CLACK_BOX, .center = CLACK_VEC_INIT(0.75, 0.5), .half = CLACK_VEC_INIT(0.25, 0.5)}};
static const clack_geometry lid = {
    .type = CLACK_SEGMENT, .a = CLACK_VEC_INIT(0, 1), .b = CLACK_VEC_INIT(1, 1)};
static const clack_geometry peg = {
    .type = CLACK_CIRCLE, .center = CLACK_VEC_INIT(0.5, 0.5), .radius = CLACK_REAL(0.25)};

/* A picture's characters are its tile ids. */
static const clack_tile tiles[128] = {
    ['#'] = {.type = CLACK_TILE_FULL},
    ['T'] = {.type = CLACK_TILE_FULL, .tag = 77},
    ['R'] = {.type = CLACK_TILE_FULL, .material = &rubber},
    ['='] = {.type = CLACK_TILE_FULL, .flags = CLACK_SHAPE_ONE_WAY},
    ['~'] = {.type = CLACK_TILE_FULL, .flags = CLACK_SHAPE_SENSOR, .tag = 5},
    ['u'] = {.type = CLACK_TILE_SLOPE, .right = CLACK_REAL(1)},
    ['d'] = {.type = CLACK_TILE_SLOPE, .left = CLACK_REAL(1)},
    ['a'] = {.type = CLACK_TILE_SLOPE, .left = CLACK_REAL(1), .right = CLACK_REAL(0.5)},
    ['b'] = {.type = CLACK_TILE_SLOPE, .left = CLACK_REAL(0.5)},
    ['_'] = {.type = CLACK_TILE_SLOPE, .left = CLACK_REAL(0.5), .right = CLACK_REAL(0.5)},
    ['H'] = {.type = CLACK_TILE_PIECES, .pieces = halves, .piece_count = 2},
    ['-'] = {.type = CLACK_TILE_PIECES, .pieces = &lid, .piece_count = 1},
    ['o'] = {.type = CLACK_TILE_PIECES, .pieces = &peg, .piece_count = 1}};

/* 1 m tiles from the origin. The picture's last line is row 0. */
static clack_tilemap picture(int columns, const char *text) {
    const int rows = (int)strlen(text) / columns;
    return (clack_tilemap){.cells = text + (rows - 1) * columns,
                           .columns = (uint16_t)columns,
                           .rows = (uint16_t)rows,
                           .stride = -columns,
                           .tiles = tiles,
                           .tile_count = COUNT(tiles),
                           .tile_size = vec(1, 1)};
}

static clack_shape attach(clack_world *world, clack_body body, const clack_tilemap *map) {
    clack_shape shape;
    assert_ok(clack_add_tilemap(world, body, map, NULL, &shape));
    return shape;
}

static clack_shape add_map(clack_world *world, const clack_tilemap *map) {
    return attach(world, add_body(world, CLACK_STATIC, 0, 0), map);
}

static clack_body launch(clack_world *world, clack_body body, double x, double y) {
    set_material(world, body, 0, 0);
    assert_ok(clack_body_set_velocity(world, body, vec(x, y)));
    return body;
}

static clack_body add_runner(clack_world *world, bool round, double x, double y) {
    return round ? add_ball(world, x, y, 0.4) : add_box(world, CLACK_DYNAMIC, x, y, 0.4, 0.4);
}

static bool is_solid(const clack_world *world, double x, double y) {
    return clack_overlap_point(world, vec(x, y), NULL, NULL, 0) > 0;
}

static bool is_buried(const clack_world *world, clack_body body) {
    return clack_overlap_point(world, clack_body_position(world, body), &(clack_query){.skip = body}, NULL,
                               0) > 0;
}

/* A box and a ball cross a floor from x = 0 to 12 with its top at y = 1, each way. */
static void assert_smooth(clack_world *world) {
    for (int run = 0; run < 4; run++) {
        const double speed = run & 1 ? -3 : 3;
        const clack_body body = launch(world, add_runner(world, run & 2, run & 1 ? 11.43 : 0.57, 1.4), 0, 0);
        run_steps(world, 10);
        launch(world, body, speed, 0);
        for (int i = 0; i < 215; i++) {
            assert_ok(clack_step(world, DT));
            assert_vec_near(clack_body_velocity(world, body), speed, 0, 0.02);
        }
        assert_ok(clack_body_destroy(world, body));
    }
}

TEST(floors_of_every_kind_of_tile_are_smooth) {
    static const char *const floors[] = {"############", "#H#HH-#--H-#", "##==##=#===#",
                                         "~~~~~~~~~~~~############"};
    for (int i = 0; i < COUNT(floors); i++) {
        clack_world *world = new_world();
        const clack_tilemap map = picture(12, floors[i]);
        add_map(world, &map);
        assert_smooth(world);
    }
}

TEST(neighbouring_maps_have_no_seam) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(4, "####");
    attach(world, add_body(world, CLACK_STATIC, 0, 0), &map);
    attach(world, add_body(world, CLACK_STATIC, 4, 0), &map);
    const clack_body upside_down = add_body(world, CLACK_STATIC, 0, 0);
    attach(world, upside_down, &map);
    assert_ok(clack_body_set_pose(world, upside_down, vec(12, 1), CLACK_PI));
    assert_smooth(world);
}

TEST(layers_on_one_body_have_no_seam) {
    clack_world *world = new_world();
    clack_tilemap layers[2] = {picture(12, "............"
                                           "##..#.#..##."
                                           "............"),
                               picture(12, "............"
                                           "..##.#.###.#"
                                           "............")};
    const clack_body body = add_body(world, CLACK_STATIC, 0, -1);
    attach(world, body, &layers[0]);
    attach(world, body, &layers[1]);
    assert_smooth(world);
}

TEST(a_box_pressed_against_a_wall_falls) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(1, "######");
    add_map(world, &map);
    const clack_body box = launch(world, add_crate(world, -0.5, 4.7), 0, 0);
    for (int i = 0; i < 30; i++) {
        assert_ok(clack_body_apply_force(world, box, vec(50, 0)));
        run_steps(world, 1);
    }
    assert_vec_near(clack_body_velocity(world, box), 0, -5, 0.2);
}

TEST(casts_and_rays_onto_a_seam_meet_the_surface) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(6, "##H#-#");
    add_map(world, &map);
    const clack_geometry box = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(0.25, 0.25)};
    for (int i = 4; i <= 20; i++)
        for (int lean = -1; lean <= 1; lean++) {
            const double x = i * 0.25;
            clack_hit hit;
            assert_true(clack_cast_shape(world, &box, (clack_pose){vec(x - lean, 2.25), 0}, vec(2 * lean, -2),
                                         NULL, &hit));
            assert_vec_near(hit.normal, 0, 1, 0.001);
            assert_real_near(hit.fraction, 0.5, 0.002);
            assert_true(clack_ray_nearest(world, vec(x - lean, 2), vec(x + lean, 0), NULL, &hit));
            assert_vec_near(hit.normal, 0, 1, 0.001);
            assert_vec_near(hit.point, x, 1, 0.001);
        }
}

TEST(a_half_tile_hides_only_half_of_a_side) {
    for (int round = 0; round < 2; round++) {
        clack_world *world = new_world();
        const clack_tilemap map = picture(5, "____#");
        add_map(world, &map);
        const clack_body body = launch(world, add_runner(world, round, 0.5, 0.9), 3, 0);
        assert_ok(clack_body_set_flags(world, body, CLACK_BODY_FIXED_ROTATION, true));
        run_steps(world, 55);
        assert_vec_near(clack_body_velocity(world, body), 3, 0, 0.02);
        run_steps(world, 30);
        assert_vec_near(clack_body_position(world, body), 3.6, 0.9, 0.01);
    }
}

/* With no friction, only the turn onto the flat takes speed: all but its cosine. */
TEST(a_ball_keeps_its_energy_over_a_crest_and_down_slopes) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(12, "##ab........"
                                          "####ab......"
                                          "############");
    add_map(world, &map);
    const clack_body ball = launch(world, add_ball(world, 1, 3.4, 0.4), 1, 0);
    while (x_of(world, ball) < 5.8) {
        run_steps(world, 1);
        assert_near(speed_of(world, ball), sqrt(1 + 20 * (3.4 - y_of(world, ball))), 0.08);
    }
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, ball), sqrt(41.0) * 2 / sqrt(5.0), 0, 0.1);
}

TEST(the_crest_between_two_slopes_holds_a_ball) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(2, "ud");
    add_map(world, &map);
    const clack_body ball = add_ball(world, 1, 1.6, 0.4);
    run_steps(world, 30);
    assert_vec_near(clack_body_position(world, ball), 1, 1.4, 0.01);
}

TEST(a_fast_ball_aimed_at_a_corner_stays_in_the_room) {
    const clack_tilemap map = picture(7, "#######"
                                         "#.....#"
                                         "#.....#"
                                         "#..#..#"
                                         "#.....#"
                                         "#d...u#"
                                         "#######");
    for (int corner = 0; corner < 36; corner += ROUNDS(1, 5)) {
        clack_world *world = new_weightless_world();
        add_map(world, &map);
        const int column = 1 + corner % 6, row = 1 + corner / 6;
        const double angle = atan2(row - 4.5, column - 2.25);
        const clack_body ball =
            launch(world, add_ball(world, 2.25, 4.5, 0.1), 100 * cos(angle), 100 * sin(angle));
        for (int i = 0; i < 20; i++) {
            run_steps(world, 1);
            assert_vec_near(clack_body_position(world, ball), 3.5, 3.5, 2.42);
            assert_false(is_buried(world, ball));
        }
    }
}

TEST(bodies_thrown_about_random_caves_never_enter_the_rock) {
    enum { SIDE = 8 };
    for (int round = 0; round < ROUNDS(300, 6); round++) {
        char text[SIDE * SIDE + 1] = {0};
        random_seed((uint32_t)round * 1000);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const bool wall = i / SIDE % (SIDE - 1) == 0 || i % SIDE % (SIDE - 1) == 0;
            text[i] = "#udab_H.........."[wall ? 0 : random_below(17)];
        }
        text[3 * SIDE + 3] = '.';
        clack_world *world = new_world();
        const clack_tilemap map = picture(SIDE, text);
        add_map(world, &map);
        const double size = random_between(0.05, 0.35);
        const clack_body body =
            round & 1 ? add_ball(world, 3.5, 4.5, size) : add_box(world, CLACK_DYNAMIC, 3.5, 4.5, 0.3, size);
        for (int i = 0; i < 200; i++) {
            if (i % 25 == 0) {
                const double angle = random_between(0, 2 * PI),
                             speed = random_between(0, round & 2 ? 60 : 10);
                assert_ok(clack_body_set_velocity(world, body, vec(speed * cos(angle), speed * sin(angle))));
            }
            assert_ok(clack_step(world, DT));
            assert_false(is_buried(world, body));
            assert_vec_near(clack_body_position(world, body), 4, 4, 3);
        }
    }
}

TEST(a_fast_box_does_not_enter_the_foot_of_a_slope) {
    const clack_tilemap map = picture(8, ".......u"
                                         "......u#"
                                         "########");
    for (int i = 0; i < 8; i++) {
        clack_world *world = new_world();
        add_map(world, &map);
        const clack_body box = launch(world, add_runner(world, false, 1 + 0.13 * i, 1.4), 0, 0);
        assert_ok(clack_body_set_flags(world, box, CLACK_BODY_FIXED_ROTATION, true));
        run_steps(world, 10);
        launch(world, box, 60, 0);
        for (int step = 0; step < 10; step++) {
            run_steps(world, 1);
            assert_true(y_of(world, box) - 0.4 > x_of(world, box) + 0.4 - 5 - 0.05);
        }
    }
}

TEST(a_body_left_inside_the_ground_comes_out_on_top) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(4, "####"
                                         "####");
    add_map(world, &map);
    const clack_body ball = add_ball(world, 2, 1.7, 0.1);
    run_steps(world, 120);
    assert_vec_near(clack_body_position(world, ball), 2, 2.1, 0.01);
}

/* The wedge and the slope are the same triangle: under the line from (0, 0.5) to (1, 0). */
TEST(flips_mirror_slopes_and_pieces_with_the_diagonal_first) {
    enum { X = 0x400, Y = 0x800, DIAGONAL = 0x8000, PALETTE = 0x3000 };
    const clack_tile set[] = {
        {0}, tiles['b'], {.type = CLACK_TILE_PIECES, .pieces = &wedge, .piece_count = 1}};
    for (int i = 0; i < 32; i++) {
        const bool slope = i & 8, y_down = i & 16;
        const uint16_t cell =
            (slope ? 1 : 2) | PALETTE | (i & 1 ? X : 0) | (i & 2 ? Y : 0) | (i & 4 ? DIAGONAL : 0);
        const clack_tilemap map = {.cells = &cell,
                                   .cell_bytes = 2,
                                   .columns = 1,
                                   .rows = 1,
                                   .id_mask = 0x3FF,
                                   .flip_x = X,
                                   .flip_y = Y,
                                   .flip_diagonal = DIAGONAL,
                                   .tiles = set,
                                   .tile_count = 3,
                                   .origin = vec(-3, 2),
                                   .tile_size = vec(1, 1),
                                   .up = vec(0, y_down ? -1 : 1)};
        clack_world *world = new_world();
        add_map(world, &map);
        for (int point = 0; point < 25; point++) {
            const int column = point % 5, row = point / 5;
            const double x = 0.1 + 0.2 * column, y = 0.1 + 0.2 * row;
            const double p = i & 1 ? 1 - x : x, q = i & 2 ? 1 - y : y;
            const double across = i & 4 ? q : p, along = i & 4 ? p : q;
            assert_int_equal(is_solid(world, x - 3, y + 2),
                             (slope && y_down ? 1 - along : along) < 0.5 - across / 2);
        }
    }
}

TEST(a_stride_reads_a_window_of_a_larger_array) {
    static const uint8_t screen[3][4] = {{1, 1, 1, 1}, {1, 0, 1, 1}, {1, 1, 9, 1}};
    const clack_tile set[] = {{0}, tiles['#']};
    const clack_tilemap map = {.cells = &screen[1][1],
                               .columns = 2,
                               .rows = 2,
                               .stride = 4,
                               .tiles = set,
                               .tile_count = 2,
                               .tile_size = vec(2, 0.5)};
    clack_world *world = new_world();
    const clack_shape shape = add_map(world, &map);
    clack_overlap found[4];
    assert_int_equal(clack_overlap_box(world, (clack_aabb){vec(-9, -9), vec(9, 9)}, NULL, found, 4), 2);
    assert_int_equal(found[0].cell, 1);
    assert_int_equal(found[1].cell, 2);
    assert_true(is_solid(world, 3.9, 0.4));
    assert_false(is_solid(world, 3.9, 0.6));
    assert_int_equal(clack_tile_get(world, shape, 1, 1), 9);
}

TEST(a_sleeping_crate_falls_when_its_tile_is_cleared) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(9, "#########");
    const clack_shape shape = add_map(world, &map);
    const clack_body crate = add_runner(world, false, 1.5, 1.4), distant = add_runner(world, false, 7.5, 1.4);
    run_steps(world, 90);
    assert_false(clack_body_is_awake(world, crate));
    assert_ok(clack_tile_set(world, shape, 1, 0, '.'));
    run_steps(world, 1);
    assert_false(clack_body_is_awake(world, distant));
    run_steps(world, 29);
    assert_vec_near(clack_body_velocity(world, crate), 0, -5, 0.2);
}

TEST(a_tile_set_into_a_sleeping_crate_lifts_it) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(3, "..."
                                         "###");
    const clack_shape shape = add_map(world, &map);
    const clack_body crate = add_runner(world, false, 1.5, 1.4);
    run_steps(world, 90);
    assert_ok(clack_tile_set(world, shape, 1, 1, '_'));
    run_steps(world, 90);
    assert_vec_near(clack_body_position(world, crate), 1.5, 1.9, 0.01);
}

TEST(edits_match_a_plain_array_and_are_seen_at_once) {
    enum { CELLS = 12, ROOM = 8 };
    clack_counts capacity = generous;
    capacity.tile_edits = ROOM;
    clack_world *world = new_world_with((world_options){.capacity = &capacity});
    static const char stored[] = "#.#..##.#..#";
    clack_tilemap map = picture(4, stored);
    map.cells = stored;
    map.stride = 0;
    clack_shape shapes[2];
    char model[2][CELLS];
    for (int i = 0; i < 2; i++) {
        shapes[i] = attach(world, add_body(world, CLACK_STATIC, 10 * i, 0), &map);
        memcpy(model[i], stored, CELLS);
    }
    int used = 0, refused = 0;
    random_seed(4);
    for (int round = 0; round < ROUNDS(600, 100); round++) {
        const int which = random_below(2), cell = random_below(CELLS);
        const char value = "#.T"[random_below(3)];
        const int more = (value != stored[cell]) - (model[which][cell] != stored[cell]);
        const bool full = used + more > ROOM;
        assert_status(clack_tile_set(world, shapes[which], cell % 4, cell / 4, (uint16_t)value),
                      full ? CLACK_ERR_TILE_EDITS_FULL : CLACK_OK);
        refused += full;
        if (!full) model[which][cell] = value;
        if (!full) used += more;
        assert_int_equal(clack_world_stats(world).used.tile_edits, used);
        for (int i = 0; i < 2 * CELLS; i++) {
            const int m = i / CELLS, column = i % 4, row = i % CELLS / 4;
            assert_int_equal(clack_tile_get(world, shapes[m], column, row), model[m][i % CELLS]);
            assert_int_equal(is_solid(world, 10 * m + column + 0.5, row + 0.5), model[m][i % CELLS] != '.');
        }
    }
    assert_true(refused > 0);
    assert_int_equal(clack_world_stats(world).peak.tile_edits, ROOM);
    assert_sound(world);
    assert_ok(clack_shape_destroy(world, shapes[0]));
    assert_ok(clack_body_destroy(world, clack_shape_body(world, shapes[1])));
    assert_int_equal(clack_world_stats(world).used.tile_edits, 0);
}

static clack_event only_event(clack_world *world, int type) {
    clack_event event, extra;
    assert_true(clack_event_pop(world, &event));
    assert_int_equal(event.type, type);
    assert_false(clack_event_pop(world, &extra));
    return event;
}

TEST(events_name_the_cell_and_clearing_it_ends_them) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(3, "#T#"
                                         "...");
    const clack_shape shape = add_map(world, &map);
    const clack_body crate = add_runner(world, false, 1.5, 2.5);
    assert_ok(clack_shape_set_flags(world, shape_of(world, crate), CLACK_SHAPE_CONTACT_EVENTS, true));
    run_steps(world, 90);
    const clack_event begin = only_event(world, CLACK_EVENT_BEGIN);
    assert_int_equal(begin.cell, 4);
    assert_int_equal(begin.shape_a.id == shape.id ? begin.tag_a : begin.tag_b, 77);
    assert_ok(clack_tile_set(world, shape, 1, 1, '.'));
    run_steps(world, 2);
    assert_int_equal(only_event(world, CLACK_EVENT_END).cell, 4);
}

TEST(a_sensor_tile_reports_and_holds_nothing) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(2, ".~");
    add_map(world, &map);
    const clack_body ball = add_ball(world, 1.5, 1.5, 0.25);
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, ball), 0, -5, 0.01);
    const clack_event begin = only_event(world, CLACK_EVENT_SENSOR_BEGIN);
    assert_int_equal(begin.cell, 1);
    assert_int_equal(begin.tag_a, 5);
    run_steps(world, 30);
    only_event(world, CLACK_EVENT_SENSOR_END);
}

TEST(a_tile_has_its_own_material) {
    clack_world *world = new_weightless_world();
    const clack_tilemap map = picture(2, "#R");
    assert_ok(clack_add_tilemap(world, add_body(world, CLACK_STATIC, 0, 0), &map,
                                &(clack_shape_def){.material = &ice}, NULL));
    const clack_body dead = launch(world, add_ball(world, 0.5, 2, 0.25), 0, -4);
    const clack_body lively = launch(world, add_ball(world, 1.5, 2, 0.25), 0, -4);
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, dead), 0, 0, 0.02);
    assert_vec_near(clack_body_velocity(world, lively), 0, 2, 0.02);
}

TEST(rays_start_inside_tiles_and_enter_a_run_of_them_once) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(8, "#H#.o.##");
    add_map(world, &map);
    clack_hit hits[4];
    assert_true(clack_ray_nearest(world, vec(0.5, 0.5), vec(0.5, 5), NULL, hits));
    assert_true(hits[0].inside);
    assert_real_near(hits[0].fraction, 0, 0);
    assert_int_equal(clack_ray_all(world, vec(-1, 0.5), vec(9, 0.5), NULL, hits, 4), 3);
    assert_vec_near(hits[0].point, 0, 0.5, 0.001);
    assert_vec_near(hits[1].point, 4.25, 0.5, 0.001);
    assert_vec_near(hits[2].point, 6, 0.5, 0.001);
    assert_int_equal(hits[2].cell, 6);
}

/* The ledge is a quarter of a metre thick, with its top 1 m above the floor. */
TEST(one_way_tiles_hold_only_what_arrives_from_above) {
    for (int run = 0; run < 4; run++) {
        const double up = run & 2 ? -1 : 1;
        const bool clears = run & 1;
        const clack_vec2 gravity = vec(0, -10 * up);
        clack_world *world = new_world_with((world_options){.gravity = &gravity});
        clack_tilemap map = picture(2, up > 0 ? "==......##" : "##......==");
        const clack_tile set[COUNT(tiles)] = {['#'] = tiles['#'], ['='] = tiles['=']};
        map.tiles = set;
        map.tile_size = vec(1, 0.25);
        map.origin = vec(0, up > 0 ? -0.25 : -1);
        map.up = vec(0, up);
        add_map(world, &map);
        const clack_body ball = launch(world, add_ball(world, 1, 0.25 * up, 0.25), 0, (clears ? 6 : 4) * up);
        run_steps(world, 120);
        assert_vec_near(clack_body_position(world, ball), 1, (clears ? 1.25 : 0.25) * up, 0.01);
    }
}

TEST(one_way_tiles_let_a_ball_in_from_the_side_as_far_as_a_wall) {
    clack_world *world = new_weightless_world();
    const clack_tilemap map = picture(4, "===#");
    add_map(world, &map);
    const clack_body ball = launch(world, add_ball(world, -1, 0.6, 0.25), 3, 0);
    run_steps(world, 65);
    assert_vec_near(clack_body_velocity(world, ball), 3, 0, 0.001);
    run_steps(world, 30);
    assert_vec_near(clack_body_position(world, ball), 2.75, 0.6, 0.01);
}

TEST(two_crates_stay_on_one_way_tiles) {
    clack_world *world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    const clack_tilemap map = picture(2, "==");
    add_map(world, &map);
    add_crate(world, 1, 1.5);
    const clack_body top = add_crate(world, 1, 2.5);
    run_steps(world, ROUNDS(3600, 300));
    assert_vec_near(clack_body_position(world, top), 1, 2.5, 0.02);
}

TEST(a_kinematic_map_carries_a_crate) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(3, "###");
    const clack_body lift = add_body(world, CLACK_KINEMATIC, 0, 0), crate = add_crate(world, 1, 1.5);
    attach(world, lift, &map);
    assert_ok(clack_body_set_velocity(world, lift, vec(0.5, 1)));
    run_steps(world, 240);
    assert_vec_near(clack_body_velocity(world, crate), 0.5, 1, 0.01);
    assert_near(y_of(world, crate) - y_of(world, lift), 1.5, 0.01);
}

TEST(pixels_with_y_down_far_from_the_origin) {
    const clack_vec2 gravity = vec(0, 160);
    clack_world *world = new_world_with((world_options){.gravity = &gravity, .units_per_meter = 16});
    clack_tilemap map = picture(12, "############"
                                    "..........u#");
    map.origin = vec(20000, -32);
    map.tile_size = vec(16, 16);
    map.up = vec(0, -1);
    add_map(world, &map);
    const clack_body box = launch(world, add_box(world, CLACK_DYNAMIC, 20008, -22, 6, 6), 48, 0);
    assert_ok(clack_body_set_flags(world, box, CLACK_BODY_FIXED_ROTATION, true));
    run_steps(world, 170);
    assert_vec_near(clack_body_velocity(world, box), 48, 0, 0.3);
    /* It turns onto the 45 degree slope with half its energy, and climbs v^2 / 4g. */
    double highest = 0;
    for (int i = 0; i < 60; i++) {
        run_steps(world, 1);
        highest = fmax(highest, -22 - y_of(world, box));
    }
    assert_near(highest, 3.6, 0.5);
}

#define assert_refused(change, status)                                                                       \
    do {                                                                                                     \
        clack_tile tile = tiles['u'];                                                                        \
        clack_tilemap map = {.cells = cells,                                                                 \
                             .columns = 2,                                                                   \
                             .rows = 2,                                                                      \
                             .tiles = &tile,                                                                 \
                             .tile_count = 1,                                                                \
                             .tile_size = vec(1, 1)};                                                        \
        (change);                                                                                            \
        assert_status(clack_add_tilemap(world, body, &map, NULL, NULL), status);                             \
    } while (0)

TEST(bad_maps_are_refused) {
    static const uint16_t cells[4];
    static const clack_material sticky = {.friction = CLACK_REAL(-1)};
    clack_world *world = new_world();
    const clack_body body = add_body(world, CLACK_STATIC, 0, 0);
    assert_status(clack_add_tilemap(world, body, NULL, NULL, NULL), CLACK_ERR_INVALID);
    assert_refused(map.cells = NULL, CLACK_ERR_INVALID);
    assert_refused(map.tiles = NULL, CLACK_ERR_INVALID);
    assert_refused(map.rows = 0, CLACK_ERR_INVALID);
    assert_refused(map.cell_bytes = 4, CLACK_ERR_INVALID);
    assert_refused((map.cell_bytes = 2, map.cells = (const char *)cells + 1), CLACK_ERR_INVALID);
    assert_refused(map.flip_x = 0x100, CLACK_ERR_INVALID);
    assert_refused(map.flip_x = 0xC0, CLACK_ERR_INVALID);
    assert_refused(map.flip_x = map.flip_y = 0x80, CLACK_ERR_INVALID);
    assert_refused(map.flip_x = map.id_mask = 1, CLACK_ERR_INVALID);
    assert_refused((map.flip_diagonal = 0x80, map.tile_size = vec(1, 2)), CLACK_ERR_INVALID);
    assert_refused(map.up = vec(1, 0), CLACK_ERR_INVALID);
    assert_refused(map.tile_size = vec(1, -1), CLACK_ERR_INVALID);
    assert_refused(map.tile_size = vec(0.04, 1), CLACK_ERR_RANGE);
    assert_refused(map.tile_size = vec(1, 1001), CLACK_ERR_RANGE);
    assert_refused(map.columns = map.rows = 4097, CLACK_ERR_RANGE);
    assert_refused(map.stride = INT32_MIN, CLACK_ERR_RANGE);
    assert_refused((map.columns = 600, map.tile_size = vec(1000, 1)), CLACK_ERR_RANGE);
    assert_refused(map.origin.x = CLACK_MAX_POSITION - CLACK_REAL(1), CLACK_ERR_RANGE);
    assert_refused(tile.type = 4, CLACK_ERR_INVALID);
    assert_refused(tile.flags = CLACK_SHAPE_MASSLESS, CLACK_ERR_INVALID);
    assert_refused(tile.material = &sticky, CLACK_ERR_INVALID);
    assert_refused(tile.right = 0, CLACK_ERR_INVALID);
    assert_refused(tile.left = CLACK_REAL(1.5), CLACK_ERR_RANGE);
    assert_refused(tile.type = CLACK_TILE_PIECES, CLACK_ERR_INVALID);
    assert_refused((tile = tiles['H'], map.tile_size = vec(0.9, 1)), CLACK_ERR_RANGE);
#ifndef CLACK_FIXED
    assert_refused(map.origin.y = NAN, CLACK_ERR_INVALID);
    assert_refused(map.tile_size.x = INFINITY, CLACK_ERR_INVALID);
    assert_refused(tile.left = NAN, CLACK_ERR_INVALID);
#endif
    assert_int_equal(clack_world_stats(world).used.shapes, 0);
}

TEST(bad_edits_and_dynamic_terrain_are_refused) {
    clack_world *world = new_world();
    const clack_tilemap map = picture(2, "##");
    const clack_shape shape = add_map(world, &map);
    const clack_body crate = add_crate(world, 9, 9);
    assert_status(clack_add_tilemap(world, crate, &map, NULL, NULL), CLACK_ERR_KIND);
    assert_status(clack_body_set_type(world, clack_shape_body(world, shape), CLACK_DYNAMIC), CLACK_ERR_KIND);
    assert_status(clack_tile_set(world, shape, 2, 0, 0), CLACK_ERR_RANGE);
    assert_status(clack_tile_set(world, shape, 0, -1, 0), CLACK_ERR_RANGE);
    assert_status(clack_tile_set(world, shape, 0, 0, 256), CLACK_ERR_RANGE);
    assert_status(clack_tile_set(world, shape_of(world, crate), 0, 0, 0), CLACK_ERR_KIND);
    assert_status(clack_tile_set(world, (clack_shape){0}, 0, 0, 0), CLACK_ERR_HANDLE);
    assert_status(clack_tile_set(NULL, shape, 0, 0, 0), CLACK_ERR_INVALID);
    assert_int_equal(clack_tile_get(world, shape, 2, 0), 0);
    assert_int_equal(clack_tile_get(NULL, shape, 0, 0), 0);
    assert_int_equal(clack_world_stats(world).used.tile_edits, 0);
}

/* Each map's own up is turned with its body. */
TEST(one_way_maps_on_turned_bodies_have_no_seam) {
    clack_world *world = new_world_with((world_options){.gravity = &(clack_vec2)CLACK_VEC_INIT(10, 0)});
    const clack_tilemap map = picture(4, "====");
    for (int i = 0; i < 2; i++) {
        const clack_body body = add_body(world, CLACK_STATIC, 0, 0);
        assert_ok(clack_body_set_pose(world, body, vec(0, 4 * i), CLACK_PI / 2));
        attach(world, body, &map);
    }
    const clack_body solid = add_body(world, CLACK_STATIC, 0, 0);
    const clack_tilemap rock = picture(4, "####");
    assert_ok(clack_body_set_pose(world, solid, vec(0, 8), CLACK_PI / 2));
    attach(world, solid, &rock);
    const clack_body box = launch(world, add_runner(world, false, -1.4, 0.57), 0, 0);
    run_steps(world, 10);
    launch(world, box, 0, 3);
    for (int i = 0; i < 200; i++) {
        assert_ok(clack_step(world, DT));
        assert_vec_near(clack_body_velocity(world, box), 0, 3, 0.02);
    }
}

/* A contact that was turned away from a hidden face forgot how far it was from the map's pivot. The crate is
 * sunk by less than the slop, and laps the next tile by less still. It moves with the map, so nothing acts.
 */
TEST(a_crate_over_a_seam_rides_a_turning_map) {
    static const uint8_t cells[] = {0, 0, 0, 0, 0, 0};
    static const clack_tile block = {.type = CLACK_TILE_FULL};
    const clack_tilemap map = {.cells = cells,
                               .columns = COUNT(cells),
                               .rows = 1,
                               .tiles = &block,
                               .tile_count = 1,
                               .origin = vec(0, -1),
                               .tile_size = vec(1, 1)};
    const double x = 3.501, y = 0.497;
    for (int way = -1; way <= 1; way += 2) {
        const double spin = 0.1 * way;
        clack_world *world = new_weightless_world();
        const clack_body deck = add_body(world, CLACK_KINEMATIC, 0, 0), crate = add_crate(world, x, y);
        assert_ok(clack_add_tilemap(world, deck, &map, NULL, NULL));
        assert_ok(clack_body_set_spin(world, deck, to_real(spin)));
        assert_ok(clack_body_set_spin(world, crate, to_real(spin)));
        assert_ok(clack_body_set_velocity(world, crate, vec(-spin * y, spin * x)));
        run_steps(world, 1);
        assert_vec_near(clack_body_velocity(world, crate), -spin * y, spin * x, 0.005);
        assert_real_near(clack_body_spin(world, crate), spin, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floors_of_every_kind_of_tile_are_smooth),
        cmocka_unit_test(neighbouring_maps_have_no_seam),
        cmocka_unit_test(layers_on_one_body_have_no_seam),
        cmocka_unit_test(a_box_pressed_against_a_wall_falls),
        cmocka_unit_test(casts_and_rays_onto_a_seam_meet_the_surface),
        cmocka_unit_test(a_half_tile_hides_only_half_of_a_side),
        cmocka_unit_test(a_ball_keeps_its_energy_over_a_crest_and_down_slopes),
        cmocka_unit_test(the_crest_between_two_slopes_holds_a_ball),
        cmocka_unit_test(a_fast_ball_aimed_at_a_corner_stays_in_the_room),
        cmocka_unit_test(bodies_thrown_about_random_caves_never_enter_the_rock),
        cmocka_unit_test(a_fast_box_does_not_enter_the_foot_of_a_slope),
        cmocka_unit_test(a_body_left_inside_the_ground_comes_out_on_top),
        cmocka_unit_test(flips_mirror_slopes_and_pieces_with_the_diagonal_first),
        cmocka_unit_test(a_stride_reads_a_window_of_a_larger_array),
        cmocka_unit_test(a_sleeping_crate_falls_when_its_tile_is_cleared),
        cmocka_unit_test(a_tile_set_into_a_sleeping_crate_lifts_it),
        cmocka_unit_test(edits_match_a_plain_array_and_are_seen_at_once),
        cmocka_unit_test(events_name_the_cell_and_clearing_it_ends_them),
        cmocka_unit_test(a_sensor_tile_reports_and_holds_nothing),
        cmocka_unit_test(a_tile_has_its_own_material),
        cmocka_unit_test(rays_start_inside_tiles_and_enter_a_run_of_them_once),
        cmocka_unit_test(one_way_tiles_hold_only_what_arrives_from_above),
        cmocka_unit_test(one_way_tiles_let_a_ball_in_from_the_side_as_far_as_a_wall),
        cmocka_unit_test(two_crates_stay_on_one_way_tiles),
        cmocka_unit_test(a_kinematic_map_carries_a_crate),
        cmocka_unit_test(pixels_with_y_down_far_from_the_origin),
        cmocka_unit_test(bad_maps_are_refused),
        cmocka_unit_test(bad_edits_and_dynamic_terrain_are_refused),
        cmocka_unit_test(one_way_maps_on_turned_bodies_have_no_seam),
        cmocka_unit_test(a_crate_over_a_seam_rides_a_turning_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
