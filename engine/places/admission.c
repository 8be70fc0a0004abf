#include "places/admission.h"

#include "places/changes.h"
#include "places/crews.h"

/* The other area may be taking its own turn, so it gets the place back when the tick ends. */
void places_move_claim(const places *places, uint32_t row, claim new_claim) {
    uint32_t other = places_drop_claim(places, row);
    *claim_at(places, row) = new_claim;
    if (other == THRONG_NONE)
        return;
    add_in_pass(places->team, &places->areas[other].released, 1);
    note_change(places, other);
}

/* Counts, up to `enough`, those of this priority or a higher one whom a newcomer must wait for. */
static uint64_t count_ahead(const places *places, uint32_t area, uint32_t priority,
                            uint64_t enough) {
    const line *lines = places->lines + places->venue->areas[area].first_line;
    uint64_t count = 0;
    for (uint32_t i = 0; i <= priority; i++)
        for (uint32_t row = lines[i].front; row != THRONG_NONE && count < enough;
             row = queue_node_at(places, row)->behind)
            count += !awaits_crew(places, row);
    return count;
}

bool is_next(const places *places, uint32_t area, uint32_t priority, uint32_t size) {
    return places->venue->areas[area].batch_least == 0 &&
           (places->areas[area].queue == 0 ||
            (places->venue->has_crews ? count_ahead(places, area, priority, 1) == 0
                                      : places_front(places, area, priority) == THRONG_NONE)) &&
           has_room(places, area, size);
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
    uint64_t longest = (uint64_t)def->longest_queue + (walk_up ? vacant_places(places, area) : 0);
    return places->areas[area].queue >= longest &&
           (!places->venue->has_crews ||
            count_ahead(places, area, def->priority_count, longest) == longest);
}

