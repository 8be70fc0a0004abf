/* Each line is a list linked through the agents' rows, so joining and leaving never allocate. */
#include "places/places.h"

static line *line_of(const places *places, uint32_t area, uint32_t priority) {
    return &places->lines[places->venue->areas[area].first_line + priority];
}

void places_join_line(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    line *line = line_of(places, visitor->area, visitor->priority);
    *queue_node_at(places, row) = (queue_node){line->back, THRONG_NONE};
    *(line->back == THRONG_NONE ? &line->front : &queue_node_at(places, line->back)->behind) = row;
    line->back = row;
    places->areas[visitor->area].queue++;
    if (places->areas[visitor->area].is_free)
        __atomic_fetch_and(&places->unhindered[visitor->area / 64], ~bit_mask(visitor->area),
                           __ATOMIC_RELAXED);
    places->areas[visitor->area].may_hold_owners |= claimed_area(places, row) == visitor->area;
}

void places_leave_line(const places *places, uint32_t row, uint32_t area, uint32_t priority,
                       uint32_t waited) {
    line *line = line_of(places, area, priority);
    queue_node left = *queue_node_at(places, row);
    *(left.ahead == THRONG_NONE ? &line->front : &queue_node_at(places, left.ahead)->behind) =
        left.behind;
    *(left.behind == THRONG_NONE ? &line->back : &queue_node_at(places, left.behind)->ahead) =
        left.ahead;
    places->areas[area].queue--;
    area_record *record = &places->histories[area].record;
    record->longest_wait = MAX(record->longest_wait, waited);
}

uint32_t places_end_wait(const places *places, uint32_t row) {
    uint32_t waited = ticks_since(places, visitor_at(places, row)->since);
    add_delay(places, row, waited * places->tick_seconds);
    return waited;
}

uint32_t places_longest_wait(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    uint32_t longest = places->histories[area].record.longest_wait;
    FOR_ARRAY(line, places->lines + def->first_line, def->priority_count + 1)
        if (line->front != THRONG_NONE)
            longest = MAX(longest, ticks_since(places, visitor_at(places, line->front)->since));
    return longest;
}
