/* Manifolds, distance, time of impact and the hull builder, against a model in doubles. */
#include "../src/geometry/clack_manifold.h"
#include "support/model.h"

/* Directions have 15 bits in fixed point, and the scenes are a few metres across. */
#ifdef CLACK_FIXED
#define CLOSE 6e-4
#else
#define CLOSE 2e-4 /* a face of b must beat one of a by 1e-4 */
#endif

static const clack_geometry unit_box = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(0.5, 0.5)};
static const clack_geometry unit_disc = {.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.5)};
static const clack_geometry rod = {
    .type = CLACK_SEGMENT, .a = CLACK_VEC_INIT(-1, 0), .b = CLACK_VEC_INIT(1, 0)};
static const clack_pose home = {{0, 0}, 0};

static clack_pose pose(double x, double y, double angle) { return (clack_pose){vec(x, y), to_real(angle)}; }

static piece a, b;
static clack_pose pose_a, pose_b;
static model model_a, model_b;

/* Rounds go through every pair of types in turn. */
static void random_pair(int round, double spread) {
    random_seed((uint32_t)round);
    random_piece(&a, CLACK_CIRCLE + round % 5, 1.5);
    random_piece(&b, CLACK_CIRCLE + round / 5 % 5, 1.5);
    pose_a = random_pose(spread);
    pose_b = random_pose(spread);
    model_a = model_of(&a.geometry, pose_a);
    model_b = model_of(&b.geometry, pose_b);
}

TEST(distance_agrees_with_the_model) {
    int overlaps = 0;
    for (int round = 0; round < ROUNDS(20000, 300); round++) {
        random_pair(round, 1.5);
        clack_closest found;
        assert_ok(clack_geometry_distance(&a.geometry, pose_a, &b.geometry, pose_b, &found));
        const double gap = model_gap(&model_a, &model_b);
        overlaps += gap < 0;
        assert_real_near(found.distance, fmax(gap, 0), CLOSE);
        assert_near(length_of(found.normal), 1, 2e-4);
        assert_near(distance_between(found.point_a, found.point_b), fmax(gap, 0), CLOSE);
        assert_true(model_gap_to_point(&model_a, point_of(found.point_a)) < CLOSE);
        assert_true(model_gap_to_point(&model_b, point_of(found.point_b)) < CLOSE);
        /* Near a corner, a hair's difference in the points turns the normal noticeably. */
        assert_near(model_gap_along(&model_a, &model_b, point_of(found.normal)), gap, 0.03);
    }
    assert_in_range(overlaps, ROUNDS(2000, 30), ROUNDS(18000, 270));
}

TEST(manifolds_agree_with_the_model) {
    int shallow = 0;
    for (int round = 0; round < ROUNDS(40000, 600); round++) {
        random_pair(round, 1);
        clack_manifold found;
        assert_ok(clack_geometry_manifold(&a.geometry, pose_a, &b.geometry, pose_b, to_real(0.02), &found));
        const double gap = model_gap(&model_a, &model_b);
        if (gap > 0.02 + CLOSE) assert_int_equal(found.count, 0);
        if (gap < -CLOSE) assert_in_range(found.count, 1, 2);
        if (!found.count) continue;
        const model_point normal = point_of(found.normal);
        if (gap < 0) assert_near(model_gap_along(&model_a, &model_b, normal), gap, 2 * CLOSE);
        for (int i = 0; i < found.count; i++) assert_true(to_double(found.separations[i]) > gap - 2 * CLOSE);
        if (gap < -0.03) continue;
        shallow++;
        for (int i = 0; i < found.count; i++) {
            const model_point p = point_of(found.points[i]);
            const double half = to_double(found.separations[i]) / 2;
            const model_point on_a = {p.x - half * normal.x, p.y - half * normal.y};
            const model_point on_b = {p.x + half * normal.x, p.y + half * normal.y};
            /* A rounded edge is moved along the normal, not its own: that is within its radius's sag. */
            assert_near(model_gap_to_point(&model_a, on_a), 0, CLOSE + 0.3 * model_a.radius);
            assert_near(model_gap_to_point(&model_b, on_b), 0, CLOSE + 0.3 * model_b.radius);
        }
    }
    assert_true(shallow > ROUNDS(500, 5));
}

