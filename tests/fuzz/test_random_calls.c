/* Seeded random games: see game.h. To replay one and name each call, set CLACK_SEED and CLACK_TRACE. */
#include "calls.h"
#include "game.h"

#include <stdlib.h>

#ifdef TEST_ON_BOARD
enum { FEW_GAMES = 6 };
#else
enum { FEW_GAMES = 80 };
#endif

static uint32_t seed;

/* Returns the hash that the world ends with. */
static uint32_t play(game_options options) {
    start_game(seed, options);
    populate();
    make_calls(300);
    const uint32_t hash = clack_world_hash(game.world);
    end_game();
    return hash;
}

static void play_seeds(uint32_t first, uint32_t count, bool twice) {
    const char *only = getenv("CLACK_SEED");
    if (only) first = (uint32_t)strtoul(only, NULL, 10);
    for (seed = first; seed < first + (only ? 1 : count); seed++) {
        const uint32_t hash = play((game_options){.dirt = 0xFF});
        if (twice) assert_int_equal(play((game_options){.no_detours = true}), hash);
    }
    seed = 0;
}

TEST(any_sequence_of_calls_leaves_the_world_sound) {
    play_seeds(1, ROUNDS(250, FEW_GAMES), false);
    for (int i = 0; i < call_count && ROUNDS(!getenv("CLACK_SEED"), false); i++)
        if (!calls[i].won) fail_msg("%s never succeeded, in %ld calls", calls[i].name, calls[i].made);
}

TEST(old_memory_reloading_and_optimizing_change_nothing) { play_seeds(1001, ROUNDS(50, 1), true); }

static void name_the_seed(void) {
    if (seed) print_error("That was CLACK_SEED=%lu\n", (unsigned long)seed);
    seed = 0;
}

static int after_a_test(void **state) {
    (void)state;
    name_the_seed();
    return 0;
}

/* The sanitizers call this before they end the program. */
void __sanitizer_report_error_summary(const char *summary) { /* NOLINT(bugprone-reserved-identifier) */
    print_error("%s\n", summary);
    name_the_seed();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(any_sequence_of_calls_leaves_the_world_sound, after_a_test),
        cmocka_unit_test_teardown(old_memory_reloading_and_optimizing_change_nothing, after_a_test)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
