/* Cheapest-first search back from the target, for the small spaces that games are made of.
 *
 * A subgoal is what must hold for the rest of a plan to work. Going backwards meets only
 * transitions that serve a need, so a short plan takes a handful of subgoals, and no heuristic. */
#ifndef SEARCH_BACKWARD_H
#define SEARCH_BACKWARD_H

#include "search/space.h"

enum { MOST_REGRESSION_OPS = 64 };

/* Holds in a word whose masked bits are `value`. */
typedef struct pattern {
    uint64_t mask, value;
} pattern;

/* A transition that only tests and sets bits. */
typedef struct regression_op {
    pattern needs, gives;
} regression_op;

typedef struct backward_space {
    bool exists; /* The transitions are few, and all are regression ops on one word of the state. */
    uint32_t word; /* The word that they use. */
    pattern target;
    regression_op ops[MOST_REGRESSION_OPS];
    uint64_t setters[64]; /* For each bit, a bit for each transition that writes it. */
} backward_space;

void backward_build(backward_space *backward, const space *space);

#endif
