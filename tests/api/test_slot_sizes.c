/* The ceilings that docs/world.md promises for each slot on a 32-bit core. */
#include "support/support.h"

#ifdef CLACK_FIXED
enum { CONTACT = 76, JOINT = 256 };
#else
enum { CONTACT = 104, JOINT = 272 };
#endif

static size_t bytes_of(clack_counts one) {
    return clack_pools_size(&one) - clack_pools_size(&(clack_counts){0});
}

TEST(slots_without_pointers_keep_their_ceilings) {
    assert_in_range(bytes_of((clack_counts){.bodies = 1}), 1, 40);
    assert_in_range(bytes_of((clack_counts){.moving = 1}), 1, 112);
    assert_in_range(bytes_of((clack_counts){.contacts = 1}), 1, CONTACT);
    assert_in_range(sizeof(clack_event), 1, 56);
    assert_in_range(sizeof(clack_tile_edit), 1, 8);
}

TEST(slots_with_pointers_keep_their_ceilings) {
    if (sizeof(void *) != 4) skip();
    assert_in_range(bytes_of((clack_counts){.shapes = 1}), 1, 98);
    assert_in_range(bytes_of((clack_counts){.joints = 1}), 1, JOINT);
    assert_in_range(sizeof(clack_world), 1, 320);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_without_pointers_keep_their_ceilings),
        cmocka_unit_test(slots_with_pointers_keep_their_ceilings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
