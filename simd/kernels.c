/* Built once for each instruction set, with SIMD_NAME saying which. */
#include "base/random.h"
#include "simd/calendar.h"
#include "simd/lanes.h"
#include "simd/simd.h"
#include "simd/steering.h"

static size_t find_equal(const uint32_t *items, size_t words, uint32_t value, uint64_t *found) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++)
        count += count_bits(found[word] = equal_in_word(items + word * 64, value));
    return count;
}

static uint32_t find_least(const uint32_t *items, size_t words, uint64_t *found) {
    uint32_t least = UINT32_MAX;
    for (const uint32_t *word = items; word < items + words * 64; word += 64) {
        FINDING_LEAST
        for (size_t i = 0; i < 64; i++)
            least = word[i] < least ? word[i] : least;
    }
    find_equal(items, words, least, found);
    return least;
}

/* The index of the set bit that has `skipped` set bits below it. */
static uint32_t nth_bit(uint64_t bits, uint32_t skipped) {
    uint32_t index = 0;
#pragma GCC unroll 6
    for (uint32_t width = 32; width > 0; width /= 2) {
        uint32_t below = count_bits(bits >> index & lowest_bits(width));
        uint32_t passes = -(uint32_t)(below <= skipped);
        index += width & passes;
        skipped -= below & passes;
    }
    return index;
}

static size_t sample_bits(const word_bits *words, size_t count, size_t wanted, uint32_t random_bits,
                          uint32_t *indexes) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += count_bits(words[i].mask);
    if (total <= wanted) {
        for (size_t i = 0; i < count; i++)
            FOR_BITS(index, words[i].word * 64, words[i].mask)
                *indexes++ = (uint32_t)index;
        return total;
    }
    /* Ranks count in 2^32nds. */
    uint64_t gap = (total << 32) / wanted, rank = (gap >> 16) * (random_bits >> 16);
    for (size_t i = 0; i < wanted; i++, rank += gap) {
        for (; rank >> 32 >= count_bits(words->mask); words++)
            rank -= (uint64_t)count_bits(words->mask) << 32;
        indexes[i] = words->word * 64 + nth_bit(words->mask, (uint32_t)(rank >> 32));
    }
    return wanted;
}

static size_t list_bits(const uint64_t *bits, size_t *word, size_t end, size_t enough,
                        uint32_t *indexes) {
    size_t count = 0, at = *word;
    for (; at < end && count < enough; at++) {
        if (end - at >= 4 && (bits[at] | bits[at + 1] | bits[at + 2] | bits[at + 3]) == 0) {
            at += 3;
            continue;
        }
        compress_indexes(bits[at], (uint32_t)at * 64, indexes + count);
        count += count_bits(bits[at]);
    }
    *word = at;
    return count;
}

static size_t count_bits_up_to(const uint64_t *bits, size_t *word, size_t end, size_t enough) {
    size_t count = 0, at = *word;
    for (; at < end && count < enough; at++)
        count += count_bits(bits[at]);
    *word = at;
    return count;
}

static bool is_dense(const selection *selection) {
    return selection->bits &&
           selection->count >= (selection->end_word - selection->first_word) * DENSE_ROWS_A_WORD;
}

static bool is_unbroken(const selection *selection) {
    return selection->bits &&
           selection->count == (selection->end_word - selection->first_word) * 64;
}

static void gather(const uint32_t *column, const selection *selection, uint32_t *items) {
    const struct selection chosen = *selection;
    if (is_unbroken(&chosen)) {
        memcpy(items, column + chosen.first_word * 64, chosen.count * sizeof *items);
        return;
    }
#if defined(SIMD_AVX512)
    if (is_dense(&chosen)) {
        for (size_t word = chosen.first_word; word < chosen.end_word; word++)
            items = pack_word(column + word * 64, chosen.bits[word], items);
        return;
    }
#endif
    ONE_BY_ONE
    for (size_t i = 0; i < chosen.count; i++)
        items[i] = column[chosen.rows[i]];
}

static void scatter(uint32_t *column, const selection *selection, const uint32_t *items) {
    const struct selection chosen = *selection;
    if (is_unbroken(&chosen)) {
        memcpy(column + chosen.first_word * 64, items, chosen.count * sizeof *items);
        return;
    }
#if defined(SIMD_AVX512)
    if (is_dense(&chosen)) {
        for (size_t word = chosen.first_word; word < chosen.end_word; word++)
            items = unpack_word(column + word * 64, chosen.bits[word], items);
        return;
    }
#endif
    for (size_t i = 0; i < chosen.count; i++)
        column[chosen.rows[i]] = items[i];
}

static void fill(uint32_t *column, const selection *selection, uint32_t value) {
    const struct selection chosen = *selection;
    if (is_dense(&chosen)) {
        for (size_t word = chosen.first_word; word < chosen.end_word; word++)
            set_marked(column + word * 64, chosen.bits[word], value);
        return;
    }
    for (size_t i = 0; i < chosen.count; i++)
        column[chosen.rows[i]] = value;
}

static void offset_if_flagged(const uint32_t *items, const uint16_t *flags, size_t count,
                              uint16_t flag, uint32_t size, uint32_t *offsets) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        offsets[i] = (items[i] + 1) * size & -(uint32_t)((flags[i] & flag) != 0);
}

