/* Cheapest-first search back from the target, for the small spaces that games are made of.
 *
 * A subgoal is what must hold for the rest of a plan to work. Going backwards meets only
 * transitions that serve a need, so a short plan takes a handful of subgoals, and no heuristic. */
#ifndef SEARCH_BACKWARD_H
#define SEARCH_BACKWARD_H

#include "search/space.h"

enum { MOST_REVERSALS = 64 };

/* Holds in a word whose masked bits are `value`. */
typedef struct pattern {
    uint64_t mask, value;
} pattern;

/* A transition that only tests and sets bits. */
typedef struct reversal {
    pattern needs, gives;
} reversal;

typedef struct backward_space {
    bool exists;   /* The transitions are few, and all are reversals on one word of the state. */
    uint32_t word; /* That one. */
    pattern target;
    reversal reversals[MOST_REVERSALS];
    uint64_t setters[64]; /* For each bit, a bit for each transition that writes it. */
} backward_space;

void backward_build(backward_space *backward, const space *space);

#endif
