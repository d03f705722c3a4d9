/* The polygons and terrain that a random game's shapes borrow. */
#include "arguments.h"

enum { EACH = 2, SIDE = 6, TILES = 8, POINTS = 20 };

static struct scenery {
    clack_polygon polygon;
    clack_tilemap map;
    uint16_t cells[SIDE * SIDE];
    clack_tile tiles[TILES];
    clack_geometry pieces[2];
    clack_material material;
    clack_heightfield field;
    clack_real heights[POINTS];
    clack_chain chain;
    clack_vec2 points[POINTS];
    clack_aabb index[CLACK_CHAIN_INDEX_SIZE(POINTS)];
} sets[EACH];

static clack_vec2 any_up(void) {
    if (goes_wild()) return any_vector(1);
    return vec(0, roll(3) - 1);
}

static void draw_polygon(struct scenery *set) {
    clack_polygon *polygon = &set->polygon;
    polygon->count = (uint8_t)(3 + roll(CLACK_MAX_POLYGON_POINTS - 2));
    for (int i = 0; i < polygon->count; i++) polygon->points[i] = any_vector(the_climate.size);
    if (!one_in(8)) (void)clack_polygon_hull(polygon->points, polygon->count, polygon);
    if (one_in(2)) memset(polygon->normals, 0, sizeof polygon->normals);
}

static void draw_tiles(struct scenery *set, double side) {
    const clack_material *material = any_material();
    if (material) set->material = *material;
    set->pieces[0] =
        (clack_geometry){.type = CLACK_CIRCLE, .center = {held_real(side / 2), held_real(side / 2)}};
    set->pieces[1] = set->pieces[0];
    set->pieces[0].radius = any_size(side / 2);
    set->pieces[1].type = CLACK_BOX;
    set->pieces[1].half.x = held_real(side / 2);
    set->pieces[1].half.y = any_size(side / 2);
    for (int id = 1; id < TILES; id++) {
        clack_tile *tile = &set->tiles[id];
        *tile = (clack_tile){.type = (uint8_t)roll(4), .pieces = set->pieces, .tag = (uint32_t)id % 2};
        if (one_in(3)) tile->flags = one_in(2) ? CLACK_SHAPE_SENSOR : CLACK_SHAPE_ONE_WAY;
        if (one_in(3)) tile->material = &set->material;
        if (tile->type == CLACK_TILE_PIECES) tile->piece_count = (uint8_t)(1 + roll(2));
        if (tile->type != CLACK_TILE_SLOPE) continue;
        tile->left = any_size(1);
        tile->right = any_size(1);
    }
}

static void draw_map(struct scenery *set) {
    clack_tilemap *map = &set->map;
    *map = (clack_tilemap){.cells = set->cells, .tiles = set->tiles, .tile_count = TILES};
    map->cell_bytes = (uint8_t)roll(3);
    map->columns = (uint16_t)(1 + roll(SIDE));
    map->rows = (uint16_t)(1 + roll(SIDE));
    if (one_in(4)) {
        map->stride = -SIDE;
        map->cells = (const uint8_t *)set->cells + SIDE * (SIDE - 1) * (map->cell_bytes == 2 ? 2 : 1);
    }
    map->tile_size.x = map->tile_size.y = any_length();
    if (one_in(3))
        map->tile_size.y = any_length();
    else
        map->flip_diagonal = 0x20;
    map->flip_x = 0x80;
    map->flip_y = 0x40;
    map->id_mask = 0x0F;
    map->origin = any_vector(2 * the_climate.size);
    map->up = any_up();
    for (int i = 0; i < COUNT(set->cells); i++) set->cells[i] = (uint16_t)(roll(65536) & 0xF7F7);
    draw_tiles(set, fmin(to_double(map->tile_size.x), to_double(map->tile_size.y)));
}

static void draw_lines(struct scenery *set) {
    set->field = (clack_heightfield){.heights = set->heights, .count = (uint16_t)roll(POINTS + 1)};
    set->field.origin = any_vector(2 * the_climate.size);
    set->field.spacing = any_length();
    set->field.up = any_up();
    set->chain = (clack_chain){.points = set->points, .count = (uint16_t)roll(POINTS + 1)};
    set->chain.flags = (uint8_t)any_flags(3);
    for (int i = 0; i < POINTS; i++) {
        set->heights[i] = any_number(the_climate.size);
        set->points[i] = any_vector(3 * the_climate.size);
    }
    if (one_in(2) && !clack_chain_build_index(&set->chain, set->index, COUNT(set->index)))
        set->chain.index = set->index;
}

void draw_scenery(void) {
    memset(sets, 0, sizeof sets);
    for (int i = 0; i < EACH; i++) {
        draw_polygon(&sets[i]);
        draw_map(&sets[i]);
        draw_lines(&sets[i]);
    }
}

const clack_polygon *any_polygon(void) { return goes_wild() ? NULL : &sets[roll(EACH)].polygon; }
const clack_tilemap *any_tilemap(void) { return goes_wild() ? NULL : &sets[roll(EACH)].map; }
const clack_heightfield *any_heightfield(void) { return goes_wild() ? NULL : &sets[roll(EACH)].field; }
const clack_chain *any_chain(void) { return goes_wild() ? NULL : &sets[roll(EACH)].chain; }

const clack_catalog *scenery_catalog(void) {
    static const clack_joint_kind *const kinds[] = {
        &clack_ratchet_kind, &clack_gear_kind,      &clack_pulley_kind,   &clack_motor_kind,
        &clack_mouse_kind,   &clack_weld_kind,      &clack_rope_kind,     &clack_distance_kind,
        &clack_wheel_kind,   &clack_prismatic_kind, &clack_revolute_kind, &clack_no_collide_kind};
    static clack_borrowed geometry[4 * EACH];
    static const clack_catalog catalog = {geometry, COUNT(geometry), kinds, COUNT(kinds)};
    for (int i = 0; i < EACH; i++) {
        geometry[4 * i] = (clack_borrowed){&clack_polygon_kind, &sets[i].polygon};
        geometry[4 * i + 1] = (clack_borrowed){&clack_tilemap_kind, &sets[i].map};
        geometry[4 * i + 2] = (clack_borrowed){&clack_heightfield_kind, &sets[i].field};
        geometry[4 * i + 3] = (clack_borrowed){&clack_chain_kind, &sets[i].chain};
    }
    return &catalog;
}
