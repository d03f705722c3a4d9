/* The module clack_core, for stock Lua 5.4. */
#include "binding/host.h"

#include <lauxlib.h>
#include <lua.h>

static cl_value argument(void *lua, int position) {
    cl_value value = {CL_OTHER, 0, 0, NULL, 0};
    const int type = position <= lua_gettop(lua) ? lua_type(lua, position) : LUA_TNONE;
    if (type == LUA_TBOOLEAN) {
        value.type = CL_BOOLEAN;
        value.integer = lua_toboolean(lua, position);
    } else if (type == LUA_TNUMBER) {
        const lua_Integer whole = lua_tointeger(lua, position);
        value.type = lua_isinteger(lua, position) && whole == (int32_t)whole ? CL_INTEGER : CL_NUMBER;
        value.integer = (int32_t)whole;
        value.number = (float)lua_tonumber(lua, position);
    } else if (type == LUA_TSTRING) {
        value.type = CL_BYTES;
        value.bytes = lua_tolstring(lua, position, &value.size);
    }
    return value;
}

static void push(void *lua, const cl_value *value) {
    if (value->type == CL_BOOLEAN) lua_pushboolean(lua, value->integer);
    if (value->type == CL_INTEGER) lua_pushinteger(lua, value->integer);
    if (value->type == CL_NUMBER) lua_pushnumber(lua, (lua_Number)value->number);
    if (value->type == CL_BYTES) lua_pushlstring(lua, value->bytes, value->size);
}

static int call(lua_State *lua) { return cl_call(lua_touserdata(lua, lua_upvalueindex(1)), lua); }

LUAMOD_API int luaopen_clack_core(lua_State *lua) {
    luaL_checkversion(lua);
    cl_host *host = lua_newuserdatauv(lua, sizeof *host, 0);
    *host = (cl_host){.argument = argument, .push = push};
    host->allocate = lua_getallocf(lua, &host->context);
    lua_pushcclosure(lua, call, 1);
    return 1;
}
