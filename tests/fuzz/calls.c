/* Makes a function of each line of calls.inc, and a table of them. */
#include "calls.h"

#include "arguments.h"
#include "game.h"
#include "guards.h"

typedef struct {
    clack_body body, pair[2];
    clack_shape shape;
    clack_joint joint;
    clack_vec2 point, offset, velocity;
    clack_real number, size, length;
    int32_t column, row;
    bool on;
    clack_pose pose;
    clack_geometry geometry;
    const clack_shape_def *shape_def;
} arguments;

/* Only those that the line names, so that a fuzzer's bytes all matter. */
static arguments draw_arguments(const clack_world *world, const char *line) {
    arguments a = {.on = !one_in(3)};
    if (strstr(line, "a.body")) a.body = any_body(world);
    for (int i = 0; i < 2 && strstr(line, "a.pair"); i++) a.pair[i] = any_body(world);
    if (strstr(line, "a.shape")) a.shape = any_shape(world);
    if (strstr(line, "a.joint")) a.joint = any_joint(world);
    if (strstr(line, "a.point")) a.point = any_point();
    if (strstr(line, "a.offset")) a.offset = any_vector(the_climate.size);
    if (strstr(line, "a.velocity")) a.velocity = any_vector((one_in(4) ? 200 : 10) * the_climate.units);
    if (strstr(line, "a.number")) a.number = any_number(2 * PI);
    if (strstr(line, "a.size")) a.size = any_size(20);
    if (strstr(line, "a.length")) a.length = any_length();
    if (strstr(line, "a.column")) a.column = any_count(4);
    if (strstr(line, "a.row")) a.row = any_count(4);
    if (strstr(line, "a.pose")) a.pose = any_pose();
    if (strstr(line, "a.geometry")) a.geometry = any_geometry();
    if (strstr(line, "a.shape_def")) a.shape_def = any_shape_def();
    return a;
}

static const void *or_null(const void *pointer) { return goes_wild() ? NULL : pointer; }

/* Never more than there is room for. */
static int32_t any_capacity(int32_t most) { return goes_wild() ? -1 : roll(most + 1); }

/* A body at random is seldom one of a joint's two. */
static clack_body end_or(clack_joint joint, clack_body other) {
    if (one_in(4) || !clack_joint_is_valid(game.world, joint)) return other;
    const clack_joint_def def = clack_joint_settings(game.world, joint);
    return one_in(2) ? def.a : def.b;
}

/* Stretching needs both its flag and a spring, which seldom come together by chance. */
static const clack_joint_def *any_weld_def(const clack_world *world) {
    static clack_joint_def made;
    const clack_joint_def *def = any_joint_def(world);
    if (!def || !one_in(3)) return def;
    made = *def;
    made.flags |= CLACK_JOINT_STRETCH;
    made.hertz = any_size(30);
    return &made;
}

void assert_numbers(const void *reals, size_t size) {
    for (size_t i = 0; i < size / sizeof(clack_real); i++)
        assert_true(is_number(((const clack_real *)reals)[i]));
}

static void assert_fair_hit(const clack_hit *hit) {
    assert_true(clack_shape_is_valid(game.world, hit->shape));
    assert_true(hit->fraction >= 0 && hit->fraction <= CLACK_REAL(1) && hit->distance >= 0);
    assert_numbers(&hit->point, sizeof hit->point);
    assert_near(length_of(hit->normal), hit->inside ? 0 : 1, 0.01);
}

#define MAKER(name, line, ...)                                                                               \
    static clack_status name(clack_world *world) {                                                           \
        __attribute__((unused)) const arguments a = draw_arguments(world, line);                             \
        __VA_ARGS__                                                                                          \
    }

/* Has a function of its own. */
#define SCRIPT(weight, name)

/* Returns a status. */
#define CHANGE(weight, name, ...) MAKER(make_##name, #__VA_ARGS__, return name(__VA_ARGS__);)

/* Changes nothing. */
#define READ(weight, name, ...) MAKER(make_##name, #__VA_ARGS__, (void)name(__VA_ARGS__); return ONLY_READ;)

/* The same, and returns only reals, which must be numbers. */
#define REALS(weight, name, ...)                                                                             \
    MAKER(make_##name, #__VA_ARGS__, const __auto_type result = name(__VA_ARGS__);                           \
          assert_numbers(&result, sizeof result); return ONLY_READ;)

/* A query that may write a hit. */
#define HIT(weight, name, ...)                                                                               \
    MAKER(make_##name, #__VA_ARGS__, clack_hit hit; if (name(__VA_ARGS__, &hit)) assert_fair_hit(&hit);      \
          return ONLY_READ;)

/* Fills an array of a type, up to a capacity. */
#define LIST(weight, name, type, ...)                                                                        \
    MAKER(make_##name, #__VA_ARGS__, const int32_t capacity = any_capacity(4);                               \
          void *list = goes_wild() ? NULL : guarded(capacity > 0 ? (size_t)capacity * sizeof(type) : 0, 0);  \
          (void)name(__VA_ARGS__, list, capacity); return ONLY_READ;)

#include "calls.inc"

#undef SCRIPT
#undef CHANGE
#undef READ
#undef REALS
#undef HIT
#undef LIST
#define SCRIPT(weight, name) {#name, weight, make_##name, 0, 0},
#define CHANGE(weight, name, ...) {#name, weight, make_##name, 0, 0},
#define READ(weight, name, ...) {#name, weight, make_##name, 0, 0},
#define REALS(weight, name, ...) {#name, weight, make_##name, 0, 0},
#define HIT(weight, name, ...) {#name, weight, make_##name, 0, 0},
#define LIST(weight, name, ...) {#name, weight, make_##name, 0, 0},

call calls[] = {
#include "calls.inc"
};
const int call_count = COUNT(calls);

call *any_call(void) {
    static int total;
    for (int i = total ? call_count : 0; i < call_count; i++) total += calls[i].weight;
    call *chosen = calls;
    for (int lot = roll(total); lot >= chosen->weight; chosen++) lot -= chosen->weight;
    return chosen;
}
