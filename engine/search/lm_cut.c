/* The landmark-cut heuristic, which never overestimates.
 *
 * Each round takes the edges that enter the zone from which the target is free. Every plan uses one
 * of them, so their least weight is counted, and taken from them all. The edges of one transition
 * share a weight, since one action may have several of its effects at once. */
#include "search/heuristics.h"

static inline void offer(const estimator *e, levels *levels, uint32_t edge, uint32_t from) {
    const uint32_t *lists = e->relaxed->lists;
    uint32_t level = MIN(from + e->weights[edge], HIGHEST_LEVEL);
    range gives = e->relaxed->edges[edge].gives;
    FOR_RANGE(i, gives)
        if (level < levels->of[lists[i]])
            levels_lower(levels, lists[i], level);
}

/* A proposition's level is the weight of its heaviest chain of needs. */
static void find_levels(estimator *e) {
    const uint32_t *lists = e->relaxed->lists;
    levels levels = e->levels;
    uint64_t visits = 0;
    for (uint32_t proposition; (proposition = levels_take(&levels)) != THRONG_NONE;) {
        uint32_t level = levels.of[proposition];
        range users = e->relaxed->users[proposition];
        visits += 4 + users.count;
        FOR_RANGE(i, users) {
            uint32_t edge = lists[i];
            if (--e->progress[edge].unmet > 0)
                continue;
            e->progress[edge].level = level;
            e->supporter[edge] = proposition;
            offer(e, &levels, edge, level);
        }
    }
    e->levels = levels;
    e->work += visits / 2;
}

static inline void support_anew(estimator *e, levels *levels, uint32_t edge) {
    const uint32_t *lists = e->relaxed->lists;
    uint32_t best = e->supporter[edge];
    range needs = e->relaxed->edges[edge].needs;
    FOR_RANGE(i, needs)
        best = levels->of[lists[i]] > levels->of[best] ? lists[i] : best;
    e->supporter[edge] = best;
    if (levels->of[best] < e->progress[edge].level)
        offer(e, levels, edge, e->progress[edge].level = levels->of[best]);
}

static void lower_levels(estimator *e, const uint32_t *transitions, uint32_t count) {
    const uint32_t *lists = e->relaxed->lists;
    levels levels = e->levels;
    uint64_t visits = 4 * count;
    for (uint32_t i = 0; i < count; i++)
        FOR_RANGE(edge, e->relaxed->edges_of[transitions[i]])
            if (e->progress[edge].unmet == 0)
                offer(e, &levels, edge, e->progress[edge].level);
    for (uint32_t proposition; (proposition = levels_take(&levels)) != THRONG_NONE;) {
        range users = e->relaxed->users[proposition];
        visits += 4 + users.count;
        FOR_RANGE(i, users)
            if (e->supporter[lists[i]] == proposition && e->progress[lists[i]].unmet == 0)
                support_anew(e, &levels, lists[i]);
    }
    e->levels = levels;
    e->work += visits / 2;
}

/* Marks the zone, and lists in `cut` the edges into it that have weight. */
static uint32_t find_zone(estimator *e) {
    const relaxation *relaxed = e->relaxed;
    uint32_t proposition_count = 0, edge_count = 0;
    estimator_unmark(e);
    e->propositions[proposition_count++] = PROPOSITION_TARGET;
    for (uint32_t next = 0; next < proposition_count; next++) {
        range givers = relaxed->givers[e->propositions[next]];
        FOR_RANGE(i, givers) {
            uint32_t edge = relaxed->lists[i];
            if (e->progress[edge].unmet > 0)
                continue;
            if (e->weights[edge] > 0) {
                e->cut[edge_count++] = edge;
            } else if (e->proposition_marks[e->supporter[edge]] != e->mark) {
                e->proposition_marks[e->supporter[edge]] = e->mark;
                e->propositions[proposition_count++] = e->supporter[edge];
            }
        }
        e->work += 1 + givers.count / 2;
    }
    return edge_count;
}

/* Leaves in `cut` the transitions that enter the zone from outside, and returns how many. */
static uint32_t find_cut(estimator *e, uint32_t *least_weight) {
    uint32_t edge_count = find_zone(e), count = 0;
    *least_weight = UNREACHED;
    for (uint32_t i = 0; i < edge_count; i++) {
        uint32_t edge = e->cut[i], transition = e->relaxed->edges[edge].transition;
        if (e->proposition_marks[e->supporter[edge]] == e->mark ||
            e->transition_marks[transition] == e->mark)
            continue;
        e->transition_marks[transition] = e->mark;
        e->cut[count++] = transition;
        *least_weight = MIN(*least_weight, e->weights[edge]);
    }
    return count;
}

static void take_weight(estimator *e, const uint32_t *transitions, uint32_t count,
                        uint32_t weight) {
    for (uint32_t i = 0; i < count; i++) {
        range edges = e->relaxed->edges_of[transitions[i]];
        FOR_RANGE(edge, edges)
            e->weights[edge] -= weight;
    }
    e->work += count / 2;
}

static void keep_landmark(estimator *e, uint32_t weight, uint32_t count) {
    if (e->landmark_words + 2 + count > e->landmark_room)
        return;
    uint32_t *kept = e->landmarks + e->landmark_words;
    kept[0] = weight;
    kept[1] = count;
    memcpy(kept + 2, e->cut, count * sizeof *kept);
    e->landmark_words += 2 + count;
}

static uint32_t add_landmarks(estimator *e, const uint64_t *state, uint64_t total, bool keeps) {
    estimator_load(e, state);
    find_levels(e);
    if (e->levels.of[PROPOSITION_TARGET] == UNREACHED)
        return UNREACHED;
    while (e->levels.of[PROPOSITION_TARGET] > 0) {
        uint32_t weight, count = find_cut(e, &weight);
        total += weight;
        if (keeps)
            keep_landmark(e, weight, count);
        take_weight(e, e->cut, count, weight);
        lower_levels(e, e->cut, count);
    }
    return (uint32_t)MIN(total, HIGHEST_LEVEL);
}

static void restore_weights(estimator *e) {
    memcpy(e->weights, e->full_weights, e->relaxed->edge_count * sizeof *e->weights);
}

uint32_t estimate_lm_cut(estimator *e, const uint64_t *state) {
    restore_weights(e);
    e->landmark_words = 0;
    return add_landmarks(e, state, 0, true);
}

uint32_t estimate_lm_cut_after(estimator *e, const uint64_t *state, uint32_t transition) {
    restore_weights(e);
    uint64_t total = 0;
    for (const uint32_t *kept = e->landmarks; kept < e->landmarks + e->landmark_words;
         kept += 2 + kept[1]) {
        bool achieved = false;
        for (uint32_t i = 0; i < kept[1]; i++)
            achieved |= kept[2 + i] == transition;
        if (achieved)
            continue;
        take_weight(e, kept + 2, kept[1], kept[0]);
        total += kept[0];
    }
    return add_landmarks(e, state, total, false);
}
