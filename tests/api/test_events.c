/* Events: begins pair with ends, sensors see all and touch nothing, and hits, sleep and removals are told. */
#include "support/support.h"

static clack_world *world;

/* What the last call of `drain` popped. */
static struct {
    int total, count[CLACK_EVENT_JOINT_BROKE + 1];
    clack_event last[CLACK_EVENT_JOINT_BROKE + 1];
} heard;

/* The pairs of shapes that have begun and not ended. */
static struct {
    int count;
    clack_event begins[512];
} touching;

static void start(clack_world *fresh) {
    world = fresh;
    touching.count = 0;
}

static bool names(const clack_event *event, clack_shape one, clack_shape other) {
    return (event->shape_a.id == one.id && event->shape_b.id == other.id) ||
           (event->shape_a.id == other.id && event->shape_b.id == one.id);
}

/* A begin must be of a pair that is not touching, and an end of one that is. */
static void match(const clack_event *event) {
    int i = 0;
    while (i < touching.count && !names(&touching.begins[i], event->shape_a, event->shape_b)) i++;
    if (event->type == CLACK_EVENT_BEGIN || event->type == CLACK_EVENT_SENSOR_BEGIN) {
        assert_true(i == touching.count && i < COUNT(touching.begins));
        touching.begins[touching.count++] = *event;
    } else if (event->type == CLACK_EVENT_END || event->type == CLACK_EVENT_SENSOR_END) {
        assert_true(i < touching.count);
        assert_int_equal(event->type, touching.begins[i].type + 1);
        touching.begins[i] = touching.begins[--touching.count];
    }
}

static int drain(void) {
    clack_event event;
    memset(&heard, 0, sizeof heard);
    while (clack_event_pop(world, &event)) {
        assert_in_range(event.type, CLACK_EVENT_BEGIN, CLACK_EVENT_JOINT_BROKE);
        match(&event);
        heard.total++;
        heard.count[event.type]++;
        heard.last[event.type] = event;
    }
    return heard.total;
}

#define assert_heard_only(type)                                                                              \
    do {                                                                                                     \
        assert_int_equal(drain(), 1);                                                                        \
        assert_int_equal(heard.count[type], 1);                                                              \
    } while (0)

static clack_body flagged(clack_body body, uint32_t flags) {
    assert_ok(clack_shape_set_flags(world, shape_of(world, body), flags, true));
    return body;
}

static void move(clack_body body, double x, double y) {
    assert_ok(clack_body_set_pose(world, body, vec(x, y), 0));
}

TEST(begin_and_hit_describe_the_impact) {
    start(new_weightless_world());
    const clack_body floor = add_floor(world);
    const clack_body ball =
        flagged(add_ball(world, 2, 1, 0.5), CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS);
    assert_ok(clack_shape_set_tag(world, shape_of(world, floor), 11));
    assert_ok(clack_shape_set_tag(world, shape_of(world, ball), 22));
    assert_ok(clack_body_set_velocity(world, ball, vec(0, -4)));
    set_material(world, ball, 0, 0.5);
    run_steps(world, 30);
    assert_int_equal(drain(), 3);
    assert_int_equal(touching.count, 0);
    for (int type = CLACK_EVENT_BEGIN; type <= CLACK_EVENT_HIT; type++) {
        const clack_event *event = &heard.last[type];
        const bool floor_first = event->body_a.id == floor.id;
        assert_true(names(event, shape_of(world, floor), shape_of(world, ball)));
        assert_int_equal(event->body_b.id, floor_first ? ball.id : floor.id);
        assert_int_equal(event->tag_a, floor_first ? 11 : 22);
        assert_int_equal(event->tag_b, floor_first ? 22 : 11);
        assert_int_equal(event->joint.id, 0);
        if (type == CLACK_EVENT_END) continue;
        assert_vec_near(event->point, 2, 0, 0.04); /* half a step's travel */
        assert_vec_near(event->normal, 0, floor_first ? 1 : -1, 0.001);
        assert_real_near(event->speed, 4, 0.02);
    }
}

