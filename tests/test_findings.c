/* What the random games and the fuzzers have found, each in its simplest form. UBSan watches. */
#include "support/save_file.h"
#include "support/support.h"

/* The sum of two far corners overflowed. */
TEST(pieces_at_the_ends_of_the_range_are_measured) {
    const double far = 0.95 * to_double(CLACK_MAX_POSITION);
    const clack_geometry box = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(10, 10)};
    for (int side = -1; side <= 1; side += 2) {
        const clack_sweep a = {.start.position = vec(side * far, 0), .travel = vec(-side * 100, 0)},
                          b = {.turn = 0};
        clack_closest apart;
        clack_impact impact;
        assert_ok(clack_geometry_distance(&box, a.start, &box, b.start, &apart));
        assert_real_near(apart.distance, far - 20, 1);
        assert_ok(clack_geometry_impact(&box, &a, &box, &b, CLACK_REAL(0.1), &impact));
        assert_false(impact.hit);
    }
}

/* The length of its lever overflowed. */
TEST(a_joint_may_be_anchored_across_the_world_from_its_body) {
    const double far = 0.9 * to_double(CLACK_MAX_POSITION);
    clack_world *world = new_weightless_world();
    const clack_body a = add_box(world, CLACK_STATIC, 0, 0, 1, 1), b = add_crate(world, far, far);
    assert_ok(
        clack_revolute_create(world, &(clack_joint_def){.a = a, .b = b, .anchor = vec(far, far)}, NULL));
    assert_ok(clack_body_set_type(world, a, CLACK_DYNAMIC));
    run_steps(world, 2);
    assert_near(speed_of(world, a) + speed_of(world, b), 0, 0.01);
}

/* The lever from the centre to the anchor overflowed. */
TEST(a_far_anchor_may_be_opposite_a_far_centre) {
    const double far = to_double(CLACK_MAX_POSITION);
    for (int side = 0; side < 2; side++) {
        clack_world *world = new_weightless_world();
        const clack_body near = add_box(world, CLACK_STATIC, 0, 0, 1, 1), remote = add_crate(world, far, 0);
        const clack_joint_def def = {
            .a = side ? remote : near, .b = side ? near : remote, .anchor = vec(far, 0), .axis = vec(1, 0)};
        const clack_mass mass = {.mass = CLACK_REAL(1), .inertia = CLACK_REAL(1), .center = vec(-4000, 0)};
        assert_ok(clack_prismatic_create(world, &def, NULL));
        assert_ok(clack_body_set_type(world, near, CLACK_DYNAMIC));
        assert_ok(clack_body_set_mass(world, near, &mass));
        run_steps(world, 2);
        assert_near(speed_of(world, near) + speed_of(world, remote), 0, 0.01);
    }
}

/* In fixed point it wrapped to another place, and a hinge dragged its body there. */
TEST(a_point_that_a_turned_body_cannot_name_is_refused) {
    const double far = 0.95 * to_double(CLACK_MAX_POSITION);
    const clack_status if_fixed = IS_FLOAT ? CLACK_OK : CLACK_ERR_RANGE;
    clack_world *world = new_weightless_world();
    clack_body ground;
    clack_joint mouse;
    assert_ok(clack_body_create(world, &(clack_body_def){.angle = CLACK_REAL(0.785398)}, &ground));
    const clack_joint_def def = {.a = ground, .b = add_crate(world, far, far), .anchor = vec(far, far)};
    assert_status(clack_revolute_create(world, &def, NULL), CLACK_ERR_RANGE);
    assert_status(clack_motor_create(world, &def, NULL), CLACK_ERR_RANGE);
    assert_ok(
        clack_mouse_create(world, &(clack_joint_def){.a = ground, .b = add_crate(world, 0, 0)}, &mouse));
    assert_ok(clack_mouse_set_target(world, mouse, vec(far, 0)));
    assert_status(clack_mouse_set_target(world, mouse, def.anchor), if_fixed);

    const double diagonal = if_fixed ? 0 : hypot(far, far);
    assert_real_near(clack_body_to_local(world, ground, def.anchor).x, diagonal, 1);
    assert_real_near(clack_body_to_world(world, ground, def.anchor).y, diagonal, 1);
    assert_real_near(clack_body_to_world(world, def.b, def.anchor).x, if_fixed ? 0 : 2 * far, 1);
    assert_real_near(clack_body_to_local(world, def.b, vec(-far, 0)).x, if_fixed ? 0 : -2 * far, 1);
}