static unsigned split(const void *records, size_t count, uint32_t *restrict first,
                      uint32_t *restrict second, uint32_t *restrict third,
                      uint16_t *restrict fourth, unsigned usual) {
    const uint32_t *restrict words = records;
    unsigned unusual = 0;
    for (size_t i = 0; i < count; i++) {
        first[i] = words[4 * i];
        second[i] = words[4 * i + 1];
        third[i] = words[4 * i + 2];
        fourth[i] = (uint16_t)words[4 * i + 3];
        unusual |= words[4 * i + 3] ^ usual;
    }
    return unusual;
}

static void draw_all(uint64_t salt, const uint64_t *keys, size_t count, uint64_t *draws) {
    MULTIPLYING
    for (size_t i = 0; i < count; i++)
        draws[i] = draw(salt, keys[i]);
}

static void pick_by_draws(const uint64_t *draws, size_t count, const uint32_t *starts,
                          const uint64_t *options, size_t stride, size_t option_count,
                          uint64_t *picked) {
    if (option_count > (size_t)LANES) { /* Then a binary search beats trying each option on all. */
        for (size_t i = 0; i < count; i++) {
            size_t option = 0;
            for (size_t left = option_count; left > 1; left -= left / 2)
                option += starts[option + left / 2] <= draws[i] >> 32 ? left / 2 : 0;
            picked[i] = options[option * stride];
        }
        return;
    }
    for (size_t option = 0; option < option_count; option++) {
        uint64_t start = starts[option], value = options[option * stride];
        EACH_LANE
        for (size_t i = 0; i < count; i++) {
            uint64_t below = -(((draws[i] >> 32) - start) >> 63);
            picked[i] = (option > 0 ? picked[i] & below : 0) | (value & ~below);
        }
    }
}

static uint64_t weigh(const uint64_t *values, const uint64_t *draws, size_t count) {
    uint64_t digest = 0;
    SUMMING_DIGEST
    for (size_t i = 0; i < count; i++)
        digest += values[i] * (draws[i] | 1);
    return digest;
}

static void set_by_chance(uint64_t salt, const uint64_t *keys, size_t count, uint64_t odds,
                          uint64_t mask, uint64_t *words) {
    MULTIPLYING
    for (size_t i = 0; i < count; i++)
        words[i] |= -(((draw(salt, keys[i]) >> 1) - odds) >> 63) & mask;
}

/* As in XXH3: the product spreads each word, and the word itself covers for a factor of zero. */
static uint64_t copy_and_sum(void *to, const void *from, size_t words, uint64_t first_index) {
    typedef uint64_t loose_word __attribute__((aligned(1), may_alias));
    const loose_word *source = from;
    loose_word *target = to;
    uint64_t digest = 0;
    SUMMING_DIGEST
    for (size_t i = 0; i < words; i++) {
        uint64_t word = source[i], keyed = word ^ (first_index + i) * GOLDEN_RATIO;
        target[i] = word;
        digest += word + (uint64_t)(uint32_t)keyed * (uint32_t)(keyed >> 32);
    }
    return digest;
}

static inline __attribute__((always_inline)) uint64_t time_keyed_moves(const moved_agents moved,
                                                                       bool own_keys) {
    uint64_t digest = 0;
    SUMMING_DIGEST
    for (size_t i = 0; i < moved.count; i++) {
        uint64_t random_bits = draw(moved.salt, own_keys ? moved.keys[i] : moved.numbers[i]);
        uint32_t low = (uint32_t)random_bits, high = (uint32_t)(random_bits >> 32);

        /* A random fraction of a tick, added before rounding down, rounds without bias. */
        timing timing = moved.timings[i];
        uint32_t ticks = (timing.least + random_below(high, timing.spread) + (uint16_t)low) >>
                         TIMING_FRACTION_BITS;
        uint32_t due = (moved.now + (ticks > 1 ? ticks : 1)) & CLOCK_MASK;
        moved.due[i] = timing.least == NEVER ? NEVER : due;
        moved.ids[i] = agent_id(moved.rows[i], moved.numbers[i]);

        /* Linear in each part, so a move made in two halves adds up to the same. */
        digest += (uint64_t)low * (moved.ended[i] + 1) + (uint64_t)high * (moved.begun[i] + 1) +
                  (uint64_t)(low ^ high) * (uint32_t)(moved.flags[i] & moved.digested_flags);
    }
    return digest;
}

static uint64_t time_moves(const moved_agents *moved) {
    return moved->keys ? time_keyed_moves(*moved, true) : time_keyed_moves(*moved, false);
}

extern const struct calendar_kernels NAMED_FOR_SET(calendar);
extern const struct steering_kernels NAMED_FOR_SET(steering);
extern const struct belief_kernels NAMED_FOR_SET(beliefs);

#define QUOTED(name) #name
#define NAME_OF(set) QUOTED(set)

const kernels NAMED_FOR_SET(kernels) = {.name = NAME_OF(SIMD_NAME),
                                        .find_equal = find_equal,
                                        .find_least = find_least,
                                        .sample_bits = sample_bits,
                                        .set_marked = set_marked,
                                        .list_bits = list_bits,
                                        .count_bits_up_to = count_bits_up_to,
                                        .gather = gather,
                                        .scatter = scatter,
                                        .fill = fill,
                                        .offset_if_flagged = offset_if_flagged,
                                        .split = split,
                                        .draw_all = draw_all,
                                        .pick_by_draws = pick_by_draws,
                                        .weigh = weigh,
                                        .set_by_chance = set_by_chance,
                                        .copy_and_sum = copy_and_sum,
                                        .time_moves = time_moves,
                                        .calendar = &NAMED_FOR_SET(calendar),
                                        .steering = &NAMED_FOR_SET(steering),
                                        .beliefs = &NAMED_FOR_SET(beliefs)};
