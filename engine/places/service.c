/* Reaching an area: being served at once, joining the line, or being sent elsewhere. */
#include "places/admission.h"

enum { PREFETCH_DISTANCE = 12 };

typedef struct arrival_pass {
    places *places;
    uint64_t salt;
    size_t first_visit; /* Where the visits of those who have just arrived are listed. */
} arrival_pass;

static void reach_area(places *places, headcounts *counts, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    vec centre = places->venue->areas[visitor->area].centre;
    if (!places->travel_is_reported && is_somewhere(centre))
        visitor->at = centre;
    counts[visitor->area].travelling--;
    *arrival_tick_at(places, row) = NEVER;
}

static uint64_t visit_hash(const arrival_pass *pass, uint32_t row, throng_visit visit) {
    return draw(pass->salt, key_at(pass->places->columns, row)) *
           (((uint64_t)visit.area << 8) + visit.flags);
}

static void digest_visits(const arrival_pass *pass, size_t first) {
    places *places = pass->places;
    FOR_ARRAY(visit, places->visits.items + first, places->visits.count - first)
        places->workers[0].digest += visit_hash(pass, visit_row(visit), *visit);
}

/* A visit with no flags is left for the ordered part of the pass. */
static throng_visit arrive_freely(const arrival_pass *pass, area_worker *own, uint32_t row) {
    places *places = pass->places;
    throng_visit visit = {agent_id(row, places->columns->numbers[row]),
                          visitor_at(places, row)->area, 0};
    if (!places->areas[visit.area].is_free || places->areas[visit.area].queue > 0) {
        own->deferred++;
        return visit;
    }
    reach_area(places, own->counts, row);
    uint64_t random_bits = draw(pass->salt, key_at(places->columns, row));
    start_service(places, own->counts, row, service_ticks(places, row, 0, random_bits), true);
    visit.flags = THRONG_ENTERED | THRONG_SERVED;
    own->digest += visit_hash(pass, row, visit);
    return visit;
}

static inline __attribute__((always_inline)) void prefetch_arrival(const places *places,
                                                                   uint32_t row) {
    __builtin_prefetch(visitor_at(places, row), 1);
    __builtin_prefetch(&visitor_at(places, row)->since + 1, 1);
    __builtin_prefetch(arrival_tick_at(places, row), 1);
    __builtin_prefetch(&places->served_at.items[row], 1);
    __builtin_prefetch(&places->columns->numbers[row]);
    __builtin_prefetch(&places->columns->due[row], 1);
}

static __attribute__((flatten)) void receive_freely(void *context, size_t begin, size_t end,
                                                    uint32_t worker) {
    const arrival_pass *pass = context;
    places *places = pass->places;
    area_worker *own = &places->workers[worker];
    throng_visit *visit =
        places->visits.items + pass->first_visit + places->columns->chunk_starts[begin];
    uint32_t rows[2 * CHUNK_ROWS];
    own->has_counts = true;
    for (size_t chunk = begin; chunk < end;) {
        size_t count = 0;
        while (chunk < end && count < CHUNK_ROWS)
            count += places_list_arrivals(places, chunk++, rows + count);
        for (size_t i = 0; i < count; i++) {
            prefetch_arrival(places, rows[MIN(i + PREFETCH_DISTANCE, count - 1)]);
            *visit++ = arrive_freely(pass, own, rows[i]);
        }
    }
}

static void turn_away(const arrival_pass *pass, const keyed *members, party party) {
    places *places = pass->places;
    uint32_t leader = members->row, action = visitor_at(places, leader)->action;
    uint64_t random_bits = draw(~pass->salt, key_at(places->columns, leader));
    uint32_t other = places_choose_in_turn(places, leader, action, party.size, random_bits);
    places->areas[party.area].record.turned_away += party.size;
    FOR_ARRAY(member, members, party.size) {
        if (other == THRONG_NONE)
            visitor_at(places, member->row)->stage = NO_VISIT;
        else
            places_set_out(places, places->counts, member->row, action, other, 1, random_bits);
        list_visit(places, member->row, other == THRONG_NONE ? party.area : other,
                   other == THRONG_NONE ? THRONG_TURNED_AWAY : THRONG_DIVERTED);
    }
}

