/* Built once for each instruction set. */
#include "simd/beliefs.h"

#include "base/random.h"
#include "simd/belief_lanes.h"

/* Arithmetic on denormal numbers is slow, and a value that decays would soon be one. */
static inline reals tidied(reals a) {
    return choose(is_less(all(1e-30F), magnitude(a)), a, all(0));
}

/* Plain rounding is out by at most 2^-13 of a step that is over 2^-11 of the sum. */
static inline reals add_finely(reals a, reals b, reals threshold) {
    reals sum = a + b;
    mask b_is_step = is_less(magnitude(b), magnitude(a));
    reals step = choose(b_is_step, b, a);
    mask is_small = is_less(magnitude(step), magnitude(sum) * 0x1p-11F);
    if (!is_any(is_small))
        return sum;
    reals lost = step - (sum - choose(b_is_step, a, b));
    integers towards_lost = (((integers)lost ^ (integers)sum) >> 31) | 1;
    reals next = (reals)((lanes)sum + (lanes)towards_lost);
    return choose(is_small & is_less(threshold * magnitude(next - sum), magnitude(lost)), next,
                  sum);
}

static inline mask is_near_one(reals factor) {
    return is_less(magnitude(factor - 1), all(0x1p-10F));
}

static inline reals multiply_finely(reals a, reals b, reals threshold) {
    mask scales_a = is_less(magnitude(b - 1), magnitude(a - 1));
    reals value = choose(scales_a, a, b), factor = choose(scales_a, b, a);
    return choose(is_near_one(factor) & is_less(magnitude(value), all(INFINITY)),
                  add_finely(value, value * (factor - 1), threshold), a * b);
}

static inline reals divide_finely(reals a, reals b, reals threshold) {
    return choose(is_near_one(b) & is_less(magnitude(a), all(INFINITY)),
                  add_finely(a, a * ((1 - b) / b), threshold), a / b);
}

#define FOR_ALL(result)                                                                            \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i += LANES) {                            \
        store_some(out + i, LANES, result);                                                        \
    }                                                                                              \
    return
#define A load(a.values + i * a.step)
#define B load(b.values + i * b.step)
#define C load(c.values + i * c.step)

static void calculate(arithmetic operation, const operand *in, size_t count, float *out) {
    const operand a = in[0], b = in[1], c = in[2];
    /* clang-format off */
    switch (operation) {
    case DO_COPY:     FOR_ALL(A);
    case DO_NEGATE:   FOR_ALL(-A);
    case DO_NOT:      FOR_ALL(as_number(A == 0));
    case DO_ABS:      FOR_ALL(magnitude(A));
    case DO_SQRT:     FOR_ALL(root(larger(A, all(0))));
    case DO_FLOOR:    FOR_ALL(round_down(A));
    case DO_ADD:      FOR_ALL(A + B);
    case DO_SUBTRACT: FOR_ALL(A - B);
    case DO_MULTIPLY: FOR_ALL(A * B);
    case DO_DIVIDE:   FOR_ALL(A / B);
    case DO_MIN:      FOR_ALL(smaller(A, B));
    case DO_MAX:      FOR_ALL(larger(A, B));
    case DO_LESS:     FOR_ALL(as_number(A < B));
    case DO_AT_MOST:  FOR_ALL(as_number(A <= B));
    case DO_MORE:     FOR_ALL(as_number(A > B));
    case DO_AT_LEAST: FOR_ALL(as_number(A >= B));
    case DO_EQUAL:    FOR_ALL(as_number(A == B));
    case DO_UNEQUAL:  FOR_ALL(as_number(A != B));
    case DO_AND:      FOR_ALL(as_number((A != 0) & (B != 0)));
    case DO_OR:       FOR_ALL(as_number((A != 0) | (B != 0)));
    case DO_IF:       FOR_ALL(choose(is_equal(A, all(0)), C, B));
    case DO_CLAMP:    FOR_ALL(smaller(larger(A, B), C));
    case DO_STORE:    FOR_ALL(smaller(larger(tidied(A), B), C));
    case DO_ADD_FINELY:      FOR_ALL(add_finely(A, B, C));
    case DO_SUBTRACT_FINELY: FOR_ALL(add_finely(A, -B, C));
    case DO_MULTIPLY_FINELY: FOR_ALL(multiply_finely(A, B, C));
    case DO_DIVIDE_FINELY:   FOR_ALL(divide_finely(A, B, C));
    }
    /* clang-format on */
}

static void step(arithmetic operation, const operand *in, size_t count, float *out) {
    const operand a = in[0], b = in[1];
    const reals threshold = load(in[2].values), low = load(in[3].values), high = load(in[4].values);
    const reals sign = all(operation == DO_ADD_FINELY ? 1 : -1);
    FOR_ALL(smaller(larger(tidied(add_finely(A, B * sign, threshold)), low), high));
}

