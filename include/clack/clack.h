/* clack: 2D rigid-body physics for firmware. Include this header; each one below is the reference for
 * its subject. Define CLACK_FIXED, for the library and the program alike, to work in fixed point.
 *
 * Units in comments: "units" are the game's lengths (metres, or pixels when the world has a
 * units_per_meter). Mass, density, force, torque and impulse are always SI. Angles are radians, and
 * positive ones turn +x toward +y.
 *
 * No call keeps a pointer that it is given unless its comment says "borrows". A result pointer named
 * `out` is left alone on failure, and may be NULL unless it is said to be needed. A NULL body or shape
 * definition is a zeroed one. Names that end in an underscore, and everything
 * under private/, may change in any release. */
#ifndef CLACK_H
#define CLACK_H

#include "body.h"
#include "contact.h"
#include "cut.h"
#include "draw.h"
#include "event.h"
#include "field.h"
#include "geometry.h"
#include "handles.h"
#include "joint.h"
#include "mover.h"
#include "numbers.h"
#include "query.h"
#include "save.h"
#include "self_test.h"
#include "shape.h"
#include "snapshot.h"
#include "status.h"
#include "storage.h"
#include "terrain.h"
#include "world.h"

#define CLACK_VERSION_MAJOR 1
#define CLACK_VERSION_MINOR 0
#define CLACK_VERSION_PATCH 0

/* Changes in each release in which the same calls may give other trajectories. */
#define CLACK_SIMULATION_VERSION 2

#endif
