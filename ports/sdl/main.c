/* usage: sandbox [SCENE]
 * The sandbox in a window. */
#include "../../examples/sandbox/canvas.h"
#include "../../examples/sandbox/sandbox.h"
#include "screen.h"

#include <stdio.h>

enum { WIDTH = 1200, HEIGHT = 780, MARGIN = 10, HELP_HEIGHT = 4 * SCREEN_LINE_HEIGHT + MARGIN };
enum { PLAIN = 0x8A94A8, LIT = 0xF7D046, MOST_TICKS_A_FRAME = 4, NOTICE_TOP = 110 };

static int32_t key_of(SDL_Keycode code) {
    switch (code) {
    case SDLK_LEFT:
        return 'a';
    case SDLK_RIGHT:
        return 'd';
    case SDLK_UP:
        return 'w';
    case SDLK_DOWN:
        return 's';
    default:
        return code;
    }
}

/* Returns false to quit. */
static bool take_input(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && !event.key.repeat)
            sandbox_key(key_of(event.key.keysym.sym), event.type == SDL_KEYDOWN);
        if (event.type == SDL_MOUSEBUTTONDOWN) sandbox_press((float)event.button.x, (float)event.button.y);
        if (event.type == SDL_MOUSEMOTION) sandbox_drag((float)event.motion.x, (float)event.motion.y);
        if (event.type == SDL_MOUSEBUTTONUP) sandbox_release();
    }
    return true;
}

static void draw_hint(pixel *at, int32_t key, const char *action) {
    if (!action) return;
    char hint[40];
    const int length = key == ' ' ? snprintf(hint, sizeof hint, "space:%s ", action)
                                  : snprintf(hint, sizeof hint, "%c:%s ", (char)key, action);
    canvas_text(at->x, at->y, hint, false, sandbox_is_on(key) ? LIT : PLAIN);
    at->x += (float)(length * SCREEN_CHARACTER_WIDTH);
}

static void draw_help(float top) {
    static const struct {
        int32_t key;
        const char *action;
    } commands[] = {{KEY_PAUSE, "pause"},     {KEY_STEP, "step"},         {KEY_REWIND, "rewind"},
                    {KEY_RESTART, "restart"}, {KEY_CONTACTS, "contacts"}, {KEY_BOXES, "boxes"},
                    {KEY_ISLANDS, "islands"}, {KEY_SLEEP, "sleep"}};
    canvas_text(MARGIN, top, sandbox_status(), false, 0xF0F2F5);
    pixel at = {MARGIN, top + SCREEN_LINE_HEIGHT};
    for (int32_t i = 0; sandbox_scene_name(i); i++)
        draw_hint(&at, sandbox_scene_key(i), sandbox_scene_name(i));
    at = (pixel){MARGIN, at.y + SCREEN_LINE_HEIGHT};
    for (size_t i = 0; i < SDL_arraysize(commands); i++) draw_hint(&at, commands[i].key, commands[i].action);
    at = (pixel){MARGIN, at.y + SCREEN_LINE_HEIGHT};
    canvas_text(at.x, at.y, "click to drag or drop", false, PLAIN);
    at.x += 23 * SCREEN_CHARACTER_WIDTH;
    for (const char *key = "nadws "; *key; key++) draw_hint(&at, *key, sandbox_button_name(*key));
}

static void draw(SDL_Window *window, SDL_Renderer *renderer) {
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    screen_begin(renderer);
    SDL_RenderSetClipRect(renderer, &(SDL_Rect){0, 0, width, height - HELP_HEIGHT});
    sandbox_draw((float)width, (float)(height - HELP_HEIGHT));
    canvas_text((float)width / 2, NOTICE_TOP, sandbox_notice(), true, LIT);
    SDL_RenderSetClipRect(renderer, NULL);
    draw_help((float)(height - HELP_HEIGHT + MARGIN));
    SDL_RenderPresent(renderer);
    char title[256];
    snprintf(title, sizeof title, "%s %s", sandbox_status(), sandbox_notice());
    SDL_SetWindowTitle(window, title);
}

static uint64_t ticks_now(void) { return SDL_GetTicks64() * SCENE_STEPS_PER_SECOND / 1000; }

static void run(SDL_Window *window, SDL_Renderer *renderer) {
    for (uint64_t done = ticks_now(); take_input();) {
        while (ticks_now() == done) SDL_Delay(1);
        const uint64_t now = ticks_now();
        for (uint64_t i = 0; i < now - done && i < MOST_TICKS_A_FRAME; i++) sandbox_tick();
        done = now;
        draw(window, renderer);
    }
}

static int32_t scene_named(const char *name) {
    for (int32_t i = 0; sandbox_scene_name(i); i++)
        if (SDL_strcmp(name, sandbox_scene_name(i)) == 0) return i;
    return -1;
}

int main(int argc, char **argv) {
    const int32_t scene = argc == 1 ? 0 : argc == 2 ? scene_named(argv[1]) : -1;
    if (scene < 0) {
        fputs("usage: sandbox [SCENE]\nThe scenes are:", stderr);
        for (int32_t i = 0; sandbox_scene_name(i); i++) fprintf(stderr, " %s", sandbox_scene_name(i));
        fputc('\n', stderr);
        return 2;
    }
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer)) {
        fprintf(stderr, "sandbox: cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    /* With no display SDL falls back on drivers that show nothing, where there would be no way to quit. */
    const char *driver = SDL_GetCurrentVideoDriver();
    const bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (unseen) {
        fputs("sandbox: there is no display. `./dev demo` works in a terminal.\n", stderr);
    } else {
        sandbox_start(scene);
        run(window, renderer);
    }
    SDL_Quit();
    return unseen;
}
