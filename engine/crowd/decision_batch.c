#include "crowd/decision_batch.h"

/* Alike agents often stand together in the queue, and looking past them all would not pay. */
enum { LOOKED_AT_PER_ITEM = 32 };

static void solve_items(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    decision_batch *batch = context;
    crowd *crowd = batch->crowd;
    for (uint32_t i = (uint32_t)begin; i < end; i++) {
        if (batch->moves[i].next != 0)
            continue;
        const pending_decision *pending = batch->items[i];
        situation situation = crowd_situation(crowd, i, pending->row, pending->since);
        batch->moves[i] = planner_try_costly(&crowd->planner, crowd->planner.workers[i].solver,
                                             crowd->columns.cursors[pending->row], &situation);
    }
}

static bool solve_batch(decision_batch *batch) {
    planner *planner = &batch->crowd->planner;
    for (size_t unsolved = batch->count; unsolved > 0;) {
        parallel_for(&batch->crowd->team, batch->count, unsolved, solve_items, batch);
        unsolved = 0;
        for (size_t i = 0; i < batch->count; i++) {
            if (batch->moves[i].next != 0)
                continue;
            if (!planner_meet_shortage(planner, planner->workers[i].solver))
                return false;
            unsolved++;
        }
    }
    return true;
}

/* How many more turns the budget has room for, if each costs as much as the last. */
static size_t likely_turns(const crowd *crowd) {
    const answers *answers = &crowd->decisions.answers;
    uint64_t last = answers->all.count > 0 ? answers->all.items[answers->all.count - 1].work : 0;
    uint64_t turns =
        ((uint64_t)crowd->decisions.balance - 1) / MAX(MAX(last, crowd->planner.cheap_work), 1) + 1;
    return (size_t)MIN(turns, MIN(crowd->team.size, MOST_BATCHED_DECISIONS));
}

static bool needs_solving(const decision_batch *batch, pending_decision *pending) {
    const crowd *crowd = batch->crowd;
    if (pending->row == THRONG_NONE || find_remembered_answer(crowd, pending) ||
        find_given_answer(crowd, pending))
        return false;
    FOR_ARRAY(item, batch->items, batch->count)
        if (question_of(crowd, *item) == question_of(crowd, pending))
            return false;
    return true;
}

static void fill_batch(decision_batch *batch, pending_decision *first) {
    const decision_queue *decisions = &batch->crowd->decisions;
    size_t most = likely_turns(batch->crowd);
    size_t left = (size_t)(decisions->queue.items + decisions->queue.count - first);
    batch->count = 0;
    for (size_t i = 0; i < MIN(left, most * LOOKED_AT_PER_ITEM) && batch->count < most; i++)
        if (i == 0 || needs_solving(batch, first + i)) {
            batch->moves[batch->count] = (move){0};
            batch->items[batch->count++] = first + i;
        }
}

const answer *batch_answer(decision_batch *batch, pending_decision *pending) {
    size_t index = 0;
    while (index < batch->count && batch->items[index] != pending)
        index++;
    if (index == batch->count) {
        index = 0;
        fill_batch(batch, pending);
        if (!solve_batch(batch))
            return NULL;
    }
    return keep_answer(batch->crowd, pending, batch->crowd->planner.workers[index].solver,
                       batch->moves[index]);
}
