/* State-space search for a goal of facts. A result depends only on the bits that the goal reads and
 * on which actions are barred, and so does the work that it is charged. */
#ifndef SEARCH_SEARCHER_H
#define SEARCH_SEARCHER_H

#include "base/shortage.h"
#include "domain/domain.h"
#include "throng/solver.h"

typedef enum search_result {
    SEARCH_GOES_ON,
    SEARCH_FOUND,
    SEARCH_EXHAUSTED,
    SEARCH_CUT_OFF, /* Nothing was found within the depth limit. */
    SEARCH_TOO_COSTLY,
    SEARCH_NEEDS_ROOM
} search_result;

/* Outside a tick, a search can take memory as it goes, and ask the host whether to go on. */
typedef struct search_host {
    memory *memory;
    throng_go_on go_on;
    void *context;
} search_host;

typedef struct search_query {
    uint32_t goal;
    const strategy *strategy;
    const uint64_t *state;
    barred_actions barred; /* A target counts if the agent has it in `state`. */
    uint64_t work_limit;
    const search_host *host;
    shortage *shortage; /* Filled in with SEARCH_NEEDS_ROOM. Meet it, and ask again. */
    /* If above 0, A* may end as exhausted once it knows that no plan costs less than this. */
    double cost_to_beat;
} search_query;

typedef struct search_answer {
    const uint32_t *operations; /* The plan. Lasts until the next search. */
    size_t count;
    uint64_t work, expanded;
} search_answer;

typedef struct searcher searcher;

/* Returns null if memory ran out. */
searcher *searcher_create(const domain *domain, memory *memory);
void searcher_destroy(searcher *s, memory *memory);

search_result searcher_run(searcher *s, const search_query *query, search_answer *answer);

#endif
