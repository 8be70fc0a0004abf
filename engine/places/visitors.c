/* Finding the visitors of an area, for a closure or an event.
 *
 * An area only notes
 * which ranges of rows its visitors have come from, and a search reads those ranges of one small
 * column. The search then forgets the ranges in which it found nobody. */
#include "base/shortage.h"
#include "places/places.h"

#include <string.h>

/* Comparing a range with this many areas costs as much as looking up each of its rows. */
enum { FEW_SEARCHED = 8 };

void places_note_visitor(const places *places, uint32_t row, uint32_t area) {
    set_bit_in_pass(places->team, places->visitor_ranges[area].bits, range_bit(row));
}

void places_track_visitors(places *places) {
    places->tracks_visitors = true;
    for (uint32_t row = 0; row < places->columns->used; row++) {
        if (*visited_area_at(places, row) != THRONG_NONE)
            places_note_visitor(places, row, *visited_area_at(places, row) / 2);
        if (places->objects.owns_venue && claimed_area(places, row) != THRONG_NONE)
            places_note_visitor(places, row, claimed_area(places, row));
    }
}

void places_release_claims_at(places *places, uint32_t area) {
    size_t rows = places->columns->used;
    FOR_MARKED(bit, places->visitor_ranges[area].bits, RANGE_BITS / 64)
        FOR_RANGES_OF_BIT(first, bit, rows)
            for (uint32_t row = (uint32_t)first; row < MIN(first + RANGE_ROWS, rows); row++)
                if (claimed_area(places, row) == area)
                    places_release_claim(places, places->workers, row);
}

/* The areas of a search that may have visitors in the ranges of one bit. */
typedef struct range_search {
    uint32_t count;
    uint32_t areas[FEW_SEARCHED]; /* The first few. */
} range_search;

static void match_rows(const places *places, const range_search *search, uint32_t first,
                       size_t words, uint64_t *matches) {
    const uint32_t *visited = visited_area_at(places, first);
    if (search->count > FEW_SEARCHED) {
        for (size_t i = 0; i < words * 64; i++)
            if (visited[i] != THRONG_NONE && bit_get(places->searched_areas, visited[i] / 2))
                bit_set(matches, i);
        return;
    }
    FOR_ARRAY(area, search->areas, search->count)
        for (uint32_t is_served = 0; is_served < 2; is_served++) {
            uint64_t found[RANGE_WORDS];
            size_t count =
                places->kernels->find_equal(visited, words, 2 * *area + is_served, found);
            for (size_t word = 0; count > 0 && word < words; word++)
                matches[word] |= found[word];
        }
}

static void search_ranges(places *places, const range_search *search, size_t bit) {
    size_t rows = places->columns->used;
    FOR_RANGES_OF_BIT(first, bit, rows) {
        uint64_t matches[RANGE_WORDS] = {0};
        match_rows(places, search, (uint32_t)first, MIN(rows - first, RANGE_ROWS) / 64, matches);
        FOR_MARKED(index, matches, RANGE_WORDS) {
            uint32_t row = (uint32_t)(first + index);
            VECTOR_PUSH_RESERVED(&places->found_visitors, row);
            places_note_visitor(places, row, *visited_area_at(places, row) / 2);
        }
    }
}

bool places_find_visitors(places *places, const uint32_t *areas, size_t count) {
    size_t visitors = 0;
    FOR_ARRAY(area, areas, count)
        visitors += visitor_count(places, *area);
    places->found_visitors.count = 0;
    if (visitors == 0)
        return true;
    if (!VECTOR_RESERVE(places->arena.memory, &places->found_visitors,
                        MIN(visitors, places->columns->population)))
        return false;
    if (!places->tracks_visitors)
        places_track_visitors(places);
    size_t bits = MIN((places->columns->used + RANGE_ROWS - 1) / RANGE_ROWS, RANGE_BITS);
    range_search searches[RANGE_BITS];
    size_t bit_count = words_for(bits) * 64;
    for (size_t bit = 0; bit < bit_count; bit++)
        searches[bit].count = 0;
    FOR_ARRAY(area, areas, count) {
        row_ranges *ranges = &places->visitor_ranges[*area];
        FOR_MARKED(bit, ranges->bits, visitor_count(places, *area) > 0 ? words_for(bits) : 0)
            searches[bit].areas[searches[bit].count++ % FEW_SEARCHED] = *area;
        if (may_forget_ranges(places, *area))
            *ranges = (row_ranges){0};
        bit_set(places->searched_areas, *area);
    }
    for (size_t bit = 0; bit < bit_count; bit++)
        if (searches[bit].count > 0)
            search_ranges(places, &searches[bit], bit);
    FOR_ARRAY(area, areas, count)
        bit_clear(places->searched_areas, *area);
    return true;
}
