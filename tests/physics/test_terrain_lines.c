/* Chains and height fields. */
#include "support/support.h"

enum { MOST_POINTS = 300 };
static clack_vec2 points[MOST_POINTS];
static clack_real heights[MOST_POINTS];
static clack_aabb boxes[CLACK_CHAIN_INDEX_SIZE(MOST_POINTS)];

static clack_shape add_chain(clack_world *world, const clack_chain *chain) {
    clack_shape shape;
    assert_ok(clack_add_chain(world, add_body(world, CLACK_STATIC, 0, 0), chain, NULL, &shape));
    return shape;
}

static clack_shape add_field(clack_world *world, const clack_heightfield *field) {
    clack_shape shape;
    assert_ok(clack_add_heightfield(world, add_body(world, CLACK_STATIC, 0, 0), field, NULL, &shape));
    return shape;
}

static clack_body launch(clack_world *world, clack_body body, double x, double y) {
    set_material(world, body, 0, 0);
    assert_ok(clack_body_set_velocity(world, body, vec(x, y)));
    return body;
}

/* Along a straight line of short segments, with gravity square to it. */
TEST(collinear_segments_are_smooth) {
    for (int run = 0; run < 16; run++) {
        const double angle = run & 1 ? 0.5 : 0, c = cos(angle), s = sin(angle);
        const double speed = run & 8 ? -3 : 3, start = run & 8 ? 11 : 1;
        const clack_vec2 gravity = vec(10 * s, -10 * c);
        clack_world *world = new_world_with((world_options){.gravity = &gravity});
        for (int i = 0; i < 41; i++) {
            points[i] = vec(0.3 * i * c, 0.3 * i * s);
            heights[i] = points[i].y;
        }
        const clack_chain chain = {.points = points, .count = 41};
        const clack_heightfield field = {.heights = heights, .count = 41, .spacing = points[1].x};
        if (run & 2)
            add_chain(world, &chain);
        else
            add_field(world, &field);
        const clack_body body =
            run & 4 ? add_ball(world, 0, 0, 0.4) : add_box(world, CLACK_DYNAMIC, 0, 0, 0.4, 0.4);
        assert_ok(
            clack_body_set_pose(world, body, vec(start * c - 0.4 * s, start * s + 0.4 * c), to_real(angle)));
        launch(world, body, 0, 0);
        run_steps(world, 10);
        launch(world, body, speed * c, speed * s);
        for (int i = 0; i < 190; i++) {
            assert_ok(clack_step(world, DT));
            assert_vec_near(clack_body_velocity(world, body), speed * c, speed * s, 0.02);
        }
    }
}

TEST(a_chain_holds_from_its_free_sides_only) {
    static const clack_vec2 line[] = {CLACK_VEC_INIT(-2, 0), CLACK_VEC_INIT(0, 0), CLACK_VEC_INIT(2, 0)};
    static const uint8_t flags[] = {0, CLACK_CHAIN_FLIP, CLACK_CHAIN_TWO_SIDED};
    for (int run = 0; run < 6; run++) {
        const double side = run & 1 ? -1 : 1;
        const bool holds = run / 2 == 2 || run / 2 == (run & 1);
        const clack_chain chain = {.points = line, .count = 3, .flags = flags[run / 2]};
        clack_world *world = new_weightless_world();
        add_chain(world, &chain);
        clack_hit hit;
        assert_int_equal(clack_ray_nearest(world, vec(0, side), vec(0, -side), NULL, &hit), holds);
        if (holds) assert_vec_near(hit.normal, 0, side, 0.001);
        const clack_body ball = launch(world, add_ball(world, 0, side, 0.25), 0, -3 * side);
        run_steps(world, 60);
        if (holds)
            assert_vec_near(clack_body_position(world, ball), 0, 0.25 * side, 0.01);
        else
            assert_true(y_of(world, ball) * side < -1.5);
    }
}

