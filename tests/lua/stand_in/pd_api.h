/* A stand-in for as much of the Playdate's header as the binding and its template use. The names and types
 * are the SDK's, but not the order of the members. */
#ifndef STAND_IN_PD_API_H
#define STAND_IN_PD_API_H

#include <stddef.h>
#include <stdint.h>

/* The stand-in's own source has the real lua.h. */
#ifndef lua_h
typedef void *lua_State;
typedef int (*lua_CFunction)(lua_State *lua);
#endif

enum LuaType {
    kTypeNil,
    kTypeBool,
    kTypeInt,
    kTypeFloat,
    kTypeString,
    kTypeTable,
    kTypeFunction,
    kTypeThread,
    kTypeObject
};
typedef enum { kEventInit, kEventInitLua } PDSystemEvent;

struct playdate_lua {
    int (*addFunction)(lua_CFunction function, const char *name, const char **complaint);
    int (*getArgCount)(void);
    enum LuaType (*getArgType)(int position, const char **class_name);
    int (*getArgBool)(int position);
    int (*getArgInt)(int position);
    float (*getArgFloat)(int position);
    const char *(*getArgBytes)(int position, size_t *size);
    void (*pushBool)(int value);
    void (*pushInt)(int value);
    void (*pushFloat)(float value);
    void (*pushBytes)(const char *bytes, size_t size);
};

struct playdate_sys {
    void *(*realloc)(void *block, size_t size);
    void (*error)(const char *format, ...);
};

typedef struct PlaydateAPI {
    const struct playdate_sys *system;
    const struct playdate_lua *lua;
} PlaydateAPI;

int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument);

#endif
