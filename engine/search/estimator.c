#include "search/heuristics.h"

/* Landmarks past this room are simply found again. */
enum { LANDMARK_WORDS_PER_LINK = 8 };

void estimator_carve(estimator *e, carver *block, const relaxation *relaxed, uint32_t transitions) {
    *e = (estimator){.relaxed = relaxed,
                     .transition_count = transitions,
                     .landmark_room = (size_t)relaxed->link_count * LANDMARK_WORDS_PER_LINK};
    levels_carve(&e->levels, block, relaxed->claim_count);
    CARVE(block, e->progress, relaxed->link_count);
    CARVE(block, e->at_start, relaxed->link_count);
    CARVE(block, e->claim_marks, relaxed->claim_count);
    CARVE(block, e->transition_marks, transitions + 1);
    CARVE(block, e->claims, relaxed->claim_count);
    CARVE(block, e->best_giver, relaxed->claim_count);
    CARVE(block, e->weights, relaxed->link_count);
    CARVE(block, e->full_weights, relaxed->link_count);
    CARVE(block, e->supporter, relaxed->link_count);
    CARVE(block, e->cut, relaxed->list_count);
    CARVE(block, e->landmarks, e->landmark_room);
}

static void clear_marks(estimator *e) {
    memset(e->claim_marks, 0, e->relaxed->claim_count * sizeof *e->claim_marks);
    memset(e->transition_marks, 0, (e->transition_count + 1) * sizeof *e->transition_marks);
    e->mark = 1;
}

/* FF counts one more for every action, so that free ones are not taken without need. */
void estimator_start(estimator *e, const uint32_t *chosen) {
    const relaxation *relaxed = e->relaxed;
    for (uint32_t i = 0; i < relaxed->link_count; i++) {
        const link *link = &relaxed->links[i];
        uint32_t weight = e->full_weights[i] = relaxed->weights[link->transition];
        e->at_start[i] = (progress){link->needs.count + (chosen[link->transition] == THRONG_NONE),
                                    relaxed->uniform ? 1 : weight + 1};
    }
    clear_marks(e);
    e->work += relaxed->link_count;
}

void estimator_unmark(estimator *e) {
    if (++e->mark == 0)
        clear_marks(e);
}

void estimator_load(estimator *e, const uint64_t *state) {
    const relaxation *relaxed = e->relaxed;
    levels_reset(&e->levels);
    memcpy(e->progress, e->at_start, relaxed->link_count * sizeof *e->progress);
    uint32_t count = 0;
    for (uint32_t claim = 0; claim < relaxed->claim_count; claim++) {
        e->claims[count] = claim;
        count += test_passes(&relaxed->tests[claim], state[relaxed->tests[claim].word]);
    }
    for (uint32_t i = 0; i < count; i++)
        levels_lower(&e->levels, e->claims[i], 0);
    e->work += 4 + relaxed->claim_count / 2 + relaxed->link_count / 16;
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
