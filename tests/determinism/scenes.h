/* Small chaotic scenes that between them use every shape, joint, terrain and field, cutting, and the mover.
 * They do no arithmetic of their own that a compiler could fuse. */
#ifndef SCENES_H
#define SCENES_H

#include <clack/clack.h>

#define SCENE_DT CLACK_REAL(1.0 / 60)
enum { SCENE_COUNT = 8, SCENE_BODIES = 8 };

/* A scene's world, and what a game would keep beside it. */
typedef struct stage {
    clack_world *world;
    clack_body ground, bodies[SCENE_BODIES];
    int32_t count;
    clack_shape map;
    clack_joint joint;
    clack_mover mover;
} stage;

typedef struct scene {
    const char *name;
    void (*build)(stage *s);
    void (*play)(stage *s, int32_t step); /* before each step; may be NULL */
} scene;

extern const scene scenes[SCENE_COUNT];
extern const clack_catalog scene_catalog;

/* One to one in each argument. */
uint32_t mix(uint32_t hash, uint32_t word);

/* Within +-reach. It has no state, so the order in which arguments are evaluated does not matter. */
clack_real noise(int32_t step, uint32_t salt, int32_t reach);

/* Throws one of the scene's bodies back toward the middle, now and then. */
void stir(stage *s, int32_t step);

#endif
