/* The public arithmetic against libm, and what rounding and range do to a moving body. */
#include "support/support.h"

enum { SAMPLES = ROUNDS(100000, 2000) };

/* Any sign, and any order of magnitude from 2^-16 up to 2^15. */
static clack_real random_real(void) {
    const int exponent = random_below(32) - 16;
    return to_real(ldexp(random_between(-0.99999, 0.99999), exponent));
}

static clack_vec2 random_vec(void) {
    const clack_real x = random_real();
    return CLACK_VEC_OF(x, random_real());
}

/* `gaps` is the error allowed, in gaps between neighbouring reals: 0.5 is rounding to nearest. */
static void assert_rounded(clack_real actual, double exact, double gaps) {
    const double most = to_double(CLACK_REAL_MAX), held = fmax(-most, fmin(most, exact));
#ifdef CLACK_FIXED
    assert_real_near(actual, held, 1.00001 * gaps * RESOLUTION);
#else
    assert_real_near(actual, held, gaps * RESOLUTION * fabs(held));
#endif
}

TEST(known_values) {
    assert_real_near(clack_length(CLACK_VEC(300, 400)), 500, 0);
    assert_real_near(clack_sqrt(CLACK_REAL(25000)), 158.113883, 2e-5);
    assert_real_near(clack_div(CLACK_REAL(-1), CLACK_REAL(2)), -0.5, 0);
    assert_real_near(clack_ratio(-1, 2), -0.5, 0);
    assert_vec_near(clack_normalize(vec(3.0 / 65536, 4.0 / 65536)), 0.6, 0.8, RESOLUTION);
    assert_true(CLACK_REAL(-0.1) == -CLACK_REAL(0.1));
    assert_rounded(CLACK_PI, PI, 0.5);
}

TEST(undefined_results_have_the_documented_values) {
    assert_true(clack_div(CLACK_REAL(1), 0) == CLACK_REAL_MAX && clack_ratio(1, 0) == CLACK_REAL_MAX);
    assert_true(clack_div(CLACK_REAL(-1), 0) == -CLACK_REAL_MAX && clack_ratio(-1, 0) == -CLACK_REAL_MAX);
    assert_true(clack_div(0, 0) == 0 && clack_ratio(0, 0) == 0);
    assert_true(clack_sqrt(CLACK_REAL(-4)) == 0 && clack_atan2(0, 0) == 0);
    assert_vec_near(clack_normalize(CLACK_VEC(0, 0)), 0, 0, 0);
}

TEST(products_and_quotients_round_to_nearest_alike_for_both_signs) {
    random_seed(1);
    for (int i = 0; i < SAMPLES; i++) {
        const clack_real a = random_real(), b = random_real();
        assert_rounded(clack_mul(a, b), to_double(a) * to_double(b), 0.5);
        assert_true(clack_mul(-a, b) == -clack_mul(a, b));
        if (b != 0) assert_rounded(clack_div(a, b), to_double(a) / to_double(b), 0.5);
        assert_true(clack_div(-a, b) == -clack_div(a, b));
    }
}

TEST(integers_convert_to_nearest) {
#ifdef CLACK_FIXED
    const clack_real just_under_half = CLACK_REAL(0.5) - 1;
    const double ratio_gaps = 0.5;
#else
    const clack_real just_under_half = nextafterf(0.5F, 0);
    const double ratio_gaps = 1.5; /* each integer is rounded, and then the quotient */
#endif
    random_seed(2);
    for (int i = 0; i < SAMPLES; i++) {
        const int32_t top = (int32_t)random_bits() / (1 << i % 31);
        const int32_t bottom = (int32_t)random_bits() / (1 << i % 29);
        assert_rounded(clack_from_int(top), top, 0.5);
        if (bottom != 0) assert_rounded(clack_ratio(top, bottom), (double)top / bottom, ratio_gaps);
        const clack_real value = random_real();
        assert_near(clack_to_int(value), to_double(value), 0.5);
        assert_true(clack_to_int(-value) == -clack_to_int(value));
    }
    assert_int_equal(clack_to_int(just_under_half), 0);
}

TEST(roots_and_lengths_match_libm) {
    random_seed(3);
    for (int i = 0; i < SAMPLES; i++) {
        const clack_vec2 v = random_vec();
        const double x = to_double(v.x), y = to_double(v.y), length = hypot(x, y);
        assert_rounded(clack_sqrt(v.x), sqrt(fmax(x, 0)), 0.5);
        assert_rounded(clack_length(v), length, 1);
        if (length > 0) assert_vec_near(clack_normalize(v), x / length, y / length, 2 * RESOLUTION);
    }
}

TEST(trigonometry_matches_libm) {
    random_seed(4);
    for (int i = 0; i < SAMPLES; i++) {
        const clack_real angle = to_real(i < 200 ? (i - 100) * PI / 4 : random_between(-100, 100));
        assert_real_near(clack_sin(angle), sin(to_double(angle)), 5e-5);
        assert_real_near(clack_cos(angle), cos(to_double(angle)), 5e-5);
        const clack_vec2 v = random_vec();
        assert_real_near(clack_atan2(v.y, v.x), atan2(to_double(v.y), to_double(v.x)), 5e-5);
    }
}

