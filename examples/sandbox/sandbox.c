#include "sandbox.h"

#include "history.h"
#include "notice.h"
#include "picture.h"
#include "props.h"
#include "text.h"

enum { TICKS_BEFORE_REPEAT = 18, MOST_UNDER_POINTER = 8, POOL_BYTES = 1 << 20 };

static const example_scene *const scenes[] = {
    &pyramid_scene, &pinball_scene, &car_scene,    &ragdolls_scene,  &platformer_scene,
    &joints_scene,  &crowd_scene,   &bridge_scene, &artillery_scene, &asteroids_scene};
enum { SCENES = sizeof scenes / sizeof scenes[0] };

static const example_scene *scene;
static int32_t scene_index, steps;
static clack_world world;

static clack_body hand; /* the static end of the grip */
static clack_joint grip;

static struct {
    uint32_t held, tapped; /* SCENE_ bits. A tap may be over before the next step. */
    bool taken_over;       /* from the scene's script */
    bool paused;
    int32_t winding_key, winding_ticks;
    int32_t prop;
    uint32_t show;
} user = {.show = PICTURE_SLEEP};

/* The camera holds still during a drag, or it would run from the pointer. It then catches up. */
static clack_vec2 last_corner, camera_lag;

const char *sandbox_scene_name(int32_t index) {
    return index >= 0 && index < SCENES ? scenes[index]->name : NULL;
}

int32_t sandbox_scene_key(int32_t index) { return '0' + (index + 1) % 10; }

/* The scene's own capacities, and room for the props, the hand and its grip. */
static clack_pools roomier_pools(void) {
    static void *block[POOL_BYTES / sizeof(void *)];
    clack_world_init(&world, &scene->world);
    clack_counts room = clack_world_stats(&world).capacity;
    room.bodies += MOST_PROPS + 1;
    room.moving += MOST_PROPS;
    room.shapes += MOST_PROPS;
    room.contacts += 4 * MOST_PROPS;
    room.joints += 1;
    clack_pools pools = {0};
    clack_pools_in_block(&room, block, sizeof block, &pools);
    return pools;
}

void sandbox_start(int32_t index) {
    if (!sandbox_scene_name(index)) return;
    scene = scenes[index];
    scene_index = index, steps = 0;
    camera_lag = CLACK_VEC(0, 0);
    notice_post(NULL);
    user.taken_over = false;
    user.tapped = 0;
    grip = (clack_joint){0};
    history_clear();
    props_start(scene);

    clack_world_def def = scene->world;
    def.pools = roomier_pools();
    def.on_error = notice_complain;
    clack_world_init(&world, &def);
    scene->build(&world);
    clack_body_create(&world, &(clack_body_def){.type = CLACK_STATIC}, &hand);
}

static void step(void) {
    history_push(&world, scene);
    scene->input(&world, user.taken_over ? user.held | user.tapped : scene->script(&world, steps));
    user.tapped = 0;
    clack_step(&world, SCENE_STEP);
    props_sweep_up(&world, scene);
    steps++;
}

/* The past may hold a grip, but the user is no longer pressing. */
static void step_back(void) {
    if (!history_pop(&world, scene)) {
        notice_post(steps ? "That is as far back as it remembers." : "This is the start.");
        return;
    }
    notice_post(NULL);
    steps--;
    grip = clack_body_next_joint(&world, hand, (clack_joint){0});
    sandbox_release();
}

static void wind(void) { (user.winding_key == KEY_STEP ? step : step_back)(); }

void sandbox_tick(void) {
    notice_tick();
    camera_lag = clack_scale(camera_lag, CLACK_REAL(0.9));
    if (user.winding_key) {
        if (++user.winding_ticks > TICKS_BEFORE_REPEAT) wind();
    } else if (!user.paused) {
        step();
    }
}

static uint32_t button_of(int32_t key) {
    static const char keys[SCENE_MAX_BUTTONS] = {' ', 'a', 'd', 'w', 's'}; /* in the order of the bits */
    for (int i = 0; i < SCENE_MAX_BUTTONS; i++)
        if (keys[i] == key) return 1U << i;
    return 0;
}

const char *sandbox_button_name(int32_t key) {
    if (key == KEY_NEXT_PROP) return prop_name(user.prop);
    for (int i = 0; i < SCENE_MAX_BUTTONS; i++)
        if (scene->buttons[i].bit == button_of(key)) return scene->buttons[i].name;
    return NULL;
}

