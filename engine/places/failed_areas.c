#include "places/failed_areas.h"

bool places_is_avoided(const places *places, const failed_area *failure) {
    return failure->until > places->tick &&
           row_of(places->columns, failure->agent) != THRONG_NONE &&
           places_area_index(places, failure->area) != THRONG_NONE;
}

void places_fail_area(places *places, failed_area failure) {
    failed_areas *all = &places->failures;
    multimap_add(&all->by_row, (uint32_t)failure.agent - 1, (uint32_t)all->list.count);
    all->list.items[all->list.count++] = failure;
    all->last_tick = MAX(all->last_tick, failure.until);
}

/* Failures that no longer count are dropped only when room runs out. */
bool places_reserve_failures(places *places, size_t count) {
    failed_areas *all = &places->failures;
    size_t old_count = all->list.count, room = count;
    if (old_count + count <= all->by_row.capacity)
        return true;
    FOR_EACH(failure, all->list)
        room += (size_t)2 * places_is_avoided(places, failure);
    if (!VECTOR_RESERVE(places->arena.memory, &all->list, 2 * room + 64) ||
        !multimap_renew(&all->by_row, places->arena.memory, room))
        return false;
    all->list.count = 0;
    FOR_ARRAY(failure, all->list.items, old_count)
        if (places_is_avoided(places, failure))
            places_fail_area(places, *failure);
    return true;
}

bool places_find_failure(const places *places, uint32_t row, uint32_t area) {
    FOR_PAIRS(pair, &places->failures.by_row, row) {
        const failed_area *failure = &places->failures.list.items[pair->value];
        if ((area == THRONG_NONE || failure->area == places_area_id(places, area)) &&
            places_is_avoided(places, failure))
            return true;
    }
    return false;
}
