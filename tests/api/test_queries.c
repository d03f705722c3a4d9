/* Every query against a brute-force model of seeded random scenes, and then the rules one by one. */
#include "support/model.h"

/* Scenes are some 20 m across, and directions have 15 bits in fixed point. */
#ifdef CLACK_FIXED
#define CLOSE 2e-3
#else
#define CLOSE 2e-4
#endif

enum { PIECES = 14, COLUMNS = 7, ROWS = 5, MOST_PARTS = PIECES + COLUMNS * ROWS };

typedef struct {
    model model;
    clack_shape shape;
    uint32_t cell;
} part;

static clack_world *world;
static part parts[MOST_PARTS]; /* in order of shape slot and then cell */
static int part_count;

static const clack_tile tiles[] = {{.type = CLACK_TILE_EMPTY},
                                   {.type = CLACK_TILE_FULL},
                                   {.type = CLACK_TILE_SLOPE, .right = CLACK_REAL(1)},
                                   {.type = CLACK_TILE_FULL, .flags = CLACK_SHAPE_SENSOR, .tag = 7}};
static const clack_geometry crate = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(0.5, 0.5)};
static const clack_geometry ball = {.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.5)};

static clack_pose at(double x, double y) { return (clack_pose){vec(x, y), 0}; }

static clack_body add_static(clack_pose pose) {
    clack_body body;
    assert_ok(
        clack_body_create(world, &(clack_body_def){.position = pose.position, .angle = pose.angle}, &body));
    return body;
}

static clack_shape add_piece(const clack_geometry *geometry, clack_pose pose, const clack_shape_def *def) {
    clack_shape shape;
    assert_ok(clack_add_shape(world, add_static(pose), geometry, def, &shape));
    return shape;
}

static clack_shape add_map(const uint8_t *cells, int columns, int rows, clack_pose pose) {
    static clack_tilemap map;
    map = (clack_tilemap){.cells = cells,
                          .columns = (uint16_t)columns,
                          .rows = (uint16_t)rows,
                          .tiles = tiles,
                          .tile_count = COUNT(tiles),
                          .tile_size = CLACK_VEC(1, 1)};
    clack_shape shape;
    assert_ok(clack_add_tilemap(world, add_static(pose), &map, NULL, &shape));
    return shape;
}

static void add_random_map(void) {
    static uint8_t cells[COLUMNS * ROWS];
    for (int i = 0; i < COUNT(cells); i++) cells[i] = (uint8_t)(random_below(2) ? 0 : 1 + !random_below(4));
    const clack_pose pose = random_pose(3);
    const clack_shape shape = add_map(cells, COLUMNS, ROWS, pose);
    for (int i = 0; i < COUNT(cells); i++) {
        const int x = i % COLUMNS, y = i / COLUMNS;
        const clack_polygon outline = {
            .count = cells[i] == 1 ? 4 : 3,
            .points = {vec(x, y), vec(x + 1, y), vec(x + 1, y + 1), vec(x, y + 1)}};
        const clack_geometry tile = {.type = CLACK_POLYGON, .polygon = &outline};
        if (cells[i]) parts[part_count++] = (part){model_of(&tile, pose), shape, (uint32_t)i};
    }
}

/* Odd scenes have a tile map too. */
static void random_scene(int seed) {
    static piece pieces[PIECES];
    random_seed((uint32_t)seed);
    world = new_weightless_world();
    part_count = 0;
    for (int i = 0; i < PIECES; i++) {
        if (i == PIECES / 2 && seed % 2) add_random_map();
        random_piece(&pieces[i], 0, 2);
        const clack_pose pose = random_pose(8);
        parts[part_count++] =
            (part){model_of(&pieces[i].geometry, pose), add_piece(&pieces[i].geometry, pose, NULL), 0};
    }
}

static const model *model_named(clack_shape shape, uint32_t cell) {
    int i = 0;
    while (i < part_count && (parts[i].shape.id != shape.id || parts[i].cell != cell)) i++;
    assert_true(i < part_count);
    return &parts[i].model;
}

