#include "crowd/durations.h"
#include "systems/world.h"

#include <math.h>

static void greet(void *context, const recipe *recipe, const uint32_t *rows, const uint64_t *keys,
                  size_t count) {
    const throng_world *world = context;
    const crowd *crowd = &world->crowd;
    start_journeys(crowd, rows, count);
    for (size_t i = 0; world->floor.walk && i < count; i++)
        walker_state_at(&crowd->columns, rows[i])->entry =
            recipe->entry == THRONG_NONE ? 0 : recipe->entry;
    if (!has_areas(world))
        return;
    vec at = recipe->entry == THRONG_NONE ? (vec){NAN, NAN}
                                          : world->scenario->entries[recipe->entry].centre;
    uint64_t salt = salt_for(crowd->seed, FOR_SPEED, crowd->tick);
    for (size_t i = 0; i < count; i++)
        *visitor_at(&world->places, rows[i]) =
            (visitor){at, .speed = sensible_speed(draw_value(&recipe->speed, draw(salt, keys[i])))};
}

static double score_method(const void *context, uint32_t row, throng_method_rule rule,
                           uint32_t method) {
    const throng_world *world = context;
    uint32_t action = world->scenario->method_sites[method];
    return action == THRONG_NONE
               ? 0
               : places_best_score(&world->places, row, action,
                                   rule == THRONG_BY_DISTANCE ? THRONG_NEAREST
                                                              : THRONG_LEAST_CROWDED);
}

bool init_visits(throng_world *world) {
    crowd *crowd = &world->crowd;
    const venue *venue = &world->scenario->venue;
    if (venue->area_count > 0 || world->scenario->has_patience || world->def.times_journeys ||
        world->scenario->floor.is_walked)
        crowd->spawn_hook = (spawn_hook){greet, world};
    if (venue->area_count == 0)
        return true;
    crowd->method_scorer = (method_scorer){score_method, world};
    /* Most rounds of a wait follow another in the same place, and the crowd times those faster. */
    for (uint32_t action = 0; action < world->domain->action_count; action++)
        if (venue->areas_of[action].count > 0 && !is_wait(&world->domain->actions[action]))
            crowd_leave_untimed(crowd, action);
    world->places = (places){.venue = venue,
                             .domain = world->domain,
                             .columns = &crowd->columns,
                             .kernels = crowd->kernels,
                             .team = &crowd->team,
                             .arena.memory = &world->memory,
                             .seed = crowd->seed,
                             .tick_seconds = crowd->tick_seconds,
                             .travel_is_reported = world->def.host_moves,
                             .tick = crowd->tick};
    return places_init(&world->places) &&
           (!world->def.times_journeys ||
            columns_attach(&crowd->columns, SLOT_DELAYS, sizeof(delay), 0));
}

bool reserve_visits(throng_world *world) {
    return !has_areas(world) || places_reserve(&world->places, world->crowd.columns.capacity);
}

static bool turns_out(const places *places, uint32_t area) {
    return !places->areas[area].open && !places->venue->areas[area].waits_when_closed;
}

/* Those who wait for an area with no places go to one that can serve them, if there is one. */
static bool may_send_on(const places *places, uint32_t area) {
    return places->areas[area].capacity == THRONG_NO_ROOM &&
           !places->venue->areas[area].waits_when_closed;
}

static size_t most_turned_out(const places *places) {
    size_t count = 0;
    for (uint32_t area = 0; area < places->venue->area_count; area++)
        if (turns_out(places, area) || may_send_on(places, area))
            count += (size_t)places->counts[area].travelling + places->counts[area].serving +
                     places->areas[area].queue;
    return count;
}

static bool is_turned_out(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage == AT_LARGE)
        return false;
    return turns_out(places, visitor->area) ||
           (visitor->stage != IN_SERVICE && may_send_on(places, visitor->area) &&
            places->offers[visitor->action].can_serve &&
            claimed_area(places, row) != visitor->area);
}

/* An action that the host has completed is not interrupted. */
bool take_in_closures(throng_world *world) {
    crowd *crowd = &world->crowd;
    places *places = &world->places;
    places->round++;
    if (!places->offers_are_stale)
        return true;
    size_t turned_out = most_turned_out(places);
    if (!crowd_prepare_orders(crowd, turned_out))
        return false;
    places_refresh_offers(places);
    for (uint32_t row = 0; turned_out > 0 && row < crowd->columns.used; row++)
        if (is_turned_out(places, row) && frame_of_row(crowd, row)->action != THRONG_NONE &&
            !bit_get(crowd->columns.completed, row))
            crowd_interrupt(crowd, row, THRONG_DISPLACED);
    for (uint32_t action = 0; action < world->domain->action_count; action++)
        crowd_set_closed(crowd, action,
                         places->venue->areas_of[action].count > 0 &&
                             places->offers[action].count == 0);
    return true;
}
