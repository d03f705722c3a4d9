/* Bitmaps, terrain that changes, and bodies that are buried in it. */
#include "support/save_file.h"
#include "support/support.h"

enum { WIDTH = 400, HEIGHT = 240, PIXELS_PER_METER = 16 };

static clack_world *world;
static uint8_t bits[HEIGHT][WIDTH / 8];
static clack_bitmap bitmap;
static clack_shape land;

static bool pixel(int x, int y) { return bits[y][x / 8] >> (7 - x % 8) & 1; }

/* In metres, with y up: solid under the line through (12.5, level). */
static void begin_on_slope(double level, double slope) {
    memset(bits, 0, sizeof bits);
    for (int x = 0; x < WIDTH; x++)
        for (int y = 0, top = (int)ceil(level * PIXELS_PER_METER + slope * (x + 0.5 - WIDTH / 2.0) - 0.5);
             y < HEIGHT && y < top; y++)
            bits[y][x / 8] |= (uint8_t)(0x80 >> x % 8);
    bitmap = (clack_bitmap){
        .bits = bits[0], .width = WIDTH, .height = HEIGHT, .pixel_size = to_real(1.0 / PIXELS_PER_METER)};
    world = new_world();
    assert_ok(clack_add_bitmap(world, add_body(world, CLACK_STATIC, 0, 0), &bitmap, NULL, &land));
}

static void carve(double x, double y, double radius) {
    assert_ok(clack_bitmap_carve(world, land,
                                 &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(radius)},
                                 (clack_pose){vec(x, y), 0}));
}

TEST(a_crate_rests_on_the_top_pixels_with_a_few_contacts) {
    for (int pixels = 0; pixels < 4; pixels++) {
        const double level = 5 + pixels / 16.0;
        begin_on_slope(level, 0);
        const clack_body crate = add_box(world, CLACK_DYNAMIC, 10 + 0.083 * pixels, 7, 1, 0.5);
        run_steps(world, 120);
        assert_near(y_of(world, crate), level + 0.5, 0.005);
        assert_false(clack_body_is_awake(world, crate));
        assert_in_range(clack_world_stats(world).used.contacts, 2, 4); /* under 32 pixels */
    }
}

/* A disc that rolls down h has a speed of sqrt(4 g h / 3), and friction holds a box. */
TEST(a_ball_rolls_down_a_slope_of_pixels_and_a_box_stays) {
    for (int run = 0; run < ROUNDS(8, 1); run++) {
        const double slope = (0.15 + 0.05 * run) * (run & 1 ? -1 : 1), way = slope > 0 ? -1 : 1,
                     lift = 0.5 * hypot(1, slope);
        begin_on_slope(7, slope);
        const clack_body ball = add_ball(world, 12.5, 7 + lift + 0.02, 0.5),
                         box = add_crate(world, 12.5 - 3 * way, 7 + 3 * fabs(slope) + lift + 0.02);
        assert_ok(clack_body_set_pose(world, box, clack_body_position(world, box), to_real(atan(slope))));
        while (fabs(x_of(world, ball) - 12.5) < 6) {
            assert_true(clack_body_is_awake(world, ball));
            run_steps(world, 1);
            assert_near(y_of(world, ball), 7 + slope * (x_of(world, ball) - 12.5) + lift, 0.04);
        }
        const double ideal = sqrt(40 * 6 * fabs(slope) / 3);
        assert_near(speed_of(world, ball), ideal, 0.03 * ideal);
        assert_near(x_of(world, box), 12.5 - 3 * way, 0.06);
        assert_in_range(clack_body_contacts(world, box, NULL, 0), 1, 6); /* under 16 pixels */
    }
}

