/* A bitset under construction, which remembers the words it has touched. */
#ifndef DOMAIN_GATHERED_BITS_H
#define DOMAIN_GATHERED_BITS_H

#include "base/arena.h"
#include "base/bits.h"

/* Both arrays have an item for each word of a state. */
typedef struct gathered_bits {
    uint64_t *words;
    word_bits *touched;
    uint32_t count;
} gathered_bits;

static inline void gather_bits(gathered_bits *bits, uint32_t word, uint64_t mask) {
    if (bits->words[word] == 0)
        bits->touched[bits->count++].word = word;
    bits->words[word] |= mask;
}

static inline void gather_each(gathered_bits *bits, sparse_bits more) {
    FOR_EACH(item, more)
        gather_bits(bits, item->word, item->mask);
}

/* Empties `bits` into the arena. The result's `items` is null if memory ran out. */
static inline sparse_bits take_gathered(gathered_bits *bits, arena *arena) {
    FOR_ARRAY(item, bits->touched, bits->count) {
        item->mask = bits->words[item->word];
        bits->words[item->word] = 0;
    }
    sparse_bits taken = {arena_copy(arena, bits->touched, bits->count, sizeof(word_bits)),
                         bits->count};
    bits->count = 0;
    return taken;
}

#endif
