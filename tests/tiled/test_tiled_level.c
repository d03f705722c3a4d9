/* A converted map, sampler.tmx, as the kernel sees it. Figures are pixels, y down. */
#include "sampler.h"
#include "support/support.h"

static clack_shape shapes[SAMPLER_SHAPES];

static clack_world *sampler_world(void) {
    clack_world *world = new_world_with((world_options){.units_per_meter = 100});
    assert_ok(clack_level_create(world, &sampler_map, shapes));
    return world;
}

static int32_t count_at(const clack_world *world, double x, double y) {
    clack_overlap found;
    return clack_overlap_point(world, vec(x, y), NULL, &found, 1);
}

static const clack_level_object *object(int index) { return &sampler_map.objects[index]; }

static clack_shape first_shape_of(int index) { return shapes[object(index)->first_shape]; }

TEST(it_takes_the_slots_that_its_header_says) {
    clack_world *world = sampler_world();
    assert_int_equal(clack_world_stats(world).used.bodies, SAMPLER_BODIES);
    assert_int_equal(clack_world_stats(world).used.shapes, SAMPLER_SHAPES);
    clack_level_destroy(world, shapes, SAMPLER_SHAPES);
    assert_int_equal(clack_world_stats(world).used.bodies, 0);
}

TEST(a_full_pool_leaves_none_of_it) {
    for (int short_of_bodies = 0; short_of_bodies < 2; short_of_bodies++) {
        const int needed = short_of_bodies ? SAMPLER_BODIES : SAMPLER_SHAPES;
        for (int room = 0; room < needed; room++) {
            clack_counts capacity = generous;
            *(short_of_bodies ? &capacity.bodies : &capacity.shapes) = (uint16_t)room;
            if (capacity.moving > capacity.bodies) capacity.moving = capacity.bodies;
            clack_world *world =
                new_world_with((world_options){.capacity = &capacity, .units_per_meter = 16});
            assert_status(clack_level_create(world, &sampler_map, shapes),
                          short_of_bodies ? CLACK_ERR_BODIES_FULL : CLACK_ERR_SHAPES_FULL);
            assert_int_equal(clack_world_stats(world).used.bodies, 0);
            assert_sound(world);
        }
    }
}

TEST(a_half_tile_is_flipped) {
    const clack_world *world = sampler_world();
    for (int x = 4; x < 16; x += 8) {
        for (int y = 4; y < 16; y += 8) {
            assert_int_equal(count_at(world, x, y), y > 8);      /* 1 */
            assert_int_equal(count_at(world, 16 + x, y), y < 8); /* 0x40000001 */
            assert_int_equal(count_at(world, 32 + x, y), x < 8); /* 0xA0000001 */
        }
    }
}

/* The bottom row has one slope in all eight flips: diagonal is bit 0 of the column, y bit 1 and x bit 2. */
TEST(a_slope_is_flipped) {
    const clack_world *world = sampler_world();
    for (int column = 0; column < 8; column++) {
        for (int x = 1; x < 16; x += 2) {
            for (int y = 1; y < 16; y += 2) {
                const int u = column & 4 ? 16 - x : x, v = column & 2 ? 16 - y : y;
                const bool solid = column & 1 ? 2 * u + v > 32 : 2 * v + u > 32;
                assert_int_equal(count_at(world, 16 * column + x, 32 + y), solid);
            }
        }
    }
}

TEST(a_tile_has_pieces_a_tag_and_flags) {
    const clack_world *world = sampler_world();
    assert_true(count_at(world, 50, 1) && count_at(world, 55, 6) && count_at(world, 61, 3));
    assert_int_equal(count_at(world, 54, 2), 0);
    clack_hit hit;
    assert_true(clack_ray_nearest(world, vec(56, 10), vec(56, 20), NULL, &hit));
    assert_vec_near(hit.point, 56, 13, 0.01);
    assert_int_equal(hit.tag, SAMPLER_TAG_RUBBLE);
    assert_int_equal(hit.shape.id, shapes[SAMPLER_LAYER_GROUND].id);

    clack_overlap water;
    assert_int_equal(count_at(world, 72, 8), 0);
    assert_int_equal(
        clack_overlap_point(world, vec(72, 8), &(clack_query){.flags = CLACK_QUERY_SENSORS}, &water, 1), 1);
    assert_int_equal(water.tag, SAMPLER_TAG_WATER);

    /* A circle of radius 12 at (108, 12) overhangs three more cells. */
    assert_true(count_at(world, 115, 19) && count_at(world, 118, 12) && count_at(world, 108, 22));
    assert_int_equal(count_at(world, 118, 22), 0);
}

