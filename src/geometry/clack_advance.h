/* The time of impact, by conservative advancement along separating axes. */
#ifndef CLACK_ADVANCE_H
#define CLACK_ADVANCE_H

#include "clack_manifold.h"

/* A body whose centre travels in a straight line while it turns about it. */
typedef struct ck_path {
    ck_frame start;
    uint32_t turn; /* at the start */
    vec2 center;   /* in the body's space */
    vec2 travel;
    real angle;
    real swing; /* the furthest that turning by one radian moves its surface outward */
} ck_path;

void ck_frame_on_path(const ck_path *path, real fraction, ck_frame *frame);

/* Two pieces on their paths. The work is done in a's space, measured from `origin`, a point of that space
 * near b. */
typedef struct ck_approach {
    const ck_path *path_a, *path_b;
    const ck_form *form_b;
    int type_b;
    vec2 origin;
    ck_hull a;
    /* The state at the fraction that was last looked at: */
    ck_hull b;
    ck_frame frame_b; /* b's origin and rotation, in that same space */
    ck_manifold manifold;
    real fraction;
} ck_approach;

enum { CK_NEVER, CK_ARRIVED, CK_UNFINISHED };

/* Advances `fraction` until the separation is within `tolerance` above `target`, never passing the target.
 * Each look takes one from *looks, and with none left the answer is CK_UNFINISHED. */
int ck_advance(ck_approach *approach, real target, real tolerance, int *looks);

#endif
