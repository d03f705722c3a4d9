/* Scenes that strain the solver, at default settings and with uneven starts, since symmetry hides
 * instability. Each is at rest, or holds its length, in exact mechanics. */
#include "support/support.h"

static clack_world *new_sleepless_world(void) {
    return new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
}

static void weigh(clack_world *world, clack_body body, double kilograms) {
    assert_ok(clack_body_set_mass(world, body, &(clack_mass){.mass = to_real(kilograms)}));
}

/* The top of a crooked tower stays within a tenth of a box of its place. */
static void check_tower(int boxes, double half) {
    clack_world *world = new_sleepless_world();
    add_floor(world);
    random_seed(7);
    clack_body top = {0};
    for (int i = 0; i < boxes; i++)
        top =
            add_box(world, CLACK_DYNAMIC, half * random_between(-0.04, 0.04), half * (2 * i + 1), half, half);
    const clack_vec2 start = clack_body_position(world, top);
    run_steps(world, ROUNDS(1800, 300));
    assert_near(distance_between(clack_body_position(world, top), start), 0, 0.2 * half);
}

TEST(a_tower_of_fifteen_stands) { check_tower(15, 0.25); }
TEST(a_tower_of_four_centimetre_boxes_stands) { check_tower(6, 0.02); }
TEST(a_tower_of_ten_metre_boxes_stands) { check_tower(8, 5); }

TEST(a_light_box_bears_three_hundred_times_its_mass) {
    clack_world *world = new_world();
    add_floor(world);
    weigh(world, add_box(world, CLACK_DYNAMIC, 0, 0.25, 0.25, 0.25), 1);
    const clack_body heavy = add_crate(world, 0.02, 1.25);
    weigh(world, heavy, 300);
    run_steps(world, 300);
    assert_vec_near(clack_body_position(world, heavy), 0.02, 1, 0.06);
}

TEST(a_rope_swings_fifty_times_the_mass_of_a_link) {
    clack_world *world = new_sleepless_world();
    clack_body last = add_body(world, CLACK_STATIC, 0, 0);
    for (int i = 0; i <= 12; i++) {
        const clack_body next = i < 12 ? add_box(world, CLACK_DYNAMIC, 0.25 * i + 0.125, 0, 0.125, 0.05)
                                       : add_ball(world, 3, 0, 0.2);
        weigh(world, next, i < 12 ? 0.1 : 5);
        assert_ok(clack_shape_set_filter(world, shape_of(world, next), (clack_filter){.group = 1}));
        assert_ok(clack_revolute_create(
            world, &(clack_joint_def){.a = last, .b = next, .anchor = vec(0.25 * i, 0)}, NULL));
        last = next;
    }
    for (int step = 0; step < ROUNDS(600, 120); step++) {
        run_steps(world, 1);
        assert_true(length_of(clack_body_position(world, last)) < 3 * 1.08);
    }
}

TEST(a_pyramid_stands_under_any_work_limit) {
    clack_world *world = new_sleepless_world();
    add_floor(world);
    clack_body top = {0};
    for (int row = 0; row < 8; row++)
        for (int i = 0; i < 8 - row; i++) top = add_crate(world, 1.05 * (i + row / 2.0), row + 0.5);
    assert_ok(clack_world_set_work_limit(world, 1));
    for (int step = 0; step < ROUNDS(600, 120); step++)
        assert_status(clack_step(world, DT), CLACK_WORK_CAPPED);
    assert_vec_near(clack_body_position(world, top), 1.05 * 3.5, 7.5, 0.05);
}

