/* The table of every public function, each with random arguments. */
#ifndef CALLS_H
#define CALLS_H

#include "dice.h"

/* In place of a status, from a call that must change nothing. */
enum { ONLY_READ = INT32_MIN };

typedef struct call {
    const char *name;
    int weight;
    clack_status (*make)(clack_world *world);
    long made, won; /* how often so far, and how often without a refusal */
} call;

extern call calls[];
extern const int call_count;

call *any_call(void);
void forget_snapshots(void);

/* The calls that take more than a line. See scripts.c and persistence.c. */
#define SCRIPT(weight, name) clack_status make_##name(clack_world *world);
#define CHANGE(...)
#define READ(...)
#define REALS(...)
#define HIT(...)
#define LIST(...)
#include "calls.inc"
#undef SCRIPT
#undef CHANGE
#undef READ
#undef REALS
#undef HIT
#undef LIST

void assert_numbers(const void *reals, size_t size);

#endif
