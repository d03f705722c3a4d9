/* The polygons and terrain that a random game's shapes borrow, and the calls that change them. */
#include "arguments.h"
#include "calls.h"
#include "game.h"

enum { EACH = 2, SIDE = 6, TILES = 8, POINTS = 20, PIXELS = 24, SHARDS = 6 };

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
    uint8_t segment_materials[POINTS];
    clack_bitmap bitmap;
    uint8_t bits[PIXELS * PIXELS / 8];
    clack_polygon shards[SHARDS];
    int32_t shards_used;
} sets[EACH], kept[EACH];

void keep_scenery(void) { memcpy(kept, sets, sizeof sets); }
void restore_scenery(void) { memcpy(sets, kept, sizeof sets); }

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
        set->points[i] = i && one_in(8) ? set->points[i - 1] : any_vector(3 * the_climate.size);
        set->segment_materials[i] = (uint8_t)roll(2);
    }
    if (one_in(2)) {
        set->chain.segment_materials = set->segment_materials;
        set->chain.materials = &set->material;
        set->chain.material_count = 1;
    }
    if (one_in(2) && !clack_chain_build_index(&set->chain, set->index, COUNT(set->index)))
        set->chain.index = set->index;
}

static void draw_bitmap(struct scenery *set) {
    clack_bitmap *bitmap = &set->bitmap;
    *bitmap = (clack_bitmap){.bits = set->bits, .width = (uint16_t)(1 + roll(PIXELS))};
    bitmap->height = (uint16_t)(1 + roll(PIXELS));
    bitmap->origin = any_vector(2 * the_climate.size);
    bitmap->pixel_size = any_size(the_climate.size / 3);
    for (int i = 0; i < COUNT(set->bits); i++)
        set->bits[i] = (uint8_t)(one_in(3) ? roll(256) : one_in(3) ? 0 : 255);
}

void draw_scenery(void) {
    memset(sets, 0, sizeof sets);
    for (int i = 0; i < EACH; i++) {
        draw_polygon(&sets[i]);
        draw_map(&sets[i]);
        draw_lines(&sets[i]);
        draw_bitmap(&sets[i]);
    }
}

const clack_polygon *any_polygon(void) { return goes_wild() ? NULL : &sets[roll(EACH)].polygon; }
const clack_tilemap *any_tilemap(void) { return goes_wild() ? NULL : &sets[roll(EACH)].map; }
const clack_heightfield *any_heightfield(void) { return goes_wild() ? NULL : &sets[roll(EACH)].field; }
const clack_chain *any_chain(void) { return goes_wild() ? NULL : &sets[roll(EACH)].chain; }

const clack_bitmap *any_bitmap(void) { return goes_wild() ? NULL : &sets[roll(EACH)].bitmap; }

const clack_catalog *scenery_catalog(void) {
    static const clack_joint_kind *const kinds[] = {
        &clack_ratchet_kind, &clack_gear_kind,      &clack_pulley_kind,   &clack_motor_kind,
        &clack_mouse_kind,   &clack_weld_kind,      &clack_rope_kind,     &clack_distance_kind,
        &clack_wheel_kind,   &clack_prismatic_kind, &clack_revolute_kind, &clack_no_collide_kind,
        &clack_field_kind};
    static clack_borrowed geometry[(5 + SHARDS) * EACH];
    static const clack_catalog catalog = {geometry, COUNT(geometry), kinds, COUNT(kinds)};
    clack_borrowed *next = geometry;
    for (const struct scenery *set = sets; set < sets + EACH; set++) {
        *next++ = (clack_borrowed){&clack_polygon_kind, &set->polygon};
        *next++ = (clack_borrowed){&clack_tilemap_kind, &set->map};
        *next++ = (clack_borrowed){&clack_heightfield_kind, &set->field};
        *next++ = (clack_borrowed){&clack_chain_kind, &set->chain};
        *next++ = (clack_borrowed){&clack_bitmap_kind, &set->bitmap};
        for (int i = 0; i < SHARDS; i++) *next++ = (clack_borrowed){&clack_polygon_kind, &set->shards[i]};
    }
    return &catalog;
}

