/* What the kernels for formulas and for perception share. */
#ifndef SIMD_BELIEF_LANES_H
#define SIMD_BELIEF_LANES_H

#include "simd/beliefs.h"
#include "simd/reals.h"

static inline reals load(const float *values) {
    return load_some(values, LANES);
}

static inline reals as_number(integers holds) {
    return (reals)(holds & (integers)all(1));
}

static inline reals either(integers holds, reals then, reals otherwise) {
    return (reals)((holds & (integers)then) | (~holds & (integers)otherwise));
}

/* Native minima and maxima disagree about what is not a number, and these do not. */
static inline reals smaller(reals a, reals b) {
    return choose(is_less(b, a), b, a);
}

static inline reals larger(reals a, reals b) {
    return choose(is_less(a, b), b, a);
}

/* Floats from 2^23 up are whole already. */
static inline reals round_down(reals a) {
    integers is_small = magnitude(a) < 0x1p23F;
    reals whole = __builtin_convertvector(
        __builtin_convertvector(either(is_small, a, all(0)), integers), reals);
    return either(is_small, whole - as_number(whole > a), a);
}

static const uint32_t lane_numbers[WIDEST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};

/* lanes_among gives the lanes whose bits are set. */
#if defined(SIMD_AVX512)
static inline bool is_any(mask which) {
    return which != 0;
}

static inline mask is_at_most(reals a, reals b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

static inline mask is_equal(reals a, reals b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

static inline mask lanes_among(uint64_t bits) {
    return (mask)bits;
}
#else
static inline bool is_any(mask which) {
    return equal_lanes((lanes)which, UINT32_MAX) != 0;
}

static inline mask is_at_most(reals a, reals b) {
    return a <= b;
}

static inline mask is_equal(reals a, reals b) {
    return a == b;
}

static inline mask lanes_among(uint64_t bits) {
    return (1U << load_lanes(lane_numbers) & (uint32_t)bits) != 0;
}
#endif

look_kernel NAMED_FOR_SET(look);

#endif
