/* Finding the tiles of a map, and turning them into hulls. */
#include "clack_tiles.h"

const clack_tile *ck_tile_at(const clack_world *world, const ck_shape *shape, ck_cell cell) {
    return ck_tile_for(ck_map_of(shape), ck_cell_value(world, shape, cell));
}

/* A walk's state. COLUMNS has the first and the last in its halves; ROWS has the present one and the last. */
enum { COLUMN, COLUMNS, ROWS, PIECES_LEFT };

CK_INLINE int32_t pack_halves(int32_t low, int32_t high) {
    return (int32_t)((uint32_t)low | (uint32_t)high << 16);
}
CK_INLINE int32_t low_half(int32_t halves) { return halves & 0xFFFF; }
CK_INLINE int32_t high_half(int32_t halves) { return (int32_t)((uint32_t)halves >> 16); }

static void start_walk(const clack_tilemap *map, ck_child_walk *walk) {
    const clack_aabb *box = &walk->box;
    const ck_span columns =
        ck_cells_between(map->origin.x, map->tile_size.x, map->columns, box->min.x, box->max.x);
    const ck_span rows = ck_cells_between(map->origin.y, map->tile_size.y, map->rows, box->min.y, box->max.y);
    walk->started = true;
    walk->state[COLUMN] = columns.first;
    walk->state[COLUMNS] = pack_halves(columns.first, columns.last);
    walk->state[ROWS] = pack_halves(rows.first, rows.last);
    walk->state[PIECES_LEFT] = 0;
}

bool ck_next_tile(const clack_world *world, const ck_shape *shape, ck_child_walk *walk) {
    const clack_tilemap *map = ck_map_of(shape);
    int32_t *state = walk->state;
    if (!walk->started) start_walk(map, walk);
    if (state[PIECES_LEFT]) {
        state[PIECES_LEFT]--;
        walk->child++;
        return true;
    }
    const int32_t last_column = high_half(state[COLUMNS]), last_row = high_half(state[ROWS]);
    unsigned empty = ~0U; /* most empty cells are alike */
    for (ck_cell cell = {state[COLUMN], low_half(state[ROWS])}; cell.row <= last_row; cell.row++) {
        for (; cell.column <= last_column; cell.column++) {
            const unsigned value = ck_cell_value(world, shape, cell);
            if (value == empty) continue;
            const clack_tile *tile = ck_tile_for(map, value);
            if (!tile) {
                empty = value;
                continue;
            }
            state[COLUMN] = cell.column + 1;
            state[ROWS] = pack_halves(cell.row, last_row);
            if (tile->type == CLACK_TILE_PIECES) state[PIECES_LEFT] = tile->piece_count - 1;
            walk->child = ck_first_child(ck_cell_number(map, cell));
            return true;
        }
        cell.column = low_half(state[COLUMNS]);
    }
    return false;
}

CK_INLINE void load_rectangle(vec2 low, vec2 high, ck_hull *hull) {
    hull->count = 4;
    hull->radius = 0;
    hull->points[0] = (vec2){high.x, low.y};
    hull->points[1] = high;
    hull->points[2] = (vec2){low.x, high.y};
    hull->points[3] = low;
    hull->normals[0] = (ck_dir){UNIT(1), 0};
    hull->normals[1] = (ck_dir){0, UNIT(1)};
    hull->normals[2] = (ck_dir){-UNIT(1), 0};
    hull->normals[3] = (ck_dir){0, -UNIT(1)};
}

static void add_edge(ck_hull *hull, vec2 start, ck_dir normal) {
    hull->points[hull->count] = start;
    hull->normals[hull->count++] = normal;
}