/* In fixed point they saturated or wrapped, and nothing said so. */
TEST(an_anchor_or_offset_that_the_world_cannot_name_is_reported) {
    const double far = 0.95 * to_double(CLACK_MAX_POSITION);
    const clack_status if_fixed = IS_FLOAT ? CLACK_OK : CLACK_ERR_RANGE;
    clack_world *world = new_weightless_world();
    const clack_body ground = add_box(world, CLACK_STATIC, 0, 5, 1, 1), crate = add_crate(world, 0, 0);
    const clack_joint_def def = {.a = ground, .b = crate, .flags = CLACK_JOINT_LOCAL, .anchor = vec(far, 0)};
    clack_joint hinge, motor;
    assert_ok(clack_revolute_create(world, &def, &hinge));
    assert_ok(clack_body_set_pose(world, ground, vec(far, 0), 0));
    assert_status(clack_revolute_create(world, &def, NULL), if_fixed);
    assert_real_near(clack_joint_settings(world, hinge).anchor.x, if_fixed ? 0 : 2 * far, 1);
    assert_real_near(clack_joint_translation(world, hinge), if_fixed ? 0 : 2 * far, 1);

    const clack_mass mass = {.mass = CLACK_REAL(1), .inertia = CLACK_REAL(1), .center = vec(4900, 0)};
    assert_ok(clack_body_set_mass(world, crate, &mass));
    assert_ok(clack_motor_create(world, &(clack_joint_def){.a = ground, .b = crate}, &motor));
    assert_ok(clack_motor_set_offset(world, motor, vec(-far, 0), 0));
    assert_status(clack_motor_set_offset(world, motor, vec(far, 0), 0), if_fixed);
}

/* It was carried round the ball and out of touch, so its bounce was put off again and again. */
TEST(a_lively_box_does_not_hang_over_a_spinning_ball) {
    for (int start = 0; start < 8; start++) {
        clack_world *world = new_weightless_world();
        const clack_body ball = add_ball(world, 0, 0, 0.5), box = add_crate(world, 0.3, 1.5 + 0.02 * start);
        set_material(world, box, 0, 0.8);
        assert_ok(clack_shape_set_density(world, shape_of(world, ball), CLACK_REAL(100)));
        assert_ok(clack_body_set_spin(world, ball, to_real(start % 2 ? 4 : -4)));
        assert_ok(clack_body_set_velocity(world, box, vec(0, -10)));
        run_steps(world, 5); /* it arrives within four */
        assert_true(speed_of(world, ball) > 0.1);
    }
}

/* It fell for time that it had lost, and then rose for a step without slowing. */
TEST(an_elastic_ball_on_a_loose_slab_rises_no_higher) {
    clack_world *world = new_world();
    add_floor(world);
    const clack_body slab = add_box(world, CLACK_DYNAMIC, 0, 0.25, 1, 0.25),
                     ball = add_ball(world, 0, 2, 0.25);
    set_material(world, ball, 0, 1);
    assert_ok(clack_shape_set_density(world, shape_of(world, slab), CLACK_REAL(10)));
    double highest = 0;
    for (int step = 0; step < 400; step++) {
        run_steps(world, 1);
        if (step > 300) highest = fmax(highest, y_of(world, ball));
    }
    assert_near(highest, 2, 0.1);
}

/* Friction stops the end of a rod from sliding, and the bounce then levers it up harder than it came down. */
TEST(a_rough_bounce_adds_no_energy) {
    for (int degrees = 30; degrees <= 150; degrees += 15) {
        const double tilt = degrees * PI / 180;
        clack_world *world = new_weightless_world();
        set_material(world, add_floor(world), 2, 1);
        const clack_body rod = add_box(world, CLACK_DYNAMIC, 0, 2, 1, 0.05);
        set_material(world, rod, 2, 1);
        assert_ok(clack_body_set_pose(world, rod, vec(0, sin(tilt) + 0.1), to_real(tilt)));
        assert_ok(clack_body_set_velocity(world, rod, vec(3, -4)));
        run_steps(world, 4);
        const double spin = to_double(clack_body_spin(world, rod)), gyration_squared = (1 + 0.05 * 0.05) / 3;
        assert_true(fabs(spin) > 0.1);
        assert_true(pow(speed_of(world, rod), 2) + gyration_squared * spin * spin <= 25 * 1.03);
    }
}

