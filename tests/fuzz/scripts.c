/* The random calls that take more than a line of calls.inc. */
#include "arguments.h"
#include "calls.h"
#include "game.h"
#include "guards.h"

/* Only a bad definition, which must leave the world as it is. */
clack_status make_clack_world_init(clack_world *world) {
    clack_world_def def = game.def;
    const int fault = roll(4);
    if (fault == 0) def.flags = 2 * CLACK_WORLD_KEEP_FORCES;
    if (fault == 1) def.events = (clack_event_pool){NULL, 1};
    if (fault == 2) def.units_per_meter = CLACK_REAL(257);
    assert_true(clack_world_init(world, fault == 3 ? NULL : &def) < 0);
    return ONLY_READ;
}

clack_status make_clack_world_optimize(clack_world *world) {
    if (game.options.no_detours) return ONLY_READ;
    const clack_status status = clack_world_optimize(world);
    return status ? status : ONLY_READ;
}

clack_status make_clack_pools_in_block(clack_world *world) {
    (void)world;
    clack_counts capacity = {.bodies = (uint16_t)any_count(4)};
    capacity.shapes = (uint16_t)any_count(4);
    const size_t size = (size_t)roll(1024);
    clack_pools pools;
    const clack_status status = clack_pools_in_block(&capacity, guarded(size, 0), size, &pools);
    assert_int_equal(status == CLACK_OK, size >= clack_pools_size(&capacity));
    return ONLY_READ;
}

clack_status make_clack_body_create(clack_world *world) {
    const clack_body_def def = any_body_def();
    return clack_body_create(world, goes_wild() ? NULL : &def, NULL);
}

clack_status make_clack_body_create_as(clack_world *world) {
    const clack_body_def def = any_body_def();
    const uint32_t generation = one_in(2) ? 0xFFFF : (uint32_t)roll(8);
    return clack_body_create_as(world, &def, (clack_body){generation << 16 | (uint32_t)any_count(12)});
}

clack_status make_clack_bodies_create(clack_world *world) {
    clack_body_def defs[3];
    const int count = roll(COUNT(defs) + 1);
    for (int i = 0; i < count; i++) defs[i] = any_body_def();
    clack_body *out = goes_wild() ? NULL : guarded((size_t)count * sizeof *out, 0);
    return clack_bodies_create(world, defs, count, out);
}

clack_status make_clack_event_pop(clack_world *world) {
    if (!world || game.locked) {
        assert_false(clack_event_pop(world, NULL));
        return ONLY_READ;
    }
    pop_events(roll(16));
    return CLACK_OK;
}

static clack_shape walker_or(const clack_world *world, clack_shape other) {
    for (clack_shape shape = {0}; (shape = clack_shape_next(world, shape)).id;)
        if (clack_body_type(world, clack_shape_body(world, shape)) == CLACK_KINEMATIC &&
            clack_shape_geometry(world, shape).type <= CLACK_CAPSULE)
            return shape;
    return other;
}

clack_status make_clack_mover_move(clack_world *world) {
    clack_mover mover = game.ledger.mover;
    if (one_in(8) || !mover.shape.id) {
        mover = (clack_mover){.shape = any_shape(world)};
        if (!one_in(4)) mover.shape = walker_or(world, mover.shape);
        if (one_in(3)) mover.up = any_vector(1);
        mover.max_slope = any_size(1.5);
        mover.step_height = any_length();
        mover.snap_distance = any_length();
        mover.push_force = any_size(500);
        mover.weight = any_size(500);
        if (one_in(4)) mover.options = any_flags(1);
    }
    if (one_in(2)) mover.velocity = any_vector(20 * the_climate.size);
    if (one_in(8)) mover.flags |= CLACK_MOVER_DROP;
    const clack_real dt = any_time_step();
    const clack_status status = clack_mover_move(world, goes_wild() ? NULL : &mover, dt);
    if (status < 0 || status == CLACK_ZERO_STEP) return status;
    assert_numbers(&mover.velocity, sizeof mover.velocity);
    game.ledger.mover = mover;
    return status;
}

