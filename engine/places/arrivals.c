/* Reaching an area. At one that is free an agent is served at once, whoever else comes. At any
 * other it joins a list, which the area takes in during its turn. */
#include "places/admission.h"
#include "places/changes.h"
#include "places/crews.h"

#include <string.h>

enum { PREFETCH_DISTANCE = 32, AREA_PREFETCH_DISTANCE = 8, LISTED_ROWS = 1024 };

typedef struct arrival_pass {
    places *places;
    const calendar *calendar;
    uint64_t salt;
    throng_visit *visits; /* With room for one from each arrival. */
    uint32_t waiting;     /* How many have joined a list. */
} arrival_pass;

/* Returns whether the agent was served, and so has a visit. */
static bool arrive(const arrival_pass *pass, area_worker *own, uint32_t row, throng_visit *visit) {
    const places *places = pass->places;
    visitor *visitor = visitor_at(places, row);
    uint32_t area = visitor->area;
    move_to_area(places, visitor);
    set_arrival_tick(places, row, NEVER);
    bool is_clear = bit_get(places->unhindered, area) ||
                    (places->areas[area].is_free && places->areas[area].queue == 0);
    if (!is_clear || needs_crew(places, row)) {
        join_arrivals(places, own, row, area);
        return false;
    }
    headcounts *counts = counts_to_change(places, own, area);
    counts->travelling--;
    uint64_t random_bits = draw(pass->salt, key_at(places->columns, row));
    start_service(places, counts, row, service_ticks(places, row, 0, random_bits), true);
    *visit = visit_of(places, row, area, THRONG_ENTERED | THRONG_SERVED);
    own->digest += visit_hash(places, pass->salt, *visit);
    return true;
}

/* The visitor has been fetched by now, and says which area to fetch. */
static inline __attribute__((always_inline)) void
prefetch_area(const places *places, const area_worker *own, uint32_t row) {
    uint32_t area = visitor_at(places, row)->area;
    __builtin_prefetch(&places->centres[area]);
    prefetch_counts(places, own, area);
}

/* Each job lists its visits from the place of its first arrival, as the piece of its first chunk.
 */
static __attribute__((flatten)) void receive_chunks(void *context, size_t begin, size_t end,
                                                    uint32_t worker) {
    arrival_pass *pass = context;
    const places *places = pass->places;
    const size_t *starts = pass->calendar->index.starts;
    area_worker *own = &places->workers[worker];
    found_rows arriving = calendar_rows(pass->calendar, begin, end);
    uint32_t rows[LISTED_ROWS + LIST_BITS_SLACK], served = 0;
    while (has_more_rows(&arriving)) {
        size_t count = places->kernels->calendar->list_rows(&arriving, LISTED_ROWS, rows);
        for (size_t i = 0; i < MIN(PREFETCH_DISTANCE, count); i++)
            prefetch_for_service(places, rows[i]);
        for (size_t i = 0; i < count; i++) {
            prefetch_for_service(places, rows[MIN(i + PREFETCH_DISTANCE, count - 1)]);
            prefetch_area(places, own, rows[MIN(i + AREA_PREFETCH_DISTANCE, count - 1)]);
            served += arrive(pass, own, rows[i], &pass->visits[starts[begin] + served]);
        }
    }
    add_in_pass(places->team, &pass->waiting, (uint32_t)(starts[end] - starts[begin]) - served);
    for (size_t at = begin; at < end; at++)
        places->pieces.items[at] =
            (listed_visits){.first = (uint32_t)starts[at], .count = at == begin ? served : 0};
}

bool places_receive(places *places) {
    memory *memory = places->arena.memory;
    const calendar *calendar = places->columns->attached[SLOT_ARRIVAL_TICKS].calendar;
    size_t arrivals = find_ticks(places->columns, SLOT_ARRIVAL_TICKS, places_now(places));
    if (arrivals == 0)
        return true;
    if (!VECTOR_RESERVE(memory, &places->visits, places->visits.count + arrivals) ||
        !VECTOR_RESERVE(memory, &places->pieces, calendar->busy_count))
        return false;
    arrival_pass pass = {places, calendar, service_salt(places),
                         places->visits.items + places->visits.count, 0};
    parallel_for(places->team, calendar->busy_count, arrivals, receive_chunks, &pass);
    places_add_pending(places);
    places->arrival_count += pass.waiting;
    FOR_ARRAY(piece, places->pieces.items, pass.waiting < arrivals ? calendar->busy_count : 0) {
        throng_visit *end = places->visits.items + places->visits.count;
        if (piece->count > 0 && end != pass.visits + piece->first)
            memmove(end, pass.visits + piece->first, piece->count * sizeof *end);
        places->visits.count += piece->count;
    }
    return true;
}