TEST(extremes_saturate_and_never_wrap) {
#ifdef CLACK_FIXED
    const clack_real values[] = {INT32_MIN, -CLACK_REAL_MAX, CLACK_REAL_MAX, CLACK_REAL(-2), 1, -1};
#else
    const clack_real values[] = {-CLACK_REAL_MAX, CLACK_REAL_MAX, -2, 1e25F, 1e-25F};
#endif
    for (int i = 0; i < COUNT(values); i++) {
        const double x = to_double(values[i]);
        for (int j = 0; j < COUNT(values); j++) {
            const clack_vec2 v = {values[i], values[j]};
            const double y = to_double(v.y), length = hypot(x, y);
            if (fabs(x * y) > 1e-30) assert_rounded(clack_mul(v.x, v.y), x * y, 0.5);
            if (fabs(x / y) > 1e-30) assert_rounded(clack_div(v.x, v.y), x / y, 0.5);
            assert_rounded(clack_length(v), length, 1);
            assert_vec_near(clack_normalize(v), x / length, y / length, 2 * RESOLUTION);
            assert_real_near(clack_atan2(v.y, v.x), atan2(y, x), 5e-5);
        }
        assert_rounded(clack_sqrt(values[i]), sqrt(fmax(x, 0)), 0.5);
        assert_near(clack_to_int(values[i]), fmax(-INT32_MAX, fmin(INT32_MAX, x)), 1);
        assert_real_near(clack_sin(values[i]), 0, 1);
    }
    assert_rounded(clack_ratio(INT32_MIN, -1), -(double)INT32_MIN, 0.5);
    assert_rounded(clack_from_int(INT32_MIN), INT32_MIN, 0.5);
}

TEST(a_body_flying_off_the_range_is_held_at_its_edge) {
    const double edge = to_double(CLACK_MAX_POSITION);
    for (int sign = -1; sign <= 1; sign += 2) {
        clack_world *world = new_weightless_world();
        const clack_body ball = add_ball(world, sign * (edge - 20), 0, 0.5);
        assert_ok(clack_body_set_velocity(world, ball, vec(sign * 300, 0)));
        clack_status losses = 0;
        for (int i = 0; i < 600; i++) {
            losses |= clack_step(world, DT);
            assert_near(sign * x_of(world, ball), edge - 10, 10);
        }
        assert_status(losses, CLACK_SATURATED);
        assert_sound(world);
    }
}

TEST(a_long_fall_is_held_at_the_top_speed) {
    clack_world *world = new_world_with((world_options){.gravity = &CLACK_VEC(1000, -1000)});
    const clack_body ball = add_ball(world, 0, 0, 0.5);
    clack_status losses = 0;
    for (int i = 0; i < 120; i++) losses |= clack_step(world, DT);
    assert_status(losses, CLACK_SATURATED);
    assert_vec_near(clack_body_velocity(world, ball), 400, -400, 0.01);
}

TEST(opposite_motions_are_exact_mirrors) {
    clack_world *world =
        new_world_with((world_options){.gravity = &no_gravity, .flags = CLACK_WORLD_NO_SLEEP});
    const clack_body right = add_ball(world, 0, 0, 0.5), left = add_ball(world, 0, 5, 0.5);
    assert_ok(clack_body_set_velocity(world, right, CLACK_VEC(0.1, 0)));
    assert_ok(clack_body_set_velocity(world, left, CLACK_VEC(-0.1, 0)));
    run_steps(world, 3600);
    assert_near(x_of(world, right), 6, 0.12);
    assert_near(x_of(world, left), -x_of(world, right), 0);

    assert_ok(clack_body_set_damping(world, right, CLACK_REAL(2), 0));
    assert_ok(clack_body_set_damping(world, left, CLACK_REAL(2), 0));
    run_steps(world, 900);
    assert_near(x_of(world, left), -x_of(world, right), 0);
    /* 0.1 e^-30 is left: in fixed point, exactly nothing. */
    assert_near(speed_of(world, right), 0, 1e-12);
    assert_near(speed_of(world, left), 0, 1e-12);
}

TEST(vectors_add_scale_turn_and_saturate) {
    const clack_vec2 a = clack_vec_from_ints(3, -4), b = CLACK_VEC(0.5, 2),
                     most = {CLACK_REAL_MAX, -CLACK_REAL_MAX};
    assert_vec_near(clack_plus(a, b), 3.5, -2, 0);
    assert_vec_near(clack_minus(a, b), 2.5, -6, 0);
    assert_vec_near(clack_scale(a, CLACK_REAL(-1.5)), -4.5, 6, 0);
    assert_real_near(clack_dot(a, b), -6.5, 0);
    assert_real_near(clack_cross(a, b), 8, 0);
    assert_vec_near(clack_rotate(a, CLACK_REAL(1)), 3 * cos(1) + 4 * sin(1), 3 * sin(1) - 4 * cos(1), 0.0005);
    const clack_vec2 twice = clack_minus(most, clack_scale(most, CLACK_REAL(-1)));
    assert_true(twice.x == CLACK_REAL_MAX && twice.y == -CLACK_REAL_MAX &&
                clack_dot(most, most) == CLACK_REAL_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values),
        cmocka_unit_test(undefined_results_have_the_documented_values),
        cmocka_unit_test(products_and_quotients_round_to_nearest_alike_for_both_signs),
        cmocka_unit_test(integers_convert_to_nearest),
        cmocka_unit_test(roots_and_lengths_match_libm),
        cmocka_unit_test(trigonometry_matches_libm),
        cmocka_unit_test(extremes_saturate_and_never_wrap),
        cmocka_unit_test(a_body_flying_off_the_range_is_held_at_its_edge),
        cmocka_unit_test(a_long_fall_is_held_at_the_top_speed),
        cmocka_unit_test(opposite_motions_are_exact_mirrors),
        cmocka_unit_test(vectors_add_scale_turn_and_saturate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
