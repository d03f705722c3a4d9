/* Plays the game's ROM to the flag, beside a twin on this computer.
 * usage: check_game ROM PICTURE [SYMBOLS] */
#include "../game/game.h"
#include "emulator.h"
#include "profile.h"

#include <stdio.h>

enum { MOST_SCREENS = 12 }; /* for which one frame of the game may be shown */
enum { MOST_FRAMES = 120 * FRAMES_PER_SECOND, HASH_FRAMES = 200, PICTURE_COLUMN = 100, STUCK_FRAMES = 90 };

enum { CARELESS_DRIVERS = 3 };

static game_state twin;

/* A careful driver keeps the nose level. A careless one holds the pedal, and now and then leans on a key. */
static uint32_t keys_of(int driver, int frame) {
    static int still;
    const clack_real angle = clack_body_angle(&twin.world, twin.chassis);
    still = clack_length(clack_body_velocity(&twin.world, twin.chassis)) < CLACK_REAL(12) ? still + 1 : 0;
    if (still > STUCK_FRAMES) return still = 0, KEY_SELECT;
    if (frame < 10) return 0;
    if (driver && frame % (97 + 31 * driver) < 8 * driver)
        return (uint32_t[]){KEY_B, KEY_A | KEY_LEFT, KEY_RIGHT}[frame / 200 % 3];
    return KEY_A | (angle < CLACK_REAL(-0.5) ? KEY_RIGHT : angle > CLACK_REAL(0.5) ? KEY_LEFT : 0);
}

static void play(int driver, const char *picture) {
    uint32_t worst = 0;
    uint64_t total = 0;
    int frame = 0, late = 0;
    game_start(&twin);
    game_step(&twin, 0);
    emulator_reset();
    for (; !twin.won; frame++) {
        const uint32_t keys = keys_of(driver, frame);
        const clack_status status = game_step(&twin, keys);
        require(status == CLACK_OK, "frame %d gave %s", frame, clack_status_name(status));
        const int screens = emulator_frame(keys);
        const uint32_t cycles = emulator_read(MAILBOX(cycles));
        const int32_t column = clack_to_int(clack_body_position(&twin.world, twin.chassis).x) / TILE;
        profile_keep_frame();
        require(screens <= MOST_SCREENS, "frame %d, at column %d, took %u cycles", frame, column, cycles);
        late += screens > 1;
        require(frame < MOST_FRAMES, "the buggy is stuck at column %d", column);
        if (frame % HASH_FRAMES == 0 || twin.won)
            require(emulator_hash() == clack_world_hash(&twin.world), "frame %d differs from the host's",
                    frame);
        if (picture && column == PICTURE_COLUMN) emulator_screenshot(picture), picture = NULL;
        total += cycles;
        if (cycles > worst) worst = cycles;
    }
    printf(
        "driver %d: %d frames, %d of them late; %d of %d coins, %d rescues; cycles mean %u, worst %u; hash "
        "%08x\n",
        driver, frame, late, twin.coins, twin.all_coins, twin.rescues,
        (uint32_t)(total / (uint32_t)(frame ? frame : 1)), worst, clack_world_hash(&twin.world));
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 4, "usage: check_game ROM PICTURE [SYMBOLS]");
    emulator_load(argv[1]);
    if (argc == 4) profile_start(argv[3]);
    play(0, argv[2]);
    profile_print();
    for (int driver = 1; driver <= CARELESS_DRIVERS && argc == 3; driver++) play(driver, NULL);
}