static void draw_polygon(void *context, const clack_vec2 *points, int32_t count, int32_t ink) {
    (void)context;
    assert_in_range(ink, CLACK_INK_STATIC, CLACK_INK_ISLAND);
    assert_numbers(points, (size_t)count * sizeof *points);
}

static void draw_line(void *context, clack_vec2 from, clack_vec2 to, int32_t ink) {
    draw_polygon(context, (clack_vec2[]){from, to}, 2, ink);
}

static void draw_circle(void *context, clack_vec2 center, clack_real radius, int32_t ink) {
    assert_true(radius > 0);
    draw_polygon(context, &center, 1, ink);
}

clack_status make_clack_world_draw(clack_world *world) {
    const clack_aabb view = any_box();
    clack_draw draw = {.flags = (uint32_t)any_count(31)};
    if (!goes_wild()) draw.line = draw_line;
    if (one_in(2)) draw.circle = draw_circle;
    if (one_in(2)) draw.polygon = draw_polygon;
    if (one_in(2)) draw.view = &view;
    clack_world_draw(world, goes_wild() ? NULL : &draw);
    return ONLY_READ;
}

clack_status make_clack_polygon_hull(clack_world *world) {
    (void)world;
    const int count = roll(12);
    clack_vec2 *points = guarded((size_t)count * sizeof *points, 0);
    for (int i = 0; i < count; i++) points[i] = any_vector(the_climate.size);
    clack_polygon hull;
    if (clack_polygon_hull(points, count, &hull)) return ONLY_READ;
    assert_in_range(hull.count, 3, CLACK_MAX_POLYGON_POINTS);
    for (int i = 0; i < hull.count; i++) assert_near(length_of(hull.normals[i]), 1, 0.01);
    return ONLY_READ;
}

clack_status make_clack_geometry_distance(clack_world *world) {
    (void)world;
    const clack_geometry a = any_geometry(), b = any_geometry();
    const clack_pose pose_a = any_pose(), pose_b = any_pose();
    clack_closest found;
    if (clack_geometry_distance(&a, pose_a, &b, pose_b, &found)) return ONLY_READ;
    assert_numbers(&found, sizeof found);
    assert_true(found.distance >= 0);
    return ONLY_READ;
}

clack_status make_clack_geometry_manifold(clack_world *world) {
    (void)world;
    const clack_geometry a = any_geometry(), b = any_geometry();
    const clack_pose pose_a = any_pose(), pose_b = any_pose();
    clack_manifold found;
    if (clack_geometry_manifold(&a, pose_a, &b, pose_b, any_length(), &found)) return ONLY_READ;
    assert_in_range(found.count, 0, 2);
    assert_numbers(found.points, found.count * sizeof found.points[0]);
    if (found.count) assert_near(length_of(found.normal), 1, 0.01);
    return ONLY_READ;
}

clack_status make_clack_geometry_impact(clack_world *world) {
    (void)world;
    const clack_geometry a = any_geometry(), b = any_geometry();
    const clack_sweep sweep_a = any_sweep(), sweep_b = any_sweep();
    clack_impact found;
    if (clack_geometry_impact(&a, &sweep_a, &b, &sweep_b, any_size(the_climate.size / 16), &found) >= 0)
        assert_true(found.fraction >= 0 && found.fraction <= CLACK_REAL(1));
    return ONLY_READ;
}

/* It is slow and takes no input, so it seldom runs in full. Whether it passes is another test's business. */
clack_status make_clack_self_test(clack_world *world) {
    (void)world;
    (void)clack_self_test(one_in(32) ? guarded(sizeof(clack_self_test_memory), game.options.dirt) : NULL);
    return ONLY_READ;
}
