/* What the binding needs of a Lua. It has no tables and raises no errors, since the Playdate offers neither.
 */
#ifndef CLACK_LUA_HOST_H
#define CLACK_LUA_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CL_OTHER, CL_BOOLEAN, CL_INTEGER, CL_NUMBER, CL_BYTES };

typedef struct cl_value {
    int type;
    int32_t integer; /* or a boolean */
    float number;    /* set for an integer too */
    const char *bytes;
    size_t size;
} cl_value;

/* One for each Lua state. The host fills in the callbacks, and the rest starts as zero. */
typedef struct cl_host {
    /* Arguments count from 1, and one past the last is CL_OTHER. */
    cl_value (*argument)(void *lua, int position);
    void (*push)(void *lua, const cl_value *value);
    /* As Lua's own: with a size of 0 it frees. */
    void *(*allocate)(void *context, void *block, size_t old_size, size_t size);
    void *context;

    struct cl_world *worlds;
    int32_t last_world;
    void *scratch; /* for a result in bytes: kept here, since pushing it may raise an error */
    size_t scratch_size;
} cl_host;

/* The one function that clack.lua calls: (call's number, world's number, arguments...). It pushes true and
 * the results; or false, a status, and for a bad argument its position and letter. Returns how many it
 * pushed. */
int cl_call(cl_host *host, void *lua);

#endif
