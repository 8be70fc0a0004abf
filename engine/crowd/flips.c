/* Waking the agents whom a flip of a global, or a closure, interrupts or frees.
 *
 * Globals are the same for everyone, so each cursor is tested once, and not each agent. In a large
 * crowd few may be at a cursor that any global can wake. A bitmap remembers those, in each word of
 * rows in which nobody has moved since the last flip. */
#include "crowd/crowd.h"

/* With more of a chunk's words changed than this, the bitmap would not last. */
enum { MOST_CHANGED_WORDS = 40 };

static bool is_woken(const crowd *crowd, const frame *frame) {
    const domain *domain = crowd->domain;
    if (is_paused(frame))
        return (frame_mode_of(frame) == FRAME_STUCK ? crowd->wakes_the_stuck
                                                    : crowd->closed_changed) ||
               sparse_meets(domain->goals[frame_goal(frame)].reads, crowd->flipped);
    if (frame->waits) {
        const test *until = awaited_test(domain, frame);
        if (until->mask & crowd->flipped[until->word] &&
            test_passes(until, crowd->globals[until->word]))
            return true;
    }
    return sparse_meets(domain->goals[domain->task_count + frame->action].reads, crowd->flipped) &&
           crowd_fails_during(crowd, frame->action, THRONG_NONE);
}

/* Whether any flip could wake an agent at this cursor. */
static bool watches_globals(const domain *domain, const frame *frame) {
    if (is_paused(frame) || frame->waits || frame->action == THRONG_NONE)
        return is_paused(frame) || frame->waits;
    FOR_SLICE(test, domain->tests.items, domain->actions[frame->action].during.tests)
        if (is_global_word(domain, test->word))
            return true;
    return false;
}

static inline uint64_t rows_with(const bool *by_cursor, const uint32_t *cursors) {
    uint64_t rows = 0;
#pragma GCC unroll 64
    for (int bit = 0; bit < 64; bit++)
        rows |= (uint64_t)by_cursor[cursors[bit]] << bit;
    return rows;
}

static void wake_chunk(crowd *crowd, size_t chunk) {
    columns *columns = &crowd->columns;
    const bool *wakes = crowd->wakes.items, *watches = wakes + crowd->wakes.count;
    size_t first = chunk * CHUNK_WORDS, words = MIN(columns->used / 64 - first, CHUNK_WORDS);
    chunk_watch *watch = &columns->watches[chunk];
    uint64_t changed = watch->is_remembered ? watch->moved_words : UINT64_MAX;
    bool remembers = count_bits(watch->moved_words) <= MOST_CHANGED_WORDS;
    for (size_t word = first; word < first + words; word++) {
        const uint32_t *cursors = columns->cursors + word * 64;
        uint64_t *watchers = &columns->watchers[word], woken = 0;
        if (remembers && changed & bit_mask(word))
            *watchers = rows_with(watches, cursors);
        if (remembers)
            FOR_BITS(bit, 0, *watchers)
                woken |= (uint64_t)wakes[cursors[bit]] << bit;
        else
            woken = rows_with(wakes, cursors);
        if (woken == 0)
            continue;
        crowd->kernels->set_marked(columns->due + word * 64, woken, crowd_now(crowd));
        calendar_mark(due_calendar(columns), word * 64, crowd_now(crowd));
    }
    *watch = (chunk_watch){.is_remembered = remembers};
}

static void wake_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    for (size_t chunk = begin; chunk < end; chunk++)
        wake_chunk(context, chunk);
}

bool crowd_wake_on_globals(crowd *crowd) {
    if (!crowd->has_flips && !crowd->closed_changed)
        return true;
    const frames *frames = &crowd->planner.frames;
    uint32_t count = table_count(&frames->table);
    crowd->wakes.count = 0;
    if (!VECTOR_RESERVE(crowd->memory, &crowd->wakes, (size_t)2 * count))
        return false;
    crowd->wakes.count = count;
    bool *wakes = crowd->wakes.items, *watches = wakes + count, any = false;
    wakes[0] = watches[0] = false;
    for (uint32_t cursor = 1; cursor < count; cursor++) {
        const frame *frame = frame_get(frames, cursor);
        watches[cursor] = watches_globals(crowd->domain, frame);
        wakes[cursor] = watches[cursor] && is_woken(crowd, frame);
        any |= wakes[cursor];
        crowd->decisions.is_stale |= wakes[cursor] && frame_mode_of(frame) == FRAME_THINKING;
    }
    if (any)
        parallel_for(&crowd->team, chunk_count(&crowd->columns), crowd->columns.used, wake_chunks,
                     crowd);
    return true;
}
