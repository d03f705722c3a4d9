/* The examples' games, under what a visitor to the page does to them. */
#include "../../examples/sandbox/props.h"
#include "support/support.h"

static clack_world world;

static void start(const example_scene *scene) {
    static CLACK_STORAGE(24, 24, 40, 120, 4) storage;
    clack_world_def def = scene->world;
    def.pools = (clack_pools)CLACK_POOLS(storage);
    assert_ok(clack_world_init(&world, &def));
    scene->build(&world);
    props_start(scene);
}

static void play(const example_scene *scene, uint32_t buttons, int steps) {
    while (steps--) {
        scene->input(&world, buttons);
        assert_ok(clack_step(&world, SCENE_STEP));
    }
}

static clack_body painted(uint32_t paint) {
    clack_shape shape = {0};
    while (clack_shape_tag(&world, shape = clack_shape_next(&world, shape)) != paint) assert_true(shape.id);
    return clack_shape_body(&world, shape);
}

TEST(a_car_that_is_thrown_off_the_course_comes_back_and_has_not_won) {
    for (int side = -1; side <= 1; side += 2) {
        start(&car_scene);
        const clack_body car = painted(PAINT_RED);
        for (clack_body body = car; body.id; body = clack_body_next(&world, body)) {
            const clack_vec2 at = clack_body_position(&world, body);
            assert_ok(clack_body_set_pose(&world, body, clack_plus(at, vec(side > 0 ? 110 : 0, 60)), 0));
            assert_ok(clack_body_set_velocity(&world, body, vec(30 * side, 0)));
        }
        play(&car_scene, 0, 180);
        assert_vec_near(clack_body_position(&world, car), 6, 1, 0.3);
        assert_false(*car_scene.won);
    }
}

TEST(the_ball_is_launched_whatever_is_dropped_in_the_lane) {
    for (int kind = 0; kind < PROP_KINDS; kind++) {
        for (int under = 0; under < 2; under++) {
            start(&pinball_scene);
            const clack_body ball = painted(PAINT_WHITE);
            if (under) assert_ok(clack_body_set_pose(&world, ball, vec(4.45, 4), 0));
            prop_drop(&world, kind, vec(4.45, 2));
            play(&pinball_scene, 0, 150);
            play(&pinball_scene, SCENE_ACTION, 6);
            play(&pinball_scene, 0, 50);
            assert_true(y_of(&world, ball) > 9.5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_that_is_thrown_off_the_course_comes_back_and_has_not_won),
        cmocka_unit_test(the_ball_is_launched_whatever_is_dropped_in_the_lane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
