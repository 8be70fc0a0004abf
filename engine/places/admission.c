#include "places/admission.h"

#include "crowd/durations.h"

uint32_t service_ticks(const places *places, uint32_t row, uint32_t companions,
                       uint64_t random_bits) {
    const action *action = &places->domain->actions[visitor_at(places, row)->action];
    if (action->takes.distribution == THRONG_HOST)
        return NEVER;
    double seconds =
        service_seconds(places->domain, action, places->columns->words, row, random_bits);
    return round_ticks(seconds + action->per_member * companions, places->tick_seconds, 1,
                       random_bits);
}

static void set_due(places *places, uint32_t row, uint32_t ticks) {
    places->columns->due[row] = ticks == NEVER ? NEVER : (places_now(places) + ticks) & CLOCK_MASK;
}

void start_service(places *places, headcounts *counts, uint32_t row, uint32_t ticks,
                   bool takes_place) {
    visitor *visitor = visitor_at(places, row);
    headcounts *own = &counts[visitor->area];
    own->serving++;
    own->served_lately++;
    own->in_use += takes_place;
    if (places->venue->areas[visitor->area].keeps && claimed_area(places, row) != visitor->area) {
        places_drop_claim(places, counts, row);
        *claim_at(places, row) = (claim){visitor->area + 1, takes_place};
        takes_place = false;
    }
    note_service(places, row, visitor->area);
    visitor->stage = IN_SERVICE;
    visitor->takes_place = takes_place;
    visitor->since = places_now(places);
    set_due(places, row, ticks);
}

static uint32_t places_wanted(const places *places, uint32_t area, uint32_t size) {
    uint32_t capacity = places->areas[area].capacity;
    return size == 1 || places->venue->areas[area].counts_groups ? 1
           : capacity                                            ? MIN(size, capacity)
                                                                 : size;
}

bool has_room(const places *places, uint32_t index, uint32_t size) {
    const area_state *area = &places->areas[index];
    return can_serve(area) && area->next_entry < (double)places->tick + 1 - 1e-9 &&
           (area->capacity == 0 ||
            (uint64_t)places->counts[index].in_use + places_wanted(places, index, size) <=
                area->capacity);
}

bool is_next(const places *places, uint32_t area, uint32_t priority, uint32_t size) {
    return places->venue->areas[area].batch_least == 0 &&
           places_front(places, area, priority) == THRONG_NONE && has_room(places, area, size);
}

uint32_t vacant_places(const places *places, uint32_t index) {
    const area_state *area = &places->areas[index];
    if (!can_serve(area))
        return 0;
    return area->capacity == 0 ? UINT32_MAX
                               : area->capacity - MIN(places->counts[index].in_use, area->capacity);
}

/* On a floor, those in line for whom a place is vacant are only walking up to it. */
bool is_line_full(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    bool walk_up = places->distances.has_reached && def->entry_gap == 0 && def->batch_least == 0;
    return places->areas[area].queue >=
           (uint64_t)def->longest_queue + (walk_up ? vacant_places(places, area) : 0);
}

uint32_t admit(places *places, party party, uint64_t salt) {
    const throng_visit *visits = places->visits.items + party.first_visit;
    uint32_t leader = visit_row(visits), wanted = places_wanted(places, party.area, party.size);
    /* A batch shares one draw. */
    uint64_t subject = places->venue->areas[party.area].batch_least
                           ? ~(uint64_t)party.area
                           : key_at(places->columns, leader);
    uint32_t ticks = service_ticks(places, leader, party.size - 1, draw(salt, subject));
    for (uint32_t member = 0; member < party.size; member++)
        start_service(places, places->counts, visit_row(&visits[member]), ticks, member < wanted);
    area_state *area = &places->areas[party.area];
    area->next_entry = MAX(area->next_entry, (double)places->tick) +
                       places->venue->areas[party.area].entry_gap * party.size;
    return ticks;
}

static uint32_t party_size(const places *places, uint32_t front) {
    uint32_t size = 1;
    for (uint32_t row = queue_node_at(places, front)->behind;
         row != THRONG_NONE && size < THRONG_MAX_GROUP && same_group(places, row, front) &&
         visitor_at(places, row)->action == visitor_at(places, front)->action;
         row = queue_node_at(places, row)->behind)
        size++;
    return size;
}

