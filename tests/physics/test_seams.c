/* Surfaces that are flush are one surface, whatever they are made of. */
#include "support/support.h"

enum { BOXES, POLYGONS, SEGMENTS, CHAIN, FIELD, TILES, BITMAP, KINDS, STRETCHES = 6 };

static clack_world *world;

/* A stretch of floor 2 m long with its top at y = 0 in its body's space, from x = `left`. */
static void add_stretch(clack_body body, int kind, int slot, double left, uint16_t category) {
    static const uint8_t cells[] = {1, 1, 1, 1};
    static const clack_tile tiles[] = {{.type = CLACK_TILE_EMPTY}, {.type = CLACK_TILE_FULL}};
    static const clack_real heights[5] = {0};
    static uint8_t bits[16][4];
    static struct {
        clack_polygon polygon;
        clack_chain chain;
        clack_heightfield field;
        clack_tilemap map;
        clack_bitmap bitmap;
    } all[STRETCHES], *data;
    const clack_shape_def def = {.material = &(clack_material){.friction = 0}, .filter.category = category};
    data = &all[slot];
    data->polygon = (clack_polygon){
        4, {vec(left, 0), vec(left + 2, 0), vec(left + 1.5, -1), vec(left + 0.5, -1)}, {{0, 0}}};
    data->chain = (clack_chain){.points = data->polygon.points, .count = 2};
    data->field =
        (clack_heightfield){.heights = heights, .count = 5, .origin = vec(left, 0), .spacing = to_real(0.5)};
    data->map = (clack_tilemap){.cells = cells,
                                .columns = 4,
                                .rows = 1,
                                .tiles = tiles,
                                .tile_count = 2,
                                .origin = vec(left, -0.5),
                                .tile_size = vec(0.5, 0.5)};
    memset(bits, 0xFF, sizeof bits / 2);
    data->bitmap = (clack_bitmap){.bits = bits[0],
                                  .width = 32,
                                  .height = 16,
                                  .origin = vec(left, -0.5),
                                  .pixel_size = to_real(1.0 / 16)};
    const clack_geometry box = {.type = CLACK_BOX, .center = vec(left + 1, -0.5), .half = vec(1, 0.5)};
    assert_ok(kind == BOXES      ? clack_add_shape(world, body, &box, &def, NULL)
              : kind == POLYGONS ? clack_add_polygon(world, body, &data->polygon, &def, NULL)
              : kind == SEGMENTS ? clack_add_segment(world, body, vec(left, 0), vec(left + 2, 0), &def, NULL)
              : kind == CHAIN    ? clack_add_chain(world, body, &data->chain, &def, NULL)
              : kind == FIELD    ? clack_add_heightfield(world, body, &data->field, &def, NULL)
              : kind == TILES    ? clack_add_tilemap(world, body, &data->map, &def, NULL)
                                 : clack_add_bitmap(world, body, &data->bitmap, &def, NULL));
}

/* The floor and gravity are turned by `angle`, and so is what is measured. */
static clack_vec2 turned(double angle, double x, double y) {
    return vec(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle));
}

static clack_body add_turned(uint8_t type, double angle, double x, double y) {
    clack_body body;
    assert_ok(clack_body_create(
        world, &(clack_body_def){.type = type, .position = turned(angle, x, y), .angle = to_real(angle)},
        &body));
    return body;
}

