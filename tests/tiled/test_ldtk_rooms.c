/* The example's rooms: they have no seam between them, and each comes and goes alone. */
#include "rooms.h"
#include "support/support.h"

static clack_shape gate[ROOMS_SHAPES], hall[ROOMS_SHAPES];

static clack_world *two_rooms(void) {
    static CLACK_STORAGE(3, 1, 3, 8, 0) storage;
    static clack_world world;
    assert_ok(clack_world_init(&world, &(clack_world_def){.gravity = CLACK_VEC_INIT(0, 480),
                                                          .units_per_meter = CLACK_REAL(16),
                                                          .pools = CLACK_POOLS(storage)}));
    assert_ok(clack_level_create(&world, &rooms_levels[ROOMS_GATE], gate));
    assert_ok(clack_level_create(&world, &rooms_levels[ROOMS_HALL], hall));
    return &world;
}

/* The floor is at y = 128, and the rooms meet at x = 320. */
static clack_body add_slider(clack_world *world, double x, double speed) {
    clack_body box;
    assert_ok(clack_body_create(
        world, &(clack_body_def){.type = CLACK_DYNAMIC, .position = vec(x, 122), .velocity = vec(speed, 0)},
        &box));
    assert_ok(clack_add_box(world, box, CLACK_VEC(6, 6), &(clack_shape_def){.material = &(clack_material){0}},
                            NULL));
    return box;
}

TEST(a_box_slides_from_one_room_into_the_next) {
    for (int speed = -90; speed <= 90; speed += 60) {
        clack_world *world = two_rooms();
        const clack_body box = add_slider(world, 320 - speed / 2.0, speed);
        run_steps(world, 60);
        assert_vec_near(clack_body_velocity(world, box), speed, 0, 0.1);
        assert_vec_near(clack_body_position(world, box), 320 + speed / 2.0, 122, 0.2);
    }
}

TEST(a_room_that_goes_drops_what_slept_in_it) {
    clack_world *world = two_rooms();
    const clack_body box = add_slider(world, 340, 0);
    run_steps(world, 60);
    clack_level_destroy(world, gate, rooms_levels[ROOMS_GATE].shape_count);
    assert_false(clack_body_is_awake(world, box));
    clack_level_destroy(world, hall, rooms_levels[ROOMS_HALL].shape_count);
    run_steps(world, 30);
    assert_near(y_of(world, box), 122 + 480 * 0.25 / 2, 2.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_slides_from_one_room_into_the_next),
        cmocka_unit_test(a_room_that_goes_drops_what_slept_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
