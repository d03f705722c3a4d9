/* The platformer example is played to its goal, by way of everything in its level, within 16 KB. */
#include "../examples/scenes/platformer/platformer.h"
#include "support/support.h"

#ifdef TEST_ON_BOARD
#include <port.h>
#endif

static clack_world world;

static void fail_on_error(void *context, clack_status status, const char *function) {
    (void)context;
    fail_msg("%s: %s", function, clack_status_name(status));
}

static void start(void) { scene_start(&platformer_scene, &world, fail_on_error); }

static void press(uint32_t buttons) {
    platformer_scene.input(&world, buttons);
    assert_int_equal(clack_step(&world, SCENE_STEP), CLACK_OK);
}

static clack_vec2 hero(void) { return clack_body_position(&world, platformer.hero); }

/* A box a quarter of a pixel smaller than the hero touches nothing solid in the map. */
static void check_hero_is_clear_of_tiles(void) {
    const clack_vec2 at = hero(), half = CLACK_VEC_INIT(4.75, 6.75);
    const clack_aabb box = {{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}};
    clack_overlap first = {0};
    clack_overlap_box(&world, box, &(clack_query){.flags = CLACK_QUERY_SKIP_ONE_WAY}, &first, 1);
    assert_int_not_equal(first.shape.id, platformer.level[LEVEL_LAYER_GROUND].id);
}

static void check_crates_are_against_the_cliff(void) {
    int crates = 0;
    for (clack_shape s = clack_shape_next(&world, (clack_shape){0}); s.id; s = clack_shape_next(&world, s)) {
        if (clack_shape_tag(&world, s) != LEVEL_TAG_CRATE) continue;
        /* The cliff is at x = 272 and the floor at y = 192. A crate is 14 across. */
        const clack_vec2 at = clack_body_position(&world, clack_shape_body(&world, s));
        assert_vec_near(at, 272 - 21 + 14 * crates, 192 - 7, 2);
        crates++;
    }
    assert_int_equal(crates, 2);
}

static void play_to_the_goal(void) {
    static const uint32_t route[] = {LEVEL_TAG_CRATE, LEVEL_TAG_PLANK, LEVEL_TAG_TRAPDOOR, LEVEL_TAG_LIFT,
                                     LEVEL_TAG_LEDGE};
    int reached = 0, uphill = 0, downhill = 0;
    for (int32_t step = 0; step < platformer_scene.script_steps && !platformer.won; step++) {
        press(platformer_scene.script(&world, step));
        check_hero_is_clear_of_tiles();
        /* A bridge that holds hangs no lower than a V of its length, 81.4 across 80: 7.5 below y = 146. */
        if (platformer_ground_tag() == LEVEL_TAG_PLANK)
            assert_true(hero().y + CLACK_REAL(7) < CLACK_REAL(154));
        if (reached < COUNT(route) && platformer_ground_tag() == route[reached]) reached++;
        if (reached == 0 && hero().x > CLACK_REAL(64) && hero().x < CLACK_REAL(176)) {
            assert_true(platformer.mover.flags & CLACK_MOVER_GROUND); /* all the way over the hill */
            uphill += platformer.mover.ground_normal.x < -CLACK_REAL(0.4);
            downhill += platformer.mover.ground_normal.x > CLACK_REAL(0.4);
        }
    }
    if (!platformer.won)
        fail_msg("stuck at (%d, %d)", (int)clack_to_int(hero().x), (int)clack_to_int(hero().y));
    assert_int_equal(reached, COUNT(route));
    assert_true(uphill > 0 && downhill > 0);
    assert_int_equal(platformer.falls, 0);
    assert_int_equal(clack_world_stats(&world).used.tile_edits, 2);
    check_crates_are_against_the_cliff();
    assert_sound(&world);
}

TEST(the_script_reaches_the_goal) {
    start();
    play_to_the_goal();
}

/* The lift is somewhere else by then, and the bridge has gone to sleep. */
TEST(and_does_so_after_a_late_start) {
    for (int delay = 170; delay < ROUNDS(450, 171); delay += 31) {
        start();
        for (int i = 0; i < delay; i++) press(0);
        play_to_the_goal();
    }
}

TEST(running_alone_ends_at_the_crates) {
    start();
    for (int i = 0; i < 6 * SCENE_STEPS_PER_SECOND; i++) press(SCENE_RIGHT);
    assert_vec_near(hero(), 272 - 28 - 5, 192 - 7, 1);
    assert_false(platformer.won);
}

#ifdef TEST_ON_BOARD
/* Nothing guards the end of the stack. On the micro:bit this test has 4 KB, of which cmocka takes 1.3. */
TEST(stack_does_not_overflow) {
    port_stack_paint();
    start();
    for (int32_t step = 0; step < platformer_scene.script_steps && !platformer.won; step++) {
        press(platformer_scene.script(&world, step));
    }
    assert_in_range(port_stack_peak(), 1, 2560);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_script_reaches_the_goal),
        cmocka_unit_test(and_does_so_after_a_late_start),
        cmocka_unit_test(running_alone_ends_at_the_crates),
#ifdef TEST_ON_BOARD
        cmocka_unit_test(stack_does_not_overflow),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
