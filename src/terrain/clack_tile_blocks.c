/* Short ways for what most of a map is: solid full tiles, and empty cells. They leave the rim of the map, and
 * layered maps, to the long way. */
#include "clack_tiles.h"

CK_INLINE bool is_inland(const clack_tilemap *map, ck_cell cell) {
    return cell.column > 0 && cell.column < map->columns - 1 && cell.row > 0 && cell.row < map->rows - 1;
}

CK_INLINE const clack_tile *tile_beside(const clack_world *world, const ck_shape *shape, ck_cell cell,
                                        int32_t columns, int32_t rows) {
    return ck_tile_for(ck_map_of(shape),
                       ck_cell_value(world, shape, (ck_cell){cell.column + columns, cell.row + rows}));
}

/* In the middle of a floor or a wall, a block has only one face that can be touched from in front. */
bool ck_collide_block(const clack_world *world, const ck_shape *shape, uint32_t child, const ck_hull *hull,
                      const ck_hull *other, real margin, ck_manifold *manifold) {
    const ck_cell cell = ck_find_cell(ck_map_of(shape), child);
    if (!is_inland(ck_map_of(shape), cell) || ck_may_have_layers(world, shape) ||
        !ck_is_solid_block(shape, tile_beside(world, shape, cell, 0, 0)))
        return false;
    const vec2 middle = ck_hull_middle(other), low = hull->points[3], high = hull->points[1];
    const int face = middle.y > high.y ? 1 : middle.y < low.y ? 3 : middle.x > high.x ? 0 : 2;
    if (face == 2 && middle.x >= low.x) return false;
    const int32_t step = 1 - (face & 2), columns = face & 1 ? 0 : step, rows = face & 1 ? step : 0;
    if (tile_beside(world, shape, cell, columns, rows) ||
        !ck_is_solid_block(shape, tile_beside(world, shape, cell, rows, columns)) ||
        !ck_is_solid_block(shape, tile_beside(world, shape, cell, -rows, -columns)))
        return false;
    /* The neighbours carry the face on, so what misses this stretch of it meets theirs. */
    ck_collide_face(hull, face, other, margin, manifold);
    return true;
}

/* A full tile's faces are +x, +y, -x and -y. */
static ck_face_state look_beside(const ck_seam *s, int face) {
    const int32_t step = 1 - (face & 2);
    const ck_cell cell = {s->column + (face & 1 ? 0 : step), s->row + (face & 1 ? step : 0)};
    if (s->detail != CLACK_TILE_FULL) return CK_FACE_UNSURE;
    if (!ck_is_in_map(ck_map_of(s->shape), cell)) return CK_FACE_AT_RIM;
    const clack_tile *tile = ck_tile_at(s->world, s->shape, cell);
    if (!tile) return ck_may_have_layers(s->world, s->shape) ? CK_FACE_AT_RIM : CK_FACE_OPEN;
    return ck_is_solid_block(s->shape, tile) ? CK_FACE_FLUSH : CK_FACE_UNSURE;
}

void ck_remove_tile_ghosts(ck_seam *seam, real margin, ck_manifold *manifold) {
    const ck_cell cell = ck_find_cell(ck_map_of(seam->shape), seam->child);
    const clack_tile *tile = ck_tile_at(seam->world, seam->shape, cell);
    seam->look = look_beside;
    seam->column = (uint16_t)cell.column;
    seam->row = (uint16_t)cell.row;
    seam->detail = tile->type;
    seam->flags |= tile->flags;
    ck_close_seam(seam, margin, manifold);
}

/* Steps from cell to cell, mirrored so that the ray runs toward +x and +y. It is unsure wherever the ray
 * comes within a hair of a corner, or starts or ends within a hair of an edge. */
bool ck_cross_blocks(const clack_world *world, const ck_shape *shape, const ck_short_ray *ray,
                     ck_crossing *crossing, uint32_t *child) {
    const clack_tilemap *map = ck_map_of(shape);
    const vec2 size = map->tile_size, start = ck_far_minus(ray->origin, map->origin);
    const real hair = ck_hair(world);
    if (!(start.x > 0 && start.x < ck_multiple(size.x, map->columns) && start.y > 0 &&
          start.y < ck_multiple(size.y, map->rows)) ||
        ck_may_have_layers(world, shape))
        return false;
    ck_cell cell = {ck_lengths_in(start.x, size.x), ck_lengths_in(start.y, size.y)};
    const int32_t columns = ray->direction.x < 0 ? -1 : 1, rows = ray->direction.y < 0 ? -1 : 1;
    const ck_dir way = {ck_abs(ray->direction.x), ck_abs(ray->direction.y)};
    vec2 corner =
        ck_minus(ck_cell_corner(map, cell.column + (columns > 0), cell.row + (rows > 0)), ray->origin);
    corner = (vec2){columns > 0 ? corner.x : -corner.x, rows > 0 ? corner.y : -corner.y};
    if (ck_min(corner.x, corner.y) < hair || ck_min(size.x - corner.x, size.y - corner.y) < hair ||
        !is_inland(map, cell) || tile_beside(world, shape, cell, 0, 0))
        return false;
    const vec2 end = ck_stretch(way, ray->length);
    crossing->distance = CLACK_REAL_MAX;
    while (corner.x < end.x + hair || corner.y < end.y + hair) {
        const real side = ck_across(corner, way);
        const bool on_x = side > 0;
        cell = (ck_cell){cell.column + (on_x ? columns : 0), cell.row + (on_x ? 0 : rows)};
        if (ck_abs(side) < hair || !is_inland(map, cell)) return false;
        const clack_tile *tile = tile_beside(world, shape, cell, 0, 0);
        if (tile) {
            const unit slope = on_x ? way.x : way.y;
            crossing->distance = on_x ? corner.x : corner.y;
            if (slope != UNIT(1))
                crossing->distance =
                    ck_times(crossing->distance, ck_scale_div(SCALE(1), ck_scale_of_unit(slope)));
            crossing->normal =
                on_x ? (ck_dir){ck_multiple(-UNIT(1), columns), 0} : (ck_dir){0, ck_multiple(-UNIT(1), rows)};
            *child = ck_first_child(ck_cell_number(map, cell));
            return ck_is_solid_block(shape, tile) && slope > UNIT(0.05);
        }
        corner = (vec2){corner.x + (on_x ? size.x : 0), corner.y + (on_x ? 0 : size.y)};
    }
    return true;
}
