/* Built once for each instruction set, with SIMD_NAME saying which. */
#include "base/random.h"
#include "simd/lanes.h"
#include "simd/simd.h"

static size_t find_equal(const uint32_t *items, size_t words, uint32_t value, uint64_t *found) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++, items += 64) {
        uint64_t bits = 0;
#pragma GCC unroll 16
        for (int lane = 0; lane < 64; lane += LANES)
            bits |= equal_lanes(load_lanes(items + lane), value) << lane;
        found[word] = bits;
        count += count_bits(bits);
    }
    return count;
}

static size_t list_bits(const uint64_t *bits, size_t *word, size_t end, size_t enough,
                        uint32_t *indexes) {
    size_t count = 0, at = *word;
    for (; at < end && count < enough; at++) {
        compress_indexes(bits[at], (uint32_t)at * 64, indexes + count);
        count += count_bits(bits[at]);
    }
    *word = at;
    return count;
}

static void draw_all(uint64_t salt, const uint64_t *keys, size_t count, uint64_t *draws) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        draws[i] = draw(salt, keys[i]);
}

static void set_by_chance(uint64_t salt, const uint64_t *keys, size_t count, uint64_t odds,
                          uint64_t mask, uint64_t *words) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        words[i] |= -(((draw(salt, keys[i]) >> 1) - odds) >> 63) & mask;
}

static uint64_t time_moves(const moved_agents *batch) {
    const moved_agents moved = *batch;
    uint64_t digest = 0;
    SUMMING_LANES(digest)
    for (size_t i = 0; i < moved.count; i++) {
        uint64_t luck = draw(moved.salt, moved.keys[i]);
        uint32_t low = (uint32_t)luck, high = (uint32_t)(luck >> 32);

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

#define QUOTED(name) #name
#define DEFINE_KERNELS_AS(set)                                                                     \
    const kernels set##_kernels = {QUOTED(set), find_equal,    list_bits,                          \
                                   draw_all,    set_by_chance, time_moves}
#define DEFINE_KERNELS(set) DEFINE_KERNELS_AS(set)

DEFINE_KERNELS(SIMD_NAME);
