/* Going straight to the next tick in which anything happens. */
#include "systems/minds.h"

/* Snapshots and the clock's arithmetic in doubles hold up to this tick. */
#define LAST_TICK (((uint64_t)1 << 52) - 1)

static uint64_t sooner(uint64_t a, uint64_t b) {
    return MIN(a, b);
}

/* Whether the world has yet to take in a change, or does something in every tick. */
static bool is_busy_now(const throng_world *world) {
    return world->phase != 0 || world->entries.coming.count > 0 ||
           world->entries.filled.count > 0 || has_unseen_globals(world) ||
           is_anyone_held_back(&world->move_budget) || has_waiters_to_wake(world) ||
           !floor_is_at_rest(world);
}

uint64_t throng_next_busy_tick(throng_world *world) {
    if (!world)
        return NO_TICK;
    uint64_t tick = world->crowd.tick;
    uint64_t next = is_busy_now(world) ? tick : crowd_next_busy_tick(&world->crowd);
    if (next == tick)
        return tick;
    if (has_areas(world))
        next = sooner(next, places_next_busy_tick(&world->places));
    if (has_areas(world) || world->floor.walk)
        next = sooner(next, world->warmup_tick >= tick ? world->warmup_tick : NO_TICK);
    next = sooner(next, MAX(world->vehicles.next_tick, tick));
    next = sooner(next, minds_next_busy_tick(world));
    next = sooner(next, next_item_tick(&world->entries.calendar, tick));
    next = sooner(next, next_item_tick(&world->timer_calendar, tick));
    return sooner(next, next_item_tick(&world->events.calendar, tick));
}

/* throng_get_ending makes its forecasts at set ticks, and a run must stop where it would have. */
static uint64_t next_forecast_tick(const throng_world *world) {
    const ending_state *ending = &world->ending;
    uint64_t tick = world->crowd.tick;
    return sooner(ending->was_quiet && ending->next_rest_check > tick ? ending->next_rest_check
                                                                      : NO_TICK,
                  ending->next_endless_check > tick ? ending->next_endless_check : NO_TICK);
}

throng_status throng_skip_to(throng_world *world, uint64_t tick, uint64_t *next_tick,
                             throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    uint64_t reached =
        sooner(sooner(tick, throng_next_busy_tick(world)), next_forecast_tick(world));
    if (reached > LAST_TICK)
        return FAIL(error, THRONG_LIMIT,
                    "nothing more will happen, and a world's clock cannot pass tick 2^52");
    if (reached > world->crowd.tick) {
        floor_skip_ticks(world, reached - world->crowd.tick);
        crowd_skip_to(&world->crowd, reached);
        refresh_routines(world);
        world->places.tick = reached;
        world->places.visits.count = 0;
    }
    if (next_tick)
        *next_tick = world->crowd.tick;
    return THRONG_OK;
}
