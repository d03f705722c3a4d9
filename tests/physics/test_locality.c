/* An island moves the same, bit for bit, whatever else the world holds out of its reach. Each is made twice,
 * alone and in company, and the two are stepped side by side. */
#include "support/support.h"

enum { PILE, BALLS, RAGDOLLS, KINDS };
enum { BEFORE = 1, BETWEEN = 2, AFTER = 4, CHURN = 8, REUSE = 16, SENSORS = 32 };
enum { MOST = 24, STRANGERS = 12 };

typedef struct scene {
    clack_world *world;
    unsigned company;
    uint32_t draws;
    int count;
    clack_body bodies[MOST], strangers[STRANGERS][2];
} scene;

/* The company has dice of its own, so that the island's are the same in both worlds. */
static int draw(scene *s, int limit) { return (int)(scrambled(++s->draws) % (uint32_t)limit); }

/* Makes a pair, or destroys the one in its place. They are the things that ask most of a solver. */
static void toggle_stranger(scene *s) {
    const int place = draw(s, STRANGERS), kind = draw(s, 4);
    clack_body *pair = s->strangers[place];
    if (pair[0].id) {
        assert_ok(clack_bodies_destroy(s->world, pair, 2));
        pair[0].id = 0;
        return;
    }
    const double x = 22 + 2.2 * place;
    pair[0] = add_crate(s->world, x, 0.5);
    pair[1] = kind % 2 ? add_ball(s->world, x, 3, 0.2) : add_crate(s->world, x, 1.5);
    if (kind == 0) assert_ok(clack_body_set_mass(s->world, pair[1], &(clack_mass){.mass = to_real(200)}));
    if (kind == 1) add_rope(s->world, pair[0], pair[1], 2.5);
    if (kind == 3) set_material(s->world, pair[1], 0.6, 0.8);
    if (kind % 2) assert_ok(clack_body_set_velocity(s->world, pair[1], vec(0, kind == 1 ? 20 : -60)));
}

static void add_strangers(scene *s, unsigned when, int count) {
    for (int i = 0; i < count && (s->company & when); i++) toggle_stranger(s);
}

static void churn(scene *s) {
    const clack_body body = s->strangers[draw(s, STRANGERS)][0];
    const int what = draw(s, 8);
    if (what == 0) toggle_stranger(s);
    if (what == 1 && body.id)
        assert_ok(clack_body_set_awake(s->world, body, !clack_body_is_awake(s->world, body)));
}

/* Leaves every pool's free slots in a random order. */
static void shuffle_slots(scene *s) {
    clack_body junk[40];
    for (int i = 0; i < COUNT(junk); i++) {
        junk[i] = add_ball(s->world, -40 + 0.3 * i, 20, 0.5);
        if (i) add_rope(s->world, junk[i - 1], junk[i], 1);
    }
    run_steps(s->world, 1);
    for (int left = COUNT(junk); left; left--) {
        const int i = draw(s, left);
        assert_ok(clack_body_destroy(s->world, junk[i]));
        junk[i] = junk[left - 1];
    }
}

static clack_body keep(scene *s, clack_body body) {
    assert_true(s->count < MOST);
    add_strangers(s, BETWEEN, 1);
    return s->bodies[s->count++] = body;
}

static clack_body add_limb(scene *s, clack_body parent, double x, double y, double to_x, double to_y) {
    const clack_body limb = keep(s, add_body(s->world, CLACK_DYNAMIC, x, y));
    assert_ok(clack_add_capsule(s->world, limb, vec(0, 0), vec(to_x, to_y), to_real(0.07), NULL, NULL));
    const clack_joint_def def = {.a = parent,
                                 .b = limb,
                                 .anchor = vec(x, y),
                                 .flags = CLACK_JOINT_LIMIT,
                                 .lower = to_real(-1),
                                 .upper = to_real(1)};
    assert_ok(clack_revolute_create(s->world, &def, NULL));
    return limb;
}