static ck_frame frame_of(clack_pose p) { return (ck_frame){p.position, ck_rotation(ck_turn(p.angle))}; }

TEST(the_short_paths_for_boxes_and_circles_agree_with_the_general_one) {
    int compared = 0;
    for (int round = 0; round < ROUNDS(40000, 1500); round++) {
        random_pair(round, 0.8);
        ck_form form_a, form_b;
        ck_pack_geometry(&a.geometry, &form_a);
        ck_pack_geometry(&b.geometry, &form_b);
        const ck_frame frame_a = frame_of(pose_a), frame_b = frame_of(pose_b);
        ck_manifold quick, general;
        ck_collide_forms(a.geometry.type, &form_a, &frame_a, b.geometry.type, &form_b, &frame_b, REAL(0.02),
                         &quick);
        ck_hull hull_a, hull_b;
        ck_load_hull(a.geometry.type, &form_a,
                     &(ck_frame){ck_minus(pose_a.position, pose_b.position), frame_a.rotation}, &hull_a);
        ck_load_hull(b.geometry.type, &form_b, &(ck_frame){{0, 0}, frame_b.rotation}, &hull_b);
        ck_collide_hulls(&hull_a, &hull_b, REAL(0.02), &general);
        if (general.separation < REAL(-0.001)) assert_true(quick.count > 0);
        if (general.separation > REAL(0.021)) assert_int_equal(quick.count, 0);
        if (!quick.count || !general.count) continue;
        assert_real_near(quick.separation, to_double(general.separation), CLOSE);
        /* Where two faces tie or a point is at the margin, either answer is right. */
        if (quick.count != general.count ||
            distance_between(ck_dir_to_vec(quick.normal), ck_dir_to_vec(general.normal)) > 5e-4) {
            compared -= 20;
            continue;
        }
        compared++;
        for (int i = 0; i < quick.count; i++) {
            assert_real_near(quick.gap[i], to_double(general.gap[i]), 0.005);
            assert_real_near(quick.along[i], to_double(general.along[i]), 0.005);
        }
    }
    assert_true(compared > ROUNDS(10000, 300));
}

TEST(a_box_on_a_box_has_two_points_between_the_faces) {
    clack_manifold found;
    assert_ok(clack_geometry_manifold(&unit_box, home, &unit_box, pose(0.25, 0.9, 0), 0, &found));
    assert_int_equal(found.count, 2);
    assert_vec_near(found.normal, 0, 1, 1e-6);
    assert_vec_near(found.points[0], 0.5, 0.45, 1e-4);
    assert_vec_near(found.points[1], -0.25, 0.45, 1e-4);
    assert_real_near(found.separations[0], -0.1, 1e-4);
    assert_real_near(found.separations[1], -0.1, 1e-4);
}

TEST(a_bare_point_beyond_a_corner_meets_that_corner) {
    const ck_hull point = {.count = 1, .points = {CLACK_VEC_INIT(3.5, 4.5)}};
    ck_form form;
    ck_hull box;
    ck_manifold found;
    ck_pack_geometry(&unit_box, &form);
    ck_load_hull(CLACK_BOX, &form, &(ck_frame){{0, 0}, CK_NO_ROTATION}, &box);
    ck_collide_hulls(&point, &box, REAL(6), &found);
    assert_int_equal(found.count, 1);
    assert_real_near(found.gap[0], 5, CLOSE);
    assert_vec_near(ck_dir_to_vec(found.normal), -0.6, -0.8, 1e-4);
}

