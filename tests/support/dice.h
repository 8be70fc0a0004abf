/* Seeded random numbers for tests, apart from the engine's own. */
#ifndef SUPPORT_DICE_H
#define SUPPORT_DICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

/* From 0 to sides - 1: the top of a linear congruential generator, with Knuth's constants. */
static inline int roll(dice *d, int sides) {
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((d->state >> 32) * (uint64_t)sides >> 32);
}

static inline int roll_between(dice *d, int least, int most) {
    return least + roll(d, most - least + 1);
}

static inline bool one_in(dice *d, int odds) {
    return roll(d, odds) == 0;
}

/* Squaring keeps neighbouring seeds from rolling in step. */
static inline dice dice_from(int seed) {
    uint64_t spread = (uint64_t)seed * 0x9e3779b97f4a7c15U;
    return (dice){spread ^ (spread * spread >> 29)};
}

#endif
