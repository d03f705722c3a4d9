/* Times the pyramid's ROM, finds how many boxes fit in a frame, and times the same built from the two files.
 * usage: check_pyramid ROM TWO_FILES_ROM [SYMBOLS] */
#include "../pyramid/pyramid.h"
#include "emulator.h"
#include "profile.h"

#include <stdio.h>

enum { STEPS = 120, MOST_CYCLES = 330000, MOST_FIRST_CYCLES = 460000, TWO_FILES_PERCENT = 130 };

/* The first step finds every contact, and is counted apart. */
typedef struct {
    uint32_t first, worst, last;
} cost;

static void require_standing(const clack_world *world, int boxes) {
    static pyramid_state fresh;
    pyramid_build(&fresh, boxes);
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) {
        const clack_vec2 now = clack_body_position(world, body),
                         was = clack_body_position(&fresh.world, body);
        require(clack_length(CLACK_VEC_OF(now.x - was.x, now.y - was.y)) < CLACK_REAL(0.05), "%d boxes fell",
                boxes);
    }
}

/* The hashes show that what was timed is this host's pyramid. */
static cost measure(int boxes) {
    static pyramid_state twin;
    pyramid_build(&twin, boxes);
    emulator_reset();
    emulator_write(MAILBOX(boxes), (uint32_t)boxes);
    emulator_frame(0);
    cost cycles = {0};
    for (int step = 0; step < STEPS; step++) {
        require(pyramid_step(&twin) == CLACK_OK, "a step of %d boxes was not whole", boxes);
        emulator_frame(0);
        profile_keep_frame();
        cycles.last = emulator_read(MAILBOX(cycles));
        if (step == 0) cycles.first = cycles.last;
        if (step > 0 && cycles.last > cycles.worst) cycles.worst = cycles.last;
    }
    require(emulator_hash() == clack_world_hash(&twin.world), "%d boxes differ from the host's", boxes);
    require_standing(&twin.world, boxes);
    printf("%d boxes: cycles of the first step %u, the worst other %u, the last %u\n", boxes, cycles.first,
           cycles.worst, cycles.last);
    return cycles;
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 4, "usage: check_pyramid ROM TWO_FILES_ROM [SYMBOLS]");
    emulator_load(argv[1]);
    if (argc == 4) profile_start(argv[3]);
    const cost whole = measure(PYRAMID_MOST_BOXES);
    require(whole.worst <= MOST_CYCLES && whole.first <= MOST_FIRST_CYCLES, "the pyramid is too slow");
    profile_print();
    if (argc == 4) return 0;

    int boxes = PYRAMID_MOST_BOXES;
    for (cost cycles = whole; boxes > 1 && (cycles.first > FRAME_CYCLES || cycles.worst > FRAME_CYCLES);)
        cycles = measure(--boxes);
    printf("%d boxes fit in a frame of %d cycles. From the two files:\n", boxes, FRAME_CYCLES);

    emulator_load(argv[2]);
    require(measure(PYRAMID_MOST_BOXES).worst <= whole.worst / 100 * TWO_FILES_PERCENT,
            "the two files are too slow");
}
