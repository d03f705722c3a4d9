/* What the files of tile maps share. */
#ifndef CLACK_TILES_H
#define CLACK_TILES_H

#include "clack_terrain.h"

typedef struct ck_cell {
    int32_t column, row;
} ck_cell;

CK_INLINE const clack_tilemap *ck_map_of(const ck_shape *shape) { return shape->form.terrain.data; }

CK_INLINE int32_t ck_cell_number(const clack_tilemap *map, ck_cell cell) {
    return cell.row * map->columns + cell.column;
}

CK_INLINE ck_cell ck_find_cell(const clack_tilemap *map, uint32_t child) {
    const uint32_t number = ck_cell_of(child), row = (uint32_t)ck_quotient((int32_t)number, map->columns);
    return (ck_cell){(int32_t)(number - row * map->columns), (int32_t)row};
}

CK_INLINE bool ck_is_in_map(const clack_tilemap *map, ck_cell cell) {
    return (uint32_t)cell.column < map->columns && (uint32_t)cell.row < map->rows;
}

/* The corner of least x and y, in the body's space. */
CK_INLINE vec2 ck_cell_corner(const clack_tilemap *map, int32_t column, int32_t row) {
    return ck_plus(map->origin,
                   (vec2){ck_multiple(map->tile_size.x, column), ck_multiple(map->tile_size.y, row)});
}

/* What the game's own array holds. */
CK_INLINE unsigned ck_stored_value(const clack_tilemap *map, ck_cell cell) {
    const int32_t at = cell.row * (map->stride ? map->stride : map->columns) + cell.column;
    return map->cell_bytes == 2 ? ((const uint16_t *)map->cells)[at] : ((const uint8_t *)map->cells)[at];
}

/* NULL for an empty one. */
CK_INLINE const clack_tile *ck_tile_for(const clack_tilemap *map, unsigned value) {
    const unsigned id =
        value & (map->id_mask ? map->id_mask : ~(unsigned)(map->flip_x | map->flip_y | map->flip_diagonal));
    return id < map->tile_count && map->tiles[id].type ? &map->tiles[id] : NULL;
}

/* clack_tile_edits.c */

/* With any edit applied. */
unsigned ck_edited_value(const clack_world *world, const ck_shape *shape, ck_cell cell);

CK_INLINE unsigned ck_cell_value(const clack_world *world, const ck_shape *shape, ck_cell cell) {
    return world->tile_edit_pool.used ? ck_edited_value(world, shape, cell)
                                      : ck_stored_value(ck_map_of(shape), cell);
}

/* clack_tile_children.c */

const clack_tile *ck_tile_at(const clack_world *world, const ck_shape *shape, ck_cell cell);
bool ck_next_tile(const clack_world *world, const ck_shape *shape, ck_child_walk *walk);
bool ck_load_tile(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                  ck_hull *hull);

/* Which way a tile faces if it is one-way, as in ck_traits. */
CK_INLINE uint16_t ck_tile_up(const ck_shape *shape, const clack_tile *tile) {
    if (!(tile->flags & CLACK_SHAPE_ONE_WAY)) return shape->as.solid.up;
    return ck_map_of(shape)->up.y < 0 ? 0xC000 : 0x4000;
}

CK_INLINE bool ck_is_solid_block(const ck_shape *shape, const clack_tile *tile) {
    return tile && tile->type == CLACK_TILE_FULL && !((tile->flags | shape->flags) & CK_NOT_SOLID);
}

/* Whether other maps of the same body could lie over this one. */
CK_INLINE bool ck_may_have_layers(const clack_world *world, const ck_shape *shape) {
    return shape->slot.next != CK_NONE || &world->shapes[ck_body_of(world, shape)->first_shape] != shape;
}

/* clack_tile_blocks.c */

bool ck_collide_block(const clack_world *world, const ck_shape *shape, uint32_t child, const ck_hull *hull,
                      const ck_hull *other, real margin, ck_manifold *manifold);
bool ck_cross_blocks(const clack_world *world, const ck_shape *shape, const ck_short_ray *ray,
                     ck_crossing *crossing, uint32_t *child);
void ck_remove_tile_ghosts(ck_seam *seam, real margin, ck_manifold *manifold);

#endif
