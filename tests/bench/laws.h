/* The laws, which run on the host. */
#ifndef YARDSTICK_LAWS_H
#define YARDSTICK_LAWS_H

#include "scene.h"

#include <stdint.h>

/* It ends with a null name. */
extern const scene laws[];

/* The rooms and ball_under_crates play `count` scenes. Other laws that roll
 * dice have a number of their own, and also start at `first`. */
void choose_seeds(uint32_t first, int count);

#endif
