/* The sandbox's bridge and crane, played by their buttons. */
#include "../examples/sandbox/props.h"
#include "../examples/scenes/bridge.h"
#include "support/support.h"

enum { RODS = 23, SPAN = 18, SECOND = SCENE_STEPS_PER_SECOND };

static clack_world *start(void) {
    clack_world *world = new_world(); /* which has room for props */
    bridge_scene.build(world);
    props_start(&bridge_scene);
    return world;
}

static void hold(clack_world *world, uint32_t buttons, int steps) {
    for (int i = 0; i < steps; i++) {
        bridge_scene.input(world, buttons);
        assert_ok(clack_step(world, SCENE_STEP));
    }
}

typedef struct {
    int rods;
    double worst_share; /* of a rod's break_force */
} survey;

static survey survey_of(const clack_world *world) {
    survey found = {0};
    for (clack_joint joint = {0}; (joint = clack_joint_next(world, joint)).id;) {
        const double strength = to_double(clack_joint_settings(world, joint).break_force);
        if (clack_joint_type(world, joint) != CLACK_DISTANCE || strength == 0) continue;
        found.rods++;
        found.worst_share = fmax(found.worst_share, length_of(clack_joint_force(world, joint)) / strength);
    }
    return found;
}

TEST(the_lorry_crosses_with_no_rod_broken) {
    clack_world *world = start();
    /* The lorry bounces on its springs, so statics gives only the mean over a bounce. */
    enum { BOUNCE = SECOND / 4 };
    double recent[BOUNCE] = {0}, sum = 0, worst_share = 0;
    for (int step = 0; step < 10 * SECOND && x_of(world, bridge.lorry) < SPAN + 2; step++) {
        hold(world, SCENE_RIGHT, 1);
        sum -= recent[step % BOUNCE];
        sum += recent[step % BOUNCE] = survey_of(world).worst_share;
        worst_share = fmax(worst_share, sum / BOUNCE);
    }
    assert_vec_near(clack_body_position(world, bridge.lorry), SPAN + 2, 1, 0.1);
    assert_int_equal(survey_of(world).rods, RODS);
    assert_near(worst_share, 1 / 1.5, 0.1); /* the margin of safety */
}

TEST(a_heap_of_dropped_boxes_breaks_the_bridge) {
    if (ROUNDS(false, true)) skip(); /* too long to emulate */
    clack_world *world = start();
    hold(world, SCENE_RIGHT, 3 * SECOND); /* to add the lorry's weight */
    int dropped = 0;
    for (; dropped < MOST_PROPS && survey_of(world).rods == RODS; dropped++) {
        prop_drop(world, 0, vec(8 + dropped % 5, 6));
        hold(world, 0, SECOND / 6);
    }
    assert_in_range(dropped, 2, MOST_PROPS - 1); /* one is not enough */
    hold(world, 0, 3 * SECOND);
    assert_true(y_of(world, bridge.lorry) < 0);
}

TEST(the_crane_lifts_and_holds_its_load) {
    clack_world *world = start();
    const clack_vec2 from = clack_body_position(world, bridge.load);
    hold(world, SCENE_UP, 2 * SECOND);
    hold(world, 0, SECOND);
    const double height = y_of(world, bridge.load);
    assert_near(height - to_double(from.y), 2, 0.1); /* 1.2 m/s, less the time to gather speed */
    hold(world, 0, 5 * SECOND);
    assert_vec_near(clack_body_position(world, bridge.load), to_double(from.x), height, 0.005);
    assert_near(length_of(clack_joint_force(world, bridge.winch)), 2210, 20); /* the load and the hook */
}

TEST(left_alone_the_bridge_stands_until_the_load_is_set_on_it) {
    if (ROUNDS(false, true)) skip();
    clack_world *world = &(clack_world){0};
    scene_start(&bridge_scene, world, NULL); /* in its own pools */
    for (int step = 0; step < bridge_scene.script_steps; step++) {
        hold(world, bridge_scene.script(world, step), 1);
        if (y_of(world, bridge.load) > 1) assert_int_equal(survey_of(world).rods, RODS);
    }
    assert_true(survey_of(world).rods < RODS);
    assert_true(x_of(world, bridge.lorry) < -2);
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        assert_true(y_of(world, body) > -6); /* the wreck lies in the gorge */
    assert_sound(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lorry_crosses_with_no_rod_broken),
        cmocka_unit_test(the_crane_lifts_and_holds_its_load),
        cmocka_unit_test(a_heap_of_dropped_boxes_breaks_the_bridge),
        cmocka_unit_test(left_alone_the_bridge_stands_until_the_load_is_set_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
