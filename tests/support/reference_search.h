/* Breadth-first search over every situation that actions and waits can lead to. */
#ifndef SUPPORT_REFERENCE_SEARCH_H
#define SUPPORT_REFERENCE_SEARCH_H

#include "support/model.h"

/* A bit for each variable, and a second for each counter. */
enum { MOST_SITUATIONS = 1 << (VARIABLES + FIRST_GLOBAL - FIRST_COUNTER) };

typedef struct situations {
    int count;
    situation at[MOST_SITUATIONS];
} situations;

/* The reachable situations in which `wanted` holds. The caller frees them. */
situations *search_all(const model *m, const situation *start, unsigned barred, const tags *wanted);

#endif