/* From the tile's corner, with y up. */
CK_NOINLINE static void load_slope(const clack_tile *tile, vec2 size, ck_hull *hull) {
    const real left = ck_part(size.y, tile->left), right = ck_part(size.y, tile->right);
    ck_dir top;
    ck_direction((vec2){left - right, size.x}, &top);
    hull->count = 0;
    hull->radius = 0;
    add_edge(hull, (vec2){0, 0}, (ck_dir){0, -UNIT(1)});
    if (right > 0) add_edge(hull, (vec2){size.x, 0}, (ck_dir){UNIT(1), 0});
    add_edge(hull, (vec2){size.x, right}, top);
    if (left > 0) add_edge(hull, (vec2){0, left}, (ck_dir){-UNIT(1), 0});
}

CK_NOINLINE static void load_piece(const clack_geometry *piece, ck_hull *hull) {
    ck_form form;
    ck_pack_geometry(piece, &form);
    ck_load_hull(piece->type, &form, &ck_unmoved, hull);
}

/* Mirroring turns a hull inside out, and this puts it right. */
static void reverse(ck_hull *hull) {
    for (int i = 0, j = hull->count - 1; i < j; i++, j--) {
        const vec2 point = hull->points[i];
        const ck_dir normal = hull->normals[i];
        hull->points[i] = hull->points[j];
        hull->points[j] = point;
        hull->normals[i] = hull->normals[j - 1];
        hull->normals[j - 1] = normal;
    }
}

/* Flips a hull that is measured from its tile's corner, and moves that corner to `low`. */
static void place(vec2 low, vec2 high, bool diagonal, bool flip_x, bool flip_y, ck_hull *hull) {
    for (int i = 0; i < hull->count; i++) {
        const vec2 point = diagonal ? (vec2){hull->points[i].y, hull->points[i].x} : hull->points[i];
        hull->points[i] =
            (vec2){flip_x ? high.x - point.x : low.x + point.x, flip_y ? high.y - point.y : low.y + point.y};
        if (hull->count == 1) return;
        const ck_dir normal = diagonal ? (ck_dir){hull->normals[i].y, hull->normals[i].x} : hull->normals[i];
        hull->normals[i] = (ck_dir){flip_x ? -normal.x : normal.x, flip_y ? -normal.y : normal.y};
    }
    if (diagonal ^ flip_x ^ flip_y) reverse(hull);
}

/* Neighbours work out the corners that they share in the same way, so rounding opens no crack. */
CK_NOINLINE static void put_in_cell(const clack_tilemap *map, ck_cell cell, unsigned value,
                                    const vec2 *origin, ck_hull *hull) {
    const vec2 low = ck_minus(ck_cell_corner(map, cell.column, cell.row), *origin);
    const vec2 high = ck_minus(ck_cell_corner(map, cell.column + 1, cell.row + 1), *origin);
    const unsigned type = ck_tile_for(map, value)->type;
    if (type == CLACK_TILE_FULL) {
        load_rectangle(low, high, hull);
        return;
    }
    const bool diagonal = value & map->flip_diagonal;
    const bool hangs =
        type == CLACK_TILE_SLOPE && map->up.y < 0; /* one more flip of y, before the diagonal one */
    place(low, high, diagonal, ((value & map->flip_x) != 0) != (hangs && diagonal),
          ((value & map->flip_y) != 0) != (hangs && !diagonal), hull);
}

bool ck_load_tile(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                  ck_hull *hull) {
    const clack_tilemap *map = ck_map_of(shape);
    const ck_cell cell = ck_find_cell(map, child);
    const unsigned value = ck_cell_value(world, shape, cell), piece = child & 0xFF;
    const clack_tile *tile = ck_tile_for(map, value);
    if (!tile || piece >= (tile->type == CLACK_TILE_PIECES ? tile->piece_count : 1U)) return false;
    if (tile->type == CLACK_TILE_SLOPE) load_slope(tile, map->tile_size, hull);
    if (tile->type == CLACK_TILE_PIECES) load_piece(&tile->pieces[piece], hull);
    put_in_cell(map, cell, value, &origin, hull);
    return true;
}
