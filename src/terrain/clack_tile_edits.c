/* Changed tiles, kept in order of shape and then cell. */
#include "clack_tiles.h"

/* Whether a cell has an edit; `place` is where it is, or where it would go. */
static bool find_edit(const clack_world *world, const ck_shape *shape, ck_cell cell, unsigned *place) {
    const uint16_t slot = ck_shape_index(world, shape);
    const uint32_t number = (uint32_t)ck_cell_number(ck_map_of(shape), cell);
    unsigned low = 0, high = world->tile_edit_pool.used;
    while (low < high) {
        *place = (low + high) / 2;
        const clack_tile_edit *edit = &world->tile_edits[*place];
        if (edit->shape_ == slot && edit->cell_ == number) return true;
        if (edit->shape_ == slot ? edit->cell_ < number : edit->shape_ < slot)
            low = *place + 1;
        else
            high = *place;
    }
    *place = low;
    return false;
}

unsigned ck_edited_value(const clack_world *world, const ck_shape *shape, ck_cell cell) {
    unsigned place;
    return find_edit(world, shape, cell, &place) ? world->tile_edits[place].value_
                                                 : ck_stored_value(ck_map_of(shape), cell);
}

static clack_status check_cell(const ck_shape *shape, ck_cell cell) {
    if (shape->type != CLACK_TILEMAP) return CLACK_ERR_KIND;
    return ck_is_in_map(ck_map_of(shape), cell) ? CLACK_OK : CLACK_ERR_RANGE;
}

static void disturb_cells(clack_world *world, ck_shape *shape, ck_span columns, ck_span rows) {
    const clack_tilemap *map = ck_map_of(shape);
    ck_disturb_terrain(world, shape,
                       (clack_aabb){ck_cell_corner(map, columns.first, rows.first),
                                    ck_cell_corner(map, columns.last + 1, rows.last + 1)});
}

static clack_status set_cell(clack_world *world, ck_shape *shape, ck_cell cell, uint16_t value) {
    const clack_tilemap *map = ck_map_of(shape);
    if (map->cell_bytes != 2 && value > UINT8_MAX) return CLACK_ERR_RANGE;
    if (value == ck_edited_value(world, shape, cell)) return CLACK_OK;
    ck_pool *pool = &world->tile_edit_pool;
    clack_tile_edit *edits = world->tile_edits;
    unsigned place;
    if (!find_edit(world, shape, cell, &place)) {
        if (pool->used == pool->capacity) return CLACK_ERR_TILE_EDITS_FULL;
        for (unsigned i = pool->used++; i > place; i--) edits[i] = edits[i - 1];
        if (pool->used > pool->peak) pool->peak = pool->used;
    }
    edits[place] =
        (clack_tile_edit){(uint32_t)ck_cell_number(map, cell), ck_shape_index(world, shape), value};
    if (value == ck_stored_value(map, cell))
        for (pool->used--; place < pool->used; place++) edits[place] = edits[place + 1];
    disturb_cells(world, shape, (ck_span){cell.column, cell.column}, (ck_span){cell.row, cell.row});
    return CLACK_OK;
}

clack_status clack_tile_set(clack_world *world, clack_shape map, int32_t column, int32_t row,
                            uint16_t value) {
    const ck_cell cell = {column, row};
    ck_shape *shape = ck_find_shape(world, map);
    clack_status status = ck_check_found(world, shape);
    if (!status) status = check_cell(shape, cell);
    if (!status) status = set_cell(world, shape, cell, value);
    return CK_REPORT(status);
}

uint16_t clack_tile_get(const clack_world *world, clack_shape map, int32_t column, int32_t row) {
    const ck_cell cell = {column, row};
    const ck_shape *shape = ck_find_shape(world, map);
    if (CK_REPORT(shape ? check_cell(shape, cell) : CLACK_ERR_HANDLE)) return 0;
    return (uint16_t)ck_edited_value(world, shape, cell);
}

clack_status clack_tilemap_changed(clack_world *world, clack_shape map, int32_t column, int32_t row,
                                   int32_t columns, int32_t rows) {
    clack_status status;
    ck_span across, down;
    ck_shape *shape = ck_open_terrain(world, map, CLACK_TILEMAP, &status);
    if (shape) status = ck_clip_cells(column, columns, ck_map_of(shape)->columns, &across);
    if (shape && !status) status = ck_clip_cells(row, rows, ck_map_of(shape)->rows, &down);
    if (shape && !status && across.first <= across.last && down.first <= down.last)
        disturb_cells(world, shape, across, down);
    return CK_REPORT(status);
}
