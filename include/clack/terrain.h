/* Terrain: tile maps, bitmaps, height fields and chains. clack reads it in place, so it may be `const` data
 * in flash. It takes one shape slot whatever its size, and no seam inside it gives a normal.
 *
 * Events, contacts and queries name the part that was touched by `cell`: row * columns + column in a tile
 * map, the same for blocks of 4 x 4 pixels in a bitmap, and otherwise the segment that starts at that point.
 */
#ifndef CLACK_TERRAIN_H
#define CLACK_TERRAIN_H

#include "shape.h"

CLACK_BEGIN_C_

enum {
    CLACK_TILE_EMPTY,
    CLACK_TILE_FULL,
    CLACK_TILE_SLOPE, /* solid from the tile's bottom up to a straight line */
    CLACK_TILE_PIECES /* any convex geometry */
};

/* What one tile id stands for. */
typedef struct clack_tile {
    uint8_t type;  /* CLACK_TILE_ */
    uint8_t flags; /* CLACK_SHAPE_SENSOR or CLACK_SHAPE_ONE_WAY */
    uint8_t piece_count;
    /* A slope's heights at its low-x and high-x sides, from 0 to 1 of the tile. */
    clack_real left, right;
    /* In units from the tile's corner of least x and y. They stay within the tile. */
    const clack_geometry *pieces;
    const clack_material *material; /* NULL is the map's own */
    uint32_t tag;                   /* 0 is the map's own */
} clack_tile;

/* Column c and row r cover origin + (c, r) * tile_size to origin + (c + 1, r + 1) * tile_size. */
typedef struct clack_tilemap {
    const void *cells;      /* uint8_t or uint16_t, starting at column 0 of row 0 */
    uint8_t cell_bytes;     /* 1 or 2; 0 means 1 */
    uint16_t columns, rows; /* at most 16,777,216 cells */
    int32_t stride;         /* cells from one row to the next, which may be negative; 0 means `columns` */
    uint16_t id_mask;       /* cell & id_mask is the tile id; 0 means every bit that is not a flip */
    /* The bit of a cell, if any, that mirrors its tile. The diagonal flip swaps x and y, applies first and
     * needs square tiles. One-way tiles face the map's `up` however they are flipped. */
    uint16_t flip_x, flip_y, flip_diagonal;
    const clack_tile *tiles; /* by id; ids past the end are empty */
    uint16_t tile_count;
    clack_vec2 origin, tile_size; /* units, in the body's space; a tile is 5 cm to 1,000 units across */
    clack_vec2 up;                /* (0, 1) or (0, -1), for slopes and one-way tiles; zero means (0, 1) */
} clack_tilemap;

/* Point i is at origin + (i * spacing, 0) + heights[i] * up. The free side is `up`. */
typedef struct clack_heightfield {
    const clack_real *heights; /* units */
    uint16_t count;            /* at least 2 */
    clack_vec2 origin;
    clack_real spacing; /* units */
    clack_vec2 up;      /* (0, 1) or (0, -1); zero means (0, 1) */
} clack_heightfield;

enum {
    CLACK_CHAIN_LOOP = 1, /* the last point joins the first */
    CLACK_CHAIN_FLIP = 2, /* free on the other side */
    CLACK_CHAIN_TWO_SIDED = 4
};

/* Segments from each point to the next, each 5 mm to CLACK_MAX_EXTENT long on either axis, or of no
 * length: a repeated point is passed over. The free side
 * of one that runs along (dx, dy) is (-dy, dx); things pass through from the other. */
typedef struct clack_chain {
    const clack_vec2 *points;
    uint16_t count; /* at least 2, or 3 for a loop */
    uint8_t flags;  /* CLACK_CHAIN_ */
    /* Optional; without it each touch tests every segment. The boxes round each run of 4 segments, then
     * those round each run of 4 of these boxes, and so on, until a level has no more than 4. */
    const clack_aabb *index;
    /* Optional, all three or none. Each segment has a place in `materials`; one past the end is the shape's
     * own. */
    const uint8_t *segment_materials;
    const clack_material *materials;
    uint8_t material_count;
} clack_chain;

