/* A draw is a pure function of seed, purpose, tick and subject. No generator has state, so draws
 * may come in any order on any thread, and adding one moves no other. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>
#include <string.h>

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* The values are part of every run: add new purposes at the end. */
typedef enum purpose {
    FOR_STEP = 1,
    FOR_SPAWN,
    FOR_CHANCE,
    FOR_METHOD,
    FOR_ARRIVAL,
    FOR_DIGEST,
    FOR_AREA,
    FOR_SERVICE,
    FOR_DELAY,
    FOR_SPEED,
    FOR_PARTY,
    FOR_EVENT,
    FOR_WALKING,
    FOR_ATTRIBUTE,
    FOR_FORMULA
} purpose;

/* The SplitMix64 finaliser (Stafford's thirteenth variant). */
static inline uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94D049BB133111EB);
    return x ^ (x >> 31);
}

static inline uint64_t draw(uint64_t salt, uint64_t subject) {
    return mix(salt + subject * GOLDEN_RATIO);
}

static inline uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return draw(hash, bits);
}

static inline uint64_t salt_for(uint64_t seed, purpose purpose, uint64_t tick) {
    return draw(draw(mix(seed), purpose), tick);
}

/* From 0 to `count` - 1. */
static inline uint32_t random_below(uint32_t bits, uint32_t count) {
    return (uint32_t)((uint64_t)bits * count >> 32);
}

/* Strictly between 0 and 1. */
static inline double random_unit(uint64_t bits) {
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}

/* With mean 1. */
double random_exponential(uint64_t bits);
enum { SUMMED_DRAWS = 16 };
double random_exponential_sum(const uint64_t bits[SUMMED_DRAWS]);
double random_lognormal(uint64_t bits, double mean, double deviation);
/* A normal value, drawn again while it is below 0; `mean` is not. The second gives its true mean.
 */
double random_cut_normal(uint64_t bits, double mean, double deviation);
double cut_normal_mean(double mean, double deviation);
double random_triangular(uint64_t bits, double least, double likeliest, double most);

#endif
