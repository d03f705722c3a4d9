/* Scenes for any front end to show. A scene knows no screen or keyboard: the front end draws its world,
 * and before each step passes it the buttons that are down. No scene uses floating point in the fixed build.
 */
#ifndef CLACK_EXAMPLE_SCENES_H
#define CLACK_EXAMPLE_SCENES_H

#include <clack/clack.h>

enum { SCENE_STEPS_PER_SECOND = 60 };
#define SCENE_STEP CLACK_REAL(1.0 / SCENE_STEPS_PER_SECOND)

enum { SCENE_ACTION = 1, SCENE_LEFT = 2, SCENE_RIGHT = 4, SCENE_UP = 8, SCENE_DOWN = 16 };
enum { SCENE_MAX_BUTTONS = 5 };

/* A shape's tag is its colour, on a screen that has colours. */
enum {
    PAINT_STONE,
    PAINT_RED,
    PAINT_ORANGE,
    PAINT_YELLOW,
    PAINT_GREEN,
    PAINT_TEAL,
    PAINT_BLUE,
    PAINT_VIOLET,
    PAINT_WHITE,
    PAINT_WOOD,
    PAINT_STEEL,
    PAINT_COUNT
};
enum { PAINT_RAINBOW = PAINT_VIOLET - PAINT_RED + 1 };

typedef struct {
    uint32_t bit; /* SCENE_ */
    const char *name;
} scene_button;

typedef struct {
    clack_vec2 at;
    const char *text;
} scene_caption;

typedef struct {
    const char *name, *title;

    /* Its pools are just large enough. A front end may put larger ones in their place. */
    clack_world_def world;
    size_t pool_bytes;

    /* Fills a world that was just made from that definition. */
    void (*build)(clack_world *world);

    /* All that changes outside the world, as plain data to copy beside a snapshot. */
    void *state;
    size_t state_bytes;

    /* Takes SCENE_ bits. */
    void (*input)(clack_world *world, uint32_t buttons);
    scene_button buttons[SCENE_MAX_BUTTONS];

    /* The buttons with which the scene plays itself, and how many steps of that are worth watching. */
    uint32_t (*script)(const clack_world *world, int32_t step);
    int32_t script_steps;

    /* What must be in view. */
    clack_aabb (*camera)(const clack_world *world);
    bool y_is_down;

    clack_real prop_size; /* half the width of a thing that would look at home here */

    /* The rest are optional. */
    const bool *won; /* for a game, which ends when this is set, and not when it is asleep */
    const int32_t *score;
    uint32_t (*paint_of)(uint32_t tag); /* where tags mean something else */
    const clack_heightfield *hills;     /* to fill in */
    const clack_bitmap *land;           /* to draw by its pixels */
    const scene_caption *captions;
    int32_t caption_count;
} example_scene;

extern const example_scene pyramid_scene, pinball_scene, car_scene, ragdolls_scene, platformer_scene,
    joints_scene, crowd_scene, bridge_scene, artillery_scene, asteroids_scene, rooms_scene;

/* Starts a scene afresh, in its own pools. */
static inline void scene_start(const example_scene *scene, clack_world *world, clack_error_fn *on_error) {
    clack_world_def def = scene->world;
    def.on_error = on_error;
    clack_world_init(world, &def);
    scene->build(world);
}

#endif