TEST(a_concave_l_covers_768_square_pixels) {
    const clack_world *world = sampler_world();
    int covered = 0;
    for (int x = -4; x < 36; x += 2) {
        for (int y = 96; y < 136; y += 2) covered += 4 * count_at(world, x + 0.5, y + 1.25);
    }
    assert_int_equal(covered, 768);
    assert_int_equal(count_at(world, 24, 108), 0);
}

TEST(objects_keep_their_places_and_properties) {
    const clack_world *world = sampler_world();
    const clack_shape ice = first_shape_of(SAMPLER_OBJECT_ICE);
    assert_real_near(clack_shape_material(world, ice).friction, 0.125, 0);
    assert_int_equal(clack_shape_filter(world, ice).category, 4);
    assert_int_equal(clack_shape_flags(world, ice), CLACK_SHAPE_ONE_WAY);
    assert_vec_near(clack_shape_bounds(world, ice).min, 84, 100, 0.01);
    assert_vec_near(clack_shape_bounds(world, ice).max, 100, 132, 0.01);
    assert_true(count_at(world, 20005, 128));

    assert_string_equal(object(SAMPLER_OBJECT_START)->name, "start");
    assert_int_equal(object(SAMPLER_OBJECT_START)->tag, SAMPLER_TAG_HERO);
    assert_vec_near(object(SAMPLER_OBJECT_START)->position, 5, 94, 0);
    assert_vec_near(object(SAMPLER_OBJECT_SPARK)->position, 60, 9, 0);
    assert_vec_near(object(SAMPLER_OBJECT_PATH)->points[1], 600, 150, 0);
}

TEST(a_loop_is_free_outside_and_a_polyline_on_both_sides) {
    const clack_world *world = sampler_world();
    assert_true(clack_ray_any(world, vec(390, 115), vec(410, 115), NULL));
    assert_false(clack_ray_any(world, vec(410, 115), vec(390, 115), NULL));
    assert_true(clack_ray_any(world, vec(155, 190), vec(155, 210), NULL));
    assert_true(clack_ray_any(world, vec(155, 210), vec(155, 190), NULL));
}

TEST(a_chains_index_is_the_one_that_clack_would_build) {
    static const int names[] = {SAMPLER_OBJECT_HILLS, SAMPLER_OBJECT_ISLAND};
    static const int boxes[] = {5 + 2, 3}; /* for 19 segments, and for 10 */
    for (int i = 0; i < COUNT(names); i++) {
        const clack_chain *chain = sampler_map.shapes[object(names[i])->first_shape].chain;
        clack_aabb index[CLACK_CHAIN_INDEX_SIZE(20)];
        assert_ok(clack_chain_build_index(chain, index, COUNT(index)));
        assert_memory_equal(chain->index, index, boxes[i] * sizeof index[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_the_slots_that_its_header_says),
        cmocka_unit_test(a_full_pool_leaves_none_of_it),
        cmocka_unit_test(a_half_tile_is_flipped),
        cmocka_unit_test(a_slope_is_flipped),
        cmocka_unit_test(a_tile_has_pieces_a_tag_and_flags),
        cmocka_unit_test(a_concave_l_covers_768_square_pixels),
        cmocka_unit_test(objects_keep_their_places_and_properties),
        cmocka_unit_test(a_loop_is_free_outside_and_a_polyline_on_both_sides),
        cmocka_unit_test(a_chains_index_is_the_one_that_clack_would_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