/* With no friction, it keeps its speed and its height. */
TEST(nothing_catches_or_hops_on_a_floor_of_anything) {
    for (int run = 0; run < ROUNDS(600, 12); run++) {
        random_seed((uint32_t)run);
        const double angle = run % 3 ? 0 : random_between(-3, 3), way = run & 1 ? 1 : -1;
        const clack_vec2 gravity = turned(angle, 0, -random_between(5, 30));
        world = new_world_with((world_options){.gravity = &gravity});
        const clack_body shared = add_turned(CLACK_STATIC, angle, 0, 0);
        double left = -5;
        for (int i = 0; i < STRETCHES; i++) {
            const int kind = random_below(KINDS), owner = random_below(3);
            const uint16_t category = (uint16_t)(1 + random_below(2));
            add_stretch(owner ? add_turned(owner == 1 ? CLACK_STATIC : CLACK_KINEMATIC, angle, left, 0)
                              : shared,
                        kind, i, owner ? 0 : left, category);
            left += random_below(3) ? 2 : random_between(1.7, 2);
        }
        const clack_body slider = add_turned(CLACK_DYNAMIC, angle, -4.3 * way, 0.3);
        if (run & 2)
            assert_ok(clack_add_circle(world, slider, to_real(0.3), NULL, NULL));
        else
            assert_ok(clack_add_box(world, slider, vec(0.4, 0.3), NULL, NULL));
        assert_ok(clack_body_set_flags(world, slider, CLACK_BODY_FIXED_ROTATION, run & 4));
        run_steps(world, 5);
        const double speed = run & 8 ? random_between(1, 4) : random_between(4, 40);
        assert_ok(clack_body_set_velocity(world, slider, turned(angle, way * speed, 0)));
        for (int step = 0; step < 8 / speed * 60 - 1; step++) {
            assert_ok(clack_step(world, DT));
            const clack_vec2 v =
                clack_body_vector_to_local(world, shared, clack_body_velocity(world, slider));
            assert_real_near(v.x, way * speed,
                             0.01 * speed + (IS_FLOAT ? 0 : 0.03)); /* a normal has 12 bits */
            assert_real_near(clack_body_to_local(world, shared, clack_body_position(world, slider)).y, 0.3,
                             0.006);
        }
    }
}

TEST(an_elastic_ball_leaves_flush_bricks_as_it_would_one_wall) {
    for (int run = 0; run < ROUNDS(300, 10); run++) {
        random_seed((uint32_t)run);
        world = new_weightless_world();
        for (int i = -8; i <= 8; i++)
            set_material(world, add_box(world, CLACK_STATIC, i * 0.5, -0.125, 0.25, 0.125), 0, 1);
        const double down = random_between(2, 40), across = down * random_between(-2, 2),
                     near_seam = 0.25 + random_between(-0.1, 0.1);
        const clack_body ball = add_ball(world, near_seam - across / down, 1.1, 0.1);
        assert_ok(clack_body_set_velocity(world, ball, vec(across, -down)));
        run_steps(world, 40);
        assert_vec_near(clack_body_velocity(world, ball), across, down, 0.005 * down);
    }
}

TEST(a_true_step_corner_and_gap_are_still_there) {
    world = new_world();
    add_box(world, CLACK_STATIC, -2, -0.5, 2, 0.5);
    add_box(world, CLACK_STATIC, 2, -0.47, 2, 0.5);
    const clack_body box = add_crate(world, -1, 0.5);
    set_material(world, box, 0, 0);
    assert_ok(clack_body_set_flags(world, box, CLACK_BODY_FIXED_ROTATION, true));
    assert_ok(clack_body_set_velocity(world, box, vec(3, 0)));
    run_steps(world, 30);
    assert_near(x_of(world, box), -0.5, 0.01);

    /* Head on at the outer corner of two flush boxes, a ball comes straight back. */
    world = new_weightless_world();
    add_box(world, CLACK_STATIC, -1.5, -0.5, 0.5, 0.5);
    add_box(world, CLACK_STATIC, -0.5, -0.5, 0.5, 0.5);
    const clack_body ball = add_ball(world, 1, 1, 0.25);
    set_material(world, ball, 0, 1);
    assert_ok(clack_body_set_velocity(world, ball, vec(-4, -4)));
    run_steps(world, 30);
    assert_vec_near(clack_body_velocity(world, ball), 4, 4, 0.05);
}

TEST(a_shape_that_is_passed_through_opens_no_wall) {
    world = new_weightless_world();
    add_box(world, CLACK_STATIC, 0.5, -0.5, 0.5, 0.5);
    const clack_body gate = add_box(world, CLACK_STATIC, -0.5, -0.5, 0.5, 0.5);
    assert_ok(clack_shape_set_filter(world, shape_of(world, gate), (clack_filter){.ignores = 1}));
    const clack_body ball = add_ball(world, -3, -0.01, 0.25);
    assert_ok(clack_body_set_velocity(world, ball, vec(4, 0)));
    run_steps(world, 60);
    assert_near(x_of(world, ball), -0.25, 0.01);
}

