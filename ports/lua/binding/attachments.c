/* Makes borrowed geometry and movers from recipes, which clack.lua packs. Saves hold them, so a recipe's
 * layout never changes. clack checks the values, and this checks the sizes. */
#include "binding.h"

#include <string.h>

#define UP CLACK_VEC(0, -1)

/* A polygon's recipe is its points. A chain's is its flags, and then its points. */

/* Then the tiles, and then the cells in 16 bits. */
typedef struct {
    uint32_t columns, rows, tile_count;
    clack_vec2 origin, tile_size;
} tilemap_recipe;

typedef struct {
    uint32_t type, flags, has_material;
    float left, right;
    clack_material material;
} tile_recipe;

/* Then the rows of pixels. */
typedef struct {
    uint32_t width, height;
    clack_vec2 origin;
    float pixel_size;
} bitmap_recipe;

typedef struct {
    float max_slope, step_height, snap_distance, push_force, weight;
    uint32_t options;
} mover_recipe;

static clack_status make_polygon(const cl_world *w, cl_attachment *a) {
    const int32_t count = (int32_t)(a->recipe_size / sizeof(clack_vec2));
    const int32_t pieces = clack_outline_split(&w->world, (void *)a->recipe, count, &a->as.polygon, 1);
    return pieces == 1 ? CLACK_OK : pieces < 0 ? pieces : CL_ERR_NOT_CONVEX;
}

static clack_status make_chain(cl_attachment *a, void *spare) {
    const uint32_t *flags = (void *)a->recipe, count = a->recipe_size / sizeof(clack_vec2);
    if (a->recipe_size % sizeof(clack_vec2) != sizeof *flags || count > UINT16_MAX) return CLACK_ERR_RANGE;
    clack_chain *chain = &a->as.chain;
    *chain = (clack_chain){
        .points = (const void *)(flags + 1), .count = (uint16_t)count, .flags = (uint8_t)*flags};
    const clack_status status = clack_chain_build_index(chain, spare, (int32_t)CLACK_CHAIN_INDEX_SIZE(count));
    chain->index = spare;
    return status;
}

static clack_status make_tilemap(cl_attachment *a, clack_tile *tiles) {
    const tilemap_recipe *map = (void *)a->recipe;
    if (a->recipe_size < sizeof *map || (map->columns | map->rows | map->tile_count) > UINT16_MAX ||
        a->recipe_size - sizeof *map !=
            map->tile_count * sizeof(tile_recipe) + 2ULL * map->columns * map->rows)
        return CLACK_ERR_RANGE;
    const tile_recipe *tile = (const void *)(map + 1);
    for (uint32_t i = 0; i < map->tile_count; i++, tile++)
        tiles[i] = (clack_tile){.type = (uint8_t)tile->type,
                                .flags = (uint8_t)tile->flags,
                                .left = tile->left,
                                .right = tile->right,
                                .material = tile->has_material ? &tile->material : NULL};
    a->as.tilemap = (clack_tilemap){.cells = tile,
                                    .cell_bytes = 2,
                                    .columns = (uint16_t)map->columns,
                                    .rows = (uint16_t)map->rows,
                                    .tiles = tiles,
                                    .tile_count = (uint16_t)map->tile_count,
                                    .origin = map->origin,
                                    .tile_size = map->tile_size,
                                    .up = UP};
    return CLACK_OK;
}

static clack_status make_bitmap(cl_attachment *a) {
    const bitmap_recipe *map = (void *)a->recipe;
    if (a->recipe_size < sizeof *map || (map->width | map->height) > UINT16_MAX ||
        a->recipe_size - sizeof *map != (size_t)((map->width + 7) / 8) * map->height)
        return CLACK_ERR_RANGE;
    a->as.bitmap = (clack_bitmap){.bits = a->recipe + sizeof *map,
                                  .width = (uint16_t)map->width,
                                  .height = (uint16_t)map->height,
                                  .origin = map->origin,
                                  .pixel_size = map->pixel_size};
    return CLACK_OK;
}

static clack_status make_mover(cl_attachment *a) {
    const mover_recipe *mover = (void *)a->recipe;
    if (a->recipe_size != sizeof *mover) return CLACK_ERR_RANGE;
    a->as.mover = (clack_mover){.up = UP,
                                .max_slope = mover->max_slope,
                                .step_height = mover->step_height,
                                .snap_distance = mover->snap_distance,
                                .push_force = mover->push_force,
                                .weight = mover->weight,
                                .options = mover->options};
    return CLACK_OK;
}

/* Room for a chain's index, or a tile map's tiles. */
static size_t spare_size(int32_t type, const void *recipe, size_t size) {
    tilemap_recipe map = {0};
    if (type == CLACK_CHAIN) return CLACK_CHAIN_INDEX_SIZE(size / sizeof(clack_vec2)) * sizeof(clack_aabb);
    if (type == CLACK_TILEMAP && size >= sizeof map) memcpy(&map, recipe, sizeof map);
    return (uint16_t)map.tile_count * sizeof(clack_tile);
}

clack_status cl_attachment_create(cl_world *w, int32_t type, const void *recipe, size_t size,
                                  cl_attachment **out) {
    if (size > INT32_MAX / 4) return CLACK_ERR_RANGE;
    const size_t before_recipe = sizeof(cl_attachment) + spare_size(type, recipe, size);
    cl_attachment *a = cl_allocate(w->host, before_recipe + size);
    if (!a) return CL_ERR_MEMORY;
    *a = (cl_attachment){.type = type,
                         .size = before_recipe + size,
                         .recipe = (uint8_t *)a + before_recipe,
                         .recipe_size = (uint32_t)size};
    memcpy(a->recipe, recipe, size);
    clack_status status = CLACK_ERR_INVALID;
    if (type == CLACK_POLYGON) status = make_polygon(w, a);
    if (type == CLACK_CHAIN) status = make_chain(a, a + 1);
    if (type == CLACK_TILEMAP) status = make_tilemap(a, (void *)(a + 1));
    if (type == CLACK_BITMAP) status = make_bitmap(a);
    if (type == CL_MOVER) status = make_mover(a);
    if (status)
        cl_free(w->host, a, a->size);
    else
        *out = a;
    return status;
}

cl_attachment *cl_attachment_of(const cl_world *w, clack_shape shape, int32_t type) {
    cl_attachment *a = w->attachments[CLACK_SLOT(shape)];
    return a && a->type == type ? a : NULL;
}