static double least_gap(const model *m) {
    double least = INFINITY;
    for (int i = 0; i < part_count; i++) least = fmin(least, model_gap(&parts[i].model, m));
    return least;
}

static double first_within(const model *m, model_point travel, double level) {
    double first = 2;
    for (int i = 0; i < part_count; i++)
        first = fmin(first, model_first_within(&parts[i].model, m, travel, level));
    return first;
}

/* A ray cannot sink into a bare segment, so it is given a trace of thickness. */
static double ray_reaches(const model *start, model_point travel, double level) {
    double first = 2;
    for (int i = 0; i < part_count; i++) {
        const bool bare = parts[i].model.count == 2 && parts[i].model.radius == 0;
        const double fraction =
            model_first_within(&parts[i].model, start, travel, bare ? fmax(level, 1e-5) : level);
        first = fmin(first, bare && level < 0 ? fraction + CLOSE : fraction);
    }
    return first;
}

static void check_ray_hit(const clack_hit *hit, clack_vec2 from, model_point travel) {
    const model *m = model_named(hit->shape, hit->cell);
    const double fraction = to_double(hit->fraction);
    const model point = model_of_point(point_of(hit->point));
    assert_int_equal(hit->body.id, clack_shape_body(world, hit->shape).id);
    assert_vec_near(hit->point, to_double(from.x) + fraction * travel.x,
                    to_double(from.y) + fraction * travel.y, CLOSE);
    assert_real_near(hit->distance, fraction * hypot(travel.x, travel.y), CLOSE);
    if (hit->inside) {
        assert_true(fraction == 0 && length_of(hit->normal) == 0 && model_gap(m, &point) < CLOSE);
        return;
    }
    assert_near(model_gap(m, &point), 0, CLOSE);
    assert_near(model_gap_along(m, &point, point_of(hit->normal)), 0, 2 * CLOSE);
    assert_true(to_double(hit->normal.x) * travel.x + to_double(hit->normal.y) * travel.y < 0);
}

TEST(the_nearest_and_any_hit_of_a_ray_agree_with_the_model) {
    int hits = 0;
    for (int round = 0; round < ROUNDS(3000, 30); round++) {
        if (round % 15 == 0) random_scene(round);
        const clack_vec2 from = random_vec(10), way = random_vec(round % 2 ? 20 : 4);
        const clack_vec2 to = {from.x + way.x, round % 7 ? from.y + way.y : from.y};
        const model start = model_of_point(point_of(from));
        const model_point travel = {to_double(to.x - from.x), to_double(to.y - from.y)};
        clack_hit hit;
        const bool found = clack_ray_nearest(world, from, to, NULL, &hit);
        assert_int_equal(clack_ray_any(world, from, to, NULL), found);
        assert_true((found ? to_double(hit.fraction) : 1) <= ray_reaches(&start, travel, -CLOSE));
        if (found) check_ray_hit(&hit, from, travel);
        hits += found;
    }
    assert_in_range(hits, ROUNDS(600, 5), ROUNDS(2400, 25));
}

/* How often the ray enters a part from outside its shape, or -1 if something is too close to call. */
static int count_entries(const model *start, model_point travel) {
    const double length = hypot(travel.x, travel.y);
    int entries = 0;
    for (int i = 0; i < part_count; i++) {
        const model *m = &parts[i].model;
        for (int k = 0; k < m->count; k++) {
            const double side = ((m->points[k].x - start->points[0].x) * travel.y -
                                 (m->points[k].y - start->points[0].y) * travel.x) /
                                length;
            if (fabs(fabs(side) - m->radius) < 2 * CLOSE + 0.001) return -1;
        }
        const model end = model_moved(start, travel.x, travel.y);
        if (fabs(model_gap(m, start)) < CLOSE || fabs(model_gap(m, &end)) < CLOSE) return -1;
        const double fraction = model_first_within(m, start, travel, 1e-5);
        if (fraction > 1) continue;
        const model entry = model_moved(start, fraction * travel.x, fraction * travel.y);
        bool seam = false;
        for (int j = 0; j < part_count; j++)
            seam |=
                j != i && parts[j].shape.id == parts[i].shape.id && model_gap(&parts[j].model, &entry) < 1e-5;
        entries += !seam;
    }
    return entries;
}