TEST(carving_and_filling_change_the_pixels_whose_centres_are_inside) {
    for (int run = 0; run < ROUNDS(30, 3); run++) {
        random_seed((uint32_t)run);
        const bool fills = run & 1;
        begin_on_slope(fills ? 0 : 20, 0);
        const double x = random_between(-1, 26), y = random_between(-1, 16), angle = random_between(-3, 3);
        const double half = run % 3 ? random_between(0.2, 3) : 0, size = random_between(0.1, 2);
        const clack_geometry geometry = {.type = (uint8_t)(CLACK_CIRCLE + run % 3),
                                         .half = vec(half, size),
                                         .a = vec(-half, 0),
                                         .b = vec(half, 0),
                                         .radius = run % 3 == 1 ? 0 : to_real(size)};
        assert_ok((fills ? clack_bitmap_fill : clack_bitmap_carve)(world, land, &geometry,
                                                                   (clack_pose){vec(x, y), to_real(angle)}));
        const double c = cos(angle), s = sin(angle);
        for (int i = 0; i < WIDTH * HEIGHT; i += ROUNDS(1, 37)) {
            const int column = i % WIDTH, row = i / WIDTH;
            const double dx = (column + 0.5) / 16 - x, dy = (row + 0.5) / 16 - y;
            const double along = fabs(dx * c + dy * s) - half, across = fabs(dy * c - dx * s);
            const double outside =
                run % 3 == 1 ? fmax(along, across - size) : hypot(fmax(along, 0), across) - size;
            if (fabs(outside) > 0.002) assert_int_equal(pixel(column, row), (outside < 0) == fills);
        }
    }
}

TEST(a_crater_wakes_only_what_is_near_and_queries_see_it_at_once) {
    begin_on_slope(5, 0);
    const clack_body near = add_ball(world, 6, 5.3, 0.3), far = add_crate(world, 16, 5.5);
    run_steps(world, 60);
    carve(6, 5, 2);
    assert_true(clack_body_is_awake(world, near));
    assert_false(clack_body_is_awake(world, far));
    clack_hit hit;
    for (int degrees = -70; degrees <= 70; degrees += 7) {
        const double x = sin(degrees * PI / 180), y = -cos(degrees * PI / 180);
        assert_true(clack_ray_nearest(world, vec(6, 5), vec(6 + 12 * x, 5 + 12 * y),
                                      &(clack_query){.skip = near}, &hit));
        assert_real_near(hit.distance, 2, 0.04);
        assert_vec_near(hit.normal, -x, -y, 0.15);
    }
    assert_int_equal(clack_overlap_point(world, vec(6.1, 3.6), NULL, NULL, 0), 0);
    assert_int_equal(clack_overlap_point(world, vec(6.1, 2.6), NULL, NULL, 0), 1);
    assert_true(clack_ray_nearest(world, vec(6.1, 1.1), vec(7, 1.1), NULL, &hit) && hit.inside);
    run_steps(world, 240);
    assert_near(y_of(world, near), 3.3, 0.04);
}

TEST(nothing_gets_into_a_cratered_landscape) {
    for (int run = 0; run < ROUNDS(25, 1); run++) {
        random_seed((uint32_t)run);
        begin_on_slope(20, 0);
        clack_body bodies[6];
        for (int i = 0; i < 30; i++) {
            const double x = random_between(8, 17), y = random_between(5, 10);
            carve(x, y, random_between(0.5, 2));
        }
        carve(12.5, 7.5, 3);
        for (int i = 0; i < COUNT(bodies); i++) {
            const double size = random_between(0.08, 0.4), speed = random_between(1, 80),
                         angle = random_between(-PI, PI);
            bodies[i] = i & 1 ? add_ball(world, 10.4 + 0.85 * i, 7.5, size)
                              : add_box(world, CLACK_DYNAMIC, 10.4 + 0.85 * i, 7.5, 0.4, size);
            set_material(world, bodies[i], 0.5, i < 2 ? 0.7 : 0);
            assert_ok(clack_body_set_velocity(world, bodies[i], vec(speed * cos(angle), speed * sin(angle))));
        }
        for (int step = 0; step < ROUNDS(300, 60); step++) {
            const double energy = total_energy(world, 10);
            assert_ok(clack_step(world, DT));
            assert_true(total_energy(world, 10) < energy * 1.001 + 0.2);
            for (int i = 0; i < COUNT(bodies); i++)
                assert_false(
                    pixel((int)(x_of(world, bodies[i]) * 16), (int)(y_of(world, bodies[i]) * 16)) &&
                    clack_overlap_point(world, clack_body_position(world, bodies[i]), NULL, NULL, 0) > 1);
        }
    }
}

