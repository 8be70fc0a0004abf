/* The FF heuristic. Each proposition comes by the edge that the additive heuristic finds best. */
#include "search/heuristics.h"

/* The copies let the compiler see that writes to the arrays leave these fields alone. */
static bool explore(estimator *e) {
    const relaxed_edge *edges = e->relaxed->edges;
    const uint32_t *lists = e->relaxed->lists;
    progress *all_progress = e->progress;
    levels levels = e->levels;
    uint64_t visits = 0;
    for (uint32_t proposition; levels.of[PROPOSITION_TARGET] == UNREACHED &&
                               (proposition = levels_take(&levels)) != THRONG_NONE;) {
        uint32_t level = levels.of[proposition];
        range users = e->relaxed->users[proposition];
        visits += 4 + users.count;
        FOR_RANGE(i, users) {
            uint32_t edge = lists[i];
            progress now = all_progress[edge];
            now = (progress){now.unmet - 1, MIN(now.level + level, HIGHEST_LEVEL)};
            all_progress[edge] = now;
            if (now.unmet > 0)
                continue;
            range gives = edges[edge].gives;
            FOR_RANGE(j, gives)
                if (now.level < levels.of[lists[j]]) {
                    levels_lower(&levels, lists[j], now.level);
                    e->best_giver[lists[j]] = edge;
                }
        }
    }
    e->levels = levels;
    e->work += visits / 2;
    return levels.of[PROPOSITION_TARGET] != UNREACHED;
}

uint32_t estimate_ff(estimator *e, const uint64_t *state, bool by_cost) {
    const relaxation *relaxed = e->relaxed;
    estimator_load(e, state);
    estimator_unmark(e);
    if (!explore(e))
        return UNREACHED;
    uint64_t total = 0;
    uint32_t count = 0;
    e->propositions[count++] = PROPOSITION_TARGET;
    e->transition_marks[e->transition_count] = e->mark;
    for (uint32_t next = 0; next < count; next++) {
        const relaxed_edge *edge = &relaxed->edges[e->best_giver[e->propositions[next]]];
        if (!is_in_relaxed_plan(e, edge->transition))
            total += by_cost ? relaxed->weights[edge->transition] : 1;
        e->transition_marks[edge->transition] = e->mark;
        FOR_RANGE(i, edge->needs) {
            uint32_t proposition = relaxed->lists[i];
            if (e->levels.of[proposition] > 0 && e->proposition_marks[proposition] != e->mark)
                e->propositions[count++] = proposition;
            e->proposition_marks[proposition] = e->mark;
        }
    }
    e->work += 2 * count;
    return (uint32_t)MIN(total, HIGHEST_LEVEL);
}