TEST(all_hits_of_a_ray_agree_with_the_model) {
    int total = 0;
    for (int round = 0; round < ROUNDS(2000, 20); round++) {
        if (round % 9 == 0) random_scene(round);
        const clack_vec2 from = random_vec(8), to = random_vec(8);
        const model start = model_of_point(point_of(from));
        const model_point travel = {to_double(to.x - from.x), to_double(to.y - from.y)};
        clack_hit hits[MOST_PARTS], two[2];
        const int count = clack_ray_all(world, from, to, NULL, hits, COUNT(hits));
        const int expected = count_entries(&start, travel);
        if (expected >= 0) assert_int_equal(count, expected);
        total += expected > 0 ? expected : 0;
        assert_int_equal(clack_ray_all(world, from, to, NULL, two, 2), count);
        for (int i = 0; i < count; i++) {
            check_ray_hit(&hits[i], from, travel);
            if (i) assert_true(hits[i - 1].distance <= hits[i].distance);
            if (i < 2)
                assert_true(two[i].shape.id == hits[i].shape.id && two[i].distance == hits[i].distance);
        }
    }
    assert_true(total > ROUNDS(1500, 8));
}

TEST(shape_casts_agree_with_the_model) {
    int hits = 0;
    for (int round = 0; round < ROUNDS(3000, 24); round++) {
        if (round % 11 == 0) random_scene(round);
        piece mover;
        random_piece(&mover, 0, 1);
        const clack_pose pose = random_pose(10);
        const clack_vec2 way = random_vec(round % 2 ? 15 : 3);
        const model start = model_of(&mover.geometry, pose);
        const model_point travel = point_of(way);
        clack_hit hit;
        const bool found = clack_cast_shape(world, &mover.geometry, pose, way, NULL, &hit);
        const double gap = least_gap(&start), fraction = found ? to_double(hit.fraction) : 1;
        if (fabs(gap + 0.01) > CLOSE) assert_int_equal(found && hit.inside, gap < -0.01);
        if (gap < CLOSE) continue;
        assert_true(fraction <= first_within(&start, travel, -CLOSE - 0.0005));
        if (!found) continue;
        hits++;
        const model end = model_moved(&start, fraction * travel.x, fraction * travel.y);
        const model *m = model_named(hit.shape, hit.cell);
        assert_near(model_gap(m, &end), 0.0005, 0.0005 + CLOSE);
        assert_near(model_gap_along(m, &end, point_of(hit.normal)), 0.0005, 0.0005 + CLOSE);
        assert_near(model_gap_to_point(m, point_of(hit.point)), 0, 0.001 + CLOSE);
        assert_near(model_gap_to_point(&end, point_of(hit.point)), 0, 0.001 + CLOSE);
        assert_real_near(hit.distance, fraction * length_of(way), CLOSE);
    }
    assert_true(hits > ROUNDS(400, 2));
}

/* Returns how many there were. */
static int check_overlaps(const model *m, const clack_overlap *found, int count) {
    int next = 0;
    for (int i = 0; i < part_count; i++) {
        const double gap = model_gap(&parts[i].model, m);
        const bool listed =
            next < count && found[next].shape.id == parts[i].shape.id && found[next].cell == parts[i].cell;
        if (fabs(gap) > CLOSE) assert_int_equal(listed, gap < 0);
        next += listed;
    }
    assert_int_equal(next, count);
    return count;
}