TEST(a_height_field_with_y_down_holds_a_crate_and_names_its_segment) {
    static const clack_real steps[] = {0, CLACK_REAL(8), CLACK_REAL(24), CLACK_REAL(24), CLACK_REAL(4)};
    const clack_heightfield field = {steps, COUNT(steps), vec(100, 200), CLACK_REAL(32), vec(0, -1)};
    const clack_vec2 gravity = vec(0, 160);
    clack_world *world = new_world_with((world_options){.gravity = &gravity, .units_per_meter = 16});
    const clack_aabb bounds = clack_shape_bounds(world, add_field(world, &field));
    assert_vec_near(bounds.min, 100, 176, 0.01);
    assert_vec_near(bounds.max, 228, 200, 0.01);
    const clack_body crate = add_box(world, CLACK_DYNAMIC, 180, 150, 8, 8);
    assert_ok(clack_shape_set_flags(world, shape_of(world, crate), CLACK_SHAPE_CONTACT_EVENTS, true));
    run_steps(world, 90);
    assert_vec_near(clack_body_position(world, crate), 180, 168, 0.1);
    clack_event event;
    assert_true(clack_event_pop(world, &event));
    assert_int_equal(event.type, CLACK_EVENT_BEGIN);
    assert_int_equal(event.cell, 2);
}

TEST(a_sharp_peak_holds_a_ball_and_a_plank) {
    static const clack_vec2 spike[] = {CLACK_VEC_INIT(-0.5, -2), CLACK_VEC_INIT(0, 0),
                                       CLACK_VEC_INIT(0.5, -2)};
    const clack_chain chain = {.points = spike, .count = 3};
    for (int round = 0; round < 2; round++) {
        clack_world *world = new_world();
        add_chain(world, &chain);
        const clack_body body =
            round ? add_ball(world, 0, 0.4, 0.25) : add_box(world, CLACK_DYNAMIC, 0, 0.4, 1, 0.25);
        run_steps(world, 30);
        assert_vec_near(clack_body_position(world, body), 0, 0.25, 0.01);
    }
}

static bool is_inside(int count, double x, double y) {
    bool inside = false;
    for (int i = 0, j = count - 1; i < count; j = i++) {
        const double ax = to_double(points[i].x), ay = to_double(points[i].y);
        const double bx = to_double(points[j].x), by = to_double(points[j].y);
        if ((ay > y) != (by > y) && x < ax + (bx - ax) * (y - ay) / (by - ay)) inside = !inside;
    }
    return inside;
}

/* A star has corners of both kinds. */
TEST(a_fast_body_aimed_at_a_vertex_stays_in_the_loop) {
    enum { CORNERS = 10 };
    for (int i = 0; i < CORNERS; i++)
        points[i] = vec((i & 1 ? 2 : 4) * cos(i * PI / 5), (i & 1 ? 2 : 4) * sin(i * PI / 5));
    for (int run = 0; run < 4 * CORNERS; run += ROUNDS(1, 3)) {
        const clack_chain chain = {.points = points,
                                   .count = CORNERS,
                                   .flags = CLACK_CHAIN_LOOP | (run & 1 ? CLACK_CHAIN_TWO_SIDED : 0)};
        const int corner = run / 4;
        clack_world *world = new_weightless_world();
        add_chain(world, &chain);
        const clack_body body =
            run & 2 ? add_ball(world, 0, 0, 0.1) : add_box(world, CLACK_DYNAMIC, 0, 0, 0.1, 0.1);
        launch(world, body, 100 * cos(corner * PI / 5), 100 * sin(corner * PI / 5));
        for (int i = 0; i < 20; i++) {
            run_steps(world, 1);
            assert_true(is_inside(CORNERS, x_of(world, body), y_of(world, body)));
        }
    }
}

