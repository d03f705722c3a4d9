/* Where a random game's choices come from: a seed, or a fuzzer's bytes.
 * Draw one value a statement, since C leaves the order of arguments open. */
#ifndef DICE_H
#define DICE_H

#include "../support/support.h"

typedef struct dice {
    uint32_t seed;        /* used while `bytes` is NULL */
    const uint8_t *bytes; /* once they run out, every choice is 0 */
    size_t left;
    bool remembers; /* handles, to try them again once they are stale */
} dice;

/* What a game's numbers are like. */
typedef struct climate {
    double units;    /* in a metre */
    double size;     /* of an ordinary body, in units */
    double home;     /* ordinary points are near (home, -home) */
    int wild_in_256; /* how often a value is extreme, or not a number */
} climate;

extern dice the_dice;
extern climate the_climate;

int roll(int sides); /* from 0 to sides - 1, for up to 65,536 sides */
bool one_in(int times);
bool goes_wild(void);
uint32_t any_bits(void);

/* Each is ordinary, as said here, unless it goes wild. */
clack_real any_number(double most); /* within +-most */
clack_real any_size(double most);   /* from 0 to most */
clack_vec2 any_vector(double most);
clack_vec2 any_point(void);
int32_t any_count(int32_t most); /* from 0 to most */
uint32_t any_flags(int count);   /* a few of so many low bits */

clack_real held_real(double value); /* saturating */
bool is_number(clack_real value);

#endif
