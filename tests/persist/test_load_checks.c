/* A load refuses a save whose checksums are right but whose contents no world could have had. */
#include "../src/state/clack_state.h"
#include "fixtures/everything.h"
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
enum { GYRATION = -11, INVERSE_GYRATION = -4, MASS, INVERSE_ROOT_MASS, SWING, THICKNESS };

/* A fixed-point scale has an exponent too. */
static void shift_word(int at, int power) {
    set_word((size_t)at, word_at((size_t)at) + ((uint32_t)power << (IS_FLOAT ? 23 : 16)));
}

/* Saves a lone crate, and multiplies one cache by 2^power. */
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
    shift_word(at + cache, power);
    if (cache == MASS) shift_word(at + INVERSE_ROOT_MASS, -power / 2); /* so that the two agree */
    repair_checksums();
    return clack_load(new_world(), NULL, read_file, NULL);
}

/* With a long reach a sweep's box outgrew the broadphase, and with a short one a body left its box. */
TEST(a_load_refuses_mass_properties_that_are_not_those_of_the_shapes) {
    static const int caches[] = {GYRATION, INVERSE_GYRATION, MASS, INVERSE_ROOT_MASS, SWING, THICKNESS};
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
    assert_status(load_forged(&given, 0, MASS, 46), CLACK_ERR_CORRUPT);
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

static void assert_check_and_load_refuse(const clack_world *world) {
    assert_status(save_and_load(world), CLACK_ERR_CORRUPT);
    file.at = 0;
    assert_status(clack_save_check(NULL, NULL, read_file, NULL), CLACK_ERR_CORRUPT);
}

TEST(flags_that_last_only_within_a_step_are_refused) {
    for (unsigned flag = 1; flag <= UINT16_MAX; flag *= 2) {
        if (!(flag & CK_STEP_FLAGS)) continue;
        clack_world *world = new_world();
        add_crate(world, 0, 0);
        world->motions[1].flags |= (uint16_t)flag;
        assert_check_and_load_refuse(world);
    }
    clack_world *world = new_world();
    add_crate(world, 0, 0);
    world->shapes[0].search |= CK_PARTNER;
    assert_check_and_load_refuse(world);
}

static void assert_loads_and_stays_sound(const clack_world *live) {
    assert_ok(save_to_file(live, &catalog));
    clack_world *world = new_world_with((world_options){.which = 1, .dirt = 0xA5});
    assert_ok(clack_load(world, &catalog, read_file, NULL));
    for (int step = 0; step < 3; step++) {
        assert_true(clack_step(world, DT) >= 0);
        assert_sound(world);
    }
}

TEST(any_stiffening_and_lever_shifts_are_harmless) {
    clack_world *live = new_world();
    assert_ok(build_everything(live));
    for (unsigned byte = 0; byte <= UINT8_MAX; byte += ROUNDS(1, 85)) {
        for (unsigned i = 1; i <= live->motion_pool.used; i++) live->motions[i].policy = (uint8_t)byte;
        for (unsigned i = 0; i < live->contact_pool.peak; i++) live->contacts[i].lever_shifts = (uint8_t)byte;
        assert_loads_and_stays_sound(live);
    }
}

TEST(any_impulses_of_a_joint_are_harmless) {
    clack_world *live = new_world();
    assert_ok(build_everything(live));
    for (int power = 100; power >= -100; power -= ROUNDS(10, 100))
        for (int negative = 0; negative < ROUNDS(8, 1); negative++) {
            const wide size = ck_wide_shift(WIDE(1), power);
            for (unsigned i = 0; i < live->joint_pool.peak; i++) {
                ck_joint *joint = &live->joints[i];
                for (int row = 0; row < 3; row++)
                    joint->motor_load = joint->reaction[row] = joint->impulse[row] =
                        negative >> row & 1 ? -size : size;
            }
            assert_loads_and_stays_sound(live);
        }
}

/* Scratch that is zero between steps, and scratch that a step writes before it reads. */
TEST(scratch_is_clean_or_unread_after_a_load_or_restore_into_dirty_memory) {
    static uint32_t snapshot[4096];
    for (int restores = 0; restores < 2; restores++) {
        clack_world *live = new_world();
        assert_ok(build_action(live));
        assert_ok(save_to_file(live, &catalog));
        assert_ok(clack_snapshot_take(live, snapshot, sizeof snapshot));
        clack_world *world = new_world_with((world_options){.which = 1, .dirt = 0xFF});
        assert_ok(restores ? clack_snapshot_restore(world, snapshot, sizeof snapshot)
                           : clack_load(world, &catalog, read_file, NULL));
        assert_sound(world); /* which covers moves, changes and marks */
        for (unsigned i = 1; i <= world->motion_pool.used; i++) {
            assert_int_equal(world->motions[i].last_pass | world->bodies[world->motions[i].body].impacts, 0);
            world->motions[i].next = UINT16_MAX;
        }
        for (unsigned i = 0; i < world->contact_pool.peak; i++) world->contacts[i].time = UINT16_MAX;
        for (int step = 0; step < 10; step++) {
            assert_status(clack_step(world, ACTION_STEP), clack_step(live, ACTION_STEP));
            assert_int_equal(clack_world_hash(world), clack_world_hash(live));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_refuses_a_box_that_is_inside_out),
        cmocka_unit_test(a_load_refuses_mass_properties_that_are_not_those_of_the_shapes),
        cmocka_unit_test(a_load_refuses_a_mass_or_radius_that_could_not_have_been_given),
        cmocka_unit_test(the_heaviest_body_can_be_saved),
        cmocka_unit_test(a_load_refuses_a_contact_that_would_push_the_ground),
        cmocka_unit_test(a_load_refuses_a_static_body_that_moves_though_it_is_disabled),
        cmocka_unit_test(flags_that_last_only_within_a_step_are_refused),
        cmocka_unit_test(any_stiffening_and_lever_shifts_are_harmless),
        cmocka_unit_test(any_impulses_of_a_joint_are_harmless),
        cmocka_unit_test(scratch_is_clean_or_unread_after_a_load_or_restore_into_dirty_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