/* Only the load looked at it. A box's four grid lines are the last words of a lone shape's save. */
TEST(a_check_refuses_a_box_that_is_inside_out) {
    clack_world *world = new_world();
    add_floor(world);
    assert_ok(save_to_file(world, NULL));
    const size_t max_x = file.size / 4 - 3;
    set_word(max_x, word_at(max_x - 2) - 1);
    repair_checksums();
    assert_status(clack_save_check(world, NULL, read_file, NULL), CLACK_ERR_CORRUPT);
}

static clack_status save_and_load(const clack_world *world) {
    assert_ok(save_to_file(world, NULL));
    return clack_load(new_world(), NULL, read_file, NULL);
}

/* A motion's caches in a save, in words from its thickness. */
enum { GYRATION = -10, INVERSE_GYRATION = -3, MASS, SWING, THICKNESS };

/* Saves a lone crate, and multiplies one cache by 2^power. A fixed-point one has an exponent too. */
static clack_status load_forged(const clack_mass *given, uint32_t flags, int cache, int power) {
    clack_world *world = new_world();
    const clack_body crate = add_box(world, CLACK_DYNAMIC, 0, 0, 0.375, 0.375);
    assert_ok(clack_body_set_mass(world, crate, given));
    assert_ok(clack_body_set_flags(world, crate, flags, true));
    assert_ok(save_to_file(world, NULL));
    int at = AT_CONTENTS;
    while (memcmp(file.bytes + 4 * at, &world->motions[1].thickness, 4) != 0)
        assert_true(++at < (int)file.size / 4);
    assert_memory_equal(file.bytes + 4 * (at + GYRATION), &world->motions[1].gyration, 4);
    at += cache;
    set_word((size_t)at, word_at((size_t)at) + ((uint32_t)power << (IS_FLOAT ? 23 : 16)));
    repair_checksums();
    return clack_load(new_world(), NULL, read_file, NULL);
}

/* With a long reach a sweep's box outgrew the broadphase, and with a short one a body left its box. */
TEST(a_load_refuses_mass_properties_that_are_not_those_of_the_shapes) {
    static const int caches[] = {GYRATION, INVERSE_GYRATION, MASS, SWING, THICKNESS};
    static const int powers[] = {-1, 1, -30, 30};
    assert_ok(load_forged(NULL, 0, MASS, 0));
    for (int i = 0; i < COUNT(caches); i++)
        for (int j = 0; j < COUNT(powers); j++)
            assert_status(load_forged(NULL, 0, caches[i], powers[j]), CLACK_ERR_CORRUPT);
}

/* Weighing the body again divided by them, and its spin or force became NaN. */
TEST(a_load_refuses_a_mass_or_radius_that_could_not_have_been_given) {
    const clack_mass given = {.mass = CLACK_REAL(2), .inertia = CLACK_REAL(2)};
    assert_ok(load_forged(&given, CLACK_BODY_FIXED_ROTATION, GYRATION, 8));
    assert_status(load_forged(&given, CLACK_BODY_FIXED_ROTATION, GYRATION, 10), CLACK_ERR_CORRUPT);
    assert_status(load_forged(&given, CLACK_BODY_FIXED_ROTATION, GYRATION, -30), CLACK_ERR_CORRUPT);
    assert_ok(load_forged(&given, 0, MASS, 10));
    assert_status(load_forged(&given, 0, MASS, 45), CLACK_ERR_CORRUPT);
    assert_status(load_forged(&given, 0, MASS, -30), CLACK_ERR_CORRUPT);
}

/* In float its mass was beyond what a save allowed. */
TEST(the_heaviest_body_can_be_saved) {
    clack_world *world = new_world();
    const clack_body body = add_box(world, CLACK_DYNAMIC, 0, 0, 200, 200);
    assert_ok(clack_shape_set_density(world, shape_of(world, body), to_real(IS_FLOAT ? 1e12 : 32767)));
    assert_ok(save_and_load(world));
}

/* With too few passes the middle body rose too, and the ball left faster than it came. */
TEST(a_bounce_off_a_light_body_on_the_floor_gains_no_speed) {
    clack_world *world = new_world_with((world_options){.flags = CLACK_WORLD_NO_SLEEP});
    add_floor(world);
    add_box(world, CLACK_DYNAMIC, 0, 0.125, 0.5, 0.125);
    const clack_body ball = add_ball(world, 0, 5.75, 0.5);
    set_material(world, ball, 0, 0.9);
    double fastest = 0;
    for (int step = 0; step < 70; step++) {
        run_steps(world, 1);
        fastest = fmax(fastest, to_double(clack_body_velocity(world, ball).y));
    }
    assert_near(fastest, 0.9 * 10, 0.4);
}

