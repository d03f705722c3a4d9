/* What every test program shares: conversions, assertions, random numbers and a ready-made world. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <clack/clack.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PI 3.14159265358979323846
#define DT CLACK_REAL(1.0 / 60)

/* The head of a cmocka test that has no state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* An emulated board runs fewer rounds of a long loop, and so does MemorySanitizer. */
#if defined(TEST_ON_BOARD) || defined(TEST_FEW_ROUNDS)
#define ROUNDS(on_host, on_board) (on_board)
#else
#define ROUNDS(on_host, on_board) (on_host)
#endif

/* The gap between neighbouring reals near 1. */
#ifdef CLACK_FIXED
#define RESOLUTION (1.0 / 65536)
#else
#define RESOLUTION (1.0 / 8388608)
#endif
#define IS_FLOAT (RESOLUTION < 1e-6)

double to_double(clack_real value);
clack_real to_real(double value); /* to nearest; fails the test if it does not fit */
clack_vec2 vec(double x, double y);
double length_of(clack_vec2 v);
double distance_between(clack_vec2 a, clack_vec2 b);

/* These compare as doubles, so that NaN fails, and print the values. Only `actual` is ever a clack_real. */
#define assert_near(actual, expected, tolerance)                                                             \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_real_near(actual, expected, tolerance)                                                        \
    check_near(to_double(actual), expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_vec_near(actual, x, y, tolerance)                                                             \
    check_vec_near(actual, x, y, tolerance, #actual, __FILE__, __LINE__)
#define assert_status(call, expected) check_status(call, expected, #call, __FILE__, __LINE__)
#define assert_ok(call) check_status(call, CLACK_OK, #call, __FILE__, __LINE__)
#define assert_sound(world) check_sound(world, __FILE__, __LINE__)

/* The same numbers on every target. Draw one a statement: C leaves the order of arguments open. */
void random_seed(uint32_t seed);
uint32_t random_bits(void);
int random_below(int limit);
double random_between(double low, double high);
uint32_t scrambled(uint32_t bits);

/* Zero is the default for each field. */
typedef struct world_options {
    int which;                    /* 0 or 1: two worlds can be in use at once */
    const clack_vec2 *gravity;    /* NULL is 10 down */
    double units_per_meter;       /* the helpers below take units, and do not scale them */
    uint32_t flags;               /* CLACK_WORLD_ */
    const clack_counts *capacity; /* taken literally; NULL is `generous`, which is also the most */
    clack_error_fn *on_error;
    void *context;
    uint8_t dirt; /* the byte that fills the world's memory beforehand */
} world_options;

extern const clack_counts generous;
extern const clack_vec2 no_gravity;

/* Each starts a shared world afresh. They are too large for the micro:bit. */
clack_world *new_world(void);
clack_world *new_weightless_world(void);
clack_world *new_world_with(world_options options);

/* These fail the test if clack refuses. Shapes have the default material and density. */
clack_body add_body(clack_world *world, uint8_t type, double x, double y); /* with no shape */
clack_body add_box(clack_world *world, uint8_t type, double x, double y, double half_x, double half_y);
clack_body add_floor(clack_world *world);                     /* static, 100 x 2, with its top at y = 0 */
clack_body add_crate(clack_world *world, double x, double y); /* dynamic, 1 x 1 */
clack_body add_ball(clack_world *world, double x, double y, double radius); /* dynamic */

/* Between two origins. The bodies still collide. */
clack_joint add_rope(clack_world *world, clack_body a, clack_body b, double length);

clack_shape shape_of(const clack_world *world, clack_body body);                             /* its newest */
void set_material(clack_world *world, clack_body body, double friction, double restitution); /* of that */

double x_of(const clack_world *world, clack_body body);
double y_of(const clack_world *world, clack_body body);
double speed_of(const clack_world *world, clack_body body);
double total_energy(const clack_world *world, double gravity); /* of motion, and of height over y = 0 */

/* Steps of DT. Each must return CLACK_OK, and the world must be sound at the end. */
#define run_steps(world, steps) check_steps(world, steps, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *text, const char *file,
                int line);
void check_vec_near(clack_vec2 actual, double x, double y, double tolerance, const char *text,
                    const char *file, int line);
void check_status(clack_status actual, clack_status expected, const char *text, const char *file, int line);
void check_sound(const clack_world *world, const char *file, int line);
void check_steps(clack_world *world, int steps, const char *file, int line);

#endif