static void receive_party(const arrival_pass *pass, const keyed *members, party party) {
    places *places = pass->places;
    uint32_t priority = places_priority(places, members->row, party.area);
    bool has_turn = is_next(places, party.area, priority, party.size);
    bool served = has_turn && has_reached_area(places, members->row);
    if (!has_turn && is_line_full(places, party.area)) {
        turn_away(pass, members, party);
        return;
    }
    FOR_ARRAY(member, members, party.size) {
        list_visit(places, member->row, party.area,
                   THRONG_ENTERED | (served ? THRONG_SERVED : THRONG_QUEUED));
        if (served)
            continue;
        visitor *visitor = visitor_at(places, member->row);
        visitor->stage = IN_QUEUE;
        visitor->priority = priority;
        visitor->since = places_now(places);
        places_join_line(places, member->row);
    }
    if (served)
        admit(places, party, pass->salt);
}

static bool returns_to_claim(const places *places, uint32_t row) {
    uint32_t area = visitor_at(places, row)->area;
    return claimed_area(places, row) == area && places->areas[area].open;
}

static bool come_together(const places *places, uint32_t a, uint32_t b) {
    return same_group(places, a, b) && visitor_at(places, a)->area == visitor_at(places, b)->area &&
           visitor_at(places, a)->action == visitor_at(places, b)->action &&
           !returns_to_claim(places, b);
}

static void receive_in_order(const arrival_pass *pass, uint32_t next_number) {
    places *places = pass->places;
    size_t count = 0, listed = places->visits.count;
    places->visits.count = pass->first_visit;
    for (size_t at = pass->first_visit; at < listed; at++) {
        throng_visit visit = places->visits.items[at];
        if (visit.flags != 0) {
            places->visits.items[places->visits.count++] = visit;
            continue;
        }
        places->deferred.items[count++] =
            (keyed){(uint32_t)(visit.agent >> 32) - next_number, visit_row(&visit), 0};
    }
    const keyed *next = sort_keyed(places->deferred.items, count), *end = next + count;
    size_t first_ordered = places->visits.count;
    places->round++;
    while (next < end) {
        uint32_t row = next->row;
        party party = {visitor_at(places, row)->area, 1, places->visits.count};
        bool returns = returns_to_claim(places, row);
        while (!returns && next + party.size < end && party.size < THRONG_MAX_GROUP &&
               come_together(places, row, next[party.size].row))
            party.size++;
        for (uint32_t member = 0; member < party.size; member++)
            reach_area(places, places->counts, next[member].row);
        if (returns) {
            list_visit(places, row, party.area, THRONG_ENTERED | THRONG_SERVED);
            seat_owner(places, row, pass->salt);
        } else {
            receive_party(pass, next, party);
        }
        next += party.size;
    }
    digest_visits(pass, first_ordered);
}

static void keep_records(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    places *places = context;
    for (size_t index = begin; index < end; index++) {
        area_state *area = &places->areas[index];
        area_record *record = &area->record;
        headcounts *counts = &places->counts[index];
        record->ticks++;
        record->served += counts->served_lately;
        record->queue_ticks += area->queue;
        record->in_use_ticks += counts->in_use;
        uint32_t open_places = area->open ? place_count(area) : 0;
        record->limited_use_ticks += MIN(counts->in_use, open_places);
        record->capacity_ticks += open_places;
        record->longest_queue = MAX(record->longest_queue, area->queue);
        record->most_in_use = MAX(record->most_in_use, counts->in_use);
        counts->served_lately = 0;
    }
}

bool places_receive(places *places, const uint64_t *globals, uint32_t next_number) {
    const venue *venue = places->venue;
    arrival_pass pass = {places, salt_for(places->seed, FOR_SERVICE, places->tick), 0};
    size_t arrivals, staying = places->visits.count;
    if (!places_find_arrivals(places, &arrivals) ||
        !VECTOR_RESERVE(places->arena.memory, &places->visits,
                        staying + places->queued + 2 * arrivals) ||
        !VECTOR_RESERVE(places->arena.memory, &places->deferred, 2 * arrivals)) {
        places->soonest.count = 0; /* The next try must find the same arrivals. */
        return false;
    }

    admit_from_lines(places, pass.salt);
    digest_visits(&pass, staying);

    pass.first_visit = places->visits.count;
    parallel_for(places->team, chunk_count(places->columns), arrivals, receive_freely, &pass);
    places->visits.count += arrivals;
    if (places_merge_counts(places) > 0)
        receive_in_order(&pass, next_number);

    size_t first_batched = places->visits.count;
    for (uint32_t area = 0; places->has_batches && area < venue->area_count; area++)
        if (places->areas[area].queue > 0 && venue->areas[area].batch_least > 0)
            admit_batch(places, area, globals, pass.salt);
    digest_visits(&pass, first_batched);
    parallel_for(places->team, venue->area_count, venue->area_count, keep_records, places);
    return true;
}