TEST(a_mover_walks_through_a_crater_without_leaving_the_ground) {
    for (int round = 0; round < 2; round++) {
        begin_on_slope(5, 0.1);
        carve(12.5, 8.2, 4);
        const clack_body hero = add_body(world, CLACK_KINEMATIC, 8, 5.2);
        clack_mover mover = {
            .max_slope = to_real(1), .step_height = to_real(0.1), .snap_distance = to_real(0.25)};
        assert_ok(round ? clack_add_capsule(world, hero, vec(0, -0.15), vec(0, 0.15), to_real(0.3), NULL,
                                            &mover.shape)
                        : clack_add_box(world, hero, vec(0.3, 0.45), NULL, &mover.shape));
        for (int frame = 0; frame < 210; frame++) {
            mover.velocity = CLACK_VEC_OF(to_real(frame < 30 ? 0 : 3), mover.velocity.y - to_real(10.0 / 60));
            assert_ok(clack_mover_move(world, &mover, DT));
            if (frame >= 30) assert_int_equal(mover.flags, CLACK_MOVER_GROUND);
        }
        assert_near(x_of(world, hero), 17, 0.1);
    }
}

TEST(a_rollback_and_a_save_cross_a_crater_if_the_pixels_are_put_back) {
    static uint8_t kept[HEIGHT][WIDTH / 8];
    static uint32_t snapshot[1024];
    const clack_catalog catalog = {&(clack_borrowed){&clack_bitmap_kind, &bitmap}, 1, NULL, 0};
    begin_on_slope(5, 0.2);
    add_crate(world, 12, 6);
    add_ball(world, 14, 6, 0.3);
    run_steps(world, 40);
    memcpy(kept, bits, sizeof bits);
    assert_ok(clack_snapshot_take(world, snapshot, sizeof snapshot));
    assert_ok(save_to_file(world, &catalog));
    uint32_t hashes[3];
    for (int pass = 0; pass < 3; pass++) {
        if (pass == 2)
            assert_status(load_from_file(world = new_world(), &catalog), CLACK_ERR_MISSING_GEOMETRY);
        memcpy(bits, kept, sizeof bits);
        if (pass == 1) assert_ok(clack_snapshot_restore(world, snapshot, sizeof snapshot));
        if (pass == 2) assert_ok(load_from_file(world, &catalog));
        run_steps(world, 10);
        carve(12, 5, 2);
        run_steps(world, 60);
        hashes[pass] = clack_world_hash(world);
    }
    assert_true(hashes[1] == hashes[0] && hashes[2] == hashes[0]);
}

TEST(bad_bitmaps_and_regions_are_refused) {
    begin_on_slope(5, 0);
    const clack_body ground = clack_shape_body(world, land), crate = add_crate(world, 5, 8);
    clack_bitmap bad[4] = {bitmap, bitmap, bitmap, bitmap};
    bad[0].bits = NULL;
    bad[1].stride = WIDTH / 8 - 1;
    bad[2].pixel_size = 0;
    bad[3].pixel_size = to_real(0.001);
    for (int i = 0; i < 4; i++)
        assert_status(clack_add_bitmap(world, ground, &bad[i], NULL, NULL),
                      i < 3 ? CLACK_ERR_INVALID : CLACK_ERR_RANGE);
    assert_status(clack_add_bitmap(world, crate, &bitmap, NULL, NULL), CLACK_ERR_KIND);
    assert_status(clack_bitmap_carve(world, land, NULL, (clack_pose){{0, 0}, 0}), CLACK_ERR_INVALID);
    assert_status(clack_bitmap_changed(world, land, 0, 0, -1, 1), CLACK_ERR_INVALID);
    assert_status(clack_bitmap_changed(world, shape_of(world, crate), 0, 0, 1, 1), CLACK_ERR_KIND);
    assert_status(clack_tilemap_changed(world, land, 0, 0, 1, 1), CLACK_ERR_KIND);
    assert_ok(clack_bitmap_changed(world, land, INT32_MIN, INT32_MAX, INT32_MAX, INT32_MAX));
}