TEST(a_cast_along_flush_boxes_meets_their_top) {
    world = new_world();
    for (int i = 0; i < 4; i++) add_box(world, CLACK_STATIC, i, -0.5, 0.5, 0.5);
    const clack_geometry box = {.type = CLACK_BOX, .half = vec(0.25, 0.25)};
    clack_hit hit;
    assert_false(clack_cast_shape(world, &box, (clack_pose){vec(0, 0.248), 0}, vec(3, 0), NULL, &hit));
    assert_true(clack_cast_shape(world, &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(0.25)},
                                 (clack_pose){vec(-0.55, 1.25), 0}, vec(2, -2), NULL, &hit));
    assert_vec_near(hit.normal, 0, 1, 0.001);
}

TEST(a_chain_has_a_material_for_each_segment_and_passes_over_repeated_points) {
    const clack_vec2 points[] = {vec(-2, 0), vec(-2, 0), vec(2, 0),  vec(2, 0),
                                 vec(2, 0),  vec(4, 0),  vec(20, 0), vec(20, 0)};
    const uint8_t ids[] = {0, 0, 0, 0, 0, 9, 0};
    const clack_material ice = {.friction = 0};
    clack_chain chain = {.points = points,
                         .count = COUNT(points),
                         .segment_materials = ids,
                         .materials = &ice,
                         .material_count = 1};
    world = new_world();
    const clack_body ground = add_body(world, CLACK_STATIC, 0, 0);
    assert_ok(clack_add_chain(world, ground, &chain, NULL, NULL));
    const clack_body box = add_box(world, CLACK_DYNAMIC, 0, 0.05, 0.1, 0.05);
    assert_ok(clack_body_set_velocity(world, box, vec(6, 0)));
    run_steps(world, 35);
    assert_vec_near(clack_body_velocity(world, box), 6, 0, 0.01);
    run_steps(world, 120);
    assert_near(x_of(world, box), 4 + 6 * 6 / (2 * 0.6 * 10), 0.15);

    clack_chain lacking = chain;
    lacking.materials = NULL;
    assert_status(clack_add_chain(world, ground, &lacking, NULL, NULL), CLACK_ERR_INVALID);
}

/* The platform's top is at y = 0, and its end at x = 0. */
static clack_body ball_at_platform(double x, double y, double vx, double vy) {
    world = new_weightless_world();
    assert_ok(clack_shape_set_flags(world, shape_of(world, add_box(world, CLACK_STATIC, 2, -0.1, 2, 0.1)),
                                    CLACK_SHAPE_ONE_WAY, true));
    const clack_body ball = add_ball(world, x, y, 0.25);
    assert_ok(clack_body_set_velocity(world, ball, vec(vx, vy)));
    run_steps(world, 40);
    return ball;
}

TEST(a_ball_passes_into_the_end_of_a_one_way_platform_but_lands_on_its_corner) {
    for (int cm = 3; cm < 50; cm += 2)
        for (int speed = 2; speed < 60; speed *= 3) {
            const clack_body ball = ball_at_platform(-1, 0.25 - cm / 100.0, speed, 0);
            assert_vec_near(clack_body_velocity(world, ball), speed, 0, 0.01);
        }
    /* It keeps the part of its velocity that is along the corner, at 30 degrees, less friction. */
    const clack_body dropped = ball_at_platform(-0.125, 1, 0, -4);
    assert_true(to_double(clack_body_velocity(world, dropped).x) < -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_catches_or_hops_on_a_floor_of_anything),
        cmocka_unit_test(an_elastic_ball_leaves_flush_bricks_as_it_would_one_wall),
        cmocka_unit_test(a_true_step_corner_and_gap_are_still_there),
        cmocka_unit_test(a_shape_that_is_passed_through_opens_no_wall),
        cmocka_unit_test(a_cast_along_flush_boxes_meets_their_top),
        cmocka_unit_test(a_chain_has_a_material_for_each_segment_and_passes_over_repeated_points),
        cmocka_unit_test(a_ball_passes_into_the_end_of_a_one_way_platform_but_lands_on_its_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
