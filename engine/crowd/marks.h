/* Which agents have changed since the minds last looked. A mark stands for a word of 64 rows, so
 * the marks of a chunk are the bits of one word. Any thread may mark at any time in a pass. */
#ifndef CROWD_MARKS_H
#define CROWD_MARKS_H

#include "crowd/columns.h"

#include <stdatomic.h>

typedef enum mark_kind {
    MARK_CHANGED, /* An agent has other facts, bars or frames, or has gone. */
    MARK_WAITING, /* It may be new, have new attributes, be about to start, or be delayed. */
    MARK_KINDS
} mark_kind;

typedef struct chunk_marks {
    _Atomic uint64_t words[MARK_KINDS];
} chunk_marks;

/* All zeros takes no marks. The minds allocate the chunks, and take a new one to be all marked. */
typedef struct marks {
    chunk_marks *chunks;
    size_t chunk_count;
    atomic_bool has_any;
} marks;

/* Looking before writing keeps the cache lines shared. */
static inline void mark_words(marks *marks, size_t chunk, uint64_t words, mark_kind kind) {
    if (!marks->chunks)
        return;
    if (!atomic_load_explicit(&marks->has_any, memory_order_relaxed))
        atomic_store_explicit(&marks->has_any, true, memory_order_relaxed);
    _Atomic uint64_t *marked =
        chunk < marks->chunk_count ? &marks->chunks[chunk].words[kind] : NULL;
    if (marked && words & ~atomic_load_explicit(marked, memory_order_relaxed))
        atomic_fetch_or_explicit(marked, words, memory_order_relaxed);
}

static inline void mark_row(marks *marks, size_t row, mark_kind kind) {
    mark_words(marks, row / CHUNK_ROWS, bit_mask(row / 64), kind);
}

#endif
