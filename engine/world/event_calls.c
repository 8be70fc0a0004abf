/* The public calls on the time that events and an evacuation take. */
#include "systems/world.h"
#include "world/indices.h"

bool throng_event_gives_goal(const throng_scenario *scenario, uint32_t event) {
    return scenario && event < scenario->written_event_count &&
           scenario->events.items[scenario->first_parts[event]].goal != THRONG_NONE;
}

static bool fires_again(const throng_world *world, uint32_t first_part) {
    const event *events = world->scenario->events.items;
    for (size_t i = first_part;
         i < world->scenario->events.count && events[i].first_part == first_part; i++)
        if (events[i].trigger == BY_TIME && world->events.states[i].next_tick != NO_TICK)
            return true;
    return false;
}

throng_status throng_get_event_time(const throng_world *world, uint32_t event,
                                    throng_event_time *time, throng_error *error) {
    REQUIRE(error, world && time);
    TRY(check_index(world, THRONG_EVENT, event, error));
    uint32_t first_part = world->scenario->first_parts[event];
    const event_timer *timer = &world->event_times.timers[first_part];
    const event_record *record = &timer->record;
    double tick_seconds = world->crowd.tick_seconds;
    *time = (throng_event_time){
        .gives_goal = throng_event_gives_goal(world->scenario, event),
        .fires_again = fires_again(world, first_part),
        .agents = record->agents,
        .unfinished = timer->unfinished,
        .start = record->agents > 0 ? (double)record->start_tick * tick_seconds : -1,
        .seconds = record->agents > 0 && timer->unfinished == 0
                       ? (double)(record->end_tick - record->start_tick) * tick_seconds
                       : -1};
    return THRONG_OK;
}

double throng_alarm_seconds(const throng_world *world) {
    return world && world->evacuation.has_alarm
               ? (double)world->evacuation.alarm_tick * world->crowd.tick_seconds
               : -1;
}

double throng_evacuation_seconds(const throng_world *world) {
    if (!world || world->crowd.columns.population > 0 || world->crowd.spawned == 0)
        return -1;
    uint64_t start = MIN(world->evacuation.alarm_tick, world->evacuation.last_exit_tick);
    return (double)(world->evacuation.last_exit_tick - start) * world->crowd.tick_seconds;
}

size_t throng_list_firings(const throng_world *world, uint64_t since, throng_firing *firings,
                           size_t room) {
    size_t count = 0;
    for (const last_firing *each = world ? world->firings.latest : NULL;
         each && each->firing.tick >= since; each = each->earlier, count++)
        if (firings && count < room)
            firings[count] = each->firing;
    return count;
}
