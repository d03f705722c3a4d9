/* A character during one move. Travel, velocity and normals are in its level space, where +y is its `up`;
 * positions and touches are in the world's. */
#ifndef CLACK_WALKER_H
#define CLACK_WALKER_H

#include "../query/clack_cast.h"

/* The most surfaces that one stage of a move deals with. */
enum { CK_MOVER_TRIES = 4 };

typedef struct ck_walker {
    ck_probe probe; /* its frame is where the character has got to */
    clack_query query;
    clack_world *world;
    clack_mover *mover;
    ck_dir level;  /* the rotation from level space to the world's */
    unit least_up; /* of the normal of walkable ground */
    real skin;     /* the gap that it keeps */
    real step;     /* the highest that it steps, from the bottom of that gap */
    real sole;     /* the height of the bottom of that gap, from its origin */
    real dt;
    unsigned carrier; /* the body that is carrying it, and so is not in its way; or CK_NONE */
    vec2 velocity;
    ck_cast_hit touch; /* what it met last */
    ck_dir normal;     /* of that, or of the ground that it stands for */
} ck_walker;

/* 10 m: the furthest that one cast goes. */
CK_INLINE real ck_longest_travel(const ck_walker *w) { return ck_multiple(w->skin, 1000); }

CK_INLINE bool ck_is_walkable(const ck_walker *w, ck_dir normal) { return normal.y >= w->least_up; }
CK_INLINE bool ck_is_on_dynamic(const ck_walker *w, const ck_cast_hit *touch) {
    return ck_body_of(w->world, touch->shape)->type == CLACK_DYNAMIC;
}
CK_INLINE real ck_with_sign(real size, real sign) { return sign < 0 ? -size : size; }

/* clack_senses.c: what is in the way, and what can be stood on */

/* length * a / b, without the signs of a and b, and held to the longest travel. */
real ck_slant(const ck_walker *w, real length, unit a, unit b);

/* How far a point of the world is above the character's sole. */
real ck_height_of(const ck_walker *w, const vec2 *point);

/* The velocity, in the world's space, of the body that was touched, at the touch. */
vec2 ck_touch_velocity(const ck_walker *w, const ck_cast_hit *touch);

/* Moves in a straight line until it meets something, and returns whether it did. Leaves the rest of the
 * travel. */
bool ck_go(ck_walker *w, vec2 *travel);

/* What a point meets when it is lowered from a place in the world. */
bool ck_plumb(ck_walker *w, vec2 from, real depth, ck_cast_hit *out);

/* Makes `touch` the thing that the character is furthest into, if any is closer than its skin. */
bool ck_find_intruder(ck_walker *w);

/* Whether `touch` is walkable, or is the edge of walkable ground that is within a step of a sole that was
 * `climbed` lower. */
bool ck_is_foothold(ck_walker *w, real climbed);

/* The same from where it is, or whether it is wedged there. */
bool ck_is_support(ck_walker *w);

/* clack_stride.c: ways of moving */

/* Is moved by something else, along whatever is in the way. */
void ck_slide(ck_walker *w, vec2 travel);

/* Moves through the air. If it lands it returns true, and leaves the rest of the travel. */
bool ck_fly(ck_walker *w, vec2 *travel);

/* Follows the ground, starting along `normal`. Returns whether it ends on any, which is then `touch`. */
bool ck_walk(ck_walker *w, real run);

#endif
