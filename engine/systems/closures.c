/* Taking in the areas that have opened or closed: their visitors choose again, and plans route
 * around an action that has no area left. */
#include "systems/targets.h"

/* Those who wait for an area with no places go to one that can serve them, if there is one. */
static bool may_send_on(const places *places, uint32_t area) {
    return places->areas[area].capacity == THRONG_NO_ROOM &&
           !places->venue->areas[area].waits_when_closed;
}

/* One who has passed a ticket gate, and only waits for its group, has done with the gate. */
static bool is_turned_out(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    const area_def *area = &places->venue->areas[visitor->area];
    if (area->serves_singly && !area->is_destroyed && visitor->stage == IN_SERVICE &&
        !visitor->takes_place)
        return false;
    return turns_out(places, visitor->area) ||
           (visitor->stage != IN_SERVICE && places->open_areas[visitor->action].can_serve &&
            claimed_area(places, row) != visitor->area &&
            places->domain->actions[visitor->action].target == THRONG_NONE);
}

/* Finds the visitors of every area that may newly turn some out. */
static bool find_visitors_to_turn_out(throng_world *world) {
    places *places = &world->places;
    if (places->may_send_on && places->roomless_count > 0)
        FOR_MARKED(area, places->roomless, words_for(places->venue->area_count))
            add_to_set(&places->closing, (uint32_t)area);
    size_t count = 0;
    FOR_EACH(area, places->closing)
        if (turns_out(places, *area) || may_send_on(places, *area))
            world->closing_areas[count++] = *area;
    return places_find_visitors(places, world->closing_areas, count);
}

/* An action that the host has completed is not interrupted, nor is one that a new goal has left to
 * complete. But goods cannot go to or from an area that has been destroyed. */
static void turn_out(throng_world *world, uint32_t row) {
    const visitor *visitor = visitor_at(&world->places, row);
    if (world->places.venue->areas[visitor->area].is_destroyed &&
        uses_goods(&world->domain->actions[visitor->action]))
        crowd_displace(&world->crowd, row);
    else if (frame_of_row(&world->crowd, row)->action != THRONG_NONE)
        displace_agent(world, row);
}

bool take_in_closures(throng_world *world) {
    crowd *crowd = &world->crowd;
    places *places = &world->places;
    places->round++;
    if (!places->open_areas_are_stale)
        return true;
    if (!find_visitors_to_turn_out(world) ||
        !crowd_prepare_orders(crowd, places->found_visitors.count))
        return false;
    places_refresh_open_areas(places);
    FOR_EACH(row, places->found_visitors)
        if (is_turned_out(places, *row))
            turn_out(world, *row);
    empty_set(&places->closing);
    FOR_EACH(action, places->stale_actions) {
        const open_areas *open = &places->open_areas[*action];
        crowd_set_closed(crowd, *action, open->needs_area && open->count == 0);
    }
    places->stale_actions.count = 0;
    return true;
}
