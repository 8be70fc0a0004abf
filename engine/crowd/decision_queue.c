/* Costly decisions take turns, oldest first, within a budget of work for each tick. Agents that one
 * answer serves share a turn. Nothing here depends on the cache, so neither does who waits. */
#include "crowd/decision_batch.h"

#include <stdlib.h>
#include <string.h>

/* An agent that was stuck, and is stuck again within the tick, has nothing to report. */
static uint32_t without_old_news(crowd *crowd, uint32_t row, uint32_t cursor) {
    frames *frames = &crowd->planner.frames;
    const frame *was = frame_of_row(crowd, row), *news = frame_get(frames, cursor);
    if (frame_index(was) == 0 || frame_flags(news) != THRONG_STICKS)
        return cursor;
    if (!planner_reserve_frames(&crowd->planner, 1))
        return 0;
    return frames_intern(frames, frame_parent(frame_get(frames, cursor)),
                         frame_code(FRAME_NEWS, THRONG_NONE, 0));
}

static bool serve(crowd *crowd, pending_decision *pending, const answer *answer) {
    uint32_t cursor = without_old_news(crowd, pending->row, answer->cursor);
    if (cursor == 0)
        return false;
    crowd->columns.cursors[pending->row] = cursor;
    crowd_wake(crowd, pending->row);
    pending->row = THRONG_NONE;
    crowd->decisions.served_count++;
    return true;
}

/* Sets `*found` to an answer of this tick that serves the agent, if it has or can be given one.
 * Returns false if memory ran out, having changed nothing that shows. */
static bool give_turn(decision_batch *batch, pending_decision *pending, const answer **found) {
    crowd *crowd = batch->crowd;
    *found = find_given_answer(crowd, pending);
    if (*found || crowd->decisions.balance <= 0)
        return true;
    const answer *answer = find_remembered_answer(crowd, pending);
    if (!answer && !(answer = batch_answer(batch, pending)))
        return false;
    if (!give_answer(crowd, pending, answer))
        return false;
    crowd->decisions.balance -= (int64_t)MAX(answer->work, crowd->planner.cheap_work);
    *found = answer;
    return true;
}

static uint32_t *bucket_of(decision_queue *decisions, uint64_t question) {
    return &decisions->buckets.items[question & (decisions->buckets.count - 1)];
}

/* Chains the decisions that have joined the queue since the last call. */
static bool chain_by_question(decision_queue *decisions, memory *memory) {
    size_t count = decisions->queue.count;
    if (!VECTOR_RESERVE(memory, &decisions->links, count))
        return false;
    if (decisions->links.count == 0 || count > 2 * decisions->buckets.count) {
        size_t buckets = 1;
        while (buckets < count)
            buckets *= 2;
        if (!VECTOR_RESERVE(memory, &decisions->buckets, buckets))
            return false;
        memset(decisions->buckets.items, 0, buckets * sizeof *decisions->buckets.items);
        decisions->buckets.count = buckets;
        decisions->links.count = 0;
    }
    while (decisions->links.count < count) {
        size_t index = decisions->links.count++;
        uint32_t *bucket = bucket_of(decisions, decisions->queue.items[index].question);
        decisions->links.items[index] = *bucket;
        *bucket = (uint32_t)index + 1;
    }
    return true;
}

/* Serves all who wait with this question and whom the answer suits, wherever they stand. */
static bool serve_alike(crowd *crowd, uint64_t question, const answer *answer) {
    decision_queue *decisions = &crowd->decisions;
    for (uint32_t *link = bucket_of(decisions, question); *link != 0;) {
        pending_decision *pending = &decisions->queue.items[*link - 1];
        if (pending->row != THRONG_NONE && pending->question == question &&
            answer_serves(crowd, answer, pending) && !serve(crowd, pending, answer))
            return false;
        uint32_t *next = &decisions->links.items[*link - 1];
        if (pending->row == THRONG_NONE)
            *link = *next;
        else
            link = next;
    }
    return true;
}

size_t decisions_list_waiting(const decision_queue *decisions, pending_decision *waiting) {
    size_t count = 0;
    for (size_t at = decisions->first; at < decisions->queue.count; at++)
        if (decisions->queue.items[at].row != THRONG_NONE)
            waiting[count++] = decisions->queue.items[at];
    return count;
}

