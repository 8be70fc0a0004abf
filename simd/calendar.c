/* Built once for each instruction set, like kernels.c. */
#include "simd/calendar.h"

#include "base/memory.h"
#include "simd/lanes.h"

/* Scanning a chunk costs about as much as finding and updating this many of its words. */
enum { DENSE_WORDS = 18 };

/* The rows of this many chunks are fetched together. */
enum { CHUNKS_AT_ONCE = 16 };

static uint32_t soonest_of(const uint32_t *ticks, size_t count, uint32_t from) {
    uint32_t least = NEVER;
    FINDING_LEAST
    for (size_t i = 0; i < count; i++) {
        uint32_t wait = ((ticks[i] - from) & CLOCK_MASK) | (ticks[i] & ~CLOCK_MASK);
        least = wait < least ? wait : least;
    }
    return least > CLOCK_MASK ? NEVER : (from + least) & CLOCK_MASK;
}

static uint32_t soonest(const uint32_t *ticks, size_t count, uint32_t from) {
    if (count == 1)
        return ticks[0];
    return count <= 64 ? soonest_of(ticks, 64, from)
                       : soonest_of(ticks, words_for(count) * 64, from);
}

static size_t list_busy(const calendar_index *index, const tick_column *column) {
    size_t chunks = chunks_for(column->rows), count = 0;
    if (chunks == 1) {
        index->busy[0] = 0;
        return index->chunk_ticks[0] == column->now;
    }
    for (size_t first = 0; first < chunks; first += 64) {
        uint64_t busy = equal_in_word(index->chunk_ticks + first, column->now) &
                        lowest_bits(MIN(chunks - first, 64));
        compress_indexes(busy, (uint32_t)first, index->busy + count);
        count += count_bits(busy);
    }
    return count;
}

static size_t words_in_chunk(const tick_column *column, size_t chunk) {
    return MIN(column->rows / 64 - chunk * CHUNK_WORDS, CHUNK_WORDS);
}

static uint64_t marked_words(const calendar_index *index, const tick_column *column, size_t chunk) {
    const uint32_t *ticks = index->word_ticks + chunk * CHUNK_WORDS;
    size_t words = words_in_chunk(column, chunk);
    return words <= 1 ? ticks[0] == column->now
                      : equal_in_word(ticks, column->now) & lowest_bits(words);
}

/* A chunk that has been dense has no word's tick up to date. */
static void make_sparse(const calendar_index *index, const tick_column *column, size_t chunk) {
    index->is_dense[chunk] = false;
    for (size_t word = 0; word < words_in_chunk(column, chunk); word++)
        index->word_ticks[chunk * CHUNK_WORDS + word] = column->now;
}

static void find_in_chunk(const calendar_index *index, const tick_column *column, size_t at) {
    size_t chunk = index->busy[at], count = 0;
    const uint32_t *ticks = column->ticks + chunk * CHUNK_ROWS, now = column->now;
    uint64_t *found = index->found + chunk * CHUNK_WORDS;
    uint64_t marked = index->busy_words[at], busy = 0;
    bool was_dense = index->is_dense[chunk];
    FOR_BITS(word, 0, was_dense ? lowest_bits(words_in_chunk(column, chunk)) : marked) {
        uint64_t bits = found[word] = equal_in_word(ticks + word * 64, now);
        busy |= (uint64_t)(bits != 0) << word;
        count += count_bits(bits);
    }
    index->busy_words[at] = busy;
    index->starts[at + 1] = count;
    bool is_dense = count_bits(marked | busy) >= DENSE_WORDS;
    if (is_dense && !was_dense)
        index->is_dense[chunk] = true;
    else if (was_dense && !is_dense)
        make_sparse(index, column, chunk);
}

/* Notes the chunks' marked words, and starts to fetch their rows. A lone chunk has no time to. */
static void list_marked(const calendar_index *index, const tick_column *column, size_t begin,
                        size_t end) {
    for (size_t at = begin; at < end; at++) {
        size_t chunk = index->busy[at];
        uint64_t marked = index->busy_words[at] = marked_words(index, column, chunk);
        bool fetches = end - begin > 1 && !index->is_dense[chunk];
        FOR_BITS(word, chunk * CHUNK_WORDS, fetches ? marked : 0)
            for (size_t row = 0; row < 64; row += CACHE_LINE / sizeof(uint32_t))
                __builtin_prefetch(column->ticks + word * 64 + row);
    }
}

static void find(const calendar_index *index, const tick_column *column, size_t begin, size_t end) {
    for (size_t first = begin; first < end; first += CHUNKS_AT_ONCE) {
        size_t last = MIN(first + CHUNKS_AT_ONCE, end);
        list_marked(index, column, first, last);
        for (size_t at = first; at < last; at++)
            find_in_chunk(index, column, at);
    }
}

static bool update(const calendar_index *index, const tick_column *column, size_t begin, size_t end,
                   uint32_t from) {
    bool has_dense = false;
    for (size_t at = begin; at < end; at++) {
        size_t chunk = index->busy[at];
        if (index->is_dense[chunk] && from != column->now)
            continue;
        if (index->is_dense[chunk])
            make_sparse(index, column, chunk);
        FOR_BITS(word, chunk * CHUNK_WORDS, marked_words(index, column, chunk)) {
            index->word_ticks[word] = soonest_of(column->ticks + word * 64, 64, from);
            index->found[word] = 0;
        }
    }
    /* A vector load stalls on a narrower store just before it, so this has a loop of its own. */
    for (size_t at = begin; at < end; at++) {
        size_t chunk = index->busy[at];
        has_dense |= index->is_dense[chunk];
        index->chunk_ticks[chunk] = index->is_dense[chunk]
                                        ? from
                                        : soonest(index->word_ticks + chunk * CHUNK_WORDS,
                                                  words_in_chunk(column, chunk), from);
    }
    return has_dense;
}

static size_t list_rows(found_rows *found, size_t enough, uint32_t *rows) {
    const calendar_index *index = found->index;
    size_t count = 0, next = found->next;
    uint64_t words = found->words;
    while (count < enough && (words != 0 || next < found->end)) {
        if (words == 0)
            words = index->busy_words[next++];
        size_t first = (size_t)index->busy[next - 1] * CHUNK_WORDS;
        for (; words != 0 && count < enough; words &= words - 1) {
            size_t word = first + lowest_bit(words);
            compress_indexes(index->found[word], (uint32_t)word * 64, rows + count);
            count += count_bits(index->found[word]);
        }
    }
    found->next = next;
    found->words = words;
    return count;
}

const calendar_kernels NAMED_FOR_SET(calendar) = {list_busy, find, update, soonest, list_rows};
