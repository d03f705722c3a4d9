/* Debug drawing: what is drawn, where, and in which ink. */
#include "support/support.h"

enum { INKS = CLACK_INK_ISLAND + 1 };

static struct {
    int lines[INKS], circles, polygons;
    double length[INKS];
    clack_vec2 last; /* the end of a line, or the centre of a circle */
} drawn;

static void line(void *context, clack_vec2 from, clack_vec2 to, int32_t ink) {
    assert_ptr_equal(context, &drawn);
    assert_in_range(ink, 0, INKS - 1);
    drawn.lines[ink]++;
    drawn.length[ink] += distance_between(from, to);
    drawn.last = to;
}

static void circle(void *context, clack_vec2 center, clack_real radius, int32_t ink) {
    assert_ptr_equal(context, &drawn);
    drawn.circles++;
    drawn.length[ink] += 2 * PI * to_double(radius);
    drawn.last = center;
}

static void polygon(void *context, const clack_vec2 *points, int32_t count, int32_t ink) {
    assert_ptr_equal(context, &drawn);
    drawn.polygons++;
    for (int i = 0; i < count; i++) drawn.length[ink] += distance_between(points[i], points[(i + 1) % count]);
}

static void draw(const clack_world *world, clack_draw how) {
    memset(&drawn, 0, sizeof drawn);
    how.line = line;
    how.context = &drawn;
    clack_world_draw(world, &how);
}

TEST(shapes_are_drawn_whole_in_the_ink_of_their_state) {
    clack_world *world = new_world();
    add_floor(world);
    add_box(world, CLACK_KINEMATIC, 10, 5, 1, 2);
    assert_ok(clack_body_set_awake(world, add_crate(world, 0, 5), false));
    assert_ok(clack_body_set_enabled(world, add_crate(world, 2, 5), false));
    const clack_shape_def sensor = {.flags = CLACK_SHAPE_SENSOR};
    assert_ok(clack_add_capsule(world, add_body(world, CLACK_STATIC, 20, 5), vec(0, 0), vec(3, 4), to_real(1),
                                &sensor, NULL));
    add_ball(world, 5, 6, 2);

    draw(world, (clack_draw){.circle = circle, .polygon = polygon});
    assert_true(drawn.polygons == 3 && drawn.circles == 3 && drawn.lines[CLACK_INK_SENSOR] == 2);
    assert_vec_near(drawn.last, 5, 6, 0);
    assert_near(drawn.length[CLACK_INK_STATIC], 204, 1e-3);
    assert_near(drawn.length[CLACK_INK_KINEMATIC], 12, 1e-3);
    assert_near(drawn.length[CLACK_INK_ASLEEP], 4, 1e-3);
    assert_near(drawn.length[CLACK_INK_SENSOR], 10 + 4 * PI, 1e-3);
    assert_near(drawn.length[CLACK_INK_AWAKE], 4 * PI, 1e-3);

    draw(world, (clack_draw){0});
    assert_near(drawn.length[CLACK_INK_STATIC], 204, 1e-3);
    assert_near(drawn.length[CLACK_INK_AWAKE], 16 * 4 * sin(PI / 16), 2e-3);
}

TEST(a_view_leaves_out_shapes_and_tiles_beyond_it) {
    static const uint8_t cells[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    static const clack_tile tiles[2] = {{.type = CLACK_TILE_EMPTY}, {.type = CLACK_TILE_FULL}};
    static const clack_tilemap map = {.cells = cells,
                                      .columns = 8,
                                      .rows = 1,
                                      .tiles = tiles,
                                      .tile_count = 2,
                                      .tile_size = CLACK_VEC_INIT(1, 1)};
    clack_world *world = new_world();
    assert_ok(clack_add_tilemap(world, add_body(world, CLACK_STATIC, 0, 0), &map, NULL, NULL));
    add_crate(world, 20, 0);
    draw(world, (clack_draw){.polygon = polygon});
    assert_int_equal(drawn.polygons, 9);
    draw(world, (clack_draw){.polygon = polygon, .view = &(clack_aabb){vec(2.5, -5), vec(4.5, 5)}});
    assert_int_equal(drawn.polygons, 3);
}

TEST(each_flag_draws_its_own_subject) {
    clack_world *world = new_world();
    add_floor(world);
    add_crate(world, 0, 0.5);
    add_crate(world, 0, 1.5);
    const clack_joint_def hinge = {
        .a = add_body(world, CLACK_STATIC, 10, 9), .b = add_ball(world, 10, 4, 0.5), .anchor = vec(10, 7)};
    assert_ok(clack_revolute_create(world, &hinge, NULL));
    run_steps(world, 10);

    draw(world, (clack_draw){.flags = CLACK_DRAW_JOINTS});
    assert_near(drawn.length[CLACK_INK_JOINT], 5, 0.01);
    assert_int_equal(drawn.lines[CLACK_INK_AWAKE], 0);
    draw(world, (clack_draw){.flags = CLACK_DRAW_CONTACTS});
    assert_int_equal(drawn.lines[CLACK_INK_CONTACT], 4);
    assert_int_equal(drawn.lines[CLACK_INK_JOINT], 0);
    assert_near(fabs(to_double(drawn.last.x)), 0.5, 0.01);
    draw(world, (clack_draw){.flags = CLACK_DRAW_ISLANDS});
    assert_int_equal(drawn.lines[CLACK_INK_ISLAND], 1);
    assert_near(drawn.length[CLACK_INK_ISLAND], 1, 0.02);
    draw(world, (clack_draw){.flags = CLACK_DRAW_BOUNDS});
    assert_int_equal(drawn.lines[CLACK_INK_BOUNDS], 16);
    assert_near(drawn.length[CLACK_INK_BOUNDS], 216 + 2, 2); /* a little more than the four perimeters */
}

TEST(a_pulley_is_drawn_by_way_of_its_wheels) {
    clack_world *world = new_world();
    const clack_body a = add_crate(world, 0, 0), b = add_crate(world, 3, 1);
    const clack_joint_def pulley = {
        .a = a, .b = b, .anchor_b = vec(3, 1), .ground_a = vec(0, 5), .ground_b = vec(3, 5)};
    assert_ok(clack_pulley_create(world, &pulley, NULL));
    draw(world, (clack_draw){0});
    assert_near(drawn.length[CLACK_INK_JOINT], 5 + 3 + 4, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_drawn_whole_in_the_ink_of_their_state),
        cmocka_unit_test(a_view_leaves_out_shapes_and_tiles_beyond_it),
        cmocka_unit_test(each_flag_draws_its_own_subject),
        cmocka_unit_test(a_pulley_is_drawn_by_way_of_its_wheels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
