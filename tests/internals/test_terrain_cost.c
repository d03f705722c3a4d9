/* What a step costs depends on what a body touches, and not on the size of the level. Every target compares
 * the pairs measured; a board also compares emulated instructions, which are the same in every run. */
#include "support/support.h"

#include <stdio.h>

#ifdef TEST_ON_BOARD
#include <port.h>
#endif

typedef struct {
    uint32_t instructions, pairs;
} cost;

enum { STEPS = 120 };

/* A box slides and a ball rolls, over ground at y = 0. */
static cost cross(clack_world *world) {
    const clack_body bodies[] = {add_box(world, CLACK_DYNAMIC, -9.7, 0.4, 0.4, 0.4),
                                 add_ball(world, 0.3, 0.4, 0.4)};
    for (int i = 0; i < COUNT(bodies); i++) {
        set_material(world, bodies[i], 0, 0);
        assert_ok(clack_body_set_velocity(world, bodies[i], vec(4, 0)));
    }
    cost total = {0, 0};
    for (int i = 0; i < STEPS; i++) {
#ifdef TEST_ON_BOARD
        total.instructions -= port_clock();
#endif
        assert_ok(clack_step(world, DT));
#ifdef TEST_ON_BOARD
        total.instructions += port_clock();
#endif
        total.pairs += clack_world_stats(world).pairs;
    }
    assert_vec_near(clack_body_position(world, bodies[0]), -1.7, 0.4, 0.02);
    return total;
}

static void assert_within(cost small, cost large, double percent) {
    assert_true(small.pairs >= STEPS);
    assert_near(large.pairs, small.pairs, small.pairs * percent / 100);
#ifdef TEST_ON_BOARD
    printf("instructions a step: %lu small, %lu large\n", (unsigned long)small.instructions / STEPS,
           (unsigned long)large.instructions / STEPS);
    assert_near(large.instructions, small.instructions, small.instructions * percent / 100);
#endif
}

static cost cross_map(uint16_t side) {
    static uint8_t cells[1024 * 1024];
    static const clack_tile tiles[] = {{0}, {.type = CLACK_TILE_FULL}};
    const size_t half = (size_t)side * side / 2;
    memset(cells, 1, half);
    memset(cells + half, 0, half);
    const clack_tilemap map = {.cells = cells,
                               .columns = side,
                               .rows = side,
                               .tiles = tiles,
                               .tile_count = 2,
                               .origin = vec(-side / 2.0, -side / 2.0),
                               .tile_size = vec(1, 1)};
    clack_world *world = new_world();
    assert_ok(clack_add_tilemap(world, add_body(world, CLACK_STATIC, 0, 0), &map, NULL, NULL));
    return cross(world);
}

static cost cross_chain(int segments) {
    static clack_vec2 points[10001];
    static clack_aabb boxes[CLACK_CHAIN_INDEX_SIZE(10001)];
    for (int i = 0; i <= segments; i++) points[i] = vec(i - segments / 2.0, 0);
    const clack_chain chain = {.points = points, .count = (uint16_t)(segments + 1), .index = boxes};
    assert_ok(clack_chain_build_index(&chain, boxes, COUNT(boxes)));
    clack_world *world = new_world();
    assert_ok(clack_add_chain(world, add_body(world, CLACK_STATIC, 0, 0), &chain, NULL, NULL));
    return cross(world);
}

TEST(a_map_of_a_million_tiles_costs_what_one_of_a_thousand_does) {
    const cost small = cross_map(32);
    assert_within(small, cross_map(1024), 2);
}

TEST(a_chain_a_hundred_times_as_long_costs_at_most_a_quarter_more) {
    const cost small = cross_chain(100);
    assert_within(small, cross_chain(10000), 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_a_million_tiles_costs_what_one_of_a_thousand_does),
        cmocka_unit_test(a_chain_a_hundred_times_as_long_costs_at_most_a_quarter_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
