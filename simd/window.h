/* Windows on consecutive items of a column. Where the instruction set can permute two vectors at
 * once, each lane picks an item of its own from a window. Elsewhere all lanes pick the same one. */
#ifndef SIMD_WINDOW_H
#define SIMD_WINDOW_H

#include "simd/reals.h"

enum { WINDOW = 32 };

typedef struct run {
    uint32_t begin, end;
} run;

static inline uint64_t bits_below(uint32_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

#if defined(SIMD_AVX512)

typedef struct window {
    reals low, high;
} window;

typedef integers window_index;

/* The items past the end of the run are `otherwise`. */
static inline window load_window(const float *items, run slots, float otherwise) {
    uint32_t present = (uint32_t)((UINT64_C(1) << MIN(slots.end - slots.begin, WINDOW)) - 1);
    items += slots.begin;
    return (window){_mm512_mask_loadu_ps(all(otherwise), (mask)present, items),
                    _mm512_mask_loadu_ps(all(otherwise), (mask)(present >> LANES), items + LANES)};
}

static inline reals pick(window from, window_index index) {
    return _mm512_permutex2var_ps(from.low, (__m512i)index, from.high);
}

#else

typedef const float *window;
typedef uint32_t window_index;

static inline window load_window(const float *items, run slots, float otherwise) {
    (void)otherwise;
    return items + slots.begin;
}

static inline reals pick(window from, window_index index) {
    return all(from[index]);
}

#endif

#endif
