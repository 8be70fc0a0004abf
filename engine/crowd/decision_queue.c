/* Costly decisions take turns, oldest first, within a budget of work for each tick. Agents with the
 * same question share one turn. Nothing here depends on the cache, so neither does who waits. */
#include "crowd/crowd.h"

#include <stdlib.h>

/* One admitted decision. Its key is the question, and how many before it had the same hash. */
typedef struct answer {
    table_key key;      /* Its label is the cursor that the decision leads to. */
    uint32_t remaining; /* This frame and the facts at `row` are the whole question. */
    uint32_t row;
    range picks;
} answer;

_Static_assert(sizeof(answer) == TABLE_RECORD_BYTES, "an answer is a table record");

static uint32_t remaining_at(const crowd *crowd, uint32_t row) {
    return frame_parent(frame_of_row(crowd, row));
}

static sparse_bits reads_at(const crowd *crowd, uint32_t row) {
    return crowd->domain->goals[frame_goal(frame_of_row(crowd, row))].reads;
}

/* The globals are left out, being the same for all. */
static uint64_t own_bits(const crowd *crowd, uint32_t row, word_bits bits) {
    const uint64_t *column = crowd->columns.words[bits.word];
    return column ? column[row] & bits.mask : 0;
}

uint64_t crowd_question(const crowd *crowd, uint32_t row) {
    uint64_t hash = frame_get(&crowd->planner.frames, remaining_at(crowd, row))->hash;
    sparse_bits reads = reads_at(crowd, row);
    FOR_EACH(bits, reads)
        hash = mix(hash + own_bits(crowd, row, *bits));
    FOR_EACH(bits, crowd->bar_words)
        hash = mix(hash + own_bits(crowd, row, *bits));
    return hash;
}

static bool rows_agree(const crowd *crowd, uint32_t a, uint32_t b, sparse_bits bits) {
    for (uint32_t i = 0; i < bits.count; i++)
        if (own_bits(crowd, a, bits.items[i]) != own_bits(crowd, b, bits.items[i]))
            return false;
    return true;
}

static bool answers(const crowd *crowd, const answer *answer, const pending_decision *pending) {
    uint32_t row = pending->row;
    if (answer->remaining != remaining_at(crowd, row) ||
        !rows_agree(crowd, answer->row, row, reads_at(crowd, row)) ||
        !rows_agree(crowd, answer->row, row, crowd->planner.bar_words))
        return false;
    FOR_SLICE(pick, crowd->decisions.picks.items, answer->picks) {
        method_order order = crowd_method_order(crowd, 0, row, pending->since);
        order.is_greedy = crowd->planner.approach == THRONG_MIN_HORIZON;
        if (pick_method(crowd->domain, pick->asked, &order) != pick->method)
            return false;
    }
    return true;
}

/* Returns false if memory ran out, having changed nothing that shows. */
static bool decide(crowd *crowd, const pending_decision *pending, answer *answer) {
    decision_queue *decisions = &crowd->decisions;
    planner *planner = &crowd->planner;
    situation situation = crowd_situation(crowd, 0, pending->row, pending->since);
    answer->remaining = remaining_at(crowd, pending->row);
    answer->row = pending->row;
    move move = planner_costly_move(planner, crowd->columns.cursors[pending->row], &situation);
    const solver *solver = planner->workers[0].solver;
    table *table = &decisions->answers;
    if (move.next == 0 || !planner_reserve_frames(planner, 2) ||
        !VECTOR_RESERVE(crowd->memory, &decisions->picks,
                        decisions->picks.count + solver->picks.count) ||
        (table_count(table) == table->capacity &&
         !table_resize(table, crowd->memory, table->capacity * 2)))
        return false;
    answer->key.label =
        frames_intern(&planner->frames, move.next,
                      frame_code(FRAME_NEWS, THRONG_NONE, move.flags & PUBLIC_FLAGS));

    answer->picks = (range){(uint32_t)decisions->picks.count, (uint32_t)solver->picks.count};
    FOR_EACH(pick, solver->picks)
        decisions->picks.items[decisions->picks.count++] = *pick;
    table_insert(table, answer);
    decisions->balance -= (int64_t)MAX(solver->work, planner->cheap_work);
    return true;
}

/* An agent that was stuck, and is stuck again within the tick, has nothing to report. */
static uint32_t without_old_news(crowd *crowd, uint32_t row, uint32_t cursor) {
    frames *frames = &crowd->planner.frames;
    const frame *was = frame_of_row(crowd, row), *news = frame_get(frames, cursor);
    if (frame_index(was) == 0 || frame_flags(news) != THRONG_STICKS)
        return cursor;
    return frames_intern(frames, frame_parent(news), frame_code(FRAME_NEWS, THRONG_NONE, 0));
}

