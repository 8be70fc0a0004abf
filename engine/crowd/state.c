#include "crowd/state.h"

#include "crowd/orders.h"

#define MODE(mode) (1U << (mode))
#define COLUMN(part, items, rows, optional)                                                        \
    ((column_part){part, sizeof *(items), rows, &(items), .is_optional = (optional)})

bool column_part_at(columns *columns, uint32_t fact_words, size_t index, column_part *part) {
    size_t rows = columns->used;
    const column_part own[] = {COLUMN(FIRST_COLUMN_PART, columns->cursors, rows, false),
                               COLUMN(FIRST_COLUMN_PART + 1, columns->due, rows, false),
                               COLUMN(FIRST_COLUMN_PART + 2, columns->serials, rows, false),
                               COLUMN(FIRST_COLUMN_PART + 3, columns->numbers, rows, false),
                               COLUMN(FIRST_COLUMN_PART + 4, columns->keys, rows, true),
                               COLUMN(FIRST_COLUMN_PART + 5, columns->vacant, rows / 64, false),
                               COLUMN(FIRST_COLUMN_PART + 6, columns->rechecks, rows / 64, false),
                               COLUMN(FIRST_COLUMN_PART + 7, columns->completed, rows / 64, true)};
    uint32_t slot = (uint32_t)(index - LENGTH(own)), word = slot - SLOT_COUNT;
    if (index < LENGTH(own))
        *part = own[index];
    else if (slot < SLOT_COUNT)
        *part = (column_part){.number = FIRST_SLOT_PART + slot,
                              .item_size = (uint32_t)columns->attached[slot].item_size,
                              .count = rows,
                              .address = &columns->attached[slot].items,
                              .is_optional = true,
                              .is_derived = columns->attached[slot].is_derived};
    else if (word < fact_words)
        *part = COLUMN(FIRST_FACT_WORD_PART + word, columns->words[word], rows, false);
    return index < LENGTH(own) + SLOT_COUNT + fact_words;
}

void crowd_clear_unwritten_serials(crowd *crowd) {
    columns *columns = &crowd->columns;
    for (uint32_t row = 0; crowd->has_unwritten_serials && row < columns->used; row++)
        if (columns->cursors[row] == 0 ||
            (frame_mode_of(frame_of_row(crowd, row)) != FRAME_AT &&
             !asked_task(&crowd->planner.frames, frame_of_row(crowd, row))))
            columns->serials[row] = 0;
    crowd->has_unwritten_serials = false;
}

bool crowd_save(const crowd *crowd, arena *arena, saved_crowd *saved, crowd_totals *totals) {
    worker_counts total = crowd_total(crowd);
    *totals = (crowd_totals){.tick = crowd->tick,
                             .spawned = crowd->spawned,
                             .removed = crowd->removed,
                             .left = total.left,
                             .finished = total.finished,
                             .steps = crowd_steps(crowd),
                             .moves = total.moves,
                             .misses = planner_misses(&crowd->planner),
                             .evictions = crowd->planner.evictions};
    *saved = (saved_crowd){.bars = {crowd->bars.count ? crowd->bars.items + crowd->first_bar : NULL,
                                    (uint32_t)(crowd->bars.count - crowd->first_bar)}};
    if (!NEW_LIST(arena, &saved->actions, crowd->domain->action_count) ||
        !NEW_LIST(arena, &saved->decisions, crowd->decisions.queue.count))
        return false;
    saved->decisions.count =
        (uint32_t)decisions_list_waiting(&crowd->decisions, saved->decisions.items);
    for (uint32_t i = 0; i < saved->actions.count; i++)
        saved->actions.items[i] = (saved_action){.times_begun = crowd_times_begun(crowd, i),
                                                 .closed = bit_get(crowd->closed, i),
                                                 .needs_area = bit_get(crowd->always_closed, i)};
    return true;
}

/* A row is vacant if, and only if, it has no cursor or one that has left; then it is never due. */
static bool rows_are_valid(saved_frames frames, const columns *columns, size_t word) {
    const uint32_t *cursors = columns->cursors + word * 64;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t bit = 0; bit < 64; bit++) {
        lowest = MIN(lowest, cursors[bit]);
        highest = MAX(highest, cursors[bit]);
    }
    if (highest >= frames.count)
        return false;
    uint64_t vacant = columns->vacant[word], modes = 0;
    bool is_full = vacant == 0 && lowest > 0; /* As most are, and then no row needs a branch. */
    if (is_full)
