/* Estimates of how far a state is from the target. */
#ifndef SEARCH_HEURISTICS_H
#define SEARCH_HEURISTICS_H

#include "search/levels.h"
#include "search/relaxation.h"

/* How far an edge has come in one exploration. */
typedef struct progress {
    uint32_t unmet; /* Its needs that are not yet reached. */
    uint32_t level; /* For FF, its weight and those of its needs; for LM-cut, its highest need. */
} progress;

typedef struct estimator {
    const relaxation *relaxed;
    uint32_t transition_count;
    uint64_t work;

    levels levels;
    progress *progress, *at_start;                  /* For each edge. */
    uint32_t *proposition_marks, *transition_marks; /* Marked if equal to `mark`. */
    uint32_t mark;
    uint32_t *propositions; /* A work list of propositions. */

    uint32_t *best_giver; /* For FF, the best edge to each proposition. */

    uint32_t *weights; /* LM-cut, for each edge: what no landmark has taken yet. */
    uint32_t *full_weights;
    uint32_t *supporter; /* For each edge, its highest need. */
    uint32_t *cut;
    uint32_t *landmarks; /* Each is its weight, its size, and that many transitions. */
    size_t landmark_words, landmark_room;
} estimator;

/* estimator.c. The pieces may be used once the block is known to fit. */
void estimator_allocate(estimator *e, bump_allocator *block, const relaxation *relaxed,
                        uint32_t transitions);
/* Begins a search, in which transitions whose `chosen` is THRONG_NONE are left out. */
void estimator_start(estimator *e, const uint32_t *chosen);
/* Queues the propositions that hold, and forgets every edge's progress. */
void estimator_load(estimator *e, const uint64_t *state);
void estimator_unmark(estimator *e);
uint32_t count_unmet_goals(estimator *e, const uint64_t *state);

/* ff.c: Hoffmann and Nebel's relaxed plan, whose transitions it leaves marked. Returns its length
 * or, if `by_cost`, its weight; UNREACHED if there is none. */
uint32_t estimate_ff(estimator *e, const uint64_t *state, bool by_cost);

static inline bool is_in_relaxed_plan(const estimator *e, uint32_t transition) {
    return e->transition_marks[transition] == e->mark;
}

/* lm_cut.c: Helmert and Domshlak's landmark cuts. The first call keeps its landmarks, and the
 * second, for a state one transition on, starts from those that are still landmarks there. */
uint32_t estimate_lm_cut(estimator *e, const uint64_t *state);
uint32_t estimate_lm_cut_after(estimator *e, const uint64_t *state, uint32_t transition);

#endif