TEST(pieces_in_one_line_or_at_one_place_give_sound_answers) {
    clack_closest found;
    assert_ok(clack_geometry_distance(&rod, home, &rod, pose(5, 0, 0), &found));
    assert_real_near(found.distance, 3, 1e-4);
    assert_vec_near(found.normal, 1, 0, 1e-4);
    assert_ok(clack_geometry_distance(&rod, home, &rod, pose(1.5, 0, 0), &found));
    assert_real_near(found.distance, 0, 0);
    assert_vec_near(found.point_a, 0.75, 0, 0.25);
    assert_ok(clack_geometry_distance(&unit_disc, home, &unit_disc, home, &found));
    assert_near(length_of(found.normal), 1, 1e-4);
    clack_impact impact;
    const clack_sweep still = {home, {0, 0}, 0}, along = {pose(5, 0, 0), vec(-4, 0), 0};
    assert_ok(clack_geometry_impact(&rod, &still, &rod, &along, to_real(0.001), &impact));
    assert_true(impact.hit);
    assert_real_near(impact.fraction, 0.75, 0.001 / 4);
}

TEST(distances_whose_squares_overflow_are_right) {
    const clack_geometry slab = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(4000, 1)};
    clack_closest found;
    assert_ok(clack_geometry_distance(&slab, pose(20000, 0, 0), &unit_disc, pose(23000, 900, 0), &found));
    assert_real_near(found.distance, 898.5, 0.001);
    assert_vec_near(found.point_a, 23000, 1, 0.005);
    assert_ok(clack_geometry_distance(&unit_disc, home, &unit_disc, pose(3000, 4000, 0), &found));
    assert_real_near(found.distance, 4999, 0.02);
}

static double gap_during(const clack_sweep *sweep_a, const clack_sweep *sweep_b, double t) {
    const clack_sweep *sweeps[2] = {sweep_a, sweep_b};
    model at[2];
    for (int i = 0; i < 2; i++) {
        const model_point start = point_of(sweeps[i]->start.position), travel = point_of(sweeps[i]->travel);
        at[i] = model_at(i ? &b.geometry : &a.geometry, start.x + t * travel.x, start.y + t * travel.y,
                         to_double(sweeps[i]->start.angle) + t * to_double(sweeps[i]->turn));
    }
    return model_gap(&at[0], &at[1]);
}

static clack_sweep random_sweep(clack_pose start) {
    const clack_vec2 end = random_vec(2);
    return (clack_sweep){start, ck_minus(end, start.position),
                         random_below(3) ? to_real(random_between(-8, 8)) : 0};
}

TEST(an_impact_is_within_the_tolerance_and_never_after_a_touch) {
    enum { SAMPLES = ROUNDS(300, 40) };
    const double tolerance = 0.005;
    int hits = 0;
    for (int round = 0; round < ROUNDS(1500, 50); round++) {
        random_pair(round, 4);
        const clack_sweep sweep_a = random_sweep(pose_a), sweep_b = random_sweep(pose_b);
        clack_impact impact;
        assert_ok(
            clack_geometry_impact(&a.geometry, &sweep_a, &b.geometry, &sweep_b, to_real(tolerance), &impact));
        const double fraction = to_double(impact.fraction);
        hits += impact.hit;
        if (impact.hit)
            assert_true(gap_during(&sweep_a, &sweep_b, fraction) <= tolerance + CLOSE);
        else
            assert_near(fraction, 1, 0);
        for (int i = 0; i <= SAMPLES && fraction > 0; i++)
            assert_true(gap_during(&sweep_a, &sweep_b, fraction * i / SAMPLES) > -CLOSE);
    }
    assert_in_range(hits, ROUNDS(200, 5), ROUNDS(1300, 45));
}

TEST(a_turning_rod_meets_a_disc_at_the_tangent) {
    const clack_sweep turning = {home, {0, 0}, to_real(PI / 2)}, still = {pose(0, 1, 0), {0, 0}, 0};
    clack_impact impact;
    assert_ok(clack_geometry_impact(&rod, &turning, &unit_disc, &still, to_real(0.001), &impact));
    assert_true(impact.hit);
    assert_real_near(impact.fraction, 2.0 / 3, 0.001); /* cos 60 degrees is the radius over the distance */
    assert_vec_near(impact.normal, -sqrt(0.75), 0.5, 0.002);
    assert_vec_near(impact.point, sqrt(0.75) / 2, 0.75, 0.002);
}

