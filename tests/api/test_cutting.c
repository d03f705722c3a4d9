/* Polygons at run time. The model for area and centre is the shoelace formula. */
#include "support/support.h"

static clack_world *world;

typedef struct {
    double area, x, y; /* the last two are times the area */
} moments;

static void add_moments(moments *m, const clack_vec2 *points, int count) {
    moments own = {0};
    for (int i = 0; i < count; i++) {
        const clack_vec2 a = points[i], b = points[(i + 1) % count];
        const double cross = to_double(a.x) * to_double(b.y) - to_double(a.y) * to_double(b.x);
        own = (moments){own.area + cross / 2, own.x + cross * to_double(a.x + b.x) / 6,
                        own.y + cross * to_double(a.y + b.y) / 6};
    }
    const double sign = own.area < 0 ? -1 : 1;
    *m = (moments){m->area + sign * own.area, m->x + sign * own.x, m->y + sign * own.y};
}

/* Each piece must also be a good shape. */
static void assert_pieces_make(const clack_polygon *pieces, int count, const clack_vec2 *points, int corners,
                               double tolerance) {
    moments parts = {0}, whole = {0};
    const clack_body body = add_body(world, CLACK_STATIC, 0, 0);
    for (int i = 0; i < count; i++) {
        add_moments(&parts, pieces[i].points, pieces[i].count);
        assert_ok(clack_add_polygon(world, body, &pieces[i], NULL, NULL));
    }
    assert_ok(clack_body_destroy(world, body));
    add_moments(&whole, points, corners);
    assert_near(parts.area / whole.area, 1, tolerance);
    assert_near(
        hypot(parts.x / parts.area - whole.x / whole.area, parts.y / parts.area - whole.y / whole.area), 0,
        tolerance * sqrt(whole.area));
}

/* Points round (1, 2) at rising angles, on an ellipse or, with some `jag`, inside it. */
static void scatter(clack_vec2 *points, int count, double size, double jag) {
    const double squash = random_between(0.4, 1);
    for (int i = 0; i < count; i++) {
        const double angle = 2 * PI * (i + random_between(0, 0.45)) / count,
                     radius = size * (1 - random_between(0, jag));
        points[i] = vec(1 + radius * cos(angle), 2 + squash * radius * sin(angle));
    }
}

TEST(a_cut_keeps_area_and_centre_and_puts_each_piece_on_its_side) {
    int counts[4] = {0};
    world = new_world();
    for (int run = 0; run < ROUNDS(3000, 100); run++) {
        random_seed((uint32_t)run);
        const double size = run & 1 ? 0.3 : 20;
        clack_polygon polygon = {.count = (uint8_t)(3 + run % 6)};
        scatter(polygon.points, polygon.count, size, 0);
        const double angle = random_between(-PI, PI), offset = random_between(-size, size);
        const clack_vec2 way = vec(cos(angle), sin(angle)),
                         from = run % 5 ? vec(1 + offset, 2) : polygon.points[1];
        clack_cut cut;
        assert_ok(clack_polygon_cut(world, &polygon, from, clack_plus(from, way), &cut));
        assert_pieces_make(cut.pieces, cut.count, polygon.points, polygon.count, 0.002);
        counts[cut.count]++;
        for (int i = 0; i < cut.count; i++)
            for (int k = 0; k < cut.pieces[i].count; k++)
                assert_true(to_double(clack_cross(way, clack_minus(cut.pieces[i].points[k], from))) *
                                (i < cut.left ? 1 : -1) >
                            -0.03);
    }
    assert_true(counts[1] && counts[2] && counts[3]);
}

TEST(an_outline_splits_into_convex_pieces_of_the_same_area) {
    static clack_polygon pieces[40];
    world = new_world();
    for (int run = 0; run < ROUNDS(400, 6); run++) {
        random_seed((uint32_t)run);
        clack_vec2 points[40];
        const int count = 3 + random_below(ROUNDS(38, 12));
        scatter(points, count, run & 1 ? 2 : 50, run % 4 ? 0.8 : 0);
        for (int i = 0; i < count && run & 2; i++) points[i].x = -points[i].x;
        const int32_t found = clack_outline_split(world, points, count, pieces, COUNT(pieces));
        assert_in_range(found, 1, count - 2);
        assert_pieces_make(pieces, found, points, count, 0.005);
        assert_int_equal(clack_outline_split(world, points, count, NULL, 0), found);
    }
}

TEST(outlines_on_a_grid_have_straight_and_repeated_corners) {
    const clack_vec2 comb[] = {vec(0, 0), vec(2, 0), vec(5, 0), vec(5, 0), vec(5, 3), vec(4, 3),
                               vec(4, 1), vec(3, 1), vec(3, 3), vec(2, 3), vec(2, 1), vec(1, 1),
                               vec(1, 3), vec(0, 3), vec(0, 1), vec(0, 0)};
    const clack_vec2 bow[] = {vec(0, 0), vec(2, 2), vec(2, 0), vec(0, 3)},
                     line[] = {vec(0, 0), vec(1, 1), vec(3, 3)};
    clack_polygon pieces[14];
    world = new_world();
    const int32_t found = clack_outline_split(world, comb, COUNT(comb), pieces, COUNT(pieces));
    assert_in_range(found, 4, 6);
    assert_pieces_make(pieces, found, comb, COUNT(comb), 1e-4);
    assert_status(clack_outline_split(world, bow, COUNT(bow), pieces, COUNT(pieces)), CLACK_ERR_INVALID);
    assert_status(clack_outline_split(world, line, COUNT(line), pieces, COUNT(pieces)), CLACK_ERR_INVALID);
    assert_status(clack_outline_split(world, comb, CLACK_MAX_OUTLINE_POINTS + 1, NULL, 0), CLACK_ERR_RANGE);
}

