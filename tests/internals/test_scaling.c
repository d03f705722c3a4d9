/* Bodies added one by one, in sorted order, need no call to clack_world_optimize. The limits are on a board's
 * count of emulated instructions, which is the same in every run. A host checks only the answers. */
#include "support/support.h"

#ifdef TEST_ON_BOARD
#include <port.h>
#else
static uint32_t port_clock(void) { return 0; }
#endif

enum { MANY = 1000, FEW = 100, RAYS = 200 };

static clack_world world;
static CLACK_STORAGE(MANY, MANY, MANY, 1, 0) storage;
static clack_body bodies[MANY];

typedef struct {
    double step, short_ray, long_ray;
} costs;

/* Balls are 2 m apart, in rows of `columns`. */
static clack_vec2 place_of(int i, int columns) {
    const int row = i / columns;
    return vec(2 * (i % columns), 2 * row);
}

/* The mean cost of rays that start between two balls, in line with the next that they go toward. */
static double cast_rays(int count, int columns, double length) {
    static clack_vec2 starts[RAYS], ends[RAYS];
    static clack_hit hits[RAYS];
    int targets[RAYS], found = 0;
    random_seed(1);
    for (int i = 0; i < RAYS; i++) {
        targets[i] = random_below(count);
        const clack_vec2 ball = place_of(targets[i], columns);
        const double angle = random_between(-PI, PI), x = to_double(ball.x), y = to_double(ball.y);
        starts[i] = vec(x - cos(angle), y - sin(angle));
        ends[i] = vec(x + (length - 1) * cos(angle), y + (length - 1) * sin(angle));
    }
    const uint32_t start = port_clock();
    for (int i = 0; i < RAYS; i++) found += clack_ray_nearest(&world, starts[i], ends[i], NULL, &hits[i]);
    const uint32_t cost = port_clock() - start;
    assert_int_equal(found, RAYS);
    for (int i = 0; i < RAYS; i++) {
        assert_int_equal(hits[i].body.id, bodies[targets[i]].id);
        assert_real_near(hits[i].distance, 0.5, 0.002);
    }
    return (double)cost / RAYS;
}

static costs measure(int count, int columns, bool optimize) {
    assert_ok(clack_world_init(&world, &(clack_world_def){.pools = CLACK_POOLS(storage)}));
    for (int i = 0; i < count; i++) {
        const clack_body_def def = {.type = CLACK_DYNAMIC, .position = place_of(i, columns)};
        assert_ok(clack_body_create(&world, &def, &bodies[i]));
        assert_ok(clack_add_circle(&world, bodies[i], CLACK_REAL(0.5), NULL, NULL));
    }
    if (optimize) assert_ok(clack_world_optimize(&world));
    costs result;
    result.short_ray = cast_rays(count, columns, 2);
    result.long_ray = cast_rays(count, columns, 100);
    const uint32_t start = port_clock();
    assert_ok(clack_step(&world, DT));
    result.step = port_clock() - start;
    return result;
}

static void check_order(int columns_of_many, int columns_of_few) {
    const costs added = measure(MANY, columns_of_many, false),
                optimized = measure(MANY, columns_of_many, true);
    const costs few = measure(FEW, columns_of_few, false);
#ifdef TEST_ON_BOARD
    print_message(
        "instructions as added / optimized: step %.0f / %.0f, short ray %.0f / %.0f (%.0f among 100), "
        "long ray %.0f / %.0f\n",
        added.step, optimized.step, added.short_ray, optimized.short_ray, few.short_ray, added.long_ray,
        optimized.long_ray);
    assert_true(added.step <= 1.2 * optimized.step);
    assert_true(added.short_ray <= 1.2 * optimized.short_ray);
    assert_true(added.long_ray <= 1.2 * optimized.long_ray);
    assert_true(added.short_ray <= 3 * few.short_ray);
#else
    (void)added, (void)optimized, (void)few;
#endif
}

TEST(bodies_added_along_x) { check_order(MANY, FEW); }
TEST(bodies_added_along_y) { check_order(1, 1); }
TEST(bodies_added_row_by_row) { check_order(32, 10); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_added_along_x),
        cmocka_unit_test(bodies_added_along_y),
        cmocka_unit_test(bodies_added_row_by_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
