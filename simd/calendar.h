/* The loops of a calendar, which finds the rows of a column of ticks that are due.
 *
 * A calendar keeps the soonest tick of each word of 64 rows, and of each chunk of 64 words. So
 * finding a due row reads one chunk's words and one word's rows, whatever the column's length. */
#ifndef SIMD_CALENDAR_H
#define SIMD_CALENDAR_H

#include "simd/simd.h"

/* Rows are handed to workers in chunks, so no two share a word of a bitmap or a cache line. */
enum { CHUNK_WORDS = 64, CHUNK_ROWS = CHUNK_WORDS * 64 };

/* Each array has room for whole chunks. */
typedef struct calendar_index {
    /* A word or chunk that has been written to holds the present tick, until it is updated. */
    uint32_t *word_ticks, *chunk_ticks;
    /* So many of the chunk's words are busy that scanning it is quicker than updating them. */
    bool *is_dense;

    /* The rows that were last found. */
    uint64_t *found;      /* A bit for each row. */
    uint32_t *busy;       /* The chunks that were looked at. The next two go by place in this. */
    uint64_t *busy_words; /* A bit for each of the chunk's words in which a row was found. */
    size_t *starts;       /* How many rows were found in earlier chunks. */
} calendar_index;

/* A column of ticks at one moment. `rows` is a multiple of 64. */
typedef struct tick_column {
    const uint32_t *ticks;
    size_t rows;
    uint32_t now;
} tick_column;

/* A place among the rows that were found in the busy chunks up to `end`. */
typedef struct found_rows {
    const calendar_index *index;
    size_t next, end;
    uint64_t words; /* What is left of the chunk before `next`. */
} found_rows;

typedef struct calendar_kernels {
    /* Lists the chunks that may have a row due now, and returns how many they are. */
    size_t (*list_busy)(const calendar_index *index, const tick_column *column);
    /* Finds the due rows of these busy chunks, and puts each chunk's count in the next `starts`. */
    void (*find)(const calendar_index *index, const tick_column *column, size_t begin, size_t end);
    /* Works out the soonest ticks of these busy chunks anew, counting from tick `from`. If that is
     * after the present, a dense chunk is only given `from` itself. Returns whether any was. */
    bool (*update)(const calendar_index *index, const tick_column *column, size_t begin, size_t end,
                   uint32_t from);
    /* The first of `count` ticks from `from` on, or NEVER. They are padded to a multiple of 64. */
    uint32_t (*soonest)(const uint32_t *ticks, size_t count, uint32_t from);
    /* Lists the next rows, a word at a time until it has `enough`, and returns how many. `rows` has
     * room for `enough` + LIST_BITS_SLACK. */
    size_t (*list_rows)(found_rows *found, size_t enough, uint32_t *rows);
} calendar_kernels;

static inline bool has_more_rows(const found_rows *found) {
    return found->words != 0 || found->next < found->end;
}

static inline size_t chunks_for(size_t rows) {
    return (rows + CHUNK_ROWS - 1) / CHUNK_ROWS;
}

#endif