TEST(hit_needs_the_threshold_along_the_normal) {
    static const struct {
        double along, toward, threshold;
        int hits;
    } cases[] = {{0, 1.2, 1, 1},   {0, 0.8, 1, 0}, {8, 0.8, 1, 0},
                 {0, 0.8, 0.5, 1}, {0, 4, 5, 0},   {0, 90, 5, 1}};
    for (int i = 0; i < COUNT(cases); i++) {
        start(new_weightless_world());
        assert_ok(clack_world_set_hit_threshold(world, to_real(cases[i].threshold)));
        flagged(add_floor(world), CLACK_SHAPE_HIT_EVENTS);
        const clack_body crate = add_crate(world, 0, 0.5 + cases[i].toward / 7);
        assert_ok(clack_body_set_velocity(world, crate, vec(cases[i].along, -cases[i].toward)));
        run_steps(world, 40);
        assert_int_equal(drain(), cases[i].hits);
        if (cases[i].hits) assert_real_near(heard.last[CLACK_EVENT_HIT].speed, cases[i].toward, 0.05);
    }
}

TEST(shapes_that_do_not_opt_in_or_do_not_touch_are_silent) {
    start(new_world());
    add_floor(world);
    const clack_body crate = add_crate(world, 0, 2);
    flagged(add_box(world, CLACK_STATIC, 1.05, 1, 0.5, 1), CLACK_SHAPE_CONTACT_EVENTS);
    run_steps(world, 120);
    assert_ok(clack_body_destroy(world, crate));
    assert_int_equal(drain(), 0);
}

enum {
    DESTROY,
    DESTROY_SHAPE,
    DESTROY_FLOOR,
    DISABLE,
    MOVE,
    MOVE_FLOOR,
    REFILTER,
    MAKE_STATIC,
    JOIN,
    SHRINK,
    WAYS
};

static clack_status part(int way, clack_body floor, clack_body crate) {
    const clack_shape shape = shape_of(world, crate);
    switch (way) {
    case DESTROY:
        return clack_body_destroy(world, crate);
    case DESTROY_SHAPE:
        return clack_shape_destroy(world, shape);
    case DESTROY_FLOOR:
        return clack_body_destroy(world, floor);
    case DISABLE:
        return clack_body_set_enabled(world, crate, false);
    case MOVE:
        return clack_body_set_pose(world, crate, vec(0, 9), 0);
    case MOVE_FLOOR:
        return clack_body_set_pose(world, floor, vec(0, -9), 0);
    case REFILTER:
        return clack_shape_set_filter(world, shape, (clack_filter){.ignores = 1});
    case MAKE_STATIC:
        return clack_body_set_type(world, crate, CLACK_STATIC);
    case JOIN:
        return clack_weld_create(world, &(clack_joint_def){.a = floor, .b = crate}, NULL);
    default:
        return clack_shape_set_geometry(world, shape,
                                        &(clack_geometry){.type = CLACK_CIRCLE, .radius = to_real(0.1)});
    }
}

TEST(every_way_of_parting_gives_one_end) {
    for (int round = 0; round < 2 * WAYS; round++) {
        start(new_world());
        const clack_body floor = add_floor(world);
        const clack_body crate = flagged(add_crate(world, 0, 0.5), CLACK_SHAPE_CONTACT_EVENTS);
        run_steps(world, round % 2 ? 60 : 5);
        assert_int_equal(clack_body_is_awake(world, crate), round % 2 == 0);
        assert_heard_only(CLACK_EVENT_BEGIN);
        assert_ok(part(round / 2, floor, crate));
        run_steps(world, 3);
        assert_heard_only(CLACK_EVENT_END);
    }
}

TEST(contact_that_still_holds_gives_no_events) {
    start(new_world());
    add_floor(world);
    const clack_body crate = flagged(add_crate(world, 0, 0.5), CLACK_SHAPE_CONTACT_EVENTS);
    const clack_shape shape = shape_of(world, crate);
    run_steps(world, 60);
    assert_heard_only(CLACK_EVENT_BEGIN);
    assert_ok(clack_body_set_awake(world, crate, true));
    run_steps(world, 5);
    set_material(world, crate, 0.1, 0);
    assert_ok(clack_shape_set_filter(world, shape, (clack_filter){.category = 4}));
    assert_ok(
        clack_shape_set_geometry(world, shape, &(clack_geometry){.type = CLACK_BOX, .half = vec(1, 0.5)}));
    move(crate, 3, 0.5);
    run_steps(world, 60);
    assert_int_equal(drain(), 0);
}