/* The floor took a share of each impulse, and moved. */
TEST(a_load_refuses_a_contact_that_would_push_the_ground) {
    clack_world *world = new_world();
    add_floor(world);
    add_crate(world, 0, 0.5);
    run_steps(world, 2);
    world->contacts[0].share = world->contacts[0].friction;
    assert_status(save_and_load(world), CLACK_ERR_CORRUPT);
}

/* Nothing looked at its velocity until it was enabled. */
TEST(a_load_refuses_a_static_body_that_moves_though_it_is_disabled) {
    clack_world *world = new_world();
    const clack_body body = add_crate(world, 0, 0);
    assert_ok(clack_body_set_enabled(world, body, false));
    assert_ok(clack_body_set_spin(world, body, CLACK_REAL(1)));
    assert_ok(save_and_load(world));

    world = new_world();
    const clack_body_def post = {.flags = CLACK_BODY_RESERVE_MOTION | CLACK_BODY_DISABLED};
    assert_ok(clack_body_create(world, &post, NULL));
    world->motions[1].velocity.u = 1;
    assert_status(save_and_load(world), CLACK_ERR_CORRUPT);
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

/* A save may hold any box that contains its shape. The corners of a far shape overflowed. */
TEST(shapes_across_the_world_do_not_meet_though_their_boxes_do) {
    const double far = 0.9 * to_double(CLACK_MAX_POSITION), aside = 0.4 * to_double(CLACK_MAX_EXTENT);
    const clack_geometry pieces[] = {
        {.type = CLACK_BOX, .center = vec(aside, aside), .half = vec(1, 1)},
        {.type = CLACK_CIRCLE, .center = vec(aside, aside), .radius = CLACK_REAL(1)},
        {.type = CLACK_SEGMENT, .a = vec(aside, aside), .b = vec(aside, 0)}};
    for (int i = 0; i < 36; i++) {
        clack_world *world = new_weightless_world();
        clack_body remote;
        assert_ok(clack_body_create(world, &(clack_body_def){.position = vec(far, far)}, &remote));
        assert_ok(clack_add_shape(world, remote, &pieces[i % 3], NULL, NULL));
        const int thirds = i / 6 + 1;
        const double at = far - far * thirds / 3;
        const clack_body near = i % 2 ? add_crate(world, at, at) : add_ball(world, at, at, 0.5);
        for (unsigned e = 0; e < 4; e++)
            world->tree.pairs[e / 2].entry[e % 2].bounds =
                (clack_bounds_){-(1 << 28), -(1 << 28), 1 << 28, 1 << 28};

        const clack_query others = {.skip = near};
        assert_int_equal(clack_overlap_point(world, vec(at, at), &others, NULL, 0), 0);
        assert_false(clack_ray_any(world, vec(at, at), vec(at + 10, at + 10), &others));
        assert_ok(clack_body_set_velocity(world, near, vec(100, 100)));
        run_steps(world, 2);
        assert_near(speed_of(world, near), hypot(100, 100), 0.1);
    }
}

/* Far out, a float is rounded by more than a box's room. */
TEST(shapes_are_found_after_a_shift_that_rounds_their_places) {
    const double far = 0.9 * to_double(CLACK_MAX_POSITION);
    clack_world *world = new_world();
    clack_body posts[8];
    for (int i = 0; i < 8; i++) posts[i] = add_box(world, CLACK_STATIC, 1.004 * i, -1.004 * i, 0.01, 0.01);
    assert_ok(clack_world_shift_origin(world, vec(-far, far)));
    for (int i = 0; i < 40; i++) {
        assert_sound(world);
        assert_ok(clack_world_shift_origin(world, vec(0.0125, -0.0125)));
    }
    for (int i = 0; i < 8; i++)
        assert_int_equal(clack_overlap_point(world, clack_body_position(world, posts[i]), NULL, NULL, 0), 1);
}

/* Its origin goes round its centre, and what a float lost of that moved the wheel out of its box. */
TEST(a_wheel_that_turns_away_from_its_origin_is_found_where_rounding_takes_it) {
    for (int i = 0; i < 4; i++) {
        const double far = to_double(CLACK_MAX_POSITION) * (i % 2 ? 0.9 : 0.05);
        clack_world *world = new_weightless_world();
        const clack_body_def def = {.type = CLACK_DYNAMIC, .position = vec(far, -far)};
        const clack_geometry rim = {
            .type = CLACK_CIRCLE, .center = vec(i < 2 ? 1 : 0.1, 0), .radius = CLACK_REAL(0.25)};
        clack_body wheel;
        assert_ok(clack_body_create(world, &def, &wheel));
        assert_ok(clack_add_shape(world, wheel, &rim, NULL, NULL));
        assert_ok(clack_body_set_spin(world, wheel, CLACK_REAL(0.5)));
        for (int step = 0; step < 240; step++) {
            assert_ok(clack_step(world, DT));
            assert_sound(world);
            const clack_vec2 hub = clack_body_to_world(world, wheel, rim.center);
            assert_int_equal(clack_overlap_point(world, hub, NULL, NULL, 0), 1);
        }
    }
}

/* A contact that was turned away from a hidden face forgot how far it was from the map's pivot. The crate is
 * sunk by less than the slop, and laps the next tile by less still. It moves with the map, so nothing acts.
 */
TEST(a_crate_over_a_seam_rides_a_turning_map) {
    static const uint8_t cells[] = {0, 0, 0, 0, 0, 0};
    static const clack_tile block = {.type = CLACK_TILE_FULL};
    const clack_tilemap map = {.cells = cells,
                               .columns = COUNT(cells),
                               .rows = 1,
                               .tiles = &block,
                               .tile_count = 1,
                               .origin = vec(0, -1),
                               .tile_size = vec(1, 1)};
    const double x = 3.501, y = 0.497;
    for (int way = -1; way <= 1; way += 2) {
        const double spin = 0.1 * way;
        clack_world *world = new_weightless_world();
        const clack_body deck = add_body(world, CLACK_KINEMATIC, 0, 0), crate = add_crate(world, x, y);
        assert_ok(clack_add_tilemap(world, deck, &map, NULL, NULL));
        assert_ok(clack_body_set_spin(world, deck, to_real(spin)));
        assert_ok(clack_body_set_spin(world, crate, to_real(spin)));
        assert_ok(clack_body_set_velocity(world, crate, vec(-spin * y, spin * x)));
        run_steps(world, 1);
        assert_vec_near(clack_body_velocity(world, crate), -spin * y, spin * x, 0.005);
        assert_real_near(clack_body_spin(world, crate), spin, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_at_the_ends_of_the_range_are_measured),
        cmocka_unit_test(a_joint_may_be_anchored_across_the_world_from_its_body),
        cmocka_unit_test(a_far_anchor_may_be_opposite_a_far_centre),
        cmocka_unit_test(a_point_that_a_turned_body_cannot_name_is_refused),
        cmocka_unit_test(an_anchor_or_offset_that_the_world_cannot_name_is_reported),
        cmocka_unit_test(a_lively_box_does_not_hang_over_a_spinning_ball),
        cmocka_unit_test(an_elastic_ball_on_a_loose_slab_rises_no_higher),
        cmocka_unit_test(a_rough_bounce_adds_no_energy),
        cmocka_unit_test(a_check_refuses_a_box_that_is_inside_out),
        cmocka_unit_test(a_load_refuses_mass_properties_that_are_not_those_of_the_shapes),
        cmocka_unit_test(a_load_refuses_a_mass_or_radius_that_could_not_have_been_given),
        cmocka_unit_test(the_heaviest_body_can_be_saved),
        cmocka_unit_test(a_bounce_off_a_light_body_on_the_floor_gains_no_speed),
        cmocka_unit_test(a_load_refuses_a_contact_that_would_push_the_ground),
        cmocka_unit_test(a_load_refuses_a_static_body_that_moves_though_it_is_disabled),
        cmocka_unit_test(joints_torn_apart_at_long_levers_stay_finite_in_many_substeps),
        cmocka_unit_test(a_box_on_the_floor_stays_still_when_held_at_a_long_lever),
        cmocka_unit_test(shapes_across_the_world_do_not_meet_though_their_boxes_do),
        cmocka_unit_test(shapes_are_found_after_a_shift_that_rounds_their_places),
        cmocka_unit_test(a_wheel_that_turns_away_from_its_origin_is_found_where_rounding_takes_it),
        cmocka_unit_test(a_crate_over_a_seam_rides_a_turning_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
