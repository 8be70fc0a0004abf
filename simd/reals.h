/* Vectors of floats, with only those operations that round alike on every instruction set. */
#ifndef SIMD_REALS_H
#define SIMD_REALS_H

#include "simd/lanes.h"

#include <math.h>

typedef float reals __attribute__((vector_size(sizeof(lanes))));
typedef int32_t integers __attribute__((vector_size(sizeof(lanes))));

#if defined(SIMD_AVX512)
#define NATIVE(operation) _mm512_##operation##_ps
#elif defined(SIMD_AVX2)
#define NATIVE(operation) _mm256_##operation##_ps
#elif defined(SIMD_SSE2)
#define NATIVE(operation) _mm_##operation##_ps
#elif defined(SIMD_NEON)
#define NATIVE(operation) v##operation##q_f32
#else
#define NATIVE(operation) scalar_##operation
static inline reals scalar_min(reals a, reals b) {
    return (reals){a[0] < b[0] ? a[0] : b[0]};
}
static inline reals scalar_max(reals a, reals b) {
    return (reals){a[0] > b[0] ? a[0] : b[0]};
}
static inline reals scalar_sqrt(reals a) {
    return (reals){sqrtf(a[0])};
}
#endif

static inline reals all(float value) {
    return value - (reals){0};
}

static inline reals least(reals a, reals b) {
    return NATIVE(min)(a, b);
}

static inline reals most(reals a, reals b) {
    return NATIVE(max)(a, b);
}

static inline reals root(reals a) {
    return NATIVE(sqrt)(a);
}

/* More of a processor's pipes can compare integers, and a negative float is a negative integer. */
static inline reals positive_part(reals a) {
#if defined(SIMD_AVX512)
    return (reals)_mm512_max_epi32((__m512i)a, _mm512_setzero_si512());
#else
    return most(a, all(0));
#endif
}

static inline reals within_unit(reals a) {
    return least(positive_part(a), all(1));
}

static inline reals magnitude(reals a) {
    return (reals)((lanes)a & INT32_MAX);
}

/* Masks combine with & and ~. */
#if defined(SIMD_AVX512)
typedef __mmask16 mask;

static inline mask is_less(reals a, reals b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static inline reals choose(mask which, reals then, reals otherwise) {
    return _mm512_mask_mov_ps(otherwise, which, then);
}

static inline uint64_t bits_of(mask which) {
    return which;
}
#else
typedef integers mask;

static inline mask is_less(reals a, reals b) {
    return a < b;
}

static inline reals choose(mask which, reals then, reals otherwise) {
    return (reals)((which & (mask)then) | (~which & (mask)otherwise));
}

static inline uint64_t bits_of(mask which) {
    return equal_lanes((lanes)which, UINT32_MAX);
}
#endif

static inline uint32_t count_less(reals a, reals b) {
    return count_bits(bits_of(is_less(a, b)));
}

/* These two touch only `count` items, since the rest may be another thread's. */
static inline reals load_some(const void *items, uint32_t count) {
#if defined(SIMD_AVX512)
    return _mm512_maskz_loadu_ps((__mmask16)((1U << count) - 1), items);
#else
    if (count == LANES)
        return (reals)load_lanes(items);
    reals loaded = {0};
    memcpy(&loaded, items, count * sizeof(float));
    return loaded;
#endif
}

static inline void store_some(float *items, uint32_t count, reals values) {
#if defined(SIMD_AVX512)
    _mm512_mask_storeu_ps(items, (__mmask16)((1U << count) - 1), values);
#else
    if (count == LANES)
        memcpy(items, &values, sizeof values);
    else
        memcpy(items, &values, count * sizeof(float));
#endif
}

#endif