TEST(full_pool_is_reported_and_never_leaves_half_a_pair) {
    clack_counts capacity = generous;
    capacity.events = 4;
    start(new_world_with((world_options){.capacity = &capacity}));
    const clack_body floor = flagged(add_floor(world), CLACK_SHAPE_CONTACT_EVENTS);
    for (int i = 0; i < 10; i++) add_crate(world, 2 * i, 0.5);
    assert_status(clack_step(world, DT), CLACK_LOST_EVENTS);
    assert_int_equal(drain(), 2);
    for (int step = 0; step < 5; step++) {
        assert_status(clack_step(world, DT), CLACK_LOST_EVENTS);
        drain();
    }
    const int begun = touching.count;
    assert_ok(clack_body_destroy(world, floor));
    run_steps(world, 1);
    assert_int_equal(drain(), begun);
    assert_int_equal(touching.count, 0);
}

TEST(begin_waits_for_room_even_through_sleep) {
    clack_counts capacity = generous;
    capacity.events = 2;
    start(new_world_with((world_options){.capacity = &capacity}));
    flagged(add_floor(world), CLACK_SHAPE_CONTACT_EVENTS);
    const clack_body first = add_crate(world, 0, 0.5);
    run_steps(world, 1);
    add_crate(world, 3, 0.5);
    for (int step = 0; step < 60; step++) assert_true(clack_step(world, DT) >= 0);
    assert_ok(clack_body_destroy(world, first));
    assert_int_equal(drain(), 2);
    run_steps(world, 1);
    assert_heard_only(CLACK_EVENT_BEGIN);
}

TEST(world_without_an_event_pool_has_no_events) {
    clack_counts capacity = generous;
    capacity.events = 0;
    start(new_world_with((world_options){.capacity = &capacity}));
    add_floor(world);
    const clack_body crate = flagged(
        add_crate(world, 0, 2), CLACK_SHAPE_CONTACT_EVENTS | CLACK_SHAPE_HIT_EVENTS | CLACK_SHAPE_GONE_EVENT);
    run_steps(world, 60);
    assert_ok(clack_body_destroy(world, crate));
    assert_int_equal(drain(), 0);
}

static void meddle(clack_body body) {
    const clack_shape shape = shape_of(world, body);
    const bool on = random_below(2);
    const double x = random_between(-2, 2);
    clack_status status = CLACK_OK;
    switch (random_below(7)) {
    case 0:
        status = clack_body_set_enabled(world, body, on);
        break;
    case 1:
        status = clack_body_set_type(world, body, on ? CLACK_DYNAMIC : random_below(3));
        break;
    case 2:
        status = clack_shape_set_flags(world, shape, CLACK_SHAPE_SENSOR, on);
        break;
    case 3:
        status = clack_shape_set_flags(world, shape, CLACK_SHAPE_CONTACT_EVENTS, on);
        break;
    case 4:
        status = clack_shape_set_flags(world, shape, CLACK_SHAPE_ONE_WAY, on);
        break;
    case 5:
        status = clack_shape_set_filter(world, shape, (clack_filter){.group = on});
        break;
    default:
        move(body, x, 1);
    }
    assert_true(status >= 0);
}

TEST(begins_pair_with_ends_whatever_the_game_does) {
    for (int round = 0; round < ROUNDS(12, 2); round++) {
        clack_counts capacity = generous;
        if (round % 2) capacity.events = 9;
        start(new_world_with((world_options){.capacity = &capacity}));
        random_seed((uint32_t)round);
        add_floor(world);
        clack_body bodies[10] = {{0}};
        int begins = 0;
        for (int step = 0; step < 300; step++) {
            clack_body *body = &bodies[random_below(COUNT(bodies))];
            if (!body->id || random_below(8) == 0) {
                if (body->id) assert_ok(clack_body_destroy(world, *body));
                *body = flagged(add_crate(world, random_between(-2, 2), 1), CLACK_SHAPE_CONTACT_EVENTS);
            } else {
                meddle(*body);
            }
            assert_true(clack_step(world, DT) >= 0);
            assert_sound(world);
            if (random_below(3) == 0 && drain()) begins += heard.count[CLACK_EVENT_BEGIN];
        }
        assert_ok(clack_bodies_destroy(world, bodies, COUNT(bodies)));
        drain();
        assert_int_equal(touching.count, 0);
        assert_true(begins > 20);
    }
}

