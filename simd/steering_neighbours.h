/* The loops over a block's neighbours. A wide block has many more than any one of its walkers. So
 * where the instruction set allows, each lane picks its own from a window of slots. */
#ifndef SIMD_STEERING_NEIGHBOURS_H
#define SIMD_STEERING_NEIGHBOURS_H

#include "simd/steering_block.h"

enum { MOST_KEPT = 4 * WINDOW };

/* Each of these holds one neighbour for each lane. */
typedef struct neighbour {
    pair to;
    reals squared; /* The distance between centres. */
    reals slack;   /* How much more that is than if they touched. */
    pair want;
} neighbour;

typedef struct neighbour_body {
    pair to;
    reals slack;
} neighbour_body;

/* The `x` of a neighbour that is not there. */
#define FAR_EAST 1e6F

#if defined(SIMD_AVX512)

/* A shorter run than this does not repay a search for each lane's part. */
enum { LEAST_SEARCHED = 7, MOST_OFFSET = WINDOW - 4 };

static inline window_index first_index(const lane_runs *runs) {
    return runs->offsets;
}

/* For each lane, how many of the slots are west of its limit, up to WINDOW - 1. */
static inline integers count_west_of(const float *x, run slots, reals limit) {
    window sorted = load_window(x, slots, FAR_EAST);
    integers count = {0};
#pragma GCC unroll 5
    for (int step = WINDOW / 2; step > 0; step /= 2)
        count = (integers)choose(is_less(pick(sorted, count + (step - 1)), limit),
                                 (reals)(count + step), (reals)count);
    return count;
}

/* The highest of the lanes' upper halves, and the highest of their lower halves. */
static inline uint32_t highest_halves(__m512i all) {
    __m256i half = _mm256_max_epi16(_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64(all, 1));
    __m128i few = _mm_max_epi16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    few = _mm_max_epi16(few, _mm_shuffle_epi32(few, _MM_SHUFFLE(1, 0, 3, 2)));
    return (uint32_t)_mm_cvtsi128_si32(_mm_max_epi16(few, _mm_srli_epi64(few, 32)));
}

static inline void find_lane_runs(const float *x, const block *b, run slots, reals reach,
                                  lane_runs *runs) {
    uint32_t length = slots.end - slots.begin;
    *runs = (lane_runs){.slots = slots, .length = length};
    if (length < LEAST_SEARCHED)
        return;
    uint32_t skipped = length - MIN(length, WINDOW - 1);
    runs->offsets = (integers)_mm512_min_epi32((__m512i)count_west_of(x, slots, b->at.x - reach),
                                               _mm512_set1_epi32(MOST_OFFSET));
    integers ends = count_west_of(x, (run){slots.begin + skipped, slots.end}, b->at.x + reach);
    uint32_t highest = highest_halves(
        _mm512_maskz_mov_epi32((mask)bits_below(b->count),
                               (__m512i)((ends - runs->offsets + WINDOW) << 16 | runs->offsets)));
    runs->length = skipped + (highest >> 16) - WINDOW;
    runs->last_offset = (uint16_t)highest;
}

#else

static inline window_index first_index(const lane_runs *runs) {
    (void)runs;
    return 0;
}

static inline void find_lane_runs(const float *x, const block *b, run slots, reals reach,
                                  lane_runs *runs) {
    (void)reach;
    (void)x;
    (void)b;
    runs->slots = slots;
    runs->length = slots.end - slots.begin;
}

#endif

typedef struct neighbour_cursor {
    window x, y, radius, want_x, want_y;
    window_index index;
    uint32_t strip, done;       /* How far it has got in the block's runs. */
    neighbour_body *next, *end; /* The part of the block's `kept` that is for this window. */
} neighbour_cursor;

static inline uint32_t count_neighbours(const block *b) {
    return b->neighbours[0].length + b->neighbours[1].length + b->neighbours[2].length;
}

static inline bool open_window(const steering_job *job, const block *b, neighbour_cursor *c) {
    for (; c->done == b->neighbours[c->strip].length; c->done = 0)
        if (++c->strip == 3)
            return false;
    const lane_runs *runs = &b->neighbours[c->strip];
    run slots = {runs->slots.begin + c->done, runs->slots.end};
    uint32_t count = MIN(runs->length - c->done, WINDOW - runs->last_offset);
    c->x = load_window(job->x, slots, FAR_EAST);
    c->y = load_window(job->y, slots, 0);
    c->radius = load_window(job->gait.radius, slots, 0);
    c->want_x = load_window(job->want_x, slots, 0);
    c->want_y = load_window(job->want_y, slots, 0);
    c->index = first_index(runs);
    c->next = count_neighbours(b) > MOST_KEPT ? b->kept : c->next;
    c->end = c->next + count;
    c->done += count;
    return true;
}

static inline bool meet_next(const block *b, neighbour_cursor *c, neighbour *other) {
    if (c->next == c->end)
        return false;
    pair to = {pick(c->x, c->index) - b->at.x, pick(c->y, c->index) - b->at.y};
    reals squared = dot(to, to), touching = b->radius + pick(c->radius, c->index);
    *other = (neighbour){to, squared, squared - touching * touching,
                         (pair){pick(c->want_x, c->index), pick(c->want_y, c->index)}};
    *c->next++ = (neighbour_body){to, other->slack};
    c->index += 1;
    return true;
}

typedef struct body_cursor {
    uint32_t strip, done;
    const neighbour_body *next, *end;
} body_cursor;

/* Where there were too many to keep, they are met again, a window at a time. */
static inline bool recall_bodies(const steering_job *job, const block *b, body_cursor *c) {
    if (count_neighbours(b) <= MOST_KEPT) {
        bool is_first = !c->next;
        *c = (body_cursor){.next = b->kept, .end = b->kept + count_neighbours(b)};
        return is_first;
    }
    neighbour_cursor again = {.strip = c->strip, .done = c->done, .next = b->kept};
    if (!open_window(job, b, &again))
        return false;
    for (neighbour other; meet_next(b, &again, &other);)
        continue;
    *c = (body_cursor){again.strip, again.done, b->kept, again.end};
    return true;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `other`. */
#define FOR_NEIGHBOURS(other, job, b)                                                              \
    for (neighbour_cursor cursor = {.next = (b)->kept}; open_window(job, b, &cursor);)             \
        for (neighbour other; meet_next(b, &cursor, &other);)

/* After that loop has run once for a block, this one is quicker. */
#define FOR_NEIGHBOURS_AGAIN(other, job, b)                                                        \
    for (body_cursor cursor = {0}; recall_bodies(job, b, &cursor);)                                \
        for (neighbour_body other; cursor.next < cursor.end && (other = *cursor.next++, true);)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
