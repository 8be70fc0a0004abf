/* Finding who arrives in this tick. Few do, so a note of each group's soonest arrival saves reading
 * the arrival ticks of all the others. */
#include "places/places.h"

enum { CHUNK_GROUPS = CHUNK_ROWS / TICKS_A_GROUP };

static void find_in_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    places *places = context;
    columns *columns = places->columns;
    for (size_t chunk = begin; chunk < end; chunk++) {
        size_t first = chunk * CHUNK_GROUPS;
        uint32_t groups[CHUNK_GROUPS + LIST_BITS_SLACK];
        uint64_t due[CHUNK_GROUPS / 64];
        size_t word = 0, last = columns->used / TICKS_A_GROUP - first;
        places->kernels->find_equal(places->soonest.items + first, LENGTH(due), places_now(places),
                                    due);
        size_t count = places->kernels->list_bits(due, &word, LENGTH(due), CHUNK_GROUPS, groups);
        while (count > 0 && groups[count - 1] >= last)
            count--;
        uint32_t *arriving = places->arriving.items + first;
        columns->chunk_starts[chunk + 1] = places->kernels->find_due_in_groups(
            arrival_tick_at(places, (uint32_t)(chunk * CHUNK_ROWS)), groups, count,
            places_now(places), places->soonest.items + first, arriving);
    }
}

bool places_find_arrivals(places *places, size_t *arrivals) {
    columns *columns = places->columns;
    size_t chunks = chunk_count(columns), groups = chunks * CHUNK_GROUPS;
    if (!VECTOR_RESERVE(places->arena.memory, &places->soonest, groups) ||
        !VECTOR_RESERVE(places->arena.memory, &places->arriving, groups))
        return false;
    while (places->soonest.count < groups)
        places->soonest.items[places->soonest.count++] = places_now(places);
    places->soonest.count = groups;
    parallel_for(places->team, chunks, columns->used, find_in_chunks, places);
    *arrivals = columns_sum_chunks(columns);
    return true;
}

size_t places_list_arrivals(const places *places, size_t chunk, uint32_t *rows) {
    const size_t *starts = places->columns->chunk_starts;
    const uint32_t *arriving = places->arriving.items + chunk * CHUNK_GROUPS;
    size_t count = starts[chunk + 1] - starts[chunk];
    /* One row a round, with no inner loop whose length would be mispredicted. */
    for (uint32_t i = 0, taken = 0; i < count; i++) {
        uint32_t bits = (uint16_t)*arriving & ~taken, first = *arriving >> 16;
        rows[i] = (uint32_t)(chunk * CHUNK_ROWS) + first * TICKS_A_GROUP + lowest_bit(bits);
        bool is_last = (bits & (bits - 1)) == 0;
        taken = (bits ^ (bits - 1)) & ((uint32_t)is_last - 1);
        arriving += is_last;
    }
    return count;
}
