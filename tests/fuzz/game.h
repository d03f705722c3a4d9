/* A game that calls every public function at random, with stale handles, extreme values, tiny pools and
 * changes from inside callbacks. After each call the world must be sound and its guard bytes whole; a call
 * that was refused or only reads must have left the hash alone; and each end event must match a begin. */
#ifndef GAME_H
#define GAME_H

#include "dice.h"

enum { MOST_OPEN = 64 };

/* What a game keeps beside its world, and rolls back with it. */
typedef struct ledger {
    clack_event open[MOST_OPEN]; /* begins that await their ends */
    int open_count;
    bool scrolled; /* which renumbers cells */
    clack_mover mover;
} ledger;

typedef struct game_options {
    uint8_t dirt;    /* fills all memory beforehand */
    bool no_detours; /* leaves out what should change nothing: reloading, and rebuilding the broadphase */
    bool forged;     /* the world will come from a forged save, whose events need not pair up */
} game_options;

extern struct game {
    game_options options;
    clack_world *world;
    clack_world_def def;
    ledger ledger;
    bool locked; /* a step's callback is running */
} game;

/* Draws a climate, pools and scenery from `setting`, and makes an empty world. */
void start_game(uint32_t setting, game_options options);

/* Adds some bodies, as the setting has it. */
void populate(void);

/* Fewer, if the_dice run out of bytes. */
void make_calls(int count);

/* Destroys everything, after which every begin must have had its end and every pool must be empty. */
void end_game(void);

/* For the calls: */
void pop_events(int most);
void refill_pools(void); /* with dirt */
clack_pair_filter_fn meddling_filter;
clack_pre_solve_fn meddling_pre_solve;
clack_clock_fn meddling_clock;

#endif
