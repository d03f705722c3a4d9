/* A character during one move. Travel, velocity and normals are in its level space, where +y is its `up`;
 * positions and touches are in the world's. */
#ifndef CLACK_WALKER_H
#define CLACK_WALKER_H

#include "../query/clack_cast.h"

/* The most surfaces that one stage of a move deals with. */
enum { CK_MOVER_TRIES = 4 };

/* What is on a character's head, and goes up with it once it has risen by `from`. */
typedef struct ck_load {
    const ck_shape *shape;
    real from;
} ck_load;
enum { CK_MOST_LOADS = 3 };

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
    ck_load loads[CK_MOST_LOADS];
    uint8_t load_count;
    bool lifting; /* and so they are not in its way */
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
CK_INLINE bool ck_is_ceiling(ck_dir normal) { return normal.y < -UNIT(0.7); }
CK_INLINE bool ck_is_top_down(const ck_walker *w) { return w->mover->options & CLACK_MOVER_TOP_DOWN; }

/* The box round it in level space, from its origin. */
CK_INLINE clack_aabb ck_level_box(const ck_walker *w) {
    return ck_form_box(w->probe.type, w->probe.form, ck_unrotate_dir(w->level, w->probe.frame.rotation));
}

CK_INLINE void ck_name_touch(const ck_walker *w, const ck_cast_hit *touch, clack_shape *shape,
                             uint32_t *cell) {
    *shape = ck_shape_handle(w->world, ck_shape_index(w->world, touch->shape));
    *cell = ck_cell_of(touch->child);
}

CK_INLINE real ck_with_sign(real size, real sign) { return sign < 0 ? -size : size; }

/* clack_senses.c: what is in the way, and what can be stood on */

/* length * a / b, without the signs of a and b, and held to the longest travel. */
real ck_slant(const ck_walker *w, real length, unit a, unit b);

/* How far a point of the world is above the character's sole. */
real ck_height_of(const ck_walker *w, const vec2 *point);

/* The velocity, in the world's space, of the body that was touched, at the touch. */
vec2 ck_touch_velocity(const ck_walker *w, const ck_cast_hit *touch);

/* Moves in a straight line until it is `skin` from something, and returns whether it met any. Leaves the rest
 * of the travel. */
bool ck_approach_to(ck_walker *w, vec2 *travel, real skin);

/* What a point meets when it is lowered from a place in the world, or with a negative depth raised. */
bool ck_plumb(ck_walker *w, vec2 from, real depth, ck_cast_hit *out);

/* Makes `touch` the thing that the character is furthest into, if any is closer than its skin. */
bool ck_find_intruder(ck_walker *w);

/* Whether `touch` is walkable, or is the edge of walkable ground that is within a step of a sole that was
 * `climbed` lower. */
bool ck_is_foothold(ck_walker *w, real climbed);

/* The same from where it is, or whether it is wedged there. */
bool ck_is_support(ck_walker *w);

/* clack_lift.c: what it carries on its head */

/* As ck_approach_to with its own skin, but it lifts what it can. */
bool ck_go(ck_walker *w, vec2 *travel);

bool ck_is_load(const ck_walker *w, const ck_shape *shape);

/* At the end of a move, raises the dynamic ones. Another character follows by itself. */
void ck_raise_loads(const ck_walker *w);

/* clack_squeeze.c */

/* As ck_go, but it gives up its skin to enter a gap that it only just fits. */
bool ck_go_through(ck_walker *w, vec2 *travel);

/* clack_stride.c: ways of moving */

/* Is moved by something else, along whatever is in the way. */
void ck_slide(ck_walker *w, vec2 travel);

/* Moves by its velocity, as seen from above. */
void ck_glide(ck_walker *w);

/* Moves through the air. If it lands it returns true, and leaves the rest of the travel. */
bool ck_fly(ck_walker *w, vec2 *travel);

/* Follows the ground, starting along `normal`. Returns whether it ends on any, which is then `touch`. */
bool ck_walk(ck_walker *w, real run);

#endif
