#include "game.h"

#include "arguments.h"
#include "calls.h"
#include "guards.h"

#include <stdio.h>
#include <stdlib.h>

struct game game;

static uint32_t hash; /* since the last call */
static int depth;     /* of calls within callbacks */
static bool traces;

static clack_status make(call *chosen, clack_world *world) {
    const int arrays = guarded_count();
    if (traces) (void)fprintf(stderr, "%*s%s\n", 4 * depth, "", chosen->name);
    depth++;
    const clack_status status = chosen->make(world);
    depth--;
    assert_guards_whole();
    release_guarded(arrays);
    chosen->made++;
    chosen->won += status >= 0 || status == ONLY_READ;
    return status;
}

/* A call from a step's callback, with dice of its own: how often callbacks come must not sway the game. */
static void meddle(uint32_t salt) {
    const dice outer = the_dice;
    const bool was_locked = game.locked;
    the_dice = (dice){.seed = scrambled(hash ^ salt)};
    game.locked = true;
    if (!was_locked && one_in(4)) assert_true(make(any_call(), game.world) < 0);
    game.locked = was_locked;
    the_dice = outer;
}

bool meddling_filter(void *context, const clack_world *world, clack_shape a, clack_shape b) {
    (void)context;
    assert_true(clack_shape_is_valid(world, a) && clack_shape_is_valid(world, b));
    meddle(a.id + 3 * b.id);
    return (CLACK_SLOT(a) + CLACK_SLOT(b)) % 5;
}

void meddling_pre_solve(void *context, const clack_world *world, const clack_contact *contact,
                        clack_contact_response *response) {
    (void)context;
    assert_true(clack_shape_is_valid(world, contact->shape_a) &&
                clack_shape_is_valid(world, contact->shape_b));
    meddle(contact->shape_a.id + contact->cell);
    const dice outer = the_dice;
    the_dice = (dice){.seed = scrambled(hash + contact->shape_b.id)};
    response->enabled = !one_in(4);
    if (one_in(2)) response->friction = any_size(8);
    if (one_in(2)) response->restitution = any_size(3);
    if (one_in(2)) response->surface_speed = any_number(5 * the_climate.units);
    the_dice = outer;
}

uint32_t meddling_clock(void *context) {
    (void)context;
    meddle(0);
    return hash;
}

/* The world is not locked here, so a game may answer a loss by throwing a body out. */
static void on_error(void *context, clack_status status, const char *function) {
    (void)context;
    assert_true(status != CLACK_OK && !strncmp(function, "clack_", 6));
    if (status <= 0 || status == CLACK_ZERO_STEP || depth != 1 || hash % 16) return;
    depth++;
    (void)clack_body_destroy(game.world, clack_body_next(game.world, (clack_body){hash / 16 % 4}));
    depth--;
}

static bool is_same_pair(const clack_event *begin, const clack_event *end) {
    return begin->type + 1 == end->type && begin->shape_a.id == end->shape_a.id &&
           begin->shape_b.id == end->shape_b.id && (begin->cell == end->cell || game.ledger.scrolled);
}

void pop_events(int most) {
    ledger *kept = &game.ledger;
    for (clack_event event; most-- && clack_event_pop(game.world, &event);) {
        assert_in_range(event.type, CLACK_EVENT_BEGIN, CLACK_EVENT_JOINT_BROKE);
        assert_true(is_number(event.point.x) && is_number(event.point.y) && is_number(event.speed));
        if (game.options.forged) continue;
        if (event.type == CLACK_EVENT_BEGIN || event.type == CLACK_EVENT_SENSOR_BEGIN) {
            assert_true(kept->open_count < MOST_OPEN);
            kept->open[kept->open_count++] = event;
        } else if (event.type == CLACK_EVENT_END || event.type == CLACK_EVENT_SENSOR_END) {
            int i = 0;
            while (i < kept->open_count && !is_same_pair(&kept->open[i], &event)) i++;
            assert_true(i < kept->open_count);
            kept->open[i] = kept->open[--kept->open_count];
        }
    }
}

static void draw_climate(void) {
    static const double units[] = {1, 1, 1, 32, 256, 1.0 / 16}, metres[] = {1, 1, 1, 0.03, 0.2, 8, 100};
    static const int wildness[] = {0, 2, 8, 24, 64};
    the_climate = (climate){.units = units[roll(COUNT(units))]};
    the_climate.size = fmin(the_climate.units * metres[roll(COUNT(metres))], to_double(CLACK_MAX_EXTENT) / 2);
    if (one_in(6))
        the_climate.home = (one_in(2) ? 1 : -1) * (to_double(CLACK_MAX_POSITION) - 2 * the_climate.size);
    the_climate.wild_in_256 = wildness[roll(COUNT(wildness))];
}