/* One bit a pixel, with 1 solid and the leftmost in a byte's highest bit. Pixel (x, y) covers origin + (x, y)
 * * pixel_size to origin + (x + 1, y + 1) * pixel_size. The surface runs where half of the 8 x 8 pixels round
 * a point are solid. So it is smooth, corners are rounded, and what is under 5 pixels thick is not there. */
typedef struct clack_bitmap {
    uint8_t *bits;          /* row 0; only carving and filling write to it */
    uint16_t width, height; /* at most 16,384 each */
    int32_t stride;    /* bytes from one row to the next, which may be negative; 0 means (width + 7) / 8 */
    clack_vec2 origin; /* units, in the body's space */
    clack_real pixel_size; /* 4 mm to 250 units */
} clack_bitmap;

/* Enough boxes for the index of a chain of so many points. */
#define CLACK_CHAIN_INDEX_SIZE(points) ((points) / 3 + 8)

/* Writes a chain's index. CLACK_ERR_BUFFER if `capacity` boxes are too few. */
clack_status clack_chain_build_index(const clack_chain *chain, clack_aabb *index, int32_t capacity);

/* Add terrain to a static or kinematic body: CLACK_ERR_KIND for a dynamic one. Each borrows the struct
 * and all that it points to, which must stay in place while the shape lives, and change only as below.
 * Terrain stays within CLACK_MAX_POSITION of its body's origin, and is no more than that across. */
clack_status clack_add_tilemap(clack_world *world, clack_body body, const clack_tilemap *map,
                               const clack_shape_def *def, clack_shape *out);
clack_status clack_add_heightfield(clack_world *world, clack_body body, const clack_heightfield *field,
                                   const clack_shape_def *def, clack_shape *out);
clack_status clack_add_chain(clack_world *world, clack_body body, const clack_chain *chain,
                             const clack_shape_def *def, clack_shape *out);
clack_status clack_add_bitmap(clack_world *world, clack_body body, const clack_bitmap *bitmap,
                              const clack_shape_def *def, clack_shape *out);

/* A game may write to the cells, pixels or heights in its own RAM. It then names the region, before any other
 * call, for each shape that borrows them. Only what is near wakes. What is outside the terrain is passed
 * over. If heights are refused, as when adding them, put the old ones back.
 *
 * Snapshots and saves do not hold this data. Keep a copy beside each, and put it back before restoring or
 * loading; no region is named then. */
clack_status clack_tilemap_changed(clack_world *world, clack_shape map, int32_t column, int32_t row,
                                   int32_t columns, int32_t rows);
clack_status clack_bitmap_changed(clack_world *world, clack_shape bitmap, int32_t x, int32_t y, int32_t width,
                                  int32_t height);
clack_status clack_heightfield_changed(clack_world *world, clack_shape field, int32_t first, int32_t count);

/* Clear or set the pixels whose centres are in geometry that is placed in the world, and name that region. */
clack_status clack_bitmap_carve(clack_world *world, clack_shape bitmap, const clack_geometry *geometry,
                                clack_pose pose);
clack_status clack_bitmap_fill(clack_world *world, clack_shape bitmap, const clack_geometry *geometry,
                               clack_pose pose);

/* For an endless track: drops the first `by` heights, appends as many from `fresh`, and moves the body on by
 * as many spacings, so that the rest stay where they were. A negative `by` drops the last and prepends.
 * `heights` is the field's own array, apart from `fresh`. CLACK_ERR_KIND unless the body is static, with no
 * other shape and no joint. */
clack_status clack_heightfield_scroll(clack_world *world, clack_shape field, clack_real *heights,
                                      const clack_real *fresh, int32_t by);

/* One slot of the pool that holds changed tiles. */
typedef struct clack_tile_edit {
    uint32_t cell_;
    uint16_t shape_, value_;
} clack_tile_edit;

typedef struct clack_tile_edit_pool {
    clack_tile_edit *slots;
    uint32_t capacity;
} clack_tile_edit_pool;

/* Overrides a cell (id and flip bits) of one tile map shape, and wakes what is near it. An override takes
 * a slot until the cell is set back to the map's own value: CLACK_ERR_TILE_EDITS_FULL if there is none. */
clack_status clack_tile_set(clack_world *world, clack_shape map, int32_t column, int32_t row, uint16_t value);
uint16_t clack_tile_get(const clack_world *world, clack_shape map, int32_t column, int32_t row);

CLACK_END_C_
#endif
