#include "support.h"

#include <stdio.h>

#ifdef CLACK_FIXED
double to_double(clack_real value) { return value / 65536.0; }

clack_real to_real(double value) {
    assert_true(fabs(value) * 65536 <= INT32_MAX);
    return CLACK_REAL(value);
}
#else
double to_double(clack_real value) { return value; }
clack_real to_real(double value) { return (clack_real)value; }
#endif

clack_vec2 vec(double x, double y) { return CLACK_VEC_OF(to_real(x), to_real(y)); }
double length_of(clack_vec2 v) { return hypot(to_double(v.x), to_double(v.y)); }

double distance_between(clack_vec2 a, clack_vec2 b) {
    return hypot(to_double(a.x) - to_double(b.x), to_double(a.y) - to_double(b.y));
}

static void fail_at(const char *file, int line, const char *format, ...) {
    char message[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    _assert_true(0, message, file, line);
}

void check_near(double actual, double expected, double tolerance, const char *text, const char *file,
                int line) {
    if (fabs(actual - expected) <= tolerance) return;
    fail_at(file, line, "%.9g is not within %g of %.9g: %s", actual, tolerance, expected, text);
}

void check_vec_near(clack_vec2 actual, double x, double y, double tolerance, const char *text,
                    const char *file, int line) {
    if (fabs(to_double(actual.x) - x) <= tolerance && fabs(to_double(actual.y) - y) <= tolerance) return;
    fail_at(file, line, "(%.9g, %.9g) is not within %g of (%.9g, %.9g): %s", to_double(actual.x),
            to_double(actual.y), tolerance, x, y, text);
}

void check_status(clack_status actual, clack_status expected, const char *text, const char *file, int line) {
    if (actual == expected) return;
    fail_at(file, line, "%s (%d) is not %s (%d): %s", clack_status_name(actual), (int)actual,
            clack_status_name(expected), (int)expected, text);
}

void check_sound(const clack_world *world, const char *file, int line) {
    const char *broken = clack_world_check(world);
    if (broken) fail_at(file, line, "the world is not sound: %s", broken);
}

void check_steps(clack_world *world, int steps, const char *file, int line) {
    for (int i = 0; i < steps; i++) check_status(clack_step(world, DT), CLACK_OK, "a step", file, line);
    check_sound(world, file, line);
}

static uint32_t random_state;

void random_seed(uint32_t seed) { random_state = seed; }

uint32_t scrambled(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

/* A counter, scrambled: every seed is a good one. */
uint32_t random_bits(void) { return scrambled(random_state += 0x9E3779B9U); }

int random_below(int limit) { return (int)(random_bits() % (uint32_t)limit); }
double random_between(double low, double high) { return low + (high - low) * (random_bits() / 4294967296.0); }

enum { BODIES = 256, SHAPES = 384, CONTACTS = 1024, JOINTS = 64, EVENTS = 256, TILE_EDITS = 64 };

const clack_counts generous = {BODIES, BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TILE_EDITS};
const clack_vec2 no_gravity = {0, 0};

typedef struct world_memory {
    clack_world world;
    CLACK_STORAGE(BODIES, BODIES, SHAPES, CONTACTS, JOINTS) block;
    clack_event events[EVENTS];
    clack_tile_edit tile_edits[TILE_EDITS];
} world_memory;

clack_world *new_world_with(world_options options) {
    static world_memory memories[2];
    const clack_counts *capacity = options.capacity ? options.capacity : &generous;
    assert_in_range(options.which, 0, 1);
    assert_true(capacity->events <= EVENTS && capacity->tile_edits <= TILE_EDITS);
    world_memory *memory = &memories[options.which];
    memset(memory, options.dirt, sizeof *memory);

    clack_world_def def = {.gravity = options.gravity ? *options.gravity : CLACK_VEC(0, -10),
                           .units_per_meter = to_real(options.units_per_meter),
                           .flags = options.flags,
                           .on_error = options.on_error,
                           .context = options.context};
    if (capacity->events) def.events = (clack_event_pool){memory->events, capacity->events};
    if (capacity->tile_edits)
        def.tile_edits = (clack_tile_edit_pool){memory->tile_edits, capacity->tile_edits};
    if (options.capacity) {
        assert_ok(clack_pools_in_block(capacity, &memory->block, sizeof memory->block, &def.pools));
    } else {
        def.pools = (clack_pools)CLACK_POOLS(memory->block);
    }
    assert_ok(clack_world_init(&memory->world, &def));
    return &memory->world;
}

clack_world *new_world(void) { return new_world_with((world_options){0}); }
clack_world *new_weightless_world(void) { return new_world_with((world_options){.gravity = &no_gravity}); }

clack_body add_body(clack_world *world, uint8_t type, double x, double y) {
    const clack_body_def def = {.type = type, .position = vec(x, y)};
    clack_body body = {0};
    assert_ok(clack_body_create(world, &def, &body));
    return body;
}

clack_body add_box(clack_world *world, uint8_t type, double x, double y, double half_x, double half_y) {
    const clack_body body = add_body(world, type, x, y);
    assert_ok(clack_add_box(world, body, vec(half_x, half_y), NULL, NULL));
    return body;
}

clack_body add_floor(clack_world *world) { return add_box(world, CLACK_STATIC, 0, -1, 50, 1); }

clack_body add_crate(clack_world *world, double x, double y) {
    return add_box(world, CLACK_DYNAMIC, x, y, 0.5, 0.5);
}

clack_body add_ball(clack_world *world, double x, double y, double radius) {
    const clack_body body = add_body(world, CLACK_DYNAMIC, x, y);
    assert_ok(clack_add_circle(world, body, to_real(radius), NULL, NULL));
    return body;
}

clack_joint add_rope(clack_world *world, clack_body a, clack_body b, double length) {
    const clack_joint_def def = {
        .a = a, .b = b, .flags = CLACK_JOINT_LOCAL | CLACK_JOINT_COLLIDE, .upper = to_real(length)};
    clack_joint rope;
    assert_ok(clack_rope_create(world, &def, &rope));
    return rope;
}

clack_shape shape_of(const clack_world *world, clack_body body) {
    return clack_body_next_shape(world, body, (clack_shape){0});
}

void set_material(clack_world *world, clack_body body, double friction, double restitution) {
    const clack_material material = {.friction = to_real(friction), .restitution = to_real(restitution)};
    assert_ok(clack_shape_set_material(world, shape_of(world, body), &material));
}

double x_of(const clack_world *world, clack_body body) {
    return to_double(clack_body_position(world, body).x);
}
double y_of(const clack_world *world, clack_body body) {
    return to_double(clack_body_position(world, body).y);
}

double speed_of(const clack_world *world, clack_body body) {
    return length_of(clack_body_velocity(world, body));
}

double total_energy(const clack_world *world, double gravity) {
    double sum = 0;
    for (clack_body body = {0}; (body = clack_body_next(world, body)).id;) {
        const clack_mass mass = clack_body_mass(world, body);
        const double speed = speed_of(world, body), spin = to_double(clack_body_spin(world, body));
        sum += to_double(mass.mass) * (gravity * y_of(world, body) + speed * speed / 2) +
               to_double(mass.inertia) * spin * spin / 2;
    }
    return sum;
}
