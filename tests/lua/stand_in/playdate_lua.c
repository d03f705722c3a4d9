/* usage: playdate_lua SCRIPT
 * Runs a script in real Lua as the Playdate would: with no io, os or package, and with the game's C behind
 * pd->lua. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "pd_api.h"

#include <stdio.h>
#include <stdlib.h>

static lua_State *running;
static lua_CFunction added;
static lua_Integer allocations_left = -1;

static int enter(lua_State *lua) {
    lua_State *outer = running;
    running = lua;
    const int count = added(lua);
    running = outer;
    return count;
}

static int add_function(lua_CFunction function, const char *name, const char **complaint) {
    (void)complaint;
    added = function;
    lua_register(running, name, enter);
    return 1;
}

static int count(void) { return lua_gettop(running); }
static int get_bool(int position) { return lua_toboolean(running, position); }
static int get_int(int position) { return (int)luaL_checkinteger(running, position); }
static float get_float(int position) { return luaL_checknumber(running, position); }
static const char *get_bytes(int position, size_t *size) {
    return luaL_checklstring(running, position, size);
}
static void push_bool(int value) { lua_pushboolean(running, value); }
static void push_int(int value) { lua_pushinteger(running, value); }
static void push_float(float value) { lua_pushnumber(running, value); }
static void push_bytes(const char *bytes, size_t size) { lua_pushlstring(running, bytes, size); }

static enum LuaType get_type(int position, const char **class_name) {
    static const enum LuaType types[] = {kTypeNil,   kTypeBool,     kTypeObject, kTypeFloat, kTypeString,
                                         kTypeTable, kTypeFunction, kTypeObject, kTypeThread};
    (void)class_name;
    luaL_checkany(running, position);
    return lua_isinteger(running, position) ? kTypeInt : types[lua_type(running, position)];
}

static void *reallocate(void *block, size_t size) {
    if (size) return allocations_left-- == 0 ? NULL : realloc(block, size);
    free(block);
    return NULL;
}

static void stop(const char *format, ...) {
    puts(format);
    exit(EXIT_FAILURE);
}

/* failAllocation(n): the binding's allocator fails once, after so many that succeed. */
static int fail_allocation(lua_State *lua) {
    allocations_left = luaL_checkinteger(lua, 1);
    return 0;
}

/* The benchmark adds its own functions. */
__attribute__((weak)) void add_extras(lua_State *lua) { (void)lua; }

int main(int argc, char **argv) {
    static const struct playdate_lua table = {add_function, count,      get_type,  get_bool,
                                              get_int,      get_float,  get_bytes, push_bool,
                                              push_int,     push_float, push_bytes};
    static const struct playdate_sys system = {reallocate, stop};
    static PlaydateAPI playdate = {&system, &table};
    static const luaL_Reg libraries[] = {{"_G", luaopen_base},
                                         {"coroutine", luaopen_coroutine},
                                         {"math", luaopen_math},
                                         {"string", luaopen_string},
                                         {"table", luaopen_table}};
    lua_State *lua = running = luaL_newstate();
    for (size_t i = 0; i < sizeof libraries / sizeof libraries[0]; i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, 1);
    lua_register(lua, "failAllocation", fail_allocation);
    add_extras(lua);
    eventHandler(&playdate, kEventInit, 0);
    eventHandler(&playdate, kEventInitLua, 0);
    const int failed = luaL_dofile(lua, argv[argc - 1]);
    if (failed) puts(lua_tostring(lua, -1));
    lua_close(lua);
    return failed;
}