/* Any number of shapes may borrow what has changed. */
static void name_all_terrain(clack_world *world) {
    for (clack_shape shape = {0}; (shape = clack_shape_next(world, shape)).id;) {
        const int type = clack_shape_geometry(world, shape).type;
        if (type == CLACK_TILEMAP) assert_ok(clack_tilemap_changed(world, shape, 0, 0, SIDE, SIDE));
        if (type == CLACK_HEIGHTFIELD) assert_ok(clack_heightfield_changed(world, shape, 0, POINTS));
    }
}

clack_status make_clack_tilemap_changed(clack_world *world) {
    const clack_shape map = of_type_or(CLACK_TILEMAP, any_shape(world));
    const int32_t column = any_count(SIDE), rows = any_count(SIDE);
    const clack_status status = clack_tilemap_changed(world, map, column, 0, 1, rows);
    if (status) return status;
    struct scenery *set = &sets[roll(EACH)];
    for (int i = roll(4); i < COUNT(set->cells); i += 4) set->cells[i] = (uint16_t)(roll(65536) & 0xF7F7);
    name_all_terrain(world);
    return CLACK_OK;
}

clack_status make_clack_heightfield_changed(clack_world *world) {
    const clack_shape field = of_type_or(CLACK_HEIGHTFIELD, any_shape(world));
    const int32_t first = any_count(POINTS);
    const clack_status status = clack_heightfield_changed(world, field, first, any_count(POINTS));
    if (status) return status;
    /* It moves a height to its neighbour's, which keeps the field in range. */
    clack_real *heights = sets[roll(EACH)].heights;
    heights[0] = heights[1];
    name_all_terrain(world);
    return CLACK_OK;
}

clack_status make_clack_heightfield_scroll(clack_world *world) {
    clack_shape field = of_type_or(CLACK_HEIGHTFIELD, any_shape(world));
    struct scenery *set = &sets[roll(EACH)];
    clack_body body;
    /* By chance a field is seldom alone on a static body. */
    const bool made = one_in(4) && !clack_body_create(world, NULL, &body);
    if (made) (void)clack_add_heightfield(world, body, &set->field, NULL, &field);
    clack_real fresh[3];
    for (int i = 0; i < COUNT(fresh); i++) fresh[i] = any_number(the_climate.size);
    const clack_status status = clack_heightfield_scroll(world, field, set->heights, fresh, roll(7) - 3);
    game.ledger.scrolled |= !status;
    if (!status) name_all_terrain(world);
    return made ? CLACK_OK : status;
}

static void assert_good_polygon(const clack_polygon *polygon) {
    const clack_geometry geometry = {.type = CLACK_POLYGON, .polygon = polygon};
    assert_ok(clack_geometry_distance(&geometry, (clack_pose){{0, 0}, 0}, &geometry, (clack_pose){{0, 0}, 0},
                                      &(clack_closest){0}));
}

clack_status make_clack_polygon_cut(clack_world *world) {
    const clack_vec2 from = any_vector(the_climate.size), to = any_vector(the_climate.size);
    clack_cut cut;
    if (clack_polygon_cut(world, any_polygon(), from, to, &cut)) return ONLY_READ;
    for (int i = 0; i < cut.count; i++) assert_good_polygon(&cut.pieces[i]);
    return ONLY_READ;
}

clack_status make_clack_polygon_reduce(clack_world *world) {
    const clack_vec2 *points = sets[roll(EACH)].points;
    clack_polygon polygon;
    if (!clack_polygon_reduce(world, points, roll(POINTS + 1), &polygon)) assert_good_polygon(&polygon);
    return ONLY_READ;
}

clack_status make_clack_outline_split(clack_world *world) {
    const clack_vec2 *points = sets[roll(EACH)].points;
    clack_polygon pieces[2];
    const int32_t count =
        clack_outline_split(world, points + 2, roll(one_in(4) ? POINTS - 1 : 7), pieces, COUNT(pieces));
    for (int i = 0; i < count && i < COUNT(pieces); i++) assert_good_polygon(&pieces[i]);
    return ONLY_READ;
}

clack_status make_clack_body_cut(clack_world *world) {
    struct scenery *set = &sets[roll(EACH)];
    const clack_body body = any_body(world);
    const bool through = clack_body_is_valid(world, body) && !one_in(4);
    const clack_vec2 from = through ? clack_body_center(world, body) : any_point(), to = any_point();
    clack_split split;
    const clack_status status = clack_body_cut(world, body, from, to, set->shards + set->shards_used,
                                               SHARDS - set->shards_used, &split);
    if (!status) set->shards_used += split.polygons_used;
    return status;
}
