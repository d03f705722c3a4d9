/* The random calls for snapshots and saves. */
#include "../support/save_file.h"
#include "arguments.h"
#include "calls.h"
#include "game.h"
#include "guards.h"

typedef struct {
    uint32_t words[4096];
    size_t size;
} snapshot;

static snapshot full, light;
static uint32_t hash_at_snapshot;
static ledger ledger_at_snapshot;

void forget_snapshots(void) { full.size = light.size = 0; }

static clack_status take(clack_status (*take_to)(const clack_world *, void *, size_t),
                         const clack_world *world, size_t size, snapshot *kept) {
    const bool cramped = one_in(8);
    void *buffer = guarded(size - (size && cramped), game.options.dirt);
    const clack_status status = take_to(world, buffer, size - (size && cramped));
    assert_int_equal(status == CLACK_OK, world && !game.locked && !cramped);
    if (status) return status;
    assert_true(size <= sizeof kept->words);
    memcpy(kept->words, buffer, size);
    kept->size = size;
    return CLACK_OK;
}

static clack_status restore(clack_status (*restore_from)(clack_world *, const void *, size_t),
                            clack_world *world, const snapshot *kept) {
    const size_t size = one_in(8) ? kept->size / 2 : kept->size;
    return restore_from(world, memcpy(guarded(size, 0), kept->words, size), size);
}

clack_status make_clack_snapshot_take(clack_world *world) {
    const clack_status status = take(clack_snapshot_take, world, clack_snapshot_size(world), &full);
    if (status) return status;
    hash_at_snapshot = clack_world_hash(world);
    ledger_at_snapshot = game.ledger;
    keep_scenery();
    return ONLY_READ;
}

clack_status make_clack_snapshot_restore(clack_world *world) {
    const clack_status status = restore(clack_snapshot_restore, world, one_in(16) ? &light : &full);
    if (status) return status;
    restore_scenery(); /* which a restore does not read */
    assert_int_equal(clack_world_hash(world), hash_at_snapshot);
    game.ledger = ledger_at_snapshot;
    return CLACK_OK;
}

clack_status make_clack_light_snapshot_take(clack_world *world) {
    const clack_status status =
        take(clack_light_snapshot_take, world, clack_light_snapshot_size(world), &light);
    return status ? status : ONLY_READ;
}

clack_status make_clack_light_snapshot_restore(clack_world *world) {
    return restore(clack_light_snapshot_restore, world, one_in(16) ? &full : &light);
}

/* Every world that the public calls can make must save. */
static bool save(const clack_world *world) {
    const clack_status status = save_to_file(world, scenery_catalog());
    if (world && !game.locked && !game.options.forged) assert_ok(status);
    if (!status) assert_int_equal(file.size, clack_save_size(world));
    return !status;
}

clack_status make_clack_save(clack_world *world) {
    file.size = 0;
    file.limit = (size_t)roll(8192);
    const clack_status status = clack_save(world, one_in(4) ? NULL : scenery_catalog(), write_file, NULL);
    return status ? status : ONLY_READ;
}

clack_status make_clack_save_inspect(clack_world *world) {
    clack_save_info info;
    if (!save(world)) return ONLY_READ;
    assert_ok(clack_save_inspect(read_file, NULL, &info));
    assert_int_equal(info.size, file.size);
    return ONLY_READ;
}

clack_status make_clack_save_check(clack_world *world) {
    if (save(world)) assert_ok(clack_save_check(world, scenery_catalog(), read_file, NULL));
    return ONLY_READ;
}

/* The game goes on in the loaded world, which must be the same one. */
clack_status make_clack_load(clack_world *world) {
    if (game.options.no_detours) return ONLY_READ;
    if (!save(world)) return game.locked ? clack_load(world, scenery_catalog(), read_file, NULL) : ONLY_READ;
    clack_pair_filter_fn *const filter = world->filter;
    clack_pre_solve_fn *const pre_solve = world->pre_solve;
    refill_pools();
    assert_ok(clack_world_init(world, &game.def));
    assert_ok(clack_load(world, scenery_catalog(), read_file, NULL));
    assert_ok(clack_world_set_pair_filter(world, filter));
    assert_ok(clack_world_set_pre_solve(world, pre_solve));
    return ONLY_READ;
}
