/* The answers to costly decisions: those given in this tick, which alike agents share, and those
 * that are only remembered, which save time but are charged like fresh ones. */
#ifndef CROWD_ANSWERS_H
#define CROWD_ANSWERS_H

#include "plan/moves.h"

typedef struct pending_decision {
    uint64_t question; /* A hash of all that its decision can depend on; 0 until it is needed. */
    uint64_t since;
    uint32_t row, number;
} pending_decision;

typedef struct answer {
    uint64_t work;
    uint32_t remaining; /* It serves agents at this frame who agree on its terms and picks. */
    uint32_t cursor;    /* Where it leads. */
    range terms, picks;
} answer;

typedef struct answers {
    VECTOR(answer) all;
    VECTOR(term) terms;
    VECTOR(pick) picks;
    table index;    /* Each record's label is an index into `all`. */
    uint64_t epoch; /* The profiles' epoch, in which alone the remembered answers hold. */
} answers;

struct crowd;

void answers_release(answers *answers, memory *memory);
/* Starts a tick by forgetting the answers, if they are out of date or too many. */
void answers_open(struct crowd *crowd);

/* These two give null if no answer serves the agent. */
const answer *find_given_answer(const struct crowd *crowd, pending_decision *pending);
const answer *find_remembered_answer(const struct crowd *crowd, const pending_decision *pending);

/* Keeps the move that `solver` has worked out for the agent. Null if memory ran out. */
const answer *keep_answer(struct crowd *crowd, const pending_decision *pending, solver *solver,
                          move move);
/* Lets alike agents share the answer for the rest of the tick. False if memory ran out. */
bool give_answer(struct crowd *crowd, pending_decision *pending, const answer *answer);
bool answer_serves(const struct crowd *crowd, const answer *answer,
                   const pending_decision *pending);

/* A hash of all that a stuck or thinking agent's decision depends on, but for the globals. */
uint64_t crowd_question(const struct crowd *crowd, uint32_t row);

static inline uint64_t question_of(const struct crowd *crowd, pending_decision *pending) {
    if (pending->question == 0)
        pending->question = crowd_question(crowd, pending->row);
    return pending->question;
}

/* find_moves.c: the agent's order of methods, for a decision that it asked for in `tick`. */
method_order crowd_method_order(const struct crowd *crowd, uint32_t worker, uint32_t row,
                                uint64_t tick);

#endif