static uint32_t overlay_of(int32_t key) {
    switch (key) {
    case KEY_CONTACTS:
        return CLACK_DRAW_CONTACTS;
    case KEY_BOXES:
        return CLACK_DRAW_BOUNDS;
    case KEY_ISLANDS:
        return CLACK_DRAW_ISLANDS;
    case KEY_SLEEP:
        return PICTURE_SLEEP;
    default:
        return 0;
    }
}

bool sandbox_is_on(int32_t key) {
    return key == KEY_PAUSE ? user.paused
                            : key == sandbox_scene_key(scene_index) || user.show & overlay_of(key);
}

void sandbox_key(int32_t key, bool down) {
    const uint32_t button = button_of(key);
    if (!down) {
        user.held &= ~button;
        if (key == user.winding_key) user.winding_key = 0;
    } else if (button) {
        user.held |= button;
        user.tapped |= button;
        user.taken_over = true;
    } else if (key == KEY_STEP || key == KEY_REWIND) {
        user.paused = true;
        user.winding_key = key, user.winding_ticks = 0;
        wind();
    } else if (key == KEY_PAUSE) {
        user.paused = !user.paused;
    } else if (key == KEY_NEXT_PROP) {
        user.prop = (user.prop + 1) % PROP_KINDS;
    } else if (key == KEY_RESTART) {
        sandbox_start(scene_index);
    } else {
        user.show ^= overlay_of(key);
        for (int32_t i = 0; i < SCENES; i++)
            if (key == sandbox_scene_key(i)) sandbox_start(i);
    }
}

static clack_body dynamic_body_at(clack_vec2 point) {
    clack_overlap found[MOST_UNDER_POINTER];
    const int32_t count = clack_overlap_point(&world, point, NULL, found, MOST_UNDER_POINTER);
    for (int32_t i = 0; i < count && i < MOST_UNDER_POINTER; i++)
        if (clack_body_type(&world, found[i].body) == CLACK_DYNAMIC) return found[i].body;
    return (clack_body){0};
}

void sandbox_press(float x, float y) {
    const clack_vec2 point = picture_point_at((pixel){x, y});
    const clack_body body = dynamic_body_at(point);
    sandbox_release();
    if (!body.id) {
        prop_drop(&world, user.prop, point);
        return;
    }
    const clack_joint_def def = {.a = hand,
                                 .b = body,
                                 .anchor = point,
                                 .max_force = clack_mul(clack_body_mass(&world, body).mass, CLACK_REAL(500)),
                                 .hertz = CLACK_REAL(5),
                                 .damping_ratio = CLACK_REAL(0.7)};
    clack_mouse_create(&world, &def, &grip);
}

void sandbox_drag(float x, float y) {
    if (clack_joint_is_valid(&world, grip))
        clack_mouse_set_target(&world, grip, picture_point_at((pixel){x, y}));
}

void sandbox_release(void) {
    if (clack_joint_is_valid(&world, grip)) clack_joint_destroy(&world, grip);
    grip = (clack_joint){0};
}

void sandbox_draw(float width, float height) {
    const clack_aabb wanted = scene->camera(&world);
    if (clack_joint_is_valid(&world, grip)) camera_lag = clack_minus(last_corner, wanted.min);
    last_corner = clack_plus(wanted.min, camera_lag);
    picture_draw(&world, scene, (clack_aabb){last_corner, clack_plus(wanted.max, camera_lag)}, user.show,
                 (pixel){width, height});
}

const char *sandbox_title(void) { return scene->title; }
const char *sandbox_notice(void) { return notice_text(scene); }

const char *sandbox_status(void) {
    static text line;
    const clack_stats stats = clack_world_stats(&world);
    line.length = 0;
    text_add(&line, scene->name);
    text_add(&line, CLACK_REAL(1) > 1 ? " in fixed point" : " in float");
    text_add_number(&line, ", step ", (uint32_t)steps, 10);
    text_add_number(&line, ", moving ", stats.used.moving, 10);
    text_add_number(&line, ", awake ", stats.awake, 10);
    text_add_number(&line, ", islands ", (uint32_t)clack_world_count_islands(&world), 10);
    if (clack_joint_is_valid(&world, grip)) text_add(&line, ", dragging");
    if (user.paused) text_add_number(&line, ", paused at hash ", clack_world_hash(&world), 16);
    return line.chars;
}