TEST(bad_geometry_poses_and_sweeps_are_refused) {
    const clack_geometry flat = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(1, 0)};
    const clack_pose east = {{CLACK_MAX_POSITION, 0}, 0}, west = {{-CLACK_MAX_POSITION, 0}, 0};
    const clack_sweep still = {home, {0, 0}, 0}, whirl = {home, {0, 0}, CLACK_REAL(9)};
    clack_closest distance;
    clack_manifold manifold;
    clack_impact impact;
    assert_status(clack_geometry_distance(&flat, home, &rod, home, &distance), CLACK_ERR_INVALID);
    assert_status(clack_geometry_distance(&rod, home, NULL, home, &distance), CLACK_ERR_INVALID);
    assert_status(clack_geometry_distance(&rod, home, &rod, home, NULL), CLACK_ERR_INVALID);
    assert_status(clack_geometry_distance(&rod, east, &rod, west, &distance), CLACK_ERR_RANGE);
    assert_status(clack_geometry_manifold(&rod, home, &rod, home, CLACK_REAL(-1), &manifold),
                  CLACK_ERR_INVALID);
    assert_status(clack_geometry_impact(&rod, &still, &rod, &still, 0, &impact), CLACK_ERR_INVALID);
    assert_status(clack_geometry_impact(&rod, NULL, &rod, &still, CLACK_REAL(1), &impact), CLACK_ERR_INVALID);
    assert_status(clack_geometry_impact(&rod, &whirl, &rod, &still, CLACK_REAL(1), &impact), CLACK_ERR_RANGE);
}

/* On a lattice the test is exact: a corner is a point that some slanted direction has furthest out. */
static int count_corners(const clack_vec2 *points, int count) {
    uint32_t corners = 0;
    for (int turn = 0; turn < 200; turn++) {
        const double x = cos(0.0123 + turn * PI / 100), y = sin(0.0123 + turn * PI / 100);
        int best = 0;
        for (int i = 1; i < count; i++)
            if (to_double(points[i].x - points[best].x) * x + to_double(points[i].y - points[best].y) * y > 0)
                best = i;
        corners |= 1U << best;
    }
    return __builtin_popcount(corners);
}

TEST(a_hull_has_the_true_corners_and_holds_every_point) {
    for (int round = 0; round < ROUNDS(5000, 60); round++) {
        random_seed((uint32_t)round);
        clack_vec2 points[20];
        const int count = 3 + random_below(18);
        const double spacing = (const double[]){1.0 / 64, 1, 900}[round % 3];
        for (int i = 0; i < count; i++) {
            const int x = random_below(5) - 2;
            points[i] = vec(x * spacing, (random_below(5) - 2) * spacing);
        }
        const int corners = count_corners(points, count);
        clack_polygon hull = {0};
        const bool fits = corners >= 3 && corners <= CLACK_MAX_POLYGON_POINTS;
        assert_status(clack_polygon_hull(points, count, &hull), fits ? CLACK_OK : CLACK_ERR_INVALID);
        assert_int_equal(hull.count, fits ? corners : 0);
        if (!fits) continue;
        const model m = model_of(&(clack_geometry){.type = CLACK_POLYGON, .polygon = &hull}, home);
        for (int i = 0; i < count; i++) assert_true(model_gap_to_point(&m, point_of(points[i])) < 1e-9);
        for (int i = 0; i < corners; i++) {
            const clack_vec2 edge = ck_minus(hull.points[(i + 1) % corners], hull.points[i]);
            assert_vec_near(hull.normals[i], to_double(edge.y) / length_of(edge),
                            -to_double(edge.x) / length_of(edge), 1e-4);
        }
    }
}

TEST(a_hull_of_too_many_corners_or_bad_points_is_refused) {
    clack_vec2 ring[9];
    clack_polygon hull;
    for (int i = 0; i < 9; i++) ring[i] = vec(cos(i * 2 * PI / 9), sin(i * 2 * PI / 9));
    assert_status(clack_polygon_hull(ring, 9, &hull), CLACK_ERR_INVALID);
    assert_ok(clack_polygon_hull(ring, 8, &hull));
    assert_status(clack_polygon_hull(ring, 2, &hull), CLACK_ERR_INVALID);
    assert_status(clack_polygon_hull(NULL, 3, &hull), CLACK_ERR_INVALID);
    ring[1].x = CLACK_MAX_EXTENT * 2;
    assert_status(clack_polygon_hull(ring, 3, &hull), CLACK_ERR_RANGE);
    assert_int_equal(hull.count, 8);
}

