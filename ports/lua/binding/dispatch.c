/* Finds a call and its world, checks its arguments, and hands back what it gives. */
#include "call.h"

#include <string.h>

#define W (f->world)
#define BODY body(f, 0)
#define SHAPE shape(f, 0)
#define JOINT joint(f, 0)
#define PASTE(a, b) a##b
#define ACTION(line) PASTE(action_, line)

#define CALL(name, letters, ...)                                                                             \
    static void ACTION(__LINE__)(cl_frame * f) { __VA_ARGS__; }
#include "calls.inc"
#undef CALL

static const struct {
    const char *name, *letters;
    cl_action *action;
} calls[] = {
#define CALL(name, letters, ...) {name, letters, ACTION(__LINE__)},
#include "calls.inc"
};

enum { CALL_COUNT = sizeof calls / sizeof calls[0], FIRST_ARGUMENT = 3 };

/* A whole number is an integer, whichever way Lua holds it. */
static bool to_integer(cl_value *value) {
    if (value->type != CL_NUMBER) return value->type == CL_INTEGER;
    value->integer = clack_to_int(value->number);
    return (float)value->integer == value->number && value->integer != INT32_MAX;
}

static bool fits(const cl_frame *f, char letter, cl_value *value) {
    if (letter == 'n')
        return value->type == CL_INTEGER || (value->type == CL_NUMBER && value->number - value->number == 0);
    if (letter == 't' || letter == 'y') return value->type == (letter == 't' ? CL_BOOLEAN : CL_BYTES);
    if (!to_integer(value)) return false;
    const uint32_t id = (uint32_t)value->integer;
    if (letter == 'b') return clack_body_is_valid(W, (clack_body){id});
    if (letter == 's') return clack_shape_is_valid(W, (clack_shape){id});
    return letter == 'i' || clack_joint_is_valid(W, (clack_joint){id});
}

static bool read_arguments(cl_frame *f, void *lua, const char *letters) {
    for (int i = 0; letters[i]; i++) {
        f->in[i] = f->host->argument(lua, FIRST_ARGUMENT + i);
        if (fits(f, letters[i], &f->in[i])) continue;
        give_bits(f, (uint32_t)i + 1);
        give_bytes(f, &letters[i], 1);
        return !refuse(f, CL_ERR_ARGUMENT);
    }
    return true;
}

static bool find_world(cl_frame *f, int32_t wanted) {
    f->w = f->host->worlds;
    while (f->w && f->w->number != wanted) f->w = f->w->next;
    if (!f->w) return !refuse(f, CL_ERR_NO_WORLD);
    f->world = &f->w->world;
    f->w->refusal = CLACK_OK;
    return true;
}

/* A negative number asks for the name of the call with that number, which is how clack.lua learns them. */
static void run(cl_frame *f, void *lua) {
    const int32_t index = f->host->argument(lua, 1).integer;
    if (index < 0 && index >= -CALL_COUNT)
        give_bytes(f, calls[-index - 1].name, strlen(calls[-index - 1].name));
    if (index < 1 || index > CALL_COUNT) return;
    const char *letters = calls[index - 1].letters;
    if (*letters == '-')
        letters++;
    else if (!find_world(f, f->host->argument(lua, 2).integer))
        return;
    if (!read_arguments(f, lua, letters)) return;
    calls[index - 1].action(f);
    if (f->w) refuse(f, f->w->refusal);
    if (f->refusal) f->count = 0;
}

/* Pushing bytes may run a finaliser that destroys the world, so it comes last and the world is not used
 * after. */
int cl_call(cl_host *host, void *lua) {
    cl_frame f;
    f.host = host, f.w = NULL, f.world = NULL, f.count = 0, f.refusal = CLACK_OK;
    run(&f, lua);
    host->push(lua, &(cl_value){.type = CL_BOOLEAN, .integer = !f.refusal});
    if (f.refusal) host->push(lua, &(cl_value){.type = CL_INTEGER, .integer = f.refusal});
    for (int i = 0; i < f.count; i++) host->push(lua, &f.out[i]);
    cl_free_scratch(host);
    return 1 + (f.refusal != 0) + f.count;
}