TEST(overlaps_agree_with_the_model_and_come_in_order) {
    int points = 0, boxes = 0, shapes = 0;
    for (int round = 0; round < ROUNDS(4000, 100); round++) {
        if (round % 25 == 0) random_scene(round);
        clack_overlap found[MOST_PARTS], first;
        piece probe;
        random_piece(&probe, 0, 4);
        const clack_pose pose = random_pose(7);
        const clack_vec2 p = pose.position, half = vec(2, random_between(0.1, 2));
        const model point = model_of_point(point_of(p)), shape = model_of(&probe.geometry, pose);
        const model box = model_of(&(clack_geometry){.type = CLACK_BOX, .half = half}, (clack_pose){p, 0});
        const clack_aabb area = {{p.x - half.x, p.y - half.y}, {p.x + half.x, p.y + half.y}};
        points += check_overlaps(&point, found, clack_overlap_point(world, p, NULL, found, COUNT(found)));
        boxes += check_overlaps(&box, found, clack_overlap_box(world, area, NULL, found, COUNT(found)));
        const int count = clack_overlap_shape(world, &probe.geometry, pose, NULL, found, COUNT(found));
        shapes += check_overlaps(&shape, found, count);
        assert_int_equal(clack_overlap_shape(world, &probe.geometry, pose, NULL, &first, 1), count);
        if (count) assert_memory_equal(&first, found, sizeof first);
    }
    assert_true(points > ROUNDS(200, 3) && boxes > points && shapes > points);
}

TEST(the_nearest_point_agrees_with_the_model) {
    for (int round = 0; round < ROUNDS(4000, 100); round++) {
        if (round % 25 == 0) random_scene(round);
        const clack_vec2 p = random_vec(round % 2 ? 15 : 6);
        const model point = model_of_point(point_of(p));
        const double reach = random_between(0.1, 10), gap = least_gap(&point);
        clack_hit hit;
        const bool found = clack_nearest_point(world, p, to_real(reach), NULL, &hit);
        if (fabs(gap - reach) > CLOSE) assert_int_equal(found, gap < reach);
        if (!found) continue;
        if (fabs(gap) > CLOSE) assert_int_equal(hit.inside, gap < 0);
        const double distance = to_double(hit.distance);
        assert_near(distance, fmax(gap, 0), CLOSE);
        assert_near(to_double(hit.fraction) * reach, distance, CLOSE);
        assert_true(model_gap_to_point(model_named(hit.shape, hit.cell), point_of(hit.point)) < CLOSE);
        assert_vec_near(p, to_double(hit.point.x) + distance * to_double(hit.normal.x),
                        to_double(hit.point.y) + distance * to_double(hit.normal.y), CLOSE);
    }
}

/* Each of the eight queries, round one point. They must agree. */
static bool finds(double x, double y, const clack_query *query) {
    const clack_vec2 point = vec(x, y), below = vec(x, y - 0.1);
    const clack_geometry dot = {.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.05)};
    const bool found = clack_ray_any(world, point, below, query);
    assert_int_equal(clack_ray_nearest(world, point, below, query, NULL), found);
    assert_int_equal(clack_ray_all(world, point, below, query, NULL, 0), found);
    assert_int_equal(clack_cast_shape(world, &dot, at(x, y), vec(0.1, 0), query, NULL), found);
    assert_int_equal(clack_nearest_point(world, point, to_real(0.1), query, NULL), found);
    assert_int_equal(clack_overlap_point(world, point, query, NULL, 0), found);
    assert_int_equal(clack_overlap_box(world, (clack_aabb){below, point}, query, NULL, 0), found);
    assert_int_equal(clack_overlap_shape(world, &dot, at(x, y), query, NULL, 0), found);
    return found;
}

TEST(queries_see_every_change_with_no_step_between) {
    static const uint8_t cells[4] = {0};
    world = new_world();
    assert_false(finds(5, 5, NULL));
    const clack_body body = add_crate(world, 5, 5);
    assert_true(finds(5, 5, NULL));
    assert_ok(clack_body_set_enabled(world, body, false));
    assert_false(finds(5, 5, NULL));
    assert_ok(clack_body_set_enabled(world, body, true));
    assert_true(finds(5, 5, NULL));
    assert_ok(clack_body_set_pose(world, body, vec(9, 5), 0));
    assert_true(finds(9, 5, NULL) && !finds(5, 5, NULL) && !finds(11, 5, NULL));
    assert_ok(clack_shape_set_geometry(world, shape_of(world, body),
                                       &(clack_geometry){.type = CLACK_CIRCLE, .radius = CLACK_REAL(3)}));
    assert_true(finds(11, 5, NULL));
    assert_ok(clack_shape_set_filter(world, shape_of(world, body), (clack_filter){.category = 2}));
    assert_false(finds(9, 5, &(clack_query){.filter.ignores = 2}));
    assert_ok(clack_body_destroy(world, body));
    assert_false(finds(9, 5, NULL));

    const clack_shape map = add_map(cells, 2, 2, at(0, 0));
    assert_false(finds(1.5, 0.5, NULL));
    assert_ok(clack_tile_set(world, map, 1, 0, 1));
    assert_true(finds(1.5, 0.5, NULL));
    assert_ok(clack_tile_set(world, map, 1, 0, 0));
    assert_false(finds(1.5, 0.5, NULL));
}

