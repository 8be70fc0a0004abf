#include "crowd/orders.h"

#include "plan/moves.h"

void crowd_remove(crowd *crowd, uint32_t row) {
    columns *columns = &crowd->columns;
    crowd->decisions.is_stale |= frame_mode_of(frame_of_row(crowd, row)) == FRAME_THINKING;
    columns->cursors[row] = columns->serials[row] = 0;
    set_due(columns, row, NEVER, crowd_now(crowd));
    forget_kept_plan(columns, row);
    forget_suspended(&crowd->suspensions, row);
    forget_queued_goals(&crowd->goal_queues, row);
    mark_row(&crowd->marks, row, MARK_CHANGED);
    bit_set(columns->vacant, row);
    bit_set(columns->open_chunks, row / CHUNK_ROWS);
    columns->population--;
    crowd->removed++;
}

void crowd_set_fact(crowd *crowd, uint32_t row, const change *change) {
    uint64_t *word = &crowd->columns.words[change->word][row], old = *word;
    *word = changed_word(change, old);
    if (*word != old)
        crowd_note_change(crowd, row, (word_bits){change->mask, change->word});
}

bool crowd_has_met(const crowd *crowd, uint32_t row, uint32_t goal) {
    const domain *domain = crowd->domain;
    if (goal >= domain->generated_count)
        return false;
    FOR_SLICE(test, domain->tests.items, domain->goals[goal].facts.tests)
        if (!test_passes(test, crowd_word(crowd, test->word, row)))
            return false;
    return true;
}

bool crowd_prepare_orders(crowd *crowd, size_t count) {
    /* Each cursor leads to one of two others, and that one, if given again, to itself. */
    size_t distinct = MIN(count, (size_t)2 * table_count(&crowd->planner.frames.table));
    return planner_reserve_frames(&crowd->planner, distinct * (FRAMES_TO_START + 3));
}

/* Workers that race to intern a frame each use up a record. */
bool crowd_prepare_shared_orders(crowd *crowd, size_t count) {
    size_t known = table_count(&crowd->planner.frames.table);
    return planner_reserve_frames(&crowd->planner, 3 * MIN(count, 2 * known * crowd->team.size));
}

bool crowd_prepare_bars(crowd *crowd, size_t count) {
    return VECTOR_RESERVE(crowd->memory, &crowd->bars, crowd->bars.count + count);
}

bool crowd_prepare_bar(crowd *crowd, uint32_t action) {
    word_bits bars = {UINT64_MAX, crowd->domain->state_words + action / 64};
    uint64_t **column = &crowd->columns.words[bars.word];
    if (*column)
        return true;
    if (!VECTOR_RESERVE(crowd->memory, &crowd->bar_words, words_for(crowd->domain->action_count)) ||
        !columns_add(&crowd->columns, column, sizeof **column))
        return false;
    crowd->bar_words.items[crowd->bar_words.count++] = bars;
    crowd->planner.bar_words =
        (sparse_bits){crowd->bar_words.items, (uint32_t)crowd->bar_words.count};
    profiles_clear(&crowd->planner.profiles); /* No stored profile tests the new word. */
    crowd->decisions.is_stale = true;
    return true;
}

void crowd_restart_at(crowd *crowd, uint32_t row, uint32_t cursor) {
    ASSERT(cursor != 0, "crowd_prepare_orders made room");
    crowd->columns.cursors[row] = cursor;
    crowd_wake(crowd, row);
    forget_kept_plan(&crowd->columns, row);
    mark_row(&crowd->marks, row, MARK_WAITING);
}

void crowd_interrupt(crowd *crowd, uint32_t row, uint16_t reason) {
    crowd_restart_at(crowd, row,
                     frames_interrupt(&crowd->planner.frames, crowd->columns.cursors[row], reason));
}

uint32_t crowd_unfinished_action(const crowd *crowd, uint32_t row) {
    const frame *top = frame_of_row(crowd, row);
    return frame_mode_of(top) == FRAME_NEWS && frame_flags(top) & THRONG_COMPLETED
               ? frame_index(top)
               : top->action;
}

void crowd_displace(crowd *crowd, uint32_t row) {
    frames *frames = &crowd->planner.frames;
    const frame *top = frame_of_row(crowd, row);
    uint32_t action = crowd_unfinished_action(crowd, row);
    if (top->action != THRONG_NONE) {
        crowd_interrupt(crowd, row, THRONG_DISPLACED);
    } else if (action != THRONG_NONE) {
        uint16_t flags = (frame_flags(top) & ~THRONG_COMPLETED) | THRONG_DISPLACED;
        crowd_restart_at(crowd, row,
                         frames_intern(frames, resume_earlier(frames, frame_parent(top), action),
                                       frame_code(FRAME_NEWS, action, flags)));
    }
}

void crowd_bar(crowd *crowd, bar bar) {
    uint32_t row = row_of(&crowd->columns, bar.agent);
    if (row == THRONG_NONE || crowd_has_bar(crowd, row, bar.action))
        return;
    *bar_word_at(crowd, row, bar.action) |= bit_mask(bar.action);
    ASSERT(crowd->bars.count < crowd->bars.capacity, "crowd_prepare_bars made room");
    crowd->bars.items[crowd->bars.count++] = bar;
}

void crowd_fail(crowd *crowd, uint32_t row, uint16_t reason, uint64_t ticks) {
    crowd_bar(crowd, (bar){crowd->tick + ticks, agent_id(row, crowd->columns.numbers[row]),
                           frame_of_row(crowd, row)->action, 0});
    crowd_interrupt(crowd, row, reason);
}
