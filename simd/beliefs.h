/* Kernels for formulas and perception. Each works on `count` agents, a multiple of 64. A truth is
 * 1 or 0, and any value but 0 counts as true. */
#ifndef SIMD_BELIEFS_H
#define SIMD_BELIEFS_H

#include "throng/decide.h"

enum { WIDEST_LANES = 16 };

/* A value for each agent; or, with a `step` of 0, one value repeated WIDEST_LANES times. */
typedef struct operand {
    const float *values;
    size_t step;
} operand;

/* The operations are in order of the number of operands. */
typedef enum arithmetic {
    DO_COPY,
    DO_NEGATE,
    DO_NOT,
    DO_ABS,
    DO_SQRT,
    DO_FLOOR,
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE,
    DO_MIN,
    DO_MAX,
    DO_LESS,
    DO_AT_MOST,
    DO_MORE,
    DO_AT_LEAST,
    DO_EQUAL,
    DO_UNEQUAL,
    DO_AND,
    DO_OR,
    DO_IF,
    DO_CLAMP,
    DO_STORE, /* Clamps, after making 0 of what is not a number or is nearly too small to hold. */
    /* These take a threshold from 0 up to 1. Where a step is small beside the sum, they
     * round the other way if the part that was lost is over the threshold's share of the gap
     * between two floats. Under evenly spread thresholds, small steps then add up. */
    DO_ADD_FINELY,
    DO_SUBTRACT_FINELY,
    DO_MULTIPLY_FINELY,
    DO_DIVIDE_FINELY
} arithmetic;

static inline unsigned operand_count(arithmetic operation) {
    return operation < DO_ADD ? 1 : operation < DO_IF ? 2 : 3;
}

static inline bool is_comparison(arithmetic operation) {
    return operation >= DO_LESS && operation <= DO_UNEQUAL;
}

/* Hazards sorted into square buckets, row by row. WIDEST_LANES may be read past any array. */
typedef struct hazard_map {
    float *x, *y, *strength, *reach;
    uint32_t *starts; /* For each bucket, and one more for the end. */
    uint32_t count, columns, rows;
    float west, south, buckets_per_metre, longest_reach;
    /* For a grid, whose agents look from the middle of the cell they are in; otherwise zeros. */
    float grid_x, grid_y, cell_size;
} hazard_map;

/* Which of `count` buckets holds this coordinate. */
static inline uint32_t bucket_at(const hazard_map *map, float coordinate, float edge,
                                 uint32_t count) {
    float bucket = (coordinate - edge) * map->buckets_per_metre;
    return bucket >= (float)(count - 1) ? count - 1 : bucket > 0 ? (uint32_t)bucket : 0;
}

static inline float cell_middle(float edge, float cell, float cell_size) {
    return edge + (cell + 0.5F) * cell_size;
}

enum { SIGHT_LOOKS, SIGHT_X, SIGHT_Y, SIGHT_RADIUS, SIGHT_FACING_X, SIGHT_FACING_Y, SIGHT_PARTS };

typedef struct gaze {
    throng_measure measure;
    float least_cosine; /* Of the angle off the facing; below -1 to see all round. */
} gaze;

/* `sight` has SIGHT_PARTS. Those without a bit in `looking` see nothing. */
typedef void look_kernel(const hazard_map *map, gaze gaze, const operand *sight,
                         const uint64_t *looking, size_t count, float *out);

/* Draws from 0 up to 1. `numbers` stand in for `keys` if those are null. */
typedef void draw_kernel(uint64_t salt, const uint64_t *keys, const uint32_t *numbers, size_t count,
                         float *out);

enum { LOOKUP_SLACK = 2 * WIDEST_LANES, SHORT_KEY_BITS = 12 };

/* An array, past whose end LOOKUP_SLACK may be read. */
typedef struct lookup {
    const float *values;
    uint32_t size;
} lookup;

/* Each agent's word, shifted right, then left, and then masked. */
typedef struct key_source {
    const uint64_t *words;
    unsigned right, left;
    uint32_t mask;
} key_source;

typedef struct short_key {
    uint32_t shared, count;
    key_source sources[SHORT_KEY_BITS];
} short_key;

/* One desire's claim on an agent: what it last chose, and the desire's formulas and number. */
enum { CLAIM_OLD, CLAIM_WHEN, CLAIM_OVER, CLAIM_PRIORITY, CLAIM_OWN, CLAIM_MARGIN, CLAIM_PARTS };
/* A desire that persists has one of the flags in CLAIM_PERSISTS, which is its bit of `standing`. */
enum {
    PERSISTING_BITS = 24,
    CLAIM_PERSISTS = (1 << PERSISTING_BITS) - 1,
    CLAIM_RESUMES = 1 << PERSISTING_BITS,
    CLAIM_IS_FIRST = CLAIM_RESUMES << 1 /* The first three standings are yet to be set. */
};

/* How a choice among desires stands so far. */
typedef struct standings {
    float *best, *winner;
    float *old_stands; /* The old choice is still wanted, and is one to resume. */
    float *standing; /* A whole number, with a bit for each desire that is taken up and persists. */
} standings;

typedef struct belief_kernels {
    void (*calculate)(arithmetic operation, const operand *in, size_t count, float *out);
    /* DO_ADD_FINELY or DO_SUBTRACT_FINELY and then DO_STORE, whose range is `in[3]` and `in[4]`. */
    void (*step)(arithmetic operation, const operand *in, size_t count, float *out);
    /* Gives `in[2]` where `in[0]` equals `in[1]`, and else `in[3]`. Only the first may vary. */
    void (*select)(const operand *in, size_t count, float *out);
    void (*contend)(const operand *claim, unsigned flags, size_t count, const standings *standings);
    /* Those for whom `due` holds pick their `winner`. If that is not their `old` choice, they take
     * `old_stands` as whether they resume. `in` has those four, none of which is uniform. */
    void (*conclude)(const operand *in, size_t count, float *picks, float *resumes);
    draw_kernel *draw_units;
    /* These convert between truths and bitmaps. The first returns how many are true. */
    size_t (*to_bits)(operand truths, size_t count, uint64_t *bits);
    void (*from_bits)(const uint64_t *bits, size_t count, float *truths);
    /* These convert between whole values and the masked bits of words. The second sets a bit of
     * `changed` for each word that it changes. */
    void (*unpack)(const uint64_t *words, uint64_t mask, size_t count, float *out);
    void (*pack)(const float *values, uint64_t mask, size_t count, uint64_t *words,
                 uint64_t *changed);
    /* Sets each key to `others`, or adds to it if that is null, the masked bits turned left. */
    void (*add_to_keys)(const uint64_t *words, uint64_t mask, unsigned turn, const uint64_t *others,
                        size_t count, uint64_t *keys);
    /* Sets a bit of `changed` where a key differs from `seen`. */
    void (*compare_keys)(const uint64_t *keys, const uint64_t *seen, size_t count,
                         uint64_t *changed);
    void (*gather)(lookup table, const uint32_t *indexes, size_t count, float *out);
    /* Says where `left` at an index differs from `right` at an index held as a float. */
    void (*compare_lookups)(lookup left, const uint32_t *indexes, lookup right,
                            const float *right_indexes, size_t count, uint64_t *differ);
    /* Gives each agent that is `asking` the answer at its key. Those that get 0 are left asking. */
    void (*recall)(lookup answers, const short_key *key, size_t count, uint64_t *asking,
                   float *picks);
    look_kernel *look;
} belief_kernels;

static inline uint64_t turn_left(uint64_t bits, unsigned turn) {
    return bits << turn | bits >> (-turn % 64);
}

#endif