TEST(a_hull_of_many_corners_is_reduced_to_eight_with_its_area_and_centre) {
    world = new_world();
    for (int run = 0; run < ROUNDS(200, 4); run++) {
        random_seed((uint32_t)run);
        clack_vec2 points[61];
        const int count = 4 + random_below(57);
        scatter(points, count, run & 1 ? 0.5 : 30, 0);
        points[count] = vec(1, 2);
        clack_polygon polygon;
        assert_ok(clack_polygon_reduce(world, points, count + 1, &polygon));
        assert_int_equal(polygon.count, count < 8 ? count : 8);
        assert_pieces_make(&polygon, 1, points, count, 0.003);
    }
}

static void assert_moves_as(clack_body body, clack_vec2 center, clack_vec2 velocity, double spin) {
    const clack_vec2 lever = clack_minus(clack_body_center(world, body), center);
    assert_vec_near(clack_body_velocity(world, body), to_double(velocity.x) - spin * to_double(lever.y),
                    to_double(velocity.y) + spin * to_double(lever.x), 0.005);
    assert_real_near(clack_body_spin(world, body), spin, 0.005);
}

TEST(the_pieces_of_a_body_move_on_as_it_did) {
    for (int run = 0; run < ROUNDS(100, 6); run++) {
        random_seed((uint32_t)run);
        world = new_weightless_world();
        const clack_body_def def = {.type = CLACK_DYNAMIC,
                                    .position = vec(3, -2),
                                    .angle = to_real(run),
                                    .velocity = vec(2, 1),
                                    .spin = to_real(1.5),
                                    .mass = run & 1 ? to_real(50) : 0,
                                    .tag = 7,
                                    .top_speed = to_real(30)};
        clack_body body;
        assert_ok(clack_body_create(world, &def, &body));
        assert_ok(
            clack_add_box(world, body, vec(2, 1), &(clack_shape_def){.density = to_real(3), .tag = 9}, NULL));
        if (run & 2)
            assert_ok(clack_add_shape(
                world, body,
                &(clack_geometry){.type = CLACK_CIRCLE, .center = vec(2.5, 0), .radius = to_real(0.5)}, NULL,
                NULL));
        const clack_vec2 center = clack_body_center(world, body), velocity = clack_body_velocity(world, body);
        const double mass = to_double(clack_body_mass(world, body).mass), energy = total_energy(world, 0),
                     angle = random_between(-PI, PI);
        const clack_vec2 from = vec(3 + random_between(-0.8, 0.8), -2), way = vec(cos(angle), sin(angle));
        clack_polygon polygons[3];
        clack_split split;
        assert_ok(clack_body_cut(world, body, from, clack_plus(from, way), polygons, 3, &split));
        assert_true(split.polygons_used == 2 && clack_body_tag(world, split.right) == 7);
        assert_real_near(clack_body_top_speed(world, split.right), 30, 0.01);
        assert_true(clack_cross(way, clack_minus(clack_body_center(world, split.right), from)) < 0);
        assert_moves_as(body, center, velocity, 1.5);
        assert_moves_as(split.right, center, velocity, 1.5);
        assert_real_near(clack_body_mass(world, body).mass + clack_body_mass(world, split.right).mass, mass,
                         0.002 * mass);
        assert_near(total_energy(world, 0), energy, 0.003 * energy);
        if (!(run & 2)) assert_int_equal(clack_shape_tag(world, shape_of(world, split.right)), 9);
        run_steps(world, 30);
        assert_true(total_energy(world, 0) < 1.003 * energy);
    }
}

TEST(a_cut_that_misses_or_is_refused_changes_nothing) {
    clack_counts capacity = generous;
    capacity.shapes = 3;
    world = new_world_with((world_options){.capacity = &capacity});
    const clack_body crate = add_crate(world, 0, 0), floor = add_floor(world);
    clack_polygon polygons[6];
    clack_split split;
    assert_ok(clack_body_cut(world, crate, vec(0, 0), vec(0, 1), polygons, 3, &split));
    const uint32_t hash = clack_world_hash(world);
    assert_ok(clack_body_cut(world, crate, vec(1, 0), vec(1, 1), polygons + 3, 3, &split));
    assert_true(split.right.id == 0 && split.polygons_used == 0);
    assert_status(clack_body_cut(world, crate, vec(0, 0), vec(1, 0), polygons, 3, NULL), CLACK_ERR_IN_USE);
    assert_status(clack_body_cut(world, crate, vec(0, 0), vec(1, 0), polygons + 3, 1, NULL),
                  CLACK_ERR_BUFFER);
    assert_status(clack_body_cut(world, crate, vec(0, 0), vec(1, 0), polygons + 3, 3, NULL),
                  CLACK_ERR_SHAPES_FULL);
    assert_status(clack_body_cut(world, crate, vec(0, 0), vec(0, 0), polygons + 3, 3, NULL),
                  CLACK_ERR_INVALID);
    assert_status(clack_body_cut(world, floor, vec(0, 0), vec(0, 1), polygons + 3, 3, NULL), CLACK_ERR_KIND);
    assert_int_equal(clack_world_hash(world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_keeps_area_and_centre_and_puts_each_piece_on_its_side),
        cmocka_unit_test(an_outline_splits_into_convex_pieces_of_the_same_area),
        cmocka_unit_test(outlines_on_a_grid_have_straight_and_repeated_corners),
        cmocka_unit_test(a_hull_of_many_corners_is_reduced_to_eight_with_its_area_and_centre),
        cmocka_unit_test(the_pieces_of_a_body_move_on_as_it_did),
        cmocka_unit_test(a_cut_that_misses_or_is_refused_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
