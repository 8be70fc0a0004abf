/* For each fact that the last of some steps needs, the step after which nothing can give it. */
#ifndef SEARCH_DEADLINES_H
#define SEARCH_DEADLINES_H

#include "search/searcher.h"

/* From step number `position` on, the masked bits of a word must already have their values. */
typedef struct fact_deadline {
    uint64_t mask, value;
    uint32_t word, position;
} fact_deadline;

typedef struct deadlines {
    VECTOR(fact_deadline) found;
    VECTOR(fact_deadline) pending; /* For each word, the bits that no later step gives. */
    VECTOR(bool) visited;          /* Whether each task has been visited. */
    VECTOR(uint32_t) tasks;        /* The tasks that have yet to be looked into. */
} deadlines;

/* `steps` are actions and written tasks. */
search_result find_deadlines(searcher *s, deadlines *all, const uint32_t *steps, uint32_t count);
bool misses_a_deadline(const deadlines *all, uint32_t position, const uint64_t *state);
void deadlines_release(deadlines *all, memory *memory);

#endif