static void drop_served(decision_queue *decisions) {
    decisions->queue.count = decisions_list_waiting(decisions, decisions->queue.items);
    decisions->first = decisions->served_count = decisions->links.count = 0;
}

/* Drops those who have stopped thinking, and asks the others' questions anew. */
void crowd_refresh_decisions(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    if (!decisions->is_stale)
        return;
    FOR_EACH(pending, decisions->queue) {
        if (pending->row == THRONG_NONE ||
            row_of(&crowd->columns, agent_id(pending->row, pending->number)) == THRONG_NONE ||
            frame_mode_of(frame_of_row(crowd, pending->row)) != FRAME_THINKING)
            pending->row = THRONG_NONE;
        else
            pending->question = crowd_question(crowd, pending->row);
    }
    drop_served(decisions);
}

void crowd_open_decisions(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    /* A decision that overran the budget is paid for out of later ticks. */
    decisions->balance = MIN(decisions->balance, 0) + decisions->budget;
    answers_open(crowd);
    crowd_refresh_decisions(crowd);
}

/* This looks only at the agents that get answers, and at the first that does not. */
bool crowd_think(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    if (decisions->queue.count == 0)
        return true;
    if (!chain_by_question(decisions, crowd->memory))
        return false;
    decision_batch batch = {.crowd = crowd};
    for (; decisions->first < decisions->queue.count; decisions->first++) {
        pending_decision *pending = &decisions->queue.items[decisions->first];
        const answer *answer = NULL;
        if (pending->row == THRONG_NONE)
            continue;
        if (!give_turn(&batch, pending, &answer) ||
            (answer && !serve_alike(crowd, pending->question, answer)))
            return false;
        if (!answer)
            break;
    }
    if (decisions->served_count > decisions->queue.count / 2)
        drop_served(decisions);
    return true;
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
        *end = (pending_decision){
            .since = crowd->tick, .row = row, .number = crowd->columns.numbers[row]};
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

static bool start_thinking(crowd *crowd, pending_decision *pending) {
    frames *frames = &crowd->planner.frames;
    uint32_t row = pending->row;
    if (!planner_reserve_frames(&crowd->planner, 2))
        return false;
    question_of(crowd, pending);
    uint32_t thinking = frames_intern(frames, frame_parent(frame_of_row(crowd, row)),
                                      frame_code(FRAME_THINKING, 0, 0));
    crowd->columns.cursors[row] =
        frames_intern(frames, thinking, frame_code(FRAME_NEWS, THRONG_NONE, THRONG_THINKS));
    return true;
}

/* Askers that are served at once never count as part of the queue. */
static void drop_served_askers(decision_queue *decisions) {
    size_t count = decisions->first_asker;
    for (size_t at = count; at < decisions->queue.count; at++)
        if (decisions->queue.items[at].row != THRONG_NONE)
            decisions->queue.items[count++] = decisions->queue.items[at];
    decisions->served_count -= decisions->queue.count - count;
    decisions->queue.count = count;
}

bool crowd_admit_askers(crowd *crowd) {
    decision_queue *decisions = &crowd->decisions;
    if (!decisions->admitting && !enlist_askers(crowd))
        return false;
    decision_batch batch = {.crowd = crowd};
    for (size_t at = decisions->first_asker; at < decisions->queue.count; at++) {
        pending_decision *pending = &decisions->queue.items[at];
        const answer *answer = NULL;
        /* After a lack of memory, some have been dealt with already. */
        if (pending->row == THRONG_NONE ||
            frame_mode_of(frame_of_row(crowd, pending->row)) != FRAME_ASKING)
            continue;
        if (!give_turn(&batch, pending, &answer) ||
            !(answer ? serve(crowd, pending, answer) : start_thinking(crowd, pending)))
            return false;
    }
    drop_served_askers(decisions);
    decisions->admitting = false;
    return true;
}

void decisions_release(decision_queue *decisions, memory *memory) {
    RELEASE_ALL(memory, decisions->queue.items, decisions->buckets.items, decisions->links.items);
    answers_release(&decisions->answers, memory);
}