#pragma GCC unroll 8
        for (size_t bit = 0; bit < 64; bit++)
            modes |= MODE(frames.items[cursors[bit]].code >> 48);
    for (size_t bit = 0; !is_full && bit < 64; bit++)
        if (!(vacant >> bit & 1))
            modes |= MODE(saved_mode(frames, cursors[bit]));
        else if (saved_mode(frames, cursors[bit]) < FRAME_LEFT ||
                 columns->due[word * 64 + bit] != NEVER)
            return false;
    return !(modes & (MODE(FRAME_GOAL) | MODE(FRAME_LEFT) | MODE(NO_FRAME)));
}

bool saved_crowd_is_valid(const saved_crowd *saved, const domain_hashes *names,
                          uint32_t delay_count, const columns *columns) {
    bool is_valid = saved->actions.count == names->actions.count &&
                    saved_frames_are_valid(saved->frames, names, delay_count);
    for (uint32_t i = 0; i < saved->bars.count; i++)
        is_valid &= saved->bars.items[i].action < saved->actions.count;
    for (size_t word = 0; is_valid && word < columns->used / 64; word++)
        is_valid = rows_are_valid(saved->frames, columns, word);
    return is_valid;
}

bool crowd_prepare_migration(crowd *crowd, const saved_crowd *saved, crowd_migration *from) {
    const columns *old = from->columns;
    FOR_EACH(pending, saved->decisions)
        if (!VECTOR_PUSH(crowd->memory, &crowd->decisions.queue, *pending))
            return false;
    FOR_EACH(bar, saved->bars) {
        uint32_t action = from->translation.actions[bar->action];
        if (action != THRONG_NONE && !crowd_prepare_bar(crowd, action))
            return false;
    }
    if (!frames_rewrite(from->frames, &crowd->planner.frames, &from->translation, crowd->memory,
                        old->cursors, old->used, &from->cursors))
        return false;
    from->must_replan |= from->cursors.displaces;
    return crowd_prepare_orders(crowd, old->population) &&
           crowd_prepare_bars(crowd, saved->bars.count) &&
           columns_prepare_takeover(&crowd->columns, old, from->fact_words);
}

/* An action that is due to complete does so, even if the plan around it is to be made again. */
static void renumber_sparing_endings(crowd *crowd, const crowd_migration *from) {
    columns *columns = &crowd->columns;
    frames *frames = &crowd->planner.frames;
    uint32_t tick = crowd_now(crowd);
    for (uint32_t row = 0; row < columns->used; row++) {
        uint32_t old = columns->cursors[row];
        columns->cursors[row] = from->cursors.numbers[old];
        if (columns->due[row] != tick)
            continue;
        const frame *now = frame_get(frames, columns->cursors[row]);
        if (frame_mode_of(frame_get(from->frames, old)) == FRAME_AT &&
            frame_mode_of(now) == FRAME_NEWS && frame_index(now) != THRONG_NONE)
            columns->cursors[row] =
                frames_intern(frames, frame_parent(now),
                              frame_code(FRAME_NEWS, frame_index(now), THRONG_COMPLETED));
    }
}

static void migrate_counts(crowd *crowd, const saved_crowd *saved, const crowd_totals *totals,
                           const uint32_t *actions) {
    crowd->spawned = totals->spawned;
    crowd->removed = totals->removed;
    crowd->earlier_steps = totals->steps;
    crowd->counts[0].left = crowd->left_before = totals->left;
    crowd->counts[0].finished = totals->finished;
    crowd->counts[0].moves = totals->moves;
    crowd->planner.workers[0].misses = totals->misses;
    crowd->planner.evictions = totals->evictions;
    FOR_MATCHED(was, now, saved->actions, actions) {
        uint64_t times = saved->actions.items[was].times_begun;
        crowd->counts[0].times_begun[((size_t)now + 1) * BEGUN_BANKS] = times;
        crowd->earlier_steps -= times;
    }
}

void crowd_migrate(crowd *crowd, const saved_crowd *saved, const crowd_totals *totals,
                   const crowd_migration *from) {
    migrate_counts(crowd, saved, totals, from->translation.actions);
    columns_take_over(&crowd->columns, from->columns, from->fact_words, crowd_now(crowd));
    if (from->must_replan)
        renumber_sparing_endings(crowd, from);
    else
        renumber_cursors(&from->cursors, crowd->columns.cursors, crowd->columns.used);
    crowd->planner.live_frames = table_count(&crowd->planner.frames.table);
    crowd->has_rechecks = crowd->has_completions = crowd->has_unwritten_serials = true;
    crowd->decisions.is_stale = true;
    for (uint32_t i = 0; i < saved->bars.count; i++) {
        bar bar = saved->bars.items[i];
        if ((bar.action = from->translation.actions[bar.action]) != THRONG_NONE)
            crowd_bar(crowd, bar);
    }
}
