/* The binding's host on the Playdate, where Lua is seen only through pd->lua. */
#include "playdate.h"

#include "binding/host.h"

static PlaydateAPI *pd;

static cl_value argument(void *lua, int position) {
    cl_value value = {CL_OTHER, 0, 0, NULL, 0};
    const char *class_name = NULL;
    const enum LuaType type =
        position <= pd->lua->getArgCount() ? pd->lua->getArgType(position, &class_name) : kTypeNil;
    (void)lua;
    if (type == kTypeBool) {
        value.type = CL_BOOLEAN;
        value.integer = pd->lua->getArgBool(position);
    } else if (type == kTypeInt) {
        value.type = CL_INTEGER;
        value.integer = pd->lua->getArgInt(position);
        value.number = (float)value.integer;
    } else if (type == kTypeFloat) {
        value.type = CL_NUMBER;
        value.number = pd->lua->getArgFloat(position);
    } else if (type == kTypeString) {
        value.type = CL_BYTES;
        value.bytes = pd->lua->getArgBytes(position, &value.size);
    }
    return value;
}

static void push(void *lua, const cl_value *value) {
    (void)lua;
    if (value->type == CL_BOOLEAN) pd->lua->pushBool(value->integer);
    if (value->type == CL_INTEGER) pd->lua->pushInt(value->integer);
    if (value->type == CL_NUMBER) pd->lua->pushFloat(value->number);
    if (value->type == CL_BYTES) pd->lua->pushBytes(value->bytes, value->size);
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    (void)context, (void)old_size;
    return pd->system->realloc(block, size);
}

static int call(lua_State *lua) {
    static cl_host host = {.argument = argument, .push = push, .allocate = allocate};
    return cl_call(&host, lua);
}

void clack_playdate_register(PlaydateAPI *playdate) {
    const char *complaint = NULL;
    pd = playdate;
    if (!pd->lua->addFunction(call, "clackCore", &complaint)) pd->system->error("clack: %s", complaint);
}
