/* One agent's way to an area, and the end of its visit. */
#include "places/travel.h"

#include "places/assignment.h"
#include "places/changes.h"

void places_time_travel(const places *places, uint32_t row, uint32_t least_ticks,
                        uint64_t random_bits) {
    uint32_t now = visitor_at(places, row)->since = places_now(places);
    if (!places->travel_is_reported)
        set_arrival_tick(places, row,
                         (now + places_travel_ticks(places, row, least_ticks, random_bits)) &
                             CLOCK_MASK);
}

void places_redirect(places *places, uint32_t row, vec at, float speed) {
    report_change(places, row);
    visitor *visitor = visitor_at(places, row);
    visitor->at = at;
    visitor->speed = speed;
    if (visitor->stage == TRAVELLING && *arrival_tick_at(places, row) == places_now(places) &&
        visitor->area == places->venue->anywhere && !places->travel_is_reported)
        visitor->since = places_now(places); /* Its leg ends here. */
    else if (visitor->stage == TRAVELLING && *arrival_tick_at(places, row) != places_now(places) &&
             !awaits_host(places, row))
        places_time_travel(
            places, row, 0,
            draw(salt_for(places->seed, FOR_SPEED, places->tick), key_at(places->columns, row)));
}

uint32_t places_drop_claim(const places *places, uint32_t row) {
    uint32_t area = claimed_area(places, row);
    if (area == THRONG_NONE)
        return THRONG_NONE;
    bool takes_place = claim_at(places, row)->takes_place;
    *claim_at(places, row) = (claim){0};
    visitor *visitor = visitor_at(places, row);
    if (visitor->stage != IN_SERVICE || visitor->area != area)
        return takes_place ? area : THRONG_NONE;
    /* One who is still being served there has the place until that ends. */
    visitor->takes_place = takes_place;
    return THRONG_NONE;
}

void places_release_claim(const places *places, area_worker *own, uint32_t row) {
    uint32_t area = places_drop_claim(places, row);
    if (area != THRONG_NONE)
        counts_to_change(places, own, area)->in_use--;
}

void places_end_visit(places *places, uint32_t row) {
    report_change(places, row);
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage == IN_SERVICE) {
        end_service(places, places->workers, row);
    } else if (visitor->stage == TRAVELLING) {
        places_end_travel(places, places->workers, row);
    } else if (visitor->stage == IN_QUEUE) {
        places_leave_line(places, row, visitor->area, visitor->priority,
                          places_end_wait(places, row));
        places->histories[visitor->area].record.abandoned++;
        places->queued--;
        note_change(places, visitor->area);
        clear_visit(places, row);
    }
}

void places_remove(places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage != NO_VISIT && places->count_hook.on_count)
        places->count_hook.on_count(places->count_hook.context, visitor->area, places->tick);
    places_end_visit(places, row);
    places_release_claim(places, places->workers, row);
}