TEST(a_fast_box_does_not_pass_the_foot_of_a_ramp) {
    static const clack_vec2 ramp[] = {CLACK_VEC_INIT(0, 0), CLACK_VEC_INIT(5, 0), CLACK_VEC_INIT(25, 20)};
    const clack_chain chain = {.points = ramp, .count = 3};
    for (int i = 0; i < 8; i++) {
        clack_world *world = new_world();
        add_chain(world, &chain);
        const clack_body box =
            launch(world, add_box(world, CLACK_DYNAMIC, 1 + 0.13 * i, 0.2, 0.2, 0.2), 0, 0);
        assert_ok(clack_body_set_flags(world, box, CLACK_BODY_FIXED_ROTATION, true));
        run_steps(world, 10);
        launch(world, box, 60, 0);
        run_steps(world, 10);
        assert_true(y_of(world, box) - 0.2 > x_of(world, box) + 0.2 - 5 - 0.05);
    }
}

TEST(an_index_finds_what_testing_every_segment_finds) {
    static const uint16_t counts[] = {3, 4, 5, 6, 17, 18, 64, 65, 66, 257, 258, MOST_POINTS};
    static clack_overlap found[2][MOST_POINTS];
    int total = 0;
    random_seed(2);
    for (int run = 0; run < 2 * COUNT(counts); run++) {
        const uint16_t count = counts[run / 2];
        for (int i = 0; i < count; i++) {
            const double radius = random_between(9, 10);
            points[i] = vec(radius * cos(2 * PI * i / count), radius * sin(2 * PI * i / count));
        }
        const clack_chain plain = {.points = points, .count = count, .flags = run & 1 ? CLACK_CHAIN_LOOP : 0};
        const clack_chain indexed = {.points = points, .count = count, .flags = plain.flags, .index = boxes};
        assert_ok(clack_chain_build_index(&plain, boxes, CLACK_CHAIN_INDEX_SIZE(count)));
        clack_world *worlds[2] = {new_world(), new_world_with((world_options){.which = 1})};
        add_chain(worlds[0], &plain);
        add_chain(worlds[1], &indexed);
        for (int round = 0; round < ROUNDS(60, 6); round++) {
            const double x = random_between(-14, 10), y = random_between(-14, 10),
                         size = random_between(0.1, 12);
            const clack_aabb box = {vec(x, y), vec(x + size, y + size)};
            const int32_t expected = clack_overlap_box(worlds[0], box, NULL, found[0], MOST_POINTS);
            assert_int_equal(clack_overlap_box(worlds[1], box, NULL, found[1], MOST_POINTS), expected);
            for (int i = 0; i < expected; i++) assert_int_equal(found[1][i].cell, found[0][i].cell);
            total += expected;
        }
    }
    assert_true(total > 100);
}

TEST(bad_chains_are_refused) {
    clack_world *world = new_world();
    const clack_body body = add_body(world, CLACK_STATIC, 0, 0);
    for (int i = 0; i < 18; i++) points[i] = vec(i, 0);
    const clack_chain chain = {.points = points, .count = 18, .index = boxes};
    assert_status(clack_add_chain(world, body, NULL, NULL, NULL), CLACK_ERR_INVALID);
    assert_status(clack_add_chain(world, body, &(clack_chain){.points = NULL, .count = 2}, NULL, NULL),
                  CLACK_ERR_INVALID);
    assert_status(clack_add_chain(world, body, &(clack_chain){.points = points, .count = 1}, NULL, NULL),
                  CLACK_ERR_INVALID);
    assert_status(clack_add_chain(world, body,
                                  &(clack_chain){.points = points, .count = 2, .flags = CLACK_CHAIN_LOOP},
                                  NULL, NULL),
                  CLACK_ERR_INVALID);
    assert_status(
        clack_add_chain(world, body, &(clack_chain){.points = points, .count = 2, .flags = 8}, NULL, NULL),
        CLACK_ERR_INVALID);

    /* 17 segments take 5 boxes, and those take 2. */
    assert_status(clack_chain_build_index(&chain, NULL, 7), CLACK_ERR_INVALID);
    assert_status(clack_chain_build_index(&chain, boxes, 6), CLACK_ERR_BUFFER);
    assert_ok(clack_chain_build_index(&chain, boxes, 7));
    assert_status(clack_add_chain(world, add_body(world, CLACK_DYNAMIC, 0, 0), &chain, NULL, NULL),
                  CLACK_ERR_KIND);
    points[9] = vec(9, 1); /* the index is now out of date */
    assert_status(clack_add_chain(world, body, &chain, NULL, NULL), CLACK_ERR_INVALID);
    const clack_vec2 same[3] = {points[1], points[1], points[1]};
    assert_status(clack_add_chain(world, body, &(clack_chain){.points = same, .count = 3}, NULL, NULL),
                  CLACK_ERR_INVALID);
    points[9] = vec(8.002, 0);
    assert_status(clack_add_chain(world, body, &chain, NULL, NULL), CLACK_ERR_RANGE);
    points[9].y = CLACK_MAX_EXTENT * 2;
    assert_status(clack_add_chain(world, body, &chain, NULL, NULL), CLACK_ERR_RANGE);
    points[9].y = CLACK_REAL_MAX;
    assert_status(clack_chain_build_index(&chain, boxes, 7), CLACK_ERR_RANGE);
    assert_int_equal(clack_world_stats(world).used.shapes, 0);
}

