/* Travel by the clock to another agent, who may be moving. It goes in legs, each of which ends
 * before the two could meet, and then heads for where the other is by then. */
#include "places/holders.h"
#include "places/travel.h"

/* An agent that is itself in pursuit counts as where its leg began, so no position waits on
 * another. */
static vec position_of_pursued(const places *places, uint32_t row) {
    return pursued_row(places, row) == THRONG_NONE ? places_position(places, row)
                                                   : visitor_at(places, row)->at;
}

static float metres_covered(const places *places, const visitor *visitor) {
    return (float)(ticks_since(places, visitor->since) * places->tick_seconds) * visitor->speed;
}

vec places_position_anywhere(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    uint32_t pursued = pursued_row(places, row);
    if (pursued == THRONG_NONE)
        return visitor->at;
    vec to = position_of_pursued(places, pursued);
    float whole = distance_between(visitor->at, to), covered = metres_covered(places, visitor);
    if (covered >= whole)
        return is_somewhere(to) ? to : visitor->at;
    return vec_along(visitor->at, vec_from(visitor->at, to), covered / whole);
}

void places_mark_progress(const places *places, uint32_t row) {
    if (places->travel_is_reported)
        return;
    visitor_at(places, row)->at = places_position(places, row);
    visitor_at(places, row)->since = places_now(places);
}

static void end_leg(const places *places, uint32_t row, uint32_t pursued) {
    places_mark_progress(places, row);
    const visitor *own = visitor_at(places, row);
    double metres = distance_between(own->at, position_of_pursued(places, pursued));
    double seconds = metres / (own->speed + visitor_at(places, pursued)->speed);
    double ticks = MIN(MAX(seconds / places->tick_seconds, 1), THRONG_MAX_DURATION_TICKS);
    if (metres > 0)
        set_arrival_tick(places, row, (own->since + (uint32_t)ticks) & CLOCK_MASK);
}

void places_pursue(places *places) {
    const calendar *arrivals = places->columns->attached[SLOT_ARRIVAL_TICKS].calendar;
    if (places->travel_is_reported ||
        find_ticks(places->columns, SLOT_ARRIVAL_TICKS, places_now(places)) == 0)
        return;
    FOR_FOUND_WORDS(word, arrivals, 0, arrivals->busy_count)
        FOR_BITS(row, word * 64, arrivals->index.found[word]) {
            bool is_anywhere =
                *visited_area_at(places, (uint32_t)row) == 2 * places->venue->anywhere;
            uint32_t pursued = is_anywhere ? pursued_row(places, (uint32_t)row) : THRONG_NONE;
            if (pursued != THRONG_NONE)
                end_leg(places, (uint32_t)row, pursued);
        }
}
