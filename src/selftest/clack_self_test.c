/* The self-test. It goes through the public calls, so it tests the code that the game will run. */
#include "../numbers/clack_number.h"
#include "clack_expected.h"

enum { STEPS = 48, SAMPLES = 32, PIECES = 4 };

static uint32_t fold(uint32_t hash, uint32_t word) { return (hash << 5 | hash >> 27) * 0x01000193U + word; }

static uint32_t fold_real(uint32_t hash, real value) {
    const union {
        real number;
        uint32_t bits;
    } word = {value};
    return fold(hash, word.bits);
}

/* Fusing or reordering changes the last bits of polynomials and lengths; a reciprocal, of quotients. */
CK_NOINLINE static uint32_t hash_arithmetic(void) {
    uint32_t hash = 1;
    for (int32_t i = 1; i <= SAMPLES; i++) {
        const real angle = clack_ratio(i, 7);
        const vec2 v = {clack_cos(angle), clack_div(clack_sin(angle), clack_sqrt(angle))};
        hash = fold_real(hash, clack_length(v));
        hash = fold_real(hash, clack_normalize(v).y);
        hash = fold_real(hash, clack_atan2(v.y, v.x));
    }
#ifndef CLACK_FIXED
    /* A denormal, which must not show whether the FPU flushes them. */
    hash = fold_real(hash, clack_mul(clack_mul(1e-30F, 1e-10F), 1e20F));
#endif
    return hash;
}

/* A tilted floor, two pieces that land on it hinged together, and a ball that is thrown at them. */
CK_NOINLINE static void make_scene(clack_self_test_memory *memory) {
    clack_world *world = &memory->world_;
    static const clack_body_def defs[PIECES] = {
        {.type = CLACK_STATIC, .angle = REAL(0.1)},
        {.type = CLACK_DYNAMIC, .position = CLACK_VEC_INIT(0, 1), .angle = REAL(0.4), .spin = REAL(3)},
        {.type = CLACK_DYNAMIC, .position = CLACK_VEC_INIT(1, 1.2), .angle = REAL(-0.3)},
        {.type = CLACK_DYNAMIC, .position = CLACK_VEC_INIT(-3, 2), .velocity = CLACK_VEC_INIT(14, -5)}};
    static const clack_geometry pieces[PIECES] = {{.type = CLACK_BOX, .half = CLACK_VEC_INIT(9, 0.3)},
                                                  {.type = CLACK_BOX, .half = CLACK_VEC_INIT(0.4, 0.3)},
                                                  {.type = CLACK_CAPSULE,
                                                   .a = CLACK_VEC_INIT(-0.3, 0),
                                                   .b = CLACK_VEC_INIT(0.3, 0),
                                                   .radius = REAL(0.2)},
                                                  {.type = CLACK_CIRCLE, .radius = REAL(0.25)}};
    const clack_world_def def = {.gravity = CLACK_VEC_INIT(0, -10), .pools = CLACK_POOLS(memory->storage_)};
    clack_world_init(world, &def);
    clack_body bodies[PIECES] = {{0}};
    for (int i = 0; i < PIECES; i++) {
        clack_body_create(world, &defs[i], &bodies[i]);
        clack_add_shape(world, bodies[i], &pieces[i], NULL, NULL);
    }
    const clack_joint_def hinge = {.a = bodies[1], .b = bodies[2], .anchor = CLACK_VEC_INIT(0.5, 1.1)};
    clack_revolute_create(world, &hinge, NULL);
}

bool clack_self_test(clack_self_test_memory *memory) {
    if (!memory) return false;
    uint32_t hash = hash_arithmetic();
    make_scene(memory);
    for (int i = 0; i < STEPS; i++) {
        clack_step(&memory->world_, REAL(1.0 / 60));
        hash = fold(hash, clack_world_hash(&memory->world_));
    }
    memory->hash = hash;
    return hash == CK_EXPECTED_HASH;
}
