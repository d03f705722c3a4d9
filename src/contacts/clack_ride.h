/* A fast body's path, and how an impact changes it. */
#ifndef CLACK_RIDE_H
#define CLACK_RIDE_H

#include "../geometry/clack_advance.h"
#include "clack_contacts.h"

typedef struct {
    const ck_body *body;
    ck_path path;
    real fraction; /* of the earliest impact so far */
    const ck_body *struck;
    ck_dir normal; /* in its space */
    vec2 lever;    /* in that space too: from the centre to the point that rides with it */
    bool hit;
    bool slides; /* it was in touch already, so it has had its impulse */
} ck_sweep;

void ck_path_of(const clack_world *world, const ck_body *body, ck_path *path);

/* Stretches the boxes of a body's shapes over its path. */
void ck_cover_path(clack_world *world, const ck_body *body);

/* Replaces the body's move by one that ends where it is, against what it struck, at the impact. */
void ck_ride(clack_world *world, ck_sweep *s, bool slides);

#endif
