/* The loops of the walkers' sort. */
#include "simd/steering.h"
#include "simd/window.h"

leaver_kernel NAMED_FOR_SET(find_leavers);
gather_kernel NAMED_FOR_SET(gather);

/* How many slots ahead the columns are fetched. */
enum { AHEAD = 256 };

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
            __builtin_prefetch(s.y + i + 2 * AHEAD);
            __builtin_prefetch(s.next_x + i + 2 * AHEAD);
            __builtin_prefetch(s.next_y + i + 2 * AHEAD);
            integers strip = strips_of(load_some(s.next_y + i, count));
            reals x = load_some(s.next_x + i, count);
            integers stays = (strip == strips_of(load_some(s.y + i, count))) &
                             ~is_before(strip, x, s.low) & is_before(strip, x, s.high);
            bits |= equal_lanes((lanes)stays, 0) << (i - first);
        }
        bits &= bits_below(end - first);
        s.leavers[first / 64] = bits;
        stayers -= count_bits(bits);
    }
    return stayers;
}

static inline void copy_walker(const gathering *g, uint32_t i) {
    uint32_t source = g->sources[i];
#pragma GCC unroll 16
    for (int column = 0; column < MOVED_COLUMNS; column++)
        memcpy((float *)g->moves[column].to + g->first + i,
               (const float *)g->moves[column].from + source, sizeof(float));
}

#if defined(SIMD_AVX512)

enum { LOOK_BACK = 6 };

static inline mask is_within(mask among, lanes slots, uint32_t first, uint32_t count) {
    return _mm512_mask_cmplt_epu32_mask(among, (__m512i)(slots - first),
                                        _mm512_set1_epi32((int)count));
}

/* Most of a vector's sources lie in a window just past the last vector's. The strays that do not
 * are copied afterwards. */
void NAMED_FOR_SET(gather)(const gathering *shared) {
    const gathering g = *shared;
    uint32_t total = g.end - g.first, base = g.old_first, *strays = g.scratch;
    lanes indexes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (uint32_t i = 0; i < total; i += LANES, indexes += LANES) {
        uint32_t count = MIN(total - i, LANES);
        lanes sources = load_lanes(g.sources + i);
#pragma GCC unroll 16
        for (int column = 0; column < MOVED_COLUMNS; column++) {
            __builtin_prefetch((const float *)g.moves[column].from + base + AHEAD);
            __builtin_prefetch((float *)g.moves[column].to + g.first + i + AHEAD, 1);
        }
#pragma GCC unroll 16
        for (int column = 0; column < MOVED_COLUMNS; column++)
            store_some((float *)g.moves[column].to + g.first + i, count,
                       pick(load_window(g.moves[column].from, (run){base, g.old_end}, 0),
                            (integers)(sources - base)));
        mask present = (mask)bits_below(count);
        mask is_inside = is_within(present, sources, g.old_first, g.old_end - g.old_first);
        mask is_near = is_within(is_inside, sources, base, WINDOW), is_stray = present & ~is_near;
        _mm512_storeu_si512(strays, _mm512_maskz_compress_epi32(is_stray, (__m512i)indexes));
        strays += count_bits(is_stray);
        if (is_inside) {
            uint32_t last = 31 - (uint32_t)__builtin_clz(is_near ? is_near : is_inside);
            base = MAX(g.sources[i + last], g.old_first + LOOK_BACK) - LOOK_BACK;
        }
    }
    for (const uint32_t *i = g.scratch; i < strays; i++)
        copy_walker(&g, *i);
}

#else

/* Copies a line of one column at a time, since the columns may fall on the same sets of the cache.
 */
void NAMED_FOR_SET(gather)(const gathering *shared) {
    enum { LINE_ITEMS = 16 };
    const gathering g = *shared;
    uint32_t i = 0;
    for (; i + LINE_ITEMS <= g.end - g.first; i += LINE_ITEMS) {
        FOR_ARRAY(move, g.moves, MOVED_COLUMNS) {
            uint32_t line[LINE_ITEMS];
#pragma GCC unroll 16
            for (uint32_t k = 0; k < LINE_ITEMS; k++)
                memcpy(&line[k], (const float *)move->from + g.sources[i + k], sizeof(float));
            memcpy((float *)move->to + g.first + i, line, sizeof line);
        }
    }
    for (; i < g.end - g.first; i++)
        copy_walker(&g, i);
}

#endif
