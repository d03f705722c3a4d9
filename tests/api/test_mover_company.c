/* The mover among platforms, loads, presses and other movers; in tight gaps; and seen from above. */
#include "support/support.h"

static clack_world *world;

static clack_mover add_hero(bool round, double x, double y, double half_x, double half_y) {
    clack_mover mover = {.max_slope = to_real(0.8),
                         .step_height = to_real(0.25),
                         .snap_distance = to_real(0.25),
                         .push_force = to_real(100),
                         .weight = to_real(50)};
    const clack_body body = add_body(world, CLACK_KINEMATIC, x, y);
    assert_ok(!round ? clack_add_box(world, body, vec(half_x, half_y), NULL, &mover.shape)
              : half_x == half_y
                  ? clack_add_circle(world, body, to_real(half_x), NULL, &mover.shape)
                  : clack_add_capsule(world, body, vec(0, half_x - half_y), vec(0, half_y - half_x),
                                      to_real(half_x), NULL, &mover.shape));
    return mover;
}

static double hero_x(const clack_mover *mover) { return x_of(world, clack_shape_body(world, mover->shape)); }
static double hero_y(const clack_mover *mover) { return y_of(world, clack_shape_body(world, mover->shape)); }

static void walk(clack_mover *mover, double run) {
    mover->velocity = CLACK_VEC_OF(to_real(run), mover->velocity.y - to_real(10.0 / 60));
    assert_ok(clack_mover_move(world, mover, DT));
}

static void frames(clack_mover *mover, int count, double run) {
    while (count--) {
        assert_ok(clack_step(world, DT));
        walk(mover, run);
    }
}

/* Eight tiles of 1 m in each row, from the top; the last row's corner is at the origin. */
static clack_shape add_tiles(const char (*rows)[9], int count) {
    static const clack_tile tiles[] = {['#'] = {.type = CLACK_TILE_FULL}};
    static clack_tilemap map;
    clack_shape shape;
    map = (clack_tilemap){.cells = rows[count - 1],
                          .columns = 8,
                          .rows = (uint16_t)count,
                          .stride = -9,
                          .tiles = tiles,
                          .tile_count = COUNT(tiles),
                          .tile_size = vec(1, 1)};
    assert_ok(clack_add_tilemap(world, add_body(world, CLACK_STATIC, 0, 0), &map, NULL, &shape));
    return shape;
}

TEST(a_platform_that_is_put_elsewhere_leaves_its_rider) {
    world = new_world();
    const clack_body lift = add_box(world, CLACK_KINEMATIC, 0, -0.25, 1.5, 0.25);
    clack_mover hero = add_hero(false, 0, 0.46, 0.3, 0.45);
    frames(&hero, 2, 0);
    assert_ok(clack_body_set_velocity(world, lift, vec(1, 0)));
    frames(&hero, 60, 0);
    assert_ok(clack_body_set_pose(world, lift, vec(-5, -0.25), 0));
    frames(&hero, 30, 0);
    assert_near(hero_x(&hero), 1, 0.01);
    assert_vec_near(hero.velocity, 0, -5, 0.2);
}

TEST(it_carries_another_up_a_ramp_whichever_moves_first) {
    for (int order = 0; order < 2; order++) {
        world = new_world();
        add_floor(world);
        const clack_polygon ramp = {.count = 3, .points = {vec(1, 0), vec(11, 0), vec(11, 4)}};
        assert_ok(clack_add_polygon(world, add_body(world, CLACK_STATIC, 0, 0), &ramp, NULL, NULL));
        clack_mover pair[2] = {add_hero(false, 0, 0.46, 0.3, 0.45), add_hero(false, 0, 1.4, 0.3, 0.45)};
        for (int frame = 0; frame < 152; frame++)
            for (int i = 0; i < 2; i++) {
                walk(&pair[i ^ order], i == order && frame >= 30 && frame < 150 ? 2 : 0);
                assert_false(pair[i ^ order].flags & CLACK_MOVER_CRUSHED);
            }
        assert_near(hero_x(&pair[0]), 4, 0.05);
        assert_near(hero_x(&pair[1]), 4, 0.05);
        assert_near(hero_y(&pair[1]) - hero_y(&pair[0]), 0.91, 0.01);
    }
}

