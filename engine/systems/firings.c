#include "systems/world.h"

void note_firing(throng_world *world, last_firing *fired, uint64_t tick) {
    last_firing *latest = world->firings.latest;
    fired->firing.tick = tick;
    if (fired == latest)
        return;
    if (fired->later)
        fired->later->earlier = fired->earlier;
    if (fired->earlier)
        fired->earlier->later = fired->later;
    if (latest)
        latest->later = fired;
    fired->earlier = latest;
    fired->later = NULL;
    world->firings.latest = fired;
}

bool init_firings(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    size_t parts = scenario->events.count, vehicles = vehicle_count(&scenario->stations);
    if (parts + vehicles == 0)
        return true;
    last_firing *all = ARENA_NEW(&world->arena, last_firing, parts + vehicles);
    if (!all)
        return false;
    world->firings = (firings){.of_parts = all, .of_vehicles = all + parts};
    for (uint32_t i = 0; i < scenario->written_event_count; i++)
        all[scenario->first_parts[i]].firing = (throng_firing){.event = i, .vehicle = THRONG_NONE};
    for (uint32_t i = 0; i < vehicles; i++)
        all[parts + i].firing = (throng_firing){.event = THRONG_NONE, .vehicle = i};
    return true;
}
