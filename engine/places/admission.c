#include "places/admission.h"

#include "crowd/durations.h"

uint32_t service_ticks(const places *places, uint32_t row, uint32_t companions, uint64_t luck) {
    const action *action = &places->domain->actions[visitor_at(places, row)->action];
    if (action->takes.distribution == THRONG_HOST)
        return NEVER;
    double seconds = service_seconds(places->domain, action, places->columns->words, row, luck);
    return round_ticks(seconds + action->per_member * companions, places->tick_seconds, 1, luck);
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
    if (places->venue->sites[visitor->area].keeps && claimed_area(places, row) != visitor->area) {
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
    return size == 1 || places->venue->sites[area].counts_groups ? 1
           : capacity                                            ? MIN(size, capacity)
                                                                 : size;
}

bool has_room(const places *places, uint32_t index, uint32_t size) {
    const area *area = &places->areas[index];
    return area->open && area->next_entry < (double)places->tick + 1 - 1e-9 &&
           (area->capacity == 0 ||
            (uint64_t)places->counts[index].in_use + places_wanted(places, index, size) <=
                area->capacity);
}

uint32_t admit(places *places, party party, uint64_t salt) {
    const throng_visit *visits = places->visits.items + party.first_visit;
    uint32_t leader = visit_row(visits), wanted = places_wanted(places, party.area, party.size);
    /* A batch shares one draw. */
    uint64_t subject = places->venue->sites[party.area].batch_least
                           ? ~(uint64_t)party.area
                           : key_at(places->columns, leader);
    uint32_t ticks = service_ticks(places, leader, party.size - 1, draw(salt, subject));
    for (uint32_t member = 0; member < party.size; member++)
        start_service(places, places->counts, visit_row(&visits[member]), ticks, member < wanted);
    area *area = &places->areas[party.area];
    area->next_entry = MAX(area->next_entry, (double)places->tick) +
                       places->venue->sites[party.area].entry_gap * party.size;
    return ticks;
}

static uint32_t party_size(const places *places, uint32_t front) {
    uint32_t size = 1;
    for (uint32_t row = link_at(places, front)->behind;
         row != THRONG_NONE && size < THRONG_MAX_GROUP && same_group(places, row, front) &&
         visitor_at(places, row)->action == visitor_at(places, front)->action;
         row = link_at(places, row)->behind)
        size++;
    return size;
}

static void call_from_line(places *places, uint32_t row, uint32_t area) {
    area_record *record = &places->areas[area].record;
    uint32_t waited = ticks_since(places, visitor_at(places, row)->since);
    record->waited += waited;
    record->longest_wait = MAX(record->longest_wait, waited);
    places_leave_line(places, row);
    list_visit(places, row, area, THRONG_SERVED);
}

void seat_owner(places *places, uint32_t row, uint64_t salt) {
    uint64_t luck = draw(salt, key_at(places->columns, row));
    start_service(places, places->counts, row, service_ticks(places, row, 0, luck), false);
}

static void admit_owners(places *places, uint32_t area, uint64_t salt) {
    const site *site = &places->venue->sites[area];
    places->areas[area].may_hold_owners = false;
    for (uint32_t priority = 0; priority <= site->priority_count; priority++) {
        uint32_t behind = places->lines[site->first_line + priority].front;
        for (uint32_t row; (row = behind) != THRONG_NONE;) {
            behind = link_at(places, row)->behind;
            if (claimed_area(places, row) != area)
                continue;
            call_from_line(places, row, area);
            seat_owner(places, row, salt);
        }
    }
}

/* Returns what its service takes, or 0 if the party at the front cannot come in. */
static uint32_t admit_front(places *places, uint32_t area, uint64_t salt) {
    uint32_t row = places_front(places, area, places->venue->sites[area].priority_count);
    party party = {area, row == THRONG_NONE ? 0 : party_size(places, row), places->visits.count};
    if (party.size == 0 || !has_room(places, area, party.size))
        return 0;
    for (uint32_t member = 0; member < party.size; member++, row = link_at(places, row)->behind)
        call_from_line(places, row, area);
    return admit(places, party, salt);
}

void admit_from_lines(places *places, uint64_t salt) {
    for (uint32_t index = 0; places->queued > 0 && index < places->venue->site_count; index++) {
        const area *area = &places->areas[index];
        if (area->may_hold_owners && area->open)
            admit_owners(places, index, salt);
        while (has_room(places, index, 1) && area->queue > 0 &&
               places->venue->sites[index].batch_least == 0 && admit_front(places, index, salt) > 0)
            continue;
    }
}

static bool is_departure_time(const places *places, double every) {
    uint64_t departures = (uint64_t)exact_ticks((double)places->tick * places->tick_seconds, every);
    return tick_at((double)departures * every, places->tick_seconds) == places->tick;
}

void admit_batch(places *places, uint32_t area, const uint64_t *globals, uint64_t salt) {
    const site *site = &places->venue->sites[area];
    uint32_t capacity = places->areas[area].capacity;
    if (places->counts[area].serving > 0 ||
        places->areas[area].queue <
            (capacity ? MIN(site->batch_least, capacity) : site->batch_least) ||
        (site->batch_every > 0 && !is_departure_time(places, site->batch_every)) ||
        (site->batch_when && !test_passes(site->batch_when, globals[site->batch_when->word])))
        return;
    /* The slowest party holds up the rest. */
    size_t first = places->visits.count;
    uint32_t longest = 0;
    for (uint32_t ticks; (ticks = admit_front(places, area, salt)) > 0;)
        longest = MAX(longest, ticks);
    for (size_t visit = first; visit < places->visits.count; visit++)
        set_due(places, visit_row(&places->visits.items[visit]), longest);
}
