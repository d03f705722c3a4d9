/* What a call that changes something returns. */
#ifndef CLACK_STATUS_H
#define CLACK_STATUS_H

#include "numbers.h"

CLACK_BEGIN_C_

typedef int32_t clack_status;

enum {
    CLACK_OK = 0,

    /* Negative: refused, and nothing changed. Any call that takes a world may return the first five. */
    CLACK_ERR_INVALID = -1, /* NULL, not a finite number, a wrong sign, an unknown flag, bad geometry */
    CLACK_ERR_RANGE = -2,   /* a well-formed value outside the supported range */
    CLACK_ERR_HANDLE = -3,  /* a zero or stale handle */
    CLACK_ERR_KIND = -4,    /* the call does not apply to this type of body, shape or joint */
    CLACK_ERR_LOCKED = -5,  /* called from a filter or pre-solve callback */
    CLACK_ERR_IN_USE = -6,  /* the slot that a handle names is taken */
    CLACK_ERR_BODIES_FULL = -7,
    CLACK_ERR_MOVING_FULL = -8,
    CLACK_ERR_SHAPES_FULL = -9,
    CLACK_ERR_CONTACTS_FULL = -10,
    CLACK_ERR_JOINTS_FULL = -11,
    CLACK_ERR_EVENTS_FULL = -12,
    CLACK_ERR_TILE_EDITS_FULL = -13,
    CLACK_ERR_BUFFER = -14, /* the caller's buffer is too small or misaligned */

    /* For snapshots and saves. */
    CLACK_ERR_TRUNCATED = -15,        /* it is cut short */
    CLACK_ERR_CORRUPT = -16,          /* a wrong mark or checksum, or a bad index or value */
    CLACK_ERR_VERSION = -17,          /* it is in a later release's format */
    CLACK_ERR_NUMBER_FORMAT = -18,    /* float where this build is fixed point, or the reverse */
    CLACK_ERR_MISSING_GEOMETRY = -19, /* borrowed geometry is not in the list, or has changed */
    CLACK_ERR_MISSING_KIND = -20,     /* a kind of joint, or clack_field_kind, is not in the list */
    CLACK_ERR_WRITE = -21,            /* the write callback failed */

    /* Positive: completed with a loss. Several bits may be set. */
    CLACK_LOST_CONTACTS = 1, /* the contact pool is too small: some moving bodies overlap or stick for now */
    CLACK_LOST_EVENTS = 2,   /* the event pool is too small, or is not being emptied */
    CLACK_SATURATED = 4,     /* a speed or position was held at the edge of its range */
    CLACK_ZERO_STEP = 8,     /* the time step was 0, so nothing happened */
    CLACK_STEP_CLAMPED = 16, /* the time step was cut to CLACK_MAX_STEP */
    CLACK_WORK_CAPPED = 32   /* the step reached its work limit and is softer for it */
};

/* The constant's name, such as "CLACK_ERR_HANDLE". Of several losses it names the lowest bit. */
const char *clack_status_name(clack_status status);

/* Reads a clock: see clack_world_set_clock. */
typedef uint32_t clack_clock_fn(void *context);

/* Hears of every status but CLACK_OK, and of every bad argument to a getter or query. */
typedef void clack_error_fn(void *context, clack_status status, const char *function);

CLACK_END_C_
#endif
