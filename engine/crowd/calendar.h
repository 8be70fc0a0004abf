/* Who is due when. A calendar indexes one column of ticks, so that a tick costs what its events
 * cost. Where many rows are due it scans them instead; either way they come in row order.
 *
 * Whoever writes a tick marks its row. A tick then finds the rows that are due, and ends by
 * updating the calendar. A row that has been found counts as marked until then. */
#ifndef CROWD_CALENDAR_H
#define CROWD_CALENDAR_H

#include "base/memory.h"
#include "base/parallel.h"
#include "simd/calendar.h"

/* The tick of something that is not going to happen. */
#define NO_TICK UINT64_MAX

typedef struct calendar {
    const calendar_kernels *kernels;
    team *team;
    calendar_index index;
    size_t chunk_capacity;
    uint32_t soonest; /* The first tick of any row, unless there are marks. */
    bool has_marks;
    size_t busy_count, found_count;
} calendar;

static inline calendar empty_calendar(const kernels *kernels, team *team) {
    return (calendar){.kernels = kernels->calendar, .team = team, .soonest = NEVER};
}

/* False if memory ran out. New rows count as NEVER due. */
bool calendar_reserve(calendar *calendar, memory *memory, size_t rows);
void calendar_release(calendar *calendar, memory *memory);
void calendar_mark_range(calendar *calendar, size_t first, size_t end, uint32_t now);
/* The column has lost its rows from `first` to `end`, which are multiples of 64. */
void calendar_forget(calendar *calendar, size_t first, size_t end, uint32_t now);
/* Asserts that no row is due before the calendar says. */
void calendar_validate(const calendar *calendar, const tick_column *column);

static inline bool calendar_is_busy(const calendar *calendar, uint32_t now) {
    return calendar->has_marks || calendar->soonest == now;
}

/* The next three calls cost only a test unless the calendar is busy, and then they call these. */
size_t calendar_find_busy(calendar *calendar, const tick_column *column);
void calendar_update_busy(calendar *calendar, const tick_column *column);
bool calendar_is_marked_row_due(calendar *calendar, const tick_column *column);

/* Returns how many rows are due. */
static inline size_t calendar_find(calendar *calendar, const tick_column *column) {
    return calendar_is_busy(calendar, column->now) ? calendar_find_busy(calendar, column) : 0;
}

static inline void calendar_update(calendar *calendar, const tick_column *column) {
    if (calendar_is_busy(calendar, column->now))
        calendar_update_busy(calendar, column);
}

/* The first tick from `tick` on in which a row is due, or NO_TICK. Call it between ticks. */
static inline uint64_t calendar_next_tick(calendar *calendar, const tick_column *column,
                                          uint64_t tick) {
    if (calendar->has_marks && calendar_is_marked_row_due(calendar, column))
        return tick;
    return calendar->soonest == NEVER ? NO_TICK
                                      : tick + ((calendar->soonest - column->now) & CLOCK_MASK);
}

/* Safe on several threads at once, since all write the same. */
static inline void calendar_mark(calendar *calendar, size_t row, uint32_t now) {
    uint32_t *chunk_tick = &calendar->index.chunk_ticks[row / CHUNK_ROWS];
    __atomic_store_n(&calendar->index.word_ticks[row / 64], now, __ATOMIC_RELAXED);
    /* Every worker reads these two cache lines, so each is written as seldom as can be. */
    if (__atomic_load_n(chunk_tick, __ATOMIC_RELAXED) != now)
        __atomic_store_n(chunk_tick, now, __ATOMIC_RELAXED);
    if (!__atomic_load_n(&calendar->has_marks, __ATOMIC_RELAXED))
        __atomic_store_n(&calendar->has_marks, true, __ATOMIC_RELAXED);
}

/* The rows that were found in busy chunks `begin` to `end` - 1, for `list_rows`. */
static inline found_rows calendar_rows(const calendar *calendar, size_t begin, size_t end) {
    return (found_rows){&calendar->index, begin, end, 0};
}

/* Runs its body for each word of those chunks in which a row was found. It must not `break`. */
#define FOR_FOUND_WORDS(word, calendar, begin, end)                                                \
    for (size_t word##_at = (begin); word##_at < (end); word##_at++)                               \
        FOR_BITS(word, (size_t)(calendar)->index.busy[word##_at] * CHUNK_WORDS,                    \
                 (calendar)->index.busy_words[word##_at])

/* The same for each row that was found. */
#define FOR_FOUND(row, calendar)                                                                   \
    FOR_FOUND_WORDS(row##_word, calendar, 0, (calendar)->busy_count)                               \
        FOR_BITS(row, row##_word * 64, (calendar)->index.found[row##_word])

#endif
