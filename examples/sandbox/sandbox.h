/* A sandbox round the scenes, for the window and the page. It needs no C library. A front end passes it
 * input, ticks it SCENE_STEPS_PER_SECOND times a second, and provides canvas.h. */
#ifndef CLACK_SANDBOX_H
#define CLACK_SANDBOX_H

#include "../scenes/scenes.h"

/* Keys are characters. The digits choose a scene, and w, a, s, d and space are its buttons. */
enum {
    KEY_PAUSE = 'p',
    KEY_STEP = '.',
    KEY_REWIND = ',',
    KEY_RESTART = 'r',
    KEY_NEXT_PROP = 'n',
    KEY_CONTACTS = 'c',
    KEY_BOXES = 'b',
    KEY_ISLANDS = 'i',
    KEY_SLEEP = 'z'
};

/* NULL past the last. */
const char *sandbox_scene_name(int32_t index);

int32_t sandbox_scene_key(int32_t index);

/* Starts a scene. Call it before anything below. */
void sandbox_start(int32_t index);

void sandbox_key(int32_t key, bool down);

/* In the canvas's pixels. A press takes hold of a body, or else drops a new one. */
void sandbox_press(float x, float y);
void sandbox_drag(float x, float y);
void sandbox_release(void);

void sandbox_tick(void);
void sandbox_draw(float width, float height);

/* What a key does in this scene, or NULL. */
const char *sandbox_button_name(int32_t key);

/* Whether what a key toggles is on. */
bool sandbox_is_on(int32_t key);

/* Each is one line, good until the next call: what the scene is; news, a win or the score; and statistics. */
const char *sandbox_title(void);
const char *sandbox_notice(void);
const char *sandbox_status(void);

#endif