/* Tiles of 1 m: 20 columns and 10 rows, solid up to y = 6. */
static uint8_t cells[10][20];
static void begin_on_tiles(void) {
    static const clack_tile tiles[] = {{.type = CLACK_TILE_EMPTY}, {.type = CLACK_TILE_FULL}};
    static const clack_tilemap map = {.cells = cells,
                                      .columns = 20,
                                      .rows = 10,
                                      .tiles = tiles,
                                      .tile_count = 2,
                                      .tile_size = CLACK_VEC_INIT(1, 1)};
    memset(cells, 0, sizeof cells);
    memset(cells, 1, 6 * sizeof cells[0]);
    world = new_world();
    assert_ok(clack_add_tilemap(world, add_body(world, CLACK_STATIC, 0, 0), &map, NULL, &land));
}

/* 41 heights 1 m apart. */
static clack_real heights[41];
static void begin_on_field(double (*height)(int)) {
    static const clack_heightfield field = {
        .heights = heights, .count = COUNT(heights), .spacing = CLACK_REAL(1)};
    for (int i = 0; i < COUNT(heights); i++) heights[i] = to_real(height(i));
    world = new_world();
    assert_ok(clack_add_heightfield(world, add_body(world, CLACK_STATIC, 0, 0), &field, NULL, &land));
}
static double level_at_6(int i) { return (void)i, 6; }
static double hills(int i) { return 0.4 * sin(i * 0.2); }

TEST(the_game_changes_cells_and_heights_in_its_own_ram) {
    for (int tiles = 0; tiles < 2; tiles++) {
        tiles ? begin_on_tiles() : begin_on_field(level_at_6);
        const clack_body sinks = add_crate(world, 4, 6.5), rises = add_crate(world, 10, 6.5),
                         stays = add_crate(world, 16, 6.5);
        run_steps(world, 60);
        for (int i = 2; i <= 6; i++) {
            heights[i] = to_real(4), heights[i + 6] = to_real(9);
            cells[5][i] = cells[4][i] = 0;
            cells[6][i + 6] = cells[7][i + 6] = cells[8][i + 6] = 1;
        }
        for (int i = 0; i < 2; i++) cells[6 + i][7] = cells[6 + i][13] = 1;
        assert_ok(tiles ? clack_tilemap_changed(world, land, 2, 4, 12, 5)
                        : clack_heightfield_changed(world, land, 2, 11));
        assert_false(clack_body_is_awake(world, stays));
        run_steps(world, 90);
        assert_near(y_of(world, sinks), 4.5, 0.01);
        assert_near(y_of(world, rises), 9.5, 0.01);
    }
    begin_on_field(level_at_6);
    heights[3] = CLACK_REAL_MAX;
    assert_status(clack_heightfield_changed(world, land, 3, 1), CLACK_ERR_RANGE);
}

/* The same ride over one long field is the model. */
TEST(a_track_scrolls_through_a_fixed_buffer_with_no_bump) {
    static clack_real whole[201];
    const clack_heightfield field = {
        .heights = whole, .count = COUNT(whole), .origin = vec(-80, 0), .spacing = to_real(1)};
    for (int i = 0; i < COUNT(whole); i++) whole[i] = to_real(hills(i - 80));
    for (int way = -1; way <= 1; way += 2) {
        clack_world *model = new_world_with((world_options){.which = 1});
        assert_ok(clack_add_heightfield(model, add_body(model, CLACK_STATIC, 0, 0), &field, NULL, NULL));
        begin_on_field(hills);
        const clack_body ball = add_ball(world, 20, hills(20) + 0.51, 0.5),
                         twin = add_ball(model, 20, hills(20) + 0.51, 0.5);
        const clack_body left_behind = add_crate(world, 20 - 12 * way, 1);
        assert_ok(clack_body_set_velocity(world, ball, vec(12 * way, 0)));
        assert_ok(clack_body_set_velocity(model, twin, vec(12 * way, 0)));
        for (int first = 0, step = 0; step < 400; step++) {
            run_steps(world, 1);
            run_steps(model, 1);
            assert_near(distance_between(clack_body_velocity(world, ball), clack_body_velocity(model, twin)),
                        0, 0.05);
            if (way * (x_of(world, ball) - first - 20) < 3) continue;
            assert_ok(clack_heightfield_scroll(world, land, heights, &whole[80 + first + (way > 0 ? 41 : -3)],
                                               3 * way));
            first += 3 * way;
        }
        assert_true(fabs(x_of(world, ball) - 20) > 40 && y_of(world, left_behind) < -5);
    }
    assert_status(clack_heightfield_scroll(world, land, whole, whole, 1), CLACK_ERR_INVALID);
    assert_status(clack_heightfield_scroll(world, land, heights, whole, 41), CLACK_ERR_RANGE);
    assert_ok(clack_add_circle(world, clack_shape_body(world, land), to_real(1), NULL, NULL));
    assert_status(clack_heightfield_scroll(world, land, heights, whole, 1), CLACK_ERR_KIND);
}

