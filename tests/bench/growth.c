/* usage: growth sizes | large | cap
 * How the cost of a step grows with the world, and what a work limit does to a collapsing pile. It prints
 * figures, and exits with 1 if a call's cost is out of proportion, or the work limit does not do what it
 * promises. */
#include "clock.h"

#include <clack/clack.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = ON_HOST ? 15100 : 3100, STEPS = 40 };

static clack_world world;
static CLACK_STORAGE(MOST, MOST, MOST, 2 * MOST, 0) storage;

static void must(clack_status status) {
    if (status != CLACK_OK) abort();
}

static clack_vec2 centimetres(int32_t x, int32_t y) {
    return CLACK_VEC_OF(clack_ratio(x, 100), clack_ratio(y, 100));
}

static clack_body add_box(clack_body_def def, clack_vec2 half) {
    clack_body body;
    must(clack_body_create(&world, &def, &body));
    must(clack_add_box(&world, body, half, NULL, NULL));
    return body;
}

static void open_world(void) {
    must(clack_world_init(
        &world, &(clack_world_def){.gravity = CLACK_VEC_INIT(0, -10), .pools = CLACK_POOLS(storage)}));
}

typedef enum { STATIC, SLEEPING, MOVING } role;

/* A shelf, 3 m on from the last. Two boxes lie asleep on it, or tumble on to it. */
static void add_shelf(int32_t place, bool along_y, role boxes) {
    const int32_t x = along_y ? 0 : 300 * place, y = along_y ? 300 * place : 0;
    add_box((clack_body_def){.position = centimetres(x, y - 10)}, CLACK_VEC(1.2, 0.1));
    for (int32_t i = 0; i < 2 && boxes != STATIC; i++) {
        clack_body_def def = {.type = CLACK_DYNAMIC, .position = centimetres(x + 10 * i, y + 25 + 50 * i)};
        if (boxes == MOVING) {
            def.position = centimetres(x + 20 * i, y + 45 + 75 * i);
            def.angle = CLACK_REAL(0.5);
            def.flags = CLACK_BODY_NO_SLEEP;
        }
        add_box(def, CLACK_VEC(0.25, 0.25));
    }
}

static unsigned long mean_step(void) {
    uint64_t total = 0;
    for (int i = 0; i < STEPS; i++) {
        const uint32_t start = meter_clock();
        must(clack_step(&world, CLACK_REAL(1.0 / 60)));
        total += meter_clock() - start;
    }
    return (unsigned long)(total / STEPS);
}

/* `count` bodies in one role. Those that do not move have 20 that do in their midst. */
static unsigned long cost_of(role kind, int32_t count, bool along_y) {
    const int32_t shelves = kind == STATIC ? count : count / 2, busy = kind == MOVING ? 0 : 10;
    open_world();
    for (int32_t i = 0; i < shelves; i++)
        add_shelf(i < shelves / 2 ? i - shelves / 2 : i - shelves / 2 + busy, along_y, kind);
    while (kind == SLEEPING && clack_world_stats(&world).awake) mean_step();
    for (int32_t i = 0; i < busy; i++) add_shelf(i, along_y, MOVING);
    return mean_step();
}

/* Crates that sleep on one tile map, oldest first. */
static unsigned long cost_of_destroying(int32_t count) {
    static const uint8_t cells[MOST] = {0};
    static const clack_tile rock = {.type = CLACK_TILE_FULL};
    static const clack_tilemap map = {.cells = cells,
                                      .columns = MOST,
                                      .rows = 1,
                                      .tiles = &rock,
                                      .tile_count = 1,
                                      .origin = CLACK_VEC_INIT(0, -1),
                                      .tile_size = CLACK_VEC_INIT(1, 1)};
    clack_body ground;
    open_world();
    must(clack_body_create(&world, NULL, &ground));
    must(clack_add_tilemap(&world, ground, &map, NULL, NULL));
    for (int32_t i = 0; i < count; i++)
        add_box((clack_body_def){.type = CLACK_DYNAMIC, .position = centimetres(100 * i + 50, 25)},
                CLACK_VEC(0.25, 0.25));
    must(clack_world_set_sleep(&world, CLACK_REAL(0.05), CLACK_REAL(0.03)));
    while (clack_world_stats(&world).awake) must(clack_step(&world, CLACK_REAL(1.0 / 60)));
    const uint32_t start = meter_clock();
    for (clack_body crate = ground; (crate = clack_body_next(&world, crate)).id;)
        must(clack_body_destroy(&world, crate));
    return meter_clock() - start;
}