static bool give_turn(crowd *crowd, pending_decision *pending) {
    const table *table = &crowd->decisions.answers;
    answer found = {.key.bits = pending->question};
    for (uint32_t number; (number = table_find(table, found.key.owner, found.key.bits));
         found.key.owner++) {
        const answer *earlier = (const answer *)table_record(table, number);
        if (answers(crowd, earlier, pending)) {
            found.key.label = earlier->key.label;
            break;
        }
    }
    if (found.key.label == 0 && crowd->decisions.balance > 0 && !decide(crowd, pending, &found))
        return false;
    if (found.key.label == 0)
        return true;
    if (!planner_reserve_frames(&crowd->planner, 1))
        return false;
    uint32_t cursor = without_old_news(crowd, pending->row, found.key.label);
    crowd->columns.cursors[pending->row] = cursor;
    crowd_wake(crowd, pending->row);
    pending->row = THRONG_NONE;
    return true;
}

static bool give_turns(crowd *crowd, size_t first) {
    decision_queue *decisions = &crowd->decisions;
    if (decisions->balance <= 0 && table_count(&decisions->answers) == 1)
        return true;
    bool offered = true;
    size_t waiting = first;
    for (size_t at = first; at < decisions->queue.count; at++) {
        pending_decision pending = decisions->queue.items[at];
        offered = offered && give_turn(crowd, &pending);
        if (pending.row != THRONG_NONE)
            decisions->queue.items[waiting++] = pending;
    }
    decisions->queue.count = waiting;
    return offered;
}

/* Drops those who have stopped thinking, and asks the others' questions anew. */
void crowd_refresh_decisions(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    if (!decisions->is_stale)
        return;
    size_t waiting = 0;
    for (size_t at = 0; at < decisions->queue.count; at++) {
        pending_decision pending = decisions->queue.items[at];
        if (row_of(&crowd->columns, agent_id(pending.row, pending.number)) == THRONG_NONE ||
            frame_mode_of(frame_of_row(crowd, pending.row)) != FRAME_THINKING)
            continue;
        pending.question = crowd_question(crowd, pending.row);
        decisions->queue.items[waiting++] = pending;
    }
    decisions->queue.count = waiting;
}

void crowd_open_decisions(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    /* A decision that overran the budget is paid for out of later ticks. */
    decisions->balance = MIN(decisions->balance, 0) + decisions->budget;
    if (table_count(&decisions->answers) > 1)
        table_clear(&decisions->answers);
    decisions->picks.count = 0;
    crowd_refresh_decisions(crowd);
}

bool crowd_think(crowd *crowd) {
    return give_turns(crowd, 0);
}

static int by_spawn_order(const void *a, const void *b) {
    uint32_t left = ((const pending_decision *)a)->number,
             right = ((const pending_decision *)b)->number;
    return (left > right) - (left < right);
}

static bool enlist_askers(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    const news *news = &crowd->news;
    crowd_refresh_decisions(crowd);
    size_t first = decisions->queue.count;
    if (!VECTOR_RESERVE(crowd->memory, &decisions->queue, first + crowd_total(crowd).asking))
        return false;

    bool sorted = true;
    pending_decision *askers = decisions->queue.items + first, *end = askers;
    for (size_t index = 0; index < news->count; index++) {
        if (!(news->flags[index] & MOVE_ASKS))
            continue;
        uint32_t row = news_row(news, index);
        *end = (pending_decision){crowd_question(crowd, row), crowd->tick, row,
                                  crowd->columns.numbers[row]};
        sorted = sorted && (end == askers || end[-1].number < end->number);
        end++;
    }
    if (!sorted)
        qsort(askers, (size_t)(end - askers), sizeof *askers, by_spawn_order);
    decisions->queue.count += (size_t)(end - askers);
    decisions->first_asker = first;
    decisions->admitting = true;
    return true;
}

static bool start_thinking(crowd *crowd, uint32_t row) {
    frames *frames = &crowd->planner.frames;
    const frame *asking = frame_of_row(crowd, row);
    if (frame_mode_of(asking) != FRAME_ASKING)
        return true;
    if (!planner_reserve_frames(&crowd->planner, 2))
        return false;
    uint32_t thinking = frames_intern(frames, frame_parent(frame_of_row(crowd, row)),
                                      frame_code(FRAME_THINKING, 0, 0));
    crowd->columns.cursors[row] =
        frames_intern(frames, thinking, frame_code(FRAME_NEWS, THRONG_NONE, THRONG_THINKS));
    return true;
}

bool crowd_admit_askers(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    if ((!decisions->admitting && !enlist_askers(crowd)) ||
        !give_turns(crowd, decisions->first_asker))
        return false;
    for (size_t at = decisions->first_asker; at < decisions->queue.count; at++)
        if (!start_thinking(crowd, decisions->queue.items[at].row))
            return false;
    decisions->admitting = false;
    return true;
}
