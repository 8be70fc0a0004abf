/* Cutting the crowd into tiles, at the ranks of a sample of it. */
#include "walk/walkers/tiles.h"

enum { WANTED_TILES = 512, SMALLEST_TILE = 256, LARGEST_TILE = 4096 };
/* Newcomers are in no order, so tiles of them come out even only if more are sampled. */
enum { SAMPLES_FOR_NEWCOMERS = 4, SHORT_RUN = 16, LEAST_TILES_A_LONG_STRIP = 4 };

void sort_nearly_ranked(ranked *items, size_t count) {
    uint64_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        if (items[i].rank >= highest) {
            highest = items[i].rank;
            continue;
        }
        ranked item = items[i];
        size_t at = i;
        do
            items[at] = items[at - 1];
        while (--at > 0 && items[at - 1].rank > item.rank);
        items[at] = item;
    }
}

void sort_ranked(ranked *items, size_t count, ranked *spare) {
    if (count <= SHORT_RUN) {
        sort_nearly_ranked(items, count);
        return;
    }
    size_t lower = count / 2;
    sort_ranked(items, lower, spare);
    sort_ranked(items + lower, count - lower, spare);
    if (items[lower - 1].rank <= items[lower].rank)
        return;
    memcpy(spare, items, lower * sizeof *items);
    const ranked *low = spare, *high = items + lower, *end = items + count;
    while (low < spare + lower && high < end) {
        bool is_high = high->rank < low->rank;
        *items++ = *(is_high ? high : low);
        high += is_high;
        low += !is_high;
    }
    memcpy(items, low, (size_t)(spare + lower - low) * sizeof *items);
}

static uint64_t old_rank(const walkers *w, size_t slot) {
    return rank_of(w->x[slot], w->y[slot]);
}

static uint32_t first_sorted_from(const walkers *w, uint64_t rank) {
    size_t slot = w->parked;
    for (size_t above = w->sorted; slot < above;) {
        size_t middle = slot + (above - slot) / 2;
        slot = old_rank(w, middle) < rank ? middle + 1 : slot;
        above = old_rank(w, middle) < rank ? above : middle;
    }
    return (uint32_t)slot;
}

static size_t take_samples(const walkers *w, size_t unparked, size_t stride, ranked *samples) {
    size_t count = 0;
    for (size_t slot = w->parked + stride; slot < w->sorted; slot += stride)
        samples[count++] = (ranked){old_rank(w, slot), (uint32_t)slot};
    size_t in_order = count;
    for (size_t i = stride; i < unparked + w->count - w->sorted; i += stride)
        if (w->next_y[unsorted_slot(w, unparked, i)] != VACATED)
            samples[count++] = ranked_slot(w, unsorted_slot(w, unparked, i));
    if (count > in_order)
        sort_ranked(samples, count, samples + count);
    return count;
}

/* Each worker takes a range of turns. Where strips are few and long, the turns run eastward, so
 * that workers meet across the strips and not all along them. */
static void set_turns(const walkers *w, const team *team) {
    tile *tiles = w->tiles.items;
    uint32_t count = (uint32_t)w->tiles.count;
    for (uint32_t i = 0; i < count; i++)
        tiles[i].in_turn = i;
    if (team->size < 2 || count < 2 ||
        ((tiles[count - 1].rank - tiles[1].rank) >> RANK_STRIP_SHIFT) >
            count / LEAST_TILES_A_LONG_STRIP)
        return;
    ranked *turns = w->scratch.items;
    for (uint32_t i = 0; i < count; i++)
        turns[i] = (ranked){(uint32_t)(tiles[i].rank >> RANK_Y_BITS), i};
    sort_ranked(turns, count, turns + count);
    for (uint32_t i = 0; i < count; i++)
        tiles[i].in_turn = turns[i].slot;
}

bool cut_tiles(walkers *w, memory *memory, const team *team, size_t unparked) {
    size_t all = w->count - w->parked + unparked;
    size_t size = MIN(MAX(all / WANTED_TILES, SMALLEST_TILE), LARGEST_TILE);
    size_t samples_each = unparked + w->count - w->sorted > size ? SAMPLES_FOR_NEWCOMERS : 1;
    size_t stride = size / samples_each, most = all / stride;
    if (!VECTOR_RESERVE(memory, &w->scratch, 2 * most + 2) ||
        !VECTOR_RESERVE(memory, &w->tiles, most / samples_each + 2))
        return false;
    size_t samples = take_samples(w, unparked, stride, w->scratch.items);
    tile *t = w->tiles.items;
    *t = (tile){.old_start = (uint32_t)w->parked, .first_incomer = THRONG_NONE};
    for (size_t i = samples_each - 1; i < samples; i += samples_each, t++) {
        ranked cut = w->scratch.items[i];
        bool was_sorted = cut.slot >= w->parked && cut.slot < w->sorted;
        uint32_t start = was_sorted ? cut.slot : first_sorted_from(w, cut.rank);
        t[1] = (tile){cut.rank >> RANK_Y_BITS << RANK_Y_BITS, .old_start = MAX(start, t->old_start),
                      .first_incomer = THRONG_NONE};
    }
    *++t = (tile){(uint64_t)(w->strip_count + 1) << RANK_STRIP_SHIFT,
                  .old_start = (uint32_t)w->sorted};
    w->tiles.count = (size_t)(t - w->tiles.items);
    set_turns(w, team);
    return true;
}
