/* A load refuses a save whose checksums are right but whose contents no world could have had. */
#include "support/save_file.h"
#include "support/support.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_refuses_a_box_that_is_inside_out),
        cmocka_unit_test(a_load_refuses_mass_properties_that_are_not_those_of_the_shapes),
        cmocka_unit_test(a_load_refuses_a_mass_or_radius_that_could_not_have_been_given),
        cmocka_unit_test(the_heaviest_body_can_be_saved),
        cmocka_unit_test(a_load_refuses_a_contact_that_would_push_the_ground),
        cmocka_unit_test(a_load_refuses_a_static_body_that_moves_though_it_is_disabled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