static uint32_t any_capacity(int ample) { return (uint32_t)(one_in(6) ? roll(ample / 2) : ample); }

/* As clack_pools_in_block would lay them out, but with guards between. */
static void take_pools(void) {
    clack_pools *pools = &game.def.pools;
    const uint32_t *capacity = pools->capacity_;
    const uint8_t dirt = game.options.dirt;
    game.world = guarded(sizeof *game.world, dirt);
    pools->bodies_ = guarded(capacity[0] * sizeof *pools->bodies_, dirt);
    pools->motions_ = guarded((capacity[1] + 1) * sizeof *pools->motions_, dirt);
    pools->shapes_ = guarded(capacity[2] * sizeof *pools->shapes_, dirt);
    pools->tree_ = guarded(capacity[2] * sizeof *pools->tree_, dirt);
    pools->found_ = guarded(capacity[2] * sizeof *pools->found_, dirt);
    pools->contacts_ = guarded(capacity[3] * sizeof *pools->contacts_, dirt);
    pools->joints_ = guarded(capacity[4] * sizeof *pools->joints_, dirt);
    pools->joint_scratch_ = guarded(capacity[4] * sizeof *pools->joint_scratch_, dirt);
    game.def.events.slots = guarded(game.def.events.capacity * sizeof(clack_event), dirt);
    game.def.tile_edits.slots = guarded(game.def.tile_edits.capacity * sizeof(clack_tile_edit), dirt);
}

void refill_pools(void) {
    release_guarded(0);
    take_pools();
}

void start_game(uint32_t setting, game_options options) {
    static const int ample[] = {10, 8, 16, 24, 6};
    game = (struct game){.options = options, .def.on_error = on_error};
    the_dice = (dice){.seed = scrambled(setting)};
    traces = getenv("CLACK_TRACE") != NULL;
    depth = 0;
    forget_handles();
    forget_snapshots();
    draw_climate();
    draw_scenery();
    for (int i = 0; i < COUNT(ample); i++) game.def.pools.capacity_[i] = any_capacity(ample[i]);
    game.def.events.capacity = any_capacity(24);
    game.def.tile_edits.capacity = any_capacity(4);
    game.def.units_per_meter = to_real(the_climate.units);
    game.def.gravity.y = to_real(one_in(4) ? 0 : -10 * the_climate.units);
    refill_pools();
    assert_ok(clack_world_init(game.world, &game.def));
}

void populate(void) {
    clack_world *world = game.world;
    const clack_body_def floor = {.position = vec(the_climate.home, -the_climate.home - the_climate.size)};
    clack_body body = {0};
    if (!clack_body_create(world, &floor, &body)) {
        (void)clack_add_box(world, body, vec(2 * the_climate.size, the_climate.size / 4), NULL, NULL);
        if (one_in(2)) (void)clack_add_tilemap(world, body, any_tilemap(), NULL, NULL);
    }
    for (int count = roll(8); count > 0; count--) {
        const clack_body_def def = any_body_def();
        const clack_geometry geometry = any_geometry();
        if (!clack_body_create(world, &def, &body))
            (void)clack_add_shape(world, body, &geometry, any_shape_def(), NULL);
    }
}

void make_calls(int count) {
    the_dice.remembers = true;
    hash = clack_world_hash(game.world);
    for (; count > 0 && (!the_dice.bytes || the_dice.left); count--) {
        call *chosen = any_call();
        const clack_status status = make(chosen, one_in(128) ? NULL : game.world);
        assert_sound(game.world);
        const uint32_t before = hash;
        hash = clack_world_hash(game.world);
        if (status < 0 || status == CLACK_ZERO_STEP) assert_int_equal(hash, before);
    }
}

void end_game(void) {
    static const clack_counts none;
    for (clack_body body = {0}; (body = clack_body_next(game.world, body)).id;)
        assert_true(clack_body_destroy(game.world, body) >= 0);
    pop_events(INT32_MAX);
    assert_int_equal(game.ledger.open_count, 0);
    const clack_counts used = clack_world_stats(game.world).used;
    assert_memory_equal(&used, &none, sizeof none);
    assert_sound(game.world);
}
