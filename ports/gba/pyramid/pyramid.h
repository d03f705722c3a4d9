/* The benchmark: a pyramid of 1 m boxes, at the default settings but with sleep off. */
#ifndef GBA_PYRAMID_H
#define GBA_PYRAMID_H

#include <clack/clack.h>

enum { PYRAMID_MOST_BOXES = 21 };

typedef struct pyramid_state {
    clack_world world;
    CLACK_STORAGE(PYRAMID_MOST_BOXES + 1, PYRAMID_MOST_BOXES, PYRAMID_MOST_BOXES + 1, 40, 0) storage;
} pyramid_state;

/* Boxes beyond a smaller whole pyramid climb its right side. */
void pyramid_build(pyramid_state *pyramid, int boxes);

clack_status pyramid_step(pyramid_state *pyramid);

#endif