static void select_by_value(const operand *in, size_t count, float *out) {
    const operand a = in[0];
    const reals value = load(in[1].values), then = load(in[2].values),
                otherwise = load(in[3].values);
    FOR_ALL(choose(is_equal(A, value), then, otherwise));
}

/* Returns the lanes in which a desire that persists has been taken up, and is not over. */
static inline mask note_standing(float *standing, int32_t bit, mask is_old, mask goes_on) {
    reals bits = load(standing);
    reals own = __builtin_convertvector(__builtin_convertvector(bits, integers) & bit, reals);
    mask stands = (is_old | is_less(all(0), own)) & goes_on;
    store_some(standing, LANES, choose(stands, bits - own + (float)bit, bits - own));
    return stands;
}

static inline __attribute__((always_inline)) void
contend_as(const operand *claim, unsigned flags, size_t count, standings standings, bool is_first) {
    const operand a = claim[CLAIM_WHEN], b = claim[CLAIM_OVER], c = claim[CLAIM_PRIORITY];
    const float *old = claim[CLAIM_OLD].values;
    const reals own = load(claim[CLAIM_OWN].values), margin = load(claim[CLAIM_MARGIN].values);
    const int32_t bit = (int32_t)(flags & CLAIM_PERSISTS);
    const reals resumes = all(flags & CLAIM_RESUMES ? 1 : 0);
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += LANES) {
        mask is_old = is_equal(load(old + i), own);
        mask goes_on = is_equal(B, all(0)), wanted = ~is_equal(A, all(0)) & goes_on;
        if (bit != 0)
            wanted |= note_standing(standings.standing + i, bit, is_old, goes_on);
        reals best = is_first ? all(-FLT_MAX) : load(standings.best + i);
        reals winner = is_first ? all(0) : load(standings.winner + i);
        reals old_stands = is_first ? all(0) : load(standings.old_stands + i);
        reals score = choose(is_old, C + margin, C);
        mask wins = wanted & is_less(best, score);
        store_some(standings.best + i, LANES, choose(wins, score, best));
        store_some(standings.winner + i, LANES, choose(wins, own, winner));
        store_some(standings.old_stands + i, LANES, choose(is_old & wanted, resumes, old_stands));
    }
}

static void contend(const operand *claim, unsigned flags, size_t count, const standings *so_far) {
    if (flags & CLAIM_IS_FIRST)
        contend_as(claim, flags, count, *so_far, true);
    else
        contend_as(claim, flags, count, *so_far, false);
}

static void conclude(const operand *in, size_t count, float *picks, float *resumes) {
    const float *due = in[0].values, *winners = in[1].values, *old = in[2].values;
    const float *old_stands = in[3].values;
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += LANES) {
        mask is_not_due = is_equal(load(due + i), all(0));
        reals winner = load(winners + i);
        store_some(picks + i, LANES, choose(is_not_due, load(picks + i), winner));
        store_some(resumes + i, LANES,
                   choose(is_not_due | is_equal(winner, load(old + i)), load(resumes + i),
                          load(old_stands + i)));
    }
}

/* With four lanes, building 64-bit products from narrower ones is slower than scalar code. */
#if defined(SIMD_SSE2) || defined(SIMD_NEON)
#define DRAW_UNITS scalar_draw_units
draw_kernel DRAW_UNITS;
#else
#define DRAW_UNITS NAMED_FOR_SET(draw_units)
draw_kernel DRAW_UNITS;

static inline float unit_from(uint64_t random_bits) {
    return (float)(int32_t)(random_bits >> 40) * 0x1p-24F;
}

void DRAW_UNITS(uint64_t salt, const uint64_t *keys, const uint32_t *numbers, size_t count,
                float *out) {
    if (keys) {
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            out[i] = unit_from(draw(salt, keys[i]));
        return;
    }
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        out[i] = unit_from(draw(salt, numbers[i]));
}
#endif

static size_t to_bits(operand given, size_t count, uint64_t *bits) {
    size_t total = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t zeros = 0;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < 64; lane += LANES)
            zeros |=
                equal_lanes((lanes)magnitude(load(given.values + (first + lane) * given.step)), 0)
                << lane;
        bits[first / 64] = ~zeros;
        total += count_bits(~zeros);
    }
    return total;
}

static void from_bits(const uint64_t *bits, size_t count, float *out) {
    FOR_ALL(choose(lanes_among(bits[i / 64] >> i % 64), all(1), all(0)));
}

static void unpack(const uint64_t *words, uint64_t bits, size_t count, float *out) {
    unsigned shift = lowest_bit(bits);
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        out[i] = (float)(int32_t)((words[i] & bits) >> shift);
}

