/* The state of the scene `bridge`, for a test to look at. */
#ifndef CLACK_EXAMPLE_BRIDGE_H
#define CLACK_EXAMPLE_BRIDGE_H

#include "scenes.h"

typedef struct {
    clack_body lorry, load;
    clack_joint axles[2], luff, telescope, winch, sling;
    bool reaching_out, was_pressed;
} bridge_site;

extern bridge_site bridge;

#endif
