#include "search/heuristics.h"

/* Landmarks past this room are simply found again. */
enum { LANDMARK_WORDS_PER_EDGE = 8 };

void estimator_allocate(estimator *e, bump_allocator *block, const relaxation *relaxed,
                        uint32_t transitions) {
    *e = (estimator){.relaxed = relaxed,
                     .transition_count = transitions,
                     .landmark_room = (size_t)relaxed->edge_count * LANDMARK_WORDS_PER_EDGE};
    levels_allocate(&e->levels, block, relaxed->proposition_count);
    BUMP_ALLOCATE(block, e->progress, relaxed->edge_count);
    BUMP_ALLOCATE(block, e->at_start, relaxed->edge_count);
    BUMP_ALLOCATE(block, e->proposition_marks, relaxed->proposition_count);
    BUMP_ALLOCATE(block, e->transition_marks, transitions + 1);
    BUMP_ALLOCATE(block, e->propositions, relaxed->proposition_count);
    BUMP_ALLOCATE(block, e->best_giver, relaxed->proposition_count);
    BUMP_ALLOCATE(block, e->weights, relaxed->edge_count);
    BUMP_ALLOCATE(block, e->full_weights, relaxed->edge_count);
    BUMP_ALLOCATE(block, e->supporter, relaxed->edge_count);
    BUMP_ALLOCATE(block, e->cut, relaxed->list_count);
    BUMP_ALLOCATE(block, e->landmarks, e->landmark_room);
}

static void clear_marks(estimator *e) {
    memset(e->proposition_marks, 0, e->relaxed->proposition_count * sizeof *e->proposition_marks);
    memset(e->transition_marks, 0, (e->transition_count + 1) * sizeof *e->transition_marks);
    e->mark = 1;
}

/* FF counts one more for every action, so that free ones are not taken without need. */
void estimator_start(estimator *e, const uint32_t *chosen) {
    const relaxation *relaxed = e->relaxed;
    for (uint32_t i = 0; i < relaxed->edge_count; i++) {
        const relaxed_edge *edge = &relaxed->edges[i];
        uint32_t weight = e->full_weights[i] = relaxed->weights[edge->transition];
        e->at_start[i] = (progress){edge->needs.count + (chosen[edge->transition] == THRONG_NONE),
                                    relaxed->uniform ? 1 : weight + 1};
    }
    clear_marks(e);
    e->work += relaxed->edge_count;
}

void estimator_unmark(estimator *e) {
    if (++e->mark == 0)
        clear_marks(e);
}

void estimator_load(estimator *e, const uint64_t *state) {
    const relaxation *relaxed = e->relaxed;
    levels_reset(&e->levels);
    memcpy(e->progress, e->at_start, relaxed->edge_count * sizeof *e->progress);
    uint32_t count = 0;
    for (uint32_t proposition = 0; proposition < relaxed->proposition_count; proposition++) {
        e->propositions[count] = proposition;
        count += test_passes(&relaxed->tests[proposition], state[relaxed->tests[proposition].word]);
    }
    for (uint32_t i = 0; i < count; i++)
        levels_lower(&e->levels, e->propositions[i], 0);
    e->work += 4 + relaxed->proposition_count / 2 + relaxed->edge_count / 16;
}

uint32_t count_unmet_goals(estimator *e, const uint64_t *state) {
    const relaxation *relaxed = e->relaxed;
    range goals = relaxed->wants[e->transition_count];
    uint32_t unmet = 0;
    FOR_RANGE(i, goals) {
        const test *test = &relaxed->tests[relaxed->lists[i]];
        unmet += !test_passes(test, state[test->word]);
    }
    e->work += goals.count / 2;
    return unmet;
}
