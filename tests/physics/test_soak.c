/* An hour in a closed room, where every two seconds some bodies go and others come. */
#include "support/support.h"

enum { PLACES = 8, SPELL_STEPS = 120, SPELLS = ROUNDS(3600, 20) * 60 / SPELL_STEPS };

static clack_body bodies[PLACES][2];
static double most_bounce;

static double total_weight(const clack_world *world) {
    double sum = 0;
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        sum += 10 * to_double(clack_body_mass(world, body).mass);
    return sum;
}

static clack_body add_any(clack_world *world, double x, double y) {
    const int kind = random_below(3);
    const double size = random_between(0.15, 0.3),
                 bounce = random_below(2) ? 0 : random_between(0, most_bounce);
    const clack_body body = add_body(world, CLACK_DYNAMIC, x, y);
    const clack_geometry geometries[] = {
        {.type = CLACK_CIRCLE, .radius = to_real(size)},
        {.type = CLACK_BOX, .half = vec(size, 0.2)},
        {.type = CLACK_CAPSULE, .a = vec(-size, 0), .b = vec(size, 0), .radius = CLACK_REAL(0.12)}};
    const clack_material material = {.friction = to_real(random_between(0, 1)),
                                     .restitution = to_real(bounce)};
    const clack_shape_def def = {
        .density = CLACK_REAL(20), .material = &material, .flags = CLACK_SHAPE_CONTACT_EVENTS};
    assert_ok(clack_add_shape(world, body, &geometries[kind], &def, NULL));
    assert_ok(clack_body_set_velocity(world, body, vec(random_between(-4, 4), -1)));
    return body;
}

/* One body, or two on a rope. Returns by how many joints that changes the world. */
static int replace(clack_world *world, clack_body place[2]) {
    const int had_joint = clack_body_is_valid(world, place[1]);
    for (int i = 0; i < 2; i++)
        if (clack_body_is_valid(world, place[i])) assert_ok(clack_body_destroy(world, place[i]));
    if (clack_overlap_box(world, (clack_aabb){CLACK_VEC_INIT(-1.5, 4.5), CLACK_VEC_INIT(1.5, 5.5)}, NULL,
                          NULL, 0))
        return -had_joint;
    place[0] = add_any(world, -0.6, 5);
    if (random_below(4)) return -had_joint;
    place[1] = add_any(world, 0.6, 5);
    add_rope(world, place[0], place[1], 1.3);
    return 1 - had_joint;
}

static int pop_pairs(clack_world *world) {
    int opened = 0;
    for (clack_event event; clack_event_pop(world, &event);)
        opened += (event.type == CLACK_EVENT_BEGIN) - (event.type == CLACK_EVENT_END);
    return opened;
}

/* The pools are snug, so a leak of one slot in a hundred uses would fill them. Undoing an overlap of the 4 mm
 * that contacts allow lifts what is above. Nothing else may add energy. */
static void soak(double bounce) {
    memset(bodies, 0, sizeof bodies);
    most_bounce = bounce;
    const clack_counts room = {2 * PLACES + 3, 2 * PLACES, 2 * PLACES + 3, 64, PLACES, 64, 0};
    clack_world *world = new_world_with((world_options){.capacity = &room});
    add_floor(world);
    add_box(world, CLACK_STATIC, -3, 20, 1, 20);
    add_box(world, CLACK_STATIC, 3, 20, 1, 20);
    random_seed(1);
    int joints = 0, open_pairs = 0;
    for (int spell = 0; spell < SPELLS; spell++) {
        joints += replace(world, bodies[random_below(PLACES)]);
        const double most = total_energy(world, 10) + 0.004 * total_weight(world);
        for (int step = 1; step <= SPELL_STEPS; step++) {
            assert_ok(clack_step(world, DT));
            open_pairs += pop_pairs(world);
            if (step % 10 == 0) assert_true(total_energy(world, 10) <= most);
        }
        assert_sound(world);
        assert_int_equal(clack_world_stats(world).used.joints, joints);
    }
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;)
        assert_ok(clack_body_destroy(world, body));
    assert_int_equal(open_pairs + pop_pairs(world), 0);
    const clack_counts used = clack_world_stats(world).used, none = {0};
    assert_memory_equal(&used, &none, sizeof none);
}

TEST(an_hour_leaks_no_slot_and_gains_no_energy) { soak(0); }
TEST(nor_does_an_hour_of_bouncing) { soak(0.9); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_leaks_no_slot_and_gains_no_energy),
        cmocka_unit_test(nor_does_an_hour_of_bouncing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