TEST(filters_flags_and_skip_choose_what_is_found) {
    static const uint8_t cells[1] = {3};
    const clack_query sensors = {.flags = CLACK_QUERY_SENSORS};
    world = new_world();
    const clack_shape picky = add_piece(&crate, at(5, 0), &(clack_shape_def){.filter = {2, 5, 0}});
    assert_true(finds(5, 0, &(clack_query){0}) && finds(5, 0, &(clack_query){.filter = {8, 1, 0}}));
    assert_false(finds(5, 0, &(clack_query){.filter.category = 4}) ||
                 finds(5, 0, &(clack_query){.filter.ignores = 2}));
    assert_false(finds(5, 0, &(clack_query){.skip = clack_shape_body(world, picky)}));
    add_piece(&crate, at(10, 0), &(clack_shape_def){.filter.group = 3});
    assert_false(finds(10, 0, &(clack_query){.filter.group = 3}));
    add_piece(&crate, at(15, 0), &(clack_shape_def){.filter.group = -3});
    assert_true(finds(15, 0, &(clack_query){.filter = {0, 0xFFFF, -3}}));
    add_piece(&crate, at(20, 0), &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR});
    assert_true(finds(20, 0, &sensors) && !finds(20, 0, NULL));
    add_piece(&crate, at(25, 0), &(clack_shape_def){.flags = CLACK_SHAPE_ONE_WAY});
    assert_true(finds(25, 0, NULL) && !finds(25, 0, &(clack_query){.flags = CLACK_QUERY_SKIP_ONE_WAY}));

    add_map(cells, 1, 1, at(0, 0));
    assert_true(finds(0.5, 0.5, &sensors) && !finds(0.5, 0.5, NULL));
    clack_hit hit;
    assert_true(clack_ray_nearest(world, vec(0.5, 3), vec(0.5, 0), &sensors, &hit));
    assert_int_equal(hit.tag, 7);
}

TEST(a_ray_from_inside_any_solid_hits_at_fraction_zero) {
    static const uint8_t cells[4] = {1, 1, 1, 1};
    const clack_geometry capsule = {
        .type = CLACK_CAPSULE, .b = CLACK_VEC_INIT(1, 0), .radius = CLACK_REAL(0.5)};
    const clack_geometry *solids[] = {&ball, &crate, &capsule, NULL, NULL};
    for (int i = 0; i < COUNT(solids); i++) {
        world = new_world();
        /* The last starts where four tiles meet. */
        const clack_shape shape = solids[i] ? add_piece(solids[i], at(0, 0), NULL)
                                            : add_map(cells, 2, 2, i == 3 ? at(-0.5, -0.5) : at(-1, -1));
        add_box(world, CLACK_STATIC, 5, 0, 1, 5);
        clack_hit hit;
        for (int x = 0; x <= 10; x += 10) {
            assert_true(clack_ray_nearest(world, vec(0, 0), vec(x, 0), NULL, &hit));
            assert_true(hit.inside && hit.shape.id == shape.id && hit.fraction == 0 && hit.distance == 0);
            assert_true(length_of(hit.point) == 0 && length_of(hit.normal) == 0);
        }
        assert_int_equal(clack_ray_all(world, vec(0, 0), vec(10, 0), NULL, NULL, 0), 2);
        assert_ok(clack_shape_set_filter(world, shape, (clack_filter){.category = 2}));
        assert_true(
            clack_ray_nearest(world, vec(0, 0), vec(10, 0), &(clack_query){.filter.ignores = 2}, &hit));
        assert_false(hit.inside);
        assert_real_near(hit.fraction, 0.4, 1e-4);
        assert_false(clack_ray_any(world, vec(3, 0), vec(3, 0), NULL));
    }
}

