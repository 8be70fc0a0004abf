/* What a search has yet to try: the lowest rank first, and within a rank the newest job. */
#ifndef HIERARCHY_AGENDA_H
#define HIERARCHY_AGENDA_H

#include "hddl/workspace.h"

/* A point in the work of answering a call. */
typedef struct path {
    uint32_t call;
    uint32_t result; /* The ground task that will answer it, once a tail call has fixed that. */
    uint32_t state, trace, rank;
} path;

typedef struct job {
    enum { JOB_ENTER, JOB_RETRY, JOB_RESUME, JOB_NEXT_ROUND } kind;
    union {
        struct {
            uint32_t task, entry, option; /* Tries a task's rules from `option` on. */
        };
        struct {
            uint32_t step, cursor, variables; /* Satisfies a step in its next way. */
        };
        struct {
            uint32_t caller, answer;
        };
    };
    path path;
} job;

/* Set `space` and leave the rest zero. */
typedef struct agenda {
    workspace *space;
    VECTOR(struct rank_stack) stacks; /* One for each rank. */
    uint32_t lowest;
    VECTOR(struct recursion) recursions; /* One for each call. */
    VECTOR(struct round) rounds;
} agenda;

void agenda_push(agenda *a, job next);
void agenda_push_retry(agenda *a, job retry, const uint32_t *binding);
/* Returns false if there is no job. */
bool agenda_pop(agenda *a, job *next, uint32_t *binding);

/* Comes before a new call's first job. Its first `breadth` rounds of recursion will be tried oldest
 * first, so that a short way round, such as a route, is found before a long one. */
void agenda_begin_call(agenda *a, path first, uint32_t breadth);
/* Pushes a job that takes its path's call once more round a recursion. */
void agenda_push_round(agenda *a, job next);

void agenda_close(agenda *a);

#endif
