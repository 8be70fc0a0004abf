/* Small things that all the tools use: lists, a clock and a hash. */
#ifndef COMMON_BASICS_H
#define COMMON_BASICS_H

#include "throng/base.h"

#include <assert.h>
#include <time.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a call on the library that cannot fail where it stands. */
static inline void expect_ok(__attribute__((unused)) throng_status status) {
    assert(!throng_failed(status));
}

/* `texts` is null, or ends with a null. */
static inline size_t count_texts(char *const *texts) {
    size_t count = 0;
    while (texts && texts[count])
        count++;
    return count;
}

/* `words` ends with a null, whose index is returned if `word` is null or missing. */
static inline unsigned index_of_word(const char *const *words, const char *word) {
    unsigned index = 0;
    while (words[index] && !(word && strcmp(words[index], word) == 0))
        index++;
    return index;
}

static inline uint64_t nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline double seconds_now(void) {
    return (double)nanoseconds_now() * 1e-9;
}

/* Each step can be undone, so inputs that differ in one number never collide. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    hash = ((hash + 1) ^ number) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

#endif
