#include "event_batch.h"

#include "common/basics.h"

#include <stdlib.h>

static void offer(batch *some, throng_agent agent, bool wanted) {
    some->indices[some->count] = some->next_index++;
    some->agents[some->count] = agent;
    some->count += wanted;
}

static bool look_up(batch *some, const throng_world *world) {
    if (some->count == 0) {
        some->next_index = 0;
        return false;
    }
    expect_ok(throng_get_agents(world, some->agents, some->count, some->infos, NULL));
    return true;
}

bool next_events(batch *some, const throng_world *world, const throng_events *events,
                 uint16_t flags) {
    for (some->count = 0; some->next_index < events->count && some->count < BATCH_AGENTS;)
        offer(some, events->agents[some->next_index], events->flags[some->next_index] & flags);
    return look_up(some, world);
}

bool next_visits(batch *some, const throng_world *world, const throng_events *events) {
    for (some->count = 0; some->next_index < events->visit_count && some->count < BATCH_AGENTS;)
        offer(some, events->visits[some->next_index].agent, true);
    return look_up(some, world);
}

/* Numbers may wrap, so they are compared by their distance from the arrival's first. */
static int compare_with_arrival(const void *number, const void *element) {
    const throng_arrival *arrival = element;
    int32_t distance = (int32_t)(*(const uint32_t *)number - arrival->first);
    return distance < 0 ? -1 : (uint32_t)distance >= arrival->count;
}

uint32_t entry_of(const throng_events *events, uint32_t number) {
    if (events->arrival_count == 0)
        return THRONG_NONE;
    const throng_arrival *arrival = bsearch(&number, events->arrivals, events->arrival_count,
                                            sizeof *events->arrivals, compare_with_arrival);
    return arrival ? arrival->entry : THRONG_NONE;
}
