/* Times the pyramid's ROM, and finds how many boxes fit in a frame.  usage: check_pyramid ROM [SYMBOLS] */
#include "../pyramid/pyramid.h"
#include "emulator.h"
#include "profile.h"

#include <stdio.h>

enum { PROMISED_BOXES = 21, STEPS = 120, MOST_CYCLES = 400000 };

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
    require(argc == 2 || argc == 3, "usage: check_pyramid ROM [SYMBOLS]");
    emulator_load(argv[1]);
    if (argc == 3) profile_start(argv[2]);
    require(measure(PROMISED_BOXES).worst <= MOST_CYCLES, "the pyramid is too slow");
    profile_print();
    if (argc == 3) return 0;
    int boxes = PYRAMID_MOST_BOXES;
    while (boxes > 1 && measure(boxes).worst > FRAME_CYCLES) boxes--;
    printf("%d boxes fit in a frame of %d cycles\n", boxes, FRAME_CYCLES);
}