/* In fixed point the direction of a long edge is rough, so it is measured from its nearer end. */
TEST(a_point_near_either_end_of_a_long_edge_is_measured_finely) {
    const clack_geometry edge = {.type = CLACK_SEGMENT, .b = CLACK_VEC_INIT(4000, 1234)};
    const clack_geometry dot = {.type = CLACK_CIRCLE, .radius = CLACK_REAL(0.25)};
    const double length = hypot(4000, 1234), x = 4000 / length, y = 1234 / length;
    for (int end = 0; end < 2; end++) {
        const double along = end ? length - 1 : 1;
        clack_closest closest;
        const clack_pose beside = {vec(along * x - y, along * y + x), 0};
        assert_ok(clack_geometry_distance(&edge, (clack_pose){{0, 0}, 0}, &dot, beside, &closest));
        assert_real_near(closest.distance, 0.75, 0.001);
    }
}

TEST(fat_capsules_far_apart_meet_when_their_surfaces_do) {
    const double reach = to_double(CLACK_MAX_EXTENT);
    const clack_geometry fat = {.type = CLACK_CAPSULE, .b = vec(0, reach / 50), .radius = to_real(reach / 5)};
    const clack_sweep a = {.travel = vec(reach, 0)},
                      b = {.start.position = vec(1.7 * reach, 0), .travel = vec(-reach, 0)};
    clack_impact impact;
    assert_ok(clack_geometry_impact(&fat, &a, &fat, &b, to_real(reach / 1000), &impact));
    assert_real_near(impact.fraction, (1.7 - 0.4) / 2, 0.001);
}

/* The sum of two far corners overflowed. */
TEST(pieces_at_the_ends_of_the_range_are_measured) {
    const double far = 0.95 * to_double(CLACK_MAX_POSITION);
    const clack_geometry box = {.type = CLACK_BOX, .half = CLACK_VEC_INIT(10, 10)};
    for (int side = -1; side <= 1; side += 2) {
        const clack_sweep a = {.start.position = vec(side * far, 0), .travel = vec(-side * 100, 0)},
                          b = {.turn = 0};
        clack_closest apart;
        clack_impact impact;
        assert_ok(clack_geometry_distance(&box, a.start, &box, b.start, &apart));
        assert_real_near(apart.distance, far - 20, 1);
        assert_ok(clack_geometry_impact(&box, &a, &box, &b, CLACK_REAL(0.1), &impact));
        assert_false(impact.hit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_agrees_with_the_model),
        cmocka_unit_test(manifolds_agree_with_the_model),
        cmocka_unit_test(the_short_paths_for_boxes_and_circles_agree_with_the_general_one),
        cmocka_unit_test(a_box_on_a_box_has_two_points_between_the_faces),
        cmocka_unit_test(a_bare_point_beyond_a_corner_meets_that_corner),
        cmocka_unit_test(pieces_in_one_line_or_at_one_place_give_sound_answers),
        cmocka_unit_test(distances_whose_squares_overflow_are_right),
        cmocka_unit_test(an_impact_is_within_the_tolerance_and_never_after_a_touch),
        cmocka_unit_test(a_turning_rod_meets_a_disc_at_the_tangent),
        cmocka_unit_test(bad_geometry_poses_and_sweeps_are_refused),
        cmocka_unit_test(a_hull_has_the_true_corners_and_holds_every_point),
        cmocka_unit_test(a_hull_of_too_many_corners_or_bad_points_is_refused),
        cmocka_unit_test(a_point_near_either_end_of_a_long_edge_is_measured_finely),
        cmocka_unit_test(fat_capsules_far_apart_meet_when_their_surfaces_do),
        cmocka_unit_test(pieces_at_the_ends_of_the_range_are_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
