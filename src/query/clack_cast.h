/* What a placed form touches, and what it meets when it is moved without turning. */
#ifndef CLACK_CAST_H
#define CLACK_CAST_H

#include "clack_search.h"

/* A meeting with one child, in the world's space. No seam or closed side of terrain gives one. */
typedef struct ck_cast_hit {
    const ck_shape *shape;
    uint32_t child;
    ck_traits traits;
    ck_dir normal;   /* out of the child */
    vec2 point;      /* on the child: the middle, where two faces meet */
    real separation; /* along the normal; negative where they overlap */
    real fraction;   /* of the travel */
} ck_cast_hit;

typedef bool ck_accept_fn(void *context, const ck_cast_hit *touch);
typedef void ck_visit_fn(void *context, const ck_cast_hit *touch);

/* Finds the first child that would come closer than `skin`, and stops up to 0.5 mm short of that. Corners
 * that are sharp stay so, however thick the skin. A child that starts closer, or overlapping, is met at
 * fraction 0 if the travel goes further into it, and otherwise not at all.
 * `accept` may be NULL, and may be asked of children that turn out not to be the first, in any order. Of
 * equal fractions the lowest shape slot and then child wins. The travel should be under some 10 m. */
bool ck_cast(const ck_probe *probe, vec2 travel, real skin, ck_accept_fn *accept, void *context,
             ck_cast_hit *out);

/* Visits each child within `margin`. The order depends on the broadphase's history, so no result may:
 * break ties with ck_child_precedes. */
void ck_visit_touches(const ck_probe *probe, real margin, ck_visit_fn *visit, void *context);

#endif
