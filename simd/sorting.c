/* The loops of the walkers' sort. */
#include "simd/steering.h"
#include "simd/window.h"

leaver_kernel NAMED_FOR_SET(find_leavers);
gather_kernel NAMED_FOR_SET(gather);

static inline integers strips_of(reals y) {
    return __builtin_convertvector(y * STRIPS_PER_METRE, integers);
}

static inline integers is_before(integers strip, reals x, tile_edge edge) {
    return (strip < edge.strip) | ((strip == edge.strip) & (x < edge.x));
}

/* A vacated slot's strip is 0, in which nobody was. */
uint32_t NAMED_FOR_SET(find_leavers)(const leaver_search *shared) {
    const leaver_search s = *shared;
    uint32_t stayers = s.count;
    for (uint32_t first = 0; first < s.count; first += 64) {
        uint32_t end = MIN(first + 64, s.count);
        uint64_t bits = 0;
        for (uint32_t i = first; i < end; i += LANES) {
            uint32_t count = MIN(end - i, LANES);
            integers strip = strips_of(load_some(s.next_y + i, count));
            reals x = load_some(s.next_x + i, count);
            integers stays = (strip == strips_of(load_some(s.y + i, count))) &
                             ~is_before(strip, x, s.low) & is_before(strip, x, s.high);
            bits |= equal_lanes((lanes)stays, 0) << (i - first);
        }
        bits &= lowest_bits(end - first);
        s.leavers[first / 64] = bits;
        stayers -= count_bits(bits);
    }
    return stayers;
}

/* A tile is too short for the processor to fetch ahead by itself, so the next column is asked for
 * meanwhile. */
static inline void prefetch_next(const gathering *g, uint32_t column, uint32_t i) {
    const column_move *next = &g->moves[MIN(column + 1, g->move_count - 1)];
    __builtin_prefetch((const float *)next->from + g->old_first + i);
    __builtin_prefetch((float *)next->to + g->first + i, 1);
}

static inline void copy_item(const gathering *g, column_move move, uint32_t i) {
    memcpy((float *)move.to + g->first + i, (const float *)move.from + g->sources[i],
           sizeof(float));
}

#if defined(SIMD_AVX512)

enum { LOOK_BACK = 6 };

/* Finds the window that holds most of each vector's sources. Lists the rest, and counts them. */
static inline uint32_t plan_windows(const gathering *g, uint32_t *bases, uint32_t *strays) {
    uint32_t total = g->end - g->first, stray_count = 0;
    lanes indexes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint32_t base = g->old_first;
    for (uint32_t i = 0; i < total; i += LANES, indexes += LANES) {
        lanes sources = load_lanes(g->sources + i);
        mask present = (mask)lowest_bits(MIN(total - i, LANES));
        mask is_inside =
            _mm512_mask_cmplt_epu32_mask(present, (__m512i)(sources - g->old_first),
                                         _mm512_set1_epi32((int)(g->old_end - g->old_first)));
        mask is_near = _mm512_mask_cmplt_epu32_mask(is_inside, (__m512i)(sources - base),
                                                    _mm512_set1_epi32(WINDOW));
        mask stray = present & ~is_near;
        _mm512_storeu_si512(strays + stray_count,
                            _mm512_maskz_compress_epi32(stray, (__m512i)indexes));
        stray_count += count_bits(stray);
        bases[i / LANES] = base;
        uint32_t guides = is_near ? is_near : is_inside;
        if (guides)
            base = MAX(g->sources[i + 31 - (uint32_t)__builtin_clz(guides)],
                       g->old_first + LOOK_BACK) -
                   LOOK_BACK;
    }
    return stray_count;
}

/* Copies a column at a time, since the columns all fall on the same few sets of the cache. */
void NAMED_FOR_SET(gather)(const gathering *shared) {
    const gathering g = *shared;
    uint32_t total = g.end - g.first, *bases = g.scratch, *strays = bases + total / LANES + 1;
    uint32_t stray_count = plan_windows(&g, bases, strays);
    for (uint32_t column = 0; column < g.move_count; column++) {
        column_move move = g.moves[column];
        for (uint32_t i = 0; i < total; i += LANES) {
            prefetch_next(&g, column, i);
            uint32_t base = bases[i / LANES];
            store_some((float *)move.to + g.first + i, MIN(total - i, LANES),
                       pick(load_window(move.from, (run){base, g.old_end}, 0),
                            (integers)(load_lanes(g.sources + i) - base)));
        }
        for (uint32_t i = 0; i < stray_count; i++)
            copy_item(&g, move, strays[i]);
    }
}

#else

/* Copies a column at a time, since the columns all fall on the same few sets of the cache. */
void NAMED_FOR_SET(gather)(const gathering *shared) {
    enum { LINE_ITEMS = 16 };
    const gathering g = *shared;
    for (uint32_t column = 0; column < g.move_count; column++) {
        column_move move = g.moves[column];
        uint32_t i = 0;
        for (; i + LINE_ITEMS <= g.end - g.first; i += LINE_ITEMS) {
            prefetch_next(&g, column, i);
            uint32_t line[LINE_ITEMS];
#pragma GCC unroll 16
            for (uint32_t k = 0; k < LINE_ITEMS; k++)
                memcpy(&line[k], (const float *)move.from + g.sources[i + k], sizeof(float));
            memcpy((float *)move.to + g.first + i, line, sizeof line);
        }
        for (; i < g.end - g.first; i++)
            copy_item(&g, move, i);
    }
}

#endif