TEST(a_buried_body_comes_out_on_top_and_never_falls_through) {
    for (int run = 0; run < ROUNDS(90, 6); run++) {
        random_seed((uint32_t)run);
        run % 3 == 0 ? begin_on_tiles() : run % 3 == 1 ? begin_on_field(level_at_6) : begin_on_slope(6, 0);
        const double x = random_between(8, 12), y = random_between(0.1, 5.9), size = random_between(0.1, 0.8);
        const clack_body body = run & 1 ? add_ball(world, x, run & 2 ? y : 9, size)
                                        : add_box(world, CLACK_DYNAMIC, x, run & 2 ? y : 9, 1, size);
        if (!(run & 2)) run_steps(world, 2);
        assert_ok(clack_body_set_pose(world, body, vec(x, y), 0));
        run_steps(world, 60);
        assert_vec_near(clack_body_position(world, body), x, 6 + size, 0.02);
    }
}

TEST(a_buried_body_takes_the_nearest_open_side) {
    begin_on_tiles();
    for (int row = 1; row < 6; row++) cells[row][12] = cells[row][13] = 0;
    const clack_body ball = add_ball(world, 10.4, 1.5, 0.3);
    run_steps(world, 60);
    assert_vec_near(clack_body_position(world, ball), 12.3, 1.3, 0.03);

    /* Under a height field, one that has a floor is in a cave. */
    begin_on_field(level_at_6);
    add_floor(world);
    const clack_body crate = add_crate(world, 10, 3);
    run_steps(world, 60);
    assert_near(y_of(world, crate), 0.5, 0.01);
}

TEST(a_buried_mover_comes_out_too) {
    begin_on_slope(5, 0);
    const clack_body hero = add_box(world, CLACK_KINEMATIC, 10, 2, 0.3, 0.45);
    clack_mover mover = {.shape = shape_of(world, hero), .max_slope = to_real(0.8)};
    for (int level = 5; level <= 7; level += 2) {
        for (int frame = 0; frame < 30; frame++) {
            mover.velocity.y -= to_real(10.0 / 60);
            assert_ok(clack_mover_move(world, &mover, DT));
        }
        assert_vec_near(clack_body_position(world, hero), 10, level + 0.46, 0.005);
        assert_ok(clack_bitmap_fill(world, land, &(clack_geometry){.type = CLACK_BOX, .half = vec(5, 2)},
                                    (clack_pose){vec(10, 5), 0}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_rests_on_the_top_pixels_with_a_few_contacts),
        cmocka_unit_test(a_ball_rolls_down_a_slope_of_pixels_and_a_box_stays),
        cmocka_unit_test(carving_and_filling_change_the_pixels_whose_centres_are_inside),
        cmocka_unit_test(a_crater_wakes_only_what_is_near_and_queries_see_it_at_once),
        cmocka_unit_test(nothing_gets_into_a_cratered_landscape),
        cmocka_unit_test(a_mover_walks_through_a_crater_without_leaving_the_ground),
        cmocka_unit_test(a_rollback_and_a_save_cross_a_crater_if_the_pixels_are_put_back),
        cmocka_unit_test(bad_bitmaps_and_regions_are_refused),
        cmocka_unit_test(the_game_changes_cells_and_heights_in_its_own_ram),
        cmocka_unit_test(a_track_scrolls_through_a_fixed_buffer_with_no_bump),
        cmocka_unit_test(a_buried_body_comes_out_on_top_and_never_falls_through),
        cmocka_unit_test(a_buried_body_takes_the_nearest_open_side),
        cmocka_unit_test(a_buried_mover_comes_out_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
