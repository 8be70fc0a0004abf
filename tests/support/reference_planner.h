/* docs/planning.md as plain recursion: no cache, no memory of failures, no bitsets. */
#ifndef SUPPORT_REFERENCE_PLANNER_H
#define SUPPORT_REFERENCE_PLANNER_H

#include "support/agenda.h"

enum { MOST_PLAN_STEPS = 48 };

typedef enum verdict {
    PLANNED,
    IMPOSSIBLE,
    CUT_SHORT, /* No plan, but a recursion that would nest for ever was left unexplored. */
    SEARCHED,  /* A plan exists; search finds it, and may find any. */
    UNKNOWN    /* It depends on what search finds, or is too much for plain recursion. */
} verdict;

typedef struct question {
    const model *model;
    situation now;
    unsigned barred; /* A bit for each action. */
    bool greedy;     /* As min-horizon. */
} question;

typedef struct answer {
    verdict verdict;
    int count, repeat_from;
    task steps[MOST_PLAN_STEPS];
    agenda committed; /* What remains as the first step begins, with that step on top. */
    bool asks; /* The agent is to ask the host first, about the task on top of `committed`. */
} answer;

answer reference_plan(const question *q, const agenda *todo);
/* Plans by an earlier method of a reactive task, the outermost that has one that works. */
answer reference_switch(const question *q, const agenda *todo);

#endif