static clack_status try_field(clack_real height, uint16_t count, double spacing, clack_vec2 up) {
    const clack_real two[2] = {0, height};
    const clack_heightfield field = {two, count, vec(0, 0), to_real(spacing), up};
    clack_world *world = new_world();
    return clack_add_heightfield(world, add_body(world, CLACK_STATIC, 0, 0), &field, NULL, NULL);
}

TEST(bad_height_fields_are_refused) {
    assert_ok(try_field(0, 2, 1, vec(0, 0)));
    assert_status(try_field(0, 1, 1, vec(0, 0)), CLACK_ERR_INVALID);
    assert_status(try_field(0, 2, 0, vec(0, 0)), CLACK_ERR_INVALID);
    assert_status(try_field(0, 2, 1, vec(0, 2)), CLACK_ERR_INVALID);
    assert_status(try_field(0, 2, 0.002, vec(0, 0)), CLACK_ERR_RANGE);
    assert_status(try_field(CLACK_MAX_EXTENT * 2, 2, 1, vec(0, 0)), CLACK_ERR_RANGE);
    assert_status(try_field(CLACK_REAL_MAX, 2, 1, vec(0, 0)), CLACK_ERR_RANGE);
#ifndef CLACK_FIXED
    assert_status(try_field(NAN, 2, 1, vec(0, 0)), CLACK_ERR_INVALID);
#endif
}

TEST(a_chain_holds_a_ball_at_the_far_end_of_its_range) {
    const double scale = IS_FLOAT ? 32 : 1, far = to_double(CLACK_MAX_POSITION) - 40 * scale;
    const clack_vec2 gravity = vec(0, -10 * scale),
                     points[] = {vec(far - 30 * scale, 0), vec(far, 0), vec(far + 30 * scale, 0)};
    const clack_chain chain = {.points = points, .count = COUNT(points)};
    clack_world *world = new_world_with((world_options){.gravity = &gravity, .units_per_meter = scale});
    assert_ok(clack_add_chain(world, add_body(world, CLACK_STATIC, 0, 0), &chain, NULL, NULL));
    const clack_body ball = add_ball(world, far + 10 * scale, scale, 0.5 * scale);
    run_steps(world, 60);
    assert_near(y_of(world, ball) / scale, 0.5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collinear_segments_are_smooth),
        cmocka_unit_test(a_chain_holds_from_its_free_sides_only),
        cmocka_unit_test(a_height_field_with_y_down_holds_a_crate_and_names_its_segment),
        cmocka_unit_test(a_sharp_peak_holds_a_ball_and_a_plank),
        cmocka_unit_test(a_fast_body_aimed_at_a_vertex_stays_in_the_loop),
        cmocka_unit_test(a_fast_box_does_not_pass_the_foot_of_a_ramp),
        cmocka_unit_test(an_index_finds_what_testing_every_segment_finds),
        cmocka_unit_test(bad_chains_are_refused),
        cmocka_unit_test(bad_height_fields_are_refused),
        cmocka_unit_test(a_chain_holds_a_ball_at_the_far_end_of_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
