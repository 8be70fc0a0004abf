/* A complete search for a finite decomposition of written tasks, which may recur anywhere. */
#ifndef SEARCH_DECOMPOSITION_H
#define SEARCH_DECOMPOSITION_H

#include "search/deadlines.h"
#include "search/numbering.h"
#include "search/searcher.h"

typedef struct decomposition_query {
    search_query limits; /* Its goal and its strategy are not used. */
    /* The steps to do, in order: a task, more tasks and actions, and then a STEP_END. Every task
     * is `by_search`. */
    const uint32_t *steps;
    uint32_t step_count;
    const uint64_t *reads; /* For each word, all the bits that those steps can read. */
} decomposition_query;

typedef struct decomposition_answer {
    search_answer plan;
    size_t first_task_count; /* How many of the plan's operations belong to the first step. */
    uint32_t barred_step;    /* The first step that only a bar stopped, or THRONG_NONE. */
} decomposition_answer;

search_result searcher_decompose(searcher *s, const decomposition_query *query,
                                 decomposition_answer *answer);

/* A task or the end of a method, reached in some state within some call. */
typedef struct chart_item {
    uint32_t step, state, call;
    range actions;     /* The steps that led straight here. */
    uint32_t previous; /* The item before those, or THRONG_NONE at the start of a call. */
    uint32_t returned; /* If `previous` made a call, the item at which that call ended. */
    uint32_t next;     /* The next among the callers, or the ends, of one call. */
    uint32_t tried;    /* How many of its task's methods have been tried. */
    /* The last three describe the recursion that it lies in. */
    uint32_t began;     /* The time at which the recursion was entered. */
    uint32_t following; /* The step that comes after the recursion. */
    uint32_t rounds;
} chart_item;

/* A task begun in some state. It is worked out once, and each end is handed to every caller. */
typedef struct task_call {
    uint32_t first_caller, first_end;
} task_call;

/* The part of a searcher that only this search uses. */
typedef struct decomposition {
    const decomposition_query *query;
    numbering states, item_keys, call_keys;
    VECTOR(chart_item) chart;
    VECTOR(task_call) calls;
    VECTOR(uint64_t) scratch; /* Two states. */
    deadlines deadlines;
    bool has_deadlines;
    uint32_t time, barred_step;
} decomposition;

void decomposition_release(decomposition *d, memory *memory);

#endif
