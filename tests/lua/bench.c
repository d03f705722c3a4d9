/* The C side of bench.lua: the same scene with no Lua, and a count of instructions. */
#include <clack/clack.h>
#include <lauxlib.h>
#include <port.h>

enum { BODIES = 100, STEPS = 30 };

static int instructions(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)port_clock());
    return 1;
}

/* Returns the mean of a step and of reading its poses, and the hash. */
static int run_in_c(lua_State *lua) {
    static CLACK_STORAGE(BODIES + 1, BODIES, BODIES + 1, 4 * BODIES, 0) storage;
    static clack_moved_pose poses[BODIES];
    static clack_world world;
    const clack_shape_def def = {.up = CLACK_VEC_INIT(0, -1)};
    clack_body body;
    clack_world_init(&world, &(clack_world_def){.gravity = CLACK_VEC_INIT(0, 320),
                                                .units_per_meter = 32,
                                                .pools = CLACK_POOLS(storage)});
    clack_body_create(&world, NULL, &body);
    clack_add_box(&world, body, CLACK_VEC(400, 8), &def, NULL);
    for (int32_t i = 0; i < BODIES; i++) {
        const clack_vec2 at = clack_vec_from_ints(i % 25 * 24 - 300, -17 - i / 25 * 18);
        clack_body_create(
            &world, &(clack_body_def){.type = CLACK_DYNAMIC, .position = at, .flags = CLACK_BODY_NO_SLEEP},
            &body);
        clack_add_box(&world, body, CLACK_VEC(8, 8), &def, NULL);
    }
    uint32_t stepping = 0, reading = 0;
    for (int step = 0; step < STEPS; step++) {
        const uint32_t start = port_clock();
        clack_step(&world, 1.0F / 30);
        const uint32_t middle = port_clock();
        clack_moved_poses(&world, poses, BODIES);
        stepping += middle - start, reading += port_clock() - middle;
    }
    lua_pushinteger(lua, (lua_Integer)(stepping / STEPS));
    lua_pushinteger(lua, (lua_Integer)(reading / STEPS));
    lua_pushinteger(lua, (lua_Integer)clack_world_hash(&world));
    return 3;
}

void add_extras(lua_State *lua) {
    lua_register(lua, "instructions", instructions);
    lua_register(lua, "runInC", run_in_c);
}