/* To one dynamic body. */
static unsigned long cost_of_adding_shapes(int32_t count) {
    clack_body body;
    open_world();
    must(clack_body_create(&world, &(clack_body_def){.type = CLACK_DYNAMIC}, &body));
    const uint32_t start = meter_clock();
    for (int32_t i = 0; i < count; i++) {
        const clack_geometry box = {.type = CLACK_BOX,
                                    .center = centimetres(20 * (i % 20), 20 * (i / 20)),
                                    .half = CLACK_VEC_INIT(0.1, 0.1)};
        must(clack_add_shape(&world, body, &box, NULL, NULL));
    }
    return meter_clock() - start;
}

/* Returns whether ten times the work took over fifteen times as long, where that can be counted. */
static bool is_out_of_proportion(const char *name, unsigned long (*cost)(int32_t), int32_t count) {
    const unsigned long few = cost(count), many = cost(10 * count);
    printf("%s few=%lu many=%lu percent=%lu\n", name, few, many, many / (few / 100));
    return !ON_HOST && many > 15 * few;
}

static int sizes(void) {
    static const char *const names[] = {"static", "sleeping", "moving"};
    for (role kind = STATIC; kind <= MOVING; kind++)
        for (int along_y = 0; along_y < 2; along_y++) {
            const unsigned long few = cost_of(kind, 100, along_y), many = cost_of(kind, 1000, along_y);
            printf("%s along %c few=%lu many=%lu percent=%lu\n", names[kind], "xy"[along_y], few, many,
                   (100 * many + few / 2) / few);
        }
    const bool destroying = is_out_of_proportion("destroying crates", cost_of_destroying, 300);
    return is_out_of_proportion("adding shapes", cost_of_adding_shapes, 30) || destroying;
}

static int large(void) {
    for (int32_t count = 1000; count < MOST; count *= 10) {
        unsigned long best = cost_of(MOVING, count, false);
        for (int run = 0; run < 10; run++) {
            const unsigned long cost = cost_of(MOVING, count, false);
            if (cost < best) best = cost;
        }
        const clack_stats stats = clack_world_stats(&world);
        printf("each of %ld time=%lu bytes=%lu\n", (long)count, best / (unsigned long)count,
               (unsigned long)(sizeof world + clack_pools_size(&stats.peak)) / (unsigned long)count);
    }
    return 0;
}

typedef struct {
    uint32_t worst, most_solves, capped, hash, sunk;
} collapse;

/* A wall of 6 by 12 boxes loses its footing. The first step, which makes every contact, is not counted. */
static collapse topple(int32_t limit) {
    enum { COLUMNS = 6, BOXES = 72 };
    clack_body boxes[BOXES];
    collapse seen = {0, 0, 0, 0, 0};
    open_world();
    add_box((clack_body_def){.position = CLACK_VEC_INIT(0, -1)}, CLACK_VEC(50, 1));
    for (int32_t i = 0; i < BOXES; i++) {
        const int32_t row = i / COLUMNS;
        const clack_vec2 at = centimetres(52 * (i % COLUMNS) + 20 * (row % 2), 25 + 50 * row);
        boxes[i] = add_box((clack_body_def){.type = CLACK_DYNAMIC, .position = at}, CLACK_VEC(0.25, 0.25));
    }
    must(clack_step(&world, CLACK_REAL(1.0 / 60)));
    must(clack_bodies_destroy(&world, boxes, COLUMNS / 2 + 1));
    must(clack_world_set_work_limit(&world, limit));
    for (int i = 0; i < 240; i++) {
        const uint32_t start = meter_clock();
        const clack_status status = clack_step(&world, CLACK_REAL(1.0 / 60));
        const uint32_t cost = meter_clock() - start, solves = clack_world_stats(&world).solves;
        must(status & ~CLACK_WORK_CAPPED);
        seen.capped += status != CLACK_OK;
        if (cost > seen.worst) seen.worst = cost;
        if (solves > seen.most_solves) seen.most_solves = solves;
    }
    for (int i = COLUMNS; i < BOXES; i++)
        seen.sunk += clack_body_position(&world, boxes[i]).y < CLACK_REAL(0.2);
    seen.hash = clack_world_hash(&world);
    return seen;
}

static int cap(void) {
    static const int32_t limits[] = {0, 700, 350};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        const collapse seen = topple(limits[i]);
        printf("limit %ld worst=%lu solves=%lu capped=%lu\n", (long)limits[i], (unsigned long)seen.worst,
               (unsigned long)seen.most_solves, (unsigned long)seen.capped);
        const bool held = limits[i] ? seen.capped && seen.most_solves <= (uint32_t)limits[i] : !seen.capped;
        if (!held || seen.sunk || (limits[i] && topple(limits[i]).hash != seen.hash)) return 1;
    }
    return 0;
}

int main(int argc, char **argv) {
    const char *what = argc == 2 ? argv[1] : "";
    if (!strcmp(what, "sizes")) return sizes();
    if (!strcmp(what, "large")) return large();
    if (!strcmp(what, "cap")) return cap();
    puts("usage: growth sizes | large | cap");
    return 2;
}