TEST(sensor_passes_over_a_sleeper_without_waking_it) {
    for (int type = CLACK_STATIC; type <= CLACK_KINEMATIC; type++) {
        start(new_world());
        add_floor(world);
        const clack_body crate = add_crate(world, 0, 0.5);
        const clack_body sensor = flagged(add_box(world, (uint8_t)type, 5, 1, 0.3, 0.3), CLACK_SHAPE_SENSOR);
        run_steps(world, 60);
        move(sensor, 0, 1);
        run_steps(world, 2);
        assert_heard_only(CLACK_EVENT_SENSOR_BEGIN);
        assert_int_equal(heard.last[CLACK_EVENT_SENSOR_BEGIN].body_a.id, sensor.id);
        assert_int_equal(heard.last[CLACK_EVENT_SENSOR_BEGIN].body_b.id, crate.id);
        move(sensor, 5, 1);
        run_steps(world, 2);
        assert_heard_only(CLACK_EVENT_SENSOR_END);
        assert_false(clack_body_is_awake(world, crate));
        if (type == CLACK_STATIC) continue;
        assert_ok(clack_body_set_velocity(world, sensor, vec(-10, 0)));
        run_steps(world, 45);
        assert_true(drain() == 2 && touching.count == 0);
        assert_false(clack_body_is_awake(world, crate));
    }
}

TEST(sensor_sees_a_fast_body_and_does_not_slow_it) {
    for (int round = 0; round < ROUNDS(45, 6); round++) {
        start(new_weightless_world());
        flagged(add_box(world, CLACK_STATIC, 0, 0, 0.05, 2), CLACK_SHAPE_SENSOR);
        const clack_body ball = add_ball(world, -3 - round / 30.0, 0, 0.1);
        if (round % 3 == 0) assert_ok(clack_body_set_flags(world, ball, CLACK_BODY_BULLET, true));
        if (round % 3 == 1) assert_ok(clack_body_set_type(world, ball, CLACK_KINEMATIC));
        assert_ok(clack_body_set_velocity(world, ball, vec(90, 0)));
        run_steps(world, 6);
        assert_true(drain() == 2 && heard.count[CLACK_EVENT_SENSOR_END] == 1);
        assert_vec_near(clack_body_velocity(world, ball), 90, 0, 0.001);
        assert_near(x_of(world, ball), 6 - round / 30.0, 0.01);
    }
}

TEST(sensor_on_a_moving_body_weighs_nothing_and_sees_static_shapes) {
    start(new_world());
    const clack_body floor = add_floor(world), crate = add_crate(world, 0, 1.5);
    const clack_geometry feet = {.type = CLACK_CIRCLE, .center = vec(0, -0.5), .radius = to_real(0.3)};
    assert_ok(clack_add_shape(world, crate, &feet, &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR}, NULL));
    flagged(add_box(world, CLACK_STATIC, 9, 0, 1, 1),
            CLACK_SHAPE_SENSOR); /* static too, so blind to the floor */
    assert_real_near(clack_body_mass(world, crate).mass, 1, 0.001);
    run_steps(world, 120);
    assert_near(y_of(world, crate), 0.5, 0.01);
    assert_heard_only(CLACK_EVENT_SENSOR_BEGIN);
    assert_int_equal(heard.last[CLACK_EVENT_SENSOR_BEGIN].body_b.id, floor.id);
}