static void add_island(scene *s, int kind) {
    for (int i = 0; i < (kind == RAGDOLLS ? 2 : 10); i++) {
        const double x = random_between(-1, 1), size = random_between(0.2, 0.45),
                     y = kind == RAGDOLLS ? 1.5 + 2 * i : 0.6 + i;
        const clack_body body =
            keep(s, kind == BALLS ? add_ball(s->world, x, y, size)
                                  : add_box(s->world, CLACK_DYNAMIC, x, y, kind == PILE ? size : 0.18, 0.3));
        assert_ok(
            clack_body_set_velocity(s->world, body, vec(random_between(-3, 3), kind == BALLS ? -15 : 0)));
        if (kind == BALLS) set_material(s->world, body, 0.3, 0.8);
        for (int side = -1; side <= 1 && kind == RAGDOLLS; side += 2) {
            add_limb(s, add_limb(s, body, x + side * 0.2, y + 0.25, side * 0.3, 0), x + side * 0.5, y + 0.25,
                     side * 0.3, 0);
            add_limb(s, add_limb(s, body, x + side * 0.1, y - 0.3, 0, -0.4), x + side * 0.1, y - 0.7, 0,
                     -0.4);
        }
    }
}

static void add_sensor(scene *s, uint8_t type) {
    if (!(s->company & SENSORS)) return;
    const clack_body body = add_body(s->world, type, 0, 1);
    assert_ok(
        clack_add_box(s->world, body, vec(2, 0.7), &(clack_shape_def){.flags = CLACK_SHAPE_SENSOR}, NULL));
    if (type == CLACK_DYNAMIC) assert_ok(clack_body_set_gravity_scale(s->world, body, 0));
    if (type != CLACK_STATIC) assert_ok(clack_body_set_spin(s->world, body, to_real(2)));
}

static void build(scene *s, int which, int seed, unsigned company) {
    clack_counts capacity = generous;
    capacity.events = 0;
    *s = (scene){.world = new_world_with((world_options){.which = which, .capacity = &capacity}),
                 .company = company,
                 .draws = (uint32_t)seed << 16};
    random_seed((uint32_t)seed);
    if (company & REUSE) shuffle_slots(s);
    add_strangers(s, BEFORE, 8);
    add_sensor(s, CLACK_STATIC);
    add_floor(s->world);
    for (int side = -1; side <= 1; side += 2) add_box(s->world, CLACK_STATIC, 3 * side, 20, 0.5, 20);
    add_sensor(s, CLACK_DYNAMIC);
    add_island(s, seed % KINDS);
    add_sensor(s, CLACK_KINEMATIC);
    add_strangers(s, AFTER, 8);
}

static bool same(const scene *a, const scene *b) {
    for (int i = 0; i < a->count; i++) {
        const clack_body p = a->bodies[i], q = b->bodies[i];
        if (distance_between(clack_body_position(a->world, p), clack_body_position(b->world, q)) != 0 ||
            distance_between(clack_body_velocity(a->world, p), clack_body_velocity(b->world, q)) != 0 ||
            clack_body_angle(a->world, p) != clack_body_angle(b->world, q) ||
            clack_body_spin(a->world, p) != clack_body_spin(b->world, q) ||
            clack_body_is_awake(a->world, p) != clack_body_is_awake(b->world, q))
            return false;
    }
    return true;
}

static void check_company(unsigned company) {
    static const char *const names[] = {"pile", "balls", "ragdolls"};
    int differing = 0;
    for (int seed = 0; seed < ROUNDS(2, 1) * KINDS; seed++) {
        scene alone, other;
        build(&alone, 0, seed, 0);
        build(&other, 1, seed, company);
        for (int step = 1; step <= ROUNDS(200, 50); step++) {
            if (company & CHURN) churn(&other);
            assert_ok(clack_step(alone.world, DT));
            assert_ok(clack_step(other.world, DT));
            if (same(&alone, &other)) continue;
            print_message("seed %d (%s) differs in step %d\n", seed, names[seed % KINDS], step);
            differing++;
            break;
        }
        assert_sound(other.world);
    }
    assert_int_equal(differing, 0);
}

TEST(things_made_before_change_nothing) { check_company(BEFORE); }
TEST(things_made_between_change_nothing) { check_company(BETWEEN); }
TEST(things_made_after_change_nothing) { check_company(AFTER); }
TEST(things_that_sleep_wake_and_go_change_nothing) { check_company(AFTER | CHURN); }
TEST(order_of_slots_changes_nothing) { check_company(REUSE); }
TEST(sensors_change_nothing) { check_company(SENSORS); }
TEST(all_of_them_together_change_nothing) {
    check_company(BEFORE | BETWEEN | AFTER | CHURN | REUSE | SENSORS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_made_before_change_nothing),
        cmocka_unit_test(things_made_between_change_nothing),
        cmocka_unit_test(things_made_after_change_nothing),
        cmocka_unit_test(things_that_sleep_wake_and_go_change_nothing),
        cmocka_unit_test(order_of_slots_changes_nothing),
        cmocka_unit_test(sensors_change_nothing),
        cmocka_unit_test(all_of_them_together_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
