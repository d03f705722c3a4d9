/* The least that a platformer links: a tile map, and a hero who walks on it. Only its size is measured. */
#include <clack/clack.h>

static const uint8_t cells[] = {1, 1, 1, 1};
static const clack_tile tiles[] = {{.type = CLACK_TILE_EMPTY}, {.type = CLACK_TILE_FULL}};
static const clack_tilemap map = {.cells = cells,
                                  .columns = 4,
                                  .rows = 1,
                                  .tiles = tiles,
                                  .tile_count = 2,
                                  .tile_size = CLACK_VEC_INIT(1, 1)};

static CLACK_STORAGE(2, 1, 2, 4, 0) storage;
static clack_world world;

int main(void) {
    clack_body ground, hero;
    clack_mover mover = {.velocity = CLACK_VEC_INIT(1, -1)};
    clack_world_init(&world, &(clack_world_def){.pools = CLACK_POOLS(storage)});
    clack_body_create(&world, NULL, &ground);
    clack_add_tilemap(&world, ground, &map, NULL, NULL);
    clack_body_create(&world, &(clack_body_def){.type = CLACK_KINEMATIC, .position = CLACK_VEC_INIT(1, 2)},
                      &hero);
    clack_add_box(&world, hero, CLACK_VEC(0.25, 0.5), NULL, &mover.shape);
    while (!(mover.flags & CLACK_MOVER_GROUND)) {
        clack_step(&world, CLACK_REAL(1.0 / 60));
        clack_mover_move(&world, &mover, CLACK_REAL(1.0 / 60));
    }
    return clack_to_int(clack_body_position(&world, hero).x);
}
