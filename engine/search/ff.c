/* The FF heuristic, with each claim given by the link that the additive heuristic finds best. */
#include "search/heuristics.h"

/* The copies let the compiler see that writes to the arrays leave these fields alone. */
static bool explore(estimator *e) {
    const link *links = e->relaxed->links;
    const uint32_t *lists = e->relaxed->lists;
    progress *all_progress = e->progress;
    levels levels = e->levels;
    uint64_t visits = 0;
    for (uint32_t claim;
         levels.of[CLAIM_TARGET] == UNREACHED && (claim = levels_take(&levels)) != THRONG_NONE;) {
        uint32_t level = levels.of[claim];
        range users = e->relaxed->users[claim];
        visits += 4 + users.count;
        FOR_RANGE(i, users) {
            uint32_t link = lists[i];
            progress now = all_progress[link];
            now = (progress){now.unmet - 1, MIN(now.level + level, HIGHEST_LEVEL)};
            all_progress[link] = now;
            if (now.unmet > 0)
                continue;
            range gives = links[link].gives;
            FOR_RANGE(j, gives)
                if (now.level < levels.of[lists[j]]) {
                    levels_lower(&levels, lists[j], now.level);
                    e->best_giver[lists[j]] = link;
                }
        }
    }
    e->levels = levels;
    e->work += visits / 2;
    return levels.of[CLAIM_TARGET] != UNREACHED;
}

uint32_t estimate_ff(estimator *e, const uint64_t *state, bool by_cost) {
    const relaxation *relaxed = e->relaxed;
    estimator_load(e, state);
    estimator_unmark(e);
    if (!explore(e))
        return UNREACHED;
    uint64_t total = 0;
    uint32_t count = 0;
    e->claims[count++] = CLAIM_TARGET;
    e->transition_marks[e->transition_count] = e->mark;
    for (uint32_t next = 0; next < count; next++) {
        const link *link = &relaxed->links[e->best_giver[e->claims[next]]];
        if (!is_in_relaxed_plan(e, link->transition))
            total += by_cost ? relaxed->weights[link->transition] : 1;
        e->transition_marks[link->transition] = e->mark;
        FOR_RANGE(i, link->needs) {
            uint32_t claim = relaxed->lists[i];
            if (e->levels.of[claim] > 0 && e->claim_marks[claim] != e->mark)
                e->claims[count++] = claim;
            e->claim_marks[claim] = e->mark;
        }
    }
    e->work += 2 * count;
    return (uint32_t)MIN(total, HIGHEST_LEVEL);
}
