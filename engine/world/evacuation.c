/* The time that a world takes to empty, from its first alarm. An alarm is an event that gives
 * agents a goal to leave after, or that sets something which makes them desire such a goal. */
#include "world/minds.h"

void raise_alarm(throng_world *world, uint64_t tick) {
    world->alarm_tick = world->has_alarm ? world->alarm_tick : tick;
    world->has_alarm = true;
}

static bool does_anyone_choose_to_leave(const throng_world *world) {
    const mind *mind = world->minds.mind;
    const columns *columns = &world->crowd.columns;
    bool may_leave = false;
    for (uint32_t choice = 0; choice < mind->choice_count; choice++)
        may_leave |= mind->choices[choice].then == THRONG_LEAVE;
    const crowd_view view = view_of(&world->crowd);
    for (uint32_t row = 0; may_leave && row < MIN(columns->used, world->minds.capacity); row++) {
        uint32_t choice =
            bit_get(columns->vacant, row) ? THRONG_NONE : minds_choice(&world->minds, &view, row);
        if (choice < mind->choice_count && mind->choices[choice].goal != THRONG_NONE &&
            mind->choices[choice].then == THRONG_LEAVE)
            return true;
    }
    return false;
}

void note_possible_alarm(throng_world *world) {
    if (!world->has_alarm && world->minds.mind && world->signal_tick_plus_one == 0 &&
        !does_anyone_choose_to_leave(world))
        world->signal_tick_plus_one = world->crowd.tick + 1;
}

bool confirm_alarm(throng_world *world) {
    if (world->signal_tick_plus_one == 0 || !is_cycle_due(world))
        return true;
    if (does_anyone_choose_to_leave(world))
        raise_alarm(world, world->signal_tick_plus_one - 1);
    world->signal_tick_plus_one = 0;
    return true;
}

double throng_alarm_seconds(const throng_world *world) {
    return world && world->has_alarm ? (double)world->alarm_tick * world->crowd.tick_seconds : -1;
}

double throng_evacuation_seconds(const throng_world *world) {
    if (!world || world->crowd.columns.population > 0 || world->crowd.spawned == 0)
        return -1;
    uint64_t start = MIN(world->alarm_tick, world->last_exit_tick);
    return (double)(world->last_exit_tick - start) * world->crowd.tick_seconds;
}
