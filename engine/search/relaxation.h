/* A space as it would be if no action undid anything: claims, and the links that lead from some
 * claims to others. The heuristics work on this, and so does pruning. */
#ifndef SEARCH_RELAXATION_H
#define SEARCH_RELAXATION_H

#include "search/space.h"

/* The space's wanted atoms follow these two. */
enum { CLAIM_TRUE, CLAIM_TARGET, FIRST_ATOM_CLAIM };

/* One rule of a transition; or, last of all, the link from the target's atoms to CLAIM_TARGET. */
typedef struct link {
    range needs, gives; /* In `lists`. Neither is empty. */
    uint32_t transition;
} link;

typedef struct relaxation {
    uint32_t claim_count, link_count;
    test *tests;           /* For each claim. */
    range *users, *givers; /* For each claim, its links in `lists`. */
    link *links;
    range *links_of;   /* For each transition, and one more for the target. */
    range *wants;      /* Likewise: the claims in `lists` that can matter to it. */
    uint32_t *weights; /* Likewise: its cost in whole `unit`s, rounded down. */
    uint32_t *lists;
    uint32_t list_count;
    double unit;
    double least_cost;
    bool uniform; /* Every transition costs the same. */
} relaxation;

/* Returns false if the block is too small. */
bool relaxation_build(relaxation *relaxed, carver *block, const domain *domain, const space *space);

#endif