uint32_t admit(const area_turn *turn, uint32_t size) {
    const places *places = turn->places;
    const area_def *def = &places->venue->areas[turn->area];
    const throng_visit *visits = turn->next_visit - size;
    uint32_t leader = visit_row(visits), wanted = places_wanted(places, turn->area, size);
    /* A batch shares one draw. */
    uint64_t subject = def->batch_least ? ~(uint64_t)turn->area : key_at(places->columns, leader);
    uint32_t ticks = service_ticks(places, leader, size - 1, draw(turn->salt, subject));
    FOR_ARRAY(visit, visits, size) {
        bool takes_place =
            wanted > 0 && (!def->keeps || claimed_area(places, visit_row(visit)) != turn->area);
        start_service(places, &places->counts[turn->area], visit_row(visit), ticks, takes_place);
        wanted -= takes_place;
    }
    area_state *area = &places->areas[turn->area];
    area->next_entry = MAX(area->next_entry, (double)places->tick) + def->entry_gap * size;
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

static void call_from_line(area_turn *turn, uint32_t row) {
    const places *places = turn->places;
    uint32_t waited = places_end_wait(places, row);
    places_leave_line(places, row, turn->area, visitor_at(places, row)->priority, waited);
    places->histories[turn->area].record.waited += waited;
    list_visit(turn, row, THRONG_SERVED);
}

void seat_owner(const area_turn *turn, uint32_t row) {
    const places *places = turn->places;
    uint64_t random_bits = draw(turn->salt, key_at(places->columns, row));
    start_service(places, &places->counts[turn->area], row,
                  service_ticks(places, row, 0, random_bits), false);
}

/* Those of a crew who need a place, as they keep none here. */
static uint32_t count_seatless(const area_turn *turn, uint32_t row) {
    uint32_t count = 0;
    FOR_CREW(member, turn->places, row)
        count += claimed_area(turn->places, member) != turn->area;
    return count;
}

/* Serves a crew that has gathered, which may stand anywhere in the lines. `behind` is kept on the
 * first after this member that is still in line. Returns what its service takes. */
static uint32_t admit_crew(area_turn *turn, uint32_t row, uint32_t *behind) {
    const places *places = turn->places;
    FOR_CREW(member, places, row) {
        if (*behind == member)
            *behind = queue_node_at(places, member)->behind;
        call_from_line(turn, member);
    }
    return admit(turn, places->domain->actions[visitor_at(places, row)->action].crew);
}

static void admit_owners(area_turn *turn) {
    const places *places = turn->places;
    const area_def *def = &places->venue->areas[turn->area];
    places->areas[turn->area].may_hold_owners = false;
    for (uint32_t priority = 0; priority <= def->priority_count; priority++) {
        uint32_t behind = places->lines[def->first_line + priority].front;
        for (uint32_t row; (row = behind) != THRONG_NONE;) {
            behind = queue_node_at(places, row)->behind;
            if (claimed_area(places, row) != turn->area)
                continue;
            if (!needs_crew(places, row)) {
                call_from_line(turn, row);
                seat_owner(turn, row);
            } else if (places_is_crew_gathered(places, row) && count_seatless(turn, row) == 0) {
                admit_crew(turn, row, &behind);
            }
        }
    }
}

/* Moves `behind` past a party of this size. Returns whether any member passes, or there is no test.
 */
static bool step_over_party(const places *places, uint32_t size, visitor_test *test,
                            uint32_t *behind) {
    bool passes = !test;
    for (uint32_t i = 0; i < size; i++, *behind = queue_node_at(places, *behind)->behind)
        passes = passes || test(places->distances.context, *behind);
    return passes;
}

static uint32_t admit_party(area_turn *turn, uint32_t row, uint32_t size, uint32_t behind) {
    for (; row != behind; row = queue_node_at(turn->places, row)->behind)
        call_from_line(turn, row);
    return admit(turn, size);
}

/* How many in line, from this one on, are served as a party. A crew's members stand apart. */
static uint32_t served_together(const area_turn *turn, uint32_t row) {
    return needs_crew(turn->places, row) || turn->places->venue->areas[turn->area].serves_singly
               ? 1
               : party_size(turn->places, row);
}

static uint32_t count_heads(const places *places, uint32_t row, uint32_t party) {
    return needs_crew(places, row) ? places->domain->actions[visitor_at(places, row)->action].crew
                                   : party;
}

/* Serves parties in order until one does not fit. If there is a test, it passes over those of which
 * no member passes. It always passes over a crew that has yet to gather, and any who would make
 * more than `most` in all. Returns what the longest timed service takes. */
static uint32_t admit_in_order(area_turn *turn, visitor_test *test, uint32_t most) {
    const places *places = turn->places;
    const area_def *def = &places->venue->areas[turn->area];
    uint32_t longest = 0;
    for (uint32_t priority = 0; priority <= def->priority_count; priority++) {
        uint32_t behind = places->lines[def->first_line + priority].front;
        for (uint32_t row;
             (row = behind) != THRONG_NONE && most > 0 && has_room(places, turn->area, 1);) {
            bool is_crew = needs_crew(places, row);
            uint32_t size = served_together(turn, row), heads = count_heads(places, row, size);
            if (!step_over_party(places, size, test, &behind) || awaits_crew(places, row) ||
                heads > most)
                continue;
            most -= heads;
            if (!has_room(places, turn->area, is_crew ? count_seatless(turn, row) : size))
                return longest;
            uint32_t ticks =
                is_crew ? admit_crew(turn, row, &behind) : admit_party(turn, row, size, behind);
            longest = ticks == NEVER ? longest : MAX(longest, ticks);
        }
    }
    return longest;
}

void admit_from_lines(area_turn *turn) {
    const places *places = turn->places;
    const area_state *area = &places->areas[turn->area];
    if (area->may_hold_owners && area->open)
        admit_owners(turn);
    if (area->queue > 0 && places->venue->areas[turn->area].batch_least == 0)
        admit_in_order(turn, places->distances.has_reached, UINT32_MAX);
}

uint32_t places_serve_door(places *places, uint32_t area, uint32_t most) {
    throng_visit *first = places->visits.items + places->visits.count;
    area_turn turn = {places, area, service_salt(places), first};
    places->areas[area].is_held = false;
    admit_in_order(&turn, places->distances.has_reached, most);
    places->areas[area].is_held = true;
    uint32_t count = (uint32_t)(turn.next_visit - first);
    FOR_ARRAY(visit, first, count)
        places->workers[0].digest += visit_hash(places, turn.salt, *visit);
    places->visits.count += count;
    places->queued -= count;
    if (count > 0)
        note_change(places, area);
    return count;
}

/* The tick of the last departure that was due by now, or of the one `later` after that. */
static uint64_t departure_tick(const places *places, double every, uint64_t later) {
    uint64_t departures = (uint64_t)exact_ticks((double)places->tick * places->tick_seconds, every);
    return tick_at((double)(departures + later) * every, places->tick_seconds);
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

void admit_batch(area_turn *turn, const uint64_t *globals) {
    const places *places = turn->places;
    const area_def *def = &places->venue->areas[turn->area];
    if (places->counts[turn->area].serving > 0 ||
        (def->batch_every > 0 && departure_tick(places, def->batch_every, 0) != places->tick) ||
        (def->batch_when && !test_passes(def->batch_when, globals[def->batch_when->word])) ||
        !are_enough_in_line(places, turn->area))
        return;
    const throng_visit *first = turn->next_visit;
    uint32_t inside = admit_in_order(turn, places->distances.has_reached, UINT32_MAX);
    uint32_t outside = admit_in_order(turn, places->distances.has_way, UINT32_MAX);
    /* The slowest party holds up the rest. The host ends its own actions, and no others. */
    for (const throng_visit *visit = first; visit < turn->next_visit; visit++)
        if (places->columns->due[visit_row(visit)] != NEVER)
            end_service_after(places, visit_row(visit), MAX(inside, outside));
}

uint64_t next_admission(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    uint64_t next = places->tick + 1;
    if (places->distances.has_reached) /* On a floor, any step may bring someone near enough. */
        return next;
    if (def->batch_least > 0 && def->batch_every > 0)
        return MAX(departure_tick(places, def->batch_every, 1), next);
    double next_entry = places->areas[area].next_entry;
    /* Rounding may put this a tick early, and the area is then asked again. */
    return next_entry < (double)next - 1e-9 ? NO_TICK
                                            : MAX((uint64_t)MIN(next_entry, 0x1p62), next);
}