static void call_from_line(places *places, uint32_t row, uint32_t area) {
    places->areas[area].record.waited += places_leave_line(places, row);
    list_visit(places, row, area, THRONG_SERVED);
}

void seat_owner(places *places, uint32_t row, uint64_t salt) {
    uint64_t random_bits = draw(salt, key_at(places->columns, row));
    start_service(places, places->counts, row, service_ticks(places, row, 0, random_bits), false);
}

static void admit_owners(places *places, uint32_t area, uint64_t salt) {
    const area_def *def = &places->venue->areas[area];
    places->areas[area].may_hold_owners = false;
    for (uint32_t priority = 0; priority <= def->priority_count; priority++) {
        uint32_t behind = places->lines[def->first_line + priority].front;
        for (uint32_t row; (row = behind) != THRONG_NONE;) {
            behind = queue_node_at(places, row)->behind;
            if (claimed_area(places, row) != area)
                continue;
            call_from_line(places, row, area);
            seat_owner(places, row, salt);
        }
    }
}

/* Serves parties in order until one does not fit. If there is a test, it passes over those of which
 * no member passes. Returns what the longest service takes. */
static uint32_t admit_in_order(places *places, uint32_t area, visitor_test *test, uint64_t salt) {
    const area_def *def = &places->venue->areas[area];
    uint32_t longest = 0;
    for (uint32_t priority = 0; priority <= def->priority_count; priority++) {
        uint32_t behind = places->lines[def->first_line + priority].front;
        for (uint32_t row; (row = behind) != THRONG_NONE && has_room(places, area, 1);) {
            party party = {area, party_size(places, row), places->visits.count};
            bool passes = !test;
            for (uint32_t i = 0; i < party.size;
                 i++, behind = queue_node_at(places, behind)->behind)
                passes = passes || test(places->distances.context, behind);
            if (!passes)
                continue;
            if (!has_room(places, area, party.size))
                return longest;
            for (; row != behind; row = queue_node_at(places, row)->behind)
                call_from_line(places, row, area);
            uint32_t ticks = admit(places, party, salt);
            longest = MAX(longest, ticks);
        }
    }
    return longest;
}

void admit_from_lines(places *places, uint64_t salt) {
    for (uint32_t index = 0; places->queued > 0 && index < places->venue->area_count; index++) {
        const area_state *area = &places->areas[index];
        if (area->may_hold_owners && area->open)
            admit_owners(places, index, salt);
        if (has_room(places, index, 1) && area->queue > 0 &&
            places->venue->areas[index].batch_least == 0)
            admit_in_order(places, index, places->distances.has_reached, salt);
    }
}

static bool is_departure_time(const places *places, double every) {
    uint64_t departures = (uint64_t)exact_ticks((double)places->tick * places->tick_seconds, every);
    return tick_at((double)departures * every, places->tick_seconds) == places->tick;
}

/* Those who are cut off from the area do not count. */
static bool are_enough_in_line(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    uint32_t missing = batch_size(def, places->areas[area].capacity);
    if (!places->distances.has_way || places->areas[area].queue < missing)
        return places->areas[area].queue >= missing;
    for (uint32_t priority = 0; priority <= def->priority_count; priority++)
        for (uint32_t row = places->lines[def->first_line + priority].front;
             row != THRONG_NONE && missing > 0; row = queue_node_at(places, row)->behind)
            missing -= places->distances.has_way(places->distances.context, row);
    return missing == 0;
}

void admit_batch(places *places, uint32_t area, const uint64_t *globals, uint64_t salt) {
    const area_def *def = &places->venue->areas[area];
    if (places->counts[area].serving > 0 ||
        (def->batch_every > 0 && !is_departure_time(places, def->batch_every)) ||
        (def->batch_when && !test_passes(def->batch_when, globals[def->batch_when->word])) ||
        !are_enough_in_line(places, area))
        return;
    size_t first = places->visits.count;
    uint32_t inside = admit_in_order(places, area, places->distances.has_reached, salt);
    uint32_t outside = admit_in_order(places, area, places->distances.has_way, salt);
    /* The slowest party holds up the rest. */
    for (size_t visit = first; visit < places->visits.count; visit++)
        set_due(places, visit_row(&places->visits.items[visit]), MAX(inside, outside));
}
