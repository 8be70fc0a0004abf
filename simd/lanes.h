/* The few things that portable C cannot say to a vector unit. */
#ifndef SIMD_LANES_H
#define SIMD_LANES_H

#include "base/bits.h"

#include <string.h>

#define JOINED(set, name) set##_##name
#define NAMED_FOR(set, name) JOINED(set, name)
#define NAMED_FOR_SET(name) NAMED_FOR(SIMD_NAME, name)

#if defined(SIMD_SCALAR)
#define EACH_LANE
#define ONE_BY_ONE
#define MULTIPLYING
#define SUMMING_DIGEST
#define FINDING_LEAST
#else
#define PRAGMA(words) _Pragma(#words)
#define EACH_LANE PRAGMA(omp simd)
#define ONE_BY_ONE PRAGMA(omp simd if (0))
/* Products of 64 bits are slower in 128-bit vectors than one by one. */
#define MULTIPLYING PRAGMA(omp simd if (LANES > 4))
#define SUMMING_DIGEST PRAGMA(omp simd if (LANES > 4) reduction(+ : digest))
#define FINDING_LEAST PRAGMA(omp simd reduction(min : least))
#endif

#if defined(SIMD_NEON)
#include <arm_neon.h>
#elif !defined(SIMD_SCALAR)
#include <immintrin.h>
#endif

#if defined(SIMD_AVX512)
enum { LANES = 16 };
#elif defined(SIMD_AVX2)
enum { LANES = 8 };
#elif defined(SIMD_SCALAR)
enum { LANES = 1 };
#else
enum { LANES = 4 };
#endif

typedef uint32_t lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

static inline lanes load_lanes(const uint32_t *items) {
    lanes loaded;
    memcpy(&loaded, items, sizeof loaded);
    return loaded;
}

/* One bit for each lane that equals `value`. */
static inline uint64_t equal_lanes(lanes items, uint32_t value) {
#if defined(SIMD_AVX512)
    return _mm512_cmpeq_epi32_mask((__m512i)items, _mm512_set1_epi32((int)value));
#elif defined(SIMD_AVX2)
    return (unsigned)_mm256_movemask_ps((__m256)(items == value));
#elif defined(SIMD_SSE2)
    return (unsigned)_mm_movemask_ps((__m128)(items == value));
#elif defined(SIMD_NEON)
    return vaddvq_u32((uint32x4_t)(items == value) & (uint32x4_t){1, 2, 4, 8});
#else
    return items[0] == value;
#endif
}

/* The same for 64 items. */
static inline uint64_t equal_in_word(const uint32_t *items, uint32_t value) {
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (int lane = 0; lane < 64; lane += LANES)
        bits |= equal_lanes(load_lanes(items + lane), value) << lane;
    return bits;
}

#if defined(SIMD_AVX512)

/* From this many rows in 64, it is faster to go by their bits than by their numbers. */
enum { DENSE_ROWS_A_WORD = 16 };

/* Copies out those of 64 items that have a bit, and returns the end of the copy. */
static inline uint32_t *pack_word(const uint32_t *all, uint64_t bits, uint32_t *chosen) {
    for (int lane = 0; lane < 64; lane += LANES, bits >>= LANES) {
        _mm512_storeu_si512(
            chosen, _mm512_maskz_compress_epi32((__mmask16)bits, _mm512_loadu_si512(all + lane)));
        chosen += count_bits((uint16_t)bits);
    }
    return chosen;
}

/* Gives `value` to those of 64 items that have a bit. */
static inline void set_marked(uint32_t *items, uint64_t bits, uint32_t value) {
    for (int lane = 0; lane < 64; lane += LANES, bits >>= LANES)
        _mm512_mask_storeu_epi32(items + lane, (__mmask16)bits, _mm512_set1_epi32((int)value));
}

static inline const uint32_t *unpack_word(uint32_t *all, uint64_t bits, const uint32_t *chosen) {
    for (int lane = 0; lane < 64; lane += LANES, bits >>= LANES) {
        _mm512_storeu_si512(all + lane,
                            _mm512_mask_expand_epi32(_mm512_loadu_si512(all + lane),
                                                     (__mmask16)bits, _mm512_loadu_si512(chosen)));
        chosen += count_bits((uint16_t)bits);
    }
    return chosen;
}

#else

/* With no instruction to compress by, going by bits never pays. */
enum { DENSE_ROWS_A_WORD = 64 };

static inline void set_marked(uint32_t *items, uint64_t bits, uint32_t value) {
    static const uint32_t own_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 16
    for (int lane = 0; lane < 64; lane += LANES, bits >>= LANES) {
        lanes chosen = (lanes)((load_lanes(own_bits) & (uint32_t)bits) != 0);
        lanes blended = (load_lanes(items + lane) & ~chosen) | (value & chosen);
        memcpy(items + lane, &blended, sizeof blended);
    }
}

#endif

/* Writes `first` plus the index of each set bit, and perhaps some rubbish after those. */
static inline void compress_indexes(uint64_t bits, uint32_t first, uint32_t *indexes) {
#if defined(SIMD_AVX512)
    if (count_bits(bits) > 4) {
        lanes counting = first + (lanes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        for (int lane = 0; lane < 64; lane += LANES, bits >>= LANES, counting += LANES) {
            _mm512_storeu_si512(indexes,
                                _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)counting));
            indexes += count_bits((uint16_t)bits);
        }
        return;
    }
#else
    if (bits == UINT64_MAX) {
        EACH_LANE
        for (uint32_t i = 0; i < 64; i++)
            indexes[i] = first + i;
        return;
    }
#endif
    /* Four at a time, so that how many there are is seldom a mispredicted branch. */
    do {
        for (int i = 0; i < 4; i++, bits &= bits - 1)
            *indexes++ = first + lowest_bit(bits | (uint64_t)1 << 63);
    } while (bits != 0);
}

#endif