/* Without rolling resistance, a box could rock on a ball for ever. */
TEST(a_heap_of_every_shape_falls_asleep) {
    static const clack_vec2 corners[] = {CLACK_VEC_INIT(0.3, 0), CLACK_VEC_INIT(0.1, 0.25),
                                         CLACK_VEC_INIT(-0.25, 0.15), CLACK_VEC_INIT(-0.25, -0.15),
                                         CLACK_VEC_INIT(0.1, -0.25)};
    static const clack_material rough = {.friction = CLACK_REAL(0.6), .rolling_resistance = CLACK_REAL(0.05)};
    static clack_polygon pentagon;
    assert_ok(clack_polygon_hull(corners, COUNT(corners), &pentagon));
    const clack_geometry kinds[] = {{.type = CLACK_BOX, .half = CLACK_VEC_INIT(0.25, 0.2)},
                                    {.type = CLACK_POLYGON, .polygon = &pentagon},
                                    {.type = CLACK_CAPSULE,
                                     .a = CLACK_VEC_INIT(-0.2, 0),
                                     .b = CLACK_VEC_INIT(0.2, 0),
                                     .radius = CLACK_REAL(0.12)},
                                    {.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.25)}};
    clack_world *world = new_world();
    add_floor(world);
    add_box(world, CLACK_STATIC, -2.5, 5, 0.5, 5);
    add_box(world, CLACK_STATIC, 2.5, 5, 0.5, 5);
    random_seed(3);
    for (int i = 0; i < 30; i++) {
        const int column = i % 5, row = i / 5;
        const clack_body body =
            add_body(world, CLACK_DYNAMIC, 0.7 * column - 1.4 + random_between(-0.03, 0.03), 0.7 * row + 1);
        assert_ok(clack_add_shape(world, body, &kinds[i % COUNT(kinds)],
                                  &(clack_shape_def){.material = &rough}, NULL));
    }
    for (int second = 0; second < 30 && clack_world_stats(world).awake; second++) run_steps(world, 60);
    assert_int_equal(clack_world_stats(world).awake, 0);
}

/* Their impulses grew in each sub-step, until a float overflowed. */
TEST(joints_torn_apart_at_long_levers_stay_finite_in_many_substeps) {
    for (int lever = -11; lever <= 11; lever += 2) {
        clack_world *world = new_weightless_world();
        assert_ok(clack_world_set_substeps(world, 16));
        const clack_body heavy = add_box(world, CLACK_DYNAMIC, 0, 0, 1, 1),
                         light = add_box(world, CLACK_DYNAMIC, 1, 0, 0.05, 0.05);
        const clack_joint_def hinge = {.a = heavy,
                                       .b = light,
                                       .flags = CLACK_JOINT_LOCAL | CLACK_JOINT_LIMIT,
                                       .anchor = vec(-1, -3),
                                       .anchor_b = vec(lever, 3),
                                       .upper = CLACK_REAL(0.5)};
        const clack_joint_def tether = {.a = add_box(world, CLACK_STATIC, 0, -100, 1, 1),
                                        .b = light,
                                        .flags = CLACK_JOINT_LOCAL,
                                        .anchor = vec(10, 100),
                                        .anchor_b = vec(0, 10)};
        assert_ok(clack_revolute_create(world, &hinge, NULL));
        assert_ok(clack_revolute_create(world, &tether, NULL));
        assert_ok(clack_body_set_spin(world, heavy, CLACK_REAL(50)));
        for (int step = 0; step < 20; step++) {
            assert_true(clack_step(world, DT) >= 0);
            assert_sound(world);
        }
    }
}

/* The joint's leak fed the contact's friction, and the box left at hundreds of metres a second. */
TEST(a_box_on_the_floor_stays_still_when_held_at_a_long_lever) {
    for (int i = 0; i < 48; i++) {
        const double lever = 1 + i % 4 * 1.5, bearing = 0.1 + 0.06 * i;
        clack_world *world = new_world();
        const clack_joint_def def = {.a = add_floor(world),
                                     .b = add_box(world, CLACK_DYNAMIC, 0, 0.24, 0.25, 0.25),
                                     .anchor = vec(lever * cos(bearing), 0.25 + lever * sin(bearing)),
                                     .axis = vec(cos(i), sin(i)),
                                     .flags = CLACK_JOINT_COLLIDE};
        assert_ok(i % 3 ? clack_weld_create(world, &def, NULL) : clack_prismatic_create(world, &def, NULL));
        for (int step = 0; step < 60; step++) {
            assert_ok(clack_step(world, DT));
            assert_near(speed_of(world, def.b), 0,
                        0.6); /* no more than undoes its 1 cm of overlap in a step */
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tower_of_fifteen_stands),
        cmocka_unit_test(a_tower_of_four_centimetre_boxes_stands),
        cmocka_unit_test(a_tower_of_ten_metre_boxes_stands),
        cmocka_unit_test(a_light_box_bears_three_hundred_times_its_mass),
        cmocka_unit_test(a_rope_swings_fifty_times_the_mass_of_a_link),
        cmocka_unit_test(a_pyramid_stands_under_any_work_limit),
        cmocka_unit_test(a_heap_of_every_shape_falls_asleep),
        cmocka_unit_test(joints_torn_apart_at_long_levers_stay_finite_in_many_substeps),
        cmocka_unit_test(a_box_on_the_floor_stays_still_when_held_at_a_long_lever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
