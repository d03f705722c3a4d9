/* The kinds that a catalog may name. Each links only its own code. */
#include "../fields/clack_field.h"
#include "../terrain/clack_bitmap.h"
#include "../terrain/clack_tiles.h"
#include "clack_format.h"

const clack_joint_kind clack_revolute_kind = {&ck_revolute_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_prismatic_kind = {&ck_prismatic_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_wheel_kind = {&ck_wheel_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_distance_kind = {&ck_distance_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_rope_kind = {&ck_rope_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_weld_kind = {&ck_weld_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_mouse_kind = {&ck_mouse_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_motor_kind = {&ck_motor_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_pulley_kind = {&ck_pulley_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_gear_kind = {&ck_gear_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_ratchet_kind = {&ck_ratchet_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_no_collide_kind = {&ck_no_collide_kind, &ck_joint_stages_table, NULL};
const clack_joint_kind clack_field_kind = {NULL, NULL, ck_apply_fields};

/* The checksums are part of the save format. */

static uint32_t add_real(uint32_t crc, real x) { return ck_crc(crc, ck_bits_of(x)); }
static uint32_t add_vec(uint32_t crc, vec2 v) { return add_real(add_real(crc, v.x), v.y); }

static uint32_t add_polygon(uint32_t crc, const clack_polygon *polygon) {
    crc = ck_crc(crc, polygon->count);
    for (unsigned i = 0; i < polygon->count; i++)
        crc = add_vec(add_vec(crc, polygon->points[i]), polygon->normals[i]);
    return crc;
}

static uint32_t add_piece(uint32_t crc, const clack_geometry *piece) {
    crc = add_vec(add_vec(ck_crc(crc, piece->type), piece->center), piece->half);
    crc = add_real(add_vec(add_vec(add_real(crc, piece->angle), piece->a), piece->b), piece->radius);
    return piece->type == CLACK_POLYGON ? add_polygon(crc, piece->polygon) : crc;
}

static uint32_t add_material(uint32_t crc, const clack_material *material) {
    crc = add_real(add_real(add_real(crc, material->friction), material->restitution),
                   material->rolling_resistance);
    return add_real(add_real(crc, material->surface_speed), material->kick);
}

static uint32_t add_tile(uint32_t crc, const clack_tile *tile) {
    const clack_material *material = tile->material;
    crc = ck_crc(ck_crc(ck_crc(crc, tile->type), tile->flags), tile->tag);
    crc = ck_crc(add_real(add_real(crc, tile->left), tile->right), material != NULL);
    if (material) crc = add_material(crc, material);
    for (unsigned i = 0; tile->type == CLACK_TILE_PIECES && i < tile->piece_count; i++)
        crc = add_piece(crc, &tile->pieces[i]);
    return crc;
}

static uint32_t polygon_checksum(const void *data) { return add_polygon(0, data); }

static uint32_t tilemap_checksum(const void *data) {
    const clack_tilemap *map = data;
    const uint16_t numbers[] = {map->columns, map->rows,          map->id_mask,   map->flip_x,
                                map->flip_y,  map->flip_diagonal, map->tile_count};
    uint32_t crc = add_vec(add_vec(add_vec(0, map->origin), map->tile_size), map->up);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) crc = ck_crc(crc, numbers[i]);
    for (unsigned i = 0; i < map->tile_count; i++) crc = add_tile(crc, &map->tiles[i]);
    for (ck_cell cell = {0, 0}; cell.row < map->rows; cell.row++)
        for (cell.column = 0; cell.column < map->columns; cell.column++)
            crc = ck_crc(crc, ck_stored_value(map, cell));
    return crc;
}

static uint32_t heightfield_checksum(const void *data) {
    const clack_heightfield *field = data;
    uint32_t crc =
        ck_crc(add_vec(add_real(add_vec(0, field->origin), field->spacing), field->up), field->count);
    for (unsigned i = 0; i < field->count; i++) crc = add_real(crc, field->heights[i]);
    return crc;
}

static uint32_t chain_checksum(const void *data) {
    const clack_chain *chain = data;
    uint32_t crc = ck_crc(ck_crc(0, chain->flags), chain->count);
    for (unsigned i = 0; i < chain->count; i++) crc = add_vec(crc, chain->points[i]);
    if (!chain->segment_materials) return crc;
    for (unsigned i = 0; i < chain->material_count; i++) crc = add_material(crc, &chain->materials[i]);
    for (int32_t i = 0; i <= ck_last_segment(chain); i++) crc = ck_crc(crc, chain->segment_materials[i]);
    return crc;
}

static uint32_t bitmap_checksum(const void *data) {
    const clack_bitmap *bitmap = data;
    uint32_t crc = ck_crc(ck_crc(add_real(add_vec(0, bitmap->origin), bitmap->pixel_size), bitmap->width),
                          bitmap->height);
    for (int32_t y = 0; y < bitmap->height; y++)
        for (int32_t x = 0; x < bitmap->width; x += 8) {
            const int32_t spare = x + 8 - bitmap->width;
            crc = ck_crc(crc, (uint32_t)ck_bitmap_row(bitmap, y)[x >> 3] >> (spare > 0 ? spare : 0));
        }
    return crc;
}

static clack_status check_polygon(const clack_world *world, const void *data) {
    return ck_check_geometry(&(clack_geometry){.type = CLACK_POLYGON, .polygon = data},
                             ck_smallest_size(world));
}

const clack_borrowed_kind clack_polygon_kind = {CLACK_POLYGON, NULL, check_polygon, polygon_checksum};
const clack_borrowed_kind clack_tilemap_kind = {CLACK_TILEMAP, &ck_tilemap_kind, ck_check_tilemap,
                                                tilemap_checksum};
const clack_borrowed_kind clack_heightfield_kind = {CLACK_HEIGHTFIELD, &ck_heightfield_kind,
                                                    ck_check_heightfield, heightfield_checksum};
const clack_borrowed_kind clack_chain_kind = {CLACK_CHAIN, &ck_chain_kind, ck_check_chain, chain_checksum};
const clack_borrowed_kind clack_bitmap_kind = {CLACK_BITMAP, &ck_bitmap_kind, ck_check_bitmap,
                                               bitmap_checksum};
