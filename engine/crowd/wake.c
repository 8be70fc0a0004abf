/* Finds the agents that must move before they are due, because something they rely on changed. */
#include "crowd/crowd.h"

#include <string.h>

static bool fails_during(const crowd *crowd, uint32_t action, uint32_t row) {
    const domain *domain = crowd->domain;
    FOR_SLICE(test, domain->tests.items, domain->actions[action].during.tests)
        if ((row != THRONG_NONE || is_global_word(domain, test->word)) &&
            !test_passes(test, crowd_word(crowd, test->word, row)))
            return true;
    return false;
}

static bool is_paused(const frame *frame) {
    return frame_mode_of(frame) == FRAME_STUCK || frame_mode_of(frame) == FRAME_THINKING;
}

static bool wakes_on_globals(const crowd *crowd, const frame *frame) {
    const domain *domain = crowd->domain;
    if (is_paused(frame))
        return crowd->closed_changed ||
               sparse_meets(domain->goals[frame_goal(frame)].reads, crowd->flipped);
    if (frame->action == THRONG_NONE)
        return false;
    if (frame->waits) {
        const test *until = &domain->atoms[domain->steps.items[frame_index(frame)].until].test;
        if (until->mask & crowd->flipped[until->word] &&
            test_passes(until, crowd->globals[until->word]))
            return true;
    }
    return sparse_meets(domain->goals[domain->task_count + frame->action].reads, crowd->flipped) &&
           fails_during(crowd, frame->action, THRONG_NONE);
}

/* Globals are the same for everyone, so each cursor is tested once, and not each agent. */
bool crowd_mark_wakes(crowd *crowd) {
    crowd->wakes.count = 0;
    if (!crowd->has_flips && !crowd->closed_changed)
        return true;
    const frames *frames = &crowd->planner.frames;
    uint32_t count = table_count(&frames->table);
    if (!VECTOR_RESERVE(crowd->memory, &crowd->wakes, count))
        return false;
    bool any = false;
    crowd->wakes.items[0] = false;
    for (uint32_t cursor = 1; cursor < count; cursor++)
        any |= crowd->wakes.items[cursor] = wakes_on_globals(crowd, frame_get(frames, cursor));
    crowd->wakes.count = any ? count : 0;
    return true;
}

void crowd_set_closed(crowd *crowd, uint32_t action, bool closed) {
    if (bit_get(crowd->closed, action) == (closed || bit_get(crowd->always_closed, action)))
        return;
    crowd->closed[action / 64] ^= bit_mask(action);
    crowd->has_closed = has_any_bit(crowd->closed, words_for(crowd->domain->action_count));
    if (crowd->closed_changed)
        return;
    /* Closures are rare, so no profile or kept plan tests for them, and all are dropped. */
    crowd->closed_changed = crowd->decisions.is_stale = true;
    profiles_clear(&crowd->planner.profiles);
    if (crowd->columns.kept)
        memset(crowd->columns.kept, 0, crowd->columns.used * sizeof *crowd->columns.kept);
}

void crowd_recheck(crowd *crowd, uint32_t row) {
    bit_set(crowd->columns.rechecks, row);
    crowd->has_rechecks = true;
}

void crowd_note_change(crowd *crowd, uint32_t row, word_bits changed) {
    const domain *domain = crowd->domain;
    columns *columns = &crowd->columns;
    const frame *frame = frame_of_row(crowd, row);
    forget_kept_plan(columns, row);
    if (frame->action != THRONG_NONE && fails_during(crowd, frame->action, row))
        crowd_recheck(crowd, row); /* The host may yet change the fact back. */
    if (is_paused(frame) &&
        (changed.word >= domain->state_words ||
         sparse_word(domain->goals[frame_goal(frame)].reads, changed.word) & changed.mask)) {
        columns->due[row] = crowd_now(crowd);
        crowd->decisions.is_stale = true;
    }
}

static void run_rechecks(crowd *crowd) {
    columns *columns = &crowd->columns;
    if (!crowd->has_rechecks)
        return;
    FOR_MARKED(row, columns->rechecks, columns->used / 64) {
        uint32_t action = frame_of_row(crowd, row)->action;
        if (columns->cursors[row] != 0 && action != THRONG_NONE && fails_during(crowd, action, row))
            columns->due[row] = crowd_now(crowd);
        bit_clear(columns->rechecks, row);
    }
    crowd->has_rechecks = false;
}

static void lift_bars(crowd *crowd) {
    for (; crowd->first_bar < crowd->bars.count; crowd->first_bar++) {
        const bar *bar = &crowd->bars.items[crowd->first_bar];
        if (bar->until > crowd->tick)
            break;
        uint32_t row = row_of(&crowd->columns, bar->agent);
        word_bits lifted = {bit_mask(bar->action), crowd->domain->state_words + bar->action / 64};
        if (row == THRONG_NONE)
            continue;
        crowd->columns.words[lifted.word][row] &= ~lifted.mask;
        crowd_note_change(crowd, row, lifted);
    }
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
    if (crowd->has_flips) {
        profiles_note_new_globals(&crowd->planner.profiles,
                                  table_count(&crowd->planner.frames.table));
        crowd->decisions.is_stale = true;
    }
    lift_bars(crowd);
    run_rechecks(crowd);
    crowd_open_decisions(crowd);
}

void crowd_react_again(crowd *crowd) {
    run_rechecks(crowd);
    crowd_refresh_decisions(crowd);
}
