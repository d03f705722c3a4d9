/* A pyramid of 21 boxes stands and falls asleep, within the micro:bit's 16 KB. */
#include <clack/clack.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#ifdef TEST_ON_BOARD
#include <port.h>
#endif

/* The bottom row touches the floor, and each box above touches the two below it. */
enum { ROWS = 6, BOXES = ROWS * (ROWS + 1) / 2, TOUCHING = ROWS + 2 * (BOXES - ROWS) };

static CLACK_STORAGE(BOXES + 1, BOXES, BOXES + 1, TOUCHING + ROWS, 0) storage;
static clack_world world;
static clack_body boxes[BOXES];
static clack_vec2 starts[BOXES];

static clack_body add_box(uint8_t type, clack_vec2 position, clack_vec2 half) {
    clack_body body;
    assert_int_equal(clack_body_create(&world, &(clack_body_def){.type = type, .position = position}, &body),
                     CLACK_OK);
    assert_int_equal(clack_add_box(&world, body, half, NULL, NULL), CLACK_OK);
    return body;
}

static void build_pyramid(void) {
    const clack_world_def def = {.gravity = CLACK_VEC_INIT(0, -10), .pools = CLACK_POOLS(storage)};
    assert_int_equal(clack_world_init(&world, &def), CLACK_OK);
    add_box(CLACK_STATIC, CLACK_VEC(0, -1), CLACK_VEC(10, 1));
    for (int row = 0, box = 0; row < ROWS; row++) {
        const int count = ROWS - row;
        for (int i = 0; i < count; i++, box++) {
            starts[box] =
                CLACK_VEC_OF(CLACK_REAL(0.5625) * (2 * i - count + 1), CLACK_REAL(0.5) * (2 * row + 1));
            boxes[box] = add_box(CLACK_DYNAMIC, starts[box], CLACK_VEC(0.5, 0.5));
        }
    }
}

static void run(int steps) {
    while (steps-- > 0) assert_int_equal(clack_step(&world, CLACK_REAL(1.0 / 60)), CLACK_OK);
}

static void pyramid_stands_and_falls_asleep(void **state) {
    (void)state;
    build_pyramid();
    run(1);
    assert_int_equal(clack_world_stats(&world).awake, BOXES);

    run(180);
    assert_null(clack_world_check(&world));
    assert_true(clack_world_stats(&world).used.contacts >= TOUCHING);
    for (int box = 0; box < BOXES; box++) {
        const clack_vec2 at = clack_body_position(&world, boxes[box]);
        assert_false(clack_body_is_awake(&world, boxes[box]));
        /* It was built in equilibrium. The limit is that of the yardstick's pyramid. */
        assert_true(clack_length(CLACK_VEC_OF(at.x - starts[box].x, at.y - starts[box].y)) <=
                    CLACK_REAL(0.05));
    }
}

#ifdef TEST_ON_BOARD
/* Nothing guards the end of the stack. The micro:bit has 3 KB, and under 1 KB of it is cmocka's. */
static void stack_does_not_overflow(void **state) {
    (void)state;
    port_stack_paint();
    build_pyramid();
    run(60);
    assert_in_range(port_stack_peak(), 1, 2048);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pyramid_stands_and_falls_asleep),
#ifdef TEST_ON_BOARD
        cmocka_unit_test(stack_does_not_overflow),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
