/* The arithmetic that is tuned for each core gives the same bits as the plain C that defines it. */
#include "../src/numbers/clack_number.h"
#include "support/support.h"

enum { TRIALS = 20000 };

/* Of every magnitude, up to `bits` bits. */
static int32_t random_size(int bits) {
    const int shift = 32 - bits + random_below(bits);
    return (int32_t)(random_bits() >> shift);
}

#ifdef CLACK_FIXED
static int32_t random_signed(int bits) {
    const int32_t size = random_size(bits);
    return random_below(2) ? size : -size;
}

TEST(the_tuned_path_matches_the_portable_one) {
    static const int formats[] = {10, 12, 15};
    random_seed(1);
    for (int i = 0; i < TRIALS; i++) {
        const int bits = formats[i % COUNT(formats)];
        const int32_t x = random_signed(31), y = random_signed(31);
        const int32_t c = random_signed(30 - bits), d = random_signed(30 - bits);
        assert_int_equal(ck_split_products(x, c, y, d, bits), ck_wide_products(x, c, y, d, bits));
        assert_int_equal(ck_split_high_product(x, y), (int32_t)((int64_t)x * y >> 32));
    }
}

static double inverse_root_of(int32_t q30) {
    const ck_inverse_root root = ck_precise_inverse_root(q30);
    return ldexp(root.fraction, root.power - 30);
}
#else
static double inverse_root_of(int32_t q30) { return ck_precise_inverse_root(ck_precise_of_q30(q30)); }

TEST(the_tuned_path_matches_the_portable_one) {
    random_seed(1);
    for (int i = 0; i < TRIALS; i++) {
        ck_float_bits x;
        x.bits = random_bits() % 0x7F800000U; /* any finite float that is not negative */
        const float tuned = ck_sqrt(x.number), portable = ck_portable_sqrt(x.number);
        assert_true(tuned == portable && portable == sqrtf(x.number));
    }
}
#endif

TEST(inverse_roots_have_22_bits) {
    random_seed(3);
    for (int i = 0; i < TRIALS; i++) {
        const int32_t x = 1000 + random_size(30);
        assert_near(inverse_root_of(x) * sqrt(ldexp(x, -30)), 1, ldexp(1, -22));
    }
}

TEST(quotients_are_exact) {
    random_seed(2);
    for (int i = 0; i < TRIALS; i++) {
        const int32_t n = random_size(31), divisor = 1 + random_size(26);
        if (n / divisor < 65536) assert_int_equal(ck_quotient(n, divisor), n / divisor);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tuned_path_matches_the_portable_one),
        cmocka_unit_test(inverse_roots_have_22_bits),
        cmocka_unit_test(quotients_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