TEST(sleep_and_wake_are_told_for_bodies_that_ask) {
    start(new_world());
    add_floor(world);
    const clack_body lower = add_crate(world, 0, 0.5), upper = add_crate(world, 0, 1.5);
    assert_ok(clack_body_set_flags(world, lower, CLACK_BODY_SLEEP_EVENTS, true));
    assert_ok(clack_body_set_tag(world, lower, 5));
    for (int round = 0; round < 2; round++) {
        run_steps(world, 90);
        assert_heard_only(CLACK_EVENT_SLEEP);
        assert_true(heard.last[CLACK_EVENT_SLEEP].body_a.id == lower.id &&
                    heard.last[CLACK_EVENT_SLEEP].tag_a == 5);
        assert_ok(clack_body_apply_impulse(world, upper, vec(0.1, 0)));
        run_steps(world, 1);
        assert_heard_only(CLACK_EVENT_WAKE);
        assert_true(heard.last[CLACK_EVENT_WAKE].body_a.id == lower.id &&
                    heard.last[CLACK_EVENT_WAKE].tag_a == 5);
    }
}

TEST(shapes_and_joints_that_go_with_a_body_are_told) {
    start(new_world());
    const clack_body floor = add_floor(world), crate = add_crate(world, 0, 3);
    const clack_shape_def watched = {.flags = CLACK_SHAPE_GONE_EVENT, .tag = 8};
    const clack_joint_def pin = {.a = floor, .b = crate, .tag = 9};
    clack_shape shape = {0};
    clack_joint joint = {0};
    for (int round = 0; round < 2; round++) {
        assert_ok(clack_add_circle(world, crate, to_real(1), &watched, &shape));
        assert_ok(clack_revolute_create(world, &pin, &joint));
        if (round == 1) break;
        assert_ok(clack_shape_destroy(world, shape));
        assert_ok(clack_joint_destroy(world, joint));
        assert_int_equal(drain(), 0); /* the game knows of those that it destroys itself */
    }
    assert_ok(clack_body_destroy(world, crate));
    assert_int_equal(drain(), 2);
    const clack_event *gone = &heard.last[CLACK_EVENT_SHAPE_GONE];
    assert_true(gone->shape_a.id == shape.id && gone->tag_a == 8 && gone->body_a.id == crate.id);
    gone = &heard.last[CLACK_EVENT_JOINT_GONE];
    assert_true(gone->joint.id == joint.id && gone->tag_a == 9 && gone->body_b.id == crate.id);
}

TEST(destroying_succeeds_with_no_room_to_tell_of_it) {
    clack_counts capacity = generous;
    capacity.events = 1;
    start(new_world_with((world_options){.capacity = &capacity}));
    assert_ok(clack_body_destroy(world, flagged(add_crate(world, 0, 0), CLACK_SHAPE_GONE_EVENT)));
    const clack_body second = flagged(add_crate(world, 0, 0), CLACK_SHAPE_GONE_EVENT);
    assert_status(clack_body_destroy(world, second), CLACK_LOST_EVENTS);
    assert_false(clack_body_is_valid(world, second));
    assert_heard_only(CLACK_EVENT_SHAPE_GONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(begin_and_hit_describe_the_impact),
        cmocka_unit_test(hit_needs_the_threshold_along_the_normal),
        cmocka_unit_test(shapes_that_do_not_opt_in_or_do_not_touch_are_silent),
        cmocka_unit_test(every_way_of_parting_gives_one_end),
        cmocka_unit_test(contact_that_still_holds_gives_no_events),
        cmocka_unit_test(full_pool_is_reported_and_never_leaves_half_a_pair),
        cmocka_unit_test(begin_waits_for_room_even_through_sleep),
        cmocka_unit_test(world_without_an_event_pool_has_no_events),
        cmocka_unit_test(begins_pair_with_ends_whatever_the_game_does),
        cmocka_unit_test(sensor_passes_over_a_sleeper_without_waking_it),
        cmocka_unit_test(sensor_sees_a_fast_body_and_does_not_slow_it),
        cmocka_unit_test(sensor_on_a_moving_body_weighs_nothing_and_sees_static_shapes),
        cmocka_unit_test(sleep_and_wake_are_told_for_bodies_that_ask),
        cmocka_unit_test(shapes_and_joints_that_go_with_a_body_are_told),
        cmocka_unit_test(destroying_succeeds_with_no_room_to_tell_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