TEST(of_equal_hits_the_lowest_slot_comes_first) {
    world = new_world();
    clack_shape shapes[6];
    for (int i = 0; i < COUNT(shapes); i++) shapes[i] = add_piece(&crate, at(0.05 * (i * 5 % 6), 0), NULL);
    for (int pass = 0; pass < 2; pass++) {
        clack_hit hits[4];
        assert_int_equal(clack_ray_all(world, vec(0, 20), vec(0, -3), NULL, hits, 4), 6);
        for (int i = 0; i < 4; i++) assert_int_equal(hits[i].shape.id, shapes[i].id);
        assert_true(clack_ray_nearest(world, vec(0, 3), vec(0, -3), NULL, &hits[0]));
        assert_true(clack_cast_shape(world, &ball, at(0, 3), vec(0, -6), NULL, &hits[1]));
        assert_true(clack_cast_shape(world, &ball, at(0, 0), vec(0, -6), NULL, &hits[2]));
        assert_true(clack_nearest_point(world, vec(0, 3), to_real(5), NULL, &hits[3]));
        for (int i = 0; i < 4; i++) assert_int_equal(hits[i].shape.id, shapes[0].id);
        assert_ok(clack_world_optimize(world));
    }
}

/* A floor from x = 0 to 8 with its top at y = 1 and a seam at each metre: tiles, a height field or a chain.
 */
