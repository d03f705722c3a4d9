/* Where two convex pieces touch. */
#ifndef CLACK_MANIFOLD_H
#define CLACK_MANIFOLD_H

#include "clack_hull.h"

/* Points are in the normal's own frame, which makes them lever arms and frees them from rotation: point
 * i is at depth * normal + along[i] * tangent, in order of `along`. Only those within the margin are kept. */
typedef struct ck_manifold {
    int count;
    ck_dir normal;   /* from a to b; valid with no points too */
    real separation; /* along the normal, so never more than the distance; valid with no points too */
    real depth;
    real along[2], gap[2];
    vec2 origin_a; /* for the functions that take frames: where a's origin is */
} ck_manifold;

CK_INLINE vec2 ck_manifold_point(const ck_manifold *manifold, int i) {
    return ck_rotate(manifold->normal, (vec2){manifold->depth, manifold->along[i]});
}

CK_INLINE real ck_manifold_gap(const ck_manifold *manifold) {
    return ck_min(manifold->gap[0], manifold->gap[manifold->count - 1]);
}

/* The hulls share a space, whose origin should be near b. */
void ck_collide_hulls(const ck_hull *a, const ck_hull *b, real margin, ck_manifold *out);

/* The same, but with one edge of a as the only normal allowed. */
void ck_collide_face(const ck_hull *a, int face, const ck_hull *b, real margin, ck_manifold *out);

/* Two forms that are near each other. The result is about b's origin, in the frames' orientation. With no
 * points, only its separation is valid. */
typedef void ck_collider(const ck_form *a, const ck_frame *frame_a, const ck_form *b, const ck_frame *frame_b,
                         real margin, ck_manifold *out);
ck_collider ck_collide_circles, ck_collide_boxes, ck_collide_box_and_circle, ck_collide_circle_and_box;
void ck_collide_as_hulls(int type_a, const ck_form *a, const ck_frame *frame_a, int type_b, const ck_form *b,
                         const ck_frame *frame_b, real margin, ck_manifold *out);

CK_INLINE void ck_collide_forms(int type_a, const ck_form *a, const ck_frame *frame_a, int type_b,
                                const ck_form *b, const ck_frame *frame_b, real margin, ck_manifold *out) {
    if (type_a == CLACK_BOX && type_b == CLACK_BOX)
        ck_collide_boxes(a, frame_a, b, frame_b, margin, out);
    else if (type_a == CLACK_CIRCLE && type_b == CLACK_CIRCLE)
        ck_collide_circles(a, frame_a, b, frame_b, margin, out);
    else if (type_a > CLACK_BOX || type_b > CLACK_BOX)
        ck_collide_as_hulls(type_a, a, frame_a, type_b, b, frame_b, margin, out);
    else if (type_a == CLACK_BOX)
        ck_collide_box_and_circle(a, frame_a, b, frame_b, margin, out);
    else
        ck_collide_circle_and_box(a, frame_a, b, frame_b, margin, out);
}

/* Swaps the roles of a and b. */
void ck_flip_manifold(ck_manifold *manifold);

#endif