/* Returns how high it jumps at 6 m/s, with two crates of this mass on its head. */
static double jump_under(double mass, double ceiling) {
    world = new_world();
    add_floor(world);
    add_box(world, CLACK_STATIC, 0, ceiling + 0.5, 5, 0.5);
    clack_mover hero = add_hero(false, 0, 0.46, 0.3, 0.45);
    const clack_body crates[2] = {add_box(world, CLACK_DYNAMIC, 0, 1.11, 0.2, 0.2),
                                  add_box(world, CLACK_DYNAMIC, 0, 1.51, 0.2, 0.2)};
    for (int i = 0; i < 2; i++)
        assert_ok(clack_body_set_mass(world, crates[i], &(clack_mass){.mass = to_real(mass)}));
    frames(&hero, 60, 0);
    hero.velocity.y = to_real(6);
    double highest = 0;
    for (int frame = 0; frame < 120; frame++) {
        frames(&hero, 1, 0);
        highest = fmax(highest, hero_y(&hero) - 0.46);
        assert_true(y_of(world, crates[0]) - hero_y(&hero) > 0.63 && y_of(world, crates[1]) < ceiling - 0.19);
    }
    return highest;
}

TEST(it_lifts_what_it_is_strong_enough_to_lift_as_far_as_there_is_room) {
    assert_near(jump_under(4, 10), 1.75, 0.05);
    assert_near(jump_under(6, 10), 0, 0.02);
    assert_near(jump_under(1, 2.71), 0.95, 0.06);
}

TEST(a_hero_of_exactly_one_tile_enters_a_gap_of_one_tile) {
    static const char tunnel[][9] = {"   ###  ", "        ", "########"},
                      shaft[][9] = {"    ####", "### ####", "### ####", "########"};
    for (int run = 0; run < 8; run++) {
        const double speed = run & 4 ? 0.4 : 8, way = run & 2 ? -1 : 1;
        world = new_world();
        add_tiles(tunnel, 3);
        clack_mover hero = add_hero(run & 1, 4.5 - 2.2 * way, 1.51, 0.3, 0.5);
        frames(&hero, 2, 0);
        for (int frame = 0; frame < 4.4 / speed * 60; frame++) {
            frames(&hero, 1, speed * way);
            assert_int_equal(hero.flags, CLACK_MOVER_GROUND);
        }
        assert_near(hero_x(&hero), 4.5 + 2.2 * way, 0.15);

        /* It runs into the wall beyond the shaft, which leaves it 1 cm short of over it. */
        world = new_world();
        add_tiles(shaft, 4);
        hero = add_hero(run & 1, 2.5, 3.51, 0.5, 0.5);
        frames(&hero, 240, speed);
        assert_near(hero_y(&hero), 1.51, 0.005);
        hero.velocity.y = to_real(7.5);
        frames(&hero, 40, 0);
        assert_true(hero_y(&hero) > 4);
    }
    world = new_world();
    add_tiles(tunnel, 3);
    clack_mover tall = add_hero(false, 1, 1.52, 0.3, 0.505);
    frames(&tall, 90, 3);
    assert_near(hero_x(&tall), 2.69, 0.005);
}

TEST(under_a_press_it_stays_crushed_and_where_it_is) {
    for (int run = 0; run < 8; run++) {
        world = new_world();
        add_floor(world);
        clack_mover hero = add_hero(run & 1, 0, 0.46, 0.3, 0.45);
        const clack_body press =
            add_box(world, CLACK_KINEMATIC, run & 2 ? 0.8 : 0, run & 4 ? 1.1 : 2, 1, run & 4 ? 0.1 : 1);
        assert_ok(clack_body_set_velocity(world, press, vec(0, -1)));
        frames(&hero, 8, 0);
        for (int frame = 0; frame < 45; frame++) {
            frames(&hero, 1, 0);
            assert_true(hero.flags & CLACK_MOVER_CRUSHED && hero.crusher.id == shape_of(world, press).id);
            assert_near(hero_x(&hero), 0, 0.01);
        }
        assert_ok(clack_body_destroy(world, press));
        frames(&hero, 30, 0);
        assert_true(hero.flags == CLACK_MOVER_GROUND && !hero.crusher.id);
    }
}