static void add_seamed_floor(int kind) {
    static const uint8_t cells[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    static const clack_real heights[9] = {0};
    static clack_vec2 points[9];
    static const clack_heightfield field = {.heights = heights, .count = 9, .spacing = CLACK_REAL(1)};
    static const clack_chain chain = {.points = points, .count = 9};
    for (int i = 0; i < 9; i++) points[i] = vec(i, 0);
    world = new_world();
    if (kind == CLACK_TILEMAP) add_map(cells, 8, 1, at(0, 0));
    if (kind == CLACK_HEIGHTFIELD)
        assert_ok(clack_add_heightfield(world, add_static(at(0, 1)), &field, NULL, NULL));
    if (kind == CLACK_CHAIN) assert_ok(clack_add_chain(world, add_static(at(0, 1)), &chain, NULL, NULL));
}

TEST(no_seam_gives_a_normal_or_lets_a_ray_through) {
    for (int kind = CLACK_TILEMAP; kind <= CLACK_CHAIN; kind++) {
        add_seamed_floor(kind);
        clack_hit hit;
        for (int lean = -12; lean <= 12; lean++) {
            const double dx = lean * 0.25;
            assert_int_equal(clack_ray_all(world, vec(4 - dx, 1.5), vec(4 + dx, 0.5), NULL, &hit, 1), 1);
            assert_vec_near(hit.normal, 0, 1, 1e-6);
            assert_vec_near(hit.point, 4, 1, CLOSE);
            for (int i = 0; i < 4; i++) {
                assert_true(clack_cast_shape(world, i / 2 ? &ball : &crate, at(4 + 0.5 * (i % 2) - dx, 2),
                                             vec(2 * dx, -1), NULL, &hit));
                assert_vec_near(hit.normal, 0, 1, 1e-3);
                assert_real_near(hit.fraction, 0.4995, 0.0005 + 1e-4);
            }
        }
        for (int sunk = 0; sunk <= 8; sunk += 4) {
            assert_false(clack_cast_shape(world, &crate, at(1, 1.5 - sunk * 0.001), vec(6, 0), NULL, &hit));
            assert_false(clack_cast_shape(world, &ball, at(7, 1.5 - sunk * 0.001), vec(-6, 0), NULL, &hit));
        }
    }
}

TEST(chains_and_height_fields_are_hit_only_from_their_free_side) {
    for (int kind = CLACK_HEIGHTFIELD; kind <= CLACK_CHAIN; kind++) {
        add_seamed_floor(kind);
        for (int i = 0; i < 4; i++) {
            assert_false(clack_ray_any(world, vec(3 + 0.25 * i, 0), vec(4, 2), NULL));
            assert_false(
                clack_cast_shape(world, i % 2 ? &ball : &crate, at(3 + 0.25 * i, 0), vec(1, 3), NULL, NULL));
        }
    }
}

TEST(a_cast_ignores_what_it_slides_along_or_leaves) {
    world = new_world();
    for (int i = 0; i < 6; i++) add_piece(&crate, at(i, 0), NULL);
    clack_hit hit;
    for (int i = 0; i < 2; i++) {
        const clack_geometry *mover = i ? &ball : &crate;
        assert_false(clack_cast_shape(world, mover, at(0, 1), vec(5, 0), NULL, &hit));
        assert_false(clack_cast_shape(world, mover, at(0, 0.995), vec(0, 1), NULL, &hit));
        assert_false(clack_cast_shape(world, mover, at(0, 1), vec(0, 0), NULL, &hit));
        assert_true(clack_cast_shape(world, mover, at(0, 0.995), vec(0, -1), NULL, &hit));
        assert_true(hit.fraction == 0 && !hit.inside);
        assert_true(clack_cast_shape(world, mover, at(0, 0.985), vec(0, 1), NULL, &hit) && hit.inside);
    }
}

TEST(long_rays_and_casts_keep_their_aim) {
    const clack_geometry disc = {.type = CLACK_CIRCLE, .radius = CLACK_REAL(1)};
    for (int i = 0; i < ROUNDS(200, 20); i++) {
        const double half = i % 2 ? 300 : 2000, x = cos(i), y = sin(i);
        world = new_world();
        add_piece(&disc, at(-0.6 * y, 0.6 * x), NULL);
        clack_hit hit;
        assert_true(clack_ray_nearest(world, vec(-half * x, -half * y), vec(half * x, half * y), NULL, &hit));
        assert_vec_near(hit.point, -0.8 * x, -0.8 * y, 0.002);
        assert_real_near(hit.fraction, 0.5 - 0.4 / half, 1.0 / 65536);
        assert_true(clack_cast_shape(world, &ball, at(-half * x, -half * y), vec(2 * half * x, 2 * half * y),
                                     NULL, &hit));
        const double back = sqrt(1.5 * 1.5 - 0.6 * 0.6) / 1.5;
        assert_vec_near(hit.normal, -back * x + 0.4 * y, -back * y - 0.4 * x, 0.003);
    }
}

TEST(the_longest_ray_finds_a_tile_at_the_edge_of_the_range) {
    static const uint8_t cells[4] = {0, 1, 0, 1};
    world = new_world();
    add_map(cells, 2, 2, at(29990, 29990));
    add_piece(&crate, at(-29990, -29990), NULL);
    clack_hit hit;
    assert_true(clack_ray_nearest(world, vec(0, 29991.5), vec(30000, 29991.5), NULL, &hit));
    assert_vec_near(hit.point, 29991, 29991.5, 0.005);
    assert_int_equal(hit.cell, 3);
}

static clack_status last_error;

static void note_error(void *context, clack_status status, const char *function) {
    (void)context;
    assert_memory_equal(function, "clack_", 6);
    last_error = status;
}

#define assert_refused(found, expected)                                                                      \
    do {                                                                                                     \
        last_error = CLACK_OK;                                                                               \
        assert_false(found);                                                                                 \
        assert_status(last_error, expected);                                                                 \
    } while (0)

TEST(bad_arguments_are_reported_and_find_nothing) {
    world = new_world_with((world_options){.on_error = note_error});
    const clack_body gone = add_crate(world, 0, 0);
    assert_ok(clack_body_destroy(world, gone));
    add_crate(world, 0, 0);
    const clack_vec2 zero = {0, 0}, far = {CLACK_MAX_POSITION, CLACK_MAX_POSITION},
                     beyond = {CLACK_REAL_MAX, 0};
    assert_false(clack_ray_any(NULL, zero, zero, NULL));
    assert_refused(clack_ray_any(world, zero, beyond, NULL), CLACK_ERR_RANGE);
    assert_refused(clack_ray_nearest(world, zero, far, NULL, NULL), CLACK_ERR_RANGE);
    assert_refused(finds(0, 0, &(clack_query){.flags = 4}), CLACK_ERR_INVALID);
    assert_refused(finds(0, 0, &(clack_query){.skip = gone}), CLACK_ERR_HANDLE);
    assert_refused(clack_ray_all(world, zero, zero, NULL, NULL, 1), CLACK_ERR_INVALID);
    assert_refused(clack_overlap_point(world, zero, NULL, NULL, -1), CLACK_ERR_INVALID);
    assert_refused(clack_overlap_box(world, (clack_aabb){vec(1, 0), zero}, NULL, NULL, 0), CLACK_ERR_INVALID);
    assert_refused(clack_overlap_box(world, (clack_aabb){zero, far}, NULL, NULL, 0), CLACK_ERR_RANGE);
    assert_refused(clack_overlap_shape(world, NULL, at(0, 0), NULL, NULL, 0), CLACK_ERR_INVALID);
    assert_refused(clack_cast_shape(world, &ball, at(0, 0), far, NULL, NULL), CLACK_ERR_RANGE);
    assert_refused(clack_nearest_point(world, zero, to_real(-1), NULL, NULL), CLACK_ERR_INVALID);
#ifndef CLACK_FIXED
    assert_refused(clack_ray_any(world, zero, (clack_vec2){NAN, 0}, NULL), CLACK_ERR_INVALID);
#endif
    last_error = CLACK_OK;
    clack_world_draw(world, &(clack_draw){0});
    assert_status(last_error, CLACK_ERR_INVALID);
}

TEST(a_capsule_cast_from_afar_stops_at_another) {
    clack_world *yard = new_world();
    const clack_geometry capsule = {.type = CLACK_CAPSULE,
                                    .a = CLACK_VEC_INIT(0, -1),
                                    .b = CLACK_VEC_INIT(0, 1),
                                    .radius = CLACK_REAL(0.5)};
    assert_ok(clack_add_shape(yard, add_body(yard, CLACK_STATIC, 10, 0), &capsule, NULL, NULL));
    clack_hit found;
    assert_true(clack_cast_shape(yard, &capsule, (clack_pose){{0, 0}, 0}, CLACK_VEC(9.5, 0), NULL, &found));
    assert_real_near(found.distance, 9, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_and_any_hit_of_a_ray_agree_with_the_model),
        cmocka_unit_test(all_hits_of_a_ray_agree_with_the_model),
        cmocka_unit_test(shape_casts_agree_with_the_model),
        cmocka_unit_test(overlaps_agree_with_the_model_and_come_in_order),
        cmocka_unit_test(the_nearest_point_agrees_with_the_model),
        cmocka_unit_test(queries_see_every_change_with_no_step_between),
        cmocka_unit_test(filters_flags_and_skip_choose_what_is_found),
        cmocka_unit_test(a_ray_from_inside_any_solid_hits_at_fraction_zero),
        cmocka_unit_test(of_equal_hits_the_lowest_slot_comes_first),
        cmocka_unit_test(no_seam_gives_a_normal_or_lets_a_ray_through),
        cmocka_unit_test(chains_and_height_fields_are_hit_only_from_their_free_side),
        cmocka_unit_test(a_cast_ignores_what_it_slides_along_or_leaves),
        cmocka_unit_test(long_rays_and_casts_keep_their_aim),
        cmocka_unit_test(the_longest_ray_finds_a_tile_at_the_edge_of_the_range),
        cmocka_unit_test(bad_arguments_are_reported_and_find_nothing),
        cmocka_unit_test(a_capsule_cast_from_afar_stops_at_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
