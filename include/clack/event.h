/* Events. They queue, across steps, until popped. A world with no event pool has none.
 *
 * Every begin is followed by exactly one end, whatever parts the shapes; sleep ends nothing. A begin
 * needs two free slots, since it keeps one for its end. Without them the step returns CLACK_LOST_EVENTS
 * and the begin waits for room. Any other event that finds no room is dropped, with the same status. */
#ifndef CLACK_EVENT_H
#define CLACK_EVENT_H

#include "handles.h"
#include "status.h"

CLACK_BEGIN_C_

enum {
    CLACK_EVENT_BEGIN = 1,    /* two shapes touch, or will within this step */
    CLACK_EVENT_END,          /* they have parted; the handles may be stale by now */
    CLACK_EVENT_HIT,          /* they meet faster than the world's hit threshold */
    CLACK_EVENT_SENSOR_BEGIN, /* shape a is the sensor */
    CLACK_EVENT_SENSOR_END,
    CLACK_EVENT_SLEEP, /* body_a, with its tag in tag_a */
    CLACK_EVENT_WAKE,
    CLACK_EVENT_SHAPE_GONE, /* shape_a and tag_a: it went with body_a */
    CLACK_EVENT_JOINT_GONE, /* joint, with its tag in tag_a: it went with body_a or body_b */
    CLACK_EVENT_JOINT_BROKE /* the same: its break force or torque was passed */
};

/* Fields that do not apply are zero. */
typedef struct clack_event {
    uint8_t type;
    int8_t impulse_power_; /* see clack_event_impulse */
    int16_t impulse_;
    clack_shape shape_a, shape_b;
    clack_body body_a, body_b;
    uint32_t tag_a, tag_b; /* of the shapes; for a tile with a tag, the tile's */
    clack_joint joint;
    /* For CLACK_EVENT_BEGIN and CLACK_EVENT_HIT, and not for sensors: */
    clack_vec2 point;
    clack_vec2 normal; /* from a to b */
    clack_real speed;  /* of approach along the normal, units/s */
    /* With terrain, each cell or segment has its own contacts: see terrain.h. */
    uint32_t cell;
} clack_event;

typedef struct clack_event_pool {
    clack_event *slots;
    uint32_t capacity;
} clack_event_pool;

/* The size of a CLACK_EVENT_HIT, in N s: the impulse along the normal that stops and bounces the two bodies,
 * as if nothing else held them. It has 15 significant bits, and is 0 for other events. */
clack_real clack_event_impulse(const clack_event *event);

/* Takes the oldest event. Returns false if there is none. */
bool clack_event_pop(clack_world *world, clack_event *out);

CLACK_END_C_
#endif
