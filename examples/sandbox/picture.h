/* Draws a scene's world, and the use of its pools, on the canvas. */
#ifndef CLACK_SANDBOX_PICTURE_H
#define CLACK_SANDBOX_PICTURE_H

#include "../scenes/scenes.h"
#include "canvas.h"

enum { PICTURE_MOST_MOVING = 1200 };
enum { PICTURE_SLEEP = 1 << 16 }; /* beside the CLACK_DRAW_ flags: sleeping bodies are grey */

void picture_draw(const clack_world *shown, const example_scene *of, clack_aabb view, uint32_t show,
                  pixel size);

/* The point of the world under a pixel of the last picture. */
clack_vec2 picture_point_at(pixel at);

#endif
