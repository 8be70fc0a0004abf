/* Finds the agents that must move before they are due, because something they rely on changed. */
#include "crowd/crowd.h"

#include <string.h>

bool crowd_fails_during(const crowd *crowd, uint32_t action, uint32_t row) {
    const domain *domain = crowd->domain;
    FOR_SLICE(test, domain->tests.items, domain->actions[action].during.tests)
        if ((row != THRONG_NONE || is_global_word(domain, test->word)) &&
            !test_passes(test, crowd_word(crowd, test->word, row)))
            return true;
    return false;
}

void crowd_set_closed(crowd *crowd, uint32_t action, bool closed) {
    if (bit_get(crowd->closed, action) == (closed || bit_get(crowd->always_closed, action)))
        return;
    crowd->closed[action / 64] ^= bit_mask(action);
    crowd->has_reopened |= !closed;
    crowd->wakes_the_stuck |=
        !crowd->with_waiting_lists || !bit_get(crowd->with_waiting_lists, action);
    crowd->has_closed = has_any_bit(crowd->closed, words_for(crowd->domain->action_count));
    if (crowd->closed_changed)
        return;
    /* Closures are rare, so no profile or kept plan tests for them, and all are dropped. */
    crowd->closed_changed = crowd->decisions.is_stale = true;
    profiles_clear(&crowd->planner.profiles);
    if (crowd->columns.kept)
        memset(crowd->columns.kept, 0, crowd->columns.used * sizeof *crowd->columns.kept);
}

void crowd_close_now(crowd *crowd, uint32_t action) {
    if (bit_get(crowd->closed, action))
        return;
    crowd->closed_changed = false; /* Moves have been stored since any earlier change. */
    crowd_set_closed(crowd, action, true);
}

void crowd_recheck(crowd *crowd, uint32_t row) {
    bit_set(crowd->columns.rechecks, row);
    crowd->has_rechecks = true;
}

static void recheck_in_pass(crowd *crowd, uint32_t row) {
    set_bit_in_pass(&crowd->team, crowd->columns.rechecks, row);
    if (!__atomic_load_n(&crowd->has_rechecks, __ATOMIC_RELAXED))
        __atomic_store_n(&crowd->has_rechecks, true, __ATOMIC_RELAXED);
}

void crowd_note_change(crowd *crowd, uint32_t row, word_bits changed) {
    const domain *domain = crowd->domain;
    columns *columns = &crowd->columns;
    const frame *frame = frame_of_row(crowd, row);
    forget_kept_plan(columns, row);
    mark_row(&crowd->marks, row, MARK_CHANGED);
    if (frame->action != THRONG_NONE && crowd_fails_during(crowd, frame->action, row))
        crowd_recheck(crowd, row); /* The host may yet change the fact back. */
    bool may_react = crowd_may_react(crowd, frame);
    if ((is_paused(frame) || may_react) &&
        (changed.word >= domain->state_words ||
         sparse_word(domain->goals[frame_goal(frame)].reads, changed.word) & changed.mask)) {
        if (may_react) {
            crowd_recheck(crowd, row);
            return;
        }
        crowd_wake(crowd, row);
        crowd->decisions.is_stale = true;
    }
}

static void run_rechecks(crowd *crowd) {
    columns *columns = &crowd->columns;
    if (!crowd->has_rechecks)
        return;
    FOR_MARKED(row, columns->rechecks, columns->used / 64) {
        uint32_t action = frame_of_row(crowd, row)->action;
        if (columns->cursors[row] != 0 && action != THRONG_NONE &&
            crowd_fails_during(crowd, action, row))
            crowd_wake(crowd, row);
        if (!crowd->domain->reacts)
            bit_clear(columns->rechecks, row);
    }
    crowd->has_rechecks = crowd->domain->reacts; /* crowd_switch_methods clears them then. */
}

/* Several bars of one agent may end in the same tick, and different workers may have them. So one
 * pass clears the bars, and in the next the first worker to select an agent acts for it. */
static void clear_bars(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    crowd *crowd = context;
    FOR_ARRAY(bar, crowd->bars.items + crowd->first_bar + begin, end - begin) {
        uint32_t row = row_of(&crowd->columns, bar->agent);
        if (row == THRONG_NONE)
            continue;
        __atomic_fetch_and(bar_word_at(crowd, row, bar->action), ~bit_mask(bar->action),
                           __ATOMIC_RELAXED);
        __atomic_store_n(&crowd->columns.selected[row / 64], 0, __ATOMIC_RELAXED);
    }
}

static void react_to_cleared_bars(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    crowd *crowd = context;
    FOR_ARRAY(bar, crowd->bars.items + crowd->first_bar + begin, end - begin) {
        uint32_t row = row_of(&crowd->columns, bar->agent);
        if (row == THRONG_NONE ||
            set_bit_in_pass(&crowd->team, crowd->columns.selected, row) & bit_mask(row))
            continue;
        forget_kept_plan(&crowd->columns, row);
        mark_row(&crowd->marks, row, MARK_CHANGED);
        if (crowd_may_react(crowd, frame_of_row(crowd, row)))
            recheck_in_pass(crowd, row);
        if (!is_paused(frame_of_row(crowd, row)))
            continue;
        crowd_wake(crowd, row);
        if (frame_mode_of(frame_of_row(crowd, row)) == FRAME_THINKING)
            __atomic_store_n(&crowd->decisions.is_stale, true, __ATOMIC_RELAXED);
    }
}

static void lift_bars(crowd *crowd) {
    size_t count = 0;
    while (crowd->first_bar + count < crowd->bars.count &&
           crowd->bars.items[crowd->first_bar + count].until <= crowd->tick)
        count++;
    if (count == 0)
        return;
    parallel_for(&crowd->team, count, count, clear_bars, crowd);
    parallel_for(&crowd->team, count, count, react_to_cleared_bars, crowd);
    crowd->first_bar += count;
    if (crowd->first_bar > crowd->bars.count / 2) {
        crowd->bars.count -= crowd->first_bar;
        memmove(crowd->bars.items, crowd->bars.items + crowd->first_bar,
                crowd->bars.count * sizeof *crowd->bars.items);
        crowd->first_bar = 0;
    }
}

void crowd_react(crowd *crowd, const uint64_t *globals) {
    const domain *domain = crowd->domain;
    crowd->has_flips = false;
    for (uint32_t word = domain->fact_words; word < domain->state_words; word++) {
        crowd->flipped[word] = crowd->globals[word] ^ globals[word];
        crowd->globals[word] = globals[word];
        crowd->has_flips |= crowd->flipped[word] != 0;
    }
    if (crowd->has_flips)
        profiles_note_new_globals(&crowd->planner.profiles,
                                  table_count(&crowd->planner.frames.table));
    lift_bars(crowd);
    run_rechecks(crowd);
    crowd_open_decisions(crowd);
}

bool crowd_react_to_facts(crowd *crowd, uint32_t row, const uint64_t *changed) {
    const frame *frame = frame_of_row(crowd, row);
    bool replans =
        is_paused(frame) && sparse_meets(crowd->domain->goals[frame_goal(frame)].reads, changed);
    forget_kept_plan(&crowd->columns, row);
    if (crowd_may_react(crowd, frame) &&
        sparse_meets(crowd->domain->goals[frame_goal(frame)].reads, changed))
        recheck_in_pass(crowd, row);
    if (replans || (frame->action != THRONG_NONE && crowd_fails_during(crowd, frame->action, row)))
        crowd_wake(crowd, row);
    return replans;
}