static void compare_keys(const uint64_t *keys, const uint64_t *seen, size_t count,
                         uint64_t *changed) {
    for (size_t first = 0; first < count; first += 64) {
        uint32_t differences[64];
        EACH_LANE
        for (size_t i = 0; i < 64; i++) {
            uint64_t difference = keys[first + i] ^ seen[first + i];
            differences[i] = (uint32_t)(difference | difference >> 32);
        }
        for (size_t lane = 0; lane < 64; lane += LANES)
            changed[first / 64] |=
                (equal_lanes(load_lanes(differences + lane), 0) ^ ((1U << LANES) - 1)) << lane;
    }
}

static void pack(const float *values, uint64_t bits, size_t count, uint64_t *words,
                 uint64_t *changed) {
    unsigned shift = lowest_bit(bits);
    for (size_t first = 0; first < count; first += 64) {
        uint64_t packed[64];
        EACH_LANE
        for (size_t i = 0; i < 64; i++)
            packed[i] = (words[first + i] & ~bits) | (uint64_t)(uint32_t)(int32_t)values[first + i]
                                                         << shift;
        uint64_t differing = 0;
        compare_keys(packed, words + first, 64, &differing);
        if (differing != 0)
            memcpy(words + first, packed, sizeof packed);
        changed[first / 64] |= differing;
    }
}

static void add_to_keys(const uint64_t *words, uint64_t bits, unsigned turn, const uint64_t *others,
                        size_t count, uint64_t *keys) {
    uint64_t kept = others ? 0 : UINT64_MAX, added = others ? *others : 0;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        keys[i] = (keys[i] & kept) | added | turn_left(words[i] & bits, turn);
}

/* A table of up to this many values is searched in registers. */
enum { MOST_PERMUTED = 8 * LOOKUP_SLACK };

static inline reals look_up(lookup table, lanes indexes) {
#if defined(SIMD_AVX512)
    if (table.size > MOST_PERMUTED)
        return _mm512_i32gather_ps((__m512i)indexes, table.values, sizeof(float));
    reals found = all(0);
    for (uint32_t first = 0; first < table.size; first += 2 * LANES)
        found = choose(_mm512_cmpge_epu32_mask((__m512i)indexes, _mm512_set1_epi32((int)first)),
                       _mm512_permutex2var_ps(load(table.values + first), (__m512i)indexes,
                                              load(table.values + first + LANES)),
                       found);
#else
    reals found = all(0);
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        found[lane] = table.values[indexes[lane]];
#endif
    return found;
}

/* Where the values are only to be stored, scalar code beats a hardware gather, and four lanes. */
static void gather(lookup table, const uint32_t *indexes, size_t count, float *out) {
    if (LANES == 8 || (LANES == 16 && table.size <= MOST_PERMUTED)) {
        FOR_ALL(look_up(table, load_lanes(indexes + i)));
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        out[i] = table.values[indexes[i]];
}

static void compare_lookups(lookup left, const uint32_t *indexes, lookup right,
                            const float *right_indexes, size_t count, uint64_t *differ) {
    for (size_t first = 0; first < count; first += 64) {
        uint64_t same = 0;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 64; lane += LANES) {
            lanes right_index =
                (lanes) __builtin_convertvector(load(right_indexes + first + lane), integers);
            same |= equal_lanes((lanes)look_up(left, load_lanes(indexes + first + lane)) ^
                                    (lanes)look_up(right, right_index),
                                0)
                    << lane;
        }
        differ[first / 64] = ~same;
    }
}

static void recall(lookup answers, const short_key *key, size_t count, uint64_t *asking,
                   float *picks) {
    for (size_t first = 0; first < count; first += 64) {
        uint64_t bits = asking[first / 64], unknown = 0;
        if (bits == 0)
            continue;
        uint32_t keys[64];
        EACH_LANE
        for (size_t i = 0; i < 64; i++)
            keys[i] = key->shared;
        for (const key_source *part = key->sources; part < key->sources + key->count; part++) {
            const key_source own = *part;
            EACH_LANE
            for (size_t i = 0; i < 64; i++)
                keys[i] |= (uint32_t)(own.words[first + i] >> own.right) << own.left & own.mask;
        }
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 64; lane += LANES) {
            reals found = look_up(answers, load_lanes(keys + lane));
            float *out = picks + first + lane;
            store_some(out, LANES, choose(lanes_among(bits >> lane), found, load(out)));
            unknown |= equal_lanes((lanes)found, 0) << lane;
        }
        asking[first / 64] = bits & unknown;
    }
}

const belief_kernels NAMED_FOR_SET(beliefs) = {.calculate = calculate,
                                               .step = step,
                                               .select = select_by_value,
                                               .contend = contend,
                                               .conclude = conclude,
                                               .draw_units = DRAW_UNITS,
                                               .to_bits = to_bits,
                                               .from_bits = from_bits,
                                               .unpack = unpack,
                                               .pack = pack,
                                               .add_to_keys = add_to_keys,
                                               .compare_keys = compare_keys,
                                               .gather = gather,
                                               .compare_lookups = compare_lookups,
                                               .recall = recall,
                                               .look = NAMED_FOR_SET(look)};
