/* Checking a tile map and adding it. */
#include "clack_tiles.h"

enum { MAX_CELLS = 1 << 24, MAX_OFFSET = 1 << 29 };

static clack_aabb map_box(const void *data) {
    const clack_tilemap *map = data;
    return (clack_aabb){map->origin, ck_cell_corner(map, map->columns, map->rows)};
}

static void tile_traits(const clack_world *world, const ck_shape *shape, uint32_t child, ck_traits *traits) {
    const clack_tile *tile = ck_tile_at(world, shape, ck_find_cell(ck_map_of(shape), child));
    if (!tile) return;
    traits->flags |= tile->flags;
    traits->up = ck_tile_up(shape, tile);
    if (tile->tag) traits->tag = tile->tag;
    if (tile->material) ck_pack_material(world, tile->material, &traits->surface);
}

static bool way_out(const clack_world *world, const ck_shape *terrain, const ck_shape *shape, vec2 point,
                    vec2 *shift) {
    const vec2 size = ck_map_of(terrain)->tile_size;
    return ck_way_out_of_cells(world, terrain, shape, point, ck_min(size.x, size.y), shift);
}

static clack_status check_piece(const clack_world *world, const clack_geometry *piece, vec2 size) {
    const clack_status status = ck_check_geometry(piece, ck_smallest_size(world));
    if (status) return status;
    ck_form form;
    ck_pack_geometry(piece, &form);
    const clack_aabb box = ck_form_box(piece->type, &form, CK_NO_ROTATION);
    const real overhang =
        ck_max(ck_max(box.max.x - size.x, box.max.y - size.y), -ck_min(box.min.x, box.min.y));
    return overhang > world->slop ? CLACK_ERR_RANGE : CLACK_OK;
}

static clack_status check_slope(const clack_tile *tile, vec2 size) {
    clack_status status = ck_check_size(tile->left, REAL(1));
    if (!status) status = ck_check_size(tile->right, REAL(1));
    if (!status && ck_part(size.y, ck_max(tile->left, tile->right)) <= 0) status = CLACK_ERR_INVALID;
    return status;
}

static clack_status check_tile(const clack_world *world, const clack_tile *tile, vec2 size) {
    if (tile->type > CLACK_TILE_PIECES || tile->flags & ~(CLACK_SHAPE_SENSOR | CLACK_SHAPE_ONE_WAY))
        return CLACK_ERR_INVALID;
    ck_surface surface;
    clack_status status = tile->material ? ck_pack_material(world, tile->material, &surface) : CLACK_OK;
    if (!status && tile->type == CLACK_TILE_SLOPE) status = check_slope(tile, size);
    if (tile->type != CLACK_TILE_PIECES) return status;
    if (!tile->pieces || !tile->piece_count) return CLACK_ERR_INVALID;
    for (int i = 0; i < tile->piece_count && !status; i++)
        status = check_piece(world, &tile->pieces[i], size);
    return status;
}

/* Each flip is one bit of the cell or none, and no bit has two uses. */
static bool has_sound_bits(const clack_tilemap *map) {
    const unsigned flips[3] = {map->flip_x, map->flip_y, map->flip_diagonal};
    unsigned taken = map->id_mask | (map->cell_bytes == 2 ? 0 : 0xFF00U);
    for (int i = 0; i < 3; i++) {
        if (flips[i] & (taken | (flips[i] - 1))) return false;
        taken |= flips[i];
    }
    return true;
}

clack_status ck_check_tilemap(const clack_world *world, const void *data) {
    const clack_tilemap *map = data;
    if (!map || !map->cells || !map->columns || !map->rows || !map->tiles || !map->tile_count ||
        map->cell_bytes > 2 || (map->cell_bytes == 2 && (uintptr_t)map->cells % 2) || !has_sound_bits(map) ||
        !ck_is_vertical(map->up))
        return CLACK_ERR_INVALID;
    const vec2 size = map->tile_size;
    clack_status status = ck_check_cells(map->origin.x, size.x, map->columns);
    if (!status) status = ck_check_cells(map->origin.y, size.y, map->rows);
    if (status) return status;
    if (map->flip_diagonal && size.x != size.y) return CLACK_ERR_INVALID;
    const int32_t longest_stride = MAX_OFFSET / map->rows;
    if ((uint32_t)map->columns * map->rows > MAX_CELLS || map->stride > longest_stride ||
        map->stride < -longest_stride || ck_min(size.x, size.y) < ck_multiple(world->slop, 12) ||
        ck_max(size.x, size.y) > REAL(1000))
        return CLACK_ERR_RANGE;
    for (int i = 0; i < map->tile_count && !status; i++) status = check_tile(world, &map->tiles[i], size);
    return status;
}

const ck_terrain_kind ck_tilemap_kind = {CK_ANY_TERRAIN,        map_box,     ck_next_tile, ck_load_tile,
                                         ck_remove_tile_ghosts, tile_traits, way_out,      ck_collide_block,
                                         ck_cross_blocks};

clack_status clack_add_tilemap(clack_world *world, clack_body body, const clack_tilemap *map,
                               const clack_shape_def *def, clack_shape *out) {
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_tilemap(world, map);
    if (!status) status = ck_add_terrain(world, body, CLACK_TILEMAP, &ck_tilemap_kind, map, def, out);
    return CK_REPORT(status);
}
