#include "crowd/calendar.h"

#include "base/assert.h"
#include "base/bits.h"

#include <string.h>

bool calendar_reserve(calendar *calendar, memory *memory, size_t rows) {
    calendar_index *index = &calendar->index;
    size_t old = calendar->chunk_capacity, chunks = chunks_for(MAX(rows, 1));
    if (chunks <= old)
        return true;
    size_t old_words = old * CHUNK_WORDS, words = chunks * CHUNK_WORDS;
    if (!memory_extend(memory, &index->word_ticks, old_words, words, sizeof(uint32_t), 0xFF) ||
        !memory_extend(memory, &index->chunk_ticks, old, words_for(chunks) * 64, sizeof(uint32_t),
                       0xFF) ||
        !memory_extend(memory, &index->is_dense, old, chunks, sizeof(bool), 0) ||
        !memory_extend(memory, &index->found, old_words, words, sizeof(uint64_t), 0) ||
        !memory_resize(memory, &index->busy, 0, chunks + LIST_BITS_SLACK, sizeof(uint32_t)) ||
        !memory_resize(memory, &index->busy_words, 0, chunks, sizeof(uint64_t)) ||
        !memory_extend(memory, &index->starts, 0, chunks + 1, sizeof(size_t), 0))
        return false;
    calendar->chunk_capacity = chunks;
    return true;
}

void calendar_release(calendar *calendar, memory *memory) {
    const calendar_index *index = &calendar->index;
    RELEASE_ALL(memory, index->word_ticks, index->chunk_ticks, index->is_dense, index->found,
                index->busy, index->busy_words, index->starts);
}

void calendar_mark_range(calendar *calendar, size_t first, size_t end, uint32_t now) {
    for (size_t word = first / 64; word < words_for(end); word++)
        calendar_mark(calendar, word * 64, now);
}

void calendar_forget(calendar *calendar, size_t first, size_t end, uint32_t now) {
    const calendar_index *index = &calendar->index;
    memset(index->word_ticks + first / 64, 0xFF, (end - first) / 64 * sizeof *index->word_ticks);
    memset(index->found + first / 64, 0, (end - first) / 64 * sizeof *index->found);
    for (size_t chunk = chunks_for(first); chunk < chunks_for(end); chunk++) {
        index->chunk_ticks[chunk] = NEVER;
        index->is_dense[chunk] = false;
    }
    if (first > 0)
        calendar_mark(calendar, first - 1, now);
    calendar->has_marks = true;
}

typedef struct calendar_pass {
    calendar *calendar;
    const tick_column *column;
} calendar_pass;

static void find_in_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const calendar_pass *pass = context;
    pass->calendar->kernels->find(&pass->calendar->index, pass->column, begin, end);
}

/* A pass reads about a word for each row that the last one found. */
static size_t words_to_read(const calendar *calendar) {
    return MIN(calendar->found_count, calendar->busy_count * CHUNK_WORDS);
}

size_t calendar_find_busy(calendar *calendar, const tick_column *column) {
    calendar->busy_count = calendar->kernels->list_busy(&calendar->index, column);
    parallel_for(calendar->team, calendar->busy_count, words_to_read(calendar), find_in_chunks,
                 &(calendar_pass){calendar, column});
    size_t *starts = calendar->index.starts;
    for (size_t at = 0; at < calendar->busy_count; at++)
        starts[at + 1] += starts[at];
    return calendar->found_count = starts[calendar->busy_count];
}

static void update_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const calendar_pass *pass = context;
    calendar *calendar = pass->calendar;
    if (calendar->kernels->update(&calendar->index, pass->column, begin, end,
                                  (pass->column->now + 1) & CLOCK_MASK))
        __atomic_store_n(&calendar->has_marks, true, __ATOMIC_RELAXED);
}

static void note_soonest(calendar *calendar, const tick_column *column, uint32_t from) {
    calendar->soonest =
        calendar->kernels->soonest(calendar->index.chunk_ticks, chunks_for(column->rows), from);
    calendar->busy_count = 0;
}

void calendar_update_busy(calendar *calendar, const tick_column *column) {
    calendar->has_marks = false;
    calendar->busy_count = calendar->kernels->list_busy(&calendar->index, column);
    parallel_for(calendar->team, calendar->busy_count, words_to_read(calendar), update_chunks,
                 &(calendar_pass){calendar, column});
    note_soonest(calendar, column, (column->now + 1) & CLOCK_MASK);
}

/* Marks say only that a row may be due, so they are looked into until one is. */
bool calendar_is_marked_row_due(calendar *calendar, const tick_column *column) {
    const calendar_index *index = &calendar->index;
    for (size_t at = 0, count = calendar->kernels->list_busy(index, column); at < count; at++) {
        calendar->kernels->update(index, column, at, at + 1, column->now);
        if (index->chunk_ticks[index->busy[at]] == column->now)
            return true;
    }
    calendar->has_marks = false;
    note_soonest(calendar, column, column->now);
    return false;
}

/* A damaged snapshot may hold any tick. One that the clock cannot show never comes. */
static uint32_t wait_until(const tick_column *column, uint32_t tick) {
    return tick > CLOCK_MASK ? NEVER : (tick - column->now) & CLOCK_MASK;
}

void calendar_validate(const calendar *calendar, const tick_column *column) {
    const calendar_index *index = &calendar->index;
    for (size_t row = 0; row < column->rows; row++) {
        bool is_dense = index->is_dense[row / CHUNK_ROWS];
        uint32_t of_all = calendar->has_marks ? 0 : wait_until(column, calendar->soonest);
        uint32_t of_chunk = wait_until(column, index->chunk_ticks[row / CHUNK_ROWS]);
        uint32_t of_word = is_dense ? 0 : wait_until(column, index->word_ticks[row / 64]);
        ASSERT(of_all <= of_chunk && of_chunk <= of_word &&
                   of_word <= wait_until(column, column->ticks[row]),
               "whoever writes a tick marks its row");
        ASSERT(is_dense || of_word == 0 || index->found[row / 64] == 0, "finds are cleared");
    }
}