TEST(it_names_the_wall_and_the_block_that_it_bumps) {
    static const char room[][9] = {"########", "       #", "       #", "########"};
    for (int side = 0; side < 2; side++) {
        world = new_world();
        const clack_shape map = add_tiles(room, 4);
        clack_mover hero = add_hero(false, side ? 3.1 : 2.9, 1.46, 0.3, 0.45);
        hero.velocity.y = to_real(6);
        while (!(hero.flags & CLACK_MOVER_CEILING)) frames(&hero, 1, 0);
        assert_true(hero.ceiling.id == map.id && !hero.wall.id);
        assert_int_equal(hero.ceiling_cell, 3 * 8 + 2 + side);
        frames(&hero, 120, 3);
        assert_true(hero.wall.id == map.id && !hero.ceiling.id);
        assert_int_equal(hero.wall_cell, 8 + 7);
    }
}

TEST(seen_from_above_it_slides_alike_along_a_wall_at_any_angle) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const double angle = degrees * PI / 180, c = cos(angle), s = sin(angle);
        world = new_weightless_world();
        const clack_body wall = add_box(world, CLACK_STATIC, 0, 0, 20, 0.5),
                         end = add_box(world, CLACK_STATIC, 0, 0, 0.5, 20);
        assert_ok(clack_body_set_pose(world, wall, vec(s, -c), to_real(angle)));
        assert_ok(clack_body_set_pose(world, end, vec(5 * c, 5 * s), to_real(angle)));
        clack_mover hero = add_hero(degrees % 2, 0, 0, 0.3, 0.3);
        hero.options = CLACK_MOVER_TOP_DOWN;
        double along[3];
        for (int second = 0; second < 3; second++) {
            for (int frame = 0; frame < 60; frame++) {
                hero.velocity = vec(3 * cos(angle - PI / 4), 3 * sin(angle - PI / 4));
                assert_ok(clack_mover_move(world, &hero, DT));
            }
            along[second] = hero_x(&hero) * c + hero_y(&hero) * s;
            assert_int_equal(hero.flags, CLACK_MOVER_WALL);
            if (!second) assert_vec_near(hero.velocity, 2.121 * c, 2.121 * s, 0.01);
        }
        assert_near(along[0], 2.121, 0.01);
        assert_near(along[2], 4.49 - (degrees % 2 ? 0.3 : 0.3 * (fabs(c) + fabs(s))), 0.005);
    }
}

TEST(seen_from_above_it_pushes_a_crate_any_way) {
    world = new_weightless_world();
    const clack_body crate = add_crate(world, 0, -1);
    clack_mover hero = add_hero(true, 0, 0, 0.3, 0.3);
    hero.options = CLACK_MOVER_TOP_DOWN;
    for (int frame = 0; frame < 60; frame++) {
        hero.velocity = vec(0, -2);
        assert_ok(clack_step(world, DT));
        assert_ok(clack_mover_move(world, &hero, DT));
    }
    assert_vec_near(clack_body_velocity(world, crate), 0, -2, 0.05);
    assert_near(hero_y(&hero), -2, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_that_is_put_elsewhere_leaves_its_rider),
        cmocka_unit_test(it_carries_another_up_a_ramp_whichever_moves_first),
        cmocka_unit_test(it_lifts_what_it_is_strong_enough_to_lift_as_far_as_there_is_room),
        cmocka_unit_test(a_hero_of_exactly_one_tile_enters_a_gap_of_one_tile),
        cmocka_unit_test(under_a_press_it_stays_crushed_and_where_it_is),
        cmocka_unit_test(it_names_the_wall_and_the_block_that_it_bumps),
        cmocka_unit_test(seen_from_above_it_slides_alike_along_a_wall_at_any_angle),
        cmocka_unit_test(seen_from_above_it_pushes_a_crate_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
