/* A busy scene, played with each pool at every size from nothing up to what it needs. */
#include "support/support.h"

enum { MOVERS = 10, EDITS = 3, STEPS = 90, MAP_COLUMNS = 8 };
enum { BODIES, MOVING, SHAPES, CONTACTS, JOINTS, EVENTS, TILE_EDITS };

static const clack_tile tiles[] = {{.type = CLACK_TILE_EMPTY}, {.type = CLACK_TILE_FULL}};
static const uint8_t cells[6][MAP_COLUMNS] = {{1, 1, 1, 1, 1, 1, 1, 1}, {1, 0, 0, 0, 0, 0, 0, 1},
                                              {1, 0, 0, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 0, 0, 1},
                                              {1, 0, 0, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 0, 0, 1}};
static const clack_tilemap bin = {.cells = cells,
                                  .columns = MAP_COLUMNS,
                                  .rows = 6,
                                  .tiles = tiles,
                                  .tile_count = 2,
                                  .origin = CLACK_VEC_INIT(-4, -1),
                                  .tile_size = CLACK_VEC_INIT(1, 1)};

static clack_world *world;
static clack_shape map;
static clack_body movers[MOVERS];
static int open_pairs;
static struct { clack_status refusal, losses; } heard;

/* The handle of what was refused is zero, and its own refusal then follows from the first. */
static void listen(void *context, clack_status status, const char *function) {
    (void)context, (void)function;
    if (status > 0) heard.losses |= status;
    if (status < 0 && !heard.refusal) heard.refusal = status;
}

static clack_status add_mover(int index, clack_body *out) {
    const int row = index / 4;
    const clack_body_def def = {.type = CLACK_DYNAMIC,
                                .position = vec(1.1 * (index % 4) - 1.8 + 0.3 * (row % 2), 0.6 + 1.1 * row),
                                .velocity = vec(0, index == MOVERS - 1 ? -40 : 0)};
    const clack_geometry geometry = {.type = index % 3 ? CLACK_BOX : CLACK_CIRCLE,
                                     .half = CLACK_VEC_INIT(0.5, 0.5),
                                     .radius = index % 3 ? 0 : CLACK_REAL(0.5)};
    clack_status status = clack_body_create(world, &def, out);
    if (status) return status;
    status = clack_add_shape(world, *out, &geometry, &(clack_shape_def){.flags = CLACK_SHAPE_CONTACT_EVENTS},
                             NULL);
    if (status) assert_ok(clack_body_destroy(world, *out));
    return status;
}

static clack_status tie(clack_body a, clack_body b) {
    const clack_joint_def rope = {
        .a = a, .b = b, .flags = CLACK_JOINT_LOCAL | CLACK_JOINT_COLLIDE, .upper = CLACK_REAL(2)};
    return clack_rope_create(world, &rope, NULL);
}

static void step(int steps) {
    while (steps--) {
        assert_true(clack_step(world, DT) >= 0);
        assert_sound(world);
        for (clack_event event; clack_event_pop(world, &event);)
            open_pairs += (event.type == CLACK_EVENT_BEGIN) - (event.type == CLACK_EVENT_END);
        assert_true(open_pairs >= 0);
        for (int i = 0; i < MOVERS; i++)
            if (clack_body_is_valid(world, movers[i]))
                assert_true(y_of(world, movers[i]) > 0.3 && fabs(x_of(world, movers[i])) < 2.7);
    }
}

static void play(const clack_counts *capacity) {
    clack_body ground = {0};
    world = new_world_with((world_options){.capacity = capacity, .on_error = listen, .dirt = 0xA5});
    memset(movers, 0, sizeof movers);
    map.id = open_pairs = heard.refusal = heard.losses = 0;
    clack_body_create(world, NULL, &ground);
    clack_add_tilemap(world, ground, &bin, NULL, &map);
    for (int i = 0; i < MOVERS; i++) add_mover(i, &movers[i]);
    for (int i = 0; i < 3; i++) tie(movers[i], movers[i + 1]);
    for (int i = 0; i < EDITS; i++) clack_tile_set(world, map, 1 + i, 5, 1);
    step(STEPS);
}

static uint16_t *size_of(clack_counts *counts, int pool) {
    uint16_t *const sizes[] = {&counts->bodies, &counts->moving, &counts->shapes,    &counts->contacts,
                               &counts->joints, &counts->events, &counts->tile_edits};
    return sizes[pool];
}

/* With everything else gone, one crate on the middle of a tile is whole if it has what it alone needs. */
static void assert_recovers(const clack_counts *capacity) {
    for (int i = 0; i < MOVERS; i++) clack_body_destroy(world, movers[i]);
    for (int i = 0; i < EDITS; i++) clack_tile_set(world, map, 1 + i, 5, 0);
    step(1);
    assert_int_equal(open_pairs, 0);
    if (capacity->bodies < 2 || capacity->moving < 1 || capacity->shapes < 2 || capacity->contacts < 3 ||
        capacity->events < 6)
        return;

    heard.refusal = heard.losses = 0;
    assert_ok(add_mover(1, &movers[0]));
    if (capacity->joints) assert_ok(tie(clack_shape_body(world, map), movers[0]));
    if (capacity->tile_edits) assert_ok(clack_tile_set(world, map, 5, 5, 1));
    step(STEPS);
    assert_int_equal(heard.refusal | heard.losses, CLACK_OK);
    assert_near(y_of(world, movers[0]), 0.5, 0.01);
    assert_int_equal(open_pairs, clack_body_contacts(world, movers[0], NULL, 0));
}

static void exhaust(int pool, clack_status report) {
    play(&generous);
    assert_int_equal(heard.refusal | heard.losses, CLACK_OK);
    const uint32_t whole = clack_world_hash(world);
    clack_counts peak = clack_world_stats(world).peak, capacity = generous;
    const uint16_t needed = *size_of(&peak, pool);
    assert_true(needed >= 3);

    for (uint16_t size = 0; size < needed; size += ROUNDS(1, 1 + needed / 2)) {
        *size_of(&capacity, pool) = size;
        play(&capacity);
        if (pool == EVENTS && size == 0) /* a world with no event pool has no events to lose */
            assert_int_equal(heard.losses, CLACK_OK);
        else
            assert_status(report < 0 ? heard.refusal : heard.losses, report);
        assert_recovers(&capacity);
    }
    *size_of(&capacity, pool) = needed;
    play(&capacity);
    assert_int_equal(heard.refusal | heard.losses, CLACK_OK);
    assert_int_equal(clack_world_hash(world), whole);
}

TEST(bodies_run_out) { exhaust(BODIES, CLACK_ERR_BODIES_FULL); }
TEST(moving_bodies_run_out) { exhaust(MOVING, CLACK_ERR_MOVING_FULL); }
TEST(shapes_run_out) { exhaust(SHAPES, CLACK_ERR_SHAPES_FULL); }
TEST(contacts_run_out) { exhaust(CONTACTS, CLACK_LOST_CONTACTS); }
TEST(joints_run_out) { exhaust(JOINTS, CLACK_ERR_JOINTS_FULL); }
TEST(events_run_out) { exhaust(EVENTS, CLACK_LOST_EVENTS); }
TEST(tile_edits_run_out) { exhaust(TILE_EDITS, CLACK_ERR_TILE_EDITS_FULL); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_run_out),     cmocka_unit_test(moving_bodies_run_out),
        cmocka_unit_test(shapes_run_out),     cmocka_unit_test(contacts_run_out),
        cmocka_unit_test(joints_run_out),     cmocka_unit_test(events_run_out),
        cmocka_unit_test(tile_edits_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
